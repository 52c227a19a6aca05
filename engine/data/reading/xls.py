"""The filled cells of a sheet in Excel's binary format.

xlrd reads a workbook's styles and strings, and the rare kinds of cell. It is ten times too slow for
the common kinds, whose records are decoded here, all at once.
"""

import io
from functools import partial
from struct import Struct, iter_unpack, pack_into, unpack_from
from typing import Any

import numpy as np
import polars as pl
import xlrd
from xlrd.book import unpack_SST_table
from xlrd.compdoc import CompDoc

from .sheets import BUILT_IN, SCHEMA, SheetCells, Sheets, meaning_of, spelt

_NUMBER, _FORMULA, _RK, _MULRK, _LABELSST, _BOF, _EOF = 0x203, 6, 0x27E, 0xBD, 0xFD, 0x809, 0xA
_BOUNDSHEET, _SST, _CONTINUE = 0x85, 0xFC, 0x3C
_COMMON = {_NUMBER, _RK, _MULRK, _LABELSST, 0x201, 0xBE, 0x208}  # and blanks, and rows' heights
_WORDS: dict[int, Any] = {
    xlrd.XL_CELL_TEXT: str,
    xlrd.XL_CELL_BOOLEAN: ("FALSE", "TRUE").__getitem__,
    xlrd.XL_CELL_ERROR: xlrd.error_text_from_code.get,
}
_header = Struct("<HH").unpack_from  # a record's code and size


class _Links(dict[int, Any]):
    """Each can be followed once, so that a damaged chain cannot lead round and round."""

    def __getitem__(self, place: int) -> Any:
        return self.pop(place)


class _Container(CompDoc):
    """xlrd would follow a short stream's sectors, or the directory's entries, without end."""

    def _get_stream(self, data: bytes, base: int, links: Any, *args: Any, **named: Any) -> bytes:
        stream: bytes = super()._get_stream(data, base, _Links(enumerate(links)), *args, **named)
        if named.get("name") == "directory":
            entries = _Links(enumerate(iter_unpack("<68x3i48x", stream)))  # two siblings, a child
            reached = [entries[0][2]]
            for entry in reached:
                reached += entries[entry] if entry > 0 else ()
        return stream


def xls_sheets(data: bytes) -> Sheets:
    document = _Container(data, io.StringIO(), ignore_workbook_corruption=True)
    found = map(document.locate_named_stream, ("Workbook", "Book"))
    stream = next(memory[start:] for memory, start, _ in found if memory)
    head, listed, packed = _split_head(stream)
    names = _open(head).sheet_names()
    strings = unpack_SST_table(packed, *unpack_from("<i", packed[0], 4))[0] if packed else []
    for index, (name, (start, hidden)) in enumerate(zip(names, listed, strict=True)):
        yield name, not hidden, partial(_load, stream, start, head, index, strings)


def _open(stream: bytes) -> Any:
    return xlrd.open_workbook(
        file_contents=stream,
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
        logfile=io.StringIO(),
    )


def _split_head(stream: bytes) -> tuple[bytes, list[tuple[int, int]], list[bytes]]:
    """The records before the sheets, which then say that any sheet follows them directly; where
    each sheet really starts, and whether it is hidden; and the records of the shared strings."""
    head, places, listed, strings = bytearray(), [], [], []
    at = code = 0
    while code != _EOF:
        before, (code, size) = code, _header(stream, at)
        if code == _SST or (code == _CONTINUE and before == _SST):
            code = _SST
            strings.append(stream[at + 4 : at + 4 + size])
        else:
            if code == _BOUNDSHEET and stream[at + 9] == 0:  # a worksheet, and not a chart
                places.append(len(head) + 4)
                listed.append(unpack_from("<iB", stream, at + 4))
            head += stream[at : at + 4 + size]
        at += 4 + size
    for place in places:
        pack_into("<i", head, place, len(head))
    return bytes(head), listed, strings


def _load(stream: bytes, at: int, head: bytes, index: int, strings: list[str]) -> SheetCells:
    rare: list[bytes] = []
    common, depth = [], 0  # a chart within the sheet has records of its own
    while depth or not rare:
        code, size = _header(stream, at)
        is_common = code in _COMMON or (
            code == _FORMULA and stream[at + 16 : at + 18] != b"\xff\xff"
        )
        if is_common and depth == 1:
            common.append(at)
        else:
            rare.append(stream[at : at + 4 + size])
            depth += (code == _BOF) - (code == _EOF)
        at += 4 + size
    book = _open(b"".join([head, *rare]))
    sheet = book.sheet_by_index(index)
    words = [
        (row, column, _WORDS[kind](sheet.cell_value(row, column)), kind == xlrd.XL_CELL_ERROR)
        for row in range(sheet.nrows)
        for column, kind in enumerate(sheet.row_types(row))
        if kind in _WORDS
    ]
    decoded = _decoded(stream, np.array(common, int), book, strings)
    cells = pl.concat([decoded, pl.DataFrame(words, SCHEMA, orient="row")])
    cells = cells.with_columns(pl.col("text").str.replace_all(r"\s*[\r\n]\s*", " "))
    merged = [(top, left, down - 1, across - 1) for top, down, left, across in sheet.merged_cells]
    return SheetCells(cells.filter(pl.col("text") != ""), merged)


def _decoded(stream: bytes, starts: np.ndarray, book: Any, strings: list[str]) -> pl.DataFrame:
    """A record has its code, size, row and column, and then a style and a value for each cell."""

    def read(form: str, offsets: np.ndarray) -> np.ndarray:
        return np.ndarray(len(stream) - np.dtype(form).itemsize + 1, form, stream, 0, 1)[offsets]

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
    texts.scatter(is_text, pl.Series(strings, dtype=pl.String).gather(packed[is_text]))
    places = {"row": read("<u2", starts + 4), "column": read("<u2", starts + 6) + place}
    return pl.DataFrame(places | {"text": texts, "error": np.zeros(len(texts), bool)}, SCHEMA)
