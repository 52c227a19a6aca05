"""What the marks of a plot stand for, in one line above it."""

from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui import theme
from gui.widgets.controls import tip
from gui.widgets.layout import draw_text


class Key(NamedTuple):
    text: str
    color: str | QColor = ""
    shape: Literal["dot", "ring", "line", "dash", "area", "text"] = "text"


class Legend(QWidget):
    def __init__(self, *keys: Key) -> None:
        super().__init__()
        self.keys: tuple[Key, ...] = ()
        self.setMinimumSize(40, theme.px(20))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.display(*keys)

    def display(self, *keys: Key) -> None:
        if keys != self.keys:
            self.keys = keys
            words = "\n".join(key.text for key in keys)
            self.setAccessibleName(words)
            self.setToolTip(tip(words))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme.font(12))
            left = 2
            for key in self.keys:
                if left + theme.px(44) > self.width():
                    break
                left += self._swatch(painter, key, left)
                box = QRect(left, 0, self.width() - left, self.height())
                draw_text(painter, box, key.text, theme.colors.muted, Qt.AlignmentFlag.AlignLeft)
                left += painter.fontMetrics().horizontalAdvance(key.text) + theme.px(12)

    def _swatch(self, painter: QPainter, key: Key, left: int) -> int:
        """Returns the width that it took."""
        if key.shape == "text":
            return 0
        color, middle, radius = QColor(key.color), self.height() / 2, 3.5 * theme.scale
        width = theme.px(8 if key.shape in ("dot", "ring") else 14)
        painter.setPen(QPen(color, 1.5 * theme.scale))
        painter.setBrush(color if key.shape == "dot" else Qt.BrushStyle.NoBrush)
        if key.shape in ("dot", "ring"):
            painter.drawEllipse(QPointF(left + width / 2, middle), radius, radius)
        elif key.shape == "area":
            painter.fillRect(QRectF(left, middle - 5, width, 10), color)
        else:
            style = Qt.PenStyle.DotLine if key.shape == "dash" else Qt.PenStyle.SolidLine
            painter.setPen(QPen(color, 2 * theme.scale, style))
            painter.drawLine(QPointF(left + 1, middle), QPointF(left + width - 1, middle))
        return width + theme.px(5)
