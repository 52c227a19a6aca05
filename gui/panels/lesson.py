"""The card above the plots that leads through the project's lesson, or lets its author write it."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QFrame, QSizePolicy

import resources
from engine.session import lesson_edits
from engine.session.lessons import lesson_titles
from engine.session.project import Display, Lesson, LessonStep, Setup
from engine.session.session import Session
from engine.session.snapshot import Snapshot
from engine.text import one_line, tr
from gui import theme
from gui.controller import Notice, SessionController
from gui.panels.lesson_editor import ACTIONS, LessonEditor
from gui.views.display import DisplayKeeper
from gui.widgets.controls import NoticeButton, button, describe, icon_button
from gui.widgets.layout import ElidedLabel, column, label, row, scroll_area

MAX_LINES = 6  # of text. A longer one scrolls


@dataclass
class _Place:
    """Where the user is in the lesson. It outlives the card, in a change of theme."""

    step: int = 0
    done: bool = False  # the step's button has been pressed
    writing: bool = False
    closed: bool = False
    # What was on the screen at each step that does not set itself up, for coming back to it
    found: dict[int, tuple[Setup, Display]] = field(default_factory=dict)


class LessonCard(QFrame):
    """Turning to a step sets it up, and its button runs it. Page Down does each in turn."""

    presented = Signal(bool)  # whether a lesson is shown
    setup_applied = Signal()
    scores_chosen = Signal(str)  # ScoresShown
    lesson_requested = Signal(int)  # a built-in one, by its number
    written = Signal()

    def __init__(self, controller: SessionController, display: DisplayKeeper) -> None:
        super().__init__()
        self.lesson: Lesson | None = None  # while it is shown
        self.places: defaultdict[int, _Place] = defaultdict(_Place)  # by Location.key
        self.display = display
        self._controller, self._seen = controller, controller.snapshot
        self._turn = 0  # counts set-ups, so that one which was overtaken runs nothing
        self.title = ElidedLabel(
            theme.colors.accent, size=14 if theme.scale == 1 else 12, bold=True
        )
        self.text = label(wrap=True)
        self.text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._page = describe(scroll_area(self.text), tr("The step's text"))
        self._page.setToolTip("")
        self._page.setStyleSheet("QLabel { background: transparent; }")
        self._page.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._page.installEventFilter(self)
        self.action = NoticeButton("primary")
        self.editor = LessonEditor(controller, partial(display.read, front_only=True))
        self.editor.edited.connect(self.refresh)
        self.editor.moved.connect(self.resume)
        self.editor.deleted.connect(self.go_to)
        self.previous = icon_button(
            "caret-left-bold", tr("Previous step"), partial(self._page_by, -1)
        )
        self.next = icon_button("caret-right-bold", tr("Next step"), partial(self._page_by, 1))
        hint = tr("Change this lesson, and save it to hand it out")
        self.edit = icon_button("pencil", tr("Edit the lesson"), self.write, hint)
        self.finish = button(
            tr("Done"), tr("See the lesson as a student will"), self._finish, "primary"
        )
        self.dismiss = icon_button("x", tr("Close the lesson"), self._close)
        self._count = label(role="muted")
        for one in (self.action, self.finish, self.editor.title):
            one.setFixedHeight(theme.px(26))
        paging = row(self.previous, self._count, self.next, gap=2)
        buttons = row(self.edit, self.dismiss, self.finish, gap=2)
        top = row(self.title, self.editor.title, self.action, paging, buttons)
        top.addStrut(theme.px(26))
        layout = column(top, self._page, self.editor, gap=2)
        layout.setContentsMargins(12, 5, 8, 5)
        self.setLayout(layout)
        stops = self.editor.title, *self.editor.fields, self.previous, self.next, self.finish
        for first, second in pairwise(stops):
            self.setTabOrder(first, second)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setProperty("role", "note")
        self.setAccessibleName(tr("Lesson"))
        self._add_key(tr("Lesson: run, or go on"), "PgDown", self._advance)
        self._add_key(tr("Lesson: go back"), "PgUp", self._retreat)
        self.hide()
        controller.changed.connect(self._on_snapshot)

    @property
    def place(self) -> _Place:
        return self.places[self._controller.snapshot.location.key]

    @property
    def step(self) -> int:
        return self.place.step

    def begin(self) -> None:
        """From the first step of the open project's lesson."""
        self.place.closed = False
        self.go_to(0)

    def resume(self, step: int) -> None:
        """Show this step's words, and leave the work as it is."""
        self.place.step, self.place.done = step, False
        self.refresh()

    def write(self) -> None:
        """Edit the project's lesson. A new one has the present set-up as its first step."""

        def edit(_: object = None) -> None:
            self.place.writing, self.place.closed = True, False
            self.refresh()
            (self.editor.text if self.editor.title.text() else self.editor.title).setFocus()

        if self._controller.snapshot.lesson:
            edit()
        else:
            display = self.display.read(front_only=True)
            self._controller.ask(partial(lesson_edits.add_step, place=0, display=display), edit)

    def go_to(self, index: int) -> None:
        place, back = self.place, index <= self.place.step
        place.step, place.done = index, False
        self._page.verticalScrollBar().setValue(0)
        self.refresh()
        if not self.lesson:
            return
        step = self.lesson.steps[place.step]
        withheld = step.action == "show" and place.step > 0 and not place.writing
        if step.setup and not withheld:
            self._set_up(step.setup, step.display, from_start=step.action == "train")
        elif back and index in place.found:
            self._set_up(*place.found[index])
        else:
            display = self.display.read() if step.action == "show" else step.display
            self._set_up(None, display)
            keep = place.found.__setitem__
            self._controller.ask(
                lesson_edits.present_setup, lambda now: keep(index, (now, display))
            )

    def refresh(self) -> None:
        place, before = self.place, self.lesson
        self.lesson = lesson = None if place.closed else self._controller.snapshot.lesson
        place.writing = place.writing and lesson is not None
        self.setVisible(lesson is not None)
        if lesson or before:
            self.presented.emit(lesson is not None)
        if lesson is None:
            self.scores_chosen.emit("all")
            return
        place.step = min(max(place.step, 0), len(lesson.steps) - 1)
        step, last = lesson.steps[place.step], place.step + 1 == len(lesson.steps)
        self.scores_chosen.emit(step.scores)
        self.title.display(*[heading_of(lesson.title, lesson.number)] * 2)
        self.text.setText(str(step.text))
        self._count.setText(f"{place.step + 1}/{len(lesson.steps)}")
        self.previous.setEnabled(place.step > 0)
        self.next.setEnabled(not last or bool(self._following()))
        describe(self.next, tr("Next lesson") if last and self._following() else tr("Next step"))
        name = one_line(str(step.label or ACTIONS[step.action].label))
        notice = Notice("", name, self._act if step.action and not place.writing else None)
        self.action.display(notice, tr("Do what this step describes (Page Down)"))
        self.action.setProperty("role", "" if place.done else "primary")
        self.action.style().polish(self.action)
        for one in (self.title, self._page, self.dismiss):
            one.setHidden(place.writing)
        self.edit.setHidden(place.writing or theme.scale > 1)  # large type leaves no room
        for part in (self.editor.title, self.editor, self.finish):
            part.setVisible(place.writing)
        self.editor.display(lesson, place.step)
        self._fit_text()

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit_text()
        return False

    def _fit_text(self) -> None:
        """Room for the longest step, so that the plots stay still from one to the next."""
        if not self.lesson or self.place.writing:
            return
        metrics, box = self.text.fontMetrics(), self._page.rect()
        texts = [str(step.text)[: 300 * MAX_LINES] for step in self.lesson.steps]
        heights = [
            metrics.boundingRect(box, Qt.TextFlag.TextWordWrap, one).height() for one in texts
        ]
        self._page.setFixedHeight(min(max(heights), MAX_LINES * metrics.lineSpacing()))
        scrolls = heights[self.step] > self._page.height()
        self._page.setFocusPolicy(Qt.FocusPolicy.TabFocus if scrolls else Qt.FocusPolicy.NoFocus)

    def _add_key(self, name: str, keys: str, run: Callable[[], None]) -> None:
        action = QAction(name, self, shortcut=QKeySequence(keys), autoRepeat=False)
        action.triggered.connect(lambda: self.window().setFocus())  # which ends any typing
        action.triggered.connect(lambda: run())
        self.addAction(action)

    def _advance(self) -> None:
        if self.action.isVisible() and not self.place.done:
            self._act()
        else:
            self.next.click()

    def _retreat(self) -> None:
        self.go_to(self.step if self.place.done else max(self.step - 1, 0))

    def _page_by(self, pages: int) -> None:
        if self.lesson and self.step + pages == len(self.lesson.steps):
            self.lesson_requested.emit(self._following())
        else:
            self.go_to(self.step + pages)

    def _following(self) -> int:
        """The number of the next built-in lesson, or 0."""
        number = self.lesson.number if self.lesson and not self.place.writing else 0
        return number + 1 if number and number + 1 in lesson_titles(resources.LESSONS) else 0

    def _act(self) -> None:
        if self.lesson:
            step, self.place.done = self.lesson.steps[self.step], True
            self.refresh()
            afresh = step.action in ("show", "train")  # the others go on from the present
            setup, run = step.setup if afresh else None, partial(self._run, step)
            self._set_up(setup, step.display, run, from_start=step.action == "train")

    def _run(self, step: LessonStep) -> None:
        controller = self._controller
        if step.action in ("train", "resume"):
            controller.set_training(True)
        elif step.action in ("batch", "epoch"):
            controller.do(Session.step, epoch=step.action == "epoch")
        elif step.action == "cross-validate":
            controller.cross_validation_requested.emit(0)
        elif step.action == "sweep" and step.sweep:
            controller.do(Session.sweep, step.sweep)

    def _set_up(
        self,
        setup: Setup | None,
        display: Display,
        run: Callable[[], object] = lambda: None,
        *,
        from_start: bool = False,
    ) -> None:
        self._turn += 1
        turn = self._turn

        def apply(session: Session) -> None:
            if setup:
                lesson_edits.set_up(session, setup, from_start=from_start)

        def show(_: object) -> None:
            if turn == self._turn:
                self.setup_applied.emit()
                self.display.show(display)
                run()

        self._controller.ask(apply, show)

    def _finish(self) -> None:
        self.place.writing = False
        self.window().setFocus()
        self.refresh()
        self.written.emit()

    def _close(self) -> None:
        self.place.closed = True
        self.refresh()
        self._controller.do(lesson_edits.leave)

    def _on_snapshot(self, snapshot: Snapshot) -> None:
        before, self._seen = self._seen, snapshot
        old, new = before.lesson, snapshot.lesson
        if snapshot.location.key != before.location.key:
            self._turn += 1
        elif new is old or (new and old and (new.title, new.steps) == (old.title, old.steps)):
            return
        elif not old:
            self.place.closed = False
        elif new and not self.editor.pending:  # an undo or a redo: show what it changed
            pairs = enumerate(zip(new.steps, (*old.steps, None), strict=False))
            self.place.step = next((i for i, (a, b) in pairs if a != b), self.step)
        self.place.found.clear()
        self.refresh()


def heading_of(title: object, number: int = 0) -> str:
    words = one_line(str(title)) or tr("Lesson")
    return tr("{number}. {title}", number=number, title=words) if number else words
