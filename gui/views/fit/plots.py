"""The fit view's plots: their base, a curve, a heat map and a series."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QRectF

from engine.analysis.inspection import grid
from engine.arrays import Array, Rows
from engine.models.metrics import affordable_rows
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui import theme
from gui.controller import SessionController
from gui.plotting.axis import AxisTransform, axis_title, format_value
from gui.plotting.data_points import DataPoints, batch_legend, marked_batch_rows, split_legend
from gui.plotting.items import (
    AreaItem,
    ImageItem,
    LineItem,
    ScatterItem,
    colormap,
    colormap_index,
    rgb,
)
from gui.plotting.legend import Legend, LegendEntry
from gui.plotting.plot import Plot
from gui.views.base import TargetComboBox
from gui.widgets.layout import column
from gui.widgets.snapshot_widget import SnapshotWidget

CURVE_POINTS = 320
MAX_CLASSES = 16
INITIAL_SERIES_ROWS = 120  # visible rows: few enough to tell the days of a week apart
MAX_SERIES_ROWS = 1200


def plot_kind(snapshot: Snapshot) -> str:
    encoding = snapshot.dataset.encoding
    if encoding.lags and snapshot.has_data and not encoding.classes:
        return "series"
    if len(encoding.inputs) > 2 or any(variable.categories for variable in encoding.inputs):
        return "many"
    return "curve" if len(encoding.inputs) == 1 else "plane"


class FitPlot(SnapshotWidget):
    """Has a legend, and a choice of target when there are several."""

    kind: str

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self.legend = Legend()
        self.target = 0  # the index of the one that is shown
        self.targets = TargetComboBox()
        self.targets.chosen.connect(self.refresh)
        self.strip = self.legend.beside(self.targets)

    def applies(self, snapshot: Snapshot) -> bool:
        return plot_kind(snapshot) == self.kind

    def cache_key(self, snapshot: Snapshot) -> object:
        self.target = self.targets.update_options(snapshot.dataset.encoding)
        return snapshot.dataset, self.target

    def margin(self, snapshot: Snapshot) -> Callable[[], float | None]:
        """A job for the ± of the 90% interval. There is none while the model moves."""
        model, target = snapshot.model, self.target

        def job() -> float | None:
            interval = snapshot.interval(affordable_rows(model, 2e8, 20_000))
            return interval.margins[target] if interval else None

        return job


class IntervalBand(AreaItem):
    def __init__(self) -> None:
        super().__init__(theme.with_alpha(theme.colors.accent, 0.13))

    def around(self, x: Array, y: Array, margin: float | None, transform: AxisTransform) -> None:
        """x is in plot coordinates, and y and its margin are in the data's units."""
        if margin is None:
            self.clear()
        else:
            self.between(x, transform.to_plot(y - margin), transform.to_plot(y + margin))

    def legend_entries(self) -> list[LegendEntry]:
        key = LegendEntry(tr("90% interval"), theme.with_alpha(theme.colors.accent, 0.2), "area")
        return [key] if len(self.points) else []


