"""What is drawn on a plot: lines, areas, markers, reference lines and images."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QImage,
    QPaintEngine,
    QPainter,
    QPen,
    QPixmap,
    QPolygonF,
    QTransform,
)
from shiboken6 import VoidPtr, wrapInstance

from engine.arrays import Array, Rows
from gui import theme
from gui.plotting.paper import FOR_PAPER, ink

COLORMAP_SIZE = 64
MAX_CAPPED = 300  # error bars


class PointsItem(pg.GraphicsObject):
    """Points in plot coordinates, painted in pixels. Far cheaper to update than pyqtgraph's own
    items, which work out their bounds and styles on every change."""

    in_figures = True  # false for what only serves the screen, such as a handle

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
        t = painter.transform()
        painter.resetTransform()
        self.paint_mapped(painter, t)

    def paint_mapped(self, painter: QPainter, t: QTransform) -> None:
        """`t` takes plot coordinates to the painter's, on the screen or in a figure."""
        if len(self.points):
            pixels = self.points * (t.m11(), t.m22()) + (t.dx(), t.dy())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.paint_pixels(painter, pixels.clip(-1e5, 1e5))

    def paint_pixels(self, painter: QPainter, pixels: Array) -> None:
        raise NotImplementedError


def is_raster(painter: QPainter) -> bool:
    """Whether it paints pixels for the screen, where speed counts, and not a figure or vectors."""
    figure = painter.testRenderHint(FOR_PAPER)
    return painter.paintEngine().type() == QPaintEngine.Type.Raster and not figure


def polygon(pixels: Array) -> QPolygonF:
    shape = QPolygonF()
    shape.resize(len(pixels))
    if len(pixels):
        memory: Any = VoidPtr(shape.data(), 16 * len(pixels), True)  # type: ignore[call-arg, arg-type]
        np.frombuffer(memory).reshape(-1, 2)[:] = pixels
    return shape


def as_pointer(rows: Array, kind: type) -> Any:
    """Contiguous rows of doubles as Qt's array of `kind`, uncopied: keep them while it is used."""
    return wrapInstance(rows.ctypes.data, kind)


def stroke(painter: QPainter, pixels: Array, color: str | QColor, width: float) -> None:
    """A line through pixels, (n, 2). Qt strokes a wide line a hundred times more slowly than a
    hairline, so on screen a wide one is laid down as several hairlines side by side."""
    width *= theme.scale
    if not is_raster(painter):
        painter.setPen(QPen(ink(color), width, j=Qt.PenJoinStyle.RoundJoin))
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
        known = np.isfinite(low + high)
        x, low, high = x[known], low[known], high[known]
        self.set(np.concatenate([x, x[::-1]]), np.concatenate([low, high[::-1]]))

    def paint_pixels(self, painter: QPainter, pixels: Array) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, not is_raster(painter))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(ink(self.color))
        painter.drawPolygon(polygon(pixels))


class ErrorBars(PointsItem):
    """Level or upright lines, with caps unless they are a crowd."""

    def __init__(self) -> None:
        super().__init__()
        self.palette: Sequence[str | QColor] = [theme.colors.faint]

    def between(self, starts: Array, ends: Array, shades: Rows) -> None:
        """Both are (n, 2), and `shades` gives each bar's index into the palette."""
        known = np.isfinite((starts + ends).sum(axis=1))
        self._shades = shades[known]
        self.set(*np.hstack([starts, ends])[known].reshape(-1, 2).T)

    def paint_pixels(self, painter: QPainter, pixels: Array) -> None:
        screen, bars = is_raster(painter), pixels.reshape(-1, 2, 2)
        if len(bars) <= MAX_CAPPED:
            cap = 2.5 * theme.scale * np.sign(bars[:, 1] - bars[:, 0])[:, ::-1]
            caps = (np.stack([bars[:, end] - cap, bars[:, end] + cap], axis=1) for end in (0, 1))
            bars = np.hstack([bars, *caps])
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, not screen)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for shade in set(self._shades.tolist()):
            color = ink(self.palette[shade])
            color.setAlphaF(0.6)
            painter.setPen(QPen(color, 0 if screen else theme.scale))
            x, y = bars[self._shades == shade].reshape(-1, 2).T
            painter.drawPath(pg.arrayToQPath(x, y, connect="pairs"))


