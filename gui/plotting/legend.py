"""A plot's legend, in one line above it."""

from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from gui import theme
from gui.widgets.controls import tooltip
from gui.widgets.layout import draw_text, row

NORMAL, COMPACT = (12, 12), (11, 7)  # the size of the type, and the gap between two entries


class LegendEntry(NamedTuple):
    text: str
    color: str | QColor = ""
    shape: Literal["dot", "ring", "line", "dash", "area", "text"] = "text"


class Legend(QWidget):
    def __init__(self, *entries: LegendEntry) -> None:
        super().__init__()
        self.entries: tuple[LegendEntry, ...] = ()
        self.setMinimumSize(40, theme.px(20))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.display(*entries)

    def display(self, *entries: LegendEntry) -> None:
        if entries != self.entries:
            self.entries = entries
            words = "\n".join(entry.text for entry in entries)
            self.setAccessibleName(words)
            self.setToolTip(tooltip(words))
            self.update()

    def beside(self, *controls: QWidget) -> QHBoxLayout:
        """The strip above a plot: this legend, and the controls that choose what is shown."""
        strip = row(self, *controls, gap=4)
        strip.setContentsMargins(theme.GAP, 0, 0, 0)
        return strip

    def paintEvent(self, event: QPaintEvent) -> None:
        """Short of room, it closes up, and then drops its last entries: the tooltip has them."""
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for size, gap in (NORMAL, COMPACT):
                painter.setFont(theme.font(size))
                advance = painter.fontMetrics().horizontalAdvance
                widths = [_swatch_width(entry) + advance(entry.text) for entry in self.entries]
                if sum(widths) + theme.px(gap) * len(widths) <= self.width():
                    break
            left = 2
            for index, (entry, width) in enumerate(zip(self.entries, widths, strict=True)):
                if index and left + width > self.width():
                    break
                self._paint_swatch(painter, entry, left)
                box = self.rect().adjusted(left + _swatch_width(entry), 0, 1, 0)
                draw_text(painter, box, entry.text, theme.colors.muted, Qt.AlignmentFlag.AlignLeft)
                left += width + theme.px(gap)

    def _paint_swatch(self, painter: QPainter, entry: LegendEntry, left: int) -> None:
        if entry.shape == "text":
            return
        color, middle, radius = QColor(entry.color), self.height() / 2, 3.5 * theme.scale
        width = _swatch_width(entry) - theme.px(5)
        painter.setPen(QPen(color, 1.5 * theme.scale))
        painter.setBrush(color if entry.shape == "dot" else Qt.BrushStyle.NoBrush)
        if entry.shape in ("dot", "ring"):
            painter.drawEllipse(QPointF(left + width / 2, middle), radius, radius)
        elif entry.shape == "area":
            painter.fillRect(QRectF(left, middle - 5, width, 10), color)
        else:
            style = Qt.PenStyle.DotLine if entry.shape == "dash" else Qt.PenStyle.SolidLine
            painter.setPen(QPen(color, 2 * theme.scale, style))
            painter.drawLine(QPointF(left + 1, middle), QPointF(left + width - 1, middle))


def _swatch_width(entry: LegendEntry) -> int:
    """With the gap before its text."""
    return theme.px({"text": 0, "dot": 13, "ring": 13}.get(entry.shape, 19))
