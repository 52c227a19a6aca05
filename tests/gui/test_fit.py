import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QComboBox, QLineEdit, QScrollBar

import engine
from engine.data.examples import EXAMPLES
from engine.models.prediction import next_inputs
from gui import theme
from gui.plotting.axis import AxisTransform, PlotAxis
from gui.views import VIEWS
from tests.made import table_of

RANDOM = np.random.default_rng(0).normal(size=(12, 120))


def choose_theme(user, name):
    old = user.workspace
    (view,) = [one.menu() for one in user.window.menus.actions() if one.text() == "&View"]
    user.pick(next(one.menu() for one in view.actions() if one.text() == "Theme"), name)
    user.until(lambda: user.workspace is not old and user.workspace.isVisible())
    user.settle()


def test_the_curve_is_the_model_and_the_rings_are_the_batch(user):
    user.press("Right", times=2)
    form, snapshot = user.view("fit").current, user.snapshot
    across, up = form.plot.x_axis.data_transform, form.plot.y_axis.data_transform
    x, y = form.lines[0].points.T
    assert up.to_data(y) == pytest.approx(snapshot.model.predict(across.to_data(x)[:, None])[:, 0])
    assert across.to_data(form.points.batch.points[:, 0]) == pytest.approx(
        snapshot.dataset.x[snapshot.batch, 0]
    )
    assert (len(form.points.held.points), len(form.intervals[0].points)) == (48, 640)


def test_a_click_leaves_a_point_out_and_brings_it_back(user):
    form = user.view("fit").current
    for entry, count in (("Leave this row out", 1), ("Bring this row back", 0)):
        if count:
            place = form.points.train.points[0]
            x, y = (
                form.plot.x_axis.data_transform.to_data(place[0]),
                form.plot.y_axis.data_transform.to_data(place[1]),
            )
        point = form.plot.map_to_widget(
            form.plot.x_axis.data_transform.to_plot(x), form.plot.y_axis.data_transform.to_plot(y)
        )
        user.click(form.plot.viewport(), point)
        user.pick(None, entry)
        assert len(user.snapshot.dataset.settings.excluded) == count


@pytest.mark.parametrize("key", EXAMPLES)
def test_every_example_is_learnt_with_the_defaults(user, key):
    user.example(str(EXAMPLES[key].name))
    user.train(1500)
    lines = user.workspace.scores.measures
    if user.snapshot.dataset.encoding.classes:
        assert float(lines[0][2].text.split("%")[0]) > 92
    else:
        assert float(lines[2][2].text.split()[0]) > 0.88


def test_the_example_follows_its_controls(user):
    controls = user.workspace.data.example
    controls.rows.setFocus()
    user.press("Right")
    assert (user.snapshot.source.table.rows, user.snapshot.state.update) == (400, 0)
    user.example("Your own function")
    user.type(controls.formula, "log(x)")
    assert "no usable value at x" in user.message
    user.type(controls.formula, "100 + x")
    assert user.snapshot.dataset.y.mean() == pytest.approx(100, abs=1)


def test_inputs_are_ticked_singly_and_by_range_and_slices_move(user, csv_file):
    user.open(csv_file(**{f"c{i}": values for i, values in enumerate(RANDOM)}))
    inputs = user.workspace.data.inputs.list
    for index, keys in (
        (0, Qt.KeyboardModifier.NoModifier),
        (3, Qt.KeyboardModifier.ShiftModifier),
    ):
        user.click(inputs.viewport(), inputs.visualItemRect(inputs.item(index)).center(), keys)
    assert user.snapshot.dataset.settings.inputs == tuple(range(4, 11))
    user.choose(user.workspace.data.target, "c5")
    assert user.snapshot.dataset.settings.inputs == (4, *range(6, 11))
    form = user.view("fit").current
    cell, answer = form.slices.cell(1), form.answer.text
    user.drag(form.slices, cell.center(), cell.center() + QPoint(500, 0))
    assert form.slices.point[1] == pytest.approx(user.snapshot.dataset.encoding.inputs[1].high)
    assert form.answer.text != answer


