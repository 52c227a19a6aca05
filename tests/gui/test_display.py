"""A project reopens as it was left, whatever its file says of the views."""

import dataclasses
import math
from typing import get_type_hints

import pytest

from engine.data.examples import default_example
from engine.session import opening
from engine.session.project import Display
from engine.storage.project_file import save_project
from engine.text import UserError
from gui import preferences
from gui.plotting.legend import HiddenSeries
from gui.plotting.scales import AxisScales
from gui.views import VIEWS
from tests.gui.drawn import check_window


def saved(tmp_path, display=None, example="waves"):
    project, _ = opening.new_project(opening.example(default_example(example)))
    save_project(dataclasses.replace(project, display=display), tmp_path / "shared.fitscope")
    return tmp_path / "shared.fitscope"


def test_a_project_reopens_as_it_was_saved(start, tmp_path):
    user = start(path := saved(tmp_path))
    user.click(user.view("surface").controls.show_3d)
    user.view("errors")
    user.view("runs")
    user.press("Ctrl+Up", times=12)
    HiddenSeries.of(user.controller).choose({"fit/held"})
    AxisScales.of(user.controller).choose("y:0", True)
    user.press("Ctrl+S")
    user.window.close()
    preferences.put("displays", "")  # as on another computer
    user = start(path)
    assert (user.workspace.top.current, user.workspace.bottom.current) == ("errors", "runs")
    assert user.controller.pace == math.inf
    assert HiddenSeries.of(user.controller).keys == {"fit/held"}
    assert AxisScales.of(user.controller).chosen == {"y:0": True}
    assert user.view("surface").controls.show_3d.isChecked()


def test_a_change_of_view_is_remembered_without_a_question_or_a_write(start, tmp_path):
    user = start(path := saved(tmp_path))
    before = path.read_bytes()
    user.view("pieces")
    assert user.window.close() and path.read_bytes() == before
    assert start(path).workspace.top.current == "pieces"


def test_unknown_views_and_options_are_passed_over(start, tmp_path):
    options = {"surface": {"show_3d": True, "self": 1, "up": "x", "batch": [[]]}, "<b>": {"a": 1}}
    display = Display(("nothing", "surface"), options, -3, ("?",), {"?": True}, 10**12)
    user = start(saved(tmp_path, display))
    assert user.workspace.top.view.controls.show_3d.isChecked() and user.controller.pace == 60


@pytest.mark.parametrize("example", ["waves", "circles"])
def test_no_value_of_an_option_does_harm(start, tmp_path, example):
    user = start(saved(tmp_path, example=example))
    user.press("Right")
    for key in VIEWS:
        view = user.view(key)
        usual = view.options()
        assert usual.keys() <= get_type_hints(view.configure).keys()
        for value in (-7, 10**8, math.nan, "w9[9,9]", [-1e8, 5]):
            options = usual | dict.fromkeys(usual, value)
            user.workspace.display.show(Display((key,), {key: options}))
            user.settle()
            view.grab()
        user.workspace.display.show(Display((key,), {key: usual}))
        assert view.options() == usual
    check_window(user)


def test_a_view_that_fails_as_it_comes_up_is_reported(user, monkeypatch):
    def fail(_):
        raise UserError("It cannot be drawn.")

    monkeypatch.setattr(user.view("errors"), "applies", fail)
    user.view("fit")
    user.view("errors")
    assert user.message == "It cannot be drawn."


@pytest.mark.parametrize("log", [False, True])
def test_the_largest_losses_have_an_axis(user, log):
    plot = user.view("loss").plot
    plot.set_ranges(10, 1.0 if log else -1.7e308, 1.7e308, log=log)
    assert math.isfinite(plot.losses.to_plot(1e299))
