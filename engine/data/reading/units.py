"""What the letters after a column's numbers do to them: units, factors and flags."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
import polars as pl
from msgspec.structs import replace

from ...arrays import Array
from ..encoding import Variable
from ..table import DAY, Column
from .quantities import Quantities
from .vocabulary import BASE_UNIT, COMPOUND_UNIT, CURRENCY, FACTORS, FLAG_LETTERS, PREFIX, PREFIXES

Span = tuple[float, float]  # the least and the greatest magnitude, as powers of ten

# What a letter stands for beside units of the same kind: 45m beside 2h is minutes.
_BY_COMPANY = {"m": ("min", "m"), "M": ("mol/l",), "B": ("byte",), "d": ("day",), "s": ("sec",)}
_SECONDS = {"sec": 1, "min": 60, "h": 3600, "hr": 3600, "hour": 3600, "d": DAY, "day": DAY}
_MULTIPLES = {
    **{name: ("s", size) for name, size in (_SECONDS | {"week": 7 * DAY}).items()},
    **{name: ("", 10.0**power) for name, power in FACTORS.items() if name != "m"},
    **{"‰": ("%", 0.1), "ppm": ("%", 1e-4), "ppb": ("%", 1e-7)},
}
_BASES = {"bar": ("Pa", 1e5), "M": ("mol/l", 1.0), "L": ("l", 1.0)}  # these take prefixes
_BASES |= dict.fromkeys(["\u2126", "ohm", "ohms", "Ohm", "Ohms"], ("Ω", 1.0))
_SYNONYMS = {"US$": "$", "USD": "$", "EUR": "€", "GBP": "£", "￥": "¥", "℃": "°C", "℉": "°F"}
_SYNONYMS |= {"degC": "°C", "ºC": "°C", "degF": "°F", "lbs": "lb"}
_is_flag = re.compile(FLAG_LETTERS).fullmatch
_is_unit = re.compile(COMPOUND_UNIT).fullmatch


@dataclass(frozen=True)
class _Tail:
    """The cells of a column that have the same letters, or none, after their numbers."""

    count: int
    span: Span | None
    is_joined: bool  # to the number, without a space


@dataclass
class UnitConversion:
    """What each tail after a number does to it. A tail that is not here makes its cell unusable."""

    unit: str = ""
    factors: dict[str, float] = field(default_factory=dict)
    suffixes: dict[str, float] = field(default_factory=dict)
    flags: list[str] = field(default_factory=list)


def convert(
    numbers: Array,
    quantities: Quantities | None,
    heading: str,
    name: str,
    expected: Variable | None,
) -> tuple[Array, UnitConversion]:
    """The numbers in one unit: the model's, or else the heading's, or else the cells' own."""
    if quantities is None or (parts := quantities.parts) is None:
        if expected is None:
            return numbers, UnitConversion(heading)
        result = _in_one_unit({"": _Tail(1, span_of(numbers), False)}, {}, heading, expected)
        return _rounded(numbers, result.factors.get("", np.nan)), result
    tails, currency = _tails(parts, numbers), quantities.currency
    trained = expected.unit if expected else ""
    if not trained and (named := unit_in(name)) and any(tails):
        heading = heading or named
    meant = {tail: _meant(tail, [trained or heading, *tails]) for tail in tails}
    letters = [tail for tail in tails if not meant[tail]]
    suffixes = _suffixes(letters, tails, bool(currency), trained or heading, expected)
    bare = tails[""].count if "" in tails else 0
    flags = [
        tail
        for tail in letters
        if _is_flag(tail) and tail not in suffixes
        # Without bare numbers beside it, 2b is a code and 2 s a time.
        if (
            bare > tails[tail].count
            if _is_unit(tail) or seconds_in(tail)
            else bare or expected or not tails[tail].is_joined
        )
    ]
    units = {text: tail for text, tail in tails.items() if text not in [*suffixes, *flags]}
    result = _in_one_unit(units, meant, heading, expected)
    result.unit, result.suffixes, result.flags = result.unit or currency, suffixes, flags
    size = result.factors.get("", 1.0)
    result.factors |= {tail: size * suffixes.get(tail, 1) for tail in [*suffixes, *flags]}
    wanted = trained if re.fullmatch(CURRENCY, trained) else currency
    return _rounded(numbers, factors_of(parts, result.factors, wanted)), result


