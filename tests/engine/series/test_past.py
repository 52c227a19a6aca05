"""What counts as the time of a series, and as each row's past."""

import calendar
from pathlib import Path

import numpy as np
import pytest

from engine import api
from engine.data.table import DAY, Column, moment, spell
from engine.text import UserError
from tests.made import dataset_of, dates, table_of

HERE = Path(__file__).parent
NOISE = np.random.default_rng(0).normal(size=400)


def line(name, lags):
    return api.train(api.read(HERE / name), layers="none", optimizer="lm", lags=lags)


def stamps(texts):
    return Column("date", "date", np.array([moment(str(text)) for text in texts]))


def next_times(table, steps=3):
    *_, time, _, _, _ = api.forecast(table, "y", steps=steps).columns
    return [spell(value, time.kind) for value in time.values.tolist()]


def test_years_order_the_rows():
    fitted = line("years-newest-first.csv", 1)
    ahead = api.forecast(fitted.dataset.table, steps=1, model=fitted)
    assert (ahead.times[0], ahead.values[0, 0]) == (2020, pytest.approx(450, abs=1.5))


@pytest.mark.parametrize(("name", "lags"), [("three-sensors.csv", 2), ("blank-values.csv", 7)])
def test_each_row_has_its_true_past(name, lags):
    assert line(name, lags).summary.scores.validation.rmse < 1.35


@pytest.mark.parametrize("month", [np.arange(60) % 12 + 1, list(calendar.month_abbr)[1:] * 5])
def test_a_year_and_a_month_are_one_time(month):
    order = np.random.default_rng(0).permutation(60)
    columns = {"year": 2000 + np.arange(60) // 12, "month": month, "y": np.arange(60) ** 2}
    table = table_of(**{name: np.array(one)[order].tolist() for name, one in columns.items()})
    dataset = dataset_of(table, lags=1)
    np.testing.assert_allclose(dataset.x[dataset.used] ** 0.5, dataset.y[dataset.used] ** 0.5 - 1)
    year, month, *_ = api.forecast(table, steps=13).columns
    assert (year.values[-2:].tolist(), month.values[-2:].tolist()) == ([2005, 2006], [12, 1])


@pytest.mark.parametrize("season", [0, 7])
def test_no_bridge_depends_on_its_row_or_on_later_ones(season):
    y = np.arange(90) + NOISE[:90] + 9 * season * (np.arange(90) % 7 == 0)
    y[[40, 41, 42, 60]] = np.nan
    kept = np.delete(np.arange(90), [50, 51])

    def features(y):
        dataset = dataset_of(table_of(date=dates(kept), y=y[kept]), lags=5, excluded=(68,))
        assert dataset.encoding.timeline.season == season
        return dataset.x

    before = features(y)
    for row in range(38, 80):
        changed = features(y + 0.01 * (np.arange(90) >= kept[row]))
        assert np.array_equal(changed[5 : row + 1], before[5 : row + 1])
    assert abs(before[44, 2] - 41) < 3  # between its neighbours, in the third week's level


def test_a_row_that_is_left_out_is_nobodys_past():
    y = np.arange(40.0)
    y[20] = 1e6
    dataset = dataset_of(table_of(y=y), lags=2, excluded=(20,))
    assert dataset.x[21:23].tolist() == [[19, 19], [21, 20]]


def test_two_columns_may_tell_the_series_apart():
    store, item, day = np.indices((2, 3, 30)).reshape(3, -1)
    y = 1000 * store + 100 * item + day
    table = table_of(store=store, item=item, date=dates(day), y=y)
    dataset = dataset_of(table, lags=1)
    assert (dataset.x[dataset.used, 0] == dataset.y[dataset.used, 0] - 1).all()
    assert day[dataset.held].min() > day[dataset.train].max()
    *keys, _, predicted, _, _ = api.forecast(table, steps=2).columns
    expected = 1000 * keys[0].values + 100 * keys[1].values + [30, 31] * 6
    np.testing.assert_allclose(predicted.values, expected, atol=0.05)


def test_the_time_and_the_series_can_be_named():
    when = np.tile(np.arange(30)[::-1], 2)
    table = table_of(who=["a"] * 30 + ["b"] * 30, k=when, y=when + np.repeat([0, 100], 30))
    ahead = api.forecast(table, "y", steps=1, time="k", series="who")
    np.testing.assert_allclose(ahead.values[:, 0], [30, 130], atol=0.05)
    with pytest.raises(UserError, match="cannot be the time"):
        api.forecast(table, "y", steps=1, time="who")


def test_weekends_that_never_have_a_row_are_no_gaps():
    days = np.busday_offset("2024-01-01", np.arange(59))
    table = table_of(date=stamps(days), y=NOISE[:59])
    assert "Bridged" not in str(dataset_of(table, lags=2).notes)
    assert next_times(table) == ["2024-03-22", "2024-03-25", "2024-03-26"]


def test_months_keep_to_their_last_day():
    ends = (np.datetime64("2021-02") + np.arange(35)).astype("datetime64[D]") - 1
    table = table_of(date=stamps(ends), y=NOISE[:35])
    assert next_times(table) == ["2023-12-31", "2024-01-31", "2024-02-29"]


def test_a_day_and_an_hour_are_one_time():
    hours = np.arange(96)
    table = table_of(
        date=stamps(np.datetime64("2024-01-01") + hours // 24), hour=hours % 24, y=NOISE[:96]
    )
    assert next_times(table, 2) == ["2024-01-05", "2024-01-05 01:00:00"]


def test_uneven_times_are_named():
    table = table_of(date=dates(np.abs(NOISE[:80]).cumsum()), y=NOISE[100:180])
    assert "uneven" in str(dataset_of(table, lags=2).notes)


def test_a_model_refuses_rows_at_a_finer_step():
    fitted = line("daily.csv", 7)
    hourly = Column("date", "date", 1.7e9 + DAY / 24 * np.arange(50))
    with pytest.raises(UserError, match="closer together"):
        api.predict(fitted, table_of(date=hourly, sales=NOISE[:50]))
