"""A network with its weights and its encoding: a function in the data's own units."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .arrays import Array
from .data.encoding import Encoding, Scaling
from .network.network import Network, flatten, with_ones
from .network.passes import Pass, layer_inputs


@dataclass(frozen=True, eq=False)
class Model:
    network: Network
    theta: Array  # as trained: from scaled inputs to scaled targets
    encoding: Encoding

    @cached_property
    def _theta64(self) -> Array:
        return np.asarray(self.theta, np.float64)

    def predict(self, x: Array) -> Array:
        """(rows, features) → (rows, outputs): the targets, or the probability of each class."""
        y = self.outputs(x)
        return softmax(y) if self.encoding.task == "classification" else y

    def outputs(self, x: Array) -> Array:
        """The last layer in the data's units: like `predict`, but before any softmax."""
        y = np.empty((len(x), self.network.outputs))
        through = None
        with np.errstate(all="ignore"):
            for start in range(0, len(x), self.network.chunk):
                block = self._scaled(x[start : start + self.network.chunk])
                if through is None or len(block) < self.network.chunk:
                    through = Pass(self.network, self._theta64, len(block))
                y[start : start + len(block)] = through.forward(block).T
            return self.encoding.target_scaling.undo(y)

    def activations(self, x: Array) -> list[Array]:
        """What each hidden layer puts out, shaped (rows, neurons)."""
        with np.errstate(all="ignore"):
            given = layer_inputs(self.network, self._theta64, self._scaled(x))
        return [a[:, :-1] for a in given[1:]]

    def _scaled(self, x: Array) -> Array:
        return with_ones(self.encoding.input_scaling.apply(self.encoding.filled(x)))

    def raw_theta(self) -> Array:
        """θ with the scaling folded in, so that it goes from raw inputs to raw targets."""
        matrices = self.network.matrices(self._theta64.copy())
        _read_raw(matrices[0], self.encoding.input_scaling)
        _write_raw(matrices[-1], self.encoding.target_scaling)
        return flatten(matrices)

    def weights(self) -> list[tuple[Array, Array]]:
        """Each layer's W, shaped (outputs, inputs), and b, in the data's own units."""
        return [(m[:, :-1], m[:, -1]) for m in self.network.matrices(self.raw_theta())]

    @classmethod
    def from_raw(cls, network: Network, raw_theta: Array, encoding: Encoding) -> "Model":
        matrices = network.matrices(np.array(raw_theta, np.float64))
        _write_raw(matrices[-1], _inverse(encoding.target_scaling))
        _read_raw(matrices[0], _inverse(encoding.input_scaling))
        return cls(network, flatten(matrices), encoding)


def _read_raw(matrix: Array, scaling: Scaling) -> None:
    matrix[:, :-1] /= scaling.spread
    _shift(matrix[:, -1], -(matrix[:, :-1] @ np.array(scaling.centre)))


def _write_raw(matrix: Array, scaling: Scaling) -> None:
    matrix *= np.array(scaling.spread)[:, None]
    _shift(matrix[:, -1], np.array(scaling.centre))


def _shift(b: Array, amount: Array) -> None:
    """What rounding leaves of a cancellation is dropped, so that a typed 0 comes back as 0."""
    b += amount
    b[np.abs(b) < 1e-14 * np.abs(amount)] = 0


def _inverse(scaling: Scaling) -> Scaling:
    centre, spread = np.array(scaling.centre), np.array(scaling.spread)
    return Scaling(tuple(-centre / spread), tuple(1 / spread))


def softmax(z: Array) -> Array:
    with np.errstate(all="ignore"):
        e = np.exp(z - z.max(axis=1, keepdims=True))
        return e / e.sum(axis=1, keepdims=True)
