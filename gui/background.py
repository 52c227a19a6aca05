"""Slow work, kept off the GUI thread. Of the requests with one key, the newest wins."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

import shiboken6
from PySide6.QtCore import QObject, Qt, QTimer, Signal

T = TypeVar("T")


@dataclass(frozen=True)
class _Job:
    job: Callable[[], Any]
    then: Callable[[Any], object]
    otherwise: Callable[[BaseException], object]


class BackgroundJobs(QObject):
    failed = Signal(object)
    _finished = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.closing = False  # long jobs look at this, and give up
        self._pool = ThreadPoolExecutor(4, "background")
        self._running: dict[Hashable, tuple[_Job, Future[Any]]] = {}
        self._waiting: dict[Hashable, _Job] = {}
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        # Jobs start once the frame that asked for them is painted, or they would take its core.
        self._starter = QTimer(
            self, singleShot=True, interval=2, timerType=Qt.TimerType.PreciseTimer
        )
        self._starter.timeout.connect(self._start)

    @property
    def idle(self) -> bool:
        return not (self._running or self._waiting)

    def run(
        self,
        key: Hashable,
        job: Callable[[], T],
        then: Callable[[T], object] = lambda _: None,
        otherwise: Callable[[BaseException], object] | None = None,
    ) -> None:
        """`job` runs on another thread and must not touch Qt; the other two run on this one.

        A job that has started is finished and delivered; one that still waits is replaced.
        """
        if not self.closing:
            self._waiting[key] = _Job(job, then, otherwise or self.failed.emit)
            if not self._starter.isActive():
                self._starter.start()

    def close(self) -> None:
        self._start()  # a file may be waiting to be written
        self.closing = True
        self._pool.shutdown()
        self._running.clear()
        self._waiting.clear()

    def _start(self) -> None:
        for key in [key for key in self._waiting if key not in self._running]:
            request = self._waiting.pop(key)
            future = self._pool.submit(request.job)
            self._running[key] = request, future
            future.add_done_callback(lambda _: self._finished.emit(None))

    def _deliver(self) -> None:
        for key in [key for key, (_, future) in self._running.items() if future.done()]:
            if key not in self._running:  # delivered meanwhile, from a dialog's own event loop
                continue
            request, future = self._running.pop(key)
            self._starter.start()
            if error := future.exception():
                call_if_alive(request.otherwise, error)
            else:
                call_if_alive(request.then, future.result())


def call_if_alive(callback: Callable[[Any], object], value: object) -> None:
    """A method's widget may have been deleted while the work was under way."""
    if shiboken6.isValid(getattr(callback, "__self__", None)):
        callback(value)
