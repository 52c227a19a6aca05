"""Keeps a copy of unsaved work every few seconds, and finds the one that a crash left behind."""

import time
from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QLockFile, QObject, QTimer

from engine.session.project import Project
from engine.session.session import Session
from engine.storage.recovery import Copy, Recovery
from engine.text import UserError, tr
from gui import preferences
from gui.controller import Notice, SessionController

INTERVAL = 3.0  # seconds, or forty times as long as the last copy took


class Autosave(QObject):
    """A window holds a lock file while it lives. One that nobody holds marks a crash."""

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self.recovery = Recovery(preferences.folder() / "recovery")
        self._controller = controller
        self._slot = 0
        self._revision = -1
        self._warned = False
        with suppress(OSError):  # then the first copy fails, and says so
            self.recovery.folder.mkdir(0o700, parents=True, exist_ok=True)
        self._lock = self._lock_of(self.recovery.owner)
        self._lock.tryLock(0)
        self._timer = QTimer(self, interval=int(1000 * INTERVAL))
        self._timer.timeout.connect(self.keep)
        self._timer.start()

    def after_crash(self) -> Copy | None:
        """The newest copy of a window that never closed. Each is reported once."""
        crashed = []
        for path in self.recovery.folder.glob("*.lock"):
            if (lock := self._lock_of(path.stem)).tryLock(0):
                crashed.append(path.stem)
                lock.unlock()
        return next((copy for copy in self.recovery.copies() if copy.owner in crashed), None)

    def keep(self) -> None:
        snapshot, slot = self._controller.snapshot, self._slot
        if snapshot.modified and snapshot.revision != self._revision:
            self._revision = snapshot.revision
            self._controller.ask(_unsaved, lambda work: self._write(work, slot))

    def set_aside(self) -> None:
        """Other work is about to be opened. It will get a slot of its own."""
        slot, self._slot = self._slot, self._slot + 1
        self._controller.ask(_unsaved, lambda work: self._write(work, slot))

    def discard(self) -> None:
        """The work is now in a project of its own."""
        slot = self._slot
        self._controller.background.run(("autosave", slot), lambda: self.recovery.discard(slot))

    def last_copy(self) -> Callable[[Session], None]:
        """What to do with the session as the window closes."""
        self._timer.stop()

        def save(session: Session) -> None:
            with suppress(UserError, OSError):
                if work := _unsaved(session):
                    self.recovery.save(work, self._slot)
            self._lock.unlock()

        return save

    def _write(self, work: Project | None, slot: int) -> None:
        def job() -> float:
            began = time.perf_counter()
            if work:
                self.recovery.save(work, slot)
            return time.perf_counter() - began

        self._controller.background.run(("autosave", slot), job, self._pace, self._warn)

    def _pace(self, seconds: float) -> None:
        self._timer.setInterval(int(1000 * max(INTERVAL, 40 * seconds)))

    def _warn(self, error: BaseException) -> None:
        if not self._warned:
            self._warned = True
            self._controller.notified.emit(
                Notice(tr("Autosave is not working. {cause}", cause=error))
            )

    def _lock_of(self, owner: str) -> QLockFile:
        lock = QLockFile(str(self.recovery.folder / f"{owner}.lock"))
        lock.setStaleLockTime(0)  # stale only once its process is gone
        return lock


def _unsaved(session: Session) -> Project | None:
    document = session.document() if session.modified else None
    return document if isinstance(document, Project) else None
