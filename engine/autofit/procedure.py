"""The course of an automatic fit: explore, choose, train on all the rows, and merge."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from time import perf_counter

import numpy as np
from msgspec import structs

from ..arrays import Array
from ..data.dataset import Dataset
from ..models.model import Model
from ..models.network import Network
from ..settings import TrainingSettings
from ..text import Message, UserError
from ..training.run import RunRecord
from .budget import TRAINING, Budget
from .exploring import Explorer
from .folds import make_folds
from .members import Workshop
from .merging import merge
from .outcome import constant_run, explain, run_of
from .problem import Problem, Work
from .recipes import linear
from .refitting import refit, room_for
from .shrinking import shrink
from .trials import Judge, Trial

FRAME = 0.03  # seconds between reports
CUT = 1e-6  # seconds for each parameter: the most that one step of shrinking takes


@dataclass(frozen=True, eq=False)
class Progress:
    fraction: float
    message: Message  # what is being tried; in the last report, what was chosen and why
    showing: Model  # the network in training, or else the best
    dataset: Dataset  # of the best: the search may have chosen other rows, scales or terms
    best: RunRecord
    updates: int
    epochs: int


def search(
    dataset: Dataset, training: TrainingSettings, seconds: float = 10.0
) -> Iterator[Progress]:
    """Report every moment or so. The caller may stop at any report, and keep its `best`."""
    if not 0 < seconds < np.inf:
        raise UserError("The time for an automatic fit must be more than 0 seconds.")
    budget = Budget(seconds)
    fit = _Fit(dataset, budget, training.seed)
    yield fit.progress()
    reported = before = perf_counter()
    stride = 0.0  # the longest recent wait for the clock, the caller's share included
    for _ in fit.run():
        now = perf_counter()
        stride, before = max(0.9 * stride, now - before), now
        if budget.until(0.99) < 2 * stride:
            break
        if now - reported > FRAME:
            yield fit.progress()
            reported = perf_counter()
    yield fit.conclusion()


class _Fit:
    def __init__(self, dataset: Dataset, budget: Budget, seed: int) -> None:
        self._budget, self._seed = budget, seed
        self._problem = Problem(dataset)
        self._best = constant_run(self._problem, seed)
        self._verdict = Message("There was no time to fit anything, so the model is a constant.")
        self._workshop = Workshop(self._problem, np.random.default_rng(seed))

    def progress(self) -> Progress:
        workshop, best = self._workshop, self._best
        if workshop.current:
            showing = self._problem.model(*merge(self._problem, [workshop.current]))
        else:
            showing = best.model
        counts = workshop.updates, int(workshop.epochs)
        best = replace(best, start=structs.replace(best.start, updates=counts[0], epochs=counts[1]))
        return Progress(
            min(self._budget.spent, 0.99),
            workshop.activity,
            showing,
            self._problem.dataset,
            best,
            *counts,
        )

    def conclusion(self) -> Progress:
        self._workshop.current = None
        return replace(self.progress(), fraction=1.0, message=self._verdict)

    def run(self) -> Work[None]:
        problem, workshop = self._problem, self._workshop
        folds = yield from make_folds(problem, workshop.random)
        if not folds:
            return (yield from self._fit_unchecked())
        judge = Judge(workshop, folds)
        choice = yield from self._explore(judge)
        members = yield from refit(workshop, choice, self._budget)
        workshop.activity = Message("Merging the networks and dropping spare neurons.")
        for network, theta in shrink(problem, members, choice.loss, workshop.random):
            self._adopt(judge, choice, network, theta, len(members))
            if self._budget.until(1) < CUT * (network.parameters + 50_000):
                break
            yield

    def _explore(self, judge: Judge) -> Work[Trial]:
        """After each trial, the best so far is the average of the chosen one's folds."""
        judged = 0
        for _ in Explorer(self._workshop, judge, self._budget).run():
            if len(judge.trials) > judged:
                choice, judged = judge.choice(), len(judge.trials)
                members = choice.members[: room_for(self._problem, choice)]
                self._adopt(judge, choice, *merge(self._problem, members), len(members))
            yield
        return choice

    def _fit_unchecked(self) -> Work[None]:
        problem = self._problem
        recipe = linear(problem, tuple(range(problem.inputs)))
        member = yield from self._workshop.train(recipe, problem.rows, self._budget.until(TRAINING))
        self._best = run_of(problem, *merge(problem, [member]), np.empty(0), self._seed)
        self._verdict = Message("Chose the linear model: there are too few rows to check another.")

    def _adopt(
        self, judge: Judge, choice: Trial, network: Network, theta: Array, averaged: int
    ) -> None:
        self._best = run_of(self._problem, network, theta, choice.outputs - judge.y, self._seed)
        self._verdict = explain(judge, choice, network, averaged)
