"""Forecasts: their values, their bands, and every way of asking for one."""

import csv
import runpy
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

from engine import api
from engine.autofit import record_of, search
from engine.autofit.filters import run_filters
from engine.cli import main
from engine.models.metrics import scores
from engine.settings import TrainingSettings
from engine.text import UserError
from tests.made import dataset_of, dates, table_of

HERE = Path(__file__).parent


def noise(count, seed=0):
    return np.random.default_rng(seed).normal(size=count)


def seasonal(count, season, seed=0):
    t = np.arange(count)
    return 100 + 0.1 * t + 10 * noise(season, 99)[t % season] + noise(count, seed)


def inside(ahead, truth):
    lower, upper = (end[:, 0] for end in ahead.bounds)
    return (lower <= truth) & (truth <= upper)


def test_filters_run_as_a_plain_loop_does():
    weights, windows = noise((2, 4)) / 2, noise((3, 4), 1)
    forecasts = run_filters(weights, np.ones((2, 3)), windows, 7)
    values = list(windows[2])
    for _ in range(7):
        values.append(weights[1] @ values[:-5:-1] + 1)
    np.testing.assert_allclose(forecasts[1, 2], values[4:])


@pytest.mark.parametrize("season", [4, 7, 12, 17, 24])
def test_it_finds_the_season_and_beats_repeating_it(season):
    y = seasonal(14 * season, season)
    ahead = api.forecast(table_of(y=y[: -2 * season]), steps=2 * season)
    assert ahead.model.encoding.timeline.season == season
    assert np.abs(ahead.values[:, 0] - y[-2 * season :]).mean() < 1.3
    theirs = ahead.fitted.summary.baselines["season"].validation
    assert ahead.fitted.summary.scores.validation.rmse < theirs.rmse


@pytest.mark.parametrize(
    ("per_day", "short", "long", "length", "steps"),
    [(1, 7, 365.25, 1095, 120), (1, 1, 365.25, 800, 60), (24, 24, 168, 600, 72)],
)
def test_it_follows_a_long_season_beside_a_short_one(per_day, short, long, length, steps):
    t, errors = np.arange(length + steps), []
    for seed in range(2):
        y = seasonal(len(t), short, seed) + 12 * np.sin(2 * np.pi * t / long + 2 * seed)
        table = table_of(date=dates(t[:length] / per_day), y=y[:length])
        errors.append(np.abs(api.forecast(table, steps=steps).values[:, 0] - y[length:]).mean())
    assert np.mean(errors) < 1.4  # the noise alone gives 0.8


def test_it_claims_no_long_season_where_there_is_none():
    table = table_of(date=dates(range(1095)), y=seasonal(1095, 7))
    assert api.forecast(table, steps=60).model.encoding.lags < 100


def test_the_band_of_a_random_walk_widens_as_the_root_of_the_steps():
    held, growth = [], []
    for seed in range(80):
        y = noise(316, seed).cumsum()
        ahead = api.forecast(table_of(y=y[:300]), steps=16)
        widths = np.subtract(*ahead.bounds)[:, 0]
        held.append(inside(ahead, y[300:]))
        growth.append(widths[-1] / widths[0])
    assert 0.82 < np.mean(held) < 0.97 and 3.2 < np.median(growth) < 4.8


def test_the_band_of_noise_does_not_widen():
    widths = np.subtract(*api.forecast(table_of(y=noise(400)), steps=16).bounds)[:, 0]
    assert -widths == pytest.approx(2 * 1.645, rel=0.2)


def test_a_later_blank_row_is_forecast_with_the_band_of_its_step():
    fitted = api.train(api.read(HERE / "daily.csv"), layers="none", optimizer="lm", lags=7)
    new = api.read(HERE / "daily-gap-new.csv")
    prediction, ahead = api.predict(fitted, new), api.forecast(new, steps=4, model=fitted)
    assert prediction.values[-1, 0] == pytest.approx(59.7, abs=0.5) == ahead.values[-1, 0]
    assert prediction.extras[1].values[-1] == pytest.approx(ahead.bounds[1][-1, 0])


