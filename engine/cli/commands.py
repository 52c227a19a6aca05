"""What each command does. Its first line is its help."""

import dataclasses
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from .. import api
from ..analysis.baselines import score_warnings
from ..analysis.hints import hints
from ..data.reading import OPTIONS, ReadOptions, read
from ..data.selection import select
from ..data.table import Table
from ..export import FORMATS
from ..export import export as export_result
from ..export.predictions import csv_bytes, output_columns, write_csv
from ..models.fitted import FittedModel
from ..models.prediction import predict as predict_table
from ..models.prediction import predict_row
from ..models.rereading import read_for
from ..storage.files import refuse_overwriting, require_writable
from ..storage.model_file import load_model
from ..storage.project_file import SUFFIX, is_project, load_project
from ..text import UserError
from ..training.warm_start import dataset_for
from .output import note, print_bytes, print_model, print_table, progress_bar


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
    """train a network, or fit a formula"""
    _check_model_output(out, file, start)
    begun = _open(start) if start else None
    table = _read(file, options, begun)
    with progress_bar("Training") as progress:
        fitted = api.train(table, layers=layers, start=begun, progress=progress, **options)
    _conclude(fitted, out, as_json)


def fit(
    file: Path, out: Path, as_json: bool = False, seconds: float = 10, seed: int = 0, **options: Any
) -> None:
    """find a good model by itself"""
    _check_model_output(out, file)
    table = _read(file, options)
    with progress_bar("Searching") as progress:
        fitted = api.fit(table, seconds=seconds, seed=seed, progress=progress, **options)
    _conclude(fitted, out, as_json)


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
        prediction = predict_table(result, _read(file, options, result, keep_text=True))
    else:
        titles = {variable.title for variable in result.model.encoding.inputs}
        prediction = predict_row(result, dict(_name_and_value(cell, titles) for cell in row))
    kept = None if keep is None else select(prediction.table, keep)
    extras = name is None if extras is None else extras
    columns = output_columns(prediction, kept, name, extras=extras, flags=flags)
    if out:
        refuse_overwriting(out, model)
        write_csv(columns, out, result, prediction.table)
    else:
        print_bytes(csv_bytes(columns))
    note(*prediction.table.notes, *prediction.notes)


def export(
    model: Path, out: Path, format_id: str | None = None, data: Path | None = None, **options: Any
) -> None:
    """write a model as code, a workbook, a formula or a report"""
    _check_output(out, model, data)
    result = _open(model)
    if data:
        table = _read(data, {}, result)
        if table.digest != result.summary.origin.sha256:
            raise UserError("{name} is not the file that the model learnt from.", name=data.name)
        result = dataclasses.replace(result, dataset=dataset_for(result, table))
    export_result(result, out, format_id, **options)


def _read(
    file: Path, options: dict[str, Any], like: FittedModel | None = None, *, keep_text: bool = False
) -> Table:
    """Takes the reader's options out of `options`."""
    given = ReadOptions(**{key: options.pop(key) for key in OPTIONS if key in options})
    reader = partial(read_for, like) if like else read
    with progress_bar("Reading") as progress:
        return reader(file, given, keep_text=keep_text, progress=progress).certain_table()


def _name_and_value(cell: str, titles: set[str]) -> tuple[str, str]:
    """Both sides may hold a = of their own, as in income=<=50K."""
    pairs = [(cell[:i].strip(), cell[i + 1 :]) for i, sign in enumerate(cell) if sign == "="]
    known = [pair for pair in pairs if pair[0] in titles]
    return (known or pairs or [("", cell)])[-1]


def _open(path: Path) -> FittedModel:
    if is_project(path):
        return load_project(path).fitted_model()
    return load_model(path)


def _check_output(out: Path, *inputs: Path | None) -> None:
    """Before the work, not after it."""
    refuse_overwriting(out, *inputs)
    require_writable(out)


def _check_model_output(out: Path, *inputs: Path | None) -> None:
    _check_output(out, *inputs)
    others = {SUFFIX, *(one.suffix for one in FORMATS.values())} - {".json"}
    if out.suffix.lower() in others:
        raise UserError(
            "A model is saved as JSON, so {name} would be misnamed. End the name in .json.",
            name=out.name,
        )


def _conclude(fitted: FittedModel, out: Path, as_json: bool) -> None:
    export_result(fitted, out, "json")
    if dataset := fitted.dataset:
        note(*dataset.table.notes, *dataset.notes, *(hint.message for hint in hints(dataset)))
    summary = fitted.summary
    note(fitted.verdict or "", *(summary.coefficients.notes() if summary.coefficients else ()))
    note(
        *score_warnings(fitted.model.encoding, summary.scores, summary.baselines, summary.estimate)
    )
    print_model(fitted, as_json=as_json)
