"""Recognising a series: its time, what tells several series apart, its step and its season."""

import re
from collections.abc import Iterator
from itertools import combinations

import numpy as np
from msgspec.structs import replace

from ..arrays import Array, median
from ..settings import MAX_LAGS, DataSettings
from ..text import Message, UserError
from .dependence import count_distinct
from .encoding import CalendarPart, Encoding, Timeline, Variable, placed, variable_of
from .roles import time_column, why_unused
from .series import WEEK, Past, calendar_numbers, series_numbers, step_counts, times_of
from .table import DAY, Table

_YEAR = re.compile(r"(?i)((calendar|fiscal|decimal)[\W_]?)?(year|yr|yyyy)|decimal.?date|年[份度]?")
_COUNT = re.compile(
    r"(?i)(t|time|step|period|day|week|month|quarter|hour|minute|second|时间)s?"
    r"([\W_]?(no|number|index|step|stamp|s|sec|ms|min|h))?"
)
_SERIES = re.compile(r"(?i)(unique|series|sensor|station|store|site|device|item)([\W_]?(id|name))?")
_PARTS: dict[CalendarPart, tuple[str, int, int]] = {
    "month": ("month|mon?|mm|mnth|月份?", 1, 12),
    "quarter": ("quarter|qtr|q|季度", 1, 4),
    "day": ("day|dd|dy|日", 1, 31),
    "hour": ("hour|hr|hh|时", 0, 24),
    "clock": ("", 0, 10**12),
}
USUAL_SEASONS = (4, 7, 12, 24)  # where no calendar suggests any
LONGEST_SOUGHT = 400  # of the seasons that no calendar suggests


def find_timeline(table: Table, settings: DataSettings) -> tuple[Variable | None, Timeline]:
    """The column of times, if there is one, and how the rows lie along it."""
    for time, parts, certain in _possible_times(table, settings):
        times = times_of(table, time, parts)
        timeline = Timeline(parts, _series_columns(table, settings, time, parts, times))
        is_date = bool(parts) or bool(time and time.kind == "date")
        spaced = _with_step(timeline, Past(table, time, timeline), is_date) if time else timeline
        if certain or spaced.step:
            break
    if settings.lags and settings.task == "regression":
        past = Past(table, time, spaced, settings.excluded + settings.outliers)
        values = past.known(variable_of(table, settings, settings.targets[0]))
        spaced = replace(spaced, season=_season(values, past))
    return time, spaced


def is_time(variable: Variable) -> bool:
    """Whether it is a date or a year."""
    return variable.kind == "date" or bool(_YEAR.fullmatch(variable.name) and variable.low >= 1000)


def _possible_times(
    table: Table, settings: DataSettings
) -> Iterator[tuple[Variable | None, tuple[tuple[CalendarPart, Variable], ...], bool]]:
    """The likeliest first. One that is not certain must show itself by its even steps."""
    others = [i for i in range(len(table.columns)) if i not in (*settings.targets, settings.series)]
    numbers = [i for i in others if table.columns[i].kind == "number" and table.columns[i].count]
    years = [
        i
        for i in numbers
        if _YEAR.fullmatch(table.columns[i].name) and np.nanmin(table.columns[i].values) >= 1000
    ]
    chosen = time_column(table) if settings.time is None else settings.time
    if settings.time is not None and chosen not in numbers:
        column = table.columns[settings.time]
        if column.kind != "date" or chosen not in others:
            raise UserError(
                "“{name}” cannot be the time, which takes a column of dates or numbers that is "
                "not predicted.",
                name=table.title(settings.time),
            )
    counts = [i for i in numbers if _COUNT.fullmatch(table.columns[i].name)]
    for i in years + counts if chosen is None else [chosen]:
        parts = _calendar_parts(table, settings, i, others, is_year=i in years)
        yield variable_of(table, settings, i), parts, chosen is not None
    for i in years[:1]:
        if count_distinct(table.columns[i].values) > 1:
            parts = _calendar_parts(table, settings, i, others, is_year=True)
            yield variable_of(table, settings, i), parts, True
    yield None, (), True