def test_any_model_is_stepped_forward_on_blank_rows():
    y = np.append(np.convolve(noise(330), 0.9 ** np.arange(31), "valid"), [np.nan] * 9)
    table = table_of(y=y)
    fitted = api.train(table, layers="4:tanh", lags=2, epochs=100)
    prediction, values = api.predict(fitted, table), list(y[:300])
    for _ in range(9):
        values.append(fitted.predict(np.array([values[:-3:-1]]))[0, 0])
    np.testing.assert_allclose(prediction.values[300:, 0], values[300:])
    widths = (prediction.extras[1].values - prediction.extras[0].values)[300:]
    assert (np.diff(widths) > -1e-9).all() and widths[-1] > 1.3 * widths[0]


def test_a_model_of_version_1_is_stepped_forward_too():
    fitted = api.load(HERE.parent / "storage/samples/released-1/series.json")
    table = api.read(HERE.parent / "storage/samples/released-1/sensor.csv")
    ahead = api.forecast(table, steps=5, model=fitted)
    assert np.isfinite(ahead.values).all() and (np.diff(ahead.times) == 86_400).all()


def test_inputs_that_are_known_beforehand_are_used():
    holiday = np.random.default_rng(1).random(314) < 0.08
    holiday[[303, 310]] = True
    truth = seasonal(314, 7) - 40 * holiday
    kind = np.where(holiday, "holiday", "usual").tolist()
    y = np.where(np.arange(314) < 300, truth, np.nan)
    ahead = api.forecast(table_of(date=dates(range(314)), kind=kind, y=y), steps=14)
    assert np.abs(ahead.values[:, 0] - truth[300:]).max() < 5


def test_a_recent_holiday_is_not_repeated_but_a_new_level_is_followed():
    truth, t = seasonal(314, 7), np.arange(314)
    ahead = api.forecast(table_of(y=(truth - 60 * (t == 294))[:300]), steps=14)
    assert ahead.fitted.summary.data.outliers == (294,)
    assert np.abs(ahead.values[:, 0] - truth[300:]).max() < 4
    for since in (285, 294, 298):
        ahead = api.forecast(table_of(y=(truth - 60 * (t >= since))[:300]), steps=14)
        assert not ahead.fitted.summary.data.outliers


def test_auto_fit_survives_a_change_of_level():
    y = seasonal(600, 7) * np.where(np.arange(600) < 500, 1, 0.3)
    fitted = api.fit(table_of(date=dates(range(600)), y=y), lags=14, seconds=1)
    x, labels = fitted.dataset.x[-30:], fitted.dataset.y[-30:]
    assert np.abs(fitted.predict(x) - labels).mean() < 1


def test_auto_fit_keeps_lags_that_are_enough():
    y = np.sin(np.arange(300) * 0.37) + 1e-3 * noise(300)
    assert api.fit(table_of(y=y), lags=30, seconds=1).model.encoding.lags == 30


def test_hundreds_of_series_keep_their_own_levels():
    which, day = np.indices((150, 30)).reshape(2, -1)
    ahead = api.forecast(table_of(s=which, date=dates(day), y=10 * which + noise(4500)), steps=2)
    assert np.abs(ahead.values[:, 0] - 10 * np.arange(150).repeat(2)).max() < 2


def test_a_short_series_is_told_how_much_is_needed():
    with pytest.raises(UserError, match="at least 48 values, and “y” has 30"):
        api.forecast(table_of(y=noise(30)), steps=24)


@pytest.mark.parametrize(
    "y", [np.arange(12.0), np.tile([0, 0, 3.0], 9), 1e-30 * noise(40), 1e12 + noise(40)]
)
def test_odd_series_get_finite_forecasts(y):
    ahead = api.forecast(table_of(y=y), steps=3)
    assert np.abs(ahead.values - y[-1]).max() <= 2 * np.ptp(y)
    assert (ahead.bounds[0] <= ahead.bounds[1]).all()


