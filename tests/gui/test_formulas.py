"""Formulas in the window, by clicks and keys."""

import threading

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit

from engine import api, autofit
from engine.data.expressions import Expression
from engine.models.curves import curves
from engine.models.network import Network
from engine.session import data_edits, formula_edits
from engine.session.session import Session
from gui.dialogs.gif import record_gif
from gui.views import VIEWS
from gui.widgets.typesetting import Glyphs, Typesetter
from tests.engine.formulas.fitting import FOLDER
from tests.gui.drawn import check_window
from tests.gui.listings import click_row

DECAY = "a*exp(-k*t) + c"
BEST = {"a": "99.274", "k": "0.082877", "c": "5.8893"}


def open_card(user):
    user.click(user.workspace.model.to_formula)
    return user.workspace.model.formula


def shown(panel):
    return {name: line.entry.text() for name, line in panel.lines.items()}


def interval(line):
    return [float(end.replace("−", "-")) for end in line.interval.text.split(" to ")]


@pytest.fixture
def user(start):
    return start(FOLDER / "decay.csv")


@pytest.fixture
def panel(user):
    panel = open_card(user)
    user.type(panel.entry, DECAY)
    return panel


def test_a_typed_formula_is_fitted_at_once_and_each_step_is_undone(user, panel):
    assert shown(panel) == BEST
    errors = [line.error.text for line in panel.lines.values()]
    assert errors == ["± 1.086", "± 0.002162", "± 0.5867"]
    assert "Levenberg-Marquardt" in user.message and "Every row now trains" in user.message
    user.click(user.workspace.model.to_network)
    assert user.workspace.network.isVisible() and len(user.snapshot.dataset.held)
    user.press("Ctrl+Z")
    assert panel.isVisible() and shown(panel) == BEST
    user.press("Ctrl+Z")
    assert not panel.isVisible() and isinstance(user.snapshot.model.function, Network)


def test_a_word_finds_its_curve_and_the_ec50s_are_in_sight(start, csv_file):
    dose, half = np.tile(np.geomspace(0.1, 1e4, 12), 2), np.repeat([35, 420], 12)
    response = 100 * dose / (dose + half)
    user = start(csv_file(compound=np.repeat(["A", "B"], 12), dose=dose, response=response))
    panel = open_card(user)
    QTest.keyClicks(panel.entry, "peak")
    listed = {key for key, tile in panel.gallery.tiles.items() if tile.isVisible()}
    assert listed == {"gaussian", "lorentzian", "two-peaks"}
    user.type(panel.entry, "ec50")
    lines = panel.blocks["EC50"].lines
    assert [line.value for line in lines] == pytest.approx([35, 420])
    assert all(line.visibleRegion().boundingRect() == line.rect() for line in lines)
    user.click(panel.browse)
    assert all(tile.isVisible() for tile in panel.gallery.tiles.values())


def test_a_thermistor_is_calibrated_from_the_gallery(start):
    user = start(FOLDER / "thermistor.csv")
    panel = open_card(user)
    assert isinstance(user.snapshot.model.function, Network)
    user.click(panel.gallery.tiles["steinhart-hart"])
    logs = np.log(r := np.geomspace(*np.quantile(user.snapshot.dataset.x, [0, 1]), 200))
    truth = 1 / (1.129148e-3 + 2.34125e-4 * logs + 8.76741e-8 * logs**3) - 273.15
    assert np.abs(user.snapshot.model.predict(r[:, None])[:, 0] - truth).max() < 0.01
    assert not panel.gallery.isVisible() and user.workspace.scores.advice.notice is None


def test_the_gallery_works_by_keys(user, panel):
    user.click(panel.browse)
    panel.gallery.tiles["line"].setFocus()
    user.press("Down")
    user.press("Right")
    user.press("Return")
    assert user.snapshot.model.function.curve == "decay" and shown(panel) == BEST


