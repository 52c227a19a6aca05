"""What a column holds, and the decimal mark, date order and time format that it is read with."""

import re
from dataclasses import dataclass, field
from typing import Literal, SupportsInt

import numpy as np
import polars as pl

from ...arrays import Array, Rows
from ...text import Message, Quote, UserError
from ..encoding import Variable
from ..labels import is_boolean
from ..table import DAY, DateOrder, Decimal, Notation
from .options import OptionName, ReadOptions
from .quantities import AMBIGUOUS, OTHER, Quantities
from .results import Doubt
from .times import Times, is_regular, open_orders, to_seconds, with_centuries
from .units import gap, span_of, trained_span
from .vocabulary import ACCOUNTING_ZERO, FAULT, MISSING

_PROBE = 300  # cells that are tried before a whole column is


@dataclass(eq=False)
class ParsedColumn:
    """A column with every reading that its cells allow, until `settle` has chosen among them."""

    name: str
    unit: str  # from the heading
    expected: Variable | None
    text: pl.Series  # trimmed, or Float64
    cells: pl.Series  # the same, and null where missing
    holds: Literal["floats", "quantities", "dates", "times", "labels"] = "labels"
    quantities: Quantities | None = None
    times: Times | None = None
    dates: dict[DateOrder | None, Array] = field(default_factory=dict)  # under each open order
    decimal: Decimal | None = None
    order: DateOrder | None = None
    open_orders: tuple[tuple[DateOrder, float], ...] = ()  # as in a Notation
    minutes_first: bool | None = None

    @property
    def wanted(self) -> Notation:
        """A model of version 1 has no record, and took every 3:20 for hours and minutes."""
        return (
            (self.expected.notation or Notation(minutes_first=False))
            if self.expected
            else Notation()
        )

    @property
    def has_points(self) -> bool:
        """Dates with points are European, and have the day first."""
        return "." in self.cells.drop_nulls()[0][:6]

    def where(self, row: SupportsInt, lines: Rows) -> dict[str, object]:
        """The values for a message about one cell."""
        value = Quote(str(self.cells[int(row)])[:40])
        return {"line": int(lines[int(row)]), "value": value, "column": self.name}


def wants_labels(expected: Variable | None) -> bool:
    """Numbers that are only labels are still read as numbers, whatever their decimal mark."""
    labels = expected.categories if expected else ()
    return not all(re.fullmatch(r"-?(?:0|[1-9]\d{0,14})(?:\.\d+)?", label) for label in labels)


