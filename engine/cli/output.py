"""What the commands print: results on standard output, notes and progress on standard error."""

import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from msgspec.structs import asdict

from ..analysis.baselines import NAMES
from ..api import ProgressCallback
from ..data.table import Column, Table
from ..models.fitted import Estimate, FittedModel
from ..models.metrics import FURTHER_MEASURES, MEASURES, Score, Scores, figure
from ..models.network import Network
from ..text import number, one_line, tr

MOST_RECALLS = 6  # in the table; JSON has those of all classes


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
        print_json({"rows": table.rows, "notes": list(map(str, table.notes)), "columns": columns})
        return
    print(f"{one_line(table.name)}: {table.rows:,} rows, {len(columns):,} columns\n")
    rows = [
        (f"@{i}", c["name"], c["kind"], f"{c['count']:,}", _figure(c["mean"], 7), c["unit"])
        for i, c in enumerate(columns, 1)
    ]
    print_rows([("", "name", "kind", "count", "mean", "unit"), *rows])
    note(*table.notes)


def print_model(fitted: FittedModel, *, as_json: bool) -> None:
    content = described(fitted)
    if as_json:
        print_json(content)
        return
    function = f"layers {content['layers']}" if content["layers"] else content["function"]
    counts = tr("{parameters:parameter|parameters}, {updates:update|updates}", **content)
    print(
        f"{one_line(', '.join(content['targets']) + ': ' + function)}, "
        f"{counts} in "
        f"{fitted.seconds:.2f} s\n"
    )
    if coefficients := fitted.summary.coefficients:
        rows = [
            (
                one.name,
                _figure(one.value, 7),
                *map(_figure, (one.standard_error, one.lower, one.upper)),
            )
            for one in coefficients.parameters
        ]
        print_rows([("", "value", "standard error", "95% from", "to"), *rows])
        print()
    _print_scores(fitted)


def described(fitted: FittedModel) -> dict[str, Any]:
    model, summary, encoding = fitted.model, fitted.summary, fitted.model.encoding
    estimate = summary.estimate if summary.estimate and summary.estimate.folds else Estimate()

    def figures(score: Score | None) -> dict[str, Any] | None:
        if score is None:
            return None
        measures = "rows", *MEASURES[encoding.task], *FURTHER_MEASURES[encoding.task]
        shown = {key: getattr(score, key) for key in (*measures, "standard_errors")}
        recall = dict(zip(encoding.classes, score.recall, strict=False))
        return shown | ({"recall": recall} if encoding.classes else {})

    def both(scores: Scores) -> dict[str, Any]:
        return {"train": figures(scores.train), "validation": figures(scores.validation)}

    network = isinstance(model.function, Network)
    return {
        "task": encoding.task,
        "targets": [target.title for target in encoding.targets],
        "inputs": [variable.title for variable in encoding.inputs],
        "layers": str(model.function) if network else None,
        "function": None if network else str(model.function),
        "parameters": model.function.parameters,
        "coefficients": {
            one.name: {key: value for key, value in asdict(one).items() if key != "name"}
            for one in (summary.coefficients.parameters if summary.coefficients else ())
        },
        "updates": summary.updates or summary.start.updates,
        "epochs": summary.epochs or summary.start.epochs,
        "seconds": fitted.seconds,
        **both(summary.scores),
        "cross_validation": figures(estimate.score),
        "baselines": {key: both(scores) for key, scores in summary.baselines.items()},
        "interval": list(summary.margins) or None,
    }


def _print_scores(fitted: FittedModel) -> None:
    """The baselines stand under each score on fresh rows or, for want of one, under training's."""
    summary, encoding = fitted.summary, fitted.model.encoding
    estimate, measures = summary.estimate, MEASURES[encoding.task] | FURTHER_MEASURES[encoding.task]
    classes = [f"Recall of {name}" for name in encoding.classes[:MOST_RECALLS]]

    def row(name: str, score: Score, *, uncertain: bool = False) -> tuple[str, ...]:
        first = next(iter(measures))
        cells = [figure(score, key, uncertainty=uncertain and key == first) for key in measures]
        recalls = [f"{one:.1%}" if one is not None else "–" for one in score.recall[:MOST_RECALLS]]
        return name, f"{score.rows:,}", *cells, *recalls, *[""] * (len(classes) - len(recalls))

    def rivals(theirs: Mapping[str, Score | None]) -> list[tuple[str, ...]]:
        return [row(f"  {NAMES[key]}", one) for key, one in theirs.items() if one]

    rows = [row("Training", summary.scores.train)]
    if held := summary.held_out_scores.validation:
        rows += [row("Held out", held, uncertain=True)]
        rows += rivals({key: one.validation for key, one in summary.baselines.items()})
    if estimate and estimate.score:
        how = "Backtested" if encoding.lags else "Cross-validated"
        name = f"{how}, {estimate.folds} folds" if estimate.folds else "Before the refit"
        rows += [row(name, estimate.score, uncertain=True), *rivals(estimate.baselines)]
    elif not held:
        rows += rivals({key: one.train for key, one in summary.baselines.items()})
    print_rows([("", "rows", *map(str, measures.values()), *classes), *rows])


def _mean(column: Column) -> float | None:
    if column.kind != "number" or not column.count:
        return None
    size = 2.0 ** (np.frexp(np.nanmax(np.abs(column.values)))[1] - 1)  # the sum cannot overflow
    return float(np.nanmean(column.values / size) * size)


def _figure(value: float | None, digits: int = 4) -> str:
    return "" if value is None else number(value, digits)


def print_json(content: dict[str, Any]) -> None:
    print(json.dumps(content, indent=2, allow_nan=False))


def print_rows(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print(one_line("  ".join(map(str.ljust, row, widths)).rstrip()))
