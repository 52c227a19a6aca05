"""Telling rows of data from the other lines within a table, for many rows at once."""

import re
from enum import IntEnum

import polars as pl

from ...text import Message
from .layout import Layout
from .shape import Shape
from .vocabulary import COMMENT, FAULT, MISSING, TOTAL

Oddity = IntEnum("Oddity", "BLANK REPEATED REMARK OVERFULL SHORT TRAILING")
SKIPS = {  # rows with the other oddities are kept
    Oddity.BLANK: Message("blank"),
    Oddity.REPEATED: Message("the header again"),
    Oddity.REMARK: Message("a remark or a total among the data"),
    Oddity.OVERFULL: Message("more cells than the table has columns"),
}
_VALUE = r"^[-+(.,$€£¥]*\d"


def by_width(cells: pl.Expr, most: int, least: int) -> pl.Expr:
    """The oddity of having too many cells or too few. A spare number means that cells slipped."""
    spare = cells.list.slice(most).list.join(" ").str.strip_chars()
    return (
        pl.when(spare.str.contains(_VALUE))
        .then(Oddity.OVERFULL.value)
        .when(spare != "")
        .then(Oddity.TRAILING.value)
        .when(cells.list.len() < least)
        .then(Oddity.SHORT.value)
    )


def why_no_data(layout: Layout, keys: list[str]) -> pl.Expr:
    """Why each row is no data, or null if it is."""
    shape = layout.shape
    texts = [pl.col(key).cast(pl.String).str.strip_chars().fill_null("") for key in keys]
    whole = pl.concat_str(texts)
    # A heading that could pass for data may well be equalled by a row of data.
    wordy = [row for row in layout.heading.rows if shape.conflicts(row) or not shape.values]
    return (
        pl.when(whole == "")
        .then(Oddity.BLANK.value)
        .when(whole.is_in(["".join(row.cells) for row in wordy]))
        .then(Oddity.REPEATED.value)
        .when(_is_remark(texts, whole == texts[0], shape))
        .then(Oddity.REMARK.value)
    )


def _is_remark(texts: list[pl.Expr], alone: pl.Expr, shape: Shape) -> pl.Expr:
    """`alone` says that nothing follows the first cell."""
    first = texts[0].str.contains
    if not shape.values or len(texts) == 1:
        return first("^# ") & alone
    valued = pl.any_horizontal(texts[position].str.contains(_VALUE) for position in shape.values)
    marked = first(COMMENT) & (not re.match(COMMENT, shape.run[-1].cells[0]))
    if 0 in shape.values:
        wordy = ~first(rf"{MISSING}|^{FAULT}$|{_VALUE}")
        return wordy & (marked | first(TOTAL) | ~valued) | first("^[-_*]{4,}$") & ~valued
    short = pl.col("odd").eq_missing(Oddity.SHORT.value)
    return marked & (first("^# ") | ~valued) | alone & short
