"""What the user asks of auto fit, and what it says of its result."""

import numpy as np
import pytest
from msgspec.structs import replace

from engine.data.dataset import prepare
from engine.models.formula import Formula
from engine.models.network import Network
from engine.settings import DataSettings, TrainingSettings
from engine.text import UserError
from tests import made
from tests.engine.autofit.arrays import bend, dataset_of, fit, misses, noisy

CURVES = {
    "decay": lambda x: 5 + 100 * np.exp(-0.4 * x),
    "saturation": lambda x: 60 * x / (1.5 + x),
    "dose-response": lambda x: 5 + 95 / (1 + (4 / x) ** 3),
    "peak": lambda x: 10 + 80 * np.exp(-((x - 4) ** 2) / 2),
    "ringing": lambda x: 80 * np.exp(-0.25 * x) * np.cos(2 * x),
}


@pytest.mark.parametrize("name", CURVES)
def test_a_common_curve_gets_a_short_formula(name):
    x = np.linspace(0.1, 10, 45)
    last = fit(dataset_of(x, CURVES[name](x) + np.random.default_rng(0).normal(0, 2, 45)), 4)
    function = last.best.state.function
    assert isinstance(function, Formula) and function.parameters <= 6
    assert np.std(last.showing.predict(x[:, None])[:, 0] - CURVES[name](x)) < 1.2
    assert "Runners-up" in str(last.message)


@pytest.mark.parametrize(("kind", "result"), [("network", Network), ("formula", Formula)])
def test_the_kind_is_obeyed(kind, result):
    last = fit(dataset_of(*noisy(lambda x: np.exp(2 * x[0]), 80)), 1, kind=kind)
    assert isinstance(last.best.state.function, result)
    assert all(isinstance(one.model().function, result) or one.is_simple for one in last.tried)


@pytest.mark.parametrize(("limit", "error"), [(4, 0.6), (30, 0.12), (150, 0.06)])
def test_the_most_parameters_are_obeyed(limit, error):
    last = fit(dataset_of(*noisy(bend, 400, 6)), kind="network", max_parameters=limit)
    assert max(one.parameters for one in last.tried) <= limit >= last.best.state.function.parameters
    x = np.random.default_rng(1).uniform(-1, 1, (1000, 6))
    prediction = last.showing.predict(x[:, list(last.dataset.settings.inputs)])
    assert np.std(prediction[:, 0] - bend(x.T)) < error


@pytest.mark.parametrize("options", [{"max_parameters": 1}, {"kind": "tree"}])
def test_what_cannot_be_obeyed_is_refused(options):
    with pytest.raises(UserError):
        fit(dataset_of(*noisy(bend, 30)), **options)


@pytest.mark.parametrize("inputs", [1, 3])
@pytest.mark.parametrize(
    ("loss", "formula", "offset"),
    [
        ("mse", "0", 1),
        ("mae", "0", np.log(2)),
        ("custom", "max(0.9*(label-prediction), 0.1*(prediction-label))", np.log(10)),
    ],
)
def test_the_loss_decides_between_the_mean_the_median_and_a_quantile(loss, formula, offset, inputs):
    x, y = noisy(bend, 1500, inputs, 0)
    y += np.random.default_rng(2).exponential(size=len(y))
    training = TrainingSettings(loss, formula, optimizer="rmsprop", batch_size=50, seed=3)
    last = fit(dataset_of(x, y, keep_outliers=True), 1, training, kind="network")
    assert misses(last.showing, bend, inputs).mean() == pytest.approx(offset, rel=0.1)
    kept = last.best.state.training
    assert kept == replace(training, learning_rate=kept.learning_rate, epochs=kept.epochs)
    assert "Adam" in last.best.start.method or "Levenberg-Marquardt" in last.best.start.method


@pytest.mark.parametrize("inputs", [1, 3])
def test_rows_count_by_their_weights(inputs):
    x, y = noisy(bend, 400, inputs, 0.05)
    spoilt = np.arange(400) % 2
    columns = {f"x{i}": values for i, values in enumerate(x.T)}
    table = made.table_of(**columns, y=y + spoilt, weight=np.where(spoilt, 1e-4, 1))
    settings = DataSettings((inputs,), tuple(range(inputs)), weights=inputs + 1)
    last = fit(prepare(table, settings), 1)
    assert np.abs(misses(last.showing, bend, inputs)).mean() < 0.04
    assert last.best.estimate.score.rmse < 0.09


def test_probabilities_are_calibrated():
    random = np.random.default_rng(0)
    x = random.uniform(-1, 1, (20_800, 6))
    y = random.random(len(x)) < 1 / (1 + np.exp(-3 * bend(x.T) + 1))
    model = fit(dataset_of(x[:800], y[:800], task="classification")).showing
    chance = model.predict(x[800:])[:, 1]
    for fifth in np.array_split(np.argsort(chance), 5):
        assert y[800:][fifth].mean() == pytest.approx(chance[fifth].mean(), abs=0.06)


def test_a_category_of_hundreds_of_labels():
    random = np.random.default_rng(0)
    label, x = random.integers(400, size=6000), random.uniform(-1, 1, 6000)
    y = random.normal(size=400)[label] + x**2 + 0.1 * random.standard_normal(6000)
    last = fit(dataset_of(np.column_stack([label, x]), y, 0.2, categorical=(0,)), 3)
    rows = last.dataset.held
    assert np.nanstd(last.showing.predict(last.dataset.x[rows])[:, 0] - y[rows]) < 0.17
    assert "of the" not in str(last.message)


def test_a_date_gives_its_weekday_and_season():
    days, noise = np.arange(900), np.random.default_rng(0).normal(0, 0.1, 900)
    y = (days % 7 > 4) + np.sin(2 * np.pi * days / 365.25) + noise
    dataset = made.dataset_of(made.table_of(date=made.dates(days), y=y), split="last")
    last = fit(dataset)
    assert np.std(last.showing.predict(dataset.x[dataset.held])[:, 0] - y[dataset.held]) < 0.13
    assert last.best.dataset(dataset.table).encoding.terms


def test_a_small_table_learns_from_every_row_and_is_cross_validated():
    dataset = dataset_of(*noisy(bend, 60), 0.2)
    last = fit(dataset, 1)
    assert (len(last.dataset.train), last.best.data.validation) == (60, 0)
    estimate = last.best.estimate
    assert (estimate.folds, estimate.score.rows) == (10, 60) and estimate.interval
    assert 0.08 < estimate.score.rmse < 0.14 < estimate.baselines["linear"].rmse
    assert np.array_equal(fit(dataset, 0.2, keep_held_out=True).dataset.held, dataset.held)


def test_held_out_rows_that_contradict_the_folds_come_first():
    x, y = noisy(lambda x: x[0] + np.sin(6 * x[0]), 300)
    y[240:] = x[240:, 0]
    message = str(fit(dataset_of(x, y, 0.2, split="last"), 1).message)
    assert message.startswith("On rows that were not trained on, a baseline does better. Linear")
    assert "below the linear" not in message
