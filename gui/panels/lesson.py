"""The card above the plots that leads through a lesson."""

from functools import partial
from typing import Any, cast

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame

from engine.session.lessons import Action, Lesson, set_up
from engine.session.session import Session
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui import theme
from gui.controller import Notice, SessionController
from gui.views import ViewTabs
from gui.widgets.controls import NoticeButton, icon_button
from gui.widgets.layout import ElidedLabel, column, label, row

LINES = 3  # of text, for which room is kept so that the plots stay still from step to step


class LessonCard(QFrame):
    """It closes by itself when other data is opened."""

    presented = Signal(bool)  # whether there is a lesson
    setup_applied = Signal()  # a lesson or one of its steps has been set up

    def __init__(self, controller: SessionController, view_tabs: ViewTabs) -> None:
        super().__init__()
        self.lesson: Lesson | None = None
        self.step = 0
        self._controller, self._view_tabs = controller, view_tabs
        self.title = ElidedLabel(theme.colors.accent, size=14, bold=True)
        self.text = label(wrap=True)
        self.text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.text.setMinimumHeight(LINES * self.text.fontMetrics().lineSpacing())
        self.action = NoticeButton("primary")
        self.action.setFixedHeight(theme.px(26))
        self.previous = icon_button(
            "caret-left-bold", tr("Previous step (Page Up)"), lambda: self._change_step(-1)
        )
        self.next = icon_button(
            "caret-right-bold", tr("Next step (Page Down)"), lambda: self._change_step(1)
        )
        QShortcut(QKeySequence("PgUp"), self, self.previous.click)
        QShortcut(QKeySequence("PgDown"), self, self.next.click)
        self.dismiss = icon_button("x", tr("Close the lesson"), lambda: self.present(None))
        self._count = label(role="muted")
        paging = row(self.previous, self._count, self.next, gap=2)
        top = row(self.title, self.action, paging, self.dismiss)
        top.addStrut(theme.px(26))
        layout = column(top, self.text, gap=2)
        layout.setContentsMargins(12, 5, 8, 5)
        self.setLayout(layout)
        self.setProperty("role", "note")
        self.setAccessibleName(tr("Lesson"))
        self.hide()
        controller.changed.connect(self._on_snapshot)

    def begin(self, lesson: Lesson) -> None:
        """Called once the lesson's work is open."""
        self.present(lesson)
        self._apply_setup(lesson)

    def present(self, lesson: Lesson | None, step: int = 0) -> None:
        self.lesson, self.step = lesson, step
        self.setVisible(lesson is not None)
        self.presented.emit(lesson is not None)
        if lesson is None:
            return
        current = lesson.steps[step]
        self.title.display(heading_of(lesson))
        self.text.setText(tr(current.text))
        self._count.setText(f"{step + 1}/{len(lesson.steps)}")
        self.previous.setEnabled(step > 0)
        self.next.setEnabled(step + 1 < len(lesson.steps))
        notice = Notice("", tr(current.label), self._act) if current.label else Notice("")
        self.action.display(notice, tr("Do what this step describes"))

    def _change_step(self, pages: int) -> None:
        self.present(self.lesson, self.step + pages)

    def _act(self) -> None:
        if lesson := self.lesson:
            step = lesson.steps[self.step]
            self._controller.ask(partial(set_up, lesson=lesson, step=step), self._apply_setup)

    def _apply_setup(self, scene: Action) -> None:
        """Apply the step's view, pace and action, which belong to the window."""
        self.setup_applied.emit()
        if self.lesson:
            self._controller.set_pace(scene.pace or self.lesson.pace, by_user=False)
        if scene.view:
            self._controller.view_requested.emit(scene.view)
        if scene.options is not None:
            cast(Any, self._view_tabs.view).configure(**scene.options)
        if scene.run == "train":
            self._controller.set_training(True)
        elif scene.run == "batch":
            self._controller.do(Session.step)

    def _on_snapshot(self, snapshot: Snapshot) -> None:
        if self.lesson and not self.lesson.is_about(snapshot.source):
            self.present(None)


def heading_of(lesson: Lesson) -> str:
    return tr("{number}. {title}", number=lesson.number, title=tr(lesson.title))
