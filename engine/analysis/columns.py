"""Each column at a glance: what is missing, how it is spread, and what it says of the target."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array, sample, standardized
from ..data.dataset import Dataset

BARS = 16
CELLS = 2_000_000  # looked at in all: a wide table is judged by fewer rows


@dataclass(frozen=True, eq=False)
class ColumnSummary:
    missing: int  # cells, with those that hold a code for a missing value
    bars: Array  # counts of rows, from the lowest value up or from the commonest label down
    low: float
    high: float
    relation: float | None  # to the target, from 0 to 1


def column_summaries(dataset: Dataset) -> list[ColumnSummary]:
    """The relation is measured on training rows, so that choosing by it flatters no score."""
    table, settings = dataset.table, dataset.settings
    limit = min(max(CELLS // (len(table.columns) * dataset.y.shape[1]), 500), 20_000)
    shown, train = sample(np.arange(table.rows), limit), sample(dataset.train, limit)
    y = dataset.y[train] if dataset.encoding.classes else standardized(dataset.y[train])

    def summary(position: int) -> ColumnSummary:
        labels = bool(table.columns[position].labels) or position in settings.categorical
        values = dataset.known_values(position)
        present = values[shown][~np.isnan(values[shown])]
        related = position not in settings.targets and len(present)
        return ColumnSummary(
            int(np.isnan(values).sum()),
            _bars(present, labels),
            float(np.fmin.reduce(values)),
            float(np.fmax.reduce(values)),
            relation(values[train], y, labels=labels) if related else None,
        )

    return [summary(position) for position in range(len(table.columns))]


def relation(x: Array, y: Array, *, labels: bool = False) -> float:
    """The root of the share of y's variance that x explains, by a line or by steps, less what
    chance would explain. For a straight line it is the size of the correlation."""
    x, y = x[~np.isnan(x)], y[~np.isnan(x)]
    if len(x) < 4 or not np.ptp(x) or not np.ptp(y, axis=0).any():
        return 0.0
    y = y - y.mean(axis=0)
    if not labels:
        steps = min(max(len(x) // 25, 2), 20)
        edges = np.sort(x)[len(x) * np.arange(1, steps) // steps]
        # Counted from both sides, a value that fills a step of its own is parted from the rest.
        groups = np.searchsorted(edges, x) + np.searchsorted(edges, x, "right")
    _, group, sizes = np.unique(x if labels else groups, return_inverse=True, return_counts=True)
    by_steps = sum(np.sum(np.bincount(group, column) ** 2 / sizes) for column in y.T)
    by_line = 0.0 if labels else np.square(standardized(x) @ y).sum() / len(x)
    shares = [
        1 - (1 - explained / np.square(y).sum()) * (len(x) - 1) / (len(x) - freedom)
        for explained, freedom in ((by_steps, len(sizes)), (by_line, 2))
        if 2 * freedom <= len(x)
    ]
    return float(np.sqrt(np.clip(max(shares), 0, 1)))


def _bars(values: Array, labels: bool) -> Array:
    distinct, counts = np.unique(values, return_counts=True)
    if labels:
        return np.sort(counts)[::-1][:BARS]
    if len(distinct) < 3:
        return counts
    extent = distinct[-1] - distinct[0]
    whole = extent < 2 * BARS and (distinct == distinct.round()).all()
    return np.histogram((values - distinct[0]) / extent, int(extent) + 1 if whole else BARS)[0]
