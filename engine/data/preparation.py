"""From a table and the user's choices to a dataset, with a note on whatever was left out."""

import numpy as np
from msgspec.structs import replace

from ..arrays import Array, Rows
from ..memory import require_memory
from ..settings import DataSettings
from ..text import Message, UserError, first_few
from .dataset import Dataset
from .encoding import Encoding, Past, Scaling, Variable, features, places, without_codes
from .roles import time_column, unused_columns
from .split import FEWEST_TO_SPLIT, held_out
from .table import MAX_CATEGORIES, Table, spell

LARGEST = 1e100  # squares of larger values, summed, come close to overflowing


def prepare(table: Table, settings: DataSettings, encoding: Encoding | None = None) -> Dataset:
    """Learn an encoding from the training rows, or use the one that a model already has."""
    _check_roles(table, settings)
    position = time_column(table)
    time = None if position is None else _variable(table, settings, position)
    in_sequence = settings.lags or settings.split == "last"
    past = Past(table, time) if in_sequence else None
    train, held, notes = _choose_rows(table, settings, past)

    if encoding:
        inputs, targets = encoding.inputs, encoding.targets
    else:
        inputs = _inputs(table, settings, train)
        every = np.concatenate([train, held]) if settings.task == "classification" else train
        targets = tuple(_variable(table, settings, i, every) for i in settings.targets)
        _check_targets(targets, len(every))
    width = sum(variable.width for variable in inputs + targets)
    require_memory(16 * table.rows * width, Message("This choice of columns"))
    x, y = features(inputs, table, past), features(targets, table)
    if np.isnan(y[train]).any() or np.isnan(y[held]).any():
        raise UserError("{table} has classes that the model does not know.", table=table.name)
    if not encoding:
        fill = _fill(inputs, x, train)
        encoding = Encoding(
            settings.task,
            inputs,
            targets,
            fill,
            _scaling(x, train, fill, wanted=settings.scale),
            _scaling(y, train, (), wanted=settings.scale and settings.task == "regression"),
            time if past else None,
        )

    missing = np.isnan(x)
    if gaps := np.count_nonzero(missing[np.concatenate([train, held])].any(axis=1)):
        notes.append(
            Message("Missing inputs in {n:row|rows} are filled from the training rows.", n=gaps)
        )
    np.copyto(x, encoding.fill, where=missing)
    if settings.lags and past and time:
        notes += _uneven_steps(time.values(table)[past.order])
    notes = unused_columns(table, settings) + notes
    return Dataset(table, settings, encoding, x, y, train, held, tuple(notes))


def _check_roles(table: Table, settings: DataSettings) -> None:
    table.require((*settings.targets, *settings.inputs, settings.group or 0), settings.excluded)
    if not settings.targets:
        raise UserError("Choose a column to predict.")
    if not settings.inputs and not settings.lags:
        raise UserError(
            "There is no input to predict from. Choose a column, or predict from previous rows."
        )
    if settings.task == "classification" and len(settings.targets) > 1:
        raise UserError("Classification predicts one column at a time.")
    for i in settings.targets:
        if i in settings.inputs and not settings.lags:
            raise UserError("“{name}” cannot be both predicted and an input.", name=table.title(i))
        if settings.task == "regression" and table.columns[i].labels:
            raise UserError(
                "“{name}” holds text, so it can be classified but not fitted as a number.",
                name=table.title(i),
            )


def _choose_rows(
    table: Table, settings: DataSettings, past: Past | None
) -> tuple[Rows, Rows, list[Message]]:
    """The split comes before rows are dropped, so that dropping one moves no other."""
    labels = np.column_stack([_values(table, settings, i) for i in settings.targets])
    rows = past.order if past else np.arange(table.rows)
    if past and not settings.lags:  # copies matter only as steps of a series
        rows = np.argsort(past.step, kind="stable")[np.count_nonzero(past.step < 0) :]
    unplaced = table.rows - len(rows)
    labelled = rows[~np.isnan(labels[rows]).any(axis=1)]
    classes = labels[:, 0] if settings.task == "classification" else None
    held = held_out(table, settings, labelled, classes)
    early = past.step[labelled] < settings.lags if past else np.zeros(len(labelled), bool)
    excluded = np.isin(labelled, settings.excluded) & ~early
    train, held = labelled[~held & ~early & ~excluded], labelled[held & ~early & ~excluded]
    if len(train) < 2:
        raise UserError(
            "{table} leaves {count:row|rows} to train on. Finding a function takes at least two.",
            table=table.name,
            count=len(train),
        )
    lines = table.lines[np.sort(labelled[excluded])]
    notes = [
        Message("Left out for being a copy or having no date: {n:row|rows}.", n=unplaced),
        Message("Left out for having no target: {n:row|rows}.", n=len(rows) - len(labelled)),
        Message("Left out for having too few previous rows: {n:row|rows}.", n=int(early.sum())),
        Message(
            "Left out by you: {n:row|rows} (line {lines}).",
            n=len(lines),
            lines=first_few(lines, 20),
        ),
    ]
    notes = [note for note in notes if note.values["n"]]
    if settings.validation and len(labelled) < FEWEST_TO_SPLIT:
        notes.append(
            Message("{n:row is|rows are} too few to hold any out: all train.", n=len(train))
        )
    return train, held, notes


