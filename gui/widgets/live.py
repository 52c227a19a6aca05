"""The base of everything that follows the run."""

import time
from collections.abc import Callable
from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from engine.session.snapshot import Snapshot
from gui.link import Link

LIGHT = 5000  # parameters: a network up to this size is quicker to draw than to hand to a thread


class Live(QWidget):
    """Shows the newest snapshot in three steps, and does nothing at all while it is hidden.

    `prepare` builds what depends only on `subject`. `measure` returns a job that computes with
    the engine and touches no widget, since it may run on another thread. `draw` shows its result.
    """

    slow = False  # whether the job always goes to another thread
    rest = 0.0  # seconds between redraws while training at a set pace
    hurried_rest = 0.0  # the same, while training flat out

    def __init__(self, link: Link) -> None:
        super().__init__()
        self.link = link
        self.snapshot = link.snapshot  # the one that was last measured
        self._subject: object = None
        self._preparing = False  # a resize on the way must not draw what is half built
        self._next_draw = 0.0
        self._asked = self._drawn = 0
        link.changed.connect(self._follow)

    def subject(self, snapshot: Snapshot) -> object:
        return snapshot.dataset, snapshot.model.network

    def applies(self, snapshot: Snapshot) -> bool:
        return True

    def prepare(self, snapshot: Snapshot) -> None:
        """Called before `measure` whenever the subject has changed."""

    def measure(self, snapshot: Snapshot) -> Callable[[], Any] | None:
        """A widget with nothing to compute shows the snapshot here, and returns None."""
        return None

    def draw(self, result: Any) -> None:
        """Never called with the result for an earlier subject."""

    def refresh(self) -> None:
        """Show the present again, as after a change to one of the widget's own controls."""
        snapshot = self.link.snapshot
        if self._preparing or not self.isVisible() or not self.applies(snapshot):
            return
        self.snapshot = snapshot
        self._asked += 1
        if (subject := self.subject(snapshot)) != self._subject:
            self._subject, self._drawn = subject, self._asked - 1
            self._preparing = True
            try:
                self.prepare(snapshot)
            finally:
                self._preparing = False
        if job := self.measure(snapshot):
            self._run(job, self._asked)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _follow(self, snapshot: Snapshot) -> None:
        now = time.perf_counter()
        resting = snapshot.busy and now < self._next_draw and self.link.pace > 4
        if self.isVisible() and not (resting and snapshot.edits == self.snapshot.edits):
            hurried_rest = self.hurried_rest if self.link.hurried else 0
            self._next_draw = now + max(self.rest, hurried_rest)
            self.refresh()

    def _run(self, job: Callable[[], Any], number: int) -> None:
        if self.slow or self.snapshot.model.network.parameters > LIGHT:
            self.link.background.run(id(self), lambda: (number, job()), self._receive)
        else:
            self._receive((number, job()))

    def _receive(self, answer: tuple[int, Any]) -> None:
        number, result = answer
        if number > self._drawn:
            self._drawn = number
            self.draw(result)
