"""Dropout: each row of a batch does without some hidden neurons, and the rest count for more.

A row's mask depends only on the seed, the update and the row's place in the batch. So any update
can be replayed, and a member of a stack drops the neurons that it would drop alone.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from ..arrays import Array
from ..models.activations import ACTIVATIONS, Activation, Neurons
from ..models.function import Function
from ..models.network import Network, NetworkPass
from ..settings import TrainingSettings

# From one update's random numbers to the next one's. A power of two would correlate them.
STRIDE = 0x9E3779B97F4A7C15F39CC0605CEDC835


class Dropout:
    """For one network, or for each member of a stack."""

    def __init__(self, network: Network, trainings: Sequence[TrainingSettings]) -> None:
        self._network = network
        self._shares = [training.dropout for training in trainings]
        self._streams = [np.random.PCG64([training.seed, 0, 1]) for training in trainings]
        self._words = -(-sum(network.sizes[1:-1]) // 4)  # of a row: 16 random bits to a neuron
        self._at = self._next = 0  # places in the streams

    @classmethod
    def of(cls, function: Function, trainings: Sequence[TrainingSettings]) -> "Dropout | None":
        """None where nothing would be dropped."""
        if isinstance(function, Network) and function.layers and any(t.dropout for t in trainings):
            return cls(function, trainings)
        return None

    def seek(self, update: int, row: int = 0) -> None:
        """The next rows to pass are those of this update's batch, from this place on."""
        self._next = update * STRIDE + row * self._words

    def bind(self, theta: Array, rows: int, g: Array | None = None) -> "DropoutPass":
        return DropoutPass(self._network, theta, rows, g, self._draw)

    def _draw(self, masks: Array) -> None:
        """Into (members, neurons, rows): 0, or what makes up for those that are dropped."""
        _, neurons, rows = masks.shape
        for stream, share, mask in zip(self._streams, self._shares, masks, strict=True):
            stream.advance((self._next - self._at) % 2**128)
            bits = stream.random_raw((rows, self._words)).view(np.uint16)[:, :neurons]
            np.multiply(int(share * 2**16) <= bits.T, mask.dtype.type(1 / (1 - share)), mask)
        self._at = self._next = self._next + rows * self._words


class DropoutPass(NetworkPass):
    """Each `forward` draws the masks of the next rows."""

    def __init__(
        self,
        network: Network,
        theta: Array,
        rows: int,
        g: Array | None,
        draw: Callable[[Array], None],
    ) -> None:
        hidden = network.sizes[1:-1]
        masks = np.empty((*theta.shape[:-1], sum(hidden), rows), theta.dtype)
        self._draw, self._all = draw, masks.reshape(-1, sum(hidden), rows)
        self.masks = np.split(masks, np.cumsum(hidden)[:-1], axis=-2)  # of each hidden layer
        activations = [ACTIVATIONS[layer.activation] for layer in network.layers]
        super().__init__(network, theta, rows, g, list(map(_masked, activations, self.masks)))

    def forward(self, x: Array) -> Array:
        self._draw(self._all)
        return super().forward(x)


def _masked(activation: Activation, mask: Array) -> Activation:
    def function(n: Neurons) -> None:
        activation.function(n)
        activation.slope(n)  # now, since it may read the outputs
        n.a *= mask
        n.slope *= mask

    return replace(activation, function=function, slope=lambda n: None)
