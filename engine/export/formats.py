"""The table of export formats.

Each names a function, relative to this package, whose module is imported on first use. It takes
the fitted model and the format's options. That of a text format gives the text in pieces. That of
a binary one gives bytes, and has a function `describe` beside it. That of a format with a second
file has a function `companion` beside it.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from ..models.fitted import FittedModel
from ..text import Message, UserError

PREVIEW = 200_000  # characters


@dataclass(frozen=True)
class FormatOption:
    """A switch if its default is a bool. Otherwise it is one of its choices, or any text."""

    name: Message
    description: Message
    default: str | bool
    choices: Mapping[str, Message] = field(default_factory=dict)


@dataclass(frozen=True)
class Format:
    name: Message
    description: Message
    suffix: str
    writer: str
    is_text: bool = True
    options: Mapping[str, FormatOption] = field(default_factory=dict)
    companion: str = ""  # the suffix of a second file, of the same stem, that the first one needs

    def files(self, result: FittedModel, path: Path, **options: str | bool) -> dict[Path, bytes]:
        files = {path: self.render(result, **options)}
        if self.companion and path.name:
            files[path.with_suffix(self.companion)] = self._function(result, "companion")(result)
        return files

    def render(self, result: FittedModel, **options: str | bool) -> bytes:
        """The file's content, or a UserError that says why this format cannot hold the model."""
        with np.errstate(all="ignore"):
            content = self._function(result)(result, **self._completed(options))
            if not self.is_text:
                return content
            text = "".join(content)
        # Without a byte order mark, Excel and MSVC take a file for the local code page.
        marked = self.suffix in (".csv", ".c", ".h") and not text.isascii()
        return text.encode("utf-8-sig" if marked else "utf-8", "replace")

    def preview(self, result: FittedModel, **options: str | bool) -> str:
        """The text, cut off after PREVIEW characters; for a binary format, what it holds."""
        function = self._function(result, None if self.is_text else "describe")
        pieces, length = [], 0
        with np.errstate(all="ignore"):
            for piece in function(result, **self._completed(options)):
                pieces.append(piece)
                if (length := length + len(piece)) > PREVIEW:
                    return "".join(pieces)[:PREVIEW] + "…"
        return "".join(pieces)

    def _completed(self, given: Mapping[str, str | bool]) -> dict[str, str | bool]:
        for key, value in given.items():
            if (option := self.options.get(key)) is None:
                raise UserError(
                    "The format “{format}” has no option “{name}”.", format=self.name, name=key
                )
            is_chosen = not option.choices or value in tuple(option.choices)
            if type(value) is not type(option.default) or not is_chosen:
                raise UserError(
                    "The option “{name}” cannot be {value!r}. Give, for example, {example}.",
                    name=key,
                    value=value,
                    example=", ".join(map(repr, option.choices or [option.default])),
                )
        return {key: given.get(key, option.default) for key, option in self.options.items()}

    def _function(self, result: FittedModel, name: str | None = None) -> Callable[..., Any]:
        with np.errstate(all="ignore"):
            if not np.isfinite(result.model.raw_theta()).all():
                raise UserError(
                    "Some weights are too large to be numbers, so the model cannot be exported. "
                    "Reset it, and train with a smaller learning rate."
                )
        module, _, writer = self.writer.rpartition(".")
        return getattr(import_module(f".{module}", __package__), name or writer)


C_OPTIONS = {
    "prefix": FormatOption(
        Message("Prefix"),
        Message("Starts each public name, as in ntc_predict, so that models can share a program."),
        "",
    ),
    "precision": FormatOption(
        Message("Floating-point precision"),
        Message("Single precision suits small processors. The file states its measured error."),
        "double",
        {"double": Message("Double"), "single": Message("Single")},
    ),
}
REPORT_OPTIONS = {
    "points": FormatOption(
        Message("With the rows as points"),
        Message("Without them, the report shows no row of the data."),
        True,
    )
}
ONNX_OPTIONS = {
    "bounds": FormatOption(
        Message("With the 90% interval"),
        Message("Adds the outputs “lower” and “upper” after “prediction”."),
        False,
    )
}

FORMATS = {
    "json": Format(
        Message("FitScope model"),
        Message("Weights, settings and scores as JSON. It opens again, to predict or to train on."),
        ".json",
        ".storage.model_file.write",
    ),
    "npz": Format(
        Message("NumPy arrays"),
        Message("The weights and biases, or the parameters, in the data's own units."),
        ".npz",
        "tables.pack",
        is_text=False,
    ),
    "csv": Format(
        Message("Table of weights"),
        Message("One line for each weight, bias or parameter, in the data's own units."),
        ".csv",
        "tables.write_weights",
    ),
    "py": Format(
        Message("Python module"),
        Message("A function that predicts, and needs only NumPy."),
        ".py",
        "python.write",
    ),
    "c": Format(
        Message("C source"),
        Message("A function in C99 that allocates nothing, for firmware and other programs."),
        ".c",
        "c.write",
        options=C_OPTIONS,
    ),
    "h": Format(
        Message("C header"),
        Message("Declares what the C source defines. Give both the same prefix and precision."),
        ".h",
        "c.write_header",
        options=C_OPTIONS,
    ),
    "onnx": Format(
        Message("ONNX"),
        Message("The open format, for ONNX Runtime on a processor. It computes in doubles."),
        ".onnx",
        "onnx_graph.pack",
        is_text=False,
        options=ONNX_OPTIONS,
    ),
    "xlsx": Format(
        Message("Excel workbook"),
        Message("Type the inputs, and live formulas work out the prediction. It has no macros."),
        ".xlsx",
        "workbook.pack",
        is_text=False,
    ),
    "txt": Format(
        Message("Formula as text"),
        Message("The function written out, with every digit."),
        ".txt",
        "formulas.write_text",
    ),
    "tex": Format(
        Message("Formula in LaTeX"),
        Message("The function typeset, for a paper or a lab report."),
        ".tex",
        "formulas.write_latex",
    ),
    "torch": Format(
        Message("PyTorch training script"),
        Message(
            "Two files, to be kept together: code that trains the same model and predicts a test "
            "file, and its weights in a .weights.npz beside it. Neither holds any of your rows."
        ),
        ".py",
        "torch_script.write",
        companion=".weights.npz",
    ),
    "html": Format(
        Message("Report"),
        Message(
            "One web page with the data's origin, settings, scores, and plots that show its rows."
        ),
        ".html",
        "report.write",
        options=REPORT_OPTIONS,
    ),
    "history": Format(
        Message("Loss history"),
        Message("The batch, training and held-out losses through the run, as a table."),
        ".csv",
        "tables.write_history",
    ),
}


def format_for(path: Path, format_id: str | None = None) -> Format:
    """The format with this id, or else the first one with the path's suffix."""
    if format_id in FORMATS:
        return FORMATS[format_id]
    if format_id:
        raise UserError(
            "“{name}” is not an export format. Choose from {choices}.",
            name=format_id,
            choices=", ".join(FORMATS),
        )
    for one in FORMATS.values():
        if one.suffix == path.suffix.lower():
            return one
    raise UserError(
        "The name {name} does not say which format to write. End it in one of {suffixes}.",
        name=path.name,
        suffixes=", ".join(dict.fromkeys(one.suffix for one in FORMATS.values())),
    )
