"""Columns as a model of version 1 was trained on them. It has no record of their notation."""

import re

import numpy as np
import polars as pl

from ...arrays import Array
from ..encoding import Variable
from ..table import DAY, Column
from .conventions import ParsedColumn
from .times import SERIAL_1970
from .units import factors_of, ratio
from .vocabulary import ACCOUNTING_ZERO, BOUND, CURRENCY, FACTORS

_NOT_UNDERSTOOD = rf"{BOUND}|{ACCOUNTING_ZERO}|±|\d[bdepu]+$|\d ?[(\[][A-Z\d]"


def as_in_version_1(parsed: ParsedColumn, numbers: Array | None, expected: Variable) -> Column:
    """No year or clock runs on, no unit is converted, and limits and joined flags are missing."""
    name, cells, quantities = parsed.name, parsed.cells, parsed.quantities
    if parsed.dates:
        return Column(name, "date", parsed.dates[parsed.order], spellings=cells)
    if parsed.times and expected.kind == "date":
        # A workbook's durations were taken for dates in 1900, and those of the first day lost.
        seconds = np.where(parsed.times.seconds < DAY, np.nan, parsed.times.seconds)
        return Column(name, "date", seconds + (1 - SERIAL_1970) * DAY, spellings=cells)
    if parsed.times and expected.unit == "s":
        numbers = parsed.times.values(parsed.minutes_first)
    elif numbers is None:
        numbers = cells.cast(pl.Float64, strict=False).to_numpy()
    elif quantities and quantities.parts is not None:
        factors = _factors(quantities.parts["tail"].filter(~np.isnan(numbers)), numbers, expected)
        numbers = numbers * factors_of(quantities.parts, factors, quantities.currency)
        numbers[cells.str.contains(_NOT_UNDERSTOOD).fill_null(False).to_numpy()] = np.nan
        numbers[cells.str.contains(r"\d[.,]-$").fill_null(False).to_numpy()] *= -1  # 12.-
    return Column(name, "number", numbers, unit=expected.unit)


def _factors(tails: pl.Series, numbers: Array, expected: Variable) -> dict[str, float]:
    """Letters were factors only among others of their kind."""
    unit, found = expected.unit, tails.value_counts(sort=True)["tail"].to_list()
    letters = [tail for tail in found if tail in ("k", "K", "M", "B")]
    factors = {tail: 1.0 for tail in found if tail in ("", unit) or re.fullmatch("[bdepu]+", tail)}
    if (len(letters) > 1 and (numbers[np.isfinite(numbers)] % 1).any()) or not (
        unit or "" in found
    ):
        factors |= {letter: 10.0 ** FACTORS[letter] for letter in letters}
    elif re.fullmatch(CURRENCY, unit):
        factors = dict.fromkeys(found, 1.0)
    if found and unit not in found[:1]:  # the commonest tail was taken for the unit
        factors.setdefault(found[0], ratio(found[0], unit) or 1.0)
    if "%" in found and unit != "%":  # a workbook's percentages were fractions
        factors["%"] = 0.01 if max(-expected.low, expected.high) <= 5 else factors.get("%", 1.0)
    return factors
