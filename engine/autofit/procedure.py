"""The course of auto fit: prepare the data, try candidates in rounds, choose, and compress."""

import math
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from time import perf_counter
from typing import Literal, TypeAlias, get_args

import numpy as np
from msgspec import structs

from ..data.dataset import Dataset
from ..models.model import Model
from ..settings import TrainingSettings
from ..text import Message, UserError
from ..training.losses import loss_function
from ..training.multistart import Steps
from ..training.run import Point, RunRecord
from .compression import Compression
from .constants import EXACT, EXPLORING, LAST_STOP, SMALL_TABLE, UNSTABLE, WORK_PER_SECOND
from .exploration import Exploration
from .jobs import Meter, in_parallel
from .preprocessing import preprocess
from .problem import (
    Problem,
    changed,
    constant_outputs,
    count_columns,
    judged_plainly,
    with_fewer_columns,
)
from .results import Tried, constant_record, loss_curve, record_of, verdict
from .selection import Trial, choose, nested_outputs
from .trees import BoostedTrees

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
    curve: tuple[Point, ...]  # each best so far: the updates, its training loss, and its folds'
    tried: tuple[Tried, ...]  # those that have a score; `record_of` gives the run of any
    chosen: Tried | None  # the one behind `best`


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
    began, allowed = perf_counter(), seconds * (last_stop or LAST_STOP)
    limit = math.inf if max_parameters is None else max_parameters
    fit = _Search(dataset, training, seconds * WORK_PER_SECOND, kind, limit)
    yield fit.progress()
    for _ in fit.run(keep_held_out):
        fit.lateness = (perf_counter() - began) / allowed
        yield fit.progress()
    yield fit.conclusion()


