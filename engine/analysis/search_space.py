"""The inputs that solving may vary, their limits, and how far a point is from the data."""

import copy
import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TypeAlias

import numpy as np
from msgspec.structs import replace

from ..arrays import LARGEST, Array
from ..data.encoding import Variable, features_at, placed, places
from ..data.reading import read_cell
from ..data.table import spell
from ..models.fitted import FittedModel
from ..models.novelty import Novelty
from ..text import UserError, first_few
from .inspection import typical_point
from .optima import BoxOptimizer

Cell: TypeAlias = float | str  # text is read as a cell of its column
Limits: TypeAlias = tuple[Cell | None, Cell | None]  # None is the end of the training range

SAMPLES = 1000  # from which the starts are chosen


class SearchSpace:
    """A *point* holds one value for each input, a category as its index. The search moves in
    *coordinates*, in which each free number runs from 0 to 1, by decades if it spans several."""

    def __init__(
        self, fitted: FittedModel, fixed: Mapping[str, Cell], within: Mapping[str, Limits]
    ) -> None:
        self.encoding = encoding = fitted.model.encoding
        inputs = encoding.inputs
        ranges = [(0, one.width - 1) if one.categories else (one.low, one.high) for one in inputs]
        self._trained = np.array(ranges, float).T
        self.low, self.high = self._trained.copy()
        stepped = np.array([bool(one.categories) for one in inputs]) | _switches(fitted)
        # With a single number there is no combination to be unlike the data.
        self._novelty = fitted.summary.novelty if (~stepped).sum() != 1 else None
        titles = [one.title for one in inputs]
        limited = {position_of(name, titles): ends for name, ends in within.items()}
        for i, (low, high) in limited.items():
            if inputs[i].categories:
                raise UserError("“{name}” is a category, so it has no range.", name=titles[i])
            self.low[i] = self.low[i] if low is None else read_value(low, inputs[i])
            self.high[i] = self.high[i] if high is None else read_value(high, inputs[i])
            stepped[i] = False
            if self.low[i] > self.high[i]:
                raise UserError(
                    "The range of “{name}” runs backwards, from {low} to {high}.",
                    name=titles[i],
                    low=spell(float(self.low[i]), inputs[i].kind),
                    high=spell(float(self.high[i]), inputs[i].kind),
                )
        for name, cell in fixed.items():
            if (i := position_of(name, titles)) in limited:
                raise UserError("“{name}” has both a value and a range. Give one.", name=titles[i])
            self.low[i] = self.high[i] = read_value(cell, inputs[i])
        free = self.low < self.high
        self.numbers = np.flatnonzero(free & ~stepped)
        self.levels = {i: int(self.high[i]) + 1 for i in np.flatnonzero(free & stepped).tolist()}
        low, high = self.low[self.numbers], self.high[self.numbers]
        self.by_decades = (low > 0) & (high > 100 * low)
        self._ends = self._warped(low), self._warped(high)

    @property
    def box(self) -> BoxOptimizer:
        return BoxOptimizer(self.numbers, self.levels)

    def at_levels(self, levels: Sequence[int]) -> "SearchSpace":
        """With each free category set."""
        one = copy.copy(self)
        one.low, one.high, one.levels = self.low.copy(), self.high.copy(), {}
        one.low[list(self.levels)] = one.high[list(self.levels)] = levels
        return one

    def points(self, u: Array) -> Array:
        """(…, inputs) → (rows, inputs)."""
        points, (low, high) = u.reshape(-1, u.shape[-1]).copy(), self._ends
        share = points[:, self.numbers]
        values = low + share * (high - low)
        values[:, self.by_decades] = np.exp(values[:, self.by_decades])
        values = np.where(share <= 0, self.low[self.numbers], values)
        points[:, self.numbers] = np.where(share >= 1, self.high[self.numbers], values)
        return points.clip(self.low, self.high)

    def coordinates(self, points: Array) -> Array:
        u, (low, high) = points.clip(self.low, self.high), self._ends
        u[:, self.numbers] = (self._warped(u[:, self.numbers]) - low) / (high - low)
        return u

    def distance(self, u: Array) -> Array:
        """From the training rows, where 1 is the limit of the ordinary."""
        if not self._novelty:
            return np.zeros(u.shape[:-1])
        return self._novelty.distance(self._features(u)).reshape(u.shape[:-1])

    def deviations(self, u: Array) -> Array:
        """How many standard deviations from the middle of the nearest cluster of training rows."""
        if not (novelty := self._unweighted):
            return np.zeros(u.shape[:-1])
        x, axes = self._features(u), np.array(novelty.axes)
        squares = novelty.distance(x) ** 2
        if len(axes) < len(novelty.features):  # a search would run off where the axes do not look
            z = novelty.scaling.apply(x[:, list(novelty.features)])
            starts = np.array([place.start for place in places(self.encoding.inputs)])
            free = np.isin(novelty.features, starts[self.numbers])
            squares += np.square(z - z @ axes.T @ axes) @ free
        return np.sqrt(squares).reshape(u.shape[:-1])

    def remoteness(self, u: Array) -> Array:
        """What the solution nearest the data has least of. The typical row settles ties."""
        offsets = (u - self.centres()[0])[..., self.numbers]
        return self.distance(u) ** 2 + (0.01 if self._novelty else 1) * (offsets**2).mean(axis=-1)

    def centres(self) -> Array:
        """The typical row, and the middle of each cluster of training rows."""
        return self.coordinates(self._centres)

    def sample(self) -> Array:
        """Points all over the box, and between those and the centres."""
        random, centres = np.random.default_rng(0), self.centres()
        u = centres[random.integers(len(centres), size=SAMPLES)]
        reach = np.minimum(2 * random.random((SAMPLES, 1)), 1)
        anywhere = random.random((SAMPLES, len(self.numbers)))
        u[:, self.numbers] += reach * (anywhere - u[:, self.numbers])
        for i, count in self.levels.items():
            drawn = random.integers(count, size=SAMPLES)
            u[:, i] = np.where(random.random(SAMPLES) < reach[:, 0], drawn, u[:, i])
        return u

    def _features(self, u: Array) -> Array:
        """Only the combination counts: a value beyond the training range was asked for."""
        return features_at(self.encoding.inputs, self.points(u).clip(*self._trained))

    @cached_property
    def _unweighted(self) -> Novelty | None:
        if not self._novelty:
            return None
        clusters = tuple(replace(one, offset=0.0) for one in self._novelty.clusters)
        return replace(self._novelty, clusters=clusters, limit=1.0)

    @cached_property
    def _centres(self) -> Array:
        typical, novelty = typical_point(self.encoding), self._novelty
        if not novelty:
            return typical[None]
        x = np.zeros((len(novelty.clusters), self.encoding.features))
        scaled = np.array([one.centre for one in novelty.clusters]) @ np.array(novelty.axes)
        x[:, list(novelty.features)] = novelty.scaling.undo(scaled)
        points = np.tile(typical, (len(x) + 1, 1))
        for i, place in enumerate(places(self.encoding.inputs)):
            if self.encoding.inputs[i].categories:  # its commonest follows from the others
                shares = x[:, place]
                shares[:, int(typical[i])] += 1 - shares.sum(axis=1)
                points[1:, i] = shares.argmax(axis=1)
            elif place.start in novelty.features:
                points[1:, i] = x[:, place.start]
        points[:, list(self.levels)] = points[:, list(self.levels)].round()
        return points

    def _warped(self, values: Array) -> Array:
        return np.where(self.by_decades, np.log(np.where(self.by_decades, values, 1)), values)


