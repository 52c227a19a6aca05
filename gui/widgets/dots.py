"""Markers on a plot."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from engine.arrays import Array, Rows
from gui import theme
from gui.widgets.marks import Mark, in_pixels


class Dots(Mark):
    """Each colour is drawn once into a strip of stamps, and one call prints them all."""

    def __init__(
        self,
        color: str | QColor = "",
        size: float = 7,
        *,
        hollow: bool = False,
        cross: bool = False,
    ) -> None:
        super().__init__()
        self._hollow, self._cross = hollow, cross
        self._fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
        self.restyle([color or theme.colors.train], size)

    def restyle(
        self,
        palette: Sequence[str | QColor],
        size: float,
        shades: Rows | None = None,
        *,
        outlined: bool = False,
    ) -> None:
        """`shades` gives each point's index into the palette."""
        self.size, self._palette, self._outlined = size, palette, outlined
        self._all_shades = shades
        self._stamps: QPixmap | None = None
        self.clear()

    def set(self, x: Any, y: Any) -> None:
        super().set(x, y)
        known = np.isfinite(np.add(x, y))
        shades = self._all_shades
        self._shades = (
            shades[known] if shades is not None and len(known) else np.zeros(known.sum(), int)
        )

    def paint_pixels(self, painter: QPainter, pixels: Array) -> None:
        if not in_pixels(painter):
            for (x, y), shade in zip(pixels.tolist(), self._shades.tolist(), strict=True):
                self._draw(painter, QPointF(x, y), self._palette[shade])
            return
        ratio = painter.device().devicePixelRatio()
        side = 2 * int((self.size * theme.scale / 2 + 2.5) * ratio)
        if self._stamps is None or self._stamps.height() != side:
            self._stamps = self._make_stamps(side, ratio)
        self._fragments.resize(len(pixels))
        fragments = self._fragments.ndarray()
        fragments[:, :2] = np.round(pixels * ratio) / ratio
        fragments[:, 2] = self._shades * side
        fragments[:, 3:] = 0, side, side, 1 / ratio, 1 / ratio, 0, 1
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        arguments: list[Any] = [*self._fragments.drawargs(), self._stamps]
        painter.drawPixmapFragments(*arguments)

    def _make_stamps(self, side: int, ratio: float) -> QPixmap:
        stamps = QPixmap(side * len(self._palette), side)
        stamps.fill(Qt.GlobalColor.transparent)
        with QPainter(stamps) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(ratio, ratio)
            for i, color in enumerate(self._palette):
                self._draw(painter, QPointF(i + 0.5, 0.5) * (side / ratio), color)
        return stamps

    def _draw(self, painter: QPainter, centre: QPointF, color: str | QColor) -> None:
        radius = self.size * theme.scale / 2
        box = QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)
        painter.setPen(QPen(QColor(color), (1.2 if self.size > 8 else 1.5) * theme.scale))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if self._cross:
            painter.drawLine(box.topLeft(), box.bottomRight())
            painter.drawLine(box.bottomLeft(), box.topRight())
        elif self._hollow:
            painter.setBrush(QColor(theme.colors.card) if self._outlined else Qt.BrushStyle.NoBrush)
            painter.drawEllipse(box.adjusted(0.5, 0.5, -0.5, -0.5))
        else:
            outline = QPen(theme.faded(theme.colors.card, 0.9), 1)
            painter.setPen(outline if self._outlined else Qt.PenStyle.NoPen)
            painter.setBrush(QColor(color))
            painter.drawEllipse(box.adjusted(-0.5, -0.5, 0.5, 0.5) if self._outlined else box)
