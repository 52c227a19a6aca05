"""From a blend to one small network, by distillation.

The blend labels many *probes*: made-up rows around the real ones. Ever smaller networks learn those
labels, and other probes tell how much error each adds.
"""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Array, Rows, sample, softmax
from ..data.dataset import Dataset
from ..data.encoding import placed
from ..models.editing import NetworkEditor
from ..models.network import Layer, Network
from ..settings import TrainingSettings
from ..text import Message
from ..training.multistart import Steps
from ..training.optimizers import OPTIMIZERS
from ..training.state import State, initial_state
from ..training.trainer import Stop, Trainer
from .constants import (
    EXACT,
    FAITHFUL,
    MOST_MERGED,
    MOST_PROBES,
    PROBE_CELLS,
    RAMPS_KEPT,
    SIZE_PRICE,
    SOLVABLE,
    SOLVED_ROWS,
    STUDENT_WIDTH,
    TEST_PROBES,
)
from .ensembles import Ensemble, InputLayer
from .fitting import descent_work, schedule, solving_work, train
from .jobs import Meter, in_parallel
from .problem import Problem
from .selection import Blend, Trial

BATCH = 256


@dataclass(frozen=True, eq=False)
class Student:
    trial: Trial
    theta: Array
    change: Array  # from the blend's outputs, beside each tested row
    loss: float  # the blend's, and what this adds

    @property
    def price(self) -> float:
        return float(np.log(max(self.loss, EXACT)) + SIZE_PRICE * np.log(self.trial.parameters))


