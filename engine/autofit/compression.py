"""From a blend to one small network, by distillation.

Ever smaller networks, the *students*, learn the blend's labels of many probes, and other probes
tell how much error each adds.
"""

from dataclasses import dataclass, field, replace

import numpy as np
from msgspec import structs

from ..arrays import Array, sample, softmax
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
    SIZE_PRICE,
    SOLVABLE,
    SOLVED_ROWS,
    STUDENT_BATCH,
    STUDENT_DECAY,
    STUDENT_RATE,
    STUDENT_WIDTH,
    TEACHING,
)
from .ensembles import Ensemble, InputLayer
from .fitting import descent_work, schedule, solving_work, train
from .jobs import Meter, in_parallel
from .probes import Probes, label_probes
from .problem import Problem
from .pruning import layers_within, narrowed, with_fewer_ramps
from .selection import Blend, Trial


@dataclass(frozen=True, eq=False)
class Student:
    trial: Trial
    ensemble: Ensemble  # of one member
    change: Array  # from the blend's outputs, beside each tested row
    loss: float  # the blend's, and what this adds

    @property
    def price(self) -> float:
        return float(np.log(max(self.loss, EXACT)) + SIZE_PRICE * np.log(self.trial.parameters))


class Compression:
    def __init__(self, problem: Problem, blend: Blend, work: float) -> None:
        self._problem, self._blend, self._work = problem, blend, work
        linear = Network.of((), problem.encoding).parameters
        self._limit = min(problem.limit, max(LARGE, 16 * linear))
        self._jobs: list[_Distillation] = []

    @property
    def students(self) -> list[Student]:
        return [one for job in self._jobs for one in job.students]

    def best(self) -> Student | None:
        allowed = (one for one in self.students if one.trial.parameters <= self._limit)
        return min(allowed, key=lambda one: one.price, default=None)

    def run(self, meters: list[Meter]) -> Steps[None]:
        """One job starts from the leader. Ramps are accurate but large, so the other has them only
        if the leader has none."""
        blend, limit, ramps = self._blend, self._limit, self._blend.ramps
        meters += [Meter(Message("Compressing the best into one small network.")) for _ in range(2)]
        probes = yield from label_probes(self._problem, blend, LABELLING * self._work)
        first, second = self._jobs = [
            _Distillation(blend, probes, limit, TEACHING * self._work, one) for one in meters[-2:]
        ]
        if ramps and ramps.parameters <= limit and not blend.leader.has_ramps:
            other = second.from_members(ramps)
        else:
            other = second.afresh()
        yield from in_parallel([first.from_members(blend.leader), other])


