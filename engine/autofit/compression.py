"""From a blend to one small network, by distillation.

The blend labels many *probes*: made-up rows around the real ones. Ever smaller networks learn those
labels, and other probes tell how much error each adds.
"""

from dataclasses import dataclass, replace

import numpy as np
from msgspec import structs

from ..arrays import Array, sample, softmax
from ..data.dataset import Dataset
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
    FRESH_WIDTH,
    LABELLING,
    LARGE,
    MOST_PROBES,
    PROBE_CELLS,
    SIZE_PRICE,
    SOLVABLE,
    SOLVED_ROWS,
    STUDENT_WIDTH,
    TEST_PROBES,
    TRAINING,
)
from .ensembles import Ensemble, InputLayer
from .fitting import descent_work, schedule, solving_work, train
from .jobs import Meter, in_parallel
from .probes import probes, sources
from .problem import Problem
from .pruning import layers_within, narrowed, with_fewer_ramps
from .selection import Blend, Trial

PART = 4096  # probes that one job labels
BATCH, RATE = 256, 0.012
DECAY = 100  # over the updates, or weights that few probes reach would keep their noise


@dataclass(frozen=True, eq=False)
class Student:
    trial: Trial
    network: Ensemble  # of one member
    change: Array  # from the blend's outputs, beside each tested row
    loss: float  # the blend's, and what this adds

    @property
    def price(self) -> float:
        return float(np.log(max(self.loss, EXACT)) + SIZE_PRICE * np.log(self.trial.parameters))


