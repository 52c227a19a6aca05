"""The race of the optimisers: run on another thread, then played back."""

import time
from concurrent.futures import CancelledError

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from engine.analysis.surface.landscape import LossLandscape
from engine.analysis.surface.planes import Plane
from engine.analysis.surface.trajectory import OptimizerPath, race
from engine.arrays import Array
from engine.text import number, tr
from engine.training.optimizers import OPTIMIZERS
from engine.training.state import State
from gui import theme
from gui.controller import FRAME_MS, SessionController
from gui.plotting.legend import LegendEntry
from gui.views.surface.painting import Polyline

SECONDS = 6.0
COLORS = (7, 1, 2, 3, 0)  # of the theme's series, chosen to stand out from the surface


class RacePlayer(QObject):
    started = Signal()  # the paths are known
    moved = Signal()

    def __init__(self, controller: SessionController, parent: QObject) -> None:
        super().__init__(parent)
        self.paths: list[OptimizerPath] = []
        self.update = 0  # how far the playback has come
        self.entry: tuple[LossLandscape, State, Plane] | None = None
        self._controller = controller
        self._began = 0.0
        self._timer = QTimer(self, interval=FRAME_MS)
        self._timer.timeout.connect(self._play)

    def start(self, landscape: LossLandscape, state: State, plane: Plane) -> None:
        """Does nothing if this very race is already on."""
        if (entry := (landscape, state, plane)) == self.entry:
            return
        self.stop()
        self.entry, background = entry, self._controller.background

        def job() -> tuple[object, list[OptimizerPath]]:
            try:
                return entry, race(*entry, lambda: background.closing or self.entry is not entry)
            except CancelledError:
                return None, []

        background.run(id(self), job, self._start_playback)

    def stop(self) -> None:
        self.entry, self.paths = None, []
        self._timer.stop()

    def points(self) -> Array:
        return np.vstack([np.empty((0, 2)), *(path.points for path in self.paths)])

    def polylines(self, hidden: set[str]) -> list[Polyline]:
        """Each is thinner than the one below, since they often run close together."""
        return [
            Polyline(path.points[: self.update + 1], _color(i), 2.6 - 0.4 * i, 11 - 1.5 * i)
            for i, path in enumerate(self.paths)
            if _key(path) not in hidden
        ]

    def legend_entries(self) -> list[LegendEntry]:
        return [
            LegendEntry(self._standing_text(path), _color(i), "dot", _key(path))
            for i, path in enumerate(self.paths)
        ]

    def _standing_text(self, path: OptimizerPath) -> str:
        name = " = ".join(str(OPTIMIZERS[key].name) for key in path.optimizers)
        if self.update >= len(path.losses):
            return tr("{optimiser} diverged", optimiser=name)
        return f"{name} {number(path.losses[self.update], 3)}"

    def _start_playback(self, answer: tuple[object, list[OptimizerPath]]) -> None:
        if answer[1] and answer[0] is self.entry:
            self.paths, self.update, self._began = answer[1], 0, time.perf_counter()
            self._timer.start()
            self.started.emit()

    def _play(self) -> None:
        """Slowly at first, where the optimisers differ most."""
        share = min((time.perf_counter() - self._began) / SECONDS, 1)
        last = max(len(path.points) - (0 if path.diverged else 1) for path in self.paths)
        self.update = round(last * share**2)
        if share == 1:
            self._timer.stop()
        self.moved.emit()


def _key(path: OptimizerPath) -> str:
    return f"optimizer:{path.optimizers[0]}"


def _color(index: int) -> str:
    return theme.colors.nth(COLORS[index % len(COLORS)])
