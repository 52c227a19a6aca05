"""Two inputs: the function as a heat map, or as the regions of the classes."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QRectF

from engine.analysis.scores import affordable
from engine.analysis.slices import grid
from engine.arrays import Array
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui import theme
from gui.link import Link
from gui.views.fit.form import FitForm
from gui.views.points import Points, ringed_rows, row_keys
from gui.widgets.axis import Ruler, caption, reading
from gui.widgets.layout import column
from gui.widgets.legend import Key
from gui.widgets.marks import Area
from gui.widgets.picture import Picture, heat_colors, rgb, shades_of
from gui.widgets.plot import Plot


class PlaneFit(FitForm):
    shape = "plane"

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self.plot = Plot(tr("The fitted function over the data"))
        self.points = Points(self.plot, link)
        self.picture = self.plot.add(Picture(), -2)
        self._outside = self.plot.add(Area(theme.faded(theme.colors.card, 0.5)), -1)
        self.plot.roamed.connect(self.refresh)
        self.setLayout(column(self.strip, self.plot, gap=0))

    def prepare(self, snapshot: Snapshot) -> None:
        dataset, colors = snapshot.dataset, theme.colors
        (across, up), classes = dataset.encoding.inputs, dataset.encoding.classes
        rows = self.points.choose(dataset)
        self._x = self.plot.span_variable("x", across, dataset.x[rows, 0])
        self._y = self.plot.span_variable("y", up, dataset.x[rows, 1])
        if classes:
            palette = list(colors.series)
            shades = dataset.y[rows].argmax(axis=1) % len(palette)
            self._keys = [Key(name, colors.nth(i), "dot") for i, name in enumerate(classes[:12])]
        else:
            target = dataset.encoding.targets[self.target]
            self._heat = Ruler.over(target.low, target.high)
            palette = [f"#{r:02x}{g:02x}{b:02x}" for r, g, b in heat_colors()]
            shades = shades_of(self._heat.place(dataset.y[rows, self.target]))
            middle = (target.low + target.high) / 2
            self._keys = [Key(caption(target))] + [
                Key(reading(target, value), palette[shades_of(self._heat.place(value))], "area")
                for value in (target.low, middle, target.high)
            ]
        self.points.paint_by(palette, shades, outlined=True)
        self.points.place(*self._places(rows))
        self._keys += row_keys(dataset, colors.muted)
        x0, x1 = self._x.place([across.low, across.high])
        y0, y1 = self._y.place([up.low, up.high])
        far = 1e4  # a frame: once round the outside, and once round the training range
        self._outside.set(
            [-far, far, far, -far, -far, x0, x1, x1, x0, x0],
            [-far, -far, far, far, -far, y0, y0, y1, y1, y0],
        )

    def measure(self, snapshot: Snapshot) -> Callable[[], tuple[QRectF, Array]]:
        model, target, box = snapshot.model, self.target, self.plot.box.viewRect()
        side = int(affordable(model, 3e8, 48**2 if snapshot.busy else 112**2) ** 0.5)
        centres = (np.arange(side) + 0.5) / side
        xs = self._x.value(box.left() + box.width() * centres)
        ys = self._y.value(box.top() + box.height() * centres)
        classes = model.encoding.classes
        paper = rgb(theme.colors.card)
        inks = np.array([rgb(theme.colors.nth(i)) for i in range(len(classes))])
        heat = None if classes else self._heat

        def job() -> tuple[QRectF, Array]:
            y = np.nan_to_num(model.predict(grid(xs, ys)))
            if heat:
                colors = paper + 0.8 * (heat_colors()[shades_of(heat.place(y[:, target]))] - paper)
            else:  # the surer the class, the deeper its colour
                sureness = (y.max(axis=1) - 1 / len(inks)) / (1 - 1 / len(inks))
                colors = paper + 0.36 * sureness[:, None] * (inks[y.argmax(axis=1)] - paper)
            return box, colors.reshape(side, side, 3)

        return job

    def draw(self, result: tuple[QRectF, Array]) -> None:
        self.picture.cover(*result)
        self.points.batch.set(*self._places(ringed_rows(self.snapshot)))
        self.legend.display(*self._keys, *self.points.batch_key(), *self.points.sample_key())

    def _places(self, rows: Array) -> tuple[Array, Array]:
        x = self.snapshot.dataset.x[rows]
        return self._x.place(x[:, 0]), self._y.place(x[:, 1])
