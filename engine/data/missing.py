"""Missing values: numbers that are only a code for one, and blanks that tell of the target."""

from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Array, Rows, sample
from ..settings import DataSettings
from ..text import Message, first_few, number
from .table import Table

if TYPE_CHECKING:
    from .encoding import Encoding

FEWEST_BLANKS = 4
SIGNIFICANT = 3.0  # standard errors
LIMITS = (-32768, -32767, 32767, 65535)  # of a logger's 16-bit numbers


def unmistakable_codes(table: Table) -> tuple[tuple[int, float], ...]:
    """As `DataSettings.missing_codes`."""
    return tuple(
        (i, code)
        for i, column in enumerate(table.columns)
        if column.kind == "number" and column.count > 10
        for code in _unmistakable(column.values)
    )


def _unmistakable(values: Array) -> list[float]:
    """A row of nines, far outside all other values or the only negative one among them."""
    ends = float(np.fmin.reduce(values)), float(np.fmax.reduce(values))
    for code in ends:
        if code in LIMITS or (_is_nines(code) and not -99 < code < 999):
            rest = values[~np.isnan(values) & (values != code)]
            further = _unmistakable(rest) if len(rest) else []
            rest = np.unique(rest[~np.isin(rest, further)])
            if len(rest) < 5:
                continue
            far = np.abs(rest - code).min() > (1 if code <= -999 else 5) * np.ptp(rest)
            alone = code < 0 <= rest[0] and np.count_nonzero(values == code) > 1
            if far or alone:
                return [code, *further]
    return []


def likely_codes(values: Array) -> list[float]:
    """Those that the user should be asked about."""
    values = values[~np.isnan(values)]
    ends = {float(values.min()), float(values.max())} if len(values) > 10 else set()
    return [value for value in sorted(ends) if _is_likely(value, values)]


def _digits(code: float) -> str:
    return f"{abs(code):.10g}".replace(".", "").strip("0")


def _is_nines(code: float) -> bool:
    return not _digits(code).strip("9") and len(_digits(code)) > 1 and abs(code) > 0.9


def _is_likely(code: float, values: Array) -> bool:
    """Whether the lowest or highest value is spelled like a code and stands apart from the rest."""
    conspicuous = _is_nines(code) or (code <= -100 and len(_digits(code)) == 1)  # 99, -9.99, -200
    if not (conspicuous or code in (-1, -9)):
        return False
    rest = np.unique(values[values != code])
    if len(rest) < 4:
        return False
    repeats, gap = np.count_nonzero(values == code), np.abs(rest - code).min()
    spacing = np.median(np.diff(rest))
    apart = gap > max(np.ptp(rest) / 2, 3 * spacing)
    if conspicuous and apart and (repeats > 1 or abs(code) >= 99):
        return True
    only_negative = code < 0 <= rest[0] and repeats > 1 and len(rest) > 5
    piled_up = repeats > max(5, 5 * (len(values) - repeats) / len(rest))
    return bool(only_negative and (gap > 2 * spacing or piled_up))


def telling_blanks(x: Array, y: Array, rows: Rows, features: list[int]) -> tuple[int, ...]:
    """Those of the features whose being blank goes with another mean of y, on these rows.
    Of features that are blank together, the first stands for all."""
    rows = sample(rows, 50_000)
    y = y[rows] - y[rows].mean(axis=0)
    variance = y.var(axis=0)
    telling: dict[bytes, int] = {}
    for feature in features:
        blank = np.isnan(x[rows, feature])
        count = int(blank.sum())
        if min(count, len(rows) - count) >= FEWEST_BLANKS:
            by_chance = variance * count * (1 - count / len(rows))
            if (y[blank].sum(axis=0) ** 2 > SIGNIFICANT**2 * by_chance).any():
                telling.setdefault(blank.tobytes(), feature)
    return tuple(telling.values())


def missing_notes(
    table: Table, settings: DataSettings, encoding: "Encoding", gaps: int
) -> list[Message]:
    """`gaps` counts the rows in use that lack an input."""
    notes = [
        Message(
            "In “{name}”, {code} counts as missing: {n:row|rows}.",
            name=table.title(i),
            code=number(code, 7),
            n=int(np.count_nonzero(table.columns[i].values == code)),
        )
        for i, code in settings.missing_codes
        if i in settings.targets + settings.inputs
    ]
    if gaps:
        notes.append(
            Message("Missing inputs in {n:row|rows} are filled from the training rows.", n=gaps)
        )
    if encoding.indicators:
        titles = [variable.title for variable in encoding.inputs for _ in range(variable.width)]
        names = first_few([f"“{titles[i]}”" for i in encoding.indicators], 5)
        notes.append(Message("A blank in {names} is itself an input.", names=names))
    return notes
