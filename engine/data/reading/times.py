"""Dates, times of day and durations, as seconds."""

import re
from dataclasses import dataclass

import numpy as np
import polars as pl

from ...arrays import Array
from ..encoding import Variable
from ..table import DAY, DateOrder, TimeForm
from .quantities import from_floats
from .vocabulary import CLOCK, MONTH, WEEKDAY, WORDED_TIME

SERIAL_1970 = 25_569  # the number that spreadsheets give to 1 January 1970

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
_HALVES = (
    (r"(?:上午|午前|오전) ?(\S+)$", "$1 AM"),
    (r"(?:下午|午後|오후) ?(\S+)$", "$1 PM"),
    (r"([AaPp])\.\s?[Mm]\.$", "${1}m"),
)
_SPELLINGS = (  # a pattern, and its usual spelling
    (r"^(\d{4})[- ]?(Q[1-4])$|^(Q[1-4])[- ](\d{4})$", "$1$4$2$3"),
    (f"^{WEEKDAY}", ""),
    (r" ?(?:UTC|[A-Z]{2,3}T)$", ""),
    (r"^(\d\d?:[\d:.]+) (\S+)$", "$2 $1"),  # the time first
    (r"^(\w{3}) +(\d+) (\d\d:\S+) (?:[A-Z]+ )?(\d{4})$", "$2 $1 $4 $3"),  # C's ctime
    (r"^(\d+)[.년] (\d+)[.월] (\d+)[.일]?", "$1.$2.$3"),
    (r"(:\d\d)[,:](\d{3}$)|(:\d\d),(\d)", "$1$3.$2$4"),
    (" 24:00", " 00:00"),
    (r"([Ss]ep)t\b", "$1"),
    *_HALVES,
)
_QUARTERS = {f"Q{quarter + 1}": f"-{3 * quarter + 1:02}" for quarter in range(4)}
_MOST_FORMATS = 12
_FIRST, _LAST = -30_610_224_000, 253_402_214_400  # the years 1000 to 9999
_DATE_NAME = r"\b(?:date|datetime|datum|fecha|dt)\b|日期|日付|날짜|дата"
_TIME_NAME = r"\b(?:time|timestamp|ts|epoch|unix|unixtime|utc|created|updated|at|day|"
_TIME_NAME += r"month|zeit\w*)\b|时间|時刻"
_DURATION_NAME = r"\b(?:duration|elapsed|finish|length|runtime|dauer)\b|时长|用时"
_MINUTES_NAME = r"\b(?:mm? ss?|min sec|min s|laps?|laptime|pace|split)\b|分 秒"
_HOURS_NAME = r"\b(?:hh? mm?|h min|hours?|hrs?)\b|时 分"


def to_seconds(cells: pl.Series, order: DateOrder) -> Array:
    """Seconds since 1970, and NaN for what is no date. A time with a zone is taken to UTC."""
    seconds = _in_any_format(cells, order)
    failed = cells.filter(np.isnan(seconds))
    if (
        len(probe := _probe(failed)) and (_tidied(probe) != probe).any()
    ):  # tidying is slow, and seldom needed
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
    tidy = pl.first()
    for pattern, usual in _SPELLINGS:
        tidy = tidy.str.replace(pattern, usual)
    return text.to_frame().select(tidy.str.replace_many(_QUARTERS)).to_series()


def _parse(cells: pl.Series, form: str) -> Array:
    if "%.f" in form and not cells.str.contains(r"\.\d+[^:]*(?:[-+][\d:]+)?$").any():
        form = form.replace("%.f", "")  # to allow for a fraction is seven times as slow
    parsing = pl.first().str.to_datetime(form, strict=False, time_unit="us", cache=False)
    moments = cells.to_frame().lazy().select(parsing).collect().to_series()  # on all cores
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
    days = (re.match(_NUMERIC, cell) for cell in _tidied(_probe(cells)))
    day = next(filter(None, days), None)
    if not day:
        return ()
    return ("dmy", "mdy") if len(day[3]) == 4 else ("dmy", "mdy", "ymd")


