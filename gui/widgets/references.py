"""Named levels across a plot."""

import math

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from engine.arrays import Array
from gui import theme
from gui.widgets.layout import draw_text
from gui.widgets.marks import Mark


class References(Mark):
    """Dashed lines from x = 0 to 1, named at their right end. Names that would meet step aside."""

    _levels: dict[str, float] | None = None

    def display(self, levels: dict[str, float]) -> None:
        if levels == self._levels:
            return
        self._levels = levels
        ordered = sorted((y, name) for name, y in levels.items() if not math.isnan(y))
        self.names = [name for _, name in ordered]
        self.set([0, 1] * len(ordered), [y for y, _ in ordered for _ in range(2)])

    def paint_pixels(self, painter: QPainter, pixels: Array) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setFont(theme.font(10))
        taken: list[QRect] = []
        floor = int(painter.clipBoundingRect().bottom()) - 2 if painter.hasClipping() else 10**6
        for name, (left, y), (right, _) in zip(self.names, pixels[::2], pixels[1::2], strict=False):
            painter.setPen(QPen(QColor(theme.colors.faint), 1, Qt.PenStyle.DashLine))
            painter.drawLine(QPointF(left, y), QPointF(right, y))
            width, height = painter.fontMetrics().horizontalAdvance(name) + 8, theme.px(14)
            box = QRect(int(right) - width - 2, int(y) - height // 2, width, height)
            box.moveBottom(min(box.bottom(), floor))
            while any(box.intersects(other) for other in taken):
                box.translate(-8, 0)
            taken.append(box)
        for name, box in zip(self.names, taken, strict=False):
            painter.fillRect(box, theme.faded(theme.colors.card, 0.85))
            draw_text(painter, box, name, theme.colors.muted)
