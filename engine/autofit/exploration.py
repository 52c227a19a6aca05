"""Trying candidates, a round at a time, for as long as the work allows.

What a round tries depends only on the seed and on the rounds before it, never on timing.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np

from ..arrays import sample
from ..data.dataset import Dataset
from ..models.model import Model
from ..text import Message
from ..training.multistart import Steps
from ..training.state import initial_state
from . import candidates
from .candidates import Candidate
from .constants import (
    BEHIND,
    BOOSTING,
    EXACT,
    EXPLORING,
    FIRST_ROUND,
    LONG_TABLE,
    ONE_CANDIDATE,
    ROUND,
    STEP_WORK,
    TURN,
    WAVE_INPUTS,
    WAVE_ROWS,
)
from .fitting import adapt, adapted, fit, method, planned_work
from .formulas import FormulaFit, formula_candidates
from .jobs import Meter, finish, in_parallel
from .patterns import find_waves, is_periodic, relevant_inputs
from .problem import Problem, other_datasets
from .selection import Trial, choose
from .trees import BoostedTrees, boost, suits_trees


class Exploration:
    def __init__(self, problem: Problem, work: float, meters: list[Meter]) -> None:
        self._problem, self._work, self._meters = problem, work, meters
        self._results: dict[Candidate | None, list[Trial]] = {}  # the formulas' are under None
        self._datasets: list[Dataset] = [problem.dataset]
        self.trees: BoostedTrees | None = None

    @property
    def trials(self) -> list[Trial]:
        """In the order of their starts."""
        return [trial for trials in self._results.values() for trial in trials]

    def try_linear(self) -> Steps[None]:
        linear = candidates.linear(self._problem)
        return self._job(self._affordable(linear) or replace(linear, updates=10))

    def try_others(self, *, networks: bool, formulas: bool) -> Steps[None]:
        first: list[Candidate] = []
        turn = ONE_CANDIDATE * self._work
        others = [self._formulas(2 * ONE_CANDIDATE if networks else 1)] if formulas else []
        if networks:
            yield from in_parallel([self._look(first)])
            others += [self._boost()] if suits_trees(self._problem) else []
        # However dear the linear model was, one other gets its turn.
        yield from self._round(first, len(first), max(self._left(FIRST_ROUND), turn), *others)
        rounds = 0
        while networks and min(one.loss for one in self.trials) > EXACT:
            if rounds and isinstance(choose(self.trials, self.trees), Trial):
                break  # no network has shown that it is needed
            before, work = len(self._results), self._left(EXPLORING)
            if not rounds and len(self._problem.rows) > LONG_TABLE:
                work = max(work, turn)  # or only cheap ones that lag behind would be varied
            yield from self._round(self._variations(), ROUND, work)
            rounds += 1
            if len(self._results) == before:
                break

    def _look(self, found: list[Candidate]) -> Steps[None]:
        """For the first candidates, and the other forms of the data that are worth a try."""
        problem = self._problem
        x, y = problem.dataset.scale(problem.some)
        x, columns = x[:, :-1], None
        self._meter(Message("Looking for the inputs that matter.")).work += 1e-7 * x.size
        if x.shape[1] > 2:
            relevant = yield from relevant_inputs(x, y)
            columns = relevant if 0 < len(relevant) <= x.shape[1] / 2 else None
        x, rows = x[:, columns or slice(None)], sample(np.arange(len(x)), WAVE_ROWS)
        if x.shape[1] <= WAVE_INPUTS and not problem.classes:
            w = yield from find_waves(x[rows], y[rows])
            found += [candidates.waves(problem, columns, len(w))] if is_periodic(w) else []
        for dataset in other_datasets(problem):
            self._datasets.append(dataset)
            yield
        found += candidates.first_networks(problem, columns, self._datasets)

    def _variations(self) -> list[Candidate]:
        """Of the best of each family that is still in the race, in turns that favour the best."""
        losses = {one: one.handicap * one.loss for one in self.trials if one.candidate}
        least = min(losses.values())
        families: set[str] = set()
        queue: list[tuple[float, Candidate]] = []
        for trial in sorted(losses, key=losses.__getitem__):
            own = trial.candidate
            if not own or own.family in families:
                continue
            families.add(own.family)
            behind = (losses[trial] - least) / max(abs(least), EXACT)
            options = candidates.variations(self._problem, own) if behind < BEHIND else []
            options[1:1] = candidates.on_other_data(own, self._datasets)
            options = [
                one for one in options if self._affordable(one) not in (None, *self._results)
            ]
            queue += [(behind + TURN * turn, one) for turn, one in enumerate(options)]
        return [one for _, one in sorted(queue, key=lambda pair: pair[0])]

    def _affordable(self, candidate: Candidate) -> Candidate | None:
        """With no more updates than one candidate may cost. None if that leaves too few."""
        if not candidates.is_feasible(self._problem, candidate):
            return None
        share = ONE_CANDIDATE * self._work / planned_work(self._problem, candidate)
        if share >= 1 or candidate.family == "line":
            return candidate
        updates = int(share * candidate.updates)
        return replace(candidate, updates=updates) if updates >= 10 else None

    def _left(self, share: float) -> float:
        return share * self._work - sum(meter.work for meter in self._meters)

    def _round(
        self, wanted: Sequence[Candidate], most: int, left: float, *others: Steps[None]
    ) -> Steps[None]:
        chosen: dict[Candidate, float] = {}
        for candidate in filter(None, map(self._affordable, wanted)):
            work = planned_work(self._problem, candidate)
            if candidate not in (*self._results, *chosen) and work <= left and len(chosen) < most:
                chosen[candidate], left = work, left - work
        # The likeliest starts first, in case the clock ends the round, and then the longest.
        likeliest, rest = list(chosen)[:1], sorted(list(chosen)[1:], key=lambda one: -chosen[one])
        return in_parallel([*map(self._job, likeliest), *others, *map(self._job, rest)])

    def _meter(self, activity: Message) -> Meter:
        self._meters.append(Meter(activity))
        return self._meters[-1]

    # A job takes its place among the results at once, and then trains when it is stepped.

    def _job(self, candidate: Candidate) -> Steps[None]:
        problem, is_first = self._problem, not self._results
        meter = self._meter(Message("Trying: {model}.", model=candidate.name))
        results = self._results[candidate] = []

        def steps() -> Steps[None]:
            ensemble, outputs = yield from fit(problem, candidate, meter)
            meter.showing = None
            members = 1 if candidate.widths else len(ensemble.thetas)
            trial = Trial(
                problem,
                candidate.name,
                method(problem, candidate),
                ensemble.parameters,
                outputs,
                candidate.dataset,
                lambda: ensemble.merged(members).model(),
                candidate,
                ensemble,
            )
            if is_first or (np.isfinite(trial.loss) and np.isfinite(ensemble.thetas).all()):
                results.append(trial)

        return steps()

    def _boost(self) -> Steps[None]:
        meter = self._meter(Message("Trying boosted trees, for a network to learn from."))
        self.trees = yield from boost(self._problem, BOOSTING * self._work, meter)

    def _formulas(self, share: float) -> Steps[None]:
        problem, meter = self._problem, self._meter(Message("Trying formulas."))
        how = adapted(problem, Message("Levenberg-Marquardt from many starts"))
        results = self._results[None] = []

        def model(found: FormulaFit) -> Model:
            state = initial_state(found.dataset, found.finished(), problem.training)
            theta = finish(adapt(problem, found.dataset, state, Meter(how)))
            return Model(state.function, theta, found.dataset.encoding)

        def steps() -> Steps[None]:
            for found in formula_candidates(problem.dataset, problem.folds, problem.limit):
                if found:
                    outputs = problem.encoding.target_scaling.apply(
                        found.predictions[problem.tested]
                    )
                    size, made = found.formula.parameters, cache(partial(model, found))
                    results.append(
                        Trial(problem, found.title, how, size, outputs, found.dataset, made)
                    )
                meter.work += STEP_WORK
                if meter.work > share * self._work:
                    return
                yield

        return steps()
