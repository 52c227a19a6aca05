"""Reading the rows of a located table, block by block, and telling which lines gave none.

A block that is regular goes through the CSV parser of polars, straight into floats where the
sample shows plain numbers. Any other block is split by patterns, and stays text.
"""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import cast

import numpy as np
import polars as pl

from ...arrays import Rows, stretches
from ...text import Message, UserError, first_few
from ..table import Decimal
from .layout import Layout
from .lines import BLOCK, Lines, count_of, fill_holes, find_cuts, is_aligned, split, with_tabs
from .options import OptionName, check_size, column_range
from .quantities import EXACT, RESPELT, from_floats, plain_pattern, to_floats
from .results import Skipped
from .rows import ABSENT, EMPTY, RowPattern
from .vocabulary import COMMENT, FAULT, MISSING, TOTAL, VALUE_START

Irregularity = IntEnum("Irregularity", "BLANK REPEATED REMARK OVERFULL SHORT TRAILING WORDS")
SKIPS = {  # rows with the other oddities are kept
    Irregularity.BLANK: Message("blank"),
    Irregularity.REPEATED: Message("the header again"),
    Irregularity.REMARK: Message("a remark or a total among the data"),
    Irregularity.OVERFULL: Message("more cells than the table has columns"),
}
_VALUE = f"^{VALUE_START}"
_MOST_RANGES = 1000  # for each reason
_RANGES_IN_A_NOTE = 8
_ABOVE = Message("text above the table")
_BELOW = Message("text below the table")


@dataclass(frozen=True)
class Body:
    columns: list[pl.Series]  # Float64 or String
    lines: Rows
    odd: dict[Irregularity, Rows]  # the lines that have each irregularity

    @property
    def may_hold_a_break(self) -> bool:
        """Whether some lines could be the end of one table or the start of another."""
        return bool(set(self.odd) - {Irregularity.BLANK})


def read_body(
    lines: Lines,
    layout: Layout,
    mark: Decimal | None,
    as_text: Collection[int],
    progress: Callable[[float], None] = lambda _: None,
    *,
    all_data: bool = False,
) -> Body:
    """`mark` is the decimal mark, if it is known already. The columns `as_text` stay text.
    `all_data` says that an earlier pass found no odd line."""
    count, width = layout.last - layout.first + 1, len(layout.names)
    check_size(count, width)
    reader = _BlockReader(layout, mark, as_text)
    pieces: list[list[pl.Series]] = [[] for _ in range(width)]
    kept, odd = [], []
    for first, last, block in lines.blocks(layout.first, layout.last, BLOCK):
        progress((first - layout.first) / count)
        frame = reader.read(block, first, last)
        if not all_data:
            frame = reader.with_oddities(frame)
        if frame["odd"].null_count() < len(frame):
            odd.append(frame.select("line", "odd").drop_nulls())
            frame = frame.filter(~pl.col("odd").is_in(list(SKIPS)).fill_null(False))
        kept.append(frame["line"].to_numpy())
        for position, cells in enumerate(frame.get_columns()[:width]):
            pieces[position].append(reader.narrow(position, cells))
    if not sum(map(len, kept)):
        raise UserError("There are no rows of data to read.")
    groups = pl.concat(odd).partition_by("odd") if odd else []
    return Body(
        [_join(parts, mark) for parts in pieces],
        np.concatenate(kept),
        {Irregularity(group["odd"][0]): group["line"].to_numpy() for group in groups},
    )


def _join(parts: list[pl.Series], mark: Decimal | None) -> pl.Series:
    if any(part.dtype == pl.String for part in parts):
        parts = [part if part.dtype == pl.String else from_floats(part, mark) for part in parts]
    return pl.concat(parts, rechunk=False)


