"""Taking a model out of FitScope, in any of the formats of one table."""

from pathlib import Path

from ..models.fitted import FittedModel
from ..storage.files import has_digest, refuse_overwriting, replacing
from .formats import FORMATS, Format, format_for

__all__ = [
    "FORMATS",
    "Format",
    "export",
    "format_for",
    "preview",
    "spare_the_data",
]


def export(result: FittedModel, path: Path, format_id: str | None = None) -> None:
    """Write the whole file or nothing, in the format that is named or that its suffix implies."""
    chosen = format_for(path, format_id)
    spare_the_data(result, path)
    content = chosen.render(result)
    with replacing(path) as file:
        file.write(content)


def preview(result: FittedModel, format_id: str) -> str:
    """The text of the export, or for a binary format an account of what it holds."""
    return FORMATS[format_id].preview(result)


def spare_the_data(result: FittedModel, path: Path) -> None:
    """A model that was opened from its file knows its data only by its hash."""
    origin = result.summary.origin
    if result.dataset:
        refuse_overwriting(path, result.dataset.table.path)
    if has_digest(path, origin.sha256):
        refuse_overwriting(path, path)
