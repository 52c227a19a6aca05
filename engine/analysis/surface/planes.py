"""Planes through the space of parameters, on which the loss can be drawn, and bounds in them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...arrays import LARGEST, Array
from ...models.function import Function
from ...models.model import Model

MAX_PATH_SAMPLES = 48  # of a path, for finding its plane
MARGIN = 1.35
MAX_OVERSIZE = 3.5  # bounds this many times larger than is needed are replaced


@dataclass(frozen=True, eq=False)
class Plane:
    """Gives each θ, as trained, a position (u, v), and each position a θ."""

    theta: Array  # one θ in the plane
    anchor: Array  # its position
    directions: Array  # (2, parameters): how θ changes with u and with v
    projection: Array  # (2, parameters): how u and v change with θ
    explained_variance: float | None = None  # how much of a path it holds, if it was made for one

    def project(self, thetas: Array) -> Array:
        """(…, parameters) → (…, 2). A θ outside the plane is projected on it."""
        return self.anchor + (thetas - self.theta) @ self.projection.T

    def theta_at(self, points: Array) -> Array:
        return self.theta + (points - self.anchor) @ self.directions

    def contains(self, theta: Array) -> bool:
        """Whether θ lies in the plane, as far as the seven digits of training can tell."""
        if len(theta) == 2:
            return True
        off = np.abs(self.theta_at(self.project(theta)) - theta).max()
        return bool(off <= 3e-7 * np.abs(theta).max())


def is_line(function: Function) -> bool:
    """Whether the model is y = b + wx, whose whole surface fits on one plane."""
    return function.is_linear and function.parameters == 2


def is_whole(function: Function) -> bool:
    """Whether a plane holds all of θ, and so shows the whole surface and not a slice."""
    return function.parameters == 2


def line_plane(model: Model) -> Plane:
    """A line's w and b, in the data's units."""
    x, y = model.encoding.input_scaling, model.encoding.target_scaling
    stretch, shift = x.spread[0], x.centre[0]
    projection = np.array([[1 / stretch, 0], [-shift / stretch, 1]]) * y.spread[0]
    directions = np.array([[stretch, shift], [0, 1]]) / y.spread[0]
    return Plane(model.theta.astype(float), model.raw_theta(), directions, projection)


def pair_plane(theta: Array, pair: tuple[int, int], units: Array | float = 1.0) -> Plane:
    """Two parameters as trained, times their units, with all the others held."""
    axes = np.zeros((2, len(theta)))
    axes[(0, 1), pair] = 1
    theta = theta.astype(float)
    return Plane(theta, axes @ (theta * units), axes / units, axes * units)


def path_plane(theta: Array, path: Sequence[Array], g: Array, like: Plane | None = None) -> Plane:
    """The plane through θ that lies closest to the path, with points measured from its start.

    Until the path spans a plane, the gradient g and then a random direction make up the rest.
    The axes point the way that those of `like` did, so that the picture does not flip.
    """
    theta = theta.astype(float)
    indices = np.unique(np.linspace(0, len(path) - 1, MAX_PATH_SAMPLES).astype(int))
    offsets = np.array([path[i] - theta for i in indices])
    scale = np.abs(offsets).max() or 1.0  # a formula's parameters can be too large to square
    offsets /= scale
    size = np.linalg.norm(offsets)
    random = np.random.default_rng(0).standard_normal(len(theta))
    spare = _unit(np.array([g, random]))
    if not spare[0].any():
        spare[0] = spare[1, ::-1]
    spans = np.vstack([offsets, spare * [[1e-4], [1e-5]] * (size or 1)])
    _, mixes = np.linalg.eigh(spans.dot(spans.T))  # for a small result, @ holds the GIL
    axes = _orthonormal(*mixes[:, :-3:-1].T @ spans)
    forwards = like.directions if like else -offsets[0] if size else -g
    axes *= np.where((axes * forwards).sum(axis=1) < 0, -1, 1)[:, None]
    explained_variance = float(np.linalg.norm(offsets.dot(axes.T)) / size) ** 2 if size else None
    return Plane(theta, scale * (axes @ -offsets[0]), axes, axes, explained_variance)


def _orthonormal(first: Array, second: Array) -> Array:
    """By Gram-Schmidt, since NumPy's QR holds the GIL however long the vectors are."""
    first = _unit(first[None])[0]
    return _unit(np.array([first, second - second.dot(first) * first]))


def _unit(vectors: Array) -> Array:
    vectors = np.nan_to_num(vectors, posinf=0, neginf=0)
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-300)


@dataclass(frozen=True)
class Bounds:
    low: tuple[float, ...]
    high: tuple[float, ...]

    @classmethod
    def around(cls, points: Array, reach: Array, centre: Array | None = None) -> "Bounds":
        """Holds the points with a margin, and at least `reach` on each side of its centre."""
        points, reach = points.clip(-LARGEST, LARGEST), np.minimum(reach, LARGEST)  # if it diverged
        if centre is None:
            centre = (points.min(axis=0) + points.max(axis=0)) / 2
        half = np.maximum(MARGIN * np.abs(points - centre).max(axis=0), reach)
        return cls(tuple(centre - half), tuple(centre + half))

    @property
    def size(self) -> Array:
        return np.subtract(self.high, self.low)

    def to_unit(self, points: Array) -> Array:
        """Points → 0 at the low edges and 1 at the high ones."""
        return (points - self.low) / self.size

    def from_unit(self, fractions: Array) -> Array:
        return self.low + fractions * self.size

    def contains(self, points: Array, slack: float = 0.0) -> Array:
        """For each point, whether it is inside, or no further out than `slack` times the size."""
        return np.abs(self.to_unit(points) - 0.5).max(axis=-1) <= 0.5 + slack

    def squared(self, plane: Plane) -> "Bounds":
        """Grown about its centre, until θ as trained changes as much along both its sides."""
        lengths = np.linalg.norm(plane.directions, axis=1)
        centre, half = self.from_unit(np.full(2, 0.5)), (self.size * lengths).max() / lengths / 2
        return Bounds(tuple(centre - half), tuple(centre + half))

    def keep_if_fits(self, old: "Bounds | None", points: Array) -> "Bounds":
        """The old bounds while they still fit, so that the axes keep still."""
        if old and old.contains(points, 1e-6).all() and (old.size < MAX_OVERSIZE * self.size).all():
            return old
        return self
