"""Numbers as people write them: marks, currencies, suffixes, units, limits and flags."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import polars as pl

from ...arrays import Array
from ..table import DAY, Decimal
from .results import ExpectedColumn
from .vocabulary import (
    ACCOUNTING_ZERO,
    BASE_UNIT,
    BOUND,
    CURRENCY,
    FLAG,
    FLAG_LETTERS,
    PREFIX,
    SUFFIX,
    UNIT,
)

EXACT = 2**53  # from here on a float no longer holds every whole number
RESPELT = r"^[-+]?(?:0\d+|\d{16,})$"  # whole numbers that a float would not give back as written
AMBIGUOUS = r"^[-+]?[1-9]\d{0,2}[.,]\d{3}$"  # a thousand times larger with the other mark
OTHER: dict[Decimal, Decimal] = {".": ",", ",": "."}

_EXPONENT = r"(?:[eE][-+]?[0-9]+)?"
_BARE = rf"^[-+]?[0-9.,]+{_EXPONENT}$"
_WRITTEN = (
    rf"^(?P<bound>{BOUND})?\s?(?P<sign>[-+(]?)\s?(?P<before>{CURRENCY})?\s*(?P<inner>[-+(]?)"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,]|[\s'’][0-9]{3})*(?:[eEdD][-+]?[0-9]+)?)"
    rf"(?P<tail>\s?(?:{UNIT}(?:/{UNIT})?|{SUFFIX}))?\s?(?P<after>{CURRENCY})?"
    rf"(?P<close>\)?)(?P<minus>-?)(?:{FLAG})?$"
)
_LOOKALIKES = dict(zip("−–＋－．０１２３４５６７８９％", "--+-.0123456789%", strict=True))
_POWERS = dict(zip("pnuµμmcdhkMGT", (-12, -9, -6, -6, -6, -3, -2, -1, 2, 3, 6, 9, 12), strict=True))
_SUFFIX_POWERS = {letter: power for letter, power in _POWERS.items() if abs(power) > 2}
_SUFFIX_POWERS |= {"K": 3, "B": 9, "bn": 9, "万": 4, "亿": 8}
_SUFFIX_POWERS |= {"thousand": 3, "million": 6, "billion": 9}
# What a letter stands for beside units of the same kind: 45m beside 2h is minutes.
_BY_COMPANY = {"m": ("min", "m"), "M": ("mol/l",), "B": ("byte",), "d": ("day",), "s": ("sec",)}
_SECONDS = {"sec": 1, "min": 60, "h": 3600, "hr": 3600, "hour": 3600, "d": DAY, "day": DAY}
_SYNONYMS = {"US$": "$", "USD": "$", "EUR": "€", "GBP": "£", "￥": "¥", "℃": "°C", "℉": "°F"}
_SYNONYMS |= {"L": "l", "\u2126": "Ω", "ohm": "Ω", "ohms": "Ω", "Ohm": "Ω", "Ohms": "Ω"}
_SYNONYMS |= {"degC": "°C", "ºC": "°C", "degF": "°F", "lbs": "lb"}
_FLAG_LETTERS = re.compile(FLAG_LETTERS)

Span = tuple[float, float]  # the least and the greatest magnitude, as powers of ten


def plain_pattern(mark: Decimal | None) -> str:
    """A number without thousands marks. With no known mark, only a whole number is plain."""
    if mark is None:
        return r"^[-+]?[0-9]+$"
    return rf"^[-+]?(?:[0-9]+[{mark}]?[0-9]*|[{mark}][0-9]+){_EXPONENT}$"


def _pattern(mark: Decimal) -> str:
    group = f"[{OTHER[mark]}]"
    thousands = (
        rf"[1-9][0-9]{{0,2}}(?:(?:{group}[0-9]{{2}})*|(?:{group}[0-9]{{3}})*){group}[0-9]{{3}}"
    )
    return rf"{plain_pattern(mark)}|^[-+]?{thousands}(?:[{mark}][0-9]*)?$"


def to_floats(cells: pl.Series, mark: Decimal | None) -> pl.Series:
    """Plain numbers as floats, and anything else as null."""
    if mark == ",":
        cells = cells.str.replace(",", ".", literal=True)
    return cells.cast(pl.Float64, strict=False)


def from_floats(numbers: pl.Series, mark: Decimal | None = ".") -> pl.Series:
    return (
        numbers.cast(pl.String).str.strip_suffix(".0").str.replace(".", mark or ".", literal=True)
    )


def evident_mark(cells: Iterable[str]) -> Decimal | None:
    """The decimal mark of a few bare cells, if some need it and none needs the other."""
    point, comma = re.compile(_pattern(".")).match, re.compile(_pattern(",")).match
    needed: set[Decimal] = {
        "." if point(cell) else "," for cell in cells if bool(point(cell)) != bool(comma(cell))
    }
    return needed.pop() if len(needed) == 1 else None


@dataclass(frozen=True)
class Quantities:
    """A column's cells, each cut into a signed number and what stands around it."""

    digits: pl.Series  # null where the cell is no number
    fits: dict[Decimal, pl.Series]  # whether each cell can be read with each mark
    parts: pl.DataFrame | None = None  # tail, joined, currency, bound, dash; None if all are bare

    @classmethod
    def of(cls, cells: pl.Series) -> "Quantities":
        parts = None if cells.str.contains(_BARE).all() else _parts(cells)
        digits = cells if parts is None else parts["digits"]
        fits = {mark: digits.str.contains(_pattern(mark)).fill_null(False) for mark in OTHER}
        return cls(digits, fits, parts)

    @property
    def readable(self) -> pl.Series:
        return self.fits["."] | self.fits[","]

    @cached_property
    def currency(self) -> str:
        signs: Iterable[str] = (
            [] if self.parts is None else self.parts["currency"].drop_nulls().mode()
        )
        return max(signs, default="")

    def votes(self, mark: Decimal) -> int:
        """How many cells can be read only with this mark."""
        return int((self.fits[mark] & ~self.fits[OTHER[mark]]).sum())

    def mark(self, usual: Decimal) -> Decimal:
        """The file's usual mark, unless this column speaks against it."""
        return OTHER[usual] if self.votes(OTHER[usual]) > self.votes(usual) else usual

    def numbers(self, mark: Decimal) -> Array:
        """The values before any suffix or unit is applied."""
        digits = self.digits.set(~self.fits[mark], None)
        return to_floats(digits.str.replace_all(OTHER[mark], "", literal=True), mark).to_numpy()

    def has(self, part: str) -> Array:
        return (
            np.zeros(len(self.digits), bool) if self.parts is None else self.parts[part].to_numpy()
        )


