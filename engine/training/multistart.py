"""The best parameters of a formula, with no starting values: a deterministic global search.

Each round draws many starts, lets the most promising descend, and keeps fewer of them for longer.
Rounds go on until several in a row have found nothing better.
"""

from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from typing import TypeAlias, TypeVar

import msgspec
import numpy as np

from ..arrays import Array, Rows, sample
from ..data.dataset import Dataset
from ..data.derivatives import Tape
from ..data.expressions import evaluate, parts
from ..models.formula import Formula
from .separable import FULL_PRECISION, NUMBERS, LeastSquares
from .starts import WAVES, Starts, rearranged

T = TypeVar("T")
Steps: TypeAlias = Generator[None, None, T]  # yields after each small piece of work

JUDGING_ROWS = 10_000  # on which the results of the rounds are compared
SAME = 1e-6  # costs that differ by a smaller share are those of one minimum


@dataclass(frozen=True)
class Effort:
    rows: int  # that the rounds look at
    draws: int  # in each round
    stages: tuple[tuple[int, int], ...]  # how many starts go on, and for how many steps
    rounds: int  # at most
    last_rows: int  # on which the best start ends
    last_steps: int


THOROUGH = Effort(250, 600, ((48, 10), (12, 25), (3, 60)), 12, 10**6, 300)
QUICK = Effort(120, 160, ((8, 6), (2, 15)), 1, 2000, 15)


def search(
    dataset: Dataset,
    formula: Formula,
    progress: Callable[[float], None] = lambda _: None,
    effort: Effort = THOROUGH,
) -> Formula:
    """The formula with its `start` and `units` set, so that training begins at the least squares.

    A parameter with an initial value starts there instead, and the others are the best for that.
    An earlier `start` is tried among the others.
    `progress` is told the share that is done every few hundredths of a second, and may raise.
    """
    steps, count = searching(dataset, formula, effort), 0
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return end.value
        count += 1
        progress(count / (count + 15))  # how many rounds it will take is not known


def searching(dataset: Dataset, formula: Formula, effort: Effort = THOROUGH) -> Steps[Formula]:
    """`search`, as a generator."""
    steps = _searching(dataset, formula.adapted_to(dataset.encoding), effort)
    while True:
        try:
            with np.errstate(all="ignore"):  # not held over a yield, where it is the caller's
                next(steps)
        except StopIteration as end:
            return end.value
        yield


