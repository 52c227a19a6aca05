"""A teacher writes a lesson in the window, and a student opens its file."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.analysis.sweep import Sweep
from engine.session import edits
from engine.session.project import MAX_TEXT
from engine.session.session import Session
from engine.storage.project_file import load_project
from gui.views import VIEWS


@pytest.fixture
def teacher(start, csv_file):
    """With one step, on data of their own."""
    x = np.linspace(0, 3, 40)
    user = start(csv_file(hours=x, marks=np.sin(x)))
    user.pick(user.window.menus.learn, "Write a lesson")
    user.activate()
    write(user, "Rates")
    user.press("Tab")
    write(user, "First")
    return user


def write(user, text):
    QTest.keyClicks(QApplication.focusWidget(), text)
    user.settle()


def add(user, text):
    """Typing starts before the new step has come back from the worker."""
    QTest.mouseClick(user.workspace.lesson.editor.add, Qt.MouseButton.LeftButton)
    write(user, text)


def texts(user):
    return [step.text for step in user.snapshot.lesson.steps]


def save(user, path):
    user.answer_file_dialog(path)
    user.press("Ctrl+S")
    user.until(lambda: not user.snapshot.modified)
    return path


def test_a_student_gets_what_the_teacher_saw(teacher, start, tmp_path):
    editor = teacher.workspace.lesson.editor
    teacher.type(teacher.workspace.training.controls["learning_rate"], "0.003")
    teacher.train(30)
    seen = teacher.snapshot.state
    teacher.view("errors")
    add(teacher, "Slowly")
    teacher.type(editor.label, "Go & see")
    teacher.example("Circles")
    teacher.view("fit")
    add(teacher, "Other data")
    teacher.choose(editor.action, "One batch")
    teacher.pick(editor.more.menu(), "No scores")
    teacher.click(teacher.workspace.lesson.finish)

    student = start(save(teacher, tmp_path / "rates.fitscope"))
    card = student.workspace.lesson
    assert (card.title.text, card.text.text(), card.step) == ("Rates", "First", 0)
    assert student.snapshot.source.title == "data.csv" and not student.message
    student.click(card.next)
    assert (card.action.text(), student.workspace.top.current) == ("Go && see", "errors")
    assert not student.snapshot.state.update and not student.snapshot.modified
    student.press("PgDown")
    student.until(lambda: student.snapshot.state.update >= seen.update)
    student.controller.do(lambda session: session.rewind(seen.update))
    student.until(lambda: not student.controller.training and student.controller.idle)
    assert np.array_equal(student.snapshot.state.theta, seen.theta)
    student.press("PgDown")
    student.press("PgDown")
    assert student.snapshot.dataset.encoding.classes and student.snapshot.state.update == 1
    assert not student.workspace.scores.more.isVisible()
    student.press("PgDown")
    assert card.step == 2


def test_steps_are_updated_moved_and_deleted_and_undo_brings_all_back(teacher):
    card, editor = teacher.workspace.lesson, teacher.workspace.lesson.editor
    add(teacher, "Second")
    add(teacher, "Third")
    teacher.pick(editor.more.menu(), "Move earlier")
    assert texts(teacher) == ["First", "Third", "Second"] and card.step == 1
    teacher.click(teacher.workspace.model.to_formula)
    teacher.type(teacher.workspace.model.formula.entry, "a*sin(w*hours)")
    teacher.click(editor.renew)
    teacher.press("PgUp")
    assert teacher.snapshot.state.function.parameters > 2
    teacher.press("PgDown")
    assert teacher.snapshot.model.raw_theta().prod() == pytest.approx(1)
    for left in (["First", "Second"], ["Second"]):
        teacher.pick(editor.more.menu(), "Delete")
        assert texts(teacher) == left and editor.text.toPlainText() == left[0]
    teacher.pick(editor.more.menu(), "Delete")
    assert not card.isVisible()
    while len(teacher.snapshot.lesson.steps if teacher.snapshot.lesson else ()) < 3:
        teacher.press("Ctrl+Z")
    assert texts(teacher) == ["First", "Third", "Second"] and card.text.text() == "Third"


def test_a_step_repeats_its_authors_sweep(teacher, start, tmp_path):
    editor = teacher.workspace.lesson.editor
    assert editor.action.findText("Repeat the sweep") < 0
    teacher.controller.do(Session.sweep, Sweep({"epochs": (1, 2)}))
    teacher.settle()
    teacher.click(editor.renew)
    teacher.choose(editor.action, "Repeat the sweep")
    teacher.controller.do(edits.forget_runs, [1, 2])
    student = start(save(teacher, tmp_path / "sweep.fitscope"))
    student.press("PgDown")
    assert [run.state.epoch for run in student.snapshot.runs] == [1, 2]


def test_what_is_being_typed_outlives_a_new_look_and_a_closed_window(teacher, start):
    add(teacher, "Half a sen")
    old = teacher.workspace
    teacher.press("F5")
    teacher.until(lambda: teacher.workspace is not old and teacher.workspace.lesson.isVisible())
    QTest.keyClicks(teacher.workspace.lesson.editor.text, "tence")
    teacher.window.close()
    user = start()
    user.click(user.workspace.toast.action)
    assert user.workspace.lesson.text.text() == "Half a sentence"


def test_too_long_a_paste_is_cut_and_the_old_text_stays(teacher):
    box = teacher.workspace.lesson.editor.text
    teacher.press("Home")
    box.insertPlainText("字😀" * MAX_TEXT)
    teacher.settle()
    (text,) = texts(teacher)
    assert len(text) == MAX_TEXT and text.endswith("First") and "5,000" in teacher.message
    teacher.workspace.lesson.editor.title.insert("😀" * 50)  # the limit falls inside a pair
    teacher.settle()
    assert teacher.snapshot.lesson.title.encode().startswith("Rates😀".encode())
    height = teacher.window.height()
    teacher.click(teacher.workspace.lesson.finish)
    teacher.until(lambda: teacher.workspace.lesson.height() < 170)
    assert teacher.window.height() == height


def test_shared_words_stay_as_they_were_typed(teacher, start, tmp_path):
    editor, hostile = teacher.workspace.lesson.editor, "<img src=x><b>{0.__class__} {n:a|b}"
    teacher.type(editor.title, "Train")
    teacher.type(editor.label, "Reset")
    teacher.type(editor.text, hostile)
    student = start(save(teacher, tmp_path / "words.fitscope"), language="zh_CN")
    card = student.workspace.lesson
    assert (card.title.text, card.action.text()) == ("Train", "Reset")
    assert card.text.text() == hostile + "\n" and card.text.textFormat() == Qt.TextFormat.PlainText


def test_a_built_in_lesson_can_be_altered_and_handed_out(start, tmp_path):
    user = start(lesson=1)
    card = user.workspace.lesson
    user.click(card.edit)
    write(user, " Ask me!")
    user.click(card.finish)
    user.click(card.dismiss)
    lesson = load_project(save(user, tmp_path / "mine.fitscope")).lesson
    assert lesson.steps[0].text.endswith("find the dots. Ask me!") and not lesson.number
    assert [one.setup.source.example.name for one in lesson.steps[:2]] == ["waves", "circles"]
    user.pick(user.window.menus.learn, "This project: Regression")
    assert card.isVisible()


def test_a_students_own_work_in_the_file_is_one_click_away(teacher, start, tmp_path):
    teacher.click(teacher.workspace.lesson.finish)
    teacher.press("Right", times=3)
    theta = teacher.snapshot.state.theta
    user = start(save(teacher, tmp_path / "homework.fitscope"))
    assert not user.snapshot.state.update
    user.click(user.workspace.toast.action)
    assert np.array_equal(user.snapshot.state.theta, theta) and not user.snapshot.modified


def test_an_author_has_a_tall_plot_and_every_card(teacher):
    workspace = teacher.workspace
    teacher.window.resize(1264, 674)
    teacher.until(lambda: workspace.top.height() > 380)
    assert workspace.data.isVisible() and workspace.bottom.height() >= 220
    teacher.click(workspace.lesson.finish)
    teacher.click(workspace.lesson.dismiss)
    teacher.until(lambda: workspace.data.y() == 0 and workspace.bottom.y() > workspace.top.y())


@pytest.mark.parametrize("presentation", [False, True])
def test_a_long_step_leaves_the_window_its_size(teacher, presentation):
    QApplication.clipboard().setText("A long sentence that goes on. " * 60)
    teacher.press("Ctrl+V")
    teacher.click(teacher.workspace.lesson.finish)
    if presentation:
        old = teacher.workspace
        teacher.press("F5")
        teacher.until(lambda: teacher.workspace is not old)
    for key in VIEWS:
        teacher.view(key)
        assert teacher.window.height() == 720, key
    assert teacher.workspace.lesson.text.text().count("long") == 60


def test_an_edit_may_be_answered_after_its_editor_is_gone(teacher, qapp):
    QTest.keyClicks(QApplication.focusWidget(), "!")
    teacher.window.rebuild()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    teacher.settle()
    assert texts(teacher) == ["First!"]
