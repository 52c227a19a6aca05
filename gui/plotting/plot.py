"""A pyqtgraph plot in the app's style."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene, QSizePolicy, QToolTip, QWidget

from engine.arrays import Array
from engine.data.encoding import Variable
from engine.text import tr
from gui import theme
from gui.plotting.axis import AxisScale, AxisTransform, PlotAxis, axis_title
from gui.widgets.controls import tooltip


class Plot(pg.GraphicsView):
    """Its range is set, never automatic. Drag pans, the wheel zooms, a double click goes back.

    A click on an axis that has a `switch` calls it, and so does the key X or Y.
    """

    hovered = Signal(object)  # a QPoint in the widget, or None on leaving
    clicked = Signal(object)  # a QPoint in the widget
    range_changed = Signal()  # the user has changed the range

    def __init__(self, name: str, *, movable: bool = True) -> None:
        # A PlotWidget would spend most of its time on building a menu that is never shown.
        super().__init__(background=theme.colors.card)
        self.view_box = pg.ViewBox(enableMenu=False)
        self.x_axis, self.y_axis = PlotAxis("bottom"), PlotAxis("left")
        grid = self.centralLayout
        grid.setSpacing(0)
        grid.setContentsMargins(0, theme.px(8), theme.px(12), 0)
        grid.addItem(self.y_axis, 0, 0)
        grid.addItem(self.view_box, 0, 1)
        grid.addItem(self.x_axis, 1, 1)
        self.aspect = 0.0  # if it is locked: the length of x's unit of the plot, over that of y's
        self.default_range = QRectF(0, 0, 1, 1)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumSize(120, 80)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.view_box.disableAutoRange()
        self.view_box.setMouseEnabled(movable, movable)
        self.view_box.setLimits(
            xMin=-1e4, xMax=1e4, yMin=-1e4, yMax=1e4, minXRange=1e-5, minYRange=1e-5
        )
        for axis in (self.x_axis, self.y_axis):
            axis.linkToView(self.view_box)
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
        return self.set_transform(side, title, AxisTransform.over(low, high, scale))

    def set_transform(
        self,
        side: str,
        title: str,
        transform: AxisTransform,
        switch: Callable[[], object] | None = None,
    ) -> AxisTransform:
        """Make the "x" or "y" axis cover the transform from 0 to 1."""
        (self.x_axis if side == "x" else self.y_axis).set_transform(title, transform, switch)
        self.set_default_range(side, -0.06, 1.06)
        if switch:
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self.setAccessibleDescription(switch_keys_hint())
        return transform

    def set_square(self, square: bool) -> None:
        """Call it once both axes are set. The range then grows to fill the plot."""
        ratio = self.x_axis.data_transform.unit / self.y_axis.data_transform.unit
        self.lock_aspect(ratio if square else 0)

    def lock_aspect(self, aspect: float) -> None:
        self.aspect = aspect
        self.view_box.setAspectLocked(bool(aspect), aspect or 1)
        self.view_box.setRange(self.default_range, padding=0)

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
            self.default_range.setLeft(low)
            self.default_range.setRight(high)
            self.view_box.setXRange(low, high, padding=0)
        else:
            self.default_range.setTop(low)
            self.default_range.setBottom(high)
            self.view_box.setYRange(low, high, padding=0)

    def show_range(self, box: QRectF) -> None:
        """As if the user had moved there."""
        self.view_box.setRange(box, padding=0)
        self.range_changed.emit()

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
        if isinstance(event, QHelpEvent):
            if axis := self._switchable_axis_at(self.mapToScene(event.pos())):
                self.show_tooltip(event.pos(), [switch_hint(axis.data_transform)])
                return True
            return QWidget.event(self, event) if self.toolTip() else True
        return super().viewportEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        point = event.position().toPoint()
        inside = self.view_box.sceneBoundingRect().contains(self.mapToScene(point))
        self.hovered.emit(point if inside else None)
        if self._switchable_axis_at(self.mapToScene(point)):
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        elif self.x_axis.switch or self.y_axis.switch:
            self.unsetCursor()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        axis = {"x": self.x_axis, "y": self.y_axis}.get(event.text().lower())
        if axis and axis.switch:
            axis.switch()
        else:
            event.ignore()

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        if self.hasFocus():
            painter.setPen(QPen(QColor(theme.colors.accent), 1))
            painter.drawRect(self.view_box.sceneBoundingRect().adjusted(0, 0, -1, -1))

    def leaveEvent(self, event: Any) -> None:
        super().leaveEvent(event)
        self.hovered.emit(None)

    def _click(self, event: Any) -> None:
        if (axis := self._switchable_axis_at(event.scenePos())) and axis.switch:
            axis.switch()
        elif event.double():
            self.show_range(self.default_range)
        elif self.view_box.sceneBoundingRect().contains(event.scenePos()):
            self.clicked.emit(self.mapFromScene(event.scenePos()))

    def _switchable_axis_at(self, place: QPointF) -> PlotAxis | None:
        axes = (axis for axis in (self.x_axis, self.y_axis) if axis.switch)
        return next((axis for axis in axes if axis.geometry().contains(place)), None)


def switch_hint(transform: AxisTransform) -> str:
    log = transform.scale == "log"
    action = tr("Click for a linear axis.") if log else tr("Click for a log axis.")
    return f"{action}\n{switch_keys_hint()}"


def switch_keys_hint() -> str:
    return tr("Once Tab has reached the plot, X and Y switch its axes between linear and log.")


class DragPlot(Plot):
    """`on_press` returns whether a press hit something to drag. If not, the drag pans."""

    dragged = Signal(object)  # a QPoint in the widget
    released = Signal()

    def __init__(
        self, name: str, on_press: Callable[[QPoint], bool], *, movable: bool = True
    ) -> None:
        super().__init__(name, movable=movable)
        self._on_press, self.dragging = on_press, False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._start_drag(event):
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._start_drag(event):
            super().mouseDoubleClickEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.dragging:
            self.dragged.emit(event.position().toPoint())
        else:
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self.dragging:
            super().mouseReleaseEvent(event)
        elif event.button() == Qt.MouseButton.LeftButton:
            self.dragging = False
            self.released.emit()

    def _start_drag(self, event: QMouseEvent) -> bool:
        if event.button() == Qt.MouseButton.LeftButton:
            self.dragging = self._on_press(event.position().toPoint())
        return self.dragging
