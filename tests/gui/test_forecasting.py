import csv

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.analysis.baselines import baselines
from engine.session import data_edits
from tests.gui.drawn import check_window

DAYS = np.datetime64("2024-01-01") + np.arange(200)
RANDOM = np.random.default_rng(0)
HOLIDAY = RANDOM.random(200) < 0.1
SALES = (100 + 20 * (np.arange(200) % 7 == 5) - 50 * HOLIDAY + RANDOM.normal(size=200)).round(2)


@pytest.fixture
def shop(user, csv_file):
    user.open(csv_file(date=DAYS, kind=np.where(HOLIDAY, "holiday", "usual"), sales=SALES))
    return user


def opened(user):
    user.tool("predict")
    dialog = QApplication.activeModalWidget()
    user.click(dialog.tabs, dialog.tabs.tabRect(3).center())
    return dialog, dialog.forecast


def forecast(user, page):
    user.click(page.find_model)
    user.until(page.save.isEnabled)
    return page.forecast


def test_three_clicks_give_a_forecast_that_is_saved_plotted_and_undone(shop, tmp_path):
    dialog, page = opened(shop)
    assert page.horizon.text() == "Days ahead"
    assert not dialog.warning.isVisible() and not dialog.remark.text()
    ahead = forecast(shop, page)
    shop.answer_file_dialog(tmp_path / "out.csv")
    shop.click(page.save)
    _, *rows = csv.reader((tmp_path / "out.csv").read_text().splitlines())
    assert [row[0] for row in rows] == [str(DAYS[-1] + i) for i in range(1, 29)]
    np.testing.assert_allclose([float(row[1]) for row in rows], ahead.values[:, 0])

    view = shop.view("fit").current
    shop.until(lambda: len(view.future.band.points))
    drawn = view.plot.y_axis.data_transform.to_data(view.future.line.points[:, 1])
    np.testing.assert_allclose(drawn, [SALES[-1], *ahead.values[:, 0]])
    assert view.plot.view_box.viewRange()[0][1] >= view.future.line.points[-1, 0]
    check_window(shop)  # with the last season among the baselines
    assert "season" in baselines(shop.snapshot.dataset)
    shop.press("Ctrl+Z")
    assert not shop.snapshot.dataset.settings.lags


def test_rows_are_held_out_again_once_the_table_is_no_longer_a_series(shop):
    dialog, page = opened(shop)
    forecast(shop, page)
    dialog.reject()
    shop.window.controller.do(data_edits.choose_lags, 0)
    shop.until(lambda: not shop.snapshot.dataset.settings.lags)
    dataset = shop.snapshot.dataset
    assert (len(dataset.held), dataset.settings.log, dataset.settings.steps) == (40, (), 0)


def test_a_future_input_is_typed_into_the_table(shop):
    _, page = opened(shop)
    shop.choose(page.known, "kind")
    before, cells = forecast(shop, page).values[:, 0], page.cells
    at = cells.visualRect(cells.table_model.index(2, 4)).center()
    shop.click(cells.viewport(), at)
    QTest.mouseDClick(cells.viewport(), Qt.MouseButton.LeftButton, pos=at)
    shop.type(cells.indexWidget(cells.currentIndex()), "holiday")
    shop.until(lambda: page.forecast.values[2, 0] != before[2])
    change = page.forecast.values[:, 0] - before
    assert change[2] == pytest.approx(-50, abs=8) and np.abs(np.delete(change, 2)).max() < 1e-6


def test_too_many_steps_are_refused_and_change_nothing(shop):
    dialog, page = opened(shop)
    shop.type(page.steps, "150")
    shop.click(page.find_model)
    shop.until(dialog.error_label.isVisible)
    assert "at least 300 values" in dialog.error_label.text()
    assert not shop.snapshot.dataset.settings.lags


def test_a_trained_series_is_forecast_at_once(user):
    user.example("Daily views")
    user.train(50)
    _, page = opened(user)
    user.type(page.steps, "5")
    user.until(lambda: len(page.forecast.steps) == 5)
    assert page.forecast.model.function == user.snapshot.model.function


def test_each_of_several_series_can_be_shown(user, csv_file):
    site, level = np.repeat(["a", "b"], 100), np.repeat([0, 1000], 100)
    user.open(csv_file(date=np.tile(DAYS[:100], 2), site=site, sales=SALES + level))
    _, page = opened(user)
    forecast(user, page)
    user.choose(page.chart.series, "b")
    chart = page.chart
    assert chart.plot.y_axis.data_transform.to_data(chart.marks.line.points[:, 1]).min() > 1000


@pytest.mark.parametrize(
    ("name", "target", "count"),
    [("co2_mm_mlo.csv", "average", 24), ("cta_daily_ridership.csv", "total_rides", 28)],
)
def test_the_usual_horizon_suits_real_series(user, public_data, name, target, count):
    user.open(public_data / "tables" / name)
    user.choose(user.workspace.data.target, target)
    assert len(forecast(user, opened(user)[1]).steps) == count