class _Search:
    def __init__(
        self, dataset: Dataset, training: TrainingSettings, work: float, kind: Kind, limit: float
    ) -> None:
        self._training, self._work, self._kind, self._limit = training, work, kind, limit
        self._columns = count_columns(dataset.encoding.inputs)
        self._dataset = with_fewer_columns(dataset, limit)
        self._best = constant_record(self._dataset, training)
        self._leaders: list[tuple[int, Trial]] = []  # each best so far, after so many updates
        self._curve: tuple[Point, ...] = ()
        self._meters = [Meter(Message("Looking at the data."))]
        self._exploration: Exploration | None = None
        self._compression: Compression | None = None
        self._cut_short = False
        self.lateness = 0.0  # the share that has passed of the time until the last stop

    @property
    def _trials(self) -> list[Trial]:
        return self._exploration.trials if self._exploration else []

    @property
    def _updates(self) -> int:
        return sum(meter.updates for meter in self._meters)

    def _allowed(self, trials: list[Trial]) -> list[Trial]:
        return [one for one in trials if one.parameters <= self._limit]

    def progress(self) -> Progress:
        meters, updates = self._meters, self._updates
        epochs = int(sum(meter.epochs for meter in meters))
        start = structs.replace(self._best.start, updates=updates, epochs=epochs)
        best = replace(self._best, start=start)
        meter = next((one for one in meters if one.showing), meters[-1])
        showing = meter.showing() if meter.showing else best.model
        own, wanted = showing.encoding, best.encoding
        if own.inputs != wanted.inputs and own.feature_names != wanted.feature_names:
            showing = best.model
        students = self._compression.students if self._compression else ()
        tried = self._allowed([*self._trials, *(student.trial for student in students)])
        return Progress(
            min(sum(meter.work for meter in meters) / self._work, 0.99),
            meter.activity,
            showing,
            self._dataset,
            best,
            updates,
            epochs,
            self._curve + tuple((updates, train, tested) for _, train, tested in self._curve[-1:]),
            tuple(one for one in tried if one.problem.folds),
            self._leaders[-1][1] if self._leaders else None,
        )

    def conclusion(self) -> Progress:
        last, model = self.progress(), self._best.model
        message = Message("There was no time to fit anything, so the model is a constant.")
        if self._leaders:
            message = verdict(
                self._leaders[-1][1], self._trials, last.dataset, model, self._columns
            )
            if self._cut_short:
                message = Message("{verdict} Time ran out before the end.", verdict=message)
        return replace(last, fraction=1.0, message=message, showing=model)

    def run(self, keep_held_out: bool) -> Steps[None]:
        yield from self._until(1, in_parallel([self._begin(keep_held_out)]))
        if self._cut_short or not self._exploration:
            return
        linear = self._trials[0]
        if not linear.problem.folds or linear.loss < EXACT:
            return
        kinds = {"networks": self._kind != "formula", "formulas": self._kind != "network"}
        for _ in self._until(EXPLORING, self._exploration.try_others(**kinds)):
            self._adopt(self._best_of(self._trials))
            yield
        for meter in self._meters:
            meter.showing = None
        yield from self._finish(self._trials, self._exploration.trees)

    def _until(self, lateness: float, steps: Steps[None]) -> Steps[None]:
        with closing(steps):
            for _ in steps:
                yield
                if self.lateness > lateness:
                    self._cut_short = True
                    return

    def _best_of(self, trials: list[Trial]) -> Trial:
        return min(self._allowed(trials), key=lambda one: one.handicap * one.loss)

    def _begin(self, keep_held_out: bool) -> Steps[None]:
        """Prepare the data, and fit the baselines."""
        dataset = self._dataset
        in_order = dataset.splitter.times is not None or dataset.settings.split == "group"
        small = len(dataset.used) < SMALL_TABLE and not in_order
        if (small or dataset.splitter.kind == "drift") and not keep_held_out:
            dataset = changed(dataset, validation=0.0)
        dataset = judged_plainly(preprocess(dataset), dataset.settings.log)
        dataset = with_fewer_columns(dataset, self._limit)
        yield
        problem = Problem(dataset, self._training, self._limit)
        self._exploration = Exploration(problem, self._work, self._meters)
        yield from self._exploration.try_linear()
        if problem.folds:
            means = [constant_outputs(problem.dataset, fold.train) for fold in problem.folds]
            constant = np.repeat(means, [len(fold.test) for fold in problem.folds], axis=0)
            problem.baselines["commonest" if problem.classes else "mean"] = problem.score(constant)
            problem.baselines["linear"] = self._trials[0].score
        self._adopt(self._trials[0])

    def _finish(self, trials: list[Trial], trees: BoostedTrees | None) -> Steps[None]:
        problem, choice = trials[0].problem, choose(trials, trees)
        nested = yield from nested_outputs(trials, trees)
        # The choice's own outputs flatter it, and choices made from fewer rows are too harsh.
        outputs = max((nested + choice.outputs) / 2, choice.outputs, key=problem.loss)
        if isinstance(choice, Trial):
            # Products of inputs can owe their lead to a few far rows, and then fail on the next.
            is_lucky = problem.loss(nested) > UNSTABLE * max(choice.loss, EXACT)
            if (
                is_lucky
                and not choice.candidate
                and problem.encoding.features > 2
                and self._kind == "any"
            ):
                return (yield from self._finish([one for one in trials if one.candidate], trees))
            return self._adopt(replace(choice, outputs=outputs))
        self._compression = Compression(problem, choice, (1 - EXPLORING) * self._work)
        yield from self._until(1, self._compression.run(self._meters))
        student, own = self._compression.best(), self._best_of(trials)
        # The folds understate a blend, so they may overrule its student only in these two cases.
        may_overrule = own.is_simple or self._limit < math.inf
        if not student or (may_overrule and own.handicap * own.loss < student.loss):
            return self._adopt(own)
        return self._adopt(replace(student.trial, outputs=outputs + student.change))

    def _adopt(self, trial: Trial) -> None:
        if not self._leaders or trial is not self._leaders[-1][1]:
            self._dataset, self._best = record_of(trial)
            self._leaders.append((self._updates, trial))
            self._curve = loss_curve(self._leaders, self._dataset)
