"""The rows of the data as points on a plot, which can be inspected and left out."""

from functools import partial

import numpy as np
from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtWidgets import QMenu, QToolTip

from engine.arrays import Array, Rows, sample
from engine.data.dataset import Dataset
from engine.session import data_edits
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui import theme
from gui.controller import SessionController
from gui.plotting.items import ScatterItem
from gui.plotting.legend import LegendEntry, sample_entry
from gui.plotting.plot import Plot

HIT_RADIUS = 9  # pixels from a point within which the mouse is on it
MAX_MARKED = 128  # a larger batch would hide the plot under its rings


class DataPoints(QObject):
    """Training rows are dots and held-out rows rings. Large tables are shown by a sample."""

    def __init__(self, plot: Plot, controller: SessionController, *, cached: bool = True) -> None:
        super().__init__(plot)
        self.rows: Rows = np.empty(0, int)  # training, then held out, then left out
        self._plot, self._controller = plot, controller
        self._dataset = controller.snapshot.dataset
        self._ends = (0, 0)
        self._positions = np.empty((0, 2))
        self.train = plot.add(ScatterItem(), 1, cached=cached)
        self.held = plot.add(ScatterItem(hollow=True), 2, cached=cached)
        self.excluded = plot.add(ScatterItem(theme.colors.faint, 8, cross=True), 1)
        self.batch = plot.add(
            ScatterItem(theme.with_alpha(theme.colors.foreground, 0.8), 11, hollow=True), 3
        )
        plot.hovered.connect(self._hover)
        plot.clicked.connect(self._click)

    def choose(self, dataset: Dataset, limit: int = 4000) -> Rows:
        """Pick the rows to show. `set_positions` then takes one position for each."""
        train, held = sample(dataset.train, limit * 3 // 4), sample(dataset.held, limit // 4)
        excluded = sample(np.array(dataset.settings.excluded, int), limit // 4)
        self._dataset, self._ends = dataset, (len(train), len(train) + len(held))
        self.rows = np.concatenate([train, held, excluded])
        self._positions = np.empty((0, 2))
        self.train.setZValue(2.5 if len(train) < len(held) else 1)  # the fewer lie on top
        size = 7 if len(self.rows) < 600 else 5 if len(self.rows) < 2000 else 4
        self.train.restyle([theme.with_alpha(theme.colors.train, 0.7)], size)
        self.held.restyle([theme.colors.held], size)
        return self.rows

    def color_by(self, palette: list[str], shades: Rows, *, outlined: bool = False) -> None:
        """Give each row its own colour, as an index into the palette."""
        train, held, _ = np.split(shades, self._ends)
        ring = self.held.size + 1 if outlined else self.held.size
        self.train.restyle(palette, self.train.size, train, outlined=outlined)
        self.held.restyle(palette, ring, held, outlined=outlined)

    def set_positions(self, x: Array, y: Array) -> None:
        self._positions = np.column_stack([x, y])
        marks = self.train, self.held, self.excluded
        for mark, positions in zip(marks, np.split(self._positions, self._ends), strict=True):
            mark.set(*positions.T)

    def sample_legend(self) -> list[LegendEntry]:
        dataset = self._dataset
        every = len(dataset.train) + len(dataset.held) + len(dataset.settings.excluded)
        return [sample_entry(len(self.rows))] if len(self.rows) < every else []

    def _row_at(self, point: QPoint | None) -> int | None:
        if point is None or not len(self._positions):
            return None
        position = self._plot.map_to_plot(point)
        offsets = (
            self._positions - (position.x(), position.y())
        ) / self._plot.view_box.viewPixelSize()
        distances = np.nan_to_num(np.hypot(*offsets.T), nan=np.inf)
        return int(self.rows[distances.argmin()]) if distances.min() < HIT_RADIUS else None

    def _hover(self, point: QPoint | None) -> None:
        row = self._row_at(point)
        if row is None or point is None:
            self._plot.viewport().unsetCursor()
            QToolTip.hideText()
            return
        table, settings = self._dataset.table, self._dataset.settings
        lines = [tr("Line {line:,}", line=table.lines[row])] + [
            f"{table.title(i)}: {table.columns[i].cell(row)}"
            for i in (settings.targets + settings.inputs)[:7]
        ]
        self._plot.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self._plot.show_tooltip(point, lines)

    def _click(self, point: QPoint) -> None:
        row, controller = self._row_at(point), self._controller
        if row is None:
            return
        out = row in self._dataset.settings.excluded
        menu = QMenu(self._plot)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        toggle = partial(controller.do, data_edits.exclude_rows, [row], excluded=not out)
        menu.addAction(tr("Bring this row back") if out else tr("Leave this row out"), toggle)
        menu.addAction(tr("Show in the table"), partial(controller.show_row, row))
        menu.popup(self._plot.mapToGlobal(point))


def marked_batch_rows(snapshot: Snapshot) -> Rows:
    """The rows of the next batch, unless they are all the data, a crowd, or beside the point."""
    batch = snapshot.batch
    crowd = len(batch) == len(snapshot.dataset.train) or len(batch) > 8 * MAX_MARKED
    return batch[:0] if crowd or snapshot.automatic else batch[:MAX_MARKED]


def batch_legend(snapshot: Snapshot) -> list[LegendEntry]:
    marked, size = len(marked_batch_rows(snapshot)), len(snapshot.batch)
    part = tr("{count:,} of the batch's {size:,}", count=marked, size=size)
    text = part if marked < size else tr("Batch")
    return [LegendEntry(text, theme.colors.foreground, "ring")] if marked else []


def split_legend(dataset: Dataset, color: str = "") -> list[LegendEntry]:
    """`color` is for a plot whose points have colours of their own."""
    colors = theme.colors
    keys = [LegendEntry(tr("Training"), color or colors.train, "dot")] if len(dataset.train) else []
    if len(dataset.held):
        keys.append(LegendEntry(tr("Held out"), color or colors.held, "ring"))
    return keys
