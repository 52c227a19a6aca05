"""Lines and areas that are drawn on a plot."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPaintEngine, QPainter, QPen

from engine.arrays import Array
from gui import theme


class Mark(pg.GraphicsObject):
    """Points in plot coordinates, painted in pixels. Far cheaper to update than pyqtgraph's own
    items, which work out their bounds and styles on every change."""

    def __init__(self) -> None:
        super().__init__()
        self.points: Array = np.empty((0, 2))

    def set(self, x: Any, y: Any) -> None:
        points = np.column_stack([x, y])
        self.points = points[np.isfinite(points.sum(axis=1))]
        self.update()

    def clear(self) -> None:
        self.set((), ())

    def boundingRect(self) -> QRectF:
        return self.viewRect() or QRectF()

    def viewTransformChanged(self) -> None:
        self.prepareGeometryChange()
        super().viewTransformChanged()

    def paint(self, painter: QPainter, *_: Any) -> None:
        if len(self.points):
            t = painter.transform()
            pixels = self.points * (t.m11(), t.m22()) + (t.dx(), t.dy())
            painter.resetTransform()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.paint_pixels(painter, pixels.clip(-1e5, 1e5))

    def paint_pixels(self, painter: QPainter, pixels: Array) -> None:
        raise NotImplementedError


def in_pixels(painter: QPainter) -> bool:
    """Whether it paints pixels, as on the screen, and not vectors, as in an SVG file."""
    return painter.paintEngine().type() == QPaintEngine.Type.Raster


def polygon(pixels: Array) -> Any:
    shape = pg.functions.create_qpolygonf(len(pixels))
    pg.functions.ndarray_from_qpolygonf(shape)[:] = pixels
    return shape


def stroke(painter: QPainter, pixels: Array, color: str | QColor, width: float) -> None:
    """A line through pixels, (n, 2). Qt strokes a wide line a hundred times more slowly than a
    hairline, so on screen a wide one is laid down as several hairlines side by side."""
    width *= theme.scale
    if not in_pixels(painter):
        painter.setPen(QPen(QColor(color), width, j=Qt.PenJoinStyle.RoundJoin))
        painter.drawPolyline(polygon(pixels))
        return
    ratio = painter.device().devicePixelRatio()
    painter.setPen(QPen(QColor(color), 0))
    spare = width - 1 / ratio
    if spare < 0.2 or len(pixels) < 2:
        painter.drawPolyline(polygon(pixels))
        return
    along = np.concatenate([pixels[1:], pixels[-1:]]) - np.concatenate([pixels[:1], pixels[:-1]])
    across = along[:, ::-1] * (1, -1) / (np.hypot(*along.T)[:, None] + 1e-9)
    for shift in np.linspace(-spare / 2, spare / 2, 2 + int(spare * ratio * 2)):
        painter.drawPolyline(polygon(pixels + shift * across))


class Line(Mark):
    def __init__(self, color: str | QColor, width: float = 1.0) -> None:
        super().__init__()
        self.color, self.width = color, width

    def paint_pixels(self, painter: QPainter, pixels: Array) -> None:
        stroke(painter, pixels, self.color, self.width)


class Area(Mark):
    """What lies between two lines."""

    def __init__(self, color: QColor) -> None:
        super().__init__()
        self.color = color

    def between(self, x: Array, low: Array, high: Array) -> None:
        self.set(np.concatenate([x, x[::-1]]), np.concatenate([low, high[::-1]]))

    def paint_pixels(self, painter: QPainter, pixels: Array) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(self.color)
        painter.drawPolygon(polygon(pixels))


def level(color: str | QColor, *, dashed: bool = True) -> pg.InfiniteLine:
    """A reference line across the plot."""
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    return _Level(angle=0, pen=pg.mkPen(color, width=theme.scale, style=style))


class _Level(pg.InfiniteLine):
    """Painted in pixels, since many readers of SVG would scale its width along with the plot."""

    def paint(self, painter: QPainter, *_: Any) -> None:
        box = self.boundingRect()
        ends = [painter.transform().map(QPointF(x, 0)) for x in (box.left(), box.right())]
        painter.resetTransform()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(self.currentPen)
        painter.drawLine(*ends)
