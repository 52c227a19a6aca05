"""What a network in the search reads: some of the inputs, as they are or cut into ramps.

A ramp rises from 0 to 1 between two quantiles of an input. With ramps a network follows steps,
thresholds and skewed inputs about as easily as a tree does. A ramp is a hard sigmoid, so in the
finished model the ramps are simply the first layer.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Rows
from .problem import Problem


@dataclass(frozen=True, eq=False)
class Features:
    """Each array has an entry for each feature."""

    column: Rows
    low: Array  # where it starts to rise: −∞ for an input as it is
    high: Array
    centre: Array
    spread: Array

    @classmethod
    def plain(cls, columns: Rows) -> "Features":
        ones = np.ones(len(columns))
        return cls(columns, -np.inf * ones, np.inf * ones, 0 * ones, ones)

    @classmethod
    def ramps(cls, problem: Problem, columns: Rows, count: int) -> "Features":
        """Up to `count` to an input, which between them have a variance of 1."""
        parts = []
        for column in columns:
            x = np.sort(problem.some_x[:, column])
            knots = np.unique(x[np.arange(count + 1) * (len(x) - 1) // count])
            if len(knots) == 1:
                knots = knots + np.arange(2)
            risen = x[:: 1 + len(x) // 1024, None].clip(knots[:-1], knots[1:])
            size = np.sqrt((risen / np.diff(knots)).var(axis=0).sum())
            spread = np.diff(knots) * max(size, 0.5)
            index = np.full(len(spread), column)
            parts.append((index, knots[:-1], knots[1:], risen.mean(axis=0), spread))
        return cls(*(np.concatenate(arrays) for arrays in zip(*parts, strict=True)))

    @property
    def bent(self) -> bool:
        return bool(np.isfinite(self.low[0]))

    def __len__(self) -> int:
        return len(self.column)

    def of(self, problem: Problem, rows: Rows) -> Array:
        """(rows, features)."""
        columns, place = np.unique(self.column, return_inverse=True)
        x = problem.x(rows, columns).take(place, axis=1)
        if self.bent:
            x.clip(self.low, self.high, x)
            x -= self.centre
            x /= self.spread
        return x