def test_one_wide_table_follows_another(user, csv_file):
    a, b, c, *_ = RANDOM
    user.open(csv_file("classes.csv", a=a, b=b, c=c, kind=np.where(a > 0, "p", "q")))
    user.open(
        csv_file(
            **{
                f"c{i}": values[:50]
                for i, values in enumerate([*RANDOM, *RANDOM[:2] ** 2, 3 * RANDOM[11]])
            }
        )
    )
    form = user.view("fit").current
    assert len(form.points.train.points) == 40
    assert form.slices.visible_inputs()[0] == 11  # the most related input comes first


def test_previous_rows_give_a_series_against_time(user, csv_file):
    days = np.datetime64("2024-01-01") + np.arange(120).astype("m8[D]")
    user.open(csv_file(day=days, y=RANDOM[0]))
    user.click(user.workspace.data.more.handle)
    user.type(user.workspace.data.lags, "3")
    form = user.view("fit").current
    assert list(next_inputs(user.snapshot.dataset).values()) == RANDOM[0, :-4:-1].tolist()
    assert (form.kind, form.plot.x_axis.data_transform.scale) == ("series", "date")
    user.choose(user.workspace.data.split, "After a date")
    user.type(user.workspace.data.after, "2024-04-19")
    assert len(user.snapshot.dataset.held) == 10


@pytest.mark.parametrize(
    ("transform", "labels"),
    [
        (
            AxisTransform.over(1e9, 1e9 + 1),
            ["1,000,000,000.0", "1,000,000,000.5", "1,000,000,001.0"],
        ),
        (AxisTransform.over(-1e-30, 1e-30), ["−1e−30", "−5e−31", "0", "5e−31", "1e−30"]),
        (AxisTransform.over(1990, 2020), ["1990", "2000", "2010", "2020"]),
        (AxisTransform.over(1.70e9, 1.73e9, "date"), ["2024-01", "2024-04", "2024-07", "2024-10"]),
    ],
)
def test_axes_are_labelled_in_the_data_s_units(qapp, transform, labels):
    axis = PlotAxis("bottom")
    axis.set_transform("x", transform)
    ((step, places),) = axis.tickValues(-0.01, 1.01, 400 if transform.origin >= 1e9 else 300)
    assert axis.tickStrings(places, 1, step) == labels


def test_a_new_theme_keeps_the_run_and_the_tab(user):
    user.view("errors")
    user.press("Space")
    choose_theme(user, "Dark")
    assert theme.colors is theme.DARK and user.workspace.top.current == "errors"
    assert user.controller.training
    user.press("Space")
    assert not user.controller.training


def test_every_control_has_a_name_a_tooltip_and_a_keyboard_path(user):
    for key in VIEWS:
        user.view(key)
    for kind in (QAbstractButton, QComboBox, QLineEdit, QAbstractSlider):
        for control in user.window.findChildren(kind):
            parent = control.parent()
            own = type(control) is not QScrollBar and not control.objectName()
            if own and not any(
                map(
                    parent.inherits,
                    ("QTabBar", "QTableView", "QComboBox", "QLineEdit", "QAbstractSpinBox"),
                )
            ):
                assert control.accessibleName() and control.toolTip(), control
                assert control.focusPolicy() & Qt.FocusPolicy.TabFocus, control.accessibleName()


def test_a_model_without_its_data_has_slices_at_the_medians(user, tmp_path):
    a, b, c = np.random.default_rng(0).random((3, 60))
    fitted = engine.train(table_of(a=a, b=b, c=c, y=a + b * c), target="y", epochs=1)
    engine.save(fitted, tmp_path / "model.json")
    user.open(tmp_path / "model.json")
    assert not user.snapshot.has_data
    assert user.view("fit").current.slices.point == pytest.approx(fitted.model.encoding.fill)


def test_a_model_without_its_data_still_hatches_unlike_inputs(user, tmp_path):
    a, b, c = np.random.default_rng(0).random((3, 200))
    fitted = engine.train(table_of(a=a, b=a + b / 20, c=c, y=a + b * c), target="y", epochs=1)
    engine.save(fitted, tmp_path / "model.json")
    user.open(tmp_path / "model.json")
    slices = user.view("fit").current.slices.slices
    assert not user.snapshot.has_data
    assert slices[0].unusual[[0, -1]].all() and not slices[0].unusual.all()
    assert not slices[2].unusual[4:-4].any()