@dataclass(frozen=True, eq=False)
class _Distillation:
    """A line of students, each pruned from the one before."""

    blend: Blend
    probes: Probes
    limit: float  # parameters
    work: float
    meter: Meter
    students: list[Student] = field(default_factory=list)

    def from_members(self, trial: Trial) -> Steps[None]:
        """One member, and then fewer and fewer of the neurons of all of them side by side."""
        ensemble, candidate = trial.ensemble, trial.candidate
        assert ensemble and candidate
        whole = ensemble.merged(len(ensemble.thetas))
        yield from self._test(ensemble.merged(1) if candidate.widths else whole, trial.method)
        if candidate.widths:
            width = 2 * candidate.widths[0] if candidate.solved else STUDENT_WIDTH
            yield from self._shrink(whole, width, solved=candidate.solved)

    def afresh(self) -> Steps[None]:
        """From random weights on all the blend's inputs, unless the leader has just those."""
        problem, leader = self.probes.problem, self.blend.leader
        read = {i for one in self.blend.weights if one.candidate for i in one.candidate.inputs}
        columns = tuple(i for i in sorted(read) if i < leader.dataset.encoding.width)
        assert leader.candidate
        if columns == leader.candidate.inputs and not (leader.has_ramps or leader.is_simple):
            return
        inputs = InputLayer.of(leader.dataset, problem.some, columns)
        dataset = yield from self.probes.dataset(inputs)
        # The first layer is bounded, so that a far row cannot throw the prediction far out.
        layers = Layer(FRESH_WIDTH, "tanh"), Layer(FRESH_WIDTH, "gelu")
        network = Network.of(layers, dataset.encoding)
        theta = initial_state(dataset, network, TrainingSettings(seed=problem.training.seed)).theta
        yield from self._shrink(Ensemble(inputs, network, theta[None]), FRESH_WIDTH, solved=False)

    def _shrink(self, start: Ensemble, first: int, *, solved: bool) -> Steps[None]:
        """Prune to a width, train, and halve the width, until size is no longer worth the error.
        The best then has the work that is left."""
        one, width, best = start, first, None
        while width:
            x = yield from one.inputs.apply(self.probes.features, sample(self.probes.learnt, 1500))
            one = yield from narrowed(one, width, x)
            one = with_fewer_ramps(one, x) if width < first else one
            smaller = width * 2 // 3 if solved else width // 2
            if not self._fits(one, width):
                width = next((n for n in range(width, smaller, -1) if self._fits(one, n)), smaller)
                continue
            student = yield from self._train(one, 0.35, solved=solved)
            best = min(best or student, student, key=lambda one: one.price)
            is_poor = width == STUDENT_WIDTH and self._adds(student, FAITHFUL)
            if is_poor and self._fits(start, 2 * width):
                one, width = start, 2 * width
            elif width > first or student.price > best.price + SIZE_PRICE:
                break
            else:
                one, width = student.ensemble, smaller
        if best and not solved and self._adds(best, SIZE_PRICE):
            yield from self._train(best.ensemble, 1, solved=False)

    def _fits(self, one: Ensemble, width: int) -> bool:
        return one.inputs.parameters(layers_within(one.network, width)) <= self.limit

    def _adds(self, student: Student, share: float) -> bool:
        return student.loss - self.blend.loss > share * abs(student.loss)

    def _train(self, start: Ensemble, share: float, *, solved: bool) -> Steps[Student]:
        """With this share of the work that is left."""
        inputs, network, theta = start.inputs, start.network, start.thetas[0]
        work, dataset = (
            share * (self.work - self.meter.work),
            (yield from self.probes.dataset(inputs)),
        )
        if solved and network.parameters <= SOLVABLE:
            dataset = replace(dataset, train=sample(dataset.train, SOLVED_ROWS))
            updates = min(int(work / solving_work(network, len(dataset.train))), 40)
            training = TrainingSettings(optimizer="lm", l2=1e-6 * abs(self.blend.leader.loss))
        else:
            updates = min(int(work / descent_work(network, STUDENT_BATCH)), 30_000) + 1
            loss = TrainingSettings("cross-entropy" if self.probes.problem.classes else "mse")
            training = structs.replace(
                schedule(loss, len(dataset.train), STUDENT_BATCH, updates, STUDENT_RATE),
                optimizer="adamw",
                l2=STUDENT_DECAY / max(updates, 500),
            )
        trainer = Trainer(dataset, State(network, training, theta, update=1))  # so Adam warms up
        self.meter.showing = lambda: inputs.model(network, trainer.theta)
        yield from train(trainer, updates, self.meter)
        theta = theta if trainer.stop is Stop.DIVERGED else trainer.theta
        method = _method(self.blend, training, len(dataset.train))
        return (yield from self._test(Ensemble(inputs, network, theta[None]), method))

    def _test(self, one: Ensemble, method: Message) -> Steps[Student]:
        """It joins the students."""
        probes, blend, dataset = self.probes, self.blend, one.inputs.dataset
        problem, beside, count = probes.problem, probes.beside, len(probes.beside)
        own = problem.rescaled(
            (yield from one.outputs(probes.features[:count]))[0], dataset.encoding
        )
        wanted, weights = probes.outputs[:count], probes.weights[:count, None]
        change = (own - wanted) * np.sqrt(weights / weights.mean())
        if problem.classes:
            p, q = softmax(wanted).clip(1e-9), softmax(own).clip(1e-9)
            loss = blend.loss + (p * np.log(p / q)).sum(axis=1).mean()
        else:  # with both signs, chance cancels
            loss = (
                sum(problem.loss(blend.outputs[beside] + s * change, beside) for s in (-1, 1)) / 2
            )
        change, model = change[: len(problem.tested)], one.model()
        name, outputs = Message("{network}", network=model.function.title), blend.outputs + change
        trial = Trial(problem, name, method, one.parameters, outputs, dataset, lambda: model)
        self.students.append(Student(trial, one, change, loss if np.isfinite(loss) else np.inf))
        return self.students[-1]


def _method(blend: Blend, training: TrainingSettings, rows: int) -> Message:
    method = Message(
        "{optimizer} on {rows:,} rows labelled by a blend of {n:model|models}, led by: {method}",
        optimizer=OPTIMIZERS[training.optimizer].name,
        rows=rows,
        n=sum(len(one.ensemble.thetas) for one in blend.weights if one.ensemble),
        method=blend.leader.method,
    )
    if not blend.trees:
        return method
    return Message(
        "{method}; boosted trees were {share:.0%} of the blend", method=method, share=blend.share
    )
