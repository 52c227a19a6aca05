"""How far a table reaches: over the odd lines within it, as far as a footer or another table."""

from itertools import groupby

from .sample import EMPTY, Row
from .shape import Shape


def find_extent(rows: list[Row], shape: Shape) -> list[Row]:
    """The rows that belong with the shape's run."""
    fitting = [row for row in shape.run if shape.fits(row)] or shape.run
    seed = fitting[len(fitting) // 2]
    # Stretches of rows that fit alternate with stretches of rows that do not.
    stretches = [list(run) for _, run in groupby(rows, lambda row: row is seed or shape.fits(row))]
    low = high = next(i for i, stretch in enumerate(stretches) if stretch[-1].line >= seed.line)
    firsts = {row.text: row.line for row in reversed(rows)}  # where each text is first seen

    def divides(odd: int, beyond: int) -> bool:
        return _divides(stretches[odd - 1], stretches[odd], len(stretches[beyond]), shape, firsts)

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
    before: list[Row], odd: list[Row], beyond: int, shape: Shape, firsts: dict[str, int]
) -> bool:
    """Whether odd rows end the table, with `beyond` rows that fit on their far side."""
    headers = [row for row in odd if _is_header(row, shape)]
    if headers and all(firsts[row.text] < before[0].line for row in headers):
        return False  # a logger that starts again repeats its header
    set_apart = odd[-1].end > before[-1].end + 1
    unlike = all(row.width != shape.width or shape.conflicts(row) for row in before)
    spanning = len(before) == 1 and EMPTY in before[0].kinds  # years, each over several names
    if headers and (set_apart or unlike or spanning):
        return True
    prose = [row for row in odd if not shape.is_comment(row) and not shape.may_continue(row)]
    return len(prose) > 2 * beyond


def _is_header(row: Row, shape: Shape) -> bool:
    words = shape.conflicts(row) > len(shape.values) / 2 and not shape.is_labelled(row)
    as_wide = abs(row.width - shape.width) <= 1
    return words and as_wide and shape.is_named_by(row) and not shape.is_comment(row)


def _is_footer(row: Row, previous: Row, shape: Shape) -> bool:
    detached = row.line > previous.end + 1 and row.width != shape.width
    return detached or shape.is_summary(row)
