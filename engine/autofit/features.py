"""What a network in the search reads: some of the inputs, as they are or cut into ramps.

A ramp rises from 0 to 1 between two quantiles of an input. With ramps a network follows steps,
thresholds and skewed inputs about as easily as a tree does. A ramp is a hard sigmoid, so in the
finished model the ramps are simply the first layer.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Rows
from .jumps import Jump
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
    def chosen(
        cls, problem: Problem, columns: tuple[int, ...], ramps: int, jumps: tuple[Jump, ...]
    ) -> "Features":
        """Each input as it is or as up to so many ramps, and a steep ramp for each jump."""
        x = problem.some_x
        if ramps:
            parts = [
                _ramps(column, x[:, column], _knots(x[:, column], ramps)) for column in columns
            ]
        else:
            ones = np.ones(len(columns))
            parts = [(np.array(columns), -np.inf * ones, np.inf * ones, 0 * ones, ones)]
        parts += [_ramps(column, x[:, column], np.array(knots)) for column, *knots in jumps]
        return cls(*(np.concatenate(arrays) for arrays in zip(*parts, strict=True)))

    @property
    def bent(self) -> bool:
        return bool(np.isfinite(self.low).any())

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


def _knots(x: Array, ramps: int) -> Array:
    knots = np.unique(np.sort(x)[np.arange(ramps + 1) * (len(x) - 1) // ramps])
    return knots if len(knots) > 1 else knots + np.arange(2)


def _ramps(column: int, x: Array, knots: Array) -> tuple[Array, ...]:
    """The fields of Features for the ramps between the knots, with a variance of 1 in all."""
    low, high = knots[:-1], knots[1:]
    risen = x[:: 1 + len(x) // 1024, None].clip(low, high)
    size = np.sqrt((risen / (high - low)).var(axis=0).sum())
    return np.full(len(low), column), low, high, risen.mean(axis=0), (high - low) * max(size, 0.5)
