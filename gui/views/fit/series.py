"""A series: its actual and predicted values against time, and its forecast."""

import dataclasses
from collections.abc import Callable
from typing import Any

import numpy as np
from msgspec.structs import replace

from engine.arrays import Array, Rows
from engine.data.series import Past
from engine.data.timeline import usual_steps
from engine.models.forecast import Forecast, continuation
from engine.models.metrics import affordable_rows
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui import theme
from gui.controller import SessionController
from gui.plotting.data_points import batch_rings, marked_batch_rows, split_legend
from gui.plotting.forecast import ForecastMarks, SeriesComboBox, fit_heights, set_time_axis
from gui.plotting.items import ErrorBars, LineItem, ScatterItem
from gui.plotting.legend import LegendEntry
from gui.plotting.plot import Plot
from gui.views.fit.base import BandItem, Bounds, FitPlot, interval_legend
from gui.views.fit.neuron import Neuron, NeuronOverlay
from gui.widgets.layout import column

INITIAL_SERIES_ROWS = 96  # visible rows: few enough to tell the days of a week apart
MAX_SERIES_ROWS = 1200

Drawing = tuple[Rows, int, Array, Bounds, Forecast | None, Neuron | None, Array]


class SeriesPlot(FitPlot):
    """It opens on the latest rows, and goes on into the future."""

    kind = "series"

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        colors = theme.colors
        self.plot = Plot(tr("Actual and predicted values against time"))
        self.plot.view_box.setMouseEnabled(True, False)
        self.band = self.plot.add(BandItem(colors.accent, 0.13), 0)
        self.bars = self.plot.add(ErrorBars(), 0.5, cached=True)
        self._actual = self.plot.add(LineItem(colors.border), 1, cached=True)
        self._early = self.plot.add(LineItem(colors.train), 1, cached=True)  # only ever inputs
        self._train = self.plot.add(ScatterItem(colors.train, 6), 2, cached=True)
        self._held = self.plot.add(ScatterItem(colors.held, 6, hollow=True), 2, cached=True)
        self._batch = self.plot.add(batch_rings(), 3)
        self.line = self.plot.add(LineItem(colors.accent, 1.8), 4)
        self.future, self.series = ForecastMarks(self.plot), SeriesComboBox()
        self.overlay = NeuronOverlay(self.plot)
        self.strip.addWidget(self.series)
        self.series.chosen.connect(self.refresh)
        self.plot.range_changed.connect(self.refresh)
        self.setLayout(column(self.strip, self.plot, gap=0))

    def configure(self, options: dict[str, Any]) -> None:
        super().configure(options)
        self.series.update_options(self.controller.snapshot.dataset.past)
        self.series.display(options["series"])

    def options(self) -> dict[str, Any]:
        return super().options() | {"series": self.series.value or 0}

    def cache_key(self, snapshot: Snapshot) -> object:
        return super().cache_key(snapshot), max(self.series.currentIndex(), 0)

    def prepare(self, snapshot: Snapshot) -> None:
        dataset = snapshot.dataset
        self._count = count = dataset.settings.steps or usual_steps(dataset.past)
        self._past = past = Past.of(dataset.table, dataset.encoding, dataset.settings, count)
        steps = self.series.update_options(past)
        rows = past.row[steps][past.row[steps] >= 0]
        self._row, self._rows = rows[0], rows[np.isin(rows, dataset.used)]
        rows = rows[~np.isnan(dataset.y[rows, self.target]) | (rows == rows[0])]
        self._is_held = np.zeros(dataset.table.rows, bool)
        self._is_held[dataset.held] = True
        last = past.step_times[past.step[rows[-1]] + count]
        self._x = set_time_axis(self.plot, past, past.times[rows[0]], last)
        self._times = self._x.to_plot(past.times)
        self._in_order = self._times[self._rows]
        left = self._times[rows[-max(INITIAL_SERIES_ROWS, 2 * count) :][0]]
        self.plot.set_default_range("x", left - 0.01 * (1 - left), 1 + 0.01 * (1 - left))
        target = dataset.encoding.targets[self.target]
        if dataset.settings.linear_width:  # such a scale is nearly straight where the data lies
            dataset = dataclasses.replace(dataset, settings=replace(dataset.settings, log=()))
        self._y = self.scales.set_axis(self.plot, "y", dataset, target, rows)
        early = rows[past.step[rows] <= past.step[self._rows].min(initial=len(past.row))]
        self._early.set(*self._positions(early))
        self.shown_rows: Rows = np.empty(0, int)

    def compute(self, snapshot: Snapshot) -> Callable[[], Drawing]:
        model, x, known = snapshot.model, snapshot.dataset.x, self.uncertainty.get(snapshot)
        start, end = np.searchsorted(self._in_order, self.plot.view_box.viewRange()[0])
        stride = 1 + (end - start) // affordable_rows(model, 1e9, MAX_SERIES_ROWS)
        rows = self._rows[max(start - 1, 0) : end + 1 : stride]
        past, count = self._past, self._count if snapshot.trained and not snapshot.busy else 0
        neuron = self.hovered_neuron(model)

        def job() -> Drawing:
            predicted = model.predict(x[rows])
            bounds = known.prediction_bounds(model, x[rows], predicted)
            future = continuation(model, known.interval, past, count) if count else None
            outputs = neuron.outputs(x[rows]) if neuron else np.empty(0)
            return rows, stride, predicted, bounds, future, neuron, outputs

        return job

    def draw(self, result: Drawing) -> None:
        rows, stride, predicted, bounds, future, neuron, outputs = result
        colors, y = theme.colors, predicted[:, self.target]
        if moved := not np.array_equal(rows, self.shown_rows):
            self.shown_rows, held = rows, self._is_held[rows]
            self._actual.set(*self._positions(rows))
            self._train.set(*self._positions(rows[~held]))
            self._held.set(*self._positions(rows[held]))
            self._place_bars(rows)
        self.line.width = 1.8 if len(rows) < 300 else 1
        self.line.set(self._times[rows], self._y.to_plot(y))
        self.overlay.display(neuron, [outputs], self._times[rows], self.line.width)
        self._batch.set(*self._positions(marked_batch_rows(self.snapshot)))
        self.band.display(self._times[rows], bounds, self.target, self._y)
        self.future.display(future, self._row, self.target, self._x, self._y)
        if moved or not self.snapshot.busy:
            (left, right), early = self.plot.view_box.viewRange()[0], self._early.points
            heights = np.append(self._actual.points[:, 1], early[early[:, 0] >= left, 1])
            ahead = self.future.heights if right > self._in_order.max(initial=0) else heights
            fit_heights(self.plot, heights, ahead)
        keys = [
            LegendEntry(tr("Predicted"), colors.accent, "line", "function", (self.line,)),
            *split_legend(self.snapshot.dataset, (self._train,), (self._held,)),
            *self.future.legend_entries(by_shade=True),
            *interval_legend([self.band]),
        ]
        if stride > 1:
            keys.append(LegendEntry(tr("One row in {count}", count=stride), pinned=True))
        elif len(rows) < len(self._rows):
            keys.append(LegendEntry(tr("Drag or scroll to see more"), in_figures=False))
        self.legend.display(*keys)

    def _place_bars(self, rows: Rows) -> None:
        dataset = self.snapshot.dataset
        if (column := dataset.settings.sigma) is None:
            self.bars.clear()
            return
        y, sigma = dataset.y[rows, self.target], dataset.table.columns[column].values[rows]
        ends = self._y.to_plot([y - sigma, y + sigma])
        low, high = (np.column_stack([self._times[rows], end]) for end in ends)
        self.bars.between(low, high, np.zeros(len(rows), int))

    def _positions(self, rows: Rows) -> tuple[Array, Array]:
        return self._times[rows], self._y.to_plot(self.snapshot.dataset.y[rows, self.target])
