"""Finishing each column: its values or labels, and an account of what it lost."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from ...arrays import Array, Rows
from ...text import Message
from ..table import MAX_CATEGORIES, Column, Kind
from .dates import compact_seconds
from .drafts import Draft
from .numbers import EXACT, RESPELT, Numerals, from_floats
from .options import DateOrder, Decimal
from .outcome import Unusable
from .vocabulary import ABSENT, FLAG

_EXAMPLES = 5
_SLICE = 50_000  # labels turned into Python strings at once, which holds up other threads


@dataclass
class Finisher:
    """Turns drafts into columns, and gathers the notes on them."""

    lines: Rows
    decimal: Decimal
    order: DateOrder | None
    missing: tuple[str, ...]
    notes: list[Message] = field(default_factory=list)
    unusable: list[Unusable] = field(default_factory=list)

    def finish(self, position: int, draft: Draft, unit: str) -> Column:
        if draft.holds == "labels" or (draft.numerals and _is_long_id(draft.cells)):
            return self._labels(draft, unit)
        kind: Kind = "date" if draft.holds == "dates" else "number"
        spellings = draft.cells if draft.seconds else None
        if draft.numerals:
            values = self._numbers(draft, draft.numerals)
            unit = unit or draft.numerals.unit
            spellings = _respelt(draft.cells)
        elif draft.seconds:
            values = self._seconds(draft)
        else:
            values = draft.cells.to_numpy()
        self.notes += _assumptions(draft, self.lines)
        values = self._usable(position, draft, values)
        if np.isnan(values).all():
            return Column(draft.name, "empty", values, unit=unit)
        if draft.holds == "clock":
            unit = "s"
        elif kind == "number" and (seconds := compact_seconds(values)) is not None:
            spellings = from_floats(pl.Series(values, nan_to_null=True))
            kind, values = "date", seconds
            self.notes.append(Message("{column} is read as dates: YYYYMMDD.", column=draft.name))
        return Column(draft.name, kind, values, unit=unit, spellings=spellings)

    def _numbers(self, draft: Draft, numerals: Numerals) -> Array:
        mark = numerals.mark(self.decimal)
        if mark != self.decimal:
            self.notes.append(
                Message(
                    "{column} has its own decimal mark, “{mark}”.", column=draft.name, mark=mark
                )
            )
        return numerals.values(mark).to_numpy()

    def _seconds(self, draft: Draft) -> Array:
        order = draft.order(self.order)
        if order and order != self.order:
            self.notes.append(
                Message(
                    "{column} has its own order of dates, {order}.", column=draft.name, order=order
                )
            )
        return draft.seconds[order]

    def _usable(self, position: int, draft: Draft, values: Array) -> Array:
        """The values without infinities and the user's codes for "missing"."""
        lost = np.isinf(values)
        if draft.holds != "floats":
            lost |= np.isnan(values) & draft.cells.is_not_null().to_numpy()
        if lost.any():
            rows = np.flatnonzero(lost)
            shown = [(int(self.lines[r]), str(draft.cells[int(r)])[:40]) for r in rows[:_EXAMPLES]]
            self.unusable.append(Unusable(position, len(rows), tuple(shown)))
            self.notes.append(
                Message(
                    "{column}: {count:cell|cells} could not be used, and so left empty: {cells}.",
                    column=draft.name,
                    count=len(rows),
                    cells=_Examples(shown, len(rows)),
                )
            )
        if self.missing and not draft.seconds:
            codes = Numerals.of(pl.Series(self.missing))
            lost |= np.isin(values, codes.values(codes.mark(self.decimal)).to_numpy())
        return np.where(lost, np.nan, values) if lost.any() else values

    def _labels(self, draft: Draft, unit: str) -> Column:
        values, labels = _encode(draft.cells)
        count, distinct = int(np.count_nonzero(~np.isnan(values))), len(labels)
        if not count:
            return Column(draft.name, "empty", values, unit=unit)
        repeated = distinct <= count / 2 or distinct < min(count, 21)
        if repeated and distinct > MAX_CATEGORIES:
            note = Message(
                "{column} has more than the limit of {limit:,} categories, and is read as text.",
                column=draft.name,
                limit=MAX_CATEGORIES,
            )
            self.notes.append(note)
        kind: Kind = "category" if repeated and distinct <= MAX_CATEGORIES else "text"
        return Column(draft.name, kind, values, labels, unit)


def _encode(cells: pl.Series) -> tuple[Array, tuple[str, ...]]:
    """Each cell's index among the sorted labels, and the labels."""
    cells = cells.str.normalize("NFC")
    labels = cells.drop_nulls().unique().sort()
    present = labels.filter(~labels.str.contains(ABSENT))
    if len(present) > 1 and present.str.contains("^[A-Z]{2}$").all():
        present = labels.filter(labels.str.contains("^[A-Z]{2}$"))  # NA is North America here
    absent = cells.is_in(labels.filter(~labels.is_in(present.implode())).implode()).fill_null(True)
    values = present.search_sorted(cells).cast(pl.Float64).set(absent, None)
    slices = (present[start : start + _SLICE].to_list() for start in range(0, len(present), _SLICE))
    return values.to_numpy(), tuple(label for part in slices for label in part)


@dataclass(frozen=True)
class _Examples:
    """Cells and their lines, put into words when they are shown."""

    shown: list[tuple[int, str]]
    count: int

    def __str__(self) -> str:
        cells = [str(Message("“{text}” on line {line}", text=t, line=n)) for n, t in self.shown]
        return ", ".join([*cells, "…"] if self.count > len(cells) else cells)


def _inexact(cells: pl.Series) -> pl.Series:
    """The rows whose whole numbers a float may round."""
    long = cells.str.contains(r"^[-+]?[0-9]{16,}$")
    return (long & (cells.cast(pl.Float64, strict=False).abs() >= float(EXACT))).arg_true()


def _is_long_id(cells: pl.Series) -> bool:
    """Whether the cells are whole numbers that rounding could merge, and not quantities."""
    rows = _inexact(cells)
    if rows.is_empty():
        return False
    lengths = cells.drop_nulls().str.len_bytes()
    return bool((lengths >= 15).all()) and not cells.gather(rows).str.ends_with("000").all()


def _respelt(cells: pl.Series) -> pl.Series | None:
    respelt = cells.str.contains(RESPELT).fill_null(False)
    return cells.set(~respelt, None) if respelt.any() else None


def _assumptions(draft: Draft, lines: Rows) -> Iterator[Message]:
    name = draft.name
    if draft.holds == "clock":
        yield Message("{column} is read as hours and minutes, and counted in seconds.", column=name)
    if draft.holds == "dates" and draft.cells.head(100).str.contains(r":\d.*[-+]\d\d:?\d\d$").any():
        yield Message("The times in {column} are converted to UTC.", column=name)
    if not draft.numerals:
        return
    if draft.numerals.scales is not None:
        yield Message("In {column}, K, M and B mean thousand, million and billion.", column=name)
    if draft.cells.str.contains(rf"\d(?:{FLAG})$").any():
        yield Message("In {column}, marks such as * after a number are ignored.", column=name)
    if len(rows := _inexact(draft.cells)):
        yield Message(
            "{column} has numbers too long to hold exactly, such as {value} on line {line}. "
            "They are rounded to 16 digits.",
            column=name,
            value=draft.cells[rows[0]][:40],
            line=int(lines[rows[0]]),
        )
