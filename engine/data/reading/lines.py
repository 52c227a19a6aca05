"""A file's bytes as numbered lines of UTF-8."""

import codecs
import re
from collections.abc import Iterator

import numpy as np

from ...text import UserError
from .limits import MAX_LINE_BYTES, check_size

BLOCK = 1 << 23  # bytes taken at once, so that other threads and a cancel get their turn
_EVIDENCE = 1 << 16
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5", "cp1252")
_DOCUMENT = re.compile(rb'\s*(<[!?]|<html|<table|\{\s*"|\[\s*[{\[]|%PDF)', re.IGNORECASE)


def guess_encoding(data: bytes) -> str:
    import chardet

    encoding = chardet.detect(_telling_part(data), include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise UserError(
            "This does not look like a table of text. If it is one, name its encoding (--encoding)."
        )
    return codecs.lookup(encoding).name.removesuffix("-sig")


def _telling_part(data: bytes) -> bytes:
    """The first lines that are not plain ASCII. Lines of numbers would only dilute them."""
    if b"\0" in data[:_EVIDENCE]:
        return data[:_EVIDENCE]  # two bytes to a letter
    offsets = range(0, len(data), _EVIDENCE)
    offset = next((at for at in offsets if not data[at : at + _EVIDENCE].isascii()), 0)
    end = data.find(b"\n", offset + _EVIDENCE)
    part = data[data.rfind(b"\n", 0, offset) + 1 : end if end > 0 else None][: 2 * MAX_LINE_BYTES]
    return b"\n".join(line for line in part.splitlines() if not line.isascii())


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
            "The text is not written in {encoding}. Choose another encoding (--encoding).",
            encoding=encoding,
        ) from error
    except (LookupError, ValueError) as error:
        raise UserError("There is no encoding named “{encoding}”.", encoding=encoding) from error
    return data if same else b"".join(blocks)


class Lines:
    """UTF-8 text that is sliced by line. Lines count from 1, and a range includes both ends."""

    def __init__(self, data: bytes) -> None:
        data = data.rstrip(b"\0\x1a")  # loggers pad their files, and DOS marked the end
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
            if b'"' in text and text.count(b'"') % 2:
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
