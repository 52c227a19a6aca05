"""The kinds of array that the engine passes around, and small helpers for them."""

from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]  # floats
Rows: TypeAlias = NDArray[Any]  # whole numbers that pick rows


@lru_cache(256)
def scalar(value: float, dtype: np.dtype) -> Array:
    """A constant as an array, with which a small NumPy call takes half as long as with a float."""
    return np.array(value, dtype)


def stretches(rows: Rows, step: int = 1) -> tuple[Rows, Rows]:
    """The first and the last row of each stretch in which the rows go up by `step`."""
    breaks = np.flatnonzero(np.diff(rows) != step)
    return rows[np.r_[0, breaks + 1]], rows[np.r_[breaks, -1]]
