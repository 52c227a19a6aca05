"""Made-up data, a stopwatch, and Markdown tables."""

import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from engine.api.options import starting_run
from engine.data.dataset import Dataset
from engine.data.table import Column, Table
from engine.training.run import Run


def made_table(rows: int, inputs: int, classes: int = 0) -> Table:
    """A smooth function of normal inputs, with a little noise."""
    random = np.random.default_rng(1)
    x = random.standard_normal((inputs, rows))
    y = np.sin(2 * x[0]) + x[-1] * x[inputs // 2] / 2 + 0.1 * random.standard_normal(rows)
    columns = [Column(f"x{i + 1}", "number", values) for i, values in enumerate(x)]
    if not classes:
        return Table.of("made", *columns, Column("y", "number", y))
    codes = np.searchsorted(np.quantile(y, np.linspace(0, 1, classes + 1)[1:-1]), y)
    labels = tuple(f"class {i}" for i in range(classes))
    return Table.of("made", *columns, Column("y", "category", codes.astype(float), labels))


def made_csv(path: Path, rows: int, *, european: bool = False) -> Path:
    """Ten columns with six decimals."""
    import polars as pl

    frame = pl.DataFrame({column.name: column.values for column in made_table(rows, 9).columns})
    separator = ";" if european else ","
    frame.write_csv(path, separator=separator, decimal_comma=european, float_precision=6)
    return path


def seconds(job: Callable[[], object], repeats: int = 3) -> float:
    """The best of some runs."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        job()
        times.append(time.perf_counter() - began)
    return min(times)


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"### {title}\n")
    print("| " + " | ".join(header) + " |\n|" + "---|" * len(header))
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()


def train_unwatched(dataset: Dataset, layers: str | None, **options: Any) -> tuple[int, float]:
    """The updates and the seconds of a whole run, as the command makes it."""
    run = Run(dataset, starting_run(dataset, layers, **options), watched=False)
    began = time.perf_counter()
    while not run.stop:
        run.train(seconds=0.1)
    return run.state.update, time.perf_counter() - began
