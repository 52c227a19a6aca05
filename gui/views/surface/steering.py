"""Sets the parameters from a place on the surface, as fast as the worker can follow."""

from PySide6.QtCore import QObject

from engine.analysis.surface.planes import Plane
from engine.arrays import Array
from engine.model import Model
from engine.session import by_hand
from engine.session.session import Session
from gui.link import Link


class Steering(QObject):
    """One command is under way at a time. Of the places that come meanwhile, the last wins."""

    def __init__(self, link: Link, parent: QObject) -> None:
        super().__init__(parent)
        self._link = link
        self._next: tuple[Plane, Array] | None = None
        self._released = False
        link.changed.connect(self._send)

    def point(self, plane: Plane, place: Array) -> None:
        self._next = plane, place
        self._send()

    def release(self) -> None:
        """The next place begins a new step of undo."""
        self._released = True
        self._send()

    def _send(self) -> None:
        link = self._link
        if self._next and link.settled:
            link.do(_move, link.snapshot.model, *self._next)
            self._next = None
        if self._released and not self._next:
            self._released = False
            link.do(Session.end_gesture)


def _move(session: Session, model: Model, plane: Plane, place: Array) -> None:
    if len(plane.theta) == model.network.parameters:  # the network may have changed meanwhile
        moved = Model(model.network, plane.theta_at(place), model.encoding)
        by_hand.set_parameters(session, moved.raw_theta())
