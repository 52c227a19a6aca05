"""The loss curves, with a playhead that rewinds the run."""

import math
from typing import Any

import numpy as np
from PySide6.QtCore import QPoint, QPointF, QRect, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QToolTip

from engine.analysis.baselines import NAMES, baselines, mean_loss
from engine.arrays import Array, sample
from engine.session.session import Session
from engine.session.snapshot import Snapshot
from engine.text import number, tr
from engine.training.losses import LOSSES, loss_unit
from engine.training.run import curve_rows
from gui import theme
from gui.controller import SessionController
from gui.plotting.axis import AxisTransform, round_up
from gui.plotting.items import AreaItem, LineItem, PointsItem, ScatterItem
from gui.plotting.legend import Legend, LegendEntry, sample_entry
from gui.plotting.plot import Plot
from gui.views.base import View
from gui.widgets.controls import CheckBox
from gui.widgets.layout import column, draw_text

CURVE_POINTS = 240  # of each smooth curve


class LossView(View):
    needs_data = False

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        colors = theme.colors
        self.plot = plot = TimelinePlot()
        plot.scrubbed.connect(self._rewind)
        plot.hovered.connect(self._hover)
        self.batches = plot.add(LineItem(theme.with_alpha(colors.train, 0.3)), 0)
        self._spread = plot.add(AreaItem(theme.with_alpha(colors.train, 0.2)), 0)
        self.references = plot.add(ReferenceLines(), 3.5, cached=True)
        self.train = plot.add(LineItem(colors.train, 1.9), 2)
        self.held = plot.add(LineItem(colors.held, 1.9), 3)
        self.edits = plot.add(ScatterItem(colors.foreground, 7, hollow=True), 5)
        self.log = CheckBox(
            tr("Log"), tr("A logarithmic axis shows small losses as well as large"), True
        )
        self.log.chosen.connect(self.refresh)
        self.legend = Legend(controller, "loss")
        self.set_content(column(self.legend.beside(self.log), plot, gap=0))
        self._baselines: dict[str, float] = {}

    def configure(self, *, log: bool = True) -> None:
        self.log.display(log)
        self.refresh()

    def options(self) -> dict[str, Any]:
        return {"log": self.log.isChecked()}

    def cache_key(self, snapshot: Snapshot) -> object:
        training = snapshot.state.training
        limit = curve_rows(snapshot.state.function.parameters)
        return (
            snapshot.dataset,
            training.loss,
            training.formula,
            _own_course(snapshot),
            snapshot.searched,
            limit,
        )

    def prepare(self, snapshot: Snapshot) -> None:
        dataset, training = snapshot.dataset, snapshot.state.training
        limit = curve_rows(snapshot.state.function.parameters)
        self._baselines = {}
        self.legend.display(*self._legend_entries(snapshot, limit))
        key = self.cache_key(snapshot)

        def job() -> tuple[object, dict[str, float]]:
            rows = sample(dataset.held if len(dataset.held) else dataset.train, limit)
            models = baselines(dataset).items()
            losses = {str(NAMES[k]): mean_loss(m, dataset, training, rows) for k, m in models}
            return key, {name: loss for name, loss in losses.items() if math.isfinite(loss)}

        if snapshot.has_data:
            self.controller.background.run((id(self), "baselines"), job, self._take_baselines)

    def _legend_entries(self, snapshot: Snapshot, limit: int) -> list[LegendEntry]:
        dataset, training, colors = snapshot.dataset, snapshot.state.training, theme.colors
        name = LOSSES[training.loss].name
        if loss_unit(training, dataset.encoding) is None:
            title = tr("{loss} (scaled) by update", loss=name)
        else:
            title = tr("{loss} by update", loss=name)
        keys = [LegendEntry(tr("Training"), colors.train, "line", "training", (self.train,))]
        held = LegendEntry(tr("Held out"), colors.held, "line", "held-out", (self.held,))
        if snapshot.searched:
            keys.append(held._replace(text=tr("Cross-validated")))
            keys.append(LegendEntry(tr("Auto fit's best so far")))
        elif len(dataset.held) or np.isfinite(snapshot.curves.points[:, 2]).any():
            keys.append(held)
        if snapshot.has_data and _own_course(snapshot):
            pale, items = theme.with_alpha(colors.train, 0.35), (self.batches, self._spread)
            keys.append(LegendEntry(tr("Each batch"), pale, "line", "batch", items))
        keys.append(LegendEntry(title))
        if max(len(dataset.train), len(dataset.held)) > limit and _own_course(snapshot):
            keys.append(sample_entry(limit))
        return keys

    def _take_baselines(self, answer: tuple[object, dict[str, float]]) -> None:
        if answer[0] == self.cache_key(self.snapshot):
            self._baselines = answer[1]
            self.refresh()

    def compute(self, snapshot: Snapshot) -> None:
        rewound = snapshot.state.update < snapshot.last_update
        self._fit_axes(snapshot, rewound=rewound)
        self._draw_curves(snapshot)
        self._draw_batches(snapshot.curves.batches)
        to_plot = self.plot.losses.to_plot
        paused = snapshot.last_update > 0 and not snapshot.training
        self.references.display(
            {name: float(to_plot(y)) for name, y in self._baselines.items()},
            float(self.plot.updates.to_plot(snapshot.state.update)) if paused else None,
        )
        self.plot.show_playhead(snapshot.state.update, paused=paused, rewound=rewound)

    def _fit_axes(self, snapshot: Snapshot, *, rewound: bool) -> None:
        """The axes hold the curves, and the baselines unless they lie far below."""
        points = snapshot.curves.points
        losses = points[:, 1:][np.isfinite(points[:, 1:])]
        if rewound:
            losses = np.concatenate([losses, snapshot.curves.batches[:, 3]])
        losses = losses if len(losses) else np.ones(1)
        levels = self._baselines.values()
        near = [level for level in levels if level > losses.min() / 30]
        low, high = float(min([losses.min(), *near])), float(max([losses.max(), *levels]))
        self.log.setEnabled(low >= 0)
        log = self.log.isChecked() and low >= 0 and high > 0
        self.plot.set_ranges(points[:, 0].max(initial=snapshot.last_update), low, high, log=log)

    def _draw_curves(self, snapshot: Snapshot) -> None:
        points, x, y = snapshot.curves.points, self.plot.updates.to_plot, self.plot.losses.to_plot
        kept = np.linspace(0, len(points) - 1, min(len(points), CURVE_POINTS)).round().astype(int)
        update, train, held = points[kept].T
        if snapshot.searched:  # each best holds until a better one is found
            update, train, held = update.repeat(2)[1:], train.repeat(2)[:-1], held.repeat(2)[:-1]
        self.train.set(x(update), y(train))
        self.held.set(x(update), y(held))
        edited = [one.state.update for one in snapshot.checkpoints if one.edit and one.state.update]
        self.edits.set(x(edited), y(np.interp(edited, update, train) if edited else []))

    def _draw_batches(self, bins: Array) -> None:
        """In a long run several batches share a bin, whose range is then shaded."""
        x, y = self.plot.updates.to_plot, self.plot.losses.to_plot
        start, low, high, mean = bins.T
        self.batches.set(x(start), y(mean))
        if (low < high).any():
            self._spread.between(x(start), y(low), y(high))
        else:
            self._spread.clear()

    def _rewind(self, update: int) -> None:
        if self.snapshot.last_update:
            self.controller.do(Session.rewind, update)

    def _hover(self, point: QPoint | None) -> None:
        if point is None or len(self.snapshot.curves.points) < 2:
            QToolTip.hideText()
        else:
            reach = 0.012 * self.plot.updates.unit
            self.plot.show_tooltip(
                point, _tooltip_lines(self.snapshot, self.plot.update_at(point), reach)
            )


