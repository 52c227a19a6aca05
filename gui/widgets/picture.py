"""Arrays as images."""

from functools import cache
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from engine.arrays import Array, Rows

SHADES = 64


def rgb(color: str) -> Array:
    made = QColor(color)
    return np.array([made.red(), made.green(), made.blue()], float)


@cache
def heat_colors() -> Array:
    """Viridis, which reads in order in grey and to colour-blind eyes: (SHADES, 3)."""
    return pg.colormap.get("viridis").getLookupTable(nPts=SHADES, alpha=False)


def shades_of(shares: Any) -> Rows:
    """0 to 1 → an index into the heat colours."""
    return (np.nan_to_num(shares).clip(0, 1) * (SHADES - 1)).round().astype(int)


def image_of(colors: Array) -> QImage:
    """(rows, columns, 3) in 0 to 255."""
    pixels = np.full((*colors.shape[:2], 4), 255, np.uint8)
    pixels[..., :3] = colors
    image = QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_RGBX8888)
    return image.convertToFormat(QImage.Format.Format_RGB32)


class Picture(pg.GraphicsObject):
    """An image stretched smoothly over a rectangle of the plot, its first row at the bottom."""

    def __init__(self) -> None:
        super().__init__()
        self.image, self._box = QImage(), QRectF()

    def cover(self, box: QRectF, colors: Array) -> None:
        self.prepareGeometryChange()
        self.image, self._box = image_of(colors), box
        self.update()

    def boundingRect(self) -> QRectF:
        return self._box

    def paint(self, painter: QPainter, *_: Any) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(self._box, self.image)
