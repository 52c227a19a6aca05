"""A file's bytes as numbered lines of UTF-8, and lines as cells, however ragged or quoted."""

import codecs
import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import polars as pl

from ...text import UserError
from .options import GAPS, MAX_LINE_BYTES, SPACES, UNSEPARATED, OptionName, check_size
from .vocabulary import ZERO_DASH

BLOCK = 1 << 23  # bytes taken at once, so that other threads and a cancel get their turn
_EVIDENCE = 1 << 16
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1250", "cp1251"),
    *("iso8859-2", "koi8-r", "gb18030", "big5", "cp932", "euc_jp", "cp949"),
)
_SIGNS = re.compile(rb"[\0-\x7f]*(?:[\xb0\xb2\xb5](?![\x80-\xff])[\0-\x7f]*)+")  # ° ² µ
_PADDING = re.compile(rb'\0(?<!\0\0)\0*(?=[,;\t|"\r\n]|\Z)')
_ARFF = re.compile(rb"\n@(?:attribute|ATTRIBUTE|Attribute)\s")
_DOCUMENT = re.compile(rb'\s*(<[!?]|<html|<table|\{\s*"|\[\s*[{\[]|%PDF)', re.IGNORECASE)


def guess_encoding(data: bytes) -> str:
    import chardet

    part = _telling_part(data)
    found = chardet.detect_all(
        part, ignore_threshold=True, include_encodings=_ENCODINGS, compat_names=False
    )
    # A letter or two are weak evidence, and the signs of units none: Western is then the likeliest.
    prior = 0.2 if _SIGNS.fullmatch(part) else 0.01
    best = max(found, key=lambda one: one["confidence"] + prior * (one["encoding"] == "cp1252"))
    if best["encoding"] is None:
        raise UserError(
            "This does not look like a table of text. If it is one, name its encoding ({option}).",
            option=OptionName("encoding"),
        )
    return codecs.lookup(best["encoding"]).name.removesuffix("-sig")


def _unpadded(data: bytes) -> bytes:
    """Fixed-width exports fill their cells up with zero bytes."""
    return _PADDING.sub(b"", data) if b"\0" in data else data


def _telling_part(data: bytes) -> bytes:
    """The first lines that are not plain ASCII. Lines of numbers would only dilute them."""
    if b"\0" in _unpadded(data[:_EVIDENCE]):
        return data[:_EVIDENCE]  # two bytes to a letter
    offsets = range(0, 0 if data.isascii() else len(data), _EVIDENCE)
    offset = next((at for at in offsets if not data[at : at + _EVIDENCE].isascii()), 0)
    end = data.find(b"\n", offset + _EVIDENCE)
    part = data[data.rfind(b"\n", 0, offset) + 1 : end if end > 0 else None][: 2 * MAX_LINE_BYTES]
    return b"\n".join(line for line in _unpadded(part).splitlines() if not line.isascii())


def to_utf8(data: bytes, encoding: str) -> bytes:
    try:
        "\n".encode(encoding)  # refuses codecs such as zip, which give no text
        decoder = codecs.getincrementaldecoder(encoding)()
        same = codecs.lookup(encoding).name == "utf-8"
        if same and data.isascii():
            return data
        blocks = []
        for start in range(0, len(data), BLOCK):
            text = decoder.decode(data[start : start + BLOCK], start + BLOCK >= len(data))
            if not same:
                blocks.append(text.encode())
    except UnicodeError as error:
        raise UserError(
            "The text is not written in {encoding}. Choose another encoding ({option}).",
            option=OptionName("encoding"),
            encoding=encoding,
        ) from error
    except (LookupError, ValueError) as error:
        raise UserError("There is no encoding named “{encoding}”.", encoding=encoding) from error
    return data if same else b"".join(blocks)


def with_zero_dashes(data: bytes) -> bytes:
    """Excel's accounting formats write 0 as a dash that only its padding tells from "missing"."""
    if b" -   " not in data[: 16 * _EVIDENCE]:
        return data
    return re.sub(rb'(?m)(?<![^,;\t"\n]) -   (?=[,;\t"]|\r?$)', ZERO_DASH.encode(), data)


def is_arff(data: bytes) -> bool:
    return _ARFF.search(data, 0, _EVIDENCE) is not None


def with_double_quotes(data: bytes) -> bytes:
    """ARFF quotes its cells with apostrophes."""
    return re.sub(rb"(?m)(^|,) *'((?:[^'\\\n\"]|\\.)*)'(?= *(?:,|\r?$))", rb'\1"\2"', data)