def _own_course(snapshot: Snapshot) -> bool:
    """Whether the curves are those of one run's updates."""
    return not (snapshot.automatic or snapshot.searched)


def _tooltip_lines(snapshot: Snapshot, near: int, reach: float) -> list[str]:
    """The losses that were measured nearest to this update, and the edits within reach of it."""
    points, bins = snapshot.curves.points, snapshot.curves.batches
    update, train, held = points[np.abs(points[:, 0] - near).argmin()]
    lines = [
        tr("Update {update:,}", update=int(update)),
        tr("Training: {loss}", loss=number(train)),
    ]
    if math.isfinite(held):
        folds = tr("Cross-validated: {loss}", loss=number(held))
        lines.append(folds if snapshot.searched else tr("Held out: {loss}", loss=number(held)))
    if len(bins):
        mean = bins[np.abs(bins[:, 0] - update).argmin(), 3]
        lines.append(tr("Batch: {loss}", loss=number(mean)))
    for one in snapshot.checkpoints:
        if one.edit and abs(one.state.update - update) < reach:
            lines.append(str(one.edit))
    if snapshot.last_update:
        lines.append(tr("Drag to go back in time"))
    return lines


class TimelinePlot(Plot):
    scrubbed = Signal(int)  # an update

    def __init__(self) -> None:
        super().__init__(tr("The loss at each update"), movable=False)
        colors = theme.colors
        self.updates = self.losses = AxisTransform()
        self._ranges: object = None
        self.y_axis.setWidth(theme.px(56))
        self._future = self.add(AreaItem(theme.with_alpha(colors.card, 0.7)), 4)
        self._playhead = self.add(LineItem(colors.accent, 1.5), 6)
        self._playhead_handle = self.add(ScatterItem(colors.accent, 10), 7)
        self._playhead.in_figures = self._playhead_handle.in_figures = False

    def set_ranges(self, last_update: float, low: float, high: float, *, log: bool) -> None:
        """Ranges grow in round steps, so that the axes keep still most of the time."""
        end = round_up(max(last_update, 20))
        low, high = np.clip([low, high], -1e300, 1e300).tolist()  # with room to round them
        low, high = _round_decades(low, high) if log else _round_from_zero(low, high)
        if (end, log, low, high) == self._ranges:
            return
        self._ranges = end, log, low, high
        self.updates = self.set_axis("x", "", 0, end)
        self.set_default_range("x", -0.01, 1.01)
        self.losses = self.set_log_axis(low, high) if log else self.set_axis("y", "", low, high)

    def show_playhead(self, update: int, *, paused: bool, rewound: bool) -> None:
        """The playhead shows while training is paused, and what was rewound is dimmed."""
        now = float(self.updates.to_plot(update))
        bottom, top = self.view_box.viewRange()[1]
        for mark in (self._playhead, self._playhead_handle, self._future):
            mark.clear()
        if paused:
            self._playhead.set([now, now], [bottom, top])
            self._playhead_handle.set([now], [bottom + (top - bottom) * 0.06])
        if rewound:
            self._future.set([now, 2, 2, now], [bottom, bottom, top, top])

    def update_at(self, point: QPoint) -> int:
        return max(0, round(self.updates.to_data(self.map_to_plot(point).x())))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.scrubbed.emit(self.update_at(event.position().toPoint()))
        else:
            super().mouseMoveEvent(event)


