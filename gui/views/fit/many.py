"""Many inputs: predictions against labels, beside slices of the function along each input."""

from collections.abc import Callable
from typing import Any

import numpy as np

from engine.analysis.scores import affordable, confusion
from engine.analysis.slices import slice_order, slices
from engine.data.dataset import sample
from engine.session.snapshot import Snapshot
from engine.text import number, tr
from gui import theme
from gui.link import Link
from gui.views.confusion import ConfusionMatrix
from gui.views.fit.form import FitForm
from gui.views.fit.slices import Slices
from gui.views.points import Points, ringed_rows, row_keys
from gui.widgets.axis import caption, reading
from gui.widgets.layout import Readout, column, row, scrolling
from gui.widgets.legend import Key
from gui.widgets.marks import Line
from gui.widgets.plot import Plot


class ManyFit(FitForm):
    shape = "many"

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self.plot = Plot(tr("Predictions against labels"))
        self.points = Points(self.plot, link, still=False)
        self.plot.add(Line(theme.colors.faint), 0).set([-20, 20], [-20, 20])
        self.matrix = ConfusionMatrix()
        self.slices = Slices()
        self.slices.moved.connect(self.refresh)
        self.answer = Readout(theme.colors.accent, size=12, bold=True)
        area = scrolling(self.slices)
        area.verticalScrollBar().valueChanged.connect(self.refresh)
        panes = row(self.plot, self.matrix, column(self.answer, area, gap=2), gap=4)
        for index in range(3):
            panes.setStretch(index, 1)
        self.setLayout(column(self.strip, panes, gap=0))

    def prepare(self, snapshot: Snapshot) -> None:
        dataset, encoding = snapshot.dataset, snapshot.dataset.encoding
        target, classes = encoding.targets[self.target], encoding.classes
        self.plot.setVisible(snapshot.has_data and not classes)
        self.matrix.setVisible(snapshot.has_data and bool(classes))
        self.slices.prepare(encoding, self.target, slice_order(dataset, self.target))
        if classes:
            self._rows = sample(dataset.held if len(dataset.held) else dataset.train, 1000)
            self._keys = [Key(c, theme.colors.nth(i), "line") for i, c in enumerate(classes[:12])]
            side = tr("Held-out rows") if len(dataset.held) else tr("Training rows")
            self.matrix.prepare(classes, side)
            return
        self._rows = self.points.choose(dataset, affordable(snapshot.model, 1e9, 1600))
        self._ruler = self.plot.span_variable("x", target, dataset.y[self._rows, self.target])
        self.plot.y_axis.measure(tr("Predicted {name}", name=caption(target)), self._ruler)
        self.plot.set_home("y", -0.06, 1.06)
        self._keys = row_keys(dataset)

    def measure(self, snapshot: Snapshot) -> Callable[[], tuple[Any, ...]]:
        model, x = snapshot.model, snapshot.dataset.x
        rows = self._rows
        if not model.encoding.classes:
            rows = np.concatenate([rows, ringed_rows(snapshot)])
        point, which = self.slices.point.copy(), self.slices.in_sight()
        margin = self.margin(snapshot)
        return lambda: (rows, model.predict(x[rows]), which, slices(model, point, which), margin())

    def draw(self, result: tuple[Any, ...]) -> None:
        rows, predicted, which, (at_point, *curves), margin = result
        dataset = self.snapshot.dataset
        target, classes = dataset.encoding.targets[self.target], dataset.encoding.classes
        self.slices.display(dict(zip(which, curves, strict=True)), margin)
        if classes:
            self.matrix.display(confusion(predicted, dataset.y[rows]))
            chances = np.nan_to_num(at_point[0])
            answer = f"{classes[chances.argmax()]} ({chances.max():.0%})"
            self.legend.display(*self._keys)
        else:
            x = self._ruler.place(dataset.y[rows, self.target])
            y, count = self._ruler.place(predicted[:, self.target]), len(self._rows)
            self.points.place(x[:count], y[:count])
            self.points.batch.set(x[count:], y[count:])
            answer = reading(target, at_point[0, self.target])
            answer += "" if margin is None else f" ± {number(margin, 3)}"
            self.legend.display(*self._keys, *self.points.batch_key(), *self.points.sample_key())
        self.answer.display(tr("At the marked values: {answer}", answer=answer))
