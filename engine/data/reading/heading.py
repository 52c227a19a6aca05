"""Finding the names and the units above the data."""

import re
from dataclasses import dataclass
from itertools import pairwise

from .names import lines_up, split_words
from .options import ReadOptions
from .sample import DATE, EMPTY, NUMBER, TEXT, Row
from .shape import Shape
from .splitting import is_aligned
from .vocabulary import CURRENCY, UNIT, UNIT_WORD

_ONE_UNIT = f"(?:{UNIT}|{UNIT_WORD}|{CURRENCY})"
_UNIT = re.compile(
    rf"#?(?:[(\[].*[)\]]|(?:1|{_ONE_UNIT})(?:[/·*]{_ONE_UNIT})+|{_ONE_UNIT}|\d+[dn])"
)
_LEADING = re.compile(r"[-+]?\d*[.,]?\d+(?:[eE][-+]?\d\d?)?")
_REACH = 6  # how many lines that are not data may stand between the names and the data


@dataclass(frozen=True)
class Heading:
    header: Row | None = None
    units: Row | None = None
    others: tuple[Row, ...] = ()  # further lines of the heading, which are not used

    @property
    def rows(self) -> list[Row]:
        return [row for row in (self.header, self.units, *self.others) if row]


def find_heading(
    above: list[Row], body: list[Row], shape: Shape, separator: str, options: ReadOptions
) -> Heading:
    """The heading among the rows above the body, or in the body's own first rows."""
    given = {row.line: row for row in above + body}
    header, units = given.get(options.header_line or 0), given.get(options.units_line or 0)
    if options.header_line == 0:
        return Heading(None, units)
    if header:
        stack = [header, *(row for row in above if row.line > header.line and row is not units)]
        stack = stack[:1] + [row for row in stack[1:2] if _gives_units(row, header)]
    else:
        above = [row for row in above if row is not units]
        stack = _candidates(above, body, shape, separator)
        if not options.first_line and body[0] is not units and _heads(body, shape, stack):
            stack = [body[0]]
        stack = stack[_header_index(stack) :]
    if not stack:
        return Heading(None, units)
    if options.units_line is None and stack[1:]:
        return Heading(stack[0], stack[1], tuple(stack[2:]))
    return Heading(stack[0], units, tuple(stack[1:]))


def _candidates(above: list[Row], body: list[Row], shape: Shape, separator: str) -> list[Row]:
    """The lowest lines that could name the columns, from the top down."""
    stack: list[Row] = []
    passed = 0
    for row in reversed(above):
        if _could_name(row, body, shape, separator):
            if stack and row.end + 1 < stack[0].line:
                break
            stack.insert(0, row)
        elif stack or passed > _REACH:
            break
        else:
            passed += not shape.may_continue(row)
    if stack and not stack[0].values:
        while len(stack) > 1 and _is_faulty_data(stack[-1], stack[0], shape):
            stack.pop()
    settings = len(stack) > 1 and stack[-1].values and stack[-1].kinds == stack[-2].kinds
    return [] if settings else stack[-3:]


def _is_faulty_data(row: Row, header: Row, shape: Shape) -> bool:
    """Whether a row between a full header and the data is data too, in spite of its words."""
    if header.filled < shape.run[0].filled or _gives_units(row, header):
        return False
    texts = [p for p, kind in enumerate(shape.run[0].kinds[: row.width]) if kind == TEXT]
    familiar = any(row.cells[p] == other.cells[p] for p in texts for other in shape.run)
    return shape.agreements(row) > 0 or familiar or (len(shape.values) == 1 and len(texts) > 1)


def _could_name(row: Row, body: list[Row], shape: Shape, separator: str) -> bool:
    if row.is_ruler or row.cells[0].lower().startswith("sep="):  # a hint to Excel
        return False
    wordy = shape.conflicts(row) or any(map(_UNIT.fullmatch, row.cells[1:]))
    if shape.values and (shape.is_labelled(row) or not wordy):
        return False
    if not is_aligned(separator):
        return shape.is_named_by(row) and not (row.width > shape.width and shape.is_comment(row))
    words = split_words(row, shape.width)
    widths = {shape.width, *(other.width for other in body if shape.fits(other))}
    lined_up = len(words) >= shape.width / 2 and lines_up(words, shape.run[0])
    one_short = len(words) == shape.width - 1 and len(words) > 1 and len(widths) == 1
    return len(words) in widths or lined_up or one_short


