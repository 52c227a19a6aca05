"""The filled cells of a sheet in Excel's binary format.

xlrd reads a workbook's styles and strings, and the rare kinds of cell. It is ten times too slow for
the common kinds, whose records are decoded here, all at once.
"""

import io
from functools import partial
from struct import Struct
from typing import Any

import numpy as np
import polars as pl
import xlrd

from .sheets import BUILT_IN, SCHEMA, SheetCells, Sheets, meaning_of, spelt

_NUMBER, _FORMULA, _RK, _MULRK, _LABELSST, _BOF, _EOF = 0x203, 6, 0x27E, 0xBD, 0xFD, 0x809, 0xA
_COMMON = {_NUMBER, _RK, _MULRK, _LABELSST, 0x201, 0xBE, 0x208}  # and blanks, and rows' heights
_WORDS: dict[int, Any] = {
    xlrd.XL_CELL_TEXT: str,
    xlrd.XL_CELL_BOOLEAN: ("FALSE", "TRUE").__getitem__,
    xlrd.XL_CELL_ERROR: xlrd.error_text_from_code.get,
}


def xls_sheets(data: bytes) -> Sheets:
    book = xlrd.open_workbook(
        file_contents=data,
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
        logfile=io.StringIO(),
        ignore_workbook_corruption=True,
    )
    for index, name in enumerate(book.sheet_names()):
        yield name, not book._sheet_visibility[index], partial(_load, book, index)


def _load(book: Any, index: int) -> SheetCells:
    memory, at, header = book.mem, book._sh_abs_posn[index], Struct("<HH").unpack_from
    rare: list[tuple[int, int, bytes]] = []
    common, depth = [], 0  # a chart within the sheet has records of its own
    while depth or not rare:
        code, size = header(memory, at)
        is_common = code in _COMMON or (
            code == _FORMULA and memory[at + 16 : at + 18] != b"\xff\xff"
        )
        if is_common and depth == 1:
            common.append(at)
        else:
            rare.append((code, size, memory[at + 4 : at + 4 + size]))
            depth += (code == _BOF) - (code == _EOF)
        at += 4 + size
    book.get_record_parts = iter(rare[1:]).__next__
    sheet = book.sheet_by_index(index)
    words = [
        (row, column, _WORDS[kind](sheet.cell_value(row, column)), kind == xlrd.XL_CELL_ERROR)
        for row in range(sheet.nrows)
        for column, kind in enumerate(sheet.row_types(row))
        if kind in _WORDS
    ]
    cells = pl.concat(
        [_decoded(book, np.array(common, int)), pl.DataFrame(words, SCHEMA, orient="row")]
    )
    cells = cells.with_columns(pl.col("text").str.replace_all(r"\s*[\r\n]\s*", " "))
    merged = [(top, left, down - 1, across - 1) for top, down, left, across in sheet.merged_cells]
    return SheetCells(cells.filter(pl.col("text") != ""), merged)


def _decoded(book: Any, starts: np.ndarray) -> pl.DataFrame:
    """A record has its code, size, row and column, and then a style and a value for each cell."""

    def read(form: str, offsets: np.ndarray) -> np.ndarray:
        return np.ndarray(len(book.mem) - np.dtype(form).itemsize + 1, form, book.mem, 0, 1)[
            offsets
        ]

    codes = read("<u2", starts)
    counts = np.isin(codes, (_NUMBER, _FORMULA, _RK, _LABELSST)).astype(int)
    counts[codes == _MULRK] = read("<u2", starts[codes == _MULRK] + 2) // 6 - 1
    starts, codes = starts.repeat(counts), codes.repeat(counts)
    place = np.arange(len(starts)) - (counts.cumsum() - counts).repeat(counts)
    styles, packed = read("<u2", starts + 8 + 6 * place), read("<i4", starts + 10 + 6 * place)
    # The two lowest bits say whether the others are a whole number, and whether in hundredths.
    numbers = np.where(packed & 2, packed >> 2, ((packed & -4).astype("<i8") << 32).view("<f8"))
    with np.errstate(all="ignore"):  # the bits of other records are no numbers
        numbers /= np.where(packed & 1, 100, 1)
    is_full, is_text = np.isin(codes, (_NUMBER, _FORMULA)), np.flatnonzero(codes == _LABELSST)
    numbers[is_full] = read("<f8", starts[is_full] + 10)
    formats = BUILT_IN | {key: one.format_str for key, one in book.format_map.items() if key > 58}
    meanings = pl.Series([meaning_of(formats.get(one.format_key) or "") for one in book.xf_list])
    texts = spelt(pl.Series(numbers), meanings.gather(styles), bool(book.datemode))
    texts.scatter(is_text, pl.Series(book._sharedstrings, dtype=pl.String).gather(packed[is_text]))
    places = {"row": read("<u2", starts + 4), "column": read("<u2", starts + 6) + place}
    return pl.DataFrame(places | {"text": texts, "error": np.zeros(len(texts), bool)}, SCHEMA)
