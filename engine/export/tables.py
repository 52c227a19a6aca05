"""The formats that are only numbers: the weights as npz and as CSV, and the history of the loss."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

import numpy as np

from ..data.encoding import Encoding
from ..data.expressions import Call, Node, as_text, substitute
from ..models.fitted import FittedModel
from ..models.graph import Compute, Graph, Scale, Unscale
from ..text import UserError, tr
from .metadata import require_size, stepping

MAX_LINES = 1_048_575  # a spreadsheet would drop those after these
USAGE = """\
model = np.load("model.npz")
for i, name in enumerate(model["activations"], 1):
    z = model[f"W{i}"] @ a + model[f"b{i}"]
    a = f[name](z)"""
MIXED = """ if name != "mixed" else [f[n](v) for n, v in zip(model[f"activations{i}"], z)]"""
# As people write one: with a currency, separators, an exponent or a unit, but no operator or call.
_NUMBER = re.compile(r"[+-] ?[$€£¥]?\.?\d[\d.,:' ]*([eE][+-]?\d+)?( ?[%€]| ?[^\W\d]{1,4}| °[CF])?")


def inert(text: str) -> str:
    """The text, behind an apostrophe if a spreadsheet would run it. A number stays a number."""
    active = text.startswith(("\t", "\r")) or text.lstrip().startswith(("=", "+", "-", "@"))
    return "'" + text if active and len(text) > 1 and not _NUMBER.fullmatch(text) else text


def csv_text(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """In pieces. Numbers keep every digit, and None is an empty cell."""
    lines = chain([header], rows)
    while block := list(islice(lines, 1000)):
        text = io.StringIO()
        csv.writer(text).writerows(block)
        yield text.getvalue()


def pack(result: FittedModel) -> bytes:
    file = io.BytesIO()
    np.savez(file, **_arrays(result))
    return file.getvalue()


def describe(result: FittedModel) -> str:
    arrays = _arrays(result)
    parts = ["\n".join(f"{name:<18}{array.shape}" for name, array in arrays.items())]
    if "formulas" in arrays:
        return "\n\n".join([*parts, *arrays["formulas"].tolist()])
    parts.append(
        tr(
            "The scaling is folded into the weights. Start with the raw inputs as a, and with a "
            "function for each activation in f:"
        )
    )
    parts.append(USAGE + (MIXED if "mixed" in arrays["activations"] else ""))
    if "input_formulas" in arrays:
        parts.append(tr("Work the inputs out first, from x1, x2, … as feature_names lists them:"))
        parts.append("\n".join(arrays["input_formulas"].tolist()))
    return "\n\n".join(filter(None, [*parts, stepping(result.model.encoding)]))


def _arrays(result: FittedModel) -> dict[str, Any]:
    graph, encoding = result.model.graph(), result.model.encoding
    arrays: dict[str, Any] = {}
    names = encoding.feature_names
    if layers := graph.raw_layers():
        for i, (w, b, activation) in enumerate(layers, 1):
            arrays |= {f"W{i}": w, f"b{i}": b}
            arrays |= {f"activations{i}": activation} if isinstance(activation, list) else {}
        arrays["activations"] = [f if isinstance(f, str) else "mixed" for _, _, f in layers]
        if formulas := _input_formulas(encoding):
            arrays |= {"feature_names": names, "input_formulas": formulas}
            names = encoding.input_names
    else:
        arrays["formulas"] = _output_formulas(graph, encoding)
        arrays["parameter_names"] = list(graph.parameters)
        arrays["parameters"] = list(graph.parameters.values())
    arrays |= {"input_names": names, "output_names": encoding.output_names, "fill": encoding.fill}
    arrays |= {"threshold": encoding.threshold} if len(encoding.classes) == 2 else {}
    arrays |= {"stepping": stepping(encoding)} if encoding.lags else {}
    return {name: np.asarray(values) for name, values in arrays.items()}


def _features(encoding: Encoding) -> list[Node]:
    """What imputing gives, in symbols."""
    symbols = [f"x{i + 1}" for i in range(encoding.features)]
    return [*symbols, *(Call("missing", (symbols[i],)) for i in encoding.indicators)]


def _input_formulas(encoding: Encoding) -> list[str]:
    """How a network's inputs come from the features. Empty if they are the features."""
    if not (encoding.indicators or encoding.terms):
        return []
    symbols = _features(encoding)
    terms = [term.tree(encoding.features) for term in encoding.terms]
    return [as_text(node) for node in [symbols[i] for i in encoding.kept] + terms]


