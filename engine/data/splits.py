"""Choosing the rows to hold out, so that their score says something about new data."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Rows
from ..settings import DataSettings
from ..text import UserError
from .roles import row_identity, time_column
from .table import Table

FEWEST_TO_SPLIT = 15


@dataclass(frozen=True, eq=False)
class Fold:
    """Rows of the table to learn from, and others to test that on."""

    train: Rows
    test: Rows


@dataclass(frozen=True, eq=False)
class Splitter:
    """Which rows may be parted from which. Each array has an entry for every row of the table."""

    groups: Rows | None = None  # rows with the same number stay on one side
    classes: Array | None = None  # each side gets its share of every class
    times: Array | None = None  # if given, a model is tested only on later rows

    def folds(self, rows: Rows, count: int, seed: int) -> list[Fold]:
        """Fewer than `count` if there are too few rows or groups."""
        if self.times is not None:
            folds = _in_time_order(rows[np.argsort(self.times[rows], kind="stable")], count)
        else:
            fold_of = self._deal(rows, count, np.random.default_rng(seed))
            folds = [Fold(rows[fold_of != i], rows[fold_of == i]) for i in range(fold_of.max() + 1)]
        return [fold for fold in folds if len(fold.train) >= 2]

    def groups_of(self, rows: Rows) -> Rows:
        """The group of each of these rows, numbered from 0 without gaps."""
        if self.groups is not None:
            group_of = (np.cumsum(np.bincount(self.groups[rows]) > 0) - 1)[self.groups[rows]]
            if group_of.any():
                return group_of
        return np.arange(len(rows))

    def _deal(self, rows: Rows, count: int, random: np.random.Generator) -> Rows:
        """Each row's fold: the groups are shuffled, sorted by class, and dealt out in turn."""
        group_of = self.groups_of(rows)
        order = random.permutation(group_of.max() + 1)
        if self.classes is not None:
            class_of = np.empty(len(order))
            class_of[group_of] = self.classes[rows]
            order = order[np.argsort(class_of[order], kind="stable")]
        fold_of = np.empty(len(order), int)
        fold_of[order] = np.arange(len(order)) % count
        return fold_of[group_of]


def _in_time_order(rows: Rows, count: int) -> list[Fold]:
    """Stretches of the later half, the latest first, each tested after all the rows before it."""
    length = max(1, len(rows) // (2 * count))
    starts = range(len(rows) - length, 0, -length)[:count]
    return [Fold(rows[:start], rows[start : start + length]) for start in starts]


def choose_splitter(
    table: Table, settings: DataSettings, rows: Rows, classes: Array | None
) -> Splitter:
    """For `rows`, which are in order of time if the split is."""
    if settings.split == "group":
        return Splitter(_numbered(table, rows, _groups(table, settings.group, rows)))
    if settings.split == "last" or settings.lags:
        return Splitter(times=_numbered(table, rows, np.arange(len(rows))))
    if settings.split == "after" and (column := time_column(table)) is not None:
        return Splitter(times=np.nan_to_num(table.columns[column].values, nan=-np.inf))
    return Splitter(_copies(table, rows), classes)


def held_out(table: Table, settings: DataSettings, rows: Rows, splitter: Splitter) -> Array:
    """For each of `rows`, whether it is held out."""
    held = np.zeros(len(rows), bool)
    if not settings.validation or len(rows) < FEWEST_TO_SPLIT:
        return held
    if settings.split == "after":
        return _after(table, settings.after, rows)
    if splitter.times is not None:
        held[-max(1, round(settings.validation * len(rows))) :] = True
        return held
    random = np.random.default_rng(settings.split_seed)
    groups, classes = splitter.groups_of(rows), splitter.classes
    if splitter.groups is not None and splitter.groups[rows].max() == 0:
        raise UserError(
            "“{name}” has only one group to hold out.", name=table.title(settings.group or 0)
        )
    for members in [slice(None)] if classes is None else _strata(classes[rows]):
        held[members] = _whole_groups(groups[members], settings.validation, random)
    return held


def _numbered(table: Table, rows: Rows, labels: Array) -> Rows:
    """The labels of some rows as numbers from 0, in an array for the whole table."""
    numbers = np.zeros(table.rows, int)
    numbers[rows] = np.unique(labels, return_inverse=True)[1]
    return numbers


def _whole_groups(groups: Rows, fraction: float, random: np.random.Generator) -> Array:
    """Random groups, as near to the fraction of rows as whole ones come, but never all."""
    _, first, group_of, sizes = np.unique(
        groups, return_index=True, return_inverse=True, return_counts=True
    )
    order = random.permutation(np.argsort(first))
    excess = np.abs(np.cumsum(sizes[order]) - fraction * len(groups))
    chosen = np.zeros(len(sizes), bool)
    chosen[order[: min(int(excess.argmin()) + 1, len(sizes) - 1)]] = True
    return chosen[group_of]


def _strata(classes: Array) -> list[Rows]:
    return [np.flatnonzero(classes == label) for label in np.unique(classes)]


def _copies(table: Table, rows: Rows) -> Rows | None:
    """Groups of identical rows, unless the data has few distinct rows by nature."""
    identity = row_identity(table)[rows]
    distinct = 1 + np.count_nonzero(np.diff(np.sort(identity)))
    matter = max(20, len(rows) / 50) <= distinct < len(rows)
    return _numbered(table, rows, identity) if matter else None


def _groups(table: Table, column: int | None, rows: Rows) -> Rows:
    if column is None:
        raise UserError("Choose the column whose groups are to be held out.")
    return np.nan_to_num(table.columns[column].values[rows], nan=np.inf)


def _after(table: Table, moment: float | None, rows: Rows) -> Array:
    column = time_column(table)
    if column is None or moment is None:
        raise UserError("Holding out rows after a date takes a date, and a column of dates.")
    held = table.columns[column].values[rows] > moment
    if held.all() or not held.any():
        raise UserError(
            "Choose a date between the first and the last of “{name}”.", name=table.title(column)
        )
    return held
