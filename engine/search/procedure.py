"""The course of an automatic fit: explore, choose, train on all the rows, and merge."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import cycle
from time import perf_counter

import numpy as np

from ..arrays import Array
from ..data.dataset import Dataset, sample
from ..model import Model
from ..network.network import Network
from ..settings import Training
from ..text import Message, UserError
from ..training.state import State
from . import recipes
from .exploring import Explorer
from .folds import make_folds
from .members import Member, Workshop, batch_size
from .merging import merge
from .outcome import constant_state, explain, state_of
from .problem import Problem, Work, blocks
from .recipes import Recipe
from .screening import relevant_inputs
from .shrinking import shrink
from .trials import Judge, Trial
from .waves import MOST_INPUTS, find_waves, periodic

FRAME = 0.03  # seconds between reports
EXPLORING, TRAINING = 0.62, 0.9  # the shares of the budget by which these are over
ONE_TRIAL = 0.14  # of the budget
EXACT = 1e-12  # a standardised loss that leaves nothing to gain
MOST_MEMBERS = 8
MOST_PARAMETERS = 300_000  # of a merged network, before it is shrunk
SAFE_EPOCHS = 60  # a member may train for so long without having been checked at that length


@dataclass(frozen=True, eq=False)
class Progress:
    fraction: float
    message: Message  # what is being tried; in the last report, what was chosen and why
    showing: Model  # the network in training, or else the best
    best: State
    updates: int
    epochs: int


def search(dataset: Dataset, seconds: float = 10.0, seed: int = 0) -> Iterator[Progress]:
    """Report every moment or so. The caller may stop at any report, and keep its `best`."""
    if not 0 < seconds < np.inf:
        raise UserError("The time for an automatic fit must be more than 0 seconds.")
    fit = _Fit(dataset, seconds, seed)
    yield fit.progress()
    reported = before = perf_counter()
    longest = 0.0
    for _ in fit.run():
        now = perf_counter()
        longest, before = max(0.9 * longest, now - before), now
        if now + 1.5 * longest + FRAME > fit.time_at(1):
            break
        if now - reported > FRAME:
            yield fit.progress()
            reported = perf_counter()
    yield fit.conclusion()


class _Fit:
    def __init__(self, dataset: Dataset, seconds: float, seed: int) -> None:
        self._began, self._seconds, self._seed = perf_counter(), seconds, seed
        self._problem = Problem(dataset)
        self._random = np.random.default_rng(Training(seed=seed).seed)
        self._workshop = Workshop(self._problem, self._random)
        self._explorer = Explorer(self._problem)
        self._best = constant_state(self._problem, seed)
        self._message = Message("Looking at the data.")
        self._verdict = Message("There was no time to fit anything, so this is a constant.")
        self._errors = np.empty((0, self._problem.outputs))

    def time_at(self, share: float) -> float:
        return self._began + share * self._seconds

    def progress(self) -> Progress:
        workshop, best = self._workshop, self._best
        if workshop.current:
            showing = self._problem.model(*merge(self._problem, [workshop.current]))
        else:
            showing = Model(best.network, best.theta, self._problem.dataset.encoding)
        fraction = min((perf_counter() - self._began) / self._seconds, 0.99)
        return Progress(
            fraction, self._message, showing, best, workshop.updates, int(workshop.epochs)
        )

    def conclusion(self) -> Progress:
        self._workshop.current = None
        return replace(self.progress(), fraction=1.0, message=self._verdict)

    def run(self) -> Work[None]:
        problem = self._problem
        folds = yield from make_folds(problem, self._random)
        everything = tuple(range(problem.inputs))
        if not folds:
            recipe = recipes.linear(problem, everything)
            member = yield from self._workshop.train(recipe, problem.rows, self._seconds / 2)
            self._best = state_of(problem, *merge(problem, [member]), self._errors, self._seed)
            self._verdict = Message("Chose the linear model: there are too few rows to check more.")
            return
        self._judge = Judge(self._workshop, folds)
        yield from self._explore(everything)
        choice = self._judge.choice()
        members = yield from self._train_on_all(choice)
        if not choice.recipe.widths:
            self._adopt(choice, *merge(problem, members), len(members))
            return
        self._message = Message("Merging the networks and dropping spare neurons.")
        for network, theta in shrink(problem, members, choice.loss, self._random):
            self._adopt(choice, network, theta, len(members))
            yield

    def _explore(self, everything: tuple[int, ...]) -> Work[None]:
        problem = self._problem
        yield from self._try(recipes.linear(problem, everything))
        if self._finished_exploring():
            return
        columns = yield from self._choose_inputs(everything)
        if len(columns) <= MOST_INPUTS and not problem.classes:
            rows = self._random.permutation(sample(problem.rows, 1000))
            w = yield from find_waves(problem.x(rows, np.array(columns)), problem.y(rows))
            if periodic(w):
                yield from self._try(recipes.waves(columns, len(w)))
        for recipe in recipes.networks(problem, columns):
            yield from self._try(recipe)
        while not self._finished_exploring():
            time = min(ONE_TRIAL * self._seconds, self.time_at(EXPLORING) - perf_counter())
            suggestion = self._explorer.suggest(time / len(self._judge.trials[0].members))
            if not suggestion:
                break
            yield from self._try(*suggestion)

    def _choose_inputs(self, everything: tuple[int, ...]) -> Work[tuple[int, ...]]:
        """Those that seem to matter, if a network does better with them alone."""
        problem = self._problem
        if problem.inputs < 3:
            return everything
        self._message = Message("Looking for the inputs that matter.")
        some = yield from relevant_inputs(problem)
        if not 0 < len(some) <= 0.8 * problem.inputs:
            return everything
        yield from self._try(recipes.linear(problem, some))
        for columns in some, everything:
            for recipe in recipes.networks(problem, columns)[:1]:
                yield from self._try(recipe)
        networks = [trial for trial in self._judge.trials if trial.recipe.widths]
        return min(networks, key=lambda trial: trial.loss).recipe.columns if networks else some

    def _finished_exploring(self) -> bool:
        exact = any(trial.loss < EXACT for trial in self._judge.trials)
        return exact or perf_counter() > self.time_at(EXPLORING - 0.02)

    def _try(self, recipe: Recipe, change: str = "") -> Work[None]:
        judge, explorer = self._judge, self._explorer
        if recipe in explorer.tried or (judge.trials and self._finished_exploring()):
            return
        self._message = Message("Trying {model}.", model=recipe.name)
        time = min(ONE_TRIAL * self._seconds, self.time_at(EXPLORING + 0.04) - perf_counter())
        trial = yield from judge.test(recipe, time, explorer.leader(recipe.family))
        explorer.record(recipe, trial, change)
        if trial:
            choice = judge.choice()
            yield
            members = choice.members[: self._room(choice)]
            self._adopt(choice, *merge(self._problem, members), len(members))

    def _train_on_all(self, choice: Trial) -> Work[list[Member]]:
        self._message = Message("Training {model} on all the rows.", model=choice.recipe.name)
        rows, members = self._problem.rows, []
        if not choice.recipe.widths:
            # Least squares on equal random parts, averaged, is as good as on the whole.
            size = self._workshop.capacity(choice.recipe) if choice.recipe.solved else len(rows)
            plan = [
                (self._lengthened(choice.recipe, 2), part)
                for part in blocks(self._random.permutation(rows), size)
            ]
        else:
            plan = [
                (self._lengthened(recipe, SAFE_EPOCHS), rows)
                for recipe, _ in zip(cycle(choice.recipes), range(self._room(choice)))
            ]
        for recipe, part in plan:
            left = self.time_at(TRAINING) - perf_counter()
            if members and left < choice.seconds:
                break
            wanted = (
                max(1, min(len(choice.recipes), 2) - len(members)) if len(rows) < 100_000 else 1
            )
            members.append((yield from self._workshop.train(recipe, part, left / wanted)))
        return members

    def _lengthened(self, recipe: Recipe, epochs: int) -> Recipe:
        rows = len(self._problem.rows)
        updates = 2 * recipe.updates if recipe.solved else epochs * rows // batch_size(rows)
        return replace(recipe, updates=max(recipe.updates, updates))

    def _room(self, choice: Trial) -> int:
        """How many members can be merged into a network of modest size."""
        for count in range(MOST_MEMBERS, 1, -1):
            widest = max(choice.recipes, key=lambda recipe: recipe.widths)
            merged = replace(widest, widths=tuple(count * width for width in widest.widths))
            inputs = len(widest.columns) * widest.ramps or self._problem.inputs
            if Network(inputs, merged.layers, self._problem.outputs).parameters <= MOST_PARAMETERS:
                return count
        return 1

    def _adopt(self, choice: Trial, network: Network, theta: Array, averaged: int) -> None:
        errors = choice.outputs - self._judge.y
        self._best = state_of(self._problem, network, theta, errors, self._seed)
        self._verdict = explain(self._judge, choice, self._best, averaged)
