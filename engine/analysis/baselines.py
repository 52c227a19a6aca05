"""Simple models to beat: a constant, the linear model, and repeating a series' last value."""

from weakref import WeakKeyDictionary

import numpy as np

from ..arrays import Array, Rows
from ..data.dataset import Dataset, sample
from ..data.encoding import places
from ..model import Model, softmax
from ..network.network import Network
from ..text import Message
from .slices import relatedness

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
        network = Network(dataset.x.shape[1], (), dataset.y.shape[1])
        _KNOWN[dataset] = {
            key: Model.from_raw(network, matrix.ravel(), dataset.encoding)
            for key, matrix in _raw_matrices(dataset).items()
        } | {"linear": Model(network, _linear(dataset).ravel(), dataset.encoding)}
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
    width = dataset.x.shape[1] + 1
    limit = 2e6 / (width + outputs) / 4 if classify else 1e9 / width**2
    x, y = dataset.scale(sample(dataset.train, int(min(max(limit, 3000), 200_000))))
    centre = x[:, :-1].mean(axis=0)
    size = np.maximum(np.ptp(x[:, :-1], axis=0) / 4, 1e-100)
    x[:, :-1] = (x[:, :-1] - centre) / size  # the data may have come unscaled
    most = min(MOST_INPUTS, 10**8 // (len(x) * outputs)) if classify else MOST_INPUTS
    used = [*_strongest(x[:, :-1], y, most), width - 1]
    matrix = np.zeros((outputs, width))
    x = x[:, used]
    matrix[:, used] = _logistic(x, y) if classify else np.linalg.lstsq(x, y, rcond=1e-12)[0].T
    matrix[:, :-1] /= size
    matrix[:, -1] -= matrix[:, :-1] @ centre
    return matrix


def _strongest(x: Array, y: Array, count: int) -> Rows:
    """The centred columns of x that are most related to y, in their own order."""
    return np.sort(np.argsort(-relatedness(x, y), kind="stable")[:count])


def _logistic(x: Array, y: Array) -> Array:
    """Softmax regression with a light ridge, by accelerated steps under Böhning's bound."""
    ridge = 0.1 * np.diag([*np.ones(x.shape[1] - 1), 1e-3])
    inverse = np.linalg.inv(x.T @ x / 2 + ridge)
    w = ahead = np.zeros((x.shape[1], y.shape[1]))
    for t in range(150):
        moved = ahead - inverse @ (x.T @ (softmax(x @ ahead) - y) + ridge @ ahead)
        w, ahead = moved, moved + t / (t + 3) * (moved - w)
    return w.T.copy()
