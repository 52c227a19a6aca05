"""Finishing each column: its values or labels, its notation, and notes on what was assumed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np
import polars as pl
from msgspec.structs import replace as with_fields

from ...arrays import Array, Rows
from ...text import Message, MessageList, Quote, UserError, first_few
from ..labels import is_boolean, truth, usual_spellings
from ..table import DAY, MAX_CATEGORIES, Column, Kind, Notation
from .conventions import ParsedColumn, is_mostly, wants_labels
from .options import OptionName, ReadOptions
from .quantities import EXACT, RESPELT, Quantities, UnitConversion, convert, from_floats, seconds_in
from .results import Unusable
from .times import SERIAL_1970, dates_in_numbers, past_midnight, with_centuries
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
        if parsed.holds == "dates":
            column = self._dates(parsed)
        elif parsed.holds == "times":
            column = self._times(parsed)
        else:
            column = self._numbers(parsed) or self._labels(parsed)
        if not column.labels:
            column = replace(column, values=self._usable(position, parsed, column.values))
        if not column.count:
            return Column(parsed.name, "empty", column.values, unit=column.unit)
        expected = parsed.expected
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

    def _numbers(self, parsed: ParsedColumn) -> Column | None:
        """None if the cells turn out to be labels."""
        name, expected, quantities = parsed.name, parsed.expected, parsed.quantities
        if parsed.holds == "labels" or wants_labels(expected):
            return self._truths(parsed)
        numbers = (
            quantities.numbers(parsed.decimal or ".") if quantities else parsed.cells.to_numpy()
        )
        if self.options.missing:
            codes = Quantities.of(pl.Series(self.options.missing))
            is_code = np.isin(numbers, codes.numbers(codes.mark(self.options.decimal or ".")))
            numbers = np.where(is_code, np.nan, numbers)
            parsed.cells = parsed.cells.set(pl.Series(is_code), None)
        has_units = quantities is not None and quantities.parts is not None
        if not has_units and (dates := self._serials(parsed, numbers)):
            return dates
        if quantities and not expected and _are_labels(parsed.cells, quantities, numbers):
            return None
        values, conversion = convert(numbers, quantities, parsed.unit, name, expected)
        if conversion.foreign is not None:
            raise self._contradiction(parsed, conversion.foreign)
        if parsed.wanted.percent and not has_units and not self.is_typed:
            self._refuse_fractions(parsed, values)
        if quantities and has_units and parsed.is_version_1:  # these were not understood
            flagged = parsed.cells.str.contains(r"\d[bdepu]+$").fill_null(False).to_numpy()
            values = np.where(
                quantities.has("bound") | quantities.has("dash") | flagged, np.nan, values
            )
        elif has_units and not is_mostly(parsed, ~np.isnan(values)):
            return None
        if quantities:
            self.notes += _assumptions(parsed, quantities, conversion, self.lines)
        if parsed.decimal and parsed.decimal != self.options.decimal:
            note = Message(
                "{column} has its own decimal mark, “{mark}”.", column=name, mark=parsed.decimal
            )
            self.notes.append(note)
        in_cells = has_units and (
            set(conversion.factors) - {"", *conversion.flags}
            or (quantities and quantities.currency)
        )
        notation = Notation(
            parsed.decimal,
            unit=conversion.unit if in_cells else "",
            suffixes=bool(conversion.suffixes),
        )
        spellings = _respelt(parsed.cells) if quantities else None
        return Column(name, "number", values, (), conversion.unit, spellings, notation)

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
        values = seconds
        if not parsed.is_version_1:
            values = with_centuries(seconds, parsed.cells, order or "dmy", parsed.expected)
        if values is not seconds and not np.array_equal(values, seconds, equal_nan=True):
            note = Message("The two-digit years in {column} are read as one run.", column=name)
            self.notes.append(note)
        return Column(
            name, "date", values, (), parsed.unit, parsed.cells, Notation(date_order=order)
        )

    def _times(self, parsed: ParsedColumn) -> Column:
        name, expected, times = parsed.name, parsed.expected, parsed.times
        assert times
        values = times.values(parsed.minutes_first)
        if expected and parsed.is_version_1 and expected.kind == "date":
            # A workbook's durations were taken for dates in 1900, and those of the first day lost.
            values = np.where(values < DAY, np.nan, values)
            return Column(name, "date", values + (1 - SERIAL_1970) * DAY, spellings=parsed.cells)
        if expected and not parsed.is_version_1 and parsed.wanted.time not in ("clock", "duration"):
            if not (
                size := seconds_in(expected.unit or re.split(r"[\W_]+", name.rstrip(")]"))[-1])
            ):
                raise self._contradiction(parsed, ~np.isnan(values))
            return Column(name, "number", values / size, (), expected.unit, parsed.cells)
        is_clock, runs_on = times.is_clock(name, parsed.minutes_first), False
        if is_clock and (parsed.wanted.past_midnight if expected else not self.has_dates):
            values, given = past_midnight(values, expected), values
            runs_on = not np.array_equal(values, given, equal_nan=True)
        if runs_on:
            note = Message("{column} passes midnight, and runs on beyond 24 hours.", column=name)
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
        notation = Notation(minutes_first=parsed.minutes_first, past_midnight=runs_on)
        notation = with_fields(notation, time="clock" if is_clock else "duration")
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
    cells = cells.str.normalize("NFC")
    labels = cells.drop_nulls().unique().sort()
    present = labels.filter(~labels.str.contains(f"{ABSENT}|^(?:{ERROR})$"))
    if len(present) > 1 and present.str.contains("^[A-Z]{2}$").all():
        present = labels.filter(labels.str.contains("^[A-Z]{2}$"))  # NA is North America here
    absent = cells.is_in(labels.filter(~labels.is_in(present.implode())).implode()).fill_null(True)
    values = present.search_sorted(cells).cast(pl.Float64).set(absent, None)
    slices = (present[start : start + _SLICE].to_list() for start in range(0, len(present), _SLICE))
    return values.to_numpy(), tuple(label for part in slices for label in part)


def _inexact(cells: pl.Series) -> pl.Series:
    """The rows whose whole numbers a float may round."""
    long = cells.str.contains(r"^[-+]?[0-9]{16,}$")
    return (long & (cells.cast(pl.Float64, strict=False).abs() >= float(EXACT))).arg_true()


def _are_labels(cells: pl.Series, quantities: Quantities, numbers: Array) -> bool:
    """Whether the cells are levels such as 1, 2 and >2, codes, or ids that rounding could merge."""
    if (bounded := quantities.has("bound")).any():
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
    if (bounded := quantities.has("bound")).any() and not parsed.is_version_1:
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