def _header_index(stack: list[Row]) -> int:
    """The lowest line is the header, unless it or the line above it gives units."""
    index = len(stack) - 1
    if index == 2 and _gives_units(stack[1], stack[0]) and stack[2].filled < stack[0].filled:
        return 0
    while index > 0 and _gives_units(stack[index], stack[index - 1]):
        index -= 1
    return max(index, 0)


def _gives_units(row: Row, header: Row) -> bool:
    names = [cell for cell in header.cells if cell]
    words = [
        cell for cell, kind in zip(row.cells, row.kinds, strict=True) if cell and kind != NUMBER
    ]
    if names[0].endswith((":", "=")) or (len(names) == 2 and header.values and row.width == 2):
        return False  # the upper line is a setting
    units = sum(bool(_UNIT.fullmatch(word)) for word in words)
    if units and units >= len(words) / 2:
        return True
    repetitive = len(set(words)) <= len(words) / 2 and len(set(names)) == len(names)
    return row.width == header.width and (repetitive or (units > 1 and row.width > 4))


def _heads(body: list[Row], shape: Shape, stack: list[Row]) -> bool:
    """Whether the first row names the columns, although it passes for data."""
    top, rest = body[0], body[1:]
    if not shape.values:
        columns = zip(top.cells, *(row.cells for row in rest if shape.fits(row)), strict=False)
        return sum(name in cells for name, *cells in columns if name) <= top.filled / 2
    if not rest or any(row.filled >= top.filled and not row.values for row in stack):
        return False
    if any(top.kind(p) == DATE and kind == NUMBER for p, kind in shape.values.items()):
        return True
    conflicts = shape.conflicts(top)
    if conflicts and (top.kind(0) != NUMBER or conflicts >= len(shape.values) / 2):
        return True
    return _is_scale(top, [row for row in rest if shape.fits(row)][:100], shape)


def _is_scale(top: Row, rest: list[Row], shape: Shape) -> bool:
    """Whether the row's numbers are years, counts or wavelengths, unlike those beneath them."""
    scale = _numbers(top, shape)
    if not scale or not rest:
        return False
    blank_corner = top.kind(0) == EMPTY and rest[0].kind(0) != EMPTY
    hints = shape.conflicts(top) + int(blank_corner)
    sequence = _sequence(list(scale.values()), hints)
    below = [_numbers(row, shape) for row in rest]
    if not sequence or sequence == _sequence(list(below[0].values()), hints):
        return False
    if list(scale.values()) == list(range(len(scale))) and min(len(scale), len(rest)) > 4:
        return True  # the names that pandas gives
    apart = 0
    for p, value in scale.items():
        column = [row[p] for row in below if p in row] or [value]
        low, high = min(column), max(column)
        margin = (high - low) * 3 / len(column) ** 0.5
        only_whole = value != 0 and top.cells[p].isdecimal() and all(other % 1 for other in column)
        apart += only_whole or not low - margin <= value <= high + margin
    return apart > len(scale) / 2 or (sequence == "years" and len(scale) > 2)


def _sequence(values: list[float], hints: int) -> str:
    """What sort of sequence the values are, if any. Each hint makes a shorter one enough."""
    steps = {round(b - a, 9) for a, b in pairwise(values)}
    if not values or not (all(step > 0 for step in steps) or all(step < 0 for step in steps)):
        return ""
    if all(1800 <= value <= 2200 and value % 1 == 0 for value in values):
        return "years" if max(map(abs, steps), default=1) <= 10 else ""
    if len(steps) == 1 and len(values) + hints >= 3:
        return "even"
    return "sorted" if len(values) >= 8 else ""


def _numbers(row: Row, shape: Shape) -> dict[int, float]:
    """Roughly, the numbers in the row's columns of values."""
    found = {p: _LEADING.match(row.cells[p]) for p in shape.values if row.kind(p) == NUMBER}
    return {p: float(number[0].replace(",", ".")) for p, number in found.items() if number}
