"""Warm starts: putting a saved model together with a table, to look at it or train it further."""

import dataclasses
from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from ..data.computed import with_columns
from ..data.dataset import Dataset, prepare
from ..data.encoding import Variable, placed
from ..data.table import Column, Notation, Table
from ..models.fitted import Estimate, FittedModel, Start
from ..models.rereading import conformed
from ..settings import DataSettings, TrainingSettings
from ..text import Message
from .run import RunRecord
from .state import State


def warm_start(
    fitted: FittedModel, dataset: Dataset, training: TrainingSettings | None = None
) -> RunRecord:
    """A run that starts from the model's weights, by default with its settings."""
    model, summary = fitted.model, fitted.summary
    start = Start("model") if summary.updates or summary.start.source == "seed" else summary.start
    state = State(model.function, training or summary.training, model.theta)
    estimate = replace(summary.estimate or Estimate(), update=0, interval=summary.interval)
    start = replace(start, asked=None)  # its columns may lie elsewhere in this table
    return RunRecord.starting(dataset, state, start, estimate)


def has_columns(result: FittedModel, table: Table) -> bool:
    """Whether the table has every column of the model."""
    encoding = result.model.encoding
    table = with_columns(table, encoding.computed)
    return all(one.position(table) is not None for one in encoding.inputs + encoding.targets)


def dataset_for(result: FittedModel, table: Table) -> Dataset:
    """The table, encoded as the model expects. Its own file gets the split that it had."""
    settings, encoding = result.summary.data, result.model.encoding
    origin = result.summary.origin
    table = with_columns(conformed(result, table), encoding.computed)
    if table.digest and (table.digest, table.read_options) == (origin.sha256, origin.read_options):
        return prepare(table, settings, encoding)
    dataset = prepare(table, _settings_in(table, result), encoding)
    return dataclasses.replace(dataset, notes=(*dataset.notes, *_leakage_notes(dataset, settings)))


def empty_dataset(result: FittedModel) -> Dataset:
    """A dataset with the model's columns and no rows."""
    encoding = result.model.encoding
    variables = {one.key: one for one in encoding.inputs + encoding.targets}
    nothing = np.empty(0, int)
    columns = [
        Column(v.name, v.kind, np.empty(0), v.categories, v.unit, notation=v.notation or Notation())
        for v in variables.values()
    ]
    table = Table(result.summary.origin.name, tuple(columns), nothing)
    targets = tuple(list(variables).index(t.key) for t in encoding.targets)
    inputs = tuple(i for i in range(len(columns)) if i not in targets)
    settings = DataSettings(targets, inputs, encoding.task, lags=encoding.lags)
    x, y = np.empty((0, encoding.features)), np.empty((0, encoding.outputs))
    return Dataset(table, settings, encoding, x, y, nothing, nothing)


def _leakage_notes(dataset: Dataset, before: DataSettings) -> Iterator[Message]:
    if not len(dataset.held):
        return
    yield Message(
        "The model learnt from another table. If that had rows which are held out here, the "
        "held-out scores flatter it."
    )
    if before.split == "group":
        yield Message("Rows are no longer held out in whole groups.")


def _settings_in(table: Table, result: FittedModel) -> DataSettings:
    settings, encoding = result.summary.data, result.model.encoding

    def position(variable: Variable) -> int:
        return table.columns.index(variable.column(table))

    variables, before = encoding.inputs + encoding.targets, result.summary.origin.selection.columns
    targets, own = tuple(map(position, encoding.targets)), dict(encoding.computed)
    inputs = [position(v) for v, at in placed(encoding.inputs) if at.start not in encoding.dropped]
    inputs += [table.find(term.name) for term in encoding.terms if term.name in own]
    return replace(
        settings,
        targets=targets,
        inputs=tuple(i for i in dict.fromkeys(inputs) if i not in targets),
        split=settings.split if settings.split != "group" else "auto",
        group=None,
        categorical=tuple({position(one) for one in variables if one.categories}),
        missing_codes=tuple({(position(v), code) for v in variables for code in v.missing_codes}),
        excluded=(),
        outliers=(),
        log=tuple({position(one) for one in variables if before[one.title] in settings.log}),
        sigma=None,
        weights=None,
        time=None,
        series=None,
        known=tuple({position(one) for one in variables if before[one.title] in settings.known}),
    )
