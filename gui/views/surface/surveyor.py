"""Has the surface worked out on another thread, from coarse to fine."""

import time
from concurrent.futures import CancelledError
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from engine.analysis.surface.frames import Frame
from engine.analysis.surface.landscape import Landscape
from engine.analysis.surface.planes import Plane
from engine.analysis.surface.relief import SIDES, Relief, sides_for, survey
from gui.link import Link

REST = 10  # while training, rest so many times as long as the work took
SPARE = 0.005  # seconds of work that a frame has to spare, unless training is flat out


class Order(NamedTuple):
    landscape: Landscape
    plane: Plane
    frame: Frame


class Surveyor(QObject):
    surveyed = Signal(object)  # a Relief

    def __init__(self, link: Link, parent: QObject) -> None:
        super().__init__(parent)
        self._link = link
        self._wanted: Order | None = None
        self._done: Order | None = None
        self._sides: list[int] = []  # still to do for the order that is wanted
        self._fleeting = self._working = False
        self._rested = 0.0
        self._subject = object()

    @property
    def ready(self) -> bool:
        """Whether a new order could be taken up now, without holding training back."""
        return not self._working and time.perf_counter() >= self._rested

    @property
    def behind(self) -> bool:
        return self._done != self._wanted

    def want(self, order: Order | None, *, fleeting: bool = False) -> None:
        """A fleeting order is soon replaced, so it gets the coarsest mesh only."""
        if order != self._wanted:
            self._wanted, self._sides = order, sides_for(order.landscape) if order else []
        self._fleeting = fleeting
        self._go_on()

    def forget(self) -> None:
        """What is under way belongs to another subject, and must not be shown."""
        self._done, self._rested = None, 0.0
        self._subject = object()
        self.want(None)

    def _go_on(self) -> None:
        order, background = self._wanted, self._link.background
        waiting = self._fleeting and not (self.behind and self.ready)
        if order is None or self._working or waiting or not self._sides:
            return
        side, refining, subject = self._sides.pop(0), not self.behind, self._subject
        # A quick first mesh is always finished, or nothing would show during a zoom.
        dispensable = refining or (side == SIDES[0] and not self._fleeting)
        self._working = True

        def unwanted() -> bool:
            replaced = dispensable and self._wanted != order
            return background.closing or replaced or subject is not self._subject

        def job() -> tuple[object, Order, Relief, float]:
            began = time.perf_counter()
            relief = survey(*order, side, unwanted)
            return subject, order, relief, 0 if refining else time.perf_counter() - began

        background.run(id(self), job, self._deliver, self._drop)

    def _deliver(self, answer: tuple[object, Order, Relief, float]) -> None:
        """The seconds are those of a first mesh, the only kind that is made over and over."""
        subject, order, relief, seconds = answer
        self._working = False
        spare = 0 if self._link.hurried else SPARE
        self._rested = time.perf_counter() + REST * (seconds - spare)
        if subject is self._subject:
            self._done = order
            self.surveyed.emit(relief)
        self._go_on()

    def _drop(self, error: BaseException) -> None:
        self._working = False
        if isinstance(error, CancelledError):
            self._go_on()
        else:
            self._link.failed.emit(error)
