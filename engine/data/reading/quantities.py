"""Numbers as people write them: marks, signs, currencies, limits, and what follows them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from ...arrays import Array
from ..table import Decimal
from .vocabulary import (
    ACCOUNTING_ZERO,
    BOUND,
    COMPOUND_UNIT,
    CURRENCY,
    FLAG,
    SUFFIX,
)

EXACT = 2**53  # from here on a float no longer holds every whole number
RESPELT = r"^[-+]?(?:0\d+|\d{16,})$"  # whole numbers that a float would not give back as written
AMBIGUOUS = r"^[-+]?[1-9]\d{0,2}[.,]\d{3}$"  # a thousand times larger with the other mark
OTHER: dict[Decimal, Decimal] = {".": ",", ",": "."}

_EXPONENT = r"(?:[eE][-+]?[0-9]+)?"
_BARE = rf"^[-+]?[0-9.,]+{_EXPONENT}$"
_DIGITS = r"[.,]?[0-9](?:[0-9.,]|[\s'’][0-9]{3})*(?:[eEdD][-+]?[0-9]+)?"
_WRITTEN = (
    rf"^(?P<bound>{BOUND})?\s?(?P<sign>[-+(]?)\s?(?P<before>{CURRENCY})?\s*(?P<inner>[-+(]?)"
    rf"0(?P<tail>\s?(?:{COMPOUND_UNIT}|{SUFFIX}))?\s?(?P<after>{CURRENCY})?"
    rf"(?P<close>\)?)(?P<minus>-?)(?:{FLAG})?$"
)
_LOOKALIKES = dict(zip("−–＋－．０１２３４５６７８９％", "--+-.0123456789%", strict=True))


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


def distinct(texts: pl.Series) -> tuple[pl.Series, pl.Series]:
    """The distinct texts, and each text's place among them."""
    found = texts.unique()
    return found, texts.replace_strict(
        found, pl.int_range(len(found), eager=True), return_dtype=pl.Int64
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
    parts: pl.DataFrame | None = None  # tail, joined, currency, bound; None if all are bare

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

    @property
    def bounded(self) -> Array:
        """The rows that give only a limit."""
        return (
            np.zeros(len(self.digits), bool)
            if self.parts is None
            else self.parts["bound"].to_numpy()
        )


def _parts(cells: pl.Series) -> pl.DataFrame:
    if cells.str.contains(f"{ACCOUNTING_ZERO}|[.,]-").any():  # 12.- is a price without cents
        cells = cells.str.replace(ACCOUNTING_ZERO, "${1}${2}0").str.replace(
            r"(\d)[.,]-+(\D*)$", "$1$2"
        )
    cells = cells.str.replace_many(_LOOKALIKES)
    # What stands around the digits repeats from cell to cell, so each form is parsed once.
    digits = cells.str.extract(_DIGITS, 0)
    forms, which = distinct(cells.str.replace(_DIGITS, "0"))
    parts = forms.str.extract_groups(_WRITTEN).struct.unnest()
    signs, tail = pl.concat_str("sign", "inner", "minus"), pl.col("tail").fill_null("")
    bracketed = signs.str.contains("(", literal=True)
    sound = (bracketed == (pl.col("close") == ")")) & (signs.str.len_chars() < 2)
    sign = pl.when(bracketed | (signs == "-")).then(pl.lit("-")).otherwise(pl.lit(""))
    if digits.str.contains(r"[\s'’dD]").any():
        digits = digits.str.replace_all(r"[\s'’]", "").str.replace("[dD]", "e")
    parts = parts.select(
        sign=pl.when(sound).then(sign),
        tail=tail.str.strip_chars_start(),
        joined=tail.str.contains(r"^\S"),
        currency=pl.coalesce("before", "after"),
        bound=pl.col("bound").is_not_null(),
    )[which]
    return parts.with_columns(digits=pl.col("sign") + digits)
