"""A confusion matrix: how many rows of each class were predicted as each class."""

import numpy as np
from PySide6.QtCore import QEvent, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from engine.arrays import Array
from engine.models.metrics import affordable_rows
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui import theme
from gui.plotting.items import rgb, to_qimage
from gui.widgets.controls import tooltip
from gui.widgets.layout import draw_text

MIN_LABELLED_CELL = 20  # pixels: smaller cells show only their colour


def countable_rows(snapshot: Snapshot) -> int:
    """More rows than this are counted by a sample."""
    model = snapshot.model
    return affordable_rows(model, 1e8, 20_000) if snapshot.busy else affordable_rows(model, 4e9)


class ConfusionMatrix(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.counts: Array = np.zeros((1, 1), int)
        self._classes: tuple[str, ...] = ("",)
        self.title = ""
        self.setAccessibleName(tr("Confusion matrix"))
        self.setMinimumSize(theme.px(160), theme.px(140))

    def prepare(self, classes: tuple[str, ...]) -> None:
        self._classes = classes
        self.display(np.zeros((len(classes), len(classes)), int))

    def display(self, counts: Array, title: str = "") -> None:
        """`counts` is shaped (labelled class, predicted class)."""
        self.counts, self.title = counts, title
        self.update()

    def _margin(self) -> int:
        """To the left of the square, for the classes' names and the axis's."""
        widest = max(map(self.fontMetrics().horizontalAdvance, self._classes[:50]))
        return theme.px(24) + min(widest, theme.px(72))

    def _square(self, size: QSize) -> QRect:
        left, line = self._margin(), theme.px(20)
        side = min(size.width() - left - 12, size.height() - 3 * line - 4)
        side -= side % len(self._classes) if side > len(self._classes) else 0
        spare = size.width() - left - 12 - side, size.height() - 3 * line - side
        return QRect(left + spare[0] // 2, line + spare[1] // 2, side, side)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (square := self._square(self.size())).contains(
            event.pos()
        ):
            place = (
                (event.pos() - square.topLeft()).toPointF() * len(self._classes) / square.width()
            )
            label, predicted = int(place.y()), int(place.x())
            text = tr(
                "{count:row|rows} of {label} predicted as {predicted}",
                count=int(self.counts[label, predicted]),
                label=self._classes[label],
                predicted=self._classes[predicted],
            )
            QToolTip.showText(event.globalPos(), tooltip(text), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.paint_figure(painter, self.size())

    def paint_figure(self, painter: QPainter, size: QSize) -> None:
        colors, square, line = theme.colors, self._square(size), theme.px(20)
        shares = self.counts / np.maximum(self.counts.sum(axis=1, keepdims=True), 1)
        right = np.eye(len(shares), dtype=bool)[..., None]
        foregrounds = np.where(right, rgb(colors.button), rgb(colors.negative))
        background = rgb(colors.canvas)
        shades = background + shares[..., None] ** 0.7 * (foregrounds - background)
        if square.width() / len(shares) >= MIN_LABELLED_CELL:
            self._paint_cells(painter, square, shares, shades)
        else:
            painter.drawImage(square, to_qimage(shades))
        painter.setFont(theme.font(12))
        strip = QRect(square.left(), square.top() - line, square.width(), line)
        spare = min(strip.left(), size.width() - strip.right())
        draw_text(painter, strip.adjusted(-spare, 0, spare, 0), self.title, colors.muted)
        strip.moveTop(square.bottom() + line)
        draw_text(painter, strip.adjusted(-spare, 0, spare, 0), tr("Prediction"), colors.muted)
        painter.translate(square.left() - self._margin(), square.bottom())
        painter.rotate(-90)
        draw_text(painter, QRect(0, 0, square.height(), line), tr("Label"), colors.muted)

    def _paint_cells(self, painter: QPainter, square: QRect, shares: Array, shades: Array) -> None:
        colors, step = theme.colors, square.width() // len(shares)
        painter.setFont(theme.font(11))
        for i, name in enumerate(self._classes):
            width = theme.px(72)
            beside = QRect(square.left() - width - 5, square.top() + i * step, width, step)
            draw_text(painter, beside, name, colors.foreground, Qt.AlignmentFlag.AlignRight)
            below = QRect(square.left() + i * step, square.bottom() + 2, step, theme.px(18))
            draw_text(painter, below, name, colors.foreground)
        painter.setFont(theme.font(14 if step > 48 else 10, bold=step > 48))
        for (down, across), count in np.ndenumerate(self.counts):
            cell = QRect(square.left() + across * step, square.top() + down * step, step, step)
            painter.fillRect(cell, QColor(*shades[down, across].astype(int).tolist()))
            painter.setPen(colors.card)
            painter.drawRect(QRectF(cell))
            color = (
                "white"
                if shares[down, across] > 0.45
                else colors.foreground
                if count
                else colors.faint
            )
            draw_text(painter, cell, f"{count:,}", color)
