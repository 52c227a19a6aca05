"""Linear models of a series, each as weights on its previous values.

Exponential smoothing, a season, a trend, differencing and ridge regression on lags are all such
weights, so any blend of them is one linear model.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..arrays import Array

LEVEL_RATES = (0.1, 0.25, 0.5, 0.9)  # the latest value's share in the level
SEASON_RATES = (0.1, 0.35)  # the latest season's share in the season
LONG_RATES = (0.02, 0.1, 0.5)  # of the level beside a long season, which explains most of its moves
TRENDS = ("none", "whole", "recent")
LEVEL_LAGS = 24
PENALTIES = (3, 30, 200)  # in variances of the errors that the ridge starts from
RIDGE_CELLS = 300_000
DRIFT_SHARE = 0.75  # of the mean error, which a ridge takes for a drift


@dataclass(frozen=True, eq=False)
class Observed:
    """What is known of each series up to some time, with its blanks bridged."""

    values: list[Array]
    known: list[Array]  # false where a value is bridged
    lags: int  # the most that a filter may use


@dataclass(frozen=True, eq=False)
class Filter:
    """next = weights · (previous, the one before, …) + its series' bias"""

    weights: Array
    biases: Array


def methods(
    seasons: list[int], lags: int, *, levels: bool
) -> Iterator[Callable[[Observed], Filter]]:
    """The ways to make a filter, with one of these seasons or none, from so many lags. With
    `levels`, the model can hold a mean for each series."""
    for rate in (*LEVEL_RATES, 1.0):
        for trend in TRENDS[: 2 if seasons else 3]:
            yield partial(smoothing, 0, rate, 0.0, trend)
    for order in sorted({min(order, lags) for order in (2, 6, 14, 30)}):
        if levels:
            yield partial(ridge, 0, order, 0.01, reverting=True)
        yield partial(ridge, 0, order, 0.01 if seasons else 3)
    for season in seasons:
        if lags >= 2 * season:
            for rate, share, trend in product(LEVEL_RATES, SEASON_RATES, TRENDS):
                yield partial(smoothing, season, rate, share, trend)
        orders = {min(count * season + 2, lags) for count in ((1, 2, 4) if season < 60 else (1,))}
        for order, penalty in product(sorted(orders), PENALTIES) if lags > season else ():
            yield partial(ridge, season, order, penalty)


