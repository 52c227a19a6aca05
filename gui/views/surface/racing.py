"""The race of the optimisers: run on another thread, then played back."""

import time
from concurrent.futures import CancelledError

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from engine.analysis.surface.landscape import Landscape
from engine.analysis.surface.planes import Plane
from engine.analysis.surface.race import Lane, race
from engine.arrays import Array
from engine.text import number, tr
from engine.training.optimizers import OPTIMIZERS
from engine.training.state import State
from gui import theme
from gui.link import FRAME_MS, Link
from gui.views.surface.overlay import Trail
from gui.widgets.legend import Key

SECONDS = 6.0
COLORS = (7, 1, 2, 3, 0)  # of the theme's series, chosen to stand out from the surface


class Racing(QObject):
    lined_up = Signal()  # the lanes are known
    moved = Signal()

    def __init__(self, link: Link, parent: QObject) -> None:
        super().__init__(parent)
        self.lanes: list[Lane] = []
        self.update = 0  # how far the playback has come
        self.entry: tuple[Landscape, State, Plane] | None = None
        self._link = link
        self._began = 0.0
        self._timer = QTimer(self, interval=FRAME_MS)
        self._timer.timeout.connect(self._play)

    def start(self, landscape: Landscape, state: State, plane: Plane) -> None:
        """Does nothing if this very race is already on."""
        if (entry := (landscape, state, plane)) == self.entry:
            return
        self.stop()
        self.entry, background = entry, self._link.background

        def job() -> tuple[object, list[Lane]]:
            try:
                return entry, race(*entry, lambda: background.closing or self.entry is not entry)
            except CancelledError:
                return None, []

        background.run(id(self), job, self._line_up)

    def stop(self) -> None:
        self.entry, self.lanes = None, []
        self._timer.stop()

    def places(self) -> Array:
        return np.vstack([np.empty((0, 2)), *(lane.places for lane in self.lanes)])

    def trails(self) -> list[Trail]:
        """Each is thinner than the one below, since they often run close together."""
        return [
            Trail(lane.places[: self.update + 1], _color(i), 2.6 - 0.4 * i, 11 - 1.5 * i)
            for i, lane in enumerate(self.lanes)
        ]

    def keys(self) -> list[Key]:
        return [Key(self._standing(lane), _color(i), "dot") for i, lane in enumerate(self.lanes)]

    def _standing(self, lane: Lane) -> str:
        name = " = ".join(str(OPTIMIZERS[key].name) for key in lane.optimizers)
        if self.update >= len(lane.losses):
            return tr("{optimiser} diverged", optimiser=name)
        return f"{name} {number(lane.losses[self.update], 3)}"

    def _line_up(self, answer: tuple[object, list[Lane]]) -> None:
        if answer[1] and answer[0] is self.entry:
            self.lanes, self.update, self._began = answer[1], 0, time.perf_counter()
            self._timer.start()
            self.lined_up.emit()

    def _play(self) -> None:
        """Slowly at first, where the runners differ most."""
        share = min((time.perf_counter() - self._began) / SECONDS, 1)
        last = max(len(lane.places) - (0 if lane.diverged else 1) for lane in self.lanes)
        self.update = round(last * share**2)
        if share == 1:
            self._timer.stop()
        self.moved.emit()


def _color(index: int) -> str:
    return theme.colors.nth(COLORS[index % len(COLORS)])
