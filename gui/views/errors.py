"""The errors view: where the model is wrong, on which rows most, and which inputs it leans on."""

import math
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Signal

from engine.analysis.inspection import permutation_importance, worst_rows
from engine.arrays import Array, Rows, sample
from engine.data.encoding import places
from engine.models.metrics import affordable_rows, precision_and_recall
from engine.session.snapshot import Snapshot
from engine.text import number, tr
from gui import theme
from gui.controller import SessionController
from gui.plotting.axis import AxisTransform, axis_title, format_value
from gui.plotting.confusion_matrix import ConfusionMatrix, confusion_job
from gui.plotting.data_points import DataPoints, split_legend
from gui.plotting.items import AreaItem, LineItem
from gui.plotting.legend import Legend
from gui.plotting.plot import Plot
from gui.views.base import TargetComboBox, View
from gui.widgets.controls import ComboBox
from gui.widgets.item_table import ColumnSpec, ItemTable, TableCell, TableItem
from gui.widgets.layout import ElidedLabel, column, row
from gui.widgets.snapshot_widget import SnapshotWidget

PREDICTION, ORDER = -2, -1  # beside the inputs, which count from 0
BIN_EDGES = np.linspace(0, 1, 26)  # of the histogram's bars, in plot coordinates
NAMED_CATEGORIES = 12
VISIBLE_CLASSES = 4
VISIBLE_INPUTS = 5
WORST_ROWS = 50


class ErrorsView(View):
    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self.residuals, self.classes = ResidualPlot(controller), ClassErrors(controller)
        self.inputs, self.worst = (
            InputImportance(controller),
            WorstRows(controller, self.residuals.targets),
        )
        self.inputs.picked.connect(self.residuals.plot_against)
        rankings = column(self.inputs, self.worst)
        rankings.setStretch(1, 1)
        panes = row(self.residuals, self.classes, rankings)
        for index, share in enumerate((3, 3, 2)):
            panes.setStretch(index, share)
        self.classes.hide()
        self.set_content(panes)

    def prepare(self, snapshot: Snapshot) -> None:
        classify = bool(snapshot.dataset.encoding.classes)
        self.residuals.setVisible(not classify)
        self.classes.setVisible(classify)


class ResidualPlot(SnapshotWidget):
    redraw_interval, full_speed_interval = 0.06, 0.3

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        colors = theme.colors
        self.plot = Plot(tr("Errors of the rows"))
        self.points = DataPoints(self.plot, controller, cached=False)
        self.plot.add(LineItem(colors.accent, 1.5), 4).set([-20, 20], [0.5, 0.5])
        self.histogram = Plot(tr("Histogram of the errors"), movable=False)
        self.histogram.setFixedWidth(theme.px(64))
        self.histogram.hideAxis("left")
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
        for choice in (self.against, self.targets):
            choice.chosen.connect(self.refresh)
        self.legend = Legend()
        strip = self.legend.beside(self.targets, self.against)
        self.setLayout(column(strip, row(self.plot, self.histogram, gap=0), gap=0))
        self._x = self._y = AxisTransform()

    def plot_against(self, variable: int) -> None:
        self.against.display(variable)
        self.refresh()

    def applies(self, snapshot: Snapshot) -> bool:
        return snapshot.has_data and not snapshot.dataset.encoding.classes

    def cache_key(self, snapshot: Snapshot) -> object:
        target = self.targets.update_options(snapshot.dataset.encoding)
        return snapshot.dataset, self.against.currentIndex(), target

    def prepare(self, snapshot: Snapshot) -> None:
        dataset, encoding = snapshot.dataset, snapshot.dataset.encoding
        self.against.set_options(
            [(PREDICTION, tr("By prediction")), (ORDER, tr("By row order"))]
            + [(i, tr("By {name}", name=one.title)) for i, one in enumerate(encoding.inputs)]
        )
        self._rows = self.points.choose(dataset, affordable_rows(snapshot.model, 1e9, 2000))
        self._sides = [np.isin(self._rows, side) for side in (dataset.train, dataset.held)]
        self._error_limit, self._prediction_range = 0.0, (np.inf, -np.inf)
        self.plot.x_axis.setTicks(None)
        self._x_positions = self._fixed_x()
        self.legend.display(*split_legend(dataset), *self.points.sample_legend())

    def compute(self, snapshot: Snapshot) -> Callable[[], Array]:
        model, x, rows, target = snapshot.model, snapshot.dataset.x, self._rows, self.targets.value
        return lambda: model.predict(x[rows])[:, target]

    def draw(self, predicted: Array) -> None:
        errors = self.snapshot.dataset.y[self._rows, self.targets.value] - predicted
        used = np.logical_or(*self._sides) & np.isfinite(errors)
        self._fit_error_axis(float(np.abs(errors[used]).max(initial=0)))
        if self._x_positions is None:
            self._fit_prediction_axis(predicted[used])
        y = self._y.to_plot(errors)
        self.points.set_positions(
            self._x.to_plot(predicted) if self._x_positions is None else self._x_positions, y
        )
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
            transform = self.plot.set_axis("x", tr("Line of the file"), lines[0], lines[-1])
            return transform.to_plot(lines[rows])
        variable = dataset.encoding.inputs[which]
        x = dataset.x[rows, places(dataset.encoding.inputs)[which]]
        if not variable.categories:
            return self.plot.set_variable_axis("x", variable, x).to_plot(x[:, 0])
        transform = self.plot.set_axis("x", axis_title(variable), -0.4, variable.width - 0.6)
        stride = math.ceil(variable.width / NAMED_CATEGORIES)
        names = list(enumerate(variable.categories))[::stride]
        self.plot.x_axis.setTicks([[(float(transform.to_plot(i)), name[:12]) for i, name in names]])
        jitter = np.random.default_rng(0).uniform(-0.25, 0.25, len(rows))
        return transform.to_plot(np.where(x.max(axis=1) == 1, x.argmax(axis=1) + jitter, np.nan))

    def _fit_error_axis(self, largest: float) -> None:
        """The axis moves only once the errors have outgrown it or shrunk far within it."""
        target = self.snapshot.dataset.encoding.targets[self.targets.value]
        largest = min(max(largest, 1e-12 * (target.high - target.low)), 1e150)
        if not 0.55 * self._error_limit < largest <= self._error_limit:
            self._error_limit = limit = 1.15 * largest
            self._y = self.plot.set_axis("y", tr("Label − prediction"), -limit, limit)

    def _fit_prediction_axis(self, predicted: Array) -> None:
        target = self.snapshot.dataset.encoding.targets[self.targets.value]
        low, high = predicted.min(initial=target.low), predicted.max(initial=target.high)
        first, last = self._prediction_range
        slack = 0.05 * (last - first)
        if not (first - slack <= low and high <= last + slack and high - low > 14 * slack):
            self._prediction_range = low, high
            self._x = self.plot.set_axis(
                "x", tr("Predicted {name}", name=axis_title(target)), low, high
            )

    def _align(self) -> None:
        self.histogram.set_default_range("y", *self.plot.view_box.viewRange()[1])