def parse(
    name: str,
    unit: str,
    cells: pl.Series,
    missing: tuple[str, ...],
    expected: Variable | None,
) -> ParsedColumn:
    if cells.dtype != pl.String:
        return ParsedColumn(name, unit, expected, cells, cells, "floats")
    text = cells.str.strip_chars()
    if missing:
        text = text.set(text.is_in(missing).fill_null(False), None)
    absent = text.str.contains(MISSING).fill_null(False)
    column = ParsedColumn(
        name, unit, expected, text, text.set(absent, None) if absent.any() else text
    )
    present = column.cells.drop_nulls()
    probe = present.gather_every(len(present) // _PROBE + 1)
    words = probe.unique()
    if wants_labels(expected) or (not expected and len(words) < 20 and is_boolean(words)):
        return column
    probe = probe.filter(probe.str.contains(rf"\d|{ACCOUNTING_ZERO}"))
    if probe.is_empty():
        return column
    # The parser that reads most of the probe has the column: 10.03.04 may be a date or a time.
    counts = {"quantities": int(Quantities.of(probe).readable.sum())}
    orders: tuple[DateOrder | None, ...] = (None,)
    if counts["quantities"] < len(probe) or column.wanted.time in ("clock", "duration"):
        orders = open_orders(probe) or orders
        counts["dates"] = np.any([_found(to_seconds(probe, o or "dmy")) for o in orders], 0).sum()
        counts["times"] = _found(Times.of(probe).seconds).sum()
        counts["times"] *= 2 if column.wanted.time in ("clock", "duration") else 1
    best = max(counts, key=counts.__getitem__)
    if best == "quantities" and counts[best] >= len(probe) / 2:
        quantities = Quantities.of(column.cells)
        if is_mostly(column, quantities.readable.to_numpy()):
            column.holds, column.quantities = "quantities", quantities
    elif best == "dates":
        dates = {order: to_seconds(column.cells, order or "dmy") for order in orders}
        if is_mostly(column, np.any([_found(each) for each in dates.values()], axis=0)):
            column.holds, column.dates = "dates", dates
    elif best == "times" and is_mostly(column, _found((times := Times.of(column.cells)).seconds)):
        column.holds, column.times = "times", times
    return column


def _found(seconds: Array) -> Array:
    return ~np.isnan(seconds)


def is_mostly(column: ParsedColumn, readable: Array) -> bool:
    """Whether the unreadable cells are faults among values, and not labels among others."""
    bad, good = column.cells.filter(~readable).drop_nulls(), int(readable.sum())
    bad = bad.filter(~bad.str.contains(f"^{FAULT}$"))
    if bad.is_empty() or not good or (column.expected and len(bad) <= good):
        return good > 0
    varied = column.cells.filter(readable).head(10_000).n_unique() > 10
    if not varied and len(bad) > max(4, good / 50):
        return False  # levels such as 1, 2, "3+"
    few = len(bad) <= max(2, good / 4) and len(bad) < good
    return few or (varied and bad.n_unique() <= 3)


def settle(
    columns: list[ParsedColumn], lines: Rows, options: ReadOptions
) -> tuple[Decimal, DateOrder | None, tuple[Doubt, ...]]:
    """Give each column its conventions, and return the file's.

    An option comes first, then what the cells show, then what a model expects, then custom. Where
    a model expects some columns, the others are only copied, and raise no doubt.
    """
    used = [column for column in columns if column.expected] or columns
    decimal, decimal_doubt = _settle_decimal(columns, used, lines, options)
    order, order_doubt = _settle_order(columns, used, lines, options.date_order)
    time_doubts = {column: _settle_minutes(column, lines, options) for column in columns}
    doubts = decimal_doubt, order_doubt, next(filter(None, map(time_doubts.get, used)), None)
    return decimal or ".", order, tuple(filter(None, doubts))


def _settle_decimal(
    columns: list[ParsedColumn], used: list[ParsedColumn], lines: Rows, options: ReadOptions
) -> tuple[Decimal | None, Doubt | None]:
    """The mark that most cells need. If none needs either, custom decides or there is a doubt."""
    parsed = [column.quantities for column in columns if column.quantities]
    votes = {mark: sum(quantities.votes(mark) for quantities in parsed) for mark in OTHER}
    usual, doubt = options.decimal, None
    if not usual and any(votes.values()):
        usual = max(votes, key=votes.__getitem__)
    for column in [] if usual else used:
        if not (quantities := column.quantities):
            continue
        rows = quantities.digits.str.contains(AMBIGUOUS).arg_true()
        if rows.is_empty():
            continue
        mark: Decimal = "," if "," in quantities.digits[rows[0]] else "."
        custom = _custom(mark, quantities, options.separator or "")
        if wanted := column.wanted.decimal:
            reach = trained_span(column.expected)
            rivals = (wanted, custom or wanted) if mark != wanted else (wanted,)
            column.decimal = min(rivals, key=lambda m: gap(span_of(quantities.numbers(m)), reach))
        elif custom:
            usual = usual or custom
        elif not doubt:
            usual = "." if options.separator == "," else mark
            question = Message(
                "On line {line}, {column} holds “{value}”. Which is the decimal mark?",
                **column.where(rows[0], lines),
            )
            doubt = Doubt("decimal", question, (usual, OTHER[usual]))
    for column in columns:
        if column.quantities and not column.decimal and usual:
            column.decimal = column.quantities.mark(usual)
        elif column.holds == "floats":
            column.decimal = usual
    return usual or next((column.decimal for column in used if column.decimal), None), doubt


def _custom(mark: Decimal, quantities: Quantities, separator: str) -> Decimal | None:
    """The decimal mark that is customary where cells such as 1.234 or 1,234 hold `mark`."""
    if quantities.currency in ("$", "US$", "£", "¥", "￥"):
        return "."
    if (mark == ",") == (separator == ";"):
        return mark  # semicolons go with decimal commas, and the other separators with points
    short, long = (quantities.digits.str.contains(rf"^-?\d{{{n}}}$").any() for n in ("3", "4,"))
    return "." if separator == "," and short and not long else None  # 950 beside "1,234"


def _settle_order(
    columns: list[ParsedColumn], used: list[ParsedColumn], lines: Rows, given: DateOrder | None
) -> tuple[DateOrder | None, Doubt | None]:
    for column in used:
        if column.dates and column.wanted.open_orders:
            # Dates keep their true distance from the model's only day, however that was meant.
            dates = column.dates
            spelt = dates.get(None, dates.get("dmy") if column.has_points else None)
            column.dates = {
                order: (dates[order] if spelt is None else spelt) + shift
                for order, shift in column.wanted.open_orders
                if spelt is not None or order in dates
            }
    ranked = {one: _likeliest_orders(one) for one in columns if one.dates and None not in one.dates}
    known = [one.wanted.date_order for one in ranked if not one.wanted.open_orders]
    shown = [orders[0] for orders in ranked.values() if len(orders) == 1]
    usual, doubts = next(filter(None, [given, *known, *shown]), None), []
    # Within one day, the order changes no difference in time. It does against a model's dates.
    days = (one.dates[orders[0]] // DAY for one, orders in ranked.items())
    ends = {end for each in days for end in (np.nanmin(each), np.nanmax(each))}
    is_one_day = len(ends) == 1 < len(lines) and not used[0].expected
    for column, orders in ranked.items():
        found = {order: _found(seconds) for order, seconds in column.dates.items()}
        wanted = None if given or column.wanted.open_orders else column.wanted.date_order
        # The file's usual order holds, unless another reads the same cells and more.
        own = found[orders[0]]
        is_usual = usual in found and ((found[usual] & ~own).any() or (found[usual] == own).all())
        column.order = order = wanted if wanted in found else usual if is_usual else orders[0]
        for rival in () if given or column not in used else filter(None, found):
            disputed = found[rival] & ~found[order] & (rival != "ymd")  # the file mixes orders
            if disputed.any() and wanted:
                raise UserError(
                    "On line {line}, {column} holds “{value}”, but the model's dates were in the "
                    "order {order}. If this file's order differs, give it with {option}.",
                    order=wanted,
                    option=OptionName("date_order"),
                    **column.where(disputed.argmax(), lines),
                )
            if not usual and rival in orders and not is_one_day:
                disputed |= np.abs(column.dates[rival] - column.dates[order]) > 0
            if disputed.any():
                question = Message(
                    "On line {line}, {column} holds “{value}”. In which order are the dates?",
                    **column.where(disputed.argmax(), lines),
                )
                doubts.append(Doubt("date_order", question, tuple(dict.fromkeys([*orders, rival]))))
        if not usual and is_one_day:
            shifts = [(o, float(np.nanmax(column.dates[order] - column.dates[o]))) for o in orders]
            column.open_orders = tuple(shifts) if any(shift for _, shift in shifts) else ()
    return usual or next((one.order for one in ranked), None), next(iter(doubts), None)


def _likeliest_orders(column: ParsedColumn) -> list[DateOrder]:
    """The orders that nothing in the column speaks against, the most usual first."""
    spelling, expected = column.cells.drop_nulls()[0], column.expected
    counts = {order: _found(seconds).sum() for order, seconds in column.dates.items() if order}
    orders = [order for order in counts if counts[order] == max(counts.values())]

    def merit(order: DateOrder) -> tuple[bool, ...]:
        seconds = with_centuries(column.dates[order], column.cells, order, None)
        is_brief = expected and expected.high - expected.low < 5 * DAY  # a log that goes on
        is_near = bool(expected and is_brief and np.nanmin(abs(seconds - expected.high)) < 5 * DAY)
        is_customary = order == "dmy" and column.has_points and not column.wanted.open_orders
        return is_regular(seconds), is_customary, is_near, order != "ymd" or "/" not in spelling[:6]

    merits = {order: merit(order) if orders[1:] else () for order in orders}
    best = [order for order in orders if merits[order] == max(merits.values())]
    return sorted(best, key="mdy".__ne__) if re.search("(?i)[ap]m$", spelling) else best


def _settle_minutes(column: ParsedColumn, lines: Rows, options: ReadOptions) -> Doubt | None:
    times = column.times
    if not times or not times.two_parts.any():
        return None
    if options.time_format in ("h:mm", "mm:ss"):
        column.minutes_first = options.time_format == "mm:ss"
    elif column.wanted.minutes_first is not None:
        column.minutes_first = column.wanted.minutes_first
    elif column.wanted.time and (reach := trained_span(column.expected)):
        spans = {first: span_of(times.values(first)[times.two_parts]) for first in (False, True)}
        is_clock = column.wanted.time == "clock"
        column.minutes_first = gap(spans[True], reach) + is_clock < gap(spans[False], reach)
    elif (evident := times.minutes_first(f"{column.name} {column.unit}")) is not None:
        column.minutes_first = bool(evident)
    else:
        column.minutes_first = False
        question = Message(
            "On line {line}, {column} holds “{value}”. Is that hours or minutes first?",
            **column.where(times.two_parts.argmax(), lines),
        )
        return Doubt("time_format", question, ("h:mm", "mm:ss"))
    return None
