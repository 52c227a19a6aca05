"""The plot of the pieces, their constant and their sum, and dragging them with the mouse."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QObject, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QToolTip

from engine.analysis.pieces import Handle, Pieces
from engine.arrays import Array
from engine.data.dataset import Dataset
from engine.data.encoding import Encoding, Variable, places
from engine.session.edits import change_parameters
from engine.session.session import Session
from engine.text import number, tr
from gui import theme
from gui.controller import SessionController
from gui.plotting.axis import axis_title
from gui.plotting.data_points import DataPoints
from gui.plotting.items import LineItem, PointsItem, horizontal_line, polygon
from gui.plotting.legend import Legend, LegendEntry
from gui.plotting.plot import DragPlot

MAX_PIECES = 12  # pieces drawn on their own, besides the selected and the hovered one
COLOR_ORDER = 2, 3, 5, 6, 0, 4, 1
CLASS_SCORE = 5.0  # the height at which the rows of a class are drawn; the others are at minus this
HANDLE_HIT_RADIUS, CURVE_HIT_RADIUS = 12, 5  # pixels
UP, ACROSS = Qt.CursorShape.SizeVerCursor, Qt.CursorShape.SizeHorCursor
CURSORS = {"constant": UP, "height": UP, "shift": ACROSS, "slope": ACROSS}
CURVE_HANDLES: tuple[Handle, ...] = "shift", "height"


class PiecesPlot:
    """Pieces stand on zero. Where the data lies far from it, they stand on `floor` instead."""

    def __init__(self, controller: SessionController, on_press: Callable[[QPoint], bool]) -> None:
        colors = theme.colors
        self.pieces: Pieces | None = None
        self.encoding: Encoding | None = None
        self.selected = 0
        self.hovered: int | None = None
        self.curves: dict[int, LineItem] = {}  # of the visible pieces
        self.handles: dict[Handle, tuple[float, float]] = {}  # in the data's units
        self.plot = plot = DragPlot(tr("The pieces of the function, and their sum"), on_press)
        plot.view_box.setMouseEnabled(False, True)
        self.legend = Legend(controller, "pieces")
        self.legend.toggled.connect(self.draw)
        plot.range_changed.connect(self.draw)
        self.points = DataPoints(plot, controller, opacity=0.6)
        self._zero_line = plot.add(horizontal_line(colors.border, dashed=False), 0)
        self.constant = plot.add(horizontal_line(colors.foreground), 4)
        self.rest = plot.add(LineItem(colors.faint, 1.4), 4)
        self._lines = [plot.add(LineItem(colors.faint), 5) for _ in range(MAX_PIECES + 2)]
        self.total = plot.add(LineItem(colors.accent, 2.8), 6)
        self._handles_item = plot.add(HandlesItem(), 8)

    def prepare(self, dataset: Dataset, which: int, output: int) -> None:
        self.pieces, self.encoding = None, dataset.encoding
        variable = dataset.encoding.inputs[which]
        rows = self.points.choose(dataset)
        features = dataset.x[rows, places(dataset.encoding.inputs)[which]]
        if variable.categories:
            x = features.argmax(axis=1)
            self.x = self.plot.set_axis("x", _numbered(variable), 0, variable.width - 1)
        else:
            x = features[:, 0]
            self.x = self.plot.set_variable_axis("x", variable, x[:0])
        self.plot.set_default_range("x", -0.04, 1.04)
        y = self._set_y_axis(dataset.encoding, output, dataset.y[rows, output])
        self.points.set_positions(self.x.to_plot(x), self.y.to_plot(y))
        self._zero_line.setPos(float(self.y.to_plot(self.floor)))

    def draw(self) -> None:
        if not (pieces := self.pieces):
            return
        marked = [i for i in (self.selected, self.hovered) if i is not None and i < pieces.count]
        shown = sorted({*pieces.largest(MAX_PIECES).tolist(), *marked})
        x = self.x.to_plot(pieces.section.values)
        self.curves = dict(zip(shown, self._lines, strict=False))
        for piece, line in self.curves.items():
            self._style(line, piece, crowded=len(shown) > 4)
            line.set(x, self.y.to_plot(self.floor + pieces.heights[piece]))
        for line in (*self._lines[len(shown) :], self.rest):
            line.clear()
        if len(shown) < pieces.count:
            self.rest.set(x, self.y.to_plot(self.floor + pieces.without(np.array(shown))))
        self.total.set(x, self.y.to_plot(pieces.total))
        self.constant.setPos(float(np.nan_to_num(self.y.to_plot(pieces.constant))))
        self.legend.display(*self._legend_entries(pieces))
        self._place_handles(pieces)

    def _legend_entries(self, pieces: Pieces) -> list[LegendEntry]:
        colors, own = theme.colors, self.curves.get(self.selected, self._lines[0])
        name = tr("Piece {number}", number=self.selected + 1) if pieces.network.layers else "w·x"
        keys = [
            LegendEntry(tr("Sum"), colors.accent, "line", "sum", (self.total,)),
            LegendEntry(tr("Constant"), colors.foreground, "dash", "constant", (self.constant,)),
            LegendEntry(name, _color(self.selected), "line", "piece", (own,)),
        ]
        if len(self.curves) > 1:
            lines = tuple(line for line in self._lines if line is not own)
            keys.append(LegendEntry(tr("Other pieces"), colors.muted, "line", "others", lines))
        if count := pieces.count - len(self.curves):
            text = tr("The other {count:,}", count=count)
            keys.append(LegendEntry(text, colors.faint, "line", "rest", (self.rest,)))
        if self.floor:
            keys.append(LegendEntry(tr("Pieces drawn from {level}", level=number(self.floor, 12))))
        if self.encoding and self.encoding.classes:
            keys.append(LegendEntry(tr("Rows of this class are at the top")))
        return keys + self.points.split_legend() + self.points.sample_legend()

    def map_to_widget(self, x: float, y: float) -> QPoint:
        """The data's units → widget pixels. A point outside the view is clamped to its edge."""
        return self.plot.map_to_widget(*self._clamp_to_view(x, y))

    def _set_y_axis(self, encoding: Encoding, output: int, labels: Array) -> Array:
        """Returns the heights of the rows."""
        if encoding.classes:
            title = tr("Score of {name}", name=encoding.classes[output])
            low, high, labels = -CLASS_SCORE, CLASS_SCORE, CLASS_SCORE * (2 * labels - 1)
        else:
            target = encoding.targets[output]
            title, low, high = axis_title(target), target.low, target.high
        extent = (high - low) or 1.0
        near = low < extent and high > -extent
        self.floor = 0.0 if near else round((low + high) / 2, 1 - math.ceil(math.log10(extent)))
        # A piece may well rise or fall by most of the data's height.
        room = max(0.8 * extent - max(low - self.floor, self.floor - high, 0), 0.2 * extent)
        bottom = min(low - 0.2 * extent, self.floor - room)
        top = max(high + 0.2 * extent, self.floor + room)
        self.y = self.plot.set_axis("y", title, bottom, top)
        return labels

    def _style(self, line: LineItem, piece: int, *, crowded: bool) -> None:
        strong = piece == (self.selected if self.hovered is None else self.hovered)
        dimmed = self.hovered is not None and not strong
        line.color = theme.with_alpha(_color(piece), 0.3 if dimmed else 1)
        line.width = 2.4 if strong else 1 if crowded else 1.6

    def _place_handles(self, pieces: Pieces) -> None:
        bottom, top = (
            self.y.to_data(edge) - self.floor for edge in self.plot.view_box.viewRange()[1]
        )
        own = pieces.handles(self.selected, (bottom, top))
        own = {} if "piece" in self.legend.hidden else own
        self.handles = {handle: (x, self.floor + y) for handle, (x, y) in own.items()}
        if self.constant.isVisible():
            self.handles["constant"] = self.x.to_data(-0.02), pieces.constant
        self._handles_item.color, self._handles_item.handles = (
            _color(self.selected),
            list(self.handles),
        )
        self._handles_item.set(
            *np.reshape([self._clamp_to_view(*one) for one in self.handles.values()], (-1, 2)).T
        )

    def _clamp_to_view(self, x: float, y: float) -> tuple[float, float]:
        bottom, top = self.plot.view_box.viewRange()[1]
        inset = 0.03 * (top - bottom)
        height = np.clip(np.nan_to_num(self.y.to_plot(y)), bottom + inset, top - inset)
        return float(self.x.to_plot(x)), float(height)


