import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.gui.listings import click_row, sort_by, texts

SHIFT, CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def user(start, csv_file):
    a, b, noise = np.random.default_rng(0).normal(size=(3, 60)).round(3)
    gaps = ["" if i % 10 == 3 else value for i, value in enumerate(b)]
    kinds = ["=cmd", "<b>x</b>", "plain"] * 20
    machine = np.arange(60) % 4
    return start(csv_file(id=range(60), a=a, b=gaps, machine=machine, kind=kinds, y=a * a + noise))


def test_the_best_forty_of_many_are_chosen_in_one_step(start, csv_file):
    random = np.random.default_rng(0)
    y, good = random.normal(size=300), set(random.permutation(94)[:40].tolist())
    columns = {f"c{i}": y * (i in good) + random.normal(size=300) for i in range(94)}
    user = start(csv_file(**columns, y=y))
    page = user.view("table").columns
    sort_by(user, page.list, "Relation")
    click_row(user, page.list, 0)
    click_row(user, page.list, 39, SHIFT)
    user.pick(page.other.menu(), "Only these inputs")
    assert set(user.snapshot.settings.data.inputs) == good == set(page.list.keys)
    user.press("Ctrl+Z")
    assert len(user.snapshot.settings.data.inputs) == 94


def test_columns_show_their_kind_role_and_gaps(user):
    listing = user.view("table").columns.list
    assert texts(listing, "Kind") == ["Number"] * 4 + ["Category", "Number"]
    assert texts(listing, "Role") == ["Unused", *["Input"] * 4, "Target"]
    assert texts(listing, "Name")[0] == "id: it counts or names the rows"
    assert texts(listing, "Missing") == ["0", "0", "6", "0", "0", "0"]


def test_a_filtered_number_becomes_a_category_and_then_the_class(user):
    page = user.view("table").columns
    user.type(page.filter, "MACH")
    user.click(page.category)
    assert "machine=3" in user.snapshot.dataset.encoding.feature_names
    user.click(page.target)
    assert user.snapshot.dataset.encoding.classes == ("0", "1", "2", "3")
    user.click(page.category)
    assert user.snapshot.settings.data.task == "regression"


def test_several_targets_are_chosen_and_one_is_given_up(user):
    page = user.view("table").columns
    click_row(user, page.list, 1)
    click_row(user, page.list, 5, CONTROL)
    user.click(page.target)
    assert user.snapshot.settings.data.targets == (1, 5)
    click_row(user, page.list, 1)
    user.click(page.input)
    assert user.snapshot.settings.data.targets == (5,)
    click_row(user, page.list, 0)
    user.press("Ctrl+A")
    user.click(page.unused)
    assert "no input" in user.message and user.snapshot.settings.data.inputs == (1, 2, 3, 4)


def test_rows_are_left_out_and_brought_back(user):
    view = user.view("table")
    user.click(view.pages.buttons.button(1))
    page = view.rows
    click_row(user, page.cells, 4)
    click_row(user, page.cells, 6, SHIFT)
    user.press("Delete")
    assert user.snapshot.settings.data.excluded == (4, 5, 6)
    user.choose(page.which, "Left out")
    assert page.cells.table_model.shape[0] == 3
    click_row(user, page.cells, 1)
    user.click(page.bring_back)
    assert user.snapshot.settings.data.excluded == (4, 6)


def test_a_chosen_row_is_scrolled_to_and_copied_as_inert_text(user):
    user.controller.show_row(57)
    user.settle()
    cells = user.workspace.top.view.rows.cells
    assert cells.viewport().rect().contains(cells.visualRect(cells.currentIndex()).center())
    user.press("Ctrl+C")
    copied = QApplication.clipboard().text().split("\t")
    assert (copied[1], copied[5]) == ("57", "'=cmd")


def test_space_still_trains_after_a_click_in_a_table(user):
    click_row(user, user.view("table").columns.list, 2)
    user.press("Space")
    user.until(lambda: user.snapshot.state.update > 2)
    user.press("Space")
    assert not user.controller.training
