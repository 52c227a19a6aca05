"""The loss over time, which is also the way back in time."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QToolTip

from engine.analysis.baselines import NAMES, baselines
from engine.analysis.scores import mean_loss
from engine.arrays import Array
from engine.data.dataset import sample
from engine.session.session import Session
from engine.session.snapshot import Snapshot
from engine.text import number, tr
from engine.training.losses import LOSSES, loss_unit
from gui import theme
from gui.link import Link
from gui.views.base import View
from gui.widgets.axis import Ruler
from gui.widgets.controls import Check, tip
from gui.widgets.dots import Dots
from gui.widgets.layout import column, row
from gui.widgets.legend import Key, Legend
from gui.widgets.plot import Area, Line, Plot
from gui.widgets.references import References

POINTS = 240  # of each smooth curve


class LossView(View):
    needs_data = False

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        colors = theme.colors
        self.plot = plot = _Timeline(tr("The loss at each update"), movable=False)
        plot.scrub = self._scrub
        plot.hovered.connect(self._hover)
        plot.y_axis.setWidth(theme.px(56))
        self.batches = plot.add(Line(theme.faded(colors.train, 0.3)), 0)
        self._spread = plot.add(Area(theme.faded(colors.train, 0.2)), 0)
        self.references = plot.add(References(), 1, still=True)
        self.train = plot.add(Line(colors.train, 1.9), 2)
        self.held = plot.add(Line(colors.held, 1.9), 3)
        self._future = plot.add(Area(theme.faded(colors.card, 0.7)), 4)
        self.edits = plot.add(Dots(colors.ink, 7, hollow=True), 5)
        self._playhead = plot.add(Line(colors.accent, 1.5), 6)
        self._knob = plot.add(Dots(colors.accent, 10), 7)
        self.log = Check(
            tr("Log"), tr("A logarithmic axis shows small losses as well as large"), True
        )
        self.log.chosen.connect(self.refresh)
        self.legend = Legend()
        strip = row(self.legend, self.log)
        strip.setContentsMargins(8, 0, 8, 0)
        self.set_content(column(strip, plot, gap=0))
        self._baselines: dict[str, float] = {}
        self._x = self._y = Ruler()
        self._frame: tuple[Any, ...] = ()

    def subject(self, snapshot: Snapshot) -> object:
        training = snapshot.state.training
        return snapshot.dataset, training.loss, training.formula

    def prepare(self, snapshot: Snapshot) -> None:
        dataset, training, colors = snapshot.dataset, snapshot.state.training, theme.colors
        self._baselines, self._frame = {}, ()
        name = str(LOSSES[training.loss].name)
        scaled = loss_unit(training, dataset.encoding) is None
        self._name = Key(
            tr("{loss} (scaled) by update", loss=name)
            if scaled
            else tr("{loss} by update", loss=name)
        )
        self._keys = [Key(tr("Training"), colors.train, "line")]
        self._keys += [Key(tr("Held out"), colors.held, "line")] * bool(len(dataset.held))
        self._keys += [Key(tr("Each batch"), theme.faded(colors.train, 0.35), "line")]
        subject = self.subject(snapshot)

        def job() -> tuple[object, dict[str, float]]:
            rows = sample(dataset.held if len(dataset.held) else dataset.train, 4096)
            models = baselines(dataset).items()
            return subject, {
                str(NAMES[k]): mean_loss(m, dataset, training, rows) for k, m in models
            }

        if snapshot.has_data:
            self.link.background.run((id(self), "baselines"), job, self._take_baselines)

    def _take_baselines(self, answer: tuple[object, dict[str, float]]) -> None:
        if answer[0] == self.subject(self.snapshot):
            self._baselines, self._frame = answer[1], ()
            self.refresh()

    def measure(self, snapshot: Snapshot) -> None:
        points, bins = snapshot.curves.points, snapshot.curves.batches
        self._choose_frame(points, bins)
        x, y = self._x.place, self._y.place
        kept = np.linspace(0, len(points) - 1, min(len(points), POINTS)).round().astype(int)
        update, train, held = points[kept].T
        self.train.set(x(update), y(train))
        self.held.set(x(update), y(held))
        start, low, high, mean = bins.T
        self.batches.set(x(start), y(mean))
        self._spread.between(
            *((x(start), y(low), y(high)) if (low < high).any() else [start[:0]] * 3)
        )
        edited = [one.state.update for one in snapshot.checkpoints if one.edit and one.state.update]
        self.edits.set(x(edited), y(np.interp(edited, update, train) if edited else []))
        self._place_playhead(snapshot)
        self.legend.display(self._name, *self._keys)

    def _place_playhead(self, snapshot: Snapshot) -> None:
        now = float(self._x.place(snapshot.state.update))
        bottom, top = self.plot.box.viewRange()[1]
        paused = int(snapshot.last_update > 0 and not snapshot.training)
        self._playhead.set([now, now] * paused, [bottom, top] * paused)
        self._knob.set([now] * paused, [bottom + (top - bottom) * 0.06] * paused)
        rewound = int(snapshot.state.update < snapshot.last_update)
        self._future.set([now, 2, 2, now] * rewound, [bottom, bottom, top, top] * rewound)

    def _choose_frame(self, points: Array, bins: Array) -> None:
        """Ranges grow in round steps, so that the axes keep still most of the time."""
        end = _round_up(max(points[:, 0].max(initial=0), self.snapshot.last_update, 20))
        losses = points[:, 1:][np.isfinite(points[:, 1:])]
        if self.snapshot.state.update < self.snapshot.last_update:
            losses = np.concatenate([losses, bins[:, 3]])
        losses = losses if len(losses) else np.ones(1)
        levels = [level for level in self._baselines.values() if math.isfinite(level)]
        near = [level for level in levels if level > losses.min() / 30]
        low, high = float(min([losses.min(), *near])), float(max([losses.max(), *levels]))
        self.log.setEnabled(low >= 0)
        log = self.log.isChecked() and low >= 0 and high > 0
        if log:
            high = math.ceil(2 * math.log10(high) + 0.2) / 2
            low = min(math.floor(2 * math.log10(max(low, 10 ** (high - 16))) - 0.3) / 2, high - 1)
        else:
            low, high = -_round_up(-low) if low < 0 else 0, _round_up(high) if high > 0 else 0
        if (frame := (end, log, low, high)) == self._frame:
            return
        self._frame = frame
        self._x = self.plot.span("x", "", 0, end)
        self.plot.set_home("x", -0.01, 1.0)
        if log:
            self._y = Ruler(style="log")
            self.plot.y_axis.measure("", self._y)
            self.plot.set_home("y", low, high)
        else:
            self._y = self.plot.span("y", "", low, high)
        self.references.display({k: float(self._y.place(v)) for k, v in self._baselines.items()})

    def _update_at(self, point: QPoint) -> int:
        return max(0, round(self._x.value(self.plot.place_of(point).x())))

    def _scrub(self, point: QPoint) -> None:
        if self.snapshot.last_update:
            self.link.do(Session.rewind, self._update_at(point))

    def _hover(self, point: QPoint | None) -> None:
        snapshot, curves = self.snapshot, self.snapshot.curves
        if point is None or len(curves.points) < 2:
            QToolTip.hideText()
            return
        update, train, held = curves.points[
            np.abs(curves.points[:, 0] - self._update_at(point)).argmin()
        ]
        lines = [
            tr("Update {update:,}", update=int(update)),
            tr("Training: {loss}", loss=number(train)),
        ]
        if math.isfinite(held):
            lines.append(tr("Held out: {loss}", loss=number(held)))
        if len(curves.batches):
            mean = curves.batches[np.abs(curves.batches[:, 0] - update).argmin(), 3]
            lines.append(tr("Batch: {loss}", loss=number(mean)))
        for one in snapshot.checkpoints:
            if one.edit and abs(one.state.update - update) < 0.012 * self._x.unit:
                lines.append(str(one.edit))
        if snapshot.last_update:
            lines.append(tr("Drag to go back in time"))
        QToolTip.showText(self.plot.mapToGlobal(point), tip("\n".join(lines)), self.plot)


class _Timeline(Plot):
    scrub: Callable[[QPoint], None]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.scrub(event.position().toPoint())
        else:
            super().mouseMoveEvent(event)


def _round_up(value: float) -> float:
    power = 10.0 ** math.floor(math.log10(value))
    return next(power * step for step in (1, 1.5, 2, 3, 5, 7, 10, 15) if power * step >= value)
