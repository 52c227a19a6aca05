"""The kinds of array that the engine passes around, and small helpers for them."""

from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]  # floats
Rows: TypeAlias = NDArray[Any]  # whole numbers that pick rows
LARGEST = 1e100  # squares of larger values, summed, come close to overflowing


@lru_cache(256)
def scalar(value: float, dtype: np.dtype) -> Array:
    """A constant as an array, with which a small NumPy call takes half as long as with a float."""
    return np.array(value, dtype)


def stretches(rows: Rows, step: int = 1) -> tuple[Rows, Rows]:
    """The first and the last row of each stretch in which the rows go up by `step`."""
    breaks = np.flatnonzero(np.diff(rows) != step)
    return rows[np.r_[0, breaks + 1]], rows[np.r_[breaks, -1]]


def read_only(*arrays: Array) -> None:
    """For arrays that pass to other threads, or that several values share."""
    for array in arrays:
        array.flags.writeable = False


def sample(rows: Rows, limit: int) -> Rows:
    """At most `limit` of the rows, the same ones every time, in their order."""
    if len(rows) <= limit:
        return rows
    chosen = np.random.default_rng(0).choice(len(rows), limit, replace=False, shuffle=False)
    return rows[np.sort(chosen)]


def flatten(matrices: list[Array]) -> Array:
    return np.concatenate([matrix.ravel() for matrix in matrices])


def with_ones(x: Array, dtype: type = np.float64) -> Array:
    """(rows, n) → (rows, n + 1). The last column multiplies the biases."""
    padded: Array = np.ones((len(x), x.shape[1] + 1), dtype)
    padded[:, :-1] = x
    return padded


def median(values: Array) -> float:
    """np.median would first import numpy.ma, which delays the window's start."""
    middle = [(len(values) - 1) // 2, len(values) // 2]
    return float(np.partition(values, middle)[middle].mean())


def standard_deviation(a: Array) -> Array:
    """Of each column, or 1 where it has none."""
    deviation = a.std(axis=0)
    return np.where(deviation > 1e-12 * np.abs(a).max(axis=0), deviation, 1.0)


def standardized(x: Array) -> Array:
    """Each column with mean 0 and, unless it is constant, a standard deviation of 1."""
    extent = np.ptp(x, axis=0)
    unit = (x - x.min(axis=0)) / np.where(extent > 0, extent, 1)  # so that no square overflows
    return (unit - unit.mean(axis=0)) / np.where(extent > 0, unit.std(axis=0), 1)


def softmax(z: Array) -> Array:
    with np.errstate(all="ignore"):
        e = np.exp(z - z.max(axis=1, keepdims=True))
        return e / e.sum(axis=1, keepdims=True)
