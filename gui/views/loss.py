"""The loss over time, which is also the way back in time."""

import math

import numpy as np
from PySide6.QtCore import QPoint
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
from gui.views.timeline import Timeline
from gui.widgets.controls import Check
from gui.widgets.dots import Dots
from gui.widgets.layout import column
from gui.widgets.legend import Key, Legend
from gui.widgets.marks import Area, Line
from gui.widgets.references import References

POINTS = 240  # of each smooth curve


class LossView(View):
    needs_data = False

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        colors = theme.colors
        self.plot = plot = Timeline()
        plot.scrubbed.connect(self._rewind)
        plot.hovered.connect(self._hover)
        self.batches = plot.add(Line(theme.faded(colors.train, 0.3)), 0)
        self._spread = plot.add(Area(theme.faded(colors.train, 0.2)), 0)
        self.references = plot.add(References(), 3.5, still=True)
        self.train = plot.add(Line(colors.train, 1.9), 2)
        self.held = plot.add(Line(colors.held, 1.9), 3)
        self.edits = plot.add(Dots(colors.ink, 7, hollow=True), 5)
        self.log = Check(
            tr("Log"), tr("A logarithmic axis shows small losses as well as large"), True
        )
        self.log.chosen.connect(self.refresh)
        self.legend = Legend()
        self.set_content(column(self.legend.beside(self.log), plot, gap=0))
        self._baselines: dict[str, float] = {}

    def subject(self, snapshot: Snapshot) -> object:
        training = snapshot.state.training
        return snapshot.dataset, training.loss, training.formula, snapshot.automatic

    def prepare(self, snapshot: Snapshot) -> None:
        dataset, training = snapshot.dataset, snapshot.state.training
        self._baselines = {}
        self.legend.display(*_keys(snapshot))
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
            self._baselines = answer[1]
            self.refresh()

    def measure(self, snapshot: Snapshot) -> None:
        rewound = snapshot.state.update < snapshot.last_update
        self._cover(snapshot, rewound=rewound)
        self._draw_curves(snapshot)
        self._draw_batches(snapshot.curves.batches)
        place = self.plot.losses.place
        self.references.display({name: float(place(y)) for name, y in self._baselines.items()})
        paused = snapshot.last_update > 0 and not snapshot.training
        self.plot.show_present(snapshot.state.update, paused=paused, rewound=rewound)

    def _cover(self, snapshot: Snapshot, *, rewound: bool) -> None:
        """The axes hold the curves, and the baselines unless they lie far below."""
        points = snapshot.curves.points
        losses = points[:, 1:][np.isfinite(points[:, 1:])]
        if rewound:
            losses = np.concatenate([losses, snapshot.curves.batches[:, 3]])
        losses = losses if len(losses) else np.ones(1)
        levels = [level for level in self._baselines.values() if math.isfinite(level)]
        near = [level for level in levels if level > losses.min() / 30]
        low, high = float(min([losses.min(), *near])), float(max([losses.max(), *levels]))
        self.log.setEnabled(low >= 0)
        log = self.log.isChecked() and low >= 0 and high > 0
        self.plot.cover(points[:, 0].max(initial=snapshot.last_update), low, high, log=log)

    def _draw_curves(self, snapshot: Snapshot) -> None:
        points, x, y = snapshot.curves.points, self.plot.updates.place, self.plot.losses.place
        kept = np.linspace(0, len(points) - 1, min(len(points), POINTS)).round().astype(int)
        update, train, held = points[kept].T
        self.train.set(x(update), y(train))
        self.held.set(x(update), y(held))
        edited = [one.state.update for one in snapshot.checkpoints if one.edit and one.state.update]
        self.edits.set(x(edited), y(np.interp(edited, update, train) if edited else []))

    def _draw_batches(self, bins: Array) -> None:
        """In a long run several batches share a bin, whose range is then shaded."""
        x, y = self.plot.updates.place, self.plot.losses.place
        start, low, high, mean = bins.T
        self.batches.set(x(start), y(mean))
        if (low < high).any():
            self._spread.between(x(start), y(low), y(high))
        else:
            self._spread.clear()

    def _rewind(self, update: int) -> None:
        if self.snapshot.last_update:
            self.link.do(Session.rewind, update)

    def _hover(self, point: QPoint | None) -> None:
        if point is None or len(self.snapshot.curves.points) < 2:
            QToolTip.hideText()
        else:
            reach = 0.012 * self.plot.updates.unit
            self.plot.read_out(point, _story(self.snapshot, self.plot.update_at(point), reach))


def _keys(snapshot: Snapshot) -> list[Key]:
    dataset, training, colors = snapshot.dataset, snapshot.state.training, theme.colors
    name = LOSSES[training.loss].name
    if loss_unit(training, dataset.encoding) is None:
        title = tr("{loss} (scaled) by update", loss=name)
    else:
        title = tr("{loss} by update", loss=name)
    keys = [Key(tr("Training"), colors.train, "line")]
    if len(dataset.held) or np.isfinite(snapshot.curves.points[:, 2]).any():
        keys.append(Key(tr("Held out"), colors.held, "line"))
    if snapshot.has_data and not snapshot.automatic:
        keys.append(Key(tr("Each batch"), theme.faded(colors.train, 0.35), "line"))
    return [*keys, Key(title)]


def _story(snapshot: Snapshot, near: int, reach: float) -> list[str]:
    """The losses that were measured nearest to this update, and the edits within reach of it."""
    points, bins = snapshot.curves.points, snapshot.curves.batches
    update, train, held = points[np.abs(points[:, 0] - near).argmin()]
    lines = [
        tr("Update {update:,}", update=int(update)),
        tr("Training: {loss}", loss=number(train)),
    ]
    if math.isfinite(held):
        lines.append(tr("Held out: {loss}", loss=number(held)))
    if len(bins):
        mean = bins[np.abs(bins[:, 0] - update).argmin(), 3]
        lines.append(tr("Batch: {loss}", loss=number(mean)))
    for one in snapshot.checkpoints:
        if one.edit and abs(one.state.update - update) < reach:
            lines.append(str(one.edit))
    if snapshot.last_update:
        lines.append(tr("Drag to go back in time"))
    return lines
