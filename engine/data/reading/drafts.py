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
    cells = text.set(text.str.contains(MISSING).fill_null(False), None)
    present = cells.drop_nulls()
    if present.is_empty():
        return Draft(name, "labels", cells)
    probe = present.gather_every(len(present) // _PROBE + 1)
    probe = probe.filter(probe.str.contains(r"\d"))
    if probe.is_empty():
        return Draft(name, "labels", text)
    if Numerals.of(probe).readable.sum() >= len(probe) / 2:
        numerals = Numerals.of(cells)
        if _mostly(cells, numerals.readable):
            return Draft(name, "numerals", cells, numerals)
    orders = open_orders(probe)
    seconds: dict[DateOrder | None, Array] = {}
    if any(_found(to_seconds(probe, order)).any() for order in orders or ["dmy"]):
        seconds = {order: to_seconds(cells, order or "dmy") for order in orders or [None]}
    dated = pl.Series(np.any([_found(s) for s in seconds.values()] or np.zeros((1, len(cells))), 0))
    if _found(clock_seconds(probe)).mean() > 0.5:
        clock = clock_seconds(cells)
        if _found(clock).sum() > dated.sum() and _mostly(cells, pl.Series(_found(clock))):
            return Draft(name, "clock", cells, seconds={None: clock})
    if _mostly(cells, dated):
        return Draft(name, "dates", cells, seconds=seconds)
    return Draft(name, "labels", text)


def _found(seconds: Array) -> Array:
    return ~np.isnan(seconds)


def _mostly(cells: pl.Series, readable: pl.Series) -> bool:
    """Whether the cells that cannot be read are faults among values, and not labels among others."""
    bad = cells.filter(~readable).drop_nulls()
    good = int(readable.sum())
    if bad.is_empty() or not good:
        return good > 0
    varied = cells.filter(readable).head(10_000).n_unique() > 10
    if not varied and len(bad) > max(4, good / 50):
        return False  # levels such as 1, 2, "3+"
    few = len(bad) <= max(2, good / 4) and len(bad) < good
    return few or (varied and bad.n_unique() <= 3)
