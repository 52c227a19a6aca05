"""Reading the rows of a located table, block by block.

A block that is regular goes through the CSV parser of polars, straight into floats where the
sample shows plain numbers. Any other block is split by patterns, and stays text.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import cast

import numpy as np
import polars as pl

from ...arrays import Rows
from ...text import UserError
from .layout import Layout
from .limits import check_size
from .lines import BLOCK, Lines
from .numbers import EXACT, RESPELT, from_floats, plain_pattern, to_floats
from .options import Decimal
from .sample import ABSENT, EMPTY
from .sifting import SKIPS, Oddity, by_width, why_no_data
from .splitting import fill_holes, find_cuts, is_aligned, split
from .vocabulary import MISSING


@dataclass(frozen=True)
class Body:
    columns: list[pl.Series]  # Float64 or String
    lines: Rows
    odd: dict[Oddity, Rows]  # the lines that have each oddity


def read_body(
    lines: Lines, layout: Layout, mark: Decimal | None, progress: Callable[[float], None]
) -> Body:
    """`mark` is the decimal mark, if it is known already."""
    count, width = layout.last - layout.first + 1, len(layout.names)
    check_size(count, width)
    reader = _BlockReader(layout, mark)
    pieces: list[list[pl.Series]] = [[] for _ in range(width)]
    kept, odd = [], []
    size = BLOCK // 8 if is_aligned(layout.separator) else BLOCK
    for first, last, block in lines.blocks(layout.first, layout.last, size):
        progress((first - layout.first) / count)
        frame = reader.read(block, first, last)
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
        {Oddity(group["odd"][0]): group["line"].to_numpy() for group in groups},
    )


def _join(parts: list[pl.Series], mark: Decimal | None) -> pl.Series:
    if any(part.dtype == pl.String for part in parts):
        parts = [part if part.dtype == pl.String else from_floats(part, mark) for part in parts]
    return pl.concat(parts, rechunk=False)


class _BlockReader:
    """Gives a frame of cells, then each row's `line`, then what is `odd` about it or null."""

    def __init__(self, layout: Layout, mark: Decimal | None) -> None:
        self.layout, self.mark = layout, mark
        self.keys = [str(position) for position in range(len(layout.names))]
        self.plain = _plain_columns(layout, mark)
        full = [row.text for row in layout.fitting if row.width == len(self.keys)]
        self.cuts = find_cuts(full, len(self.keys)) if is_aligned(layout.separator) else []

    def read(self, block: bytes, first: int, last: int) -> pl.DataFrame:
        frame = self._parse(block, last - first + 1)
        if frame is None:
            frame = self._split(block, first)
        else:
            lines = pl.int_range(first, last + 1, dtype=pl.Int64)
            frame = frame.with_columns(line=lines, odd=pl.lit(None, pl.Int32))
        if any(cells.dtype.is_numeric() and not cells.has_nulls() for cells in frame[:, :-2]):
            return frame  # every row holds a number
        return frame.with_columns(odd=pl.coalesce(why_no_data(self.layout, self.keys), "odd"))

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
        separator = self.layout.separator
        if is_aligned(separator) or (b'"' in block and f'{separator} "'.encode() in block):
            return None
        for typed in [self.plain, {}] if self.plain else [{}]:
            try:
                frame = self._read_csv(block, typed)
            except pl.exceptions.PolarsError:
                continue
            full = rows * (frame.width - 1)
            if len(frame) != rows or (frame[:, -1].has_nulls() and _count(block, separator) < full):
                return None
            if not typed or self._is_faithful(frame, block):
                return frame
        return None

    def _read_csv(self, block: bytes, typed: dict[int, str]) -> pl.DataFrame:
        number = pl.Float64 if self.mark else pl.Int64
        return pl.read_csv(
            block,
            has_header=False,
            separator=self.layout.separator,
            schema={key: number if p in typed else pl.String for p, key in enumerate(self.keys)},
            null_values={str(p): word for p, word in typed.items() if word} or None,
            decimal_comma=self.mark == "," and self.layout.separator != ",",
        )

    def _is_faithful(self, frame: pl.DataFrame, block: bytes) -> bool:
        """Whether no long whole number was rounded, and no thousands point taken for a decimal."""
        if self.mark == "," and b"." in block:
            texts = (cells for cells in frame if cells.dtype == pl.String)
            points = sum(cells.str.count_matches(".", literal=True).sum() for cells in texts)
            if points != _count(block, "."):
                return False
        numbers = (cells for cells in frame if cells.dtype.is_numeric())
        ends = (cast(float, end) for cells in numbers for end in (cells.min(), cells.max()) if end)
        if max(map(abs, ends), default=0) < EXACT:
            return True
        return not pl.Series([block.decode()]).str.contains(r"(?:^|[^.\d])\d{16}").item()

    def _split(self, block: bytes, first: int) -> pl.DataFrame:
        records, cells = split(block, self.layout.separator, first), pl.col("cells")
        if self.cuts and (records["cells"].list.len() < len(self.keys)).any():
            records = records.with_columns(cells=fill_holes(self.cuts))
        odd = by_width(cells, len(self.keys), self.layout.shape.width)
        return records.select(cells.list.to_struct(fields=self.keys), "line", odd=odd).unnest(
            "cells"
        )


def _count(block: bytes, character: str) -> int:
    return int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord(character)))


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
