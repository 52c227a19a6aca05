"""Putting a saved model together with a table, to look at it or to train it further."""

import dataclasses
from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from .data.dataset import Dataset
from .data.encoding import Variable
from .data.preparation import prepare
from .data.table import Column, Table
from .result import Result
from .settings import DataSettings
from .text import Message
from .training.state import State


def state_of(result: Result) -> State:
    model, summary = result.model, result.summary
    return State(model.network, summary.settings.training, model.theta, margins=summary.margins)


def fits(result: Result, table: Table) -> bool:
    """Whether the table has every column of the model."""
    encoding = result.model.encoding
    return all(one.position(table) is not None for one in encoding.inputs + encoding.targets)


def dataset_for(result: Result, table: Table) -> Dataset:
    """The table, encoded as the model expects. Its own file gets the split that it had."""
    settings, encoding = result.summary.settings.data, result.model.encoding
    origin = result.summary.origin
    if table.digest and (table.digest, table.read_options) == (origin.sha256, origin.read_options):
        return prepare(table, settings, encoding)
    dataset = prepare(table, _settings_in(table, result), encoding)
    return dataclasses.replace(dataset, notes=(*dataset.notes, *_cautions(dataset, settings)))


def no_data(result: Result) -> Dataset:
    """A dataset with the model's columns and no rows."""
    encoding = result.model.encoding
    variables = {(one.name, one.occurrence): one for one in encoding.inputs + encoding.targets}
    nothing = np.empty(0, int)
    columns = [
        Column(one.name, one.kind, np.empty(0), one.categories, one.unit)
        for one in variables.values()
    ]
    table = Table(result.summary.origin.name, tuple(columns), nothing)
    count, network = len(columns), result.model.network
    targets = tuple(list(variables).index((t.name, t.occurrence)) for t in encoding.targets)
    inputs = tuple(i for i in range(count) if i not in targets)
    settings = DataSettings(targets, inputs, encoding.task, lags=encoding.lags)
    x, y = np.empty((0, network.inputs)), np.empty((0, network.outputs))
    return Dataset(table, settings, encoding, x, y, nothing, nothing)


def _cautions(dataset: Dataset, before: DataSettings) -> Iterator[Message]:
    if not len(dataset.held):
        return
    yield Message(
        "The model learnt from another table. If that had rows which are held out here, the "
        "held-out scores flatter it."
    )
    if before.split == "group":
        yield Message("Rows are no longer held out in whole groups.")


def _settings_in(table: Table, result: Result) -> DataSettings:
    settings, encoding = result.summary.settings.data, result.model.encoding

    def position(variable: Variable) -> int:
        return table.columns.index(variable.column(table))

    variables = encoding.inputs + encoding.targets
    targets = tuple(map(position, encoding.targets))
    return replace(
        settings,
        targets=targets,
        inputs=tuple(i for i in dict.fromkeys(map(position, encoding.inputs)) if i not in targets),
        split=settings.split if settings.split != "group" else "random",
        group=None,
        categorical=tuple({position(one) for one in variables if one.categories}),
        missing_codes=tuple({(position(v), code) for v in variables for code in v.missing_codes}),
        excluded=(),
    )
