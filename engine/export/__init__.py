"""Taking a model out of FitScope, in any of the formats of one table."""

from pathlib import Path

from ..models.fitted import FittedModel
from ..storage.outputs import write_outputs
from .formats import FORMATS, Format, FormatOption, format_for

__all__ = [
    "FORMATS",
    "Format",
    "FormatOption",
    "export",
    "format_for",
    "preview",
]


def export(
    result: FittedModel, path: Path, format_id: str | None = None, **options: str | bool
) -> list[Path]:
    """Write it whole or not at all, in the format that is named or that the suffix implies."""
    files = format_for(path, format_id).files(result, path, **options)
    write_outputs(files, result)
    return list(files)


def preview(result: FittedModel, format_id: str, **options: str | bool) -> str:
    """The text of the export, cut off if it is very long; for a binary format, what it holds."""
    return FORMATS[format_id].preview(result, **options)
