"""What a command is given: its data, its model, and the paths that it is to write."""

from functools import partial
from pathlib import Path
from typing import Any

from ..data.reading import OPTIONS, ReadOptions, read
from ..data.table import Table
from ..export import FORMATS
from ..models.fitted import FittedModel
from ..models.rereading import read_for
from ..storage.files import refuse_overwriting, require_writable
from ..storage.model_file import load_model
from ..storage.project_file import SUFFIX, is_project, load_project
from ..text import UserError
from .output import progress_bar


def read_table(
    file: Path, options: dict[str, Any], like: FittedModel | None = None, *, keep_text: bool = False
) -> Table:
    """Takes the reader's options out of `options`."""
    given = ReadOptions(**{key: options.pop(key) for key in OPTIONS if key in options})
    reader = partial(read_for, like) if like else read
    with progress_bar("Reading") as progress:
        return reader(file, given, keep_text=keep_text, progress=progress).certain_table()


def name_and_value(cell: str, titles: set[str]) -> tuple[str, str]:
    """Both sides may hold a = of their own, as in income=<=50K."""
    pairs = [(cell[:i].strip(), cell[i + 1 :]) for i, sign in enumerate(cell) if sign == "="]
    known = [pair for pair in pairs if pair[0] in titles]
    return (known or pairs or [("", cell)])[-1]


def open_model(path: Path) -> FittedModel:
    if is_project(path):
        return load_project(path).fitted_model()
    return load_model(path)


def check_output(out: Path, *inputs: Path | None) -> None:
    """Before the work, not after it."""
    refuse_overwriting(out, *inputs)
    require_writable(out)


def check_model_output(out: Path, *inputs: Path | None) -> None:
    check_output(out, *inputs)
    others = {SUFFIX, *(one.suffix for one in FORMATS.values())} - {".json"}
    if out.suffix.lower() in others:
        raise UserError(
            "A model is saved as JSON, so {name} would be misnamed. End the name in .json.",
            name=out.name,
        )
