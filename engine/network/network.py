"""The shape of a network, and where each of its parameters lies in θ."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from ..arrays import Array
from ..settings import MAX_LAYERS, Layer
from ..text import UserError
from .activations import ACTIVATIONS


@dataclass(frozen=True)
class Network:
    """Hidden layers between the inputs and a linear output layer.

    θ holds one matrix per layer, row by row. A row is a neuron: its weights, then its bias.
    """

    inputs: int
    layers: tuple[Layer, ...]
    outputs: int

    def __post_init__(self) -> None:
        if len(self.layers) > MAX_LAYERS:
            raise UserError("A network can have at most {limit} hidden layers.", limit=MAX_LAYERS)
        for layer in self.layers:
            if layer.activation not in ACTIVATIONS:
                raise UserError(
                    "“{name}” is not an activation. Choose from {choices}.",
                    name=layer.activation,
                    choices=", ".join(ACTIVATIONS),
                )

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        return (self.inputs, *(layer.size for layer in self.layers), self.outputs)

    @cached_property
    def shapes(self) -> tuple[tuple[int, int], ...]:
        return tuple((after, before + 1) for before, after in pairwise(self.sizes))

    @cached_property
    def parameters(self) -> int:
        return sum(rows * columns for rows, columns in self.shapes)

    @property
    def chunk(self) -> int:
        """How many rows to pass through at once: enough for BLAS, few enough for the cache."""
        return min(max(2**16 // max(self.sizes[1:]), 256), 4096)

    def wants_threads(self, rows: int) -> bool:
        """Whether its matrix products are large enough for BLAS to gain from several threads."""
        return min(rows, self.chunk) * max(a * b for a, b in self.shapes) > 2**23

    def matrices(self, theta: Array) -> list[Array]:
        """Views of θ, or of anything laid out like it, one [W | b] per layer."""
        views, start = [], 0
        for rows, columns in self.shapes:
            views.append(theta[start : start + rows * columns].reshape(rows, columns))
            start += rows * columns
        return views

    def weight_mask(self) -> Array:
        """Laid out like θ: true for a weight, false for a bias."""
        mask = np.ones(self.parameters, bool)
        for matrix in self.matrices(mask):
            matrix[:, -1] = False
        return mask


def flatten(matrices: list[Array]) -> Array:
    return np.concatenate([matrix.ravel() for matrix in matrices])


def with_ones(x: Array, dtype: type = np.float64) -> Array:
    """(rows, n) → (rows, n + 1). The last column multiplies the biases."""
    padded: Array = np.ones((len(x), x.shape[1] + 1), dtype)
    padded[:, :-1] = x
    return padded