def _parts(cells: pl.Series) -> pl.DataFrame:
    dash = cells.str.contains(ACCOUNTING_ZERO).fill_null(False)
    if dash.any():
        cells = cells.str.replace(ACCOUNTING_ZERO, "${1}${2}0")
    parts = cells.str.replace_many(_LOOKALIKES).str.extract_groups(_WRITTEN).struct.unnest()
    signs, tail = pl.concat_str("sign", "inner", "minus"), pl.col("tail").fill_null("")
    bracketed = signs.str.contains("(", literal=True)
    sound = (bracketed == (pl.col("close") == ")")) & (signs.str.len_chars() < 2)
    sign = pl.when(bracketed | (signs == "-")).then(pl.lit("-")).otherwise(pl.lit(""))
    digits = pl.col("digits").str.replace_all(r"[\s'’]", "").str.replace("[dD]", "e")
    return parts.select(
        digits=pl.when(sound).then(sign + digits),
        tail=tail.str.strip_chars_start(),
        joined=tail.str.contains(r"^\S"),
        currency=pl.coalesce("before", "after"),
        bound=pl.col("bound").is_not_null(),
        dash=dash,
    )


@dataclass
class UnitConversion:
    """What each tail after a number does to it. A tail that is not here makes its cell unusable."""

    unit: str = ""
    factors: dict[str, float] = field(default_factory=dict)
    suffixes: dict[str, float] = field(default_factory=dict)
    flags: list[str] = field(default_factory=list)
    is_rounded: bool = True  # to 15 digits, so that 1.1K is 1100 to the last one
    foreign: Array | None = None  # the rows that are in a unit which the model's cannot be had from


