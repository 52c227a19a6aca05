"""The main window: it holds the parts together, and shows what the user must be told."""

import traceback
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QMessageBox, QStatusBar

import resources
from engine.session import edits, lessons
from engine.session.session import Session
from engine.session.snapshot import Snapshot
from engine.text import UserError, number, tr
from engine.training.trainer import Stop
from gui import preferences
from gui.actions import Actions
from gui.autosave import Autosave
from gui.dialogs.crash import CrashDialog
from gui.files import Files
from gui.link import Link, Offer
from gui.menus import Menus
from gui.panels.status import StatusLine
from gui.toolbar import Toolbar
from gui.workspace import Workspace


class Window(QMainWindow):
    look_changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.link = link = Link(session)
        link.setParent(self)
        self.autosave = Autosave(link)
        self.files = Files(self, link, self.autosave)
        self._seen = link.snapshot
        self._may_close = self._closed = False
        self.setAcceptDrops(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setStatusBar(QStatusBar(sizeGripEnabled=False))
        self.resize(self.screen().availableSize().boundedTo(QSize(1440, 860)))
        self.restoreGeometry(preferences.get("geometry", QByteArray()))
        self._build()
        link.changed.connect(self._follow)
        link.failed.connect(self.report)
        link.told.connect(self._tell)
        link.warned.connect(self._warn)

    def rebuild(self) -> None:
        """Make every part anew, in the present theme and language. The work is untouched."""
        old = self.workspace
        old.remember_layout()
        for part in (old, self.toolbar, self.status):
            part.hide()
            part.deleteLater()
        self._build()
        self.workspace.lesson.present(old.lesson.lesson, old.lesson.step)
        for deck in (old.top, old.bottom):
            self.link.view_wanted.emit(deck.current)

    def start_lesson(self, number: int) -> None:
        lesson = lessons.read_lesson(resources.LESSONS, number)
        self.files.replace(
            partial(lessons.begin, lesson=lesson), lambda _: self.workspace.lesson.begin(lesson)
        )

    def _build(self) -> None:
        self.workspace = Workspace(self.link)
        self.setCentralWidget(self.workspace)
        self.commands = Actions(self.workspace, self.link, self.files)
        self.menus = Menus(self.link, self.commands, self.files, self.autosave.recovery)
        self.menus.look_changed.connect(self.look_changed, Qt.ConnectionType.QueuedConnection)
        self.menus.enlarged.connect(self.workspace.enlarge)
        self.menus.lesson_chosen.connect(self.start_lesson)
        self.setMenuBar(self.menus)
        self.toolbar = Toolbar(self.link, self.commands, self.menus.examples, self.menus.lessons)
        self.addToolBar(self.toolbar)
        self.status = StatusLine(self.link)
        self.statusBar().addPermanentWidget(self.status, 1)
        self._retitle(self.link.snapshot)
        self.setFocus()

    def report(self, error: BaseException) -> None:
        if isinstance(error, UserError):
            self._warn(Offer(str(error)))
        elif isinstance(error, MemoryError):
            self._warn(Offer(tr("There is not enough memory for this.")))
        else:
            traceback.print_exception(error)
            if not self.findChild(CrashDialog):
                CrashDialog(self, self.link, error).open()

    def _tell(self, offer: Offer) -> None:
        self.workspace.toast.tell(offer)

    def _warn(self, offer: Offer) -> None:
        self.workspace.toast.tell(offer, alert=True)

    def _follow(self, snapshot: Snapshot) -> None:
        before, self._seen = self._seen, snapshot
        if snapshot.edits != before.edits:
            self.workspace.toast.hide()
        self._retitle(snapshot)
        if snapshot.stop is Stop.DIVERGED and snapshot.notice is not before.notice:
            rate = float(f"{snapshot.state.training.learning_rate / 10:.3g}")
            label = tr("Go on at {rate}", rate=number(rate))
            self._warn(Offer(str(snapshot.notice), label, partial(self._go_on_at, rate)))
        elif before.search is not None and snapshot.search is None and snapshot.notice:
            self._tell(Offer(str(snapshot.notice)))

    def _go_on_at(self, rate: float) -> None:
        self.link.do(edits.change_training, learning_rate=rate)
        self.link.set_training(True)

    def _retitle(self, snapshot: Snapshot) -> None:
        name = snapshot.project.name if snapshot.project else snapshot.source.title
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
        """Only a project with unsaved changes is asked about. All other work is kept unasked."""
        snapshot = self.link.snapshot
        if snapshot.project and snapshot.modified and not self._may_close:
            event.ignore()
            self._ask_to_save(snapshot.project)
        elif not self._closed:
            self.workspace.remember_layout()
            preferences.put("geometry", self.saveGeometry())
            self.shut_down()

    def shut_down(self) -> None:
        if not self._closed:
            self._may_close = self._closed = True
            self.link.close(self.autosave.last_copy())

    def _ask_to_save(self, project: Path) -> None:
        buttons = QMessageBox.StandardButton
        box = QMessageBox(self)
        box.setWindowTitle("FitScope")
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(tr("Save the changes to {name}?", name=project.name))
        box.setStandardButtons(buttons.Save | buttons.Discard | buttons.Cancel)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.button(buttons.Save).clicked.connect(lambda: self.files.save(then=self._close_anyway))
        box.button(buttons.Discard).clicked.connect(
            self._close_anyway, Qt.ConnectionType.QueuedConnection
        )
        box.open()

    def _close_anyway(self) -> None:
        self._may_close = True
        self.close()
