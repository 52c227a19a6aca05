"""The function as a LaTeX document, with as few digits as keep it true."""

import re
from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from ..arrays import Array, flatten
from ..data.encoding import Scaling
from ..models.fitted import FittedModel
from ..models.model import Model
from ..models.network import as_network
from ..text import one_line, tr
from .equations import account_of, accounts_of_outputs, require_terms, signed, terms
from .facts import check_points, features_of, output_extents, shifted_weights
from .spellings import SPELLINGS
from .templating import fill_in

MAX_TERMS = 5000
TOLERANCE = 1e-4  # of each output's range
LINE = 92  # printed characters, roughly
ESCAPES = str.maketrans(
    {letter: "\\" + letter for letter in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\texttt{\char34}"}
    | {"`": r"\texttt{\char96}", "-": "-{}", "±": r"$\pm$", "[": "{[}"}
)


def write(result: FittedModel) -> str:
    model = result.model
    require_terms(model, MAX_TERMS)
    origins, weights = shifted_weights(model)
    digits = next((n for n in range(4, 17) if _holds(model, origins, weights, n)), 17)
    inputs = [(one.name, account_of(one)) for one in features_of(model.encoding)]
    outputs = accounts_of_outputs(model, result.summary.margins)
    title = tr("The function that FitScope found in {name}", name=result.summary.origin.name)
    remark = tr("The numbers are rounded to {digits} significant digits.", digits=digits)
    legend = [*_legend("x", inputs), *_legend("y", outputs)]
    words = "".join([title, remark, *legend])
    return fill_in(
        "formula.tex",
        chinese=re.search("[\u2e80-\u9fff\uff00-\uffef]", words),
        unicode=not words.isascii(),
        title=_escape(title),
        remark=_escape(remark),
        legend=legend,
        paragraphs=[lines for lines in _equations(model, origins, weights, digits) if lines],
    )


def _holds(model: Model, origins: Array, weights: list[tuple[Array, Array]], digits: int) -> bool:
    """Whether weights of so many digits still give the model's predictions."""
    theta = flatten([np.column_stack(layer) for layer in weights])
    encoding = replace(
        model.encoding,
        input_scaling=Scaling(tuple(origins), (1.0,) * len(origins)),
        target_scaling=Scaling.none(model.function.outputs),
    )
    rounded = Model(model.function, np.array([float(f"{t:.{digits}g}") for t in theta]), encoding)
    x = check_points(encoding, 100)
    error = np.abs(rounded.predict(x) - model.predict(x))
    return bool((error <= TOLERANCE * output_extents(encoding)).all())


def _escape(text: str) -> str:
    return one_line(text).translate(ESCAPES)


def _legend(letter: str, entries: list[tuple[str, str]]) -> Iterator[str]:
    for i, (name, account) in enumerate(entries, 1):
        yield rf"\item[${letter}_{{{i}}}$] \textbf{{{_escape(name)}}}\quad {_escape(account)}"


def _equations(
    model: Model, origins: Array, weights: list[tuple[Array, Array]], digits: int
) -> Iterator[list[str]]:
    """The lines of an align environment for each layer, and one for the activations."""
    layers, classify = as_network(model.function).layers, bool(model.encoding.classes)
    symbols = [f"{'u' if origin else 'x'}_{{{j}}}" for j, origin in enumerate(origins, 1)]
    yield [
        f"u_{{{j}}} &= x_{{{j}}} {signed(-origin, _number(abs(origin), 16), first=False)}"
        for j, origin in enumerate(origins.tolist(), 1)
        if origin
    ]
    for depth, (layer, (w, b)) in enumerate(zip(layers, weights[:-1], strict=True), 1):
        sums = _sums(w, b, symbols, digits)
        symbols = [f"h_{{{depth},{i + 1}}}" for i in range(layer.size)]
        yield [f"f_{{{depth}}}(z) &= {SPELLINGS[layer.activation].latex}"] + [
            f"{h} &= f_{{{depth}}}({z})" for h, z in zip(symbols, sums, strict=True)
        ]
    sums = _sums(*weights[-1], symbols, digits)
    lines = [f"{'z' if classify else 'y'}_{{{i}}} &= {z}" for i, z in enumerate(sums, 1)]
    yield [*lines, r"y_i &= e^{z_i} \Big/ \sum_j e^{z_j}"] if classify else lines


def _sums(w: Array, b: Array, symbols: list[str], digits: int) -> list[str]:
    per_line = max(LINE // (digits + 10), 2)

    def one_sum(row: Array, bias: float) -> str:
        parts = [
            signed(factor, rf"{_number(abs(factor), digits)}\,{symbol}", first=not symbol)
            for factor, symbol in terms(row, bias, symbols)
        ]
        parts[0] = parts[0].removesuffix(r"\,")
        lines = (" ".join(parts[i : i + per_line]) for i in range(0, len(parts), per_line))
        return " \\\\\n    &\\qquad {} ".join(lines)

    return [one_sum(row, bias) for row, bias in zip(w, b, strict=True)]


def _number(value: float, digits: int) -> str:
    mantissa, _, exponent = f"{value:.{digits}g}".partition("e")
    return rf"{mantissa} \cdot 10^{{{int(exponent)}}}" if exponent else mantissa
