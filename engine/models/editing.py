"""Changing the shape of a trained network while keeping the function that it computes.

Each edit changes one layer, and then the layer above is refitted by least squares to receive
what it received before, over a sample x of the inputs.
"""

import numpy as np
from msgspec.structs import replace

from ..arrays import Array, flatten, standard_deviation, with_ones
from .activations import ACTIVATIONS
from .initializers import hidden_layer
from .linear import least_squares
from .network import Layer, Network

RIDGE = 1e-4
STEEPER = 2  # than at a random start: a neuron is moved to mend a local error


class NetworkEditor:
    def __init__(
        self, network: Network, theta: Array, x: Array, random: np.random.Generator
    ) -> None:
        self.network = network
        self._matrices = network.matrices(theta.astype(np.float64))
        self._inputs = network.layer_inputs(self.theta, x)
        self._random = random

    @property
    def theta(self) -> Array:
        return flatten(self._matrices)

    def resize(self, index: int, size: int) -> None:
        layer = self.network.layers[index]
        below, above = self._matrices[index : index + 2]
        if size > layer.size:
            extra = Layer(size - layer.size, layer.activation)
            below = np.vstack([below, self._random_layer(extra, index)])
            above = np.insert(above, [layer.size] * extra.size, 0, axis=1)  # no effect, so far
        a = self._inputs[index + 1]
        wanted = self._received(index + 1)
        while len(below) > size:
            keep = _most_needed(a, above, max(size, len(below) * 3 // 4))
            below, a = below[keep], a[:, [*keep, -1]]
            above = _refit(a, wanted, above[:, [*keep, -1]])
        self._splice(index, 1, [Layer(size, layer.activation)], [below, above])

    def move_neurons(self, rows: Array) -> None:
        """The first layer's least needed neurons make way for new ones that bend at these rows."""
        layer = self.network.layers[0]
        self.resize(0, layer.size - len(rows))
        below, above = self._matrices[:2]
        moved = self._random_layer(layer, 0)[: len(rows)] * STEEPER
        moved[:, -1] -= (moved * rows).sum(axis=1)
        above = np.insert(above, [len(below)] * len(rows), 0, axis=1)
        self._splice(0, 1, [layer], [np.vstack([below, moved]), above])

    def set_activation(self, index: int, activation: str) -> None:
        layer = self.network.layers[index]
        old, new = ACTIVATIONS[layer.activation], ACTIVATIONS[activation]
        below = self._matrices[index] * (new.gain / old.gain)
        self._replace(index, 1, Layer(layer.size, activation), below)

    def add_layer(self, layer: Layer) -> None:
        """A new last hidden layer. Its first neurons pass on the prediction, almost unbent."""
        index = len(self.network.layers)
        below = self._random_layer(layer, index)
        z = self._received(index)[:, : layer.size]
        low, high = ACTIVATIONS[layer.activation].straight
        extent = np.ptp(z, axis=0)
        squeeze = (high - low) / np.where(extent > 0, extent, 1)
        carriers = self._matrices[index][: layer.size] * squeeze[:, None]
        carriers[:, -1] += low - z.min(axis=0) * squeeze
        below[: len(carriers)] = carriers
        self._replace(index, 0, layer, below)

    def remove_layer(self, index: int) -> None:
        above = _refit(self._inputs[index], self._received(index + 1))
        self._splice(index, 1, [], [above])

    def _random_layer(self, layer: Layer, index: int) -> Array:
        activation, x = ACTIVATIONS[layer.activation], self._inputs[index]
        return hidden_layer(layer.size, activation, x, self._random, first=index == 0)

    def _received(self, index: int) -> Array:
        """The z of a layer over the sample: (rows, neurons)."""
        return self._inputs[index] @ self._matrices[index].T

    def _replace(self, index: int, count: int, layer: Layer, below: Array) -> None:
        a = with_ones(ACTIVATIONS[layer.activation](self._inputs[index] @ below.T))
        self._splice(index, count, [layer], [below, _refit(a, self._received(index + count))])

    def _splice(self, index: int, count: int, layers: list[Layer], matrices: list[Array]) -> None:
        """Put `layers` in the place of `count` hidden layers; the last matrix is the one above."""
        old = self.network.layers
        self.network = replace(self.network, layers=(*old[:index], *layers, *old[index + count :]))
        self._matrices[index : index + count + 1] = matrices


def _norms(a: Array) -> Array:
    """The length of each centred column of a, without its ones. None is close to zero."""
    centred = a[:, :-1] - a[:, :-1].mean(axis=0)
    return np.maximum(standard_deviation(centred), 1e-3 * np.abs(centred).max()) * np.sqrt(len(a))


def _refit(a: Array, wanted: Array, start: Array | None = None) -> Array:
    """The [W | b] nearest to `start` for which a·[W | b]ᵀ is as close as can be to `wanted`."""
    start = np.zeros((wanted.shape[1], a.shape[1])) if start is None else start
    return start + least_squares(a[:, :-1], wanted - a @ start.T, RIDGE * _norms(a) ** 2)


def _most_needed(a: Array, above: Array, count: int) -> Array:
    """The neurons whose work the others could least take over."""
    norms = _norms(a)
    u = (a[:, :-1] - a[:, :-1].mean(axis=0)) / norms
    inverse = np.linalg.inv(u.T @ u + RIDGE * np.eye(u.shape[1]))
    saliency = np.square(above[:, :-1] * norms).sum(axis=0) / np.diag(inverse)
    return np.sort(np.argsort(-saliency, kind="stable")[:count])
