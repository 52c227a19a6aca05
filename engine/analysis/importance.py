"""Which inputs matter: how much worse the model does when one is shuffled among the rows."""

import numpy as np

from ..arrays import Array
from ..data.dataset import Dataset, sample
from ..data.encoding import places
from ..model import Model
from ..training.losses import cross_entropy, mse
from ..training.objective import Objective
from .scores import affordable

WANTED_ROWS = 1000  # fewer rows than this are shuffled several times over


def importance(model: Model, dataset: Dataset, work: float = 1e9) -> Array:
    """For each input variable, the factor by which the RMSE or the log loss grows.

    It is measured on held-out rows where there are any. A category is shuffled as a whole.
    """
    variables, classes = dataset.encoding.inputs, dataset.encoding.classes
    limit = affordable(model, work / len(variables), 4 * WANTED_ROWS)
    rows = sample(dataset.held if len(dataset.held) > 1 else dataset.train, limit)
    repeats = max(1, min(limit, WANTED_ROWS) // len(rows))
    x, y = dataset.scale(np.tile(rows, repeats))
    other = np.random.default_rng(0).permutation(len(x))
    theta = np.asarray(model.theta, np.float64)
    objective = Objective(model.network, theta, cross_entropy if classes else mse)

    def shuffled(place: slice) -> float:
        kept = x[:, place].copy()
        x[:, place] = kept[other]
        loss = objective.value(x, y)
        x[:, place] = kept
        return loss

    with np.errstate(all="ignore"):
        losses = np.array([shuffled(place) for place in places(variables)])
        growth = np.nan_to_num((losses + 1e-12) / (objective.value(x, y) + 1e-12), nan=1, posinf=1)
    return growth if classes else np.sqrt(growth)
