"""The base class of the widgets that show the newest snapshot."""

import time
from collections.abc import Callable
from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from engine.session.snapshot import Snapshot
from gui.controller import SessionController

# A network up to this size is quicker to draw than to hand to a thread.
MAX_INLINE_PARAMETERS = 5000
QUICK_JOB = 0.03  # seconds. During a run, a slower one rests, or several would fill every core


class SnapshotWidget(QWidget):
    """Shows the newest snapshot in three steps, and does nothing at all while it is hidden.

    `prepare` builds what depends only on `cache_key`. `compute` returns a job that computes with
    the engine and touches no widget, since it may run on another thread. `draw` shows its result.
    """

    threaded = False  # whether the job always goes to another thread
    redraw_interval = 0.0  # seconds between redraws while training at a set pace
    full_speed_interval = 0.0  # the same, while training at full speed

    def __init__(self, controller: SessionController) -> None:
        super().__init__()
        self.controller = controller
        self.snapshot = controller.snapshot  # the one that was last measured
        self._key: object = None
        self._preparing = False  # a resize on the way must not draw what is half built
        self._next_draw = self._job_seconds = 0.0
        self._requested = self._drawn = 0
        controller.changed.connect(self._on_snapshot)

    def cache_key(self, snapshot: Snapshot) -> object:
        return snapshot.dataset, snapshot.model.function

    def applies(self, snapshot: Snapshot) -> bool:
        return True

    def prepare(self, snapshot: Snapshot) -> None:
        """Called before `compute` whenever `cache_key` has changed."""

    def compute(self, snapshot: Snapshot) -> Callable[[], Any] | None:
        """A widget with nothing to compute shows the snapshot here, and returns None."""
        return None

    def draw(self, result: Any) -> None:
        """Never called with the result for an earlier `cache_key`."""

    def refresh(self) -> None:
        """Show the present again, as after a change to one of the widget's own controls."""
        snapshot = self.controller.snapshot
        if self._preparing or not self.isVisible() or not self.applies(snapshot):
            return
        self.snapshot = snapshot
        self._requested += 1
        if (key := self.cache_key(snapshot)) != self._key:
            self._key, self._drawn, self._job_seconds = key, self._requested - 1, 0.0
            self._preparing = True
            try:
                self.prepare(snapshot)
            finally:
                self._preparing = False
        if job := self.compute(snapshot):
            self._run(job, self._requested)

    def showEvent(self, event: QShowEvent) -> None:
        try:
            self.refresh()
        except Exception as error:  # raised through Qt's change of page, it can end the process
            self.controller.failed.emit(error)

    def _on_snapshot(self, snapshot: Snapshot) -> None:
        now = time.perf_counter()
        throttled = snapshot.busy and now < self._next_draw and self.controller.pace > 4
        if self.isVisible() and not (throttled and snapshot.edits == self.snapshot.edits):
            self.refresh()
            full_speed_interval = self.full_speed_interval if self.controller.full_speed else 0
            rest = 3 * (self._job_seconds - QUICK_JOB)
            self._next_draw = now + max(self.redraw_interval, full_speed_interval, rest)

    def _run(self, job: Callable[[], Any], number: int) -> None:
        def timed() -> tuple[int, Any, float]:
            began = time.perf_counter()
            return number, job(), time.perf_counter() - began

        if self.threaded or self.snapshot.model.function.parameters > MAX_INLINE_PARAMETERS:
            self.controller.background.run(id(self), timed, self._receive)
        else:
            self._receive(timed())

    def _receive(self, answer: tuple[int, Any, float]) -> None:
        number, result, seconds = answer
        if number > self._drawn:
            self._drawn, self._job_seconds = number, seconds
            self.draw(result)
