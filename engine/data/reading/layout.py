"""Locating the table in a text: its separator, its heading, and its first and last line."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import polars as pl

from ...text import UserError
from .header import HeaderLines, find_heading, titles
from .lines import BLOCK, Lines, is_aligned
from .options import GAPS, SPACES, UNSEPARATED, OptionName, ReadOptions
from .rows import NUMBER, TEXT, LineSample, Row, RowPattern, find_extent, worth
from .vocabulary import VALUE_START

_SEPARATORS = ("\t", ";", ",", "|", UNSEPARATED, SPACES, GAPS)  # the earlier wins a tie
_SAMPLE_SIZES = (400, 3_200, 25_600)
_MOST_TABLES = 50
_MOST_BREAKS = 200
_UNSPLIT = re.compile(r"[,;|\t]")


@dataclass(frozen=True)
class Layout:
    separator: str
    shape: RowPattern
    heading: HeaderLines
    first: int
    last: int
    rows: list[Row]  # the data rows of the sample
    names: list[str]  # one for each column; empty if it has none
    units: list[str]
    row_names: bool  # the header is one name short, and the first column goes without
    tables: tuple[tuple[int, int], ...] = ()  # the first and last line of each in the file
    number: int = 1  # its place among them
    is_certain: bool = True  # every line at which a table could end was examined

    @property
    def top(self) -> int:
        return min([self.first, *(row.line for row in self.heading.rows)])

    @cached_property
    def fitting(self) -> list[Row]:
        return [row for row in self.rows if self.shape.fits(row)]


def locate(
    lines: Lines, options: ReadOptions, pulse: Callable[[], None], thoroughly: bool
) -> Layout:
    """Look at both ends of the text, and further in unless one table spans what lies between."""
    start, end = _bounds(lines, options)
    is_placed = bool(options.header_line or options.first_line or options.last_line)
    breaks: list[int] | None = None
    for size in (_SAMPLE_SIZES[0], *_SAMPLE_SIZES):
        sample, layouts = LineSample.of(lines, start, end, size, breaks or ()), []
        for separator in [options.separator] if options.separator else _plausible(sample):
            pulse()
            rows = sample.rows(separator, options.missing or ())
            if layout := _arrange(rows, separator, options, end):
                layouts.append((layout, rows))
        best, rows = max(layouts, key=lambda pair: _merit(pair[0]), default=(None, []))
        tables = [] if not best else [best] if is_placed else _all_tables(best, rows, options)
        spanned = all(
            any(one.first < gap.start and one.last >= gap.stop for one in tables)
            for gap in sample.gaps
        )
        is_certain = not sample.gaps or breaks is not None or bool(options.last_line)
        if spanned and (is_certain or not (thoroughly or (options.table or 1) > 1)):
            break
        if breaks is None:
            breaks = _breaks(lines, start, end, best.separator if best else ",")
    if not best:
        raise UserError("There are no rows of data to read.")
    number = 1 if is_placed else options.table or _main_table(tables, best)
    if not 0 < number <= len(tables):
        raise UserError(
            "There is no table {number}: the file has {count:table|tables}.",
            number=number,
            count=len(tables),
        )
    best = tables[number - 1]
    if not options.first_line and any(best.top == gap.stop for gap in sample.gaps):
        raise UserError(
            "Cannot find where the data begins. Give its first line ({option}).",
            option=OptionName("first_line"),
        )
    if not options.last_line and any(best.last == gap.start - 1 for gap in sample.gaps):
        raise UserError(
            "Cannot find where the data ends. Give its last line ({option}).",
            option=OptionName("last_line"),
        )
    spans = tuple((one.first, one.last) for one in tables)
    if is_placed and (best.top > 3 or best.last < lines.count - 2):  # so that others can be offered
        unplaced = ReadOptions(separator=best.separator, missing=options.missing)
        with suppress(UserError):
            others = locate(lines, unplaced, pulse, thoroughly=True).tables
            number = next((n for n, (a, b) in enumerate(others, 1) if a <= best.first <= b), 0)
            spans = others if number else spans
    return replace(best, tables=spans, number=number or 1, is_certain=is_certain)


def _breaks(lines: Lines, start: int, end: int, separator: str) -> list[int]:
    """The lines at which rows of values begin or end, or take on another width for a while."""
    text = pl.col("text")
    mark = r"\s+" if is_aligned(separator) else rf"\x{ord(separator):02x}"
    bare = text.str.replace_all('"[^"]*"', "x").str.strip_chars(
        None if is_aligned(separator) else ""
    )
    valued = text.str.contains(rf'(?:^|{mark})[\s"]*{VALUE_START}')
    found = []
    for first, _, block in lines.blocks(start, end, BLOCK):
        frame = pl.Series("text", [block.decode()]).str.split("\n").explode().to_frame()
        frame = frame.with_row_index("line", first).filter(text.str.contains(r"[^\s,;|]"))
        # Lines without values count once for each wording, however often a fault is logged.
        marks = pl.when(valued).then(bare.str.count_matches(mark))
        found.append(frame.select("line", width=marks, words=pl.when(~valued).then(text.hash())))
    frame = pl.concat(found)
    width = pl.col("width")
    worded = frame.filter(
        width.is_null(), width.shift(-1).is_not_null() | width.shift().is_not_null()
    )
    lasting = (width == width.shift(-1)) & (width == width.shift(-2))
    rewidened = frame.drop_nulls("width").filter(lasting).filter(width != width.shift())
    worded = worded.unique("words", keep="first", maintain_order=True)
    return [line for part in (worded, rewidened) for line in part["line"].head(_MOST_BREAKS)]


def _all_tables(best: Layout, rows: list[Row], options: ReadOptions) -> list[Layout]:
    """The table, and those with a header of their own in the rows above and below it."""
    tables, pending = [best], [(best, rows)]
    while pending and len(tables) < _MOST_TABLES:
        table, rows = pending.pop()
        above = [row for row in rows if row.line < table.top]
        for rest in above, [row for row in rows if row.line > table.last]:
            if not any(a.values and b.values and a.width == b.width for a, b in pairwise(rest)):
                continue
            if other := _arrange(rest, best.separator, options, rest[-1].end):
                header = other.heading.header
                is_named = header and header.filled >= other.shape.width / 2
                if other.shape.values and len(other.fitting) > (1 if is_named else 24):
                    tables.append(other)
                if len(other.fitting) > 1:
                    pending.append((other, rest))
    return sorted(tables, key=lambda table: table.first)


def _main_table(tables: list[Layout], best: Layout) -> int:
    """The number of the first table that is more than a list of settings before the data."""
    lengths = [one.last - one.first + 1 for one in tables]
    for number, (one, length) in enumerate(zip(tables, lengths, strict=True), 1):
        is_like = one.names == best.names or len(one.shape.values) >= min(2, len(best.shape.values))
        is_long = length >= max(10, min(max(lengths) / 5, 100))
        is_long |= length >= max(lengths) / 5 and one.shape.values == best.shape.values
        if is_like and (is_long or one.names == best.names) and (one is best or one.heading.header):
            return number
    return next(number for number, one in enumerate(tables, 1) if one is best)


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
    margin = (options.header_rows or 1) - 1 if options.header_line else 10
    anchored = options.header_line or options.first_line
    return max(min(given) - margin, 1) if anchored else 1, end


def _plausible(sample: LineSample) -> list[str]:
    likely = [UNSEPARATED, SPACES] if sample.holds("\t\t") else [UNSEPARATED]
    return [mark for mark in _SEPARATORS if mark in likely or sample.holds(mark)]


def _arrange(rows: list[Row], separator: str, options: ReadOptions, end: int) -> Layout | None:
    """The table that this separator would give."""
    anchor = options.first_line or (options.header_line and options.header_line + 1) or 0
    open_rows = [row for row in rows if row.line >= anchor and row.line != options.units_line]
    if not open_rows:
        return None
    shape = RowPattern.of(open_rows, from_top=anchor > 0)
    body = find_extent(open_rows, shape)
    above = [row for row in rows if row.line < (options.first_line or body[0].line)]
    heading = find_heading(above, body, shape, separator, options)
    first = options.first_line or _first_line(heading, above, body, shape)
    last = min(rows[-1].end, end) if options.last_line else body[-1].end
    data = [row for row in rows if first <= row.line <= last]
    if not data:
        return None
    named = titles(heading, data, shape, separator)
    return Layout(separator, shape, heading, first, last, data, *named)


def _first_line(heading: HeaderLines, above: list[Row], body: list[Row], shape: RowPattern) -> int:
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
