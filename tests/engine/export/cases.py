"""Random models that between them have everything that an export must cope with."""

import importlib.util
import os
import shutil
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from msgspec import structs

from engine.analysis.summary import fitted_model
from engine.data.dataset import prepare
from engine.data.encoding import Scaling, Term, places
from engine.data.expressions import FUNCTIONS
from engine.data.table import Column, Table
from engine.models.activations import ACTIVATIONS
from engine.models.formula_setup import prepare_formula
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


def trained(table, data, layers, training=None, updates=12, encoding=None):
    dataset = prepare(table, data, encoding)
    network = Network.of(tuple(Layer(*one) for one in layers), dataset.encoding)
    return fitted(dataset, network, training, updates)


def fitted(dataset, function, training=None, updates=12):
    loss = "cross-entropy" if dataset.encoding.classes else "mse"
    state = initial_state(dataset, function, training or TrainingSettings(loss))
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
        Table.of("straight", *columns), DataSettings((1,), (0,), scale=False, validation=0.0), []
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
    return trained(Table.of("hours", days, views), DataSettings((1,), (0,), lags=3), [(4, "gelu")])


def _far_from_zero(random):
    x = random.normal(size=ROWS)
    columns = numbers("t", 1.7e9 + x), numbers("tiny", 1e-30 * x[::-1]), numbers("y", 1e30 * x**2)
    return trained(Table.of("far", *columns), DataSettings((2,), (0, 1)), [(5, "softplus")])


def _hostile(random):
    columns = [numbers(name, random.normal(size=ROWS), name) for name in HOSTILE]
    columns += [labelled(HOSTILE[0], HOSTILE, random), labelled(HOSTILE[3], HOSTILE, random)]
    data = DataSettings((9,), tuple(range(9)), "classification")
    return trained(Table.of(" ".join(HOSTILE), *columns), data, [(3, "tanh")])


def _threshold(random):
    columns = numbers("x", random.normal(size=ROWS)), labelled("ill", ("no", "yes"), random)
    data = DataSettings((1,), (0,), "classification")
    result = trained(Table.of("threshold", *columns), data, [(3, "sigmoid")])
    chances = result.predict(result.dataset.x[:14])[:, 1]
    data = structs.replace(data, threshold=float(np.quantile(chances, 0.2)))
    return trained(result.dataset.table, data, [(3, "sigmoid")])


def _logs(random):
    """One input and one target of each two are on a log-like scale."""
    r, t = 10 ** random.uniform(-1, 4, ROWS), random.normal(size=ROWS)
    columns = numbers("R", r), numbers("t", t), numbers("p", r**0.5 * np.exp(t)), numbers("q", t**2)
    data = DataSettings((2, 3), (0, 1), log=(0, 2))
    return trained(Table.of("logs", *columns), data, [(4, "tanh")])


def _terms(random):
    """Indicators of missing values, and terms that replace one feature."""
    a, b = random.uniform(1, 9, (2, ROWS))
    columns = [
        numbers("a", a),
        with_gaps(numbers("b", b), random, -999),
        with_gaps(labelled("site", ("in", "out"), random), random),
        numbers("y", np.log(a) * b + random.normal(size=ROWS) * a),
    ]
    table = Table.of("terms", *columns)
    data = DataSettings((3,), (0, 1, 2), missing_codes=((1, -999.0),), log=(3,))
    scaling = np.array([(2, 0.5, 0.5, 0, 0, 1, 20), (1, 1, 1, 1, 1, 0.5, 15), np.eye(7)[0]])
    encoding = structs.replace(
        prepare(table, data).encoding,
        indicators=(1, 2),
        terms=(Term("log a", "log(x1)"), Term("a·b", "relu(x1*x2 - 9)")),
        dropped=(0,),
        input_scaling=Scaling(*map(tuple, scaling.tolist())),
    )
    return trained(table, data, [(4, "leaky-relu")], encoding=encoding)


def _uneven_noise(random):
    """Enough rows for the interval to follow the noise, which is lopsided, and the missing z."""
    x, z = random.uniform(0, 4, (2, 1500))
    y = x + z + (0.1 + np.sin(x) ** 2 + z / 4) * random.exponential(size=1500)
    z, y = np.where(lacking := np.arange(1500) % 10 == 0, np.nan, z), y + 30 * lacking * (z - 2)
    table = Table.of("uneven", numbers("x", x), numbers("z", z), numbers("y", y))
    return trained(table, DataSettings((2,), (0, 1)), [(3, "tanh")], updates=400)


def _dated(random):
    """A curve through time, which has no bounds after its last day."""
    days = Column("day", "date", 86400.0 * (19_000 + np.arange(ROWS)) + 4000)
    y = numbers("y", np.arange(ROWS) + random.normal(size=ROWS))
    data = DataSettings((1,), (0,), split="random")
    return trained(Table.of("dated", days, y), data, [(3, "tanh")], updates=200)


