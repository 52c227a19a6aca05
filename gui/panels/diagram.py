"""The network diagram: its weights as edges, and in each neuron what it computes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip

from engine.analysis.evidence import stuck_neurons
from engine.analysis.inspection import grid, grid_values
from engine.arrays import Array, sample
from engine.data.encoding import Encoding
from engine.models.activations import ACTIVATIONS
from engine.models.metrics import affordable_rows
from engine.models.model import Model
from engine.models.network import Network, as_network
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui import theme
from gui.controller import SessionController
from gui.plotting.axis import format_number
from gui.plotting.items import as_pointer, polygon, rgb, to_qimage
from gui.widgets.controls import tooltip
from gui.widgets.layout import draw_text
from gui.widgets.snapshot_widget import SnapshotWidget

MAX_NODES = 12  # nodes drawn of one layer
THUMBNAIL_SIDE = 12  # points along each of two inputs, in a neuron's thumbnail

NeuronIndex = tuple[int, int]  # its hidden layer and its index there, both from 0
LAYER_WIDTH = 64  # at the least
TOP = 52  # room for the layers' controls
END_GAP = 28  # at the least, between the inputs or the outputs and the nearest hidden layer
NAME_GAP, MIN_NAME_WIDTH, MAX_NAME_WIDTH = 12, 48, 96
STRENGTHS = 5


@dataclass(frozen=True)
class DiagramData:
    weights: list[Array]  # per layer, of the first MOST neurons and inputs, scaled to ±1
    thumbnails: list[Array]  # per hidden layer and neuron, a curve or a square, in 0 to 1
    stuck: list[Array]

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


def diagram_data(model: Model, rows: Array, inputs: Array | None) -> DiagramData:
    """`rows` are inputs from the data, on which a neuron may turn out to be stuck."""
    weights = [
        matrix[:, :-1][:MAX_NODES, :MAX_NODES]
        for matrix in as_network(model.function).matrices(model.theta)
    ]
    return DiagramData(
        [w / max(np.abs(w).max(), 1e-30) for w in weights],
        [] if inputs is None else [_thumbnails(a) for a in model.activations(inputs)],
        stuck_neurons(model, rows) if len(rows) else [],
    )


def _thumbnails(activations: Array) -> Array:
    """Each fills its thumbnail, unless it hardly varies."""
    a = np.nan_to_num(activations[:, :MAX_NODES].T).clip(-1e30, 1e30)
    a = (a - a.min(axis=1, keepdims=True)) / np.maximum(np.ptp(a, axis=1), 0.2)[:, None]
    return a.reshape(-1, THUMBNAIL_SIDE, THUMBNAIL_SIDE) if a.shape[1] == THUMBNAIL_SIDE**2 else a


class DiagramLayout:
    """A column of nodes for the inputs, for each hidden layer and for the outputs."""

    def __init__(self, sizes: Sequence[int], names: Sequence[Sequence[str]], room: QSize) -> None:
        """`names` holds those of the inputs, and those of the outputs."""
        self.sizes, self.names = sizes, names
        self._lay_out_columns(room.width())
        self._lay_out_nodes(room.height())

    def neuron_at(self, point: QPointF) -> NeuronIndex | None:
        for layer, centres in enumerate(self.nodes[1:-1]):
            distances = np.abs(centres - (point.x(), point.y())).max(axis=1)
            if distances.min() <= self.radius + 2:
                return layer, int(distances.argmin())
        return None

    def _lay_out_columns(self, room: int) -> None:
        """Of any room beyond the least, the layers get a little and the names the rest."""
        px, advance = theme.px, QFontMetrics(theme.font(11)).horizontalAdvance
        hidden = len(self.sizes) - 2
        gaps = max(hidden - 1, 0)
        wanted = [
            min(max(map(advance, names[:MAX_NODES])), px(MAX_NAME_WIDTH)) for names in self.names
        ]
        body = px(LAYER_WIDTH * gaps + 2 * END_GAP + 2 * NAME_GAP)
        self.min_width = body + sum(min(name, px(MIN_NAME_WIDTH)) for name in wanted)
        self.width = max(room, self.min_width)
        body += min(px(16) * gaps, (self.width - self.min_width) // 3)
        longest = max((self.width - body) // 2, px(MIN_NAME_WIDTH))
        left, margin = (min(name, longest) + px(NAME_GAP) for name in wanted)
        right = self.width - margin
        roomy = min(px(LAYER_WIDTH + 16), (right - left - 2 * px(END_GAP)) / max(gaps, 1))
        self.step = max((right - left) / (hidden + 1), roomy, px(LAYER_WIDTH))
        middle = (left + right) / 2 + self.step * (np.arange(hidden) - gaps / 2)
        self.columns: list[float] = [left, *middle.tolist(), right]

    def _lay_out_nodes(self, height: int) -> None:
        """A column that does not fit gives its last slot to the count of those left out."""
        top = theme.px(TOP) if len(self.sizes) > 2 else 0
        room = height - top
        fitting = min(MAX_NODES, max(3, room // theme.px(19)))
        self.pitch = min(room / min(max(self.sizes), fitting), theme.px(44))
        self.radius = int(min(self.pitch / 2 - 1.5, theme.px(16)))
        self.nodes: list[Array] = []  # per column, the centres: (n, 2)
        for x, size in zip(self.columns, self.sizes, strict=True):
            slots, count = (size, size) if size <= fitting else (fitting, fitting - 1)
            ys = top + room / 2 + (np.arange(count) - (slots - 1) / 2) * self.pitch
            self.nodes.append(np.column_stack([np.full(count, x), ys]).round())


class NetworkDiagram(SnapshotWidget):
    arranged = Signal()  # there is a new layout
    redraw_interval, full_speed_interval = 0.06, 0.25

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self._data: DiagramData | None = None
        self._hovered: NeuronIndex | None = None
        self.diagram_layout = DiagramLayout((1, 1), ([""], [""]), self.size())
        self._arrange()
        self.setMouseTracking(True)
        self.setAccessibleName(tr("Diagram of the network"))
        controller.neuron_hovered.connect(self._highlight)

    def applies(self, snapshot: Snapshot) -> bool:
        return isinstance(snapshot.model.function, Network)

    def prepare(self, snapshot: Snapshot) -> None:
        dataset = snapshot.dataset
        self._data, self._hovered = None, None
        self._rows = dataset.x[sample(dataset.train, affordable_rows(snapshot.model, 1e8, 200))]
        self._thumbnail_inputs = thumbnail_inputs(dataset.encoding)
        self._arrange()

    def compute(self, snapshot: Snapshot) -> Callable[[], DiagramData]:
        return partial(diagram_data, snapshot.model, self._rows, self._thumbnail_inputs)

    def draw(self, data: DiagramData) -> None:
        self._data = data
        self.update()

    def resizeEvent(self, event: QEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (data := self._data):
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            paint_edges(painter, self.diagram_layout, data, self._hovered)
            paint_neurons(painter, self.diagram_layout, data, self._hovered)
            paint_names(painter, self.diagram_layout)
            if self.diagram_layout.sizes == (1, 1) and self.snapshot.model.encoding.is_plain:
                paint_line(painter, self.diagram_layout, *self.snapshot.model.raw_theta())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (neuron := self.diagram_layout.neuron_at(event.position())) != self._hovered:
            self.controller.neuron_hovered.emit(neuron)

    def leaveEvent(self, event: QEvent) -> None:
        self.controller.neuron_hovered.emit(None)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        neuron = self.diagram_layout.neuron_at(event.pos().toPointF())
        edges = tr("Violet edges are positive weights and orange ones negative. Bolder is larger.")
        QToolTip.showText(
            event.globalPos(), tooltip(self._about(*neuron) if neuron else edges), self
        )
        return True

    def _arrange(self) -> None:
        function, encoding = self.snapshot.model.function, self.snapshot.model.encoding
        if not isinstance(function, Network):
            return
        names = encoding.input_names, encoding.output_names
        self.diagram_layout = DiagramLayout(function.sizes, names, self.size())
        self.setMinimumWidth(self.diagram_layout.min_width)
        self.arranged.emit()

    def _highlight(self, neuron: NeuronIndex | None) -> None:
        self._hovered = neuron
        self.update()

    def _about(self, layer: int, neuron: int) -> str:
        name = tr("Neuron {neuron} of layer {layer}", neuron=neuron + 1, layer=layer + 1)
        if not (self._data and self._data.is_stuck(layer, neuron)):
            return name
        if ACTIVATIONS[as_network(self.snapshot.model.function).layers[layer].activation].bounded:
            why = tr("Saturated: every row lands where it is flat, so it has stopped learning.")
        else:
            why = tr("Dead: it is off for every row, so it has stopped learning.")
        if len(self._rows) < len(self.snapshot.dataset.train):
            why += "\n" + tr("Judged on a sample of {count:row|rows}.", count=len(self._rows))
        return f"{name}\n{why}"


def paint_edges(
    painter: QPainter, layout: DiagramLayout, data: DiagramData, hovered: NeuronIndex | None
) -> None:
    """Hairlines, gathered by sign and strength. A strong edge is several side by side."""
    ends = np.vstack([_edge_ends(layout, layer) for layer in range(len(data.weights))])
    w = np.concatenate([_edge_weights(layout, data, i, hovered) for i in range(len(data.weights))])
    strengths = np.sign(w) * np.ceil(np.abs(w) * STRENGTHS)
    crowd = min(1.0, (60 / len(ends)) ** 0.25)
    for strength in sorted(set(strengths.tolist()) - {0}, key=abs):
        share = abs(strength) / STRENGTHS
        color = theme.colors.accent if strength > 0 else theme.colors.negative
        painter.setPen(QPen(theme.with_alpha(color, 0.1 + 0.75 * crowd * share**1.5), 0))
        shifts = np.arange(max(1, abs(strength) - 2)) * 0.6 * theme.scale
        offsets = np.outer(shifts - shifts.mean(), [0, 1, 0, 1])
        bundle = (ends[strengths == strength] + offsets[:, None]).reshape(-1, 4)
        lines = np.ascontiguousarray(bundle, float)
        painter.drawLines(as_pointer(lines, QLineF), len(lines))


def paint_neurons(
    painter: QPainter, layout: DiagramLayout, data: DiagramData, hovered: NeuronIndex | None
) -> None:
    colors, r = theme.colors, layout.radius
    corner = 3 if data.thumbnails else r
    for layer, centres in enumerate(layout.nodes[1:-1]):
        for neuron, (x, y) in enumerate(centres.tolist()):
            box, stuck = QRectF(x - r, y - r, 2 * r, 2 * r), data.is_stuck(layer, neuron)
            rim, width = (colors.foreground, 2) if hovered == (layer, neuron) else (colors.faint, 0)
            painter.setPen(QPen(QColor(rim), width))
            painter.setBrush(QColor(colors.line if stuck else colors.tint))
            painter.drawRoundedRect(box.adjusted(-0.5, -0.5, 0.5, 0.5), corner, corner)
            if stuck:
                _paint_cross(painter, box.adjusted(0.6 * r, 0.6 * r, -0.6 * r, -0.6 * r))
            elif data.thumbnails:
                _paint_thumbnail(painter, box, data.thumbnails[layer][neuron])


def paint_names(painter: QPainter, layout: DiagramLayout) -> None:
    """The inputs and outputs by name, and how many nodes of each column are not drawn."""
    line, gap = theme.px(16), theme.px(8)
    inputs, outputs = layout.names
    painter.setFont(theme.font(11))
    for (x, y), name in zip(layout.nodes[0].astype(int).tolist(), inputs, strict=False):
        box = QRect(0, y - line // 2, x - gap, line)
        _paint_end(painter, QPointF(x, y), name, box, Qt.AlignmentFlag.AlignRight)
    for (x, y), name in zip(layout.nodes[-1].astype(int).tolist(), outputs, strict=False):
        box = QRect(x + gap, y - line // 2, layout.width - x - gap, line)
        _paint_end(painter, QPointF(x, y), name, box, Qt.AlignmentFlag.AlignLeft)
    for centres, size in zip(layout.nodes, layout.sizes, strict=True):
        if size > len(centres):
            x, y = centres[-1].astype(int).tolist()
            box = QRect(x - 30, y + int(layout.pitch) - line // 2, 60, line)
            draw_text(painter, box, f"+{size - len(centres):,}", theme.colors.muted)


def paint_line(painter: QPainter, layout: DiagramLayout, w: float, b: float) -> None:
    """The simplest model has room for its formula and its two numbers."""
    box = QRect(0, int(layout.nodes[0][0, 1]) - theme.px(36), layout.width, theme.px(24))
    painter.setFont(theme.font(15))
    draw_text(painter, box, "y = b + w·x", theme.colors.foreground)
    painter.setFont(theme.font(13))
    box.translate(0, theme.px(48))
    draw_text(painter, box, f"w = {format_number(w)},  b = {format_number(b)}", theme.colors.muted)


def _edge_ends(layout: DiagramLayout, layer: int) -> Array:
    """(edges, 4), from the rim of one neuron to the rim of the next."""
    starts, stops = layout.nodes[layer], layout.nodes[layer + 1]
    if layer > 0:
        starts = starts + np.array([layout.radius, 0])
    if layer + 2 < len(layout.nodes):
        stops = stops - np.array([layout.radius, 0])
    return np.hstack([np.tile(starts, (len(stops), 1)), stops.repeat(len(starts), axis=0)])


def _edge_weights(
    layout: DiagramLayout, data: DiagramData, layer: int, hovered: NeuronIndex | None
) -> Array:
    """While a neuron is hovered, the edges that are not its own fade."""
    w = data.weights[layer][: len(layout.nodes[layer + 1]), : len(layout.nodes[layer])]
    if hovered is None:
        return w.ravel()
    stops, starts = np.indices(w.shape)
    into, out_of = (
        (layer == hovered[0]) & (stops == hovered[1]),
        (layer == hovered[0] + 1) & (starts == hovered[1]),
    )
    return np.where(into | out_of, w, 0.15 * w).ravel()


def _paint_cross(painter: QPainter, box: QRectF) -> None:
    painter.setPen(QPen(QColor(theme.colors.muted), 0))
    painter.drawLine(box.topLeft(), box.bottomRight())
    painter.drawLine(box.bottomLeft(), box.topRight())


def _paint_thumbnail(painter: QPainter, box: QRectF, thumbnail: Array) -> None:
    """A heat map for two inputs, and a curve for one."""
    if thumbnail.ndim == 2:
        background, foreground = rgb(theme.colors.tint), rgb(theme.colors.accent)
        painter.drawImage(
            box, to_qimage(background + thumbnail[..., None] * (foreground - background))
        )
        return
    xs = np.linspace(box.left() + 2, box.right() - 2, len(thumbnail))
    points = np.column_stack([xs, box.bottom() - 4 - thumbnail * (box.height() - 8)])
    painter.setPen(QPen(QColor(theme.colors.accent), 0))
    for shift in (-0.3, 0.3):
        painter.drawPolyline(polygon(points + shift))


def _paint_end(
    painter: QPainter, centre: QPointF, name: str, box: QRect, side: Qt.AlignmentFlag
) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.colors.muted))
    painter.drawEllipse(centre, 3.5, 3.5)
    draw_text(painter, box, name, theme.colors.foreground, side, middle=True)
