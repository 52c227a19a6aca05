"""What each command does. Its first line is its help."""

import dataclasses
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from .. import api
from ..analysis.baselines import reach_notes, score_warnings
from ..analysis.hints import hints
from ..data.selection import select
from ..export import export as export_result
from ..export.predictions import csv_bytes, output_columns, write_csv
from ..models.fitted import FittedModel
from ..models.prediction import predict as predict_table
from ..models.prediction import predict_row
from ..storage.files import refuse_overwriting
from ..text import Message, UserError
from ..training.warm_start import dataset_for
from .inputs import check_model_output, check_output, name_and_value, open_model, read_table
from .output import note, print_bytes, print_model, print_table, progress_bar


def inspect(file: Path, as_json: bool = False, **options: Any) -> None:
    """show how a file is read"""
    print_table(read_table(file, options), as_json=as_json)


def train(
    file: Path,
    out: Path,
    as_json: bool = False,
    layers: str | None = None,
    start: Path | None = None,
    **options: Any,
) -> None:
    """train a network, or fit a formula"""
    check_model_output(out, file, start)
    begun = open_model(start) if start else None
    table = read_table(file, options, begun)
    with progress_bar("Training") as progress:
        fitted = api.train(table, layers=layers, start=begun, progress=progress, **options)
    _conclude(fitted, out, as_json)


def fit(
    file: Path, out: Path, as_json: bool = False, seconds: float = 10, seed: int = 0, **options: Any
) -> None:
    """find a good model by itself"""
    check_model_output(out, file)
    table = read_table(file, options)
    with progress_bar("Searching") as progress:
        fitted = api.fit(table, seconds=seconds, seed=seed, progress=progress, **options)
    _conclude(fitted, out, as_json, compared=True)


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
    result = open_model(model)
    if file:
        prediction = predict_table(result, read_table(file, options, result, keep_text=True))
    else:
        titles = {variable.title for variable in result.model.encoding.inputs}
        prediction = predict_row(result, dict(name_and_value(cell, titles) for cell in row))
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
    check_output(out, model, data)
    result = open_model(model)
    if data:
        table = read_table(data, {}, result)
        if table.digest != result.summary.origin.sha256:
            raise UserError("{name} is not the file that the model learnt from.", name=data.name)
        result = dataclasses.replace(result, dataset=dataset_for(result, table))
    for beside in export_result(result, out, format_id, **options)[1:]:
        note(Message("Keep {name} beside it, which holds the weights.", name=beside.name))


def _conclude(fitted: FittedModel, out: Path, as_json: bool, *, compared: bool = False) -> None:
    """`compared` is for a verdict that has already said whether a baseline does better."""
    export_result(fitted, out, "json")
    if dataset := fitted.dataset:
        note(*dataset.table.notes, *dataset.notes, *(hint.message for hint in hints(dataset)))
        note(*reach_notes(dataset, fitted.summary.estimate))
    summary = fitted.summary
    note(fitted.verdict or "", *(summary.coefficients.notes() if summary.coefficients else ()))
    rivals = ({}, None) if compared else (summary.baselines, summary.estimate)
    note(*score_warnings(fitted.model.encoding, summary.scores, *rivals))
    print_model(fitted, as_json=as_json)
