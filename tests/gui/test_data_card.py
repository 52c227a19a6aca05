"""What the data card says it has decided, and columns that are computed or weigh the rows."""

import runpy

import numpy as np
import pytest
from PySide6.QtCore import Qt

import engine
from engine.data.encoding import features
from engine.session.session import Session
from tests.gui.drawn import check_window
from tests.gui.listings import click_row, texts
from tests.gui.test_saving import save_as

A, B, C = np.random.default_rng(0).uniform(1, 5, (3, 120))


def test_a_guessed_target_invites_the_choice_until_it_is_made(start, csv_file):
    user = start()
    card = user.workspace.data
    assert not card.invitation.isVisible()
    user.open(csv_file(a=A, b=B, c=C))
    assert card.invitation.isVisible()
    user.choose(card.target, "c")
    assert not card.invitation.isVisible() and not user.snapshot.modified
    user.open(csv_file("named.csv", a=A, b=B, target=C))
    assert not card.invitation.isVisible()


def test_the_split_is_explained_once(start, csv_file):
    a, b = A[:30].repeat(4), B[:30].repeat(4)
    user = start(csv_file(a=a, b=b, y=np.sin(3 * a) + b + C / 100))
    card = user.workspace.data
    assert card.reason.isVisible() and "replicates" in card.reason.text()
    assert not card.notes.isVisible()
    user.click(card.more.handle)
    assert card.split.currentText() == "Automatic"
    user.choose(card.split, "Random rows")
    assert not card.reason.isVisible() and card.summary.text().endswith("at random")


def test_a_missing_code_is_undone_at_its_note(start, csv_file):
    a, b = (np.where(np.arange(120) % 20 == i, -9999, one) for i, one in enumerate((A, B)))
    user = start(csv_file(a=a, b=b, y=C))
    note = user.workspace.data.undoable[0]
    assert note.text.text() == "In “a”, -9999 counts as missing: 6 rows."
    user.click(note.undo)
    assert user.snapshot.settings.data.missing_codes == ((1, -9999),)
    assert "“b”" in note.text.text()


@pytest.fixture
def page(start, csv_file):
    user = start(csv_file(**{"a": A, "b c": B - 3, "spread": C / 10, "y": A**2 + B}))
    page = user.view("table").columns
    page.user = user
    return page


def test_a_wrong_formula_is_pointed_at_and_then_mended(page):
    user, editor = page.user, page.editor
    user.click(editor.opener)
    user.type(editor.formula, "1/a + nope")
    assert (editor.formula.text(), editor.formula.selectedText()) == ("1/a + nope", "nope")
    assert "»nope«" in editor.error.text() and not user.message
    editor.name.setText("inverse")
    user.type(editor.formula, "1/a")
    assert user.snapshot.source.table.columns[4].values == pytest.approx(1 / A)
    assert texts(page.list, "Name")[4] == "inverse = 1/a" and page.list.keys == [4]
    user.click(page.input)
    assert 4 in user.snapshot.settings.data.inputs
    user.press("Ctrl+Z", times=2)
    assert len(page.list.items) == 4


@pytest.mark.parametrize(
    ("index", "values"),
    list(enumerate([A**2, A * (B - 3), np.sin(A), np.log(A), np.arange(1, 121)])),
)
def test_an_offer_becomes_an_input_and_opens_no_other_file(page, index, values):
    user = page.user
    user.controller.set_pace(4, by_user=False)
    user.click(page.editor.opener)
    user.click(page.editor.offers[index])
    assert user.snapshot.source.table.columns[4].values == pytest.approx(values)
    assert texts(page.list, "Role")[4] == "Input"
    assert user.controller.pace == 4 and user.window.commands.review.isEnabled()


def test_offers_follow_the_selection(page):
    page.user.click(page.editor.opener)
    click_row(page.user, page.list, 1)
    assert not page.editor.offers[3].isEnabled()  # the logarithm, of values below zero
    page.user.click(page.editor.offers[0])
    assert page.user.snapshot.source.table.columns[4].formula == "`b c`^2"


def test_a_column_weighs_the_rows_and_another_takes_a_log_scale(page):
    user = page.user
    click_row(user, page.list, 2)
    user.pick(page.other.menu(), "Standard deviation")
    assert user.snapshot.dataset.weights == pytest.approx((C / 10) ** -2)
    assert texts(page.list, "Role")[2] == "Standard deviation"
    user.pick(page.other.menu(), "Weight")
    assert user.snapshot.dataset.weights == pytest.approx(C / 10)
    user.click(page.input)
    assert user.snapshot.dataset.weights is None and texts(page.list, "Role")[2] == "Input"
    click_row(user, page.list, 0)
    user.click(page.log)
    assert user.snapshot.settings.data.log == (0,) and texts(page.list, "Kind")[0] == "Log scale"
    user.click(page.log)
    assert not user.snapshot.settings.data.log


def test_a_product_is_ticked_undone_saved_and_exported(user, csv_file, tmp_path):
    def inputs():
        return user.snapshot.dataset.encoding.input_names

    user.example("XOR")
    card = user.workspace.data
    ticks = card.computed
    assert not ticks.isVisible()
    user.click(card.computed.handle)
    assert [one.text() for one in ticks.entries] == ["x1²", "x2²", "x1·x2", "sin x1", "sin x2"]
    place = ticks.mapTo(card, ticks.pos())
    user.click(ticks.viewport(), ticks.visualItemRect(ticks.item(2)).center())
    assert inputs() == ["x1", "x2", "x1*x2"] and ticks.mapTo(card, ticks.pos()) == place
    assert user.view("fit").current.kind == "plane"
    check_window(user)
    ticks.setFocus(Qt.FocusReason.TabFocusReason)
    user.press("Space")
    assert inputs() == ["x1", "x2"] and not user.controller.training
    user.press("Ctrl+Z")
    assert inputs()[2:] == ["x1*x2"] and ticks.item(2).checkState() == Qt.CheckState.Checked

    user.window.setFocus()
    user.press("Right", times=3)
    model, path = user.snapshot.model, tmp_path / "work.fitscope"
    save_as(user, path)
    user.example("Waves")
    user.click(card.computed.handle)
    user.open(path)
    assert ticks.isVisible() and ticks.item(2).checkState() == Qt.CheckState.Checked
    fitted, x = user.controller.wait_for(Session.exporter)(), np.column_stack([A, B])
    table = engine.read(csv_file(x1=A, x2=B), like=fitted)
    assert fitted.model.predict(features(fitted.model.encoding.inputs, table)) == pytest.approx(
        model.predict(x)
    )
    engine.save(fitted, tmp_path / "model.py")
    exported = runpy.run_path(str(tmp_path / "model.py"))
    assert exported["predict"](x) == pytest.approx(model.predict(x))
