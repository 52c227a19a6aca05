"""The network with one row's numbers in its neurons, as far as backpropagation has come."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from engine.arrays import Array
from engine.text import SUBSCRIPTS, tr
from gui import theme
from gui.plotting.network import Highlight, NetworkLayout, figure, paint_counts, paint_edges
from gui.views.step.calculation import FollowedRow, TraceStage, path_of
from gui.widgets.controls import ARROWS, describe
from gui.widgets.layout import LEFT, RIGHT, draw_text

CROSSING_MS = 600
MIN_GAP, CLOSED_GAP, CLOSED_WIDTH = 36, 8, 8  # beside a column with numbers, and one without
TURNS: dict[int, int] = {Qt.Key.Key_PageDown: 1, Qt.Key.Key_PageUp: -1}

NodeNumbers = dict[str, Array | None]  # of a column, by letter; None until they are reached


class TraceDiagram(QWidget):
    """Columns show their numbers as far as there is room, the nearest to the stage first."""

    chosen = Signal(int)  # a place in θ
    turned = Signal(int)  # by so many stages

    def __init__(self) -> None:
        super().__init__()
        self.followed: FollowedRow | None = None
        self.cells: list[NodeNumbers] = []
        self._index, self._stage = 0, TraceStage("inputs")
        self._crossing = QVariantAnimation(self)
        self._crossing.setStartValue(0.0)
        self._crossing.setEndValue(1.0)
        self._crossing.setDuration(CROSSING_MS)
        self._crossing.valueChanged.connect(lambda _: self.update())
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)
        self.setMinimumHeight(theme.px(70))
        hint = tr(
            "z is a neuron's sum, a its output, and δ the slope of this row's loss along z.\n"
            "Click an edge or a neuron to work it out, or choose it with Tab and the arrows."
        )
        describe(self, tr("Diagram of backpropagation"), hint)

    def display(self, followed: FollowedRow, index: int, reached: list[TraceStage]) -> None:
        self.followed, self._index, self._stage = followed, index, reached[-1]
        chosen = index if self._stage.kind == "chain rule" else None
        self.highlight = Highlight(followed.network, chosen, self._crossed(followed))
        self.cells = _cells(followed, reached)
        self._arrange()
        self.update()

    def animate(self) -> None:
        """Send dots along the edges that the stage crosses."""
        self._crossing.stop()
        self._crossing.start()

    def resizeEvent(self, event: QEvent) -> None:
        self._arrange()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        over = self.followed and self.diagram_layout.parameter_at(event.position()) is not None
        self.setCursor(Qt.CursorShape.PointingHandCursor if over else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.diagram_layout.parameter_at(event.position()) if self.followed else None
        if index is not None:
            self.chosen.emit(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.followed and event.key() in ARROWS:
            sizes = self.followed.network.sizes
            self.chosen.emit(self.diagram_layout.moved(self._index, *ARROWS[event.key()], sizes))
        elif event.key() in TURNS:
            self.turned.emit(TURNS[event.key()])
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.followed:
            return
        layout, crossed = self.diagram_layout, self.highlight.layer
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            theta = self.followed.update.state.theta
            paint_edges(painter, layout, theta, self.highlight.parameter, crossed)
            if crossed is not None:
                self._paint_flow(painter, crossed)
            self._paint_weights(painter, self.followed)
            paint_counts(painter, layout)
            for column in range(len(self.cells)):
                self._paint_column(painter, self.followed, column)
            if self.hasFocus():
                painter.setPen(QPen(QColor(theme.colors.accent), 1))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)

    def _crossed(self, followed: FollowedRow) -> int | None:
        """The layer whose weights the stage uses: backwards, that is the one above."""
        kind, layer = self._stage
        if layer is None or kind == "forwards":
            return layer
        return layer + 1 if layer < len(followed.network.layers) else None

    def _arrange(self) -> None:
        if not self.followed:
            return
        network, px = self.followed.network, theme.px
        self._path = path_of(network, self._index)
        # A node has its numbers one under another if there is height for that, or else in a line.
        lines = 4.5 if network.outputs > 1 else 3.5
        stacked = self.height() / max(max(network.sizes) * lines, 4.5) / 1.25
        self._stacked = stacked >= px(10)
        size = stacked if self._stacked else self.height() / (min(max(network.sizes), 10) + 1) / 1.5
        size = min(size, self.width() / (44 if self._stacked else 58)) / theme.scale
        self._size = size = min(max(size, 10), 20)
        advance = QFontMetrics(theme.font(size)).horizontalAdvance
        self._cell, self._line = advance("−0.00e−0") + px(6), px(1.25 * size)
        self._letters = [max(map(advance, self._titles(i))) + px(8) for i in range(len(self.cells))]
        names = self.followed.update.dataset.encoding.input_names
        self._name = min(max(map(advance, names[:100])), self.width() // 6) + px(8)
        widths, gaps = self._widths()
        lefts = self._name + np.cumsum([0, *(widths[:-1] + gaps)])
        if self._stacked:
            top, pitches = 0, (1, 7 * self._line)
        else:
            top, pitches = px(1.6 * size), (px(1.45 * size), px(3 * size))
        centres, rows = (lefts + widths / 2).tolist(), (top, self.height())
        self.diagram_layout = layout = NetworkLayout(network, centres, rows, pitches, self._path)
        layout.reaches = (widths / 2).tolist()
        layout.radius = int(
            1.5 * self._line if self._stacked else min(layout.pitch / 2 - 1, px(size))
        )

    def _titles(self, column: int) -> list[str]:
        if self._stacked and not column:  # the input's name stands beside it
            return [""]
        mark = str(column).translate(SUBSCRIPTS) if len(self.cells) > 2 else ""
        return [letter + mark * (letter in ("z", "a", "δ")) for letter in self.cells[column]]

    def _widths(self) -> tuple[Array, Array]:
        """Of the columns, and of the gaps between them."""
        assert self.followed
        px, count, room = theme.px, len(self.cells), self.width() - self._name - 4
        focus = {"inputs": 0, "loss": count - 1}.get(
            self._stage.kind, self.followed.network.locate(self._index)[0] + 0.6
        )
        if self._stage.layer is not None:
            focus = self._stage.layer + (0.6 if self._stage.kind == "forwards" else 1.4)
        full = np.array([self._cell * len(cells) for cells in self.cells])
        if self._stacked:
            full = self._cell + np.array(self._letters)
        nearest = np.argsort(np.abs(np.arange(count) - focus))
        for opened in range(count, 0, -1):
            self._open = np.isin(np.arange(count), nearest[:opened])
            widths = np.where(self._open, full, px(CLOSED_WIDTH))
            gaps = np.where(self._open[1:] & self._open[:-1], px(MIN_GAP), px(CLOSED_GAP))
            fixed = full[self._open].sum() + px(MIN_GAP) * (opened - 1)
            squeeze = (room - fixed) / max(widths.sum() + gaps.sum() - fixed, 1)
            if squeeze >= (1 if opened > 2 else 0.35):  # a stage speaks of two columns
                break
        if squeeze < 1:
            widths = np.where(self._open, full, widths * max(squeeze, 0.1))
            gaps = np.where(gaps == px(MIN_GAP), gaps, gaps * max(squeeze, 0.1))
        return widths, gaps * max(room - widths.sum(), 1) / gaps.sum()

    def _paint_flow(self, painter: QPainter, layer: int) -> None:
        share = self._crossing.currentValue()
        if self._crossing.state() != QVariantAnimation.State.Running or share >= 1:
            return
        forwards = self._stage.kind == "forwards"
        starts, stops = np.hsplit(self.diagram_layout.edges(layer), 2)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.colors.accent if forwards else theme.colors.negative))
        for x, y in (starts + (stops - starts) * (share if forwards else 1 - share)).tolist():
            painter.drawEllipse(QPointF(x, y), theme.px(2.5), theme.px(2.5))

    def _paint_weights(self, painter: QPainter, followed: FollowedRow) -> None:
        """On the edges that the equations use, where there is room."""
        layout, (kind, layer), crossed = self.diagram_layout, self._stage, self.highlight.layer
        network, indices = layout.network, []
        if kind == "chain rule" and not network.is_bias(self._index):
            indices = [self._index]
        elif crossed is not None and layer is not None and layout.pitch > 2 * self._line:
            node, (sources, neurons) = self._path[layer + 1], layout.shown[crossed : crossed + 2]
            if kind == "forwards":
                indices = [network.index_of(crossed, node, one) for one in sources]
            else:
                indices = [network.index_of(crossed, one, node) for one in neurons]
        painter.setFont(theme.font(0.9 * self._size))
        for index in indices:
            text, ends = figure(followed.update.theta[index]), layout.ends(index)
            box = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(text) + 8, self._line)
            if ends is not None and box.width() < ends[1, 0] - ends[0, 0]:
                # Away from the worked neuron, and so from the crossing of two edges.
                aside = min(0.16, 0.45 - box.width() / 2 / (ends[1, 0] - ends[0, 0]))
                share = 0.5 + max(aside, 0) * {"forwards": -1, "backwards": 1}.get(kind, 0)
                box.moveCenter(QPointF(*(ends[0] + share * (ends[1] - ends[0]))))
                painter.fillRect(box, theme.colors.card)
                draw_text(painter, box.toRect(), text, theme.colors.foreground)

    def _paint_column(self, painter: QPainter, followed: FollowedRow, column: int) -> None:
        layout, cells, colors = self.diagram_layout, self.cells[column], theme.colors
        reach = layout.reaches[column]
        r = len(cells) * self._line / 2 + 2 if self._stacked else layout.radius
        known, worked_out = next(iter(cells.values())) is not None, self._worked_out(followed)
        painter.setFont(theme.font(self._size))
        for (x, y), neuron in zip(layout.nodes[column].tolist(), layout.shown[column], strict=True):
            box = QRectF(x - reach, y - r, 2 * reach, 2 * r)
            worked = column in worked_out and neuron == self._path[column]
            dropped = known and column > 0 and not followed.own.layers[column - 1].mask[0, neuron]
            painter.setPen(QPen(QColor(colors.accent if worked else colors.border), 2 * worked))
            painter.setBrush(QColor(colors.tint if known and not dropped else colors.card))
            painter.drawRoundedRect(box, 4, 4)
            if not column:
                name = followed.update.dataset.encoding.input_name(neuron)
                beside = QRect(0, round(box.top()), self._name - theme.px(6), round(2 * r))
                draw_text(painter, beside, name, colors.muted, RIGHT, middle=True)
            if self._open[column]:
                self._paint_numbers(painter, column, neuron, box, dropped=dropped)

    def _paint_numbers(
        self, painter: QPainter, column: int, neuron: int, box: QRectF, *, dropped: bool
    ) -> None:
        """With their letters beside them, or else above the column's first."""
        colors, cells, line = theme.colors, self.cells[column].values(), self._line
        for i, (title, values) in enumerate(zip(self._titles(column), cells, strict=True)):
            backwards = title.startswith("δ")
            quiet = colors.negative if backwards else colors.muted
            if self._stacked:
                place = QRectF(box.left() + 6, box.top() + 2 + i * line, box.width() - 11, line)
                draw_text(painter, place.toRect(), title, quiet, LEFT)
            else:
                place = QRectF(box.left() + i * self._cell, box.top(), self._cell - 4, box.height())
                if neuron == self.diagram_layout.shown[column][0]:
                    above = QRectF(place.left(), box.top() - line - 3, place.width(), line)
                    draw_text(painter, above.toRect(), title, quiet, RIGHT)
            if values is not None:
                color = colors.faint if dropped else quiet if backwards else colors.foreground
                draw_text(painter, place.toRect(), figure(values[neuron], 3), color, RIGHT)

    def _worked_out(self, followed: FollowedRow) -> set[int]:
        """The columns in which the equations speak of one node."""
        kind, layer = self._stage
        if kind != "chain rule":
            return set() if layer is None else {layer + 1}
        layer = followed.network.locate(self._index)[0]
        return {layer + 1} if followed.network.is_bias(self._index) else {layer, layer + 1}


def _cells(followed: FollowedRow, reached: list[TraceStage]) -> list[NodeNumbers]:
    own, classes = followed.own, followed.update.dataset.encoding.classes
    columns: list[NodeNumbers] = [{"x": own.layers[0].given[0, :-1]}]
    for i, layer in enumerate(own.layers):
        forwards = TraceStage("forwards", i)
        numbers = {"z": (layer.z, forwards)}  # each with the stage that works it out
        if layer is not own.layers[-1]:
            numbers["a"] = layer.a, forwards
        else:
            if classes:
                numbers["p"] = layer.a, forwards
            numbers[tr("Label").lower()] = own.labels, TraceStage("loss")
        numbers["δ"] = layer.delta, TraceStage("backwards", i)
        columns.append({k: a[0] if stage in reached else None for k, (a, stage) in numbers.items()})
    return columns
