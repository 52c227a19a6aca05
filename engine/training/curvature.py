"""JᵀJ, the curvature of the squared error, in coordinates that ignore the data's units."""

import numpy as np

from ..arrays import Array
from ..data.dataset import Dataset, sample
from ..network.network import Network
from ..network.start import spread
from .objective import Objective

WORK = 2e9  # multiplications for one JᵀJ; beyond this it is taken from a sample of the rows


class Curvature:
    """Works on φ, the parameters that the network would have on standardised data.

    One damping then suits every parameter, even if the user has turned scaling off.
    """

    def __init__(self, dataset: Dataset, network: Network, objective: Objective) -> None:
        self._network, self._objective = network, objective
        x, y = dataset.scaled()
        affordable = WORK / network.outputs / (network.parameters + 100) ** 2
        rows = sample(np.arange(len(x)), int(max(affordable, network.parameters)))
        self._x, self._y = x[rows], y[rows]
        self._centre = np.zeros(network.inputs + 1)
        self.unit = np.ones(network.parameters)  # how far θ moves for a step of 1 in φ
        self.target_variance = 1.0
        if not dataset.settings.scale:
            self._centre[:-1] = self._x[:, :-1].mean(axis=0)
            self.target_variance = float(np.mean(spread(self._y) ** 2))
            matrices = network.matrices(self.unit)
            matrices[0][:, :-1] /= spread(self._x[:, :-1])
            matrices[-1] *= np.sqrt(self.target_variance)
        self._share = len(rows) / len(x)
        self._jacobian = np.empty((network.parameters, min(network.chunk, len(rows))))

    def gram(self) -> Array:
        """JᵀJ, where J holds the slope of every prediction along every φ."""
        network = self._network
        total = np.zeros((network.parameters, network.parameters))
        for through, x, _ in self._objective.chunks(self._x, self._y):
            through.forward(x)
            given = [np.ascontiguousarray((x - self._centre).T), *through.outputs]
            j = self._jacobian.ravel()[: network.parameters * len(x)].reshape(-1, len(x))
            for output in np.eye(network.outputs):
                through.delta[...] = output[:, None]
                through.backward(x)
                start = 0
                for delta, a in zip(through.deltas, given, strict=True):
                    block = j[start : start + len(delta) * len(a)]
                    np.multiply(delta[:, None], a, block.reshape(len(delta), len(a), -1))
                    start += len(block)
                total += j @ j.T
        total *= self.unit / self._share
        total *= self.unit[:, None]
        return total

    def position(self, theta: Array) -> Array:
        """θ → φ."""
        phi = theta.copy()
        first = self._network.matrices(phi)[0]
        first[:, -1] += first @ self._centre
        return phi / self.unit

    def step(self, move: Array) -> Array:
        """A move in φ → the same move in θ."""
        step = move * self.unit
        first = self._network.matrices(step)[0]
        first[:, -1] -= first @ self._centre
        return step

    def slope(self, g: Array) -> Array:
        """A gradient along θ → the same gradient along φ."""
        slope = g.copy()
        first = self._network.matrices(slope)[0]
        first -= first[:, -1:] * self._centre
        return slope * self.unit
