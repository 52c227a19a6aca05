"""Finding the cells of a column among a model's categories.

What one file holds as the labels 01, 2.0 and 3+, another that lacks 3+ holds as numbers. So a cell
also matches the only label that has its numeric value.
"""

import math

import numpy as np

from ..arrays import Array
from .table import Column, spell


class Labels:
    def __init__(self, categories: tuple[str, ...]) -> None:
        self._by_text = {label: i for i, label in enumerate(categories)}
        self._by_number: dict[float, float] = {}
        for i, number in enumerate(map(_number_in, categories)):
            self._by_number[number] = math.nan if number in self._by_number else i
        self._by_number.pop(math.nan, None)

    def index_of(self, label: str) -> float:
        return self._by_text.get(label, self._by_number.get(_number_in(label), math.nan))

    def indices(self, column: Column, values: Array) -> Array:
        """For each of the column's values, its place among the categories, or NaN."""
        present, where = np.unique(values, return_inverse=True)
        if column.kind == "number":
            found = [self._by_number.get(value, math.nan) for value in present.tolist()]
        else:
            found = [self.index_of(spell(v, column.kind, column.labels)) for v in present.tolist()]
        indices = np.array(found, float)[where]
        if column.spellings is not None:
            for row in np.flatnonzero(np.isnan(indices) & ~np.isnan(values)).tolist():
                indices[row] = self._by_text.get(column.cell(row), math.nan)
        return indices


def _number_in(label: str) -> float:
    try:
        return float(label)
    except ValueError:
        return math.nan
