"""Seeded sequences of whatever a user can do, while training runs.

The short run lets each action take effect before the next, so that it repeats. In a long one,
asked for with FITSCOPE_ROUNDS, the actions also overtake one another.
"""

import faulthandler
import gc
import os
import random
import sys
from collections import Counter

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QSlider,
    QToolButton,
    QWidget,
)
from shiboken6 import isValid

from engine import api
from gui import preferences
from gui.dialogs import file_dialogs
from gui.plotting.legend import HiddenSeries
from gui.views.runs.sweep_form import SweepForm
from tests.gui.drawn import check_window

KEYS = [
    *("Space", "Space", "Right", "Shift+Right", "Left", "Ctrl+R", "Ctrl+Shift+R", "Ctrl+Z"),
    *("Ctrl+Z", "Ctrl+Y", "Ctrl+Up", "Ctrl+Down", "Ctrl+O", "Ctrl+O", "Ctrl+S", "Ctrl+E", "Ctrl+P"),
    *("Ctrl+I", "Ctrl+F", "Ctrl+K", "Ctrl+L", "Ctrl+J", "F3", "PgDown", "PgDown", "PgUp", "."),
    *("Tab", "Down", *(f"Ctrl+{n}" for n in range(9))),
]
WIDGET_KEYS = ["Left", "Right", "Up", "Down", "+", "-", "Return", "Space", ",", "P"]
TEXTS = [
    *("", "0", "1", "2", "3", "7", "40", "-1", "0.5", "1e-30", "1e30", "0.1, 1, 1e9"),
    *("abc", "x^2", "label/prediction", "<b>{x}</b> %s"),
]
FORMULAS = [
    "a*x + b",
    "a*x",
    "a*exp(-k*x) + c",
    "a*b*x + c",
    "a*ln(x)",
    "a/(x - x0)",
    "y = a*x^2 + b*z",
    "exp(exp(exp(a*x)))",
    "sqrt(a - x) + floor(b*x)",
    "a*(x",
    "<b>x</b>",
]
LEFT = Qt.MouseButton.LeftButton
HANG_SECONDS = 180  # for one action, after which every thread's stack is printed


@pytest.fixture
def files(csv_file, tmp_path):
    r = np.random.default_rng(0).normal(size=(30, 80))
    days, sites = (
        np.datetime64("2024-01-01") + np.arange(80).astype("m8[D]"),
        ["<b>", "温度", "a&b", ""] * 20,
    )
    made = [
        csv_file("curve.csv", x=r[0], y=np.sin(r[0])),
        csv_file("two-rows.csv", x=[1, 2], y=[3, 5]),
        csv_file("offset.csv", x=1e9 + r[0], y=1e30 * r[1]),
        csv_file("tiny.csv", a=1e-30 * r[0], b=r[1], y=1e-30 * r[2]),
        csv_file("wide.csv", **{f"c{i}": row for i, row in enumerate(r)}),
        csv_file("mixed.csv", day=days, site=sites, x=[*r[0, 2:], "", "inf"], y=r[1], z=r[2]),
        csv_file("classes.csv", x=r[0], kind=["lone", *(["p", "q"] * 40)[1:]]),
        csv_file("doubt.csv", day=[f"0{i}/0{i + 1}/2020" for i in range(1, 8)], y=r[0, :7]),
        csv_file("hopeless.csv", x=["a"], y=["b"]),
        tmp_path / "model.json",
        tmp_path / "out.fitscope",
    ]
    api.save(api.train(api.read(made[5]), epochs=2), made[-2])
    return made


@pytest.fixture
def stderr(capfd):
    """The real one: what pytest captures is lost when a hang ends the process."""
    with capfd.disabled():
        descriptor = os.dup(sys.__stderr__.fileno())
    yield descriptor
    os.close(descriptor)


