"""Starting weights: the textbook rules, and our own, which puts each bend inside the data."""

from collections.abc import Callable

import numpy as np

from ..arrays import Array, standard_deviation
from ..text import Message
from .activations import Activation

INITIALIZATIONS = {
    "auto": Message("To suit the data"),
    "xavier": Message("Xavier"),
    "he": Message("He"),
    "small": Message("Small"),
    "zeros": Message("Zeros"),
}
VARIANCES: dict[str, Callable[[int, int], float]] = {  # from a layer's inputs and its neurons
    "xavier": lambda inputs, size: 2 / (inputs + size),
    "he": lambda inputs, size: 2 / inputs,
    "small": lambda inputs, size: 0.01**2,
    "zeros": lambda inputs, size: 0.0,
}


def textbook_layer(rule: str, inputs: int, size: int, random: np.random.Generator) -> Array:
    """[W | b] with normal weights, and biases of zero."""
    w = random.normal(0, np.sqrt(VARIANCES[rule](inputs, size)), (size, inputs))
    return np.column_stack([w, np.zeros(size)])


def hidden_layer(
    size: int, activation: Activation, x: Array, random: np.random.Generator, *, first: bool
) -> Array:
    """[W | b] for new neurons that read x, shaped (rows, inputs + 1)."""
    inputs = x.shape[1] - 1
    w = _directions(size, x, random) * activation.gain
    if first:
        # With few inputs, neurons can share the data out, each steep over its own stretch.
        share = 0.4 * size ** (1 / inputs)
        w *= np.clip(share, 1, 8 if activation.bounded else 1.5)
    z = np.sort(x[:, :-1] @ w.T, axis=0)
    levels = random.permutation((np.arange(size) + random.uniform(0.2, 0.8)) / size)
    if not first or inputs > 3:
        levels = 0.2 + 0.6 * levels
    by_rank = z[(levels * len(z)).astype(int), np.arange(size)]
    by_range = z[0] + levels * (z[-1] - z[0])
    bends = (by_rank + by_range) / 2 if inputs <= 3 else by_rank
    return np.column_stack([w, -bends])


def output_layer(x: Array, y: Array, random: np.random.Generator, *, first: bool) -> Array:
    """[W | b] that reads x, and starts near the mean of the labels y."""
    w = _directions(y.shape[1], x, random, keep_spread=first)
    w *= (0.5 if first else 0.2) * standard_deviation(y)[:, None]
    return np.column_stack([w, y.mean(axis=0) - w @ x[:, :-1].mean(axis=0)])


def _directions(
    count: int, x: Array, random: np.random.Generator, *, keep_spread: bool = False
) -> Array:
    """Random weights, sized so that each neuron's z has a spread of 1 over x."""
    a = x[:, :-1]
    # Every input counts alike whatever its units, but a nearly constant one is not amplified.
    w = random.standard_normal((count, a.shape[1])) / np.maximum(standard_deviation(a), 0.5)
    if keep_spread:
        return w / np.sqrt(a.shape[1])
    return (
        w
        / np.maximum(
            standard_deviation(a @ w.T), 0.1 * np.abs(w).max(axis=1) * standard_deviation(a).min()
        )[:, None]
    )
