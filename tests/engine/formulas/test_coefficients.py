import msgspec
import numpy as np
import pytest

from engine import api
from engine.analysis.coefficients import coefficients, leave_one_out_interval
from engine.models.coefficients import Coefficients, student_t
from engine.models.curves import curve_named
from engine.models.formula_setup import prepare_formula
from engine.models.model import Model
from engine.training.separable import LeastSquares
from tests.engine.formulas.fitting import FOLDER, fit, noise, settings_of
from tests.made import table_of

X = np.linspace(0, 10, 30)
DECAY = table_of(y=5 * np.exp(-0.4 * X) + 1 + noise(30, 0.05), x=X)


def by_name(found):
    return {one.name: one for one in found.parameters}


@pytest.mark.parametrize("degrees", [1, 2, 5, 30, 1000, 10**6])
def test_students_quantile(degrees):
    stats = pytest.importorskip("scipy.stats")
    assert student_t(degrees) == pytest.approx(stats.t.ppf(0.975, degrees), 1e-6)


def test_a_measured_decay():
    settings = settings_of(targets=(1,), inputs=(0,))
    found = coefficients(*fit(api.read(FOLDER / "decay.csv"), "a*exp(-k*t) + c", settings))
    pairs = [number for one in found.parameters for number in (one.value, one.standard_error)]
    assert pairs == pytest.approx([99.274, 1.086, 0.082877, 0.002162, 5.889, 0.587], 1e-3)
    assert msgspec.json.decode(msgspec.json.encode(found), type=Coefficients) == found


@pytest.mark.parametrize("shared", [(), ("bottom", "top", "hill")])
def test_each_group_has_its_ec50(shared):
    table, settings = api.read(FOLDER / "dose-response.csv"), settings_of(targets=(2,), sigma=3)
    found = coefficients(*fit(table, curve_named("dose-response"), settings, by=0, shared=shared))
    for group, truth in {"control": 30, "treated": 300}.items():
        one = by_name(found)[f"EC50[{group}]"]
        assert truth / 1.6 < one.lower < truth < one.upper < truth * 1.7


def test_standard_deviations_weigh_the_rows():
    sd = 0.1 + X / 5
    y = 2 * X + 1 + sd * noise(30, 1)
    found = coefficients(*fit(table_of(y=y, x=X, sd=sd), "a*x + b", settings_of(sigma=2)))
    values, covariance = np.polyfit(X, y, 1, w=1 / sd, cov=True)
    assert [one.value for one in found.parameters] == pytest.approx(values)
    assert [one.standard_error**2 for one in found.parameters] == pytest.approx(np.diag(covariance))


@pytest.mark.parametrize(("key", "rows", "spread"), [("dose-response", 24, 6), ("decay", 10, 0.4)])
def test_intervals_and_bands_cover(key, rows, spread, rounds):
    curve, held, banded, fresh = curve_named(key), [], [], []
    x, truth = curve.sketch(rows)
    for seed in range(rounds(250)):
        y, again = truth + noise((2, rows), spread, seed)
        dataset, formula = prepare_formula(table_of(y=y, x=x), settings_of(), curve)
        example = np.array([[float(curve.example[name]) for name in formula.names]])
        with np.errstate(all="ignore"):
            theta = LeastSquares.of(dataset, formula, dataset.train).descend(example, 99)[0][0]
        found, model = (
            coefficients(dataset, formula, theta),
            Model(formula, theta, dataset.encoding),
        )
        for one, value in zip(found.parameters, example[0], strict=True):
            held.append((one.lower or -np.inf) < value < (one.upper or np.inf))
        lower, upper = found.confidence_band(model, dataset.x)
        banded.append((truth > lower.T) & (truth < upper.T))
        interval = leave_one_out_interval(dataset, formula, theta)
        lower, upper = interval.around(dataset.encoding, dataset.x, model.predict(dataset.x))
        fresh.append((again > lower.T) & (again < upper.T))
    assert 0.93 < np.mean(held) < 0.97
    assert 0.93 < np.mean(banded) < 0.97
    assert 0.88 < np.mean(fresh) < 0.94


def test_parameters_that_do_the_same_are_named_and_the_rest_keep_their_errors():
    found = coefficients(*fit(DECAY, "a*b*exp(-k*x) + c + d"))
    assert found.confounded == (("a", "b"), ("c", "d"))
    assert [one.standard_error is None for one in found.parameters] == [1, 1, 0, 1, 1]
    plain = by_name(coefficients(*fit(DECAY, "a*exp(-k*x) + c")))["k"]
    k = by_name(found)["k"]
    assert (k.standard_error, k.lower) == pytest.approx((plain.standard_error, plain.lower), 1e-4)
    assert "cannot tell a, b apart" in str(found.notes()[0])


@pytest.mark.parametrize("seed", range(4))
def test_a_saturation_that_the_data_never_nears(seed):
    table = table_of(y=1000 * X / (5000 + X) + noise(30, 0.05, seed), x=X)
    found = coefficients(*fit(table, curve_named("saturation")))
    assert found.confounded == (("Vmax", "Km"),)
    assert by_name(found)["Km"].upper is None


def test_fixed_and_bound_parameters_have_no_error():
    found = coefficients(*fit(DECAY, "a*exp(-k*x) + c", fixed={"a": 5}, bounds={"c": (0, 0.9)}))
    states = [(one.name, one.status, one.standard_error is None) for one in found.parameters]
    assert states == [("k", "fitted", False), ("c", "bound", True), ("a", "fixed", True)]


def test_errors_that_would_be_wrong_are_withheld():
    dataset, formula, theta = fit(DECAY, "a*exp(-k*x) + c")
    waves, local, _ = fit(table_of(y=np.sin(X), x=X), "a*sin(w*x)", initial={"w": 4})
    stuck = LeastSquares.of(waves, local, waves.train).descend(np.array([local.start]), 99)[0][0]
    for obstacle, found in {
        "loss": coefficients(dataset, formula, theta, "mae"),
        "minimum": coefficients(dataset, formula, theta * 1.1),
        "rows": coefficients(*fit(table_of(y=[1, 3], x=[0, 1]), "a*x + b")),
        "local": coefficients(waves, local, stuck / local.unit),
    }.items():
        assert found.obstacle == obstacle and len(found.notes()) == 1
        assert all(one.standard_error is None for one in found.parameters)


def test_the_band_is_endless_without_a_warning_where_its_width_overflows():
    fitted = api.train(DECAY, target="y", function="a*exp(-k*x) + c")
    lower, upper = fitted.summary.coefficients.confidence_band(fitted.model, np.array([[-1200.0]]))
    assert (lower[0, 0], upper[0, 0]) == (-np.inf, np.inf)
