"""Random models that between them have everything that an export must cope with."""

import importlib.util
import os
import shutil
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from engine.analysis.summary import fitted_model
from engine.data.dataset import prepare
from engine.data.encoding import places
from engine.data.table import Column, Table
from engine.models.activations import ACTIVATIONS
from engine.models.network import Layer, Network
from engine.settings import DataSettings, TrainingSettings
from engine.training.run import Run, RunRecord
from engine.training.state import initial_state

ROWS = 120
HOSTILE = (
    "=1+1",
    "*/ x",
    '"""',
    "<b>",
    "温度",
    "a\nimport os\\",
    "??/ {{ 7*7 }} $x_ %d #&~^'",
    "<r>/*</r>",
)


def numbers(name, values, unit=""):
    return Column(name, "number", np.asarray(values, float), unit=unit)


def labelled(name, labels, random):
    return Column(name, "category", random.integers(len(labels), size=ROWS) * 1.0, tuple(labels))


def with_gaps(column, random, gap=np.nan):
    return replace(column, values=np.where(random.random(ROWS) < 0.1, gap, column.values))


def trained(table, data, layers, training=None, updates=12):
    loss = "cross-entropy" if data.task == "classification" else "mse"
    dataset = prepare(table, data)
    state = initial_state(
        dataset,
        Network.of(tuple(Layer(*one) for one in layers), dataset.encoding),
        training or TrainingSettings(loss),
    )
    run = Run(dataset, RunRecord.starting(dataset, state))
    run.train(updates)
    return fitted_model(dataset, run.record())


def _every_activation(random):
    columns = [numbers(f"c{i}", random.normal(i, 10.0**-i, ROWS)) for i in range(5)]
    layers = [(3 + i % 3, activation) for i, activation in enumerate(ACTIVATIONS)]
    return trained(Table.of("deep", *columns), DataSettings((3, 4), (0, 1, 2)), layers)


def _linear(random):
    columns = [numbers(name, random.normal(size=ROWS)) for name in "xy"]
    return trained(
        Table.of("line", *columns), DataSettings((1,), (0,), scale=False, validation=0.0), []
    )


def _classes(random):
    columns = [
        with_gaps(labelled("shape", ("a", "A", "b*"), random), random),
        with_gaps(numbers("size", random.normal(5, 2, ROWS), "cm"), random, -200),
        numbers("gear", random.integers(3, 6, ROWS)),
        labelled("kind", ("x", "y", "z"), random),
    ]
    data = DataSettings(
        (3,), (0, 1, 2), "classification", categorical=(2,), missing_codes=((1, -200.0),)
    )
    return trained(Table.of("classes", *columns), data, [(6, "relu")])


def _series(random):
    days = Column("day", "date", 1.7e9 + 3600.0 * random.permutation(ROWS))
    views = with_gaps(numbers("views", random.normal(4000, 300, ROWS)), random)
    return trained(Table.of("series", days, views), DataSettings((1,), (0,), lags=3), [(4, "gelu")])


def _far_from_zero(random):
    x = random.normal(size=ROWS)
    columns = numbers("t", 1.7e9 + x), numbers("tiny", 1e-30 * x[::-1]), numbers("y", 1e30 * x**2)
    return trained(Table.of("far", *columns), DataSettings((2,), (0, 1)), [(5, "softplus")])


def _hostile(random):
    columns = [numbers(name, random.normal(size=ROWS), name) for name in HOSTILE]
    columns += [labelled(HOSTILE[0], HOSTILE, random), labelled(HOSTILE[3], HOSTILE, random)]
    data = DataSettings((9,), tuple(range(9)), "classification")
    return trained(Table.of(" ".join(HOSTILE), *columns), data, [(3, "tanh")])


_CASES = {
    build.__name__.strip("_"): build
    for build in (_every_activation, _linear, _classes, _series, _far_from_zero, _hostile)
}
NAMES = list(_CASES)
every_case = pytest.mark.parametrize("name", NAMES)


@cache
def case(name):
    return _CASES[name](np.random.default_rng(7))


def probes(result, gaps=True):
    """Rows of the data; with gaps, also rows in which an input is missing."""
    inputs, x = result.model.encoding.inputs, result.dataset.x[result.dataset.used[:14]].copy()
    for row, (variable, place) in enumerate(zip(inputs, places(inputs), strict=True)):
        if gaps:
            x[row, place] = np.nan
            x[-1, place] = variable.missing_codes or x[-1, place]
    return x


def assert_agrees(result, x, got, tolerance=1e-9):
    """With the app, to a share of the targets' spread."""
    codes = [code for one in result.model.encoding.inputs for code in one.missing_codes]
    wanted = result.model.predict(np.where(np.isin(x, codes), np.nan, x))
    spread = result.dataset.y[result.dataset.used].std(axis=0)
    assert np.shape(got) == wanted.shape
    assert (np.ptp(wanted, axis=0) > 1e-3 * spread).all(), "a constant model would prove little"
    np.testing.assert_allclose(np.array(got, float) / spread, wanted / spread, 0, tolerance)


def program(name):
    return shutil.which(name) or _lacking(name)


def library(name):
    return importlib.import_module(name) if importlib.util.find_spec(name) else _lacking(name)


def _lacking(name):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