class EdgeArrows(PointsItem):
    """For points that lie beyond the plot: an arrowhead at its edge, which points at each."""

    in_figures = False

    def tips(self) -> Array:
        """Where they are drawn, in plot coordinates."""
        box, inset = self.boundingRect(), 2 * np.array(self.getViewBox().viewPixelSize())
        return self.points.clip(
            inset + box.topLeft().toTuple(), box.bottomRight().toTuple() - inset
        )

    def paint_mapped(self, painter: QPainter, t: QTransform) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.colors.muted))
        for point, tip in zip(self.points, self.tips(), strict=True):
            outwards = np.sign((point - tip) * (t.m11(), t.m22()))
            along = theme.px(8) * outwards / (np.hypot(*outwards) or 1)
            across, pixel = 0.55 * along[::-1] * (1, -1), t.map(QPointF(*tip)).toTuple()
            painter.drawPolygon(
                polygon(np.array([(0, 0), across - along, -across - along]) + pixel)
            )


def horizontal_line(color: str | QColor, *, dashed: bool = True) -> pg.InfiniteLine:
    """A reference line across the plot."""
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    return _HorizontalLine(angle=0, pen=pg.mkPen(color, width=theme.scale, style=style))


class _HorizontalLine(pg.InfiniteLine):
    """Painted in pixels, since many readers of SVG would scale its width along with the plot."""

    in_figures = True

    def paint(self, painter: QPainter, *_: Any) -> None:
        t = painter.transform()
        painter.resetTransform()
        self.paint_mapped(painter, t)

    def paint_mapped(self, painter: QPainter, t: QTransform) -> None:
        box = self.boundingRect()
        ends = [t.map(QPointF(x, 0)) for x in (box.left(), box.right())]
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        pen = self.currentPen
        painter.setPen(QPen(ink(pen.color()), pen.widthF(), pen.style()))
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
        self._shades = np.zeros(len(self.points), int)
        self._order: Rows | slice = slice(None)
        if self._all_shades is not None and len(self.points):  # a rare colour lies on top
            shades = self._all_shades[np.isfinite(np.add(x, y))]
            self._order = np.argsort(np.bincount(shades)[shades] < len(shades) / 8, kind="stable")
            self._shades = shades[self._order]

    def paint_pixels(self, painter: QPainter, pixels: Array) -> None:
        pixels = pixels[self._order]
        if not is_raster(painter):
            for (x, y), shade in zip(pixels.tolist(), self._shades.tolist(), strict=True):
                self._draw(painter, QPointF(x, y), self._palette[shade])
            return
        ratio = painter.device().devicePixelRatio()
        side = 2 * int((self.size * theme.scale / 2 + 2.5) * ratio)
        if self._sprites is None or self._sprites.height() != side:
            self._sprites = self._make_sprites(side, ratio)
        fragments = np.empty((len(pixels), 10))
        fragments[:, :2] = np.round(pixels * ratio) / ratio
        fragments[:, 2] = self._shades * side
        fragments[:, 3:] = 0, side, side, 1 / ratio, 1 / ratio, 0, 1
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        first = as_pointer(fragments, QPainter.PixmapFragment)
        painter.drawPixmapFragments(first, len(fragments), self._sprites)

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
        painter.setPen(QPen(ink(color), (1.2 if self.size > 8 else 1.5) * theme.scale))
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
            painter.setBrush(ink(color))
            painter.drawEllipse(box.adjusted(-0.5, -0.5, 0.5, 0.5) if self._outlined else box)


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
    """(rows, columns, 3) in 0 to 255, or with the opacity as a fourth."""
    height, width, channels = colors.shape
    pixels = np.full((height, width, 4), 255, np.uint8)
    pixels[..., :channels] = colors
    formats = QImage.Format
    image = QImage(pixels.data, width, height, formats.Format_RGBA8888)
    return image.convertToFormat(
        formats.Format_RGB32 if channels == 3 else formats.Format_ARGB32_Premultiplied
    )


class ImageItem(pg.GraphicsObject):
    """An image stretched smoothly over a rectangle of the plot, its first row at the bottom."""

    in_figures = True

    def __init__(self) -> None:
        super().__init__()
        self.image, self._box = QImage(), QRectF()
        self._opaque = QImage()  # over the card's colour, which is far quicker to stretch

    def set_image(self, box: QRectF, colors: Array) -> None:
        self.prepareGeometryChange()
        self.image, self._box = to_qimage(colors), box
        self._opaque = QImage(self.image.size(), QImage.Format.Format_RGB32)
        self._opaque.fill(QColor(theme.colors.card))
        with QPainter(self._opaque) as painter:
            painter.drawImage(0, 0, self.image)
        self.update()

    def boundingRect(self) -> QRectF:
        return self._box

    def paint(self, painter: QPainter, *_: Any) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(self._box, self._opaque)

    def paint_mapped(self, painter: QPainter, t: QTransform) -> None:
        """Enlarged beforehand, since not every reader of PDF or SVG would smooth it."""
        smooth = Qt.TransformationMode.SmoothTransformation
        free = Qt.AspectRatioMode.IgnoreAspectRatio
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setTransform(t, combine=True)
        painter.drawImage(self._box, self.image.scaled(self.image.size() * 6, free, smooth))
