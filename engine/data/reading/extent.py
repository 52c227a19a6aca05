"""Where a table ends: above it, below it and beside it."""

import re
from itertools import chain, groupby
from typing import Literal

import numpy as np

from .rows import DATE, EMPTY, TEXT, TOTAL_START, Row, RowPattern

_Course = Literal["on", "again", "unordered", "unclear"]


def find_extent(rows: list[Row], shape: RowPattern) -> list[Row]:
    """The rows that belong with the shape's run."""
    fitting = [row for row in shape.run if shape.fits(row)] or shape.run
    seed = fitting[len(fitting) // 2]
    # Stretches of rows that fit alternate with stretches of rows that do not.
    stretches = [list(run) for _, run in groupby(rows, lambda row: row is seed or shape.fits(row))]
    low = high = next(i for i, stretch in enumerate(stretches) if stretch[-1].line >= seed.line)
    # Where each text is first seen. A logger's banner differs only in its date and time.
    odd_rows = (row for stretch in stretches[1 - low % 2 :: 2] for row in stretch)
    firsts = {_undated(row): row.line for row in reversed(list(odd_rows))}

    def divides(odd: int, beyond: int) -> bool:
        return _divides(stretches, odd, len(stretches[beyond]), shape, firsts)

    while low >= 2 and not divides(low - 1, low - 2):
        low -= 2
    while high + 2 < len(stretches) and not divides(high + 1, high + 2):
        high += 2
    body = [row for stretch in stretches[low : high + 1] for row in stretch]
    while body[-1] is not seed and _is_footer(body[-1], body[-2], shape):
        body.pop()
    for row in rows:
        if row.line == body[-1].end + 1 and shape.may_continue(row):
            body.append(row)
    return body


def _divides(
    stretches: list[list[Row]], index: int, beyond: int, shape: RowPattern, firsts: dict[str, int]
) -> bool:
    """Whether a stretch of odd rows ends the table. `beyond` rows fit on its far side."""
    before, odd = stretches[index - 1 : index + 1]
    headers = [row for row in odd if _is_header(row, shape)]
    new = [row for row in odd if firsts[_undated(row)] > before[0].line]
    has_blank = odd[-1].end - before[-1].end > sum(row.end - row.line + 1 for row in odd)
    if headers and not any(row in new for row in headers):
        # A log that goes on may repeat its header. Another table starts again, or has a title.
        titles = [row for row in new if row.line < headers[0].line and _is_title(row, shape)]
        first_has_title = min(firsts.values()) < firsts[_undated(headers[0])]
        is_titled = any(firsts[_undated(row)] == row.line for row in titles)
        course = _course(stretches, index, shape)
        is_apart = course == "again" or (course == "unordered" and has_blank and odd == headers)
        return is_apart or (is_titled and (first_has_title or has_blank))
    if not headers and _is_commented_header(odd[-1], shape):
        is_marked = odd[-1] in new and (has_blank or not re.search(r"\w,? \w", odd[-1].text))
        course = _course(stretches, index, shape)
        return course == "again" or (is_marked and course != "on")
    set_apart = odd[-1].end > before[-1].end + 1
    renamed = len(shape.values) > 1 and beyond > 2 and any(_renames(row, shape) for row in headers)
    unlike = all(row.width != shape.width or shape.conflicts(row) for row in before)
    spanning = len(before) == 1 and EMPTY in before[0].kinds  # years, each over several names
    if headers and (set_apart or renamed or unlike or spanning):
        return True
    prose = [row for row in odd if not shape.is_comment(row) and not shape.may_continue(row)]
    return len(prose) > 2 * beyond


def _course(stretches: list[list[Row]], index: int, shape: RowPattern) -> _Course:
    """What the dates, or else the first named column, do after a header."""
    top = index - 1
    while top > 1 and not any(
        _is_header(r, shape) or shape.is_comment(r) for r in stretches[top - 1]
    ):
        top -= 2
    before, after = list(chain(*stretches[top:index:2])), stretches[index + 1]
    kinds, header = before[-1].kinds, stretches[index][-1].kinds
    key = kinds.index(DATE) if DATE in kinds else len(header) - len(header.lstrip(EMPTY))
    old, new = (list(zip(*(row.cells for row in rows), strict=False)) for rows in (before, after))
    is_constant = (
        len(set(a)) == len(set(b)) == 1 and a[0] != b[0] for a, b in zip(old, new, strict=False)
    )
    if key >= min(len(old), len(new)) or (
        min(len(before), len(after)) > 2 and any(is_constant) and len(old) > 2
    ):
        return "on"  # a column, such as the day or the run, tells the parts apart
    if len(set(old[key])) == len(before) > 2 and old[key][:2] == new[key][:2]:
        return "again"
    numbers = [number for row in before + after if (number := row.number(key)) is not None]
    if DATE in kinds:
        return "on"
    if len(before + after) < 8 or min(len(before), len(after)) < 2:
        return "unclear"
    steps = np.diff(numbers) * (1 if numbers[:1] <= numbers[len(before) - 1 : len(before)] else -1)
    if len(numbers) < len(before + after) or np.delete(steps, len(before) - 1).min() < 0:
        return "unordered"
    seam = steps[len(before) - 1]
    return "again" if seam < 0 else "on" if seam <= steps[: len(before) - 1].sum() else "unclear"


def _undated(row: Row) -> str:
    return re.sub(r"\d+(?:[-/:.]\d+){2,}|\d+:\d+|(?i:page) \d+", "", row.text)


def _renames(row: Row, shape: RowPattern) -> bool:
    """Whether the row has another word over each column of values, as a row of faults has not."""
    words = {row.cells[p] for p in shape.values if row.kind(p) == TEXT}
    return len(words) == len(shape.values)


def _is_header(row: Row, shape: RowPattern) -> bool:
    words = shape.conflicts(row) > len(shape.values) / 2 and not shape.is_labelled(row)
    as_wide = abs(row.width - shape.width) <= 1
    return words and as_wide and shape.is_named_by(row) and not shape.is_comment(row)


def _is_commented_header(row: Row, shape: RowPattern) -> bool:
    names = row.width - (len(row.cells[0].strip("#/%!")) == 0)
    return shape.is_comment(row) and not row.values and names == shape.width > 1


def _is_title(row: Row, shape: RowPattern) -> bool:
    is_other = shape.is_comment(row) or row.is_ruler or TOTAL_START.match(row.cells[0])
    return row.filled < 3 and not is_other


def _is_footer(row: Row, previous: Row, shape: RowPattern) -> bool:
    detached = row.line > previous.end + 1 and row.width != shape.width
    return detached or shape.is_summary(row)


def side_by_side(rows: list[Row], width: int) -> list[str]:
    """The columns of each table under the first row. Beyond an empty column, another table has the
    same first name, or begins or ends elsewhere; other columns are only a group of the same."""

    def is_used(position: int) -> bool:
        return any(row.kind(position) != EMPTY for row in rows)

    def ends(group: list[int]) -> np.ndarray:
        return np.flatnonzero([any(row.cells[group[0] : group[-1] + 1]) for row in rows])[[0, -1]]

    groups = [list(group) for used, group in groupby(range(width), is_used) if used]
    tables = groups[:1]
    for group in groups[1:]:
        names = {"".join(rows[0].cells[one[0] : one[0] + 1]) for one in (tables[-1], group)}
        is_apart = len(names) == 1 or abs(ends(group) - ends(tables[-1])).max() > 1
        if is_apart and min(len(group), len(tables[-1])) > 1:
            tables.append(group)
        else:
            tables[-1] += group
    return [f"{table[0] + 1}-{table[-1] + 1}" for table in tables]
