"""Keeps a copy of unsaved work every few seconds, and finds the one that a crash left behind."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QLockFile, QObject, QTimer

from engine.session.project import Display, Project
from engine.session.session import Session
from engine.storage.files import remove_file
from engine.storage.recovery import Recovery, RecoveryCopy
from engine.text import UserError, tr
from gui import preferences
from gui.controller import Notice, SessionController

INTERVAL = 3.0  # seconds, or forty times as long as the last copy took
REMINDER = 60.0  # seconds between warnings, for as long as it fails


class Autosave(QObject):
    """A window holds a lock file while it lives. One that nobody holds marks a crash."""

    def __init__(self, controller: SessionController, display: Callable[[], Display]) -> None:
        super().__init__(controller)
        self.display = display  # reads it from the window, so only on the GUI thread
        self.recovery = Recovery(preferences.folder() / "recovery")
        self._controller = controller
        self._revision = -1  # that was copied last, or is being copied
        self._next_warning = 0.0
        with suppress(OSError):  # then the first copy fails, and says so
            self.recovery.folder.mkdir(0o700, parents=True, exist_ok=True)
        self._lock = self._lock_of(self.recovery.owner)
        self._lock.tryLock(0)
        self._timer = QTimer(self, interval=int(1000 * INTERVAL))
        self._timer.timeout.connect(self._on_timer)
        self._timer.start()

    def after_crash(self) -> RecoveryCopy | None:
        """The newest copy of a window that never closed. Each is reported once."""
        owners = [path.stem for path in self.recovery.folder.glob("*.lock")]
        crashed = [owner for owner in owners if not self._is_alive(owner)]
        return next((copy for copy in self.recovery.copies() if copy.owner in crashed), None)

    def keep(
        self, then: Callable[[float], object], otherwise: Callable[[BaseException], object]
    ) -> None:
        """Copy any unsaved work off the GUI thread. `then` is given the seconds that it took."""
        background, command = self._controller.background, partial(self.job, display=self.display())
        self._controller.ask(command, lambda job: background.run(job, job, then, otherwise))

    def job(self, session: Session, display: Display | None = None) -> Callable[[], float]:
        """For any thread: it copies the session's work as it is now, unless that is saved."""
        document = session.document() if session.modified else None
        key, revision = session.location.key, session.revision

        def copy() -> float:
            began = time.perf_counter()
            if isinstance(document, Project):
                self.recovery.save(replace(document, display=display), key, revision)
            return time.perf_counter() - began

        return copy

    def take_over(self, copy: RecoveryCopy) -> None:
        """The copy has been opened here. It goes once this window has written its own."""

        def remove(_: float) -> None:
            if copy.owner == self.recovery.owner or not self._is_alive(copy.owner):
                remove_file(copy.path)

        self.keep(remove, self._on_failure)

    def close(self, session: Session, display: Display) -> None:
        """On the worker, as the window closes. Nobody may be left to hear of a failure."""
        with suppress(UserError):
            self.job(session, display)()
        self._lock.unlock()

    def stop(self) -> None:
        self._timer.stop()

    def _on_timer(self) -> None:
        snapshot = self._controller.snapshot
        if snapshot.modified and snapshot.revision != self._revision:
            self._revision = snapshot.revision
            self._timer.stop()
            self.keep(self._on_success, self._on_failure)

    def _on_success(self, seconds: float) -> None:
        self._next_warning = 0.0
        self._timer.start(int(1000 * max(INTERVAL, 40 * seconds)))

    def _on_failure(self, error: BaseException) -> None:
        self._revision = -1
        self._timer.start()
        if time.monotonic() > self._next_warning:
            self._next_warning = time.monotonic() + REMINDER
            text = tr("Autosave is not working. {cause}", cause=error)
            self._controller.warned.emit(Notice(text))

    def _is_alive(self, owner: str) -> bool:
        """It also clears away the lock of an owner that is gone."""
        lock = self._lock_of(owner)
        free = lock.tryLock(0)
        lock.unlock()
        return not free

    def _lock_of(self, owner: str) -> QLockFile:
        lock = QLockFile(str(self.recovery.folder / f"{owner}.lock"))
        lock.setStaleLockTime(0)  # stale only once its process is gone
        return lock
