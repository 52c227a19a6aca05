"""A series: its actual and predicted values against time."""

from collections.abc import Callable

import numpy as np

from engine.arrays import Array, Rows
from engine.models.metrics import affordable_rows
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui import theme
from gui.controller import SessionController
from gui.plotting.data_points import batch_rings, marked_batch_rows, split_legend
from gui.plotting.items import ErrorBars, LineItem, ScatterItem
from gui.plotting.legend import LegendEntry
from gui.plotting.plot import Plot
from gui.views.fit.base import Band, Bounds, FitPlot, interval_legend
from gui.widgets.layout import column

INITIAL_SERIES_ROWS = 120  # visible rows: few enough to tell the days of a week apart
MAX_SERIES_ROWS = 1200


class SeriesPlot(FitPlot):
    """It opens on the border between the training and the held-out rows."""

    kind = "series"

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        colors = theme.colors
        self.plot = Plot(tr("Actual and predicted values against time"))
        self.plot.view_box.setMouseEnabled(True, False)
        self.band = self.plot.add(Band(colors.accent, 0.13), 0)
        self.bars = self.plot.add(ErrorBars(), 0.5, cached=True)
        self._actual = self.plot.add(LineItem(colors.border), 1, cached=True)
        self._train = self.plot.add(ScatterItem(colors.train, 6), 2, cached=True)
        self._held = self.plot.add(ScatterItem(colors.held, 6, hollow=True), 2, cached=True)
        self._batch = self.plot.add(batch_rings(), 3)
        self.line = self.plot.add(LineItem(colors.accent, 1.8), 4)
        self.plot.range_changed.connect(self.refresh)
        self.setLayout(column(self.strip, self.plot, gap=0))

    def prepare(self, snapshot: Snapshot) -> None:
        dataset, time = snapshot.dataset, snapshot.dataset.encoding.time
        rows = np.concatenate([dataset.train, dataset.held])
        times = time.values(dataset.table) if time else np.arange(1.0, dataset.table.rows + 1)
        self._rows = rows[np.argsort(times[rows], kind="stable")]
        self._is_held = np.zeros(dataset.table.rows, bool)
        self._is_held[dataset.held] = True
        first, last = times[self._rows[[0, -1]]]
        title = time.title if time else tr("Row")
        transform = self.plot.set_axis("x", title, first, last, "date" if time else "number")
        self._times, self._in_order = transform.to_plot(times), transform.to_plot(times[self._rows])
        end = min(len(dataset.train) + INITIAL_SERIES_ROWS // 2, len(rows))
        left, right = self._in_order[[max(end - INITIAL_SERIES_ROWS, 0), end - 1]]
        self.plot.set_default_range(
            "x", left - 0.02 * (right - left), right + 0.02 * (right - left)
        )
        target = dataset.encoding.targets[self.target]
        self._y = self.scales.set_axis(self.plot, "y", dataset, target, rows)
        self.shown_rows: Rows = np.empty(0, int)

    def compute(self, snapshot: Snapshot) -> Callable[[], tuple[Rows, int, Array, Bounds]]:
        model, x, known = snapshot.model, snapshot.dataset.x, self.uncertainty.get(snapshot)
        start, end = np.searchsorted(self._in_order, self.plot.view_box.viewRange()[0])
        stride = 1 + (end - start) // affordable_rows(model, 1e9, MAX_SERIES_ROWS)
        rows = self._rows[max(start - 1, 0) : end + 1 : stride]

        def job() -> tuple[Rows, int, Array, Bounds]:
            predicted = model.predict(x[rows])
            return rows, stride, predicted, known.prediction_bounds(model, x[rows], predicted)

        return job

    def draw(self, result: tuple[Rows, int, Array, Bounds]) -> None:
        rows, stride, predicted, bounds = result
        colors, y = theme.colors, predicted[:, self.target]
        if not np.array_equal(rows, self.shown_rows):
            self.shown_rows, held = rows, self._is_held[rows]
            self._actual.set(*self._positions(rows))
            self._train.set(*self._positions(rows[~held]))
            self._held.set(*self._positions(rows[held]))
            self._place_bars(rows)
        self.line.width = 1.8 if len(rows) < 300 else 1
        self.line.set(self._times[rows], self._y.to_plot(y))
        self._batch.set(*self._positions(marked_batch_rows(self.snapshot)))
        self.band.display(self._times[rows], bounds, self.target, self._y)
        keys = [
            LegendEntry(tr("Predicted"), colors.accent, "line", items=(self.line,)),
            *split_legend(self.snapshot.dataset, (self._train,), (self._held,)),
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
