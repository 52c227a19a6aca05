"""Solving a model for its inputs: those that give a value, or the highest or lowest output."""

import itertools
import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Array
from ..data.encoding import Scaling, Variable, features_at
from ..data.table import spell
from ..models.fitted import FittedModel
from ..models.metrics import affordable_rows
from ..models.prediction import defined_predictions, reasons_to_doubt
from ..text import Message, MessageList, UserError, first_few, number, tr
from .optima import BoxOptimizer, Measure
from .roots import POINTS, last_true, roots, scan
from .search_space import Cell, Limits, SearchSpace, position_of, read_value

SCANNED_GROUPS, SEARCHED_GROUPS = 200, 6  # solved one by one, for one free number and for several
MOST_FREE = 500
STARTS = 26
WORK = 5e6  # multiplications, for one step of all the starts
MISS = 1e-10  # of the output's range, by which a solution may be off
# An optimum spends all its room in one direction, so it gets what one direction of the data spans.
DEVIATIONS = 2.5
INSIDE = 0.995  # of the limit: a search aims there, so that what it misses by is still within


@dataclass(frozen=True, eq=False)
class Solution:
    point: Array  # one value for each input, a category as its index
    inputs: dict[str, float | str]  # the same by title, with categories and dates as text
    prediction: float
    interval: tuple[float, float] | None  # the 90% interval of the prediction
    flags: tuple[Message, ...]  # reasons to trust it less
    # For a root: over what stretch the interval holds the value. None is beyond the limits.
    input_range: tuple[float | None, float | None] | None = None


@dataclass(frozen=True, eq=False)
class Solutions:
    """The best is first. Roots are in order, group by group."""

    solutions: tuple[Solution, ...]
    output: "Output"
    space: SearchSpace
    value: float | None  # that was asked for
    notes: tuple[Message, ...]

    @property
    def inputs(self) -> dict[str, float | str]:
        return self.solutions[0].inputs

    @property
    def prediction(self) -> float:
        return self.solutions[0].prediction

    @property
    def varied(self) -> Variable | None:
        """The free number, if there is just one."""
        numbers = self.space.numbers
        return self.space.encoding.inputs[numbers[0]] if len(numbers) == 1 else None


class Output:
    """The target, or the class's probability, that is solved for."""

    def __init__(self, fitted: FittedModel, name: str | None) -> None:
        self.fitted, self._encoding = fitted, fitted.model.encoding
        names, classes = self._encoding.output_names, self._encoding.classes
        if name is None and len(names) > (2 if classes else 1):
            raise UserError(
                "The model predicts several things. Choose a target from {names}.",
                names=first_few(names, 20),
            )
        self.index = len(names) - 1 if name is None else position_of(str(name), names)
        self.name = names[self.index]
        self.variable = (
            Variable(tr("Probability of {name}", name=self.name), high=1)
            if classes
            else self._encoding.targets[self.index]
        )

    def read(self, cell: Cell) -> float:
        if not self._encoding.classes:
            return read_value(cell, self.variable)
        text = str(cell).strip()
        share = read_value(text.removesuffix("%"), self.variable) / (100 if "%" in text else 1)
        if not 0 < share < 1:
            raise UserError("A probability lies between 0 and 1, as in 0.9 or 90%.")
        return share

    def at(self, points: Array) -> Array:
        x = features_at(self._encoding.inputs, points)
        return defined_predictions(self.fitted.model, x)[:, self.index]

    def bounds(self, points: Array) -> Array | None:
        """(2, rows): the lower and the upper end of the 90% interval."""
        ends = self.fitted.bounds(features_at(self._encoding.inputs, points))
        return None if ends is None else np.array(ends)[..., self.index]

    def level(self, y: Array) -> Array:
        """The output on a scale where it varies by about 1, and does not flatten out."""
        if self._encoding.classes:
            return (np.log(y + 1e-300) - np.log(1 - y + 1e-16)) / 10
        width = self._encoding.target_scaling.linear_width[self.index : self.index + 1]
        warp = Scaling((0.0,), (1.0,), width).apply
        low, high = warp(np.array([self.variable.low, self.variable.high]))
        return np.arcsinh((warp(y) - low) / (high - low or 1))


@dataclass(frozen=True, eq=False)
class _Found:
    points: list[Array]
    reach: tuple[float, ...] = ()  # outputs at the extremes, where they were looked for


