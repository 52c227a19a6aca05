"""Stepping a series' model forward on its own predictions, and testing that on the past."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from msgspec.structs import replace

from ..arrays import Array, Rows, sample
from ..data.dataset import Dataset
from ..data.encoding import Variable, placed
from ..data.series import Past
from ..data.table import Column, Table
from ..data.timeline import usual_steps
from ..settings import MAX_STEPS, require_within
from ..text import Message, UserError
from .fitted import FittedModel
from .intervals import FEWEST_ROWS, Interval, backtest_reaches
from .model import Model
from .rereading import conformed

ORIGINS = 300  # of a backtest
LONGEST_BACKTEST = 200  # steps

Given: TypeAlias = dict[tuple[Variable, int, int], float]  # by input, series, and step within that


@dataclass(frozen=True, eq=False)
class Forecast:
    """The steps after each series' last value. The arrays have a row for each."""

    past: Past
    steps: Rows  # in `past`
    values: Array  # (steps, outputs)
    bounds: tuple[Array, Array] | None  # the ends of the 90% interval
    model: Model
    fitted: FittedModel | None = None

    @property
    def times(self) -> Array:
        return self.past.step_times[self.steps]

    @property
    def columns(self) -> list[Column]:
        """The series and the time, then each target's prediction and the ends of its interval."""
        encoding, columns = self.model.encoding, self.past.time_columns(self.steps)
        if classes := encoding.classes:
            name, likeliest = encoding.targets[0].name, encoding.decide(self.values).astype(float)
            return [*columns, Column(f"{name}_predicted", "category", likeliest, classes)]
        sides = {"predicted": self.values}
        sides |= dict(zip(("lower", "upper"), self.bounds or (), strict=False))
        return columns + [
            Column(f"{target.name}_{side}", "number", values[:, i], unit=target.unit)
            for i, target in enumerate(encoding.targets)
            for side, values in sides.items()
        ]

    @property
    def input_columns(self) -> dict[Variable, Column]:
        """The other columns that the model reads, as they are given or taken to go on."""
        encoding, past, columns = self.model.encoding, self.past, {}
        settled = [one.key for one in (*encoding.targets, *past.timeline.series, past.time) if one]
        for one in {one.key: one for one in encoding.inputs if one.key not in settled}.values():
            values = past.bridged(one)[self.steps]
            values = values.argmax(axis=1).astype(float) if one.categories else values[:, 0]
            columns[one] = Column(one.name, one.kind, values, one.categories, one.unit)
        return columns

    @property
    def notes(self) -> list[Message]:
        past = self.past
        notes = [
            Message("Where “{name}” is not given, it goes on as it last did.", name=one.name)
            for one in self.input_columns
            if np.isnan(past.known(one)[self.steps]).any()
        ]
        if short := len(past.starts) - 1 - len(np.unique(past.start[self.steps])):
            notes.append(
                Message(
                    "No forecast for {count:,} of the series, with fewer than {n:value|values}.",
                    count=short,
                    n=self.model.encoding.lags,
                )
            )
        return notes


def past_for(fitted: FittedModel, table: Table, ahead: int = 0) -> Past:
    """The rows that were left out of the model's own table stay out."""
    same = bool(table.digest) and table.digest == fitted.summary.origin.sha256
    own = same or (fitted.dataset and fitted.dataset.table is table)
    return Past.of(table, fitted.model.encoding, fitted.summary.data if own else None, ahead)


def forecast(fitted: FittedModel, table: Table, steps: int, given: Given | None = None) -> Forecast:
    """Inputs that are known beforehand are `given`, or come from the table's later rows."""
    if not fitted.model.encoding.lags:
        raise UserError("This model does not predict from previous rows, so it cannot forecast.")
    require_within(steps, 1, MAX_STEPS, Message("The number of steps"))
    past = past_for(fitted, conformed(fitted, table), steps)
    for (variable, series, step), value in (given or {}).items():
        if (step := past.starts[series] + step) < past.starts[series + 1]:
            past.given.setdefault(variable.key, {})[step] = value
    return continuation(fitted.model, fitted.summary.interval, past, steps, fitted)


def continuation(
    model: Model,
    interval: Interval | None,
    past: Past,
    count: int,
    fitted: FittedModel | None = None,
) -> Forecast:
    """`past` must run on for so many steps."""
    encoding = model.encoding
    origins = past.latest(encoding.targets)[past.starts[1:] - 1]
    long = (origins >= 0) & (past.ages(encoding.targets)[origins + 1] >= encoding.lags)
    if not long.any():
        raise UserError(
            "{table} is too short for this model, which needs the last {n:value|values}.",
            table=past.table.name,
            n=encoding.lags,
        )
    steps = (origins[long, None] + np.arange(1, count + 1)).ravel()
    x = past.features(encoding.inputs, steps)
    ahead = step_forward(model, past, steps, x)
    y = model.predict(x)
    y[~np.isfinite(y)] = np.nan
    bounds = bounds_ahead(model, interval, past, steps, ahead, x, y) if interval else None
    return Forecast(past, steps, y, bounds, model, fitted)


