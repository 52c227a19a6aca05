"""The loss landscape: the loss for many θ at once, its grid over a plane, and its contours."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import dataclass
from functools import cached_property, partial
from weakref import WeakKeyDictionary

import numpy as np
from contourpy import contour_generator

from ...arrays import Array, Rows, sample, standard_deviation
from ...data.dataset import Dataset
from ...models.formula import Formula
from ...models.function import Function
from ...settings import TrainingSettings
from ...training.losses import loss_function, loss_unit
from ...training.objective import Objective, with_weights
from .planes import Bounds, Plane, is_line, pair_plane

MAX_ROWS = 10_000
MAX_POINT_COST = 2e6  # multiplications for one θ, beyond which the rows are sampled
OVERHEAD = 1.5e4  # multiplications that take as long as the Python around one θ
CUSTOM_LOSS_COST = 400  # the same for one value of a typed loss
BLOCK = 2**17  # numbers worked on at once
LEVELS = 12
RESOLUTIONS = (7, 13, 19, 25, 33, 65, 129)  # of a mesh, in points
FIRST_GRID_BUDGET, LAST_GRID_BUDGET = 1.5e7, 1e10  # multiplications
ROUNDS, PROBES = 40, 48  # of the search for a line's minimum, and the points in each
GOLDEN_ANGLE = np.pi * (3 - 5**0.5)


class LossLandscape:
    """Losses are in the units of the loss curve. Any thread may use it."""

    def __init__(
        self, dataset: Dataset, function: Function, training: TrainingSettings, rows: Rows
    ) -> None:
        per_row = function.cost
        if training.loss == "custom":
            per_row += CUSTOM_LOSS_COST * function.outputs
        self.dataset, self.function, self.training = dataset, function, training
        self.rows = sample(rows, int(np.clip(MAX_POINT_COST / per_row, 128, MAX_ROWS)))
        self.sampled = len(self.rows) < len(rows)
        self.cost = per_row * len(self.rows) + OVERHEAD  # of one θ
        self._loss = loss_function(training, dataset.encoding)
        self._unit = loss_unit(training, dataset.encoding) or 1.0

    @cached_property
    def scaled(self) -> tuple[Array, Array]:
        """As an `Objective` takes them: any weights are a further column of y."""
        return with_weights(self.dataset, self.rows, *self.dataset.scale(self.rows))

    @cached_property
    def spread(self) -> float:
        """Of the first target, as scaled."""
        return float(standard_deviation(self.scaled[1][:, :1])[0])

    @cached_property
    def centre(self) -> Array:
        """Of a formula: θ at the best fit that its search found."""
        return self.function.initial_theta(*self.scaled, np.random.default_rng(0))

    @cached_property
    def reach(self) -> Array:
        """Of a formula: the move in each parameter that changes that fit by the target's spread."""
        x = self.scaled[0][: self.function.chunk]
        through = self.function.bind(self.centre.copy(), len(x))
        slopes, through.delta[...] = np.empty((len(self.centre), len(x))), 1
        with np.errstate(all="ignore"):
            through.forward(x)
            through.jacobian(x, slopes)
            reach = self.spread / np.sqrt(np.mean(slopes**2, axis=1))
        return np.where((reach > 0) & (reach < 1e30), reach, 1.0)

    def loss_and_gradient(self, theta: Array) -> tuple[float, Array]:
        """The loss at θ, and its gradient with respect to θ as trained."""
        objective = Objective(self.function, theta.astype(float), self._loss)
        with np.errstate(all="ignore"):
            return objective.gradient(*self.scaled) * self._unit, objective.g * self._unit

    def losses(
        self, plane: Plane, points: Array, cancelled: Callable[[], bool] = lambda: False
    ) -> Array:
        """(n, 2) → (n,), with NaN where there is no finite loss. Gives up once `cancelled`."""
        function, x, y = self.function, self.scaled[0], np.ascontiguousarray(self.scaled[1].T)
        together = max(1, BLOCK // max(function.parameters, len(x) * function.width))
        y, weights = y[: function.outputs], y[function.outputs :]
        found, rest = [], (y, np.empty_like(y), weights if len(weights) else None)
        with np.errstate(all="ignore"):
            for start in range(0, len(points), together):
                if cancelled():
                    raise CancelledError
                thetas = plane.theta_at(points[start : start + together])
                found += [self._loss(one, *rest) for one in function.forward_many(thetas, x)]
            losses = np.array(found) * self._unit
        return np.where(np.isfinite(losses), losses, np.nan)


_BEST_LINES: WeakKeyDictionary[LossLandscape, Array | None] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Valley:
    """The lines through the mean of the rows. Far from x = 0 they make a very narrow valley."""

    floor: Array  # the position of the least-squares line
    along: Array  # the move that tilts it by the spread of the labels
    width: float  # the move in b that lifts it by as much

    def b_at(self, w: Array) -> Array:
        return self.floor[1] + (w - self.floor[0]) * (self.along[1] / self.along[0])

    @property
    def reach(self) -> Array:
        """How far to look on each side of the floor, to see the valley's shape."""
        return np.array([self.along[0], np.hypot(self.along[1], self.width)])


def valley_of(landscape: LossLandscape, plane: Plane) -> Valley:
    x, y = (side[:, :1] for side in landscape.scaled)
    run, rise = standard_deviation(x)[0], standard_deviation(y)[0]
    weights = landscape.scaled[1][:, 1:]
    mean = partial(np.average, weights=weights if weights.any() else None)
    offsets = (x - mean(x)) / run
    w = mean(offsets * (y - mean(y))) / (mean(offsets**2) or 1) / run
    floor = plane.project(np.array([w, mean(y) - w * mean(x)]))
    along = plane.projection @ np.array([1, -mean(x)]) * (rise / run)
    return Valley(floor, along, plane.projection[1, 1] * rise)


def best_line(landscape: LossLandscape) -> Array | None:
    """θ at the minimum. There is none if x never varies, or if the loss falls for ever."""
    if landscape not in _BEST_LINES:
        _BEST_LINES[landscape] = _minimize(landscape) if np.ptp(landscape.scaled[0][:, 0]) else None
    return _BEST_LINES[landscape]


def _minimize(landscape: LossLandscape) -> Array | None:
    plane = pair_plane(np.zeros(2), (0, 1))
    valley = valley_of(landscape, plane)
    if landscape.training.loss in ("mse", "half-mse"):
        return valley.floor
    # A typed loss need not be smooth, so probe a disc that shrinks round the best point so far.
    best, radius, turn = valley.floor, 1.0, np.arange(PROBES)
    for count in range(ROUNDS):
        disc = np.sqrt(turn / PROBES) * np.exp(1j * (GOLDEN_ANGLE * turn + count)) * radius
        points = best + np.outer(disc.real, valley.along) + np.outer(disc.imag, (0, valley.width))
        losses = landscape.losses(plane, points)
        if np.isnan(losses).all():
            return None
        winner = int(np.nanargmin(losses))
        best, radius = points[winner], radius * (1.5 if winner > 0.6 * PROBES else 0.55)
        if radius < 1e-5:
            break
    return best if radius < 1e-2 else None


@dataclass(frozen=True, eq=False)
class Mesh:
    """Evenly spaced columns, whose points crowd round a valley so that it cannot slip between."""

    bounds: Bounds
    valley: Valley | None

    def points(self, resolution: int) -> Array:
        """(side, side, 2), by column and then by row."""
        steps = np.linspace(0, 1, resolution)
        points = self.bounds.from_unit(np.stack(np.meshgrid(steps, steps, indexing="ij"), axis=-1))
        if self.valley:
            floor, low, high = self._crowding(self.valley, points[..., 0])
            points[..., 1] = floor + self.valley.width * np.sinh(low + steps * (high - low))
        return points

    def to_unit(self, points: Array) -> Array:
        """How far along the columns and the rows some points lie, from 0 to 1."""
        fractions = self.bounds.to_unit(points)
        if self.valley:
            floor, low, high = self._crowding(self.valley, points[:, 0])
            up = np.arcsinh((points[:, 1] - floor) / self.valley.width)
            fractions[:, 1] = (up - low) / (high - low)
        return fractions

    def _crowding(self, valley: Valley, u: Array) -> tuple[Array, Array, Array]:
        edges = self.bounds.low[1], self.bounds.high[1]
        floor = valley.b_at(u).clip(*edges)
        low, high = (np.arcsinh((edge - floor) / valley.width) for edge in edges)
        return floor, low, high


@dataclass(frozen=True, eq=False)
class Contour:
    """Where the loss is below a level."""

    level: float
    outlines: list[Array]  # closed, each (n, 2); one inside another is a hole


@dataclass(frozen=True, eq=False)
class LossGrid:
    landscape: LossLandscape
    mesh: Mesh
    points: Array  # (side, side, 2)
    losses: Array  # (side, side); NaN where the loss is not finite
    contours: list[Contour]  # from the one that holds everything down to the deepest
    minimum: Array | None  # the position of a line's minimum, or of a slice's lowest mesh point

    def losses_at(self, points: Array) -> Array:
        """Interpolated, and NaN outside the bounds."""
        last = len(self.losses) - 1
        index = np.nan_to_num(self.mesh.to_unit(points)).clip(0, 1) * last
        i, j = corner = index.astype(int).clip(max=last - 1).T
        s, t = index.T - corner
        z = self.losses
        left, right = (z[k, j] * (1 - t) + z[k, j + 1] * t for k in (i, i + 1))
        return np.where(self.mesh.bounds.contains(points), left * (1 - s) + right * s, np.nan)


def resolutions_for(landscape: LossLandscape) -> list[int]:
    """Meshes from coarse to fine: the first is quick, and the last is as fine as is affordable."""

    def within(budget: float) -> tuple[int, ...]:
        return tuple(side for side in RESOLUTIONS if side**2 * landscape.cost <= budget)

    first = (within(FIRST_GRID_BUDGET) or RESOLUTIONS[:1])[-1]
    affordable = within(LAST_GRID_BUDGET) or RESOLUTIONS[:2]
    return [first, *sorted(side for side in affordable[::-2] if side > first)]


def compute_grid(
    landscape: LossLandscape,
    plane: Plane,
    bounds: Bounds,
    resolution: int,
    cancelled: Callable[[], bool] = lambda: False,
) -> LossGrid:
    line = is_line(landscape.function)
    mesh = Mesh(bounds, valley_of(landscape, plane) if line else None)
    points = mesh.points(resolution)
    losses = landscape.losses(plane, points.reshape(-1, 2), cancelled).reshape(points.shape[:2])
    if line:
        minimum = None if (best := best_line(landscape)) is None else plane.project(best)
    else:
        minimum = _interior_minimum(points, losses)
    if isinstance(landscape.function, Formula):  # its narrow valleys slip between the points
        known = [plane.project(landscape.centre), plane.anchor, minimum]
        spots = np.array([one for one in known if one is not None and bounds.contains(one)])
        depths = landscape.losses(plane, spots)
        if (depths <= np.fmin.reduce(losses, axis=None)).any():
            minimum = spots[np.nanargmin(depths)]
    return LossGrid(landscape, mesh, points, losses, _contours(points, losses), minimum)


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


def _contours(points: Array, losses: Array) -> list[Contour]:
    generator = contour_generator(points[..., 0], points[..., 1], losses, fill_type="OuterOffset")
    contours = []
    for level in reversed(levels_for(losses)):
        shapes = zip(*generator.filled(-np.inf, level), strict=True)
        outlines = [ring for vertices, ends in shapes for ring in np.split(vertices, ends[1:-1])]
        contours.append(Contour(level, outlines))
    return contours


def _interior_minimum(points: Array, losses: Array) -> Array | None:
    """None if the loss goes on falling towards an edge."""
    i, j = np.unravel_index(np.nan_to_num(losses, nan=np.inf).argmin(), losses.shape)
    return points[i, j] if min(i, j) > 0 and max(i, j) < len(losses) - 1 else None
