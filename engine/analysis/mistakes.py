"""Where a model goes wrong: its worst rows, and the classes that it confuses."""

import numpy as np

from ..arrays import Array, Rows
from ..data.dataset import Dataset
from ..model import Model


def worst_rows(
    model: Model, dataset: Dataset, rows: Rows, count: int, target: int = 0
) -> tuple[Rows, Array]:
    """The worst of these rows, worst first, with what is predicted for them.

    For classes, they are those given the wrong class, by how unlikely their own was thought.
    """
    predicted, labels = model.predict(dataset.x[rows]), dataset.y[rows]
    if dataset.encoding.classes:
        wrong = predicted.argmax(axis=1) != labels.argmax(axis=1)
        badness = np.where(wrong, 1 - (predicted * labels).sum(axis=1), 0)
    else:
        badness = np.abs(labels - predicted)[:, target]
    worst = np.argpartition(-badness, min(count, len(rows)) - 1)[:count]
    worst = worst[np.argsort(-badness[worst], kind="stable")]
    worst = worst[badness[worst] > 0]
    return rows[worst], predicted[worst]


def precision_and_recall(counts: Array) -> tuple[Array, Array]:
    """For each class of a confusion matrix. NaN where it is never predicted, or never occurs."""
    with np.errstate(invalid="ignore"):
        return counts.diagonal() / counts.sum(axis=0), counts.diagonal() / counts.sum(axis=1)
