"""A sample of a file's rows, and what a row of data looks like."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from itertools import groupby, pairwise

from .lines import Lines, split
from .options import MAX_COLUMNS, check_size, column_range
from .vocabulary import (
    ACCOUNTING_ZERO,
    BOUND,
    CLOCK,
    COMMENT,
    COMPOUND_UNIT,
    CURRENCY,
    FAULT,
    FLAG,
    MISSING,
    MONTH,
    REMARK,
    SUFFIX,
    TOTAL,
    TOTAL_WORD,
    TYPE,
    WEEKDAY,
    WORDED_TIME,
)

NUMBER, DATE, TEXT, ABSENT, EMPTY = "NDT?_"
VALUES = (NUMBER, DATE)

# These are matched against a cell whose digits are all 0, which leaves few distinct cells.
_ZEROS = str.maketrans("123456789０１２３４５６７８９−", "0" * 19 + "-")
_DIGITS = r"(?:0+[.,]?0*|[.,]0+|0{1,3}(?:[.,'’\s]000?)*[.,'’\s]000(?:[.,]0*)?)(?:[eEdD][-+]?0+)?"
_NUMBER = re.compile(
    rf"(?:{BOUND} ?|\()?[-+]?(?:{CURRENCY}\s*)?[-+(]?{_DIGITS}"
    rf"(?:(?<!,)\s?(?:{COMPOUND_UNIT}|{SUFFIX}))?\s?{CURRENCY}?\)?-?(?:{FLAG})?"
    rf"|{ACCOUNTING_ZERO}"
)
_TIME = re.compile(f"{CLOCK}|(?=.*0){WORDED_TIME}")
TOTAL_START = re.compile(TOTAL_WORD + r"(?: |$|:)")
_LEADING = re.compile(r"[-+]?\d*[.,]?\d+(?:[eE][-+]?\d\d?)?")
_COMMENT = re.compile(COMMENT)
_TYPE = re.compile(TYPE)
_DATE = re.compile(
    rf"{WEEKDAY}?(?:0{{1,4}}(?:[-/年]|[.년] ?)00?(?:[-/月]|[.월] ?)0{{1,4}}[.日일]?"
    r"|0000[-/M年]00?月?|00?/0000"
    rf"|0000[- ]?(?:Q0|{MONTH})"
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
    if _DATE.fullmatch(shape) or _TIME.fullmatch(shape):
        return DATE
    return ABSENT if _ABSENT.fullmatch(shape) else TEXT


@lru_cache(maxsize=4096)
def _measures(kinds: str) -> tuple[int, int, int, float]:
    """A row's width, its filled cells, its values, and its worth: how much it looks like data."""
    filled, values = len(kinds) - kinds.count(EMPTY), kinds.count(NUMBER) + kinds.count(DATE)
    worth = (values / max(filled, 1)) ** 2 * math.sqrt(values) + 0.02 * min(filled, 10)
    return len(kinds), filled, values, worth


@dataclass
class Row:
    line: int
    end: int  # a quoted cell may hold line breaks
    text: str
    cells: list[str]
    kinds: str  # a letter for each cell
    gives_types: bool = False

    def __post_init__(self) -> None:
        self.width, self.filled, self.values, self.worth = _measures(self.kinds)
        if self.cells[0].startswith("# "):
            self.worth = 0.001

    @property
    def is_ruler(self) -> bool:
        return re.fullmatch(r"[\s,;|:+]*[-=_*~]{3}[-=_*~\s,;|:+]*", self.text) is not None

    def kind(self, position: int) -> str:
        return self.kinds[position : position + 1] or EMPTY

    def number(self, position: int) -> float | None:
        """Roughly, the number in a cell."""
        found = _LEADING.match(self.cells[position]) if self.kind(position) == NUMBER else None
        return float(found[0].replace(",", ".")) if found else None


