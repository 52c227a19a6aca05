"""Finishing each column: its values or labels, its notation, and notes on what was assumed."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import cast

import numpy as np
import polars as pl

from ...arrays import Array, Rows
from ...text import Message, MessageList, Quote, UserError, first_few
from ..labels import is_boolean, truth, usual_spellings
from ..table import DAY, MAX_CATEGORIES, Column, Kind, Notation, TimeForm
from .conventions import ParsedColumn, is_mostly, wants_labels
from .options import OptionName, ReadOptions
from .quantities import EXACT, RESPELT, Quantities, from_floats
from .results import Unusable
from .times import dates_in_numbers, unwrapped, with_centuries
from .units import UnitConversion, convert, seconds_in, unit_in
from .version1 import as_in_version_1
from .vocabulary import ABSENT, ERROR, FAULT, FLAG

_EXAMPLES = 5
_SLICE = 50_000  # labels turned into Python strings at once, which holds up other threads


@dataclass
class ColumnBuilder:
    """Turns parsed columns into a table's, and gathers the notes on them."""

    lines: Rows
    options: ReadOptions  # with the file's conventions
    has_dates: bool = False  # so that a clock beside them is a time of day, and starts again
    is_typed: bool = False  # one cell, typed beside the name of its unit
    notes: list[Message] = field(default_factory=list)
    unusable: list[Unusable] = field(default_factory=list)

    def build(self, position: int, parsed: ParsedColumn) -> Column:
        expected, numbers = parsed.expected, self._as_written(parsed)
        is_number = numbers is not None and expected and expected.kind != "date"
        if expected and not expected.notation and (is_number or parsed.dates or parsed.times):
            column = as_in_version_1(parsed, numbers, expected)
        elif parsed.holds == "dates":
            column = self._dates(parsed)
        elif parsed.holds == "times":
            column = self._times(parsed)
        else:
            found = self._truths(parsed) if numbers is None else self._numbers(parsed, numbers)
            column = found or self._labels(parsed)
        if not column.labels:
            column = replace(column, values=self._usable(position, parsed, column.values))
        if not column.count:
            return Column(parsed.name, "empty", column.values, unit=column.unit)
        if expected and not expected.categories and column.kind != expected.kind:
            raise self._contradiction(parsed, ~np.isnan(column.values))
        return column

    def _contradiction(self, parsed: ParsedColumn, rows: Array) -> UserError:
        expected, time = parsed.expected, parsed.wanted.time
        assert expected
        if expected.kind == "date":
            wanted = Message("dates")
        elif time:
            wanted = Message("times")
        elif expected.unit:
            wanted = Message("numbers in {unit}", unit=expected.unit)
        else:
            wanted = Message("plain numbers")
        where = parsed.where(int(rows.argmax()), self.lines)
        if parsed.unit and parsed.unit != expected.unit:
            where["column"] = f"{parsed.name} ({parsed.unit})"
        return UserError(
            "On line {line}, {column} holds “{value}”, but the model was trained on {wanted}.",
            wanted=wanted,
            **where,
        )

    def _as_written(self, parsed: ParsedColumn) -> Array | None:
        """The numbers before any unit applies, and without the user's codes for "missing"."""
        if parsed.holds not in ("floats", "quantities") or wants_labels(parsed.expected):
            return None
        quantities = parsed.quantities
        numbers = (
            quantities.numbers(parsed.decimal or ".") if quantities else parsed.cells.to_numpy()
        )
        if not self.options.missing:
            return numbers
        codes = Quantities.of(pl.Series(self.options.missing))
        is_code = np.isin(numbers, codes.numbers(codes.mark(self.options.decimal or ".")))
        parsed.cells = parsed.cells.set(pl.Series(is_code), None)
        return np.where(is_code, np.nan, numbers)

    def _numbers(self, parsed: ParsedColumn, numbers: Array) -> Column | None:
        """None if the cells turn out to be labels."""
        name, expected, quantities = parsed.name, parsed.expected, parsed.quantities
        has_units = quantities is not None and quantities.parts is not None
        if not has_units and (dates := self._serials(parsed, numbers)):
            return dates
        if quantities and not expected and _are_labels(parsed.cells, quantities, numbers):
            return None
        values, conversion = convert(numbers, quantities, parsed.unit, name, expected)
        foreign = np.isnan(values) & ~np.isnan(numbers)
        # A few cells in another unit are faults, as they were in the first file.
        if expected and 0 < 2 * foreign.sum() >= np.count_nonzero(~np.isnan(numbers)):
            raise self._contradiction(parsed, foreign)
        if parsed.wanted.percent and not has_units and not self.is_typed:
            self._refuse_fractions(parsed, values)
        if has_units and not is_mostly(parsed, ~np.isnan(values)):
            return None
        if quantities:
            self.notes += _assumptions(parsed, quantities, conversion, self.lines)
        if parsed.decimal and parsed.decimal != self.options.decimal:
            note = Message(
                "{column} has its own decimal mark, “{mark}”.", column=name, mark=parsed.decimal
            )
            self.notes.append(note)
        in_cells = set(conversion.factors) - {"", *conversion.flags} or (
            quantities and quantities.currency
        )
        unit = conversion.unit if in_cells else ""
        notation = Notation(parsed.decimal, unit=unit, suffixes=bool(conversion.suffixes))
        spellings = _respelt(parsed.cells) if quantities else None
        bare = not (quantities or expected)
        return Column(name, "number", values, (), conversion.unit, spellings, notation, bare=bare)

    def _refuse_fractions(self, parsed: ParsedColumn, values: Array) -> None:
        fractions = (np.abs(values) < 1) & (values != 0)
        is_wide = parsed.expected and parsed.expected.high - parsed.expected.low > 2
        if is_wide and fractions.any() and not (np.abs(values) > 1).any():
            raise UserError(
                "On line {line}, {column} holds “{value}”, but the model was trained on "
                "percentages. Write these with %, or format the cells as percentages.",
                **parsed.where(int(fractions.argmax()), self.lines),
            )

    def _truths(self, parsed: ParsedColumn) -> Column | None:
        """True and false as 1 and 0, for a model that was trained on those."""
        expected = parsed.expected
        if not expected or expected.categories or (expected.low, expected.high) != (0, 1):
            return None
        meanings = {label: truth(label) for label in parsed.cells.drop_nulls().unique().head(20)}
        if not meanings or None in meanings.values():
            return None
        values = parsed.cells.replace_strict(meanings, default=None).cast(pl.Float64)
        return Column(parsed.name, "number", values.to_numpy())

    def _serials(self, parsed: ParsedColumn, numbers: Array) -> Column | None:
        """Numbers as dates, where the column's name or the model says that they are."""
        name, expected = parsed.name, parsed.expected
        if (expected.kind != "date") if expected else self.options.time_format == "numbers":
            return None
        if not (found := dates_in_numbers(numbers, None if expected else f"{name} {parsed.unit}")):
            return None
        form, seconds = found
        forms = {
            "compact": "YYYYMMDD",
            "serial": Message("days as spreadsheets count them"),
            "unix": Message("Unix time"),
        }
        note = Message(
            "{column} is read as dates: {form} ({option}).",
            column=name,
            form=forms[form],
            option=OptionName("time_format", ("numbers",)),
        )
        self.notes.append(note)
        spellings = parsed.cells if parsed.quantities else from_floats(parsed.cells)
        return Column(name, "date", seconds, (), "", spellings, Notation(parsed.decimal, time=form))

    def _dates(self, parsed: ParsedColumn) -> Column:
        name, order, seconds = parsed.name, parsed.order, parsed.dates[parsed.order]
        if order and order != self.options.date_order:
            note = Message(
                "{column} has its own order of dates, {order}.", column=name, order=order
            )
            self.notes.append(note)
        if parsed.cells.head(100).str.contains(r":\d.*[-+]\d\d:?\d\d$").any():
            self.notes.append(Message("The times in {column} are converted to UTC.", column=name))
        elif parsed.cells.head(100).str.contains(r":.*\b[A-FH-Z][A-Z]{1,2}T\b").any():
            self.notes.append(
                Message("The names of time zones in {column} are ignored.", column=name)
            )
        values = with_centuries(seconds, parsed.cells, order or "dmy", parsed.expected)
        if values is not seconds and not np.array_equal(values, seconds, equal_nan=True):
            note = Message("The two-digit years in {column} are read as one run.", column=name)
            self.notes.append(note)
        if parsed.open_orders:
            note = Message(
                "{column} stays within one day, whose date is only assumed ({option}).",
                column=name,
                option=OptionName("date_order"),
            )
            self.notes.append(note)
        notation = Notation(date_order=order, open_orders=parsed.open_orders)
        return Column(name, "date", values, (), parsed.unit, parsed.cells, notation)

    def _times(self, parsed: ParsedColumn) -> Column:
        name, expected, times = parsed.name, parsed.expected, parsed.times
        assert times
        values = times.values(parsed.minutes_first)
        if expected and parsed.wanted.time not in ("clock", "duration"):
            if not (size := seconds_in(expected.unit or unit_in(name) or name.split(" ")[-1])):
                raise self._contradiction(parsed, ~np.isnan(values))
            return Column(name, "number", values / size, (), expected.unit, parsed.cells)
        is_clock, given = times.is_clock(name, parsed.minutes_first), values
        period = DAY if is_clock else times.period
        if period and (parsed.wanted.past_midnight if expected else not self.has_dates):
            values = unwrapped(values, period, expected)
        if runs_on := not np.array_equal(values, given, equal_nan=True):
            note = Message(
                "The clock in {column} starts again at 0, and is read as running on.", column=name
            )
            self.notes.append(note)
        if parsed.minutes_first is None:
            self.notes.append(Message("{column} is counted in seconds.", column=name))
        else:
            note = Message(
                "{column} is read as {form}, and counted in seconds ({option}).",
                column=name,
                form="mm:ss" if parsed.minutes_first else "h:mm",
                option=OptionName("time_format"),
            )
            self.notes.append(note)
        time: TimeForm = "clock" if is_clock else "duration"
        notation = Notation(time=time, minutes_first=parsed.minutes_first, past_midnight=runs_on)
        return Column(name, "number", values, (), "s", parsed.cells, notation)

    def _usable(self, position: int, parsed: ParsedColumn, values: Array) -> Array:
        """The values without infinities. Each cell that gave none is reported."""
        lost = np.isinf(values)
        if parsed.holds != "floats":
            lost |= np.isnan(values) & parsed.cells.is_not_null().to_numpy()
        if not lost.any():
            return values
        rows = np.flatnonzero(lost)
        shown = [(int(self.lines[r]), str(parsed.cells[int(r)])[:40]) for r in rows[:_EXAMPLES]]
        self.unusable.append(Unusable(position, len(rows), tuple(shown)))
        cells = [Message("“{text}” on line {line}", text=Quote(text), line=n) for n, text in shown]
        self.notes.append(
            Message(
                "{column}: {count:cell|cells} could not be used, and so left empty: {cells}.",
                column=parsed.name,
                count=len(rows),
                cells=MessageList([*cells, "…"] if len(rows) > len(cells) else cells),
            )
        )
        return np.where(lost, np.nan, values)

    def _labels(self, parsed: ParsedColumn) -> Column:
        name, expected = parsed.name, parsed.expected
        cells = from_floats(parsed.text) if parsed.holds == "floats" else parsed.text
        if expected and not expected.categories:
            cells = parsed.cells.set(parsed.cells.str.contains(f"^{FAULT}$").fill_null(False), None)
        values, labels = _encode(cells if parsed.cells.count() else parsed.cells.cast(pl.String))
        # A model's categories are matched to each spelling, since they may differ only by case.
        if not expected and 1 < len(labels) <= 5 * MAX_CATEGORIES:
            values, labels = self._merged(name, values, labels)
        count, distinct = int(np.count_nonzero(~np.isnan(values))), len(labels)
        repeated = distinct <= count / 2 or distinct < min(count, 21)
        if repeated and distinct > MAX_CATEGORIES:
            note = Message(
                "{column} has more than the limit of {limit:,} categories, and is read as text.",
                column=name,
                limit=MAX_CATEGORIES,
            )
            self.notes.append(note)
        kind: Kind = "category" if repeated and distinct <= MAX_CATEGORIES else "text"
        notation = Notation(boolean=distinct == 2 and is_boolean(labels))
        return Column(name, kind, values, labels, parsed.unit, None, notation)

    def _merged(
        self, name: str, values: Array, labels: tuple[str, ...]
    ) -> tuple[Array, tuple[str, ...]]:
        codes = np.nan_to_num(values, nan=len(labels)).astype(np.intp)
        usual = usual_spellings(dict(zip(labels, np.bincount(codes).tolist(), strict=False)))
        kept = {label: index for index, label in enumerate(sorted(set(usual.values())))}
        if len(kept) == len(labels):
            return values, labels
        other = next(label for label in labels if label not in kept)
        note = Message(
            "In {column}, spellings such as “{one}” and “{other}” are read as one label.",
            column=name,
            one=Quote(usual[other][:40]),
            other=Quote(other[:40]),
        )
        self.notes.append(note)
        return np.array([*(kept[usual[label]] for label in labels), np.nan])[codes], tuple(kept)