class HandlesItem(PointsItem):
    """A circle shifts, a diamond turns, and a square lifts."""

    color, in_figures = "", False
    handles: list[Handle]

    def paint_pixels(self, painter: QPainter, pixels: Array) -> None:
        r = 4.5 * theme.scale
        painter.setBrush(QColor(theme.colors.card))
        for handle, centre in zip(self.handles, pixels, strict=False):
            color = theme.colors.foreground if handle == "constant" else self.color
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


@dataclass(frozen=True)
class _PieceDrag:
    pieces: Pieces  # as they were when the drag began
    piece: int
    handle: Handle
    x: float  # of the handle, in the data's units
    origin: QPoint


class PieceDragger(QObject):
    picked = Signal(int)

    def __init__(self, controller: SessionController, canvas: PiecesPlot) -> None:
        super().__init__(canvas.plot)
        self._controller, self._canvas = controller, canvas
        self._drag: _PieceDrag | None = None
        self._waiting: dict[int, float] = {}  # the newest values, not yet sent
        self._pointed: int | None = None
        canvas.plot.hovered.connect(self._hover)
        canvas.plot.dragged.connect(self._drag_to)
        canvas.plot.released.connect(self._release)
        controller.changed.connect(self._send)

    def start_drag(self, point: QPoint) -> bool:
        """A piece that is dragged by its curve shifts, or if it cannot, grows."""
        canvas, handle = self._canvas, self._handle_at(point)
        if handle is None and (piece := self._piece_at(point)) is not None:
            self.picked.emit(piece)
            handle = next((one for one in CURVE_HANDLES if one in canvas.handles), None)
        elif handle is None:
            return False
        if canvas.pieces and handle:
            x = canvas.handles[handle][0]
            self._drag = _PieceDrag(canvas.pieces, canvas.selected, handle, x, point)
        return True

    def _drag_to(self, point: QPoint) -> None:
        drag, canvas = self._drag, self._canvas
        if not drag or (point - drag.origin).manhattanLength() < 2:
            return
        if self._controller.training:
            self._controller.set_training(False)
        move = canvas.plot.map_to_plot(point) - canvas.plot.map_to_plot(drag.origin)
        dx, dy = move.x() * canvas.x.unit, move.y() * canvas.y.unit
        self._waiting = drag.pieces.dragged(drag.piece, drag.handle, drag.x, dx, dy)
        self._send()

    def _send(self) -> None:
        """One change at a time, so that a slow network does not fall behind the mouse."""
        if self._controller.settled:
            self._flush()

    def _flush(self) -> None:
        if self._drag and self._waiting:
            self._controller.do(change_parameters, self._drag.pieces.network, self._waiting)
        self._waiting = {}

    def _release(self) -> None:
        self._flush()
        self._drag = None
        self._controller.do(Session.end_gesture)

    def _hover(self, point: QPoint | None) -> None:
        canvas = self._canvas
        handle = None if point is None else self._handle_at(point)
        piece = None if point is None or handle else self._piece_at(point)
        if handle or piece is not None:
            QToolTip.hideText()  # of a row beneath
            canvas.plot.viewport().setCursor(
                CURSORS[handle] if handle else Qt.CursorShape.OpenHandCursor
            )
        if piece != self._pointed and canvas.pieces:
            self._pointed, last = piece, len(canvas.pieces.network.layers) - 1
            self._controller.neuron_hovered.emit(
                None if piece is None or last < 0 else (last, piece)
            )

    def _handle_at(self, point: QPoint) -> Handle | None:
        canvas = self._canvas
        if not (canvas.pieces and canvas.handles):
            return None
        distances = {
            handle: (canvas.map_to_widget(*position) - point).manhattanLength()
            for handle, position in canvas.handles.items()
        }
        nearest = min(distances, key=distances.__getitem__)
        if distances[nearest] <= theme.px(HANDLE_HIT_RADIUS):
            return nearest
        on_line = abs(canvas.plot.map_to_widget(0, canvas.constant.value()).y() - point.y()) < 4
        on_line &= canvas.constant.isVisible()
        return "constant" if on_line and self._piece_at(point) is None else None

    def _piece_at(self, point: QPoint) -> int | None:
        """Of curves that lie on one another, the chosen one."""
        canvas = self._canvas
        position, pixel = canvas.plot.map_to_plot(point), canvas.plot.view_box.viewPixelSize()
        distances = {
            piece: _distance((line.points - (position.x(), position.y())) / pixel)
            for piece, line in canvas.curves.items()
            if line.isVisible()
        }
        if canvas.selected in distances:
            distances[canvas.selected] -= 1
        nearest = min(distances, key=distances.__getitem__, default=None)
        close = canvas.pieces and nearest is not None and distances[nearest] <= CURVE_HIT_RADIUS
        return nearest if close else None


def _distance(corners: Array) -> float:
    """From the origin to the line through these points."""
    starts, sides = corners[:-1], np.diff(corners, axis=0)
    along = -(starts * sides).sum(axis=1) / ((sides**2).sum(axis=1) + 1e-12)
    return np.hypot(*(starts + along.clip(0, 1)[:, None] * sides).T).min(initial=np.inf)
