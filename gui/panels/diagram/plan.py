"""Where the nodes of the diagram go."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QFontMetrics

from engine.arrays import Array
from gui import theme
from gui.panels.diagram.sketch import MOST, Neuron

LAYER_WIDTH = 64  # at the least
TOP = 52  # room for the layers' controls
END_GAP = 28  # at the least, between the inputs or the outputs and the nearest hidden layer
NAME_GAP, SHORTEST_NAME, LONGEST_NAME = 12, 48, 96


class Plan:
    """A column of nodes for the inputs, for each hidden layer and for the outputs."""

    def __init__(self, sizes: Sequence[int], names: Sequence[Sequence[str]], room: QSize) -> None:
        """`names` holds those of the inputs, and those of the outputs."""
        self.sizes, self.names = sizes, names
        self._spread_across(room.width())
        self._spread_down(room.height())

    def neuron_at(self, point: QPointF) -> Neuron | None:
        for layer, centres in enumerate(self.nodes[1:-1]):
            distances = np.abs(centres - (point.x(), point.y())).max(axis=1)
            if distances.min() <= self.radius + 2:
                return layer, int(distances.argmin())
        return None

    def _spread_across(self, room: int) -> None:
        """Of any room beyond the least, the layers get a little and the names the rest."""
        px, advance = theme.px, QFontMetrics(theme.font(11)).horizontalAdvance
        hidden = len(self.sizes) - 2
        gaps = max(hidden - 1, 0)
        wanted = [min(max(map(advance, names[:MOST])), px(LONGEST_NAME)) for names in self.names]
        body = px(LAYER_WIDTH * gaps + 2 * END_GAP + 2 * NAME_GAP)
        self.least_width = body + sum(min(name, px(SHORTEST_NAME)) for name in wanted)
        self.width = max(room, self.least_width)
        body += min(px(16) * gaps, (self.width - self.least_width) // 3)
        longest = max((self.width - body) // 2, px(SHORTEST_NAME))
        left, margin = (min(name, longest) + px(NAME_GAP) for name in wanted)
        right = self.width - margin
        roomy = min(px(LAYER_WIDTH + 16), (right - left - 2 * px(END_GAP)) / max(gaps, 1))
        self.step = max((right - left) / (hidden + 1), roomy, px(LAYER_WIDTH))
        middle = (left + right) / 2 + self.step * (np.arange(hidden) - gaps / 2)
        self.columns: list[float] = [left, *middle.tolist(), right]

    def _spread_down(self, height: int) -> None:
        """A column that does not fit gives its last slot to the count of those left out."""
        top = theme.px(TOP) if len(self.sizes) > 2 else 0
        room = height - top
        fitting = min(MOST, max(3, room // theme.px(19)))
        self.pitch = min(room / min(max(self.sizes), fitting), theme.px(44))
        self.radius = int(min(self.pitch / 2 - 1.5, theme.px(16)))
        self.nodes: list[Array] = []  # per column, the centres: (n, 2)
        for x, size in zip(self.columns, self.sizes, strict=True):
            slots, count = (size, size) if size <= fitting else (fitting, fitting - 1)
            ys = top + room / 2 + (np.arange(count) - (slots - 1) / 2) * self.pitch
            self.nodes.append(np.column_stack([np.full(count, x), ys]).round())
