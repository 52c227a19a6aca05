"""Each row's error against the prediction, an input or the order of the rows, and their spread."""

import math
from collections.abc import Callable

import numpy as np

from engine.analysis.scores import affordable
from engine.arrays import Array
from engine.data.encoding import places
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui import theme
from gui.link import Link
from gui.views.points import Points, row_keys
from gui.views.targets import TargetChoice
from gui.widgets.axis import Ruler, caption
from gui.widgets.controls import Choice
from gui.widgets.layout import column, row
from gui.widgets.legend import Legend
from gui.widgets.live import Live
from gui.widgets.marks import Area, Line
from gui.widgets.plot import Plot

PREDICTION, ORDER = -2, -1  # beside the inputs, which count from 0
EDGES = np.linspace(0, 1, 26)  # of the histogram's bars, in plot coordinates
NAMED_CATEGORIES = 12


class Residuals(Live):
    rest, hurried_rest = 0.06, 0.3

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        colors = theme.colors
        self.plot = Plot(tr("Errors of the rows"))
        self.points = Points(self.plot, link, still=False)
        self.plot.add(Line(colors.accent, 1.5), 4).set([-20, 20], [0.5, 0.5])
        self.histogram = Plot(tr("Histogram of the errors"), movable=False)
        self.histogram.setFixedWidth(theme.px(64))
        self.histogram.hideAxis("left")
        self.histogram.span("x", tr("Rows"), 0, 1)
        self.histogram.x_axis.setTicks([[(0, " ")]])
        self.plot.box.sigYRangeChanged.connect(self._align)
        self.train_bars = self.histogram.add(Area(theme.faded(colors.train, 0.45)))
        self.held_bars = self.histogram.add(Line(colors.held, 1.5), 1)
        self.against = Choice(
            tr("Plot against"),
            tr("Errors that are only noise form a level band, whatever they are plotted against"),
        )
        self.against.setMaximumWidth(theme.px(150))
        self.targets = TargetChoice()
        for choice in (self.against, self.targets):
            choice.chosen.connect(self.refresh)
        self.legend = Legend()
        strip = self.legend.beside(self.targets, self.against)
        self.setLayout(column(strip, row(self.plot, self.histogram, gap=0), gap=0))
        self._x = self._y = Ruler()

    def plot_against(self, variable: int) -> None:
        self.against.display(variable)
        self.refresh()

    def applies(self, snapshot: Snapshot) -> bool:
        return snapshot.has_data and not snapshot.dataset.encoding.classes

    def subject(self, snapshot: Snapshot) -> object:
        target = self.targets.suit(snapshot.dataset.encoding)
        return snapshot.dataset, self.against.currentIndex(), target

    def prepare(self, snapshot: Snapshot) -> None:
        dataset, encoding = snapshot.dataset, snapshot.dataset.encoding
        self.against.offer(
            [(PREDICTION, tr("By prediction")), (ORDER, tr("By row order"))]
            + [(i, tr("By {name}", name=one.title)) for i, one in enumerate(encoding.inputs)]
        )
        self._rows = self.points.choose(dataset, affordable(snapshot.model, 1e9, 2000))
        self._sides = [np.isin(self._rows, side) for side in (dataset.train, dataset.held)]
        self._reach, self._covered = 0.0, (np.inf, -np.inf)
        self.plot.x_axis.setTicks(None)
        self._across = self._fixed_places()
        self.legend.display(*row_keys(dataset), *self.points.sample_key())

    def measure(self, snapshot: Snapshot) -> Callable[[], Array]:
        model, x, rows, target = snapshot.model, snapshot.dataset.x, self._rows, self.targets.value
        return lambda: model.predict(x[rows])[:, target]

    def draw(self, predicted: Array) -> None:
        errors = self.snapshot.dataset.y[self._rows, self.targets.value] - predicted
        used = np.logical_or(*self._sides) & np.isfinite(errors)
        self._span_errors(float(np.abs(errors[used]).max(initial=0)))
        if self._across is None:
            self._span_predictions(predicted[used])
        y = self._y.place(errors)
        self.points.place(self._x.place(predicted) if self._across is None else self._across, y)
        train, held = (_outline(y[side & used]) for side in self._sides)
        widest, edges = max(train.max(), held.max(), 1e-9), np.repeat(EDGES, 2)
        self.train_bars.set(train / widest, edges)
        if held.any():
            self.held_bars.set(held / widest, edges)
        else:
            self.held_bars.clear()

    def _fixed_places(self) -> Array | None:
        """Along the x axis, unless that is the prediction, which moves."""
        dataset, rows, which = self.snapshot.dataset, self._rows, self.against.value
        if which == PREDICTION:
            return None
        if which == ORDER:
            lines = dataset.table.lines
            ruler = self.plot.span("x", tr("Line of the file"), lines[0], lines[-1])
            return ruler.place(lines[rows])
        variable = dataset.encoding.inputs[which]
        x = dataset.x[rows, places(dataset.encoding.inputs)[which]]
        if not variable.categories:
            return self.plot.span_variable("x", variable, x).place(x[:, 0])
        ruler = self.plot.span("x", caption(variable), -0.4, variable.width - 0.6)
        stride = math.ceil(variable.width / NAMED_CATEGORIES)
        names = list(enumerate(variable.categories))[::stride]
        self.plot.x_axis.setTicks([[(float(ruler.place(i)), name[:12]) for i, name in names]])
        jitter = np.random.default_rng(0).uniform(-0.25, 0.25, len(rows))
        return ruler.place(np.where(x.max(axis=1) == 1, x.argmax(axis=1) + jitter, np.nan))

    def _span_errors(self, largest: float) -> None:
        """The axis moves only once the errors have outgrown it or shrunk far within it."""
        target = self.snapshot.dataset.encoding.targets[self.targets.value]
        largest = min(max(largest, 1e-12 * (target.high - target.low)), 1e150)
        if not 0.55 * self._reach < largest <= self._reach:
            self._reach = reach = 1.15 * largest
            self._y = self.plot.span("y", tr("Label − prediction"), -reach, reach)

    def _span_predictions(self, predicted: Array) -> None:
        target = self.snapshot.dataset.encoding.targets[self.targets.value]
        low, high = predicted.min(initial=target.low), predicted.max(initial=target.high)
        first, last = self._covered
        slack = 0.05 * (last - first)
        if not (first - slack <= low and high <= last + slack and high - low > 14 * slack):
            self._covered = low, high
            self._x = self.plot.span("x", tr("Predicted {name}", name=caption(target)), low, high)

    def _align(self) -> None:
        self.histogram.set_home("y", *self.plot.box.viewRange()[1])


def _outline(heights: Array) -> Array:
    """The share of rows in each bar, twice over, between two zeros."""
    shares = np.histogram(heights, EDGES)[0] / max(len(heights), 1)
    return np.concatenate([[0], np.repeat(shares, 2), [0]])
