"""Prediction intervals by split conformal prediction, from rows that the fit never saw."""

import math

import numpy as np

from ..arrays import Array
from ..data.dataset import Dataset, sample
from ..model import Model

COVERAGE = 0.9
FEWEST_ROWS = 19  # with fewer, the margin would hang on the single worst row


def margins_from(errors: Array) -> tuple[float, ...]:
    """For each target, the ± that a fresh error stays within nine times in ten."""
    if len(errors) < FEWEST_ROWS or not np.isfinite(errors).all():
        return ()
    rank = math.ceil(round((len(errors) + 1) * COVERAGE, 9)) - 1
    return tuple(np.partition(np.abs(errors), rank, axis=0)[rank].tolist())


def margins(model: Model, dataset: Dataset, limit: int = 20_000) -> tuple[float, ...]:
    """Empty for classes, and where too few rows are held out."""
    if dataset.encoding.task == "classification":
        return ()
    rows = sample(dataset.held, limit)
    return margins_from(model.predict(dataset.x[rows]) - dataset.y[rows])