def solve(
    fitted: FittedModel,
    value: Cell | None = None,
    *,
    maximize: bool = False,
    minimize: bool = False,
    target: str | None = None,
    fixed: Mapping[str, Cell] | None = None,
    within: Mapping[str, Limits] | None = None,
    anywhere: bool = False,
) -> Solutions:
    """Find the inputs that give a value, or the highest or the lowest output.

    `target` names one of several targets, or a class. Inputs that are not `fixed` stay `within`
    their limits, by default the training ranges, and unless `anywhere`, near the training rows.
    """
    if (value is not None) + maximize + minimize != 1:
        raise UserError("Ask for one thing: a value, the highest output or the lowest.")
    output, space = Output(fitted, target), SearchSpace(fitted, fixed or {}, within or {})
    wanted, sign = None if value is None else output.read(value), -1 if minimize else 1
    count = len(space.numbers)
    if not count and (wanted is not None or not space.levels):
        raise UserError("There is nothing to solve for. Leave an input that is a number free.")
    if count > MOST_FREE:
        raise UserError("At most {limit:,} inputs can be free. Set the others.", limit=MOST_FREE)
    groups, notes = [space], []
    if math.prod(space.levels.values()) <= (SCANNED_GROUPS if count < 2 else SEARCHED_GROUPS):
        groups = list(map(space.at_levels, itertools.product(*map(range, space.levels.values()))))
    else:
        notes.append(Message("The categories are too many to list, so they were chosen too."))
    with np.errstate(all="ignore"):
        if wanted is None:
            found = [_optimum(output, one, sign, anywhere) for one in groups]
        else:
            method = _roots if count == 1 and not groups[0].levels else _nearest
            found = [method(output, one, wanted) for one in groups]
        points = [point for one in found for point in one.points]
        reach = [end for one in found for end in one.reach if math.isfinite(end)]
        if not points:
            raise _no_solution(output, wanted, reach)
        solutions = [_solution(output, space, point, wanted) for point in points]
    if wanted is None:
        solutions.sort(key=lambda one: -sign * one.prediction)
        if not anywhere:  # some categories may never occur together
            solutions.sort(key=lambda one: space.distance(_coordinates(space, one)) > 1)
        best, furthest = solutions[0].prediction, sign * max(sign * end for end in reach)
        if number(furthest, 3) != number(best, 3):
            words = Message(
                "Further from the training rows, the model goes to {value}.",
                value=number(furthest),
            )
            notes.append(words)
    elif count > 1:
        solutions.sort(key=lambda one: space.remoteness(_coordinates(space, one)))
    if empty := [one for one, got in zip(groups, found, strict=True) if not got.points]:
        inputs = fitted.model.encoding.inputs
        names = [
            MessageList(f"{inputs[i].title} = {shown(inputs[i], one.low[i])}" for i in space.levels)
            for one in empty
        ]
        notes.append(Message("There is no solution for {groups}.", groups=first_few(names, 8)))
    return Solutions(tuple(solutions), output, space, wanted, tuple(notes))


def along(point: Array, place: int, values: Array) -> Array:
    """The point, with one input run through these values."""
    points = np.tile(point, (len(values), 1))
    points[:, place] = values
    return points


def _coordinates(space: SearchSpace, solution: Solution) -> Array:
    return space.coordinates(solution.point[None])[0]


def _scanned(output: Output, space: SearchSpace, point: Array) -> tuple[Measure, Array, Array]:
    """The output as a function of the only free number, and its scan."""
    i = int(space.numbers[0])
    trained = space.encoding.inputs[i]

    def f(values: Array) -> Array:
        return output.at(along(point, i, values))

    return f, *scan(f, space.low[i], space.high[i], np.linspace(trained.low, trained.high, POINTS))


def _roots(output: Output, space: SearchSpace, value: float) -> _Found:
    f, x, y = _scanned(output, space, space.low)
    points = along(space.low, space.numbers[0], roots(f, value, x, y))
    return _Found(list(points), (np.fmin.reduce(y), np.fmax.reduce(y)))


def _nearest(output: Output, space: SearchSpace, value: float) -> _Found:
    goal = output.level(np.array([value]))[0]

    def miss(u: Array) -> Array:
        return _level(output, space, u) - goal

    def hits(u: Array) -> list[Array]:
        u = space.box.zero(miss, u)
        u = u[np.abs(miss(u)) < MISS]
        if not len(u):
            return []
        # An input that is all but at a limit goes there, where the others can make up for it.
        best = _lowest(space.remoteness, u)[:1]
        tidy = np.where(np.abs(best - best.round()) < 0.002, best.round(), best)
        tidy = BoxOptimizer(space.numbers[tidy[0, space.numbers] % 1 > 0], {}).zero(miss, tidy)
        return list(space.points(tidy if abs(miss(tidy)[0]) < MISS else best))

    def search(u: Array) -> Array:
        return space.box.constrained(lambda u: (space.remoteness(u), miss(u)), u, equal=True)

    starts = _starts(output, space, lambda u: space.remoteness(u) + 30 * miss(u) ** 2)
    if len(np.unique(np.sign(miss(starts)))) > 1 and (points := hits(search(starts))):
        return _Found(points)
    # The value is rare or out of reach. If the extremes lie on either side, it is between them.
    ends = np.array([_extreme(output, space, sign) for sign in (-1, 1)])
    reach = tuple(output.at(space.points(ends)))
    if miss(ends)[0] > MISS or miss(ends)[1] < -MISS:
        return _Found([], reach)
    crossing = last_true(lambda t: miss(_between(space, ends, t)) <= 0, np.zeros(1), np.ones(1))
    known = np.vstack([ends, _between(space, ends, crossing)])
    return _Found(hits(np.vstack([known, search(np.vstack([starts, known]))])), reach)