class Compression:
    def __init__(self, problem: Problem, blend: Blend, work: float) -> None:
        self._problem, self._blend, self._work = problem, blend, work
        self._leader = next((one for one in blend.weights if not one.is_simple), blend.leader)
        assert self._leader.ensemble and self._leader.candidate
        self._ensemble, self._solved = self._leader.ensemble, self._leader.candidate.solved
        self._pruned: list[Student] = []
        self._fresh: list[Student] = []

    @property
    def students(self) -> list[Student]:
        return self._pruned + self._fresh

    def best(self) -> Student | None:
        return min(filter(self._fits, self.students), key=lambda one: one.price, default=None)

    def _fits(self, student: Student) -> bool:
        return student.trial.parameters <= self._problem.limit

    def run(self, meters: list[Meter]) -> Steps[None]:
        meters += [Meter(Message("Compressing the best into one small network.")) for _ in range(2)]
        yield from in_parallel([self._label()])
        yield from in_parallel([self._prune(meters[-2]), self._start_afresh(meters[-1])])

    def _label(self) -> Steps[None]:
        """The first probes, which only test, lie beside the tested rows."""
        problem, blend, features = self._problem, self._blend, self._problem.encoding.features
        random, tested = np.random.default_rng(problem.training.seed), len(problem.tested)
        size = sum(one.ensemble.thetas.size for one in blend.weights if one.ensemble)
        affordable = self._work / 4 / (4e-11 * size + 3e-8 * features * len(blend.weights))
        count = min(MOST_PROBES, 2000 * features, PROBE_CELLS / features, max(affordable, 2000))
        self._near = np.arange(max(TEST_PROBES, tested)) % tested
        real = sample(problem.rows, int(count / 2))
        sources = problem.tested[self._near], random.choice(problem.rows, int(count) - len(real))
        probes = yield from _probes(problem, np.concatenate(sources), random)
        self._features = np.vstack([probes, problem.dataset.x[real]])
        self._outputs, variance = yield from blend.outputs_for(self._features)
        # Where the members disagree by more than they err, the probe is unlike any real row.
        error = max(np.square(blend.outputs - problem.labels).mean(), EXACT)
        self._weights = (1 + variance / error / 2) ** -2

    def _prune(self, meter: Meter) -> Steps[None]:
        """The leader's members side by side, and then with fewer and fewer of their neurons."""
        ensemble, inputs, method = self._ensemble, self._ensemble.inputs, self._leader.method
        network, theta = whole = ensemble.merged(members := len(ensemble.thetas))
        self._pruned.append((yield from self._test(inputs, *ensemble.merged(1), method)))
        if members > 1 and inputs.parameters(network.layers) <= MOST_MERGED:
            method = Message("{method}; {n} averaged", method=method, n=members)
            self._pruned.append((yield from self._test(inputs, *whole, method)))
        if not network.layers:
            return
        dataset = yield from self._probe_dataset(inputs)
        some, random = sample(dataset.train, 1500), np.random.default_rng(0)
        first = 2 * ensemble.network.layers[0].size if self._solved else STUDENT_WIDTH
        width, least = first, np.inf
        while width:
            x = dataset.scale(some)[0]
            for index, layer in reversed(list(enumerate(network.layers))):
                editor = NetworkEditor(network, theta, x, random)
                editor.resize(index, min(layer.size, -(-width * 3 // 4) if index else width))
                network, theta = editor.network, editor.theta
                yield
            if width < first and inputs.ramps is not None:
                inputs, network, theta = inputs.pruned(network, theta, x, RAMPS_KEPT)
                dataset = yield from self._probe_dataset(inputs)
            work = (1 if width > first else 0.4) * (0.8 * self._work - meter.work)
            student = yield from self._distil(inputs, dataset, network, theta, work, meter)
            self._pruned.append(student)
            theta, price = student.theta, student.price if self._fits(student) else np.inf
            if width > first or (self._fits(student) and price > least + SIZE_PRICE):
                return
            least, added = min(least, price), student.loss - self._blend.loss
            if self._solved:
                width = width * 2 // 3
            elif width == first and self._fits(student) and added > FAITHFUL * student.loss:
                (network, theta), width = whole, 2 * width
            else:
                width //= 2

    def _start_afresh(self, meter: Meter) -> Steps[None]:
        """From all the inputs that the blend reads, and without ramps, which are large."""
        problem, leader = self._problem, self._ensemble.inputs
        read = {i for one in self._blend.weights if one.candidate for i in one.candidate.inputs}
        columns = tuple(i for i in sorted(read) if i < leader.dataset.encoding.width)
        inputs = InputLayer.of(leader.dataset, problem.some, columns)
        is_plain = leader.ramps is None and len(leader) == len(inputs)
        if is_plain and self._leader.parameters <= problem.limit:
            return
        dataset, most = (yield from self._probe_dataset(inputs)), problem.limit
        shapes = [(n, n // 2) if n > 5 else (n,) for n in range(48, 0, -1)] + [()]
        for share in 0.45, 0.25:  # the largest that is allowed, and one of a third its size
            options = (tuple(Layer(n, "tanh") for n in shape) for shape in shapes)
            layers = next((one for one in options if inputs.parameters(one) <= most), None)
            if layers is None:
                return
            network, most = Network.of(layers, dataset.encoding), inputs.parameters(layers) / 3
            steps = self._distil(inputs, dataset, network, None, share * self._work, meter)
            self._fresh.append((yield from steps))

    def _probe_dataset(self, inputs: InputLayer) -> Steps[Dataset]:
        problem, encoding = self._problem, inputs.dataset.encoding
        rows = np.arange(len(self._near), len(self._features))
        x = yield from inputs.apply(self._features, rows)
        y, weights = problem.predictions(self._outputs[rows]), self._weights[rows]
        if encoding.target_scaling != problem.encoding.target_scaling:  # large values count more
            own = encoding.target_scaling.apply(y)
            slopes = np.square(problem.rescaled(own + 0.01, encoding) - self._outputs[rows]).mean(1)
            weights = weights * (slopes + 0.1 * slopes.mean())
        return inputs.as_dataset(x, y, weights)

    def _distil(
        self,
        inputs: InputLayer,
        dataset: Dataset,
        network: Network,
        theta: Array | None,
        work: float,
        meter: Meter,
    ) -> Steps[Student]:
        """From θ, or from a random start."""
        if self._solved and network.parameters <= SOLVABLE and theta is not None:
            dataset = replace(dataset, train=sample(dataset.train, SOLVED_ROWS))
            updates = min(int(work / solving_work(network, len(dataset.train))), 40)
            training = TrainingSettings(optimizer="lm", l2=1e-6 * abs(self._leader.loss))
        else:
            updates = min(int(work / descent_work(network, BATCH)), 30_000) + 1
            loss = TrainingSettings("cross-entropy" if self._problem.classes else "mse")
            rate = 0.01 if theta is None else 0.004
            training = schedule(loss, len(dataset.train), BATCH, updates, rate)
        theta = initial_state(dataset, network, training).theta if theta is None else theta
        trainer = Trainer(dataset, State(network, training, theta, update=1))  # so Adam warms up
        meter.showing = lambda: inputs.model(network, trainer.theta)
        yield from train(trainer, updates, meter)
        method = Message(
            "{optimizer} on {rows:,} rows labelled by a blend of {n:model|models}, "
            "led by: {method}",
            optimizer=OPTIMIZERS[training.optimizer].name,
            rows=len(dataset.train),
            n=sum(len(one.ensemble.thetas) for one in self._blend.weights if one.ensemble),
            method=self._leader.method,
        )
        theta = theta if trainer.stop is Stop.DIVERGED else trainer.theta
        return (yield from self._test(inputs, network, theta, method))

    def _test(
        self, inputs: InputLayer, network: Network, theta: Array, method: Message
    ) -> Steps[Student]:
        problem, blend, near = self._problem, self._blend, self._near
        own = yield from Ensemble(inputs, network, theta[None]).outputs(self._features[: len(near)])
        own, wanted = problem.rescaled(own[0], inputs.dataset.encoding), self._outputs[: len(near)]
        weights = self._weights[: len(near), None]
        change = (own - wanted) * np.sqrt(weights / weights.mean())
        if problem.classes:
            p, q = softmax(wanted).clip(1e-9), softmax(own).clip(1e-9)
            loss = blend.loss + (p * np.log(p / q)).sum(axis=1).mean()
        else:  # with both signs, chance cancels
            loss = sum(problem.loss(blend.outputs[near] + s * change, near) for s in (-1, 1)) / 2
        change, model = change[: len(problem.tested)], inputs.model(network, theta)
        name, size = Message("{network}", network=model.function.title), model.function.parameters
        outputs = blend.outputs + change
        trial = Trial(problem, name, method, size, outputs, inputs.dataset, lambda: model)
        return Student(trial, theta, change, loss if np.isfinite(loss) else np.inf)


def _probes(problem: Problem, sources: Rows, random: np.random.Generator) -> Steps[Array]:
    """Each row goes part of the way towards another, in about half of its columns. Numbers move by
    rank, so that skewed ones are probed where they lie."""
    dataset, inputs = problem.dataset, problem.encoding.inputs
    others, way = random.choice(problem.some, len(sources)), random.random(len(sources)) ** 2
    probes = np.empty((len(sources), dataset.x.shape[1]), order="F")
    for variable, place in placed(inputs):
        own, other = dataset.x[:, place][sources], dataset.x[:, place][others]
        share = way * (random.random(len(way)) < 0.5 + 0.5 / len(inputs))
        if variable.categories:
            probes[:, place] = np.where((random.random(len(way)) < share)[:, None], other, own)
        else:
            values = np.unique(
                np.nan_to_num(dataset.x[problem.some, place.start], nan=variable.low)
            )
            values = np.unique([variable.low, *values[:: 1 + len(values) // 200], variable.high])
            ranks = np.arange(len(values))
            start, end = (np.interp(one[:, 0], values, ranks) for one in (own, other))
            moved = np.interp(start + share * np.nan_to_num(end - start), ranks, values)
            probes[:, place.start] = moved
        yield
    return probes