@dataclass(frozen=True)
class LineSample:
    pieces: tuple[tuple[int, bytes], ...]  # first line, text
    gaps: tuple[range, ...]  # the lines between the pieces

    @classmethod
    def of(
        cls, lines: Lines, first: int, last: int, size: int, breaks: Sequence[int]
    ) -> "LineSample":
        """About `size` lines from `first` on, a quarter as many up to `last`, and the lines around
        each break. Fewer, if they are long."""
        count = max(min(size, lines.reach(first, 400 * size) - first), size // 40)
        spans = [[first, min(first + count, last)]]
        around = [(line - count // 16, line + count // 16) for line in breaks]
        for start, end in sorted([*around, (last - count // 4, last)]):
            if start - spans[-1][1] < count // 2:
                spans[-1][1] = min(max(end, spans[-1][1]), last)
            else:
                spans.append([start, min(end, last)])
        gaps = (range(a[1] + 1, b[0]) for a, b in pairwise(spans))
        return cls(tuple((start, lines.between(start, end)) for start, end in spans), tuple(gaps))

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
        for i in range(1, len(rows) - 1):
            if _could_give_types(rows[i]) and not rows[i - 1].values and rows[i + 1].values:
                alone = not any(map(_could_give_types, rows[i - 1 : i + 3 : 2]))
                if alone and rows[i].width == rows[i - 1].width:
                    rows[i] = replace(rows[i], kinds=TEXT * rows[i].width, gives_types=True)
        widths = set()  # of the rows of values so far
        for i, (above, row, below) in enumerate(zip(rows, rows[1:], rows[2:], strict=False), 1):
            if above.values:
                widths.add(above.width)
            is_set_apart = row.line > above.end + 1 or above.filled == 1
            if is_set_apart and row.width in widths and _has_years(row) and not _has_years(below):
                rows[i] = replace(row, kinds=row.kinds.replace(NUMBER, TEXT))  # a further header
        return rows


def cropped(rows: list[Row], columns: str | None) -> list[Row]:
    """The part of each row that lies in these columns, if it holds anything."""
    if not columns:
        return rows
    span = column_range(columns)
    parts = ((row, row.cells[span]) for row in rows)
    return [
        replace(row, text="\t".join(cells), cells=cells, kinds=row.kinds[span])
        for row, cells in parts
        if any(cells)
    ]


def _has_years(row: Row) -> bool:
    cells = [cell for cell, kind in zip(row.cells, row.kinds, strict=True) if kind == NUMBER]
    if len(cells) < 2 or not all(re.fullmatch("(?:19|20)[0-9][0-9]", cell) for cell in cells):
        return False
    steps = {int(b) - int(a) for a, b in pairwise(cells)}
    return len(steps) == 1 and 0 < abs(min(steps)) <= 10


def _could_give_types(row: Row) -> bool:
    if not _TYPE.fullmatch(row.cells[0]) or row.filled < 2:
        return False
    cells = [cell for cell in row.cells if cell]
    return all(map(_TYPE.fullmatch, cells)) and any(len(cell) > 1 for cell in cells)


def _kinds(cells: list[str], missing: tuple[str, ...]) -> str:
    shapes = "\0".join(cells).translate(_ZEROS).split("\0")  # far faster than cell by cell
    kinds = [_kind_of_shape(shape[:80]) for shape in shapes[: len(cells)]]
    if missing:
        pairs = zip(cells, kinds, strict=True)
        kinds = [ABSENT if kind == TEXT and cell in missing else kind for cell, kind in pairs]
    return "".join(kinds)


@dataclass(frozen=True)
class RowPattern:
    run: list[Row]
    values: dict[int, str]  # the columns of numbers or dates: position, kind

    @classmethod
    def of(cls, rows: list[Row], from_top: bool) -> "RowPattern":
        """`from_top` says that the table is known to begin with these rows."""
        runs = [list(run) for _, run in groupby(rows, lambda row: (row.width, row.values > 0))]
        early = [run for run in runs if from_top and run[-1].values and run[0] in rows[:4]]
        run = _most_convincing(early or runs)
        start = rows.index(run[0])
        below = _touching(run[-1], rows[start + len(run) :])
        usual = run[len(run) // 2]
        while _is_setting(run[-1], usual):
            run, below = run[:-1], []
        above = _touching(run[0], rows[:start][::-1])
        # A number or two among many words do not make a column of values.
        lone = len(run) < 3 and TEXT in run[0].kinds and len(above) > 3
        values = _value_columns(run, below + above if lone else below)
        return cls(run if values else above[::-1] + run + below, values)

    @cached_property
    def width(self) -> int:
        return self.run[0].width

    @cached_property
    def labels(self) -> set[str]:
        """The words that begin the rows, but for the first and last, which may not be data."""
        rows = [row for row in self.run[1:-1] if row.kind(0) == TEXT and 0 not in self.values]
        return {row.cells[0] for row in rows}

    @cached_property
    def to_name(self) -> list[int]:
        """The columns that a header should name. An index may go without."""
        used = [p for p in range(1, self.width) if self.run[-1].cells[p]]
        return [p for p in self.values if p] or used or [0]

    def agreements(self, row: Row) -> int:
        return self._counts(row.kinds)[0]

    def conflicts(self, row: Row) -> int:
        return self._counts(row.kinds)[1]

    @cached_property
    def _counts(self) -> Callable[[str], tuple[int, int]]:
        """The values and the words in the columns of values. Most rows have the same kinds."""
        positions = list(self.values)

        @cache
        def counts(kinds: str) -> tuple[int, int]:
            found = [kinds[p] for p in positions if p < len(kinds)]
            return found.count(NUMBER) + found.count(DATE), found.count(TEXT)

        return counts

    def fits(self, row: Row) -> bool:
        """Whether the row is plainly one of the table's."""
        if not self.values:
            return row.width == self.width and row.filled > min(1, self.width - 1)
        agreements, conflicts = self._counts(row.kinds)
        alike = agreements > len(self.values) / 2 or row.width == self.width
        return alike and agreements > conflicts and not self.is_comment(row)

    def may_continue(self, row: Row) -> bool:
        """Whether a row with few values or none is data, when it touches the table."""
        if row.width > self.width or self.is_summary(row) or self.is_comment(row):
            return False
        if row.kind(0) == TEXT and (row.width < self.width or re.match(REMARK, row.cells[0])):
            return False
        # A setting has words where values belong, or where the table has nothing.
        indented = row.kind(0) == TEXT and self.run[0].kind(0) == self.run[-1].kind(0) == EMPTY
        wordy = self.conflicts(row) > max(self.agreements(row), 1) and not self.is_labelled(row)
        if wordy or (indented and self.conflicts(row)):
            return False
        return not row.is_ruler and (row.width == self.width or not self.conflicts(row))

    def is_labelled(self, row: Row) -> bool:
        """Whether a row with words in place of its values still begins as the data does."""
        return row.kind(0) == self.values.get(0) or row.cells[0] in self.labels

    def is_comment(self, row: Row) -> bool:
        marked = row.kinds[0] == TEXT and _COMMENT.match(row.cells[0]) is not None
        return marked and not re.match(COMMENT, self.run[len(self.run) // 2].cells[0])

    def is_summary(self, row: Row) -> bool:
        """Whether the row has a word where the others begin with a value, or says "total"."""
        if 0 in self.values:
            return row.kind(0) == TEXT and not row.cells[0][0].isdigit()
        if not self.values or not TOTAL_START.match(row.cells[0]):
            return False
        # Where a total ends every group of rows, it is a label like any other.
        if re.match(TOTAL, row.cells[0]):
            return sum(other.cells[0] == row.cells[0] for other in self.run) < 2
        return not any(TOTAL_START.match(other.cells[0]) for other in self.run[:-3])

    def is_named_by(self, row: Row) -> bool:
        return sum(row.kind(p) != EMPTY for p in self.to_name) > len(self.to_name) / 2


def _most_convincing(runs: list[list[Row]]) -> list[Row]:
    """The best run of the best pattern of cells, since remarks may cut a table into many runs."""
    patterns = [run[len(run) // 2].kinds for run in runs]
    worths = [sum(row.worth for row in run) for run in runs]
    tables = (run for run in runs if len(run) > 1 and run[-1].values > 1)
    last_table = max((run[0].line for run in tables), default=0)
    totals: defaultdict[str, float] = defaultdict(float)
    for run, pattern, amount in zip(runs, patterns, worths, strict=True):
        settings = pattern.rstrip(EMPTY) == TEXT + NUMBER and run[0].line < last_table
        totals[pattern] += amount / 5 if settings else amount
    return runs[max(range(len(runs)), key=lambda i: (totals[patterns[i]], worths[i]))]


def _is_setting(row: Row, usual: Row) -> bool:
    """Whether the row has several words where a usual one has values, or nothing."""
    pairs = zip(row.kinds, usual.kinds, strict=True)
    words = [other for kind, other in pairs if kind == TEXT != other]
    return len(words) > 1 and row.kind(0) == TEXT != usual.kind(0) and NUMBER in words


def _touching(edge: Row, rows: list[Row]) -> list[Row]:
    """The rows that go on from the edge, as wide as it and with no blank line between."""
    found = [edge]
    for row in rows:
        apart = row.line > found[-1].end + 1 or row.end + 1 < found[-1].line
        if apart or row.width != edge.width or row.filled < min(2, edge.width):
            break
        found.append(row)
    return found[1:]


def _value_columns(run: list[Row], around: list[Row]) -> dict[int, str]:
    rows = [row for row in run if not re.match(TOTAL, row.cells[0])] or run
    columns = ["".join(kinds) for kinds in zip(*(row.kinds for row in rows + around), strict=True)]
    counts = [kinds.count(NUMBER) + kinds.count(DATE) for kinds in columns]
    enough = max(max(counts) / 4, 1)
    return {
        position: max(VALUES, key=kinds.count)
        for position, (kinds, count) in enumerate(zip(columns, counts, strict=True))
        # The first and the last row may be a header and a total; words between them weigh more.
        if count >= max(enough, kinds.count(TEXT), 5 * kinds[1 : len(rows) - 1].count(TEXT))
    }