@pytest.mark.parametrize("time", [{"date": dates(range(130))}, {"year": 1900 + np.arange(130)}])
def test_a_curve_through_time_has_no_band_beyond_its_rows(time):
    (name, values), y = *time.items(), np.arange(130) + noise(130)
    every = table_of(**{name: values, "y": y})
    early = table_of(**{name: values, "y": np.where(np.arange(130) < 120, y, np.nan)})
    prediction = api.predict(api.train(early, layers="none", optimizer="lm"), every)
    assert np.isnan(prediction.extras[0].values).tolist() == [False] * 120 + [True] * 10
    assert any("forecast" in str(note) for note in prediction.notes)


def test_a_solution_beyond_the_rows_has_no_interval():
    table = table_of(year=1900 + np.arange(130), y=np.arange(130) + noise(130))
    fitted = api.train(table, layers="none", optimizer="lm")
    (solution,) = api.solve(fitted, value=150, within={"year": (1900, 2100)}).solutions
    assert solution.interval is None


def test_the_command_its_model_and_the_python_export_agree(tmp_path):
    out, model = tmp_path / "out.csv", tmp_path / "model.json"
    data = str(HERE / "daily.csv")
    assert not main(["forecast", data, "--steps=10", f"--out={out}", f"--model-out={model}"])
    header, *rows = csv.reader(out.read_text().splitlines())
    assert header == ["date", "sales_predicted", "sales_lower", "sales_upper"]
    assert [row[0] for row in rows[:2]] == ["2022-05-31", "2022-06-01"] and len(rows) == 10
    fitted, table, written = api.load(model), api.read(data), [float(row[1]) for row in rows]
    np.testing.assert_allclose(api.forecast(table, steps=10, model=fitted).values[:, 0], written)
    api.save(fitted, tmp_path / "model.py")
    exported = runpy.run_path(str(tmp_path / "model.py"))["forecast"]
    np.testing.assert_allclose(exported(table.columns[1].values, 10)["sales"], written)


def test_the_python_export_steps_one_of_several_series(tmp_path):
    table = api.read(HERE / "three-sensors.csv")
    ahead = api.forecast(table, steps=6)
    api.save(ahead.fitted, tmp_path / "model.py")
    past = {"value": table.columns[2].values[1::3], "sensor": ["B"]}
    exported = runpy.run_path(str(tmp_path / "model.py"))["forecast"](past, 6)
    np.testing.assert_allclose(exported["value"], ahead.values[6:12, 0])


def test_a_saved_band_cannot_be_negative(tmp_path):
    fitted = api.forecast(api.read(HERE / "daily.csv"), steps=5).fitted
    summary = replace(fitted.summary, interval=replace(fitted.summary.interval, reaches=((-1.0,),)))
    api.save(type(fitted)(fitted.model, summary), tmp_path / "model.json")
    with pytest.raises(UserError, match="interval"):
        api.load(tmp_path / "model.json")


def test_carbon_dioxide_two_years_ahead(public_data):
    table = api.read(public_data / "tables" / "co2_mm_mlo.csv")
    year, month, _, y = (one.values for one in table.columns[:4])
    ahead = api.forecast(table_of(year=year[:-24], month=month[:-24], y=y[:-24]), steps=24)
    assert np.abs(ahead.values[:, 0] - y[-24:]).mean() < 1.5


def test_auto_fit_on_ridership_is_no_worse_than_the_line(public_data):
    table = api.read(public_data / "tables" / "cta_daily_ridership.csv")
    line = api.train(table, lags=28, layers="none", optimizer="lm").summary.scores.validation
    assert api.fit(table, lags=28, seconds=3).summary.scores.validation.rmse < line.rmse


def test_what_was_tried_on_a_series_is_listed_and_can_be_taken():
    dataset = dataset_of(table_of(y=seasonal(300, 7)), lags=2)
    *_, last = search(dataset, TrainingSettings(), 1, last_stop=np.inf)
    assert last.chosen in last.tried and record_of(last.chosen)[1] is last.best
    assert len({str(one.name) for one in last.tried}) == len(last.tried) > 3
    for trial in last.tried:
        own, record = record_of(trial)
        assert record.state.function.parameters == trial.parameters
        assert scores(record.model, own).train.rmse == pytest.approx(trial.score.rmse, rel=0.3)
