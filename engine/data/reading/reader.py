"""The steps from bytes to a table, in order."""

import hashlib
from collections.abc import Callable
from pathlib import Path

import numpy as np
import polars as pl

from ...files import read_bytes
from ..table import Column, Table
from .options import ReadOptions
from .outcome import Reading


def read_source(
    source: Path | str, options: ReadOptions, progress: Callable[[float], None]
) -> Reading:
    path = source if isinstance(source, Path) else None
    data = read_bytes(source, 10**9) if isinstance(source, Path) else source.encode()
    frame = pl.read_csv(
        data, separator=options.separator or ",", null_values="NA", infer_schema_length=None
    )
    progress(1.0)
    table = Table(
        path.name if path else "",
        tuple(_column(cells) for cells in frame),
        np.arange(2, len(frame) + 2),
        digest=hashlib.sha256(data).hexdigest(),
        path=path,
    )
    return Reading(table, options)


def _column(cells: pl.Series) -> Column:
    name = cells.name.split("_duplicated_")[0]
    if cells.dtype.is_numeric():
        return Column(name, "number", cells.cast(pl.Float64).to_numpy())
    codes = (cells.rank("dense") - 1).cast(pl.Float64).to_numpy()
    return Column(name, "category", codes, tuple(cells.drop_nulls().unique().sort()))
