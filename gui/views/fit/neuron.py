"""The output of the neuron under the mouse, drawn large over a plot whose axes stay as they are."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPen, QTransform

from engine.arrays import Array
from engine.models.activations import ACTIVATIONS, Activation
from engine.models.model import Model
from engine.models.network import as_network, hidden_layers
from engine.text import tr
from gui import theme
from gui.plotting.axis import AxisTransform, round_up
from gui.plotting.items import PointsItem, ScatterItem, rgb, stroke
from gui.plotting.plot import Plot
from gui.widgets.layout import draw_text

PALEST, DEPTH = 0.04, 0.8  # the opacity of a map at the lowest output, and its range
VEIL = 0.8  # under a curve. Under dots it is opaque, or two clouds would mingle


class Neuron(NamedTuple):
    """A hidden neuron, counted from 0. Its methods are safe on any thread."""

    model: Model
    layer: int
    place: int

    @classmethod
    def of(cls, model: Model, index: tuple[int, int] | None) -> "Neuron | None":
        layers = hidden_layers(model.function)
        known = index and 0 <= index[0] < len(layers) and index[1] < layers[index[0]].size
        return cls(model, *index) if index and known else None

    @property
    def activation(self) -> Activation:
        return ACTIVATIONS[as_network(self.model.function).layers[self.layer].activation]

    @property
    def title(self) -> str:
        return tr(
            "Output of neuron {neuron} in layer {layer}",
            neuron=self.place + 1,
            layer=self.layer + 1,
        )

    def outputs(self, x: Array) -> Array:
        """(rows, features) → (rows,)."""
        model, chunk = self.model, self.model.function.chunk
        blocks = (x[start : start + chunk] for start in range(0, len(x), chunk))
        parts = (model.activations(one)[self.layer][:, self.place].copy() for one in blocks)
        return np.nan_to_num(np.concatenate([[], *parts])).clip(-1e100, 1e100)

    def scale(self, outputs: Array) -> AxisTransform:
        """All that a bounded activation can give. Else it moves in round steps, and so seldom."""
        if self.activation.bounded:
            reach = self.activation(np.linspace(-20, 20, 81)).round()
            return AxisTransform.over(reach.min(), reach.max())
        low, high = outputs.min(initial=0), outputs.max(initial=0)
        least = 0.1 * (high - low) or 1.0
        return AxisTransform.over(
            -round_up(max(-low, least)) if low < 0 else 0, round_up(max(high, least))
        )


class NeuronOverlay(PointsItem):
    """The neuron's name, and its own scale at the right. Curves or dots lie on a veil, which
    leaves the data in sight as a guide. A map is the plot's to draw, and the scale is its key."""

    in_figures = False

    def __init__(self, plot: Plot) -> None:
        super().__init__()
        self.neuron: Neuron | None = None
        self.own_axis = AxisTransform()
        self.curves: Sequence[Array] = ()  # outputs, at each of `across`
        self._plot = plot
        self._dots = ScatterItem(theme.with_alpha(theme.colors.accent, 0.6), 5)
        plot.add(self, 10)

    def display(
        self,
        neuron: Neuron | None,
        curves: Sequence[Array] = (),
        across: Array | None = None,
        width: float = 0,
    ) -> None:
        """`across` is in plot coordinates. Without it, the outputs are those of a map.
        Without the `width` of a line, they are dots."""
        if neuron or self.neuron:
            self.neuron, self.curves, self.across, self._width = neuron, curves, across, width
            if neuron:
                self.own_axis = neuron.scale(np.concatenate(curves))
            self._plot.y_axis.setOpacity(0.35 if neuron and across is not None else 1)
            self.update()

    def colors_of(self, outputs: Array) -> Array:
        """For a map: (rows, columns) → (rows, columns, 4), paler to deeper as in the diagram."""
        opacity = 255 * (PALEST + DEPTH * self.own_axis.to_plot(outputs).clip(0, 1))
        return np.dstack([np.broadcast_to(rgb(theme.colors.accent), (*outputs.shape, 3)), opacity])

    def paint_mapped(self, painter: QPainter, t: QTransform) -> None:
        if not self.neuron:
            return
        colors, box = theme.colors, t.mapRect(self.boundingRect())
        inner = box.adjusted(0, theme.px(34), 0, -theme.px(14))
        if self.across is not None:
            painter.fillRect(box, theme.with_alpha(colors.card, VEIL if self._width else 1))
        edge = self._paint_scale(painter, box, inner)
        self._paint_title(painter, box, self.neuron.title)
        if self.across is not None:
            painter.setClipRect(QRectF(box.topLeft(), QPointF(edge, box.bottom())))
            self._paint_outputs(painter, self.across * t.m11() + t.dx(), inner)

    def _paint_outputs(self, painter: QPainter, xs: Array, inner: QRectF) -> None:
        for i, outputs in enumerate(self.curves):
            ys = inner.bottom() - inner.height() * self.own_axis.to_plot(outputs)
            if self._width:
                color = theme.colors.nth(i) if len(self.curves) > 1 else theme.colors.accent
                stroke(painter, np.column_stack([xs, ys]).clip(-1e5, 1e5), color, self._width)
            else:
                self._dots.set(xs, ys)
                self._dots.paint_mapped(painter, QTransform())

    def _paint_scale(self, painter: QPainter, box: QRectF, inner: QRectF) -> int:
        """Returns where its labels begin."""
        colors, px = theme.colors, theme.px
        ticks = self.own_axis.ticks(-1e-6, 1 + 1e-6, 0.55 * inner.height(), horizontal=False)
        painter.setFont(theme.font(11))
        width = max(map(painter.fontMetrics().horizontalAdvance, ticks.labels), default=0) + px(10)
        edge = round(box.right()) - width
        if self.across is None:
            bar = QRectF(edge - px(10), inner.top(), px(10), inner.height())
            painter.fillRect(box.adjusted(bar.left() - px(8) - box.left(), 0, 1, 0), colors.card)
            shades = QLinearGradient(bar.bottomLeft(), bar.topLeft())
            for end in (0, 1):
                shades.setColorAt(end, theme.with_alpha(colors.accent, PALEST + DEPTH * end))
            painter.fillRect(bar, shades)
        for share, label in zip(ticks.values, ticks.labels, strict=True):
            y = round(inner.bottom() - share * inner.height())
            if self.across is not None:
                zero = math.isclose(share, self.own_axis.to_plot(0.0), abs_tol=1e-9)
                painter.setPen(QPen(theme.with_alpha(colors.accent, 0.5 if zero else 0.14), 1))
                painter.drawLine(QLineF(box.left(), y, edge, y))
            place = QRect(edge, y - px(8), width - px(3), px(16))
            draw_text(painter, place, label, colors.accent, Qt.AlignmentFlag.AlignRight)
        return edge

    def _paint_title(self, painter: QPainter, box: QRectF, title: str) -> None:
        painter.setFont(theme.font(12, bold=True))
        width = min(painter.fontMetrics().horizontalAdvance(title) + theme.px(20), box.width() - 2)
        pill = QRectF(box.center().x() - width / 2, box.top() + 2, width, theme.px(22))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.colors.tint))
        painter.drawRoundedRect(pill, pill.height() / 2, pill.height() / 2)
        draw_text(painter, pill.toRect(), title, theme.colors.accent)
