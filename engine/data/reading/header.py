"""Finding the names and the units above the data, and matching them to the columns."""

import re
import unicodedata
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from .lines import is_aligned
from .options import ReadOptions
from .rows import DATE, EMPTY, NUMBER, TEXT, Row, RowPattern
from .vocabulary import COMMENT, CURRENCY, UNIT, UNIT_WORD

_ONE_UNIT = f"(?:{UNIT}|{UNIT_WORD}|{CURRENCY})"
_UNIT = re.compile(rf"#?(?:[(\[].*[)\]]|(?:1|{_ONE_UNIT})(?:[/·*]{_ONE_UNIT})+|{_ONE_UNIT})")
_ATTRIBUTE = re.compile(r"""(?i)\s*@attribute\s+('[^']*'|"[^"]*"|[^\s{]+)""")
_REACH = 6  # how many lines that are not data may stand between the names and the data


@dataclass(frozen=True)
class HeaderLines:
    header: Row | None = None
    units: Row | None = None
    others: tuple[Row, ...] = ()  # further lines of the heading, which are not used
    upper: tuple[Row, ...] = ()  # lines above the header that name groups of its columns

    @property
    def rows(self) -> list[Row]:
        return [row for row in (*self.upper, self.header, self.units, *self.others) if row]


def find_heading(
    above: list[Row], body: list[Row], shape: RowPattern, separator: str, options: ReadOptions
) -> HeaderLines:
    """The heading among the rows above the body, or in the body's own first rows."""
    if options.header_line != 0 and (declared := _arff_names(above)):
        return HeaderLines(declared)
    types = tuple(row for row in above if row.gives_types and row.line != options.header_line)
    above = [row for row in above if row not in types or row.line == options.units_line]
    found = _find_lines(above, body, shape, separator, options)
    upper: list[Row] = []
    if found.header and not is_aligned(separator):
        # Unless told otherwise, a line that is given is the only one.
        count = options.header_rows or (1 if options.header_line else 3)
        by_end = {row.end: row for row in above}
        while len(upper) < count - 1 and (row := by_end.get([*upper, found.header][0].line - 1)):
            if not options.header_rows and not _names_groups(row, _joined([*upper, found.header])):
                break
            upper.insert(0, row)
    types = tuple(row for row in types if found.header and row.line > found.header.line)
    return replace(found, upper=tuple(upper), others=found.others + types)


def _arff_names(above: list[Row]) -> Row | None:
    """ARFF declares each column on a line of its own."""
    found = [(row, name) for row in above if (name := _ATTRIBUTE.match(row.text))]
    if not found or not above[-1].text.lower().lstrip().startswith(("@data", "%")):
        return None
    names = [name[1].strip("'\"") for _, name in found]
    return Row(found[0][0].line, above[-1].end, " ".join(names), names, TEXT * len(names))


def _names_groups(row: Row, names: list[str]) -> bool:
    """Whether a line's cells stand over groups of the names beneath it, unlike a title's."""
    if row.is_ruler or re.match(COMMENT, row.cells[0]) or any(row.cells[len(names) :]):
        return False
    if set(row.cells[1:]) <= {""} or len(set(row.cells)) == 1 or row.cells[0].endswith((":", "=")):
        return False
    given, groups = [name for name in names if name], _spread(row.cells, len(names))
    pairs = [pair for pair in zip(groups, names, strict=True) if pair[1]]
    tells_apart = len(set(given)) < len(given) == len(set(pairs))
    sizes = [len(list(run)) for group, run in groupby(group for group, _ in pairs) if group]
    spans = row.width == len(names) and 2 * sum(size > 1 for size in sizes) + (
        not row.cells[0]
    ) > len(sizes)
    completes = any(a and b in ("", a) for a, b in zip(row.cells, names, strict=False))
    over_values = not row.cells[0] or (len(sizes) > 1 and not row.values)
    return tells_apart or (spans and (completes or over_values))


def _spread(cells: list[str], width: int) -> list[str]:
    """A group's name is written over its first column only."""
    last = ""
    return [last := cell or last for cell in (cells + [""] * width)[:width]]


def _joined(rows: list[Row]) -> list[str]:
    *upper, names = (row.cells for row in rows)
    for cells in reversed(upper):
        own = cells + [""] * len(names)
        groups = zip(_spread(cells, len(names)), own, names, strict=False)
        names = [
            name if group == name else f"{group} {name}".strip() if name else cell
            for group, cell, name in groups
        ]
    return names


def _find_lines(
    above: list[Row], body: list[Row], shape: RowPattern, separator: str, options: ReadOptions
) -> HeaderLines:
    given = {row.line: row for row in above + body}
    header, units = given.get(options.header_line or 0), given.get(options.units_line or 0)
    if options.header_line == 0:
        return HeaderLines(None, units)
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
        return HeaderLines(None, units)
    if options.units_line is None and stack[1:]:
        return HeaderLines(stack[0], stack[1], tuple(stack[2:]))
    return HeaderLines(stack[0], units, tuple(stack[1:]))


