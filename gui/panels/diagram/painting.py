"""What the diagram shows besides its edges: each neuron's output, the names, the gradients."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from engine.analysis.backpropagation import layer_sizes
from engine.analysis.evidence import stuck_neurons
from engine.analysis.inspection import grid, grid_values
from engine.arrays import Array
from engine.data.encoding import Encoding
from engine.models.network import as_network
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui import theme
from gui.panels.diagram.layout import BOTTOM, NAME_GAP, UPRIGHT_WIDTH, DiagramLayout
from gui.plotting.axis import format_number
from gui.plotting.items import polygon, rgb, to_qimage
from gui.plotting.network import MAX_NODES
from gui.widgets.layout import LEFT, RIGHT, draw_text

THUMBNAIL_SIDE = 12  # points along each of two inputs, in a neuron's thumbnail
DECADES = 8  # of a gradient's bar, which is full at 1

NeuronIndex = tuple[int, int]  # its hidden layer and its index there, both from 0


@dataclass(frozen=True)
class DiagramData:
    theta: Array
    thumbnails: list[Array]  # per hidden layer and neuron, a curve or a square, in 0 to 1
    stuck: list[Array]
    gradients: list[float]  # their size in each layer, if the network is deep

    def is_stuck(self, layer: int, neuron: int) -> bool:
        return bool(self.stuck and self.stuck[layer][neuron])


def thumbnail_inputs(encoding: Encoding) -> Array | None:
    """Where a neuron's thumbnail is evaluated. There is one only for one or two numeric inputs."""
    inputs = encoding.inputs
    if len(inputs) > 2 or len(encoding.feature_names) != len(inputs):
        return None
    if len(inputs) == 1:
        return grid_values(inputs[0], 2 * THUMBNAIL_SIDE)[:, None]
    return grid(
        grid_values(inputs[0], THUMBNAIL_SIDE), grid_values(inputs[1], THUMBNAIL_SIDE)[::-1]
    )


def diagram_data(snapshot: Snapshot, rows: Array, inputs: Array | None) -> DiagramData:
    """`rows` are inputs from the data, on which a neuron may turn out to be stuck."""
    model, sizes = snapshot.model, []
    if len(as_network(model.function).layers) > 1 and len(rows) and snapshot.search is None:
        sizes = layer_sizes(snapshot.dataset, snapshot.state, snapshot.batch, len(rows))
    return DiagramData(
        model.theta,
        [] if inputs is None else [_thumbnails(a) for a in model.activations(inputs)],
        stuck_neurons(model, rows) if len(rows) else [],
        [size.gradient for size in sizes],
    )


def _thumbnails(activations: Array) -> Array:
    """Each fills its thumbnail, unless it hardly varies."""
    a = np.nan_to_num(activations[:, :MAX_NODES].T).clip(-1e30, 1e30)
    a = (a - a.min(axis=1, keepdims=True)) / np.maximum(np.ptp(a, axis=1), 0.2)[:, None]
    return a.reshape(-1, THUMBNAIL_SIDE, THUMBNAIL_SIDE) if a.shape[1] == THUMBNAIL_SIDE**2 else a


def paint_neurons(
    painter: QPainter, layout: DiagramLayout, data: DiagramData, hovered: NeuronIndex | None
) -> None:
    colors, r = theme.colors, layout.radius
    corner, side = 3 if data.thumbnails else r, THUMBNAIL_SIDE
    for layer, centres in enumerate(layout.nodes[1:-1]):
        squares = data.thumbnails and data.thumbnails[layer].ndim == 3
        maps = _heat_maps(data.thumbnails[layer]) if squares else None
        for neuron, (x, y) in enumerate(centres.tolist()):
            box, stuck = QRectF(x - r, y - r, 2 * r, 2 * r), data.is_stuck(layer, neuron)
            rim, width = (colors.foreground, 2) if hovered == (layer, neuron) else (colors.faint, 0)
            painter.setPen(QPen(QColor(rim), width))
            painter.setBrush(QColor(colors.line if stuck else colors.tint))
            painter.drawRoundedRect(box.adjusted(-0.5, -0.5, 0.5, 0.5), corner, corner)
            if stuck:
                _paint_cross(painter, box.adjusted(0.6 * r, 0.6 * r, -0.6 * r, -0.6 * r))
            elif maps:
                painter.drawImage(box, maps, QRectF(0, neuron * side, side, side))
            elif data.thumbnails:
                _paint_curve(painter, box, data.thumbnails[layer][neuron])


