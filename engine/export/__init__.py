"""Taking a model out of FitScope, and opening it again."""

from pathlib import Path

from ..files import has_digest, read_bytes, refuse_overwriting, replacing
from ..result import Result
from .formats import FORMATS, Format, format_for
from .model_file import MAX_BYTES
from .model_reader import model_from_bytes

__all__ = [
    "FORMATS",
    "Format",
    "export",
    "format_for",
    "load_model",
    "model_from_bytes",
    "preview",
    "spare_the_data",
]


def export(result: Result, path: Path, format_id: str | None = None) -> None:
    """Write the whole file or nothing, in the format that is named or that its suffix implies."""
    chosen = format_for(path, format_id)
    spare_the_data(result, path)
    content = chosen.render(result)
    with replacing(path) as file:
        file.write(content)


def preview(result: Result, format_id: str) -> str:
    """The text of the export, or for a binary format an account of what it holds."""
    return FORMATS[format_id].preview(result)


def load_model(path: Path) -> Result:
    return model_from_bytes(read_bytes(path, MAX_BYTES), path.name)


def spare_the_data(result: Result, path: Path) -> None:
    """A model that was opened from its file knows its data only by its hash."""
    origin = result.summary.origin
    if result.dataset:
        refuse_overwriting(path, result.dataset.table.path)
    if has_digest(path, origin.sha256):
        refuse_overwriting(path, path)
