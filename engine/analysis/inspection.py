"""Inspecting a model: slices along one input at a time, the permutation importance of each
input, and the rows with the largest errors."""

from collections.abc import Mapping

import numpy as np

from ..arrays import Array, Rows, sample, standardized
from ..data.dataset import Dataset
from ..data.encoding import Encoding, Variable, features_at, places, point_at
from ..models.metrics import affordable_rows
from ..models.model import Model
from ..training.losses import cross_entropy, mse
from ..training.objective import Objective, with_weights

WANTED_ROWS = 1000  # fewer rows than this are shuffled several times over


def typical_point(encoding: Encoding) -> Array:
    """One value per input: the training median, or the index of the commonest category."""
    return point_at(encoding.inputs, np.array(encoding.fill))


def central_row(dataset: Dataset) -> Array:
    """As a point, the training row nearest to the typical one, which may be an impossible mix."""
    encoding = dataset.encoding
    if not len(dataset.train):  # a model that was opened without its data
        return typical_point(encoding)
    x = encoding.filled(dataset.x[sample(dataset.train, WANTED_ROWS // 2)])
    z = standardized(np.vstack([encoding.fill, x]))
    return point_at(encoding.inputs, x[np.square(z[1:] - z[0]).sum(axis=1).argmin()])


def slice_order(dataset: Dataset, target: int) -> list[int]:
    """The inputs in their own order or, if they are many, the most related to the target first."""
    inputs, rows = dataset.encoding.inputs, sample(dataset.train, 500)
    if len(inputs) <= 12 or not len(rows):
        return list(range(len(inputs)))
    y = dataset.y[rows] if dataset.encoding.classes else dataset.y[rows][:, [target]]
    strength = relatedness(standardized(dataset.encoding.filled(dataset.x[rows])), y)
    by_input = np.maximum.reduceat(strength, [place.start for place in places(inputs)])
    return np.argsort(-by_input, kind="stable").tolist()


def relatedness(x: Array, y: Array) -> Array:
    """For each column of x, its strongest correlation with a column of y, up to a factor."""
    x, y = x - x.mean(axis=0), y - y.mean(axis=0)
    return np.abs(x.T @ y).max(axis=1) / (np.linalg.norm(x, axis=0) + 1e-300)


def grid_values(variable: Variable, count: int) -> Array:
    """Values across the training range, or every category."""
    if variable.categories:
        return np.arange(variable.width, dtype=float)
    return np.linspace(variable.low, variable.high, count)


def slice_features(
    inputs: tuple[Variable, ...], point: Array, values: Mapping[int, Array]
) -> tuple[Array, Rows]:
    """Rows of features: the point, and then the point with one input at a time run through its
    values. With them comes the row at which each of those slices starts."""
    centre = features_at(inputs, point[None])
    blocks, place = [centre], places(inputs)
    for i, along in values.items():
        blocks.append(centre.repeat(len(along), axis=0))
        blocks[-1][:, place[i]] = inputs[i].spread_out(along)
    return np.vstack(blocks), np.cumsum([len(block) for block in blocks])[:-1]


def grid(xs: Array, ys: Array) -> Array:
    """Every pair of two inputs as rows, the first input varying fastest."""
    return np.column_stack([np.tile(xs, len(ys)), np.repeat(ys, len(xs))])


def permutation_importance(model: Model, dataset: Dataset, work: float = 1e9) -> Array:
    """For each input variable, the factor by which the RMSE or the log loss grows.

    It is measured on held-out rows where there are any. A category is shuffled as a whole.
    """
    variables, classes = dataset.encoding.inputs, dataset.encoding.classes
    limit = affordable_rows(model, work / len(variables), 4 * WANTED_ROWS)
    rows = sample(dataset.held if len(dataset.held) > 1 else dataset.train, limit)
    repeats = max(1, min(limit, WANTED_ROWS) // len(rows))
    rows = np.tile(rows, repeats)
    x, y = with_weights(dataset, rows, dataset.x[rows], dataset.scale(rows)[1])
    other = np.random.default_rng(0).permutation(len(x))
    objective = Objective(model.function, model.theta64, cross_entropy if classes else mse)

    def shuffled(place: slice) -> float:
        kept = x[:, place].copy()
        x[:, place] = kept[other]
        loss = objective.value(model.scaled(x), y)
        x[:, place] = kept
        return loss

    with np.errstate(all="ignore"):
        losses = np.array([shuffled(place) for place in places(variables)])
        growth = np.nan_to_num(
            (losses + 1e-12) / (objective.value(model.scaled(x), y) + 1e-12), nan=1, posinf=1
        )
    return growth if classes else np.sqrt(growth)


def worst_rows(
    model: Model, dataset: Dataset, rows: Rows, count: int, target: int = 0
) -> tuple[Rows, Array]:
    """The worst of these rows, worst first, with what is predicted for them.

    For classes, they are those given the wrong class, by how unlikely their own was thought.
    """
    predicted, labels = model.predict(dataset.x[rows]), dataset.y[rows]
    if dataset.encoding.classes:
        wrong = dataset.encoding.decide(predicted) != labels.argmax(axis=1)
        badness = np.where(wrong, 1 - (predicted * labels).sum(axis=1), 0)
    else:
        scaled = model.encoding.target_scaling.apply  # on a log-like scale, errors are relative
        badness = np.abs(scaled(labels) - scaled(predicted))[:, target]
    worst = np.argpartition(-badness, min(count, len(rows)) - 1)[:count]
    worst = worst[np.argsort(-badness[worst], kind="stable")]
    worst = worst[badness[worst] > 0]
    return rows[worst], predicted[worst]
