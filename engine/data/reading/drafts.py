"""Telling what a column holds, before the file's decimal mark and date order are known."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np
import polars as pl

from ...arrays import Array
from .dates import clock_seconds, open_orders, to_seconds
from .numbers import Numerals
from .options import DateOrder
from .vocabulary import MISSING

_PROBE = 300  # cells that are tried before a whole column is


@dataclass(frozen=True)
class Draft:
    name: str
    holds: Literal["floats", "numerals", "dates", "clock", "labels"]
    cells: pl.Series  # trimmed; null where missing, except among labels
    numerals: Numerals | None = None
    seconds: dict[DateOrder | None, Array] = field(default_factory=dict)  # under each open order

    def order(self, usual: DateOrder | None) -> DateOrder | None:
        """The file's usual order of dates, unless another reads the same cells and more."""
        found = {order: _found(seconds) for order, seconds in self.seconds.items()}
        best = max(found, key=lambda order: (found[order].sum(), order == usual))
        return usual if usual in found and (found[usual] & ~found[best]).any() else best


def draft(name: str, cells: pl.Series, missing: tuple[str, ...]) -> Draft:
    if cells.dtype != pl.String:
        return Draft(name, "floats", cells)
    text = cells.str.strip_chars()
    if missing:
        text = text.set(text.is_in(missing).fill_null(False), None)
    absent = text.str.contains(MISSING).fill_null(False)
    cells = text.set(absent, None) if absent.any() else text
    present = cells.drop_nulls()
    if present.is_empty():
        return Draft(name, "labels", cells)
    probe = present.gather_every(len(present) // _PROBE + 1)
    probe = probe.filter(probe.str.contains(r"\d"))
    attempts = (attempt(name, cells, probe) for attempt in (_numbers, _times) if len(probe))
    return next(filter(None, attempts), Draft(name, "labels", text))


def _numbers(name: str, cells: pl.Series, probe: pl.Series) -> Draft | None:
    if Numerals.of(probe).readable.sum() < len(probe) / 2:
        return None
    numerals = Numerals.of(cells)
    return Draft(name, "numerals", cells, numerals) if _mostly(cells, numerals.readable) else None


def _times(name: str, cells: pl.Series, probe: pl.Series) -> Draft | None:
    """Dates or times of day, whichever reads more: 10.03.04 could be either."""
    orders: tuple[DateOrder | None, ...] = open_orders(probe) or (None,)
    rivals = []
    if any(_found(to_seconds(probe, order or "dmy")).any() for order in orders):
        seconds = {order: to_seconds(cells, order or "dmy") for order in orders}
        rivals.append(Draft(name, "dates", cells, seconds=seconds))
    if _found(clock_seconds(probe)).mean() > 0.5:
        rivals.append(Draft(name, "clock", cells, seconds={None: clock_seconds(cells)}))
    read = [np.any([_found(each) for each in rival.seconds.values()], axis=0) for rival in rivals]
    best = max(range(len(rivals)), key=lambda index: read[index].sum(), default=None)
    return rivals[best] if best is not None and _mostly(cells, pl.Series(read[best])) else None


def _found(seconds: Array) -> Array:
    return ~np.isnan(seconds)


def _mostly(cells: pl.Series, readable: pl.Series) -> bool:
    """Whether the unreadable cells are faults among values, and not labels among others."""
    bad = cells.filter(~readable).drop_nulls()
    good = int(readable.sum())
    if bad.is_empty() or not good:
        return good > 0
    varied = cells.filter(readable).head(10_000).n_unique() > 10
    if not varied and len(bad) > max(4, good / 50):
        return False  # levels such as 1, 2, "3+"
    few = len(bad) <= max(2, good / 4) and len(bad) < good
    return few or (varied and bad.n_unique() <= 3)
