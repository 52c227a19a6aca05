"""A network as AdamW trains it best on a table, after RealMLP (Holzmüller et al. 2024).

Weights are divided by √fan-in, so that one rate suits every width. Each input has a learnt scale,
with which one that does not matter fades quickly. Hidden neurons drop out at random. All this folds
into the weights of an ordinary network.
"""

from dataclasses import replace
from functools import cached_property

import numpy as np

from ..arrays import Array
from ..models.activations import ACTIVATIONS, Activation, Neurons
from ..models.network import Network, NetworkPass

BIAS_FACTOR, SCALE_FACTOR = 0.1, 4  # which sets their rates, beside the weights'
MASKS = 4096  # places at which a dropout mask may start in one long random one


class RegularizedNetwork(Network, tag="regularized", dict=True):
    """θ is laid out like the plain network's, and then has the inputs' scales."""

    dropout: float = 0.0

    @cached_property
    def plain(self) -> Network:
        return Network(self.inputs, self.layers, self.outputs)

    @cached_property
    def parameters(self) -> int:
        return self.plain.parameters + self.inputs

    def factors(self, theta: Array, out: Array | None = None) -> Array:
        """From a stack of θ to the plain network's. `out` is from an earlier call."""
        if out is None:
            out = np.full_like(theta[:, : -self.inputs], BIAS_FACTOR)
            for matrix in self.matrices(out):
                matrix[..., :-1] = (matrix.shape[-1] - 1) ** -0.5
        self.matrices(out)[0][..., :-1] = theta[:, None, -self.inputs :] * (
            SCALE_FACTOR / self.inputs**0.5
        )
        return out

    def folded(self, theta: Array) -> Array:
        return theta[:, : -self.inputs] * self.factors(theta)

    def initial_theta(
        self, x: Array, y: Array, random: np.random.Generator, rule: str = "auto"
    ) -> Array:
        """The output starts as a constant."""
        theta = np.append(
            random.standard_normal(self.plain.parameters), [1 / SCALE_FACTOR] * self.inputs
        )
        *hidden, last = self.matrices(theta)
        for depth, matrix in enumerate(hidden):
            matrix[:, :-1] *= 1.4 if depth else np.sqrt(self.inputs / max(x.var(axis=0).sum(), 0.1))
            matrix[:, -1] *= 0.3 / BIAS_FACTOR
        last[:, :-1], last[:, -1] = 0, y.mean(axis=0) / BIAS_FACTOR
        return theta

    def weight_mask(self) -> Array:
        return np.append(self.plain.weight_mask(), np.zeros(self.inputs, bool))

    def bind(self, theta: Array, rows: int, g: Array | None = None) -> NetworkPass:
        return _RegularizedPass(self, theta, rows, np.empty_like(theta) if g is None else g)


class _RegularizedPass(NetworkPass):
    """For a stack of θ."""

    def __init__(self, network: RegularizedNetwork, theta: Array, rows: int, g: Array) -> None:
        self._network, self._theta, self._g = network, theta, g
        self._factors, self._folded = network.factors(theta), network.folded(theta)
        random = np.random.default_rng(0)
        activations = [
            _dropping(
                ACTIVATIONS[one.activation], network.dropout, (len(theta), one.size, rows), random
            )
            for one in network.layers
        ]
        super().__init__(network.plain, self._folded, rows, None, activations)
        self._first = network.matrices(theta)[0]

    def forward(self, x: Array) -> Array:
        factors = self._network.factors(self._theta, self._factors)
        np.multiply(self._theta[:, : factors.shape[1]], factors, self._folded)
        return super().forward(x)

    def backward(self, x: Array) -> None:
        super().backward(x)
        inputs = self._network.inputs
        np.multiply(self.g, self._factors, self._g[:, :-inputs])
        of_scales = np.einsum("mni,mni->mi", self._first_gradient, self._first)
        self._g[:, -inputs:] = of_scales[:, :-1] * (SCALE_FACTOR / inputs**0.5)


def _dropping(
    activation: Activation, share: float, shape: tuple[int, int, int], random: np.random.Generator
) -> Activation:
    """Unlike `Dropout`, it draws no new masks, which would take a third of each pass."""
    if not share:
        return activation
    size = int(np.prod(shape))
    masks = ((random.random(size + MASKS) > share) / (1 - share)).astype(np.float32)

    def function(n: Neurons) -> None:
        activation.function(n)
        activation.slope(n)  # now, since it may read the outputs
        mask = masks[int(random.random() * MASKS) :][:size].reshape(shape)
        n.a *= mask
        n.slope *= mask

    return replace(activation, function=function, slope=lambda n: None)
