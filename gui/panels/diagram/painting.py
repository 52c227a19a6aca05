"""How the edges, the neurons and the names of the diagram are painted."""

import numpy as np
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from engine.arrays import Array
from gui import theme
from gui.panels.diagram.plan import Plan
from gui.panels.diagram.sketch import Neuron, Sketch
from gui.widgets.axis import signed
from gui.widgets.layout import draw_text
from gui.widgets.marks import polygon
from gui.widgets.picture import image_of, rgb

STRENGTHS = 5


def paint_edges(painter: QPainter, plan: Plan, sketch: Sketch, lit: Neuron | None) -> None:
    """Hairlines, gathered by sign and strength. A strong edge is several side by side."""
    ends = np.vstack([_edge_ends(plan, layer) for layer in range(len(sketch.weights))])
    w = np.concatenate([_edge_weights(plan, sketch, i, lit) for i in range(len(sketch.weights))])
    strengths = np.sign(w) * np.ceil(np.abs(w) * STRENGTHS)
    crowd = min(1.0, (60 / len(ends)) ** 0.25)
    lines = PrimitiveArray(QLineF, 4)
    for strength in sorted(set(strengths.tolist()) - {0}, key=abs):
        share = abs(strength) / STRENGTHS
        color = theme.colors.accent if strength > 0 else theme.colors.negative
        painter.setPen(QPen(theme.faded(color, 0.1 + 0.75 * crowd * share**1.5), 0))
        shifts = np.arange(max(1, abs(strength) - 2)) * 0.6 * theme.scale
        offsets = np.outer(shifts - shifts.mean(), [0, 1, 0, 1])
        bundle = (ends[strengths == strength] + offsets[:, None]).reshape(-1, 4)
        lines.resize(len(bundle))
        lines.ndarray()[:] = bundle
        painter.drawLines(*lines.drawargs())


def paint_neurons(painter: QPainter, plan: Plan, sketch: Sketch, lit: Neuron | None) -> None:
    colors, r = theme.colors, plan.radius
    corner = 3 if sketch.pictures else r
    for layer, centres in enumerate(plan.nodes[1:-1]):
        for neuron, (x, y) in enumerate(centres.tolist()):
            box, stuck = QRectF(x - r, y - r, 2 * r, 2 * r), sketch.is_stuck(layer, neuron)
            rim, width = (colors.ink, 2) if lit == (layer, neuron) else (colors.faint, 0)
            painter.setPen(QPen(QColor(rim), width))
            painter.setBrush(QColor(colors.line if stuck else colors.tint))
            painter.drawRoundedRect(box.adjusted(-0.5, -0.5, 0.5, 0.5), corner, corner)
            if stuck:
                _paint_cross(painter, box.adjusted(0.6 * r, 0.6 * r, -0.6 * r, -0.6 * r))
            elif sketch.pictures:
                _paint_picture(painter, box, sketch.pictures[layer][neuron])


def paint_names(painter: QPainter, plan: Plan) -> None:
    """The inputs and outputs by name, and how many nodes of each column are not drawn."""
    line, gap = theme.px(16), theme.px(8)
    inputs, outputs = plan.names
    painter.setFont(theme.font(11))
    for (x, y), name in zip(plan.nodes[0].astype(int).tolist(), inputs, strict=False):
        box = QRect(0, y - line // 2, x - gap, line)
        _paint_end(painter, QPointF(x, y), name, box, Qt.AlignmentFlag.AlignRight)
    for (x, y), name in zip(plan.nodes[-1].astype(int).tolist(), outputs, strict=False):
        box = QRect(x + gap, y - line // 2, plan.width - x - gap, line)
        _paint_end(painter, QPointF(x, y), name, box, Qt.AlignmentFlag.AlignLeft)
    for centres, size in zip(plan.nodes, plan.sizes, strict=True):
        if size > len(centres):
            x, y = centres[-1].astype(int).tolist()
            box = QRect(x - 30, y + int(plan.pitch) - line // 2, 60, line)
            draw_text(painter, box, f"+{size - len(centres):,}", theme.colors.muted)


def paint_line(painter: QPainter, plan: Plan, w: float, b: float) -> None:
    """The simplest model has room for its formula and its two numbers."""
    box = QRect(0, int(plan.nodes[0][0, 1]) - theme.px(36), plan.width, theme.px(24))
    painter.setFont(theme.font(15))
    draw_text(painter, box, "y = b + w·x", theme.colors.ink)
    painter.setFont(theme.font(13))
    box.translate(0, theme.px(48))
    draw_text(painter, box, f"w = {signed(w)},  b = {signed(b)}", theme.colors.muted)


def _edge_ends(plan: Plan, layer: int) -> Array:
    """(edges, 4), from the rim of one neuron to the rim of the next."""
    starts, stops = plan.nodes[layer], plan.nodes[layer + 1]
    if layer > 0:
        starts = starts + np.array([plan.radius, 0])
    if layer + 2 < len(plan.nodes):
        stops = stops - np.array([plan.radius, 0])
    return np.hstack([np.tile(starts, (len(stops), 1)), stops.repeat(len(starts), axis=0)])


def _edge_weights(plan: Plan, sketch: Sketch, layer: int, lit: Neuron | None) -> Array:
    """While a neuron is lit, the edges that are not its own fade."""
    w = sketch.weights[layer][: len(plan.nodes[layer + 1]), : len(plan.nodes[layer])]
    if lit is None:
        return w.ravel()
    stops, starts = np.indices(w.shape)
    into, out_of = (layer == lit[0]) & (stops == lit[1]), (layer == lit[0] + 1) & (starts == lit[1])
    return np.where(into | out_of, w, 0.15 * w).ravel()


def _paint_cross(painter: QPainter, box: QRectF) -> None:
    painter.setPen(QPen(QColor(theme.colors.muted), 0))
    painter.drawLine(box.topLeft(), box.bottomRight())
    painter.drawLine(box.bottomLeft(), box.topRight())


def _paint_picture(painter: QPainter, box: QRectF, picture: Array) -> None:
    """A heat map for two inputs, and a curve for one."""
    if picture.ndim == 2:
        paper, ink = rgb(theme.colors.tint), rgb(theme.colors.accent)
        painter.drawImage(box, image_of(paper + picture[..., None] * (ink - paper)))
        return
    xs = np.linspace(box.left() + 2, box.right() - 2, len(picture))
    points = np.column_stack([xs, box.bottom() - 4 - picture * (box.height() - 8)])
    painter.setPen(QPen(QColor(theme.colors.accent), 0))
    for shift in (-0.3, 0.3):
        painter.drawPolyline(polygon(points + shift))


def _paint_end(
    painter: QPainter, centre: QPointF, name: str, box: QRect, side: Qt.AlignmentFlag
) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.colors.muted))
    painter.drawEllipse(centre, 3.5, 3.5)
    draw_text(painter, box, name, theme.colors.ink, side, middle=True)
