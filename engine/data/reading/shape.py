"""What a row of data looks like, learnt from the most convincing run of lines."""

import math
import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from .sample import DATE, EMPTY, NUMBER, TEXT, VALUES, Row
from .vocabulary import COMMENT, REMARK, TOTAL


@dataclass(frozen=True)
class Shape:
    run: list[Row]
    values: dict[int, str]  # the columns of numbers or dates: position, kind

    @classmethod
    def of(cls, rows: list[Row], from_top: bool) -> "Shape":
        """`from_top` says that the table is known to begin with these rows."""
        runs = [list(run) for _, run in groupby(rows, lambda row: (row.width, row.values > 0))]
        early = [run for run in runs if from_top and run[-1].values and run[0] in rows[:4]]
        run = _most_convincing(early or runs)
        start = rows.index(run[0])
        below = _touching(run[-1], rows[start + len(run) :])
        above = _touching(run[0], rows[:start][::-1])
        # A number or two among many words do not make a column of values.
        lone = len(run) < 3 and TEXT in run[0].kinds and len(above) > 3
        values = _value_columns(run, below + above if lone else below)
        return cls(run if values else above[::-1] + run + below, values)

    @property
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
        kinds = self._kinds(row)
        return kinds.count(NUMBER) + kinds.count(DATE)

    def conflicts(self, row: Row) -> int:
        return self._kinds(row).count(TEXT)

    def _kinds(self, row: Row) -> str:
        """The kinds of the row's cells in the columns of values."""
        if len(self.values) == self.width:
            return row.kinds[: self.width]
        return "".join([row.kinds[p] for p in self.values if p < row.width])

    def fits(self, row: Row) -> bool:
        """Whether the row is plainly one of the table's."""
        if not self.values:
            return row.width == self.width and row.filled > min(1, self.width - 1)
        agreements = self.agreements(row)
        alike = row.width == self.width or agreements > len(self.values) / 2
        return alike and agreements > self.conflicts(row) and not self.is_comment(row)

    def may_continue(self, row: Row) -> bool:
        """Whether a row with few values or none is data, when it touches the table."""
        if row.width > self.width or self.is_summary(row) or self.is_comment(row):
            return False
        if row.kind(0) == TEXT and (row.width < self.width or re.match(REMARK, row.cells[0])):
            return False
        return not row.is_ruler and (row.width == self.width or not self.conflicts(row))

    def is_labelled(self, row: Row) -> bool:
        """Whether a row with words in place of its values still begins as the data does."""
        return row.kind(0) == self.values.get(0) or row.cells[0] in self.labels

    def is_comment(self, row: Row) -> bool:
        marked = row.kind(0) == TEXT and re.match(COMMENT, row.cells[0]) is not None
        return marked and not re.match(COMMENT, self.run[len(self.run) // 2].cells[0])

    def is_summary(self, row: Row) -> bool:
        """Whether the row has a word where the others begin with a value, or says "total"."""
        if 0 in self.values:
            return row.kind(0) == TEXT and not row.cells[0][0].isdigit()
        if not self.values or not re.match(TOTAL, row.cells[0]):
            return False
        # Where a total ends every group of rows, it is a label like any other.
        return sum(other.cells[0] == row.cells[0] for other in self.run) < 2

    def is_named_by(self, row: Row) -> bool:
        return sum(row.kind(p) != EMPTY for p in self.to_name) > len(self.to_name) / 2


def worth(row: Row) -> float:
    """How much a row looks like data: the purer and the wider its values, the more."""
    if row.cells[0].startswith("# "):
        return 0.001
    return (row.values / row.filled) ** 2 * math.sqrt(row.values) + 0.02 * min(row.filled, 10)


def _most_convincing(runs: list[list[Row]]) -> list[Row]:
    """The best run of the best pattern of cells, since remarks may cut a table into many runs."""
    patterns = [run[len(run) // 2].kinds for run in runs]
    worths = [sum(map(worth, run)) for run in runs]
    tables = (run for run in runs if len(run) > 1 and run[-1].values > 1)
    last_table = max((run[0].line for run in tables), default=0)
    totals: defaultdict[str, float] = defaultdict(float)
    for run, pattern, amount in zip(runs, patterns, worths, strict=True):
        settings = pattern.rstrip(EMPTY) == TEXT + NUMBER and run[0].line < last_table
        totals[pattern] += amount / 5 if settings else amount
    return runs[max(range(len(runs)), key=lambda i: (totals[patterns[i]], worths[i]))]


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
