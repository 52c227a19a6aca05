"""The rows of the data as points on a plot, which can be inspected and left out."""

from functools import partial
from typing import Literal, NamedTuple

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
from gui.plotting.axis import AxisTransform
from gui.plotting.items import EdgeArrows, ErrorBars, ScatterItem
from gui.plotting.legend import Hideable, LegendEntry, sample_entry
from gui.plotting.plot import Plot

HIT_RADIUS = 9  # pixels from a point within which the mouse is on it
MAX_MARKED = 128  # a larger batch would hide the plot under its rings
CLEAR_RINGS, FAINTEST = 300, 0.4  # beyond so many they fade, down to this opacity


class DataPoints(QObject):
    """Training rows are dots, held-out rows rings, and rows that are left out crosses. Large
    tables are shown by a sample."""

    def __init__(
        self, plot: Plot, controller: SessionController, *, cached: bool = True, opacity: float = 1
    ) -> None:
        super().__init__(plot)
        self.rows: Rows = np.empty(0, int)  # training, then held out, then left out
        self._plot, self._controller, self._opacity = plot, controller, opacity
        self._dataset = controller.snapshot.dataset
        self._ends = (0, 0)
        self._positions = np.empty((0, 2))
        self.train = plot.add(ScatterItem(), 1, cached=cached)
        self.held = plot.add(ScatterItem(hollow=True), 2, cached=cached)
        self.excluded = plot.add(ScatterItem(theme.colors.faint, 8, cross=True), 1)
        self.beyond = plot.add(EdgeArrows(), 5)  # the left-out rows that the axes do not reach
        self.bars: list[ErrorBars] = [plot.add(ErrorBars(), 0.5, cached=cached) for _ in range(2)]
        self.batch = plot.add(batch_rings(), 3)
        plot.hovered.connect(self._hover)
        plot.clicked.connect(self._click)

    @property
    def used(self) -> Rows:
        """The shown rows that are not left out. Only they set the range of an axis."""
        return self.rows[: self._ends[1]]

    def choose(self, dataset: Dataset, limit: int = 4000) -> Rows:
        """Pick the rows to show. `set_positions` then takes one position for each."""
        train, held = sample(dataset.train, limit * 3 // 4), sample(dataset.held, limit // 4)
        excluded = sample(_left_out(dataset), limit // 4)
        self._dataset, self._ends = dataset, (len(train), len(train) + len(held))
        self.rows = np.concatenate([train, held, excluded])
        self._positions = np.empty((0, 2))
        self._bar_ends: tuple[Array, ...] = ()
        self._shades, self._hidden = np.zeros(len(self.rows), int), set[int]()
        self._style(len(train), len(held))
        for bars, color in zip(self.bars, (theme.colors.train, theme.colors.held), strict=True):
            bars.palette = [color]
            bars.clear()
        return self.rows

    def _style(self, train: int, held: int) -> None:
        """The rarer kind lies on top at full strength. Rings take more ink than dots, and so fade
        as they crowd the plot or outnumber the dots."""
        rare, colors = train < held, theme.colors
        size = _point_size(len(self.rows))
        self.train.setZValue(2.5 if rare else 1)
        dots = theme.with_alpha(colors.train, 1 if rare else 0.7)
        self.train.restyle([dots], _point_size(train) if rare else size, outlined=rare)
        self.held.restyle([colors.held], size)
        crowd = held / max(min(train, CLEAR_RINGS), 1)
        self.train.setOpacity(self._opacity)
        self.held.setOpacity(self._opacity * max(max(crowd, 1) ** -0.5, FAINTEST))

    def color_by(self, palette: list[str], shades: Rows, *, outlined: bool = False) -> None:
        """Give each row its own colour, as an index into the palette."""
        self._shades = shades
        train, held, _ = np.split(shades, self._ends)
        ring = self.held.size + 1 if outlined else self.held.size
        self.train.restyle(palette, self.train.size, train, outlined=outlined)
        self.held.restyle(palette, ring, held, outlined=outlined)
        for bars in self.bars:
            bars.palette = palette

    def set_positions(self, x: Array, y: Array) -> None:
        self._positions = np.column_stack([x, y])
        self._place()

    def set_values(
        self, x: Array, y: Array, label: Literal["x", "y", ""] = "y", sigma: Array | None = None
    ) -> None:
        """In the data's units. A row's standard deviation, or `sigma` if the labels have been
        rescaled, is a bar along the axis of the labels."""
        sigma = self.deviations() if sigma is None else sigma
        across, up = self._plot.x_axis.data_transform, self._plot.y_axis.data_transform
        if label and sigma is not None:
            dx, dy = (sigma, 0) if label == "x" else (0, sigma)
            self._bar_ends = tuple(
                np.column_stack([across.to_plot(x + sign * dx), up.to_plot(y + sign * dy)])
                for sign in (-1, 1)
            )
        held = across.holds(x) & up.holds(y)
        self.set_positions(np.where(held, across.to_plot(x), np.nan), up.to_plot(y))

    def deviations(self) -> Array | None:
        column = self._dataset.settings.sigma
        return None if column is None else self._dataset.table.columns[column].values[self.rows]

    def show_shade(self, shade: int, visible: bool) -> None:
        if visible == (shade in self._hidden):
            self._hidden ^= {shade}
            self._place()

    def split_legend(self, color: str = "") -> list[LegendEntry]:
        """`color` is for a plot whose points have colours of their own."""
        train, held = zip((self.train, self.held), self.bars, strict=True)
        entries = split_legend(self._dataset, train, held, color)
        if len(self.rows) > self._ends[1]:
            items = self.excluded, self.beyond
            entries.append(
                LegendEntry(tr("Left out"), theme.colors.faint, "cross", "left-out", items)
            )
        return entries

    def sample_legend(self) -> list[LegendEntry]:
        dataset = self._dataset
        every = len(dataset.train) + len(dataset.held) + len(_left_out(dataset))
        return [sample_entry(len(self.rows))] if len(self.rows) < every else []

    def _shown(self) -> list[Array]:
        """The positions of the three kinds of row. Those of a hidden shade are NaN."""
        positions = self._positions
        if self._hidden:
            hidden = np.isin(self._shades, list(self._hidden))
            positions = np.where(hidden[:, None], np.nan, positions)
        return np.split(positions, self._ends)

    def _place(self) -> None:
        if not len(self._positions) and len(self.rows):
            return
        shown = self._shown()
        for mark, positions in zip((self.train, self.held, self.excluded), shown, strict=True):
            mark.set(*positions.T)
        self._far = (np.abs(shown[2] - 0.5) > 0.56).any(axis=1) & ~np.isnan(shown[2]).any(axis=1)
        self.beyond.set(*shown[2][self._far].T)
        if self._bar_ends:
            parts = (np.split(one, self._ends) for one in (*self._bar_ends, self._shades))
            for bars, positions, low, high, shades in zip(self.bars, shown, *parts, strict=False):
                bars.between(np.where(np.isnan(positions), np.nan, low), high, shades)

    def _row_at(self, point: QPoint | None) -> int | None:
        if point is None or not len(self._positions):
            return None
        shown = [one.copy() for one in self._shown()]
        shown[2][self._far] = self.beyond.tips()
        for mark, positions in zip((self.train, self.held, self.excluded), shown, strict=True):
            positions += 0 if mark.isVisible() else np.nan
        offsets = np.vstack(shown) - self._plot.map_to_plot(point).toTuple()
        offsets /= self._plot.view_box.viewPixelSize()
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
        if row in settings.outliers:
            lines.append(tr("Auto fit left it out, as far from all others."))
        self._plot.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self._plot.show_tooltip(point, lines)

    def _click(self, point: QPoint) -> None:
        row, controller = self._row_at(point), self._controller
        if row is None:
            return
        out = row in _left_out(self._dataset)
        menu = QMenu(self._plot)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        toggle = partial(controller.do, data_edits.exclude_rows, [row], excluded=not out)
        menu.addAction(tr("Bring this row back") if out else tr("Leave this row out"), toggle)
        menu.addAction(tr("Show in the table"), partial(controller.show_row, row))
        menu.popup(self._plot.mapToGlobal(point))


class Shade(NamedTuple):
    """The points of one colour, for a legend to hide."""

    points: DataPoints
    shade: int

    def setVisible(self, visible: bool) -> None:
        self.points.show_shade(self.shade, visible)


def _point_size(count: int) -> int:
    return 7 if count < 600 else 5 if count < 2000 else 4


def _left_out(dataset: Dataset) -> Rows:
    return np.array(sorted({*dataset.settings.excluded, *dataset.settings.outliers}), int)


def batch_rings() -> ScatterItem:
    rings = ScatterItem(theme.with_alpha(theme.colors.foreground, 0.8), 11, hollow=True)
    rings.in_figures = False
    return rings


def marked_batch_rows(snapshot: Snapshot) -> Rows:
    """The rows of the next batch, unless they are all the data, a crowd, or beside the point."""
    batch = snapshot.batch
    crowd = len(batch) == len(snapshot.dataset.train) or len(batch) > 8 * MAX_MARKED
    return batch[:0] if crowd or snapshot.automatic else batch[:MAX_MARKED]


def batch_legend(snapshot: Snapshot, rings: ScatterItem) -> list[LegendEntry]:
    marked, size = len(marked_batch_rows(snapshot)), len(snapshot.batch)
    part = tr("{count:,} of the batch's {size:,}", count=marked, size=size)
    text, color = part if marked < size else tr("Batch"), theme.colors.foreground
    return [LegendEntry(text, color, "ring", "batch", (rings,), in_figures=False)] if marked else []


def unplaced_legend(transform: AxisTransform, predicted: Array) -> list[LegendEntry]:
    """Says so, if a log axis has no place for some of the predictions."""
    count = np.count_nonzero(np.isfinite(predicted) & ~transform.holds(predicted))
    text = tr("{count:,} predicted at or below 0", count=count)
    return [LegendEntry(text, pinned=True)] if count else []


def split_legend(
    dataset: Dataset, train: tuple[Hideable, ...], held: tuple[Hideable, ...], color: str = ""
) -> list[LegendEntry]:
    colors, both = theme.colors, len(dataset.held) > 0
    entries = [
        LegendEntry(
            tr("Training"), color or colors.train, "dot", "training", train, in_figures=both
        ),
        LegendEntry(tr("Held out"), color or colors.held, "ring", "held-out", held),
    ]
    return entries[: bool(len(dataset.train)) + both]