class CurvePlot(FitPlot):
    """For classes there is a curve of probability for each, over a strip of its rows."""

    kind = "curve"

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self.plot = Plot(tr("The fitted function over the data"))
        self.points = DataPoints(self.plot, controller)
        self.lines: list[LineItem] = []
        self.band = self.plot.add(IntervalBand(), 0)
        shade = theme.with_alpha(theme.colors.faint, 0.12)
        self._outside = [self.plot.add(AreaItem(shade), -1) for _ in range(2)]
        self.plot.range_changed.connect(self.refresh)
        self.setLayout(column(self.strip, self.plot, gap=0))

    def prepare(self, snapshot: Snapshot) -> None:
        dataset, colors = snapshot.dataset, theme.colors
        variable, classes = dataset.encoding.inputs[0], dataset.encoding.classes
        rows = self.points.choose(dataset)
        shown = rows[~np.isin(rows, dataset.settings.excluded)]
        self._x = self.plot.set_variable_axis("x", variable, dataset.x[shown, 0])
        if classes:
            self._y = self.plot.set_axis("y", tr("Probability"), 0, 1)
            self.plot.set_default_range("y", -0.3, 1.06)
            labels = dataset.y.argmax(axis=1)
            self._heights = -0.05 - 0.2 * labels / (len(classes) - 1)
            self.points.color_by(list(colors.series), labels[rows] % len(colors.series))
        else:
            target = dataset.encoding.targets[self.target]
            self._heights = dataset.y[:, self.target]
            self._y = self.plot.set_variable_axis("y", target, self._heights[shown])
        self.points.set_positions(*self._positions(rows))
        for area, edge, far in zip(
            self._outside, (variable.low, variable.high), (-1e4, 1e4), strict=True
        ):
            area.between(np.array([self._x.to_plot(edge), far]), np.full(2, -1e4), np.full(2, 1e4))
        for line in self.lines:
            self.plot.view_box.removeItem(line)
        palette = [colors.nth(i) for i in range(len(classes[:MAX_CLASSES]))] or [colors.accent]
        self.lines = [self.plot.add(LineItem(color, 2.6), 4) for color in palette]
        names = classes or [tr("Function")]
        self._legend_entries = [
            LegendEntry(n, color, "line") for n, color in zip(names, palette, strict=False)
        ]
        self._legend_entries += split_legend(dataset, colors.muted if classes else "")

    def compute(self, snapshot: Snapshot) -> Callable[[], tuple[Array, Array, float | None]]:
        model, margin = snapshot.model, self.margin(snapshot)
        left, right = self.plot.view_box.viewRange()[0]
        x = self._x.to_data(np.linspace(left, right, CURVE_POINTS))
        return lambda: (x, model.predict(x[:, None]), margin())

    def draw(self, result: tuple[Array, Array, float | None]) -> None:
        x, y, margin = result
        x, y = self._x.to_plot(x), y[:, self.target :].T
        for line, heights in zip(self.lines, y, strict=False):
            line.set(x, self._y.to_plot(heights))
        self.points.batch.set(*self._positions(marked_batch_rows(self.snapshot)))
        self.band.around(x, y[0], margin, self._y)
        further = (
            batch_legend(self.snapshot) + self.band.legend_entries() + self.points.sample_legend()
        )
        self.legend.display(*self._legend_entries, *further)

    def _positions(self, rows: Array) -> tuple[Array, Array]:
        return self._x.to_plot(self.snapshot.dataset.x[rows, 0]), self._y.to_plot(
            self._heights[rows]
        )


class HeatmapPlot(FitPlot):
    kind = "plane"

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self.plot = Plot(tr("The fitted function over the data"))
        self.points = DataPoints(self.plot, controller)
        self.picture = self.plot.add(ImageItem(), -2)
        self._outside = self.plot.add(AreaItem(theme.with_alpha(theme.colors.card, 0.5)), -1)
        self.plot.range_changed.connect(self.refresh)
        self.setLayout(column(self.strip, self.plot, gap=0))

    def prepare(self, snapshot: Snapshot) -> None:
        dataset, colors = snapshot.dataset, theme.colors
        (across, up), classes = dataset.encoding.inputs, dataset.encoding.classes
        rows = self.points.choose(dataset)
        self._x = self.plot.set_variable_axis("x", across, dataset.x[rows, 0])
        self._y = self.plot.set_variable_axis("y", up, dataset.x[rows, 1])
        if classes:
            palette = list(colors.series)
            shades = dataset.y[rows].argmax(axis=1) % len(palette)
            self._legend_entries = [
                LegendEntry(name, colors.nth(i), "dot") for i, name in enumerate(classes[:12])
            ]
        else:
            target = dataset.encoding.targets[self.target]
            self._heat = AxisTransform.over(target.low, target.high)
            palette = [f"#{r:02x}{g:02x}{b:02x}" for r, g, b in colormap()]
            shades = colormap_index(self._heat.to_plot(dataset.y[rows, self.target]))
            middle = (target.low + target.high) / 2
            self._legend_entries = [LegendEntry(axis_title(target))] + [
                LegendEntry(
                    format_value(target, value),
                    palette[colormap_index(self._heat.to_plot(value))],
                    "area",
                )
                for value in (target.low, middle, target.high)
            ]
        self.points.color_by(palette, shades, outlined=True)
        self.points.set_positions(*self._positions(rows))
        self._legend_entries += split_legend(dataset, colors.muted)
        x0, x1 = self._x.to_plot([across.low, across.high])
        y0, y1 = self._y.to_plot([up.low, up.high])
        far = 1e4  # a mask: once round the outside, and once round the training range
        self._outside.set(
            [-far, far, far, -far, -far, x0, x1, x1, x0, x0],
            [-far, -far, far, far, -far, y0, y0, y1, y1, y0],
        )

    def compute(self, snapshot: Snapshot) -> Callable[[], tuple[QRectF, Array]]:
        model, target, box = snapshot.model, self.target, self.plot.view_box.viewRect()
        side = int(affordable_rows(model, 3e8, 48**2 if snapshot.busy else 112**2) ** 0.5)
        centres = (np.arange(side) + 0.5) / side
        xs = self._x.to_data(box.left() + box.width() * centres)
        ys = self._y.to_data(box.top() + box.height() * centres)
        classes = model.encoding.classes
        background = rgb(theme.colors.card)
        foregrounds = np.array([rgb(theme.colors.nth(i)) for i in range(len(classes))])
        heat = None if classes else self._heat

        def job() -> tuple[QRectF, Array]:
            y = np.nan_to_num(model.predict(grid(xs, ys)))
            if heat:
                colors = background + 0.8 * (
                    colormap()[colormap_index(heat.to_plot(y[:, target]))] - background
                )
            else:  # the surer the class, the deeper its colour
                confidence = (y.max(axis=1) - 1 / len(foregrounds)) / (1 - 1 / len(foregrounds))
                colors = background + 0.36 * confidence[:, None] * (
                    foregrounds[y.argmax(axis=1)] - background
                )
            return box, colors.reshape(side, side, 3)

        return job

    def draw(self, result: tuple[QRectF, Array]) -> None:
        self.picture.set_image(*result)
        self.points.batch.set(*self._positions(marked_batch_rows(self.snapshot)))
        self.legend.display(
            *self._legend_entries, *batch_legend(self.snapshot), *self.points.sample_legend()
        )

    def _positions(self, rows: Array) -> tuple[Array, Array]:
        x = self.snapshot.dataset.x[rows]
        return self._x.to_plot(x[:, 0]), self._y.to_plot(x[:, 1])


