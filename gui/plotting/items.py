"""What is drawn on a plot: lines, areas, markers, reference lines and images."""

import math
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import pyqtgraph as pg
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter, QPen, QPixmap

from engine.arrays import Array, Rows
from gui import theme
from gui.widgets.layout import draw_text

COLORMAP_SIZE = 64


class PointsItem(pg.GraphicsObject):
    """Points in plot coordinates, painted in pixels. Far cheaper to update than pyqtgraph's own
    items, which work out their bounds and styles on every change."""

    def __init__(self) -> None:
        super().__init__()
        self.points: Array = np.empty((0, 2))

    def set(self, x: Any, y: Any) -> None:
        points = np.column_stack([x, y])
        self.points = points[np.isfinite(points.sum(axis=1))]
        self.update()

    def clear(self) -> None:
        self.set((), ())

    def boundingRect(self) -> QRectF:
        return self.viewRect() or QRectF()

    def viewTransformChanged(self) -> None:
        self.prepareGeometryChange()
        super().viewTransformChanged()
        self.update()  # Qt would reuse a cached item's pixels after a range that only shifts

    def paint(self, painter: QPainter, *_: Any) -> None:
        if len(self.points):
            t = painter.transform()
            pixels = self.points * (t.m11(), t.m22()) + (t.dx(), t.dy())
            painter.resetTransform()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.paint_pixels(painter, pixels.clip(-1e5, 1e5))

    def paint_pixels(self, painter: QPainter, pixels: Array) -> None:
        raise NotImplementedError


def is_raster(painter: QPainter) -> bool:
    """Whether it paints pixels, as on the screen, and not vectors, as in an SVG file."""
    return painter.paintEngine().type() == QPaintEngine.Type.Raster


def polygon(pixels: Array) -> Any:
    shape = pg.functions.create_qpolygonf(len(pixels))
    pg.functions.ndarray_from_qpolygonf(shape)[:] = pixels
    return shape


def stroke(painter: QPainter, pixels: Array, color: str | QColor, width: float) -> None:
    """A line through pixels, (n, 2). Qt strokes a wide line a hundred times more slowly than a
    hairline, so on screen a wide one is laid down as several hairlines side by side."""
    width *= theme.scale
    if not is_raster(painter):
        painter.setPen(QPen(QColor(color), width, j=Qt.PenJoinStyle.RoundJoin))
        painter.drawPolyline(polygon(pixels))
        return
    ratio = painter.device().devicePixelRatio()
    painter.setPen(QPen(QColor(color), 0))
    spare = width - 1 / ratio
    if spare < 0.2 or len(pixels) < 2:
        painter.drawPolyline(polygon(pixels))
        return
    along = np.concatenate([pixels[1:], pixels[-1:]]) - np.concatenate([pixels[:1], pixels[:-1]])
    across = along[:, ::-1] * (1, -1) / (np.hypot(*along.T)[:, None] + 1e-9)
    for shift in np.linspace(-spare / 2, spare / 2, 2 + int(spare * ratio * 2)):
        painter.drawPolyline(polygon(pixels + shift * across))


class LineItem(PointsItem):
    def __init__(self, color: str | QColor, width: float = 1.0) -> None:
        super().__init__()
        self.color, self.width = color, width

    def paint_pixels(self, painter: QPainter, pixels: Array) -> None:
        stroke(painter, pixels, self.color, self.width)


class AreaItem(PointsItem):
    """What lies between two lines."""

    def __init__(self, color: QColor) -> None:
        super().__init__()
        self.color = color

    def between(self, x: Array, low: Array, high: Array) -> None:
        self.set(np.concatenate([x, x[::-1]]), np.concatenate([low, high[::-1]]))

    def paint_pixels(self, painter: QPainter, pixels: Array) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(self.color)
        painter.drawPolygon(polygon(pixels))


def horizontal_line(color: str | QColor, *, dashed: bool = True) -> pg.InfiniteLine:
    """A reference line across the plot."""
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    return _HorizontalLine(angle=0, pen=pg.mkPen(color, width=theme.scale, style=style))


class _HorizontalLine(pg.InfiniteLine):
    """Painted in pixels, since many readers of SVG would scale its width along with the plot."""

    def paint(self, painter: QPainter, *_: Any) -> None:
        box = self.boundingRect()
        ends = [painter.transform().map(QPointF(x, 0)) for x in (box.left(), box.right())]
        painter.resetTransform()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(self.currentPen)
        painter.drawLine(*ends)


