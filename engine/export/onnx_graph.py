"""The model as an ONNX graph in double precision.

Runtimes have few activations for doubles, so each is built from arithmetic, as NumPy spells it.
"""

import ast
import json

import numpy as np
import onnx
from numpy.typing import ArrayLike
from onnx import TensorProto, helper, numpy_helper

from ..limits import require_memory
from ..models.fitted import FittedModel
from ..models.model import Model
from ..models.network import as_network
from ..text import Message, one_line, tr
from .facts import check_points, features_of, require_size, trained_weights
from .spellings import SPELLINGS

MAX_PARAMETERS = 250_000_000  # a file can be 2 GB
OPSET, IR_VERSION = 13, 7  # of 2020, so that old runtimes load it
RENAMED = {"USub": "Neg", "Mult": "Mul", "maximum": "Max"}  # the others are only capitalised
USAGE = """\
session = onnxruntime.InferenceSession("model.onnx")
(prediction,) = session.run(None, {"inputs": np.array(X, np.float64)})"""


def pack(result: FittedModel) -> bytes:
    model = result.model
    _require_room(model)
    graph = _Graph()
    graph.nodes.append(helper.make_node("Identity", [_predict(graph, model)], ["prediction"]))
    ends = {"inputs": model.function.inputs, "prediction": model.function.outputs}
    first, last = (
        helper.make_tensor_value_info(name, TensorProto.DOUBLE, ["rows", width])
        for name, width in ends.items()
    )
    file = helper.make_model(
        helper.make_graph(graph.nodes, "network", [first], [last], graph.constants),
        producer_name="FitScope",
        opset_imports=[helper.make_opsetid("", OPSET)],
        ir_version=IR_VERSION,
    )
    helper.set_model_props(file, {key: json.dumps(one) for key, one in _metadata(result).items()})
    return file.SerializeToString()


def describe(result: FittedModel) -> str:
    model = result.model
    _require_room(model)
    return "\n\n".join(
        [
            tr("The graph takes these inputs as doubles, in the data's own units:"),
            _numbered(model.encoding.feature_names),
            tr("It gives:"),
            _numbered(model.encoding.output_names),
            USAGE,
        ]
    )


def _require_room(model: Model) -> None:
    require_size(model.function.parameters, MAX_PARAMETERS)
    require_memory(48 * model.function.parameters, Message("Writing this model"))


def _numbered(names: list[str]) -> str:
    return "\n".join(f"{i:>4}  {one_line(name)}" for i, name in enumerate(names))


class _Graph:
    """Each method adds to the graph, and returns the name of the new value."""

    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def constant(self, values: ArrayLike, name: str = "") -> str:
        name = name or f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.array(values, float), name))
        return name

    def apply(self, operator: str, *inputs: str, **attributes: int) -> str:
        name = f"{operator.lower()}{len(self.nodes)}"
        self.nodes.append(
            helper.make_node(operator, inputs, [name], name, None, None, None, **attributes)
        )
        return name

    def evaluate(self, node: ast.expr, z: str) -> str:
        match node:
            case ast.Constant(value=int() | float() as value):
                return self.constant(value)
            case ast.UnaryOp(op, operand):
                name, operands = type(op).__name__, [operand]
            case ast.BinOp(left, op, right):
                name, operands = type(op).__name__, [left, right]
            case ast.Call(ast.Attribute(attr=name), operands):
                pass
            case _:
                return z
        operator = RENAMED.get(name, name.capitalize())
        return self.apply(operator, *(self.evaluate(one, z) for one in operands))


def _predict(graph: _Graph, model: Model) -> str:
    encoding = model.encoding
    a = graph.apply("Where", _known(graph, model), "inputs", graph.constant(encoding.fill, "fill"))
    a = graph.apply("Sub", a, graph.constant(encoding.input_scaling.centre, "centre"))
    a = graph.apply("Div", a, graph.constant(encoding.input_scaling.spread, "spread"))
    activations = [*(layer.activation for layer in as_network(model.function).layers), "identity"]
    for i, ((w, b), activation) in enumerate(
        zip(trained_weights(model), activations, strict=True), 1
    ):
        z = graph.apply("Gemm", a, graph.constant(w, f"W{i}"), graph.constant(b, f"b{i}"), transB=1)
        a = graph.evaluate(ast.parse(SPELLINGS[activation].numpy, mode="eval").body, z)
    if encoding.classes:
        return graph.apply("Softmax", a, axis=1)
    a = graph.apply("Mul", a, graph.constant(encoding.target_scaling.spread, "output_spread"))
    return graph.apply("Add", a, graph.constant(encoding.target_scaling.centre, "output_centre"))


def _known(graph: _Graph, model: Model) -> str:
    """True where an input is neither NaN, which equals nothing, nor a code for "missing"."""
    known = graph.apply("Equal", "inputs", "inputs")
    codes = [feature.missing_codes for feature in features_of(model.encoding)]
    for i in range(max(map(len, codes))):
        code = graph.constant([one[i] if i < len(one) else np.nan for one in codes])
        known = graph.apply("And", known, graph.apply("Not", graph.apply("Equal", "inputs", code)))
    return known


def _metadata(result: FittedModel) -> dict[str, object]:
    model = result.model
    x = check_points(model.encoding)
    return {
        "input_names": model.encoding.feature_names,
        "input_ranges": [(one.low, one.high) for one in features_of(model.encoding)],
        "output_names": model.encoding.output_names,
        "margins": result.summary.margins,
        "check_inputs": x.tolist(),
        "check_outputs": model.predict(x).tolist(),
    }
