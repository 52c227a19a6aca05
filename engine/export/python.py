"""The graph as a Python module that needs only NumPy."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..data.encoding import Encoding
from ..data.table import title
from ..models.fitted import FittedModel
from ..models.graph import Compute, Dense, Impute, Operation, Scale, Softmax, Unscale
from .languages import NUMPY, Language, Names, in_steps, used_symbols
from .metadata import check_points, features_of, kind_of, require_size, tolerance
from .templating import LINE, PER_LINE, broken, fill_in, number_lines, python

MAX_PARAMETERS = 4_000_000  # about 90 MB of source
LONG = 5000  # Python needs about a kilobyte to compile each number of a list


def write(result: FittedModel) -> Iterator[str]:
    model, graph = result.model, result.graph()
    require_size(model.function.parameters, MAX_PARAMETERS)
    x, y = check_points(model)
    code = NumPyCode()
    statements = code.statements(graph.operations)
    if graph.bounds:
        code.define("interval", graph.bounds)
    return fill_in(
        "predict.py",
        kind=kind_of(graph),
        origin=result.summary.origin,
        encoding=model.encoding,
        features=features_of(model.encoding),
        has_bounds=bool(graph.bounds),
        ends_in_time=result.summary.interval and result.summary.interval.timing,
        lags=_lags(model.encoding),
        code=code,
        statements=statements,
        constants=assignments(code.constants),
        weights=assignments(code.weights) if code.weights else None,
        checks=assignments({"CHECK_INPUTS": x, "CHECK_OUTPUTS": y}),
        tolerance=f"{tolerance(model.encoding, y):.1e}",
    )


def _lags(encoding: Encoding) -> dict[str, range]:
    lags: dict[str, list[int]] = {}
    for one in encoding.inputs:
        lags.setdefault(title(*one.key), []).append(one.lag)
    return {name: range(min(own), max(own) + 1) for name, own in lags.items()}


@dataclass
class NumPyCode:
    """Turns operations into statements, and collects what those need at the module's level.

    The statements take X to a. The template brings FILL, and the function `filled`.
    """

    constants: dict[str, ArrayLike] = field(default_factory=dict)
    weights: dict[str, ArrayLike] = field(default_factory=dict)
    parameters: dict[str, float] = field(default_factory=dict)
    functions: dict[str, list[str]] = field(default_factory=dict)  # the lines of each
    definitions: dict[str, str] = field(default_factory=dict)  # functions of z
    _counts: Counter[str] = field(default_factory=Counter)

    def statements(self, operations: Iterable[Operation]) -> list[str]:
        return [line for operation in operations for line in self._statements(operation)]

    def define(self, name: str, compute: Compute) -> None:
        values = {symbol: f"PARAMETERS[{python(symbol)}]" for symbol in compute.parameters}
        if name == "interval":  # whose numbers are not the model's parameters
            values = {symbol: NUMPY.write(value) for symbol, value in compute.parameters.items()}
        else:
            self.parameters |= {key: float(value) for key, value in compute.parameters.items()}
        self.functions[name] = function_body(compute, NUMPY, values, "np.empty")
        self.definitions |= NUMPY.definitions([compute])

    def _statements(self, operation: Operation) -> Iterator[str]:
        match operation:
            case Impute(indicators=()):
                yield "a = filled(X)"
            case Impute(indicators=indicators):
                yield "# The inputs, then 1 or 0 for whether each of some is missing."
                yield f"a = np.hstack([filled(X), np.isnan(as_array(X))[:, {list(indicators)}]])"
            case Compute():
                self.define(name := self._numbered(operation.name), operation)
                yield f"a = {name}(a)"
            case Scale(scaling):
                centre, spread, logs, widths = self._scaling("", operation)
                if any(scaling.linear_width):
                    yield f"a[:, {logs}] = np.arcsinh(a[:, {logs}] / {widths})  # a log-like scale"
                yield f"a = (a - {centre}) / {spread}"
            case Unscale(scaling):
                centre, spread, logs, widths = self._scaling("OUTPUT_", operation)
                yield f"a = a * {spread} + {centre}"
                if any(scaling.linear_width):
                    yield f"a[:, {logs}] = np.sinh(a[:, {logs}]) * {widths}"
            case Dense(w, b, activation):
                n = len(self.weights) // 2 + 1
                self.weights |= {f"W{n}": w, f"b{n}": b}
                self.definitions |= NUMPY.definitions([operation])
                z = f"a @ W{n}.T + b{n}"
                yield "a = " + (z if activation == "identity" else NUMPY.applied(activation, z))
            case Softmax():
                yield "a = np.exp(a - a.max(axis=1, keepdims=True))"
                yield "a = a / a.sum(axis=1, keepdims=True)"

    def _numbered(self, name: str) -> str:
        self._counts[name] += 1
        return name if self._counts[name] == 1 else f"{name}_{self._counts[name]}"

    def _scaling(self, prefix: str, operation: Scale | Unscale) -> list[str]:
        """The names of its centres, spreads, log-like columns, and their linear widths."""
        scaling, widths = operation.scaling, np.array(operation.scaling.linear_width)
        names = [self._numbered(prefix + name) for name in ("CENTRE", "SPREAD", "LOGS", "WIDTHS")]
        arrays: tuple[Any, ...] = (
            scaling.centre,
            scaling.spread,
            np.flatnonzero(widths),
            widths[widths != 0],
        )
        self.constants |= {name: one for name, one in zip(names, arrays, strict=True) if len(one)}
        return names


def function_body(
    compute: Compute, language: Language, parameters: Mapping[str, str], empty: str
) -> list[str]:
    """From `values` to `result`. `parameters` has the code for each, and `empty` makes an array."""
    names = Names("np", "torch", "math", "tensor", "theta", "len", "values", "result", "PARAMETERS")
    sources = {symbol: f"values[:, {place}]" for symbol, place in compute.inputs.items()}
    local = {symbol: names.new(symbol) for symbol in used_symbols(compute)}
    lines = [f"{name} = {sources.get(key) or parameters[key]}" for key, name in local.items()]
    steps, trees = in_steps(compute, local, lambda n: names.new(f"part{n}"))
    kept = len(compute.kept)
    lines += [line for name, tree in steps for line in _assignment(name, language.write(tree))]
    lines.append(f"result = {empty}((len(values), {kept + len(trees)}))")
    lines += [f"result[:, :{kept}] = values[:, {list(compute.kept)}]"] if kept else []
    for i, tree in enumerate(trees, kept):
        lines += _assignment(f"result[:, {i}]", language.write(tree))
    return [*lines, "return result"]


def _assignment(target: str, value: str) -> list[str]:
    if len(target) + len(value) < LINE - 8:
        return [f"{target} = {value}"]
    return [f"{target} = (", *("    " + line.strip() for line in broken(value, 8)), ")"]


def assignments(arrays: Mapping[str, ArrayLike]) -> Iterator[str]:
    """The lines that make these vectors and matrices, with every digit."""
    for name, given in arrays.items():
        values = np.asarray(given)
        if values.size > LONG and values.dtype.kind == "f":
            yield f'{name} = np.fromstring("""'
            yield from ("    " + line for line in number_lines(values, " "))
            yield f'""", sep=" ").reshape{values.shape}'
        elif values.size <= min(PER_LINE - 1, values.shape[-1]):
            yield f"{name} = np.array({values.tolist()})"
        else:
            yield f"{name} = np.array(["
            if values.ndim == 1:
                yield from (f"    {line}," for line in number_lines(values))
            else:
                yield from ("    [" + ",\n     ".join(number_lines(row)) + "]," for row in values)
            yield "])"
