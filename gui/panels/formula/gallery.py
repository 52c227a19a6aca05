"""The named curves, each with a thumbnail of its shape."""

import re
from functools import cached_property

import numpy as np
from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QButtonGroup, QGridLayout, QWidget

from engine.arrays import Array
from engine.models.curves import Curve, curves
from gui import theme
from gui.plotting.items import stroke
from gui.widgets.controls import ENTER, describe, on_keys

TILE = 84, 72  # its least width, and its height
SKETCH = 40  # the height that the thumbnail takes of that


class Gallery(QWidget):
    chosen = Signal(object)  # a Curve
    focused = Signal(object)  # a tile, which should come into sight

    def __init__(self) -> None:
        super().__init__()
        self.tiles = {key: _Tile(curve) for key, curve in curves().items()}
        self._grid, self._columns = QGridLayout(self), 0
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(0)
        self._listed = list(self.tiles.values())
        group = QButtonGroup(self)  # the arrow keys move within a group
        group.buttonClicked.connect(lambda tile: self.chosen.emit(tile.curve))
        for tile in self.tiles.values():
            group.addButton(tile)
            tile.focused.connect(self.focused)
        self._arrange(3)

    def display(self, key: str) -> None:
        """Mark the curve that is in use."""
        for tile in self.tiles.values():
            tile.in_use = tile.curve.key == key
        self.update()

    def narrow(self, words: str) -> None:
        """List only the curves that these words find, if they find any."""
        listed = [self.tiles[one.key] for one in curves_about(words)] or list(self.tiles.values())
        if listed != self._listed:
            self._listed = listed
            for tile in self.tiles.values():
                tile.setVisible(tile in listed)
            self._arrange(self._columns)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(TILE[0]), super().minimumSizeHint().height())

    def resizeEvent(self, event: QEvent) -> None:
        if (columns := max(1, self.width() // theme.px(TILE[0]))) != self._columns:
            self._arrange(columns)

    def _arrange(self, columns: int) -> None:
        self._columns = columns
        for place in range(max(columns, self._grid.columnCount())):
            self._grid.setColumnStretch(place, place < columns)
        for index, tile in enumerate(self._listed):
            self._grid.addWidget(tile, *divmod(index, columns))


def curves_about(words: str) -> list[Curve]:
    """Those with a word that begins so: in their name first, and then in their description."""
    if len(words.strip().encode()) < 3:  # a Chinese character is enough
        return []
    begins = re.compile(f"(?<![a-z]){re.escape(words.strip())}", re.IGNORECASE).search
    named = [one for one in curves().values() if begins(f"{one.name} {one.title}")]
    return named + [one for one in curves().values() if begins(str(one.about)) and one not in named]


class _Tile(QAbstractButton):
    focused = Signal(object)  # itself

    def __init__(self, curve: Curve) -> None:
        super().__init__()
        self.curve, self.in_use = curve, False
        describe(self, str(curve.name), f"{curve.about}\n{curve.formula}")
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFixedHeight(theme.px(TILE[1]))
        on_keys(self, ENTER, self.click)

    @cached_property
    def _shape(self) -> Array:
        """Not before it is painted: the gallery is hidden behind a formula that auto fit found."""
        _, y = self.curve.sketch()
        return np.column_stack([np.linspace(0, 1, len(y)), (y.max() - y) / np.ptp(y)])

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit(self)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, px = theme.colors, theme.px
        picture = QRectF(3.5, 2.5, self.width() - 7, px(SKETCH))
        inner = picture.adjusted(px(9), px(7), -px(9), -px(7))
        lit = self.in_use or self.hasFocus()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(colors.accent if lit else colors.line), 1 + self.hasFocus()))
            painter.setBrush(QColor(colors.tint if lit or self.underMouse() else colors.field))
            painter.drawRoundedRect(picture, 6, 6)
            pixels = self._shape * (inner.width(), inner.height()) + (inner.x(), inner.y())
            stroke(painter, pixels, colors.accent, 1.7)
            painter.setFont(theme.font(10))
            painter.setPen(QColor(colors.accent if self.in_use else colors.muted))
            words = QRectF(0, picture.bottom() + 1, self.width(), self.height())
            flags = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(words, flags, self.accessibleName())