def test_each_group_gets_its_ec50(start):
    user = start(FOLDER / "dose-response.csv")
    user.controller.do(data_edits.change_data, sigma=3)
    panel = open_card(user)
    user.click(panel.gallery.tiles["dose-response"])
    assert "Inputs" not in user.message and "categories" not in user.message
    for shared in ("", "hill"):
        if shared:
            user.click(panel.blocks[shared].more)
            user.click(panel.blocks[shared].shared, QPoint(8, 8))
        assert len(panel.lines) == 8 - bool(shared)
        for group, truth in {"control": 30, "treated": 300}.items():
            lower, upper = interval(panel.lines[f"EC50[{group}]"])
            assert truth / 2 < lower < truth < upper < 2 * truth
    user.choose(panel.group_column, "None")
    assert list(panel.lines) == ["EC50", "hill", "top", "bottom"]


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("a*exp(-k*t + c", "(", "never closed"),
        ("  a + b*ln(t - 7)", "ln(t - 7)", "undefined"),
        ("a*signal", "signal", "to predict"),
        ("a*t+" * 260, "", "at most"),
    ],
    ids=["bracket", "undefined", "target", "long"],
)
def test_a_fault_is_pointed_at_and_the_model_stays(user, panel, text, place, words):
    user.type(panel.entry, text)
    assert (panel.entry.text(), panel.entry.selectedText()) == (text, place)
    assert panel.problem.isVisible() and words in panel.problem.text()
    assert shown(panel) == BEST and not user.workspace.toast.alert
    QTest.keyClick(panel.entry, Qt.Key.Key_Escape)
    assert panel.entry.text() == DECAY and not panel.problem.isVisible()


def test_a_parameter_is_dragged_typed_and_trained_back(user, panel):
    handle = panel.lines["k"].handle
    user.drag(handle, QPoint(5, 15), QPoint(25, 15), QPoint(65, 15))
    assert user.snapshot.model.raw_theta()[1] == float(shown(panel)["k"]) > 0.09
    assert panel.refit.isVisible() and not panel.lines["k"].error.text
    user.press("Ctrl+Z")
    assert shown(panel) == BEST
    user.type(panel.lines["a"].entry, "20")
    QTest.keyClick(panel.lines["a"].entry, Qt.Key.Key_Up)
    user.settle()
    assert 20 < user.snapshot.model.raw_theta()[0] < 30
    user.train()
    assert shown(panel) == BEST
    user.press("Ctrl+R")
    assert shown(panel) != BEST
    user.click(panel.refit)
    assert shown(panel) == BEST


def test_a_parameter_is_fixed_and_bounded(user, panel):
    t, y = user.snapshot.dataset.x[:, 0], user.snapshot.dataset.y[:, 0]
    user.click(panel.blocks["k"].lock)
    user.type(panel.lines["k"].entry, "0.1")
    line = np.polyfit(np.exp(-0.1 * t), y, 1)
    assert user.snapshot.model.raw_theta() == pytest.approx(line)
    assert panel.lines["k"].error.text == "fixed"
    assert user.view("surface").trajectory.current == pytest.approx(line)
    user.click(panel.blocks["c"].more)
    user.type(panel.blocks["c"].most, "2")
    assert (shown(panel)["c"], panel.lines["c"].error.text) == ("2", "on its bound")
    user.type(panel.blocks["c"].least, "3")
    assert "below its upper" in panel.problem.text()
    user.type(panel.lines["c"].entry, "9")
    assert "within its bounds" in user.message and shown(panel)["c"] == "2"


def test_parameters_that_cannot_be_told_apart_are_named(user, panel):
    user.type(panel.entry, "a*b*exp(-k*t) + c")
    assert panel.notes.isVisible() and "cannot tell a, b apart" in panel.notes.text()


def test_a_long_search_is_cancelled_or_superseded(user, panel, monkeypatch):
    search, pause = formula_edits.search, threading.Event()

    def slow(dataset, formula, progress=float, **effort):
        while "slow" in formula.names:
            progress(0.5)
            pause.wait(0.01)
        return search(dataset, formula, progress, **effort)

    def begin():
        panel.entry.selectAll()
        QTest.keyClicks(panel.entry, "slow*t\r")
        user.until(panel.stop.isVisible)

    monkeypatch.setattr(formula_edits, "search", slow)
    begin()
    assert user.controller.wait_for(lambda one: one.run.state.function.text) == DECAY
    user.click(panel.stop)
    assert panel.entry.text() == DECAY and shown(panel) == BEST
    begin()
    user.controller.do(data_edits.exclude_rows, [0])
    user.settle()
    assert panel.entry.text() == DECAY and not panel.stop.isVisible()
    begin()
    user.type(panel.entry, "m*t + n")
    assert list(panel.lines) == ["m", "n"] and not panel.stop.isVisible()


def test_every_view_shows_it_or_says_why_not(user, panel):
    user.press("Ctrl+R")
    user.press("Right", times=3)
    user.press("Left")
    for key in VIEWS:
        assert (user.view(key).notice is None) == (key != "pieces")
        check_window(user)
    project = user.controller.wait_for(Session.project)
    assert record_gif(Session(project), frames=3).startswith(b"GIF89a")
    user.click(user.view("pieces").remedy)
    assert user.workspace.top.view.canvas.pieces and not panel.isVisible()
    runs = user.view("runs")
    click_row(user, runs.list, [item.key for item in runs.list.items].index(1))
    user.click(runs.restore)
    assert panel.isVisible() and shown(panel) == BEST


