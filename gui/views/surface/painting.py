"""What the contour map and the 3D surface both draw, each through its own projection."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from engine.analysis.surface.landscape import LossGrid
from engine.analysis.surface.trajectory import Trajectory
from engine.arrays import Array
from gui import theme
from gui.plotting.items import polygon, rgb, stroke

ARROW = 0.16  # of the bounds: the length of the arrow on a steep slope
MAX_JUMPS = 16
Projection: TypeAlias = Callable[
    [Array], Array
]  # points → pixels, NaN for those outside the bounds
CORNERS = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
MAX_STEP_MARKERS = 40
STEP_MARKER_GAP = 6  # pixels between updates, below which they are not marked one by one


@dataclass(frozen=True, eq=False)
class Polyline:
    points: Array
    color: str | QColor
    width: float
    head: float = 0.0  # the size of the dot at its end


@dataclass(frozen=True, eq=False)
class Overlay:
    polylines: list[Polyline]
    start: Array
    current: Array
    arrow: Array  # the position of its tip
    minimum: Array | None


def overlay_of(
    trajectory: Trajectory,
    grid: LossGrid | None,
    race_lines: list[Polyline] | None,
    hidden: set[str],
) -> Overlay:
    """Only what training has done is drawn boldly: edits and a rewound future are faint."""
    legs = np.split(trajectory.path, trajectory.jumps[-MAX_JUMPS:])
    jumps = [np.array([before[-1], after[0]]) for before, after in pairwise(legs)]
    faint = theme.with_alpha(theme.colors.accent, 0.45)
    polylines = [Polyline(points, faint, 1) for points in (trajectory.future, *jumps)]
    polylines += [Polyline(leg, theme.colors.accent, 2) for leg in legs]
    start, tip = trajectory.path[0], trajectory.current
    if "path" in hidden and race_lines is None:  # a race has no entry that would bring it back
        polylines, start = [], trajectory.current
    if grid and race_lines is None and "gradient" not in hidden:
        tip = _arrow_tip(trajectory, grid)
    minimum = grid.minimum if grid and "minimum" not in hidden else None
    return Overlay(polylines + (race_lines or []), start, trajectory.current, tip, minimum)


def _arrow_tip(trajectory: Trajectory, grid: LossGrid) -> Array:
    """The arrow has the gradient's direction, and shrinks to nothing as the slope does.

    The slope is judged against the lowest contours, since the walls may be vastly steeper.
    """
    with np.errstate(all="ignore"):
        rate = ARROW / np.linalg.norm(trajectory.descent / grid.mesh.bounds.size)
        depth = np.ptp([contour.level for contour in grid.contours[1:][-6:]] or [0])
        return (
            trajectory.current
            + np.sqrt(np.tanh(0.5 * rate * trajectory.loss_drop / depth))
            * rate
            * trajectory.descent
        )


def depth_color(depth: float) -> QColor:
    """From 0 at the rim to 1 at the bottom, in the colour of the training loss."""
    card = rgb(theme.colors.card)
    mixed = card + (0.04 + 0.56 * depth) * (rgb(theme.colors.train) - card)
    return QColor(*mixed.astype(int).tolist())


def paint_contours(painter: QPainter, grid: LossGrid, project: Projection) -> None:
    contours = grid.contours
    edge = QPen(theme.with_alpha(theme.colors.train, 0.55), 0)
    for index, contour in enumerate(contours):
        shape = QPainterPath()
        for outline in contour.outlines:
            shape.addPolygon(polygon(project(outline)))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.fillPath(shape, depth_color((index / max(len(contours) - 1, 1)) ** 1.3))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if index:
            painter.strokePath(shape, edge)
    painter.setPen(QPen(QColor(theme.colors.line), 2))  # over the contours that follow the bounds
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawPolygon(polygon(project(grid.mesh.bounds.from_unit(CORNERS))))


def paint_overlay(painter: QPainter, overlay: Overlay, project: Projection) -> None:
    colors = theme.colors
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    current, tip, start = project(np.array([overlay.current, overlay.arrow, overlay.start]))
    traced = [(polyline, project(polyline.points)) for polyline in overlay.polylines]
    for polyline, pixels in traced:
        _paint_polyline(painter, polyline, pixels)
    _paint_dot(painter, start, 7, colors.card, colors.accent)
    _paint_arrow(painter, current, tip)
    _paint_dot(painter, current, 11, colors.accent, colors.card)
    for polyline, pixels in traced:
        if polyline.head:
            _paint_dot(painter, pixels[-1], polyline.head, polyline.color, polyline.color)
    if overlay.minimum is not None:
        _paint_dot(
            painter,
            project(overlay.minimum[None])[0],
            9,
            Qt.GlobalColor.transparent,
            colors.foreground,
        )


def paint_focus(painter: QPainter, box: QRectF) -> None:
    """Shows that the keys now act on the surface."""
    painter.setPen(QPen(QColor(theme.colors.accent), 0))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(box.adjusted(0.5, 0.5, -1, -1))


def _paint_polyline(painter: QPainter, polyline: Polyline, pixels: Array) -> None:
    hidden = np.isnan(pixels[:, 0])
    for piece in np.split(pixels, np.flatnonzero(np.diff(hidden)) + 1):
        if len(piece) < 2 or np.isnan(piece[0, 0]):
            continue
        cells = (piece / 1.5).round()  # updates that land on one pixel are drawn once
        piece = piece[np.append(True, np.diff(cells, axis=0).any(axis=1))]
        stroke(painter, piece, polyline.color, polyline.width)
        apart = np.hypot(*np.diff(piece, axis=0).T) > STEP_MARKER_GAP * theme.scale
        radius = (polyline.width / 2 + 1.3) * theme.scale
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(polyline.color))
        for x, y in piece[1:][apart][-MAX_STEP_MARKERS:].tolist():
            painter.drawEllipse(QPointF(x, y), radius, radius)


def _paint_dot(
    painter: QPainter,
    pixel: Array,
    size: float,
    fill: str | QColor | Qt.GlobalColor,
    rim: str | QColor,
) -> None:
    if np.isfinite(pixel).all():
        painter.setPen(QPen(QColor(rim), 1.5 * theme.scale))
        painter.setBrush(QColor(fill))
        painter.drawEllipse(QPointF(*pixel), size * theme.scale / 2, size * theme.scale / 2)


def _paint_arrow(painter: QPainter, tail: Array, tip: Array) -> None:
    length, head = np.hypot(*(tip - tail)), 8 * theme.scale
    if not length > head:
        return
    along = (tip - tail) / length * head
    across = along[::-1] * (0.5, -0.5)
    color = QColor(theme.colors.negative)
    painter.setPen(QPen(color, 2 * theme.scale))
    painter.drawLine(QLineF(*tail, *(tip - along)))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(color)
    painter.drawPolygon(polygon(np.array([tip, tip - along + across, tip - along - across])))
