"""Parting the training rows into some to learn from and some to check on, several times over."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Rows, sample
from .problem import Problem, Work, blocks, rows_in_a_block

FEWEST_ROWS = 5
ENOUGH_CHECKS = 1600  # rows; once so many are checked, another fold is not worth its time
MOST_CHECKS = 8000


@dataclass(frozen=True, eq=False)
class Fold:
    learn: Rows
    check: Rows


def make_folds(problem: Problem, random: np.random.Generator) -> Work[list[Fold]]:
    settings, rows = problem.dataset.settings, problem.rows
    if len(rows) < FEWEST_ROWS:
        return []
    if settings.lags or settings.split in ("last", "after"):
        folds = _in_time_order(rows)
    else:
        folds = _by_lot(rows, (yield from _lots(problem, random)))
    most = min(MOST_CHECKS, 4 * rows_in_a_block(problem.inputs + problem.outputs))
    return [Fold(fold.learn, sample(fold.check, most)) for fold in folds]


def _in_time_order(rows: Rows) -> list[Fold]:
    """Each fold is checked on the stretch that follows the rows it learns from."""
    stretch = max(1, len(rows) // 8)
    starts = [len(rows) - stretch * (i + 1) for i in range(min(4, -(-ENOUGH_CHECKS // stretch)))]
    return [Fold(rows[:start], rows[start : start + stretch]) for start in starts if start >= 2]


def _by_lot(rows: Rows, lots: Array) -> list[Fold]:
    count = min(len(rows), 10) if len(rows) < 100 else 5
    ranked = np.sort(sample(lots, 10_000))
    fold_of = np.searchsorted(ranked[np.arange(1, count) * len(ranked) // count], lots, "right")
    folds: list[Fold] = []
    for i in range(count):
        if sum(len(fold.check) for fold in folds) < ENOUGH_CHECKS:
            checked = fold_of == i
            if 0 < np.count_nonzero(checked) <= len(rows) - 2:
                folds.append(Fold(rows[~checked], rows[checked]))
    return folds


def _lots(problem: Problem, random: np.random.Generator) -> Work[Array]:
    """A random number for each row, the same for copies of a row or for the rows of a group."""
    dataset, rows = problem.dataset, problem.rows
    if dataset.settings.split == "group" and dataset.settings.group is not None:
        groups = dataset.table.columns[dataset.settings.group].values[rows]
        names, group_of = np.unique(groups, return_inverse=True)
        if len(names) > 2:
            return random.random(len(names))[group_of]
    mix = random.integers(2**63, size=problem.inputs + problem.outputs, dtype=np.uint64) * 2 + 1
    parts = []
    for block in blocks(rows, rows_in_a_block(len(mix))):
        bits = (np.hstack([dataset.x[block], dataset.y[block]]) + 0.0).view(np.uint64)
        parts.append(((bits ^ bits >> 32) * mix).sum(axis=1).astype(float))
        yield
    lots = np.concatenate(parts)
    some = sample(lots, 10_000)
    # Where there are few distinct rows by nature, new rows will be copies too.
    repetitive = len(np.unique(some)) < max(20, len(some) / 50)
    return random.random(len(rows)) if repetitive else lots
