"""Small tables and runs for the tests."""

import numpy as np
from msgspec.structs import replace

from engine.api.options import parse_layers
from engine.data.dataset import prepare
from engine.data.roles import suggest_data
from engine.data.table import Column, Table
from engine.models.network import Network
from engine.settings import TrainingSettings
from engine.training.run import Run, RunRecord
from engine.training.state import initial_state


def column(name, values):
    if isinstance(values, Column):
        return values
    if isinstance(values[0], str):
        labels = tuple(sorted(set(values) - {""}))
        codes = [labels.index(value) if value else np.nan for value in values]
        return Column(name, "category", np.array(codes, float), labels)
    return Column(name, "number", np.array(values, float))


def dates(days):
    return Column("date", "date", 1.7e9 + 86_400.0 * np.asarray(days))


def table_of(**columns):
    return Table.of("made.csv", *(column(name, values) for name, values in columns.items()))


def wavy(rows=100, seed=0):
    a, b, noise = np.random.default_rng(seed).normal(size=(3, rows))
    return table_of(a=50 + 10 * a, b=b / 100, y=1000 + 30 * (np.sin(2 * a) + b + 0.1 * noise))


def dataset_of(table, targets=(), lags=0, **choices):
    return prepare(table, replace(suggest_data(table, targets, lags=lags), **choices))


def run_of(dataset, layers="8:tanh", **training):
    state = initial_state(
        dataset, Network.of(parse_layers(layers), dataset.encoding), TrainingSettings(**training)
    )
    return Run(dataset, RunRecord.starting(dataset, state))