def _encode(cells: pl.Series) -> tuple[Array, tuple[str, ...]]:
    """Each cell's index among the sorted labels, and the labels."""
    if not cells.str.len_bytes().equals(cells.str.len_chars()):
        cells = cells.str.normalize("NFC")
    labels, places = _sorted_labels(cells)
    kept = ~labels.str.contains(f"{ABSENT}|^(?:{ERROR})$")
    is_code = labels.str.contains("^[A-Z]{2}$")
    if kept.sum() > 1 and is_code.filter(kept).all():
        kept = is_code  # NA is North America here
    present, indices = labels.filter(kept), (kept.cum_sum() - 1.0).set(~kept, None)
    slices = (present[start : start + _SLICE].to_list() for start in range(0, len(present), _SLICE))
    return indices.gather(places).to_numpy(), tuple(chain.from_iterable(slices))


def _sorted_labels(cells: pl.Series) -> tuple[pl.Series, pl.Series]:
    """The distinct cells, and each cell's place among them. Many are slow to look up."""
    if cast(int, cells.approx_n_unique()) <= len(cells) // 10:
        labels = cells.drop_nulls().unique().sort()
        return labels, cells.cast(pl.Enum(labels)).to_physical()
    # By two columns, polars sorts twice as fast as by the one.
    rows, labels = cells.to_frame("label").with_row_index().drop_nulls().sort("label", "index")
    runs = labels.rle_id()
    return labels.filter(runs.diff().ne_missing(0)), runs.clear(len(cells)).scatter(rows, runs)


