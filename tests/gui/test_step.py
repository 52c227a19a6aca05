import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.session.session import Session


def read(table):
    """The numbers on show, a column at a time."""
    rows, columns = map(range, table.table_model.shape)
    cells = [[table.table_model.index(row, column).data() for row in rows] for column in columns]
    return np.char.replace(cells, "−", "-").astype(float)


def enter(user, table, row, text, key=Qt.Key.Key_Return):
    user.click(table.viewport(), table.visualRect(table.table_model.index(row, 0)).center())
    editor = QApplication.focusWidget()
    QTest.keyClicks(editor, text)
    QTest.keyClick(editor, key)
    user.until(lambda: table.state() != table.State.EditingState)
    user.settle()


def test_the_numbers_on_show_can_be_checked_by_hand_and_come_true(start):
    user = start(lesson=8)
    view = user.view("step").numbers
    enter(user, view.parameters, 0, "1.5")
    enter(user, view.parameters, 1, "-2")
    assert view.formula.toPlainText() == "y = −2 + 1.5·x"
    x, label, prediction, error, loss = read(view.batch)
    theta, g, step, new = read(view.parameters)
    assert x == pytest.approx(user.snapshot.dataset.x[user.snapshot.batch, 0], abs=1e-4)
    assert prediction == pytest.approx(1.5 * x - 2, abs=1e-3)
    assert error == pytest.approx(prediction - label, abs=1e-3)
    assert float(view.loss.text.split()[1]) == pytest.approx(loss.mean(), abs=1e-3)
    assert g == pytest.approx([2 * np.mean(error * x), 2 * np.mean(error)], abs=1e-3)
    assert step == pytest.approx(0.05 * g, abs=1e-3)
    assert new == pytest.approx(theta - step, abs=1e-3)
    promised = view.shown.new_theta
    user.press("Right")
    assert np.array_equal(user.snapshot.state.theta, promised)
    assert np.array_equal(read(view.parameters)[0], new)


@pytest.mark.parametrize("text", ["many\r", "9"])
def test_nonsense_and_escape_change_nothing(user, text):
    view, before = user.view("step").numbers, user.snapshot.edits
    enter(user, view.parameters, 0, text, Qt.Key.Key_Escape)
    assert user.snapshot.edits == before


def test_one_click_leads_to_the_blackboard_with_the_same_function(start, csv_file):
    x = np.linspace(1000, 3000, 40)
    user = start(csv_file(x=x, y=np.sqrt(x)))
    view, before = user.view("step").numbers, user.snapshot.model.predict(x[:, None])
    assert "Scaling is on" in view.note.text()
    user.click(view.blackboard)
    assert user.snapshot.model.predict(x[:, None]) == pytest.approx(before)
    assert not view.note.isVisible()
    assert read(view.batch)[0] == pytest.approx(x[user.snapshot.batch], abs=0.1)
    assert view.shown.step == pytest.approx(view.shown.rate * view.shown.g)
    user.press("Right", times=20)
    assert user.snapshot.state.update == 20
    user.press("Ctrl+Z", times=2)
    assert user.snapshot.dataset.settings.scale


def test_it_waits_for_the_auto_fit(user):
    view = user.view("step")
    user.controller.do(Session.auto_fit, 60)
    user.until(lambda: view.notice)
    user.click(view.remedy)
    assert view.numbers.shown.state.function == user.snapshot.model.function
