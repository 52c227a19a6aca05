import numpy as np
import pytest

from engine import api
from engine.analysis.summary import fitted_model
from engine.models.curves import curve_named
from engine.models.formula_setup import prepare_formula
from engine.models.model import Model
from engine.text import UserError
from engine.training.defaults import formula_training
from engine.training.losses import mse
from engine.training.objective import Objective
from engine.training.optimizers import OPTIMIZERS
from engine.training.run import Run, RunRecord
from engine.training.state import initial_state
from engine.training.trainer import Trainer
from tests.engine.formulas.fitting import fit, noise, settings_of
from tests.made import table_of

T = np.linspace(0, 1e6, 60)
DECAY = np.exp(-4e-6 * T) + 0.2 + noise(60, 0.01)
GROUP = np.arange(60) % 2
GROUPED = table_of(y=DECAY * (1 + GROUP), t=T, g=GROUP)


def test_the_gradient_matches_differences():
    dataset, formula, theta = fit(GROUPED, "a*exp(-k*t) + c", by=2, shared=["k"])
    assert formula.names == ("a[0]", "a[1]", "k", "c[0]", "c[1]")
    x, y = dataset.scaled()
    objective = Objective(formula, theta * 1.1, mse)
    objective.gradient(x, y)
    nudged = objective.theta + 1e-6 * np.vstack([np.eye(5), -np.eye(5)])
    up, down = np.mean((formula.forward_many(nudged, x) - y.T) ** 2, axis=(1, 2)).reshape(2, 5)
    assert objective.g == pytest.approx((up - down) / 2e-6, rel=1e-6)


@pytest.mark.parametrize("log", [(), (0,)])
def test_it_predicts_alike_as_a_graph_and_from_its_file(tmp_path, log):
    options = {"by": 2, "fixed": {"c": 0.2}, "bounds": {"k": (0, np.inf)}}
    dataset, formula, theta = fit(GROUPED, "a*exp(-k*t) + c", settings_of(log=log), **options)
    values, model = formula.values(theta), Model(formula, theta, dataset.encoding)
    a, k = (np.where(GROUP, values[f"{name}[1]"], values[f"{name}[0]"]) for name in "ak")
    expected = pytest.approx((a * np.exp(-k * T) + 0.2)[:, None], rel=1e-12)
    assert model.predict(dataset.x) == expected
    assert model.graph().apply(dataset.x) == expected
    state = initial_state(dataset, formula, formula_training(dataset))
    run = Run(dataset, RunRecord.starting(dataset, state))
    api.save(fitted_model(dataset, run.record()), tmp_path / "model.json")
    loaded = api.load(tmp_path / "model.json")
    assert loaded.model.function == formula
    assert loaded.predict(dataset.x) == expected


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("size", [1e-9, 1e5])
@pytest.mark.parametrize("most", [None, 3e-6])
def test_every_optimiser_descends_from_a_poor_guess_within_the_bounds(optimizer, size, most):
    guess = {"a": 0.2 * size, "k": 1e-6, "c": 0.6 * size}
    table = table_of(y=DECAY * size, t=T)
    dataset, formula, theta = fit(table, "a*exp(-k*t) + c", initial=guess, bounds={"k": (0, most)})
    assert formula.values(theta) == guess
    assert formula.best[1] == (most or pytest.approx(4e-6, rel=0.05))
    trainer = Trainer(
        dataset, initial_state(dataset, formula, formula_training(dataset, optimizer))
    )
    for _ in range(10):
        trainer.advance(50)
        assert 0 <= formula.values(trainer.theta)["k"] <= (most or 1)
    assert formula.to_raw(trainer.theta, dataset.encoding) == pytest.approx(formula.best, 0.06, 0)


X = np.arange(-1.0, 9)
TABLE = table_of(signal=X**2, time=X, K=X % 3, **{"dose (mg)": X + 2})


@pytest.mark.parametrize(
    ("text", "inputs", "target"),
    [
        ("a*K + b*time + time0", ["K", "time"], "signal"),
        ("a*x + b", ["time"], "signal"),
        ("a*dose", ["dose (mg)"], "signal"),
        ("K = a*`dose (mg)`", ["dose (mg)"], "K"),
        (curve_named("Exponential decay"), ["time"], "signal"),
    ],
)
def test_the_names_choose_the_columns(text, inputs, target):
    dataset, _ = prepare_formula(TABLE, settings_of(), text)
    assert (dataset.encoding.input_names, dataset.encoding.output_names) == (inputs, [target])


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("a*z + b", {}, "names no column. Use one of time, K, `dose"),
        ("a*K + b*tiem", {}, "Did you mean time"),
        ("a*time + b*Time^2", {}, "Did you mean time"),
        ("a*time + k", {}, "Did you mean K"),
        ("a*signal", {}, "column to predict"),
        ("2*time", {}, "no parameter left"),
        ("a*log(time + 0.5)", {}, r"log\(time \+ 0.5\) is undefined .* \(line 1\)"),
        ("a/time", {}, r"a/time is undefined .* \(line 2\)"),
        ("a*time + 9^9^9", {}, "»9\\^9\\^9«"),
        ("a*sqrt(time - b)", {"initial": {"b": 0.5}}, r"\(line 1, 2\)"),
        ("a*time", {"fixed": {"b": 1}}, "no parameter named “b”"),
        ("a*time", {"bounds": {"a": (2, 1)}}, "lower bound"),
        ("a*time", {"bounds": {"a": (0, 1)}, "initial": {"a": 2}}, "within its bounds"),
        ("a*time", {"shared": ["a"]}, "group column"),
        ("a*time + b*time^2 + c*time^3 + d", {"by": 2}, "12 parameters"),
    ],
)
def test_what_is_wrong_is_named(text, options, message):
    with pytest.raises(UserError, match=message):
        fit(TABLE, text, **options)


def test_a_name_that_is_given_a_value_is_a_parameter():
    assert fit(TABLE, "a*time + k", initial={"k": 1})[1].names == ("a", "k")


def test_a_row_without_its_input_does_not_bend_the_fit():
    _, formula, _ = fit(table_of(y=2 * X + 1, x=np.where(X == 8, np.nan, X)), "a*x + b")
    assert formula.start == pytest.approx((2, 1))