def convert(
    numbers: Array,
    quantities: Quantities | None,
    heading: str,
    name: str,
    expected: ExpectedColumn | None,
) -> tuple[Array, UnitConversion]:
    """The numbers in one unit: the model's, or else the heading's, or else the cells' own."""
    parts = quantities.parts if quantities else None
    if quantities is None or parts is None:
        if expected is None:
            return numbers, UnitConversion(heading)
        parts = pl.DataFrame({"x": numbers}).with_columns(
            tail=pl.lit(""), joined=False, currency=pl.lit(None, pl.String)
        )
    size = pl.Series(np.abs(numbers), nan_to_null=True)
    power = pl.col("size").filter(pl.col("size").is_between(1e-300, 1e300)).log10()
    groups = parts.with_columns(size=size).drop_nulls("size").group_by("tail")
    found = groups.agg(pl.len(), power.min().alias("low"), power.max(), pl.col("joined").any())
    rows = found.sort("len", "tail", descending=True).rows()
    counts = {tail: count for tail, count, *_ in rows}
    spans = {tail: (low, high) for tail, _, low, high, _ in rows if low is not None}
    currency = quantities.currency if quantities else ""
    named = re.search(rf"[(\[]({UNIT})[)\]]$", name)
    if named and set(counts) - {""} and not (expected and expected.unit):
        heading = heading or named[1]
    if expected and expected.notation is None:
        result = _as_in_version_1(counts, numbers, expected)
    else:
        unit = expected.unit if expected and expected.unit else heading
        meant = {tail: _meant(tail, [unit, *counts]) for tail in counts}
        letters = [tail for tail in counts if not meant[tail]]
        suffixes = _suffixes(letters, spans, bool(currency), unit, expected)
        flags = [
            tail
            for tail, count, *_, joined in rows
            if _FLAG_LETTERS.fullmatch(tail)
            and tail in letters
            and tail not in suffixes
            # Without bare numbers beside it, 2b is a code and 2 s a time.
            and (
                counts.get("", 0) > count
                if seconds_in(tail)
                else "" in counts or expected or not joined
            )
        ]
        units = {tail: n for tail, n in counts.items() if tail not in [*suffixes, *flags]}
        result = _in_one_unit(units, meant, spans, heading, expected)
        result.suffixes, result.flags = suffixes, flags
        bare = result.factors.get("", 1.0)
        result.factors |= {tail: bare * suffixes.get(tail, 1) for tail in [*suffixes, *flags]}
    factors = parts["tail"].replace_strict(result.factors, default=None, return_dtype=pl.Float64)
    wanted = expected.unit if expected and re.fullmatch(CURRENCY, expected.unit) else currency
    signs = parts["currency"].replace(_SYNONYMS)
    factors = factors.set((signs != _SYNONYMS.get(wanted, wanted)).fill_null(False), None)
    if expected and expected.notation is not None:
        foreign = (factors.is_null() & size.is_not_null()).to_numpy()
        # A few such cells are faults, as they were in the first file.
        result.foreign = foreign if 0 < 2 * foreign.sum() >= size.count() else None
    result.unit = result.unit or currency
    with np.errstate(over="ignore"):
        values = numbers * factors.to_numpy()
    if result.is_rounded and set(result.factors.values()) - {1}:
        values = np.where(values == numbers, values, pl.Series(values).round_sig_figs(15))
    return values, result


def _meant(tail: str, company: list[str]) -> str:
    """The unit that a letter stands for among these others, if they show that it is one."""
    others = [other for other in company if other != tail]
    related = (one for one in _BY_COMPANY.get(tail, ()) if any(_factor(one, o) for o in others))
    return next(related, tail if tail == company[0] else "")


def _suffixes(
    tails: list[str],
    spans: dict[str, Span],
    is_money: bool,
    unit: str,
    expected: ExpectedColumn | None,
) -> dict[str, float]:
    """The letters that are factors. K may be kelvin, m metres and p a flag: the sizes decide."""
    letters = [tail for tail in tails if tail in _SUFFIX_POWERS and _factor(tail, unit) is None]
    known = bool(expected and expected.notation and expected.notation.suffixes)
    many = len([tail for tail in letters if not _FLAG_LETTERS.fullmatch(tail)]) > 1
    many |= len(letters) > 1 and "n" in letters
    reach = trained_span(expected) or spans.get("")
    factors = {}
    for letter in sorted(letters, key=lambda tail: (tail == "m", abs(_SUFFIX_POWERS[tail]))):
        span, powers = spans.get(letter), [_SUFFIX_POWERS[letter]]
        if letter == "m" and not {"M", "u", "µ", "μ", "n"} & set(letters):  # 1.2m beside 900k
            powers = [6] if is_money else [6, -3] if many or known else [-3, 6]
        power = min(powers, key=lambda power: gap(span, reach, power))
        apart, apart_as_unit = gap(span, reach, power), gap(span, reach, 0)
        if _FLAG_LETTERS.fullmatch(letter) and not many:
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
    counts: dict[str, int],
    meant: dict[str, str],
    spans: dict[str, Span],
    heading: str,
    expected: ExpectedColumn | None,
) -> UnitConversion:
    """`counts` has the commonest tail first, and "" for bare numbers."""
    units = [tail for tail in counts if tail]
    meant = {tail: meant[tail] or tail for tail in units}
    unit = expected.unit if expected and expected.unit else heading
    related = [tail for tail in units if _factor(meant[tail], meant[units[0]])]
    is_common = sum(map(counts.__getitem__, related)) >= counts.get("", 0)
    if not expected and units and is_common and not _factor(meant[units[0]], heading):
        unit = heading = "" if re.fullmatch(UNIT, heading) else heading  # the cells know best
    if units and is_common and not re.fullmatch(UNIT, unit):
        base = _dimension(meant[units[0]])[0].replace("g", "kg")
        own = base if len(related) > 1 and (base == "s" or base in related) else units[0]
        # A unit that is not understood, such as "volts", is taken to be that of the cells.
        unit, target = unit or own, unit if unit in _SUFFIX_POWERS else meant.get(own, own)
        if re.fullmatch(CURRENCY, unit) or (_FLAG_LETTERS.fullmatch(own) and not seconds_in(own)):
            target = ""
    else:
        target = unit
    factors = {tail: _factor(meant[tail], target) for tail in units}
    # A bare number is in the heading's unit. Among several units, and no heading, it is in none.
    if heading and re.fullmatch(UNIT, heading) and re.fullmatch(UNIT, unit):
        factors[""] = _factor(heading, unit)
    elif heading or expected or len(related) < 2 or not is_common or "" not in spans:
        factors[""] = 1.0
    reach = trained_span(expected)
    if expected and unit in _SUFFIX_POWERS and unit != "m" and "" in spans:  # 250000 for 250K
        power = min(0, -_SUFFIX_POWERS[unit], key=lambda power: gap(spans[""], reach, power))
        factors[""] = 10.0**power
    if expected and "%" in counts and not expected.unit and "%" not in expected.name:
        powers = (-2, 0) if max(-expected.low, expected.high) <= 1.5 else (0, -2)
        factors["%"] = 10.0 ** min(powers, key=lambda power: gap(spans.get("%"), reach, power))
        unit = ""
    return UnitConversion(unit, {tail: factor for tail, factor in factors.items() if factor})


