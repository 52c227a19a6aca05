"""What is known about the surface of a line: where its valley runs, and its lowest point."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from ...arrays import Array
from ...network.start import spread
from .landscape import Landscape
from .planes import Plane, pair_plane

ROUNDS = 40
PROBES = 48
GOLDEN_ANGLE = np.pi * (3 - 5**0.5)

_KNOWN: WeakKeyDictionary[Landscape, Array | None] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Valley:
    """The lines through the mean of the rows. Far from x = 0 they make a very narrow valley."""

    floor: Array  # the place of the least-squares line
    along: Array  # the move that tilts it by the spread of the labels
    width: float  # the move in b that lifts it by as much

    def b_at(self, w: Array) -> Array:
        return self.floor[1] + (w - self.floor[0]) * (self.along[1] / self.along[0])

    @property
    def reach(self) -> Array:
        """How far to look on each side of the floor, to see the valley's shape."""
        return np.array([self.along[0], np.hypot(self.along[1], self.width)])


def valley_of(landscape: Landscape, plane: Plane) -> Valley:
    x, y = (side[:, :1] for side in landscape.scaled)
    run, rise = spread(x)[0], spread(y)[0]
    w = np.mean((x - x.mean()) * (y - y.mean())) / run**2
    floor = plane.place(np.array([w, y.mean() - w * x.mean()]))
    along = plane.reader @ np.array([1, -x.mean()]) * (rise / run)
    return Valley(floor, along, plane.reader[1, 1] * rise)


def best_line(landscape: Landscape) -> Array | None:
    """θ at the minimum. There is none if x never varies, or if the loss falls for ever."""
    if landscape not in _KNOWN:
        _KNOWN[landscape] = _search(landscape) if np.ptp(landscape.scaled[0][:, 0]) else None
    return _KNOWN[landscape]


def _search(landscape: Landscape) -> Array | None:
    plane = pair_plane(np.zeros(2), (0, 1))
    valley = valley_of(landscape, plane)
    if landscape.training.loss in ("mse", "half-mse"):
        return valley.floor
    # A typed loss need not be smooth, so probe a disc that shrinks round the best place so far.
    best, radius, turn = valley.floor, 1.0, np.arange(PROBES)
    for count in range(ROUNDS):
        disc = np.sqrt(turn / PROBES) * np.exp(1j * (GOLDEN_ANGLE * turn + count)) * radius
        places = best + np.outer(disc.real, valley.along) + np.outer(disc.imag, (0, valley.width))
        losses = landscape.losses(plane, places)
        if np.isnan(losses).all():
            return None
        winner = int(np.nanargmin(losses))
        best, radius = places[winner], radius * (1.5 if winner > 0.6 * PROBES else 0.55)
        if radius < 1e-5:
            break
    return best if radius < 1e-2 else None