def _inexact(cells: pl.Series) -> pl.Series:
    """The rows whose whole numbers a float may round."""
    long = cells.str.contains(r"^[-+]?[0-9]{16,}$")
    return (long & (cells.cast(pl.Float64, strict=False).abs() >= float(EXACT))).arg_true()


def _are_labels(cells: pl.Series, quantities: Quantities, numbers: Array) -> bool:
    """Whether the cells are levels such as 1, 2 and >2, codes, or ids that rounding could merge."""
    if (bounded := quantities.bounded).any():
        exact = np.unique(numbers[~bounded & np.isfinite(numbers)])
        is_scale = len(exact) <= 10 and bool((np.diff(exact) == 1).all()) and not (exact % 1).any()
        return is_scale or (len(exact) == 1 and bounded.mean() < 0.5)
    if quantities.parts is not None and cells.head(1000).str.contains(r"^\d[GTdnu]$").all():
        return True  # 4G, 2d
    rows = _inexact(cells)
    if rows.is_empty():
        return False
    lengths = cells.drop_nulls().str.len_bytes()
    return bool((lengths >= 15).all()) and not cells.gather(rows).str.ends_with("000").all()


def _respelt(cells: pl.Series) -> pl.Series | None:
    respelt = cells.str.contains(RESPELT).fill_null(False)
    return cells.set(~respelt, None) if respelt.any() else None


