"""A small bar chart of how much each input moved a prediction."""

from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from engine.arrays import Array
from engine.text import tr
from gui import theme
from gui.widgets.controls import describe
from gui.widgets.layout import draw_text

MAX_BARS = 9
LINE = 24  # pixels


class ContributionChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.bars: list[tuple[str, float, str]] = []  # a name, its share, and that as text
        hint = tr(
            "Each input's fair share (its Shapley value) of the change from the typical row. The "
            "shares add up to that change. They describe the model, and need not be causes."
        )
        describe(self, tr("What moved it"), hint)

    def display(self, names: Sequence[str], shares: Array, spell: Callable[[float], str]) -> None:
        """The largest first, and the smallest together."""
        order = np.argsort(-np.abs(shares), kind="stable")[: np.count_nonzero(shares)]
        alone = MAX_BARS - (len(order) > MAX_BARS)
        bars = [(names[i], float(shares[i])) for i in order[:alone]]
        if len(rest := order[alone:]):
            bars.append((tr("{count:other|others}", count=len(rest)), float(shares[rest].sum())))
        self.bars = [(name, share, "+−"[share < 0] + spell(abs(share))) for name, share in bars]
        self.setAccessibleDescription("; ".join(f"{name} {text}" for name, _, text in self.bars))
        self.setFixedHeight(len(bars) * theme.px(LINE))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.bars:
            return
        colors, line, gap = theme.colors, theme.px(LINE), theme.GAP
        names, shares, texts = zip(*self.bars, strict=True)
        with QPainter(self) as painter:
            painter.setFont(theme.font(12))
            measure = painter.fontMetrics().horizontalAdvance
            left = min(max(map(measure, names)) + 2, self.width() * 2 // 5)
            right = max(theme.px(48), *map(measure, texts)) + 2
            low, high = min(0, *shares), max(0, *shares)
            unit = (self.width() - left - right - 2 * gap) / (high - low)
            zero = round(left + gap - low * unit)
            painter.fillRect(zero, 0, 1, self.height(), QColor(colors.border))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for i, (name, share, text) in enumerate(self.bars):
                box, sides = QRect(0, i * line, left, line), Qt.AlignmentFlag
                draw_text(painter, box, name, colors.foreground, sides.AlignLeft, middle=True)
                box = QRect(self.width() - right, i * line, right, line)
                draw_text(painter, box, text, colors.foreground, sides.AlignRight)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(colors.accent if share > 0 else colors.negative))
                bar = QRectF(zero + (share > 0), (i + 0.25) * line, share * unit, line / 2)
                painter.drawRoundedRect(bar.normalized(), 2, 2)