class _BlockReader:
    """Gives a frame of cells, then each row's `line`, then what is `odd` about it or null."""

    def __init__(self, layout: Layout, mark: Decimal | None, as_text: Collection[int]) -> None:
        self.layout, self.mark = layout, mark
        self.keys = [str(position) for position in range(len(layout.names))]
        self.plain = _plain_columns(layout, mark)
        for position in as_text:
            self.plain.pop(position, None)
        full = [row.text for row in layout.fitting if row.width == len(self.keys)]
        self.cuts = find_cuts(full, len(self.keys)) if is_aligned(layout.separator) else []

    def read(self, block: bytes, first: int, last: int) -> pl.DataFrame:
        frame = self._parse(block, last - first + 1)
        if frame is None:
            return self._split(block, first)
        lines = pl.int_range(first, last + 1, dtype=pl.Int64)
        return frame.with_columns(line=lines, odd=pl.lit(None, pl.Int32))

    def with_oddities(self, frame: pl.DataFrame) -> pl.DataFrame:
        """Those that lie in the cells themselves, and not in their count."""
        numbers = [cells for cells in frame[:, :-2] if cells.dtype.is_numeric()]
        if not all(cells.has_nulls() for cells in numbers):
            return frame  # every row holds a number
        words = pl.when(_has_only_words(self.layout, frame)).then(Irregularity.WORDS.value)
        odd = pl.coalesce(why_no_data(self.layout, self.keys), "odd", words)
        # That is slow to tell, and a row with a number is data unless it begins with such a word.
        is_open = ~pl.any_horizontal(False, *(cells.is_finite() for cells in numbers))
        if frame["0"].dtype == pl.String:
            first, heading = pl.col("0").str.strip_chars(), self.layout.heading.rows
            is_open |= first.str.contains(f"{COMMENT}|{TOTAL}")
            is_open |= first.is_in([row.cells[0] for row in heading])
        suspects = frame.filter(is_open.fill_null(True))
        return frame.update(suspects.select("line", odd=odd), "line") if len(suspects) else frame

    def narrow(self, position: int, cells: pl.Series) -> pl.Series:
        """The cells as floats, if nothing is lost by that."""
        if cells.dtype != pl.String:
            return cells.cast(pl.Float64)
        if position in self.plain:
            text = cells.str.strip_chars()
            plain = text.str.contains(plain_pattern(self.mark)) & ~text.str.contains(RESPELT)
            if text.filter(~plain).str.contains(MISSING).all():
                return to_floats(text, self.mark)
        return cells

    def _parse(self, block: bytes, rows: int) -> pl.DataFrame | None:
        """The block as regular CSV with a record on each line, or None if it is not that."""
        separator, aligned = self.layout.separator, is_aligned(self.layout.separator)
        is_padded = b'"' in block and (aligned or f'{separator} "'.encode() in block)
        if is_padded or self.layout.columns:
            return None
        if aligned:
            block, separator = with_tabs(block, separator), "\t"
        marks = rows * (len(self.keys) - 1)
        for typed in [self.plain, {}] if self.plain else [{}]:
            try:
                frame = self._read_csv(block, separator, typed)
            except pl.exceptions.PolarsError:
                continue
            is_short = frame[:, -1].has_nulls() and count_of(separator, block) < marks
            if len(frame) != rows or is_short:
                return None
            if not typed or self._is_faithful(frame, block):
                return frame
        return None

    def _read_csv(self, block: bytes, separator: str, typed: dict[int, str]) -> pl.DataFrame:
        number = pl.Float64 if self.mark else pl.Int64
        return pl.read_csv(
            block,
            has_header=False,
            separator=separator,
            schema={key: number if p in typed else pl.String for p, key in enumerate(self.keys)},
            null_values={str(p): word for p, word in typed.items() if word} or None,
            decimal_comma=self.mark == "," and separator != ",",
        )

    def _is_faithful(self, frame: pl.DataFrame, block: bytes) -> bool:
        """Whether no long whole number was rounded, and no thousands point taken for a decimal."""
        if self.mark == "," and b"." in block:
            texts = (cells for cells in frame if cells.dtype == pl.String)
            points = sum(cells.str.count_matches(".", literal=True).sum() for cells in texts)
            if points != count_of(".", block):
                return False
        numbers = (cells for cells in frame if cells.dtype.is_numeric())
        ends = (cast(float, end) for cells in numbers for end in (cells.min(), cells.max()) if end)
        if max(map(abs, ends), default=0) < EXACT:
            return True
        return not pl.Series([block.decode()]).str.contains(r"(?:^|[^.\d])\d{16}").item()

    def _split(self, block: bytes, first: int) -> pl.DataFrame:
        records, cells = split(block, self.layout.separator, first), pl.col("cells")
        if self.layout.columns:
            span = column_range(self.layout.columns)
            records = records.with_columns(cells.list.slice(span.start, span.stop - span.start))
        elif self.cuts and (records["cells"].list.len() < len(self.keys)).any():
            records = records.with_columns(cells=fill_holes(self.cuts))
        odd = by_width(cells, len(self.keys), self.layout.shape.width)
        return records.select(cells.list.to_struct(fields=self.keys), "line", odd=odd).unnest(
            "cells"
        )


def _plain_columns(layout: Layout, mark: Decimal | None) -> dict[int, str]:
    """The columns that hold only bare numbers in the sample, each with its word for "missing"."""
    rows = layout.fitting
    is_plain, is_respelt = re.compile(plain_pattern(mark)).match, re.compile(RESPELT).match
    plain = {}
    for p in layout.shape.values:
        words = {row.cells[p] for row in rows if row.kind(p) == ABSENT}
        cells = {row.cells[p] for row in rows if row.kind(p) not in (ABSENT, EMPTY)}
        usual = all(re.match(MISSING, word) for word in words)
        if usual and all(map(is_plain, cells)) and not any(map(is_respelt, cells)):
            plain[p] = min(words, default="")
    return plain