def _between(space: SearchSpace, ends: Array, shares: Array) -> Array:
    u = ends[shares.round().astype(int)]
    u[:, space.numbers] = (ends[0] + shares[:, None] * (ends[1] - ends[0]))[:, space.numbers]
    return u


def _optimum(output: Output, space: SearchSpace, sign: int, anywhere: bool) -> _Found:
    def cost(u: Array) -> Array:
        return -sign * _level(output, space, u)

    best = _extreme(output, space, sign)
    furthest = float(output.at(space.points(best))[0])
    if not anywhere and (space.deviations(best) > DEVIATIONS or space.distance(best) > 1):
        near = space.box.minimize(space.deviations, _starts(output, space, space.deviations))
        near = _lowest(space.deviations, near)[0]
        # What is set may be far from the data already, and the limits count from there.
        radius = math.hypot(space.deviations(near), DEVIATIONS)
        ordinary = 1 if space.distance(near) < INSIDE else math.inf

        def excess(u: Array) -> Array:
            return np.maximum(space.deviations(u) / radius, space.distance(u) / ordinary) - INSIDE

        starts = _starts(output, space, lambda u: cost(u) + 10 * excess(u).clip(0))
        u = space.box.constrained(lambda u: (cost(u), excess(u)), starts, equal=False)
        u = np.vstack([best, u, starts, near])
        best = _lowest(cost, u[excess(u) <= 1 - INSIDE])[0]
    points = space.points(best)
    return _Found(list(points[~np.isnan(output.at(points))]), (furthest,))


def _extreme(output: Output, space: SearchSpace, sign: int) -> Array:
    """The coordinates of the highest output in the whole box, or the lowest."""

    def cost(u: Array) -> Array:
        return -sign * _level(output, space, u)

    if len(space.numbers) == 1 and not space.levels:
        x = _scanned(output, space, space.low)[1]
        return _lowest(cost, space.coordinates(along(space.low, space.numbers[0], x)))[0]
    return _lowest(cost, space.box.minimize(cost, _starts(output, space, cost)))[0]


def _level(output: Output, space: SearchSpace, u: Array) -> Array:
    return output.level(output.at(space.points(u))).reshape(u.shape[:-1])


def _starts(output: Output, space: SearchSpace, cost: Measure) -> Array:
    """The best centres and the best samples, as many as the model's size allows."""
    rows = affordable_rows(output.fitted.model, WORK, 1000)
    half = min(max(rows // (len(space.numbers) + 20), 2), STARTS) // 2
    return np.vstack([_lowest(cost, u)[:half] for u in (space.centres(), space.sample())])


def _lowest(cost: Measure, u: Array) -> Array:
    """In order of cost, with the undefined last."""
    return u[np.argsort(cost(u), kind="stable")]


def _solution(output: Output, space: SearchSpace, point: Array, value: float | None) -> Solution:
    inputs, ends = space.encoding.inputs, output.bounds(point[None])
    ends = None if ends is None or np.isnan(ends).any() else ends
    solution = Solution(
        point,
        {one.title: shown(one, at) for one, at in zip(inputs, point.tolist(), strict=True)},
        float(output.at(point[None])[0]),
        None if ends is None else (float(ends[0, 0]), float(ends[1, 0])),
        reasons_to_doubt(output.fitted, features_at(space.encoding.inputs, point[None])),
    )
    if value is None or ends is None or len(space.numbers) > 1:
        return solution
    i = int(space.numbers[0])

    def holds(values: Array) -> Array:
        bounds = output.bounds(along(point, i, values))
        return np.zeros(0) if bounds is None else (bounds[0] <= value) & (value <= bounds[1])

    def end(limit: float) -> float | None:
        x = point[i] + (limit - point[i]) * np.r_[0, np.geomspace(1e-12, 1, 400)]
        if (inside := holds(x))[1:].all():
            return None
        first = 1 + inside[1:].argmin()
        return float(last_true(holds, x[[first - 1]], x[[first]])[0])

    if not holds(point[[i]])[0]:  # the interval is lopsided, or ends at the target's natural range
        return solution
    return replace(solution, input_range=(end(space.low[i]), end(space.high[i])))


def shown(variable: Variable, value: float) -> float | str:
    if variable.kind == "number":
        return value
    return spell(float(round(value)), variable.kind, variable.categories)


def _no_solution(output: Output, value: float | None, reach: list[float]) -> UserError:
    if value is None or not reach:
        return UserError("The model is undefined everywhere within these limits.")
    low, high = min(reach), max(reach)
    digits = next((n for n in range(4, 15) if number(value, n) not in _both(low, high, n)), 15)
    words = {"name": output.variable.title, "value": number(value, digits)}
    words["low"], words["high"] = _both(low, high, digits)
    if low < value < high:
        return UserError(
            "No inputs within the limits give {value}. “{name}” goes from {low} to {high} there, "
            "but jumps over that value.",
            **words,
        )
    return UserError(
        "No inputs within the limits give {value}. “{name}” only goes from {low} to {high} there.",
        **words,
    )


def _both(low: float, high: float, digits: int) -> tuple[str, str]:
    return number(low, digits), number(high, digits)
