"""Locating the table in a text: its separator, its heading, and its first and last line."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import polars as pl
from msgspec.structs import replace as with_options

from ...text import UserError
from .extent import find_extent, side_by_side
from .header import HeaderLines, find_heading, titles
from .lines import BLOCK, Lines, is_aligned
from .options import GAPS, SPACES, UNSEPARATED, OptionName, ReadOptions
from .rows import NUMBER, TEXT, LineSample, Row, RowPattern, cropped
from .vocabulary import VALUE_START

_SEPARATORS = ("\t", ";", ",", "|", UNSEPARATED, SPACES, GAPS)  # the earlier wins a tie
_SAMPLE_SIZES = (400, 3_200, 25_600)
_MOST_TABLES = 50
_MOST_BREAKS = 200
_UNSPLIT = re.compile(r"[,;|\t]|^[-\d.]+ +[-\d.]+(?: |$)")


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
    columns: str | None  # as in the options, if it takes only some of the file's
    tables: tuple["Layout", ...] = ()  # all of the file's
    number: int = 1  # its place among them
    is_certain: bool = True  # every line at which a table could end was examined

    @property
    def top(self) -> int:
        return min([self.first, *(row.line for row in self.heading.rows)])

    @cached_property
    def fitting(self) -> list[Row]:
        return [row for row in self.rows if self.shape.fits(row)]

    def holds(self, other: "Layout") -> bool:
        return self.first <= other.first <= self.last and self.columns == other.columns


def locate(
    lines: Lines, options: ReadOptions, pulse: Callable[[], None], thoroughly: bool
) -> Layout:
    """Look at both ends of the text, and further in unless one table spans what lies between."""
    start, end = _bounds(lines, options)
    is_placed = bool(options.header_line or options.first_line or options.last_line)
    breaks: list[int] | None = None
    for size in (_SAMPLE_SIZES[0], *_SAMPLE_SIZES):
        sample = LineSample.of(lines, start, end, size, breaks or ())
        best, rows = _best_separated(sample, options, end, pulse)
        stacked = [] if not best else [best] if is_placed else _stacked(best, rows, options)
        spanned = all(
            any(one.first < gap.start and one.last >= gap.stop for one in stacked)
            for gap in sample.gaps
        )
        is_certain = not sample.gaps or breaks is not None or bool(options.last_line)
        if spanned and (is_certain or not (thoroughly or (options.table or 1) > 1)):
            break
        if breaks is None:
            breaks = _breaks(lines, start, end, best.separator if best else ",")
    if not best:
        raise UserError("There are no rows of data to read.")
    main = _main_table(stacked, best)
    tables = [part for one in stacked for part in _parts(one, rows, options)]
    number = next(n for n, one in enumerate(tables, 1) if one.last >= main.first)
    number = number if is_placed else options.table or number
    if not 0 < number <= len(tables):
        raise UserError(
            "There is no table {number}: the file has {count:table|tables}.",
            number=number,
            count=len(tables),
        )
    best = _within(tables[number - 1], sample.gaps, options)
    if is_placed and (best.columns or best.top > 3 or best.last < lines.count - 2):
        unplaced = ReadOptions(separator=best.separator, missing=options.missing)
        with suppress(UserError, StopIteration):  # so that the others can be offered
            others = locate(lines, unplaced, pulse, thoroughly=True).tables
            tables, number = (
                list(others),
                next(n for n, one in enumerate(others, 1) if one.holds(best)),
            )
    return replace(best, tables=tuple(tables), number=number, is_certain=is_certain)


def _best_separated(
    sample: LineSample, options: ReadOptions, end: int, pulse: Callable[[], None]
) -> tuple[Layout | None, list[Row]]:
    """The most convincing table that any separator gives, and the sample's rows as it cuts them."""
    likely = [UNSEPARATED, SPACES] if sample.holds("\t\t") else [UNSEPARATED]
    plausible = (mark for mark in _SEPARATORS if mark in likely or sample.holds(mark))
    layouts: list[tuple[Layout, list[Row]]] = []
    for separator in [options.separator] if options.separator else plausible:
        if separator == UNSEPARATED and any(_is_plain(*pair) for pair in layouts):
            break  # blanks lie within its cells, as in 1.5 kg
        pulse()
        rows = cropped(sample.rows(separator, options.missing or ()), options.column_range)
        if layout := _arrange(rows, separator, options, end):
            layouts.append((layout, rows))
    return max(layouts, key=lambda pair: _merit(pair[0]), default=(None, []))


