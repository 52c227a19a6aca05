"""Training a candidate: each fold has a member, which is tested and then goes on with all rows."""

import math
from dataclasses import dataclass

import numpy as np
from msgspec import structs

from ..arrays import Array, Rows, sample
from ..data.dataset import Dataset
from ..models.function import Function
from ..models.network import Network
from ..settings import TrainingSettings
from ..text import Message
from ..training.levenberg_marquardt import FACTORS
from ..training.losses import loss_function
from ..training.multistart import Steps
from ..training.objective import with_weights
from ..training.stack import Stack
from ..training.state import State, initial_state
from ..training.trainer import Stop, Trainer
from .candidates import Candidate
from .constants import ALL_ROWS_SHARE, LOOKS, PATIENCE, RATE, SOLVED_ROWS, WAVE_ROWS
from .ensembles import Ensemble, InputLayer
from .jobs import Meter
from .patterns import find_waves, theta_of_waves
from .problem import Problem
from .regularized import RegularizedNetwork

ADAPTING = 400  # updates that take a least-squares fit on to another loss


def descent_work(function: Function, rows: int, members: int = 1) -> float:
    """Of one update."""
    neurons = (function.cost - function.parameters) / 20
    each = function.parameters * (0.055 * rows + 2.5) + 0.7 * neurons * rows
    return 1e-9 * members * each + (7e-5 if members > 1 else 2.5e-5)


def solving_work(function: Function, rows: int) -> float:
    """Of one step of Levenberg-Marquardt."""
    size = function.parameters
    return 1e-9 * (rows * function.outputs * size * (0.025 * size + 2) + 0.04 * size**3) + 2e-4


def planned_work(problem: Problem, candidate: Candidate) -> float:
    """If it makes all its updates."""
    network, members = candidate.network, max(len(problem.folds), 1)
    if candidate.solved:
        each = members * solving_work(network, min(len(problem.rows), SOLVED_ROWS))
    else:
        each = descent_work(network, _batch_size(len(problem.rows)), members)
    return each * candidate.updates * (1 + ALL_ROWS_SHARE)


