"""Work is dropped only when its owner has saved it or agreed."""

import numpy as np
import pytest
from PySide6.QtWidgets import QMessageBox

from engine.storage import recovery
from engine.storage.project_file import load_project
from engine.text import UserError
from gui.dialogs.recovery import RecoveryDialog

X = np.linspace(0, 3, 60)


@pytest.fixture
def data(csv_file):
    return lambda name="a.csv": csv_file(name, x=X, y=np.sin(X))


def save_as(user, path):
    user.answer_file_dialog(path)
    user.press("Ctrl+S")
    user.until(lambda: not user.window.isWindowModified())


def question(user):
    user.until(lambda: any(box.isVisible() for box in user.window.findChildren(QMessageBox)))
    return next(box for box in user.window.findChildren(QMessageBox) if box.isVisible())


def answer(user, words):
    buttons = question(user).buttons()
    user.click(next(one for one in buttons if words in one.text().replace("&", "")))
    user.qtbot.wait(20)
    user.settle()


def titles(user):
    return sorted(copy.title for copy in user.window.autosave.recovery.copies())


def test_one_window_does_not_save_over_another_unasked(start, data, tmp_path):
    first, path = start(data()), tmp_path / "work.fitscope"
    first.press("Right")
    save_as(first, path)
    second = start(path)
    first.press("Right", times=4)
    first.press("Ctrl+S")
    second.press("Right")
    second.press("Ctrl+S")
    assert "has changed" in question(second).text()
    answer(second, "Cancel")
    assert load_project(path).run.state.update == 5
    second.press("Ctrl+S")
    answer(second, "Replace")
    assert load_project(path).run.state.update == 2


def test_on_a_full_disk_it_warns_and_asks_before_closing_or_opening(start, data, monkeypatch):
    def full(project, path):
        raise UserError("Cannot write {path}: {cause}.", path=path, cause="No space left")

    monkeypatch.setattr(recovery, "save_project", full)
    user = start(data())
    user.press("Right")
    user.until(lambda: "Autosave is not working" in user.message)
    for leave in (lambda: user.press("Ctrl+Q"), lambda: user.example("Line")):
        leave()
        assert "No space left" in question(user).text()
        answer(user, "Cancel")
        assert user.window.isVisible() and user.snapshot.state.update == 1
    user.press("Ctrl+Q")
    answer(user, "Discard")
    user.until(lambda: not user.window.isVisible())


def test_saving_one_file_leaves_the_copy_of_another(start, data, tmp_path):
    user = start(data("a.csv"))
    user.press("Right")
    user.open(data("b.csv"))
    user.press("Right")
    user.until(lambda: titles(user) == ["a.csv", "b.csv"])
    user.press("Ctrl+Z", times=2)
    assert user.snapshot.source.title == "a.csv"
    save_as(user, tmp_path / "a")
    assert titles(user) == ["b.csv"]


def test_many_unsaved_files_all_stay_until_they_are_removed(user, data):
    for i in range(13):
        user.open(data(f"{i}.csv"))
        user.press("Right")
    user.example("Line")
    assert len(titles(user)) == 13
    user.pick(user.window.menus.unsaved, "All unsaved")
    dialog = user.window.findChild(RecoveryDialog)
    dialog.table.selectRow(0)
    user.click(dialog.remove)
    answer(user, "Remove")
    assert len(titles(user)) == 12 and "12.csv" not in titles(user)
    dialog.table.selectRow(11)
    user.click(dialog.restore)
    user.until(lambda: "is back" in user.message)
    user.settle()
    assert (user.snapshot.source.title, user.snapshot.state.update) == ("0.csv", 1)
    assert titles(user).count("0.csv") == 1


def test_an_edited_project_is_asked_about_before_another_file_opens(start, data, tmp_path):
    user = start(data())
    user.press("Right")
    save_as(user, tmp_path / "work")
    user.press("Right")
    user.open(data("b.csv"))
    assert user.snapshot.source.title == "a.csv"
    answer(user, "Save")
    user.until(lambda: user.snapshot.source.title == "b.csv")
    assert load_project(tmp_path / "work.fitscope").run.state.update == 2


def test_a_name_with_a_point_in_it_gets_the_suffix(start, data, tmp_path):
    user = start(data())
    user.press("Right")
    save_as(user, tmp_path / "lr 0.01")
    (tmp_path / "lr 0.01.fitscope").rename(tmp_path / "lr 0.01")
    assert start(tmp_path / "lr 0.01").snapshot.state.update == 1
