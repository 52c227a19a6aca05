"""A series: what happened and what was predicted from the rows before, against time."""

from collections.abc import Callable

import numpy as np

from engine.analysis.scores import affordable
from engine.arrays import Array, Rows
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui import theme
from gui.link import Link
from gui.views.fit.band import Band
from gui.views.fit.form import FitForm
from gui.views.points import ringed_rows, row_keys
from gui.widgets.dots import Dots
from gui.widgets.layout import column
from gui.widgets.legend import Key
from gui.widgets.marks import Line
from gui.widgets.plot import Plot

AT_FIRST = 120  # rows in sight: few enough to tell the days of a week apart
MOST = 1200


class SeriesFit(FitForm):
    """It opens on the border between the training and the held-out rows."""

    shape = "series"

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        colors = theme.colors
        self.plot = Plot(tr("Actual and predicted values against time"))
        self.plot.box.setMouseEnabled(True, False)
        self.band = self.plot.add(Band(), 0)
        self._actual = self.plot.add(Line(colors.border), 1, still=True)
        self._train = self.plot.add(Dots(colors.train, 6), 2, still=True)
        self._held = self.plot.add(Dots(colors.held, 6, hollow=True), 2, still=True)
        self._batch = self.plot.add(Dots(theme.faded(colors.ink, 0.8), 11, hollow=True), 3)
        self.line = self.plot.add(Line(colors.accent, 1.8), 4)
        self.plot.roamed.connect(self.refresh)
        self.setLayout(column(self.strip, self.plot, gap=0))

    def prepare(self, snapshot: Snapshot) -> None:
        dataset, time = snapshot.dataset, snapshot.dataset.encoding.time
        rows = np.concatenate([dataset.train, dataset.held])
        moments = time.values(dataset.table) if time else np.arange(1.0, dataset.table.rows + 1)
        self._rows = rows[np.argsort(moments[rows], kind="stable")]
        self._is_held = np.zeros(dataset.table.rows, bool)
        self._is_held[dataset.held] = True
        first, last = moments[self._rows[[0, -1]]]
        title = time.title if time else tr("Row")
        ruler = self.plot.span("x", title, first, last, "date" if time else "number")
        self._moments, self._in_order = ruler.place(moments), ruler.place(moments[self._rows])
        end = min(len(dataset.train) + AT_FIRST // 2, len(rows))
        left, right = self._in_order[[max(end - AT_FIRST, 0), end - 1]]
        self.plot.set_home("x", left - 0.02 * (right - left), right + 0.02 * (right - left))
        target = dataset.encoding.targets[self.target]
        self._y = self.plot.span_variable("y", target, dataset.y[rows, self.target])
        self._shown: Rows = np.empty(0, int)

    def measure(self, snapshot: Snapshot) -> Callable[[], tuple[Rows, int, Array, float | None]]:
        model, x, margin = snapshot.model, snapshot.dataset.x, self.margin(snapshot)
        start, end = np.searchsorted(self._in_order, self.plot.box.viewRange()[0])
        stride = 1 + (end - start) // affordable(model, 1e9, MOST)
        rows = self._rows[max(start - 1, 0) : end + 1 : stride]
        return lambda: (rows, stride, model.predict(x[rows]), margin())

    def draw(self, result: tuple[Rows, int, Array, float | None]) -> None:
        rows, stride, predicted, margin = result
        colors, y = theme.colors, predicted[:, self.target]
        if not np.array_equal(rows, self._shown):
            self._shown, held = rows, self._is_held[rows]
            self._actual.set(*self._places(rows))
            self._train.set(*self._places(rows[~held]))
            self._held.set(*self._places(rows[held]))
        self.line.width = 1.8 if len(rows) < 300 else 1
        self.line.set(self._moments[rows], self._y.place(y))
        self._batch.set(*self._places(ringed_rows(self.snapshot)))
        self.band.around(self._moments[rows], y, margin, self._y)
        keys = [Key(tr("Predicted"), colors.accent, "line"), *row_keys(self.snapshot.dataset)]
        keys += self.band.keys()
        if stride > 1:
            keys.append(Key(tr("One row in {count}", count=stride)))
        elif len(rows) < len(self._rows):
            keys.append(Key(tr("Drag or scroll to see more")))
        self.legend.display(*keys)

    def _places(self, rows: Rows) -> tuple[Array, Array]:
        return self._moments[rows], self._y.place(self.snapshot.dataset.y[rows, self.target])