def _candidates(above: list[Row], body: list[Row], shape: RowPattern, separator: str) -> list[Row]:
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


def _is_faulty_data(row: Row, header: Row, shape: RowPattern) -> bool:
    """Whether a row between a full header and the data is data too, in spite of its words."""
    if header.filled < shape.run[0].filled or _gives_units(row, header):
        return False
    texts = [p for p, kind in enumerate(shape.run[0].kinds[: row.width]) if kind == TEXT]
    familiar = any(row.cells[p] == other.cells[p] for p in texts for other in shape.run)
    return shape.agreements(row) > 0 or familiar or (len(shape.values) == 1 and len(texts) > 1)


def _could_name(row: Row, body: list[Row], shape: RowPattern, separator: str) -> bool:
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
    words = [word for word in words if word not in names] or words  # not cells merged downwards
    units = sum(bool(_UNIT.fullmatch(word)) for word in words)
    if units and units >= len(words) / 2:
        return True
    repetitive = len(set(words)) <= len(words) / 2 and len(set(names)) == len(names)
    return row.width == header.width and (repetitive or (units > 1 and row.width > 4))


def _heads(body: list[Row], shape: RowPattern, stack: list[Row]) -> bool:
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
    rest = [row for row in rest if shape.fits(row)][:100]
    return _is_scale(top, rest, shape) or (not stack and _labels_an_axis(top, rest, shape))


def _labels_an_axis(top: Row, rest: list[Row], shape: RowPattern) -> bool:
    """Whether a first row has the only hole in the table, and numbers that are no measurements."""
    holes = [p for p in shape.values if top.kind(p) == EMPTY]
    if not holes or len(rest) < 3 or any(row.kind(p) == EMPTY for row in rest for p in holes):
        return False
    below = [_numbers(row, shape) for row in rest]
    axis = [row[0] for row in below if 0 in row]
    if 0 in holes and axis in (sorted(axis), sorted(axis, reverse=True)):
        return True  # a blank corner above an index, as pandas writes it
    return _count_apart(top, below, shape) > len(_numbers(top, shape)) / 2


def _is_scale(top: Row, rest: list[Row], shape: RowPattern) -> bool:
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
    apart = _count_apart(top, below, shape)
    return apart > len(scale) / 2 or (sequence == "years" and len(scale) > 2)


def _count_apart(top: Row, below: list[dict[int, float]], shape: RowPattern) -> int:
    """How many of the row's numbers are unlike those beneath them."""
    apart = 0
    for p, value in _numbers(top, shape).items():
        column = [row[p] for row in below if p in row] or [value]
        low, high = min(column), max(column)
        margin = (high - low) * 3 / len(column) ** 0.5
        only_whole = value != 0 and top.cells[p].isdecimal() and all(other % 1 for other in column)
        apart += only_whole or not low - margin <= value <= high + margin
    return apart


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


def _numbers(row: Row, shape: RowPattern) -> dict[int, float]:
    return {p: number for p in shape.values if (number := row.number(p)) is not None}


_LEAD_IN = re.compile(r"^\s*(?:[#%!;]+|//|\w+:(?=\s))")  # "# x y", "Data: y x"
_NAME = r'"[^"]*"|\S+(?: [(\[][^)\]]*[)\]])?'  # a unit in brackets belongs to its name
_PHRASE = r"\S+(?: \S+)*"
_HASH = re.compile(r"^(?:#+|//) ?(?=[^\W\d])(?!of )")  # but "# of rooms" is a name


def titles(
    heading: HeaderLines, data: list[Row], shape: RowPattern, separator: str
) -> tuple[list[str], list[str], bool]:
    """A name and a unit for each column, and whether they skip a first column of row names."""
    header, units = heading.header, heading.units
    if header and heading.upper:
        header = replace(header, cells=_joined([*heading.upper, header]))
    names, signs = (
        [_tidy(cell) for cell in _cells(row, shape, separator)] if row else []
        for row in (header, units)
    )
    row_names = len(names) == shape.width - 1 > 0 and _has_row_names(data, shape)
    if row_names:
        names, signs = ["", *names], ["", *signs]
    widths = [len(names)] if names else [row.width for row in data if row.kinds.endswith(NUMBER)]
    blanks = [""] * max([shape.width, *widths])
    signs = [
        "" if sign in names[p : p + 1] and len(sign) > 2 else sign for p, sign in enumerate(signs)
    ]
    signs = [re.sub(r"^[(\[]?-+[)\]]?$|^[(\[](.*)[)\]]$", r"\1", sign) for sign in signs]
    return (names + blanks)[: len(blanks)], (signs + blanks)[: len(blanks)], row_names


def _has_row_names(data: list[Row], shape: RowPattern) -> bool:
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


def _cells(row: Row, shape: RowPattern, separator: str) -> list[str]:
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