def step_forward(model: Model, past: Past, steps: Rows, x: Array) -> Rows:
    """How many steps each of these lies after its series' last value. Where that is more than one,
    its features in x get the model's predictions for the steps between."""
    encoding, ahead = model.encoding, np.ones(len(steps), int)
    if not len(past.row):
        return ahead
    latest = past.latest(encoding.targets)
    origins = np.where(steps > past.start[steps], latest[steps - 1], -1)
    if not encoding.timeline:  # version 1 fills the blanks that come before the last value
        origins[origins < latest[past.end[steps] - 1]] = -1
    later = np.flatnonzero((origins >= 0) & (steps - origins > 1))
    ahead[later] = (steps - origins)[later]
    later = later[ahead[later] <= MAX_STEPS]
    starts, which = np.unique(origins[later], return_inverse=True)
    counts = np.zeros(len(starts), int)
    np.maximum.at(counts, which, ahead[later])
    for count, (features, _) in enumerate(_rolling(model, past, starts, counts), 1):
        due = ahead[later] == count
        x[later[due]] = features[which[due]]
    return ahead


def _rolling(
    model: Model, past: Past, origins: Rows, counts: Rows, *, blind: bool = False
) -> Iterator[tuple[Array, Array]]:
    """The features and the predictions, step by step after each origin, for at least its count.
    If `blind`, nothing that was measured after the origin is used."""
    encoding = model.encoding
    inputs = {(one.key, one.lag): (one, place) for one, place in placed(encoding.inputs)}
    outputs = {v.key: p for v, p in placed(encoding.targets)}
    source, newest = np.arange(encoding.features), []
    for (key, lag), (variable, place) in inputs.items():
        if before := inputs.get((key, lag - 1)):
            source[place] = np.arange(before[1].start, before[1].stop)
        else:
            newest.append((variable, place, variable.spread_out(past.known(variable))))
    x, y = past.features(encoding.inputs, origins + 1), np.empty((len(origins), encoding.outputs))
    for count in range(1, counts.max(initial=0) + 1):
        going = counts >= count
        y[going] = model.predict(x[going])
        yield x, y
        fed = np.eye(encoding.outputs)[encoding.decide(y)] if encoding.classes else y
        x, steps = x[:, source], np.minimum(origins + count + 1, past.end[origins] - 1)
        for variable, place, known in newest:
            if variable.key in outputs and variable.lag == 1:
                unknown = blind | np.isnan(known[steps - 1])
                x[:, place] = np.where(unknown, fed[:, outputs[variable.key]], known[steps - 1])
            elif not (blind and variable.lag):
                x[:, place] = past.features((variable,), steps)


def backtest(model: Model, past: Past, steps: Rows, count: int) -> tuple[Array, Array]:
    """Forecasts that begin at these steps, and what came or NaN: (steps, count, targets)."""
    targets, counts = model.encoding.targets, np.full(len(steps), count)
    forecasts = [y.copy() for _, y in _rolling(model, past, steps - 1, counts, blind=True)]
    labels = np.column_stack([past.known(one) for one in targets])
    return np.stack(forecasts, axis=1), following(labels, past, steps, count)


def following(values: Array, past: Past, steps: Rows, count: int) -> Array:
    """So many values from each of these steps on, with NaN beyond the end of its series."""
    later = steps[:, None] + np.arange(count)
    found = values[later.clip(max=len(values) - 1)]
    found[later >= past.end[steps, None]] = np.nan
    return found


def with_reaches(interval: Interval, model: Model, past: Past, rows: Rows, count: int) -> Interval:
    """Widening as the errors do in forecasts of up to so many steps that begin at these rows."""
    steps, targets = past.step[rows], model.encoding.targets
    steps = steps[past.ages(targets)[steps] >= model.encoding.lags]
    latest = past.latest(targets)
    steps = steps[(latest[steps - 1] == steps - 1) & (latest[steps] == steps)]
    count = min(count, LONGEST_BACKTEST, len(steps) // (len(past.starts) - 1) // 2)
    if len(steps) < FEWEST_ROWS or count < 2:
        return interval
    origins = int(np.clip(2e8 / count / model.function.cost, 2 * FEWEST_ROWS, ORIGINS))
    forecasts, labels = backtest(model, past, sample(steps, origins), count)
    reaches = backtest_reaches(model.encoding, forecasts, labels, len(steps) / count)
    return replace(interval, reaches=reaches)


def backtested(interval: Interval, model: Model, dataset: Dataset) -> Interval:
    """On the held-out rows, or on all where those are too few."""
    rows = dataset.held if len(dataset.held) >= FEWEST_ROWS else dataset.past.order
    count = max(dataset.settings.steps, 2 * usual_steps(dataset.past))
    return with_reaches(interval, model, dataset.past, rows, count)


def bounds_ahead(
    model: Model, interval: Interval, past: Past, steps: Rows, ahead: Rows, x: Array, y: Array
) -> tuple[Array, Array]:
    """For predictions y at these steps. An interval that was never tested beyond one step is
    tested on this past."""
    lower, upper = interval.around(model.encoding, x, y)
    if (far := ahead > 1).any():
        if not interval.reaches:
            interval = with_reaches(interval, model, past, past.order, int(ahead.max()))
        first = past.features(model.encoding.inputs, (steps - ahead + 1)[far])
        known = first, model.predict(first)
        lower[far], upper[far] = interval.ahead(model.encoding, known, y[far], ahead[far])
    return lower, upper
