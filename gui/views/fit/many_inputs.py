"""Many inputs: predictions against labels, beside slices of the function along each input."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from engine.analysis.inspection import slice_features
from engine.arrays import Array, Rows, sample
from engine.data.dataset import Dataset
from engine.models.metrics import affordable_rows, confusion
from engine.models.novelty import Novelty, novelty_of
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui import theme
from gui.controller import SessionController
from gui.plotting.axis import axis_title, format_number, format_value
from gui.plotting.confusion_matrix import ConfusionMatrix, countable_rows
from gui.plotting.data_points import DataPoints, batch_legend, marked_batch_rows, unplaced_legend
from gui.plotting.items import LineItem
from gui.plotting.legend import LegendEntry
from gui.plotting.plot import Plot
from gui.views.fit.base import FitPlot
from gui.views.fit.neuron import Neuron, NeuronOverlay
from gui.views.fit.slices import MAX_CLASSES, Slice, SliceGrid
from gui.widgets.layout import ElidedLabel, column, row, scroll_area, stacked
from gui.widgets.snapshot_widget import SnapshotWidget


class _Sweep(NamedTuple):
    """The features of the marked point and of the slices. They keep still during training."""

    key: tuple[bytes, list[int]]  # the point, and the inputs whose slices are in view
    x: Array
    starts: Rows
    unusual: Array


class _Result(NamedTuple):
    rows: Rows
    predicted: Array
    at_point: Slice
    slices: dict[int, Slice]
    neuron: Neuron | None  # if one is hovered, the slices are of its output
    outputs: Array  # its own, on the rows


class ManyInputsPlot(FitPlot):
    kind = "many"

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        colors = theme.colors
        self.plot = Plot(tr("Predictions against labels"))
        self.points = DataPoints(self.plot, controller, cached=False)
        self.plot.add(LineItem(colors.faint), 0).set([-20, 20], [-20, 20])
        self.overlay = NeuronOverlay(self.plot)
        self.confusion = ConfusionPane(controller)
        self.slices = SliceGrid(self.scales)
        self.slices.moved.connect(self.refresh)
        self.legend.toggled.connect(self.refresh)
        self.answer = ElidedLabel(colors.accent, size=12, bold=True)
        self.warning = ElidedLabel(colors.negative, size=11, bold=True)
        self.caption = ElidedLabel(colors.muted, size=11)
        self._notes = stacked(self.caption, self.warning)
        self._notes.setFixedHeight(self.caption.minimumHeight())
        area = scroll_area(self.slices)
        bar = area.verticalScrollBar()
        for signal in (bar.valueChanged, bar.rangeChanged, self.slices.resized):
            signal.connect(self._follow_visible)
        panes = row(self.plot, self.confusion, column(self.answer, area, self._notes, gap=2), gap=4)
        for index, share in enumerate((5, 5, 6)):
            panes.setStretch(index, share)
        self.setLayout(column(self.strip, panes, gap=0))
        self._novelty: tuple[Dataset | None, Novelty | None] = None, None
        self._sweep: _Sweep | None = None

    def configure(self, options: dict[str, Any]) -> None:
        super().configure(options)
        self.slices.prepare(self.controller.snapshot.dataset, self.targets.value)
        self.slices.mark(options["marks"])

    def options(self) -> dict[str, Any]:
        return super().options() | {"marks": self.slices.point.tolist()}

    def prepare(self, snapshot: Snapshot) -> None:
        dataset, encoding = snapshot.dataset, snapshot.dataset.encoding
        target, classes = encoding.targets[self.target], encoding.classes
        self.plot.setVisible(snapshot.has_data and not classes)
        self.confusion.setVisible(snapshot.has_data and bool(classes))
        self.slices.prepare(dataset, self.target)
        self._sweep = None
        if self._novelty[0] is not dataset:
            self._novelty = dataset, snapshot.novelty
            run = self.controller.background.run
            if snapshot.has_data:
                run(
                    (id(self), "novelty"),
                    lambda: (dataset, novelty_of(dataset)),
                    self._take_novelty,
                )
        if classes:
            self._rows = np.empty(0, int)
            self._legend_entries = [
                LegendEntry(name, theme.colors.nth(i), "line", f"class:{name}")
                for i, name in enumerate(classes[:MAX_CLASSES])
            ]
            return
        self._rows = self.points.choose(dataset, affordable_rows(snapshot.model, 1e9, 1600))
        self._transform = self.scales.set_axis(self.plot, "x", dataset, target, self.points.used)
        title = tr("Predicted {name}", name=axis_title(target))
        self.plot.set_transform("y", title, self._transform, self.plot.x_axis.switch)
        self._legend_entries = self.points.split_legend()

    def compute(self, snapshot: Snapshot) -> Callable[[], _Result]:
        model, x, known = snapshot.model, snapshot.dataset.x, self.uncertainty.get(snapshot)
        rows, which = self._rows, self.slices.visible_inputs()
        if not model.encoding.classes:
            rows = np.concatenate([rows, marked_batch_rows(snapshot)])
        sweep, neuron = self._sweep_along(which), self.hovered_neuron(model)

        def job() -> _Result:
            y = neuron.outputs(sweep.x)[:, None] if neuron else model.predict(sweep.x)
            bounds = None if neuron else known.prediction_bounds(model, sweep.x, y)
            at_point, *slices = (
                Slice(y[part], bounds and (bounds[0][part], bounds[1][part]), sweep.unusual[part])
                for part in map(slice, [0, *sweep.starts], [*sweep.starts, None])
            )
            by_input = dict(zip(which, slices, strict=True))
            outputs = neuron.outputs(x[rows]) if neuron else np.empty(0)
            return _Result(rows, model.predict(x[rows]), at_point, by_input, neuron, outputs)

        return job

    def draw(self, result: _Result) -> None:
        encoding, at_point = self.snapshot.dataset.encoding, result.at_point
        hidden = self.legend.hidden
        self.slices.hidden_outputs = {
            i for i, name in enumerate(encoding.classes[:MAX_CLASSES]) if f"class:{name}" in hidden
        }
        labels = self.snapshot.dataset.y[result.rows, self.target]
        self.slices.display(result.slices, result.neuron)
        if encoding.classes:
            self.legend.display(*self._legend_entries)
        else:
            self._draw_rows(result.rows, result.predicted[:, self.target])
            across = self._transform.to_plot(labels)
            self.overlay.display(result.neuron, [result.outputs], across)
        if result.neuron:
            output = format_number(at_point.prediction[0, 0], 3)
            text = f"{result.neuron.title} = {output}"
        else:
            text = tr("At the marked values: {answer}", answer=self._answer(at_point))
        ranged = tr("Nine labels in ten lie within the range in brackets.")
        self.answer.display(text, f"{text}\n{ranged}" if at_point.interval else text)
        self._flag_unusual(result)

    def _answer(self, at_point: Slice) -> str:
        encoding = self.snapshot.dataset.encoding
        if encoding.classes:
            chances = np.nan_to_num(at_point.prediction)
            decided = encoding.decide(chances)[0]
            return f"{encoding.classes[decided]} ({chances[0, decided]:.0%})"
        value, *ends = (
            format_value(encoding.targets[self.target], y[0, self.target])
            for y in (at_point.prediction, *(at_point.interval or ()))
        )
        if not ends:
            return value
        return tr("{value} ({low} to {high})", value=value, low=ends[0], high=ends[1])

    def _draw_rows(self, rows: Rows, predicted: Array) -> None:
        labels, count = self.snapshot.dataset.y[rows, self.target], len(self._rows)
        self.points.set_values(labels[:count], predicted[:count], "x")
        self.points.batch.set(*self._transform.to_plot([labels[count:], predicted[count:]]))
        self.legend.display(
            *self._legend_entries,
            *batch_legend(self.snapshot, self.points.batch),
            *unplaced_legend(self._transform, predicted[:count]),
            *self.points.sample_legend(),
        )

    def _flag_unusual(self, result: _Result) -> None:
        hint = tr(
            "Each input is within its range, but no training row combines them like this. The "
            "prediction there is a guess, and its interval does not hold."
        )
        marked = result.at_point.unusual[0]
        hatched = any(one.unusual.any() for one in result.slices.values())
        self.warning.display(tr("No training row is like the marked values") * int(marked), hint)
        self.caption.display(tr("Hatched: unlike any training row") * hatched, hint * hatched)
        self._notes.setCurrentWidget(self.warning if marked else self.caption)

    def _follow_visible(self) -> None:
        """Others may have come into view."""
        if self._sweep and self._sweep.key[1] != self.slices.visible_inputs():
            self.refresh()

    def _sweep_along(self, which: list[int]) -> _Sweep:
        grid, novelty = self.slices, self._novelty[1]
        key = grid.point.tobytes(), which
        if not self._sweep or self._sweep.key != key:
            inputs = self.snapshot.dataset.encoding.inputs
            x, starts = slice_features(inputs, grid.point, {i: grid.values(i) for i in which})
            unusual = novelty.unusual(x) if novelty else np.zeros(len(x), bool)
            self._sweep = _Sweep(key, x, starts, unusual)
        return self._sweep

    def _take_novelty(self, answer: tuple[Dataset, Novelty | None]) -> None:
        if answer[0] is self._novelty[0]:
            self._novelty, self._sweep = answer, None
            self.refresh()


class ConfusionPane(SnapshotWidget):
    """Of the held-out rows, or else the training rows. Counting them all takes a thread."""

    threaded = True
    redraw_interval, full_speed_interval = 0.1, 0.4

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self.matrix = ConfusionMatrix()
        self.setLayout(column(self.matrix))

    def applies(self, snapshot: Snapshot) -> bool:
        return snapshot.has_data and bool(snapshot.dataset.encoding.classes)

    def cache_key(self, snapshot: Snapshot) -> object:
        return snapshot.dataset

    def prepare(self, snapshot: Snapshot) -> None:
        dataset = snapshot.dataset
        self._rows = dataset.held if len(dataset.held) else dataset.train
        self.matrix.prepare(dataset.encoding.classes)

    def compute(self, snapshot: Snapshot) -> Callable[[], Array]:
        model, dataset = snapshot.model, snapshot.dataset
        rows = sample(self._rows, countable_rows(snapshot))
        return lambda: confusion(model.predict(dataset.x[rows]), dataset.y[rows], dataset.encoding)

    def draw(self, counts: Array) -> None:
        count, held = int(counts.sum()), len(self.snapshot.dataset.held) > 0
        if count == len(self._rows):
            title = tr("Held-out rows") if held else tr("Training rows")
        elif held:
            title = tr("Sample of {count:,} held-out rows", count=count)
        else:
            title = tr("Sample of {count:,} training rows", count=count)
        self.matrix.display(counts, title)
