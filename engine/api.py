"""FitScope from Python."""

from pathlib import Path
from typing import Any

from .data import reading
from .data.table import Table
from .export import export, load_model
from .fitting import Diverged as Diverged
from .fitting import search_on, train_table
from .options import checked, prepare_table
from .prediction import predict as predict
from .result import Result
from .text import UserError as UserError


def read(path: str | Path, **options: Any) -> Table:
    """The table in a file. Options, such as `decimal=","`, override the reader's guesses."""
    return reading.read_table(Path(path), checked(reading.ReadOptions(**options)))


def train(
    table: Table, *, layers: str | None = None, start: Result | None = None, **options: Any
) -> Result:
    """Train a network such as "64:relu,32:tanh", or train the model `start` further."""
    return train_table(table, layers, start, options).result


def fit(table: Table, *, seconds: float = 10.0, seed: int = 0, **options: Any) -> Result:
    """Find a good model within so many seconds."""
    return search_on(prepare_table(table, **options), seconds, seed).result


def load(path: str | Path) -> Result:
    """A model that was saved as JSON."""
    return load_model(Path(path))


def save(result: Result, path: str | Path, format: str | None = None) -> None:
    """Export in the format that is named, or that the suffix implies."""
    export(result, Path(path), format)