def position_of(name: str, names: Sequence[str]) -> int:
    alike = [i for i, one in enumerate(names) if one.casefold() == name.strip().casefold()]
    if name not in names and len(alike) != 1:
        raise UserError(
            "The model has no “{name}”. Choose from {names}.", name=name, names=first_few(names, 20)
        )
    return names.index(name) if name in names else alike[0]


def read_value(cell: Cell, variable: Variable) -> float:
    is_text = isinstance(cell, str) or variable.categories
    value = read_cell(str(cell), variable) if is_text else float(cell)
    if variable.categories and math.isnan(value):
        raise UserError(
            "“{text}” is not a category of “{name}”. Choose from {names}.",
            text=cell,
            name=variable.title,
            names=first_few(variable.categories, 20),
        )
    if not abs(value) <= LARGEST:
        raise UserError("“{name}” needs a number within ±1e100.", name=variable.title)
    return value


def _switches(fitted: FittedModel) -> Array:
    """Which inputs were only ever 0 or 1. Standardising leaves just those with a spread of 1."""
    encoding = fitted.model.encoding
    spreads = dict(zip(encoding.kept, encoding.input_scaling.spread, strict=False))
    return np.array(
        [
            fitted.summary.data.scale and (one.low, one.high, spreads.get(place.start)) == (0, 1, 1)
            for one, place in placed(encoding.inputs)
        ]
    )
