"""What the benchmarks of fitting share."""

from collections.abc import Iterable, Sequence

import numpy as np

from benchmarks.common import print_table
from engine.arrays import Array
from engine.data.dataset import Dataset, prepare
from engine.data.table import Column, Table
from engine.settings import DataSettings
from engine.text import number


def friedman(x: Array) -> Array:
    """Friedman's first function, of five inputs between 0 and 1, shaped (inputs, rows)."""
    return 10 * np.sin(np.pi * x[0] * x[1]) + 20 * (x[2] - 0.5) ** 2 + 10 * x[3] + 5 * x[4]


def table_of(x: Array, y: Array) -> Table:
    """With the target last."""
    columns = [Column(f"x{i + 1}", "number", values) for i, values in enumerate(x.T)]
    return Table.of("benchmark", *columns, Column("y", "number", y))


def dataset_of(x: Array, y: Array) -> Dataset:
    """All the rows train."""
    settings = DataSettings((x.shape[1],), tuple(range(x.shape[1])), validation=0)
    return prepare(table_of(x, y), settings)


def print_figures(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    cells = [[number(one, 3) if isinstance(one, float) else one for one in row] for row in rows]
    print_table(title, header, cells)
