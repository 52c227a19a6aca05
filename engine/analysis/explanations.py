"""How much each input moved one prediction: Shapley values, against a typical row."""

from collections.abc import Callable
from dataclasses import dataclass
from math import comb

import numpy as np

from ..arrays import Array
from ..data.encoding import features_at
from ..models.metrics import affordable_rows
from ..models.model import Model
from ..models.prediction import defined_predictions
from .inspection import typical_point

EXACT = 12  # changed inputs, at most, for which every subset is tried
WORK = 4e8  # multiplications, for a sample of orders


@dataclass(frozen=True, eq=False)
class Explanation:
    """The contributions add up to the row's prediction less the baseline's."""

    baseline: Array  # (outputs,)
    contributions: Array  # (inputs, outputs)
    exact: bool


def explain(model: Model, point: Array, typical: Array | None = None) -> Explanation | None:
    """Both hold one value for each input. None if the model is undefined on every way between."""
    start = typical_point(model.encoding) if typical is None else typical
    changed = np.flatnonzero(point != start)
    count = len(changed)

    def predict(taken: Array) -> Array:
        """`taken` is (rows, changed): true for the row's own value, false for the typical one."""
        points = np.tile(start, (len(taken), 1))
        points[:, changed] = np.where(taken, point[changed], start[changed])
        return defined_predictions(model, features_at(model.encoding.inputs, points))

    shares = _over_subsets(predict, count) if count <= EXACT else None
    if not (exact := shares is not None):
        pairs = affordable_rows(model, WORK, 20_000) // (2 * count + 2)
        shares = _over_orders(predict, count, max(pairs, 1))
    if shares is None:
        return None
    contributions = np.zeros((len(point), model.encoding.outputs))
    contributions[changed] = shares
    return Explanation(predict(np.zeros((1, count), bool))[0], contributions, exact)


def _over_subsets(predict: Callable[[Array], Array], count: int) -> Array | None:
    taken = (np.arange(2**count)[:, None] >> np.arange(count) & 1).astype(bool)
    y, sizes = predict(taken), taken.sum(axis=1, keepdims=True)
    weights = np.array([*(1 / (count * comb(count - 1, size)) for size in range(count)), 0])
    shares = np.where(taken, weights[sizes - 1], -weights[sizes]).T @ (y - y[0])
    return None if np.isnan(y).any() else shares


def _over_orders(predict: Callable[[Array], Array], count: int, pairs: int) -> Array | None:
    """Each order comes with its reverse, which makes interactions of two inputs exact."""
    random, gains = np.random.default_rng(0), []
    for _ in range(pairs):
        drawn = random.permutation(count)
        for turn in (drawn, count - 1 - drawn):  # at which each input takes its own value
            gain = np.diff(predict(turn < np.arange(count + 1)[:, None]), axis=0)[turn]
            if not np.isnan(gain).any():
                gains.append(gain)
    return np.mean(gains, axis=0) if gains else None