def by_width(cells: pl.Expr, most: int, least: int) -> pl.Expr:
    """The oddity of having too many cells or too few. A spare number means that cells slipped."""
    spare = cells.list.slice(most).list.join(" ").str.strip_chars()
    return (
        pl.when(spare.str.contains(_VALUE))
        .then(Irregularity.OVERFULL.value)
        .when(spare != "")
        .then(Irregularity.TRAILING.value)
        .when(cells.list.len() < least)
        .then(Irregularity.SHORT.value)
    )


def why_no_data(layout: Layout, keys: list[str]) -> pl.Expr:
    """Why each row is no data, or null if it is."""
    shape = layout.shape
    texts = [pl.col(key).cast(pl.String).str.strip_chars().fill_null("") for key in keys]
    whole = pl.concat_str(texts)
    # A heading that could pass for data may well be equalled by a row of data.
    wordy = [row for row in layout.heading.rows if shape.conflicts(row) or not shape.values]
    return (
        pl.when(whole == "")
        .then(Irregularity.BLANK.value)
        .when(whole.is_in(["".join(row.cells) for row in wordy]))
        .then(Irregularity.REPEATED.value)
        .when(_is_remark(texts, whole == texts[0], shape))
        .then(Irregularity.REMARK.value)
    )


def _has_only_words(layout: Layout, frame: pl.DataFrame) -> pl.Expr:
    """Whether a row has a word in each of the first columns of values, as a header would."""
    keys = [str(position) for position in layout.shape.values][:3]
    if not keys or any(frame[key].dtype != pl.String for key in keys):
        return pl.lit(False)
    return pl.all_horizontal(~pl.col(keys).str.contains(f"{_VALUE}|{MISSING}"))


def _is_remark(texts: list[pl.Expr], alone: pl.Expr, shape: RowPattern) -> pl.Expr:
    """`alone` says that nothing follows the first cell."""
    first = texts[0].str.contains
    if not shape.values or len(texts) == 1:
        return first("^# ") & alone
    valued = pl.any_horizontal(texts[position].str.contains(_VALUE) for position in shape.values)
    marked = first(COMMENT) & (not re.match(COMMENT, shape.run[-1].cells[0]))
    if 0 in shape.values:
        wordy = ~first(rf"{MISSING}|^{FAULT}$|{_VALUE}")
        return wordy & (marked | first(TOTAL) | ~valued) | first("^[-_*]{4,}$") & ~valued
    short = pl.col("odd").eq_missing(Irregularity.SHORT.value)
    return marked & (first("^# ") | ~valued) | alone & short


def skipped_lines(lines: Lines, layout: Layout, body: Body) -> tuple[list[Skipped], list[Message]]:
    """The ranges in the order of the file, and a note for each reason."""
    above = np.arange(1, layout.first)
    for row in (layout.heading.header, layout.heading.units, *layout.heading.upper):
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
            reason = SKIPS[Irregularity.BLANK]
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
    if len(layout.tables) > 1:
        yield Message(
            "There are {count} tables, on lines {lines}. Table {number} is read ({option}).",
            count=len(layout.tables),
            lines=first_few(
                [f"{one.first}–{one.last}" for one in layout.tables], _RANGES_IN_A_NOTE
            ),
            number=layout.number,
            option=OptionName("table"),
        )
    if layout.columns:
        yield Message(
            "Only columns {columns} are read ({option}).",
            columns=layout.columns,
            option=OptionName("column_range"),
        )
    if header and layout.heading.upper:
        yield Message(
            "The names on lines {first} to {last} are joined ({option}).",
            first=layout.heading.upper[0].line,
            last=header.line,
            option=OptionName("header_rows"),
        )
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
    if (short := body.odd.get(Irregularity.SHORT)) is not None:
        yield Message(
            "Too few cells on {count:line|lines} ({lines}): the last columns are left empty.",
            count=len(short),
            lines=_spell(short),
        )
    if (trailing := body.odd.get(Irregularity.TRAILING)) is not None:
        yield Message(
            "Text after the last column is ignored on {count:line|lines} ({lines}).",
            count=len(trailing),
            lines=_spell(trailing),
        )


def _ranges(numbers: Rows) -> list[tuple[int, int]]:
    firsts, lasts = stretches(numbers)
    return list(zip(firsts[:_MOST_RANGES].tolist(), lasts[:_MOST_RANGES].tolist(), strict=True))


def _spell(numbers: Rows) -> str:
    spans = [str(first) if first == last else f"{first}–{last}" for first, last in _ranges(numbers)]
    return first_few(spans, _RANGES_IN_A_NOTE)
