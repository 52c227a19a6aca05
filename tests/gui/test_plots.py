"""Log axes, groups, bands, the legend and rows that are left out."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication
from scipy import stats

from engine.session import data_edits, opening
from gui import theme
from gui.plotting.axis import AxisTransform
from gui.plotting.items import rgb
from gui.views import VIEWS
from gui.views.fit.slices import Y_AXIS
from tests.gui.drawn import check_window, pixels
from tests.gui.test_fit import choose_theme

RANDOM = np.random.default_rng(0).normal(size=(4, 600))
DOSES = np.repeat([0, 0.1, 1, 10, 100, 1000], 10)


def change(user, **changes):
    user.controller.do(data_edits.change_data, **changes)
    user.settle()


def click_axis(user, plot, axis):
    user.click(plot.viewport(), plot.mapFromScene(axis.geometry().center()))


def click_entry(user, legend, text):
    user.click(legend, next(box for one, box in legend.boxes() if one.text == text).center())


def scales(plot):
    return plot.x_axis.data_transform.scale, plot.y_axis.data_transform.scale


def in_data(plot, points):
    across, up = plot.x_axis.data_transform, plot.y_axis.data_transform
    return across.to_data(points[:, 0]), up.to_data(points[:, 1])


@pytest.mark.parametrize(
    ("values", "labels"),
    [
        ([0.1, 1e4], "0.1 1 10 100 1,000 10,000"),
        ([1e-9, 1e-4], "10⁻⁹ 10⁻⁸ 10⁻⁷ 10⁻⁶ 10⁻⁵ 10⁻⁴"),
        ([0, 0.1, 1000], "0 0.1 1 10 100 1,000"),
        ([-1000, -1, 1, 1000], "−1,000 −100 −10 −1 0 1 10 100 1,000"),
        ([1990, 2020], "1990 1995 2000 2005 2010 2015 2020"),
    ],
)
def test_a_log_axis_holds_every_value_and_has_round_ticks(values, labels):
    transform = AxisTransform.logarithmic(np.array(values, float))
    assert transform.to_data(transform.to_plot(values)) == pytest.approx(values)
    assert transform.to_plot([values[0], values[-1]]) == pytest.approx([0, 1])
    assert transform.ticks(-0.01, 1.01, 500, horizontal=True).labels == labels.split()


def test_doses_get_a_log_axis_by_themselves_with_zero_a_decade_to_the_left(start, csv_file):
    user = start(csv_file(dose=DOSES, y=DOSES / (DOSES + 5) + 0.05 * RANDOM[0, :60]))
    view = user.view("fit").current
    assert scales(view.plot) == ("log", "number")
    assert np.diff(np.unique(view.points.train.points[:, 0])) == pytest.approx([0.2] * 5, abs=2e-3)
    assert in_data(view.plot, view.lines[0].points)[0].min() == 0
    check_window(user)


def test_a_click_or_a_key_switches_an_axis_for_every_view_until_another_file(user, csv_file):
    x = np.linspace(1, 9, 50)
    user.open(csv_file(x=x, y=x**2))
    plot = user.view("fit").current.plot
    click_axis(user, plot, plot.x_axis)
    assert scales(plot) == ("log", "number")
    plot.setFocus(Qt.FocusReason.TabFocusReason)
    user.press("Y")
    assert scales(plot) == ("log", "log")
    check_window(user)
    residuals = user.view("errors").residuals
    user.choose(residuals.against, "By x")
    assert scales(residuals.plot)[0] == "log"
    user.view("fit")
    user.open(csv_file("other.csv", x=x, y=x**2))
    assert scales(plot) == ("number", "number")
    change(user, log=(1,))
    assert scales(plot) == ("number", "log")
    click_axis(user, plot, plot.x_axis)
    choose_theme(user, "Dark")
    assert scales(user.view("fit").current.plot) == ("log", "log")


@pytest.mark.parametrize("inputs", [1, 2])
def test_a_log_plot_is_true_however_it_is_dragged_and_zoomed(start, csv_file, inputs):
    a, b = 10 ** (2 * RANDOM[:2, :200])
    user = start(csv_file(**dict(list({"a": a, "b": b}.items())[:inputs]), y=np.sqrt(a * b)))
    plot = user.view("fit").current.plot
    assert scales(plot) == ("log", "log")
    middle, unit = plot.viewport().rect().center(), plot.view_box.viewRect().width()
    user.drag(plot.viewport(), middle, middle + QPoint(30, 5), middle + QPoint(90, 20))
    assert plot.view_box.viewRect().left() < -0.1
    for turn in (600, *[-6000] * 8):
        keys, at = Qt.KeyboardModifier.NoModifier, QPointF(middle)
        wheel = QWheelEvent(
            at,
            plot.viewport().mapToGlobal(at),
            QPoint(),
            QPoint(0, turn),
            Qt.MouseButton.NoButton,
            keys,
            Qt.NoScrollPhase,
            False,
        )
        QApplication.sendEvent(plot.viewport(), wheel)
        check_window(user)
    assert plot.view_box.viewRect().width() > 1000 * unit


def test_each_group_has_its_curve_its_colour_and_its_error_bars(start, csv_file):
    x, second, sd = RANDOM[0, :200], RANDOM[1, :200] > 0, 0.1 + np.abs(RANDOM[2, :200])
    user = start(csv_file(kind=np.where(second, "q", "p"), x=x, sd=sd, y=x + 5 * second))
    change(user, sigma=2)
    user.train(300)
    view, dataset = user.view("fit").current, user.snapshot.dataset
    check_window(user)
    (_, first), (_, other) = (in_data(view.plot, line.points) for line in view.lines)
    assert np.median(other - first) == pytest.approx(5, abs=0.5)
    low, high = in_data(view.plot, view.points.bars[0].points)[1].reshape(-1, 2).T
    assert (high - low) / 2 == pytest.approx(sd[dataset.train])
    assert (high + low) / 2 == pytest.approx(dataset.y[dataset.train, 0])

    click_entry(user, view.legend, "q")
    user.press("Right")
    shown = [one.isVisible() for one in (*view.lines, *view.intervals)]
    rows = dataset.train[~second[dataset.train]]
    assert shown == [True, False] * 2 and len(view.points.bars[0].points) == 2 * len(rows)
    assert in_data(view.plot, view.points.train.points)[0] == pytest.approx(x[rows])
    user.controller.do(data_edits.exclude_rows, [dataset.held[0]])
    user.settle()
    assert not view.lines[1].isVisible() and len(view.points.train.points) == len(rows)
    view.legend.setFocus(Qt.FocusReason.TabFocusReason)
    user.press("Right")
    user.press("Space")
    assert view.lines[1].isVisible() and not user.controller.training
    check_window(user)


def test_a_straight_line_has_the_textbook_confidence_band(start, csv_file):
    x = np.linspace(0, 10, 30)
    user = start(csv_file(x=x, y=2 * x + RANDOM[0, :30]))
    user.click(user.workspace.model.to_formula)
    user.type(user.workspace.model.formula.entry, "a*x + b")
    view, dataset = user.view("fit").current, user.snapshot.dataset
    x, y = x[dataset.train], dataset.y[dataset.train, 0]
    line, n = stats.linregress(x, y), len(x)
    at, bounds = in_data(view.plot, view.confidence[0].points)
    error = line.stderr * np.sqrt(x.var() + (at - x.mean()) ** 2)
    reach = np.repeat([-1, 1], 320) * stats.t.ppf(0.975, n - 2) * error
    assert bounds == pytest.approx(line.intercept + line.slope * at + reach, abs=1e-4)
    assert "95% confidence" in [entry.text for entry in view.legend.entries]


def test_a_hidden_point_cannot_be_clicked(user):
    view = user.view("fit").current
    for text in ("Training", "Held out"):
        click_entry(user, view.legend, text)
    user.click(view.plot.viewport(), view.plot.map_to_widget(*view.points.train.points[0]))
    assert QApplication.activePopupWidget() is None


def test_the_band_follows_the_noise(start, csv_file):
    x = np.linspace(0, 1, 600)
    user = start(csv_file(x=x, y=x + (0.02 + 0.4 * x) * RANDOM[0]))
    user.train(400)
    view, model = user.view("fit").current, user.snapshot.model
    x, y = in_data(view.plot, view.intervals[0].points)
    x, lower, upper = x[:320, None], y[:320], y[:319:-1]
    wanted = user.snapshot.interval(20_000).around(model.encoding, x, model.predict(x))
    assert np.array([lower, upper]) == pytest.approx(np.hstack(wanted).T)
    assert (upper - lower)[280] > 3 * (upper - lower)[40]
    user.press("Space")
    user.until(lambda: not len(view.intervals[0].points))


def test_an_outlier_stretches_no_axis_and_can_be_clicked_at_the_edge(start, csv_file):
    x = np.r_[1e6, np.linspace(0, 1, 50)]
    user = start(csv_file(x=x, y=np.r_[0.5, x[1:]]))
    change(user, outliers=(0,))
    view = user.view("fit").current
    assert view.plot.x_axis.data_transform.to_data(1) == pytest.approx(1)
    user.click(
        view.plot.viewport(), view.plot.map_to_widget(*view.points.beyond.tips()[0]) - QPoint(3, 0)
    )
    user.pick(None, "Bring this row back")
    assert 0 in user.snapshot.dataset.used


def test_inputs_in_one_unit_are_drawn_square(user, csv_file):
    a, b = RANDOM[:2, :100]
    for unit, square in ("mm", True), ("kg", False):
        path = csv_file(f"{unit}.csv", a=["mm", *3 * a], b=[unit, *b], y=["s", *a * b])
        user.open(path)
        plot = user.view("fit").current.plot
        across, up = plot.view_box.viewPixelSize()
        ratio = across * plot.x_axis.data_transform.unit / (up * plot.y_axis.data_transform.unit)
        assert (ratio == pytest.approx(1, abs=0.01)) == square
        check_window(user)


def test_slices_flag_a_combination_that_no_row_has_and_give_a_range(start, csv_file):
    a, b, c, noise = RANDOM
    user = start(csv_file(a=a, b=a + 0.1 * b, c=10 ** (2 * c), y=a + 0.1 * noise))
    user.train(100)
    view = user.view("fit").current
    grid = view.slices
    assert " to " in view.answer.text and "±" not in view.answer.text
    assert grid.slices[0].unusual[[0, 16, -1]].tolist() == [True, False, True]
    assert view.caption.isVisible() and "Hatched" in view.caption.text
    user.drag(grid, grid.cell(0).center(), grid.cell(0).center() + QPoint(40, 0))
    assert view.warning.isVisible() and "No training row" in view.warning.text
    assert {"−2", "0", "2"} <= set(grid.ticks(0).labels)

    marked, box = grid.point.copy(), grid.plot_rect(2)
    assert np.diff(np.log(grid.values(2))).std() < 1e-9
    user.click(grid, QPoint(int(box.center().x()), int(box.bottom()) + 6))
    assert np.diff(grid.values(2), 2) == pytest.approx(0, abs=1e-6)
    user.click(grid, QPoint(5, 40))
    assert grid.transform(Y_AXIS).scale == "log" and np.array_equal(grid.point, marked)
    check_window(user)


@pytest.mark.parametrize("others", [0, 1, 2])
def test_blanks_that_are_learnt_from_break_no_view(start, csv_file, others):
    blank = RANDOM[3, :200] > 0.5
    columns = dict(zip("bc", RANDOM[1 : 1 + others, :200], strict=False))
    a = np.where(blank, "", (10 ** (2 * RANDOM[0, :200])).astype(str))
    user = start(csv_file(a=a, **columns, y=RANDOM[0, :200] + 9 * blank))
    assert np.isnan(user.snapshot.dataset.x).any()
    user.train(50)
    for key in VIEWS:
        user.view(key)
        check_window(user)
    user.choose(user.view("errors").residuals.against, "By a")
    check_window(user)


def test_the_rarer_rows_stay_in_sight(user):
    user.controller.do(opening.change_example, rows=1000)
    view = user.view("fit").current
    click_entry(user, view.legend, "Batch")
    click_entry(user, view.legend, "Function")
    assert view.points.held.opacity() == 1
    change(user, validation=0.9)
    picture = pixels(view.plot)[..., 2::-1]
    at = np.array([view.plot.map_to_widget(*one).toTuple() for one in view.points.train.points])
    pure = np.abs(picture[at[:, 1], at[:, 0]] - rgb(theme.colors.train)).max(axis=1) < 8
    assert pure.mean() > 0.8  # the others lie under the pale rim of a neighbour
    assert view.points.held.opacity() < 0.5
