"""Choosing the rows to hold out, so that their score says something about new data."""

import numpy as np

from ..arrays import Array, Rows
from ..settings import DataSettings
from ..text import UserError
from .roles import row_identity, time_column
from .table import Table

FEWEST_TO_SPLIT = 15


def held_out(table: Table, settings: DataSettings, rows: Rows, classes: Array | None) -> Array:
    """For each of `rows`, which are in order of time, whether it is held out."""
    held = np.zeros(len(rows), bool)
    if not settings.validation or len(rows) < FEWEST_TO_SPLIT:
        return held
    random = np.random.default_rng(settings.split_seed)
    if settings.split == "after":
        return _after(table, settings.after, rows)
    if settings.split == "group":
        return _whole_groups(_groups(table, settings.group, rows), settings.validation, random)
    if settings.split == "last" or settings.lags:
        held[-max(1, round(settings.validation * len(rows))) :] = True
        return held
    copies = _copies(table, rows)
    for members in [slice(None)] if classes is None else _strata(classes[rows]):
        held[members] = _whole_groups(copies[members], settings.validation, random)
    return held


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


def _copies(table: Table, rows: Rows) -> Rows:
    """Groups of identical rows, unless the data has few distinct rows by nature."""
    identity = row_identity(table)[rows]
    distinct = 1 + np.count_nonzero(np.diff(np.sort(identity)))
    return np.arange(len(rows)) if distinct < max(20, len(rows) / 50) else identity


def _groups(table: Table, column: int | None, rows: Rows) -> Rows:
    if column is None:
        raise UserError("Choose the column whose groups are to be held out.")
    groups = np.nan_to_num(table.columns[column].values[rows], nan=np.inf)
    if groups.min() == groups.max():
        raise UserError("“{name}” has only one group to hold out.", name=table.title(column))
    return groups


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
