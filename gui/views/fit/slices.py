"""Slices of the function: along each input in turn, with the others held at a marked point."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPoint, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QResizeEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from engine.analysis.inspection import central_row, grid_values, slice_order
from engine.analysis.ticks import Ticks
from engine.arrays import Array, sample, stretches
from engine.data.dataset import Dataset
from engine.data.encoding import Variable
from engine.text import tr
from gui import theme
from gui.plotting.axis import AxisTransform, axis_title, format_value
from gui.plotting.items import is_raster, polygon, stroke
from gui.plotting.plot import switch_hint, switch_keys_hint
from gui.plotting.scales import SAMPLE, AxisScales
from gui.views.fit.base import Bounds
from gui.views.fit.neuron import Neuron
from gui.widgets.controls import ARROWS, describe, tooltip
from gui.widgets.layout import draw_text

CELL_WIDTH, CELL_HEIGHT = 112, 82
TITLE_HEIGHT, TICKS_HEIGHT = 17, 15
POINTS = 32  # along a slice
MAX_CLASSES = 8
Y_AXIS = -1  # beside the inputs, which count from 0


class Slice(NamedTuple):
    prediction: Array  # (points, outputs)
    interval: Bounds
    unusual: Array  # (points,): whether the combination is unlike any training row


class SliceGrid(QWidget):
    """All share one y axis, so a steep slice is an input that matters here."""

    resized = Signal()
    moved = Signal()

    def __init__(self, scales: AxisScales) -> None:
        super().__init__()
        self.point: Array = np.empty(0)
        self.slices: dict[int, Slice] = {}
        self.y_range = 0.0, 1.0
        self.hidden_outputs: set[int] = set()
        self._neuron: Neuron | None = None
        self._scales = scales
        self._inputs: tuple[Variable, ...] = ()
        self._order: list[int] = []
        self._slots: dict[int, int] = {}
        self._chosen, self._dragging, self._gutter = 0, False, 0
        self._ground: tuple[object, QPixmap] | None = None  # all that stays still in training
        self._page: QSize | None = None  # while a figure is painted
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)
        hint = tr(
            "The prediction as one input runs over its training range while the others stay "
            "at their marks. Drag a mark, or use the arrow keys."
        )
        describe(self, tr("Slices"), f"{hint}\n{switch_keys_hint()}")

    def prepare(self, dataset: Dataset, target: int) -> None:
        """The point stays where it is, unless the inputs have changed."""
        encoding, order = dataset.encoding, slice_order(dataset, target)
        if encoding.inputs != self._inputs:
            self.point, self._chosen = central_row(dataset), order[0]
        self._dataset, self._inputs, self.slices, self._ground = dataset, encoding.inputs, {}, None
        self._order, self._slots = order, {index: slot for slot, index in enumerate(order)}
        self._classes, self._target = len(encoding.classes), target
        self._rows = sample(dataset.train, SAMPLE)
        self._transforms: dict[int, AxisTransform] = {}
        self._y = self.transform(Y_AXIS)
        self._fit_height()

    def mark(self, values: Sequence[float]) -> None:
        """Put the marks at these values, one for each input, or else where they start."""
        self.point = central_row(self._dataset)
        if len(values) == len(self.point):
            for index, value in enumerate(values):
                if math.isfinite(value):
                    self._place(index, value)

    def transform(self, index: int) -> AxisTransform:
        """Of an input, or of the target, over its training range."""
        if index not in self._transforms:
            variable = self._variable(index)
            if not variable.categories:
                made = self._scales.transform(self._dataset, variable, self._rows)
            elif index == Y_AXIS:
                made = AxisTransform()
            else:
                made = AxisTransform.over(-0.5, variable.width - 0.5)
            self._transforms[index] = made
        return self._transforms[index]

    def values(self, index: int) -> Array:
        """Those that the input runs through, evenly spaced on its axis."""
        if self._inputs[index].categories:
            return grid_values(self._inputs[index], POINTS)
        return self.transform(index).to_data(np.linspace(0, 1, POINTS))

    def display(self, slices: dict[int, Slice], neuron: Neuron | None = None) -> None:
        """Of the prediction, or else of this neuron's output."""
        self.slices, self._neuron = slices, neuron
        if neuron:
            self._y = neuron.scale(np.array([y for one in slices.values() for y in one.prediction]))
        else:
            self.y_range = (0.0, 1.0) if self._classes else self._range_of_curves()
            self._y = self.transform(Y_AXIS).covering(*self.y_range)
        self.update()

    def visible_inputs(self) -> list[int]:
        window = self.parentWidget() or self
        height, columns = self.cell(0).height(), self._columns
        first, last = -self.y() // height, (window.height() - self.y()) // height
        return self._order[first * columns : (last + 1) * columns]

    def _variable(self, index: int) -> Variable:
        targets = self._dataset.encoding.targets
        return targets[self._target] if index == Y_AXIS else self._inputs[index]

    def _range_of_curves(self) -> tuple[float, float]:
        """The target's range, grown to hold the curves in steps, so that it mostly keeps still."""
        usual = self.transform(Y_AXIS)
        drawn = (y for one in self.slices.values() for y in (one.prediction, *(one.interval or ())))
        heights = np.concatenate([[], *(y[:, self._target] for y in drawn)])
        heights = heights[usual.holds(heights) & (np.abs(heights) < 1e300)]
        ends = usual.to_plot([heights.min(initial=np.inf), heights.max(initial=-np.inf)])
        below, above = np.ceil(4 * np.maximum([-ends[0], ends[1] - 1], 0)) / 4
        return float(usual.to_data(-below)), float(usual.to_data(1 + above))

    # Layout

    @property
    def _columns(self) -> int:
        square = round(math.sqrt(len(self._slots)))
        return max(
            1, min(((self._page or self).width() - theme.px(32)) // theme.px(CELL_WIDTH), square)
        )

    @property
    def _row_count(self) -> int:
        return max(1, math.ceil(len(self._slots) / self._columns))

    def cell(self, index: int) -> QRect:
        width = ((self._page or self).width() - self._gutter) // self._columns
        height = (self._page or self).height() // self._row_count
        height = height if self._page else max(height, theme.px(CELL_HEIGHT))
        down, across = divmod(self._slots[index], self._columns)
        return QRect(self._gutter + across * width, down * height, width, height)

    def plot_rect(self, index: int) -> QRectF:
        top, bottom = theme.px(TITLE_HEIGHT), theme.px(TICKS_HEIGHT)
        return QRectF(self.cell(index)).adjusted(2, top, -6, -bottom)

    def _fit_height(self) -> None:
        self.setMinimumHeight(self._row_count * theme.px(CELL_HEIGHT))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_height()
        self.resized.emit()

    # The mouse and the keys

    def _input_at(self, point: QPoint) -> int | None:
        return next((i for i in self.slices if self.cell(i).contains(point)), None)

    def _axis_at(self, point: QPoint) -> int | None:
        """The one whose ticks are there, if it can be switched."""
        index = Y_AXIS if point.x() < self._gutter else self._input_at(point)
        if index is None or (index != Y_AXIS and point.y() <= self.plot_rect(index).bottom()):
            return None
        return index if self._switch(index) else None

    def _switch(self, index: int) -> Callable[[], None] | None:
        return self._scales.switch(self._variable(index), self.transform(index))

    def _move(self, index: int, share: float) -> None:
        self._place(index, float(self.transform(index).to_data(min(max(share, 0), 1))))
        self.moved.emit()

    def _place(self, index: int, value: float) -> None:
        variable = self._inputs[index]
        if variable.categories:
            self.point[index] = min(max(round(value), 0), variable.width - 1)
        else:
            self.point[index] = min(max(value, variable.low), variable.high)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (axis := self._axis_at(event.pos())) is not None:
            QToolTip.showText(event.globalPos(), tooltip(switch_hint(self.transform(axis))), self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, self._dragging = event.position().toPoint(), False
        if (axis := self._axis_at(point)) is not None and (switch := self._switch(axis)):
            switch()
        elif (index := self._input_at(point)) is not None:
            self._chosen, self._dragging = index, True
            self.mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._dragging = False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragging:
            rect = self.plot_rect(self._chosen)
            self._move(self._chosen, (event.position().x() - rect.left()) / rect.width())
        elif self._axis_at(event.position().toPoint()) is None:
            self.setCursor(Qt.CursorShape.SizeHorCursor)
        else:
            self.setCursor(Qt.CursorShape.PointingHandCursor)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        axis = {"x": self._chosen, "y": Y_AXIS}.get(event.text().lower())
        if axis is not None and (switch := self._switch(axis)):
            switch()
        elif event.key() in ARROWS:
            across, up = ARROWS[event.key()]
            self._chosen = index = self._order[(self._slots[self._chosen] - up) % len(self._order)]
            step = across / (len(self._inputs[index].categories) or 20)
            self._move(index, float(self.transform(index).to_plot(self.point[index])) + step)
        else:
            super().keyPressEvent(event)

    # Painting

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.slices:
            with QPainter(self) as painter:
                self._paint(painter)

    def paint_figure(self, painter: QPainter, size: QSize) -> None:
        """The slices that are in view, laid out afresh."""
        screen, line = (self._slots, self._gutter), theme.px(TITLE_HEIGHT)
        title = tr("Probability") if self._classes else axis_title(self._variable(Y_AXIS))
        painter.setFont(theme.font(11))
        painter.rotate(-90)
        draw_text(painter, QRect(-size.height(), 0, size.height(), line), title, theme.colors.muted)
        painter.rotate(90)
        painter.translate(line, 0)
        self._page = size - QSize(line, 0)
        self._slots = {index: slot for slot, index in enumerate(self.slices)}
        try:
            if self.slices:
                self._paint(painter)
        finally:
            self._page, (self._slots, self._gutter) = None, screen

    def _paint(self, painter: QPainter) -> None:
        self._paint_ground(painter)
        for index, one in self.slices.items():
            painter.setClipRect(self.plot_rect(index))
            self._paint_slice(painter, index, one)

    def _paint_ground(self, painter: QPainter) -> None:
        """On the screen it comes from a copy, since its text is dear to paint on every frame."""
        ratio = self.devicePixelRatio()
        if not is_raster(painter) or painter.deviceTransform().m11() != ratio:
            self._paint_axes(painter)
            return
        shown, chosen = list(self.slices), self.hasFocus() and (self._chosen,)
        top, bottom = self.cell(shown[0]).top(), self.cell(shown[-1]).bottom() + 1
        key = self.size(), shown, chosen, self._y, self.point.tobytes(), ratio
        if not self._ground or self._ground[0] != key:
            copy = QPixmap(round(self.width() * ratio), round((bottom - top) * ratio))
            copy.setDevicePixelRatio(ratio)
            copy.fill(QColor(theme.colors.card))
            with QPainter(copy) as other:
                other.translate(0, -top)
                self._paint_axes(other)
            self._ground = key, copy
        painter.drawPixmap(0, top, self._ground[1])

    def _paint_axes(self, painter: QPainter) -> None:
        colors = theme.colors
        height = self.plot_rect(next(iter(self.slices))).height()
        levels = self._y.ticks(-0.04, 1.04, 2 * height, horizontal=False)
        painter.setFont(theme.font(9.5))
        widest = max(map(painter.fontMetrics().horizontalAdvance, levels.labels), default=0)
        least = max(theme.px(24), self._gutter if self._neuron else 0)  # so that no slice moves
        self._gutter = min(max(widest + 4, least), self.width() // 3)
        for index in self.slices:
            rect = self.plot_rect(index)
            self._paint_title(painter, index)
            painter.fillRect(rect, QColor(colors.canvas))
            painter.setFont(theme.font(9.5))
            for y, label in zip(
                _heights(rect, np.array(levels.values)), levels.labels, strict=True
            ):
                painter.setPen(colors.card)
                painter.drawLine(QPointF(rect.left(), round(y)), QPointF(rect.right(), round(y)))
                if not self._slots[index] % self._columns:
                    box = QRect(0, round(y) - 10, self._gutter - 1, 20)
                    draw_text(painter, box, label, colors.muted, Qt.AlignmentFlag.AlignRight)
            self._paint_ticks(painter, rect, self.ticks(index))

    def ticks(self, index: int) -> Ticks:
        """Along a slice, from 0 to 1."""
        transform, names = self.transform(index), self._inputs[index].categories
        if names:
            return Ticks(transform.to_plot(range(len(names))).tolist(), list(names), 0)
        return transform.ticks(0, 1, 1.9 * self.plot_rect(index).width(), horizontal=True)

    def _paint_ticks(self, painter: QPainter, rect: QRectF, ticks: Ticks) -> None:
        """A label stays within its cell, and is dropped if it would touch the one before."""
        free, top = rect.left() - 2, round(rect.bottom())
        for share, label in zip(ticks.values, ticks.labels, strict=True):
            x = round(rect.left() + share * (rect.width() - 1))
            width = min(painter.fontMetrics().horizontalAdvance(label) + 2, int(rect.width() / 2))
            left = round(min(max(x - width / 2, rect.left() - 2), rect.right() + 3 - width))
            if left >= free:
                free = left + width + 3
                painter.setPen(theme.colors.faint)
                painter.drawLine(x, top, x, top + 1)
                box = QRect(left, top - 2, width, theme.px(TICKS_HEIGHT) + 5)
                draw_text(painter, box, label, theme.colors.muted)

    def _paint_title(self, painter: QPainter, index: int) -> None:
        variable, colors = self._inputs[index], theme.colors
        box = self.cell(index).adjusted(3, 0, -7, 0)
        box.setHeight(theme.px(TITLE_HEIGHT))
        painter.setFont(theme.font(11))
        value = format_value(variable, self.point[index])
        width = min(painter.fontMetrics().horizontalAdvance(value) + 2, box.width() * 3 // 5)
        chosen = self.hasFocus() and index == self._chosen
        name, color = box.adjusted(0, 0, -width - 4, 0), colors.accent if chosen else colors.muted
        draw_text(painter, name, variable.title, color, Qt.AlignmentFlag.AlignLeft, middle=True)
        box.setLeft(box.right() - width)
        draw_text(painter, box, value, colors.foreground, Qt.AlignmentFlag.AlignRight)

    def _paint_slice(self, painter: QPainter, index: int, one: Slice) -> None:
        rect, colors, count = self.plot_rect(index), theme.colors, len(one.prediction)
        stepped = bool(self._inputs[index].categories)  # a level step for each
        across = (
            np.linspace(0, 1, count + 1).repeat(2)[1:-1] if stepped else np.linspace(0, 1, count)
        )
        x = rect.left() + across * rect.width()

        def pixels(values: Array) -> Array:
            shares = np.nan_to_num(self._y.to_plot(values.repeat(1 + stepped))).clip(-9, 9)
            return np.column_stack([x, _heights(rect, shares)])

        if one.interval:
            lower, upper = (pixels(bound[:, self._target]) for bound in one.interval)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.with_alpha(colors.accent, 0.13))
            painter.drawPolygon(polygon(np.vstack([lower, upper[::-1]])))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        lines = {0 if self._neuron else self._target: colors.accent}
        if self._classes and not self._neuron:
            shown = set(range(min(self._classes, MAX_CLASSES))) - self.hidden_outputs
            lines = {output: colors.nth(output) for output in sorted(shown)}
        for output, color in lines.items():
            stroke(painter, pixels(one.prediction[:, output]), color, 1.8)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        if one.unusual.any():
            step, start = rect.width() / (count - (not stepped)), 0 if stepped else -0.5
            for first, last in zip(*stretches(np.flatnonzero(one.unusual)), strict=True):
                left, width = rect.left() + (first + start) * step, (last - first + 1) * step
                box = QRectF(left, rect.top(), width, rect.height())
                painter.fillRect(box, theme.with_alpha(colors.card, 0.55))
                _hatch(painter, box.intersected(rect))
        share = self.transform(index).to_plot(self.point[index])
        mark = round(rect.left() + float(share) * (rect.width() - 1))
        painter.setPen(QPen(QColor(colors.muted), 1))
        painter.drawLine(QPointF(mark, rect.top()), QPointF(mark, rect.bottom()))


def _hatch(painter: QPainter, box: QRectF) -> None:
    """Qt's own pattern is in pixels, and would vanish from a figure."""
    painter.save()
    painter.setClipRect(box)
    painter.setPen(QPen(QColor(theme.colors.border), 1))
    lefts = range(int(box.left() - box.height()) // 7 * 7, int(box.right()), 7)
    painter.drawLines([QLineF(x, box.bottom(), x + box.height(), box.top()) for x in lefts])
    painter.restore()


def _heights(rect: QRectF, shares: Array) -> Array:
    """0 to 1 up the y axis → pixels."""
    return rect.bottom() - 4 - shares * (rect.height() - 8)
