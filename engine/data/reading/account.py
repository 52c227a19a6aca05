"""Telling the user which lines were left out, and what was assumed about the layout."""

from collections.abc import Iterator

import numpy as np

from ...arrays import Rows, stretches
from ...text import Message, first_few
from .body import Body
from .layout import Layout
from .lines import Lines
from .options import OPTIONS, DateOrder, Decimal
from .outcome import Skipped
from .sifting import SKIPS, Oddity

_MOST_RANGES = 1000  # for each reason
_RANGES_IN_A_NOTE = 8
_ABOVE = Message("text above the table")
_BELOW = Message("text below the table")


def skipped_lines(lines: Lines, layout: Layout, body: Body) -> tuple[list[Skipped], list[Message]]:
    """The ranges in the order of the file, and a note for each reason."""
    above = np.arange(1, layout.first)
    for row in (layout.heading.header, layout.heading.units):
        if row:
            above = above[(above < row.line) | (above > row.end)]
    groups = [
        (_ABOVE, above),
        *((SKIPS[odd], numbers) for odd, numbers in sorted(body.odd.items()) if odd in SKIPS),
        (_BELOW, np.arange(layout.last + 1, lines.count + 1)),
    ]
    skipped, notes = [], []
    for reason, numbers in groups:
        if not len(numbers):
            continue
        if reason in (_ABOVE, _BELOW) and not any(
            lines.between(*span).strip(b' \t\r\n,;|"') for span in _ranges(numbers)
        ):
            reason = SKIPS[Oddity.BLANK]
        else:
            notes.append(
                Message(
                    "Skipped {count:line|lines} ({lines}): {reason}.",
                    count=len(numbers),
                    lines=_spell(numbers),
                    reason=reason,
                )
            )
        skipped += [Skipped(first, last, reason) for first, last in _ranges(numbers)]
    return sorted(skipped, key=lambda one: one.first), notes


def layout_notes(layout: Layout, body: Body) -> Iterator[Message]:
    header, units = layout.heading.header, layout.heading.units
    if not header:
        yield Message("There is no header, so the columns are named by their positions.")
    elif header.values >= header.filled / 2:
        yield Message("The numbers on line {line} are taken as column names.", line=header.line)
    if header and layout.row_names:
        yield Message(
            "The header on line {line} is one name short, so the first column goes unnamed.",
            line=header.line,
        )
    if units:
        yield Message("Line {line} is taken as the units of the columns.", line=units.line)
    if (short := body.odd.get(Oddity.SHORT)) is not None:
        yield Message(
            "Too few cells on {count:line|lines} ({lines}): the last columns are left empty.",
            count=len(short),
            lines=_spell(short),
        )
    if (trailing := body.odd.get(Oddity.TRAILING)) is not None:
        yield Message(
            "Text after the last column is ignored on {count:line|lines} ({lines}).",
            count=len(trailing),
            lines=_spell(trailing),
        )


def convention_notes(decimal: Decimal, order: DateOrder | None) -> Iterator[Message]:
    if decimal == ",":
        yield Message("Numbers are read with a decimal comma, and points as marking thousands.")
    for choice in OPTIONS["date_order"].choices:
        if choice.value == order:
            yield Message("Dates are read in this order: {order}.", order=choice.label)


def _ranges(numbers: Rows) -> list[tuple[int, int]]:
    firsts, lasts = stretches(numbers)
    return list(zip(firsts[:_MOST_RANGES].tolist(), lasts[:_MOST_RANGES].tolist(), strict=True))


def _spell(numbers: Rows) -> str:
    spans = [str(first) if first == last else f"{first}–{last}" for first, last in _ranges(numbers)]
    return first_few(spans, _RANGES_IN_A_NOTE)