def test_one_parameter_has_no_surface(user, panel):
    user.type(panel.entry, "100*exp(-k*t)")
    view = user.view("surface")
    view.configure(plane="pair", across=1, up=0)  # as a project may ask
    assert "two parameters" in view.notice.text


def test_it_is_reopened_as_a_project_and_as_a_model(start, user, panel, tmp_path):
    user.click(panel.blocks["c"].lock)
    user.answer_file_dialog(tmp_path / "work.fitscope")
    user.press("Ctrl+S")
    user.until(lambda: not user.window.isWindowModified())
    api.save(user.controller.wait_for(Session.exporter)(), tmp_path / "model.json")
    for name in ("work.fitscope", "model.json"):
        again = start(tmp_path / name)
        again.window.rebuild()
        again.until(lambda: again.workspace.model.formula and again.controller.idle)  # noqa: B023
        other = again.workspace.model.formula
        assert shown(other) == BEST and other.blocks["c"].lock.isChecked()
        assert other.lines["k"].error.text == panel.lines["k"].error.text != ""


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_twelve_parameters_fit_the_window_and_all_can_be_reached(start, language):
    user = start(FOLDER / "thermistor.csv", language=language)
    width = user.workspace.model.width()
    panel = open_card(user)
    user.type(panel.entry, " + ".join(f"beta{i}*cos({i}*ln(x)/4)" for i in range(12)))
    user.click(panel.blocks["beta0"].more)
    assert len(panel.lines) == 12 and user.window.size().toTuple() == (1280, 720)
    assert user.workspace.model.width() == width and panel.equation.box.width <= panel.width()
    for kind in (QAbstractButton, QComboBox, QLineEdit):
        for one in filter(kind.isVisible, panel.findChildren(kind)):
            assert one.accessibleName() and one.toolTip()
            assert one.focusPolicy() & Qt.FocusPolicy.TabFocus
            assert one.mapTo(panel, one.rect().topRight()).x() < panel.width()


def written(text):
    """What is typeset, from left to right, with a bracket or a bar as |."""
    tree = Expression(text, "x", "<b>y</b>", unknowns=True).tree
    box = Typesetter(16, ["sigma1", "Vmax", "k_off"]).node(tree)
    marks = sorted(box.marks, key=lambda mark: mark[0])
    return "".join(mark.text if isinstance(mark, Glyphs) else "|" for _, _, mark in marks)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a - (b + c)", "a−|b+c|"),
        ("a - (b - c)*x", "a−|b−c|·x"),
        ("a*-b", "a·|−b|"),
        ("(-a)^2 + -a^2", "|−a|2+|−a2|"),
        ("(a^b)^c", "|ab|c"),
        ("x^(a/(b*c))", "xa/|b·c|"),
        ("2*pi*sigma1*Vmax*k_off", "2π·σ1·Vmax·koff"),
        ("(2e-7)^x", "|2×10−7|x"),
        ("`<b>y</b>`*a", "<b>y</b>·a"),
    ],
)
def test_typesetting_keeps_the_meaning(qapp, text, expected):
    assert written(text) == expected


def test_every_named_curve_is_typeset_within_the_card(qapp):
    for curve in curves().values():
        tree = Expression(curve.formula, "x", unknowns=True).tree
        assert Typesetter(13, curve.example).equation("y", tree, 250).width <= 250


def test_the_card_follows_auto_fit(user, monkeypatch):
    search = autofit.search
    monkeypatch.setattr(autofit, "search", lambda *given, **_: search(*given[:3], kind="formula"))
    card, agreed = user.workspace.model, []
    user.controller.changed.connect(
        lambda now: agreed.append(
            card.network.isVisible() == isinstance(now.model.function, Network)
        )
    )
    user.controller.do(Session.auto_fit, 600)
    user.until(lambda: user.controller.idle and user.snapshot.automatic)
    assert all(agreed) and card.formula.isVisible()
    assert all(line.error.text.startswith("±") for line in card.formula.lines.values())
    check_window(user)


def test_a_computed_column_can_be_the_input(user):
    user.controller.do(data_edits.add_column, "root", "sqrt(t_min)")
    user.settle()
    panel = open_card(user)
    user.type(panel.entry, "a*exp(-k*root^2) + c")
    assert shown(panel) == BEST
    user.type(panel.entry, "a*exp(-k*x^2) + c")
    user.choose(panel.x_column, "root")
    assert shown(panel) == BEST and panel.x_column.currentText() == "root"
    for key in VIEWS:
        user.view(key)
        check_window(user)
