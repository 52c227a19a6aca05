"""What each command does. Its first line is its help."""

import dataclasses
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..adoption import dataset_for
from ..analysis.hints import hints
from ..data.reading import OPTIONS, ReadOptions, read_table
from ..data.selection import select
from ..data.table import Table
from ..export import export as export_result
from ..export import load_model, spare_the_data
from ..export.predictions import csv_bytes, output_columns, write_csv
from ..files import refuse_overwriting, require_writable
from ..fitting import Outcome, search_on, train_table
from ..options import prepare_table
from ..prediction import predict as predict_table
from ..prediction import predict_row
from ..result import Result
from ..session import project
from ..text import UserError
from .output import note, print_outcome, print_table, progress_bar


def inspect(file: Path, as_json: bool = False, **options: Any) -> None:
    """show how a file is read"""
    print_table(_read(file, options), as_json=as_json)


def train(
    file: Path,
    out: Path,
    as_json: bool = False,
    layers: str | None = None,
    start: Path | None = None,
    **options: Any,
) -> None:
    """train the network described"""
    _check_output(out, file, start)
    table = _read(file, options)
    with progress_bar("Training") as watch:
        outcome = train_table(table, layers, _open(start) if start else None, options, watch)
    _conclude(outcome, out, as_json)


def fit(
    file: Path, out: Path, as_json: bool = False, seconds: float = 10, seed: int = 0, **options: Any
) -> None:
    """find a good model by itself"""
    _check_output(out, file)
    table = _read(file, options)
    dataset = prepare_table(table, **options)
    with progress_bar("Searching") as watch:
        outcome = search_on(dataset, seconds, seed, watch)
    _conclude(outcome, out, as_json)


def predict(
    model: Path,
    file: Path | None,
    row: Sequence[str] = (),
    out: Path | None = None,
    keep: str | None = None,
    name: str | None = None,
    extras: bool | None = None,
    flags: bool = False,
    **options: Any,
) -> None:
    """predict the rows of a file, or one typed row"""
    if bool(file) == bool(row):
        raise UserError("Give either a file to predict, or --row NAME=VALUE for each input.")
    result = _open(model)
    if file:
        known = result.summary.origin.read_options or ReadOptions()
        prediction = predict_table(result, _read(file, {"missing": known.missing} | options))
    else:
        typed = {key.strip(): text for key, _, text in (cell.rpartition("=") for cell in row)}
        prediction = predict_row(result, typed)
    kept = None if keep is None else select(prediction.table, keep)
    extras = name is None if extras is None else extras
    columns = output_columns(prediction, kept, name, extras=extras, flags=flags)
    if out:
        spare_the_data(result, out)
        write_csv(columns, out, file, model)
    else:
        sys.stdout.write(csv_bytes(columns).decode())
    note(*prediction.table.notes, *prediction.notes)


def export(model: Path, out: Path, format_id: str | None = None, data: Path | None = None) -> None:
    """write a model as code, a workbook, a formula or a report"""
    _check_output(out, model, data)
    result = _open(model)
    if data:
        table = read_table(data, result.summary.origin.read_options or ReadOptions())
        if table.digest != result.summary.origin.sha256:
            raise UserError("{name} is not the file that the model learnt from.", name=data.name)
        result = dataclasses.replace(result, dataset=dataset_for(result, table))
    export_result(result, out, format_id)


def _read(file: Path, options: dict[str, Any]) -> Table:
    """Takes the reader's options out of `options`."""
    given = ReadOptions(**{key: options.pop(key) for key in OPTIONS if key in options})
    with progress_bar("Reading") as watch:
        return read_table(file, given, progress=watch)


def _open(path: Path) -> Result:
    if path.suffix.lower() == project.SUFFIX:
        return project.load_project(path).result()
    return load_model(path)


def _check_output(out: Path, *inputs: Path | None) -> None:
    """Before the work, not after it."""
    refuse_overwriting(out, *inputs)
    require_writable(out)


def _conclude(outcome: Outcome, out: Path, as_json: bool) -> None:
    result, dataset = outcome.result, outcome.dataset
    export_result(result, out, "json")
    warnings = [hint.message for hint in hints(dataset)]
    note(*dataset.table.notes, *dataset.notes, *warnings, outcome.verdict)
    print_outcome(result, outcome, as_json=as_json)
