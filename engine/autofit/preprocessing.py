"""Auto fit's first step: log-like scales for columns that span decades, and gross outliers out.

Both are judged against a rough, robust fit: a linear trend, corrected by each row's neighbours.
"""

import numpy as np
from msgspec.structs import replace

from ..arrays import Array, Rows, sample, standard_deviation, with_ones
from ..data.dataset import Dataset, prepare
from ..data.encoding import Variable, placed
from ..models.linear import least_squares

FEWEST_ROWS = 12
SAMPLE = 1500  # rows
NEIGHBOURS = 6
MOST_OUTLIERS = 0.08  # of the rows; more of them are a part of the data
DISTANCES = 5_000_000  # between rows, in one search for neighbours


def preprocess(dataset: Dataset) -> Dataset:
    """The same data, with `log` and `outliers` chosen. The user's own log scales stay."""
    table, terms = dataset.table, dataset.encoding.terms
    if dataset.settings.outliers:
        dataset = prepare(table, replace(dataset.settings, outliers=()), terms=terms)
    settings = dataset.settings
    if len(dataset.train) < FEWEST_ROWS:
        return dataset
    log = _log_columns(dataset)
    outliers = () if settings.keep_outliers else tuple(_outliers(dataset, log).tolist())
    if log == set(settings.log) and not outliers:
        return dataset
    return prepare(table, replace(settings, log=tuple(sorted(log)), outliers=outliers), terms=terms)


def _numbers(dataset: Dataset, variables: tuple[Variable, ...]) -> dict[int, int]:
    """Each feature or output that is a plain number, and its column in the table."""
    return {
        place.start: variable.position(dataset.table) or 0
        for variable, place in placed(variables)
        if variable.kind == "number"
    }


def _on_scales(values: Array, columns: dict[int, int], log: set[int]) -> Array:
    scaled = np.array(values, order="F")
    for i in (i for i, position in columns.items() if position in log):
        sizes = np.abs(sample(values[:, i], SAMPLE))
        if sizes.any():
            low = np.quantile(sizes[sizes > 0], 0.1)
            scaled[:, i] = np.arcsinh(
                values[:, i] / (low / 1000 if values[:, i].min() > 0 else low)
            )
    return scaled


# Log scales


def _log_columns(dataset: Dataset) -> set[int]:
    encoding, rows = dataset.encoding, sample(dataset.train, SAMPLE)
    x, y = encoding.filled(dataset.x[rows]), dataset.y[rows]
    inputs, targets = _numbers(dataset, encoding.inputs), _numbers(dataset, encoding.targets)
    log = set(dataset.settings.log)
    wide = {position for i, position in inputs.items() if _spans_decades(x[:, i], skew=4.5)}
    wide -= set(targets.values())
    spread_out = _on_scales(x, inputs, log | wide)
    for i, position in targets.items():
        if _spans_decades(y[:, i]) and _has_relative_errors(x, spread_out, y[:, i]):
            log.add(position)
    if wide and targets:  # a logarithm would only bend a relation that is straight
        y = _on_scales(y, targets, log)
        plain, bent = (
            np.median(np.abs(_detrended(_standardized(_on_scales(x, inputs, one)), y)), axis=0)
            for one in (log, log | wide)
        )
        if (plain < bent / 2).all():
            return log
    return log | wide


def _spans_decades(values: Array, skew: float = 1.0) -> bool:
    """Values that merely come near zero, as uniform ones do, lack the skew."""
    sizes = np.abs(values[values != 0])
    if len(sizes) < FEWEST_ROWS:
        return False
    low, middle, high = np.quantile(sizes, [0.1, 0.5, 0.9])
    return bool(high >= 20 * low and high >= skew * middle)


