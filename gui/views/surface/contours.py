"""The surface seen from above, as a contour map on which the parameters can be set."""

from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QTransform

from engine.analysis.surface.landscape import LossGrid
from engine.analysis.surface.planes import Bounds
from engine.arrays import Array
from engine.text import tr
from gui import theme
from gui.plotting.axis import format_number
from gui.plotting.items import PointsItem
from gui.plotting.plot import Plot
from gui.views.surface.painting import (
    Overlay,
    Projection,
    paint_contours,
    paint_focus,
    paint_overlay,
)
from gui.widgets.controls import ARROWS
from gui.widgets.layout import draw_text

ZOOMS: dict[int, float] = {Qt.Key.Key_Plus: 0.8, Qt.Key.Key_Equal: 0.8, Qt.Key.Key_Minus: 1.25}
KEY_STEP = 0.02  # of the bounds, for one press of an arrow key


class ContourMap(Plot):
    """The left button sets the parameters. With Shift, or the middle button, a drag pans."""

    position_picked = Signal(object)  # a position
    released = Signal()

    def __init__(self) -> None:
        super().__init__(tr("The loss as contours"))
        self.default_bounds = Bounds((0, 0), (1, 1))  # plot coordinates are fractions of this
        self.grid: LossGrid | None = None
        self.overlay: Overlay | None = None
        self.dragging = self.numbered = False
        self._surface_item = self.add(_CallbackItem(self._paint_surface), 0, cached=True)
        self._overlay_item = self.add(_CallbackItem(self._paint_overlay), 1)
        for axis in (self.x_axis, self.y_axis):
            axis.setGrid(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.viewport().setCursor(Qt.CursorShape.CrossCursor)

    @property
    def bounds(self) -> Bounds:
        """The visible bounds."""
        low, high = self.default_bounds.from_unit(np.array(self.view_box.viewRange()).T)
        return Bounds(tuple(low), tuple(high))

    def set_bounds(self, default_bounds: Bounds, titles: tuple[str, str], *, square: bool) -> None:
        """`square` draws the bounds as a square, and fills the plot with what lies beside them."""
        self.lock_aspect(0)
        self.default_bounds = default_bounds
        for side, title, low, high in zip(
            "xy", titles, default_bounds.low, default_bounds.high, strict=True
        ):
            self.set_axis(side, title, low, high)
            self.set_default_range(side, 0, 1)
        self.lock_aspect(float(square))
        self._surface_item.update()

    def show_grid(self, grid: LossGrid | None, *, numbered: bool = False) -> None:
        if (grid, numbered) != (self.grid, self.numbered):
            self.grid, self.numbered = grid, numbered
            self._surface_item.update()

    def show_overlay(self, overlay: Overlay | None) -> None:
        self.overlay = overlay
        self._overlay_item.update()

    def zoom(self, factor: float) -> None:
        self.view_box.scaleBy((factor, factor))
        self.range_changed.emit()

    def position_at(self, point: QPoint) -> Array:
        """Widget pixels → the nearest visible position."""
        bounds = self.bounds
        return self.default_bounds.from_unit(np.array(self.map_to_plot(point).toTuple())).clip(
            bounds.low, bounds.high
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        inside = self.view_box.sceneBoundingRect().contains(
            self.mapToScene(event.position().toPoint())
        )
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
            self.position_picked.emit(self.position_at(event.position().toPoint()))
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
            self.view_box.translateBy(
                tuple(0.1 * move * self.bounds.size / self.default_bounds.size)
            )
            self.range_changed.emit()
        elif move.any() and self.overlay:
            self.position_picked.emit(self.overlay.current + KEY_STEP * move * self.bounds.size)
        else:
            event.ignore()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROWS and not event.isAutoRepeat():
            self.released.emit()

    def drawForeground(self, painter: QPainter, rect: Any) -> None:
        if self.hasFocus():
            paint_focus(painter, self.view_box.sceneBoundingRect())

    def _projection(self, corners: Array) -> Projection:
        low, high = corners
        return lambda points: (low + self.default_bounds.to_unit(points) * (high - low)).clip(
            -1e5, 1e5
        )

    def _paint_surface(self, painter: QPainter, corners: Array) -> None:
        if self.grid:
            paint_contours(painter, self.grid, self._projection(corners))
            if self.numbered:
                self._paint_levels(painter, self.grid, self._projection(corners))

    def _paint_levels(self, painter: QPainter, grid: LossGrid, project: Projection) -> None:
        """Each contour's loss is written where it comes nearest to the top right corner."""
        painter.setFont(theme.font(10))
        taken: list[QRect] = []
        for contour in grid.contours[1:-1]:
            points = np.vstack([np.empty((0, 2)), *contour.outlines])
            points = points[grid.mesh.bounds.contains(points, -0.06)]
            if not len(points):
                continue
            fractions = grid.mesh.bounds.to_unit(points) - 0.5
            x, y = project(points[np.abs(np.arctan2(*fractions.T) - 0.7).argmin()])
            text = format_number(contour.level, 6)
            box = QRect(0, 0, painter.fontMetrics().horizontalAdvance(text) + 6, theme.px(16))
            box.moveCenter(QPoint(int(x), int(y)))
            if not any(box.intersects(other) for other in taken):
                taken.append(box)
                draw_text(painter, box, text, theme.colors.muted)

    def _paint_overlay(self, painter: QPainter, corners: Array) -> None:
        if self.overlay:
            paint_overlay(painter, self.overlay, self._projection(corners))


class _CallbackItem(PointsItem):
    """Passes the pixels of the plot coordinates (0, 0) and (1, 1) to a function that paints."""

    def __init__(self, paint: Callable[[QPainter, Array], None]) -> None:
        super().__init__()
        self._paint = paint
        self.points = np.array([[0.0, 0.0], [1.0, 1.0]])

    def paint_mapped(self, painter: QPainter, t: QTransform) -> None:
        self._paint(painter, self.points * (t.m11(), t.m22()) + (t.dx(), t.dy()))
