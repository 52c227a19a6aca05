"""What the commands print: results on standard output, notes and progress on standard error."""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from ..analysis.baselines import NAMES
from ..api import ProgressCallback
from ..data.table import Column, Table
from ..models.fitted import FittedModel
from ..models.metrics import MEASURES, Score, Scores
from ..text import number, one_line


def note(*notes: object) -> None:
    for text in filter(None, map(str, notes)):
        print(one_line(text), file=sys.stderr)


@contextmanager
def progress_bar(label: str) -> Iterator[ProgressCallback]:
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from tqdm import tqdm

    layout = "{desc} {percentage:3.0f}% {bar} {elapsed}"
    with tqdm(desc=label, total=1.0, bar_format=layout, leave=False, delay=0.2) as bar:
        yield lambda share: bar.update(min(share, 0.999) - bar.n)


def print_bytes(content: bytes) -> None:
    """As they are, whatever the console's encoding."""
    rest = memoryview(content)
    while rest:  # unbuffered, a write to a disk that fills up falls short without an error
        rest = rest[sys.stdout.buffer.write(rest) :]


def print_table(table: Table, *, as_json: bool) -> None:
    columns: list[dict[str, Any]] = [
        {"name": c.name, "kind": c.kind, "count": c.count, "mean": _mean(c), "unit": c.unit}
        for c in table.columns
    ]
    if as_json:
        _print_json({"rows": table.rows, "notes": list(map(str, table.notes)), "columns": columns})
        return
    print(f"{one_line(table.name)}: {table.rows:,} rows, {len(columns):,} columns\n")
    rows = [
        (f"@{i}", c["name"], c["kind"], f"{c['count']:,}", _figure(c["mean"], 7), c["unit"])
        for i, c in enumerate(columns, 1)
    ]
    _print_rows([("", "name", "kind", "count", "mean", "unit"), *rows])
    note(*table.notes)


def print_model(result: FittedModel, *, as_json: bool) -> None:
    model, summary = result.model, result.summary
    task, targets = model.encoding.task, [target.title for target in model.encoding.targets]
    layers, updates = str(model.function), summary.updates or summary.start.updates
    measures = MEASURES[task]

    def figures(score: Score | None) -> dict[str, Any] | None:
        return {key: getattr(score, key) for key in ("rows", *measures)} if score else None

    def both(scores: Scores) -> dict[str, Any]:
        return {"train": figures(scores.train), "validation": figures(scores.validation)}

    if as_json:
        _print_json(
            {
                "task": task,
                "targets": targets,
                "inputs": [variable.title for variable in model.encoding.inputs],
                "layers": layers,
                "parameters": model.function.parameters,
                "updates": updates,
                "epochs": summary.epochs or summary.start.epochs,
                "seconds": result.seconds,
                **both(summary.scores),
                "baselines": {key: both(scores) for key, scores in summary.baselines.items()},
                "interval": list(summary.margins) or None,
            }
        )
        return
    print(
        f"{one_line(', '.join(targets))}: layers {layers}, {model.function.parameters:,} "
        f"parameters, {updates:,} updates in {result.seconds:.2f} s\n"
    )
    shown = {"Training": summary.scores.train, "Held out": summary.scores.validation} | {
        f"  {NAMES[key]}": scores.validation or scores.train
        for key, scores in summary.baselines.items()
    }
    rows = [
        (name, f"{score.rows:,}", *(_figure(getattr(score, key)) for key in measures))
        for name, score in shown.items()
        if score
    ]
    _print_rows([("", "rows", *map(str, measures.values())), *rows])


def _mean(column: Column) -> float | None:
    if column.kind != "number" or not column.count:
        return None
    size = 2.0 ** (np.frexp(np.nanmax(np.abs(column.values)))[1] - 1)  # the sum cannot overflow
    return float(np.nanmean(column.values / size) * size)


def _figure(value: float | None, digits: int = 4) -> str:
    return "" if value is None else number(value, digits)


def _print_json(content: dict[str, Any]) -> None:
    print(json.dumps(content, indent=2, allow_nan=False))


def _print_rows(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print(one_line("  ".join(map(str.ljust, row, widths)).rstrip()))
