"""Small tables and runs for the tests."""

import numpy as np
from msgspec.structs import replace

from engine.data.preparation import prepare
from engine.data.roles import suggest_data
from engine.data.table import Column, Table
from engine.options import parse_layers
from engine.settings import Training
from engine.training.run import Record, Run
from engine.training.state import first_state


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
    state = first_state(dataset, parse_layers(layers), Training(**training))
    return Run(dataset, Record.starting(state))
