"""Dates and times of day, as seconds."""

import re

import numpy as np
import polars as pl

from ...arrays import Array
from ..table import DAY
from .options import DateOrder
from .vocabulary import MONTH, WEEKDAY

_NUMERIC = r"(\d{1,2})([-/.])\d{1,2}\2(\d{4}|\d\d)(?!\d)"  # the order of its parts is open
_DAYS = (  # a pattern, and the format that its groups expand into
    (r"\d{4}([-/. ])\d\d?\1\d\d?", r"%Y\1%m\1%d"),
    (r"\d{4}年\d\d?月\d\d?日", "%Y年%m月%d日"),
    (r"\d{4}年\d\d?月", "%Y年%m月"),
    (r"[12]\d{7}(?=[T:_ ]\d)", "%Y%m%d"),
    (r"[12]\d{3}([-/M])\d\d?$", r"%Y\1%m"),
    (r"\d\d?([-/])[12]\d{3}$", r"%m\1%Y"),
    (rf"\d{{4}}([- ]){MONTH}\1\d\d?", r"%Y\1%B\1%d"),
    (rf"\d{{4}}([- ]){MONTH}$", r"%Y\1%B"),
    (rf"\d\d?([-/ ]?){MONTH}([-/ ]?)\d{{4}}", r"%d\1%B\2%Y"),
    (rf"\d\d?([-/ ]?){MONTH}([-/ ]?)\d\d", r"%d\1%B\2%y"),
    (rf"{MONTH}([- ])\d\d?(,? |-)\d{{4}}", r"%B\1%d\2%Y"),
    (rf"{MONTH}([- ])\d{{4}}$", r"%B\1%Y"),
    (rf"{MONTH}-\d\d$", "%B-%y"),
)
_TIME = re.compile(
    r"(?P<gap>[T:_ ,]+)\d\d?(?P<mark>[-:.]?)\d\d(?P<seconds>(?P=mark)\d\d(?:\.\d+)?)?"
    r"(?P<half> ?[AaPp][Mm])?(?P<zone> ?(?:Z|[-+]\d\d(?::?\d\d)?))?"
)
_CLOCK = r"^([0-9]{1,4}):([0-5][0-9])(?::([0-5][0-9](?:\.[0-9]+)?))? ?([AaPp][Mm])?$"
_QUARTERS = {f"Q{quarter + 1}": f"-{3 * quarter + 1:02}" for quarter in range(4)}
_MOST_FORMATS = 12
_FIRST, _LAST = -30_610_224_000, 253_402_214_400  # the years 1000 to 9999


def to_seconds(cells: pl.Series, order: DateOrder) -> Array:
    """Seconds since 1970, and NaN for what is no date. A time with a zone is taken to UTC."""
    seconds = _in_any_format(cells, order)
    failed = cells.filter(np.isnan(seconds))
    if (_tidied(_probe(failed)) != _probe(failed)).any():  # tidying is slow, and seldom needed
        next_day = failed.str.contains(" 24:00").fill_null(False).to_numpy()
        seconds[np.isnan(seconds)] = _in_any_format(_tidied(failed), order) + DAY * next_day
    return seconds


def _in_any_format(cells: pl.Series, order: DateOrder) -> Array:
    """Each format that the cells suggest is tried on those that are still unread."""
    seconds, rows = np.full(len(cells), np.nan), np.arange(len(cells))
    tried = {""}
    while len(tried) <= _MOST_FORMATS:
        forms = (_format(cell, order) for cell in _probe(cells))
        if not (form := next((form for form in forms if form not in tried), "")):
            break
        tried.add(form)
        seconds[rows] = found = _parse(cells, form)
        cells, rows = cells.filter(np.isnan(found)), rows[np.isnan(found)]
    return seconds


