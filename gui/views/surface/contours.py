"""The surface seen from above, as a contour map on which the parameters can be set."""

from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from engine.analysis.surface.frames import Frame
from engine.analysis.surface.relief import Relief
from engine.arrays import Array
from engine.text import tr
from gui import theme
from gui.views.surface.overlay import Overlay
from gui.views.surface.painting import Projection, paint_basins, paint_focus, paint_overlay
from gui.widgets.axis import signed
from gui.widgets.controls import ARROWS
from gui.widgets.layout import draw_text
from gui.widgets.marks import Mark
from gui.widgets.plot import Plot

ZOOMS: dict[int, float] = {Qt.Key.Key_Plus: 0.8, Qt.Key.Key_Equal: 0.8, Qt.Key.Key_Minus: 1.25}
NUDGE = 0.02  # of the frame, for one press of an arrow key


class ContourMap(Plot):
    """The left button sets the parameters. With Shift, or the middle button, a drag pans."""

    pointed = Signal(object)  # a place
    released = Signal()

    def __init__(self) -> None:
        super().__init__(tr("The loss as contours"))
        self.home = Frame((0, 0), (1, 1))  # plot coordinates are shares of this
        self.relief: Relief | None = None
        self.overlay: Overlay | None = None
        self.dragging = self.numbered = False
        self._ground = self.add(_Layer(self._paint_ground), 0, still=True)
        self._marks = self.add(_Layer(self._paint_marks), 1)
        for axis in (self.x_axis, self.y_axis):
            axis.setGrid(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.viewport().setCursor(Qt.CursorShape.CrossCursor)

    @property
    def frame(self) -> Frame:
        """What is in sight."""
        low, high = self.home.places(np.array(self.box.viewRange()).T)
        return Frame(tuple(low), tuple(high))

    def cover(self, home: Frame, titles: tuple[str, str]) -> None:
        self.home = home
        for side, title, low, high in zip("xy", titles, home.low, home.high, strict=True):
            self.span(side, title, low, high)
            self.set_home(side, 0, 1)
        self._ground.update()

    def show_relief(self, relief: Relief | None, *, numbered: bool = False) -> None:
        if (relief, numbered) != (self.relief, self.numbered):
            self.relief, self.numbered = relief, numbered
            self._ground.update()

    def show_overlay(self, overlay: Overlay | None) -> None:
        self.overlay = overlay
        self._marks.update()

    def zoom(self, factor: float) -> None:
        self.box.scaleBy((factor, factor))
        self.roamed.emit()

    def place_at(self, point: QPoint) -> Array:
        """Widget pixels → the nearest place in sight."""
        frame = self.frame
        return self.home.places(np.array(self.place_of(point).toTuple())).clip(
            frame.low, frame.high
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        inside = self.box.sceneBoundingRect().contains(self.mapToScene(event.position().toPoint()))
        self.dragging = inside and event.button() == Qt.MouseButton.LeftButton
        self.dragging &= not event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if self.dragging:
            self.mouseMoveEvent(event)
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.dragging:
            self.pointed.emit(self.place_at(event.position().toPoint()))
        else:
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.dragging:
            self.dragging = False
            self.released.emit()
        else:
            super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        move = np.array(ARROWS.get(event.key(), (0, 0)))
        if event.key() in ZOOMS:
            self.zoom(ZOOMS[event.key()])
        elif move.any() and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.box.translateBy(tuple(0.1 * move * self.frame.size / self.home.size))
            self.roamed.emit()
        elif move.any() and self.overlay:
            self.pointed.emit(self.overlay.present + NUDGE * move * self.frame.size)
        else:
            event.ignore()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROWS and not event.isAutoRepeat():
            self.released.emit()

    def drawForeground(self, painter: QPainter, rect: Any) -> None:
        if self.hasFocus():
            paint_focus(painter, self.box.sceneBoundingRect())

    def _projection(self, corners: Array) -> Projection:
        low, high = corners
        return lambda places: (low + self.home.shares(places) * (high - low)).clip(-1e5, 1e5)

    def _paint_ground(self, painter: QPainter, corners: Array) -> None:
        if self.relief:
            paint_basins(painter, self.relief, self._projection(corners))
            if self.numbered:
                self._paint_levels(painter, self.relief, self._projection(corners))

    def _paint_levels(self, painter: QPainter, relief: Relief, project: Projection) -> None:
        """Each contour's loss is written where it comes nearest to the top right corner."""
        painter.setFont(theme.font(10))
        taken: list[QRect] = []
        for basin in relief.basins[1:-1]:
            places = np.vstack([np.empty((0, 2)), *basin.outlines])
            places = places[relief.mesh.frame.holds(places, -0.06)]
            if not len(places):
                continue
            shares = relief.mesh.frame.shares(places) - 0.5
            x, y = project(places[np.abs(np.arctan2(*shares.T) - 0.7).argmin()])
            text = signed(basin.level, 6)
            box = QRect(0, 0, painter.fontMetrics().horizontalAdvance(text) + 6, theme.px(16))
            box.moveCenter(QPoint(int(x), int(y)))
            if not any(box.intersects(other) for other in taken):
                taken.append(box)
                draw_text(painter, box, text, theme.colors.muted)

    def _paint_marks(self, painter: QPainter, corners: Array) -> None:
        if self.overlay:
            paint_overlay(painter, self.overlay, self._projection(corners))


class _Layer(Mark):
    """Hands the pixels of the plot coordinates (0, 0) and (1, 1) to a function that paints."""

    def __init__(self, paint: Callable[[QPainter, Array], None]) -> None:
        super().__init__()
        self._paint = paint
        self.points = np.array([[0.0, 0.0], [1.0, 1.0]])

    def paint(self, painter: QPainter, *_: Any) -> None:
        t = painter.transform()
        painter.resetTransform()
        self._paint(painter, self.points * (t.m11(), t.m22()) + (t.dx(), t.dy()))
