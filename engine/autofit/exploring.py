"""Which recipes to try: a start for each family, then a climb wherever it promises most."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import sample
from ..text import Message
from . import recipes
from .budget import EXPLORING, ONE_TRIAL, Budget
from .jumps import MOST_JUMPS, find_jumps
from .members import Workshop
from .problem import Work
from .recipes import Recipe
from .screening import relevant_inputs
from .trials import Judge, Trial
from .waves import MOST_INPUTS, find_waves, periodic

PROGRESS = 0.99  # of the loss: a smaller gain is not worth following
CLEARLY = 0.93  # of the loss: a gain that settles which inputs to use
FIRST_HOPE = 0.6  # the share of its first loss that a climb may get down to
DISCOURAGEMENT = 1.04  # for each change that does not help
HOPELESS = 1.15  # times the best loss
ENOUGH_NETWORKS = 8  # if so many do no better than the linear model, none will


@dataclass
class Climb:
    leader: Trial
    hope: float = FIRST_HOPE
    change: str = ""  # the one that led here

    @property
    def promise(self) -> float:
        return self.leader.loss * self.hope

    def record(self, trial: Trial | None, change: str) -> None:
        if trial and trial.loss < PROGRESS * self.leader.loss:
            self.hope = min(trial.loss / self.leader.loss, 0.9 if change else FIRST_HOPE)
            self.leader, self.change = trial, change
        elif change:
            self.hope = max(self.hope * DISCOURAGEMENT, self.hope**0.5)


class Explorer:
    def __init__(self, workshop: Workshop, judge: Judge, budget: Budget) -> None:
        self._workshop, self._judge, self._budget = workshop, judge, budget
        self._problem = workshop.problem
        self._climbs: dict[tuple, Climb] = {}
        self._tried: set[Recipe] = set()
        self._fruitless = 0  # networks tried while the linear model led

    def run(self) -> Work[None]:
        problem = self._problem
        everything = tuple(range(problem.inputs))
        yield from self._try(recipes.linear(problem, everything))
        if self._finished:
            return
        choices = yield from self._choices_of_inputs(everything)
        yield from self._try_waves(choices[0])
        for columns in choices:
            for recipe in recipes.networks(problem, columns):
                yield from self._try(recipe)
        yield from self._try_jumps()
        while not self._finished and (suggestion := self._suggest()):
            yield from self._try(*suggestion)

    @property
    def _best(self) -> Trial:
        return min(self._judge.trials, key=lambda trial: trial.loss)

    @property
    def _finished(self) -> bool:
        return bool(self._judge.trials) and (
            self._budget.spent > EXPLORING
            or self._fruitless >= ENOUGH_NETWORKS
            or self._best.loss < self._problem.negligible
        )

    @property
    def _allowance(self) -> float:
        """Seconds for the next trial."""
        return min(ONE_TRIAL * self._budget.seconds, self._budget.until(EXPLORING + 0.05))

    def _try(self, recipe: Recipe, change: str = "") -> Work[Trial | None]:
        if recipe in self._tried or self._finished:
            return None
        self._tried.add(recipe)
        self._workshop.activity = Message("Trying {model}.", model=recipe.name)
        key = recipe.family, recipe.columns, recipe.jumps
        climb = self._climbs.get(key)
        trial = yield from self._judge.test(
            recipe, self._allowance, climb.leader if climb else None
        )
        if climb:
            climb.record(trial, change)
        elif trial:
            self._climbs[key] = Climb(trial)
        self._fruitless += bool(change and recipe.widths and not self._best.recipe.widths)
        yield
        return trial

    def _choices_of_inputs(self, everything: tuple[int, ...]) -> Work[list[tuple[int, ...]]]:
        """All the inputs, or those that seem to matter, or both if a first network cannot tell."""
        problem = self._problem
        if problem.inputs < 3:
            return [everything]
        self._workshop.activity = Message("Looking for the inputs that matter.")
        some = yield from relevant_inputs(problem)
        if not 0 < len(some) <= 0.8 * problem.inputs:
            return [everything]
        yield from self._try(recipes.linear(problem, some))
        losses = dict.fromkeys([some, everything], np.inf)
        for columns in losses:
            for recipe in recipes.networks(problem, columns)[:1]:
                if trial := (yield from self._try(recipe)):
                    losses[columns] = trial.loss
        ranked = sorted(losses, key=losses.__getitem__)
        return ranked[:1] if losses[ranked[0]] < CLEARLY * losses[ranked[1]] else ranked

    def _try_waves(self, columns: tuple[int, ...]) -> Work[None]:
        problem = self._problem
        if len(columns) <= MOST_INPUTS and not problem.classes:
            rows = sample(problem.rows, 1000)
            w = yield from find_waves(problem.x(rows, np.array(columns)), problem.y(rows))
            if periodic(w):
                yield from self._try(recipes.waves(columns, len(w)))

    def _try_jumps(self) -> Work[None]:
        problem, best = self._problem, self._best
        if problem.classes or problem.drifts or best.recipe.family in ("linear", "waves"):
            return
        found = []
        for column in best.recipe.columns[:100]:
            x = problem.x(self._judge.rows, np.array([column])).ravel()
            found += find_jumps(column, x, best.outputs - self._judge.y)
            yield
        if found:
            jumps = tuple(jump for _, jump in sorted(found, reverse=True)[:MOST_JUMPS])
            yield from self._try(replace(best.recipe, jumps=jumps))

    def _suggest(self) -> tuple[Recipe, str] | None:
        """The next recipe and the change that makes it. A change that helped is made again."""
        for climb in sorted(self._climbs.values(), key=lambda climb: climb.promise):
            if climb.promise > HOPELESS * self._best.loss:
                break
            options = recipes.variations(self._problem, climb.leader.recipe)
            if 2 * climb.leader.seconds * len(climb.leader.members) > self._allowance:
                options = {name: options[name] for name in options if name not in recipes.COSTLY}
            for change in sorted(options, key=lambda change: change != climb.change):
                if options[change] not in self._tried:
                    return options[change], change
        return None
