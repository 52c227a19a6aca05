"""What auto fit tried, as a list and as error against size. A click takes any of them."""

from typing import TYPE_CHECKING

import numpy as np

from engine.models.metrics import figure
from engine.session.session import Session
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui import theme
from gui.controller import SessionController
from gui.plotting.axis import AxisTransform
from gui.plotting.items import LineItem, ScatterItem
from gui.plotting.legend import Legend, LegendEntry
from gui.views.runs.listing import folds_hint, folds_title, width_of
from gui.views.runs.points import PointsPlot
from gui.widgets.item_table import ColumnSpec, ItemTable, TableCell, TableItem
from gui.widgets.layout import column, frame, row
from gui.widgets.snapshot_widget import SnapshotWidget

if TYPE_CHECKING:
    from engine.autofit import Tried

WORST = 30  # times the least error: anything worse is listed, but would flatten the plot


class TriedPage(SnapshotWidget):
    redraw_interval = full_speed_interval = 0.25

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        colors = theme.colors
        self.list = ItemTable(tr("What auto fit tried"))
        self.list.verticalHeader().setDefaultSectionSize(theme.px(22))
        self.list.opened.connect(self.take)
        self.plot = plot = PointsPlot(tr("Error against size"))
        self._front = plot.add(LineItem(theme.with_alpha(colors.muted, 0.5), 1), 0)
        self.points = plot.add(ScatterItem(theme.with_alpha(colors.held, 0.85), 7), 1)
        self.choice = plot.add(ScatterItem(colors.accent, 10), 2)
        self.list.chosen.connect(lambda: self.plot.mark(self.list.keys))
        plot.describe = lambda one: [*self._describe(one), tr("Click to take this model")]
        plot.picked.connect(self.take)
        self._legend = Legend(controller, "runs")
        self.panes = row(self.list, frame(column(self._legend, plot, gap=0)), gap=4)
        self.setLayout(self.panes)

    def applies(self, snapshot: Snapshot) -> bool:
        return bool(snapshot.tried)

    def cache_key(self, snapshot: Snapshot) -> object:
        return snapshot.tried, snapshot.chosen, snapshot.search is None

    def prepare(self, snapshot: Snapshot) -> None:
        tried, colors = sorted(snapshot.tried, key=lambda one: one.score.error), theme.colors
        classes = bool(tried[0].dataset.encoding.classes)
        self._measure, name = ("log_loss", tr("Log loss")) if classes else ("rmse", tr("RMSE"))
        items = [self._item(one) for one in tried]
        width = max(width_of([one.cells[2] for one in items]), 112)
        headings = [
            ColumnSpec(tr("Model"), tr("Enter, or a double click, takes the selected model")),
            ColumnSpec(tr("Size"), tr("The number of parameters"), True, 68),
            ColumnSpec(name, folds_hint(tried[0].dataset.encoding, name), True, width),
        ]
        self.list.display(headings, items)
        for place, item in enumerate(self.list.items):
            if snapshot.search is None and self._is_chosen(item.key):
                self.list.scrollTo(self.list.table_model.index(place, 0))
        self._draw(tried)
        state = tr("Chosen") if snapshot.search is None else tr("Best so far")
        self._legend.display(
            LegendEntry(state, colors.accent, "dot", "chosen", (self.choice,)),
            LegendEntry(tr("{measure} by parameters", measure=name)),
        )

    def take(self, trial: "Tried | None") -> None:
        if trial:
            self.list.select({trial})
            chosen = self.snapshot.chosen
            self.controller.do(Session.take, chosen if chosen and self._is_chosen(trial) else trial)

    def _is_chosen(self, trial: "Tried") -> bool:
        return self.snapshot.chosen is not None and trial.model is self.snapshot.chosen.model

    def _item(self, trial: "Tried") -> TableItem:
        chosen, hint = self._is_chosen(trial), "\n".join(self._describe(trial))
        dot = theme.colors.accent if chosen else theme.colors.held
        error = figure(trial.score, self._measure, uncertainty=True)
        cells = [
            TableCell(str(trial.name), str(trial.name), hint, bold=chosen, dot=dot),
            TableCell(f"{trial.parameters:,}", trial.parameters, hint),
            TableCell(error, trial.score.error, hint),
        ]
        return TableItem(trial, cells)

    def _describe(self, trial: "Tried") -> list[str]:
        error = figure(trial.score, self._measure, uncertainty=True)
        lines = [
            str(trial.name),
            tr("{count:parameter|parameters}", count=trial.parameters),
            tr("{setting}: {value}", setting=folds_title(trial.dataset.encoding), value=error),
            str(trial.method),
        ]
        if self._is_chosen(trial):
            lines.append(
                tr("The best of many is partly lucky. The Scores card allows for that in this one.")
            )
        return lines

    def _draw(self, tried: "list[Tried]") -> None:
        worst = WORST * tried[0].score.error
        tried = [one for one in tried if one.score.error <= worst or self._is_chosen(one)]
        sizes = np.log10([max(one.parameters, 1) for one in tried])
        errors = np.log10([max(one.score.error, 1e-300) for one in tried])
        self.plot.places = dict(zip(tried, zip(sizes, errors, strict=True), strict=True))
        self.plot.x_axis.set_transform("", AxisTransform(scale="log"))
        self.plot.set_default_range("x", -0.1, np.ceil(sizes.max() + 0.05) + 0.25)
        room = 0.08 * max(np.ptp(errors), 0.3)
        self.plot.set_log_axis(errors.min() - room, errors.max() + room)
        self.points.set(sizes, errors)
        order = np.argsort(sizes, kind="stable")
        best = np.minimum.accumulate(errors[order])  # that each size can buy
        self._front.set(sizes[order].repeat(2)[1:], best.repeat(2)[:-1])
        self.plot.mark([one for one in tried if self._is_chosen(one)], self.choice)
        self.plot.mark(self.list.keys)
