"""A grid of small plots, one for each input, through a point that the user can move."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from engine.analysis.slices import typical_point
from engine.arrays import Array
from engine.data.encoding import Encoding, Variable
from engine.text import tr
from gui import theme
from gui.widgets.axis import Ruler, reading
from gui.widgets.controls import ARROWS, describe
from gui.widgets.layout import draw_text
from gui.widgets.marks import polygon, stroke

CELL_WIDTH, CELL_HEIGHT = 132, 72
MOST_CLASSES = 8


class Slices(QWidget):
    """All share the target's range upwards, so a steep slice is an input that matters here."""

    moved = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.point: Array = np.empty(0)
        self._inputs: tuple[Variable, ...] = ()
        self._curves: dict[int, Array] = {}
        self._order: list[int] = []
        self._slots: dict[int, int] = {}
        self._chosen = 0
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        describe(
            self,
            tr("Slices"),
            tr(
                "The prediction as one input runs over its training range while the others stay "
                "at their marks. Drag a mark, or use the arrow keys."
            ),
        )

    def prepare(self, encoding: Encoding, target: int, order: list[int]) -> None:
        """`order` lists the inputs as they are to be shown."""
        self._inputs, self._curves, self._chosen = encoding.inputs, {}, order[0]
        self._order, self._slots = order, {index: slot for slot, index in enumerate(order)}
        self.point = typical_point(encoding)
        self._classes, self._target = len(encoding.classes), target
        variable = encoding.targets[target]
        self._ruler = Ruler() if self._classes else Ruler.over(variable.low, variable.high)
        self._fit_height()

    def display(self, curves: dict[int, Array], margin: float | None) -> None:
        self._curves, self._margin = curves, margin
        self.update()

    def in_sight(self) -> list[int]:
        window = self.parentWidget() or self
        height, columns = self.cell(0).height(), self._columns
        first, last = -self.y() // height, (window.height() - self.y()) // height
        return self._order[first * columns : (last + 1) * columns]

    @property
    def _columns(self) -> int:
        square = round(math.sqrt(len(self._inputs)))
        return max(1, min(self.width() // theme.px(CELL_WIDTH), square))

    @property
    def _rows(self) -> int:
        return max(1, math.ceil(len(self._inputs) / self._columns))

    def cell(self, index: int) -> QRect:
        width = self.width() // self._columns
        height = max(self.height() // self._rows, theme.px(CELL_HEIGHT))
        down, across = divmod(self._slots[index], self._columns)
        return QRect(across * width, down * height, width, height)

    def _face(self, index: int) -> QRectF:
        return QRectF(self.cell(index)).adjusted(2, theme.px(18), -6, -4)

    def _fit_height(self) -> None:
        self.setMinimumHeight(self._rows * theme.px(CELL_HEIGHT))

    def _share(self, index: int) -> float:
        """Where the point lies across the cell, from 0 to 1."""
        variable, value = self._inputs[index], self.point[index]
        if variable.categories:
            return float(value + 0.5) / variable.width
        return float(Ruler.over(variable.low, variable.high).place(value))

    def _move(self, index: int, share: float) -> None:
        variable, share = self._inputs[index], min(max(share, 0), 1)
        if variable.categories:
            self.point[index] = min(int(share * variable.width), variable.width - 1)
        else:
            self.point[index] = variable.low + share * (variable.high - variable.low)
        self.moved.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_height()
        self.moved.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        hit = [i for i in self.in_sight() if self.cell(i).contains(event.position().toPoint())]
        self._chosen = hit[0] if hit else -1
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._chosen >= 0:
            face = self._face(self._chosen)
            self._move(self._chosen, (event.position().x() - face.left()) / face.width())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ARROWS:
            super().keyPressEvent(event)
            return
        across, up = ARROWS[event.key()]
        slot = (self._slots.get(self._chosen, 0) - up) % len(self._order)
        self._chosen = index = self._order[slot]
        self._move(index, self._share(index) + across / (len(self._inputs[index].categories) or 20))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(theme.font(11))
            for index, curve in self._curves.items():
                painter.setClipping(False)
                self._paint_title(painter, index)
                self._paint_face(painter, index, curve)

    def _paint_title(self, painter: QPainter, index: int) -> None:
        variable, colors = self._inputs[index], theme.colors
        box = self.cell(index).adjusted(3, 0, -7, 0)
        box.setHeight(theme.px(18))
        value = reading(variable, self.point[index])
        width = min(painter.fontMetrics().horizontalAdvance(value) + 2, box.width() * 3 // 5)
        chosen = self.hasFocus() and index == self._chosen
        name, color = box.adjusted(0, 0, -width - 4, 0), colors.accent if chosen else colors.muted
        draw_text(painter, name, variable.title, color, Qt.AlignmentFlag.AlignLeft, middle=True)
        box.setLeft(box.right() - width)
        draw_text(painter, box, value, colors.ink, Qt.AlignmentFlag.AlignRight)

    def _paint_face(self, painter: QPainter, index: int, curve: Array) -> None:
        face, colors = self._face(index), theme.colors
        painter.fillRect(face, QColor(colors.canvas))
        painter.setClipRect(face)
        across = np.linspace(0, 1, len(curve))
        if self._inputs[index].categories:  # a level step for each
            across = np.linspace(0, 1, len(curve) + 1).repeat(2)[1:-1]
            curve = curve.repeat(2, axis=0)
        x = face.left() + across * face.width()

        def pixels(values: Array) -> Array:
            shares = np.nan_to_num(self._ruler.place(values)).clip(-9, 9)
            return np.column_stack([x, face.bottom() - 4 - shares * (face.height() - 8)])

        if self._margin is not None:
            y = curve[:, self._target]
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.faded(colors.accent, 0.13))
            edges = pixels(y - self._margin), pixels(y + self._margin)[::-1]
            painter.drawPolygon(polygon(np.vstack(edges)))
        mark = round(face.left() + self._share(index) * (face.width() - 1))
        painter.setPen(QPen(QColor(colors.muted), 1))
        painter.drawLine(QPointF(mark, face.top()), QPointF(mark, face.bottom()))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        outputs = range(min(self._classes, MOST_CLASSES)) if self._classes else [self._target]
        for output in outputs:
            color = colors.nth(output) if self._classes else colors.accent
            stroke(painter, pixels(curve[:, output]), color, 1.8)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
