"""A function of many inputs, seen along one input at a time."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Array
from ..data.dataset import Dataset, sample
from ..data.encoding import Encoding, Variable, places
from ..model import Model


def typical_point(encoding: Encoding) -> Array:
    """One value per input: the training median, or the index of the commonest category."""
    fill = np.array(encoding.fill)
    return np.array(
        [
            fill[place].argmax() if variable.categories else fill[place.start]
            for variable, place in zip(encoding.inputs, places(encoding.inputs), strict=True)
        ],
        float,
    )


def slice_order(dataset: Dataset, target: int) -> list[int]:
    """The inputs in their own order or, if they are many, the most related to the target first."""
    inputs, rows = dataset.encoding.inputs, sample(dataset.train, 500)
    if len(inputs) <= 12 or not len(rows):
        return list(range(len(inputs)))
    y = dataset.y[rows] if dataset.encoding.classes else dataset.y[rows][:, [target]]
    strength = relatedness(dataset.scale(rows)[0][:, :-1], y)
    by_input = np.maximum.reduceat(strength, [place.start for place in places(inputs)])
    return np.argsort(-by_input, kind="stable").tolist()


def relatedness(x: Array, y: Array) -> Array:
    """For each column of x, its strongest correlation with a column of y, up to a factor."""
    x, y = x - x.mean(axis=0), y - y.mean(axis=0)
    return np.abs(x.T @ y).max(axis=1) / (np.linalg.norm(x, axis=0) + 1e-300)


def stations(variable: Variable, count: int) -> Array:
    """Values across the training range, or every category."""
    if variable.categories:
        return np.arange(variable.width, dtype=float)
    return np.linspace(variable.low, variable.high, count)


def slices(model: Model, point: Array, which: Sequence[int], count: int = 32) -> list[Array]:
    """The prediction at the point, then at the stations of each chosen input, the others being
    held at the point. Each is shaped (stations, outputs)."""
    inputs = model.encoding.inputs
    centre = np.hstack([one.spread_out(point[i : i + 1]) for i, one in enumerate(inputs)])
    blocks, place = [centre], places(inputs)
    for i in which:
        varied = inputs[i].spread_out(stations(inputs[i], count))
        blocks.append(centre.repeat(len(varied), axis=0))
        blocks[-1][:, place[i]] = varied
    ends = np.cumsum([len(block) for block in blocks])
    return np.split(model.predict(np.vstack(blocks)), ends[:-1])


def grid(xs: Array, ys: Array) -> Array:
    """Every pair of two inputs as rows, the first input varying fastest."""
    return np.column_stack([np.tile(xs, len(ys)), np.repeat(ys, len(xs))])
