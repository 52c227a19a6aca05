"""What is typed and then refused stays to be corrected, and is marked as not in use."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.dialogs.drawing import DrawingDialog


def loss_formula(user):
    controls = user.workspace.training.controls
    user.choose(controls["loss"], "Your own formula")
    return controls["formula"]


def example_formula(user):
    user.example("Your own function")
    return user.workspace.data.example.formula


@pytest.mark.parametrize(
    ("find", "text", "reason"),
    [
        (loss_formula, "abs(label - predicton)", "“predicton” is not known"),
        (example_formula, "log(x)", "no usable value"),
        (lambda user: user.workspace.training.controls["learning_rate"], "0.o1", "not a number"),
        (lambda user: user.workspace.data.validation, "250", ""),
        (lambda user: user.workspace.network.layers[0].count, "999999", "between 1 and 4,096"),
        (lambda user: user.view("pieces").fields.numbers["w"], "1e40", "do not fit"),
    ],
)
def test_refused_text_stays_until_escape(user, find, text, reason):
    entry = find(user)
    before, settings, look = entry.text(), user.snapshot.settings, entry.grab().toImage()
    user.type(entry, text)
    assert entry.text() == text and entry.refusal and reason in entry.refusal
    assert entry.property("refused") and user.snapshot.settings == settings
    entry.setFocus()
    user.press("Esc")
    assert (entry.text(), entry.refusal) == (before, "") and entry.grab().toImage() == look


def test_a_refused_formula_outlasts_training_and_is_corrected_in_place(user):
    entry = loss_formula(user)
    user.type(entry, "abs(label - prediction")
    user.type(user.workspace.training.controls["learning_rate"], "0.01")
    user.press("Right")
    entry.setFocus()
    user.press("End")
    QTest.keyClicks(entry, ")")
    user.press("Return")
    assert user.snapshot.state.training.formula == "abs(label - prediction)" and not entry.refusal


def test_enter_tries_again_once_another_setting_allows_it(user):
    entry = example_formula(user)
    user.type(entry, "log(x)")
    user.type(user.workspace.data.example.low, "1")
    entry.setFocus()
    user.press("Return")
    assert user.snapshot.source.example.formula == "log(x)" and not entry.refusal


def test_other_data_clears_what_was_refused(user):
    entry = user.workspace.data.validation
    user.type(entry, "250")
    user.example("Line")
    assert (entry.text(), entry.refusal) == ("20 %", "")


@pytest.mark.parametrize("text", ["1..5", "1e40"])
def test_a_refused_parameter_stays_in_its_cell(user, text):
    table = user.view("step").numbers.parameters
    index = table.table_model.index(0, 0)
    user.click(table.viewport(), table.visualRect(index).center())
    user.type(table.indexWidget(index), text)
    editor = table.indexWidget(index)
    assert editor.isVisible() and editor.text() == text and editor.refusal
    user.type(editor, "1.5")
    assert user.snapshot.state.theta[0] == 1.5


def test_a_mistyped_point_is_not_added(user):
    user.example("Draw points")
    dialog = QApplication.activeModalWidget()
    assert isinstance(dialog, DrawingDialog)
    user.type(dialog.coordinates[0], "4x")
    QTest.mouseClick(dialog.add, Qt.MouseButton.LeftButton)
    assert dialog.coordinates[0].text() == "4x" and not len(dialog.points)
    assert "between 0 and 10" in dialog.error_label.text()