class Monkey:
    def __init__(self, user, dice):
        self.user, self.dice = user, dice

    def act(self):
        if popup := QApplication.activePopupWidget():
            self.use_menu(popup) if isinstance(popup, QMenu) else popup.close()
            return
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, QDialog) and self.dice.random() < 0.2:
            dialog.reject()
        elif not dialog and self.dice.random() < 0.3:
            features = self.use_formula, self.use_sweep, self.look_inside, self.use_lesson
            self.dice.choices(features, (3, 2, 3, 2))[0]()
        elif dialog or self.dice.random() < 0.55:
            self.operate(dialog or self.user.window)
        elif self.dice.random() < 0.15:
            self.use_menu(self.user.window.menus)
        else:
            self.press(self.dice.choice(KEYS))

    def press(self, keys):
        """A dialog may come up meanwhile, such as the one for a file that is in doubt."""
        window = self.user.window
        window.activateWindow()
        self.user.qtbot.wait(5)
        if not QApplication.activeModalWidget():
            window.setFocus()
            QTest.keySequence(window, QKeySequence(keys))

    def use_formula(self):
        """Open that side of the card; then type or pick a formula, or work on a parameter."""
        card = self.user.workspace.model
        if not (card.formula and card.formula.isVisible()):
            QTest.mouseClick(card.to_formula, LEFT)
        elif self.dice.random() < 0.4:
            card.formula.entry.selectAll()
            QTest.keyClicks(card.formula.entry, self.dice.choice(FORMULAS))
            QTest.keyClick(card.formula.entry, Qt.Key.Key_Return)
        else:
            self.operate(card)

    def use_sweep(self):
        forms = [one for one in self.user.window.findChildren(SweepForm) if one.isVisible()]
        if not forms:
            self.press("Ctrl+J")
        elif self.dice.random() < 0.4:
            QTest.mouseClick(forms[0].start, LEFT)
        else:
            self.operate(self.user.workspace.bottom)

    def look_inside(self):
        """The diagram's weights, the pages of Step, and the inputs and settings behind "More"."""
        workspace = self.user.workspace
        part = self.dice.choice(
            [workspace.network, workspace.top, workspace.training, workspace.data]
        )
        if part is workspace.top and part.current != "step":
            self.user.controller.view_requested.emit("step")
        elif part is workspace.network and part.diagram.isVisible():
            self.use_area(part.diagram)
        else:
            self.operate(part)

    def use_lesson(self):
        """Begin one or write one; then page through it, or edit it."""
        card = self.user.workspace.lesson
        if not card.isVisible():
            menus = self.user.window.menus
            menus.writing_chosen.emit() if self.dice.random() < 0.6 else self.use_menu(
                menus.lessons
            )
        elif self.dice.random() < 0.4:
            self.press("PgDown")
        else:
            self.operate(card)

    def use_menu(self, menu):
        if isinstance(menu, QMenu):
            menu.aboutToShow.emit()
        actions = [one for one in menu.actions() if one.text() and one.isEnabled()]
        action = self.dice.choice(actions) if actions else None
        if action and action.menu():
            self.use_menu(action.menu())
        elif action and action is not self.user.window.commands.quit:
            action.trigger()
        if isinstance(menu, QMenu):
            menu.close()

    def pick(self, widgets):
        """By lots that belong to the names, so that a passing message seldom changes the pick."""
        salt, seen = self.dice.random(), Counter()

        def lot(widget):
            seen[name := widget.accessibleName()] += 1
            return random.Random(f"{salt} {name} {seen[name]}").random()

        return min(widgets, key=lot)

    def operate(self, window):
        dice = self.dice
        usable = [
            one for one in window.findChildren(QWidget) if one.isVisible() and one.isEnabled()
        ]
        widget = self.pick(
            [one for one in usable if one.accessibleName() and not one.inherits("ElidedLabel")]
            or [window]
        )
        if isinstance(widget, QToolButton) and widget.menu():
            self.use_menu(widget.menu())
        elif isinstance(widget, QAbstractButton):
            QTest.mouseClick(widget, LEFT, pos=QPoint(8, widget.height() // 2))
        elif isinstance(widget, QComboBox | QSlider):
            QTest.keyClick(widget, dice.choice([Qt.Key.Key_Up, Qt.Key.Key_Down]))
        elif isinstance(widget, QLineEdit):
            widget.selectAll()
            QTest.keyClicks(widget, dice.choice(TEXTS))
            QTest.keyClick(widget, Qt.Key.Key_Return)
        elif isinstance(widget, QPlainTextEdit):
            QTest.keyClicks(widget, dice.choice(TEXTS))
        else:
            self.use_area(widget)

    def use_area(self, widget):
        """Click, drag, hover, double-click, or press some keys."""
        dice, area = self.dice, widget.viewport() if hasattr(widget, "viewport") else widget
        start, end = (
            QPoint(dice.randint(1, area.width() + 1), dice.randint(1, area.height() + 1))
            for _ in "se"
        )
        how = dice.choice(["click", "click", "drag", "drag", "hover", "double", "keys"])
        if how == "keys":
            widget.setFocus()
            for key in dice.choices(WIDGET_KEYS, k=3):
                if isValid(widget) and not QApplication.activeModalWidget():
                    QTest.keySequence(widget, QKeySequence(key))
        elif how == "hover":
            QTest.mouseMove(area, start)
        elif how == "double":
            for event in QTest.mouseClick, QTest.mouseDClick, QTest.mouseRelease:
                if isValid(area) and not QApplication.activeModalWidget():
                    event(area, LEFT, pos=start)
        else:
            end = start if isinstance(widget, QAbstractItemView) or how == "click" else end
            QTest.mousePress(area, LEFT, pos=start)
            QTest.mouseMove(area, end)
            QTest.mouseRelease(area, LEFT, pos=end)

    def check_that_nothing_is_stale(self):
        controller = self.user.controller
        self.user.until(lambda: controller.settled)  # a lesson's step may yet start training
        controller.set_training(False)
        while dialog := QApplication.activeModalWidget() or QApplication.activePopupWidget():
            dialog.close()
        controller.neuron_hovered.emit(None)
        hidden = HiddenSeries.of(controller)
        hidden.choose({key for key in hidden.keys if "class:" not in key})  # or rows are missing
        check_window(self.user)
        controller.set_training(True)


@pytest.mark.parametrize("seed", os.environ.get("FITSCOPE_SEEDS", "0 1 2").split())
def test_random_actions(
    start, files, seed, rounds, qtbot, qapp, tmp_path, monkeypatch, request, stderr
):
    dice = random.Random()

    def answer(dialog):
        dialog.deleteLater()
        saving = dialog.acceptMode() == dialog.AcceptMode.AcceptSave
        return tmp_path / f"out.{dialog.defaultSuffix()}" if saving else dice.choice(files)

    monkeypatch.setattr(file_dialogs, "_answer", answer)
    user = start()
    preferences.put("seconds", 2)
    monkey = Monkey(user, dice)
    user.press("Space")
    request.addfinalizer(faulthandler.cancel_dump_traceback_later)
    for number in range(rounds(250)):
        faulthandler.dump_traceback_later(HANG_SECONDS, exit=True, file=stderr)
        dice.seed(f"{seed} {number}")
        monkey.act()
        qtbot.wait(dice.choice([1, 1, 5, 20, 40]))
        if "FITSCOPE_ROUNDS" not in os.environ:
            user.until(lambda: user.controller.settled and user.snapshot.search is None)
        qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if number % 10 == 0:
            gc.collect(1 + (number % 100 == 0))
        if number % 10 == 9:
            monkey.check_that_nothing_is_stale()
    user.window.shut_down()
    assert user.snapshot.edits > 20