def unit_in(name: str) -> str:
    """The unit that ends a name, as in U (V), mass_kg or T/°C."""
    found = re.search(rf"(?:[(\[_/]|, | in )({COMPOUND_UNIT})[)\]]?$", name)
    return found[1] if found else ""


def in_other_unit(expected: Variable, names: Sequence[str]) -> Variable | None:
    """The variable as a table has it whose one column U (mV) stands for the missing U (V)."""
    stem, unit, _ = expected.name.rpartition(unit_in(expected.name) or "\n")
    if not (unit and expected.notation) or expected.categories or expected.name in names:
        return None
    found = [
        (name, own, factor)
        for name in names
        if name.startswith(stem)
        if (factor := ratio(unit, own := unit_in(name))) and name.rpartition(own)[0] == stem
    ]
    if len(found) != 1 or expected.kind != "number" or expected.unit not in ("", unit):
        return None
    name, own, factor = found[0]
    low, high = expected.low * factor, expected.high * factor
    return replace(expected, name=name, unit=expected.unit and own, low=low, high=high)


def converted(column: Column, name: str, codes: tuple[float, ...]) -> Column:
    """A column that `in_other_unit` found, under the model's name. Codes for "missing" stay."""
    factor = ratio(column.unit or unit_in(column.name), unit_in(name)) or np.nan
    values = _rounded(column.values, np.where(np.isin(column.values, codes), 1, factor))
    return Column(name, column.kind, values, notation=column.notation)


def factors_of(parts: pl.DataFrame, factors: dict[str, float], currency: str) -> Array:
    """Each cell's factor. NaN if its tail has none, or it is in another currency."""
    is_other = parts["currency"].replace(_SYNONYMS) != _SYNONYMS.get(currency, currency)
    found = parts["tail"].replace_strict(factors, default=None, return_dtype=pl.Float64)
    return found.set(is_other.fill_null(False), None).to_numpy()


def _rounded(numbers: Array, factors: Array | float) -> Array:
    """The products to 15 digits, so that 1.1K is 1100 to the last one."""
    with np.errstate(over="ignore"):
        values = numbers * factors
    changed = values != numbers
    values[changed] = pl.Series(values[changed]).round_sig_figs(15)
    return values


def _tails(parts: pl.DataFrame, numbers: Array) -> dict[str, _Tail]:
    """The commonest comes first."""
    frame = parts.with_columns(size=pl.Series(np.abs(numbers), nan_to_null=True)).drop_nulls("size")
    size = pl.col("size").filter(pl.col("size") > 0)
    found = frame.group_by("tail").agg(
        pl.len(), size.min().alias("low"), size.max(), pl.any("joined")
    )
    return {
        tail: _Tail(count, span_of(np.array(ends, float)), joined)
        for tail, count, *ends, joined in found.sort("len", "tail", descending=True).rows()
    }


def _meant(tail: str, company: list[str]) -> str:
    """The unit that a letter stands for among these others, if they show that it is one."""
    others = [other for other in company if other != tail]
    related = (one for one in _BY_COMPANY.get(tail, ()) if any(ratio(one, o) for o in others))
    return next(related, tail if tail == company[0] else "")


def _suffixes(
    texts: list[str], tails: dict[str, _Tail], is_money: bool, unit: str, expected: Variable | None
) -> dict[str, float]:
    """The letters that are factors. K may be kelvin, m metres and p a flag: the sizes decide."""
    letters = [text for text in texts if text in FACTORS and ratio(text, unit) is None]
    known = bool(expected and expected.notation and expected.notation.suffixes)
    many = len([letter for letter in letters if not _is_flag(letter)]) > 1
    many |= len(letters) > 1 and "n" in letters
    reach = trained_span(expected) or (tails[""].span if "" in tails else None)
    factors = {}
    for letter in sorted(letters, key=lambda letter: (letter == "m", abs(FACTORS[letter]))):
        span, powers = tails[letter].span, [FACTORS[letter]]
        if letter == "m" and not {"M", "u", "µ", "μ", "n"} & set(letters):  # 1.2m beside 900k
            powers = [6] if is_money else [6, -3] if many or known else [-3, 6]
        power = min(powers, key=lambda power: gap(span, reach, power))
        apart, apart_as_unit = gap(span, reach, power), gap(span, reach, 0)
        if _is_flag(letter) and not many:
            is_factor = reach is not None and apart <= 2
        elif many or known or is_money or letter in "k万亿" or len(letter) > 1:
            is_factor = True
        else:
            is_factor = reach is not None and (apart <= 2 or 0.5 < apart_as_unit > apart - 2)
        if is_factor:
            factors[letter] = 10.0**power
            if span:
                low, high = span[0] + power, span[1] + power
                reach = (min(reach[0], low), max(reach[1], high)) if reach else (low, high)
    return factors


