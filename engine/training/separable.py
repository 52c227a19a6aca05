"""Least squares for a formula, from many starts side by side.

The parameters that enter linearly are solved for exactly at every step (variable projection), and
Levenberg-Marquardt moves only the others. Values are in the data's units, shaped (starts,
parameters). Call it with NumPy's warnings off: many starts overflow, and their cost is then ∞.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from msgspec import structs

from ..arrays import Array, Rows
from ..data.dataset import Dataset
from ..data.derivatives import Tape
from ..data.expressions import Node
from ..models.formula import Formula

RANK_CUT = 1e-14  # a direction this much weaker than the strongest is only rounding error
NUMBERS = 4_000_000  # the most that the steps of a formula should hold at once
FULL_PRECISION = 1e-14  # a share of the cost, below which a gain is only rounding error


@dataclass(frozen=True, eq=False)
class LeastSquares:
    """The cost is Σ (root·(formula − y))²."""

    tree: Node
    tape: Tape
    names: Sequence[str]
    bounds: Array  # (2, parameters)
    known: Mapping[str, Any]  # every other symbol: a number, or one for each row
    y: Array
    root: Array  # of each row's weight

    @classmethod
    def of(cls, dataset: Dataset, formula: Formula, rows: Rows) -> Self:
        known = formula.known(np.asfortranarray(dataset.encoding.transform(dataset.x[rows])))
        root = np.ones(len(rows)) if dataset.weights is None else np.sqrt(dataset.weights[rows])
        y = dataset.encoding.target_scaling.apply(dataset.y[rows])[:, 0]
        return cls(formula.tree, formula.tape, formula.names, formula.bounds, known, y, root)

    def unscaled(self, formula: Formula) -> Self:
        """Nearly the same problem off the target's log-like scale, where more of it is linear."""
        plain = structs.replace(formula, linear_width=0.0)
        y = np.sinh(self.y) * formula.linear_width
        root = self.root / np.hypot(y, formula.linear_width)
        return replace(self, tree=plain.tree, tape=plain.tape, y=y, root=root)

    def on(self, rows: Rows) -> Self:
        known = {name: one[rows] if np.ndim(one) else one for name, one in self.known.items()}
        return replace(self, known=known, y=self.y[rows], root=self.root[rows])

    def holding(self, values: Mapping[str, float]) -> Self:
        """With these parameters fixed."""
        free = [i for i, name in enumerate(self.names) if name not in values]
        names, known = [self.names[i] for i in free], {**self.known, **values}
        return replace(self, names=names, bounds=self.bounds[:, free], known=known)

    @cached_property
    def linear(self) -> list[int]:
        found: list[int] = []
        for i in np.flatnonzero(np.isinf(self.bounds).all(axis=0)).tolist():
            if self.tape.is_linear_in([self.names[j] for j in (*found, i)]):
                found.append(i)
        return found

    @cached_property
    def nonlinear(self) -> list[int]:
        return [i for i in range(len(self.names)) if i not in self.linear]

    @cached_property
    def rounding(self) -> float:
        """A cost that cannot be told from zero."""
        return float(np.sum((self.root * self.y) ** 2)) * 1e-30

    def symbol_values(self, values: Array) -> dict[str, Any]:
        return {**self.known, **dict(zip(self.names, values.T[..., None], strict=True))}

    def predict(self, values: Array) -> Array:
        """(starts, rows)."""
        y = self.tape.forward(self.symbol_values(values))[-1]
        return np.broadcast_to(y, (len(values), len(self.y)))

    def cost(self, values: Array) -> Array:
        return _squares((self.predict(values) - self.y) * self.root)

    def jacobian(self, values: Array) -> Array:
        """(starts, parameters, rows), without the weights."""
        results = self.tape.forward(self.symbol_values(values))
        return self._slopes(results, range(len(self.names)), len(values))

    def project(self, values: Array, root: Array) -> tuple[Array, Array]:
        """The values with the best linear parameters, and an orthonormal basis of what these can
        do to the errors, shaped (starts, linear parameters, rows)."""
        values = values.copy()
        if not self.linear:
            return values, np.empty((len(values), 0, len(self.y)))
        values[:, self.linear] = 0
        results = self.tape.forward(self.symbol_values(values))
        terms = self._slopes(results, self.linear, len(values))
        size = np.abs(terms).max(axis=2, keepdims=True, initial=1e-300)
        u, s, v = np.linalg.svd((terms / size * root[..., None, :]).swapaxes(1, 2), False)
        kept = (s > RANK_CUT * s[:, :1])[..., None]
        basis = u.swapaxes(1, 2) * kept
        along = basis @ ((self.y - results[-1]) * root)[..., None]
        solved = v.swapaxes(1, 2) @ np.where(kept, along / s[..., None], 0) / size
        values[:, self.linear] = solved[..., 0]
        return values, basis

    def descend(
        self, starts: Array, steps: int, tolerance: float = 1e-7, root: Array | None = None
    ) -> tuple[Array, Array]:
        """Where each start ends, and its cost. `root` may give each start its own weights."""
        root = np.broadcast_to(self.root if root is None else root, (len(starts), len(self.y)))
        values, cost, gram, slope = self._linearize(starts, root)
        free, count = self.nonlinear, len(starts)
        (lower, upper), identity = self.bounds[:, free], np.eye(len(free))
        damping, growth = np.full(count, 1e-3), np.full(count, 2.0)
        size = np.full(slope.shape, 1e-150)
        live = np.flatnonzero(np.isfinite(cost))
        for _ in range(steps if free else 0):
            if not len(live):
                break
            # A parameter that loses its effect keeps some damping, or it would run away.
            size[live] = np.maximum(size[live] / 2, np.sqrt(gram[live].diagonal(0, 1, 2)))
            trial, mu = values[live], damping[live]
            stuck = np.where(slope[live] > 0, trial[:, free] <= lower, trial[:, free] >= upper)
            unit = ~stuck / size[live]
            g = slope[live] * unit
            system = gram[live] * unit[:, None] * unit[..., None] + mu[:, None, None] * identity
            move = np.linalg.solve(system, g[..., None])[..., 0]
            trial[:, free] = (trial[:, free] - move * unit).clip(lower, upper)
            promised = np.sum(move * (g + mu[:, None] * move), axis=1)
            reached = self._linearize(trial, root[live])
            gain = cost[live] - reached[1]
            better = gain > 0
            for old, new in zip((values, cost, gram, slope), reached, strict=True):
                old[live[better]] = new[better]
            easing = np.maximum(0.1, 1 - (2 * gain / promised - 1) ** 3)
            damping[live] = np.maximum(mu * np.where(better, easing, growth[live]), 1e-14)
            growth[live] = np.where(better, 2, 2 * growth[live])
            live = live[promised > tolerance * cost[live] + self.rounding]
        return values, cost

    def _linearize(self, values: Array, root: Array) -> tuple[Array, Array, Array, Array]:
        """The projected values, the cost, and JᵀJ and Jᵀe for the nonlinear parameters."""
        values, basis = self.project(values, root)
        results = self.tape.forward(self.symbol_values(values))
        errors = (results[-1] - self.y) * root
        j = self._slopes(results, self.nonlinear, len(values)) * root[:, None]
        if self.linear:
            before = np.einsum("ijk,ijk->ij", j, j)
            j -= j @ basis.swapaxes(1, 2) @ basis
            # If the linear parameters can undo one altogether, rounding would send it astray.
            j[np.einsum("ijk,ijk->ij", j, j) < 1e-22 * before] = 0
        gram = j @ j.swapaxes(1, 2)
        cost = np.where(np.isfinite(gram).all(axis=(1, 2)), _squares(errors), np.inf)
        return values, cost, gram, (j @ errors[..., None])[..., 0]

    def _slopes(self, results: list[Any], which: Sequence[int], starts: int) -> Array:
        out = np.empty((starts, len(which), len(self.y)))
        self.tape.backward(results, [self.names[i] for i in which], out.swapaxes(0, 1))
        return out


def _squares(errors: Array) -> Array:
    total = np.einsum("ij,ij->i", errors, errors)
    return np.where(np.isnan(total), np.inf, total)
