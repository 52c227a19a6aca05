"""The graph as an ONNX file in double precision.

Runtimes have few functions for doubles, so the others are built from those.
"""

import json
import math
from collections.abc import Callable
from functools import partialmethod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from ..data.expressions import Call, Node
from ..models.fitted import FittedModel
from ..models.graph import Compute, Dense, Graph, Impute, Operation, Scale, Softmax, Unscale
from ..text import UserError, one_line, tr
from .languages import DEFINITIONS, definition, used_symbols
from .metadata import check_points, features_of, require_size, stepping
from .onnx_file import DOUBLE, FLOAT, OnnxNode, encode_model

MAX_PARAMETERS = 250_000_000  # a file can be 2 GB
USAGE = """\
session = onnxruntime.InferenceSession("model.onnx")
{} = session.run(None, {{"inputs": np.array(X, np.float64)}})"""


def pack(result: FittedModel, bounds: bool) -> bytes:
    graph, encoding, builder = _graph(result, bounds), result.model.encoding, _Builder()
    a, values = Tensor(builder, "inputs"), []
    for operation in graph.operations:
        values.append(a := builder.operate(operation, a))
    outputs = {"prediction": a}
    if bounds and graph.bounds:
        filled = builder.columns(values[0], range(encoding.features))
        ends = builder.operate(graph.bounds, filled.op("Concat", a, axis=1))
        lower, upper = np.arange(2 * encoding.outputs).reshape(2, -1)
        outputs |= {"lower": builder.columns(ends, lower), "upper": builder.columns(ends, upper)}
    builder.nodes += [("Identity", [one.name], name, {}) for name, one in outputs.items()]
    widths = {"inputs": encoding.features} | dict.fromkeys(outputs, encoding.outputs)
    properties = {key: json.dumps(one) for key, one in _metadata(result).items()}
    return encode_model(builder.nodes, builder.constants, widths, properties)


def describe(result: FittedModel, bounds: bool) -> str:
    _graph(result, bounds)
    encoding = result.model.encoding
    return "\n\n".join(
        [
            tr("The graph takes these inputs as doubles, in the data's own units:"),
            _numbered(encoding.feature_names),
            tr("It gives:"),
            _numbered(encoding.output_names),
            USAGE.format("prediction, lower, upper" if bounds else "(prediction,)"),
        ]
    )


def _graph(result: FittedModel, bounds: bool) -> Graph:
    require_size(result.model.function.parameters, MAX_PARAMETERS, 48)
    graph = result.graph()
    if bounds and not graph.bounds:
        raise UserError(
            "This model has no 90% interval. That takes a target that is a number, and enough "
            "held-out rows or a cross-validation."
        )
    return graph


def _numbered(names: list[str]) -> str:
    return "\n".join(f"{i:>4}  {one_line(name)}" for i, name in enumerate(names))


def _metadata(result: FittedModel) -> dict[str, object]:
    encoding = result.model.encoding
    x, y = check_points(result.model)
    return {
        "input_names": encoding.feature_names,
        "input_ranges": [(one.low, one.high) for one in features_of(encoding)],
        "output_names": encoding.output_names,
        **({"threshold": encoding.threshold} if len(encoding.classes) == 2 else {}),
        **({"stepping": stepping(encoding)} if encoding.lags else {}),
        "check_inputs": x.tolist(),
        "check_outputs": y.tolist(),
    }


class Tensor:
    """A value in the file. Computing with it adds nodes."""

    def __init__(self, builder: "_Builder", name: str) -> None:
        self.builder, self.name = builder, name

    def op(self, operator: str, *others: "Tensor | ArrayLike", **attributes: int) -> "Tensor":
        builder = self.builder
        inputs = [self, *(o if isinstance(o, Tensor) else builder.constant(o) for o in others)]
        name = f"{operator.lower()}{len(builder.nodes)}"
        builder.nodes.append((operator, [one.name for one in inputs], name, attributes))
        return Tensor(builder, name)

    __add__ = partialmethod(op, "Add")
    __sub__ = partialmethod(op, "Sub")
    __mul__ = partialmethod(op, "Mul")
    __truediv__ = partialmethod(op, "Div")


def _cos(z: Tensor) -> Tensor:
    half = (z / 2).op("Sin")
    return half * half * -2 + 1


def _cosh(z: Tensor) -> Tensor:
    return (z.op("Exp") + z.op("Neg").op("Exp")) / 2


def _asinh(z: Tensor) -> Tensor:
    """The logarithm loses digits near zero, which one step of Newton's method brings back."""
    y = z.op("Sign") * (z.op("Abs") + (z * z + 1).op("Sqrt")).op("Log")
    return y - y.op("Tanh") + z / _cosh(y)


def _atan(z: Tensor) -> Tensor:
    """In single precision, and then corrected by the tangent of what is left."""
    z = z.op("Clip", -1e30, 1e30)
    y = z.op("Cast", to=FLOAT).op("Atan").op("Cast", to=DOUBLE)
    sin, cos = y.op("Sin"), _cos(y)
    return y + (z * cos - sin) / (cos + z * sin)


