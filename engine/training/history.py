"""The losses of a run, in memory that stays bounded however long it runs."""

import math
from dataclasses import dataclass, field

import numpy as np

from ..arrays import Array
from ..models.fitted import LossCurves

MAX_BINS = 2**17
MAX_POINTS = 1024


@dataclass(eq=False)
class History:
    """Every batch's loss, and the training and held-out loss as measured now and then.

    Batches are kept in bins of `width` updates. A bin is one batch until there are MAX_BINS of
    them; then neighbours merge, keeping their lowest, highest and total.
    """

    updates: int = 0
    width: int = 1
    bins: Array = field(default_factory=lambda: np.empty((3, 0)))  # low, high, total; spare room
    points: list[tuple[float, float, float]] = field(default_factory=list)  # update, train, held

    @property
    def _used(self) -> int:
        return math.ceil(self.updates / self.width)

    def copy(self) -> "History":
        return History(self.updates, self.width, self.bins[:, : self._used].copy(), self.points[:])

    def until(self, update: int) -> "History":
        """A copy without what came after this update."""
        history = self.copy()
        history.cut(update)
        return history

    def add_batches(self, losses: Array) -> None:
        if not len(losses):
            return
        while self.updates + len(losses) > MAX_BINS * self.width:
            self.bins, self.width = _merge(self.bins[:, : self._used], 2), 2 * self.width
        first, begun = divmod(self.updates, self.width)
        starts = np.arange(-begun, len(losses), self.width).clip(0)
        new = _reduce(np.broadcast_to(losses, (3, len(losses))), starts)
        if begun:
            new[:, :1] = _merge(np.column_stack([self.bins[:, first], new[:, 0]]), 2)
        self.updates += len(losses)
        if self._used > self.bins.shape[1]:
            spare = min(2 * self._used, MAX_BINS - self.bins.shape[1])
            self.bins = np.pad(self.bins, ((0, 0), (0, spare)))
        self.bins[:, first : self._used] = new

    def add_point(self, update: int, train: float, held: float) -> None:
        if self.points and self.points[-1][0] > update:
            return
        # An edit shows as one jump: of the points at one update, the first and the last stay.
        if self.points and self.points[-2 if update and self.points[1:] else -1][0] == update:
            self.points.pop()
        self.points.append((update, train, held))
        if len(self.points) > MAX_POINTS:
            updates = np.array([point[0] for point in self.points])
            self.points = [self.points[i] for i in spread_evenly(updates, MAX_POINTS * 3 // 4)]

    def cut(self, update: int) -> None:
        """Forget what came after this update."""
        if update >= self.updates:
            return
        last, kept = divmod(update, self.width)
        if kept:
            self.bins[2, last] *= kept / min(self.width, self.updates - last * self.width)
        self.updates = update
        self.bins = self.bins[:, : self._used]
        self.points = [point for point in self.points if point[0] <= update]

    def batches(self, limit: int = MAX_BINS) -> Array:
        """At most `limit` rows of: updates done before the bin, lowest, highest and mean loss."""
        group = max(1, math.ceil(self._used / limit))
        low, high, total = _merge(self.bins[:, : self._used], group)
        starts = np.arange(len(low)) * group * self.width
        return np.column_stack([starts, low, high, total / np.diff(starts, append=self.updates)])

    def curves(self, limit: int = 300) -> LossCurves:
        return LossCurves(self.batches(limit), np.array(self.points, float).reshape(-1, 3))


def _reduce(bins: Array, starts: Array) -> Array:
    how = np.minimum, np.maximum, np.add
    return np.array([f.reduceat(row, starts) for f, row in zip(how, bins, strict=True)])


def _merge(bins: Array, group: int) -> Array:
    return _reduce(bins, np.arange(0, bins.shape[1], group)) if bins.size else bins


def spread_evenly(updates: Array, count: int) -> list[int]:
    """About `count` indices into sorted updates, with both ends, and closer near the start,
    where most happens. Those in the most crowded places go first."""
    kept = np.arange(len(updates))
    while len(kept) > max(count, 2):
        place = np.sqrt(updates[kept])
        crowding = (place[2:] - place[:-2])[::2]  # every other one, so no two neighbours go
        drop = np.argsort(crowding, kind="stable")[: min(len(kept) - count, len(kept) // 8 + 1)]
        kept = np.delete(kept, 2 * drop + 1)
    return kept.tolist()
