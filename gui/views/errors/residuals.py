"""Each row's error, against the prediction, the order of the rows or an input."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from engine.arrays import Array
from engine.data.encoding import Encoding, places
from engine.models.metrics import affordable_rows
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui import theme
from gui.controller import SessionController
from gui.plotting.axis import AxisTransform, axis_title
from gui.plotting.data_points import DataPoints, unplaced_legend
from gui.plotting.items import AreaItem, LineItem
from gui.plotting.legend import Legend
from gui.plotting.plot import Plot
from gui.plotting.scales import AxisScales, learnt_on_log_scale
from gui.views.base import TargetComboBox
from gui.widgets.controls import ComboBox
from gui.widgets.layout import column, row
from gui.widgets.snapshot_widget import SnapshotWidget

PREDICTION, ORDER = -2, -1  # beside the inputs, which count from 0
BIN_EDGES = np.linspace(0, 1, 26)  # of the histogram's bars, in plot coordinates
NAMED_CATEGORIES = 12


class ResidualPlot(SnapshotWidget):
    """On a log axis an error is the label's ratio to the prediction. That is the default for a
    target that is learnt on a log scale."""

    redraw_interval, full_speed_interval = 0.06, 0.3

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        colors = theme.colors
        self.plot = Plot(tr("Errors of the rows"))
        self.points = DataPoints(self.plot, controller, cached=False)
        self.plot.add(LineItem(colors.accent, 1.5), 4).set([-20, 20], [0.5, 0.5])
        self.histogram = Plot(tr("Histogram of the errors"), movable=False)
        self.histogram.setFixedWidth(theme.px(64))
        self.histogram.y_axis.hide()
        self.histogram.set_axis("x", tr("Rows"), 0, 1)
        self.histogram.x_axis.setTicks([[(0, " ")]])
        self.plot.view_box.sigYRangeChanged.connect(self._align)
        self.train_bars = self.histogram.add(AreaItem(theme.with_alpha(colors.train, 0.45)))
        self.held_bars = self.histogram.add(LineItem(colors.held, 1.5), 1)
        self.against = ComboBox(
            tr("Plot against"),
            tr("Errors that are only noise form a level band, whatever they are plotted against"),
        )
        self.against.setMaximumWidth(theme.px(150))
        self.targets = TargetComboBox()
        self._scales = AxisScales.of(controller)
        for signal in (self.against.chosen, self.targets.chosen, self._scales.changed):
            signal.connect(self.refresh)
        self.legend = Legend(controller, "errors")
        strip = self.legend.beside(self.targets, self.against)
        self.setLayout(column(strip, row(self.plot, self.histogram, gap=0), gap=0))
        self._x = self._y = AxisTransform()

    def plot_against(self, variable: int) -> None:
        self.against.display(variable)
        self.refresh()

    def update_options(self, encoding: Encoding) -> None:
        self.targets.update_options(encoding)
        inputs = [(i, tr("By {name}", name=one.title)) for i, one in enumerate(encoding.inputs)]
        self.against.set_options(
            [(PREDICTION, tr("By prediction")), (ORDER, tr("By row order")), *inputs]
        )

    def applies(self, snapshot: Snapshot) -> bool:
        return snapshot.has_data and not snapshot.dataset.encoding.classes

    def cache_key(self, snapshot: Snapshot) -> object:
        target = self.targets.update_options(snapshot.dataset.encoding)
        return snapshot.dataset, max(self.against.currentIndex(), 0), target, self._scales.revision

    def prepare(self, snapshot: Snapshot) -> None:
        dataset, encoding = snapshot.dataset, snapshot.dataset.encoding
        self.update_options(encoding)
        self._rows = self.points.choose(dataset, affordable_rows(snapshot.model, 1e9, 2000))
        self._sides = [np.isin(self._rows, side) for side in (dataset.train, dataset.held)]
        self._error_limit, self._prediction_range = 0.0, (np.inf, -np.inf)
        self._target = target = encoding.targets[self.targets.value]
        self._target_axis = self._scales.transform(dataset, target, self.points.used)
        name, positive = f"errors of {target.title}", target.low > 0
        wanted = self._scales.chosen.get(name, learnt_on_log_scale(dataset, target))
        self._ratios = wanted and positive
        self._switch = partial(self._scales.choose, name, not wanted) if positive else None
        self._x_values = self._fixed_x()
        bars = {"training": (self.train_bars,), "held-out": (self.held_bars,)}
        self._legend_entries = [
            one._replace(items=one.items + bars.get(one.key, ()))
            for one in self.points.split_legend()
        ]

    def compute(self, snapshot: Snapshot) -> Callable[[], Array]:
        model, x, rows, target = snapshot.model, snapshot.dataset.x, self._rows, self.targets.value
        return lambda: model.predict(x[rows])[:, target]

    def draw(self, predicted: Array) -> None:
        labels, sigma = self.snapshot.dataset.y[self._rows, self.targets.value], None
        with np.errstate(all="ignore"):
            errors = labels / predicted if self._ratios else labels - predicted
            sizes = np.abs(np.log10(errors) if self._ratios else errors)
            if self._ratios and (sigma := self.points.deviations()) is not None:
                sigma = sigma / predicted
        used = np.logical_or(*self._sides) & np.isfinite(sizes)
        self._fit_error_axis(float(sizes[used].max(initial=0)))
        if self._x_values is None:
            self._fit_prediction_axis(predicted[used])
        x = predicted if self._x_values is None else self._x_values
        self.points.set_values(x, errors, sigma=sigma)
        limiting = self._x if self._x_values is None and not self._ratios else self._y
        self.legend.display(
            *self._legend_entries,
            *unplaced_legend(limiting, predicted),
            *self.points.sample_legend(),
        )
        y = self._y.to_plot(errors)
        train, held = (_outline(y[side & used]) for side in self._sides)
        widest, edges = max(train.max(), held.max(), 1e-9), np.repeat(BIN_EDGES, 2)
        self.train_bars.set(train / widest, edges)
        if held.any():
            self.held_bars.set(held / widest, edges)
        else:
            self.held_bars.clear()

    def _fixed_x(self) -> Array | None:
        """Along the x axis, unless that is the prediction, which moves."""
        dataset, rows, which = self.snapshot.dataset, self._rows, self.against.value
        if which == PREDICTION:
            return None
        if which == ORDER:
            lines = dataset.table.lines
            self.plot.set_axis("x", tr("Line of the file"), lines[0], lines[-1])
            return lines[rows]
        variable = dataset.encoding.inputs[which]
        x = dataset.x[rows, places(dataset.encoding.inputs)[which]]
        if not variable.categories:
            self._scales.set_axis(self.plot, "x", dataset, variable, self.points.used)
            return x[:, 0]
        transform = self.plot.set_axis("x", axis_title(variable), -0.4, variable.width - 0.6)
        stride = math.ceil(variable.width / NAMED_CATEGORIES)
        names = list(enumerate(variable.categories))[::stride]
        self.plot.x_axis.names = {float(transform.to_plot(i)): name[:12] for i, name in names}
        jitter = np.random.default_rng(0).uniform(-0.25, 0.25, len(rows))
        return np.where(x.max(axis=1) == 1, x.argmax(axis=1) + jitter, np.nan)

    def _fit_error_axis(self, largest: float) -> None:
        """The axis moves only once the errors have outgrown it or shrunk far within it. For
        ratios, `largest` is in decades."""
        least = 1e-12 * (1 if self._ratios else self._target.high - self._target.low)
        largest = min(max(largest, least), 100 if self._ratios else 1e150)
        if not 0.55 * self._error_limit < largest <= self._error_limit:
            self._error_limit = limit = 1.15 * largest
            title = tr("Label ÷ prediction") if self._ratios else tr("Label − prediction")
            transform = AxisTransform(-limit, 2 * limit, "log" if self._ratios else "number")
            self._y = self.plot.set_transform("y", title, transform, self._switch)

    def _fit_prediction_axis(self, predicted: Array) -> None:
        target, usual = self._target, self._target_axis
        predicted = predicted[usual.holds(predicted)]
        ends = predicted.min(initial=target.low), predicted.max(initial=target.high)
        (low, high), (first, last) = usual.to_plot(ends), self._prediction_range
        slack = 0.05 * (last - first)
        if not (first - slack <= low and high <= last + slack and high - low > 14 * slack):
            self._prediction_range = low, high
            title = tr("Predicted {name}", name=axis_title(target))
            switch = self._scales.switch(target, usual)
            self._x = self.plot.set_transform("x", title, usual.covering(*ends), switch)

    def _align(self) -> None:
        self.histogram.set_default_range("y", *self.plot.view_box.viewRange()[1])


def _outline(heights: Array) -> Array:
    """The share of rows in each bar, twice over, between two zeros."""
    shares = np.histogram(heights, BIN_EDGES)[0] / max(len(heights), 1)
    return np.concatenate([[0], np.repeat(shares, 2), [0]])
