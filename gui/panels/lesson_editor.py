"""The controls for writing a lesson's step. Every keystroke goes to the project."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import Qt, Signal, SignalInstance
from PySide6.QtGui import QAction, QTextCursor
from PySide6.QtWidgets import QLineEdit, QMenu, QPlainTextEdit, QWidget
from shiboken6 import isValid

from engine.session import lesson_edits
from engine.session.project import (
    MAX_LABEL,
    MAX_LESSON_STEPS,
    MAX_TEXT,
    MAX_TITLE,
    Display,
    Lesson,
    LessonStep,
    StepAction,
)
from engine.text import Message, tr
from gui import theme
from gui.controller import Notice, SessionController
from gui.widgets.controls import ComboBox, button, describe, icon_button, on_keys
from gui.widgets.layout import column, label, row

LINES = 3


class ActionSpec(NamedTuple):
    name: Message
    label: Message | str = ""  # of its button, unless the author gives one


ACTIONS: dict[StepAction, ActionSpec] = {
    "": ActionSpec(Message("No button")),
    "show": ActionSpec(Message("Reveal the set-up"), Message("Show")),
    "train": ActionSpec(Message("Train from the start"), Message("Train")),
    "resume": ActionSpec(Message("Train on"), Message("Train on")),
    "batch": ActionSpec(Message("One batch"), Message("One batch")),
    "epoch": ActionSpec(Message("One epoch"), Message("One epoch")),
    "cross-validate": ActionSpec(Message("Cross-validate"), Message("Cross-validate")),
    "sweep": ActionSpec(Message("Repeat the sweep"), Message("Sweep")),
}
SCORES = {
    "all": Message("All scores"),
    "held-out": Message("One score, on training and held-out rows"),
    "training": Message("One score, on training rows"),
    "none": Message("No scores"),
}


class LessonEditor(QWidget):
    edited = Signal()  # the project has caught up with the boxes
    moved = Signal(int)  # the step on the screen now has this place
    deleted = Signal(int)  # the step at this place is to be set up in its stead

    def __init__(
        self,
        controller: SessionController,
        read_display: Callable[[], Display],
    ) -> None:
        super().__init__()
        self.pending = 0  # edits on their way: until they are back, the boxes are ahead
        self._controller, self._read_display = controller, read_display
        self._step, self._steps = 0, tuple[LessonStep, ...]()
        self.title = _line(tr("Lesson title"), tr("The title of the whole lesson"), MAX_TITLE)
        self.title.textEdited.connect(lambda text: self._send(lesson_edits.retitle, title=text))
        self.text = describe(QPlainTextEdit(tabChangesFocus=True), tr("The step's text"))
        self.text.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.text.setPlaceholderText(tr("What should the class notice in this step?"))
        self.text.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.text.document().setDocumentMargin(0)
        self.text.setFixedHeight(LINES * self.text.fontMetrics().lineSpacing() + 12)
        self.text.textChanged.connect(self._on_text)
        self.action = ComboBox(
            tr("Button"),
            tr("What this step's button, and Page Down, will do"),
        )
        self.action.chosen.connect(lambda action: self._change(action=action))
        self.label = _line(tr("Words on the button"), tr("Such as “Try a larger rate”"), MAX_LABEL)
        self.label.textEdited.connect(lambda text: self._change(label=text))
        self.renew = button(
            tr("Update step"),
            tr("Give this step the present data, model, training, views and speed. Its words stay"),
            self._update,
        )
        hint = tr("A new step after this one, with the present data, model, training and views")
        self.add = button(tr("Add step"), hint, self._add)
        self.more = icon_button("dots-bold", tr("Move, delete, or hide scores"), lambda: None)
        self.more.setPopupMode(self.more.ToolButtonPopupMode.InstantPopup)
        self.more.setMenu(menu := QMenu(self))

        def entry(text: str, run: Callable[[], object]) -> QAction:
            """Made here, since PySide 6.9 can lose hold of an action that a menu made."""
            action = QAction(text, self)
            action.triggered.connect(lambda: run())
            menu.addAction(action)
            return action

        self._earlier = entry(tr("Move earlier"), partial(self._move, -1))
        self._later = entry(tr("Move later"), partial(self._move, 1))
        entry(tr("Delete this step"), self._delete)
        menu.addSeparator()
        self._scores = {
            key: entry(str(name), partial(self._change, scores=key)) for key, name in SCORES.items()
        }
        for box in (self.title, self.text, self.label):  # so that Space trains again
            on_keys(box, [Qt.Key.Key_Escape], lambda: self.window().setFocus())
        self.fields = self.text, self.action, self.label, self.renew, self.add, self.more
        controls = row(label(tr("Button"), "muted"), *self.fields[1:], gap=4)
        layout = column(self.text, controls, gap=4)
        layout.setContentsMargins(0, 2, 0, 3)
        self.setLayout(layout)

    def display(self, lesson: Lesson, index: int) -> None:
        if not self.pending:
            self._steps = lesson.steps
            self._show(lesson.steps[index], index)
            if self.title.text() != str(lesson.title):
                self.title.setText(str(lesson.title))

    def _show(self, step: LessonStep, index: int) -> None:
        self._step = index
        if self.label.text() != str(step.label):
            self.label.setText(str(step.label))
        if self.text.toPlainText() != str(step.text):
            self.text.blockSignals(True)
            self.text.setPlainText(str(step.text))
            self.text.moveCursor(QTextCursor.MoveOperation.End)
            self.text.blockSignals(False)
        possible = (key for key in ACTIONS if key != "sweep" or step.sweep)
        self.action.set_options((key, ACTIONS[key].name) for key in possible)
        self.action.display(step.action)
        self.label.setEnabled(bool(step.action))
        self.label.setPlaceholderText(str(ACTIONS[step.action].label))
        self._earlier.setEnabled(index > 0)
        self._later.setEnabled(index + 1 < len(self._steps))
        self.add.setEnabled(len(self._steps) < MAX_LESSON_STEPS)
        for key, entry in self._scores.items():
            entry.setCheckable(True)
            entry.setChecked(key == step.scores)

    def _on_text(self) -> None:
        """What does not fit is cut from the new text, and never from what was there."""
        excess = len(self.text.toPlainText()) - MAX_TEXT
        if excess <= 0:
            self._change(text=self.text.toPlainText())
            return
        cursor = self.text.textCursor()
        cursor.setPosition(0, cursor.MoveMode.KeepAnchor)
        cursor.insertText(cursor.selectedText()[:-excess])  # which comes back here
        words = tr("A step holds {limit:,} characters. Add another for the rest.", limit=MAX_TEXT)
        self._controller.ask(lambda _: Notice(words), self._controller.warned.emit)

    def _change(self, **changes: Any) -> None:
        self._send(lesson_edits.change_step, place=self._step, **changes)

    def _update(self) -> None:
        self._send(lesson_edits.update_step, place=self._step, display=self._read_display())
        notice = Notice(tr("Step {number} now has the present set-up.", number=self._step + 1))
        self._controller.ask(lambda _: notice, self._controller.notified.emit)

    # The boxes turn to a step at once, so that the next keystroke cannot go to another.

    def _add(self) -> None:
        self._show(LessonStep(), self._step + 1)
        display = self._read_display()
        self._send(lesson_edits.add_step, self.moved, place=self._step, display=display)
        self.text.setFocus()

    def _move(self, by: int) -> None:
        self._step += by
        self._send(lesson_edits.move_step, self.moved, place=self._step - by, to=self._step)

    def _delete(self) -> None:
        place, others = self._step, [*self._steps[: self._step], *self._steps[self._step + 1 :]]
        if others:
            self._show(others[max(place - 1, 0)], max(place - 1, 0))
        self._send(lesson_edits.delete_step, self.deleted, place=place)

    def _send(
        self, edit: Callable[..., None], turn: SignalInstance | None = None, **values: Any
    ) -> None:
        def answered(_: object) -> None:
            if not isValid(self):  # the window has been rebuilt meanwhile
                return
            if turn:
                turn.emit(self._step)
            self.pending -= 1
            self.edited.emit()

        self.pending += 1
        self._controller.ask(partial(edit, **values), answered, answered)


def _line(name: str, hint: str, limit: int) -> QLineEdit:
    made = describe(QLineEdit(placeholderText=name, maxLength=limit), name, hint)
    made.setMinimumWidth(theme.px(60))
    return made
