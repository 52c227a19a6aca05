"""The command that forecasts a series."""

from pathlib import Path
from typing import Any

from .. import api
from ..export import export
from ..export.predictions import csv_bytes, write_csv
from .inputs import check_model_output, check_output, read_table
from .output import note, print_bytes, progress_bar


def forecast(
    file: Path, out: Path | None = None, model_out: Path | None = None, **options: Any
) -> None:
    """find a model for a series, and forecast its next steps"""
    if out:
        check_output(out, file, model_out)
    if model_out:
        check_model_output(model_out, file)
    table = read_table(file, options)
    with progress_bar("Backtesting") as progress:
        result = api.forecast(table, progress=progress, **options)
    fitted = result.fitted
    assert fitted and fitted.dataset
    if model_out:
        export(fitted, model_out, "json")
    if out:
        write_csv(result.columns, out, fitted, table)
    else:
        print_bytes(csv_bytes(result.columns))
    note(*table.notes, *fitted.dataset.notes, fitted.verdict, *result.notes)
