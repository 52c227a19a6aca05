"""Gradient-boosted trees, which join a blend but are never a result themselves.

They err in other places than networks do, so a blend with them is better than either. A tree is
*oblivious*: all its nodes at one depth make the same split. Each fold has a member, and the members
grow side by side.
"""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Rows
from ..training.losses import loss_function
from ..training.multistart import Steps
from ..training.objective import row_weights
from .constants import (
    ALL_ROWS_SHARE,
    BINS,
    DIRECTIONS,
    LOOKS,
    MOST_TREES,
    PATIENCE,
    PRIOR_ROWS,
    SPLIT_ROWS,
    SPLITS,
    TREE_DEPTH,
    TREE_INPUTS,
    TREE_RATE,
    TREE_ROWS,
)
from .ensembles import InputLayer
from .jobs import Meter
from .problem import Problem, constant_outputs


@dataclass(frozen=True, eq=False)
class Tree:
    """Of every member."""

    column: Rows  # (members, depth)
    threshold: Array  # (members, depth)
    values: Array  # (members · leaves, outputs)

    def outputs(self, x: Array) -> Array:
        """(members, rows, outputs), for x of (inputs, rows)."""
        leaf = np.arange(len(self.column), dtype=np.int16)[:, None]
        for column, threshold in zip(self.column.T, self.threshold.T, strict=True):
            leaf = 2 * leaf + (x[column] > threshold[:, None])
        return self.values.take(leaf, axis=0)


@dataclass(frozen=True, eq=False)
class BoostedTrees:
    problem: Problem
    start: Array
    trees: list[Tree]
    factor: float  # that calibrates probabilities
    outputs: Array  # for the tested rows, out of fold

    @property
    def row_work(self) -> float:
        return len(self.trees) * len(self.problem.folds) * (4e-9 + 5e-10 * len(self.start))

    def outputs_for(self, features: Array) -> Steps[Array]:
        x, total = _inputs(self.problem, features), np.zeros((), np.float32)
        for tree in self.trees:
            total = total + tree.outputs(x)
            yield
        return self.factor * (self.start + total.mean(axis=0))


def suits_trees(problem: Problem) -> bool:
    """They would only roughen a curve or a surface, a series may drift out of their range, and on
    many rows their work is better spent on networks."""
    inputs, rows = problem.encoding.width, len(problem.rows)
    return 2 < inputs <= TREE_INPUTS and not problem.encoding.lags and 60 <= rows <= TREE_ROWS


def _tree_work(problem: Problem) -> float:
    """Of one tree for every member."""
    rows, outputs = len(problem.rows), problem.encoding.outputs
    splitting = min(rows, SPLIT_ROWS) * (_directions(problem) + 1) * 2e-7
    return 4e-4 + len(problem.folds) * (splitting + rows * (3e-8 + 8e-9 * outputs))


def boost(problem: Problem, work: float, meter: Meter) -> Steps[BoostedTrees]:
    """The members stop together, where their out-of-fold loss was least, and then go on with their
    folds put back."""
    members, each = _Booster(problem), _tree_work(problem)
    count = math.ceil(min(MOST_TREES, work / each / (1 + ALL_ROWS_SHARE)) / (2 * LOOKS))
    least, waited, trees = np.inf, 0, list[Tree]()
    for _ in range(2 * LOOKS):
        trees += yield from members.grow(count)
        loss, factor, _ = problem.calibration(members.tested(), problem.encoding)
        meter.work += count * each
        waited = 0 if loss < least or len(trees) == count else waited + 1
        if not waited:
            least, best = loss, (len(trees), factor, members.tested(), members.outputs.copy())
        if waited == PATIENCE:
            break
    count, factor, outputs, members.outputs = best
    members.learns[:] = True
    trees[count:] = yield from members.grow(math.ceil(ALL_ROWS_SHARE * count))
    meter.work += ALL_ROWS_SHARE * count * each
    return BoostedTrees(problem, members.start, trees, factor, factor * outputs)


def _inputs(problem: Problem, features: Array) -> Array:
    return np.array(problem.encoding.transform(features).T, np.float32, order="C")


def _directions(problem: Problem) -> int:
    """The slopes of the classes sum to zero."""
    return min(max(problem.encoding.outputs - problem.classes, 1), DIRECTIONS)


