"""A pyqtgraph plot in the app's style."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene, QToolTip, QWidget

from engine.arrays import Array
from engine.data.encoding import Variable
from gui import theme
from gui.plotting.axis import AxisScale, AxisTransform, PlotAxis, axis_title
from gui.widgets.controls import tooltip


class Plot(pg.PlotWidget):
    """Its range is set, never automatic. Drag pans, the wheel zooms, a double click goes back."""

    hovered = Signal(object)  # a QPoint in the widget, or None on leaving
    clicked = Signal(object)  # a QPoint in the widget
    range_changed = Signal()  # the user has changed the range

    def __init__(self, name: str, *, movable: bool = True) -> None:
        axes = {"bottom": PlotAxis("bottom"), "left": PlotAxis("left")}
        super().__init__(background=theme.colors.card, axisItems=axes, enableMenu=False)
        self.x_axis, self.y_axis = axes.values()
        self.view_box: pg.ViewBox = self.getPlotItem().getViewBox()
        self._default_range = QRectF(0, 0, 1, 1)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumSize(120, 80)
        self.getPlotItem().hideButtons()
        self.getPlotItem().layout.setContentsMargins(0, theme.px(8), theme.px(12), 0)
        self.view_box.disableAutoRange()
        self.view_box.setMouseEnabled(movable, movable)
        self.view_box.setLimits(
            xMin=-1e4, xMax=1e4, yMin=-1e4, yMax=1e4, minXRange=1e-5, minYRange=1e-5
        )
        for axis in axes.values():
            axis.setGrid(255)
            axis.setZValue(-1000)
        self.view_box.sigRangeChangedManually.connect(self.range_changed)
        # Items follow the view's range, and an index of where they were would outlive removed ones.
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.scene().sigMouseClicked.connect(self._click)

    def set_axis(
        self, side: str, title: str, low: float, high: float, scale: AxisScale = "number"
    ) -> AxisTransform:
        """Make the "x" or "y" axis cover these values, and return its transform."""
        transform = AxisTransform.over(low, high, scale)
        (self.x_axis if side == "x" else self.y_axis).set_transform(title, transform)
        self.set_default_range(side, -0.06, 1.06)
        return transform

    def set_variable_axis(self, side: str, variable: Variable, values: Array) -> AxisTransform:
        """Cover the variable's training range, and these values too."""
        low = float(np.nanmin(values, initial=variable.low))
        high = float(np.nanmax(values, initial=variable.high))
        scale: AxisScale = "date" if variable.kind == "date" else "number"
        return self.set_axis(side, axis_title(variable), low, high, scale)

    def set_log_axis(self, low: float, high: float) -> AxisTransform:
        """Make the y axis logarithmic, between these powers of ten."""
        transform = AxisTransform(scale="log")
        self.y_axis.set_transform("", transform)
        self.set_default_range("y", low, high)
        return transform

    def set_default_range(self, side: str, low: float, high: float) -> None:
        """The range of one axis, in plot coordinates."""
        if side == "x":
            self._default_range.setLeft(low)
            self._default_range.setRight(high)
            self.view_box.setXRange(low, high, padding=0)
        else:
            self._default_range.setTop(low)
            self._default_range.setBottom(high)
            self.view_box.setYRange(low, high, padding=0)

    def add(self, item: Any, z: float = 0, *, cached: bool = False) -> Any:
        """`cached` is for an item that seldom changes: it is then painted from a copy."""
        item.setZValue(z)
        if cached:
            item.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self.view_box.addItem(item, ignoreBounds=True)
        return item

    def map_to_plot(self, point: QPoint) -> QPointF:
        """Widget pixels → plot coordinates."""
        return self.view_box.mapSceneToView(self.mapToScene(point))

    def map_to_widget(self, x: float, y: float) -> QPoint:
        return self.mapFromScene(self.view_box.mapViewToScene(QPointF(x, y)))

    def show_tooltip(self, point: QPoint, lines: list[str]) -> None:
        """Say beside the mouse what lies under it."""
        QToolTip.showText(self.mapToGlobal(point), tooltip("\n".join(lines)), self)

    def viewportEvent(self, event: QEvent) -> bool:
        """Once the mouse rests, Qt would put the scene's empty tooltip in place of ours."""
        if event.type() == QEvent.Type.ToolTip:
            return QWidget.event(self, event) if self.toolTip() else True
        return super().viewportEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        inside = self.view_box.sceneBoundingRect().contains(
            self.mapToScene(event.position().toPoint())
        )
        self.hovered.emit(event.position().toPoint() if inside else None)

    def leaveEvent(self, event: Any) -> None:
        super().leaveEvent(event)
        self.hovered.emit(None)

    def _click(self, event: Any) -> None:
        if event.double():
            self.view_box.setRange(self._default_range, padding=0)
            self.range_changed.emit()
        elif self.view_box.sceneBoundingRect().contains(event.scenePos()):
            self.clicked.emit(self.mapFromScene(event.scenePos()))


class DragPlot(Plot):
    """`on_press` returns whether a press hit something to drag. If not, the drag pans."""

    dragged = Signal(object)  # a QPoint in the widget
    released = Signal()

    def __init__(
        self, name: str, on_press: Callable[[QPoint], bool], *, movable: bool = True
    ) -> None:
        super().__init__(name, movable=movable)
        self._on_press, self._dragging = on_press, False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._start_drag(event):
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._start_drag(event):
            super().mouseDoubleClickEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragging:
            self.dragged.emit(event.position().toPoint())
        else:
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._dragging:
            super().mouseReleaseEvent(event)
        elif event.button() == Qt.MouseButton.LeftButton:
            self._dragging = False
            self.released.emit()

    def _start_drag(self, event: QMouseEvent) -> bool:
        if event.button() == Qt.MouseButton.LeftButton:
            self._dragging = self._on_press(event.position().toPoint())
        return self._dragging