class Compression:
    def __init__(self, problem: Problem, blend: Blend, work: float) -> None:
        self._problem, self._blend, self._work = problem, blend, work
        self._leader = next((one for one in blend.weights if not one.is_simple), blend.leader)
        linear = Network.of((), problem.encoding).parameters
        self._limit = min(problem.limit, max(LARGE, 16 * linear))
        self._students: tuple[list[Student], list[Student]] = [], []  # of each job

    @property
    def students(self) -> list[Student]:
        return [one for students in self._students for one in students]

    def best(self) -> Student | None:
        return min(filter(self._fits, self.students), key=lambda one: one.price, default=None)

    def _fits(self, student: Student) -> bool:
        return student.trial.parameters <= self._limit

    def run(self, meters: list[Meter]) -> Steps[None]:
        """One job starts from the leader. Ramps are accurate but large, so the other has them only
        if the leader has none."""
        meters += [Meter(Message("Compressing the best into one small network.")) for _ in range(2)]
        yield from in_parallel([self._make_probes()])
        yield from self._label()
        ramps = self._blend.ramps
        jobs = [self._from_members(self._leader, self._students[0], meters[-2])]
        if ramps and ramps.parameters <= self._limit and not self._leader.has_ramps:
            jobs.append(self._from_members(ramps, self._students[1], meters[-1]))
        else:
            jobs.append(self._afresh(self._students[1], meters[-1]))
        yield from in_parallel(jobs)

    def _make_probes(self) -> Steps[None]:
        """The first, which only test, lie beside the tested rows."""
        problem, features = self._problem, self._problem.encoding.features
        random, tested = np.random.default_rng(problem.training.seed), len(problem.tested)
        affordable = max(LABELLING * self._work / self._blend.row_work, 2000)
        count = int(min(MOST_PROBES, 2000 * features, PROBE_CELLS / features, affordable))
        self._near = np.arange(max(TEST_PROBES, tested)) % tested
        real = sample(problem.rows, count // 2)
        rows = np.append(problem.tested[self._near], sources(problem, count - len(real), random))
        made = yield from probes(problem, rows, random)
        self._features = np.vstack([made, problem.dataset.x[real]])
        self._learnt = np.arange(len(self._near), len(self._features))

    def _label(self) -> Steps[None]:
        blend, features = self._blend, self._features
        self._outputs = np.empty((len(features), blend.outputs.shape[1]))
        variance = np.empty(len(features))

        def job(part: slice) -> Steps[None]:
            self._outputs[part], variance[part] = yield from blend.outputs_for(features[part])

        yield from in_parallel(job(slice(i, i + PART)) for i in range(0, len(features), PART))
        # Where the members disagree by more than they err, the probe is unlike any real row.
        error = max(np.square(blend.outputs - self._problem.labels).mean(), EXACT)
        self._weights = (1 + variance / error / 2) ** -2

    def _from_members(self, trial: Trial, students: list[Student], meter: Meter) -> Steps[None]:
        """One member, all of them side by side, and then fewer and fewer of their neurons."""
        ensemble, candidate, method = trial.ensemble, trial.candidate, trial.method
        assert ensemble and candidate
        whole = ensemble.merged(members := len(ensemble.thetas))
        students.append((yield from self._test(ensemble.merged(1), method)))
        if members > 1 and whole.parameters <= self._limit:
            method = Message("{method}; {n} averaged", method=method, n=members)
            students.append((yield from self._test(whole, method)))
        if candidate.widths:
            width = 2 * candidate.widths[0] if candidate.solved else STUDENT_WIDTH
            yield from self._shrink(whole, width, candidate.solved, students, meter)

    def _afresh(self, students: list[Student], meter: Meter) -> Steps[None]:
        """From random weights on all the blend's inputs, unless the leader has just those."""
        assert self._leader.ensemble
        problem, leader = self._problem, self._leader.ensemble.inputs
        read = {i for one in self._blend.weights if one.candidate for i in one.candidate.inputs}
        columns = tuple(i for i in sorted(read) if i < leader.dataset.encoding.width)
        inputs = InputLayer.of(leader.dataset, problem.some, columns)
        if leader.ramps is None and len(leader) == len(inputs) and not self._leader.is_simple:
            return
        dataset = yield from self._probe_dataset(inputs)
        # The first layer is bounded, so that a far row cannot throw the prediction far out.
        layers = Layer(FRESH_WIDTH, "tanh"), Layer(FRESH_WIDTH, "gelu")
        network = Network.of(layers, dataset.encoding)
        theta = initial_state(dataset, network, TrainingSettings(seed=problem.training.seed)).theta
        start = Ensemble(inputs, network, theta[None])
        yield from self._shrink(start, FRESH_WIDTH, False, students, meter)

    def _shrink(
        self, start: Ensemble, first: int, solved: bool, students: list[Student], meter: Meter
    ) -> Steps[None]:
        """Prune to a width, train, and halve the width, until size is no longer worth the error.
        The best then has the work that is left."""

        def size(one: Ensemble, width: int) -> int:
            return one.inputs.parameters(layers_within(one.network, width))

        def adds(student: Student, share: float) -> bool:
            return student.loss - self._blend.loss > share * abs(student.loss)

        def distil(one: Ensemble, share: float) -> Steps[Student]:
            work = share * (TRAINING * self._work - meter.work)
            students.append((yield from self._distil(one, solved, work, meter)))
            return students[-1]

        one, width, best = start, first, None
        while width:
            x = yield from one.inputs.apply(self._features, sample(self._learnt, 1500))
            one = yield from narrowed(one, width, x)
            one = with_fewer_ramps(one, x) if width < first else one
            smaller = width * 2 // 3 if solved else width // 2
            if one.parameters > self._limit:
                widths = range(width - 1, smaller, -1)
                width = next((n for n in widths if size(one, n) <= self._limit), smaller)
                continue
            student = yield from distil(one, 0.35)
            best = min(best or student, student, key=lambda one: one.price)
            is_poor = adds(student, FAITHFUL)
            if is_poor and width == STUDENT_WIDTH and size(start, 2 * width) <= self._limit:
                one, width = start, 2 * width
            elif width > first or student.price > best.price + SIZE_PRICE:
                break
            else:
                one, width = student.network, smaller
        if best and not solved and adds(best, SIZE_PRICE):
            longer = yield from distil(best.network, 1)
            students.remove(max(best, longer, key=lambda one: one.loss))

    def _probe_dataset(self, inputs: InputLayer) -> Steps[Dataset]:
        problem, encoding, rows = self._problem, inputs.dataset.encoding, self._learnt
        x = yield from inputs.apply(self._features, rows)
        y, weights = problem.predictions(self._outputs[rows]), self._weights[rows]
        if encoding.target_scaling != problem.encoding.target_scaling:  # large values count more
            own = encoding.target_scaling.apply(y)
            slopes = np.square(problem.rescaled(own + 0.01, encoding) - self._outputs[rows]).mean(1)
            weights = weights * (slopes + 0.1 * slopes.mean())
        return inputs.as_dataset(x, y, weights)

    def _distil(self, start: Ensemble, solved: bool, work: float, meter: Meter) -> Steps[Student]:
        inputs, network, theta = start.inputs, start.network, start.thetas[0]
        dataset = yield from self._probe_dataset(inputs)
        if solved and network.parameters <= SOLVABLE:
            dataset = replace(dataset, train=sample(dataset.train, SOLVED_ROWS))
            updates = min(int(work / solving_work(network, len(dataset.train))), 40)
            training = TrainingSettings(optimizer="lm", l2=1e-6 * abs(self._leader.loss))
        else:
            updates = min(int(work / descent_work(network, BATCH)), 30_000) + 1
            loss = TrainingSettings("cross-entropy" if self._problem.classes else "mse")
            training = schedule(loss, len(dataset.train), BATCH, updates, RATE)
            training = structs.replace(training, optimizer="adamw", l2=DECAY / max(updates, 500))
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
        if self._blend.trees:
            method = Message(
                "{method}; boosted trees were {share:.0%} of the blend",
                method=method,
                share=self._blend.share,
            )
        theta = theta if trainer.stop is Stop.DIVERGED else trainer.theta
        return (yield from self._test(Ensemble(inputs, network, theta[None]), method))

    def _test(self, one: Ensemble, method: Message) -> Steps[Student]:
        problem, blend, near, inputs = self._problem, self._blend, self._near, one.inputs
        own = yield from one.outputs(self._features[: len(near)])
        own, wanted = problem.rescaled(own[0], inputs.dataset.encoding), self._outputs[: len(near)]
        weights = self._weights[: len(near), None]
        change = (own - wanted) * np.sqrt(weights / weights.mean())
        if problem.classes:
            p, q = softmax(wanted).clip(1e-9), softmax(own).clip(1e-9)
            loss = blend.loss + (p * np.log(p / q)).sum(axis=1).mean()
        else:  # with both signs, chance cancels
            loss = sum(problem.loss(blend.outputs[near] + s * change, near) for s in (-1, 1)) / 2
        change, model = change[: len(problem.tested)], one.model()
        name, size = Message("{network}", network=model.function.title), model.function.parameters
        outputs = blend.outputs + change
        trial = Trial(problem, name, method, size, outputs, inputs.dataset, lambda: model)
        return Student(trial, one, change, loss if np.isfinite(loss) else np.inf)
