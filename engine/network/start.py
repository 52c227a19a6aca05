"""Random starting weights that put every neuron's bend somewhere inside the data."""

import numpy as np

from ..arrays import Array
from ..settings import Layer
from .activations import ACTIVATIONS
from .network import Network, flatten, with_ones


def initial_theta(network: Network, x: Array, y: Array, random: np.random.Generator) -> Array:
    """θ for a sample x of inputs (with ones) and y of labels."""
    matrices = []
    for depth, layer in enumerate(network.layers):
        matrices.append(fresh_layer(layer, x, random, first=depth == 0))
        x = with_ones(ACTIVATIONS[layer.activation](x @ matrices[-1].T))
    w = _directions(network.outputs, x, random, keep_spread=not network.layers)
    w *= (0.2 if network.layers else 0.5) * spread(y)[:, None]
    b = y.mean(axis=0) - w @ x[:, :-1].mean(axis=0)
    return flatten([*matrices, np.column_stack([w, b])])


def fresh_layer(layer: Layer, x: Array, random: np.random.Generator, *, first: bool) -> Array:
    """[W | b] for new neurons that read x, shaped (rows, inputs + 1)."""
    activation = ACTIVATIONS[layer.activation]
    inputs = x.shape[1] - 1
    w = _directions(layer.size, x, random) * activation.gain
    if first:
        # With few inputs, neurons can share the data out, each steep over its own stretch.
        share = 0.4 * layer.size ** (1 / inputs)
        w *= np.clip(share, 1, 8 if activation.bounded else 1.5)
    z = np.sort(x[:, :-1] @ w.T, axis=0)
    levels = random.permutation((np.arange(layer.size) + random.uniform(0.2, 0.8)) / layer.size)
    if not first or inputs > 3:
        levels = 0.2 + 0.6 * levels
    by_rank = z[(levels * len(z)).astype(int), np.arange(layer.size)]
    by_range = z[0] + levels * (z[-1] - z[0])
    bends = (by_rank + by_range) / 2 if inputs <= 3 else by_rank
    return np.column_stack([w, -bends])


def _directions(
    count: int, x: Array, random: np.random.Generator, *, keep_spread: bool = False
) -> Array:
    """Random weights, sized so that each neuron's z has a spread of 1 over x."""
    a = x[:, :-1]
    # Every input gets its say whatever its units, but a nearly silent one is not amplified.
    w = random.standard_normal((count, a.shape[1])) / np.maximum(spread(a), 0.5)
    if keep_spread:
        return w / np.sqrt(a.shape[1])
    return w / np.maximum(spread(a @ w.T), 0.1 * np.abs(w).max(axis=1) * spread(a).min())[:, None]


def spread(a: Array) -> Array:
    """The standard deviation of each column, or 1 where it has none."""
    deviation = a.std(axis=0)
    return np.where(deviation > 1e-12 * np.abs(a).max(axis=0), deviation, 1.0)
