"""The order in which the training rows are visited."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Array, Rows

_BLOCK = 2**14  # rows shuffled or gathered in one call, to spread the cost of the call


class Batches:
    """Each epoch's order depends on the seed and the epoch alone, so any batch can be replayed."""

    def __init__(self, rows: int, size: int, seed: int) -> None:
        self.rows = rows
        self.size = min(size or rows, rows)
        self._seed = seed
        self._block = -1
        self._orders: Rows = np.empty(0, int)

    @property
    def per_epoch(self) -> int:
        return -(-self.rows // self.size)

    def order(self, epoch: int) -> Rows:
        together = max(1, _BLOCK // self.rows)
        block, index = divmod(epoch, together)
        if block != self._block:
            random = np.random.default_rng([self._seed, block])
            self._orders = np.tile(np.arange(self.rows), (together, 1))
            random.permuted(self._orders, axis=1, out=self._orders)
            self._block = block
        return self._orders[index]

    def rows_at(self, epoch: int, cursor: int) -> Rows:
        """The batch that starts at this place."""
        if self.size == self.rows and not cursor:
            return np.arange(self.rows)
        return self.order(epoch)[cursor : cursor + self.size].copy()

    def take(
        self, x: Array, y: Array, epoch: int, cursor: int, count: int
    ) -> Iterator[tuple[Array, Array]]:
        """Up to `count` batches from this place, as far as the end of the epoch."""
        size = self.size
        if size == self.rows and not cursor:
            yield x, y
            return
        order = self.order(epoch)[cursor : cursor + count * size]
        stride = size * max(1, _BLOCK // (size * x.shape[1]))
        for start in range(0, len(order), stride):
            rows = order[start : start + stride]
            xs, ys = x.take(rows, 0), y.take(rows, 0)
            for i in range(0, len(rows), size):
                yield xs[i : i + size], ys[i : i + size]
