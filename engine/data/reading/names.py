"""Matching the words of a heading line to the columns beneath it."""

import re
import unicodedata

from .sample import NUMBER, Row
from .shape import Shape
from .splitting import is_aligned

_LEAD_IN = re.compile(r"^\s*(?:[#%!;]+|//|\w+:(?=\s))")  # "# x y", "Data: y x"
_NAME = r'"[^"]*"|\S+(?: [(\[][^)\]]*[)\]])?'  # a unit in brackets belongs to its name
_PHRASE = r"\S+(?: \S+)*"
_HASH = re.compile(r"^(?:#+|//) ?(?=[^\W\d])(?!of )")  # but "# of rooms" is a name


def titles(
    header: Row | None, units: Row | None, data: list[Row], shape: Shape, separator: str
) -> tuple[list[str], list[str], bool]:
    """A name and a unit for each column, and whether they skip a first column of row names."""
    names, signs = (
        [_tidy(cell) for cell in _cells(row, shape, separator)] if row else []
        for row in (header, units)
    )
    row_names = len(names) == shape.width - 1 > 0 and _has_row_names(data, shape)
    if row_names:
        names, signs = ["", *names], ["", *signs]
    widths = [len(names)] if names else [row.width for row in data if row.kinds.endswith(NUMBER)]
    blanks = [""] * max([shape.width, *widths])
    signs = [re.sub(r"^[(\[]?-+[)\]]?$|^[(\[](.*)[)\]]$", r"\1", sign) for sign in signs]
    return (names + blanks)[: len(blanks)], (signs + blanks)[: len(blanks)], row_names


def _has_row_names(data: list[Row], shape: Shape) -> bool:
    rows = [row for row in data if shape.fits(row)]
    firsts = {row.cells[0] for row in rows}
    return (
        all(row.width == shape.width for row in rows)
        and any(row.cells[-1] for row in rows)
        and len(firsts) == len(rows)
        and (shape.values.get(0) != NUMBER or all(cell.isdecimal() for cell in firsts))
    )


def _tidy(name: str) -> str:
    return unicodedata.normalize("NFC", re.sub(r"\s*[\r\n]\s*", " ", name).strip("\ufeff "))


def _cells(row: Row, shape: Shape, separator: str) -> list[str]:
    """The cells of a heading line, each at the position of its column."""
    if not is_aligned(separator):
        return [_HASH.sub("", row.cells[0]), *row.cells[1:]]
    words = split_words(row, shape.width)
    if len(words) >= shape.width or not lines_up(words, shape.run[0]):
        return [word[0].strip('"') for word in words]
    columns = re.finditer(_NAME, shape.run[0].text)
    return [" ".join(w[0].strip('"') for w in words if _overlap(w, cell)) for cell in columns]


def split_words(row: Row, width: int) -> list[re.Match[str]]:
    """The names on a line of aligned text, split so as to give one for each column if possible."""
    bare = _LEAD_IN.sub(lambda lead: " " * len(lead[0]), row.text)
    patterns = (_NAME, _PHRASE, r"\S+")
    ways = [list(re.finditer(pattern, text)) for text in (bare, row.text) for pattern in patterns]
    return next((words for words in ways if len(words) == width), ways[0])


def lines_up(words: list[re.Match[str]], row: Row) -> bool:
    """Whether each word stands over a cell of its own, in columns padded with spaces."""
    if "  " not in row.text or len(words) > 200:
        return False
    cells = list(re.finditer(_NAME, row.text))
    under = [[cell.start() for cell in cells if _overlap(word, cell)] for word in words]
    return all(len(starts) == 1 for starts in under) and len({s[0] for s in under}) == len(words)


def _overlap(a: re.Match[str], b: re.Match[str]) -> bool:
    return a.start() < b.end() and b.start() < a.end()