def _is_plain(layout: Layout, rows: list[Row]) -> bool:
    """Whether nearly all rows are cut cleanly, under a name for each column."""
    header, shape = layout.heading.header, layout.shape
    clean = sum(not _looks_unsplit(row, layout.separator) for row in layout.fitting)
    is_named = header is not None and header.width == shape.width > 1
    return is_named and bool(shape.values) and clean + 1 >= 0.8 * len(rows)


def _within(table: Layout, gaps: tuple[range, ...], options: ReadOptions) -> Layout:
    """The table, unless it begins or ends somewhere in the lines that were not sampled."""
    for gap in gaps:
        if table.top == gap.stop and not options.first_line:
            raise UserError(
                "Cannot find where the data begins. Give its first line ({option}).",
                option=OptionName("first_line"),
            )
        if table.last == gap.start - 1 and table.columns:  # beside a longer table, it turns blank
            return replace(table, last=gap.stop - 1)
        if table.last == gap.start - 1 and not options.last_line:
            raise UserError(
                "Cannot find where the data ends. Give its last line ({option}).",
                option=OptionName("last_line"),
            )
    return table


def _parts(table: Layout, rows: list[Row], options: ReadOptions) -> list[Layout]:
    """The table, or those that stand side by side in it."""
    # Names that only one of the tables has on this line do not pass for a header of all.
    above = [row for row in rows if row.line == table.first - 1 and row.filled > max(row.values, 1)]
    header = table.heading.header or next(iter(above), None)
    spans = side_by_side([header, *table.rows], table.shape.width) if header else []
    if not header or len(spans) < 2 or options.column_range:
        return [table]
    rows = [row for row in rows if min(table.top, header.line) <= row.line <= table.last]
    parts = (
        _arrange(
            cropped(rows, span),
            table.separator,
            with_options(options, column_range=span),
            table.last,
        )
        for span in spans
    )
    return [part for part in parts if part and part.shape.values] or [table]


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
        marks = pl.when(valued).then(bare.str.count_matches(mark))
        found.append(frame.select("line", width=marks, words=pl.when(~valued).then(text.hash())))
    frame = pl.concat(found)
    width = pl.col("width")
    worded = frame.filter(
        width.is_null(), width.shift(-1).is_not_null() | width.shift().is_not_null()
    )
    lasting = (width == width.shift(-1)) & (width == width.shift(-2))
    rewidened = frame.drop_nulls("width").filter(lasting).filter(width != width.shift())
    # Each wording comes before any repeat, however often a fault is logged.
    turn = pl.int_range(pl.len()).over("words")
    worded = worded.filter(turn < _MOST_TABLES).sort(turn, "line")
    return [line for part in (worded, rewidened) for line in part["line"].head(_MOST_BREAKS)]


def _stacked(best: Layout, rows: list[Row], options: ReadOptions) -> list[Layout]:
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


def _main_table(tables: list[Layout], best: Layout) -> Layout:
    """The first table that is more than a list of settings, or a false start, before the data."""
    fair = max(one.last - one.first + 1 for one in tables) / 5
    for one in tables:
        is_same = one.names == best.names
        least = min(fair, 10 if is_same else 100)
        if one.shape.values != best.shape.values and not is_same:
            least = max(least, 10)
        is_like = is_same or len(one.shape.values) >= min(2, len(best.shape.values))
        if is_like and one.last - one.first + 1 >= least and (one is best or one.heading.header):
            return one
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
    margin = (options.header_rows or 1) - 1 if options.header_line else 10
    anchored = options.header_line or options.first_line
    return max(min(given) - margin, 1) if anchored else 1, end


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
    return Layout(separator, shape, heading, first, last, data, *named, options.column_range)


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
    merit = sum(row.worth * (0.3 if _looks_unsplit(row, separator) else 1) for row in rows)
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