def _outline(heights: Array) -> Array:
    """The share of rows in each bar, twice over, between two zeros."""
    shares = np.histogram(heights, BIN_EDGES)[0] / max(len(heights), 1)
    return np.concatenate([[0], np.repeat(shares, 2), [0]])


class ClassErrors(SnapshotWidget):
    threaded = True
    redraw_interval, full_speed_interval = 0.15, 0.4

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self.matrix = ConfusionMatrix()
        self.list = ItemTable(tr("Precision and recall"))
        self.side = ComboBox(tr("Rows shown"), tr("Held-out rows show how new data would fare"))
        self.side.chosen.connect(self.refresh)
        self.note = ElidedLabel(theme.colors.muted, size=12)
        self.setLayout(column(row(self.note, self.side), self.matrix, self.list, gap=0))

    def applies(self, snapshot: Snapshot) -> bool:
        return snapshot.has_data and bool(snapshot.dataset.encoding.classes)

    def cache_key(self, snapshot: Snapshot) -> object:
        return snapshot.dataset, max(self.side.currentIndex(), 0)

    def prepare(self, snapshot: Snapshot) -> None:
        dataset, classes = snapshot.dataset, snapshot.dataset.encoding.classes
        held = [(True, tr("Held-out rows"))] if len(dataset.held) else []
        self.side.set_options([*held, (False, tr("Training rows"))])
        self._rows = dataset.held if self.side.value else dataset.train
        self.matrix.prepare(classes)
        self.list.show_rows(min(len(classes), VISIBLE_CLASSES))

    def compute(self, snapshot: Snapshot) -> Callable[[], Array]:
        return confusion_job(snapshot, self._rows)

    def draw(self, counts: Array) -> None:
        self.matrix.display(counts)
        total, classes = int(counts.sum()), self.snapshot.dataset.encoding.classes
        values = {"right": int(counts.trace()), "count": total}
        self.note.display(
            tr("{right:,} right in a sample of {count:row|rows}", **values)
            if total < len(self._rows)
            else tr("{right:,} of {count:row|rows} right", **values)
        )
        lines = zip(
            classes, counts.sum(axis=1).tolist(), *precision_and_recall(counts), strict=True
        )
        items = [
            TableItem(
                name,
                [
                    TableCell(name, name),
                    TableCell(f"{rows:,}", rows),
                    _share(precision),
                    _share(recall),
                ],
            )
            for name, rows, precision, recall in lines
        ]
        self.list.display(_headings(), items)


def _headings() -> list[ColumnSpec]:
    precision = tr("Of the rows predicted as this class, the share that truly belong to it")
    recall = tr("Of the rows that belong to this class, the share that are predicted as it")
    return [
        ColumnSpec(tr("Class")),
        ColumnSpec(tr("Rows"), right=True, width=48, largest_first=True),
        ColumnSpec(tr("Precision"), precision, True, 60),
        ColumnSpec(tr("Recall"), recall, True, 60),
    ]