def _batch_size(rows: int) -> int:
    return min(max(rows // 5, 32), 128 if rows < 5000 else 256)


def fit(problem: Problem, candidate: Candidate, meter: Meter) -> Steps[tuple[Ensemble, Array]]:
    """The calibrated members, and their out-of-fold outputs for the tested rows."""
    dataset, features = candidate.dataset, candidate.dataset.x
    inputs = InputLayer.of(dataset, problem.some, candidate.inputs, candidate.ramps)
    random = np.random.default_rng(
        [problem.training.seed, *str(candidate.widths).encode(), candidate.updates, candidate.ramps]
    )
    rows = problem.rows
    if candidate.solved and candidate.widths:
        rows = np.union1d(sample(rows, 4 * SOLVED_ROWS), problem.tested)
    x = yield from inputs.apply(features, rows, np.float64 if candidate.solved else np.float32)
    meter.work += 5e-9 * (x.size + len(x) * features.shape[1])
    place = np.full(len(features), -1)
    place[rows] = np.arange(len(rows))
    trains = [place[fold.train][place[fold.train] >= 0] for fold in problem.folds] or [place[rows]]
    tests = [x[place[fold.test]] for fold in problem.folds] or [x]
    members = _Members(problem, candidate, meter, inputs, rows, x, trains, tests, random)
    ensemble, outputs = yield from (members.solve() if candidate.solved else members.descend())
    _, factor, shift = problem.calibration(outputs, dataset.encoding)
    outputs = problem.rescaled(factor * outputs + shift, dataset.encoding)
    return ensemble.calibrated(factor, shift), outputs


@dataclass(frozen=True, eq=False)
class _Members:
    problem: Problem
    candidate: Candidate
    meter: Meter
    inputs: InputLayer
    rows: Rows  # of the table
    x: Array  # for those rows
    trains: list[Rows]  # each member's places in x
    tests: list[Array]  # each member's own x
    random: np.random.Generator

    def _tested(self, network: Network, thetas: Array) -> Array:
        own = zip(thetas, self.tests, strict=True)
        return np.vstack([network.forward_many(theta[None], x)[0].T for theta, x in own])

    def _seed(self) -> int:
        return int(self.random.integers(2**32))

    # By Levenberg-Marquardt, one after another

    def solve(self) -> Steps[tuple[Ensemble, Array]]:
        candidate, every = self.candidate, np.arange(len(self.x))
        tested: list[Array] = []
        finished: list[Array] = []
        for places in self.trains:
            dataset = self._dataset(places)
            state = yield from self._start(dataset)
            state = yield from self._solve(dataset, state, candidate.updates)
            tested.append((yield from adapt(self.problem, dataset, state, self.meter)))
            if candidate.widths or not finished:  # a line has only one solution
                dataset, more = self._dataset(every), math.ceil(ALL_ROWS_SHARE * candidate.updates)
                state = yield from self._solve(dataset, state, more)
                finished.append((yield from adapt(self.problem, dataset, state, self.meter)))
        network = Network(len(self.inputs), candidate.layers, self.problem.encoding.outputs)
        ensemble = Ensemble(self.inputs, network, np.array(finished))
        return ensemble, self._tested(network, np.array(tested))

    def _dataset(self, places: Rows) -> Dataset:
        if self.candidate.widths and len(places) > SOLVED_ROWS:
            places = self.random.choice(places, SOLVED_ROWS, replace=False)
        own, rows = self.candidate.dataset, self.rows[places]
        weights = None if own.weights is None else own.weights[rows]
        return self.inputs.as_dataset(self.x[places], own.y[rows], weights)

    def _start(self, dataset: Dataset) -> Steps[State]:
        candidate, penalty = self.candidate, self.candidate.penalty
        l2 = 2 * penalty / dataset.y.size
        training = TrainingSettings(optimizer="lm", bayesian=penalty > 0, l2=l2, seed=self._seed())
        network = Network.of(candidate.layers, dataset.encoding)
        if candidate.family != "waves":
            return initial_state(dataset, network, training.unlimited())
        x, y = dataset.scale(sample(dataset.train, WAVE_ROWS))
        w = yield from find_waves(x[:, :-1], y)
        # Each fold finds its own, and all must have as many.
        w = np.resize(w, (candidate.widths[0], w.shape[1]))
        return State(network, training.unlimited(), theta_of_waves(w, x[:, :-1], y))

    def _solve(self, dataset: Dataset, state: State, updates: int) -> Steps[State]:
        trainer = Trainer(dataset, state)
        network = Network.of(self.candidate.layers, dataset.encoding)
        self.meter.showing = lambda: self.inputs.model(network, trainer.theta)
        yield from train(trainer, updates, self.meter)
        return trainer.state()

    # By AdamW, side by side

    def descend(self) -> Steps[tuple[Ensemble, Array]]:
        """All the members stop together, where their out-of-fold loss was least."""
        problem, candidate, encoding = self.problem, self.candidate, self.candidate.dataset.encoding
        function = RegularizedNetwork(
            len(self.inputs), candidate.layers, encoding.outputs, candidate.dropout
        )
        y = encoding.target_scaling.apply(candidate.dataset.y[self.rows]).astype(np.float32)
        start = y.mean(axis=0, keepdims=True)
        start = np.log(start + 1e-3) if problem.classes else start
        y = with_weights(candidate.dataset, self.rows, self.x, y)[1]
        some = self.x[:: 1 + len(self.x) // 500]
        thetas = np.array([function.initial_theta(some, start, self.random) for _ in self.trains])
        stack = self._stack(function, y, thetas, self.trains, candidate.updates, RATE)
        least, outputs, best, waited = np.inf, np.empty(0), 0, 0
        while stack.update < candidate.updates and waited < PATIENCE:
            yield from self._advance(stack, function, math.ceil(candidate.updates / LOOKS))
            tested = self._tested(function.plain, function.folded(stack.theta))
            loss = problem.calibration(tested, encoding)[0]
            self.meter.work += len(tested) * (function.cost * 3e-11 + encoding.outputs * 1e-7)
            waited = waited + 1 if loss > least + 0.01 * abs(least) else 0
            if loss < least or not best:
                least, outputs, best, thetas = loss, tested, stack.update, stack.theta.copy()
        every, more = [np.arange(len(y))] * len(thetas), math.ceil(ALL_ROWS_SHARE * best)
        stack = self._stack(function, y, thetas, every, more, RATE / 3)
        yield from self._advance(stack, function, more)
        return Ensemble(self.inputs, function.plain, function.folded(stack.theta)), outputs

    def _stack(
        self,
        function: Function,
        y: Array,
        thetas: Array,
        rows: list[Rows],
        updates: int,
        rate: float,
    ) -> Stack:
        states = []
        for theta, own in zip(thetas, rows, strict=True):
            training = structs.replace(
                schedule(self.problem.training, len(own), _batch_size(len(y)), updates, rate),
                optimizer="adamw",
                l2=self.candidate.penalty,
                seed=self._seed(),
            )
            states.append(State(function, training, theta))
        loss = loss_function(self.problem.training, self.candidate.dataset.encoding)
        return Stack(self.x, y, loss, states, rows)

    def _advance(self, stack: Stack, function: RegularizedNetwork, updates: int) -> Steps[None]:
        meter, batches, end = self.meter, stack.batches[0], stack.update + updates
        meter.showing = lambda: self.inputs.model(function.plain, function.folded(stack.theta)[0])
        while stack.update < end:
            stack.advance_briefly(end - stack.update)
            yield
        meter.count(
            updates, batches.per_epoch, descent_work(function, batches.size, len(stack.theta))
        )


def schedule(
    chosen: TrainingSettings, rows: int, batch: int, updates: int, rate: float
) -> TrainingSettings:
    """Adam on the chosen loss, with even batches and a rate that decays over the updates."""
    per_epoch = math.ceil(rows / batch)
    return TrainingSettings(
        chosen.loss,
        chosen.formula,
        learning_rate=rate,
        schedule="cosine",
        batch_size=math.ceil(rows / per_epoch),
        epochs=max(round(updates / per_epoch), 1),
        seed=chosen.seed,
    )


def train(trainer: Trainer, updates: int, meter: Meter) -> Steps[None]:
    """At most so many updates."""
    start, batches = trainer.update, trainer.batches
    while trainer.update < start + updates and not trainer.stop:
        trainer.advance_briefly(start + updates - trainer.update)
        yield
    reckon = solving_work if trainer.training.optimizer == "lm" else descent_work
    meter.count(trainer.update - start, batches.per_epoch, reckon(trainer.function, batches.size))


def adapt(problem: Problem, dataset: Dataset, state: State, meter: Meter) -> Steps[Array]:
    """θ, taken on from the least squares to the user's loss if that is another."""
    if problem.training.loss in FACTORS:
        return state.theta
    training = schedule(problem.training, len(dataset.train), 256, ADAPTING, 0.02)
    trainer = Trainer(dataset, State(state.function, training, state.theta))
    yield from train(trainer, ADAPTING, meter)
    return state.theta if trainer.stop is Stop.DIVERGED else trainer.theta.astype(float)


def method(problem: Problem, candidate: Candidate) -> Message:
    """How its members were trained."""
    if not candidate.solved:
        return Message(
            "AdamW with a cosine decay from a rate of {rate:g}, weight decay {decay:g} and dropout "
            "{dropout:g}, stopped by cross-validation",
            rate=RATE,
            decay=candidate.penalty,
            dropout=candidate.dropout,
        )
    if not candidate.penalty:
        return adapted(problem, Message("Least squares"))
    return adapted(problem, Message("Levenberg-Marquardt with Bayesian regularisation"))


def adapted(problem: Problem, method: Message) -> Message:
    if problem.training.loss in FACTORS:
        return method
    return Message("{method}, then Adam on the chosen loss", method=method)