def long_methods(season: int, long: int) -> Iterator[Callable[[Observed], Filter]]:
    """With a `long` season, such as a year of days, beside any short one. It is either repeated
    step for step, or smoothed, which leaves the short season to the latest values."""
    short = season if season < long else 0
    width = short or max(long // 52, 2)
    windows = np.ones(1), _mean(width), np.convolve(_mean(width), _mean(3 * width))
    for window, rate in product(windows, LONG_RATES):
        if len(window) < long / 2:
            own, before = short * (len(window) > 1), partial(_less_long_season, long, window)
            yield partial(smoothing, own, rate, SEASON_RATES[0], "none", before=before)


def _less_long_season(long: int, window: Array, lags: int) -> Array:
    """As a polynomial in the lag: a value, less the mean of the windows around its like in as
    many earlier seasons as leave some of these lags to spare."""
    half = len(window) // 2
    count = max((lags - half - min(long // 8, 2 * LEVEL_LAGS)) // long, 0)
    seasons = np.zeros(count * long + 1)
    seasons[long::long] = 1 / max(count, 1)
    polynomial = -np.convolve(seasons, window)[half:] if count else np.zeros(1)
    polynomial[0] = 1
    return polynomial


def smoothing(
    season: int,
    rate: float,
    share: float,
    trend: str,
    history: Observed,
    before: Callable[[int], Array] = lambda _: np.ones(1),
) -> Filter:
    """The smoothed level of the values less their season, plus the season, plus a trend.

    As polynomials in the lag, taking the season off and taking the level off multiply, and so
    does whatever is taken off `before`.
    """
    first, unit = before(history.lags), season or 4
    lags = history.lags + 1 - len(first)
    errors = np.append(1, -_fading(rate, max(min(LEVEL_LAGS, lags // (4 if season else 1)), 1)))
    count = (lags + 1 - len(errors) - season // 2) // season if season else 0
    if count > 0:
        seasons = np.zeros(count * season + 1)
        seasons[season::season] = _fading(share, count)
        mean = _mean(season)
        mean[season // 2] -= 1  # now a centred mean, less the value itself
        adjusted = np.convolve(seasons, mean)[season // 2 :]
        adjusted[0] += 1
        errors = np.convolve(errors, adjusted)
    lags = history.lags
    weights = _padded(-np.convolve(errors, first)[1:], lags)
    behind = weights @ np.arange(1, lags + 1)  # the steps by which it trails a straight line
    slopes = np.zeros(len(history.values))
    if trend == "whole":
        slopes = np.array([_slope(values, unit) for values in history.values])
    elif trend == "recent" and (apart := min(2 * unit, lags - unit)) > 0:
        change = behind / (2 * unit * apart)  # half of the slope, so that it dies away
        weights[:unit] += change
        weights[apart : apart + unit] -= change
    return Filter(weights, behind * slopes)


def ridge(
    season: int, order: int, penalty: float, history: Observed, *, reverting: bool = False
) -> Filter:
    """Regression on the lags less their recent mean, so that no level is learnt, and shrunk
    towards the last value and the last season. If `reverting`, each series has a mean to return to.
    """
    longest = max(map(len, history.values))
    order = max(min(order, history.lags, longest // 2 if season else longest // 4), 1)
    recent, prior = min(season, order) or order, np.zeros(order)
    if 0 < season < order:
        prior[[0, season - 1, season]] = 0.5, 0.5, -0.25
        prior[:season] += 0.25 / season
    else:
        prior[0] = 1
    most = max(RIDGE_CELLS // order // len(history.values), 3 * order // len(history.values), 20)
    share = 1.0 if reverting else DRIFT_SHARE
    blocks, means = [], np.zeros((len(history.values), order + 1))
    for i, (values, known) in enumerate(zip(history.values, history.known, strict=True)):
        if known[order:].any():
            rows = sliding_window_view(values, order + 1)[-most:, ::-1][known[order:][-most:]]
            x = rows[:, 1:] - (not reverting) * rows[:, 1 : recent + 1].mean(axis=1, keepdims=True)
            block = np.column_stack([rows[:, 0] - rows[:, 1:] @ prior, x])
            means[i] = block.sum(axis=0) / max(len(block), 1)
            blocks.append(block - (1 - np.sqrt(1 - share)) * means[i])
    if not blocks:
        return Filter(_padded(prior, history.lags), means[:, 0])
    block = np.vstack(blocks)
    gram = block.T @ block
    strength = penalty * gram[0, 0] / max(len(block), 1) + 1e-12 * gram.trace() + 1e-300
    weights = np.linalg.solve(gram[1:, 1:] + strength * np.eye(order), gram[1:, 0])
    biases = share * (means[:, 0] - means[:, 1:] @ weights)
    weights[:recent] -= (not reverting) * weights.sum() / recent
    return Filter(_padded(prior + weights, history.lags), biases)


def run_filters(weights: Array, biases: Array, windows: Array, count: int) -> Array:
    """Each filter, fed its own predictions after each window of values.

    (filters, lags), (filters, windows), (windows, lags) → (filters, windows, count)
    """
    lags = weights.shape[1]
    # What the window gives to each step is one product. Only the feedback needs a loop.
    shifted = sliding_window_view(np.pad(weights, ((0, 0), (0, count - 1))), lags, axis=1)
    forecasts = shifted @ windows[:, ::-1].T + biases[:, None]
    for step in range(1, count):
        reach = min(step, lags)
        earlier = forecasts[:, step - reach : step]
        forecasts[:, step] += (weights[:, None, reach - 1 :: -1] @ earlier)[:, 0]
    return forecasts.transpose(0, 2, 1)


def _mean(count: int) -> Array:
    """The weights of a centred mean."""
    return np.convolve(np.ones(count), [0.5, 0.5] if count % 2 == 0 else [1]) / count


def _fading(rate: float, count: int) -> Array:
    weights = (1 - rate) ** np.arange(count)
    return weights / weights.sum()


def _padded(weights: Array, lags: int) -> Array:
    return np.append(weights, np.zeros(lags - len(weights)))


def _slope(values: Array, unit: int) -> float:
    """From the mean of the first so many values to that of the last."""
    values = values[-40 * unit :]
    unit = min(unit, len(values) // 2)
    return (values[-unit:].mean() - values[:unit].mean()) / (len(values) - unit) if unit else 0.0
