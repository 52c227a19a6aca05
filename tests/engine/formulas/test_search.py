import numpy as np
import pytest

from benchmarks.formulas import nist_problems
from engine import api
from engine.analysis.coefficients import coefficients
from engine.data.expressions import Expression
from engine.models.curves import curve_named, curves
from engine.models.formula_setup import prepare_formula
from engine.models.model import Model
from engine.training.multistart import search
from tests.engine.formulas.fitting import FOLDER, fit, noise, settings_of
from tests.made import dates, table_of


def test_nist_problems_reach_their_certified_values(public_data):
    problems = list(nist_problems(public_data))
    assert len(problems) >= 13
    for name, table, certified in problems:
        found = coefficients(*fit(table, certified["function"]))
        assert found.sum_of_squares == pytest.approx(certified["residual_sum_of_squares"], 1e-8, 0)
        for one in found.parameters:
            pair = {"value": one.value, "standard_error": one.standard_error}
            assert pair == pytest.approx(certified["parameters"][one.name], 1e-4, 0), name


@pytest.mark.parametrize("key", curves())
def test_each_named_curve_is_recovered(key):
    curve = curves()[key]
    x, y = curve.sketch(80)
    found = coefficients(*fit(table_of(y=y + noise(80, np.ptp(y) / 200), x=x), curve))
    assert {one.name for one in found.parameters} == curve.example.keys()
    for one in found.parameters:
        assert abs(one.value - curve.example[one.name]) < 4 * one.standard_error
        assert one.standard_error < 0.2 * abs(one.value)


@pytest.mark.parametrize(("u", "v", "offset"), [(1e-9, 1e12, 0), (3e7, 1e-11, 0), (1, 1, 500)])
def test_the_units_do_not_matter(u, v, offset):
    x = (np.sort(np.random.default_rng(1).random(90)) + offset) * u
    peaks = {"m": (offset + 0.3) * u, "s": 0.04 * u, "n": (offset + 0.6) * u, "r": 0.1 * u}
    for text, truth in {
        "a*exp(-((x - m)/s)^2) + b*exp(-((x - n)/r)^2)": {"a": v, "b": -2 * v} | peaks,
        "a*sin(w*x + p) + b*sin(f*x + q)": {"a": v, "w": 9 / u, "b": v / 3, "f": 70 / u},
        "a*(x - m)^n": {"a": v / u**1.5, "m": (offset - 0.2) * u, "n": 1.5},
        "a/(1 + exp(b - c*x))": {"a": v, "b": 12 * (offset + 0.4), "c": 12 / u},
    }.items():
        values = {name: np.array(one) for name, one in (truth | {"p": 1.0, "q": 2.0}).items()}
        y = Expression(text, "x", *values)(x=x, **values)
        _, formula, theta = fit(table_of(y=y + noise(90, v / 1e4), x=x), text)
        found = formula.values(theta)
        assert {name: found[name] for name in truth} == pytest.approx(truth, 0.02, 0), text


def test_a_wave_has_a_positive_size_and_is_no_alias():
    x = np.arange(40.0)
    _, formula, _ = fit(table_of(y=-2 * np.sin(2.5 * x + 1), x=x), "a*sin(w*x + p)")
    assert formula.start == pytest.approx((2, 2.5, 1 - np.pi))


def test_a_narrow_peak_in_a_long_table():
    x = np.linspace(0, 100, 10_000)
    y = np.exp(-(((x - 37) / 0.03) ** 2) / 2) + noise(len(x), 0.03)
    _, formula, _ = fit(table_of(y=y, x=x), curve_named("gaussian"))
    assert formula.start[:3] == pytest.approx((1, 37, 0.03), 0.05)


def test_a_row_of_no_weight_counts_for_nothing():
    x = np.arange(1.0, 13)
    table = table_of(y=np.where(x == 5, 99, 3 * x**0.7), x=x, w=x != 5)
    assert fit(table, "a*x^b", settings_of(weights=2))[1].start == pytest.approx((3, 0.7))


def test_on_a_log_scale_the_errors_are_relative():
    x = np.linspace(0.1, 0.7, 40)
    y = 1e-12 * np.exp(x / 0.03 + noise(40, 0.03))
    _, formula, _ = fit(table_of(y=y, x=x), "a*exp(x/b)", settings_of(log=(0,)))
    slope, intercept = np.polyfit(x, np.log(y), 1)
    assert formula.start == pytest.approx((np.exp(intercept), 1 / slope), 1e-5, 0)


def test_the_others_start_at_their_best_for_a_value_that_is_given():
    x = np.linspace(0, 5, 20)
    y = 4 * np.exp(-x) + 1
    _, formula, _ = fit(table_of(y=y, x=x), "a*exp(-k*x) + c", initial={"k": 3})
    a, c = np.polyfit(np.exp(-3 * x), y, 1)
    assert formula.start == pytest.approx((a, 3, c))
    assert formula.best == pytest.approx((4, 1, 1))


def test_a_thermistor_in_degrees_celsius():
    table = api.read(FOLDER / "thermistor.csv")
    settings = settings_of(targets=(1,), inputs=(0,))
    dataset, formula, theta = fit(table, curve_named("steinhart-hart"), settings)
    logs = np.linspace(*np.log([dataset.x.min(), dataset.x.max()]), 200)[:, None]
    truth = 1 / (1.129148e-3 + 2.34125e-4 * logs + 8.76741e-8 * logs**3) - 273.15
    predicted = Model(formula, theta, dataset.encoding).predict(np.exp(logs))
    assert predicted == pytest.approx(truth, abs=0.006)


def test_the_search_repeats_itself_and_can_be_cancelled():
    x, y = curve_named("damped-wave").sketch()
    table = table_of(y=y + noise(60, 0.1), x=x)
    dataset, formula = prepare_formula(table, settings_of(), curve_named("damped-wave"))
    shares = []
    assert search(dataset, formula, shares.append) == search(dataset, formula)
    assert len(shares) > 5 and shares == sorted(shares) and shares[-1] < 1
    with pytest.raises(ZeroDivisionError):
        search(dataset, formula, lambda share: share / 0)


@pytest.mark.parametrize(
    ("x", "rate"),
    [
        (dates(range(60)), 0.1),
        (dates(np.arange(60) / 1440), 0.1 / 60),
        (np.arange(60) / 6 + 2000, 0.6),
    ],
)
def test_a_named_curve_fits_dates_and_years(x, rate):
    y = 5 * np.exp(-np.arange(60) / 10) + 1 + np.random.default_rng(0).normal(size=60) / 100
    fitted = api.train(table_of(date=x, y=y), inputs="date", curve="decay")
    found = {one.name: one.value for one in fitted.summary.coefficients.parameters}
    assert found == pytest.approx({"a": 5, "k": rate, "c": 1}, rel=0.02)
