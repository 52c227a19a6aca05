"""The loss on a mesh over a frame, and its contours."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from contourpy import contour_generator

from ...arrays import Array
from .frames import Frame
from .landscape import Landscape
from .line import Valley, best_line, valley_of
from .planes import Plane, is_line

LEVELS = 12
SIDES = (7, 13, 19, 25, 33, 65, 129)  # of a mesh, in points
GLANCE, PATIENCE = 1.5e7, 1e10  # multiplications for the first mesh, and for the last


@dataclass(frozen=True, eq=False)
class Mesh:
    """Evenly spaced columns, whose points crowd round a valley so that it cannot slip between."""

    frame: Frame
    valley: Valley | None

    def places(self, side: int) -> Array:
        """(side, side, 2), by column and then by row."""
        steps = np.linspace(0, 1, side)
        places = self.frame.places(np.stack(np.meshgrid(steps, steps, indexing="ij"), axis=-1))
        if self.valley:
            floor, low, high = self._crowding(self.valley, places[..., 0])
            places[..., 1] = floor + self.valley.width * np.sinh(low + steps * (high - low))
        return places

    def shares(self, places: Array) -> Array:
        """How far along the columns and the rows some places lie, from 0 to 1."""
        shares = self.frame.shares(places)
        if self.valley:
            floor, low, high = self._crowding(self.valley, places[:, 0])
            up = np.arcsinh((places[:, 1] - floor) / self.valley.width)
            shares[:, 1] = (up - low) / (high - low)
        return shares

    def _crowding(self, valley: Valley, u: Array) -> tuple[Array, Array, Array]:
        edges = self.frame.low[1], self.frame.high[1]
        floor = valley.b_at(u).clip(*edges)
        low, high = (np.arcsinh((edge - floor) / valley.width) for edge in edges)
        return floor, low, high


@dataclass(frozen=True, eq=False)
class Basin:
    """Where the loss is below a level."""

    level: float
    outlines: list[Array]  # closed, each (n, 2); one inside another is a hole


@dataclass(frozen=True, eq=False)
class Relief:
    landscape: Landscape
    mesh: Mesh
    places: Array  # (side, side, 2)
    losses: Array  # (side, side); NaN where the loss is not finite
    basins: list[Basin]  # from the one that holds everything down to the deepest
    lowest: Array | None  # the place of a line's minimum, or of a slice's lowest mesh point

    def losses_at(self, places: Array) -> Array:
        """Interpolated, and NaN outside the frame."""
        last = len(self.losses) - 1
        index = np.nan_to_num(self.mesh.shares(places)).clip(0, 1) * last
        i, j = corner = index.astype(int).clip(max=last - 1).T
        s, t = index.T - corner
        z = self.losses
        left, right = (z[k, j] * (1 - t) + z[k, j + 1] * t for k in (i, i + 1))
        return np.where(self.mesh.frame.holds(places), left * (1 - s) + right * s, np.nan)


def sides_for(landscape: Landscape) -> list[int]:
    """Meshes from coarse to fine: the first is quick, and the last is as fine as is bearable."""
    quick = [side for side in SIDES if side**2 * landscape.cost <= GLANCE] or SIDES[:1]
    bearable = [side for side in SIDES if side**2 * landscape.cost <= PATIENCE] or SIDES[:2]
    finer = [side for side in bearable[::-2] if side > quick[-1]]
    return [quick[-1], *reversed(finer)]


def survey(
    landscape: Landscape,
    plane: Plane,
    frame: Frame,
    side: int,
    unwanted: Callable[[], bool] = lambda: False,
) -> Relief:
    line = is_line(landscape.network)
    mesh = Mesh(frame, valley_of(landscape, plane) if line else None)
    places = mesh.places(side)
    losses = landscape.losses(plane, places.reshape(-1, 2), unwanted).reshape(side, side)
    if line:
        lowest = None if (best := best_line(landscape)) is None else plane.place(best)
    else:
        lowest = _lowest_inside(places, losses)
    return Relief(landscape, mesh, places, losses, _basins(places, losses), lowest)


def levels_for(losses: Array) -> list[float]:
    """Round levels by rank, not by value: a bowl gets evenly spaced rings, whatever the sign of
    the loss and however steep its walls. The last lies above everything."""
    known = losses[np.isfinite(losses)]
    if not known.size:
        return []
    edges = np.quantile(known, np.linspace(0, 1, LEVELS + 1) ** 2)
    gaps = np.diff(edges)[:-1]
    distinct = gaps > 1e-6 * np.abs(edges[1:-1])
    steps = 10 ** np.floor(np.log10(gaps[distinct] / 2))
    inner = np.unique(np.round(edges[1:-1][distinct] / steps) * steps)
    return [*inner[inner < edges[-1]].tolist(), np.inf]


def _basins(places: Array, losses: Array) -> list[Basin]:
    contours = contour_generator(places[..., 0], places[..., 1], losses, fill_type="OuterOffset")
    basins = []
    for level in reversed(levels_for(losses)):
        shapes = zip(*contours.filled(-np.inf, level), strict=True)
        outlines = [ring for points, ends in shapes for ring in np.split(points, ends[1:-1])]
        basins.append(Basin(level, outlines))
    return basins


def _lowest_inside(places: Array, losses: Array) -> Array | None:
    """None if the loss goes on falling towards an edge."""
    i, j = np.unravel_index(np.nan_to_num(losses, nan=np.inf).argmin(), losses.shape)
    return places[i, j] if min(i, j) > 0 and max(i, j) < len(losses) - 1 else None
