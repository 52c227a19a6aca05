import numpy as np
import pytest

from engine.analysis.ticks import date_ticks, log_ticks, number_ticks, spans_decades
from engine.data.table import moment
from engine.export import charts


def read(label):
    return float(label.replace("−", "-").replace(",", ""))


def test_every_label_says_the_value_that_it_stands_at():
    random = np.random.default_rng(0)
    for _ in range(2000):
        width = 10 ** random.uniform(-35, 35)
        low, count = width * random.normal() * 10 ** random.uniform(0, 8), random.uniform(5, 12)
        values, labels, step = number_ticks(low, low + width, count, random.choice([9, 99]))
        assert 2 <= len(values) <= count + 1.1
        assert low <= values[0] < low + step and values[-1] <= low + width < values[-1] + step
        assert [read(label) for label in labels] == pytest.approx(values, rel=0, abs=1e-4 * step)


@pytest.mark.parametrize(
    ("low", "high", "count", "labels"),
    [
        (0.9, 110, 7, ["1", "2", "5", "10", "20", "50", "100"]),
        (0.09, 11, 4, ["0.1", "0.3", "1", "3", "10"]),
        (1e-13, 1e13, 5, ["1e−12", "1e−06", "1", "1,000,000", "1e+12"]),
        (2, 4, 4, ["2.0", "2.5", "3.0", "3.5", "4.0"]),
    ],
)
def test_a_logarithmic_axis_is_as_fine_as_there_is_room_for(low, high, count, labels):
    ticks = log_ticks(low, high, count)
    assert ticks.labels == labels
    assert [read(label) for label in labels] == pytest.approx(ticks.values, rel=1e-12, abs=0)


@pytest.mark.parametrize(
    ("low", "high", "labels"),
    [
        ("1987-03-01", "2021-01-01", ["1990", "2000", "2010", "2020"]),
        ("2023-12-15", "2024-03-20", ["2024-01", "2024-02", "2024-03"]),
        ("2024-02-28 17:00", "2024-02-29 13:00", ["18:00", "2024-02-29", "06:00", "12:00"]),
    ],
)
def test_dates_fall_on_the_calendar(low, high, labels):
    assert date_ticks(moment(low), moment(high), 5).labels == labels


def test_a_range_without_width_has_no_ticks():
    assert [ticks(5, 5, 4).values for ticks in (number_ticks, log_ticks, date_ticks)] == [[]] * 3


def test_a_report_names_the_day_of_its_clock_times():
    axis = charts.date_axis("time", moment("2024-02-28 09:00"), moment("2024-02-28 12:00"))
    assert axis.title == "time (2024-02-28)"
    assert [label for _, label in axis.ticks] == ["09:00", "10:00", "11:00", "12:00"]


@pytest.mark.parametrize(
    ("make", "suits"),
    [
        (lambda _: np.array([1, 2, 5, 10, 20, 50, 100.0]), True),
        (lambda _: np.repeat([0, 0.1, 1, 10, 100, 1000], 3), True),
        (lambda random: 10 ** random.uniform(-12, -3, 200), True),
        (lambda random: random.uniform(0, 1, 2000), False),
        (lambda random: random.uniform(0, 1, 2000) ** 2, False),
        (lambda random: random.exponential(1, 2000), False),
        (lambda random: np.r_[random.uniform(1, 2, 50), 1e9], False),
        (lambda random: np.r_[random.uniform(1, 2, 80), random.uniform(500, 600, 20)], False),
        (lambda random: np.r_[10 ** random.uniform(0, 4, 50), -1], False),
        (lambda _: np.array([0, 0, np.nan]), False),
    ],
)
def test_only_values_that_fill_decades_suit_a_log_axis(make, suits):
    assert spans_decades(make(np.random.default_rng(0))) == suits