def _in_one_unit(
    tails: dict[str, _Tail], meant: dict[str, str], heading: str, expected: Variable | None
) -> UnitConversion:
    units, bare = [tail for tail in tails if tail], tails.get("", _Tail(0, None, False))
    meant = {tail: meant[tail] or tail for tail in units}
    related = [tail for tail in units if ratio(meant[tail], meant[units[0]])]
    is_common = bool(units) and sum(tails[tail].count for tail in related) >= bare.count
    if is_common and not expected and _is_unit(heading) and not ratio(meant[units[0]], heading):
        heading = ""  # the cells know best
    unit = target = (expected and expected.unit) or heading
    if is_common and not _is_unit(unit):
        base = _dimension(meant[units[0]])[0].replace("g", "kg")
        own = base if len(related) > 1 and (base == "s" or base in related) else units[0]
        # A unit that is not understood, such as "volts", is taken to be that of the cells.
        unit, target = unit or own, unit if unit in FACTORS else meant.get(own, own)
        if re.fullmatch(CURRENCY, unit) or (
            _is_flag(own) and not (_is_unit(own) or seconds_in(own))
        ):
            target = ""
    factors = {tail: ratio(meant[tail], target) for tail in units}
    # A bare number is in the heading's unit. Among several units, and no heading, it is in none.
    if _is_unit(heading) and _is_unit(unit):
        factors[""] = ratio(heading, unit)
    elif heading or expected or len(related) < 2 or not is_common or not bare.span:
        factors[""] = 1.0
    reach = trained_span(expected)
    if expected and unit in FACTORS and unit != "m" and bare.span:  # 250000 for 250K
        factors[""] = 10.0 ** min(0, -FACTORS[unit], key=lambda power: gap(bare.span, reach, power))
    if expected and "%" in tails and not expected.unit and "%" not in expected.name:
        powers = (-2, 0) if max(-expected.low, expected.high) <= 1.5 else (0, -2)
        factors["%"] = 10.0 ** min(powers, key=lambda power: gap(tails["%"].span, reach, power))
        unit = ""
    return UnitConversion(unit, {tail: factor for tail, factor in factors.items() if factor})


@lru_cache(maxsize=1024)
def _dimension(unit: str) -> tuple[str, float]:
    """The unit without its prefixes, and how many of that it is."""
    unit = _SYNONYMS.get(unit.replace(" ", ""), unit)
    if "/" in unit:
        (top, size), (bottom, per) = map(_dimension, unit.split("/", 1))
        return f"{top}/{bottom}", size / per
    if multiple := _MULTIPLES.get(unit) or (
        len(unit) > 2 and _MULTIPLES.get(unit.removesuffix("s"))
    ):
        return multiple
    if found := re.fullmatch("([kKMGT])(i?)B", unit):
        return "byte", (1024 if found[2] else 1000) ** ("KMGT".index(found[1].upper()) + 1)
    if found := re.fullmatch(f"({PREFIX})?({BASE_UNIT}|[FHM])", unit):
        base, size = _BASES.get(found[2], (found[2], 1.0))
        return base, size * 10.0 ** PREFIXES.get(found[1], 0)
    return unit, 1.0


def ratio(unit: str, into: str) -> float | None:
    """How many of one unit make another, if they measure the same thing."""
    (base, size), (other_base, other_size) = _dimension(unit), _dimension(into)
    return size / other_size if unit and into and base == other_base else None


def seconds_in(unit: str) -> float | None:
    return ratio(unit, "s")


def span_of(values: Array) -> Span | None:
    sizes = np.abs(values[np.isfinite(values) & (values != 0)])
    return (math.log10(sizes.min()), math.log10(sizes.max())) if len(sizes) else None


def trained_span(expected: Variable | None) -> Span | None:
    span = span_of(np.array([expected.low, expected.high])) if expected else None
    if span and expected and expected.low <= 0 <= expected.high:
        return min(span[0], span[1] - 2), span[1]
    return span


def gap(span: Span | None, other: Span | None, power: float = 0) -> float:
    """How many powers of ten lie between two spans, once the first is scaled."""
    if span is None or other is None:
        return 0.0
    return max(span[0] + power - other[1], other[0] - span[1] - power, 0.0)
