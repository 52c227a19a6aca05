"""The surface as a solid that can be turned, painted face by face without OpenGL."""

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

from engine.analysis.surface.frames import Frame
from engine.analysis.surface.relief import Relief
from engine.arrays import Array
from engine.text import tr
from gui import theme
from gui.views.surface.contours import ZOOMS
from gui.views.surface.overlay import Overlay
from gui.views.surface.painting import (
    CORNERS,
    ground_color,
    paint_basins,
    paint_focus,
    paint_overlay,
)
from gui.widgets.axis import signed
from gui.widgets.controls import ARROWS
from gui.widgets.layout import draw_text
from gui.widgets.marks import in_pixels, polygon

HEIGHT = 0.62  # of the box, whose floor is 1 by 1
LIFT = 0.1  # of that height, between the floor and the lowest loss
FACES, HASTY_FACES = 32, 16  # along a side
SHADES = 48
LIGHT = np.array([-0.35, -0.45, 0.82])
FLOOR = np.column_stack([CORNERS, np.zeros(4)])


class Solid(QWidget):
    """A drag turns it, and a click sets the parameters. Points in its box run from 0 to 1."""

    pointed = Signal(object)  # a place
    released = Signal()
    zoomed = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self.turn, self.tilt = math.radians(-28), math.radians(32)
        self.titles = ("", "")
        self.relief: Relief | None = None
        self.overlay: Overlay | None = None
        self._heights: Frame | None = None
        self._picture: tuple[object, QPixmap] | None = None
        self._pressed = self._last = QPoint()
        self._turned = False
        self._faces = FACES
        self.setAccessibleName(tr("The loss as a 3D surface"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.OpenHandCursor)

    def show_relief(self, relief: Relief | None, *, fleeting: bool = False) -> None:
        """A fleeting one gets fewer faces, and keeps the scale of heights while that will do."""
        self._faces = HASTY_FACES if fleeting else FACES
        self.relief = relief if relief and relief.basins else None
        if self.relief:
            ends = np.array([[np.nanmin(self.relief.losses)], [np.nanmax(self.relief.losses)]])
            low, span = ends[0, 0], np.ptp(ends) or abs(ends[0, 0]) or 1.0
            fitting = Frame((low,), (low + span * (1.2 if fleeting else 1),))
            kept = self._heights if fleeting and self._heights else fitting
            self._heights = fitting.unless(kept, ends + LIFT * kept.size * [[0.5], [0]])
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
        if self.relief and not self._turned and event.button() == Qt.MouseButton.LeftButton:
            seen = self._view(self._in_box(self.relief.places, self.relief.losses))
            misses = np.linalg.norm(seen[..., :2] - event.position().toTuple(), axis=-1)
            if (hit := misses < max(np.nanmin(misses), 3) + 0.5).any() and np.nanmin(misses) < 20:
                self.pointed.emit(self.relief.places[hit][seen[hit][:, 2].argmin()])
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

    def _in_box(self, places: Array, losses: Array) -> Array:
        assert self.relief and self._heights
        heights = LIFT + (1 - LIFT) * self._heights.shares(losses[..., None])
        return np.concatenate([self.relief.mesh.frame.shares(places), heights], axis=-1)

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

    def on_surface(self, places: Array) -> Array:
        assert self.relief
        pixels = self._view(self._in_box(places, self.relief.losses_at(places)))[:, :2]
        return np.where(np.isnan(pixels[:, 1:]), np.nan, pixels)

    def _on_floor(self, places: Array) -> Array:
        return self._view(self._in_box(places, np.zeros(len(places))) * (1, 1, 0))[:, :2]

    # Painting

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.relief:
            return
        with QPainter(self) as painter:
            if in_pixels(painter):
                painter.drawPixmap(0, 0, self._still_picture(self.relief))
            else:
                self._paint_ground(painter, self.relief)
            if self.overlay:
                paint_overlay(painter, self.overlay, self.on_surface)
            if self.hasFocus():
                paint_focus(painter, self.rect().toRectF())

    def _still_picture(self, relief: Relief) -> QPixmap:
        key = relief, self._heights, self.turn, self.tilt, self.size(), self.devicePixelRatio()
        if not self._picture or self._picture[0] != key:
            picture = QPixmap(self.size() * self.devicePixelRatio())
            picture.setDevicePixelRatio(self.devicePixelRatio())
            picture.fill(QColor(theme.colors.card))
            with QPainter(picture) as painter:
                self._paint_ground(painter, relief)
            self._picture = key, picture
        return self._picture[1]

    def _paint_ground(self, painter: QPainter, relief: Relief) -> None:
        painter.setOpacity(0.4)
        paint_basins(painter, relief, self._on_floor)
        painter.setOpacity(1)
        self._paint_axes(painter, relief.mesh.frame)
        self._paint_faces(painter, relief)

    def _paint_faces(self, painter: QPainter, relief: Relief) -> None:
        """From the back to the front, so that nearer faces cover the others."""
        every = slice(None, None, math.ceil((len(relief.losses) - 1) / self._faces))
        p = self._in_box(relief.places[every, every], relief.losses[every, every])
        faces = np.stack([p[:-1, :-1], p[1:, :-1], p[1:, 1:], p[:-1, 1:]], axis=2).reshape(-1, 4, 3)
        faces = faces[np.isfinite(faces).all(axis=(1, 2))]
        seen, shades = self._view(faces), _shades(faces)
        palette = [ground_color(0.3 + 1.25 * shade / SHADES) for shade in range(SHADES + 1)]
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme.faded(theme.colors.card, 0.25), 0))
        order = np.argsort(-self._view(faces.mean(axis=1) * (1, 1, 0))[:, 2])
        corners = polygon(seen[order, :, :2].reshape(-1, 2))
        for index, shade in enumerate(shades[order].tolist()):
            painter.setBrush(palette[shade])
            painter.drawConvexPolygon(corners.mid(4 * index, 4))

    def _paint_axes(self, painter: QPainter, frame: Frame) -> None:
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
            _write(painter, low, left, signed(self._heights.low[0], 3))
            _write(painter, (low + top) / 2, left, tr("loss"), 12)
            _write(painter, top, left, signed(self._heights.high[0], 3))
        for axis, title in enumerate(self.titles):
            edges = np.zeros((2, 3, 3))
            edges[:, :, axis], edges[1, :, 1 - axis] = (0.12, 0.5, 0.88), 1
            near, far = sorted(self._view(edges), key=lambda edge: edge[1, 2])
            outwards = (near - far)[1, :2] / np.linalg.norm((near - far)[1, :2])
            first, last = frame.places(np.array([[0.12], [0.88]]))[:, axis]
            digits = 2 + int(math.log10(1 + abs(first) / frame.size[axis]))
            _write(painter, near[1, :2], outwards, title, 12)
            if np.linalg.norm(near[0] - near[2]) > theme.px(90):
                _write(painter, near[0, :2], outwards, signed(first, digits))
                _write(painter, near[2, :2], outwards, signed(last, digits))


def _shades(faces: Array) -> Array:
    """Deeper for a lower face, and for one that is turned from the light."""
    normals = np.cross(faces[:, 2] - faces[:, 0], faces[:, 3] - faces[:, 1])
    lit = normals @ LIGHT / (np.linalg.norm(normals, axis=1) + 1e-300)
    height = ((faces[..., 2].mean(axis=1) - LIFT) / (1 - LIFT)).clip(0, 1)
    return (SHADES * (0.75 * (1 - height**0.5) + 0.25 * (1 - lit)).clip(0, 1)).astype(int)


def _write(painter: QPainter, pixel: Array, outwards: Array, text: str, size: int = 10) -> None:
    """Text beside a pixel, clear of it in the given direction."""
    painter.setFont(theme.font(size))
    box = QRect(0, 0, painter.fontMetrics().horizontalAdvance(text) + 8, theme.px(size + 8))
    box.moveCenter(QPointF(*(pixel + outwards * box.size().toTuple() * 0.6)).toPoint())
    box.moveLeft(max(box.left(), 0))
    draw_text(painter, box, text, theme.colors.muted)
