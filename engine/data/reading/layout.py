"""Locating the table in a text: its separator, its heading, and its first and last line."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from ...text import UserError
from .extent import find_extent
from .heading import Heading, find_heading
from .lines import Lines
from .names import titles
from .options import GAPS, SPACES, UNSEPARATED, ReadOptions
from .sample import NUMBER, TEXT, Row, Sample
from .shape import Shape, worth
from .splitting import is_aligned

_SEPARATORS = ("\t", ";", ",", "|", UNSEPARATED, SPACES, GAPS)  # the earlier wins a tie
_SAMPLE_SIZES = (400, 3_200, 25_600)
_UNSPLIT = re.compile(r"[,;|\t]")


@dataclass(frozen=True)
class Layout:
    separator: str
    shape: Shape
    heading: Heading
    first: int
    last: int
    rows: list[Row]  # the data rows of the sample
    names: list[str]  # one for each column; empty if it has none
    units: list[str]
    row_names: bool  # the header is one name short, and the first column goes without

    @cached_property
    def fitting(self) -> list[Row]:
        return [row for row in self.rows if self.shape.fits(row)]


def locate(lines: Lines, options: ReadOptions, pulse: Callable[[], None]) -> Layout:
    """Look at both ends of the text, and further in until the table spans what lies between."""
    start, end = _bounds(lines, options)
    for size in _SAMPLE_SIZES:
        sample, layouts = Sample.of(lines, start, end, size), []
        for separator in [options.separator] if options.separator else _plausible(sample):
            pulse()
            if layout := _arrange(sample, separator, options):
                layouts.append(layout)
        best, gap = max(layouts, key=_merit, default=None), sample.gap
        if not gap or (best and best.first < gap.start and best.last >= gap.stop):
            break
    if best is None:
        raise UserError("There are no rows of data to read.")
    if gap and best.first >= gap.stop and not options.first_line:
        raise UserError("Cannot find where the data begins. Give its first line (--first-line).")
    if gap and best.last == gap.start - 1 and not options.last_line:
        raise UserError("Cannot find where the data ends. Give its last line (--last-line).")
    return best


def _bounds(lines: Lines, options: ReadOptions) -> tuple[int, int]:
    """The lines that the options leave to be searched."""
    if not lines.count:
        raise UserError("There are no rows of data to read.")
    heading = [line for line in (options.header_line, options.units_line) if line]
    given = heading + ([options.first_line] if options.first_line else [])
    end = min(options.last_line or lines.count, lines.count)
    for line in given:
        if not 0 < line <= end:
            raise UserError(
                "Line {line} is outside the data, lines 1 to {end}.", line=line, end=end
            )
    if end < 1 or (options.first_line and max(heading, default=0) >= options.first_line):
        raise UserError("The header and the units must stand above the first line of data.")
    margin = 0 if options.header_line else 10
    anchored = options.header_line or options.first_line
    return max(min(given) - margin, 1) if anchored else 1, end


def _plausible(sample: Sample) -> list[str]:
    likely = [UNSEPARATED, SPACES] if sample.holds("\t\t") else [UNSEPARATED]
    return [mark for mark in _SEPARATORS if mark in likely or sample.holds(mark)]


def _arrange(sample: Sample, separator: str, options: ReadOptions) -> Layout | None:
    """The table that this separator would give."""
    rows = sample.rows(separator, options.missing or ())
    anchor = options.first_line or (options.header_line and options.header_line + 1) or 0
    open_rows = [row for row in rows if row.line >= anchor and row.line != options.units_line]
    if not open_rows:
        return None
    shape = Shape.of(open_rows, from_top=anchor > 0)
    body = find_extent(open_rows, shape)
    above = [row for row in rows if row.line < (options.first_line or body[0].line)]
    heading = find_heading(above, body, shape, separator, options)
    first = options.first_line or _first_line(heading, above, body, shape)
    last = max(rows[-1].end, sample.gap.stop) if options.last_line else body[-1].end
    data = [row for row in rows if first <= row.line <= last]
    if not data:
        return None
    named = titles(heading.header, heading.units, data, shape, separator)
    return Layout(separator, shape, heading, first, last, data, *named)


def _first_line(heading: Heading, above: list[Row], body: list[Row], shape: Shape) -> int:
    if heading.rows:
        end = max(row.end for row in heading.rows)
        rows = [row for row in above if shape.may_continue(row) or shape.agreements(row)]
        rows = [row for row in rows if not shape.is_comment(row) and not shape.is_summary(row)]
        return next((row.line for row in rows + body if row.line > end), end + 1)
    first = next((row for row in body if row.width >= shape.width), body[0]).line
    for row in reversed(above):
        if row.end + 1 == first and shape.may_continue(row) and row.filled > 1:
            first = row.line
    return first


def _merit(layout: Layout) -> float:
    """How convincing a table is. Text that still holds separators was probably split wrongly."""
    shape, separator, header = layout.shape, layout.separator, layout.heading.header
    if shape.width == 1 and separator != UNSEPARATED:
        return 0.0
    rows = layout.fitting
    merit = sum(worth(row) * (0.3 if _looks_unsplit(row, separator) else 1) for row in rows)
    if header and shape.values:
        merit *= 4 if _is_well_headed(layout, header) else 1.1
    if is_aligned(separator):  # any prose splits at its spaces
        every_line = header and header.line == 1 and len(rows) == len(layout.rows) > 2
        merit *= 0.6 if shape.values or every_line else 0.1
    return merit


def _is_well_headed(layout: Layout, header: Row) -> bool:
    """Whether the header matches the data too well to be a title."""
    shape = layout.shape
    if layout.separator == UNSEPARATED:
        return not _UNSPLIT.search(header.text)
    if not is_aligned(layout.separator):
        return header.width == shape.width
    touches = layout.first == max(row.end for row in layout.heading.rows) + 1
    even = all(row.width == shape.width for row in layout.rows)
    return touches and (even or "\t" not in shape.run[0].text)


def _looks_unsplit(row: Row, separator: str) -> bool:
    if separator == UNSEPARATED and row.kinds == NUMBER:
        return " " in row.cells[0] or "\t" in row.cells[0]
    cells = (cell for cell, kind in zip(row.cells, row.kinds, strict=True) if kind == TEXT)
    return TEXT in row.kinds and any(_UNSPLIT.search(c) and f'"{c}"' not in row.text for c in cells)
