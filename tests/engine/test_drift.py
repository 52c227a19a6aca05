import numpy as np
import pytest

from benchmarks.honesty import drifting, logs, table_of
from engine import api
from engine.data.dependence import independent_count
from engine.data.encoding import features


def trial(x, y, rows, learn):
    """The model, and its RMSE and its band's coverage on the rows that follow."""
    fitted = learn(table_of(x[:, :rows], y[:rows]))
    fresh, label = x[:, rows:].T, y[rows:, None]
    lower, upper = fitted.bounds(fresh)
    rmse = np.sqrt(np.square(fitted.predict(fresh) - label).mean())
    return fitted, rmse, np.mean((lower <= label) & (label <= upper))


@pytest.mark.parametrize("effect", [0, 3])
def test_the_score_and_the_band_of_a_drifting_log_hold_as_far_as_is_stated(effect):
    figures = []
    for seed in range(80):
        x, y = drifting(np.random.default_rng(seed), 200, effect, 40)
        fitted, *fresh = trial(x, y, 200, lambda table: api.train(table, epochs=20))
        if fitted.dataset.splitter.kind == "drift":
            summary = fitted.summary
            assert (
                summary.origin.train_rows == 200 and "the next 40 rows" in summary.origin.notes[-1]
            )
            figures.append([summary.scores.validation.rmse, *fresh])
    shown, fresh, covered = np.sqrt(np.square(figures).mean(axis=0))
    assert len(figures) > 70 and 0.8 < shown / fresh < 1.25 and 0.85 < covered < 0.98


def test_rows_that_were_chosen_stay_held_out():
    x, y = drifting(np.random.default_rng(0), 200, 3, 40)
    summary = api.train(table_of(x[:, :200], y[:200]), validation=0.3, epochs=5).summary
    assert summary.origin.held_out_rows == 60 and "Refit" in summary.origin.notes[-1]


def test_the_score_of_logs_whose_inputs_drift_holds_as_they_go_on():
    trials = [trial(*logs(np.random.default_rng(i), 1200), 1200, api.train) for i in range(2)]
    figures = [[one.summary.scores.validation.rmse, *fresh] for one, *fresh in trials]
    shown, fresh, covered = np.mean(figures, axis=0)
    assert shown == pytest.approx(fresh, rel=0.15)
    assert fresh < 0.42 and covered > 0.85  # the noise is 0.3, and random rows lead to 0.48


def test_default_networks_agree_on_the_homework(public_data):
    known, test = (api.read(public_data / f"tables/covid.{one}.csv") for one in ("train", "test"))
    fits = [api.train(known, seed=seed) for seed in range(2)]
    first, second = (one.predict(features(one.model.encoding.inputs, test)) for one in fits)
    assert np.sqrt(np.square(first - second).mean()) < fits[0].summary.scores.validation.rmse / 3


def test_errors_that_last_count_for_few():
    noise = np.random.default_rng(0).normal(size=2000)
    assert independent_count(noise) > 800
    assert independent_count(noise + 5) < 2
    assert 15 < independent_count(np.repeat(noise[:40], 50)) < 60


def test_auto_fit_learns_all_of_a_drifting_log_and_seldom_takes_chance_for_a_curve():
    simple = []
    for seed in range(4):
        x, y = drifting(np.random.default_rng(seed), 400, 3, 40)
        fitted = api.fit(table_of(x[:, :400], y[:400]), seconds=0.5)
        assert not len(fitted.dataset.held) and "next 40 rows" in fitted.summary.origin.notes[-1]
        simple.append(fitted.model.function.parameters < 10)
    assert sum(simple) >= 3
