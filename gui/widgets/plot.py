"""A pyqtgraph plot in the app's style, and the marks that are drawn on it."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QGraphicsItem

from engine.arrays import Array
from engine.data.encoding import Variable
from gui import theme
from gui.widgets.axis import Axis, Ruler, caption


class Plot(pg.PlotWidget):
    """Its range is set, never automatic. Drag pans, the wheel zooms, a double click goes back."""

    hovered = Signal(object)  # a QPoint in the widget, or None on leaving
    clicked = Signal(object)  # a QPoint in the widget
    roamed = Signal()  # the user has changed the range

    def __init__(self, name: str, *, movable: bool = True) -> None:
        axes = {"bottom": Axis("bottom"), "left": Axis("left")}
        super().__init__(background=theme.colors.card, axisItems=axes, enableMenu=False)
        self.x_axis, self.y_axis = axes.values()
        self.box: pg.ViewBox = self.getPlotItem().getViewBox()
        self._home = QRectF(0, 0, 1, 1)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumSize(120, 80)
        self.getPlotItem().hideButtons()
        self.getPlotItem().layout.setContentsMargins(0, theme.px(8), theme.px(12), 0)
        self.box.disableAutoRange()
        self.box.setMouseEnabled(movable, movable)
        self.box.setLimits(xMin=-1e4, xMax=1e4, yMin=-1e4, yMax=1e4, minXRange=1e-5, minYRange=1e-5)
        for axis in axes.values():
            axis.setGrid(255)
            axis.setZValue(-1000)
        self.box.sigRangeChangedManually.connect(self.roamed)
        self.scene().sigMouseClicked.connect(self._click)

    def span(self, side: str, title: str, low: float, high: float, style: Any = "number") -> Ruler:
        """Make the "x" or "y" axis cover these values, and return its ruler."""
        ruler = Ruler.over(low, high, style)
        (self.x_axis if side == "x" else self.y_axis).measure(title, ruler)
        self.set_home(side, -0.06, 1.06)
        return ruler

    def span_variable(self, side: str, variable: Variable, values: Array) -> Ruler:
        """Cover the variable's training range, and these values too."""
        low = float(np.nanmin(values, initial=variable.low))
        high = float(np.nanmax(values, initial=variable.high))
        style = "date" if variable.kind == "date" else "number"
        return self.span(side, caption(variable), low, high, style)

    def set_home(self, side: str, low: float, high: float) -> None:
        """The range of one axis, in plot coordinates."""
        if side == "x":
            self._home.setLeft(low)
            self._home.setRight(high)
            self.box.setXRange(low, high, padding=0)
        else:
            self._home.setTop(low)
            self._home.setBottom(high)
            self.box.setYRange(low, high, padding=0)

    def add(self, item: Any, z: float = 0, *, still: bool = False) -> Any:
        """`still` is for an item that seldom changes: it is then painted from a copy."""
        item.setZValue(z)
        if still:
            item.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self.box.addItem(item, ignoreBounds=True)
        return item

    def place_of(self, point: QPoint) -> QPointF:
        """Widget pixels → plot coordinates."""
        return self.box.mapSceneToView(self.mapToScene(point))

    def pixel_of(self, x: float, y: float) -> QPoint:
        return self.mapFromScene(self.box.mapViewToScene(QPointF(x, y)))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        inside = self.box.sceneBoundingRect().contains(self.mapToScene(event.position().toPoint()))
        self.hovered.emit(event.position().toPoint() if inside else None)

    def leaveEvent(self, event: Any) -> None:
        super().leaveEvent(event)
        self.hovered.emit(None)

    def _click(self, event: Any) -> None:
        if event.double():
            self.box.setRange(self._home, padding=0)
            self.roamed.emit()
        elif self.box.sceneBoundingRect().contains(event.scenePos()):
            self.clicked.emit(self.mapFromScene(event.scenePos()))


def pen(color: str | QColor, width: float = 1.0, *, dashed: bool = False) -> QPen:
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    return pg.mkPen(color, width=width * theme.scale, style=style)


class Mark(pg.GraphicsObject):
    """Points in plot coordinates, painted in pixels. Far cheaper to update than pyqtgraph's own
    items, which work out their bounds and styles on every change."""

    def __init__(self) -> None:
        super().__init__()
        self.points: Array = np.empty((0, 2))

    def set(self, x: Any = (), y: Any = ()) -> None:
        points = np.column_stack([x, y])
        self.points = points[np.isfinite(points.sum(axis=1))]
        self.update()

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


def polygon(pixels: Array) -> Any:
    shape = pg.functions.create_qpolygonf(len(pixels))
    pg.functions.ndarray_from_qpolygonf(shape)[:] = pixels
    return shape


def stroke(painter: QPainter, pixels: Array, color: str | QColor, width: float) -> None:
    """A line through pixels, (n, 2). Qt strokes a wide line a hundred times more slowly than a
    hairline, so on screen a wide one is laid down as several hairlines side by side."""
    width *= theme.scale
    if painter.paintEngine().type() != painter.paintEngine().Type.Raster:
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


def level(color: str | QColor, *, angle: float = 0, dashed: bool = True) -> pg.InfiniteLine:
    """A reference line across the plot."""
    return _Level(angle=angle, pen=pen(color, dashed=dashed))


class _Level(pg.InfiniteLine):
    """Painted in pixels, since many readers of SVG would scale its width along with the plot."""

    def paint(self, painter: QPainter, *_: Any) -> None:
        box = self.boundingRect()
        ends = [painter.transform().map(QPointF(x, 0)) for x in (box.left(), box.right())]
        painter.resetTransform()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(self.currentPen)
        painter.drawLine(*ends)
