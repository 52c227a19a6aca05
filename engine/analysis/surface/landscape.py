"""The loss on some rows, for many θ at once."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from functools import cached_property

import numpy as np

from ...arrays import Array, Rows
from ...data.dataset import Dataset, sample
from ...network.activations import ACTIVATIONS
from ...network.network import Network
from ...settings import Training
from ...training.losses import loss_function, loss_unit
from ...training.objective import Objective
from .planes import Plane

MOST_ROWS = 10_000
POINT_WORK = 2e6  # multiplications for one θ, beyond which the rows are sampled
OVERHEAD = 1.5e4  # multiplications that take as long as the Python around one θ
TYPED_LOSS = 400  # the same for one value of a typed loss
BLOCK = 2**17  # numbers worked on at once


class Landscape:
    """Losses are in the units of the loss curve. Any thread may use it."""

    def __init__(self, dataset: Dataset, network: Network, training: Training, rows: Rows) -> None:
        per_row = network.parameters + 20 * sum(network.sizes[1:])
        if training.loss == "custom":
            per_row += TYPED_LOSS * network.outputs
        self.dataset, self.network, self.training = dataset, network, training
        self.rows = sample(rows, int(np.clip(POINT_WORK / per_row, 128, MOST_ROWS)))
        self.sampled = len(self.rows) < len(rows)
        self.cost = per_row * len(self.rows) + OVERHEAD  # of one θ
        self._loss = loss_function(training, dataset.encoding)
        self._unit = loss_unit(training, dataset.encoding) or 1.0

    @cached_property
    def scaled(self) -> tuple[Array, Array]:
        return self.dataset.scale(self.rows)

    def slope(self, theta: Array) -> tuple[float, Array]:
        """The loss at θ, and its gradient with respect to θ as trained."""
        objective = Objective(self.network, theta.astype(float), self._loss)
        with np.errstate(all="ignore"):
            return objective.gradient(*self.scaled) * self._unit, objective.g * self._unit

    def losses(
        self, plane: Plane, places: Array, unwanted: Callable[[], bool] = lambda: False
    ) -> Array:
        """(n, 2) → (n,), with NaN where there is no finite loss. Gives up once `unwanted`."""
        network = self.network
        x, y = (np.ascontiguousarray(side.T) for side in self.scaled)
        together = max(1, BLOCK // max(network.parameters, len(self.rows) * max(network.sizes[1:])))
        found, delta = [], np.empty_like(y)
        with np.errstate(all="ignore"):
            for start in range(0, len(places), together):
                if unwanted():
                    raise CancelledError
                thetas = plane.theta_at(places[start : start + together])
                found += [self._loss(one, y, delta) for one in _predict(network, thetas, x[:-1])]
            losses = np.array(found) * self._unit
        return np.where(np.isfinite(losses), losses, np.nan)


def _predict(network: Network, thetas: Array, a: Array) -> Array:
    """The forward pass for a stack of θ: (inputs, rows) → (θ, outputs, rows)."""
    for depth, (rows, columns) in enumerate(network.shapes):
        matrices = thetas[:, : rows * columns].reshape(-1, rows, columns)
        thetas = thetas[:, rows * columns :]
        w, b = matrices[..., :-1], matrices[..., -1:]
        a = w * a if w.shape[-1] == 1 else w @ a  # BLAS is slow at products of single numbers
        a += b
        if depth < len(network.layers):
            a = ACTIVATIONS[network.layers[depth].activation](a)
    return a
