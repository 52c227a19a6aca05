"""The command that trains every combination of some settings' values."""

import argparse
from pathlib import Path
from typing import Any

from .. import api
from ..analysis.sweep import split_values
from ..api.sweeps import SweepResult
from ..export import export
from ..models.metrics import MEASURES, figure
from ..text import UserError
from .inputs import check_model_output, open_model, read_table
from .output import described, note, print_json, print_rows, progress_bar


def add_arguments(sub: argparse.ArgumentParser) -> None:
    sub.add_argument(
        "--vary",
        metavar="SETTING=A,B",
        action="append",
        required=True,
        help="any training option, or width, depth, activation, function or curve. "
        "Layers are written as 32-16,64-32; values that hold commas are parted by semicolons",
    )
    sub.add_argument("--out", metavar="MODEL.json", type=Path, help="where to save the best")


def sweep(
    file: Path,
    vary: list[str],
    out: Path | None = None,
    as_json: bool = False,
    start: Path | None = None,
    **options: Any,
) -> None:
    """train every combination of some settings"""
    values: dict[str, list[str]] = {}
    for option in vary:
        name, sign, text = (part.strip() for part in option.partition("="))
        if not sign:
            raise UserError("Write --vary as SETTING=A,B, such as learning-rate=0.1,0.01.")
        name = name.replace("-", "_")
        values.setdefault(name, []).extend(split_values(name, text))
    if out:
        check_model_output(out, file, start)
    begun = open_model(start) if start else None
    table = read_table(file, options, begun)
    with progress_bar("Sweeping") as progress:
        result = api.sweep(table, values, start=begun, processes=True, progress=progress, **options)
    if out:
        export(result.best.fitted, out, "json")
    if dataset := result.best.fitted.dataset:
        note(*dataset.table.notes, *dataset.notes)
    if as_json:
        print_json(_described(result))
    else:
        _print_runs(result)
    failures = (f"Run {i}: {run.failure}" for i, run in enumerate(result.runs, 1) if run.failure)
    note(*failures, result.ranking.verdict)


def _described(result: SweepResult) -> dict[str, Any]:
    ranking = result.ranking
    return {
        "runs": [
            {"settings": run.settings, "diverged": run.diverged, **described(run.fitted)}
            for run in result.runs
        ],
        "best": ranking.best - 1,
        "level": [number - 1 for number in ranking.level],
        "expected": ranking.expected,
        "seconds": result.seconds,
    }


def _print_runs(result: SweepResult) -> None:
    ranking, encoding = result.ranking, result.best.fitted.model.encoding
    measure, title = next(iter(MEASURES[encoding.task].items()))
    folded = "backtested" if encoding.lags else "cross-validated"
    names = [name.replace("_", "-") for name in result.best.settings]
    rows = [["run", *names, "epochs", f"{title}, training", "held out", folded, ""]]
    for number, run in enumerate(result.runs, 1):
        unseen = run.scores.validation, run.cross_validation
        remark = "best" if number == ranking.best else "level" if number in ranking.level else ""
        rows.append(
            [
                str(number),
                *(_spelt(*setting) for setting in run.settings.items()),
                f"{run.fitted.summary.epochs:,}",
                figure(run.scores.train, measure),
                *(figure(one, measure, uncertainty=True) for one in unseen),
                "diverged" if run.diverged else remark,
            ]
        )
    columns = [column for column in zip(*rows, strict=True) if set(column[1:]) != {"–"}]
    print_rows(list(zip(*columns, strict=True)))


def _spelt(name: str, value: object) -> str:
    if name == "batch_size" and not value:
        return "full"
    return f"{value:g}" if isinstance(value, float) else str(value)
