"""Predictions as a CSV file, beside the columns that they were made from."""

import codecs
import csv
import io
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ..data.reading import require_polars
from ..data.table import Column, Table, spell
from ..models.fitted import FittedModel
from ..models.prediction import Prediction
from ..storage.files import refuse_overwriting
from ..storage.outputs import write_output
from ..text import UserError
from .tables import inert

if TYPE_CHECKING:
    import polars as pl


def output_columns(
    prediction: Prediction,
    keep: Sequence[int] | None = None,
    name: str | None = None,
    *,
    extras: bool = True,
    flags: bool = False,
) -> list[Column]:
    """The table's columns, or those kept; the predictions; then intervals or probabilities."""
    columns, answers = prediction.table.columns, prediction.answers
    if name:
        names = name.split(",") if len(answers) > 1 else [name]
        if len(names) != len(answers):
            raise UserError(
                "The model predicts {count} columns. Give as many names, with commas between.",
                count=len(answers),
            )
        answers = tuple(replace(a, name=n.strip()) for a, n in zip(answers, names, strict=True))
    return [
        *(columns if keep is None else [columns[i] for i in keep]),
        *answers,
        *(prediction.extras if extras else ()),
        *([prediction.flag_column()] if flags else ()),
    ]


def write_csv(columns: Sequence[Column], path: Path, fitted: FittedModel, table: Table) -> None:
    """`table` is the one that was predicted."""
    refuse_overwriting(path, table.path)
    write_output(path, csv_bytes(columns, marked=True), fitted)


def csv_bytes(columns: Sequence[Column], *, marked: bool = False) -> bytes:
    require_polars()
    import polars as pl

    header = io.StringIO()  # polars cannot hold repeated names
    csv.writer(header, lineterminator="\n").writerow(inert(column.name) for column in columns)
    file = io.BytesIO()
    file.write(header.getvalue().encode())
    frame = pl.DataFrame({str(i): _cells(column) for i, column in enumerate(columns)})
    frame.write_csv(file, include_header=False, null_value='""' if len(columns) == 1 else "")
    content = file.getvalue()
    # Without a byte order mark, Excel takes a CSV file for the local code page.
    return content if content.isascii() or not marked else codecs.BOM_UTF8 + content


def _cells(column: Column) -> "pl.Series":
    import polars as pl

    values = column.values
    cells = pl.Series(values, nan_to_null=True)
    if column.labels:
        labels = pl.Series([inert(label) or None for label in column.labels], dtype=pl.String)
        cells = labels.gather(cells.cast(pl.Int64))
    elif column.kind == "date":
        distinct, which = np.unique(values, return_inverse=True)
        texts = [spell(value, "date") or None for value in distinct.tolist()]
        cells = pl.Series(texts, dtype=pl.String).gather(which)
    elif not (np.abs(values) > 2**53).any() and not (values % 1 > 0).any():
        cells = cells.cast(pl.Int64)
    if column.spellings is None:
        return cells
    spelled = pl.Series(column.spellings, dtype=pl.String)
    is_number = spelled.cast(pl.Float64, strict=False).is_finite().fill_null(False)
    doubtful = spelled.str.contains(r"^\W") & ~is_number
    spelled = spelled.replace({text: inert(text) for text in spelled.filter(doubtful).unique()})
    return spelled.fill_null(cells.cast(pl.String)) if spelled.has_nulls() else spelled
