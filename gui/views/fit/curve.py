"""One input: the function as a curve through the points."""

from collections.abc import Callable

import numpy as np

from engine.arrays import Array
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui import theme
from gui.link import Link
from gui.views.fit.band import Band
from gui.views.fit.form import FitForm
from gui.views.points import Points, ringed_rows, row_keys
from gui.widgets.layout import column
from gui.widgets.legend import Key
from gui.widgets.marks import Area, Line
from gui.widgets.plot import Plot

STATIONS = 320
MOST_CLASSES = 16


class CurveFit(FitForm):
    """For classes there is a curve of probability for each, over a lane of its rows."""

    shape = "curve"

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self.plot = Plot(tr("The fitted function over the data"))
        self.points = Points(self.plot, link)
        self.lines: list[Line] = []
        self.band = self.plot.add(Band(), 0)
        shade = theme.faded(theme.colors.faint, 0.12)
        self._outside = [self.plot.add(Area(shade), -1) for _ in range(2)]
        self.plot.roamed.connect(self.refresh)
        self.setLayout(column(self.strip, self.plot, gap=0))

    def prepare(self, snapshot: Snapshot) -> None:
        dataset, colors = snapshot.dataset, theme.colors
        variable, classes = dataset.encoding.inputs[0], dataset.encoding.classes
        rows = self.points.choose(dataset)
        shown = rows[~np.isin(rows, dataset.settings.excluded)]
        self._x = self.plot.span_variable("x", variable, dataset.x[shown, 0])
        if classes:
            self._y = self.plot.span("y", tr("Probability"), 0, 1)
            self.plot.set_home("y", -0.3, 1.06)
            labels = dataset.y.argmax(axis=1)
            self._heights = -0.05 - 0.2 * labels / (len(classes) - 1)
            self.points.paint_by(list(colors.series), labels[rows] % len(colors.series))
        else:
            target = dataset.encoding.targets[self.target]
            self._heights = dataset.y[:, self.target]
            self._y = self.plot.span_variable("y", target, self._heights[shown])
        self.points.place(*self._places(rows))
        for area, edge, far in zip(
            self._outside, (variable.low, variable.high), (-1e4, 1e4), strict=True
        ):
            area.between(np.array([self._x.place(edge), far]), np.full(2, -1e4), np.full(2, 1e4))
        for line in self.lines:
            self.plot.box.removeItem(line)
        palette = [colors.nth(i) for i in range(len(classes[:MOST_CLASSES]))] or [colors.accent]
        self.lines = [self.plot.add(Line(color, 2.6), 4) for color in palette]
        names = classes or [tr("Function")]
        self._keys = [Key(n, color, "line") for n, color in zip(names, palette, strict=False)]
        self._keys += row_keys(dataset, colors.muted if classes else "")

    def measure(self, snapshot: Snapshot) -> Callable[[], tuple[Array, Array, float | None]]:
        model, margin = snapshot.model, self.margin(snapshot)
        left, right = self.plot.box.viewRange()[0]
        x = self._x.value(np.linspace(left, right, STATIONS))
        return lambda: (x, model.predict(x[:, None]), margin())

    def draw(self, result: tuple[Array, Array, float | None]) -> None:
        x, y, margin = result
        x, y = self._x.place(x), y[:, self.target :].T
        for line, heights in zip(self.lines, y, strict=False):
            line.set(x, self._y.place(heights))
        self.points.batch.set(*self._places(ringed_rows(self.snapshot)))
        self.band.around(x, y[0], margin, self._y)
        further = self.points.batch_key() + self.band.keys() + self.points.sample_key()
        self.legend.display(*self._keys, *further)

    def _places(self, rows: Array) -> tuple[Array, Array]:
        return self._x.place(self.snapshot.dataset.x[rows, 0]), self._y.place(self._heights[rows])