class SeriesPlot(FitPlot):
    """It opens on the border between the training and the held-out rows."""

    kind = "series"

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        colors = theme.colors
        self.plot = Plot(tr("Actual and predicted values against time"))
        self.plot.view_box.setMouseEnabled(True, False)
        self.band = self.plot.add(IntervalBand(), 0)
        self._actual = self.plot.add(LineItem(colors.border), 1, cached=True)
        self._train = self.plot.add(ScatterItem(colors.train, 6), 2, cached=True)
        self._held = self.plot.add(ScatterItem(colors.held, 6, hollow=True), 2, cached=True)
        self._batch = self.plot.add(
            ScatterItem(theme.with_alpha(colors.foreground, 0.8), 11, hollow=True), 3
        )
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
        self._y = self.plot.set_variable_axis("y", target, dataset.y[rows, self.target])
        self.shown_rows: Rows = np.empty(0, int)

    def compute(self, snapshot: Snapshot) -> Callable[[], tuple[Rows, int, Array, float | None]]:
        model, x, margin = snapshot.model, snapshot.dataset.x, self.margin(snapshot)
        start, end = np.searchsorted(self._in_order, self.plot.view_box.viewRange()[0])
        stride = 1 + (end - start) // affordable_rows(model, 1e9, MAX_SERIES_ROWS)
        rows = self._rows[max(start - 1, 0) : end + 1 : stride]
        return lambda: (rows, stride, model.predict(x[rows]), margin())

    def draw(self, result: tuple[Rows, int, Array, float | None]) -> None:
        rows, stride, predicted, margin = result
        colors, y = theme.colors, predicted[:, self.target]
        if not np.array_equal(rows, self.shown_rows):
            self.shown_rows, held = rows, self._is_held[rows]
            self._actual.set(*self._positions(rows))
            self._train.set(*self._positions(rows[~held]))
            self._held.set(*self._positions(rows[held]))
        self.line.width = 1.8 if len(rows) < 300 else 1
        self.line.set(self._times[rows], self._y.to_plot(y))
        self._batch.set(*self._positions(marked_batch_rows(self.snapshot)))
        self.band.around(self._times[rows], y, margin, self._y)
        keys = [
            LegendEntry(tr("Predicted"), colors.accent, "line"),
            *split_legend(self.snapshot.dataset),
        ]
        keys += self.band.legend_entries()
        if stride > 1:
            keys.append(LegendEntry(tr("One row in {count}", count=stride), pinned=True))
        elif len(rows) < len(self._rows):
            keys.append(LegendEntry(tr("Drag or scroll to see more")))
        self.legend.display(*keys)

    def _positions(self, rows: Rows) -> tuple[Array, Array]:
        return self._times[rows], self._y.to_plot(self.snapshot.dataset.y[rows, self.target])
