"""The first and last records of a file, with the kind of each cell: all that locating looks at."""

import re
from dataclasses import dataclass
from functools import lru_cache

from .limits import MAX_COLUMNS, check_size
from .lines import Lines
from .splitting import split
from .vocabulary import CURRENCY, FAULT, FLAG, MISSING, MONTH, UNIT, WEEKDAY

NUMBER, DATE, TEXT, ABSENT, EMPTY = "NDT?_"
VALUES = (NUMBER, DATE)

# These are matched against a cell whose digits are all 0, which leaves few distinct cells.
_ZEROS = str.maketrans("123456789０１２３４５６７８９−", "0" * 19 + "-")
_DIGITS = r"(?:0+[.,]?0*|[.,]0+|0{1,3}(?:[.,'’\s]000?)*[.,'’\s]000(?:[.,]0*)?)(?:[eEdD][-+]?0+)?"
_NUMBER = re.compile(
    rf"[(<>]?[-+]?(?:{CURRENCY}\s?)?[-+(]?{_DIGITS}(?:\s?(?:{CURRENCY}|{UNIT}|[kKMB]))?\)?-?(?:{FLAG})?"
)
_DATE = re.compile(
    rf"{WEEKDAY}?(?:0{{1,4}}[-/.年]00?[-/.月]0{{1,4}}日?|0000[-/M年]00?月?|00?/0000|0000[- ]?Q0"
    rf"|00?[- ]?{MONTH}[- ]?00(?:00)?|{MONTH}[- ](?:00?,? )?00(?:00)?|00000000(?=[T: ])|00?(?=:00))"
    r"(?:[T:_ ,]+0[-+0:.,]* ?(?:[AaPp][Mm]|Z|UTC|GMT|[-+]0[0:]+)?)?"
)
_ABSENT = re.compile(f"{MISSING}|{FAULT}")


@lru_cache(maxsize=4096)
def _kind_of_shape(shape: str) -> str:
    if not shape:
        return EMPTY
    if _NUMBER.fullmatch(shape):
        return NUMBER
    if _DATE.fullmatch(shape):
        return DATE
    return ABSENT if _ABSENT.fullmatch(shape) else TEXT


@dataclass(frozen=True)
class Row:
    line: int
    end: int  # a quoted cell may hold line breaks
    text: str
    cells: list[str]
    kinds: str  # a letter for each cell

    @property
    def width(self) -> int:
        return len(self.cells)

    @property
    def filled(self) -> int:
        return self.width - self.kinds.count(EMPTY)

    @property
    def values(self) -> int:
        return self.kinds.count(NUMBER) + self.kinds.count(DATE)

    @property
    def is_ruler(self) -> bool:
        return re.fullmatch(r"[\s,;|:+]*[-=_*~]{3}[-=_*~\s,;|:+]*", self.text) is not None

    def kind(self, position: int) -> str:
        return self.kinds[position : position + 1] or EMPTY


@dataclass(frozen=True)
class Sample:
    pieces: tuple[tuple[int, bytes], ...]  # first line, text
    gap: range  # the lines between the pieces

    @classmethod
    def of(cls, lines: Lines, first: int, last: int, size: int) -> "Sample":
        """About `size` lines from `first` on and a quarter as many up to `last`; fewer if long."""
        count = max(min(size, lines.reach(first, 400 * size) - first), size // 40)
        head_end, tail_start = first + count, last - count // 4
        if tail_start - head_end < count // 2:
            return cls(((first, lines.between(first, last)),), range(0))
        head, tail = lines.between(first, head_end), lines.between(tail_start, last)
        return cls(((first, head), (tail_start, tail)), range(head_end + 1, tail_start))

    def holds(self, text: str) -> bool:
        return any(text.encode() in piece for _, piece in self.pieces)

    def rows(self, separator: str, missing: tuple[str, ...] = ()) -> list[Row]:
        """The records that hold anything."""
        rows = []
        for first, piece in self.pieces:
            for line, end, text, cells in split(piece, separator, first).iter_rows():
                if len(cells) > 4 * MAX_COLUMNS:  # a wrong separator may give a few too many
                    check_size(1, len(cells))
                if any(cells):
                    rows.append(Row(line, end, text, cells, _kinds(cells, missing)))
        return rows


def _kinds(cells: list[str], missing: tuple[str, ...]) -> str:
    kinds = [_kind_of_shape(cell[:80].translate(_ZEROS)) for cell in cells]
    if missing:
        pairs = zip(cells, kinds, strict=True)
        kinds = [ABSENT if kind == TEXT and cell in missing else kind for cell, kind in pairs]
    return "".join(kinds)
