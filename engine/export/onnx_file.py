"""The bytes of an ONNX file: a few protocol buffer messages, by their numbers in onnx.proto.

The onnx package would write the same, but loading it stops every thread for half a second.
"""

from collections.abc import Mapping, Sequence

from ..arrays import Array

OPSET, IR_VERSION = 13, 7
FLOAT, INT64, BOOL, DOUBLE = 1, 7, 9, 11  # TensorProto.DataType
TYPES = {"f": (DOUBLE, "<f8"), "i": (INT64, "<i8"), "b": (BOOL, "?")}  # by NumPy's kind
INT = 2  # AttributeProto.AttributeType
OnnxNode = tuple[str, list[str], str, dict[str, int]]  # operator, inputs, output, attributes
Field = int | str | bytes


def encode_model(
    nodes: Sequence[OnnxNode],
    constants: Mapping[str, Array],
    widths: Mapping[str, int],
    properties: Mapping[str, str],
) -> bytes:
    """`widths` gives the columns of the one input, and then of each output."""
    first, *last = (_value_info(*one) for one in widths.items())
    tensors = [_tensor(*one) for one in constants.items()]
    graph = _message(
        {1: [_node(*one) for one in nodes], 2: "model", 5: tensors, 11: first, 12: last}
    )
    opset = _message({1: "", 2: OPSET})
    entries = [_message({1: key, 2: value}) for key, value in properties.items()]
    return _message({1: IR_VERSION, 2: "FitScope", 7: graph, 8: opset, 14: entries})


def _node(operator: str, inputs: list[str], output: str, attributes: dict[str, int]) -> bytes:
    given = [_message({1: name, 3: value, 20: INT}) for name, value in attributes.items()]
    return _message({1: inputs, 2: output, 3: output, 4: operator, 5: given})


def _tensor(name: str, values: Array) -> bytes:
    kind, layout = TYPES[values.dtype.kind]
    return _message({1: values.shape, 2: kind, 8: name, 9: values.astype(layout).tobytes()})


def _value_info(name: str, width: int) -> bytes:
    shape = _message({1: [_message({2: "rows"}), _message({1: width})]})
    return _message({1: name, 2: _message({1: _message({1: DOUBLE, 2: shape})})})


def _message(fields: Mapping[int, Field | Sequence[Field]]) -> bytes:
    """A sequence is a repeated field. Integers are not negative."""
    parts = []
    for number, values in fields.items():
        for value in [values] if isinstance(values, int | str | bytes) else values:
            if isinstance(value, int):
                parts += [_varint(number << 3), _varint(value)]
            else:
                data = value.encode() if isinstance(value, str) else value
                parts += [_varint(number << 3 | 2), _varint(len(data)), data]
    return b"".join(parts)


def _varint(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + _varint(value >> 7)
