"""Writing an export, predictions or a picture, over nothing but an earlier output."""

import os
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from msgspec.structs import replace

from ..data.reading import SUFFIXES, ReadOptions, read
from ..models.fitted import FittedModel, Origin
from ..models.rereading import has_digest
from ..text import UserError
from .files import replacing
from .model_file import SIGNATURE
from .project_file import is_project


def write_output(path: Path, content: bytes, fitted: FittedModel | None = None) -> None:
    """`fitted` is the model that the content was made from."""
    write_outputs({path: content}, fitted)


def write_outputs(files: Mapping[Path, bytes], fitted: FittedModel | None = None) -> None:
    """Files that belong together. None takes its place before all are on the disk."""
    for path, content in files.items():
        _refuse_losing(path, content, fitted)
    with ExitStack() as drafts:
        for path, content in files.items():
            file = drafts.enter_context(replacing(path))
            file.write(content)
            file.flush()
            os.fsync(file.fileno())


def _refuse_losing(path: Path, content: bytes, fitted: FittedModel | None) -> None:
    if is_project(path):
        raise UserError("{name} is the name of a project. Choose another name.", name=path.name)
    start = _first_bytes(path)
    if _is_model(start) and not _is_model(content):
        raise UserError("{name} is a model and would be lost. Choose another name.", name=path.name)
    if start and fitted and _holds_data(path, fitted.summary.origin, content):
        raise UserError(
            "{name} holds the model's data and would be overwritten. Choose another name.",
            name=path.name,
        )


def _first_bytes(path: Path, count: int = 200) -> bytes:
    """A pipe is left unread."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(count)
    return b""


def _is_model(content: bytes) -> bool:
    return f'"{SIGNATURE}"'.encode() in content[:200]


def _holds_data(path: Path, origin: Origin, content: bytes) -> bool:
    """The file that was trained on, even if it has been renamed or has gained rows since: it has
    the model's columns in their places, and is not predictions that were written beside them."""
    if has_digest(path, origin.sha256):
        return True
    header = content[: content.find(b"\n", 0, 10**6) + 1]
    if path.suffix.lower() not in (*SUFFIXES, Path(origin.name).suffix.lower()):
        return False
    if header and _first_bytes(path, len(header)) == header and path.name != origin.name:
        return False
    try:
        table = read(path, replace(origin.read_options or ReadOptions(), last_line=None)).table
    except UserError:
        return False
    titles = [table.title(i) for i in range(len(table.columns))]
    in_place = all(
        i < len(titles) and title.startswith(titles[i])  # a lagged input has [t-1] after it
        for title, i in origin.selection.columns.items()
    )
    return in_place and not any(title.endswith("_predicted") for title in titles)