class ScatterItem(PointsItem):
    """Each colour is drawn once into a sprite sheet, and one call draws them all."""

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
        self._sprites: QPixmap | None = None
        self.clear()

    def set(self, x: Any, y: Any) -> None:
        super().set(x, y)
        known = np.isfinite(np.add(x, y))
        shades = self._all_shades
        self._shades = (
            shades[known] if shades is not None and len(known) else np.zeros(known.sum(), int)
        )

    def paint_pixels(self, painter: QPainter, pixels: Array) -> None:
        if not is_raster(painter):
            for (x, y), shade in zip(pixels.tolist(), self._shades.tolist(), strict=True):
                self._draw(painter, QPointF(x, y), self._palette[shade])
            return
        ratio = painter.device().devicePixelRatio()
        side = 2 * int((self.size * theme.scale / 2 + 2.5) * ratio)
        if self._sprites is None or self._sprites.height() != side:
            self._sprites = self._make_sprites(side, ratio)
        self._fragments.resize(len(pixels))
        fragments = self._fragments.ndarray()
        fragments[:, :2] = np.round(pixels * ratio) / ratio
        fragments[:, 2] = self._shades * side
        fragments[:, 3:] = 0, side, side, 1 / ratio, 1 / ratio, 0, 1
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        arguments: list[Any] = [*self._fragments.drawargs(), self._sprites]
        painter.drawPixmapFragments(*arguments)

    def _make_sprites(self, side: int, ratio: float) -> QPixmap:
        sprites = QPixmap(side * len(self._palette), side)
        sprites.fill(Qt.GlobalColor.transparent)
        with QPainter(sprites) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(ratio, ratio)
            for i, color in enumerate(self._palette):
                self._draw(painter, QPointF(i + 0.5, 0.5) * (side / ratio), color)
        return sprites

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
            outline = QPen(theme.with_alpha(theme.colors.card, 0.9), 1)
            painter.setPen(outline if self._outlined else Qt.PenStyle.NoPen)
            painter.setBrush(QColor(color))
            painter.drawEllipse(box.adjusted(-0.5, -0.5, 0.5, 0.5) if self._outlined else box)


class ReferenceLines(PointsItem):
    """Dashed lines from x = 0 to 1, named at their right end. Names that would meet step aside."""

    def __init__(self) -> None:
        super().__init__()
        self.levels: dict[str, float] = {}  # from the lowest up

    def display(self, levels: dict[str, float]) -> None:
        ordered = sorted((y, name) for name, y in levels.items() if math.isfinite(y))
        if (levels := {name: y for y, name in ordered}) != self.levels:
            self.levels = levels
            self.set([0, 1] * len(levels), np.repeat(list(levels.values()), 2))

    def paint_pixels(self, painter: QPainter, pixels: Array) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setFont(theme.font(10))
        taken: list[QRect] = []
        floor = int(painter.clipBoundingRect().bottom()) - 2 if painter.hasClipping() else 10**6
        for name, (left, y), (right, _) in zip(
            self.levels, pixels[::2], pixels[1::2], strict=False
        ):
            painter.setPen(QPen(QColor(theme.colors.faint), 1, Qt.PenStyle.DashLine))
            painter.drawLine(QPointF(left, y), QPointF(right, y))
            width, height = painter.fontMetrics().horizontalAdvance(name) + 8, theme.px(14)
            box = QRect(int(right) - width - 2, int(y) - height // 2, width, height)
            box.moveBottom(min(box.bottom(), floor))
            while any(box.intersects(other) for other in taken):
                box.translate(-8, 0)
            taken.append(box)
        for name, box in zip(self.levels, taken, strict=False):
            painter.fillRect(box, theme.with_alpha(theme.colors.card, 0.85))
            draw_text(painter, box, name, theme.colors.muted)


def rgb(color: str) -> Array:
    made = QColor(color)
    return np.array([made.red(), made.green(), made.blue()], float)


@cache
def colormap() -> Array:
    """Viridis, which reads in order in grey and to colour-blind eyes: (COLORMAP_SIZE, 3)."""
    return pg.colormap.get("viridis").getLookupTable(nPts=COLORMAP_SIZE, alpha=False)


def colormap_index(shares: Any) -> Rows:
    """0 to 1 → an index into the heat colours."""
    return (np.nan_to_num(shares).clip(0, 1) * (COLORMAP_SIZE - 1)).round().astype(int)


def to_qimage(colors: Array) -> QImage:
    """(rows, columns, 3) in 0 to 255."""
    pixels = np.full((*colors.shape[:2], 4), 255, np.uint8)
    pixels[..., :3] = colors
    image = QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_RGBX8888)
    return image.convertToFormat(QImage.Format.Format_RGB32)


class ImageItem(pg.GraphicsObject):
    """An image stretched smoothly over a rectangle of the plot, its first row at the bottom."""

    def __init__(self) -> None:
        super().__init__()
        self.image, self._box = QImage(), QRectF()

    def set_image(self, box: QRectF, colors: Array) -> None:
        self.prepareGeometryChange()
        self.image, self._box = to_qimage(colors), box
        self.update()

    def boundingRect(self) -> QRectF:
        return self._box

    def paint(self, painter: QPainter, *_: Any) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(self._box, self.image)
