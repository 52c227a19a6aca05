"""The course of auto fit: prepare the data, try candidates in rounds, choose, and compress."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from time import perf_counter
from typing import Literal, TypeAlias, get_args

import numpy as np
from msgspec import structs

from ..analysis.inspection import relatedness
from ..arrays import sample, standardized
from ..data.dataset import Dataset, prepare
from ..data.encoding import places
from ..models.model import Model
from ..settings import TrainingSettings
from ..text import Message, UserError
from ..training.losses import loss_function
from ..training.multistart import Steps
from ..training.run import RunRecord
from ..training.state import State, initial_state
from . import candidates
from .candidates import Candidate
from .compression import Compression
from .constants import (
    BEHIND, EXACT, EXPLORING, LAST_STOP, MOST_JUMPS, ONE_CANDIDATE, ROUND, SMALL_TABLE, STEP_WORK,
    WAVE_INPUTS, WAVE_ROWS, WORK_PER_SECOND,
)
from .fitting import adapt, adapted, fit, method, planned_work
from .formulas import FormulaFit, formula_candidates
from .jobs import Meter, in_parallel
from .patterns import find_jumps, find_waves, is_periodic, relevant_inputs
from .preprocessing import preprocess
from .problem import Problem, calendar_terms, changed, skewed_columns
from .results import constant_outputs, constant_record, record_of, verdict
from .selection import Blend, Trial, choose, nested_outputs

Kind: TypeAlias = Literal["any", "network", "formula"]


@dataclass(frozen=True, eq=False)
class Progress:
    fraction: float
    message: Message  # what is being tried; in the last report, what was chosen and why
    showing: Model  # the model in training, or else the best; it takes the dataset's features
    dataset: Dataset  # of the best: the search may have chosen other rows, scales or terms
    best: RunRecord
    updates: int
    epochs: int
    tried: tuple[Trial, ...] = ()  # `record_of` gives the run of any
    chosen: Trial | None = None  # the one behind `best`


def search(
    dataset: Dataset,
    training: TrainingSettings,
    seconds: float = 10.0,
    *,
    kind: Kind = "any",
    max_parameters: int | None = None,
    keep_held_out: bool = False,
    last_stop: float | None = None,
) -> Iterator[Progress]:
    """Report every moment or so. The caller may stop at any report, and keep its `best`.

    `seconds` buys a fixed amount of work. The clock ends the search only after `last_stop` times as
    long. A small table's held-out rows are learnt from too, unless `keep_held_out`.
    """
    if not 0 < seconds < np.inf:
        raise UserError("The time for an automatic fit must be more than 0 seconds.")
    if kind not in get_args(Kind):
        raise UserError("The kind of model must be any, network or formula.")
    if kind == "formula" and (dataset.encoding.classes or dataset.encoding.outputs > 1):
        raise UserError("A formula predicts one column of numbers.")
    loss_function(training, dataset.encoding)
    deadline = perf_counter() + seconds * (last_stop or LAST_STOP)
    limit = math.inf if max_parameters is None else max_parameters
    fit = _Search(_within(dataset, limit), training, seconds * WORK_PER_SECOND, kind, limit)
    fit.columns = len({(one.name, one.occurrence) for one in dataset.encoding.inputs})
    yield fit.progress()
    for _ in fit.run(keep_held_out):
        if perf_counter() > deadline:
            break
        yield fit.progress()
    yield fit.conclusion()


def _within(dataset: Dataset, limit: float) -> Dataset:
    """Without the columns that are least related to the target, if a linear model needs that."""
    while (dataset.encoding.width + 1) * dataset.encoding.outputs > limit:
        encoding, rows = dataset.encoding, sample(dataset.train, 2000)
        strength = relatedness(standardized(encoding.filled(dataset.x[rows])), dataset.y[rows])
        room, kept = limit // encoding.outputs - 1 - (encoding.width - encoding.features), []
        worth = [np.linalg.norm(strength[place]) for place in places(encoding.inputs)]
        for i in np.argsort(worth)[::-1]:
            position = encoding.inputs[i].position(dataset.table)
            if position in dataset.settings.inputs and encoding.inputs[i].width <= room:
                kept.append(position)
                room -= encoding.inputs[i].width
        inputs = tuple(i for i in dataset.settings.inputs if i in kept)
        if not inputs or (inputs == dataset.settings.inputs and not encoding.terms):
            raise UserError("No model of this data has as few as {n:parameter|parameters}.", n=limit)
        dataset = prepare(dataset.table, structs.replace(dataset.settings, inputs=inputs))
    return dataset


class _Search:
    """Between rounds its state depends only on the seed and the work, never on timing."""

    def __init__(
        self, dataset: Dataset, training: TrainingSettings, work: float, kind: Kind, limit: float
    ) -> None:
        self._training, self._work, self._kind, self._limit = training, work, kind, limit
        self._dataset, self._best = dataset, constant_record(dataset, training)
        self._chosen: Trial | None = None
        self._meters = [Meter(Message("Looking at the data."))]
        self._results: dict[object, list[Trial]] = {}  # of each job, in the order of their starts
        self._compression: Compression | None = None

    @property
    def _trials(self) -> list[Trial]:
        return [trial for trials in self._results.values() for trial in trials]

    @property
    def _spent(self) -> float:
        return sum(meter.work for meter in self._meters)

    def progress(self) -> Progress:
        updates = sum(meter.updates for meter in self._meters)
        epochs = int(sum(meter.epochs for meter in self._meters))
        start = structs.replace(self._best.start, updates=updates, epochs=epochs)
        best = replace(self._best, start=start)
        meter = next((one for one in self._meters if one.showing), self._meters[-1])
        showing = meter.showing() if meter.showing else best.model
        if showing.encoding.feature_names != best.encoding.feature_names:
            showing = best.model
        students = self._compression.students.values() if self._compression else ()
        tried = [*self._trials, *(student.trial for student in students)]
        tried = [one for one in tried if one.parameters <= self._limit]
        fraction = min(self._spent / self._work, 0.99)
        return Progress(
            fraction, meter.activity, showing, self._dataset, best, updates, epochs, tuple(tried), self._chosen
        )

    def conclusion(self) -> Progress:
        message = Message("There was no time to fit anything, so the model is a constant.")
        if self._chosen:
            message = verdict(self._chosen, self._trials, self._dataset, self._best.model)
        return replace(self.progress(), fraction=1.0, message=message, showing=self._best.model)

    def run(self, keep_held_out: bool) -> Steps[None]:
        yield from in_parallel([self._prepare(keep_held_out)])
        if self._problem.folds:
            yield from self._explore()
            yield from self._finish()

    def _prepare(self, keep_held_out: bool) -> Steps[None]:
        dataset = self._dataset
        in_order = dataset.splitter.times is not None or dataset.settings.split == "group"
        if len(dataset.used) < SMALL_TABLE and not (keep_held_out or in_order):
            whole = changed(dataset, validation=0.0)
            dataset = _within(whole, self._limit)
        dataset = preprocess(dataset)
        yield
        self._problem = problem = Problem(dataset, self._training, self._limit)
        problem.columns = self.columns
        yield from self._job(candidates.linear(problem))
        constant = [
            np.tile(constant_outputs(problem.dataset, fold.train), (len(fold.test), 1))
            for fold in problem.folds
        ]
        if constant:
            problem.baselines["commonest" if problem.classes else "mean"] = problem.score(np.vstack(constant))
            problem.baselines["linear"] = self._trials[0].score
        self._adopt(self._trials[0])

    def _explore(self) -> Steps[None]:
        problem = self._problem
        if self._trials[0].loss < EXACT:
            return
        formulas = [] if self._kind == "network" else [self._formulas()]
        if self._kind == "formula":
            return (yield from self._round([], formulas))
        found: list[Candidate] = []
        self._datasets: list[Dataset] = []
        yield from in_parallel([self._look(found)])
        yield from self._round(found, formulas)
        rounds = 0
        while min(one.loss for one in self._trials) > EXACT:
            if rounds > 1 and isinstance(choose(self._trials), Trial):
                break
            before, rounds = len(self._results), rounds + 1
            yield from self._round(self._variations(), most=ROUND)
            if len(self._results) == before:
                break

    def _look(self, found: list[Candidate]) -> Steps[None]:
        """The first networks, and the other forms of the data that are worth a try."""
        problem, dataset = self._problem, self._problem.dataset
        x, y = dataset.scale(problem.some)
        x, columns = x[:, :-1], None
        self._meters[0].work += 1e-7 * x.size
        if x.shape[1] > 2:
            relevant = yield from relevant_inputs(x, y)
            columns = relevant if 0 < len(relevant) <= 0.5 * x.shape[1] else None
        x = x[:, columns or slice(None)]
        if x.shape[1] <= WAVE_INPUTS and not problem.classes:
            rows = sample(np.arange(len(x)), WAVE_ROWS)
            if is_periodic(w := (yield from find_waves(x[rows], y[rows]))):
                found.append(candidates.waves(problem, columns, len(w)))
        networks = [candidates.first_networks(problem, one) for one in {None: 0, columns: 0}]
        networks = [[one for one in own if candidates.is_feasible(problem, one)] for own in networks]
        found += networks[0][:1]
        if columns:
            found += [one for one in networks[1] if one.solved][-2:] or networks[1][:1]
        found += networks[0][1:]
        inputs, targets = skewed_columns(problem)
        for log in targets, inputs | targets:
            other = changed(dataset, log=tuple(sorted({*dataset.settings.log, *log})))
            if all(other.settings != one.settings for one in [dataset, *self._datasets]):
                self._datasets.append(other)
            yield
        if terms := calendar_terms(problem):
            self._datasets = [changed(one, terms) for one in [dataset, *self._datasets[:1]]] + self._datasets

    def _variations(self) -> list[Candidate]:
        """Of the best of each family that is still in the race, in turns that favour the best."""
        ranked = sorted((one for one in self._trials if one.candidate), key=lambda one: one.loss)
        leaders: dict[str, Trial] = {}
        for trial in ranked:
            assert trial.candidate
            leaders.setdefault(trial.candidate.family, trial)
        queue: list[tuple[float, Candidate]] = []
        for trial in leaders.values():
            assert (own := trial.candidate)
            behind = (trial.loss - ranked[0].loss) / max(abs(ranked[0].loss), EXACT)
            options = [replace(own, dataset=one, columns=own.columns if one.encoding.width == own.dataset.encoding.width else None, jumps=()) for one in self._datasets if not own.ramps or one.encoding.target_scaling != own.dataset.encoding.target_scaling or one.encoding.terms]
            if 1 + behind < BEHIND or (trial is ranked[0]):
                options += self._with_jumps(trial) if trial is ranked[0] else []
                options += candidates.variations(self._problem, own)
            options = [one for one in options if self._affordable(one) not in (None, *self._results)]
            queue += [(turn * 0.03 + behind, one) for turn, one in enumerate(options)]
        return [one for _, one in sorted(queue, key=lambda pair: pair[0])]

    def _with_jumps(self, trial: Trial) -> list[Candidate]:
        problem, own = self._problem, trial.candidate
        if not own or own.jumps or not own.widths or problem.classes or problem.encoding.lags:
            return []
        x, errors = own.dataset.scale(problem.tested)[0], trial.outputs - problem.labels
        found = [jump for i in own.inputs[:100] for jump in find_jumps(i, x[:, i], errors)]
        jumps = tuple(jump for _, jump in sorted(found, reverse=True)[:MOST_JUMPS])
        return [replace(own, jumps=jumps)] if jumps else []

    def _affordable(self, candidate: Candidate) -> Candidate | None:
        """With no more updates than one candidate may cost. None if that leaves too few."""
        if not candidates.is_feasible(self._problem, candidate):
            return None
        share = ONE_CANDIDATE * self._work / planned_work(self._problem, candidate)
        if share >= 1 or candidate.family == "line":
            return candidate
        updates = int(share * candidate.updates)
        return replace(candidate, updates=updates) if updates >= 10 else None

    def _round(
        self, wanted: Sequence[Candidate], others: Sequence[Steps[None]] = (), most: int = 100
    ) -> Steps[None]:
        left, chosen = EXPLORING * self._work - self._spent, {}
        for candidate in filter(None, map(self._affordable, wanted)):
            work = planned_work(self._problem, candidate)
            if candidate not in (*self._results, *chosen) and work <= left and len(chosen) < most:
                chosen[candidate], left = work, left - work
        longest_first = sorted(chosen, key=lambda one: -chosen[one])
        known = len(self._trials)
        for _ in in_parallel([*others, *map(self._job, longest_first)]):
            if known < (known := len(self._trials)):
                allowed = [one for one in self._trials if one.parameters <= self._limit]
                choice = choose(allowed) if self._kind == "formula" else min(allowed, key=lambda one: one.loss)
                self._adopt(choice if isinstance(choice, Trial) else choice.leader)
            yield

    def _job(self, candidate: Candidate) -> Steps[None]:
        problem, meter = self._problem, Meter(Message("Trying {model}.", model=candidate.name))
        self._meters.append(meter)
        results = self._results[candidate] = []

        def steps() -> Steps[None]:
            ensemble, outputs = yield from fit(problem, candidate, meter)
            meter.showing = None
            trial = Trial(
                problem,
                candidate.name,
                method(problem, candidate),
                ensemble.inputs.parameters(candidate.layers),
                outputs,
                candidate.dataset,
                lambda: ensemble.inputs.model(*ensemble.merged(1 if candidate.widths else len(ensemble.thetas))),
                candidate,
                ensemble,
            )
            if not self._trials or (np.isfinite(trial.loss) and np.isfinite(ensemble.thetas).all()):
                results.append(trial)

        return steps()

    def _formulas(self) -> Steps[None]:
        problem, meter = self._problem, Meter(Message("Trying formulas."))
        self._meters.append(meter)
        results = self._results["formulas"] = []

        def model(fit: FormulaFit) -> Model:
            state = initial_state(fit.dataset, fit.finished(), problem.training)
            steps = adapt(problem, fit.dataset, state, Meter(meter.activity))
            while True:
                try:
                    next(steps)
                except StopIteration as end:
                    return Model(state.function, end.value, fit.dataset.encoding)

        def steps() -> Steps[None]:
            for fit in formula_candidates(problem.dataset, problem.folds, self._limit):
                meter.work += STEP_WORK
                if fit:
                    outputs = problem.encoding.target_scaling.apply(fit.predictions[problem.tested])
                    how = adapted(problem, Message("Levenberg-Marquardt from many starts"))
                    made = cache(lambda fit=fit: model(fit))
                    results.append(Trial(problem, fit.title, how, fit.formula.parameters, outputs, fit.dataset, made))
                if meter.work > (1 if self._kind == "formula" else 2 * ONE_CANDIDATE) * self._work:
                    return
                yield

        return steps()

    def _finish(self) -> Steps[None]:
        problem, trials = self._problem, self._trials
        choice = choose(trials)
        outputs = yield from nested_outputs(trials)
        if problem.loss(outputs) < problem.loss(choice.outputs):
            outputs = choice.outputs
        if isinstance(choice, Trial):
            return self._adopt(replace(choice, outputs=outputs))
        self._compression = compression = Compression(problem, choice, (1 - EXPLORING) * self._work)
        meters = [Meter(Message("Compressing the best into one small network.")) for _ in range(2)]
        self._meters += meters
        yield from in_parallel([compression.label()])
        yield from in_parallel([compression.shrink(meters[0]), compression.afresh(meters[1])])
        students = [one for _, one in sorted(compression.students.items())]
        allowed = [one for one in students if one.trial.parameters <= self._limit]
        best = min(allowed, key=lambda one: one.price, default=None)
        own = min((one for one in trials if one.parameters <= self._limit), key=lambda one: one.loss)
        fits = choice.leader.parameters <= self._limit
        if not best or (own.loss < best.loss and (own.is_simple or not fits)):
            return self._adopt(own)
        return self._adopt(replace(best.trial, outputs=outputs + best.change))

    def _adopt(self, trial: Trial) -> None:
        if trial is not self._chosen:
            self._chosen, (self._dataset, self._best) = trial, record_of(trial)