def _uneven_steps(moments: Array) -> list[Message]:
    """The previous row is not the previous day after a gap, nor where a date has several rows."""
    steps = np.diff(moments)
    uneven = int(np.count_nonzero((steps == 0) | (steps > 1.5 * _median(steps))))
    note = Message(
        "The dates skip or repeat at {n:row|rows}. Previous rows are taken as they come.", n=uneven
    )
    return [note] if uneven else []


def _values(table: Table, settings: DataSettings, position: int) -> Array:
    return without_codes(table.columns[position].values, settings.codes_of(position))


def _variable(
    table: Table, settings: DataSettings, position: int, rows: Rows | None = None
) -> Variable:
    """A column with the range or the categories that it has in these rows."""
    column, name = table.columns[position], table.title(position)
    values = _values(table, settings, position)[slice(None) if rows is None else rows]
    values = values[~np.isnan(values)]
    if not len(values):
        raise UserError("“{name}” has no values in the training rows.", name=name)
    if np.abs(values).max() > LARGEST:
        raise UserError("“{name}” has values beyond ±1e100. Use a larger unit.", name=name)
    variable = Variable(column.name, column.kind, table.occurrences[position], column.unit)
    twin = any(one.name != column.name for one in table.namesakes[column.name.casefold()])
    variable = replace(variable, missing_codes=settings.codes_of(position), exact_case=twin)
    if position in settings.targets:
        has_labels = settings.task == "classification"
    else:
        has_labels = bool(column.labels) or position in settings.categorical
    if not has_labels:
        return replace(variable, low=float(values.min()), high=float(values.max()))
    present = np.unique(values)
    if len(present) > MAX_CATEGORIES:
        raise UserError(
            "“{name}” has {count:,} different values. The limit for categories is {limit:,}.",
            name=name,
            count=len(present),
            limit=MAX_CATEGORIES,
        )
    labels = tuple(spell(value, column.kind, column.labels) for value in present.tolist())
    return replace(variable, kind="category", categories=labels)


def _inputs(table: Table, settings: DataSettings, train: Rows) -> tuple[Variable, ...]:
    """In a series, the target and measured inputs come from the previous rows. Dates and
    categories, such as the day of the week, are known beforehand and come from the row itself."""
    positions = dict.fromkeys((settings.targets if settings.lags else ()) + settings.inputs)
    inputs = []
    for i in positions:
        variable = _variable(table, settings, i, train)
        lagged = settings.lags and (variable.kind == "number" or i in settings.targets)
        lags = range(1, settings.lags + 1) if lagged else [0]
        inputs += [replace(variable, lag=lag) for lag in lags]
    return tuple(inputs)


def _check_targets(targets: tuple[Variable, ...], rows: int) -> None:
    for target in targets:
        if len(target.categories) > max(50, rows / 2):
            raise UserError(
                "“{name}” has {count:,} different values in {rows:,} rows: too few rows of each "
                "to learn them as classes.",
                name=target.title,
                count=len(target.categories),
                rows=rows,
            )
        if len(target.categories) == 1:
            raise UserError("“{name}” has only one class: nothing to learn.", name=target.title)
        if not target.categories and target.low == target.high:
            raise UserError("“{name}” is constant: nothing to learn.", name=target.title)
        if not target.categories and target.high - target.low < 1 / LARGEST:
            raise UserError(
                "“{name}” varies by less than 1e-100. Use a smaller unit.", name=target.title
            )


def _fill(inputs: tuple[Variable, ...], x: Array, train: Rows) -> tuple[float, ...]:
    """A missing number becomes the median; a missing category, each label's share."""
    fill = []
    for variable, place in zip(inputs, places(inputs), strict=True):
        for column in x[:, place].T:
            known = column[train]
            known = known[~np.isnan(known)]
            typical = np.mean if variable.categories else _median
            fill.append(float(typical(known)) if len(known) else variable.low)
    return tuple(fill)


def _median(values: Array) -> float:
    """np.median would first import numpy.ma, which delays the window's start."""
    middle = [(len(values) - 1) // 2, len(values) // 2]
    return float(np.partition(values, middle)[middle].mean())


def _scaling(values: Array, train: Rows, fill: tuple[float, ...], *, wanted: bool) -> Scaling:
    if not wanted:
        return Scaling.none(values.shape[1])
    centres, spreads = [], []
    for i, column in enumerate(values.T):
        known = np.nan_to_num(column[train], nan=fill[i] if fill else 0)
        low, extent = known.min(), np.ptp(known)
        unit = (known - low) / (extent or 1)  # in [0, 1], so no square under- or overflows
        # A 0/1 input stays as it is: dividing by its spread would make a rare 1 shout.
        flag = fill and (low, extent) == (0, 1) and np.isin(known, (0, 1, fill[i])).all()
        centres.append(float(low + extent * unit.mean()))
        spreads.append(float(extent * unit.std()) if extent and not flag else 1.0)
    return Scaling(tuple(centres), tuple(spreads))
