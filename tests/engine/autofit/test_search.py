import json

import numpy as np
import pytest

from engine.autofit import record_of, search
from engine.autofit.constants import EXPLORING, LARGE
from engine.data.examples import default_example, generate
from engine.models.metrics import scores
from engine.settings import TrainingSettings
from engine.text import UserError
from engine.training.run import Run
from tests import made
from tests.engine.autofit.arrays import bend, dataset_of, fit, misses, noisy, reports


def test_a_line_is_chosen_said_so_and_exact():
    x, y = noisy(lambda x: 1 + 2 * x[0], 50)
    *_, before, last = reports(dataset_of(x, y), 10)
    ((w, b),) = last.showing.weights()
    np.testing.assert_allclose([w.item(), b.item()], np.polyfit(x.ravel(), y, 1), rtol=1e-9)
    assert "straight line" in str(last.message)
    assert before.fraction < 0.3


@pytest.mark.parametrize(
    "function",
    [bend, lambda x: np.sin(40 * x[0]) + x[0], lambda x: 1 / (1 + 25 * x[0] ** 2)],
    ids=["bend", "periodic", "bell"],
)
def test_a_curve_is_followed_between_the_points(function):
    model = fit(dataset_of(*noisy(function, 200))).showing
    assert np.abs(misses(model, function)).max() < 0.13


def test_inputs_that_do_not_matter_are_left_out():
    def function(x):
        return 2 * x[3] * x[7] + x[11] ** 2

    last = fit(dataset_of(*noisy(function, 400, 40)), kind="network")
    assert misses(last.showing, function, 40).std() < 0.04
    assert np.flatnonzero(last.showing.weights()[0][0].any(axis=0)).tolist() == [3, 7, 11]
    assert "3 of the 40" in str(last.message)


def test_two_thousand_columns():
    model = fit(dataset_of(*noisy(bend, 300, 2000)), 0.5).showing
    assert misses(model, bend, 2000).std() < 0.15


def test_a_wide_table_does_not_get_a_huge_model():
    random = np.random.default_rng(0)
    x, label = random.uniform(-1, 1, (1500, 20)), random.integers(250, size=1500)
    y = np.sign(x[:, :12]).sum(axis=1) + random.normal(size=250)[label]
    last = fit(dataset_of(np.column_stack([label, x]), y, categorical=(0,)), 3)
    assert max(one.parameters for one in last.tried) > LARGE > last.chosen.parameters
    assert last.chosen.score.error < last.tried[0].score.error


def test_steps_are_sharp():
    def function(x):
        return 2.0 * (x[0] > 0.2) + (x[1] > -0.4) + x[2]

    model = fit(dataset_of(*noisy(function, 1200, 3)), 2.5).showing
    assert np.quantile(np.abs(misses(model, function, 3)), 0.98) < 0.1


def test_several_targets_keep_their_own_units():
    x, y = noisy(bend, 150)
    last = fit(dataset_of(x, np.column_stack([y, 1e6 + 1e3 * y[::-1] + 1e4 * x[:, 0]])))
    assert np.std(last.showing.predict(x)[:, 0] - y) < 0.11
    np.testing.assert_allclose(
        last.best.estimate.interval.margins, [0.165, 1.65e3 * y.std()], rtol=0.2
    )


def test_classes():
    dataset = made.dataset_of(generate(default_example("spirals")))
    last = fit(dataset, 3, keep_held_out=True)
    assert scores(last.showing, dataset).validation.accuracy > 0.97
    assert last.best.estimate.interval is None


def test_a_series_is_predicted_ahead():
    y = [0.3]
    for _ in range(300):
        y.append(3.9 * y[-1] * (1 - y[-1]))
    dataset = made.dataset_of(made.table_of(y=y), lags=2)
    assert scores(fit(dataset).showing, dataset).validation.rmse < 0.005


def test_copies_of_noise_are_not_taken_for_a_pattern():
    x, y = noisy(lambda x: 0 * x[0], 50, 3)
    last = fit(dataset_of(np.tile(x, (5, 1)), np.tile(y, 5)))
    assert not last.best.state.function.layers
    assert "no better than a constant" in str(last.message)


def test_a_long_table_is_learnt_in_a_moment():
    x, y = noisy(bend, 150_000, 2)
    dataset = dataset_of(x, y > 0.3, task="classification")
    assert scores(fit(dataset, 0.3).showing, dataset, 5000).train.accuracy > 0.93


@pytest.mark.parametrize("rows", [2, 3, 5, 8])
@pytest.mark.parametrize("task", ["regression", "classification"])
def test_very_few_rows(rows, task):
    x = np.arange(rows, dtype=float)
    y = x >= rows / 2 if task == "classification" else 3 * x
    dataset = dataset_of(x, y, task=task)
    last = fit(dataset, 0.5)
    score = scores(last.showing, dataset).train
    assert score.accuracy == 1 or score.rmse < 1e-9
    assert last.best.estimate.interval is None