class ReferenceLines(PointsItem):
    """Dashed lines from x = 0 to 1, named at their right end. A name steps aside for another,
    and for the playhead."""

    def __init__(self) -> None:
        super().__init__()
        self.levels: dict[str, float] = {}  # from the lowest up
        self.boxes: list[QRect] = []  # of their names, as last painted
        self._playhead: float | None = None

    def display(self, levels: dict[str, float], playhead: float | None) -> None:
        ordered = sorted((y, name) for name, y in levels.items() if math.isfinite(y))
        levels = {name: y for y, name in ordered}
        if (levels, playhead) != (self.levels, self._playhead):
            self.levels, self._playhead = levels, playhead
            self.set([0, 1] * len(levels), np.repeat(list(levels.values()), 2))

    def paint_pixels(self, painter: QPainter, pixels: Array) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setFont(theme.font(10))
        self.boxes = []
        taken = []
        if self._playhead is not None:
            x = pixels[0, 0] + self._playhead * (pixels[1, 0] - pixels[0, 0])
            taken.append(QRect(int(x) - theme.px(4), -(10**5), theme.px(8), 2 * 10**5))
        floor = int(painter.clipBoundingRect().bottom()) - 2 if painter.hasClipping() else 10**6
        for name, (left, y), (right, _) in zip(
            self.levels, pixels[::2], pixels[1::2], strict=False
        ):
            painter.setPen(QPen(QColor(theme.colors.faint), 1, Qt.PenStyle.DashLine))
            painter.drawLine(QPointF(left, y), QPointF(right, y))
            width, height = painter.fontMetrics().horizontalAdvance(name) + 8, theme.px(14)
            box = QRect(int(right) - width - 2, int(y) - height // 2, width, height)
            box.moveBottom(min(box.bottom(), floor))
            while any(box.intersects(other) for other in taken + self.boxes):
                box.translate(-8, 0)
            self.boxes.append(box)
        for name, box in zip(self.levels, self.boxes, strict=False):
            painter.fillRect(box, theme.with_alpha(theme.colors.card, 0.85))
            draw_text(painter, box, name, theme.colors.muted)


def _round_decades(low: float, high: float) -> tuple[float, float]:
    """As powers of ten, in halves: at least one apart, and about sixteen at the most."""
    top = math.ceil(2 * math.log10(high) + 0.2) / 2
    bottom = math.floor(2 * math.log10(max(low, 10 ** (top - 16))) - 0.3) / 2
    return min(bottom, top - 1), top


def _round_from_zero(low: float, high: float) -> tuple[float, float]:
    return -round_up(-low) if low < 0 else 0, round_up(high) if high > 0 else 0