def paint_names(painter: QPainter, layout: DiagramLayout) -> None:
    """Of the inputs and the outputs."""
    colors, line, gap = theme.colors, theme.px(UPRIGHT_WIDTH), theme.px(NAME_GAP - 2)
    for side, names, upright in zip((0, -1), layout.names, layout.upright, strict=True):
        for (x, y), name in zip(layout.nodes[side].astype(int).tolist(), names, strict=False):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colors.muted))
            painter.drawEllipse(QPointF(x, y), 3.5, 3.5)
            left, width = (x + gap, layout.width - x - gap) if side else (0, x - gap)
            box, align = QRect(left, y - line // 2, width, line), LEFT if side else RIGHT
            painter.save()
            if upright:
                half = min(y, layout.height - y)
                painter.translate(box.center())
                painter.rotate(-90)
                box, align = QRect(-half, -line // 2, 2 * half, line), Qt.AlignmentFlag.AlignHCenter
            _paint_name(
                painter, box, name, align, two_lines=layout.pitch > 2 * line and not upright
            )
            painter.restore()


def paint_gradients(painter: QPainter, layout: DiagramLayout, sizes: list[float]) -> None:
    """A bar under each layer's edges, on a log scale."""
    y = layout.height - theme.px(14)
    height, width = theme.px(BOTTOM - 18), min(layout.step / 2, theme.px(12))
    for left, right, size in zip(layout.columns, layout.columns[1:], sizes, strict=False):
        share = min(max(1 + math.log10(size) / DECADES, 0), 1) if size > 0 else 0
        box = QRectF(round((left + right - width) / 2), y - height, round(width), height)
        painter.fillRect(box, theme.colors.line)
        box.setTop(y - height * share)
        painter.fillRect(box, theme.with_alpha(theme.colors.accent, 0.55))
    if sizes:
        painter.setFont(theme.font(10))
        caption = QRect(0, y, layout.width, layout.height - y)
        draw_text(painter, caption, tr("Size of each layer's gradient"), theme.colors.muted)


def paint_line(painter: QPainter, layout: DiagramLayout, w: float, b: float) -> None:
    """The simplest model has room for its formula and its two numbers."""
    box = QRect(0, int(layout.nodes[0][0, 1]) - theme.px(36), layout.width, theme.px(24))
    painter.setFont(theme.font(15))
    draw_text(painter, box, "y = b + w·x", theme.colors.foreground)
    painter.setFont(theme.font(13))
    box.translate(0, theme.px(48))
    draw_text(painter, box, f"w = {format_number(w)},  b = {format_number(b)}", theme.colors.muted)


def _paint_name(
    painter: QPainter, box: QRect, name: str, align: Qt.AlignmentFlag, *, two_lines: bool
) -> None:
    """One that is too long is set smaller, then on two lines, and at last loses its middle."""
    for size in (11, 10, 9):
        painter.setFont(theme.font(size))
        if painter.fontMetrics().horizontalAdvance(name) < box.width():
            two_lines = False
            break
    parts = {-0.5: name[: len(name) // 2], 0.5: name[len(name) // 2 :]} if two_lines else {0: name}
    for shift, part in parts.items():
        line = box.translated(0, round(shift * 0.8 * box.height()))
        draw_text(painter, line, part, theme.colors.foreground, align, middle=True)


def _paint_cross(painter: QPainter, box: QRectF) -> None:
    painter.setPen(QPen(QColor(theme.colors.muted), 0))
    painter.drawLine(box.topLeft(), box.bottomRight())
    painter.drawLine(box.bottomLeft(), box.topRight())


def _heat_maps(squares: Array) -> QImage:
    """One under another."""
    background, foreground = rgb(theme.colors.tint), rgb(theme.colors.accent)
    return to_qimage(
        background + squares.reshape(-1, THUMBNAIL_SIDE, 1) * (foreground - background)
    )


def _paint_curve(painter: QPainter, box: QRectF, thumbnail: Array) -> None:
    xs = np.linspace(box.left() + 2, box.right() - 2, len(thumbnail))
    points = np.column_stack([xs, box.center().y() + (0.5 - thumbnail) * 0.65 * box.height()])
    painter.setPen(QPen(QColor(theme.colors.accent), 0))
    for shift in (-0.3, 0.3):
        painter.drawPolyline(polygon(points + shift))