def _assumptions(
    parsed: ParsedColumn, quantities: Quantities, conversion: UnitConversion, lines: Rows
) -> Iterator[Message]:
    name, unit = parsed.name, conversion.unit
    if conversion.suffixes:
        factors = [f"{letter} = {size:,.12g}" for letter, size in conversion.suffixes.items()]
        yield Message(
            "In {column}, letters are read as factors: {factors}.",
            column=name,
            factors=first_few(factors, 8),
        )
    elif unit and set(conversion.factors.values()) - {1}:
        yield Message("The numbers in {column} are converted to {unit}.", column=name, unit=unit)
    elif (unit in conversion.factors and unit in ("K", "M", "B")) or (
        unit and parsed.expected and not parsed.expected.unit
    ):
        yield Message("In {column}, {unit} is taken as the unit.", column=name, unit=unit)
    if conversion.flags or parsed.cells.str.contains(rf"\d(?:{FLAG})$").any():
        yield Message("In {column}, marks such as * after a number are ignored.", column=name)
    if (bounded := quantities.bounded).any():
        yield Message(
            "{column} gives only a limit in {count:cell|cells}, such as “{value}” on line {line}. "
            "The limit is taken as the value.",
            count=int(bounded.sum()),
            **parsed.where(int(bounded.argmax()), lines),
        )
    if len(rows := _inexact(parsed.cells)):
        yield Message(
            "{column} has numbers too long to hold exactly, such as {value} on line {line}. "
            "They are rounded to 16 digits.",
            **parsed.where(rows[0], lines),
        )
