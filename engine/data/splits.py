"""Choosing the rows to hold out, so that their score says something about new data."""

import re
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import Array, Rows, sample
from ..settings import DataSettings
from ..text import Message, UserError
from .dependence import (
    Drift,
    consecutive_logs,
    count_distinct,
    drifts,
    independent_count,
    replicates,
)
from .encoding import without_codes
from .roles import row_identity, time_column
from .table import Table

FEWEST_TO_SPLIT = 15
STRETCHES = 8  # rows in order of time count as so many independent groups
MOST_ERRORS = 2048  # that are looked at for their dependence

Kind = Literal["random", "replicates", "drift", "drifting inputs", "last", "group", "after"]
REASONS = {
    "random": Message("Random rows"),
    "replicates": Message("Whole sets of replicates: rows share their inputs"),
    "drift": Message("The last stretch: neighbouring rows drift together"),
    "drifting inputs": Message("The last stretch: later rows have other inputs"),
    "last": Message("The last rows"),
    "group": Message("Whole groups"),
    "after": Message("After a date"),
}
_REPLICATE_NUMBER = re.compile(r"(?i)(rep(licate|eat|etition)?|trial|run)[\W_]*(no|nr|number|id)?")


@dataclass(frozen=True, eq=False)
class Fold:
    """Rows of the table to learn from, and others to test that on."""

    train: Rows
    test: Rows


@dataclass(frozen=True, eq=False)
class Splitter:
    """Which rows may be parted from which. Each array has an entry for every row of the table."""

    kind: Kind = "random"
    groups: Rows | None = None  # rows with the same number stay on one side
    classes: Array | None = None  # each side gets its share of every class
    times: Array | None = None  # if given, a model is tested only on later rows

    @property
    def reason(self) -> Message:
        """Which rows are held out and, where that was not the user's choice, why."""
        return REASONS[self.kind]

    @property
    def is_log(self) -> bool:
        return self.kind in ("drift", "drifting inputs")

    def in_order(self, rows: Rows) -> Rows:
        """The places in `rows` of the earliest, the next, and so on."""
        assert self.times is not None
        return np.argsort(self.times[rows], kind="stable")

    def independent(self, rows: Rows, errors: Array) -> float:
        """How many independent rows these errors, (rows, targets), are worth. In a log, few."""
        if not self.is_log:
            return np.inf
        places = sample(np.arange(len(rows)), MOST_ERRORS)
        return min(map(independent_count, errors[places[self.in_order(rows[places])]].T))

    def folds(self, rows: Rows, count: int, seed: int) -> list[Fold]:
        """Fewer than `count` if there are too few rows or groups."""
        if self.times is not None:
            folds = _in_time_order(rows[self.in_order(rows)], count, self.kind == "drift")
        else:
            fold_of = self._deal(rows, count, np.random.default_rng(seed))
            folds = [Fold(rows[fold_of != i], rows[fold_of == i]) for i in range(fold_of.max() + 1)]
        return [fold for fold in folds if len(fold.train) >= 2]

    def groups_of(self, rows: Rows) -> Rows:
        """The group of each of these rows, numbered from 0 without gaps."""
        if self.times is not None:
            ranks = np.argsort(self.in_order(rows))
            return ranks * min(STRETCHES, len(rows)) // len(rows)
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
            class_of = _class_of_groups(group_of, self.classes[rows])
            order = order[np.argsort(class_of[order], kind="stable")]
        fold_of = np.empty(len(order), int)
        fold_of[order] = np.arange(len(order)) % count
        return fold_of[group_of]


