"""Finding the frequencies in data, since training cannot reach one that it starts far from."""

import numpy as np

from ..arrays import Array, flatten, with_ones
from ..models.linear import least_squares
from .problem import Work

MOST_WAVES = 12
MOST_INPUTS = 6
MOST_CYCLES = 250
SLOW_CYCLES = 0.3, 0.9  # waves this slow make up the trend
OVERSAMPLING = 5
ROWS = 1000


def find_waves(x: Array, y: Array) -> Work[Array]:
    """The first layer's weights (waves, inputs): the trend's, then those that stand out."""
    x, y = x[:ROWS], y[:ROWS]
    extent = np.maximum(np.ptp(x, axis=0), 1e-9)
    found = np.vstack([np.diag(2 * np.pi * cycles / extent) for cycles in SLOW_CYCLES])
    candidates, tables = [], []
    for column, direction in zip(x.T, np.diag(2 * np.pi / extent), strict=True):
        # Four points to a cycle: a faster wave would swing unseen between them.
        most = min(len(np.unique(column)) / 4, MOST_CYCLES)
        candidates.append(np.outer(np.arange(1.5, most, 1 / OVERSAMPLING), direction))
        angle = (candidates[-1] @ x.T).astype(np.float32)
        tables.append(np.stack([np.sin(angle), np.cos(angle)]))
        yield
    w = np.vstack(candidates)
    for _ in range(min(MOST_WAVES, len(x) // 15) if len(w) else 0):
        left = _fit(found, x, y)[1]
        power = np.concatenate([np.square(t @ left.astype("f")).sum(axis=(0, 2)) for t in tables])
        more = np.vstack([found, w[power.argmax()]])
        ratio = np.square(_fit(more, x, y)[1]).sum() / max(np.square(left).sum(), 1e-300)
        if ratio > np.exp(-2 * (np.log(len(w)) + 3) / len(x)):  # chance alone does as well
            break
        found = more
        yield
    return found


def periodic(w: Array) -> bool:
    """Whether any wave, over standardised inputs, is too quick to be a mere bend."""
    return bool(np.abs(w[len(SLOW_CYCLES) * w.shape[1] :]).max(initial=0) > 5)


def theta_of_waves(w: Array, x: Array, y: Array) -> Array:
    """θ for a layer of sines with these weights, with the phases and heights that fit best."""
    sine, cosine = np.split(_fit(w, x, y)[0][:-1], 2)
    strongest = np.arange(len(w)), np.hypot(sine, cosine).argmax(axis=1)
    phase = np.arctan2(cosine[strongest], sine[strongest])
    heights = _ridge(with_ones(np.sin(x @ w.T + phase)), y)
    return flatten([np.column_stack([w, phase]), heights.T])


def _fit(w: Array, x: Array, y: Array) -> tuple[Array, Array]:
    """The heights of the sines, the cosines and a constant, and what they leave unexplained."""
    basis = with_ones(np.hstack([np.sin(x @ w.T), np.cos(x @ w.T)]))
    heights = _ridge(basis, y)
    return heights, y - basis @ heights


def _ridge(basis: Array, y: Array) -> Array:
    return least_squares(basis[:, :-1], y, 1e-4 * len(y)).T
