"""From a blend to one small network, by distillation.

The blend labels many *probes*: made-up rows around the real ones. Ever smaller networks learn those
labels, and other probes tell how much error each adds.
"""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Array, Rows, sample, softmax
from ..data.dataset import Dataset
from ..data.encoding import places
from ..models.editing import NetworkEditor
from ..models.network import Layer, Network, as_network
from ..settings import TrainingSettings
from ..text import Message
from ..training.multistart import Steps
from ..training.state import State, initial_state
from ..training.trainer import Stop, Trainer
from .constants import (
    EXACT,
    FAITHFUL,
    MOST_MERGED,
    MOST_PROBES,
    PROBE_CELLS,
    SIZE_PRICE,
    SOLVABLE,
    SOLVED_ROWS,
    TEST_PROBES,
)
from .ensembles import Ensemble, InputLayer
from .fitting import descent_work, schedule, solving_work, train
from .jobs import Meter
from .problem import Problem
from .selection import Blend, Trial

BATCH = 256


@dataclass(frozen=True, eq=False)
class Student:
    trial: Trial
    change: Array  # from the blend's outputs, beside each tested row
    loss: float  # the blend's, and what this adds

    @property
    def price(self) -> float:
        return float(np.log(max(self.loss, EXACT)) + SIZE_PRICE * np.log(self.trial.parameters))