def _calendar_parts(
    table: Table, settings: DataSettings, time: int, among: list[int], *, is_year: bool
) -> tuple[tuple[CalendarPart, Variable], ...]:
    """The columns that make a date of a whole year, or that give a whole day its time."""
    column = table.columns[time]
    found: dict[CalendarPart, Variable] = {}
    is_year = is_year and not (column.values % 1 > 0).any()
    is_day = column.kind == "date" and not (column.values % DAY > 0).any()
    is_day = is_day and count_distinct(column.values) < 0.8 * column.count
    for part, (names, low, high) in _PARTS.items():
        possible = {"month": is_year, "quarter": is_year and not found, "day": "month" in found}
        for i in among if possible.get(part, is_day or "day" in found) else ():
            one = table.columns[i]
            named = re.fullmatch(names, one.name, re.IGNORECASE) and not one.notation.time
            if one.notation.time == "clock" if part == "clock" else named:
                values = calendar_numbers(one)
                if ((low <= values) & (values <= high)).sum() > 0.9 * one.count:
                    found.setdefault(part, variable_of(table, settings, i))
    return tuple(found.items())


def _series_columns(
    table: Table,
    settings: DataSettings,
    time: Variable | None,
    parts: tuple[tuple[CalendarPart, Variable], ...],
    times: Array,
) -> tuple[Variable, ...]:
    """Where times repeat, the one column or the two within whose groups they do not."""
    if settings.series is not None:
        if settings.series in settings.targets:
            raise UserError("A column that is predicted cannot tell the series apart.")
        return (variable_of(table, settings, settings.series),)
    dated = ~np.isnan(times)
    rows = int(dated.sum())
    if not settings.lags or (time and count_distinct(times) > 0.8 * rows):
        return ()
    timing = {one.position(table) for one in (time, *(one for _, one in parts)) if one}
    sizes = {
        i: count_distinct(one.values)
        for i, one in enumerate(table.columns)
        if i not in (*timing, *settings.targets)
        and (one.labels or (one.kind == "number" and not (one.values % 1 > 0).any()))
        and (time or _SERIES.fullmatch(one.name))
    }
    possible = sorted((i for i in sizes if 1 < sizes[i] <= rows / 3), key=sizes.__getitem__)[:8]
    for columns in (*combinations(possible, 1), *combinations(possible, 2)):
        keys = tuple(variable_of(table, settings, i) for i in columns)
        numbers = series_numbers(table, keys)[dated]
        distinct = len(np.unique(numbers + 1j * times[dated], return_counts=True)[1])  # by sorting
        if distinct >= 0.95 * rows and numbers.max() < rows / 3:
            return keys
    return ()


def _with_step(timeline: Timeline, past: Past, is_date: bool) -> Timeline:
    """With the step on whose multiples nearly all rows lie, if there is one."""
    times, within = past.times[past.row], np.diff(past.start) == 0
    spacings = np.diff(times)[within]
    positive = spacings[spacings > 0]
    if len(positive) < 2:
        return timeline
    usual = median(positive)
    options = [replace(timeline, step=step) for step in (usual, float(np.quantile(positive, 0.05)))]
    if is_date and usual >= 27 * DAY and (positive == usual).mean() < 0.9:
        months = (max(round(one.step / (30.44 * DAY)), 1) for one in options)
        options = [replace(timeline, step=float(count), months=True) for count in months]
    for option in options:
        option = _with_phases(option, times) if is_date and not option.months else option
        strides = np.diff(step_counts(times, option))[within]
        on_grid = (abs(strides - strides.round()) < 0.25) & (strides > 0.5)
        if on_grid.mean() >= 0.95 and strides.clip(max=20).mean() <= 3:
            return option
    return timeline


