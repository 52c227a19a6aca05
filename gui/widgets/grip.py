"""A plot on which things can be taken with the mouse and pulled."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QMouseEvent

from gui.widgets.plot import Plot


class GripPlot(Plot):
    """`grip` is told of each press, and answers whether it took anything. If not, a drag pans."""

    pulled = Signal(object)  # a QPoint in the widget
    released = Signal()

    def __init__(self, name: str, grip: Callable[[QPoint], bool], *, movable: bool = True) -> None:
        super().__init__(name, movable=movable)
        self._grip, self._holding = grip, False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._take(event):
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._take(event):
            super().mouseDoubleClickEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._holding:
            self.pulled.emit(event.position().toPoint())
        else:
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._holding:
            super().mouseReleaseEvent(event)
        elif event.button() == Qt.MouseButton.LeftButton:
            self._holding = False
            self.released.emit()

    def _take(self, event: QMouseEvent) -> bool:
        if event.button() == Qt.MouseButton.LeftButton:
            self._holding = self._grip(event.position().toPoint())
        return self._holding
