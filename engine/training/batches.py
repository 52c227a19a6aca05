"""The order in which the training rows are visited."""

import math
from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

from ..arrays import Array, Rows

_BLOCK = 2**14  # rows shuffled or gathered in one call, to spread the cost of the call


class Batches:
    """Each epoch's order depends on the seed and the epoch alone, so any batch can be replayed."""

    def __init__(self, rows: int, size: int, seed: int) -> None:
        self.rows = rows
        self.size = min(size or rows, rows)
        self._seed = seed
        self._together = max(1, _BLOCK // rows)  # epochs
        self._block = -1
        self._orders: Rows = np.empty(0, int)

    @property
    def per_epoch(self) -> int:
        return math.ceil(self.rows / self.size)

    def order(self, epoch: int) -> Rows:
        block, index = divmod(epoch, self._together)
        return self._shuffled(block)[index]

    def places(self, updates: Rows) -> Rows:
        """The batches of these updates, (updates, size). A short one is filled up with −1."""
        epochs, done = np.divmod(updates, self.per_epoch)
        blocks, index = np.divmod(epochs, self._together)
        cursors = done[:, None] * self.size + np.arange(self.size)
        places = np.empty_like(cursors)
        for block in range(blocks[0], blocks[-1] + 1):
            own = blocks == block
            places[own] = self._shuffled(block)[index[own, None], cursors[own] % self.rows]
        return np.where(cursors < self.rows, places, -1)

    def _shuffled(self, block: int) -> Rows:
        """The orders of several epochs."""
        if block != self._block:
            random = np.random.default_rng([self._seed, block])
            self._orders = np.tile(np.arange(self.rows), (self._together, 1))
            random.permuted(self._orders, axis=1, out=self._orders)
            self._block = block
        return self._orders

    def rows_at(self, epoch: int, cursor: int) -> Rows:
        """The batch that starts at this place."""
        if self.size == self.rows and not cursor:
            return np.arange(self.rows)
        return self.order(epoch)[cursor : cursor + self.size].copy()

    def take(
        self, x: Array, y: Array, epoch: int, cursor: int, count: int
    ) -> Iterator[tuple[Array, Array]]:
        """Up to `count` batches from this place, as far as the end of the epoch."""
        if self.size == self.rows and not cursor:
            return iter([(x, y)])
        order = self.order(epoch)[cursor : cursor + count * self.size]
        return chain.from_iterable(_gathered(x, y, order, self.size))


def _gathered(
    x: Array, y: Array, order: Rows, size: int
) -> Iterator[Iterable[tuple[Array, Array]]]:
    """Several batches at a time, and then the short one, if there is one."""
    stride = size * max(1, _BLOCK // (size * x.shape[1]))
    end = len(order) - len(order) % size
    whole, rest = order[:end], order[end:]
    for start in range(0, len(whole), stride):
        rows = whole[start : start + stride].reshape(-1, size)
        yield zip(x.take(rows, 0), y.take(rows, 0), strict=True)
    if len(rest):
        yield [(x.take(rest, 0), y.take(rest, 0))]
