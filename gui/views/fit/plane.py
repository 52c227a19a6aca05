"""Two inputs: the function as colours on their plane, under the rows."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QRectF

from engine.analysis.inspection import grid
from engine.arrays import Array
from engine.data.encoding import Encoding, Variable
from engine.models.metrics import affordable_rows
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui import theme
from gui.controller import SessionController
from gui.plotting.axis import axis_title, format_value
from gui.plotting.data_points import DataPoints, Shade, batch_legend, marked_batch_rows
from gui.plotting.items import AreaItem, ImageItem, colormap, colormap_index, rgb
from gui.plotting.legend import LegendEntry
from gui.plotting.plot import Plot
from gui.views.fit.base import FitPlot
from gui.views.fit.neuron import Neuron, NeuronOverlay
from gui.widgets.layout import column

NAMED_CLASSES = 12

# The box, and in each of its cells the function's colour or else the neuron's output.
Drawing = tuple[QRectF, Array, Neuron | None]


class HeatmapPlot(FitPlot):
    kind = "plane"

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self.plot = Plot(tr("The fitted function over the data"))
        self.points = DataPoints(self.plot, controller)
        self.picture = self.plot.add(ImageItem(), -2)
        self.neuron_map, self.overlay = self.plot.add(ImageItem(), -1.5), NeuronOverlay(self.plot)
        self._outside = self.plot.add(AreaItem(theme.with_alpha(theme.colors.card, 0.5)), -1)
        self.plot.range_changed.connect(self.refresh)
        self.plot.view_box.sigResized.connect(self.refresh)  # a square plot's range follows
        self.setLayout(column(self.strip, self.plot, gap=0))

    def prepare(self, snapshot: Snapshot) -> None:
        dataset, colors = snapshot.dataset, theme.colors
        (across, up), classes = dataset.encoding.inputs, dataset.encoding.classes
        rows, used = self.points.choose(dataset), self.points.used
        self._x = self.scales.set_axis(self.plot, "x", dataset, across, used)
        self._y = self.scales.set_axis(self.plot, "y", dataset, up, used)
        self.plot.set_square(self._x.scale == self._y.scale == "number" and _same_unit(across, up))
        if classes:
            palette = [colors.nth(i) for i in range(len(classes))]
            shades = dataset.y[rows].argmax(axis=1)
            self._legend_entries = [
                LegendEntry(name, palette[i], "dot", f"class:{name}", (Shade(self.points, i),))
                for i, name in enumerate(classes[:NAMED_CLASSES])
            ]
        else:
            target = dataset.encoding.targets[self.target]
            self._heat = self.scales.transform(dataset, target, used)
            palette = [f"#{r:02x}{g:02x}{b:02x}" for r, g, b in colormap()]
            shades = colormap_index(self._heat.to_plot(dataset.y[rows, self.target]))
            self._legend_entries = [
                LegendEntry(axis_title(target), key="function", items=(self.picture,))
            ] + [
                LegendEntry(
                    format_value(target, self._heat.to_data(share)),
                    palette[colormap_index(share)],
                    "area",
                )
                for share in (0, 0.5, 1)
            ]
        self.points.color_by(palette, shades, outlined=True)
        self.points.set_values(dataset.x[rows, 0], dataset.x[rows, 1], "")
        self._legend_entries += self.points.split_legend(colors.muted)
        self.legend.display()  # so that the new points learn which of them are hidden
        x0, x1 = self._x.to_plot([across.low, across.high])
        y0, y1 = self._y.to_plot([up.low, up.high])
        far = 1e4  # a mask: once round the outside, and once round the training range
        self._outside.set(
            [-far, far, far, -far, -far, x0, x1, x1, x0, x0],
            [-far, -far, far, far, -far, y0, y0, y1, y1, y0],
        )

    def compute(self, snapshot: Snapshot) -> Callable[[], Drawing]:
        model, target, box = snapshot.model, self.target, self.plot.view_box.viewRect()
        cells = affordable_rows(model, 3e8, 48**2 if snapshot.busy else 144**2)
        shape = np.clip(box.width() / box.height(), 1 / 4, 4) if self.plot.aspect else 1
        columns, rows = (int(np.sqrt(cells * factor)) for factor in (shape, 1 / shape))
        xs = self._x.to_data(box.left() + box.width() * (np.arange(columns) + 0.5) / columns)
        ys = self._y.to_data(box.top() + box.height() * (np.arange(rows) + 0.5) / rows)
        classes = model.encoding.classes
        palette = np.array([rgb(theme.colors.nth(i)) for i in range(len(classes))])
        heat, neuron = None if classes else self._heat, self.hovered_neuron(model)

        def job() -> Drawing:
            if neuron:
                return box, neuron.outputs(grid(xs, ys)).reshape(rows, columns), neuron
            y = np.nan_to_num(model.predict(grid(xs, ys)))
            if heat:
                colors = colormap()[colormap_index(heat.to_plot(y[:, target]))]
                opacity = np.full(len(y), 0.8)
            else:  # the surer the class, the deeper its colour
                decided = model.encoding.decide(y)
                colors, opacity = palette[decided], 0.36 * _certainty(model.encoding, y, decided)
            return box, np.column_stack([colors, 255 * opacity]).reshape(rows, columns, 4), None

        return job

    def draw(self, result: Drawing) -> None:
        box, cells, neuron = result
        self.overlay.display(neuron, [cells.ravel()])
        self.neuron_map.setVisible(neuron is not None)
        if neuron:
            self.neuron_map.set_image(box, self.overlay.colors_of(cells))
        else:
            self.picture.set_image(box, cells)
        x = self.snapshot.dataset.x[marked_batch_rows(self.snapshot)]
        self.points.batch.set(self._x.to_plot(x[:, 0]), self._y.to_plot(x[:, 1]))
        self.legend.display(
            *self._legend_entries,
            *batch_legend(self.snapshot, self.points.batch),
            *self.points.sample_legend(),
        )


def _same_unit(first: Variable, second: Variable) -> bool:
    """And near enough in size to share a scale. Without units, their ranges must say so."""
    small, large = sorted(one.high - one.low for one in (first, second))
    if first.unit or second.unit:
        return first.unit == second.unit and large < 8 * small
    return large < 2 * small and max(first.low, second.low) < min(first.high, second.high)


def _certainty(encoding: Encoding, chances: Array, decided: Array) -> Array:
    """From 0 where the class only just wins, to 1."""
    least: Array | float = 1 / chances.shape[1]
    if chances.shape[1] == 2:
        least = np.where(decided, encoding.threshold, 1 - encoding.threshold)
    own = chances[np.arange(len(chances)), decided]
    return ((own - least) / np.maximum(1 - least, 1e-9)).clip(0, 1)