def _modulo(a: Tensor, b: Tensor) -> Tensor:
    rest = a.op("Mod", b, fmod=1)
    return rest - b * (rest.op("Sign") * b.op("Sign")).op("Min", 0)


def _floor(z: Tensor) -> Tensor:
    rest = z.op("Mod", 1, fmod=1)
    return z - rest + rest.op("Sign").op("Min", 0)


# Any other function is the operator of its own name.
OPERATORS = {"+": "Add", "-": "Sub", "*": "Mul", "/": "Div", "^": "Pow", "ln": "Log"}
COMPOSED: dict[str, Callable[..., Tensor]] = {
    "%": _modulo,
    "floor": _floor,
    "cos": _cos,
    "tan": lambda z: z.op("Sin") / _cos(z),
    "atan": _atan,
    "cosh": _cosh,
    "sinh": lambda z: z.op("Tanh") * _cosh(z),
    "asinh": _asinh,
    "log10": lambda z: z.op("Log") / math.log(10),
}


class _Builder:
    def __init__(self) -> None:
        self.nodes: list[OnnxNode] = []
        self.constants: dict[str, Array] = {}
        self._layers = 0

    def constant(self, values: ArrayLike, name: str = "", dtype: type = float) -> Tensor:
        name = name or f"constant{len(self.constants)}"
        self.constants[name] = np.array(values, dtype)
        return Tensor(self, name)

    def columns(self, a: Tensor, places: ArrayLike) -> Tensor:
        return a.op("Gather", self.constant(places, dtype=np.int64), axis=1)

    def operate(self, operation: Operation, a: Tensor) -> Tensor:
        match operation:
            case Impute():
                return self._impute(operation, a)
            case Compute():
                return self._compute(operation, a)
            case Scale(scaling):
                a = self._where_log(scaling.linear_width, a, lambda z, width: _asinh(z / width))
                return (a - scaling.centre) / scaling.spread
            case Unscale(scaling):
                a, sinh = a * scaling.spread + scaling.centre, COMPOSED["sinh"]
                return self._where_log(scaling.linear_width, a, lambda z, width: sinh(z) * width)
            case Dense(w, b, activation):
                self._layers += 1
                # With the bias inside it, onnxruntime 1.15 to 1.17 fuse Gemm and the activation
                # into an operator that they lack for doubles.
                z = a.op("Gemm", self.constant(w, f"W{self._layers}"), transB=1)
                z += self.constant(b, f"b{self._layers}")
                return self._evaluate(Call(activation, ("z",)), {"z": z})
            case Softmax():
                return a.op("Softmax", axis=1)

    def _impute(self, impute: Impute, a: Tensor) -> Tensor:
        known, codes = a.op("Equal", a), impute.missing_codes  # NaN equals nothing
        for i in range(max(map(len, codes))):
            code = [one[i] if i < len(one) else np.nan for one in codes]
            known = known.op("And", a.op("Equal", code).op("Not"))
        filled = known.op("Where", a, self.constant(impute.fill, "fill"))
        if not impute.indicators:
            return filled
        missing = known.op("Not").op("Cast", to=DOUBLE)
        return filled.op("Concat", self.columns(missing, impute.indicators), axis=1)

    def _compute(self, compute: Compute, a: Tensor) -> Tensor:
        values: dict[Node, Tensor] = {
            symbol: self.columns(a, [compute.inputs[symbol]])
            if symbol in compute.inputs
            else self.constant(compute.parameters[symbol])
            for symbol in used_symbols(compute)
        }
        column = self.columns(a, [0]).op("Shape")  # for an expression that reads no input
        parts = [self.columns(a, compute.kept)] if compute.kept else []
        parts += [self._evaluate(tree, values).op("Expand", column) for tree in compute.expressions]
        return parts[0].op("Concat", *parts[1:], axis=1)

    def _where_log(
        self, widths: tuple[float, ...], a: Tensor, rule: Callable[[Tensor, Any], Tensor]
    ) -> Tensor:
        if not any(widths):
            return a
        changed = rule(a, np.where(widths, widths, 1))
        return self.constant(widths, dtype=bool).op("Where", changed, a)

    def _evaluate(self, node: Node, known: dict[Node, Tensor]) -> Tensor:
        """`known` has the symbols, and gains each part, so that none is computed twice."""
        if node in known:
            return known[node]
        if not isinstance(node, Call):
            return self.constant(node)
        first, *others = (self._evaluate(one, known) for one in node.arguments)
        if node.name in DEFINITIONS:
            known[node] = self._evaluate(definition(node.name), {"z": first})
        elif node.name in COMPOSED:
            known[node] = COMPOSED[node.name](first, *others)
        else:
            known[node] = first.op(OPERATORS.get(node.name, node.name.capitalize()), *others)
        return known[node]