def _probe(cells: pl.Series) -> pl.Series:
    present = cells.drop_nulls()
    return present.gather_every(len(present) // 50 + 1)


def _tidied(text: pl.Series) -> pl.Series:
    quarter = text.str.replace(r"^(\d{4})[- ]?(Q[1-4])$|^(Q[1-4])[- ](\d{4})$", "$1$4$2$3")
    return (
        quarter.str.replace_many(_QUARTERS)
        .str.replace(f"^{WEEKDAY}", "")
        .str.replace(r" ?(?:UTC|GMT)$", "")
        .str.replace(r"(:\d\d),(\d)", "$1.$2")
        .str.replace(" 24:00", " 00:00", literal=True)
    )


def _parse(cells: pl.Series, form: str) -> Array:
    moments = cells.str.to_datetime(form, strict=False, time_unit="us", cache=False)
    if "%y" in form:  # 68 is 1968, not 2068
        earlier = moments.dt.offset_by("-100y")
        moments = earlier.zip_with(moments.dt.year().fill_null(0) >= 2050, moments)
    seconds = moments.dt.epoch("us").cast(pl.Float64).to_numpy() / 1e6
    return np.where((seconds >= _FIRST) & (seconds <= _LAST), seconds, np.nan)


def _format(cell: str, order: DateOrder) -> str:
    """The format that would read this cell, or nothing."""
    if day := re.match(_NUMERIC, cell):
        year = "%Y" if len(day[3]) == 4 else "%y"
        form = day[2].join({"d": "%d", "m": "%m", "y": year}[part] for part in order)
    else:
        found = ((re.match(pattern, cell), template) for pattern, template in _DAYS)
        day, form = next(
            ((day, day.expand(template)) for day, template in found if day), (None, "")
        )
    if not day or day.end() == len(cell):
        return form
    time = _TIME.fullmatch(cell, day.end())
    if not time:
        return ""
    parts = ["%I" if time["half"] else "%H", "%M", *(["%S%.f"] if time["seconds"] else [])]
    half = re.sub(r"\S+", "%p", time["half"] or "")
    zone = re.sub(r"\S+", "%#z", time["zone"] or "")
    return form + time["gap"] + time["mark"].join(parts) + half + zone


def open_orders(cells: pl.Series) -> tuple[DateOrder, ...]:
    """The orders that the spelling allows, the most usual first; none if the order is spelt out."""
    days = (re.match(_NUMERIC, cell) for cell in _probe(cells))
    day = next(filter(None, days), None)
    if not day:
        return ()
    return ("dmy", "mdy") if len(day[3]) == 4 else ("dmy", "mdy", "ymd")


def is_regular(seconds: Array) -> bool:
    """Whether more than a year's worth of months, or as many days, follow each other evenly."""
    steps = np.diff(np.unique(seconds[~np.isnan(seconds)] // DAY))
    return len(steps) >= 12 and bool(steps.max() <= max(1.2 * steps.min(), 5))


def compact_seconds(numbers: Array) -> Array | None:
    """Numbers such as 20010119 as dates, if all of them are dates."""
    known = ~np.isnan(numbers)
    if not known.any() or not 19000101 <= numbers[known.argmax()] <= 21001231:
        return None
    days = numbers[known]
    if days.min() < 19000101 or days.max() > 21001231 or (days % 1).any():
        return None
    seconds = _parse(pl.Series(numbers, nan_to_null=True).cast(pl.Int64).cast(pl.String), "%Y%m%d")
    return None if np.isnan(seconds[known]).any() else seconds


def clock_seconds(cells: pl.Series) -> Array:
    """Times of day and durations, as seconds since 0:00."""
    cells = cells.str.replace(r"^([01]\d|2[0-3])\.(\d\d)\.(\d\d)$", "$1:$2:$3")
    parts = cells.str.replace(",", ".", literal=True).str.extract_groups(_CLOCK).struct.unnest()
    h, m, s = (pl.nth(i).cast(pl.Float64) for i in range(3))
    half = pl.nth(3).str.to_lowercase()
    h = pl.when(half.is_null()).then(h).otherwise(h % 12 + 12 * (half == "pm"))
    return parts.select(3600 * h + 60 * m + s.fill_null(0)).to_series().to_numpy()