def _has_relative_errors(x: Array, spread_out: Array, y: Array) -> bool:
    """Whether the log scale is the likelier one, with small values no noisier on it than large."""
    positive = y > 0
    if positive.mean() < 0.97:
        return False
    x, spread_out, y = _standardized(x[positive]), _standardized(spread_out[positive]), y[positive]
    logs = np.log(y)
    absolute = np.abs(_local_errors(x, _detrended(x, y[:, None]))[:, 0])
    errors = _local_errors(spread_out, _detrended(spread_out, logs[:, None]))[:, 0]
    relative = np.abs(errors[np.argsort(logs - errors)])
    part = max(len(y) // 4, 4)
    low, high = (np.quantile(one, 0.7) for one in (relative[:part], relative[-2 * part :]))
    likelier = np.quantile(relative, 0.85) * np.exp(logs.mean()) < np.quantile(absolute, 0.85)
    return bool(likelier and low < max((1.5 + 5 / np.sqrt(part)) * high, 0.005))


# Outliers


def _outliers(dataset: Dataset, log: set[int]) -> Rows:
    encoding, rows = dataset.encoding, dataset.used
    inputs, targets = _numbers(dataset, encoding.inputs), _numbers(dataset, encoding.targets)
    x = _on_scales(encoding.filled(dataset.x[rows]), inputs, log)
    wild = np.zeros(len(rows), bool)
    for i in inputs:
        distances = np.abs(x[:, i] - np.median(sample(x[:, i], SAMPLE)))
        ordinary = _largest_ordinary(distances, gap=6, odds=6)
        beyond = distances[distances > ordinary]
        second_mode = len(beyond) > 10 and beyond.max() < min(2 * beyond.min(), 100 * ordinary)
        if not second_mode:
            wild |= distances > ordinary
    if wild.mean() > MOST_OUTLIERS:
        wild[:] = False
    far = wild.copy()
    if targets:
        y = _on_scales(dataset.y[rows], targets, log)
        alone = (x[:, np.count_nonzero(x, axis=0) == 1] != 0).any(axis=1)  # in its category
        x = _standardized(x, ~wild)
        errors = _detrended(x, y, ~wild)
        some = sample(y, SAMPLE)
        extents = np.ptp(np.quantile(some, [0.1, 0.9], axis=0), axis=0)
        # A far input whose target has moved as the trend says is a measurement like any other.
        moved = np.abs(y[wild] - np.median(some, axis=0)) - 2 * extents
        far[wild] = ~(np.abs(errors[wild]) < moved / 2).any(axis=1)
        if wild.any():
            x, errors, alone = x[~wild], errors[~wild], alone[~wild]
        far[~wild] = _stray_targets(x, errors, extents) & ~alone
    if encoding.classes:  # far inputs may be just what marks a rare class
        counts = dataset.y[rows[far]].sum(axis=0)
        marked = counts > dataset.y.sum(axis=0, where=dataset.y > 0) / 4
        far[far] = ~dataset.y[rows[far]][:, marked].any(axis=1)
    return rows[far]


def _stray_targets(x: Array, errors: Array, extents: Array) -> Array:
    """The rows that are far from the fit, and whose neighbours do not lean their way, as those
    on a peak, at a step or in a rare category do."""
    local = _local_errors(x, errors) if len(x) ** 2 <= DISTANCES else errors
    stray = np.zeros(len(x), bool)
    for trend, error, extent in zip(errors.T, local.T, extents, strict=True):
        ordinary = _largest_ordinary(np.abs(error), gap=2.5, odds=3)
        suspects = np.flatnonzero(np.abs(error) > max(ordinary, extent / 4))
        if extent and len(suspects):
            own = error[suspects, None]
            lean = (trend[_neighbours(x, suspects)[:, :4]] - trend[suspects, None]) / own + 1
            support = (lean > np.maximum(0.05, ordinary / np.abs(own))).sum(axis=1)
            # Among many outliers, a few have another beside them by chance.
            stray[suspects] |= support < (1 if np.mean(support > 0) > 0.5 else 2)
    return stray


def _largest_ordinary(sizes: Array, gap: float, odds: float) -> float:
    """The size below the lowest gap that the tail beneath it cannot explain, or the largest.

    In a tail of index ξ, k·log(kth largest / next) is exponential with mean ξ. So the heavier
    the tail, the wider a gap must be: `odds` times that mean.
    """
    sizes = sizes[sizes > 0]
    most, tail = max(int(MOST_OUTLIERS * len(sizes)), 2), int(np.clip(len(sizes) / 5, 5, 30))
    if len(sizes) < FEWEST_ROWS:
        return np.inf
    largest = np.sort(np.partition(sizes, -most - tail - 1)[-most - tail - 1 :])[::-1]
    steps = -np.diff(np.log(largest))
    for k in np.flatnonzero(steps[:most] > np.log(gap))[::-1]:
        index = np.mean(steps[k + 1 : k + 1 + tail] * np.arange(1, tail + 1))
        if min(k + 1, 3) * steps[k] > odds * index:
            return float(largest[k + 1])
    return float(largest[0])


# The rough fit


def _standardized(x: Array, ordinary: Array | None = None) -> Array:
    some = x[sample(np.arange(len(x)) if ordinary is None else np.flatnonzero(ordinary), SAMPLE)]
    return (x - some.mean(axis=0)) / standard_deviation(some)


def _detrended(x: Array, y: Array, ordinary: Array | None = None) -> Array:
    """y less a linear trend, which is fitted to ever more tightly clipped errors."""
    rows = sample(np.arange(len(x)) if ordinary is None else np.flatnonzero(ordinary), SAMPLE)
    some, labels = with_ones(x[rows]), y[rows]
    fitted = np.median(labels, axis=0)
    for _ in range(4):
        limit = 2 * np.quantile(np.abs(labels - fitted), 0.85, axis=0)
        clipped = fitted + (labels - fitted).clip(-limit, limit)
        w = least_squares(some[:, :-1], clipped, 1e-4 * len(rows))
        fitted = some @ w.T
    return y - x @ w[:, :-1].T - w[:, -1]


def _local_errors(x: Array, errors: Array) -> Array:
    near = _neighbours(x, np.arange(len(x)))
    replicated = np.flatnonzero((x[near[:, -1]] == x).all(axis=1))
    near[replicated, -2:] = replicated[:, None]  # so that two good ones of three outvote the third
    return errors - np.median(errors[near], axis=1)


def _neighbours(x: Array, rows: Rows) -> Rows:
    """(rows, NEIGHBOURS), nearest first. In a long table, they are sought in a sample. A row with
    two or more replicates gets only those, over and over."""
    among = sample(np.arange(len(x)), max(DISTANCES // len(rows), 200))
    others, count = x[among], min(NEIGHBOURS, len(among) - 1)
    lengths, found = np.square(others).sum(axis=1) / 2, []
    for block in np.array_split(rows, 1 + len(rows) * len(among) // 2**17):
        distances = lengths - x[block] @ others.T
        distances[block[:, None] == among] = np.inf
        nearest = np.empty((len(block), count), int)
        for column in nearest.T:
            column[:] = distances.argmin(axis=1)
            distances[np.arange(len(block)), column] = np.inf
        replicates = (others[nearest] == x[block, None]).all(axis=2).sum(axis=1, keepdims=True)
        turns = np.arange(count) % np.where(replicates < 2, count, replicates)
        found.append(among[np.take_along_axis(nearest, turns, axis=1)])
    return np.vstack(found)