class _Booster:
    def __init__(self, problem: Problem) -> None:
        dataset, encoding, folds = problem.dataset, problem.encoding, problem.folds
        rows = np.sort(problem.rows)
        self._problem, self._random = problem, np.random.default_rng(problem.training.seed)
        self._loss, weights = loss_function(problem.training, encoding), row_weights(dataset)
        self._x, y = (
            _inputs(problem, dataset.x[rows]),
            encoding.target_scaling.apply(dataset.y[rows]),
        )
        self._y = np.array([y] * len(folds), np.float32)
        self._weights = np.full(len(rows), 1 if weights is None else weights[rows], np.float32)
        members = np.repeat(np.arange(len(folds)), [len(fold.test) for fold in folds])
        self._tested = members, np.searchsorted(rows, problem.tested)
        self.learns = np.array([np.isin(rows, fold.train) for fold in folds])
        self.start = constant_outputs(dataset, rows)
        self.outputs = np.full(self._y.shape, self.start, np.float32)
        self._rate = TREE_RATE / (np.sqrt(np.square(self._slopes(self._weights[None])).mean()) or 1)
        bins = InputLayer.of(dataset, problem.some, tuple(range(encoding.width)), BINS)
        assert bins.ramps is not None
        self._column, self._low, self._high = bins.column, *bins.ramps[:2]
        # A rare label is seldom worth a split, and an input of many bins is not worth them all.
        some = self._x[:, :: 1 + len(rows) // 1000][bins.column]
        above = (some > (self._low + self._high)[:, None] / 2).mean(axis=1)
        odds = np.sqrt((above * (1 - above) + 1e-6) / np.bincount(bins.column)[bins.column])
        self._chances = odds / odds.sum()

    def tested(self) -> Array:
        return self.outputs[self._tested].astype(float)

    def grow(self, count: int) -> Steps[list[Tree]]:
        trees = []
        for _ in range(count):
            trees.append(self._tree())
            yield
        return trees

    def _slopes(self, weights: Array) -> Array:
        """Of each row's weighted loss: (members, rows, outputs)."""
        delta = np.empty_like(self.outputs.mT, order="C")
        self._loss(self.outputs.mT, self._y.mT, delta, weights[:, None])
        return np.nan_to_num(delta.mT) * delta.size

    def _tree(self) -> Tree:
        random, weights = self._random, self._weights * self.learns
        slopes = self._slopes(weights)
        members, rows, outputs = slopes.shape
        bins = random.choice(len(self._column), SPLITS, p=self._chances)
        column = self._column[bins]
        threshold = random.uniform(self._low[bins], self._high[bins]).astype(np.float32)
        above = self._x[column] > threshold[:, None]
        some = random.permutation(rows)[:SPLIT_ROWS]
        directions = random.standard_normal((outputs, _directions(self._problem)), np.float32)
        judged = np.dstack([slopes[:, some] @ directions, weights[:, some]])
        sides = np.vstack([above[:, some], np.ones(len(some))], dtype=np.float32)
        leaf, chosen = np.arange(members)[:, None].repeat(rows, axis=1), []
        for depth in range(TREE_DEPTH):
            chosen.append(_best_splits(sides, judged, leaf[:, some], 2**depth))
            leaf = 2 * leaf + above[chosen[-1]]
        *sums, sizes = (
            np.bincount(leaf.ravel(), one.ravel(), members * 2**TREE_DEPTH)
            for one in (*np.moveaxis(slopes, 2, 0), weights)
        )
        values = (-self._rate * np.array(sums) / (sizes + PRIOR_ROWS)).T.astype(
            np.float32, order="C"
        )
        self.outputs += values.take(leaf, axis=0)
        return Tree(column[chosen].T, threshold[chosen].T, values)


def _best_splits(sides: Array, judged: Array, leaf: Rows, leaves: int) -> Rows:
    """For each member. `sides` is (splits + 1, rows), 1 above each split and in its last row.
    `judged` is (members, rows, slopes + 1), and ends in the weights."""
    members, rows, size = judged.shape
    by_leaf = np.zeros((rows, members * leaves, size), np.float32)
    by_leaf[np.arange(rows), leaf] = judged
    sums = (sides @ by_leaf.reshape(rows, -1)).reshape(-1, members, leaves, size)
    halves = np.array([sums[:-1], sums[-1] - sums[:-1]])
    gains = np.square(halves[..., :-1]).sum(axis=-1) / (halves[..., -1] + PRIOR_ROWS)
    return gains.sum(axis=(0, 3)).argmax(axis=0)
