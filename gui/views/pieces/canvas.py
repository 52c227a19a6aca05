"""The picture of the pieces: each as a curve, with the constant and their sum, over the data."""

import math
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPoint, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from engine.analysis.pieces import Handle, Pieces
from engine.arrays import Array
from engine.data.dataset import Dataset
from engine.data.encoding import Encoding, Variable, places
from engine.text import number, tr
from gui import theme
from gui.link import Link
from gui.views.points import Points
from gui.widgets.axis import caption
from gui.widgets.grip import GripPlot
from gui.widgets.legend import Key
from gui.widgets.marks import Line, Mark, level, polygon

MOST = 12  # pieces drawn on their own, besides the chosen and the lit one
COLOR_ORDER = 2, 3, 5, 6, 0, 4, 1
SCORE = 5.0  # the height at which the rows of a class are drawn; the others are at minus this


class Canvas:
    """Pieces stand on zero. Where the data lies far from it, they stand on `floor` instead."""

    def __init__(self, link: Link, grip: Callable[[QPoint], bool]) -> None:
        colors = theme.colors
        self.pieces: Pieces | None = None
        self.encoding: Encoding | None = None
        self.selected = 0
        self.lit: int | None = None
        self.curves: dict[int, Line] = {}  # of the pieces in sight
        self.handles: dict[Handle, tuple[float, float]] = {}  # in the data's units
        self.plot = plot = GripPlot(tr("The pieces of the function, and their sum"), grip)
        plot.box.setMouseEnabled(False, True)
        plot.roamed.connect(self.draw)
        self.points = Points(plot, link)
        self.points.train.setOpacity(0.6)
        self.points.held.setOpacity(0.6)
        self._ground = plot.add(level(colors.border, dashed=False), 0)
        self.constant = plot.add(level(colors.ink), 4)
        self.rest = plot.add(Line(colors.faint, 1.4), 4)
        self._lines = [plot.add(Line(colors.faint), 5) for _ in range(MOST + 2)]
        self.total = plot.add(Line(colors.accent, 2.8), 6)
        self._knobs = plot.add(Knobs(), 8)

    def prepare(self, dataset: Dataset, which: int, output: int) -> None:
        self.pieces, self.encoding = None, dataset.encoding
        variable = dataset.encoding.inputs[which]
        rows = self.points.choose(dataset)
        features = dataset.x[rows, places(dataset.encoding.inputs)[which]]
        if variable.categories:
            x = features.argmax(axis=1)
            self.x = self.plot.span("x", _numbered(variable), 0, variable.width - 1)
        else:
            x = features[:, 0]
            self.x = self.plot.span_variable("x", variable, x[:0])
        self.plot.set_home("x", -0.04, 1.04)
        y = self._span_heights(dataset.encoding, output, dataset.y[rows, output])
        self.points.place(self.x.place(x), self.y.place(y))
        self._ground.setPos(float(self.y.place(self.floor)))

    def draw(self) -> None:
        if not (pieces := self.pieces):
            return
        marked = [i for i in (self.selected, self.lit) if i is not None and i < pieces.count]
        shown = sorted({*pieces.largest(MOST).tolist(), *marked})
        x = self.x.place(pieces.section.values)
        self.curves = dict(zip(shown, self._lines, strict=False))
        for piece, line in self.curves.items():
            self._style(line, piece, crowded=len(shown) > 4)
            line.set(x, self.y.place(self.floor + pieces.heights[piece]))
        for line in (*self._lines[len(shown) :], self.rest):
            line.clear()
        if len(shown) < pieces.count:
            self.rest.set(x, self.y.place(self.floor + pieces.without(np.array(shown))))
        self.total.set(x, self.y.place(pieces.total))
        self.constant.setPos(float(np.nan_to_num(self.y.place(pieces.constant))))
        self._place_handles(pieces)

    def keys(self) -> list[Key]:
        colors, linear = theme.colors, self.pieces and not self.pieces.network.layers
        chosen = "w·x" if linear else tr("Piece {number}", number=self.selected + 1)
        keys = [
            Key(tr("Sum"), colors.accent, "line"),
            Key(tr("Constant"), colors.ink, "dash"),
            Key(chosen, _color(self.selected), "line"),
        ]
        if self.pieces and (others := self.pieces.count - len(self.curves)):
            keys.append(Key(tr("The other {count:,}", count=others), colors.faint, "line"))
        if self.floor:
            keys.append(Key(tr("Pieces drawn from {level}", level=number(self.floor, 12))))
        if self.encoding and self.encoding.classes:
            keys.append(Key(tr("Rows of this class are at the top")))
        return keys + self.points.sample_key()

    def pixel_of(self, x: float, y: float) -> QPoint:
        """The data's units → widget pixels. What is out of sight waits at the edge."""
        return self.plot.pixel_of(*self._in_sight(x, y))

    def _span_heights(self, encoding: Encoding, output: int, labels: Array) -> Array:
        """Returns the heights of the rows."""
        if encoding.classes:
            title = tr("Score of {name}", name=encoding.classes[output])
            low, high, labels = -SCORE, SCORE, SCORE * (2 * labels - 1)
        else:
            target = encoding.targets[output]
            title, low, high = caption(target), target.low, target.high
        extent = (high - low) or 1.0
        near = low < extent and high > -extent
        self.floor = 0.0 if near else round((low + high) / 2, 1 - math.ceil(math.log10(extent)))
        # A piece may well rise or fall by most of the data's height.
        room = max(0.8 * extent - max(low - self.floor, self.floor - high, 0), 0.2 * extent)
        bottom = min(low - 0.2 * extent, self.floor - room)
        top = max(high + 0.2 * extent, self.floor + room)
        self.y = self.plot.span("y", title, bottom, top)
        return labels

    def _style(self, line: Line, piece: int, *, crowded: bool) -> None:
        strong = piece == (self.selected if self.lit is None else self.lit)
        dimmed = self.lit is not None and not strong
        line.color = theme.faded(_color(piece), 0.3 if dimmed else 1)
        line.width = 2.4 if strong else 1 if crowded else 1.6

    def _place_handles(self, pieces: Pieces) -> None:
        bottom, top = (self.y.value(edge) - self.floor for edge in self.plot.box.viewRange()[1])
        own = pieces.handles(self.selected, (bottom, top))
        self.handles = {handle: (x, self.floor + y) for handle, (x, y) in own.items()}
        self.handles["constant"] = self.x.value(-0.02), pieces.constant
        self._knobs.color, self._knobs.handles = _color(self.selected), list(self.handles)
        self._knobs.set(*np.array([self._in_sight(*one) for one in self.handles.values()]).T)

    def _in_sight(self, x: float, y: float) -> tuple[float, float]:
        bottom, top = self.plot.box.viewRange()[1]
        inset = 0.03 * (top - bottom)
        height = np.clip(np.nan_to_num(self.y.place(y)), bottom + inset, top - inset)
        return float(self.x.place(x)), float(height)


class Knobs(Mark):
    """A circle shifts, a diamond turns, and a square lifts."""

    color = ""
    handles: list[Handle]

    def paint_pixels(self, painter: QPainter, pixels: Array) -> None:
        r = 4.5 * theme.scale
        painter.setBrush(QColor(theme.colors.card))
        for handle, centre in zip(self.handles, pixels, strict=False):
            color = theme.colors.ink if handle == "constant" else self.color
            painter.setPen(QPen(QColor(color), 2 * theme.scale))
            if handle == "shift":
                painter.drawEllipse(QPointF(*centre), 1.15 * r, 1.15 * r)
            elif handle == "slope":
                corners = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
                painter.drawPolygon(polygon(centre + 1.35 * r * corners))
            else:
                painter.drawRoundedRect(QRectF(centre[0] - r, centre[1] - r, 2 * r, 2 * r), 1, 1)


def _color(piece: int) -> str:
    """The colours that are like those of the rows come last."""
    return theme.colors.nth(COLOR_ORDER[piece % len(COLOR_ORDER)])


def _numbered(variable: Variable) -> str:
    labels = ", ".join(f"{i} = {label}" for i, label in enumerate(variable.categories[:8]))
    return f"{variable.title}: {labels}"