def _with_phases(timeline: Timeline, times: Array) -> Timeline:
    """Times of the week that never have a row, such as weekends, are not gaps."""
    step = timeline.step
    if step < 300 or DAY % step or np.ptp(times) < 3 * WEEK or np.ptp(times % step):
        return timeline
    phases, counts = np.unique(times % WEEK // step, return_counts=True)
    if len(phases) == WEEK // step or median(counts) < 3:
        return timeline
    return replace(timeline, phases=tuple(map(int, phases)))


def calendar_seasons(past: Past, most: float = MAX_LAGS / 2) -> list[int]:
    """The steps in a day, a week and a year, as far as a model can look back so far."""
    step, phases = past.timeline.step, past.timeline.phases
    if past.kind != "date" or not step:
        return []
    if past.timeline.months:
        counts = [12 / step]
    else:
        week = len(phases) or WEEK / step
        days = len({phase * step // DAY for phase in phases}) or 7
        counts = [3600 / step, week / days, week, 52 * week]
    return [int(count) for count in counts if 2 <= count < most and not count % 1]


def usual_steps(past: Past) -> int:
    """How far to forecast when nobody has said: whole seasons, of about two dozen steps."""
    season = next(filter(None, [past.timeline.season, *calendar_seasons(past)]), 1)
    steps = season * min(-(-24 // season), 4) if season > 1 else 12
    return max(min(steps, len(past.order) // (len(past.starts) - 1) // 3), 1)


def known_beforehand(table: Table, settings: DataSettings) -> tuple[int, ...]:
    """The columns that have values after the series' last, other than those that place a row."""
    past = Past(table, *find_timeline(table, settings))
    timeline = past.timeline
    targets = tuple(variable_of(table, settings, i) for i in settings.targets)
    if not len(past.row) or any(one.kind != "number" for one in targets):
        return ()
    future = past.row[(np.arange(len(past.row)) > past.latest(targets)[past.end - 1])]
    future = future[future >= 0]
    placing = [past.time, *timeline.series, *(one for _, one in timeline.parts), *targets]
    return tuple(
        i
        for i, column in enumerate(table.columns)
        if i not in [one.position(table) for one in placing if one]
        and why_unused(column) is None
        and not (column.kind == "date" or _YEAR.fullmatch(column.name))
        and 2 * np.count_nonzero(~np.isnan(column.values[future])) > len(future)
    )


def timing(table: Table, settings: DataSettings, encoding: Encoding) -> tuple[int, ...]:
    """The features that say when a row is, in a model without lags: a date; or the year of a
    series, and then its month if that is a feature too."""
    numbers = {one.key: place.start for one, place in placed(encoding.inputs) if not one.categories}
    times = [one for one in encoding.inputs if one.key in numbers and is_time(one)]
    if encoding.lags or not times:
        return ()
    finest = max(times, key=lambda one: count_distinct(one.values(table)))
    if finest.kind == "date":
        return (numbers[finest.key],)
    timeline = find_timeline(table, replace(settings, time=finest.position(table)))[1]
    month = [numbers[v.key] for part, v in timeline.parts if part == "month" and v.key in numbers]
    return (numbers[finest.key], *month) if timeline.step or len(encoding.inputs) == 1 else ()


def _season(values: Array, past: Past) -> int:
    """The length at which the changes from step to step repeat most clearly, or 0."""
    changes = np.where(np.diff(past.start) == 0, np.diff(values), np.nan)
    steps = np.flatnonzero(~np.isnan(changes))[-3000:]
    if len(steps) < 8:
        return 0
    changes = changes[steps] - median(changes[steps])
    changes = np.arcsinh(changes / (np.abs(changes).mean() or 1))
    changes -= changes.mean()
    total = changes @ changes

    def evidence(season: int) -> float:
        """How far the F statistic of the phases' means lies above chance, in its deviations."""
        phases = (steps - past.start[steps]) % season + season * which
        sizes = np.bincount(phases)
        between = (np.bincount(phases, changes) ** 2 / sizes.clip(1)).sum()
        free = np.count_nonzero(sizes) - 1
        if free < 1 or len(steps) < 2 * free or not total:
            return 0.0
        ratio = between / free / max((total - between) / (len(steps) - free), 1e-9 * total)
        return float((ratio - 1) * np.sqrt(free / 2))

    which = np.unique(past.start[steps], return_inverse=True)[1]
    needed = dict.fromkeys(range(2, min(len(steps) // 3, LONGEST_SOUGHT) + 1), 8.0)
    calendar = calendar_seasons(past)
    needed |= dict.fromkeys(calendar, 1.5) if calendar else dict.fromkeys(USUAL_SEASONS, 3.0)
    found = {season: one for season in needed if (one := evidence(season)) > needed[season]}
    # A part of a calendar's season may stand out more, but the whole one holds it too.
    return max(found, key=lambda season: (season in calendar, found[season]), default=0)


def timeline_notes(past: Past, target: Variable) -> list[Message]:
    timeline, notes = past.timeline, []
    if timeline.series:
        notes.append(
            Message(
                "“{name}” tells {n:,} series apart. Each has its own past.",
                name=", ".join(one.title for one in timeline.series),
                n=len(past.starts) - 1,
            )
        )
    if past.time and not timeline.step:
        notes.append(
            Message(
                "The times in “{name}” are uneven or repeat, so each row counts as one step, "
                "however long after the last it comes.",
                name=past.time.title,
            )
        )
    latest = past.latest((target,))
    inside = (latest >= 0) & (latest < latest[past.end - 1])
    if blanks := int(np.count_nonzero(inside & np.isnan(past.known(target)))):
        notes.append(
            Message("Bridged from their neighbours: {n:step|steps} without a value.", n=blanks)
        )
    return notes
