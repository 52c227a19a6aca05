"""Numbers as people write them: decimal marks, thousands, currencies and units."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import polars as pl

from .options import Decimal
from .vocabulary import CURRENCY, FLAG, UNIT

EXACT = 2**53  # from here on a float no longer holds every whole number
RESPELT = r"^[-+]?(?:0\d+|\d{16,})$"  # whole numbers that a float would not give back as written
AMBIGUOUS = r"^[-+]?[1-9]\d{0,2}[.,]\d{3}$"  # a thousand times larger with the other mark
OTHER: dict[Decimal, Decimal] = {".": ",", ",": "."}

_EXPONENT = r"(?:[eE][-+]?[0-9]+)?"
_BARE = rf"^[-+]?[0-9.,]+{_EXPONENT}$"
_DRESSED = (
    rf"^(?P<sign>[-+(]?)\s?(?P<before>{CURRENCY})?\s?(?P<inner>[-+(]?)"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,]|[\s'’][0-9]{3})*(?:[eEdD][-+]?[0-9]+)?)"
    rf"\s?(?:(?P<scale>[kKMB])|(?P<after>{CURRENCY}|{UNIT}(?:/{UNIT})?))?"
    rf"(?P<close>\)?)(?P<minus>-?)(?:{FLAG})?$"
)
_LOOKALIKES = dict(zip("−–＋－．０１２３４５６７８９％", "--+-.0123456789%", strict=True))
_SCALES = {"k": 1e3, "K": 1e3, "M": 1e6, "B": 1e9}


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
class Numerals:
    """A column's cells with everything but signs, digits and marks taken off."""

    digits: pl.Series  # null where the cell is no number
    fits: dict[Decimal, pl.Series]  # whether each cell can be read with each mark
    unit: str = ""
    scales: pl.Series | None = None  # of cells such as 3.5M

    @classmethod
    def of(cls, cells: pl.Series) -> "Numerals":
        digits, unit, scales = cells, "", None
        if not cells.str.contains(_BARE).all():
            digits, unit, scales = _undress(cells)
        fits = {mark: digits.str.contains(_pattern(mark)).fill_null(False) for mark in OTHER}
        return cls(digits, fits, unit, scales)

    @property
    def readable(self) -> pl.Series:
        return self.fits["."] | self.fits[","]

    def votes(self, mark: Decimal) -> int:
        """How many cells can be read only with this mark."""
        return int((self.fits[mark] & ~self.fits[OTHER[mark]]).sum())

    def mark(self, usual: Decimal) -> Decimal:
        """The file's usual mark, unless this column speaks against it."""
        return OTHER[usual] if self.votes(OTHER[usual]) > self.votes(usual) else usual

    def values(self, mark: Decimal) -> pl.Series:
        digits = self.digits.set(~self.fits[mark], None)
        values = to_floats(digits.str.replace_all(OTHER[mark], "", literal=True), mark)
        return values if self.scales is None else values * self.scales


def _undress(cells: pl.Series) -> tuple[pl.Series, str, pl.Series | None]:
    """The signed digits, the unit that the cells share, and the factor of each cell."""
    parts = cells.str.replace_many(_LOOKALIKES).str.extract_groups(_DRESSED).struct.unnest()
    signs, scale = pl.concat_str("sign", "inner", "minus"), pl.col("scale")
    bracketed = signs.str.contains("(", literal=True)
    sound = (bracketed == (pl.col("close") == ")")) & (signs.str.len_chars() < 2)
    # A letter is a factor only among others of its kind: alone, 3.5K is a temperature.
    scaled = (
        parts["scale"].drop_nulls().n_unique() > 1 and parts["digits"].str.contains("[.,]").any()
    )
    unit = pl.coalesce("before", "after", *([] if scaled else [scale]), pl.lit(""))
    units = parts.filter(sound).select(unit.mode().sort()).to_series()
    shared = units[-1] if len(units) else ""
    # A cell in another unit is not comparable with the rest. A lone currency sign does no harm.
    fitting = unit.is_in([shared, ""]) | pl.col("before").is_not_null() & (not shared)
    sign = pl.when(bracketed | (signs == "-")).then(pl.lit("-")).otherwise(pl.lit(""))
    digits = pl.col("digits").str.replace_all(r"[\s'’]", "").str.replace("[dD]", "e")
    parts = parts.select(
        digits=pl.when(sound & fitting).then(sign + digits),
        scale=scale.replace_strict(_SCALES, default=1.0),
    )
    return parts["digits"], shared, parts["scale"] if scaled else None
