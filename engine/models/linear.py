"""The linear solvers: least squares, to the last digits that the data allows, and its twin for
classes. Each gives [W | b], shaped (outputs, inputs + 1)."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

import numpy as np

from ..arrays import Array, Rows, sample, softmax, standard_deviation, with_ones

RANK_CUT = 1e-13  # a direction this much weaker than the strongest is only rounding error
WELL_POSED = 1e-5  # a penalty, for each row, under which the normal equations are accurate
REFINEMENTS = 3
BLOCK = 4096  # rows

Transform: TypeAlias = Callable[[Array], Array]
Blocks: TypeAlias = Callable[[type], Iterator[tuple[Array, Array]]]


def least_squares(
    x: Array,
    y: Array,
    ridge: float | Array = 0.0,
    rows: Rows | None = None,
    transforms: tuple[Transform, Transform] = (np.asarray, np.asarray),
    weights: Array | None = None,
) -> Array:
    """Minimises Σ weights·error² + Σ ridge·W², on these rows after transforming x and y.

    The rows are read a block at a time, so a long table is never copied.
    """
    rows = np.arange(len(x)) if rows is None else rows
    scale_x, scale_y = transforms
    some = scale_x(x[sample(rows, BLOCK)])
    centre, size = some.mean(axis=0), standard_deviation(some)

    def blocks(dtype: type) -> Iterator[tuple[Array, Array]]:
        for start in range(0, len(rows), BLOCK):
            block = rows[start : start + BLOCK]
            standardized = (scale_x(x[block].astype(dtype)) - centre) / size
            root = 1 if weights is None else np.sqrt(weights[block, None])
            yield root * with_ones(standardized, dtype), root * scale_y(y[block].astype(dtype))

    penalty = np.append(ridge / size**2, 0)
    if weights is None and len(rows) <= BLOCK and penalty[:-1].min() > WELL_POSED * len(rows):
        w = _by_normal_equations(*next(blocks(np.float64)), penalty[:-1])
    else:
        w = _by_qr(blocks, penalty, len(rows), y.shape[1])
    w[:-1] /= size[:, None]
    w[-1] -= centre @ w[:-1]
    return np.ascontiguousarray(w.T, np.float64)


def _by_normal_equations(x: Array, y: Array, penalty: Array) -> Array:
    """x is centred, so the intercept is the mean."""
    root, mean = np.sqrt(penalty), y.mean(axis=0)
    u = x[:, :-1] / root
    if u.shape[1] <= len(u):
        w = np.linalg.solve(u.T @ u + np.eye(u.shape[1]), u.T @ (y - mean))
    else:  # the same answer, from the smaller system
        w = u.T @ np.linalg.solve(u @ u.T + np.eye(len(u)), y - mean)
    return np.vstack([w / root[:, None], mean])


def _by_qr(blocks: Blocks, penalty: Array, rows: int, outputs: int) -> Array:
    """Forming XᵀX would lose twice the digits that X does, so X is reduced to a triangle R.
    What R still loses is won back from errors taken in extended precision."""
    r = np.diag(np.sqrt(penalty))
    for x, _ in blocks(np.float64):
        r = np.asarray(np.linalg.qr(np.vstack([r, x]), "r"))
    _, s, v = np.linalg.svd(r)
    kept = s > RANK_CUT * s[0]
    root = v[kept].T / s[kept]  # root·rootᵀ = (XᵀX)⁻¹

    # Extended precision is slow, and adds nothing where the columns are well apart.
    refined = s[kept][-1] < 1e-3 * s[0] or rows * len(r) < 10**5
    precision = np.longdouble if refined else np.float64
    w = np.zeros((len(r), outputs), precision)
    for _ in range(1 + (REFINEMENTS if refined else 0)):
        residual = sum(x.T @ (y - x @ w) for x, y in blocks(precision))
        w += root @ (root.T @ (residual - penalty[:, None] * w))
    return w


def logistic_regression(x: Array, y: Array, weights: Array | None = None) -> Array:
    """For one-hot y, with a light ridge, by accelerated steps under Böhning's bound."""
    centre, size = x.mean(axis=0), np.maximum(np.ptp(x, axis=0) / 4, 1e-100)
    x = with_ones((x - centre) / size)
    ridge = 0.1 * np.diag([*np.ones(x.shape[1] - 1), 1e-3])
    weighted = x.T if weights is None else x.T * weights
    inverse = np.linalg.inv(weighted @ x / 2 + ridge)
    w = ahead = np.zeros((x.shape[1], y.shape[1]))
    for t in range(150):
        moved = ahead - inverse @ (weighted @ (softmax(x @ ahead) - y) + ridge @ ahead)
        w, ahead = moved, moved + t / (t + 3) * (moved - w)
    slopes = w[:-1].T / size
    return np.column_stack([slopes, w[-1] - slopes @ centre])
