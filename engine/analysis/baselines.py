"""Simple models to beat: a constant, the linear model, and repeating a series' last value."""

from weakref import WeakKeyDictionary

import numpy as np

from ..arrays import Array, Rows, sample
from ..data.dataset import Dataset
from ..data.encoding import Encoding, Scaling, places
from ..models.linear import least_squares, logistic_regression
from ..models.model import Model
from ..models.network import Network
from ..settings import TrainingSettings
from ..text import Message
from ..training.losses import loss_function, loss_unit
from .inspection import relatedness

MOST_INPUTS = 2000  # of the linear model, whose cost grows with their cube
NAMES = {
    "mean": Message("Mean"),
    "commonest": Message("Commonest class"),
    "linear": Message("Linear model"),
    "last": Message("Last value"),
}
_KNOWN: WeakKeyDictionary[Dataset, dict[str, Model]] = WeakKeyDictionary()


def baselines(dataset: Dataset) -> dict[str, Model]:
    """Those that apply, keyed as in NAMES. Each is a model without a hidden layer."""
    if dataset not in _KNOWN:
        encoding = dataset.encoding
        none = Scaling.none(encoding.features), Scaling.none(encoding.outputs)
        raw = Encoding(encoding.task, encoding.inputs, encoding.targets, encoding.fill, *none)
        _KNOWN[dataset] = {
            key: Model(Network.of((), raw), matrix.ravel(), raw)
            for key, matrix in _raw_matrices(dataset).items()
        } | {"linear": Model(Network.of((), encoding), _linear(dataset).ravel(), encoding)}
    return _KNOWN[dataset]


def _raw_matrices(dataset: Dataset) -> dict[str, Array]:
    encoding = dataset.encoding
    constant = np.zeros((encoding.outputs, dataset.x.shape[1] + 1))
    mean = dataset.y[dataset.train].mean(axis=0)
    if encoding.task == "classification":
        constant[:, -1] = np.log(mean.clip(1e-9))
        return {"commonest": constant}
    last = constant.copy()
    constant[:, -1] = mean
    for variable, place in zip(encoding.inputs, places(encoding.inputs), strict=True):
        for i, target in enumerate(encoding.targets):
            same = (variable.name, variable.occurrence) == (target.name, target.occurrence)
            last[i, place] = same and variable.lag == 1
    return {"mean": constant} | ({"last": last} if last.any() else {})


def _linear(dataset: Dataset) -> Array:
    """[W | b] on scaled data, fitted to as many rows and inputs as a few seconds allow."""
    classify, outputs = dataset.encoding.task == "classification", dataset.y.shape[1]
    width = dataset.encoding.width + 1
    limit = 2e6 / (width + outputs) / 4 if classify else 1e9 / width**2
    x, y = dataset.scale(sample(dataset.train, int(min(max(limit, 3000), 200_000))))
    most = min(MOST_INPUTS, 10**8 // (len(x) * outputs)) if classify else MOST_INPUTS
    used = _strongest(x[:, :-1], y, most)
    matrix = np.zeros((outputs, width))
    matrix[:, [*used, -1]] = (logistic_regression if classify else least_squares)(x[:, used], y)
    return matrix


def _strongest(x: Array, y: Array, count: int) -> Rows:
    """The columns of x that are most related to y, in their own order."""
    return np.sort(np.argsort(-relatedness(x, y), kind="stable")[:count])


def mean_loss(model: Model, dataset: Dataset, training: TrainingSettings, rows: Rows) -> float:
    """The loss that training lowers, in the units of its curves."""
    encoding = dataset.encoding
    sides = model.outputs(dataset.x[rows]), dataset.y[rows]
    prediction, label = (encoding.target_scaling.apply(side).T for side in sides)
    with np.errstate(all="ignore"):
        loss = loss_function(training, encoding)(prediction, label, np.empty(label.shape))
    return loss * (loss_unit(training, encoding) or 1)
