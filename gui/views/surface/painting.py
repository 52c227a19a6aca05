"""What the contour map and the solid both draw, each through its own projection."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from engine.analysis.surface.relief import Relief
from engine.arrays import Array
from gui import theme
from gui.views.surface.overlay import Overlay, Trail
from gui.widgets.marks import polygon, stroke
from gui.widgets.picture import rgb

Projection: TypeAlias = Callable[[Array], Array]  # places → pixels, NaN for those out of sight
CORNERS = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
MOST_BEADS = 40
BEAD_GAP = 6  # pixels between updates, below which they are not marked one by one


def ground_color(depth: float) -> QColor:
    """From 0 at the rim to 1 at the bottom, in the colour of the training loss."""
    card = rgb(theme.colors.card)
    mixed = card + (0.04 + 0.56 * depth) * (rgb(theme.colors.train) - card)
    return QColor(*mixed.astype(int).tolist())


def paint_basins(painter: QPainter, relief: Relief, project: Projection) -> None:
    basins = relief.basins
    edge = QPen(theme.faded(theme.colors.train, 0.55), 0)
    for index, basin in enumerate(basins):
        shape = QPainterPath()
        for outline in basin.outlines:
            shape.addPolygon(polygon(project(outline)))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.fillPath(shape, ground_color((index / max(len(basins) - 1, 1)) ** 1.3))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if index:
            painter.strokePath(shape, edge)
    painter.setPen(QPen(QColor(theme.colors.line), 2))  # over the contours that follow the frame
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawPolygon(polygon(project(relief.mesh.frame.places(CORNERS))))


def paint_overlay(painter: QPainter, overlay: Overlay, project: Projection) -> None:
    colors = theme.colors
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    present, tip, start = project(np.array([overlay.present, overlay.arrow, overlay.start]))
    traced = [(trail, project(trail.places)) for trail in overlay.trails]
    for trail, pixels in traced:
        _paint_trail(painter, trail, pixels)
    _paint_dot(painter, start, 7, colors.card, colors.accent)
    _paint_arrow(painter, present, tip)
    _paint_dot(painter, present, 11, colors.accent, colors.card)
    for trail, pixels in traced:
        if trail.head:
            _paint_dot(painter, pixels[-1], trail.head, trail.color, trail.color)
    if overlay.lowest is not None:
        _paint_dot(
            painter, project(overlay.lowest[None])[0], 9, Qt.GlobalColor.transparent, colors.ink
        )


def paint_focus(painter: QPainter, box: QRectF) -> None:
    """Shows that the keys now act on the surface."""
    painter.setPen(QPen(QColor(theme.colors.accent), 0))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(box.adjusted(0.5, 0.5, -1, -1))


def _paint_trail(painter: QPainter, trail: Trail, pixels: Array) -> None:
    hidden = np.isnan(pixels[:, 0])
    for piece in np.split(pixels, np.flatnonzero(np.diff(hidden)) + 1):
        if len(piece) < 2 or np.isnan(piece[0, 0]):
            continue
        cells = (piece / 1.5).round()  # updates that land on one pixel are drawn once
        piece = piece[np.append(True, np.diff(cells, axis=0).any(axis=1))]
        stroke(painter, piece, trail.color, trail.width)
        apart = np.hypot(*np.diff(piece, axis=0).T) > BEAD_GAP * theme.scale
        radius = (trail.width / 2 + 1.3) * theme.scale
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(trail.color))
        for x, y in piece[1:][apart][-MOST_BEADS:].tolist():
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