class Lines:
    """UTF-8 text that is sliced by line. Lines count from 1, and a range includes both ends."""

    def __init__(self, data: bytes) -> None:
        data = data.rstrip(b"\0\x1a")  # loggers pad their files, and DOS marked the end
        data = _unpadded(data)
        if re.search(rb"\r[^\n]", data[:_EVIDENCE]) or b"\n" not in data:
            data = re.sub(rb"\r\r?\n", b"\n", data).replace(b"\r", b"\n")
        start = len(codecs.BOM_UTF8) if data.startswith(codecs.BOM_UTF8) else 0
        if b"\0" in data[:_EVIDENCE] or _DOCUMENT.match(data, start, _EVIDENCE):
            raise UserError("This is not a table. Save it as CSV, xlsx or Parquet and try again.")
        self._data = data
        self._edges = _edges(data, start)  # line n is data[edges[n - 1] : edges[n]]
        self.count = len(self._edges) - 1

    def between(self, first: int, last: int) -> bytes:
        text = self._data[self._edges[first - 1] : self._edges[last]]
        return text if text.endswith(b"\n") else text + b"\n"

    def reach(self, first: int, size: int) -> int:
        """The last line that ends within `size` bytes of the start of line `first`."""
        return int(np.searchsorted(self._edges, self._edges[first - 1] + size, "right")) - 1

    def blocks(self, first: int, last: int, size: int) -> Iterator[tuple[int, int, bytes]]:
        """Ranges of about `size` bytes, with their text, that do not end inside a quoted cell."""
        while first <= last:
            end = min(max(self.reach(first, size), first), last)
            text = self.between(first, end)
            if b'"' in text and count_of('"', text) % 2:
                further = range(end + 1, min(end + 1000, last) + 1)
                end = next((n for n in further if self.between(n, n).count(b'"') % 2), end)
                text = self.between(first, end)
            yield first, end, text
            first = end + 1

    def preview(self, count: int = 200, width: int = 500) -> tuple[str, ...]:
        numbers = range(1, min(count, self.count) + 1)
        return tuple(self.between(n, n).decode().rstrip("\r\n")[:width] for n in numbers)


def _edges(data: bytes, start: int) -> np.ndarray:
    octets = np.frombuffer(data, np.uint8)
    parts, count, step = [np.array([start])], 0, 1 << 19
    for offset in range(0, len(data), step):
        parts.append(np.flatnonzero(octets[offset : offset + step] == ord("\n")) + (offset + 1))
        count += len(parts[-1])
        check_size(count - 1, 1)
    if len(data) > start and not data.endswith(b"\n"):
        parts.append(np.array([len(data)]))
    edges = np.concatenate(parts)
    if np.diff(edges).max(initial=0) > MAX_LINE_BYTES:
        raise UserError(
            "Line {line} is longer than the limit of {limit:,} MB.",
            line=int(np.diff(edges).argmax()) + 1,
            limit=MAX_LINE_BYTES // 10**6,
        )
    return edges


_QUOTED = r'"(?:[^"]|"")*"'
_QUOTED_ON_ONE_LINE = r'"(?:[^"\n]|"")*"'
_WORDS = {SPACES: r"[^ \t]+", GAPS: r"[^ \t]+(?: [^ \t]+)*"}


def is_aligned(separator: str) -> bool:
    """Whether cells are set apart by blank space, so that an empty cell leaves no trace."""
    return separator in _WORDS


def with_tabs(block: bytes, separator: str) -> bytes:
    """Aligned text without quotes, with one tab between its cells and none around its lines."""
    octets = np.frombuffer(b"\n" + block, np.uint8)
    blank = (octets == ord(" ")) | (octets == ord("\t"))
    if separator == GAPS:  # a lone space is part of its cell
        ink = octets > ord(" ")
        blank[1:-1] &= ~(ink[:-2] & ink[2:] & (octets[1:-1] == ord(" ")))
    last = ~blank[1:] & (octets[1:] != ord("\n")) & (octets[1:] != ord("\r"))
    tabbed = _kept(octets - blank * (octets - ord("\t")), np.append(last | ~blank[:-1], True))
    return _kept(tabbed[1:], (tabbed[1:] != ord("\t")) | (tabbed[:-1] != ord("\n"))).tobytes()


def _kept(octets: np.ndarray, keep: np.ndarray) -> np.ndarray:
    return pl.Series(octets).filter(keep).to_numpy()  # ten times as fast as NumPy's mask


def count_of(character: str, block: bytes) -> int:
    """Several times as fast as `bytes.count`."""
    return int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord(character)))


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
