"""A plot's legend, in one line above it."""

from itertools import accumulate
from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from engine.text import tr
from gui import theme
from gui.widgets.controls import tooltip
from gui.widgets.layout import draw_text, row

NORMAL, COMPACT = (12, 12), (11, 7)  # the size of the type, and the gap between two entries


class LegendEntry(NamedTuple):
    text: str
    color: str | QColor = ""
    shape: Literal["dot", "ring", "line", "dash", "area", "text"] = "text"
    pinned: bool = False  # never dropped for lack of room, since the plot would mislead without it


def sample_entry(count: int) -> LegendEntry:
    return LegendEntry(tr("Sample of {count:row|rows}", count=count), pinned=True)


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

    def arrangement(self) -> tuple[int, list[tuple[LegendEntry, int]]]:
        """The size of the type, and each entry that is shown with its left edge.

        Short of room, it closes up, and then drops its last entries: the tooltip has them.
        """
        for size, gap in (NORMAL, COMPACT):
            advance = QFontMetrics(theme.font(size)).horizontalAdvance
            widths = [
                _swatch_width(entry) + advance(entry.text) + theme.px(gap) for entry in self.entries
            ]
            if sum(widths) <= self.width():
                break
        shown = dict(enumerate(widths))
        for index in reversed(range(len(widths))):
            fits = sum(shown.values()) - theme.px(gap) + 2 <= self.width()
            if not (fits or len(shown) == 1 or self.entries[index].pinned):
                del shown[index]
        lefts = accumulate(shown.values(), initial=2)
        return size, [(self.entries[i], left) for i, left in zip(shown, lefts, strict=False)]

    def paintEvent(self, event: QPaintEvent) -> None:
        size, placed = self.arrangement()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme.font(size))
            for entry, left in placed:
                self._paint_swatch(painter, entry, left)
                box = self.rect().adjusted(left + _swatch_width(entry), 0, 1, 0)
                draw_text(painter, box, entry.text, theme.colors.muted, Qt.AlignmentFlag.AlignLeft)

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
