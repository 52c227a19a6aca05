"""The main window: it holds the parts together, and shows what the user must be told."""

import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QStatusBar

import resources
from engine.session import edits, lesson_edits, lessons
from engine.session.project import Display, Project
from engine.session.session import Session
from engine.session.snapshot import Snapshot
from engine.text import UserError, joined, number, tr
from engine.training.trainer import Stop
from gui import preferences, theme
from gui.actions import Actions
from gui.autosave import Autosave
from gui.controller import Notice, SessionController
from gui.cross_validation import FormulaScorer, cross_validate
from gui.dialogs.crash import CrashDialog
from gui.files import Files
from gui.menus import MenuBar
from gui.panels.status import StatusLine
from gui.toolbar import Toolbar
from gui.widgets.controls import LineEdit
from gui.widgets.layout import fit_to_screen
from gui.workspace import Workspace


class MainWindow(QMainWindow):
    appearance_changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.controller = controller = SessionController(session)
        controller.setParent(self)
        self.autosave = Autosave(controller, self._read_display)
        self.files = Files(self, controller, self.autosave)
        self.files.project_opened.connect(self._on_project_opened)
        self.files.recovered.connect(self._show_display)
        self._scorer = FormulaScorer(controller)
        self._seen = controller.snapshot
        self._may_close = self._closed = False
        self.setAcceptDrops(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setStatusBar(QStatusBar(sizeGripEnabled=False))
        fit_to_screen(self, QSize(1440, 860))
        self.restoreGeometry(preferences.get("geometry", QByteArray()))
        self._build()
        controller.changed.connect(self._on_snapshot)
        controller.failed.connect(self.report)
        controller.notified.connect(self._notify)
        controller.cross_validation_requested.connect(partial(cross_validate, self, controller))
        controller.warned.connect(self._warn)

    def rebuild(self, change: Callable[[], object] = lambda: None) -> None:
        """Make every part anew, after a change of theme or language. The work is untouched."""
        display, places = self._read_display(), self.workspace.lesson.places
        self.workspace.remember_layout()
        for part in (self.workspace, self.toolbar, self.status):
            part.hide()
            part.deleteLater()
            QApplication.sendPostedEvents(part, QEvent.Type.DeferredDelete)  # or it is restyled
        change()
        self._build()
        self.workspace.lesson.places = places
        self.workspace.lesson.refresh()
        self.workspace.display.show(replace(display, pace=0))
        for new in (self.toolbar, self.workspace):
            new.show()  # Qt would first paint the window without them

    def start_lesson(self, number: int) -> None:
        lesson = lessons.read_lesson(resources.LESSONS, number)
        self.files.replace(
            partial(lesson_edits.begin, lesson=lesson), lambda _: self.workspace.lesson.begin()
        )

    def _read_display(self) -> Display:
        return replace(self.workspace.display.read(), step=self.workspace.lesson.step)

    def _show_display(self, display: Display | None) -> None:
        if display:
            self.workspace.display.show(display)
            self.workspace.lesson.resume(display.step)

    def _on_project_opened(self, project: Project, display: Display | None) -> None:
        """A lesson starts at its first step. Any other work in its file is one click away."""

        def offer(_: object) -> None:
            words = tr("This project opens at the first step of its lesson.")
            self._notify(Notice(words, tr("Back to the saved work"), go_back))

        def go_back() -> None:
            self.controller.ask(
                partial(lesson_edits.restore, project=project),
                lambda _: self._show_display(display),
            )

        if not project.lesson:
            self._show_display(display)
            return
        self.workspace.lesson.begin()
        if lesson_edits.has_other_work(project):
            self.controller.ask(lambda _: None, offer)

    def _offer_to_save(self) -> None:
        if self.controller.snapshot.modified:
            words = tr("The project's one file holds the lesson and its data, to hand out.")
            self._notify(Notice(words, tr("Save project"), self.files.saving.save))

    def _follow_lesson(self) -> None:
        self.files.keeps_lesson = self.workspace.lesson.place.writing

    def _build(self) -> None:
        self.setStyleSheet(theme.style_sheet())
        self.workspace = Workspace(self.controller)
        self.setCentralWidget(self.workspace)
        self.commands = Actions(self.workspace, self.controller, self.files)
        self.menus = MenuBar(self.controller, self.commands, self.files, self.autosave.recovery)
        self.menus.appearance_changed.connect(
            self.appearance_changed, Qt.ConnectionType.QueuedConnection
        )
        self.menus.maximized.connect(self.workspace.maximize_upper_view)
        self.menus.layout_reset.connect(self.workspace.reset_layout)
        self.workspace.maximized_changed.connect(self.menus.maximize.setChecked)
        self.menus.lesson_chosen.connect(self.start_lesson)
        card = self.workspace.lesson
        self.menus.own_lesson_chosen.connect(card.begin)
        self.menus.writing_chosen.connect(card.write)
        card.lesson_requested.connect(self.start_lesson)
        card.presented.connect(self._follow_lesson)
        card.written.connect(self._offer_to_save)
        self.setMenuBar(self.menus)
        self.toolbar = Toolbar(
            self.controller,
            self.commands,
            self.menus.examples,
            self.menus.lessons,
            self.menus.auto_fit,
        )
        self.addToolBar(self.toolbar)
        self.status = StatusLine(self.controller, self.workspace.toast)
        self.statusBar().addPermanentWidget(self.status, 1)
        self._retitle(self.controller.snapshot)
        self.setFocus()

    def report(self, error: BaseException) -> None:
        if isinstance(error, UserError):
            self._warn(Notice(str(error)))
        elif isinstance(error, MemoryError):
            self._warn(Notice(tr("There is not enough memory for this.")))
        else:
            traceback.print_exception(error)
            if not self.findChild(CrashDialog):
                CrashDialog(self, self.controller, error).open()

    def _notify(self, notice: Notice) -> None:
        self.workspace.toast.show_notice(notice)

    def _warn(self, notice: Notice) -> None:
        self.workspace.toast.show_notice(notice, alert=True)

    def _on_snapshot(self, snapshot: Snapshot) -> None:
        before, self._seen = self._seen, snapshot
        if snapshot.edits != before.edits:
            self.workspace.toast.hide()
        if snapshot.source.title != before.source.title:
            for entry in self.workspace.findChildren(LineEdit):
                entry.revert()  # what was refused belongs to the data that was open
        if snapshot.location.key != before.location.key and self.controller.runs_large:
            self.controller.view_requested.emit("loss")  # or the new data would be out of sight
        self._retitle(snapshot)
        if snapshot.stop is Stop.DIVERGED and snapshot.verdict is not before.verdict:
            rate = float(f"{snapshot.state.training.learning_rate / 10:.3g}")
            label = tr("Go on at {rate}", rate=number(rate))
            self._warn(Notice(str(snapshot.verdict), label, partial(self._go_on_at, rate)))
        elif before.search is not None and snapshot.search is None and snapshot.searched:
            if outcome := joined(snapshot.verdict, snapshot.notice):
                show = partial(self.controller.view_requested.emit, "runs")
                hidden = len(snapshot.tried) > 1 and self.workspace.bottom.current != "runs"
                self._notify(Notice(str(outcome), tr("What was tried"), show if hidden else None))
        elif snapshot.notice and snapshot.notice is not before.notice:
            self._notify(Notice(str(snapshot.notice)))

    def _go_on_at(self, rate: float) -> None:
        self.controller.do(edits.change_training, learning_rate=rate)
        self.controller.set_training(True)

    def _retitle(self, snapshot: Snapshot) -> None:
        path = snapshot.location.path
        name = path.name if path else snapshot.source.title
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – FitScope")
        self.setWindowModified(snapshot.modified)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        local = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        if local:
            self.files.open(Path(local[0]))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not (self._may_close or self.files.saving.may_close(self._close_anyway)):
            event.ignore()
        elif not self._closed:
            self.workspace.remember_layout()
            preferences.put("geometry", self.saveGeometry())
            self.shut_down()

    def shut_down(self) -> None:
        if not self._closed:
            self._may_close = self._closed = True
            self.autosave.stop()
            self.controller.close(partial(self.autosave.close, display=self._read_display()))

    def _close_anyway(self) -> None:
        self._may_close = True
        self.close()
