"""An ROC curve, with a mark for the threshold that can be dragged along it."""

import numpy as np
from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent

from engine.arrays import Array
from engine.text import tr
from gui import theme
from gui.plotting.items import AreaItem, LineItem, ScatterItem
from gui.plotting.plot import DragPlot
from gui.widgets.controls import ARROWS, describe

KEY_STEPS = 50  # at most, from one end of the curve to the other
MAX_DRAWN = 600  # corners


class RocPlot(DragPlot):
    moved = Signal(float)  # a threshold, during a drag
    chosen = Signal(float)

    def __init__(self) -> None:
        super().__init__(tr("ROC curve"), self._press, movable=False)
        colors = theme.colors
        self.add(LineItem(colors.border), 0).set([0, 1], [0, 1])
        self._area = self.add(AreaItem(theme.with_alpha(colors.accent, 0.08)), -1)
        self.line = self.add(LineItem(colors.accent, 2), 1)
        self.marker = self.add(ScatterItem(hollow=True), 2)
        self.marker.restyle([colors.foreground], 12, outlined=True)
        self._points, self._thresholds, self._threshold = np.empty((0, 2)), np.empty(0), 0.5
        self.dragged.connect(self._drag)
        self.released.connect(lambda: self.chosen.emit(self._threshold))
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        hint = tr(
            "Each point of the curve is one threshold. Drag the ring, or use the arrow keys, to "
            "trade rows that are missed against false alarms."
        )
        describe(self, tr("ROC curve"), hint)

    def prepare(self, positive: str) -> None:
        self.set_axis("x", tr("False positive rate"), 0, 1)
        self.set_axis("y", tr("Recall of {name}", name=positive), 0, 1)
        self.display(*np.empty((3, 0)))
        self.marker.clear()

    def display(self, false: Array, true: Array, thresholds: Array) -> None:
        """As `roc_curve` gives them. Without rows of both classes, there is no curve."""
        known = np.isfinite(false + true)
        self._points, self._thresholds = np.column_stack([false, true])[known], thresholds[known]
        drawn = self._points[self._corners(MAX_DRAWN)]
        self.line.set(*drawn.T)
        self._area.between(drawn[:, 0], np.zeros(len(drawn)), drawn[:, 1])

    def mark(self, false: float, true: float, threshold: float) -> None:
        self._threshold = threshold
        self.marker.set([false], [true])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        direction = sum(ARROWS.get(event.key(), (0, 0)))
        if not direction or not len(self.marker.points):
            super().keyPressEvent(event)
            return
        stops = self._corners(KEY_STEPS)[::direction]
        beyond = direction * (self._points[stops].sum(axis=1) - self.marker.points.sum()) > 1e-12
        if beyond.any():
            self.chosen.emit(self._thresholds[stops[beyond.argmax()]])

    def _corners(self, most: int) -> Array:
        """The indices of the points where the curve turns, thinned evenly along it."""
        if len(self._points) < 3:
            return np.arange(len(self._points))
        steps = np.diff(self._points, axis=0) > 0
        turns = (steps[1:] != steps[:-1]).any(axis=1) | steps[1:].all(axis=1)
        corners = np.flatnonzero(np.r_[True, turns, True])
        stretch = np.ceil(self._points[corners].sum(axis=1) * most / 2)
        return corners[np.r_[np.diff(stretch) > 0, True]]

    def _press(self, point: QPoint) -> bool:
        inside = self.view_box.sceneBoundingRect().contains(self.mapToScene(point))
        if inside and len(self._points):
            self._drag(point)
        return inside and len(self._points) > 0

    def _drag(self, point: QPoint) -> None:
        if len(self._points):
            offsets = self._points - self.map_to_plot(point).toTuple()
            nearest = np.hypot(*(offsets / self.view_box.viewPixelSize()).T).argmin()
            self.moved.emit(self._thresholds[nearest])
