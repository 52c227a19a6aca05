"""Turning a file, or pasted cells, into a table."""

import math
import re
import sys
import threading
import warnings
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from ...text import UserError
from ..encoding import Variable
from ..labels import Labels
from ..table import Table
from .options import OPTIONS, SUFFIXES, OptionName, ReadOptions, name_controls
from .results import Doubt, Reading, Skipped, Unusable

__all__ = [
    "OPTIONS",
    "SUFFIXES",
    "Doubt",
    "OptionName",
    "ReadOptions",
    "Reading",
    "Skipped",
    "Unusable",
    "name_controls",
    "read",
    "read_cell",
    "read_table",
    "require_polars",
]

_GUESS = ReadOptions()
_PLAIN = re.compile(r"(?![-+]?[1-9]\d{0,2}\.\d{3}$)[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d\d?)?")


def read(
    source: Path | str,
    options: ReadOptions = _GUESS,
    *,
    expected: Iterable[Variable] = (),
    keep_text: bool = False,
    progress: Callable[[float], None] | None = None,
) -> Reading:
    """Read a file, or the text in a str. `progress` gets 0 to 1, and may raise to cancel.

    The `expected` columns that the source has are read to the meaning that they had for a model.
    With `keep_text`, every column's `spellings` are its cells as they were written.
    """
    require_polars()
    from .reader import ReadRequest, read_source  # polars is slow to import

    request = ReadRequest(tuple(expected), keep_text, progress or (lambda _: None))
    return read_source(source, options, request)


def read_table(path: Path, options: ReadOptions = _GUESS, **how: Any) -> Table:
    """The file's table, unless its reading is in doubt. `how` is passed on to `read`."""
    return read(path, options, **how).certain_table()


def read_cell(text: str, expected: Variable) -> float:
    """A typed value as a model holds it. NaN if it is empty, or a category that the model lacks."""
    if not (text := text.strip()):
        return math.nan
    if expected.categories:
        return Labels(expected.categories).index_of(text)
    if expected.kind == "number" and _PLAIN.fullmatch(text) and math.isfinite(float(text)):
        return float(text)
    require_polars()
    from .reader import read_typed

    return read_typed(text, expected)


def require_polars() -> None:
    """Import polars, unless this processor would stop at its first instruction."""
    if "polars" in sys.modules:
        return
    imported: Future[None] = Future()

    def import_and_stay() -> None:
        """On Windows, polars crashes once the thread that loaded it has ended."""
        try:
            _import_polars()
        except BaseException as error:
            imported.set_exception(error)
        else:
            imported.set_result(None)
            threading.Event().wait()

    if sys.platform == "win32" and threading.current_thread() is not threading.main_thread():
        threading.Thread(target=import_and_stay, name="polars", daemon=True).start()
        imported.result()
    else:
        _import_polars()


def _import_polars() -> None:
    with warnings.catch_warnings():
        # It checks the processor before it loads its library, but only warns.
        warnings.filterwarnings("error", "Missing required CPU features", RuntimeWarning)
        try:
            import polars  # noqa: F401
        except RuntimeWarning as warning:
            raise UserError(
                "This processor lacks instructions, such as AVX2, that reading tables needs. "
                'Install the build for older processors with: pip install "polars[rtcompat]"'
            ) from warning
