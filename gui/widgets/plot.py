"""A pyqtgraph plot in the app's style."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene, QToolTip, QWidget

from engine.arrays import Array
from engine.data.encoding import Variable
from gui import theme
from gui.widgets.axis import Axis, Ruler, Style, caption
from gui.widgets.controls import tip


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
        # Marks follow the view's range, and an index of where they were would outlive removed ones.
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.scene().sigMouseClicked.connect(self._click)

    def span(
        self, side: str, title: str, low: float, high: float, style: Style = "number"
    ) -> Ruler:
        """Make the "x" or "y" axis cover these values, and return its ruler."""
        ruler = Ruler.over(low, high, style)
        (self.x_axis if side == "x" else self.y_axis).measure(title, ruler)
        self.set_home(side, -0.06, 1.06)
        return ruler

    def span_variable(self, side: str, variable: Variable, values: Array) -> Ruler:
        """Cover the variable's training range, and these values too."""
        low = float(np.nanmin(values, initial=variable.low))
        high = float(np.nanmax(values, initial=variable.high))
        style: Style = "date" if variable.kind == "date" else "number"
        return self.span(side, caption(variable), low, high, style)

    def span_decades(self, low: float, high: float) -> Ruler:
        """Make the y axis logarithmic, between these powers of ten."""
        ruler = Ruler(style="log")
        self.y_axis.measure("", ruler)
        self.set_home("y", low, high)
        return ruler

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

    def read_out(self, point: QPoint, lines: list[str]) -> None:
        """Say beside the mouse what lies under it."""
        QToolTip.showText(self.mapToGlobal(point), tip("\n".join(lines)), self)

    def viewportEvent(self, event: QEvent) -> bool:
        """Once the mouse rests, Qt would put the scene's empty tooltip in place of a read-out."""
        if event.type() == QEvent.Type.ToolTip:
            return QWidget.event(self, event) if self.toolTip() else True
        return super().viewportEvent(event)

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
