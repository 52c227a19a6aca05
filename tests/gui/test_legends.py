"""Hiding series, and the options by which a view is set up again."""

import json

import numpy as np
from PySide6.QtCore import Qt

from gui.plotting.legend import HiddenSeries, Legend
from gui.plotting.plot import Plot
from tests.gui.drawn import check_window, pixels
from tests.gui.test_fit import choose_theme
from tests.gui.test_plots import RANDOM, click_entry
from tests.gui.test_saving import save_as

VIEWS = "fit", "pieces", "surface", "errors", "loss"


def test_every_entry_with_a_mark_hides_its_series_and_brings_it_back(user):
    user.press("Right", times=12)
    hidden = HiddenSeries.of(user.controller)
    for name in VIEWS:
        view = user.view(name)
        legend = next(
            one
            for one in view.findChildren(Legend)
            if one.isVisible() and one._prefix == f"{name}/"
        )
        plot = next(one for one in view.findChildren(Plot) if one.isVisible())
        assert all(entry.key for entry in legend.entries if entry.shape != "text")
        before = pixels(plot)
        for entry, _ in legend.boxes():
            click_entry(user, legend, entry.text)
            assert hidden.keys == {f"{name}/{entry.key}"}
            assert not np.array_equal(before, pixels(plot)), hidden.keys
            click_entry(user, legend, entry.text)
            assert np.array_equal(before, pixels(plot)) and not hidden.keys


def test_what_is_hidden_outlives_the_theme_but_not_the_table(user):
    user.view("loss").legend.setFocus(Qt.FocusReason.TabFocusReason)
    user.press("Space")
    choose_theme(user, "Dark")
    assert not user.view("loss").train.isVisible()
    assert user.view("fit").current.points.train.isVisible()
    user.example("Spiral")
    assert user.view("loss").train.isVisible() and not HiddenSeries.of(user.controller).keys


def test_a_hidden_piece_cannot_be_dragged(user):
    canvas, theta = user.view("pieces").canvas, user.snapshot.model.theta
    handle = canvas.map_to_widget(*canvas.handles["shift"])
    HiddenSeries.of(user.controller).choose(
        f"pieces/{key}" for key in ("piece", "others", "constant")
    )
    user.drag(canvas.plot.viewport(), handle, handle * 0.9)
    assert user.snapshot.model.theta is theta


CHOICES = {
    "fit": {"target": 0, "marks": [0.5, 0.25, -1.0]},
    "pieces": {"piece": 3, "along": 2, "output": 0},
    "surface": {"plane": "pair", "across": 4, "up": 2, "batch": True, "show_3d": True},
    "errors": {"against": 1},
    "loss": {"log": False},
}


def test_a_view_takes_back_its_options_and_bears_with_odd_ones(start, csv_file):
    user = start(csv_file(a=RANDOM[0], b=RANDOM[1], c=RANDOM[2], y=RANDOM[3]))
    for name, choices in CHOICES.items():
        view = user.view(name)
        usual = view.options()
        user.view("runs" if name == "loss" else "table")
        view.configure(**choices)
        user.view(name)
        assert json.loads(json.dumps(view.options())) == usual | choices
        check_window(user)
        for odd in ({int: 999, str: "x", list: [np.nan] * 3}, {int: -7, list: [1e300]}):
            view.configure(**{key: odd.get(type(one), one) for key, one in usual.items()})
        check_window(user)
        view.configure()
        user.settle()
        assert view.options() == usual


def test_a_mark_on_a_date_comes_back_with_the_project(start, csv_file, tmp_path):
    days = np.datetime64("2024-01-01") + np.arange(len(RANDOM[0]))
    user = start(csv_file(day=days, b=RANDOM[1], c=RANDOM[2], y=RANDOM[3]))
    marks = [float(days[3].astype("M8[s]").astype(int)), 0.25, -1.0]
    user.view("fit").configure(marks=marks)
    save_as(user, tmp_path / "work.fitscope")
    user.example("Waves")
    user.open(tmp_path / "work.fitscope")
    assert user.view("fit").options()["marks"] == marks


def test_a_series_that_loses_its_entry_shows_again(user):
    user.example("Surface")
    view = user.view("fit").current
    click_entry(user, view.legend, "y")
    assert not view.picture.isVisible()
    user.example("XOR")
    assert view.picture.isVisible()