def _searching(dataset: Dataset, formula: Formula, effort: Effort) -> Steps[Formula]:
    rows = _some_rows(dataset.x, dataset.train, min(effort.last_rows, NUMBERS // len(formula.tape)))
    problem = LeastSquares.of(dataset, formula, rows)
    start = best = yield from _fit(problem, formula, {}, effort)
    given = {one.name: one.initial for one in formula.unknowns if one.initial is not None}
    if given:
        start = yield from _fit(problem, formula, given, effort)
    units = tuple(_units(problem, best).tolist())
    formula = msgspec.structs.replace(
        formula,
        start=tuple(start.tolist()),
        units=units,
        best=tuple(best.tolist()) if given else (),
    )
    formula.require_defined(dataset, start / formula.unit)
    return formula


def _some_rows(x: Array, rows: Rows, limit: int) -> Rows:
    """A sample with the extremes, where a formula is most likely to be undefined."""
    if len(rows) <= limit:
        return rows
    x = x[rows]
    ends = rows[np.r_[x.argmin(axis=0), x.argmax(axis=0), np.abs(x).argmin(axis=0)]]
    return np.union1d(sample(rows, limit), ends)


def _units(problem: LeastSquares, values: Array) -> Array:
    """How far each parameter must move to change the curve by about the spread of y. They are
    powers of two, so that a typed value comes back exactly."""
    slopes = np.sqrt(np.mean(problem.jacobian(values[None])[0] ** 2, axis=1))
    units, own = problem.y.std() / slopes, np.abs(values) + (values == 0)
    units = np.where(np.isfinite(units) & (units > 0), units, own)
    return 2.0 ** np.round(np.log2(units)).clip(-900, 900)


def _fit(
    problem: LeastSquares, formula: Formula, held: dict[str, float], effort: Effort
) -> Steps[Array]:
    """The best values, laid out like θ, with every group's value of some parameters held."""
    owners = [one.name for one, _ in formula.free]
    values = np.array([held.get(name, 0.0) for name in owners])
    free = [i for i, name in enumerate(owners) if name not in held]
    fixed = {formula.names[i]: held[name] for i, name in enumerate(owners) if name in held}
    if not free:
        return values
    plain = (problem.unscaled(formula) if formula.linear_width else problem).holding(fixed)
    if formula.groups:
        values[free] = yield from _fit_groups(plain, formula, held, effort)
    else:
        values[free] = yield from _minimize(
            plain, effort, np.take(formula.start, free) if formula.start else None
        )
    if formula.linear_width:
        ends, _ = yield from _descend(problem.holding(fixed), values[None, free], effort.last_steps)
        values[free] = ends[0]
    return np.where(np.isfinite(values), values, 1.0)  # so that a message blames the right part


def _fit_groups(
    joint: LeastSquares, formula: Formula, held: dict[str, float], effort: Effort
) -> Steps[Array]:
    """All the rows together, and each group alone, give the starts of the joint fit."""
    free = [(one, group) for one, group in formula.free if one.name not in held]
    unknowns = list(dict.fromkeys(one for one, _ in free))
    tree, names = formula.expression.tree, [one.name for one in unknowns]
    bounds = np.array([one.bounds for one in unknowns]).T
    known = {**joint.known, **held}
    single = replace(joint, tree=tree, tape=Tape(tree), names=names, bounds=bounds, known=known)
    pooled = yield from _minimize(single, effort)
    owner = [unknowns.index(one) for one, _ in free]
    best, shared = pooled[owner], [i for i, (_, group) in enumerate(free) if group is None]
    each = effort if len(formula.groups) <= 8 else replace(QUICK, last_steps=effort.last_steps)
    for fixing in (False, True)[: 1 + (0 < len(shared) < len(free))]:
        common = {names[owner[i]]: float(best[i]) for i in shared if fixing}
        start, votes = best.copy(), []
        for group in formula.groups:
            own = single.on(np.flatnonzero(known[f"{formula.by}={group}"] == 1)).holding(common)
            hint = pooled[[name not in common for name in names]]
            found = (yield from _minimize(own, each, hint)) if len(own.y) else hint
            values = common | dict(zip(own.names, found, strict=True))
            votes.append([values[names[owner[i]]] for i in shared])
            for i in (i for i, (_, label) in enumerate(free) if label == group):
                start[i] = values[names[owner[i]]]
        start[shared] = np.sort(votes, axis=0)[len(votes) // 2]
        ends, costs = yield from _descend(joint, np.array([start, best]), effort.last_steps)
        best = ends[int(costs[1] < costs[0] * (1 - SAME))]
    return best


def _minimize(whole: LeastSquares, effort: Effort, hint: Array | None = None) -> Steps[Array]:
    count, difficulty = len(whole.names), len(whole.nonlinear)
    if not difficulty:
        return whole.project(np.zeros((1, count)), whole.root)[0][0]
    inputs = np.column_stack([one for one in whole.known.values() if np.ndim(one)] or [whole.y])
    every, random = np.arange(len(whole.y)), np.random.default_rng(0)
    few = _some_rows(inputs, every, effort.rows)
    many = whole.on(_some_rows(inputs, every, JUDGING_ROWS))
    problem, starts = whole.on(few), Starts(whole)
    sure = np.vstack([rearranged(problem), *([] if hint is None else [hint])])
    kept, costs, waited = np.empty((0, count)), np.empty(0), 0
    for number in range(effort.rounds):
        trial = problem
        if number % 2 and len(few) < len(every):  # a sample can miss a narrow peak
            errors = np.abs(whole.predict(kept[:1])[0] - whole.y) * whole.root
            trial = whole.on(np.union1d(few, np.argsort(errors)[-effort.rows // 8 :]))
        values = starts.draw(trial, effort.draws)
        if number and difficulty > 2:  # a part of the best may be right, as one of two peaks
            inherited = random.random(values[::2].shape) < random.random((len(values[::2]), 1))
            values[::2] = np.where(inherited, kept[0], values[::2])
        values, cost = yield from _round(trial, values, sure[:0] if number else sure, effort)
        if len(few) < len(every):
            values, cost = many.descend(values, 8)
        gained = not number or cost.min() < costs[0] * (1 - 1e-4) - many.rounding
        kept, costs = np.vstack([kept, values]), np.r_[costs, cost]
        order = np.argsort(costs, kind="stable")
        kept, costs, waited = kept[order], costs[order], 0 if gained else waited + 1
        if waited >= min(difficulty, 5):
            break
    if not np.isfinite(costs[0]):
        return kept[0]
    tied = kept[costs <= costs[0] * (1 + SAME) + 1e3 * many.rounding]
    best = min(tied, key=lambda one: _oddness(many, one)[:2])
    ends, _ = yield from _descend(whole, best[None], effort.last_steps)
    return _conventional(many, ends[0])


def _round(
    problem: LeastSquares, values: Array, sure: Array, effort: Effort
) -> Steps[tuple[Array, Array]]:
    pieces = np.array_split(values, 1 + len(values) * len(problem.y) // 30_000)  # for the cache
    cost = np.concatenate([problem.cost(problem.project(one, problem.root)[0]) for one in pieces])
    for count, steps in effort.stages:
        yield
        order = np.argsort(cost, kind="stable")
        distinct = np.r_[True, ~(np.diff(cost[order]) < SAME * cost[order][1:])]
        values, cost = problem.descend(np.vstack([sure, values[order[distinct][:count]]]), steps)
        sure = sure[:0]
    return values, cost


def _descend(problem: LeastSquares, values: Array, steps: int) -> Steps[tuple[Array, Array]]:
    """To full precision, a few steps at a time."""
    at_once = int(np.clip(5 * NUMBERS / (len(problem.y) * len(problem.tape) * len(values)), 8, 100))
    cost = np.full(len(values), np.inf)
    for _ in range(0, steps, at_once):
        yield
        before = cost
        values, cost = problem.descend(values, min(at_once, steps), FULL_PRECISION)
        if not (cost < before * (1 - 1e-12)).any():
            break
    return values, cost


def _oddness(problem: LeastSquares, values: Array) -> tuple[float, ...]:
    """Of equal fits, the conventional one has the lowest frequencies, which are no aliases, then
    the fewest negative values, and then its terms in order."""
    turns, negative = _turns(problem, values), (values < 0) & ~_phases(problem, values)
    signs = negative.sum() + negative[problem.nonlinear].sum()
    return sum(sorted(turns)), signs, *turns, *values[problem.nonlinear]


def _turns(problem: LeastSquares, values: Array) -> list[float]:
    """How far the angle of each wave goes over the rows, roughly."""
    known = problem.symbol_values(values[None])
    angles = [one.arguments[0] for one in parts(problem.tree) if one.name in WAVES]
    return [float(f"{np.ptp(evaluate(angle, known)):.3g}") for angle in angles]


def _phases(problem: LeastSquares, values: Array) -> Array:
    """True for each parameter that can be moved by 2π, and is no frequency."""
    if not (turns := _turns(problem, values)):
        return np.zeros(len(values), bool)
    moved = values + 2 * np.pi * np.eye(len(values))
    found = _are_same(problem, values, moved) & ~_are_same(problem, values, (values + moved) / 2)
    found[found] = [_turns(problem, one) == turns for one in moved[found]]
    return found


def _are_same(problem: LeastSquares, values: Array, others: Array) -> Array:
    """Whether each of the other sets of values gives the same curve."""
    same = np.ones(len(others), bool)
    for rows in (problem.on(sample(np.arange(len(problem.y)), 16)), problem):  # a few are quicker
        change = np.abs(rows.predict(others[same]) - rows.predict(values[None])).max(axis=1)
        same[same] = change <= 1e-9 * np.ptp(problem.y)
    return same


def _conventional(problem: LeastSquares, values: Array) -> Array:
    """Change signs and swap terms for as long as that keeps the curve and is less odd."""
    phases, (lower, upper) = _phases(problem, values), problem.bounds
    while True:
        others = np.array([values, *_variants(values, phases)])
        wrapped = np.where(phases, (others + np.pi) % (2 * np.pi) - np.pi, others)
        others = np.where((lower <= wrapped) & (wrapped <= upper), wrapped, others)
        usable = _are_same(problem, values, others) & (others.clip(lower, upper) == others).all(1)
        best = min(others[usable], key=lambda one: _oddness(problem, one), default=values)
        if np.allclose(np.delete(best, phases), np.delete(values, phases), 1e-12, 0):
            return best
        values = best


def _variants(values: Array, phases: Array) -> Iterator[Array]:
    places = np.arange(len(values))
    for count in (1, 2, 3):  # the parameters of a term stand together
        for chosen in combinations(places, count):
            if values[list(chosen)].min() < 0 and (count < 3 or chosen[2] - chosen[0] < 5):
                flipped = values.copy()
                flipped[list(chosen)] *= -1
                yield flipped
                yield from (flipped + np.pi * (places == i) for i in places[phases])
    for size in (1, 2, 3, 4):
        for first in range(len(values) - 2 * size + 1):
            swapped, pair = values.copy(), slice(first, first + 2 * size)
            swapped[pair] = np.roll(values[pair], size)
            yield swapped