def _monthly(random):
    """Likewise, where a year and a month tell the time."""
    steps = np.arange(ROWS) + 7
    year, month = numbers("year", 2001 + steps // 12), numbers("month", steps % 12 + 1)
    table = Table.of("monthly", year, month, numbers("y", steps + random.normal(size=ROWS)))
    return trained(table, DataSettings((2,), (0, 1), split="random"), [], updates=200)


def formula_model(columns, text, training=None, updates=3, **options):
    data = DataSettings((len(columns) - 1,), tuple(range(len(columns) - 1)))
    dataset, formula = prepare_formula(Table.of("typed", *columns), data, text, **options)
    return fitted(dataset, formula, training, updates)


def decay_columns(random):
    t = random.uniform(0, 5, ROWS)
    return numbers("t", t, "s"), numbers(
        "y", 3 * np.exp(-0.7 * t) + 1 + random.normal(0, 0.1, ROWS)
    )


def _decay(random):
    return formula_model(decay_columns(random), "a*exp(-k*t) + c")


def _every_function(random):
    """And every operator, with operands of both signs and in each place that needs brackets."""
    u, v = random.uniform(-3, 3, (2, ROWS))
    given = dict.fromkeys(("sqrt", "log", "ln", "log10"), "v^2 + 1") | {"tan": "u/3"}
    given |= {"min": "u, 1", "max": "-1, v"}
    terms = [f"{i + 1}*{name}({given.get(name, 'u')})" for i, name in enumerate(FUNCTIONS)]
    terms += ["u % v", "-u % 2", "-u^2", "(-u)^3", "2^-v", "2^u^2/99", "u - (v - 1)", "u/(2*e)"]
    terms += ["-(u + v)", "1/2*v", "u*-v", "-3 % 2", "sin(pi/7)", "min(u, 9^9^9)"]
    columns = numbers("u", u), numbers("v", v), numbers("y", 90 * u + v)
    return formula_model(columns, f"a*({' + '.join(terms)}) + b")


def _awkward_names(random):
    """Parameters that are keywords, macros, cells or generated names, with groups' labels."""
    names = [
        "lambda",
        "B1",
        "b1",
        "EC50",
        "c",
        "R",
        "np",
        "int",
        "result",
        "values",
        "y1",
        "τ",
        "温度",
        "PI",
        "expf",
        "theta",
    ]
    t = random.uniform(1, 2, ROWS)
    columns = numbers("double", t), labelled("*/", HOSTILE[:3], random), numbers("y", 9 * t**2)
    text = " + ".join(f"{name}*sin({i + 1}*double)" for i, name in enumerate(names))
    limits = {"fixed": {"R": -2.5}, "bounds": {"c": (0.999, 1.001)}}
    return formula_model(columns, text, by=1, shared=names[1:], **limits)


_NETWORKS = _every_activation, _linear, _classes, _series, _far_from_zero, _hostile, _threshold
_NETWORKS += _dated, _monthly
_CASES = {
    build.__name__.strip("_"): build
    for build in (*_NETWORKS, _logs, _terms, _uneven_noise, _decay, _every_function, _awkward_names)
}
NAMES = list(_CASES)
every_case = pytest.mark.parametrize("name", NAMES)


@cache
def case(name):
    return _CASES[name](np.random.default_rng(7))


def probes(result, gaps=True):
    """Rows of the data; with gaps, also rows in which an input is missing."""
    inputs, x = result.model.encoding.inputs, result.dataset.x[result.dataset.used[:14]].copy()
    if (interval := result.summary.interval) and interval.timing:  # the last time, and a later one
        x[5:7] = result.dataset.x[result.dataset.used[-1]]
        x[6, interval.timing[-1]] += 1
    for row, (variable, place) in enumerate(zip(inputs, places(inputs), strict=True)):
        if gaps:
            x[row, place] = np.nan
            x[-1, place] = variable.missing_codes or x[-1, place]
    return x if gaps else result.model.encoding.filled(x)


def without_codes(result, x):
    codes = [code for one in result.model.encoding.inputs for code in one.missing_codes]
    return np.where(np.isin(x, codes), np.nan, x)


def assert_same_bounds(result, x, lower, upper, tolerance=1e-9):
    spread = result.dataset.y[result.dataset.used].std(axis=0)
    wanted = np.array(result.bounds(without_codes(result, x)))
    np.testing.assert_allclose(np.array([lower, upper]) / spread, wanted / spread, 0, tolerance)


def assert_agrees(result, x, got, tolerance=1e-9):
    """With the app, to a share of the targets' spread."""
    wanted = result.model.predict(without_codes(result, x))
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
