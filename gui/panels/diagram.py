"""The picture of the network: its weights as edges, and in each neuron what it computes."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QEvent, QLineF, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip

from engine.analysis.neurons import stuck_neurons
from engine.analysis.scores import affordable
from engine.analysis.slices import grid, stations
from engine.arrays import Array
from engine.data.dataset import sample
from engine.network.activations import ACTIVATIONS
from engine.session.snapshot import Snapshot
from engine.text import number, tr
from gui import theme
from gui.link import Link
from gui.widgets.controls import tip
from gui.widgets.layout import draw_text
from gui.widgets.live import Live
from gui.widgets.picture import image_of, rgb
from gui.widgets.plot import polygon

LAYER_WIDTH = 64  # at the least
TOP = 52  # room for the layers' controls
MOST = 12  # nodes drawn of one layer
SIDE = 12  # points along each input of a neuron's picture
STRENGTHS = 5


@dataclass(frozen=True)
class Sketch:
    weights: list[Array]  # per layer, of the first MOST neurons and inputs, scaled to ±1
    pictures: list[Array]  # per hidden layer (neurons, SIDE) or (neurons, SIDE, SIDE), in 0 to 1
    stuck: list[Array]


class Diagram(Live):
    resized = Signal()
    rest, hurried_rest = 0.06, 0.25

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self.columns: list[float] = []
        self.step = 0.0  # between two hidden layers
        self.nodes: list[Array] = []  # per column, the centres: (n, 2)
        self._sketch: Sketch | None = None
        self._lit: tuple[int, int] | None = None
        self._lines = PrimitiveArray(QLineF, 4)
        self.setMouseTracking(True)
        self.setAccessibleName(tr("Diagram of the network"))
        link.neuron_lit.connect(self._light)

    def prepare(self, snapshot: Snapshot) -> None:
        dataset, encoding = snapshot.dataset, snapshot.dataset.encoding
        self._sketch, self._lit = None, None
        self._names = (
            encoding.feature_names,
            encoding.classes or [t.title for t in encoding.targets],
        )
        self._rows = dataset.x[sample(dataset.train, affordable(snapshot.model, 1e8, 200))]
        self._probe = None
        if len(encoding.feature_names) == len(encoding.inputs) <= 2:
            axes = [stations(one, SIDE * 2 // len(encoding.inputs)) for one in encoding.inputs]
            self._probe = axes[0][:, None] if len(axes) == 1 else grid(axes[0], axes[1][::-1])
        self._arrange()

    def measure(self, snapshot: Snapshot) -> Callable[[], Sketch]:
        model, rows, probe = snapshot.model, self._rows, self._probe

        def job() -> Sketch:
            weights = [m[:, :-1][:MOST, :MOST] for m in model.network.matrices(model.theta)]
            weights = [w / max(np.abs(w).max(), 1e-30) for w in weights]
            pictures = []
            for a in model.activations(probe) if probe is not None else ():
                a = np.nan_to_num(a[:, :MOST].T).clip(-1e30, 1e30)
                a = (a - a.min(axis=1, keepdims=True)) / np.maximum(np.ptp(a, axis=1), 0.2)[:, None]
                pictures.append(a.reshape(-1, SIDE, SIDE) if a.shape[1] == SIDE**2 else a)
            return Sketch(weights, pictures, stuck_neurons(model, rows) if len(rows) else [])

        return job

    def draw(self, sketch: Sketch) -> None:
        self._sketch = sketch
        self.update()

    def resizeEvent(self, event: QEvent) -> None:
        if self.columns:
            self._arrange()

    def _arrange(self) -> None:
        sizes, metrics = self.snapshot.model.network.sizes, QFontMetrics(theme.font(11))
        widest = [max(map(metrics.horizontalAdvance, names[:MOST])) for names in self._names]
        hidden = len(sizes) - 2
        least = theme.px(LAYER_WIDTH * max(hidden - 1, 0) + 60)
        self.setMinimumWidth(least + theme.px(12) * 2 + sum(min(w, theme.px(30)) for w in widest))
        least += min(
            theme.px(16) * max(hidden - 1, 0), max(self.width() - self.minimumWidth(), 0) // 3
        )
        spare = (max(self.width(), self.minimumWidth()) - least) // 2 - theme.px(12)
        margins = [
            min(width, max(spare, theme.px(30)), theme.px(96)) + theme.px(12) for width in widest
        ]
        left, right = margins[0], max(self.width(), self.minimumWidth()) - margins[1]
        step = max((right - left) / (hidden + 1), theme.px(LAYER_WIDTH))
        roomy = min(theme.px(LAYER_WIDTH + 16), (right - left - theme.px(60)) / max(hidden - 1, 1))
        self.step = step = max(step, roomy)
        middle = (left + right) / 2 + step * (np.arange(hidden) - (hidden - 1) / 2)
        self.columns = [left, *middle.tolist(), right]
        top = theme.px(TOP) if hidden else 0
        room = self.height() - top
        fitting = min(MOST, max(3, room // theme.px(19)))
        counts = [size if size <= fitting else fitting - 1 for size in sizes]
        slots = [count + (count < size) for count, size in zip(counts, sizes, strict=True)]
        self._pitch = min(room / max(slots), theme.px(44))
        self.nodes = []
        for x, count, slot in zip(self.columns, counts, slots, strict=True):
            ys = top + room / 2 + (np.arange(count) - (slot - 1) / 2) * self._pitch
            self.nodes.append(np.column_stack([np.full(count, x), ys]).round())
        self.resized.emit()

    @property
    def _radius(self) -> int:
        return int(min(self._pitch / 2 - 1.5, theme.px(16)))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (sketch := self._sketch):
            return
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.setFont(theme.font(11))
            self._paint_edges(painter, sketch)
            for layer, centres in enumerate(self.nodes[1:-1]):
                for neuron, centre in enumerate(centres.tolist()):
                    self._paint_neuron(painter, sketch, layer, neuron, QPointF(*centre))
            self._paint_ends(painter)
            if self.snapshot.model.network.sizes == (1, 1):
                self._paint_line(painter)

    def _paint_line(self, painter: QPainter) -> None:
        """The simplest model has room for its formula and its two numbers."""
        w, b = self.snapshot.model.raw_theta()
        box = QRect(0, int(self.nodes[0][0, 1]) - theme.px(36), self.width(), theme.px(24))
        painter.setFont(theme.font(15))
        draw_text(painter, box, "y = b + w·x", theme.colors.ink)
        painter.setFont(theme.font(13))
        box.translate(0, theme.px(48))
        draw_text(painter, box, f"w = {number(w)},  b = {number(b)}", theme.colors.muted)

    def _paint_edges(self, painter: QPainter, sketch: Sketch) -> None:
        """Hairlines, gathered by sign and strength. A strong edge is several side by side."""
        ends, strengths = [], []
        for layer, w in enumerate(sketch.weights):
            starts, stops = self.nodes[layer], self.nodes[layer + 1]
            w = w[: len(stops), : len(starts)]
            if self._lit:
                lit, neuron = self._lit
                mine = np.zeros(w.shape, bool)
                mine[neuron : neuron + (layer == lit)] = True
                mine[:, neuron : neuron + (layer == lit + 1)] = True
                w = np.where(mine, w, 0.15 * w)
            pairs = np.hstack([np.tile(starts, (len(stops), 1)), stops.repeat(len(starts), axis=0)])
            inset = [
                self._radius * (layer > 0),
                0,
                -self._radius * (layer < len(self.nodes) - 2),
                0,
            ]
            ends.append(pairs + inset)
            strengths.append(np.sign(w.ravel()) * np.ceil(np.abs(w.ravel()) * STRENGTHS))
        lines, strength = np.vstack(ends), np.concatenate(strengths)
        crowd = min(1.0, (60 / len(lines)) ** 0.25)
        for value in sorted(set(strength.tolist()) - {0}, key=abs):
            share = abs(value) / STRENGTHS
            color = theme.colors.accent if value > 0 else theme.colors.negative
            painter.setPen(QPen(theme.faded(color, 0.1 + 0.75 * crowd * share**1.5), 0))
            shifts = np.arange(max(1, abs(value) - 2)) * 0.6 * theme.scale
            offsets = np.outer(shifts - shifts.mean(), [0, 1, 0, 1])
            bundle = (lines[strength == value] + offsets[:, None]).reshape(-1, 4)
            self._lines.resize(len(bundle))
            self._lines.ndarray()[:] = bundle
            painter.drawLines(*self._lines.drawargs())

    def _paint_neuron(
        self, painter: QPainter, sketch: Sketch, layer: int, neuron: int, centre: QPointF
    ) -> None:
        colors, r = theme.colors, self._radius
        box = QRectF(centre.x() - r, centre.y() - r, 2 * r, 2 * r)
        picture = sketch.pictures[layer][neuron] if sketch.pictures else None
        corner = r if picture is None else 3
        stuck, lit = self._is_stuck(layer, neuron), self._lit == (layer, neuron)
        painter.setBrush(QColor(colors.line if stuck else colors.tint))
        painter.setPen(QPen(QColor(colors.ink), 2) if lit else QPen(QColor(colors.faint), 0))
        painter.drawRoundedRect(box.adjusted(-0.5, -0.5, 0.5, 0.5), corner, corner)
        if stuck:
            inner = box.adjusted(0.6 * r, 0.6 * r, -0.6 * r, -0.6 * r)
            painter.setPen(QPen(QColor(colors.muted), 0))
            painter.drawLine(inner.topLeft(), inner.bottomRight())
            painter.drawLine(inner.bottomLeft(), inner.topRight())
        elif picture is not None and picture.ndim == 2:
            paper = rgb(colors.tint)
            painter.drawImage(
                box, image_of(paper + picture[..., None] * (rgb(colors.accent) - paper))
            )
        elif picture is not None:
            xs = np.linspace(box.left() + 2, box.right() - 2, len(picture))
            points = np.column_stack([xs, box.bottom() - 4 - picture * (2 * r - 8)])
            painter.setPen(QPen(QColor(colors.accent), 0))
            for shift in (-0.3, 0.3):
                painter.drawPolyline(polygon(points + shift))

    def _paint_ends(self, painter: QPainter) -> None:
        """The inputs and outputs by name, and how many nodes of each column are not drawn."""
        colors, line, gap = theme.colors, theme.px(16), theme.px(8)
        for centres, names, last in zip(
            (self.nodes[0], self.nodes[-1]), self._names, (0, 1), strict=True
        ):
            for (x, y), name in zip(centres.astype(int).tolist(), names, strict=False):
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(colors.muted))
                painter.drawEllipse(QPointF(x, y), 3.5, 3.5)
                left, width = (x + gap, self.width() - x - gap) if last else (0, x - gap)
                side = Qt.AlignmentFlag.AlignLeft if last else Qt.AlignmentFlag.AlignRight
                draw_text(
                    painter,
                    QRect(left, y - line // 2, width, line),
                    name,
                    colors.ink,
                    side,
                    middle=True,
                )
        for centres, size in zip(self.nodes, self.snapshot.model.network.sizes, strict=True):
            if size > len(centres):
                x, y = centres[-1].astype(int).tolist()
                box = QRect(x - 30, y + int(self._pitch) - line // 2, 60, line)
                draw_text(painter, box, f"+{size - len(centres):,}", colors.muted)

    def _is_stuck(self, layer: int, neuron: int) -> bool:
        return bool(self._sketch and self._sketch.stuck and self._sketch.stuck[layer][neuron])

    def _neuron_at(self, point: QPointF) -> tuple[int, int] | None:
        for layer, centres in enumerate(self.nodes[1:-1]):
            distances = np.abs(centres - (point.x(), point.y())).max(axis=1)
            if distances.min() <= self._radius + 2:
                return layer, int(distances.argmin())
        return None

    def _light(self, neuron: tuple[int, int] | None) -> None:
        self._lit = neuron
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (neuron := self._neuron_at(event.position())) != self._lit:
            self.link.neuron_lit.emit(neuron)

    def leaveEvent(self, event: QEvent) -> None:
        self.link.neuron_lit.emit(None)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        text = tr("Violet edges are positive weights and orange ones negative. Bolder is larger.")
        if found := self._neuron_at(event.pos().toPointF()):
            layer, neuron = found
            text = tr("Neuron {neuron} of layer {layer}", neuron=neuron + 1, layer=layer + 1)
            if self._is_stuck(layer, neuron):
                bounded = ACTIVATIONS[self.snapshot.model.network.layers[layer].activation].bounded
                text += "\n" + (
                    tr("Saturated: every row lands where it is flat, so it has stopped learning.")
                    if bounded
                    else tr("Dead: it is off for every row, so it has stopped learning.")
                )
        QToolTip.showText(event.globalPos(), tip(text), self)
        return True
