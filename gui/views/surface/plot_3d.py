"""The surface in 3D, which can be rotated, painted face by face without OpenGL."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPoint, QPointF, QRect, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from engine.analysis.surface.landscape import LossGrid
from engine.analysis.surface.planes import Bounds
from engine.arrays import Array
from engine.text import tr
from gui import theme
from gui.plotting.axis import format_number
from gui.plotting.items import is_raster, polygon
from gui.views.surface.contours import ZOOMS
from gui.views.surface.painting import (
    CORNERS,
    Overlay,
    depth_color,
    paint_contours,
    paint_focus,
    paint_overlay,
)
from gui.widgets.controls import ARROWS
from gui.widgets.layout import draw_text

HEIGHT = 0.62  # of the box, whose floor is 1 by 1
LIFT = 0.1  # of that height, between the floor and the lowest loss
FACES, TRANSIENT_FACES = 32, 16  # along a side
SHADES = 48
LIGHT = np.array([-0.35, -0.45, 0.82])
FLOOR = np.column_stack([CORNERS, np.zeros(4)])


class Surface3D(QWidget):
    """A drag turns it, and a click sets the parameters. Points in its box run from 0 to 1."""

    position_picked = Signal(object)  # a position
    released = Signal()
    zoomed = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self.turn, self.tilt = math.radians(-28), math.radians(32)
        self.titles = ("", "")
        self.grid: LossGrid | None = None
        self.overlay: Overlay | None = None
        self._heights: Bounds | None = None
        self._picture: tuple[object, QPixmap] | None = None
        self._pressed = self._last = QPoint()
        self._turned = False
        self._faces = FACES
        self.setAccessibleName(tr("The loss as a 3D surface"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.OpenHandCursor)

    def show_grid(self, grid: LossGrid | None, *, transient: bool = False) -> None:
        """A transient one gets fewer faces, and keeps the scale of heights while that will do."""
        self._faces = TRANSIENT_FACES if transient else FACES
        self.grid = grid if grid and grid.contours else None
        if self.grid:
            ends = np.array([[np.nanmin(self.grid.losses)], [np.nanmax(self.grid.losses)]])
            low, span = ends[0, 0], np.ptp(ends) or abs(ends[0, 0]) or 1.0
            fitting = Bounds((low,), (low + span * (1.2 if transient else 1),))
            kept = self._heights if transient and self._heights else fitting
            self._heights = fitting.keep_if_fits(kept, ends + LIFT * kept.size * [[0.5], [0]])
        self.update()

    def show_overlay(self, overlay: Overlay | None) -> None:
        self.overlay = overlay
        self.update()

    # Turning and pointing

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = self._last = event.position().toPoint()
        self._turned = False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        self._turned |= (point - self._pressed).manhattanLength() > QApplication.startDragDistance()
        if self._turned:
            move, self._last = point - self._last, point
            self._rotate(move.x() * 0.01, move.y() * 0.01)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.grid and not self._turned and event.button() == Qt.MouseButton.LeftButton:
            seen = self._view(self._in_box(self.grid.points, self.grid.losses))
            misses = np.linalg.norm(seen[..., :2] - event.position().toTuple(), axis=-1)
            if (hit := misses < max(np.nanmin(misses), 3) + 0.5).any() and np.nanmin(misses) < 20:
                self.position_picked.emit(self.grid.points[hit][seen[hit][:, 2].argmin()])
                self.released.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoomed.emit(0.998 ** event.angleDelta().y())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROWS:
            across, up = ARROWS[event.key()]
            self._rotate(0.1 * across, -0.1 * up)
        elif event.key() in ZOOMS:
            self.zoomed.emit(ZOOMS[event.key()])
        else:
            event.ignore()

    def _rotate(self, turn: float, tilt: float) -> None:
        self.turn, self.tilt = self.turn + turn, min(max(self.tilt + tilt, 0.05), math.pi / 2)
        self.update()

    # Projection

    def _in_box(self, points: Array, losses: Array) -> Array:
        assert self.grid and self._heights
        heights = LIFT + (1 - LIFT) * self._heights.to_unit(losses[..., None])
        return np.concatenate([self.grid.mesh.bounds.to_unit(points), heights], axis=-1)

    def _view(self, points: Array) -> Array:
        """Points in the box → pixels across, pixels down, and distance from the eye."""
        x, y, z = np.moveaxis((points - 0.5) * (1, 1, HEIGHT), -1, 0)
        cos, sin = math.cos(self.tilt), math.sin(self.tilt)
        across = x * math.cos(self.turn) - y * math.sin(self.turn)
        away = x * math.sin(self.turn) + y * math.cos(self.turn)
        wide, tall = self.width() - theme.px(70), self.height() - theme.px(16)
        size = min(wide / 1.414, tall / (1.414 * sin + HEIGHT * cos))
        down = self.height() / 2 - theme.px(6) - size * (away * sin + z * cos)
        return np.stack([self.width() / 2 + size * across, down, away * cos - z * sin], axis=-1)

    def on_surface(self, points: Array) -> Array:
        assert self.grid
        pixels = self._view(self._in_box(points, self.grid.losses_at(points)))[:, :2]
        return np.where(np.isnan(pixels[:, 1:]), np.nan, pixels)

    def _on_floor(self, points: Array) -> Array:
        return self._view(self._in_box(points, np.zeros(len(points))) * (1, 1, 0))[:, :2]

    # Painting

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.grid:
            return
        with QPainter(self) as painter:
            if is_raster(painter):
                painter.drawPixmap(0, 0, self._cached_pixmap(self.grid))
            else:
                self._paint_surface(painter, self.grid)
            if self.overlay:
                paint_overlay(painter, self.overlay, self.on_surface)
            if self.hasFocus():
                paint_focus(painter, self.rect().toRectF())

    def _cached_pixmap(self, grid: LossGrid) -> QPixmap:
        key = grid, self._heights, self.turn, self.tilt, self.size(), self.devicePixelRatio()
        if not self._picture or self._picture[0] != key:
            picture = QPixmap(self.size() * self.devicePixelRatio())
            picture.setDevicePixelRatio(self.devicePixelRatio())
            picture.fill(QColor(theme.colors.card))
            with QPainter(picture) as painter:
                self._paint_surface(painter, grid)
            self._picture = key, picture
        return self._picture[1]

    def _paint_surface(self, painter: QPainter, grid: LossGrid) -> None:
        painter.setOpacity(0.4)
        paint_contours(painter, grid, self._on_floor)
        painter.setOpacity(1)
        self._paint_axes(painter, grid.mesh.bounds)
        self._paint_faces(painter, grid)

    def _paint_faces(self, painter: QPainter, grid: LossGrid) -> None:
        """From the back to the front, so that nearer faces cover the others."""
        every = slice(None, None, math.ceil((len(grid.losses) - 1) / self._faces))
        p = self._in_box(grid.points[every, every], grid.losses[every, every])
        faces = np.stack([p[:-1, :-1], p[1:, :-1], p[1:, 1:], p[:-1, 1:]], axis=2).reshape(-1, 4, 3)
        faces = faces[np.isfinite(faces).all(axis=(1, 2))]
        seen, shades = self._view(faces), _shades(faces)
        palette = [depth_color(0.3 + 1.25 * shade / SHADES) for shade in range(SHADES + 1)]
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme.with_alpha(theme.colors.card, 0.25), 0))
        order = np.argsort(-self._view(faces.mean(axis=1) * (1, 1, 0))[:, 2])
        corners = polygon(seen[order, :, :2].reshape(-1, 2))
        for index, shade in enumerate(shades[order].tolist()):
            painter.setBrush(palette[shade])
            painter.drawConvexPolygon(corners.mid(4 * index, 4))

    def _paint_axes(self, painter: QPainter, bounds: Bounds) -> None:
        """The two near edges of the floor carry the parameters, and its left corner the loss."""
        assert self._heights
        corners = self._view(FLOOR)
        painter.setPen(QPen(QColor(theme.colors.faint), 0))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.drawPolygon(polygon(corners[:, :2]))
        post = FLOOR[corners[:, 0].argmin()] + np.outer([0, LIFT, 1], (0, 0, 1))
        foot, low, top = self._view(post)[:, :2]
        painter.drawLine(QLineF(*foot, *top))
        left = np.array([-1.0, 0])
        if foot[1] - top[1] > theme.px(50):
            _write(painter, low, left, format_number(self._heights.low[0], 3))
            _write(painter, (low + top) / 2, left, tr("loss"), 12)
            _write(painter, top, left, format_number(self._heights.high[0], 3))
        for axis, title in enumerate(self.titles):
            edges = np.zeros((2, 3, 3))
            edges[:, :, axis], edges[1, :, 1 - axis] = (0.12, 0.5, 0.88), 1
            near, far = sorted(self._view(edges), key=lambda edge: edge[1, 2])
            outwards = (near - far)[1, :2] / np.linalg.norm((near - far)[1, :2])
            first, last = bounds.from_unit(np.array([[0.12], [0.88]]))[:, axis]
            digits = 2 + int(math.log10(1 + abs(first) / bounds.size[axis]))
            _write(painter, near[1, :2], outwards, title, 12)
            if np.linalg.norm(near[0] - near[2]) > theme.px(90):
                _write(painter, near[0, :2], outwards, format_number(first, digits))
                _write(painter, near[2, :2], outwards, format_number(last, digits))


def _shades(faces: Array) -> Array:
    """Deeper for a lower face, and for one that is turned from the light."""
    normals = np.cross(faces[:, 2] - faces[:, 0], faces[:, 3] - faces[:, 1])
    hovered = normals @ LIGHT / (np.linalg.norm(normals, axis=1) + 1e-300)
    height = ((faces[..., 2].mean(axis=1) - LIFT) / (1 - LIFT)).clip(0, 1)
    return (SHADES * (0.75 * (1 - height**0.5) + 0.25 * (1 - hovered)).clip(0, 1)).astype(int)


def _write(painter: QPainter, pixel: Array, outwards: Array, text: str, size: int = 10) -> None:
    """Text beside a pixel, clear of it in the given direction."""
    painter.setFont(theme.font(size))
    box = QRect(0, 0, painter.fontMetrics().horizontalAdvance(text) + 8, theme.px(size + 8))
    box.moveCenter(QPointF(*(pixel + outwards * box.size().toTuple() * 0.6)).toPoint())
    box.moveLeft(max(box.left(), 0))
    draw_text(painter, box, text, theme.colors.muted)
