"""Computes the loss grid on another thread, from coarse to fine."""

import time
from concurrent.futures import CancelledError
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from engine.analysis.surface.landscape import (
    RESOLUTIONS,
    LossGrid,
    LossLandscape,
    compute_grid,
    resolutions_for,
)
from engine.analysis.surface.planes import Bounds, Plane
from gui.controller import SessionController

COOLDOWN_FACTOR = 10  # while training, wait so many times as long as the work took
SPARE = 0.005  # seconds of work that a frame has to spare, unless training is at full speed


class GridRequest(NamedTuple):
    landscape: LossLandscape
    plane: Plane
    bounds: Bounds


class LossGridLoader(QObject):
    loaded = Signal(object)  # a LossGrid

    def __init__(self, controller: SessionController, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self._wanted: GridRequest | None = None
        self._done: GridRequest | None = None
        self._resolutions: list[int] = []  # still to do for the current request
        self._transient = self._working = False
        self._cooldown_end = 0.0
        self._generation = object()

    @property
    def ready(self) -> bool:
        """Whether a new request could be taken up now, without holding training back."""
        return not self._working and time.perf_counter() >= self._cooldown_end

    @property
    def pending(self) -> bool:
        return self._done != self._wanted

    def request(self, request: GridRequest | None, *, transient: bool = False) -> None:
        """A transient request is soon replaced, so it gets the coarsest mesh only."""
        if request != self._wanted:
            self._wanted = request
            self._resolutions = resolutions_for(request.landscape) if request else []
        self._transient = transient
        self._start_next()

    def cancel(self) -> None:
        """What is under way is out of date, and must not be shown."""
        self._done, self._cooldown_end = None, 0.0
        self._generation = object()
        self.request(None)

    def _start_next(self) -> None:
        request, background = self._wanted, self._controller.background
        waiting = self._transient and not (self.pending and self.ready)
        if request is None or self._working or waiting or not self._resolutions:
            return
        resolution = self._resolutions.pop(0)
        refining, generation = not self.pending, self._generation
        # A quick first mesh is always finished, or nothing would show during a zoom.
        dispensable = refining or (resolution == RESOLUTIONS[0] and not self._transient)
        self._working = True

        def cancelled() -> bool:
            replaced = dispensable and self._wanted != request
            return background.closing or replaced or generation is not self._generation

        def job() -> tuple[object, GridRequest, LossGrid, float]:
            began = time.perf_counter()
            grid = compute_grid(*request, resolution, cancelled)
            return generation, request, grid, 0 if refining else time.perf_counter() - began

        background.run(id(self), job, self._deliver, self._drop)

    def _deliver(self, answer: tuple[object, GridRequest, LossGrid, float]) -> None:
        """The seconds are those of a first mesh, the only kind that is made over and over."""
        generation, request, grid, seconds = answer
        self._working = False
        spare = 0 if self._controller.full_speed else SPARE
        self._cooldown_end = time.perf_counter() + COOLDOWN_FACTOR * (seconds - spare)
        if generation is self._generation:
            self._done = request
            self.loaded.emit(grid)
        self._start_next()

    def _drop(self, error: BaseException) -> None:
        self._working = False
        if isinstance(error, CancelledError):
            self._start_next()
        else:
            self._controller.failed.emit(error)
