"""What the marks of a plot stand for, in one line above it."""

from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from gui import theme
from gui.widgets.controls import tip
from gui.widgets.layout import draw_text, row

ROOMY, CLOSE = (12, 12), (11, 7)  # the size of the type, and the gap between two keys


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

    def beside(self, *controls: QWidget) -> QHBoxLayout:
        """The strip above a plot: this legend, and the controls that choose what is shown."""
        strip = row(self, *controls, gap=4)
        strip.setContentsMargins(theme.GAP, 0, 0, 0)
        return strip

    def paintEvent(self, event: QPaintEvent) -> None:
        """Short of room, it closes up, and then leaves out its last keys: the tooltip has them."""
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for size, gap in (ROOMY, CLOSE):
                painter.setFont(theme.font(size))
                advance = painter.fontMetrics().horizontalAdvance
                widths = [_swatch_width(key) + advance(key.text) for key in self.keys]
                if sum(widths) + theme.px(gap) * len(widths) <= self.width():
                    break
            left = 2
            for index, (key, width) in enumerate(zip(self.keys, widths, strict=True)):
                if index and left + width > self.width():
                    break
                self._paint_swatch(painter, key, left)
                box = self.rect().adjusted(left + _swatch_width(key), 0, 1, 0)
                draw_text(painter, box, key.text, theme.colors.muted, Qt.AlignmentFlag.AlignLeft)
                left += width + theme.px(gap)

    def _paint_swatch(self, painter: QPainter, key: Key, left: int) -> None:
        if key.shape == "text":
            return
        color, middle, radius = QColor(key.color), self.height() / 2, 3.5 * theme.scale
        width = _swatch_width(key) - theme.px(5)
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


def _swatch_width(key: Key) -> int:
    """With the gap before its text."""
    return theme.px({"text": 0, "dot": 13, "ring": 13}.get(key.shape, 19))
