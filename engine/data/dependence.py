"""Finding rows that would give each other away: replicates, and neighbours in a drifting log.

Columns come as one array each, with NaN for a missing value, and a category as its index.
"""

from collections.abc import Sequence
from enum import IntEnum
from itertools import islice

import numpy as np

from ..arrays import Array, Rows, sample, standardized

FEWEST_GROUPS = 10  # fewer settings than this are a design that fresh rows will follow too
FEW_LEVELS = 15  # of a number that is set, such as a dose, rather than measured
REPEATS = 0.12  # the share of repeated rows from which they matter
MOST_REPLICATES = 20  # nearly equal rows; more of them are a cluster of the population
MOST_COMPARED = 20_000  # rows, each with every other
MOST_COLUMNS = 150  # that are looked at for drift or for nearly equal rows
BLOCK = 2**14  # rows that stay in the cache
FEWEST_IN_A_LOG = 40
MOST_SOURCES = 4  # columns that are tried as the one that tells several logs apart
# Correlations between neighbouring rows:
DRIFTING_INPUT, DRIFTING_ERROR = 0.6, 0.4
FEWEST_DRIFTING = 3  # inputs; a log of fewer keeps coming back to where it has been
SHORTEST_LOG = 20  # rows, on average, of several that follow each other
JUMP = 2.5  # times the usual step from one row to the next


class Drift(IntEnum):
    NONE = 0
    INPUTS = 1  # most inputs wander, so only a row's neighbours in time are like it
    ERRORS = 2  # the inputs tell when a row was taken, and what a linear model leaves wanders


def fingerprints(columns: Sequence[Array]) -> Rows:
    """A number for each row, the same for rows with the same values."""
    identities = np.zeros(len(columns[0]), np.uint64)
    for start in range(0, len(identities), BLOCK):
        identity = identities[start : start + BLOCK]
        for values in (column[start : start + BLOCK] for column in columns):
            identity ^= np.where(np.isnan(values), np.inf, values + 0.0).view("u8")
            identity ^= identity >> np.uint64(32)
            identity *= np.uint64(0x9E3779B97F4A7C15)
            identity ^= identity >> np.uint64(29)
    return identities


def count_distinct(values: Array) -> int:
    ordered = np.sort(values[~np.isnan(values)])
    return 1 + int(np.count_nonzero(ordered[1:] != ordered[:-1]))


def replicates(numbers: list[Array], categories: list[Array], y: Array) -> Rows | None:
    """A label for each row, shared by rows with equal or nearly equal inputs. None if there are
    hardly any, or if fresh rows would repeat these inputs just as well."""
    if not numbers:
        return None
    identity = fingerprints(numbers + categories)
    distinct = count_distinct(identity)
    if distinct < FEWEST_GROUPS:
        return None
    near = _nearly_equal(numbers[:MOST_COLUMNS], categories) if len(y) <= MOST_COMPARED else None
    if near is not None and count_distinct(near) < 0.7 * distinct:
        return near
    if distinct > (1 - REPEATS) * len(y):
        return None
    # Were each column shuffled on its own, coarse inputs would still coincide.
    random = np.random.default_rng(0)
    by_chance = count_distinct(fingerprints([random.permutation(c) for c in numbers + categories]))
    if len(y) - distinct > 2 * (len(y) - by_chance) + REPEATS * len(y):
        return identity
    finest = max(numbers, key=count_distinct)
    if count_distinct(finest) <= FEW_LEVELS:
        return None
    others = [column for column in numbers + categories if column is not finest]
    order = np.lexsort([finest, *others])
    return identity if _are_repeated_runs(identity[order], y[order]) else None


def _are_repeated_runs(identity: Rows, y: Array) -> bool:
    """For rows sorted by their inputs: whether each setting was repeated equally often, or the
    rows of one setting agree far better than those of neighbouring settings."""
    same = identity[1:] == identity[:-1]
    sizes = np.diff(np.flatnonzero(np.r_[True, ~same, True]))
    planned = np.bincount(sizes)[2:].max() > 0.8 * len(sizes)
    steps = np.abs(np.diff(y, axis=0)).sum(axis=1)
    return bool(planned or steps[same].mean() < 0.5 * steps[~same].mean())


