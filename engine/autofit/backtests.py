"""Blending a series' linear models by how well they would have forecast its past."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..arrays import Array, Rows
from ..data.dataset import Dataset
from ..data.encoding import Scaling, Variable
from ..data.timeline import calendar_seasons
from ..models.forecast import following
from ..models.linear import least_squares
from ..settings import MAX_LAGS
from ..training.multistart import Steps
from .filters import LEVEL_LAGS, Filter, Observed, long_methods, methods, run_filters

REFITS = 3  # each is tested on the stretch until the next
SEASONS = 8  # that a model may look back over
LONG = 60  # steps of a season that has too few repeats to be smoothed like a short one
TESTED = 96  # steps at least, or half of the series
SHARPNESS = 1.1  # a method's share falls as this power of its error, where one horizon is tested
DILUTED = 1.2  # a blend that surely has so many times the best method's error is sharpened
NEGLIGIBLE = 0.02  # of the largest share
EFFECT_STEPS = 1000  # the latest of each series, from which an input's effect is learnt
CELLS = 2e7  # of the table of lags
ORIGIN_CELLS = 5e5  # origins × steps × lags, for each second


class Backtests:
    """The training part of a series, and the steps at which its trial forecasts begin."""

    def __init__(self, dataset: Dataset, known: tuple[Variable, ...], seconds: float) -> None:
        self.past = past = dataset.past
        self.count, self.known = max(dataset.settings.steps, 1), known
        target = dataset.encoding.targets[0]
        self.labels, self.values = past.known(target), past.bridged(target)[:, 0]
        limits = past.end.copy()
        np.minimum.at(limits, past.start[past.step[dataset.held]], past.step[dataset.held])
        self.labels[np.arange(len(limits)) >= limits[past.start]] = np.nan
        steps = np.flatnonzero(~np.isnan(self.labels))
        # Of each series, the first step that has a label and the one after the last.
        self.firsts = steps[np.diff(past.start[steps], prepend=-1) > 0]
        self.ends = steps[np.diff(past.start[steps], append=len(limits)) > 0] + 1
        self.lengths = self.ends - self.firsts
        self.length = int(np.median(self.lengths))
        # A long memory is slow to follow a change of level, so it must be of use at the horizon.
        others = [one for one in calendar_seasons(past) if one <= max(8 * self.count, 12)]
        seasons = dict.fromkeys([past.timeline.season, *others])
        self.seasons = [one for one in seasons if 0 < one <= self.length / (2 if one < LONG else 5)]
        fitting = calendar_seasons(past, min(MAX_LAGS, self.length) * 0.7)
        self.long = max((one for one in fitting if LONG <= one <= self.length / 2), default=0)
        self.span = min(self.length // 2, max(TESTED, 4 * self.count, self.length // 4))
        # How many independent forecasts the backtests hold, roughly.
        self.horizons = np.clip(self.span / self.count, 1, 100) * min(len(self.firsts), 4)
        keys = [one.key for one in past.timeline.series]
        self._own_biases = len(self.firsts) == 1 or any(
            one.key in keys for one in dataset.encoding.inputs
        )
        self._origins = int(np.clip(seconds * ORIGIN_CELLS / self.count / self.lags, 48, 1000))

    @cached_property
    def lags(self) -> int:
        """As many as are of use, and as leave rows to score the model on."""
        wanted = [(SEASONS + 2) * one if one < LONG else int(2.7 * one) for one in self.seasons[:1]]
        wanted += [one + 2 for one in self.seasons] + [LEVEL_LAGS + 6]
        return self._affordable(max(wanted))

    @cached_property
    def long_lags(self) -> int:
        """Likewise with the long season, or 0 if there is none within reach."""
        lags = self._affordable((SEASONS + 0.25) * self.long)
        return lags if lags > 1.2 * self.long > 0 else 0

    def _affordable(self, lags: float) -> int:
        room = CELLS / len(self.labels) / (1 + sum(one.width for one in self.known))
        shortest = max(self.lengths.min(), self.length // 4)
        return max(int(min(lags, 0.7 * self.length, shortest, room, 999)), 1)

    @cached_property
    def stretches(self) -> list[tuple[int, Rows, Rows]]:
        """For each refit: how many steps before the end it is made, and the steps at which its
        forecasts begin, with the series of each."""
        found, random = [], np.random.default_rng(0)
        for back in np.array_split(np.arange(self.span, 0, -1), min(REFITS, self.span)):
            series = np.flatnonzero(self.lengths - back[0] >= max(self.length // 4, 2))
            steps, series = (self.ends[series] - back[:, None]).ravel(), np.tile(series, len(back))
            usable = np.flatnonzero(~np.isnan(self.labels[steps - 1] + self.labels[steps]))
            chosen = np.sort(random.permutation(usable)[: self._origins // REFITS])
            found += [(int(back[0]), steps[chosen], series[chosen])] if len(chosen) else []
        return found

    @cached_property
    def steps(self) -> Rows:
        return np.concatenate([steps for _, steps, _ in self.stretches])

    @cached_property
    def outcomes(self) -> Array:
        """(origins, count): what came, or NaN."""
        return following(self.labels, self.past, self.steps, self.count)

    def error(self, forecasts: Array) -> Array:
        """The mean absolute error of each (origins, count) in an array."""
        errors = np.abs(forecasts - self.outcomes)[..., ~np.isnan(self.outcomes)].mean(axis=-1)
        return np.nan_to_num(errors, nan=1e300, posinf=1e300)

    def repeating(self, lag: int) -> Array:
        """The forecasts that repeat the last so many values."""
        steps = self.steps[:, None] - lag + np.arange(self.count) % lag
        return self.values[steps.clip(self.past.start[self.steps, None])]

    def blend(self, width: float, lags: int, long: int, fewest: int) -> Steps["FilterBlend"]:
        """On the log-like scale of this linear width, or for 0 on the data's own. It has at least
        the `fewest` lags, even if the last have no weight, and any `long` season."""
        scale = Scaling.logarithmic(width)
        values = scale.apply(self.values)
        effects, explained = self._effects(values)
        values = values - explained
        added = np.nan_to_num(following(explained, self.past, self.steps, self.count))
        fits = list(
            long_methods(self.past.timeline.season, long)
            if long
            else methods(self.seasons, lags, levels=self._own_biases)
        )
        refits = []
        for back in (*(back for back, _, _ in self.stretches), 0):
            ends = np.maximum(self.ends - back, self.firsts)
            parts = [slice(*pair) for pair in zip(self.firsts, ends, strict=True)]
            history = Observed(
                [values[part] for part in parts],
                [~np.isnan(self.labels[part]) for part in parts],
                min(lags, max(self.length - back - 2, 1)),
            )
            filters = []
            for fit in fits:
                filters.append(fit(history))
                yield
            biases = np.array([one.biases for one in filters])
            if not self._own_biases:
                biases[:] = biases.mean(axis=1, keepdims=True)
            refits.append((np.array([one.weights for one in filters]), biases))

        def forecasts(shares: Array) -> Array:
            """(blends, methods) → (blends, origins, count)"""
            parts = []
            for (weights, biases), (_, steps, series) in zip(refits, self.stretches, strict=False):
                back = steps[:, None] + np.arange(-weights.shape[1], 0)
                windows = values[back.clip(self.firsts[series, None])]
                own = shares @ weights, shares @ biases[:, series]
                parts.append(run_filters(*own, windows, self.count))
            return scale.undo(np.concatenate(parts, axis=1) + added)

        with np.errstate(all="ignore"):
            errors = self.error(forecasts(np.eye(len(fits)))) + 1e-300
            powers = SHARPNESS * self.horizons**0.75 * np.array([1, 3, 10, 1000])
            shares = (errors.min() / errors) ** powers[:, None]
            shares[shares < NEGLIGIBLE] = 0
            shares /= shares.sum(axis=1, keepdims=True)
            blends, diluted = forecasts(shares), DILUTED + 1.5 / self.horizons
            chosen = int(np.argmax(np.append(self.error(blends[:-1]) <= diluted * errors.min(), 1)))
        weights, biases = (shares[chosen] @ part for part in refits[-1])
        used = max(np.flatnonzero(weights).max(initial=0) + 1, min(fewest, lags))
        return FilterBlend(
            width,
            long,
            Filter(np.pad(weights, (0, lags))[:used], biases),
            effects,
            int(np.count_nonzero(shares[chosen])),
            blends[chosen],
            float(self.error(blends[chosen])),
        )

    def _effects(self, values: Array) -> tuple[Array, Array]:
        """What each feature that is known beforehand adds, and the sum of that at each step. It is
        learnt from changes, in which the level and the season cancel."""
        if not self.known:
            return np.empty(0), np.zeros(len(values))
        z = np.hstack([self.past.bridged(one) for one in self.known])
        z = np.where(np.isnan(z), np.nanmean(z, axis=0), z)
        changes = np.column_stack([z, np.where(np.isnan(self.labels), np.nan, values)])
        for lag in filter(None, (1, self.past.timeline.season)):
            same = np.arange(len(z)) - lag >= self.past.start
            changes = np.where(same[:, None], changes - np.roll(changes, lag, axis=0), np.nan)
        changes = changes[~np.isnan(changes[:, -1])][-EFFECT_STEPS * len(self.firsts) :]
        if len(changes) <= 2 * z.shape[1]:
            return np.zeros(z.shape[1]), np.zeros(len(values))
        penalty = z.var(axis=0) + 1e-300
        effects = least_squares(changes[:, :-1], changes[:, -1:], penalty)[0, :-1]
        return effects, z @ effects

    def bends(self, blend: "FilterBlend") -> bool:
        """Whether steps with a like past have like errors, which no linear model would leave."""
        weights = blend.filter.weights
        values = Scaling.logarithmic(blend.width).apply(self.values)
        lags, longest = max(len(weights), 2), self.lengths.argmax()
        own = values[self.firsts[longest] : self.ends[longest]][-1000 - lags :]
        if len(own) < lags + 50:
            return False
        rows = sliding_window_view(own, lags + 1)[:, ::-1]
        errors = rows[:, 0] - rows[:, 1 : len(weights) + 1] @ weights
        distances = sum((rows[:, None, lag] - rows[:, lag]) ** 2 for lag in (1, 2))
        nearest = np.argsort(np.where(np.eye(len(rows)), np.inf, distances), axis=1)[:, :5]
        left = errors - errors[nearest].mean(axis=1)
        return bool(1e-12 * own.var() < errors.var() > left.var() / 0.7)


@dataclass(frozen=True, eq=False)
class FilterBlend:
    width: float  # of its log-like scale, or 0
    long: int  # its long season, or 0
    filter: Filter  # of the values on that scale, less the effects
    effects: Array  # of the features that are known beforehand
    methods: int
    forecasts: Array  # of the backtests, in the data's units
    error: float