def _as_in_version_1(
    counts: dict[str, int], numbers: Array, expected: ExpectedColumn
) -> UnitConversion:
    """Nothing was converted, and letters were factors only among others of their kind."""
    unit = expected.unit
    letters = [tail for tail in counts if tail in ("k", "K", "M", "B")]
    factors = {tail: 1.0 for tail in counts if tail in ("", unit) or re.fullmatch("[bdepu]+", tail)}
    has_decimals = (numbers[np.isfinite(numbers)] % 1).any()
    if (len(letters) > 1 and has_decimals) or not (unit or "" in counts):
        factors |= {letter: 10.0 ** _SUFFIX_POWERS[letter] for letter in letters}
    elif unit and unit not in counts:  # the unit came from the heading, or is a currency
        commonest = next(iter(counts), "")
        factors[commonest] = _factor(commonest, unit) or 1.0
    if "%" in counts and unit != "%":  # a workbook's percentages were fractions
        factors["%"] = 0.01 if max(-expected.low, expected.high) <= 5 else factors.get("%", 1.0)
    return UnitConversion(unit, factors, is_rounded="%" in factors)


def _dimension(unit: str) -> tuple[str, float]:
    """The unit without its prefix, and how many of that it is."""
    unit = _SYNONYMS.get(unit.replace(" ", ""), unit)
    if seconds := _SECONDS.get(unit.removesuffix("s")):
        return "s", seconds
    if unit in _SUFFIX_POWERS and unit != "m":
        return "", 10.0 ** _SUFFIX_POWERS[unit]
    if found := re.fullmatch("([kKMGT])(i?)B", unit):
        return "byte", (1024 if found[2] else 1000) ** ("KMGT".index(found[1].upper()) + 1)
    if found := re.fullmatch(rf"({PREFIX})?({BASE_UNIT}|[FHM])(/.*)?", unit):
        base = {"M": "mol/l"}.get(found[2]) or _SYNONYMS.get(found[2], found[2]) + (
            found[3] or ""
        ).replace("L", "l")
        return base, 10.0 ** _POWERS.get(found[1] or "", 0)
    return unit, 1.0


def _factor(unit: str, into: str) -> float | None:
    (base, size), (other_base, other_size) = _dimension(unit), _dimension(into)
    return size / other_size if unit and into and base == other_base else None


def seconds_in(unit: str) -> float | None:
    return _factor(unit, "s")


def span_of(values: Array) -> Span | None:
    sizes = np.abs(values[np.isfinite(values) & (values != 0)])
    return (math.log10(sizes.min()), math.log10(sizes.max())) if len(sizes) else None


def trained_span(expected: ExpectedColumn | None) -> Span | None:
    span = span_of(np.array([expected.low, expected.high])) if expected else None
    if span and expected and expected.low <= 0 <= expected.high:
        return min(span[0], span[1] - 2), span[1]
    return span


def gap(span: Span | None, other: Span | None, power: float = 0) -> float:
    """How many powers of ten lie between two spans, once the first is scaled."""
    if span is None or other is None:
        return 0.0
    return max(span[0] + power - other[1], other[0] - span[1] - power, 0.0)
