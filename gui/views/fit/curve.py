"""One input: the function as a curve over the rows, or a curve for each group or class."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from engine.analysis.inspection import slice_features
from engine.arrays import Array, Rows
from engine.data.dataset import Dataset
from engine.data.encoding import places
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui import theme
from gui.controller import SessionController
from gui.plotting.data_points import DataPoints, Shade, batch_legend, marked_batch_rows
from gui.plotting.items import AreaItem, LineItem
from gui.plotting.legend import Hideable, LegendEntry
from gui.plotting.plot import Plot
from gui.views.fit.base import BandItem, Bounds, FitPlot, band_legend, group_input, interval_legend
from gui.views.fit.neuron import Neuron, NeuronOverlay
from gui.widgets.layout import column

CURVE_POINTS = 320
MAX_CLASSES = 16


class CurveValues(NamedTuple):
    prediction: Array  # (points, outputs)
    interval: Bounds
    confidence: Bounds
    neuron: Array  # (points,): the output of the hovered one


Drawing = tuple[Array, list[CurveValues], Neuron | None]


class CurvePlot(FitPlot):
    """For classes there is a curve of probability for each, over a strip of its rows."""

    kind = "curve"

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self.plot = Plot(tr("The fitted function over the data"))
        self.points = DataPoints(self.plot, controller)
        self.overlay = NeuronOverlay(self.plot)
        self.lines: list[LineItem] = []
        self.intervals: list[BandItem] = []  # one for each group, as are the confidence bands
        self.confidence: list[BandItem] = []
        shade = theme.with_alpha(theme.colors.faint, 0.12)
        self._outside = [self.plot.add(AreaItem(shade), -1) for _ in range(2)]
        for area in self._outside:
            area.in_figures = False
        self.plot.range_changed.connect(self.refresh)
        self.setLayout(column(self.strip, self.plot, gap=0))

    def prepare(self, snapshot: Snapshot) -> None:
        dataset, encoding, plot = snapshot.dataset, snapshot.dataset.encoding, self.plot
        self._group = group_input(encoding)
        self._input = int(self._group == 0)
        variable, rows = encoding.inputs[self._input], self.points.choose(dataset)
        self._across = dataset.x[:, places(encoding.inputs)[self._input].start]
        self._x = self.scales.set_axis(plot, "x", dataset, variable, self.points.used)
        if encoding.classes:
            self._y = plot.set_axis("y", tr("Probability"), 0, 1)
            plot.set_default_range("y", -0.3, 1.06)
            self._heights = -0.05 - 0.2 * dataset.y.argmax(axis=1) / (len(encoding.classes) - 1)
        else:
            self._heights, target = dataset.y[:, self.target], encoding.targets[self.target]
            self._y = self.scales.set_axis(plot, "y", dataset, target, self.points.used)
            self._make_room_for_error_bars()
        self._prepare_series(dataset, rows)
        self.points.set_values(
            self._across[rows], self._heights[rows], "" if encoding.classes else "y"
        )
        for area, edge, far in zip(
            self._outside, (variable.low, variable.high), (-1e4, 1e4), strict=True
        ):
            area.between(np.array([self._x.to_plot(edge), far]), np.full(2, -1e4), np.full(2, 1e4))

    def compute(self, snapshot: Snapshot) -> Callable[[], Drawing]:
        model, known = snapshot.model, self.uncertainty.get(snapshot)
        inputs, along = model.encoding.inputs, self._input
        left, right = self.plot.view_box.viewRange()[0]
        if self._x.linear_width and inputs[along].low == 0:  # no dose is below zero
            left = max(left, float(self._x.to_plot(0.0)))
        x = self._x.to_data(np.linspace(left, right, CURVE_POINTS))
        groups = 1 if self._group is None else inputs[self._group].width
        neuron = self.hovered_neuron(model)

        def curve(group: int) -> CurveValues:
            point = np.full(len(inputs), float(group))
            features = slice_features(inputs, point, {along: x})[0][1:]
            y = model.predict(features)
            interval = known.prediction_bounds(model, features, y)
            outputs = neuron.outputs(features) if neuron else x[:0]
            return CurveValues(y, interval, known.confidence_bounds(model, features), outputs)

        return lambda: (x, [curve(group) for group in range(groups)], neuron)

    def draw(self, result: Drawing) -> None:
        x, curves, output = self._x.to_plot(result[0]), result[1], self.target
        if self.snapshot.dataset.encoding.classes:
            heights = list(curves[0].prediction.T)
        else:
            heights = [curve.prediction[:, output] for curve in curves]
        for line, y in zip(self.lines, heights, strict=False):
            line.set(x, self._y.to_plot(y))
        for curve, wide, narrow in zip(curves, self.intervals, self.confidence, strict=True):
            wide.display(x, curve.interval, output, self._y)
            narrow.display(x, curve.confidence, output, self._y)
        self.overlay.display(result[2], [curve.neuron for curve in curves], x, self.lines[0].width)
        batch = marked_batch_rows(self.snapshot)
        self.points.batch.set(
            self._x.to_plot(self._across[batch]), self._y.to_plot(self._heights[batch])
        )
        self.legend.display(
            *self._legend_entries,
            *batch_legend(self.snapshot, self.points.batch),
            *interval_legend(self.intervals),
            *band_legend(tr("95% confidence"), "confidence", self.confidence),
            *self.points.sample_legend(),
        )

    def _make_room_for_error_bars(self) -> None:
        """Within limits, since one doubtful row must not flatten all the others."""
        rows, sigma = self.points.used, self.points.deviations()
        if sigma is not None and len(rows):
            ends = self._y.to_plot(self._heights[rows] + np.outer([-1, 1], sigma[: len(rows)]))
            low, high = np.clip([ends.min() - 0.03, ends.max() + 0.03], [-0.3, 1.06], [-0.06, 1.3])
            self.plot.set_default_range("y", low, high)

    def _prepare_series(self, dataset: Dataset, rows: Rows) -> None:
        """The lines, the bands, the colours of the points, and the legend that ties them."""
        encoding, colors, add = dataset.encoding, theme.colors, self.plot.add
        names, members = encoding.classes, dataset.y[rows]
        if self._group is not None:
            names = encoding.inputs[self._group].categories
            members = dataset.x[rows, places(encoding.inputs)[self._group]]
        palette = [colors.nth(i) for i in range(len(names))] or [colors.accent]
        if names:  # a row whose group is missing is grey
            shades = np.where(members.max(axis=1) == 1, members.argmax(axis=1), len(names))
            self.points.color_by([*palette, colors.faint], shades)
        for item in (*self.lines, *self.intervals, *self.confidence):
            self.plot.view_box.removeItem(item)
        palette = palette[:MAX_CLASSES] if encoding.classes else palette
        banded = palette[:1] if encoding.classes else palette
        depth = min(1, 3 / len(banded))  # many bands would add up to a wall
        self.lines = [add(LineItem(color, 2.6 if len(banded) < 5 else 1.6), 4) for color in palette]
        self.intervals = [add(BandItem(color, 0.13 * depth), 0) for color in banded]
        self.confidence = [add(BandItem(color, 0.25 * depth), 0.1) for color in banded]
        self._legend_entries = []
        for i, name in enumerate(names[: len(palette)] or [tr("Function")]):
            items: list[Hideable] = [Shade(self.points, i)] if names else []
            items.append(self.lines[i])
            items += [] if self._group is None else [self.intervals[i], self.confidence[i]]
            key = f"class:{name}" if names else "function"
            self._legend_entries.append(LegendEntry(name, palette[i], "line", key, tuple(items)))
        self._legend_entries += self.points.split_legend(colors.muted if names else "")
        self.legend.display()  # so that the new items learn which of them are hidden