def is_regular(seconds: Array) -> bool:
    """Whether dates follow each other evenly: for a year, or from one day into the next."""
    moments = np.unique(seconds[~np.isnan(seconds)])
    steps = np.diff(np.unique(moments // DAY))
    if len(steps) and len(moments) > 2 and np.median(np.diff(moments)) < DAY:
        return bool(steps.max() <= 5)
    return len(steps) >= 12 and bool(steps.max() <= max(1.2 * steps.min(), 5))


def with_centuries(
    seconds: Array, cells: pl.Series, order: DateOrder, expected: Variable | None
) -> Array:
    """Two-digit years, read as 1950 to 2049, moved so that they do not jump by a century."""
    known = ~np.isnan(seconds)
    forms = [_format(cell, order) for cell in _tidied(_probe(cells))]
    if not known.any() or any("%Y" in form for form in forms) or not any(forms):
        return seconds
    months = seconds[known].astype("M8[s]").astype("M8[M]")
    years = 1970 + months.astype(int) // 12
    run = np.unwrap(years, period=100)
    in_order = (np.diff(run) >= 0).all() or (np.diff(run) <= 0).all()
    if expected and expected.kind != "date":
        return seconds
    if expected and not (in_order and expected.high - expected.low > 99 * 365.25 * DAY):
        middle = 1970 + (expected.low + expected.high) / 2 / (365.25 * DAY)
        run = years + 100 * np.round((middle + 10 - years) / 100).astype(int)  # later is likelier
    else:
        if not in_order or np.abs(np.diff(run)).max(initial=0) > 20:
            distinct = np.unique(years)
            gaps = np.diff(distinct, append=distinct[0] + 100)
            last = distinct[gaps.argmax()] if gaps.max() > 2 * gaps[-1] else distinct[-1]
            run = np.where(years > last, years - 100, years)
        run = run + 100 * ((2049 - run.max()) // 100)
    moved = seconds.copy()
    moved[known] += ((months + 12 * (run - years)).astype("M8[s]") - months).astype(int)
    return moved


def _words(name: str) -> str:
    return re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", name).lower()


def dates_in_numbers(numbers: Array, name: str | None) -> tuple[TimeForm, Array] | None:
    """Numbers that stand for dates. Without a name, they are known to do so."""
    known = ~np.isnan(numbers)
    if not known.any() or numbers[known.argmax()] < (1 if name is None else 10_000):
        return None
    words = _words(name or "date")
    is_date = re.search(_DATE_NAME, words)
    is_time = is_date or re.search(_TIME_NAME, words)
    width = len(f"{numbers[known.argmax()]:.0f}")
    if not is_time and width != 8:
        return None
    given = numbers[known]
    low, high = given.min(), given.max()
    is_compact = width in (8, 10, 12, 14) or (width == 6 and is_date)  # from YYYYMM to the second
    if is_compact and 1900 <= low / 10 ** (width - 4) <= high / 10 ** (width - 4) < 2101:
        digits = from_floats(pl.Series(numbers, nan_to_null=True)) + "01000000"[width - 6 :]
        seconds = _parse(digits, "%Y%m%d%H%M%S")
        if not np.isnan(seconds[known]).any():
            return "compact", seconds
    if not is_time or not np.isfinite([low, high]).all():
        return None
    units = {1: "s sec seconds", 10**3: "ms millis", 10**6: "us µs", 10**9: "ns", 0: "min h"}
    stated = {per for per, signs in units.items() if set(signs.split()) & set(words.split())}
    for per in stated or units:
        if per and low >= 3e8 * per and high <= 4.1e9 * per:  # 1979 to 2099
            return "unix", numbers / per
    # A "time" from 40000 to 45000 is as likely to be in seconds, unless it advances by days.
    steps = np.abs(np.diff(given))
    advances = low >= 32_874 and len(steps) and steps.max() <= 31  # from 1990
    if (name is None and low >= 1 and high < 1e5) or (
        not stated and low >= 10_000 and high <= 55_000 and (is_date or advances)
    ):
        return "serial", np.round((numbers - SERIAL_1970) * DAY, 3)
    return None


@dataclass(frozen=True)
class Times:
    """Times of day or durations."""

    seconds: Array  # with 3:20 as hours and minutes
    two_parts: Array  # the rows that could be minutes and seconds
    has_half: bool = False  # AM or PM
    is_worded: bool = False  # with days, a sign, units or mm:ss.f, as no clock is
    period: int = 0  # an hour for mm:ss.f, which is all that Excel keeps of a time with a fraction

    @classmethod
    def of(cls, cells: pl.Series) -> "Times":
        if cells.str.contains(r"^[0-9]{1,6}(?::[0-5][0-9]){1,2}$").all():  # cutting is faster
            h, m, s = cells.str.split_exact(":", 2).struct.unnest().cast(pl.Float64)
            two_parts = s.is_null() & m.is_not_null()
            return cls((3600 * h + 60 * m + s.fill_null(0)).to_numpy(), two_parts.to_numpy())
        cells = cells.str.replace(r"^([01]\d|2[0-3])\.(\d\d)\.(\d\d)$", "$1:$2:$3")
        cells = cells.str.replace(r"^(\d+) ?h ?(\d\d)$", "$1:$2:00")
        for pattern, usual in _HALVES[:2] if cells.str.contains("[午오]").any() else ():
            cells = cells.str.replace(pattern, usual)
        if cells.str.contains(r":\d:|:\d+:\d$").any():  # as a microcontroller prints 9:5:3
            cells = cells.str.replace_all(r":(\d)\b", ":0$1")
        parts = cells.str.extract_groups(f"^{CLOCK}$").struct.unnest()
        days, a, b, c, fraction = map(_amount, ("days", "a", "b", "c", "fraction"))
        half, negative = pl.col("half").str.to_lowercase(), pl.col("sign") == "-"
        hours = pl.when(half.is_null()).then(a).otherwise(a % 12 + 12 * (half == "p"))
        short = pl.all_horizontal(pl.col("days", "c", "half").is_null()) & pl.col("a").is_not_null()
        tenths = short & pl.col("fraction").is_not_null()
        time = fraction + pl.when(tenths).then(60 * a + b).otherwise(3600 * hours + 60 * b + c)
        # In "-1 days +23:00:00" and "-1 day, 23:00:00" the sign belongs to the days alone.
        sign = 1 - 2 * negative.cast(pl.Int8)
        time = pl.when(pl.col("plus").is_null()).then(sign * time).otherwise(time)
        found = parts.select(
            seconds=sign * days * DAY + time,
            two_parts=short & ~tenths,
            tenths=tenths,
            worded=(tenths | negative | pl.col("days").is_not_null()).any(),
        )
        seconds = found["seconds"].to_numpy(writable=True)
        unread = (
            np.isnan(seconds) & (~cells.str.contains(r"^\d+[A-Z]$")).fill_null(False).to_numpy()
        )
        seconds[unread] = duration_seconds(cells.filter(unread))
        if found["tenths"].any():  # 58.91 beside 1:02.35
            bare = cells.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
            seconds = np.where(np.isnan(seconds) & (bare.to_numpy() < 60), bare, seconds)
        period = 3600 if found["tenths"].any() and not (seconds >= 3600).any() else 0
        is_worded = found["worded"].any() or not np.isnan(seconds[unread]).all()
        has_half = parts["half"].is_not_null().any()
        return cls(seconds, found["two_parts"].to_numpy(), has_half, is_worded, period)

    def values(self, minutes_first: bool | None) -> Array:
        return (
            np.where(self.two_parts, self.seconds / 60, self.seconds)
            if minutes_first
            else self.seconds
        )

    def is_clock(self, name: str, minutes_first: bool | None) -> bool:
        if self.is_worded or minutes_first or (self.seconds > DAY).any():
            return False
        return self.has_half or not re.search(f"{_DURATION_NAME}|{_MINUTES_NAME}", _words(name))

    def minutes_first(self, name: str) -> bool | None:
        """Whether 3:20 is minutes and seconds; None if nothing decides."""
        words = _words(name)
        if self.has_half:
            return False
        others = np.abs(self.seconds[~self.two_parts & ~np.isnan(self.seconds)])
        own = np.abs(self.seconds[self.two_parts])
        if len(others) and own.max() >= 3600 * 60:
            return own.min() / 60 <= others.max() < own.min()
        if len(others):  # the reading that makes them more like the cells that are plain
            if not self.is_worded and others.min() >= 3600 and own.max() > max(others.max(), DAY):
                return True
            return bool(np.median(own) > np.median(others) * 60**0.5)
        if re.search(r"\bhh? mm?\b", words):
            return False
        if re.search(_MINUTES_NAME, words):
            return True
        return False if re.search(_HOURS_NAME, words) or self.is_clock(name, False) else None


def _amount(group: str) -> pl.Expr:
    """A part of a time. Only the first of a clock's is required."""
    amount = pl.col(group).str.replace("[,:]", ".").cast(pl.Float64)
    return amount if group == "a" else amount.fill_null(0)


def duration_seconds(cells: pl.Series) -> Array:
    """Durations that name their units, such as 1h 30m or PT1H30M."""
    parts = cells.str.extract_groups(f"^{WORDED_TIME}$").struct.unnest()
    sizes = {"d": DAY, "h": 3600, "m": 60, "s": 1, "ms": 0.001}
    total = pl.sum_horizontal(_amount(group) * size for group, size in sizes.items())
    signed = pl.when(pl.col("minus") == "-").then(-total).otherwise(total)
    given = pl.any_horizontal(pl.col(*sizes).is_not_null())
    return parts.select(pl.when(given).then(signed)).to_series().to_numpy()


def unwrapped(seconds: Array, period: int, expected: Variable | None) -> Array:
    """Times that run on beyond the period, if the rows follow a clock through its end."""
    known = ~np.isnan(seconds)
    run = np.unwrap(seconds[known], period=period)
    steps, wraps = np.diff(run), np.abs(np.diff(seconds[known])) > period / 2
    one_way = max((steps >= 0).sum(), (steps <= 0).sum()) >= 0.95 * len(steps)
    follows = one_way and np.abs(steps).max(initial=0) <= period / 4
    if not follows or not wraps.any() or (len(run) < 4 and not expected):
        run = seconds[known]
    else:
        run = run - period * (run.min() // period)
    if expected and expected.high - expected.low < period and run.max(initial=0) < period:
        run += period * np.round(((expected.low + expected.high) / 2 - run) / period)
    result = seconds.copy()
    result[known] = run
    return result
