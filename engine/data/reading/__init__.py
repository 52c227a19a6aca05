"""Turning a file, or pasted cells, into a table."""

from collections.abc import Callable
from pathlib import Path

from ...text import UserError
from ..table import Table
from .options import OPTIONS, SUFFIXES, ReadOptions
from .outcome import Doubt, Reading, Skipped, Unusable

__all__ = [
    "OPTIONS",
    "SUFFIXES",
    "Doubt",
    "ReadOptions",
    "Reading",
    "Skipped",
    "Unusable",
    "read",
    "read_table",
]

_GUESS = ReadOptions()


def read(
    source: Path | str,
    options: ReadOptions = _GUESS,
    *,
    progress: Callable[[float], None] | None = None,
) -> Reading:
    """Read a file, or the text in a str. `progress` gets 0 to 1, and may raise to cancel."""
    from .reader import read_source  # polars is slow to import

    return read_source(source, options, progress or (lambda _: None))


def read_table(
    path: Path, options: ReadOptions = _GUESS, *, progress: Callable[[float], None] | None = None
) -> Table:
    """The file's table, unless its reading is in doubt."""
    reading = read(path, options, progress=progress)
    if reading.doubts:
        raise UserError("{name}: {doubt}", name=path.name, doubt=reading.doubts[0].message)
    return reading.table