class Compression:
    def __init__(self, problem: Problem, blend: Blend, work: float) -> None:
        self._problem, self._blend, self._work = problem, blend, work
        networks = [one for one in blend.weights if not one.is_simple]
        self._leader = networks[0] if networks else blend.leader
        assert self._leader.ensemble
        self._ensemble = self._leader.ensemble
        self._solved = bool(self._leader.candidate and self._leader.candidate.solved)
        self.students: dict[tuple[str, int], Student] = {}  # by their making and size

    def label(self) -> Steps[None]:
        problem, blend = self._problem, self._blend
        random = np.random.default_rng(problem.training.seed)
        features = problem.encoding.features
        cost = sum(one.ensemble.thetas.size for one in blend.weights if one.ensemble)
        affordable = 0.25 * self._work / (4e-11 * cost + 3e-8 * features * len(blend.weights))
        count = int(
            min(MOST_PROBES, 2000 * features, PROBE_CELLS / features, max(affordable, 2000))
        )
        self._near = np.resize(
            np.arange(len(problem.tested)), max(TEST_PROBES, len(problem.tested))
        )
        real = sample(problem.rows, count // 2)
        sources = np.append(
            problem.tested[self._near], random.choice(problem.rows, count - len(real))
        )
        probes = yield from _probes(problem, sources, random)
        self._features = np.vstack([probes, problem.dataset.x[real]])
        self._outputs, variance = yield from blend.outputs_for(self._features)
        # Where the members disagree by more than they err, the probe is unlike any real row.
        error = max(np.square(blend.outputs - problem.labels).mean(), EXACT)
        self._weights = (1 + variance / error / 2) ** -2

    def shrink(self, meter: Meter) -> Steps[None]:
        """The leader's members side by side, and then with fewer and fewer of their neurons."""
        ensemble, inputs, method = self._ensemble, self._ensemble.inputs, self._leader.method
        members, layers = len(ensemble.thetas), ensemble.network.layers
        whole = ensemble.merged(members)
        yield from self._test(inputs, *ensemble.merged(1), method, "member")
        if inputs.parameters(whole[0].layers) <= MOST_MERGED:
            average = Message("{method}; {n} averaged", method=method, n=members)
            yield from self._test(inputs, *whole, average, "merged")
        dataset = yield from self._probe_dataset(inputs)
        x, random = dataset.scale(sample(dataset.train, 1500))[0], np.random.default_rng(0)
        (network, theta), prices = whole, [np.inf]
        width = (
            min(2 * layers[0].size if self._solved else 64, network.layers[0].size) if layers else 0
        )
        while width:
            for index, layer in reversed(list(enumerate(network.layers))):
                editor = NetworkEditor(network, theta, x, random)
                editor.resize(index, min(layer.size, max(width * 3 // 4, 1) if index else width))
                network, theta = editor.network, editor.theta
                yield
            is_larger = len(prices) == 2 and not self._solved and width > 64
            work = (1 if is_larger else 0.4) * (0.8 * self._work - meter.work)
            state = State(network, TrainingSettings(), theta)
            theta, student = yield from self._distil(
                inputs, dataset, state, 0.004, work, meter, "pruned"
            )
            fits = student.trial.parameters <= self._problem.limit
            if is_larger or (fits and student.price > min(prices) + SIZE_PRICE):
                return
            prices.append(student.price if fits else np.inf)
            unfaithful = student.loss > (1 + FAITHFUL) * self._problem.loss(self._blend.outputs)
            if len(prices) == 2 and fits and unfaithful and not self._solved:
                (network, theta), width = whole, 128
            else:
                width = width * 2 // 3 if self._solved else width // 2

    def afresh(self, meter: Meter) -> Steps[None]:
        """Without ramps, which are most of the size where there are many inputs."""
        leader, limit = self._ensemble.inputs, self._problem.limit
        columns = tuple(np.unique(leader.column).tolist())
        inputs = InputLayer.of(leader.dataset, self._problem.some, columns)
        if leader.ramps is None and inputs.parameters(self._ensemble.network.layers) <= limit:
            return
        dataset = yield from self._probe_dataset(inputs)
        shapes = [(a, b) for a in range(48, 0, -1) for b in (a // 2, 0) if b > 2 or not b]
        options = [tuple(Layer(n, "tanh") for n in shape if n) for shape in shapes]
        options.sort(key=lambda layers: len(layers) < 2 and layers[0].size > 5)
        options = [one for one in [*options, ()] if inputs.parameters(one) <= limit]
        chosen = (
            options[:1]
            + [
                one for one in options if 3 * inputs.parameters(one) < inputs.parameters(options[0])
            ][:1]
        )
        for layers, share in zip(chosen, (0.45, 0.25), strict=False):
            state = initial_state(
                dataset, Network.of(layers, dataset.encoding), self._problem.training
            )
            yield from self._distil(
                inputs, dataset, state, 0.01, share * self._work, meter, "afresh"
            )

    def best(self) -> Student | None:
        students = [one for _, one in sorted(self.students.items())]
        allowed = [one for one in students if one.trial.parameters <= self._problem.limit]
        return min(allowed, key=lambda one: one.price, default=None)

    def _probe_dataset(self, inputs: InputLayer) -> Steps[Dataset]:
        rows = np.arange(len(self._near), len(self._features))
        x = yield from inputs.apply(
            self._features, rows, np.float64 if self._solved else np.float32
        )
        problem, weights = self._problem, self._weights[rows]
        y, encoding = problem.predictions(self._outputs[rows]), inputs.dataset.encoding
        if encoding.target_scaling != problem.encoding.target_scaling:  # large values count more
            own = encoding.target_scaling.apply(y)
            slopes = np.square(problem.rescaled(own + 0.01, encoding) - self._outputs[rows]).mean(1)
            weights = weights * (slopes + 0.1 * slopes.mean())
        return inputs.as_dataset(x, y, weights)

    def _distil(
        self,
        inputs: InputLayer,
        dataset: Dataset,
        state: State,
        rate: float,
        work: float,
        meter: Meter,
        kind: str,
    ) -> Steps[tuple[Array, Student]]:
        problem, network = self._problem, as_network(state.function)
        if self._solved and network.parameters <= SOLVABLE and kind == "pruned":
            dataset = replace(dataset, train=sample(dataset.train, SOLVED_ROWS))
            training = TrainingSettings(optimizer="lm", l2=1e-6 * self._leader.loss).unlimited()
            updates = min(int(work / solving_work(network, len(dataset.train))), 40)
            name = Message("Levenberg-Marquardt")
        else:
            updates = min(int(work / descent_work(network, BATCH)), 30_000) + 1
            loss = TrainingSettings("cross-entropy" if problem.classes else "mse")
            training = schedule(loss, len(dataset.train), BATCH, updates, rate)
            name = Message("Adam")
        # As from a later update, so that Adam warms up.
        trainer = Trainer(dataset, State(network, training, state.theta, update=1))
        meter.showing = lambda: inputs.model(network, trainer.theta)
        yield from train(trainer, updates, meter)
        theta = state.theta if trainer.stop is Stop.DIVERGED else trainer.theta
        method = Message(
            "{optimizer} on {rows:,} rows labelled by a blend of {n:model|models}, "
            "led by: {method}",
            optimizer=name,
            rows=len(dataset.train),
            n=sum(len(one.ensemble.thetas) for one in self._blend.weights if one.ensemble),
            method=self._leader.method,
        )
        return theta, (yield from self._test(inputs, network, theta, method, kind))

    def _test(
        self, inputs: InputLayer, network: Network, theta: Array, method: Message, kind: str
    ) -> Steps[Student]:
        problem, blend, near = self._problem, self._blend, self._near
        own = yield from Ensemble(inputs, network, theta[None]).outputs(self._features[: len(near)])
        own, wanted = problem.rescaled(own[0], inputs.dataset.encoding), self._outputs[: len(near)]
        weights = self._weights[: len(near), None]
        change = (own - wanted) * np.sqrt(weights / weights.mean())
        if problem.classes:
            p, q = softmax(wanted).clip(1e-9), softmax(own).clip(1e-9)
            loss = problem.loss(blend.outputs) + (p * np.log(p / q)).sum(axis=1).mean()
        else:  # with both signs, chance cancels
            sides = (blend.outputs[near] + sign * change for sign in (-1, 1))
            loss = sum(problem.loss(side, near) for side in sides) / 2
        change, model = change[: len(problem.tested)], inputs.model(network, theta)
        name, size = Message("{network}", network=model.function.title), model.function.parameters
        trial = Trial(
            problem, name, method, size, blend.outputs + change, inputs.dataset, lambda: model
        )
        self.students[kind, size] = Student(trial, change, loss if np.isfinite(loss) else np.inf)
        return self.students[kind, size]


def _probes(problem: Problem, sources: Rows, random: np.random.Generator) -> Steps[Array]:
    """Each row goes part of the way towards another, in about half of its columns. Numbers move by
    rank, so that skewed ones are probed where they lie."""
    dataset, inputs = problem.dataset, problem.encoding.inputs
    others, way = random.choice(problem.some, len(sources)), random.random(len(sources)) ** 2
    probes = np.empty((len(sources), dataset.x.shape[1]), order="F")
    for variable, place in zip(inputs, places(inputs), strict=True):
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
