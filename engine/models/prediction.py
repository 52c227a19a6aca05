"""Predictions for a table or one typed row, with a flag wherever they deserve less trust."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Rows
from ..data.computed import with_columns
from ..data.dataset import Dataset
from ..data.encoding import Encoding, Variable, features, features_at, placed, point_at
from ..data.reading import read_cell
from ..data.series import Past
from ..data.table import Column, Table
from ..settings import MAX_STEPS
from ..text import Message, UserError, first_few, tr
from .fitted import FittedModel
from .forecast import bounds_ahead, past_for, step_forward
from .formula import Formula
from .metrics import MEASURES, Score, figure, score
from .model import Model
from .rereading import conformed

BLOCK = 2**16  # rows


@dataclass(frozen=True, eq=False)
class Flag:
    rows: Array  # true for each row that it is about
    reason: Message


@dataclass(frozen=True, eq=False)
class Prediction:
    """One value for each row of the table, in its order."""

    table: Table
    answers: tuple[Column, ...]  # one for each target
    extras: tuple[Column, ...]  # the ends of the 90% intervals, or each class's probability
    flags: tuple[Flag, ...]
    score: Score | None = None  # on the rows that have labels
    covered: int | None = None  # how many of those labels lie within their 90% interval

    @property
    def values(self) -> Array:
        """(rows, targets): numbers, or the names of classes."""
        return np.column_stack(
            [
                np.array([*one.labels, ""])[np.nan_to_num(one.values, nan=-1).astype(int)]
                if one.labels
                else one.values
                for one in self.answers
            ]
        )

    @property
    def notes(self) -> list[Message]:
        notes = []
        for flag in self.flags:
            lines = self.table.lines[flag.rows]
            notes.append(
                Message(
                    "{count:row|rows} (line {lines}): {reason}.",
                    count=len(lines),
                    lines=first_few(lines, 5),
                    reason=flag.reason,
                )
            )
        if self.score:
            measures = MEASURES[self.score.task].items()
            figures = (f"{name} {figure(self.score, key)}" for key, name in measures)
            notes.append(
                Message(
                    "On the {count:row|rows} with a label: {scores}.",
                    count=self.score.rows,
                    scores=", ".join(figures),
                )
            )
        if self.score and self.covered is not None:
            labels = self.score.rows * len(self.answers)
            notes.append(
                Message(
                    "The 90% interval held {count:,} of {labels:label|labels} ({share:.0%}).",
                    count=self.covered,
                    labels=labels,
                    share=self.covered / labels,
                )
            )
        return notes

    def flag_column(self) -> Column:
        kinds = np.zeros(self.table.rows)  # one bit for each flag
        for bit, flag in enumerate(self.flags):
            kinds[flag.rows] += 2**bit
        labels = tuple(
            "; ".join(str(flag.reason) for bit, flag in enumerate(self.flags) if kind >> bit & 1)
            for kind in range(2 ** len(self.flags))
        )
        return Column("flags", "text", kinds, labels)


def predict(result: FittedModel, table: Table) -> Prediction:
    encoding = result.model.encoding
    table = with_columns(conformed(result, table), encoding.computed)
    past, early, ahead = None, np.zeros(table.rows, bool), np.ones(table.rows, int)
    if encoding.lags:
        past = past_for(result, table)
        x = past.row_features(encoding.inputs)
        ahead = step_forward(result.model, past, past.step, x)
        early = past.ages(encoding.targets)[past.step] - (ahead - 1) < encoding.lags
    else:
        x = features(encoding.inputs, table)
    far = ~early & (ahead > MAX_STEPS)
    flags = [
        Flag(early, Message("no prediction, for lack of previous rows")),
        Flag(far, Message("no prediction, since that is over {n:,} steps ahead", n=MAX_STEPS)),
        Flag((ahead > 1) & ~early & ~far, Message("forecast from earlier predictions")),
    ]
    early = early | far
    unseen = {}
    for variable in encoding.inputs:
        if variable.categories and not variable.lag:
            given = ~np.isnan(variable.column(table).values)
            unseen[variable] = given & np.isnan(variable.values(table))
    flags += [Flag(flag.rows & ~early, flag.reason) for flag in _doubts(result, x, unseen)]
    flags.append(_other_units(encoding, table, ~early))
    series = (past, past.step, ahead) if past else None
    return _prediction(result, table, x, early, flags, _labels(encoding, table), series)


def predict_row(result: FittedModel, typed: Mapping[str, str]) -> Prediction:
    """`typed` has the text for each input by its title. An empty text is a missing value."""
    inputs, point = result.model.encoding.inputs, read_row(result.model.encoding, typed)
    cells = [Column(one.title, "text", np.zeros(1), (typed[one.title].strip(),)) for one in inputs]
    unseen = {
        one: np.isnan(point[[i]])
        for i, one in enumerate(inputs)
        if one.categories and typed[one.title].strip()
    }
    x = features_at(result.model.encoding.inputs, point[None])
    table = Table.of(tr("the row"), *cells)
    return _prediction(result, table, x, np.zeros(1, bool), list(_doubts(result, x, unseen)))


def read_row(encoding: Encoding, typed: Mapping[str, str]) -> Array:
    """One value for each input, a category as its index."""
    titles = [variable.title for variable in encoding.inputs]
    if wrong := [name for name in (*typed, *titles) if (name in typed) != (name in titles)]:
        raise UserError(
            "The row must give the model's inputs, and “{name}” is missing or not one of them. "
            "They are {names}.",
            name=wrong[0],
            names=", ".join(titles),
        )
    return np.array([_read(one, typed[one.title].strip()) for one in encoding.inputs], float)


def defined_predictions(model: Model, x: Array) -> Array:
    """With NaN in each row that gets no prediction."""
    y = model.predict(x)
    y[~np.isfinite(y).all(axis=1) | _undefined_terms(model.encoding, x).any(axis=1)] = np.nan
    return y


def reasons_to_doubt(result: FittedModel, x: Array) -> tuple[Message, ...]:
    return tuple(flag.reason for flag in _doubts(result, x, {}) if flag.rows.any())


def next_inputs(dataset: Dataset) -> dict[Variable, float]:
    """In a series, the previous values that the row after the last would have."""
    encoding = dataset.encoding
    past = Past.of(dataset.table, encoding, dataset.settings, ahead=1)
    step = past.latest(encoding.targets).max(keepdims=True) + 1
    x = np.nan_to_num(past.features(encoding.inputs, step)[0])
    return dict(zip(encoding.inputs, point_at(encoding.inputs, x).tolist(), strict=True))


def _read(variable: Variable, text: str) -> float:
    value = read_cell(text, variable)
    return math.nan if not variable.categories and value in variable.missing_codes else value


def _undefined_terms(encoding: Encoding, x: Array) -> Array:
    """(rows, terms). An infinite one counts too, though a bounded activation would hide it."""
    count = len(encoding.terms)
    undefined = np.zeros((len(x), count), bool)
    for start in range(0, len(x) if count else 0, BLOCK):
        rows = slice(start, start + BLOCK)
        undefined[rows] = ~np.isfinite(encoding.expand(x[rows])[:, -count:])
    return undefined


def _failures(model: Model, x: Array, failed: Array) -> Iterator[Flag]:
    """Why these rows have no prediction."""
    terms, by_term = _undefined_terms(model.encoding, x[failed]), np.zeros_like(failed)
    by_term[failed] = terms.any(axis=1)
    names = [model.encoding.terms[i].name for i in np.flatnonzero(terms.any(axis=0))]
    reason = Message("no prediction, because {names} is undefined there", names=first_few(names, 5))
    yield Flag(by_term, reason)
    if isinstance(model.function, Formula):
        reason = Message("no prediction, because the formula is undefined or infinite there")
    else:
        reason = Message("no prediction, because the inputs are too large")
    yield Flag(failed & ~by_term, reason)


def _doubts(result: FittedModel, x: Array, unseen: dict[Variable, Array]) -> Iterator[Flag]:
    """One flag for each kind of doubt, naming the inputs that cause it."""
    encoding, missing, outside = result.model.encoding, {}, {}
    follows_level = bool(encoding.lags) and result.model.function.is_linear
    for variable, place in placed(encoding.inputs):
        values = x[:, place.start]
        missing[variable] = np.isnan(values) & ~unseen.get(variable, np.False_)
        if not (variable.categories or (variable.lag and follows_level)):
            outside[variable] = (values < variable.low) | (values > variable.high)

    def gather(marks: dict[Variable, Array]) -> tuple[Array, str]:
        names = list(dict.fromkeys(one.name for one, rows in marks.items() if rows.any()))
        rows = np.any([np.zeros(len(x), bool), *marks.values()], axis=0)
        return np.asarray(rows), first_few(names, 5)

    rows, names = gather(unseen)
    yield Flag(rows, Message("a category of {names} unseen in training", names=names))
    rows, names = gather(missing)
    yield Flag(rows, Message("{names} missing, and filled from the training rows", names=names))
    rows, names = gather(outside)
    yield Flag(rows, Message("{names} outside the training range", names=names))
    reason = Message("a combination of inputs unlike any training row")
    yield Flag(result.unusual(x) & ~rows & (not follows_level), reason)
    if interval := result.summary.interval:
        reason = Message(
            "later than all the rows that the model knows, so it has no interval. To go on in "
            "time, use Forecast in Predict, or the command forecast"
        )
        yield Flag(interval.too_late(x), reason)


def _labels(encoding: Encoding, table: Table) -> Array | None:
    """None unless the table has the targets, with their kind of value."""
    try:
        return features(encoding.targets, table)
    except UserError:
        return None


def _other_units(encoding: Encoding, table: Table, rows: Array) -> Flag:
    units = ((one, one.column(table).unit) for one in encoding.inputs if one.unit)
    names = list(dict.fromkeys(one.name for one, unit in units if unit not in ("", one.unit)))
    reason = Message("{names} in another unit than in training", names=first_few(names, 5))
    return Flag(rows if names else np.zeros_like(rows), reason)


def _prediction(
    result: FittedModel,
    table: Table,
    x: Array,
    blank: Array,
    flags: list[Flag],
    labels: Array | None = None,
    series: tuple[Past, Rows, Rows] | None = None,
) -> Prediction:
    """`series` is the past, the rows' steps in it, and how far each is after the last value."""
    encoding = result.model.encoding
    y = defined_predictions(result.model, x)
    failed = np.isnan(y[:, 0]) & ~blank
    # Nothing else matters about a row without a prediction.
    flags = [Flag(flag.rows & ~failed, flag.reason) for flag in flags]
    flags += _failures(result.model, x, failed)
    blank = blank | failed
    y[blank] = np.nan
    known = ~blank & (labels is not None and ~np.isnan(labels).any(axis=1))
    answers, extras, covered = [], [], None
    if classes := encoding.classes:
        name = encoding.targets[0].name
        likeliest = np.where(blank, np.nan, encoding.decide(y))
        answers.append(Column(f"{name}_predicted", "category", likeliest, classes))
        extras += [Column(f"p_{c}", "number", p) for c, p in zip(classes, y.T, strict=True)]
    else:
        for target, values in zip(encoding.targets, y.T, strict=True):
            answers.append(Column(f"{target.name}_predicted", "number", values, unit=target.unit))
        if interval := result.summary.interval:
            lower, upper = (
                bounds_ahead(result.model, interval, *series, x, y)
                if series
                else interval.around(encoding, x, y)
            )
            for i, target in enumerate(encoding.targets):
                extras.append(Column(f"{target.name}_lower", "number", lower[:, i]))
                extras.append(Column(f"{target.name}_upper", "number", upper[:, i]))
            if labels is not None and known.any():
                covered = int(((lower <= labels) & (labels <= upper))[known].sum())
    raised = tuple(flag for flag in flags if flag.rows.any())
    decided = encoding.decide(y[known]) if classes else None
    scored = (
        score(y[known], labels[known], encoding.task, decided=decided)
        if labels is not None and known.any()
        else None
    )
    return Prediction(table, tuple(answers), tuple(extras), raised, scored, covered)