def _nearly_equal(numbers: list[Array], categories: list[Array]) -> Rows | None:
    """Small clumps of rows with empty space around them: there is a distance within which most
    rows have a neighbour, and twice that distance takes in few more."""
    x = _matrix(numbers).astype(np.float32)
    kind = fingerprints(categories) if categories else np.zeros(len(x))
    lengths, every = np.square(x).sum(axis=1), np.arange(len(x))

    def squared_distances(rows: Rows) -> Array:
        squares = lengths[rows, None] + lengths - 2 * x[rows] @ x.T
        return np.where(kind[rows, None] == kind, squares, np.inf)

    most = min(2 * MOST_REPLICATES, len(x) - 1)
    nearest = np.partition(squared_distances(sample(every, 150)), most)[:, : most + 1]
    reaches = 0.16 * len(numbers) / 2.0 ** np.arange(14)  # squared, like the distances
    within, around = ((nearest[..., None] < k * reaches).sum(axis=1) - 1 for k in (1, 4))
    clumped = ((within > 0) & (within == around) & (within < MOST_REPLICATES)).mean(axis=0)
    if clumped.max() < 0.7:
        return None
    good = reaches[clumped > clumped.max() - 0.03]
    reach, blocks = 4 * good[len(good) // 2], np.array_split(every, 1 + len(x) // 256)
    first = np.concatenate([(squared_distances(rows) < reach).argmax(axis=1) for rows in blocks])
    while (first[first] < first).any():
        first = first[first]
    return first if count_distinct(first) > FEW_LEVELS else None


def drifts(
    numbers: list[Array], categories: list[Array], y: Array, dates: list[Array], logs: Rows
) -> Drift:
    """For rows in order: as these `logs`, or as several whose rows take turns."""
    labels = [logs, *categories] if logs.any() else categories
    if (found := _drifts(numbers, labels, y, dates, logs.max() + 1)) is Drift.ERRORS:
        return found
    numbers, categories = ([one[:MOST_COMPARED] for one in kind] for kind in (numbers, categories))
    for source in islice(filter(_takes_turns, (categories + numbers)[:MOST_COLUMNS]), MOST_SOURCES):
        order = np.argsort(source, kind="stable")
        others = [one[order] for one in numbers if one is not source]
        labels = [one[order] for one in (source, *categories)]
        found = max(found, _drifts(others, labels, y[order], dates, 1))
    return found


def consecutive_logs(numbers: list[Array], categories: list[Array], y: Array) -> Rows:
    """Each row's log, from 0. The next begins where a label changes for good and the values jump.
    A label may be a number, or a 0/1 column of its own."""
    changes, measured = np.zeros(len(y) - 1, bool), list(y.T)
    for i, column in enumerate((categories + numbers)[:MOST_COLUMNS]):
        steps = column[1:] != column[:-1]
        if (count := np.count_nonzero(steps)) > len(y) // SHORTEST_LOG:
            measured += [column] * (i >= len(categories))
        elif count <= 2 or count == count_distinct(column[np.append(True, steps)]) - 1:
            changes |= steps
    ends, usual = np.flatnonzero(changes), sample(np.arange(len(changes)), 1000)
    if 0 < len(ends) <= len(y) // SHORTEST_LOG:
        rows = np.concatenate([ends, usual])
        before, after = np.split(_matrix([one[np.r_[rows, rows + 1]] for one in measured]), 2)
        jumps, steps = np.split(np.abs(after - before).mean(axis=1), [len(ends)])
        if np.median(jumps) > JUMP * np.median(steps):
            return np.append(0, changes.cumsum())
    return np.zeros(len(y), int)


def independent_count(errors: Array) -> float:
    """How many independent values these are worth for telling their size. They are in order of
    time, and an offset that they share counts as dependence."""
    power = np.abs(np.fft.fft(errors / (np.abs(errors).max() or 1), 2 * len(errors))) ** 2
    return float(power.sum() ** 2 / np.square(power).sum() / 2) if power.any() else len(errors)


def _takes_turns(values: Array) -> bool:
    """Whether it could say which log each row is from: it has few values, and keeps changing."""
    most = min(len(values) // 20, MOST_COLUMNS - 1)
    return count_distinct(values) <= most and np.mean(values[1:] != values[:-1]) > 0.3


def _drifts(
    numbers: list[Array], categories: list[Array], y: Array, dates: list[Array], logs: int
) -> Drift:
    if len(y) < FEWEST_IN_A_LOG or not numbers or all(map(_is_swept, y.T)):
        return Drift.NONE
    # Further than a few related entries of a long table reach, but short beside each log.
    lag = min(1 + len(y) // 200, 5, max(len(y) // logs // 25, 1))
    first = sample(np.arange(len(y) - lag), 2000)
    lags = np.maximum(lag - np.arange(len(first)) % 2, 1)  # one lag could be a column's period
    rows = np.concatenate([first, first + lags])
    numbers = numbers[: min(MOST_COLUMNS, len(y) // 8)]
    x = _matrix([column[rows] for column in numbers])
    flags = [_flags(column[rows], len(y) // 8) for column in categories[:MOST_COLUMNS]]
    # In a table that is sorted by a column, whatever depends on that column seems to drift.
    swept = np.array([_is_swept(column) for column in numbers])
    keys = np.column_stack([x[:, swept], standardized(rows)])
    wandering = _neighbour_correlation(x[:, ~swept], [keys, keys**2, keys**3, *flags])
    if not (dates or (wandering > DRIFTING_INPUT).any()):
        return Drift.NONE
    left = _neighbour_correlation(standardized(y[rows]), [x, *flags])
    if left.max() > max(DRIFTING_ERROR, 3.5 / np.sqrt(len(y))):
        return Drift.ERRORS
    measured = wandering[[count_distinct(one) > FEW_LEVELS for one in x.T[~swept]]]
    many = np.count_nonzero(measured > DRIFTING_INPUT) >= max(FEWEST_DRIFTING, len(measured) / 2)
    return Drift.INPUTS if many else Drift.NONE


def _is_swept(values: Array) -> bool:
    """Whether it mostly moves one way, as a sorted column does or any loop of a grid."""
    steps = np.diff(values)
    up, down = np.count_nonzero(steps > 0), np.count_nonzero(steps < 0)
    return bool(min(up, down) <= (up + down) / 4)


def _neighbour_correlation(values: Array, known: list[Array]) -> Array:
    """Of what a linear fit to `known` leaves of each standardised column. The second half of the
    rows are the successors of the first. Spikes are cut off, so that they do not decide it."""
    basis = np.column_stack([*known, np.ones(len(values))])
    left = values - basis @ np.linalg.lstsq(basis.T @ basis, basis.T @ values, rcond=1e-10)[0]
    size = np.abs(left).mean(axis=0)
    before, after = np.split(left.clip(-5 * size, 5 * size), 2)
    correlation = 1 - (after - before).var(axis=0) / (2 * before.var(axis=0)).clip(1e-12)
    return np.where(size > 0.02, correlation, 0)


def _matrix(columns: list[Array]) -> Array:
    """Standardised, with the mean for a missing value."""
    x = np.column_stack(columns).clip(-1e100, 1e100)
    known = ~np.isnan(x)
    mean = np.where(known, x, 0).sum(axis=0) / known.sum(axis=0).clip(1)
    return standardized(np.where(known, x, mean))


def _flags(category: Array, most: int) -> Array:
    """One-hot, or no columns at all if it has too many labels."""
    labels = np.unique(category)
    return category[:, None] == labels[: len(labels) * (len(labels) <= min(most, MOST_COLUMNS))]