def _share(share: float) -> TableCell:
    return TableCell(f"{share:.1%}", share) if math.isfinite(share) else TableCell("–")


class _Ranking(SnapshotWidget):
    threaded = True
    redraw_interval, full_speed_interval = 0.5, 1.0

    def __init__(self, controller: SessionController, name: str) -> None:
        super().__init__(controller)
        self.list = ItemTable(name, sortable=False)
        self.list.setSelectionMode(ItemTable.SelectionMode.SingleSelection)
        self.list.setMinimumWidth(theme.px(200))
        self.setLayout(column(self.list))

    def applies(self, snapshot: Snapshot) -> bool:
        return snapshot.has_data

    def prepare(self, snapshot: Snapshot) -> None:
        self.list.display(self.list.table_model.headings, [])


class InputImportance(_Ranking):
    picked = Signal(object)  # an index into the encoding's inputs

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller, tr("Inputs that matter"))
        self.list.clicked.connect(lambda index: self.picked.emit(self.list.items[index.row()].key))
        self.list.opened.connect(self.picked)

    def cache_key(self, snapshot: Snapshot) -> object:
        return snapshot.dataset

    def prepare(self, snapshot: Snapshot) -> None:
        super().prepare(snapshot)
        self.list.show_rows(min(len(snapshot.dataset.encoding.inputs), VISIBLE_INPUTS))

    def compute(self, snapshot: Snapshot) -> Callable[[], Array] | None:
        model, dataset = snapshot.model, snapshot.dataset
        cost = len(dataset.encoding.inputs) * model.function.parameters  # for each row
        if snapshot.busy and cost > 2e6:
            return None
        return lambda: permutation_importance(model, dataset, 5e7 if snapshot.busy else 1e9)

    def draw(self, growth: Array) -> None:
        dataset = self.snapshot.dataset
        hint = (
            tr("How many times larger the error on held-out rows gets when the input is shuffled.")
            if len(dataset.held) > 1
            else tr("How many times larger the training error gets when the input is shuffled.")
        )
        hint += " " + tr("On a large table it is estimated from a sample of the rows.")
        caveat = tr(
            "Inputs that say the same can stand in for one another, and so seem to matter less."
        )
        headings = [
            ColumnSpec(tr("Inputs that matter"), caveat),
            ColumnSpec(tr("Error"), hint, right=True, width=80),
        ]
        shares = (growth - 1) / max(growth.max() - 1, 0.1)
        items = [
            TableItem(
                i,
                [
                    TableCell(dataset.encoding.inputs[i].title),
                    _importance_cell(growth[i], shares[i], hint),
                ],
            )
            for i in np.argsort(-growth, kind="stable").tolist()
        ]
        self.list.display(headings, items)


class WorstRows(_Ranking):
    def __init__(self, controller: SessionController, targets: TargetComboBox) -> None:
        super().__init__(controller, tr("Worst rows"))
        self._targets = targets
        targets.chosen.connect(self.refresh)
        self.list.clicked.connect(lambda index: controller.show_row(self.list.keys[0]))
        self.list.opened.connect(controller.show_row)

    def cache_key(self, snapshot: Snapshot) -> object:
        self._target = self._targets.update_options(snapshot.dataset.encoding)
        return snapshot.dataset, self._target

    def compute(self, snapshot: Snapshot) -> Callable[[], tuple[Rows, Array, bool]]:
        model, dataset, target = snapshot.model, snapshot.dataset, self._target
        limit = affordable_rows(model, 1e8, 8192) if snapshot.busy else affordable_rows(model, 4e9)

        def job() -> tuple[Rows, Array, bool]:
            rows = sample(dataset.used, limit)
            return *worst_rows(model, dataset, rows, WORST_ROWS, target), len(rows) < len(
                dataset.used
            )

        return job

    def draw(self, answer: tuple[Rows, Array, bool]) -> None:
        rows, predicted, sampled = answer
        dataset, colors = self.snapshot.dataset, theme.colors
        target = dataset.encoding.targets[self._target]
        pairs = np.stack([dataset.y[rows], predicted], axis=1)
        pairs = pairs.argmax(axis=2) if target.categories else pairs[:, :, self._target]
        hint = tr("The row's line in the file. Click to see it in the table.")
        items = []
        for at, held, pair in zip(rows.tolist(), np.isin(rows, dataset.held), pairs, strict=True):
            dot = colors.held if held else colors.train
            line = TableCell(str(dataset.table.lines[at]), hint=hint, dot=dot)
            items.append(
                TableItem(at, [line, *(TableCell(format_value(target, value)) for value in pair)])
            )
        title = tr("Worst in sample") if sampled else tr("Worst rows")
        headings = [
            ColumnSpec(title, hint, width=72),
            ColumnSpec(tr("Label"), right=True),
            ColumnSpec(tr("Model"), right=True),
        ]
        self.list.display(headings, items)


def _importance_cell(factor: float, share: float, hint: str) -> TableCell:
    text = f"×{factor:.2f}" if factor < 10 else f"×{number(factor, 2)}" if factor < 1e3 else ">999"
    return TableCell(text, hint=hint, share=share)
