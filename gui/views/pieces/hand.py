"""The mouse on the pieces: pointing lights one, a click chooses it, and a drag changes it."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QObject, QPoint, Qt, Signal
from PySide6.QtWidgets import QToolTip

from engine.analysis.pieces import Handle, Pieces
from engine.arrays import Array
from engine.session.by_hand import change_parameters
from engine.session.session import Session
from gui import theme
from gui.link import Link
from gui.views.pieces.canvas import Canvas

HANDLE_REACH, CURVE_REACH = 12, 5  # pixels
UP, ACROSS = Qt.CursorShape.SizeVerCursor, Qt.CursorShape.SizeHorCursor
CURSORS = {"constant": UP, "height": UP, "shift": ACROSS, "slope": ACROSS}
BY_CURVE: tuple[Handle, ...] = "shift", "height"


@dataclass(frozen=True)
class Hold:
    pieces: Pieces  # as they were when it was taken
    piece: int
    handle: Handle
    x: float  # of the handle, in the data's units
    origin: QPoint


class Hand(QObject):
    picked = Signal(int)

    def __init__(self, link: Link, canvas: Canvas) -> None:
        super().__init__(canvas.plot)
        self._link, self._canvas = link, canvas
        self._hold: Hold | None = None
        self._waiting: dict[int, float] = {}  # the newest values, not yet sent
        self._pointed: int | None = None
        canvas.plot.hovered.connect(self._hover)
        canvas.plot.pulled.connect(self._pull)
        canvas.plot.released.connect(self._release)
        link.changed.connect(self._send)

    def take(self, point: QPoint) -> bool:
        """A piece that is taken by its curve shifts, or if it cannot, grows."""
        canvas, handle = self._canvas, self._handle_at(point)
        if handle is None and (piece := self._piece_at(point)) is not None:
            self.picked.emit(piece)
            handle = next((one for one in BY_CURVE if one in canvas.handles), None)
        elif handle is None:
            return False
        if canvas.pieces and handle:
            x = canvas.handles[handle][0]
            self._hold = Hold(canvas.pieces, canvas.selected, handle, x, point)
        return True

    def _pull(self, point: QPoint) -> None:
        hold, canvas = self._hold, self._canvas
        if not hold or (point - hold.origin).manhattanLength() < 2:
            return
        if self._link.training:
            self._link.set_training(False)
        move = canvas.plot.place_of(point) - canvas.plot.place_of(hold.origin)
        dx, dy = move.x() * canvas.x.unit, move.y() * canvas.y.unit
        self._waiting = hold.pieces.dragged(hold.piece, hold.handle, hold.x, dx, dy)
        self._send()

    def _send(self) -> None:
        """One change at a time, so that a slow network does not fall behind the mouse."""
        if self._link.settled:
            self._flush()

    def _flush(self) -> None:
        if self._hold and self._waiting:
            self._link.do(change_parameters, self._hold.pieces.network, self._waiting)
        self._waiting = {}

    def _release(self) -> None:
        self._flush()
        self._hold = None
        self._link.do(Session.end_gesture)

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
            self._link.neuron_lit.emit(None if piece is None or last < 0 else (last, piece))

    def _handle_at(self, point: QPoint) -> Handle | None:
        canvas = self._canvas
        if not canvas.pieces:
            return None
        distances = {
            handle: (canvas.pixel_of(*place) - point).manhattanLength()
            for handle, place in canvas.handles.items()
        }
        nearest = min(distances, key=distances.__getitem__)
        if distances[nearest] <= theme.px(HANDLE_REACH):
            return nearest
        on_line = abs(canvas.plot.pixel_of(0, canvas.constant.value()).y() - point.y()) < 4
        return "constant" if on_line and self._piece_at(point) is None else None

    def _piece_at(self, point: QPoint) -> int | None:
        """Of curves that lie on one another, the chosen one."""
        canvas = self._canvas
        place, pixel = canvas.plot.place_of(point), canvas.plot.box.viewPixelSize()
        distances = {
            piece: _distance((line.points - (place.x(), place.y())) / pixel)
            for piece, line in canvas.curves.items()
        }
        if canvas.selected in distances:
            distances[canvas.selected] -= 1
        nearest = min(distances, key=distances.__getitem__, default=None)
        close = canvas.pieces and nearest is not None and distances[nearest] <= CURVE_REACH
        return nearest if close else None


def _distance(corners: Array) -> float:
    """From the origin to the line through these points."""
    starts, sides = corners[:-1], np.diff(corners, axis=0)
    along = -(starts * sides).sum(axis=1) / ((sides**2).sum(axis=1) + 1e-12)
    return np.hypot(*(starts + along.clip(0, 1)[:, None] * sides).T).min(initial=np.inf)
