"""Deciding the decimal mark and the order of dates from the whole file, or doubting them."""

from collections.abc import Iterable

import numpy as np

from ...arrays import Rows
from ...text import Message
from .dates import is_regular
from .drafts import Draft
from .numbers import AMBIGUOUS, OTHER, Numerals
from .options import OPTIONS, DateOrder, Decimal, ReadOptions
from .outcome import Doubt


def settle(
    drafts: list[Draft], lines: Rows, options: ReadOptions
) -> tuple[Decimal, DateOrder | None, tuple[Doubt, ...]]:
    """The decimal mark and the order of dates, where the options leave them open."""
    decimal, order = options.decimal, options.date_order
    decimal_doubt = order_doubt = None
    if not decimal:
        decimal, decimal_doubt = _settle_decimal(drafts, lines, options.separator or "")
    if not order:
        order, order_doubt = _settle_order(drafts, lines)
    return decimal, order, tuple(filter(None, (decimal_doubt, order_doubt)))


def _settle_decimal(
    drafts: list[Draft], lines: Rows, separator: str
) -> tuple[Decimal, Doubt | None]:
    """The mark that most cells need. If none needs either, custom decides or there is a doubt."""
    columns = [(draft, draft.numerals) for draft in drafts if draft.numerals]
    votes = {mark: sum(numerals.votes(mark) for _, numerals in columns) for mark in OTHER}
    if any(votes.values()):
        return max(votes, key=lambda mark: votes[mark]), None
    customs: list[Decimal] = []
    for draft, numerals in columns:
        for mark in OTHER:
            holds_mark = numerals.digits.str.contains(mark, literal=True)
            rows = (holds_mark & numerals.digits.str.contains(AMBIGUOUS)).arg_true()
            if rows.is_empty():
                continue
            if custom := _custom(mark, numerals, separator):
                customs.append(custom)
                continue
            assumed: Decimal = "." if separator == "," else mark
            message = Message(
                "On line {line}, “{value}” in {column} could have decimals or thousands. "
                "Choose the decimal mark: --decimal point or --decimal comma.",
                line=int(lines[rows[0]]),
                value=draft.cells[rows[0]],
                column=draft.name,
            )
            return assumed, _doubt("decimal", message, [assumed, OTHER[assumed]])
    return customs[0] if customs else ".", None


def _custom(mark: Decimal, numerals: Numerals, separator: str) -> Decimal | None:
    """The decimal mark that is customary where cells such as 1.234 or 1,234 hold `mark`."""
    if numerals.unit in ("$", "US$", "£", "¥", "￥"):
        return "."
    if (mark == ",") == (separator == ";"):
        return mark  # semicolons go with decimal commas, and the other separators with points
    short, long = (numerals.digits.str.contains(rf"^-?\d{{{n}}}$").any() for n in ("3", "4,"))
    return "." if separator == "," and short and not long else None  # 950 beside "1,234"


def _settle_order(drafts: list[Draft], lines: Rows) -> tuple[DateOrder | None, Doubt | None]:
    """The order that reads most dates, and a doubt if another would read them differently."""
    columns = [draft for draft in drafts if draft.holds == "dates" and None not in draft.seconds]
    if not columns:
        return None, None
    orders = [o for o in columns[0].seconds if o and all(o in other.seconds for other in columns)]
    chosen, *tied = _likeliest(orders, columns)
    seconds = {o: np.concatenate([one.seconds[one.order(o)] for one in columns]) for o in orders}
    for rival in orders:
        if rival in tied:
            disputed = np.abs(seconds[rival] - seconds[chosen]) > 0
        else:  # the file may mix day-first and month-first dates
            disputed = np.isnan(seconds[chosen]) & ~np.isnan(seconds[rival]) & (rival != "ymd")
        if disputed.any():
            index, row = divmod(int(disputed.argmax()), len(lines))
            message = Message(
                "On line {line}, “{value}” in {column} leaves the order of day and month open. "
                "Choose it: --date-order {first} or --date-order {second}.",
                line=int(lines[row]),
                value=columns[index].cells[row],
                column=columns[index].name,
                first=chosen,
                second=rival,
            )
            return chosen, _doubt("date_order", message, dict.fromkeys([chosen, rival, *tied]))
    return chosen, None


def _likeliest(orders: list[DateOrder], columns: list[Draft]) -> list[DateOrder]:
    column = columns[0]
    counts = {o: sum(np.isfinite(one.seconds[o]).sum() for one in columns) for o in orders}
    best = [order for order, count in counts.items() if count == max(counts.values())]
    best = [order for order in best if is_regular(column.seconds[order])] or best
    spelling = column.cells.drop_nulls()[0][:6]
    if "." in spelling and "dmy" in best:
        return ["dmy"]  # points are a European spelling
    return [order for order in best if order != "ymd" or "/" not in spelling] or best


def _doubt(field: str, message: Message, values: Iterable[str]) -> Doubt:
    choices = {choice.value: choice for choice in OPTIONS[field].choices}
    return Doubt(field, message, tuple(choices[value] for value in values))
