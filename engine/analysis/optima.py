"""Minimising over a box from several starts at once, by projected BFGS, with one constraint by
an augmented Lagrangian. Slopes are finite differences, so any model will do."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Rows

Measure = Callable[[Array], Array]  # (…, coordinates) → (…), with NaN where it is undefined

STEP = 1e-7  # of a finite difference
ITERATIONS = 40  # in each round
ROUNDS = 5  # of the multipliers, and of trying other levels
_NEWTON, _STEEPEST = 2.0 ** np.arange(2, -10, -1), 8.0 ** np.arange(0, -8, -1)  # lengths of steps


@dataclass(frozen=True)
class BoxOptimizer:
    """Some coordinates run from 0 to 1, some take whole levels from 0, and the rest stay put."""

    continuous: Rows
    levels: dict[int, int]  # their count, by coordinate

    def minimize(self, cost: Measure, u: Array) -> Array:
        """(starts, coordinates) → a local minimum for each."""
        for _ in range(ROUNDS):
            u, before = self._descend(cost, self._relevel(cost, u)), u
            if np.allclose(u, before, rtol=0, atol=1e-5):
                break
        return u

    def constrained(
        self, measures: Callable[[Array], tuple[Array, Array]], u: Array, *, equal: bool
    ) -> Array:
        """`measures` gives the cost, and what must be zero or at most zero, each of order 1."""
        shift, weight = np.zeros((len(u), 1)), 100.0

        def beyond(excess: Array) -> Array:
            return excess + shift if equal else np.maximum(excess + shift, 0)

        def penalized(at: Array) -> Array:
            cost, excess = measures(at)
            return cost + weight * beyond(excess) ** 2

        for _ in range(ROUNDS):
            u = self._descend(penalized, self._relevel(penalized, u))
            shift, weight = np.nan_to_num(beyond(measures(u[:, None])[1])) / 3, weight * 3
        return u

    def zero(self, f: Measure, u: Array) -> Array:
        """The nearby points at which f is zero, by Newton's steps."""
        for _ in range(12):
            value, slope = self._slopes(f, u)
            slope *= self._unblocked(u, slope * value[:, None])
            step = np.nan_to_num(-slope * (value / (slope**2).sum(axis=1))[:, None])
            u = _best(lambda at: np.abs(f(at)), u, self._moved(u, step, _NEWTON))[0]
        return u

    def _descend(self, cost: Measure, u: Array) -> Array:
        size = len(self.continuous)
        if not size:
            return u
        inverse = np.tile(np.eye(size), (len(u), 1, 1))  # of each start's Hessian
        value, slope = self._slopes(cost, u)
        for _ in range(ITERATIONS):
            free = self._unblocked(u, slope)
            down = -slope * free
            newton = (inverse @ down[..., None])[..., 0] * free
            newton /= np.abs(newton).max(axis=1, keepdims=True).clip(1)
            down /= np.abs(down).max(axis=1, keepdims=True).clip(1e-300)
            trials = self._moved(u, newton, _NEWTON), self._moved(u, down, _STEEPEST)
            moved, lower = _best(cost, u, np.concatenate(trials, axis=1))
            if not (value - lower > 1e-10).any():
                return moved
            value, new = self._slopes(cost, moved)
            s, y = (moved - u)[:, self.continuous, None], ((new - slope) * free)[..., None]
            curvature = s.mT @ y
            rho = np.where(curvature > 1e-14, 1 / curvature, 0)
            hy = inverse @ y
            half = rho * s @ ((1 + rho * y.mT @ hy) * s / 2 - hy).mT
            inverse += half + half.mT
            u, slope = moved, new
        return u

    def _relevel(self, cost: Measure, u: Array) -> Array:
        for place, count in self.levels.items():
            trials = u[:, None].repeat(count, axis=1)
            trials[..., place] = np.arange(count)
            u = _best(cost, u, trials)[0]
        return u

    def _slopes(self, f: Measure, u: Array) -> tuple[Array, Array]:
        steps = np.where(u[:, self.continuous] > 0.5, -STEP, STEP)
        probes = u[:, None].repeat(len(self.continuous) + 1, axis=1)
        probes[:, np.arange(len(self.continuous)) + 1, self.continuous] += steps
        values = f(probes)
        slopes = (values[:, 1:] - values[:, :1]) / steps
        return values[:, 0], np.nan_to_num(slopes, posinf=0, neginf=0)

    def _unblocked(self, u: Array, slope: Array) -> Array:
        """False where going downhill would leave the box."""
        return np.where(slope > 0, u[:, self.continuous] > 0, u[:, self.continuous] < 1)

    def _moved(self, u: Array, direction: Array, lengths: Array) -> Array:
        trials = u[:, None].repeat(len(lengths), axis=1)
        moved = trials[..., self.continuous] + lengths[:, None] * direction[:, None]
        trials[..., self.continuous] = moved.clip(0, 1)
        return trials


def _best(cost: Measure, u: Array, trials: Array) -> tuple[Array, Array]:
    """For each start, itself or the best of its trials, and the cost there."""
    trials = np.concatenate([u[:, None], trials], axis=1)
    costs = np.nan_to_num(cost(trials), nan=np.inf)
    chosen = np.arange(len(u)), costs.argmin(axis=1)
    return trials[chosen], costs[chosen]