def test_held_out_rows_have_no_say():
    x, y = noisy(bend, 200, 4)
    dataset = dataset_of(x, y, 0.3, split="random")
    y[dataset.held] += 0.05
    first, second = (
        fit(one, 0.7, keep_held_out=True)
        for one in (dataset, dataset_of(x, y, 0.3, split="random"))
    )
    assert np.array_equal(first.dataset.held, dataset.held)
    assert np.array_equal(first.best.state.theta, second.best.state.theta)


def test_the_seed_decides_all_whatever_the_cores_and_the_pace(monkeypatch):
    dataset, results = dataset_of(*noisy(bend, 200, 4)), []
    for cores, frame, piece in (1, 0.05, 0.004), (3, 0.001, 1e-5):
        monkeypatch.setattr("engine.autofit.jobs.cores", lambda cores=cores: cores)
        monkeypatch.setattr("engine.autofit.jobs.FRAME", frame)
        monkeypatch.setattr("engine.training.trainer.SLICE", piece)
        best = fit(dataset, 1, kind="network").best
        results.append((best.state.theta.tobytes(), best.start, best.estimate))
    assert results[0] == results[1]


def test_every_report_has_a_model_to_keep(monkeypatch):
    monkeypatch.setattr("engine.autofit.jobs.FRAME", 0.002)
    every = list(reports(dataset_of(*noisy(bend, 200, 2)), 1))
    for report in every:
        x = report.dataset.x
        assert np.isfinite([report.best.model.predict(x), report.showing.predict(x)]).all()
        assert (report.best.state.update, report.best.state.theta.dtype) == (0, np.float64)
    assert len(every) > 10
    assert (np.diff([(r.fraction, r.updates, r.epochs) for r in every], axis=0) >= 0).all()
    (_, _, linear), *_, (updates, train, tested) = every[-1].curve
    assert (every[-1].fraction, updates) == (1, every[-1].updates)
    assert train < tested < linear / 5
    assert tested == pytest.approx(every[-1].best.estimate.score.rmse ** 2)


def test_anything_that_was_tried_can_be_taken():
    last = fit(dataset_of(*noisy(bend, 200, 3)))
    assert len(last.tried) > 4
    for trial in last.tried:
        dataset, record = record_of(trial)
        assert (record.state.function.parameters, record.estimate.score) == (
            trial.parameters,
            trial.score,
        )
        assert scores(Run(dataset, record).model, dataset).train.rmse < 1.1 * trial.score.rmse
        assert record.start.method


def test_the_clock_is_the_last_stop(monkeypatch):
    ticks = iter(range(10**6))
    monkeypatch.setattr("engine.autofit.procedure.perf_counter", lambda: next(ticks))
    monkeypatch.setattr("engine.autofit.jobs.FRAME", 0)
    *earlier, last = search(dataset_of(*noisy(bend, 300, 2)), TrainingSettings(), 50)
    assert 100 * EXPLORING < len(earlier) <= 103
    assert "Time ran out" in str(last.message) and last.best.estimate


@pytest.mark.parametrize("scale", [True, False])
def test_training_further_does_not_wreck_it(scale):
    x, y = noisy(bend, 200, 2)
    dataset = dataset_of(1e6 + 1e3 * x, 500 * y, scale=scale)
    last = fit(dataset, 1, kind="network")
    dataset, run = last.dataset, Run(last.dataset, last.best)
    assert dataset.settings.scale == scale
    assert run.train() > 100
    assert (
        scores(run.model, dataset).train.rmse < 1.02 * scores(last.showing, dataset).train.rmse < 55
    )


def test_its_interval_covers_nine_in_ten_with_nothing_held_out():
    x, y = noisy(bend, 6000)
    last = fit(dataset_of(x[:1000], y[:1000]))
    errors = last.showing.predict(x[1000:]).ravel() - y[1000:]
    assert 0.87 < np.mean(np.abs(errors) <= last.best.estimate.interval.margins[0]) < 0.93


@pytest.mark.parametrize("seconds", [0, -1, np.nan, np.inf])
def test_a_senseless_budget_is_refused(seconds):
    with pytest.raises(UserError, match="seconds"):
        fit(dataset_of(*noisy(bend, 20)), seconds)


@pytest.mark.parametrize("name", ["Rat42", "Thurber", "Hahn1", "ENSO"])
def test_nist_curves_come_near_the_certified_fit(public_data, name):
    y, x = np.loadtxt(public_data / "nist" / f"{name}.dat", skiprows=60).T
    certified = json.loads((public_data / "nist" / "CERTIFIED.json").read_text())[name]
    dataset = dataset_of(x, y)
    rmse = scores(fit(dataset).showing, dataset).train.rmse
    assert rmse < 1.2 * certified["rmse_at_certified_fit"]


def test_an_exact_curve_gets_no_row_of_near_copies():
    def function(x):
        return np.sin(3 * x[0]) * np.exp(x[0] ** 3)

    model = fit(dataset_of(*noisy(function, 300, noise=0)), 3, kind="network").showing
    assert np.std(misses(model, function)) < 1e-3 and model.function.layers[0].size <= 36
