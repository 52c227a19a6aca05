"""Planes through the space of parameters, on which the loss can be drawn."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...arrays import Array
from ...model import Model
from ...network.network import Network

MOST_STOPS = 48  # of a path, for finding its plane


@dataclass(frozen=True, eq=False)
class Plane:
    """Gives each θ, as trained, a place (u, v), and each place a θ."""

    theta: Array  # one θ in the plane
    anchor: Array  # its place
    directions: Array  # (2, parameters): how θ changes with u and with v
    reader: Array  # (2, parameters): how u and v change with θ
    share: float | None = None  # how much of a path it holds, if it was made for one

    def place(self, thetas: Array) -> Array:
        """(…, parameters) → (…, 2). A θ outside the plane gets the place of its shadow."""
        return self.anchor + (thetas - self.theta) @ self.reader.T

    def theta_at(self, places: Array) -> Array:
        return self.theta + (places - self.anchor) @ self.directions

    def holds(self, theta: Array) -> bool:
        """Whether θ lies in the plane, as far as the seven digits of training can tell."""
        if len(theta) == 2:
            return True
        off = np.abs(self.theta_at(self.place(theta)) - theta).max()
        return bool(off <= 3e-7 * np.abs(theta).max())


def is_line(network: Network) -> bool:
    """Whether the model is y = b + wx, whose whole surface fits on one plane."""
    return network.parameters == 2


def line_plane(model: Model) -> Plane:
    """A line's w and b, in the data's units."""
    x, y = model.encoding.input_scaling, model.encoding.target_scaling
    stretch, shift = x.spread[0], x.centre[0]
    reader = np.array([[1 / stretch, 0], [-shift / stretch, 1]]) * y.spread[0]
    directions = np.array([[stretch, shift], [0, 1]]) / y.spread[0]
    return Plane(model.theta.astype(float), model.raw_theta(), directions, reader)


def pair_plane(theta: Array, pair: tuple[int, int]) -> Plane:
    """Two parameters as trained, with all the others held."""
    axes = np.zeros((2, len(theta)))
    axes[(0, 1), pair] = 1
    theta = theta.astype(float)
    return Plane(theta, axes @ theta, axes, axes)


def path_plane(theta: Array, path: Sequence[Array], g: Array, like: Plane | None = None) -> Plane:
    """The plane through θ that lies closest to the path, with places measured from its start.

    Until the path spans a plane, the gradient g and then a random direction make up the rest.
    The axes point the way that those of `like` did, so that the picture does not flip.
    """
    theta = theta.astype(float)
    stops = np.unique(np.linspace(0, len(path) - 1, MOST_STOPS).astype(int))
    offsets = np.array([path[i] - theta for i in stops])
    size = np.linalg.norm(offsets)
    spare = _unit(np.array([g, np.random.default_rng(0).standard_normal(len(theta))]))
    spans = np.vstack([offsets, spare * [[1e-4], [1e-5]] * (size or 1)])
    _, mixes = np.linalg.eigh(spans @ spans.T)
    axes = np.linalg.qr((mixes[:, :-3:-1].T @ spans).T)[0].T
    forwards = like.directions if like else -offsets[0] if size else -g
    axes *= np.where((axes * forwards).sum(axis=1) < 0, -1, 1)[:, None]
    share = float(np.linalg.norm(offsets @ axes.T) / size) ** 2 if size else None
    return Plane(theta, axes @ -offsets[0], axes, axes, share)


def _unit(vectors: Array) -> Array:
    vectors = np.nan_to_num(vectors, posinf=0, neginf=0)
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-300)
