"""The size of the gradient and of the activations in each layer, as bars on a log scale."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from engine.analysis.backpropagation import LayerSize, layer_sizes
from engine.models.activations import ACTIVATIONS
from engine.models.metrics import affordable_rows
from engine.models.network import as_network
from engine.session.snapshot import Snapshot
from engine.text import SUPERSCRIPTS, tr
from gui import theme
from gui.controller import SessionController
from gui.plotting.network import figure
from gui.views.step.page import NetworkPage
from gui.widgets.controls import describe
from gui.widgets.layout import LEFT, RIGHT, ElidedLabel, column, draw_text, frame, label, row

VANISHING = 1e-3  # of the output layer's gradient
LOWEST = -40  # power of ten; a smaller number has no bar


class LayersPage(NetworkPage):
    redraw_interval, full_speed_interval = 0.1, 0.5

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self.tools = self.title = ElidedLabel(theme.colors.muted, size=12, right=True)
        self.bars = LayerBars()
        self.note = label(wrap=True)
        self.note.setFont(theme.font(12))
        self.note.setMinimumHeight(2 * self.note.fontMetrics().lineSpacing())  # bars keep still
        remark = row(self.note)
        remark.setContentsMargins(8, 2, 8, 2)
        self.set_content(column(self.bars, frame(remark, "note"), gap=4, grow=self.bars))

    def cache_key(self, snapshot: Snapshot) -> object:
        return snapshot.dataset, snapshot.model.function, snapshot.state.training

    def prepare(self, snapshot: Snapshot) -> None:
        names = [
            f"{number}  {ACTIVATIONS[layer.activation].name}"
            for number, layer in enumerate(as_network(snapshot.model.function).layers, 1)
        ]
        self.bars.reset([*names, tr("Output")])

    def compute(self, snapshot: Snapshot) -> Callable[[], list[LayerSize]]:
        size, limit = len(snapshot.batch), affordable_rows(snapshot.model, 1e9, 2000)
        self.title.display(
            tr("Next batch: {size:row|rows}", size=size)
            if size <= limit
            else tr("Next batch: a sample of {limit:,} of {size:,} rows", limit=limit, size=size)
        )
        return partial(layer_sizes, snapshot.dataset, snapshot.state, snapshot.batch, limit)

    def draw(self, sizes: list[LayerSize]) -> None:
        self.bars.display(sizes)
        self.note.setText(_finding(sizes))


def _finding(sizes: list[LayerSize]) -> str:
    first, last = sizes[0].gradient, sizes[-1].gradient
    if copies := [number for number, size in enumerate(sizes[:-1], 1) if size.symmetric]:
        return tr(
            "Symmetry: the neurons of layer {number} all have the same weights, so they compute "
            "the same and do the work of one. A random initialisation sets them apart.",
            number=copies[0],
        )
    if not first and any(size.gradient for size in sizes):
        return tr("No gradient at all reaches layer 1, so this batch cannot change it.")
    if first < VANISHING * last:
        return tr(
            "Vanishing gradient: layer 1 gets {share} of the output layer's. Each layer on the "
            "way back multiplies it by w·f′(z). Try ReLU with He's initialisation.",
            share=figure(first / last, 2),
        )
    if len(sizes) == 1 or not last:
        return tr("Each bar is a root mean square, on a log scale.")
    return tr(
        "Layer 1 gets {share} times the output layer's gradient. Each bar is a root mean square, "
        "on a log scale.",
        share=figure(first / last, 2),
    )


class LayerBars(QWidget):
    """A line for each layer. The scales grow to hold what comes, and do not shrink back."""

    def __init__(self) -> None:
        super().__init__()
        hint = tr(
            "Gradient: the size of g over the layer's weights, without L1 and L2.\n"
            "Activations: the size of what its neurons put out. The dark part is how much that "
            "differs from row to row, which is all that the next layer can learn from."
        )
        describe(self, tr("Gradient and activations by layer"), hint)
        self.setMinimumHeight(theme.px(60))
        self.reset([])

    def reset(self, names: list[str]) -> None:
        self.sizes: list[LayerSize] = []
        self._names, self._powers = names, [(-4, 0), (-2, 0)]

    def display(self, sizes: list[LayerSize]) -> None:
        self.sizes = sizes
        panes = [one.gradient for one in sizes], [value for one in sizes for value in one[1:3]]
        for i, values in enumerate(panes):
            logs = [math.log10(value) for value in values if 10.0**LOWEST < value < math.inf]
            low, high = self._powers[i]
            self._powers[i] = (
                min(low, 2 * math.floor(min(logs, default=0) / 2 - 0.1)),
                max(high, math.ceil(max(logs, default=0))),
            )
        lines = zip(self._names, *self._figures(), strict=True)
        self.setAccessibleDescription("; ".join(map(", ".join, lines)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.sizes:
            return
        colors, line, count = theme.colors, theme.px(18), len(self.sizes)
        pitch = min((self.height() - 2 * line) / count, theme.px(44))
        with QPainter(self) as painter:
            painter.setFont(theme.font(min(max(pitch / theme.scale - 3, 8), self.width() / 56, 15)))
            advance = painter.fontMetrics().horizontalAdvance
            names, figures = max(map(advance, self._names)) + 16, advance("0.0e−00") + 8
            bars = (self.width() - names - 3 * figures - 40) / 2
            panes = [QRectF(names + figures, line, bars, pitch * count)]
            panes.append(panes[0].translated(bars + 2 * figures + 28, 0))
            for i, (size, *texts) in enumerate(zip(self.sizes, *self._figures(), strict=True)):
                box = QRect(4, round(line + i * pitch), names, round(pitch))
                alike = size.symmetric and i + 1 < count
                draw_text(
                    painter, box, self._names[i], colors.negative if alike else colors.muted, LEFT
                )
                for pane, text in zip(panes, texts, strict=True):
                    box.setRight(round(pane.left()) - 6)
                    draw_text(painter, box, text, colors.foreground, RIGHT)
            for index, title in enumerate((tr("Gradient"), tr("Activations ± between rows"))):
                self._paint_scale(painter, panes[index], index, title, (index + 1) * figures - 8)
            for i, size in enumerate(self.sizes):
                for index, value, color in (
                    (0, size.gradient, QColor(colors.accent)),
                    (1, size.activation, theme.with_alpha(colors.train, 0.3)),
                    (1, size.variation, QColor(colors.train)),
                ):
                    pane, top = panes[index], line + (i + 0.18) * pitch
                    length = pane.width() * self._share(index, value)
                    painter.fillRect(QRectF(pane.left(), top, length, 0.64 * pitch), color)

    def _figures(self) -> tuple[list[str], list[str]]:
        return (
            [figure(one.gradient, 2) for one in self.sizes],
            [f"{figure(one.activation, 2)} ± {figure(one.variation, 2)}" for one in self.sizes],
        )

    def _share(self, index: int, value: float) -> float:
        low, high = self._powers[index]
        return min(max((math.log10(value) - low) / (high - low), 0), 1) if value > 0 else 0

    def _paint_scale(
        self, painter: QPainter, pane: QRectF, index: int, title: str, indent: int
    ) -> None:
        (low, high), line, box = self._powers[index], theme.px(18), pane.toRect()
        painter.setFont(theme.font(12, bold=True))
        heading = QRect(box.left() - indent, 0, box.width() + indent, line)
        draw_text(painter, heading, title, theme.colors.muted, Qt.AlignmentFlag.AlignLeft)
        painter.setFont(theme.font(11))
        every = math.ceil(theme.px(40) * (high - low) / max(box.width(), 1))
        for power in range(low + -low % every, high + 1, every):
            x = round(box.left() + box.width() * (power - low) / (high - low))
            painter.fillRect(x, box.top(), 1, box.height(), theme.colors.line)
            text = "10" + str(power).translate(SUPERSCRIPTS) if power else "1"
            draw_text(painter, QRect(x - 30, box.bottom(), 60, line), text, theme.colors.muted)