def _output_formulas(graph: Graph, encoding: Encoding) -> list[str]:
    """Each output of a graph without layers, from the features and the parameters."""
    values = _features(encoding)
    if clashes := [name for name in graph.parameters if name in values]:
        raise UserError(
            "This format calls an input {name}, which is a parameter's name too. Rename that.",
            name=clashes[0],
        )
    for operation in graph.operations[1:]:
        step = operation.as_compute() if isinstance(operation, Scale | Unscale) else operation
        if not isinstance(step, Compute):
            raise UserError("This format cannot hold the model. Export it as Python instead.")
        known = {symbol: values[place] for symbol, place in step.inputs.items()}
        values = [values[i] for i in step.kept] + [substitute(t, known) for t in step.expressions]
    return [as_text(value) for value in values]


def write_weights(result: FittedModel) -> Iterator[str]:
    require_size(result.model.function.parameters, MAX_LINES)
    header = ["layer", "activation", "neuron", "kind", "input", "value"]
    lines = _weight_lines(result.model.graph(), result.model.encoding)
    return csv_text(header, ([inert(c) if isinstance(c, str) else c for c in one] for one in lines))


def _weight_lines(graph: Graph, encoding: Encoding) -> Iterator[tuple[object, ...]]:
    layers, names = graph.raw_layers(), encoding.input_names
    formulas = _input_formulas(encoding) if layers else _output_formulas(graph, encoding)
    if formulas:
        for i, name in enumerate(encoding.feature_names):
            yield 0, None, f"x{i + 1}", "feature", name, encoding.fill[i]
        for name, formula in zip(names if layers else encoding.output_names, formulas, strict=True):
            yield 0, None, name, "formula", f"({formula})" if formula[0] == "-" else formula, None
    for name, value in graph.parameters.items():
        yield 0, None, name, "parameter", None, value
    for depth, (w, b, activation) in enumerate(layers, 1):
        sources, names = names, [f"h{depth}_{i + 1}" for i in range(len(b))]
        names = encoding.output_names if depth == len(layers) else names
        each = [activation] * len(b) if isinstance(activation, str) else activation
        is_scale = "asinh" in each  # a diagonal layer, whose zeros would fill the file
        for neuron, f, row, bias in zip(names, each, w, b.tolist(), strict=True):
            yield depth, f, neuron, "bias", None, bias
            for source, weight in zip(sources, row.tolist(), strict=True):
                if weight or not is_scale:
                    yield depth, f, neuron, "weight", source, weight
    if len(encoding.classes) == 2 and encoding.threshold != 0.5:
        yield len(layers) + 1, None, encoding.classes[1], "threshold", None, encoding.threshold


def write_history(result: FittedModel) -> Iterator[str]:
    """A line is the moment after so many updates; its batch is the one that comes next.

    In a long run, a line stands for all the batches up to the next one that has a batch loss.
    """
    header = ["update", "training_loss", "held_out_loss"]
    if result.curves is None:
        return csv_text(header, result.summary.curve)
    batches = {int(u): (mean, low, high) for u, low, high, mean in result.curves.batches.tolist()}
    lines = [
        (int(u), train, held, *batches.pop(int(u), ()))
        for u, train, held in result.curves.points[::-1].tolist()
    ][::-1]
    lines += [(update, math.nan, math.nan, *losses) for update, losses in batches.items()]
    lines.sort(key=lambda line: line[0])
    header += ["batch_loss", "batch_lowest", "batch_highest"]
    cells = ([one if math.isfinite(one) else None for one in line] for line in lines)
    return csv_text(header, (line + [None] * (len(header) - len(line)) for line in cells))
