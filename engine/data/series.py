"""Which rows of a series come before which, and what stands in for the steps that have no value."""

from functools import cached_property

import numpy as np

from ..arrays import Array, Rows, median
from ..limits import require_memory
from ..settings import MAX_STEPS, DataSettings
from ..text import Message, UserError
from .dependence import fingerprints
from .encoding import CalendarPart, Encoding, Timeline, Variable, placed
from .roles import row_identity
from .table import DAY, Column, Kind, Table

WEEK = 7 * DAY
SHAPING_SEASONS = 4  # so many of the latest give a bridge its shape


class Past:
    """A table's rows on an even grid of *steps*: one series after another, each in order of time.

    Of rows at the same step the first counts, and a row without a time has no step. Each series
    runs on for `ahead` steps after its last row. The values of `hidden` rows count as blank.
    """

    def __init__(
        self,
        table: Table,
        time: Variable | None,
        timeline: Timeline | None,
        hidden: tuple[int, ...] = (),
        ahead: int = 0,
    ) -> None:
        self.table, self.timeline, self._hidden = table, timeline or Timeline(), list(hidden)
        self._bridges = timeline is not None
        if time and time.kind == "number" and time.position(table) is None:
            time, self.timeline = None, Timeline(series=self.timeline.series)
        self.time = time
        self.times = times_of(table, time, self.timeline.parts)  # of the rows
        self.series_of = series_numbers(table, self.timeline.series)
        self.given: dict[tuple[str, int], dict[int, float]] = {}  # by column and step; set first
        self._values: dict[tuple[str, int], tuple[Array, Array, Rows]] = {}

        original = np.arange(table.rows)
        if time:
            identity = fingerprints([self.times, self.series_of, row_identity(table)])
            _, first, copy_of = np.unique(identity, return_index=True, return_inverse=True)
            original = first[copy_of]
        rows = np.flatnonzero((original == np.arange(table.rows)) & ~np.isnan(self.times))
        if len(rows) and self.times[rows[0]] > self.times[rows[-1]]:
            rows = rows[::-1]  # so that rows of one time stay in sequence
        rows = rows[np.lexsort((self.times[rows], self.series_of[rows]))]
        begins = np.diff(self.series_of[rows], prepend=-1) != 0
        strides = np.where(begins, 1 + ahead, self._strides(rows))
        steps = np.cumsum(strides) - 1 - ahead
        count = int(steps[-1]) + 1 + ahead if len(rows) else 0
        require_memory(200 * count, Message("This series"))

        placed = np.full(table.rows, -1)
        placed[rows] = steps
        self.step: Rows = placed[original]  # of each row, or -1
        self.row: Rows = np.full(count, -1)  # at each step, or -1
        self.row[steps[strides > 0]] = rows[strides > 0]
        self.starts: Rows = np.append(steps[begins], count)  # of each series, and then the end
        self.start: Rows = np.repeat(self.starts[:-1], np.diff(self.starts))  # for each step
        self.end: Rows = np.repeat(self.starts[1:], np.diff(self.starts))
        rows = np.sort(self.row[self.row >= 0])
        self.order: Rows = rows[np.lexsort((self.step[rows], self.times[rows]))]  # earliest first

    @classmethod
    def of(
        cls, table: Table, encoding: Encoding, settings: DataSettings | None = None, ahead: int = 0
    ) -> "Past":
        """`settings` say which rows of this table are left out."""
        hidden = settings.excluded + settings.outliers if settings and encoding.timeline else ()
        return cls(table, encoding.time, encoding.timeline, hidden, ahead)

    def _strides(self, rows: Rows) -> Rows:
        """How many steps each row lies after the one before it."""
        if not self.timeline.step:
            return np.ones(len(rows), int)
        counts = step_counts(self.times[rows], self.timeline)
        strides = np.diff(counts, prepend=counts[:1] - 1).round().clip(0, MAX_STEPS + 1)
        crowded = (strides == 0) & (np.diff(self.series_of[rows], prepend=-1) == 0)
        if self.time and crowded.sum() > max(len(rows) / 4, 2):
            raise UserError(
                "The rows of {table} lie closer together in “{name}” than those that the model "
                "learnt from. Give it one row for each step.",
                table=self.table.name,
                name=self.time.name,
            )
        if self.time and strides.sum() > 1e6 and np.mean(strides > 100) > 0.99:
            raise UserError(
                "The rows of {table} lie much further apart in “{name}” than those that the model "
                "learnt from. Give it one row for each step.",
                table=self.table.name,
                name=self.time.name,
            )
        return strides.astype(int)

    # Values

    def known(self, variable: Variable) -> Array:
        """The column's value at each step, or NaN."""
        values = variable.values(self.table).copy()
        values[self._hidden] = np.nan
        known = np.where(self.row >= 0, values[self.row], np.nan)
        for step, value in self.given.get(variable.key, {}).items():
            known[step] = value
        return known

    def latest(self, variables: tuple[Variable, ...]) -> Rows:
        """For each step, the last one up to it in its series that has all these values, or -1."""
        return self._latest(~np.isnan(np.sum([self.known(one) for one in variables], axis=0)))

    def _latest(self, known: Array) -> Rows:
        latest = np.maximum.accumulate(np.where(known, np.arange(len(known)), -1))
        return np.where(latest >= self.start, latest, -1)

    def ages(self, targets: tuple[Variable, ...]) -> Rows:
        """For each step, how many come before it from its series' first value on. Then -1, for
        the rows that have no step."""
        steps = np.arange(len(self.row))
        begun = (self.latest(targets) >= 0) | (not self._bridges)
        before = np.maximum(self._latest(~begun) + 1, self.start)
        return np.append(steps - before, -1)

    def bridged(self, variable: Variable) -> Array:
        """As `known`, with each blank bridged from its neighbours: (steps, width)."""
        return self._bridge(variable)[0]

    def features(self, variables: tuple[Variable, ...], steps: Rows) -> Array:
        """(steps, features). A blank is bridged only from values that come before the step."""
        x = np.full((len(steps), sum(one.width for one in variables)), np.nan, order="F")
        if not len(self.row):
            return x
        starts = np.where(steps >= 0, self.start[steps], len(self.row))
        for variable, place in placed(variables):
            between, onward, resumes = self._bridge(variable)
            source = np.maximum(steps - variable.lag, 0)
            values = np.where((resumes[source] < steps)[:, None], between[source], onward[source])
            x[:, place] = np.where((steps - variable.lag >= starts)[:, None], values, np.nan)
        return x

    def row_features(self, variables: tuple[Variable, ...]) -> Array:
        """For the table's rows. What a row itself says is not overruled by another of its step."""
        x = self.features(variables, self.step)
        for variable, place in placed(variables):
            if not variable.lag:
                own = variable.spread_out(variable.values(self.table))
                x[:, place] = np.where(np.isnan(own), x[:, place], own)
        return x

    def _bridge(self, variable: Variable) -> tuple[Array, Array, Rows]:
        """Each step's features from both sides, and from before alone; and the next known step."""
        key = variable.key
        if key not in self._values:
            known = self.known(variable)
            if self._bridges and self.time and key == self.time.key:
                known = known if self.timeline.parts else self.step_times
            between = variable.spread_out(known)
            onward, blank = between.copy(), np.isnan(known)
            steps = np.arange(len(known))
            resumes = np.minimum.accumulate(np.where(blank, len(steps), steps)[::-1])[::-1]
            after_value = ~np.roll(blank, 1) & (steps > self.start)
            for first in np.flatnonzero(blank & after_value & self._bridges).tolist():
                start, end = self.start[first], self.end[first]
                gap = slice(first, min(resumes[first], end))
                guess = _continued(between[start:first], gap.stop - first + 1, self.timeline.season)
                onward[gap] = between[gap] = guess[:-1]
                if variable.categories:
                    shares = guess[:-1].clip(0)
                    onward[gap] = between[gap] = shares / shares.sum(axis=1, keepdims=True)
                elif gap.stop < end:
                    shares = np.arange(1, len(guess))[:, None] / len(guess)
                    between[gap] += shares * (between[gap.stop] - guess[-1])
            self._values[key] = between, onward, resumes
        return self._values[key]

    # Times

    @property
    def kind(self) -> Kind:
        return "date" if self.timeline.parts else self.time.kind if self.time else "number"

    @cached_property
    def step_times(self) -> Array:
        """Where a step has no row, counted on from the last that has."""
        latest = self._latest(self.row >= 0)
        beyond, times = np.arange(len(self.row)) - latest, self.times[self.row[latest]]
        timeline = self.timeline
        if not timeline.step:
            spacings = np.diff(times)[np.diff(times) > 0]
            timeline = Timeline(step=median(spacings) if len(spacings) else 1.0)
        return np.where(beyond > 0, _later(times, beyond, timeline), times)

    def series_columns(self, steps: Rows) -> list[Column]:
        """What tells the series of these steps apart."""
        rows = self.row[self.start[steps]]
        keys = [one.column(self.table) for one in present(self.timeline.series, self.table)]
        return [Column(one.name, one.kind, one.values[rows], one.labels) for one in keys]

    def time_columns(self, steps: Rows) -> list[Column]:
        """The series and the time of these steps, in columns like the table's own."""
        columns, times = self.series_columns(steps), self.step_times[steps]
        if not self.time:
            return [*columns, Column("step", "number", steps - self.start[steps] + 1.0)]
        if not self.timeline.parts or self.time.kind == "date":
            return [*columns, Column(self.time.name, self.time.kind, times, unit=self.time.unit)]
        months = _months(times)
        inside = times - _seconds(months)
        parts = {"quarter": months % 12 // 3 + 1, "month": months % 12 + 1}
        parts |= {"day": inside // DAY + 1, "hour": inside % DAY // 3600, "clock": inside % DAY}
        columns.append(Column(self.time.name, "number", months // 12 + 1970.0))
        return columns + [
            Column(one.name, "number", parts[part].astype(float))
            for part, one in self.timeline.parts
        ]


def _continued(values: Array, count: int, season: int) -> Array:
    """The next so many values: the last, moved as the latest seasons moved on from there."""
    seasons = min((len(values) - 1) // season, SHAPING_SEASONS) if season else 0
    if seasons < 2:
        return np.repeat(values[-1:], count, axis=0)
    recent = values[-1 - seasons * season : -1].reshape(seasons, season, -1)
    shape = np.median(recent - recent[:, :1], axis=0)
    if values.shape[1] > 1:  # a category has no level to keep
        return np.median(recent, axis=0)[np.arange(1, count + 1) % season] + 1e-12
    return values[-1] + shape[np.arange(1, count + 1) % season]


def present(variables: tuple[Variable, ...], table: Table) -> list[Variable]:
    return [one for one in variables if one.position(table) is not None]


def series_numbers(table: Table, keys: tuple[Variable, ...]) -> Rows:
    """For each row, from 0. A table without the columns holds one series."""
    numbers = np.zeros(table.rows, int)
    for key in present(keys, table):
        labels = np.unique(key.column(table).values, return_inverse=True)[1]
        numbers = np.unique(numbers * table.rows + labels, return_inverse=True)[1]
    return numbers


# The calendar

MONTH_NAMES = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


def times_of(
    table: Table, time: Variable | None, parts: tuple[tuple[CalendarPart, Variable], ...]
) -> Array:
    """Each row's time. With its parts, a year is a date, and without a time the rows count."""
    if not time:
        return np.arange(1.0, table.rows + 1)
    if not parts:
        return time.values(table)
    values = {part: calendar_numbers(one.column(table)) for part, one in parts}
    times, inside = time.values(table), 3600 * values.get("hour", 0) + values.get("clock", 0) % DAY
    if time.kind == "date":
        return times + inside
    month = values["month"] - 1 if "month" in values else 3 * (values["quarter"] - 1)
    months = 12 * (np.where(abs(times) < 10_000, times, np.nan) - 1970) + month.clip(0, 11)
    inside = inside + DAY * (values.get("day", 1) - 1)
    return np.where(np.isnan(months), np.nan, _seconds(np.nan_to_num(months)) + inside)


def calendar_numbers(column: Column) -> Array:
    """Its numbers, or those that labels such as Mar, Q3 and 5月 stand for."""
    if not column.labels:
        return column.values

    def read(label: str) -> float:
        digits, name = "".join(filter(str.isdecimal, label[:20])), label[:3].casefold()
        return MONTH_NAMES.index(name) + 1 if name in MONTH_NAMES else float(digits or "nan")

    numbers = np.array([*map(read, column.labels), np.nan])
    return numbers[np.nan_to_num(column.values, nan=-1).astype(int)]


def step_counts(times: Array, timeline: Timeline) -> Array:
    """Times on a scale that goes up by 1 a step."""
    if timeline.months:
        return _months(times) / timeline.step
    if not timeline.phases:
        return times / timeline.step
    weeks, phases = np.divmod(times // timeline.step, WEEK // timeline.step)
    return weeks * len(timeline.phases) + np.searchsorted(timeline.phases, phases)


def _later(times: Array, steps: Rows, timeline: Timeline) -> Array:
    step = timeline.step
    if timeline.months:
        months = _months(times)
        inside, then = times - _seconds(months), months + steps * step
        last_day = _seconds(then + 1) - DAY + inside % DAY
        at_end = _months(times + DAY) > months
        return np.where(at_end, last_day, np.minimum(_seconds(then) + inside, last_day))
    if not timeline.phases:
        return times + steps * step
    weeks, phases = np.divmod(step_counts(times, timeline) + steps, len(timeline.phases))
    return weeks * WEEK + np.array(timeline.phases)[phases.astype(int)] * step + times % step


def _months(times: Array) -> Rows:
    """Whole ones since 1970."""
    return np.floor(times).astype("datetime64[s]").astype("datetime64[M]").astype(int)


def _seconds(months: Array) -> Array:
    return months.astype(int).astype("datetime64[M]").astype("datetime64[s]").astype(float)
