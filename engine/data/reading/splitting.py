"""Cutting text into records and cells, however ragged its lines or stray its quotes."""

from itertools import pairwise

import numpy as np
import polars as pl

from .options import GAPS, SPACES, UNSEPARATED

_QUOTED = r'"(?:[^"]|"")*"'
_QUOTED_ON_ONE_LINE = r'"(?:[^"\n]|"")*"'
_WORDS = {SPACES: r"[^ \t]+", GAPS: r"[^ \t]+(?: [^ \t]+)*"}


def is_aligned(separator: str) -> bool:
    """Whether cells are set apart by blank space, so that an empty cell leaves no trace."""
    return separator in _WORDS


def split(block: bytes, separator: str, first_line: int) -> pl.DataFrame:
    """One row for each record: its `line`, its `end` line, its `text` and its `cells`."""
    quotes = b'"' in block
    mark = rf"\x{ord(separator[0]):02x}"
    text, item = pl.col("text"), pl.element()
    if is_aligned(separator):
        cells = text.str.extract_all(f"{_QUOTED_ON_ONE_LINE}|{_WORDS[separator]}")
    elif quotes:
        cells = (text + separator).str.extract_all(_cell(_QUOTED, mark) + mark)
        cells = cells.list.eval(item.str.strip_suffix(separator))
    else:
        cells = text.str.split(separator)
    cells = cells.list.eval(_unquoted(item) if quotes else item.str.strip_chars())

    whole = pl.Series("text", [block.decode()])
    if quotes and not is_aligned(separator):
        cell = _cell(_QUOTED_ON_ONE_LINE if separator == UNSEPARATED else _QUOTED, mark)
        records = whole.str.extract_all(rf"(?:{cell}{mark})*{cell}\r?\n")
    else:
        records = whole.str.split("\n", inclusive=True)
    span = text.str.count_matches("\n", literal=True).cast(pl.Int64)
    end = span.cum_sum() + (first_line - 1)
    return (
        records.explode()
        .to_frame()
        .select(line=end - span + 1, end=end, text=text.str.strip_chars_end("\r\n"))
        .with_columns(cells=cells)
    )


def _cell(quoted: str, mark: str) -> str:
    """A quote counts only when it encloses the whole cell."""
    return rf"(?: *{quoted} *|[^{mark}\n]*)"


def _unquoted(cell: pl.Expr) -> pl.Expr:
    cell = cell.str.strip_chars()
    inside = cell.str.strip_prefix('"').str.strip_suffix('"')
    return (
        pl.when(cell.str.contains(f"^{_QUOTED}$"))
        .then(inside.str.replace_all('""', '"', literal=True).str.strip_chars())
        .otherwise(cell)
    )


def find_cuts(texts: list[str], width: int) -> list[int]:
    """Where each column of aligned text begins, if blank gutters run down all of these lines."""
    if width == 1 or not any("  " in text for text in texts):
        return []
    inked = np.zeros(max(map(len, texts)) + 1, bool)
    for text in texts[:400]:
        inked[: len(text)] |= np.frombuffer(text.encode("utf-32-le"), np.uint32) > ord(" ")
    ends = np.flatnonzero(inked[:-1] & ~inked[1:]) + 1
    starts = np.flatnonzero(~inked[:-1] & inked[1:]) + 1
    return [0, *((ends[:-1] + starts[1 - width :]) // 2).tolist()] if len(ends) == width else []


def fill_holes(cuts: list[int]) -> pl.Expr:
    """The cells of each record, cut by position where some are blank and no word is cut in two."""
    text, cells = pl.col("text"), pl.col("cells")
    pieces = [*(text.str.slice(a, b - a) for a, b in pairwise(cuts)), text.str.slice(cuts[-1])]
    placed = pl.concat_list(piece.str.strip_chars() for piece in pieces)
    intact = placed.list.filter(pl.element() != "") == cells
    return pl.when(cells.list.len() < len(cuts), intact).then(placed).otherwise(cells)
