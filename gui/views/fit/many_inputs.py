"""Many inputs: predictions against labels, beside slices of the function along each input."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from engine.analysis.inspection import slice_order, slices, typical_point
from engine.arrays import Array
from engine.data.encoding import Encoding, Variable
from engine.models.metrics import affordable_rows
from engine.session.snapshot import Snapshot
from engine.text import number, tr
from gui import theme
from gui.controller import SessionController
from gui.plotting.axis import AxisTransform, axis_title, format_value
from gui.plotting.confusion_matrix import ConfusionMatrix, confusion_job
from gui.plotting.data_points import DataPoints, batch_legend, marked_batch_rows, split_legend
from gui.plotting.items import LineItem, polygon, stroke
from gui.plotting.legend import LegendEntry
from gui.plotting.plot import Plot
from gui.views.fit.plots import FitPlot
from gui.widgets.controls import ARROWS, describe
from gui.widgets.layout import ElidedLabel, column, draw_text, row, scroll_area
from gui.widgets.snapshot_widget import SnapshotWidget

CELL_WIDTH, CELL_HEIGHT = 132, 72
MAX_CLASSES = 8


class ManyInputsPlot(FitPlot):
    kind = "many"

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self.plot = Plot(tr("Predictions against labels"))
        self.points = DataPoints(self.plot, controller, cached=False)
        self.plot.add(LineItem(theme.colors.faint), 0).set([-20, 20], [-20, 20])
        self.confusion = ConfusionPane(controller)
        self.slices = SliceGrid()
        self.slices.moved.connect(self.refresh)
        self.answer = ElidedLabel(theme.colors.accent, size=12, bold=True)
        self.y_caption = ElidedLabel(theme.colors.muted, size=11)
        area = scroll_area(self.slices)
        area.verticalScrollBar().valueChanged.connect(self.refresh)
        area.verticalScrollBar().rangeChanged.connect(self.refresh)  # more may have come into view
        panes = row(
            self.plot, self.confusion, column(self.answer, area, self.y_caption, gap=2), gap=4
        )
        for index in range(3):
            panes.setStretch(index, 1)
        self.setLayout(column(self.strip, panes, gap=0))

    def prepare(self, snapshot: Snapshot) -> None:
        dataset, encoding = snapshot.dataset, snapshot.dataset.encoding
        target, classes = encoding.targets[self.target], encoding.classes
        self.plot.setVisible(snapshot.has_data and not classes)
        self.confusion.setVisible(snapshot.has_data and bool(classes))
        self.y_caption.setVisible(not classes)
        self.slices.prepare(encoding, self.target, slice_order(dataset, self.target))
        if classes:
            self._rows = np.empty(0, int)
            self._legend_entries = [
                LegendEntry(c, theme.colors.nth(i), "line")
                for i, c in enumerate(classes[:MAX_CLASSES])
            ]
            return
        self._rows = self.points.choose(dataset, affordable_rows(snapshot.model, 1e9, 1600))
        self._transform = self.plot.set_variable_axis(
            "x", target, dataset.y[self._rows, self.target]
        )
        self.plot.y_axis.set_transform(
            tr("Predicted {name}", name=axis_title(target)), self._transform
        )
        self.plot.set_default_range("y", -0.06, 1.06)
        self._legend_entries = split_legend(dataset)

    def compute(self, snapshot: Snapshot) -> Callable[[], tuple[Any, ...]]:
        model, x = snapshot.model, snapshot.dataset.x
        rows = self._rows
        if not model.encoding.classes:
            rows = np.concatenate([rows, marked_batch_rows(snapshot)])
        point, which = self.slices.point.copy(), self.slices.visible_inputs()
        margin = self.margin(snapshot)
        return lambda: (rows, model.predict(x[rows]), which, slices(model, point, which), margin())

    def draw(self, result: tuple[Any, ...]) -> None:
        rows, predicted, which, (at_point, *curves), margin = result
        dataset = self.snapshot.dataset
        target, classes = dataset.encoding.targets[self.target], dataset.encoding.classes
        self.slices.display(dict(zip(which, curves, strict=True)), margin)
        if classes:
            chances = np.nan_to_num(at_point[0])
            answer = f"{classes[chances.argmax()]} ({chances.max():.0%})"
            self.legend.display(*self._legend_entries)
        else:
            x = self._transform.to_plot(dataset.y[rows, self.target])
            y, count = self._transform.to_plot(predicted[:, self.target]), len(self._rows)
            self.points.set_positions(x[:count], y[:count])
            self.points.batch.set(x[count:], y[count:])
            answer = format_value(target, at_point[0, self.target])
            answer += "" if margin is None else f" ± {number(margin, 3)}"
            self.legend.display(
                *self._legend_entries, *batch_legend(self.snapshot), *self.points.sample_legend()
            )
            low, high = (format_value(target, end) for end in self.slices.y_range)
            self.y_caption.display(tr("Each slice spans {low} to {high}", low=low, high=high))
        self.answer.display(tr("At the marked values: {answer}", answer=answer))


class ConfusionPane(SnapshotWidget):
    """Of the held-out rows, or else the training rows. Counting them all takes a thread."""

    threaded = True
    redraw_interval, full_speed_interval = 0.1, 0.4

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self.matrix = ConfusionMatrix()
        self.setLayout(column(self.matrix))

    def applies(self, snapshot: Snapshot) -> bool:
        return snapshot.has_data and bool(snapshot.dataset.encoding.classes)

    def cache_key(self, snapshot: Snapshot) -> object:
        return snapshot.dataset

    def prepare(self, snapshot: Snapshot) -> None:
        dataset = snapshot.dataset
        self._rows = dataset.held if len(dataset.held) else dataset.train
        self.matrix.prepare(dataset.encoding.classes)

    def compute(self, snapshot: Snapshot) -> Callable[[], Array]:
        return confusion_job(snapshot, self._rows)

    def draw(self, counts: Array) -> None:
        count, held = int(counts.sum()), len(self.snapshot.dataset.held) > 0
        if count == len(self._rows):
            title = tr("Held-out rows") if held else tr("Training rows")
        elif held:
            title = tr("Sample of {count:,} held-out rows", count=count)
        else:
            title = tr("Sample of {count:,} training rows", count=count)
        self.matrix.display(counts, title)


class SliceGrid(QWidget):
    """All share one y axis, so a steep slice is an input that matters here."""

    moved = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.point: Array = np.empty(0)
        self._inputs: tuple[Variable, ...] = ()
        self.curves: dict[int, Array] = {}
        self._order: list[int] = []
        self._slots: dict[int, int] = {}
        self._chosen = 0
        self.y_range = 0.0, 1.0
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        describe(
            self,
            tr("Slices"),
            tr(
                "The prediction as one input runs over its training range while the others stay "
                "at their marks. Drag a mark, or use the arrow keys."
            ),
        )

    def prepare(self, encoding: Encoding, target: int, order: list[int]) -> None:
        """`order` lists the inputs as they are to be shown."""
        self._inputs, self.curves, self._chosen = encoding.inputs, {}, order[0]
        self._order, self._slots = order, {index: slot for slot, index in enumerate(order)}
        self.point = typical_point(encoding)
        self._classes, self._target = len(encoding.classes), target
        self._variable = encoding.targets[target]
        self._fit_height()

    def display(self, curves: dict[int, Array], margin: float | None) -> None:
        self.curves, self._margin = curves, margin
        self.y_range = (0.0, 1.0) if self._classes else self._range_of_curves()
        self.update()

    def visible_inputs(self) -> list[int]:
        window = self.parentWidget() or self
        height, columns = self.cell(0).height(), self._columns
        first, last = -self.y() // height, (window.height() - self.y()) // height
        return self._order[first * columns : (last + 1) * columns]

    def _range_of_curves(self) -> tuple[float, float]:
        """The target's range, grown to hold the curves in steps, so that it mostly keeps still."""
        target = self._variable
        heights = np.concatenate([[], *(curve[:, self._target] for curve in self.curves.values())])
        heights, margin = heights[np.abs(heights) < 1e300], self._margin or 0
        below = target.low - heights.min(initial=np.inf) + margin
        above = heights.max(initial=-np.inf) + margin - target.high
        step = ((target.high - target.low) or abs(target.low) or 1.0) / 4
        below, above = step * np.ceil(np.maximum([below, above], 0) / step)
        return float(target.low - below), float(target.high + above)

    @property
    def _columns(self) -> int:
        square = round(math.sqrt(len(self._inputs)))
        return max(1, min(self.width() // theme.px(CELL_WIDTH), square))

    @property
    def _rows(self) -> int:
        return max(1, math.ceil(len(self._inputs) / self._columns))

    def cell(self, index: int) -> QRect:
        width = self.width() // self._columns
        height = max(self.height() // self._rows, theme.px(CELL_HEIGHT))
        down, across = divmod(self._slots[index], self._columns)
        return QRect(across * width, down * height, width, height)

    def _plot_rect(self, index: int) -> QRectF:
        return QRectF(self.cell(index)).adjusted(2, theme.px(18), -6, -4)

    def _fit_height(self) -> None:
        self.setMinimumHeight(self._rows * theme.px(CELL_HEIGHT))

    def _marker_position(self, index: int) -> float:
        """Where the point lies across the cell, from 0 to 1."""
        variable, value = self._inputs[index], self.point[index]
        if variable.categories:
            return float(value + 0.5) / variable.width
        return float(AxisTransform.over(variable.low, variable.high).to_plot(value))

    def _move(self, index: int, share: float) -> None:
        variable, share = self._inputs[index], min(max(share, 0), 1)
        if variable.categories:
            self.point[index] = min(int(share * variable.width), variable.width - 1)
        else:
            self.point[index] = variable.low + share * (variable.high - variable.low)
        self.moved.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_height()
        self.moved.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        hit = [
            i for i in self.visible_inputs() if self.cell(i).contains(event.position().toPoint())
        ]
        self._chosen = hit[0] if hit else -1
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._chosen >= 0:
            rect = self._plot_rect(self._chosen)
            self._move(self._chosen, (event.position().x() - rect.left()) / rect.width())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ARROWS:
            super().keyPressEvent(event)
            return
        across, up = ARROWS[event.key()]
        slot = (self._slots.get(self._chosen, 0) - up) % len(self._order)
        self._chosen = index = self._order[slot]
        self._move(
            index,
            self._marker_position(index) + across / (len(self._inputs[index].categories) or 20),
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(theme.font(11))
            for index, curve in self.curves.items():
                painter.setClipping(False)
                self._paint_title(painter, index)
                self._paint_slice(painter, index, curve)

    def _paint_title(self, painter: QPainter, index: int) -> None:
        variable, colors = self._inputs[index], theme.colors
        box = self.cell(index).adjusted(3, 0, -7, 0)
        box.setHeight(theme.px(18))
        value = format_value(variable, self.point[index])
        width = min(painter.fontMetrics().horizontalAdvance(value) + 2, box.width() * 3 // 5)
        chosen = self.hasFocus() and index == self._chosen
        name, color = box.adjusted(0, 0, -width - 4, 0), colors.accent if chosen else colors.muted
        draw_text(painter, name, variable.title, color, Qt.AlignmentFlag.AlignLeft, middle=True)
        box.setLeft(box.right() - width)
        draw_text(painter, box, value, colors.foreground, Qt.AlignmentFlag.AlignRight)

    def _paint_slice(self, painter: QPainter, index: int, curve: Array) -> None:
        rect, colors = self._plot_rect(index), theme.colors
        painter.fillRect(rect, QColor(colors.canvas))
        painter.setClipRect(rect)
        across = np.linspace(0, 1, len(curve))
        if self._inputs[index].categories:  # a level step for each
            across = np.linspace(0, 1, len(curve) + 1).repeat(2)[1:-1]
            curve = curve.repeat(2, axis=0)
        x = rect.left() + across * rect.width()

        def pixels(values: Array) -> Array:
            shares = np.nan_to_num(AxisTransform.over(*self.y_range).to_plot(values)).clip(-9, 9)
            return np.column_stack([x, rect.bottom() - 4 - shares * (rect.height() - 8)])

        if self._margin is not None:
            y = curve[:, self._target]
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.with_alpha(colors.accent, 0.13))
            edges = pixels(y - self._margin), pixels(y + self._margin)[::-1]
            painter.drawPolygon(polygon(np.vstack(edges)))
        mark = round(rect.left() + self._marker_position(index) * (rect.width() - 1))
        painter.setPen(QPen(QColor(colors.muted), 1))
        painter.drawLine(QPointF(mark, rect.top()), QPointF(mark, rect.bottom()))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        outputs = range(min(self._classes, MAX_CLASSES)) if self._classes else [self._target]
        for output in outputs:
            color = colors.nth(output) if self._classes else colors.accent
            stroke(painter, pixels(curve[:, output]), color, 1.8)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
