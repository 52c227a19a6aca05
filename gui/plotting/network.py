"""A network as columns of nodes joined by edges: where each parameter lies, and its painting.

An edge stands for a weight and a node for its bias, so both are known by their place in θ.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRect
from PySide6.QtGui import QPainter, QPen

from engine.arrays import Array
from engine.models.network import Network
from gui import theme
from gui.plotting.axis import format_number
from gui.plotting.items import as_pointer, stroke
from gui.widgets.layout import draw_text

MAX_NODES = 12  # drawn of one layer
STRENGTHS = 5
EDGE_REACH = 4  # pixels from an edge within which the mouse is on it
FADED = 0.15


class Highlight(NamedTuple):
    """What stands out in a diagram while backpropagation is played."""

    network: Network
    parameter: int | None
    layer: int | None  # whose edges are being crossed


def figure(value: float, digits: int = 4) -> str:
    """A short number: below a thousandth, it has an exponent in place of its zeros."""
    if 0 < abs(value) < 1e-3:
        return re.sub("e-0?", "e-", f"{value:.{digits - 1}e}").replace("-", "−")
    return format_number(value, digits)


class NetworkLayout:
    """A column of nodes for the inputs, for each hidden layer and for the outputs."""

    def __init__(
        self,
        network: Network,
        columns: Sequence[float],
        rows: tuple[float, float],
        pitches: tuple[int, int],
        keep: Sequence[int] = (),
    ) -> None:
        """Nodes lie between the heights `rows`, the least to the most of `pitches` apart.

        A column that does not fit gives its last slot to the count of those left out. `keep` has
        for each column a node that must not be among them.
        """
        self.network, self.columns = network, columns
        room, sizes = rows[1] - rows[0], network.sizes
        fitting = min(MAX_NODES, max(3, int(room // pitches[0])))
        self.pitch = min(room / min(max(sizes), fitting), pitches[1])
        self.radius = int(min(self.pitch / 2 - 1.5, theme.px(16)))  # half a node's height
        self.reaches = [0.0] * len(sizes)  # per column, half a node's width
        self.nodes: list[Array] = []  # per column, the centres: (n, 2)
        self.shown: list[range] = []  # per column, which neurons those are
        for x, size, kept in zip(columns, sizes, keep or [0] * len(sizes), strict=True):
            slots, count = (size, size) if size <= fitting else (fitting, fitting - 1)
            ys = sum(rows) / 2 + (np.arange(count) - (slots - 1) / 2) * self.pitch
            self.nodes.append(np.column_stack([np.full(count, x), ys]).round())
            first = min(kept - kept % count, size - count)
            self.shown.append(range(first, first + count))

    def parameter_at(self, point: QPointF) -> int | None:
        """The bias of the node there, or the weight of the nearest edge."""
        at = np.array([point.x(), point.y()])
        for layer, centres in enumerate(self.nodes[1:]):
            half = max(self.reaches[layer + 1], 4) + 2, self.radius + 2
            if (inside := (np.abs(centres - at) <= half).all(axis=1)).any():
                return self.network.index_of(layer, self.shown[layer + 1][inside.argmax()])
        layer = int(np.searchsorted(self.columns, at[0])) - 1
        if not 0 <= layer < len(self.network.shapes):
            return None
        starts, stops = np.hsplit(self.edges(layer), 2)
        along = stops - starts
        share = ((at - starts) * along).sum(axis=1) / np.maximum(np.square(along).sum(axis=1), 1)
        distances = np.hypot(*(starts + share.clip(0, 1)[:, None] * along - at).T)
        if distances.min() > theme.px(EDGE_REACH):
            return None
        neuron, source = divmod(int(distances.argmin()), len(self.shown[layer]))
        sources, neurons = self.shown[layer : layer + 2]
        return self.network.index_of(layer, neurons[neuron], sources[source])

    def moved(self, index: int, across: int, up: int, counts: Sequence[int]) -> int:
        """Where an arrow key leads, among the first `counts` nodes of each column. Sideways it
        goes from a node to an edge to a node, and otherwise to the next of the same kind."""
        network = self.network
        layer, neuron, source = network.locate(index)
        if not network.is_bias(index):
            if across:
                ends = (layer, neuron) if across > 0 else (layer - 1, source)
                return network.index_of(*ends) if ends[0] >= 0 else index
            edge = (neuron * counts[layer] + source - up) % (counts[layer] * counts[layer + 1])
            return network.index_of(layer, *divmod(edge, counts[layer]))
        if across < 0:
            return network.index_of(layer, neuron, 0)
        if across > 0:
            return network.index_of(layer + 1, 0, neuron) if layer + 2 < len(counts) else index
        return network.index_of(layer, (neuron - up) % counts[layer + 1])

    def edges(self, layer: int) -> Array:
        """(edges, 4), from the rim of one node to the rim of the next, in the order of θ."""
        starts = self.nodes[layer] + np.array([self.reaches[layer], 0])
        stops = self.nodes[layer + 1] - np.array([self.reaches[layer + 1], 0])
        return np.hstack([np.tile(starts, (len(stops), 1)), stops.repeat(len(starts), axis=0)])

    def ends(self, index: int) -> Array | None:
        """(2, 2): those of a weight's edge, or twice the centre of a bias's node, if drawn."""
        layer, neuron, source = self.network.locate(index)
        sources, neurons = self.shown[layer : layer + 2]
        if neuron in neurons and self.network.is_bias(index):
            return self.nodes[layer + 1][[neurons.index(neuron)] * 2]
        if neuron in neurons and source in sources:
            edge = neurons.index(neuron) * len(sources) + sources.index(source)
            return self.edges(layer)[edge].reshape(2, 2)
        return None

    def boldness(self, theta: Array) -> list[Array]:
        """Per layer, the weights that are drawn, as shares of the largest of them."""
        drawn = [
            matrix[neurons.start : neurons.stop, sources.start : sources.stop]
            for matrix, sources, neurons in zip(
                self.network.matrices(theta), self.shown, self.shown[1:], strict=False
            )
        ]
        return [w / max(float(np.abs(w).max()), 1e-30) for w in drawn]


def paint_edges(
    painter: QPainter,
    layout: NetworkLayout,
    theta: Array,
    chosen: int | None = None,
    crossed: int | None = None,
) -> None:
    """Edges fade unless they are of the `crossed` layer, or without one, unless they are the
    `chosen` weight or meet the chosen neuron."""
    weights = layout.boldness(theta)
    kept = [
        np.full(w.shape, i == crossed or (chosen, crossed) == (None, None))
        for i, w in enumerate(weights)
    ]
    ends = None if chosen is None else layout.ends(chosen)
    is_bias = chosen is not None and layout.network.is_bias(chosen)
    if chosen is not None and ends is not None and is_bias and crossed is None:
        layer, neuron, _ = layout.network.locate(chosen)
        slot = layout.shown[layer + 1].index(neuron)
        kept[layer][slot] = True
        for above in kept[layer + 1 : layer + 2]:
            above[:, slot] = True
    shares = [np.where(keep, w, FADED * w).ravel() for w, keep in zip(weights, kept, strict=True)]
    _paint_hairlines(painter, np.vstack([*map(layout.edges, range(len(kept)))]), np.hstack(shares))
    if chosen is not None and ends is not None and not is_bias:
        stroke(painter, ends, _color(theta[chosen]), 3)


def paint_counts(painter: QPainter, layout: NetworkLayout) -> None:
    """How many nodes of each column are not drawn, where there is room to say so."""
    line, room = theme.px(16), round(min(np.diff(layout.columns)))
    painter.setFont(theme.font(11))
    for centres, size in zip(layout.nodes, layout.network.sizes, strict=True):
        if size > len(centres):
            x, y = centres[-1].astype(int).tolist()
            box = QRect(x - room // 2, y + int(layout.pitch) - line // 2, room, line)
            text = f"+{size - len(centres):,}"
            fits = painter.fontMetrics().horizontalAdvance(text) < room - 2
            draw_text(painter, box, text if fits else "…", theme.colors.muted)


def _paint_hairlines(painter: QPainter, ends: Array, shares: Array) -> None:
    """Gathered by sign and strength. A strong edge is several side by side."""
    strengths = np.nan_to_num(np.sign(shares) * np.ceil(np.abs(shares) * STRENGTHS))
    sparse = min(1.7, (60 / len(ends)) ** 0.3)
    for strength in sorted(set(strengths.tolist()), key=abs):
        opacity = 0.12 * sparse + 0.75 * min(sparse, 1) * (abs(strength) / STRENGTHS) ** 1.5
        painter.setPen(
            QPen(theme.with_alpha(_color(strength), min(opacity, 0.9) if strength else 0.3), 0)
        )
        shifts = np.arange(max(1, abs(strength) - 2)) * 0.6 * theme.scale
        offsets = np.outer(shifts - shifts.mean(), [0, 1, 0, 1])
        bundle = (ends[strengths == strength] + offsets[:, None]).reshape(-1, 4)
        lines = np.ascontiguousarray(bundle, float)
        painter.drawLines(as_pointer(lines, QLineF), len(lines))


def _color(weight: float) -> str:
    colors = theme.colors
    return colors.accent if weight > 0 else colors.negative if weight < 0 else colors.faint
