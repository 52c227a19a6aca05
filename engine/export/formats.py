"""The table of export formats.

Each names a module, relative to this one, that is imported on first use. That of a text format
has `write(result) -> str`; that of a binary one has `pack(result) -> bytes` and `describe(result)`.
"""

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import ModuleType

import numpy as np

from ..models.fitted import FittedModel
from ..text import Message, UserError


@dataclass(frozen=True)
class Format:
    name: Message
    description: Message
    suffix: str
    module: str
    is_text: bool = True

    def render(self, result: FittedModel) -> bytes:
        """The file's content, or a UserError that says why this format cannot hold the model."""
        writer = self._writer(result)
        if not self.is_text:
            return writer.pack(result)
        text = writer.write(result)
        # Without a byte order mark, Excel takes a CSV file for the local code page.
        marked = self.suffix == ".csv" and not text.isascii()
        return text.encode("utf-8-sig" if marked else "utf-8", "replace")

    def preview(self, result: FittedModel) -> str:
        writer = self._writer(result)
        return writer.write(result) if self.is_text else writer.describe(result)

    def _writer(self, result: FittedModel) -> ModuleType:
        with np.errstate(all="ignore"):
            if not np.isfinite(result.model.raw_theta()).all():
                raise UserError(
                    "Some weights are too large to be numbers, so the model cannot be exported. "
                    "Reset it, and train with a smaller learning rate."
                )
        return import_module(f".{self.module}", __package__)


FORMATS = {
    "json": Format(
        Message("FitScope model"),
        Message("Weights, settings and scores as JSON. It opens again, to predict or to train on."),
        ".json",
        ".storage.model_file",
    ),
    "npz": Format(
        Message("NumPy arrays"),
        Message("Each layer's weights and biases, in the data's own units."),
        ".npz",
        "numpy_arrays",
        is_text=False,
    ),
    "csv": Format(
        Message("Table of weights"),
        Message("One line for each weight and bias, in the data's own units."),
        ".csv",
        "weights_table",
    ),
    "py": Format(
        Message("Python module"),
        Message("A function that predicts, and needs only NumPy."),
        ".py",
        "python_module",
    ),
    "c": Format(
        Message("C source"),
        Message("A function in C99 that allocates nothing, for firmware and other programs."),
        ".c",
        "c_source",
    ),
    "onnx": Format(
        Message("ONNX"),
        Message("The open format that runs in C#, Java, JavaScript, MATLAB and elsewhere."),
        ".onnx",
        "onnx_graph",
        is_text=False,
    ),
    "xlsx": Format(
        Message("Excel workbook"),
        Message("Type the inputs, and live formulas work out the prediction. It has no macros."),
        ".xlsx",
        "workbook",
        is_text=False,
    ),
    "txt": Format(
        Message("Formula as text"),
        Message("The function written out, neuron by neuron."),
        ".txt",
        "formula_text",
    ),
    "tex": Format(
        Message("Formula in LaTeX"),
        Message("The function typeset, for a paper or a lab report."),
        ".tex",
        "formula_latex",
    ),
    "torch": Format(
        Message("PyTorch training script"),
        Message("Code that prepares the same data and trains the same network."),
        ".py",
        "torch_script",
    ),
    "html": Format(
        Message("Report"),
        Message("One web page with the data's origin, the settings, scores, plots and ranges."),
        ".html",
        "report",
    ),
    "history": Format(
        Message("Loss history"),
        Message("The batch, training and held-out losses through the run, as a table."),
        ".csv",
        "loss_history",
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