def _in_time_order(rows: Rows, count: int, gap: bool) -> list[Fold]:
    """Stretches of the later half, the latest first, each tested after the rows before it.

    A shorter log has drifted less than the whole. A `gap` of half a stretch makes up for that.
    """
    length = max(1, len(rows) // (2 * count))
    starts = range(len(rows) - length, 0, -length)[:count]
    return [
        Fold(rows[: max(start - gap * length // 2, 0)], rows[start : start + length])
        for start in starts
    ]


def choose_splitter(table: Table, settings: DataSettings, rows: Rows, labels: Array) -> Splitter:
    """For `rows`, which are in order of time if the split is. `labels` has the targets' values."""
    if settings.split == "group":
        return Splitter("group", _numbered(table, rows, _groups(table, settings.group, rows)))
    if settings.split == "after":
        return Splitter("after", times=_times(table))
    if settings.split == "last" or settings.lags:
        return Splitter("last", times=_numbered(table, rows, np.arange(len(rows))))
    classes = labels[:, 0] if settings.task == "classification" else None
    plain = Splitter("random", _copies(table, rows), classes)
    if settings.split == "random" or len(rows) < FEWEST_TO_SPLIT:
        return plain
    return _suited(table, settings, rows, labels, plain)


def _suited(
    table: Table, settings: DataSettings, rows: Rows, labels: Array, plain: Splitter
) -> Splitter:
    """The plain splitter, unless that would part rows which give each other away."""
    times = _times(table)
    rows = rows[np.argsort(times[rows], kind="stable")]
    as_in_file = np.array_equal(rows, np.arange(table.rows))  # a large table is then not copied
    numbers: list[Array] = []
    categories: list[Array] = []
    dates: list[Array] = []
    for i in settings.inputs:
        column = table.columns[i]
        if not _REPLICATE_NUMBER.fullmatch(column.name):
            labelled = column.labels or i in settings.categorical
            kind = categories if labelled else dates if column.kind == "date" else numbers
            values = column.values if as_in_file else column.values[rows]
            kind.append(without_codes(values, settings.codes_of(i)))
    y, classes = labels[rows].clip(-1e100, 1e100), 1
    if plain.classes is not None:
        names, counts = np.unique(y, return_counts=True)
        y, classes = (y == names[np.argsort(-counts)[:10]]).astype(float), len(names)

    learnable = classes == 1 or count_distinct(labels[rows[: len(rows) // 2], 0]) == classes
    logs = consecutive_logs(numbers, categories, y)
    drift = drifts(numbers, categories, y, dates, logs) if learnable else Drift.NONE
    groups = replicates(numbers, categories, y)
    if groups is not None:
        count, unlike = count_distinct(groups), plain.groups_of(rows).max() + 1
        # A log may be made of replicates too: then it still drifts from one set to the next.
        first = np.sort(np.unique(groups, return_index=True)[1])
        firsts = [one[first] for one in numbers], [one[first] for one in categories]
        drift = drift and drifts(*firsts, y[first], dates, logs[first])
        if not drift and 3 * classes <= count < 0.9 * unlike:
            return Splitter("replicates", _numbered(table, rows, groups), plain.classes)
    if not drift:
        return plain
    if logs[-1] and time_column(table) is None:  # each is tested on its own last stretch
        sizes, times = np.bincount(logs), np.zeros(table.rows)
        times[rows] = (np.arange(len(rows)) + 0.5 - sizes.cumsum()[logs]) / sizes[logs]
    return Splitter("drift" if drift is Drift.ERRORS else "drifting inputs", times=times)


def _times(table: Table) -> Array:
    """By the first column of dates, or else by the order of the file."""
    if (column := time_column(table)) is None:
        return np.arange(table.rows)
    return np.nan_to_num(table.columns[column].values, nan=-np.inf)


def held_out(table: Table, settings: DataSettings, rows: Rows, splitter: Splitter) -> Array:
    """For each of `rows`, whether it is held out."""
    held = np.zeros(len(rows), bool)
    if not settings.validation or len(rows) < FEWEST_TO_SPLIT:
        return held
    if settings.split == "after":
        return _after(table, settings.after, rows)
    if splitter.times is not None:
        count = max(1, round(settings.validation * len(rows)))
        held[splitter.in_order(rows)[-count:]] = True
        return held
    random = np.random.default_rng(settings.split_seed)
    groups, classes = splitter.groups_of(rows), splitter.classes
    if splitter.groups is not None and splitter.groups[rows].max() == 0:
        raise UserError(
            "“{name}” has only one group to hold out.", name=table.title(settings.group or 0)
        )
    if classes is not None:
        mixed = splitter.kind == "replicates"  # such a group counts for one of its classes
        classes = _class_of_groups(groups, classes[rows])[groups] if mixed else classes[rows]
    for members in [slice(None)] if classes is None else _strata(classes):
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


def _class_of_groups(groups: Rows, classes: Array) -> Array:
    class_of = np.empty(groups.max() + 1)
    class_of[groups] = classes
    return class_of


def _strata(classes: Array) -> list[Rows]:
    return [np.flatnonzero(classes == label) for label in np.unique(classes)]


def _copies(table: Table, rows: Rows) -> Rows | None:
    """Groups of identical rows, unless the data has few distinct rows by nature."""
    identity = row_identity(table)[rows]
    matter = max(20, len(rows) / 50) <= count_distinct(identity) < len(rows)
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
