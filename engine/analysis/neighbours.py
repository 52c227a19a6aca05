"""Asking a row's nearest training rows: a second opinion that needs no training."""

from weakref import WeakKeyDictionary

import numpy as np

from ..arrays import Array
from ..data.dataset import Dataset, sample
from .columns import standardised

MOST_ROWS = 1500
COUNTS = (2, 4, 8, 16)  # of neighbours to average
_KNOWN: WeakKeyDictionary[Dataset, "Neighbours"] = WeakKeyDictionary()


class Neighbours:
    """A sample of the training and the held-out rows, and the training rows nearest to each.

    A row is never its own neighbour, nor is a copy of it: that would pass noise off as a pattern.
    """

    def __init__(self, dataset: Dataset) -> None:
        limit = min(MOST_ROWS, max(500_000 // dataset.x.shape[1], 200))
        train, self.held = sample(dataset.train, limit), sample(dataset.held, limit)
        whole = np.column_stack([dataset.x[train], dataset.y[train]])
        self.train = train[np.sort(np.unique(whole, axis=0, return_index=True)[1])]
        x = standardised(dataset.x[np.concatenate([self.train, self.held])])
        known = x[: len(self.train)]
        distances = np.square(known).sum(axis=1) - 2 * x @ known.T  # less a constant for each row
        np.fill_diagonal(distances, np.inf)
        count = max(1, min(COUNTS[-1], len(known) - 1))
        near = np.argpartition(distances, count - 1, axis=1)[:, :count]
        order = np.take_along_axis(distances, near, axis=1).argsort(axis=1)
        self._near = np.take_along_axis(near, order, axis=1)

    @classmethod
    def of(cls, dataset: Dataset) -> "Neighbours":
        if dataset not in _KNOWN:
            _KNOWN[dataset] = cls(dataset)
        return _KNOWN[dataset]

    def average(self, values: Array, count: int, *, held: bool = False) -> Array:
        """For each training or held-out row, the mean over its neighbours of `values`, which has
        a row for each of `train`."""
        near = self._near[len(self.train) :] if held else self._near[: len(self.train)]
        return values[near[:, :count]].mean(axis=1)
