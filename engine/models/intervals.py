"""Prediction intervals by split conformal prediction, from rows that the fit never saw."""

import math

import numpy as np

from ..arrays import Array, sample
from ..data.dataset import Dataset
from ..data.encoding import Encoding
from ..data.expressions import Call
from ..settings import Value
from .graph import Compute
from .model import Model

COVERAGE = 0.9
FEWEST_ROWS = 19  # with fewer, the margin would hang on the single worst row


class Interval(Value):
    """Where nine fresh labels in ten lie, about a model's prediction."""

    margins: tuple[float, ...]  # the ± for each target

    @classmethod
    def from_errors(cls, errors: Array) -> "Interval | None":
        """`errors` is (rows, targets), on rows that were held out of the fit."""
        if len(errors) < FEWEST_ROWS or not np.isfinite(errors).all():
            return None
        rank = math.ceil(round((len(errors) + 1) * COVERAGE, 9)) - 1
        return cls(tuple(np.partition(np.abs(errors), rank, axis=0)[rank].tolist()))

    def operation(self, encoding: Encoding) -> Compute:
        """As `Graph.bounds`."""
        inputs = {f"y{i + 1}": encoding.features + i for i in range(len(self.margins))}
        pairs = list(zip(inputs, self.margins, strict=True))
        return Compute((), tuple(Call(sign, pair) for sign in "-+" for pair in pairs), inputs)

    def around(self, encoding: Encoding, x: Array, prediction: Array) -> tuple[Array, Array]:
        """The lower and the upper bounds for the features x, each shaped like the prediction."""
        with np.errstate(all="ignore"):
            bounds = self.operation(encoding).apply(np.hstack([encoding.filled(x), prediction]))
        lower, upper = np.hsplit(bounds, 2)
        return lower, upper


def prediction_interval(
    model: Model, dataset: Dataset, known: Interval | None = None, limit: int = 20_000
) -> Interval | None:
    """From the held-out rows. Where they are too few it is `known`, the one that came with the
    weights. Classes have none."""
    if dataset.encoding.classes:
        return None
    rows = sample(dataset.held, limit)
    return Interval.from_errors(model.predict(dataset.x[rows]) - dataset.y[rows]) or known
