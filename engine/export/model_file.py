"""The model file: versioned JSON that is meant to be read by people too."""

import json
from collections.abc import Iterator
from typing import Literal

import msgspec
import numpy as np

from ..arrays import Array
from ..data.encoding import Encoding
from ..memory import require_memory
from ..result import Result, Summary
from ..settings import Value
from ..text import Message, UserError
from .facts import activation_ids

SIGNATURE = "fitscope-model"
VERSION = 1
MAX_BYTES = 2 * 10**9
BYTES_PER_PARAMETER = 34  # at most about: 23 as a decimal, and 11 in θ
LINE = 100


class StoredLayer(Value):
    """a ← activation(weights · a + biases), in the data's own units."""

    activation: str
    weights: list[msgspec.Raw]  # a row for each neuron; as Python floats, all would fill memory
    biases: list[float]


class StoredTheta(Value):
    """θ as trained. Folding the scaling into `layers` rounds, and cannot be undone exactly."""

    type: Literal["<f4", "<f8"]
    base64: bytes


class ModelFile(Value):
    format: str
    version: int
    inputs: list[str]
    outputs: list[str]
    layers: list[StoredLayer]
    encoding: Encoding
    summary: Summary
    theta: StoredTheta


def write(result: Result) -> str:
    model = result.model
    size = BYTES_PER_PARAMETER * model.network.parameters
    if size > MAX_BYTES:
        raise UserError(
            "A model file cannot hold {count:,} parameters. Export NumPy arrays instead.",
            count=model.network.parameters,
        )
    require_memory(3 * size, Message("Writing this model"))
    layers = [
        {"activation": activation, "weights": [_row(row) for row in w], "biases": b.tolist()}
        for (w, b), activation in zip(model.weights(), activation_ids(model), strict=True)
    ]
    file = ModelFile(
        SIGNATURE,
        VERSION,
        model.encoding.feature_names,
        model.encoding.output_names,
        [],  # the layers are put in below, since `to_builtins` would not pass their raw rows
        model.encoding,
        result.summary,
        _stored(model.theta),
    )
    return "".join([*_lay_out(msgspec.to_builtins(file) | {"layers": layers}, ""), "\n"])


def _row(weights: Array) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(weights.tolist()).replace(b",", b", "))


def _stored(theta: Array) -> StoredTheta:
    kind: Literal["<f4", "<f8"] = "<f4" if theta.dtype == np.float32 else "<f8"
    return StoredTheta(kind, theta.astype(kind).tobytes())


def _lay_out(value: object, indent: str) -> Iterator[str]:
    """Indented JSON, in which a list of numbers or a small object takes one line."""
    if isinstance(value, msgspec.Raw):
        yield bytes(value).decode()
    elif isinstance(value, dict) and not _is_small(value):
        yield from _block("{}", [(f"{_line(k)}: ", v) for k, v in value.items()], indent)
    elif isinstance(value, list | tuple) and not _is_flat(value):
        yield from _block("[]", [("", item) for item in value], indent)
    else:
        yield _line(value)


def _block(brackets: str, items: list[tuple[str, object]], indent: str) -> Iterator[str]:
    for i, (key, value) in enumerate(items):
        yield f"{',' if i else brackets[0]}\n{indent}  {key}"
        yield from _lay_out(value, indent + "  ")
    yield f"\n{indent}{brackets[1]}"


def _is_flat(items: list | tuple) -> bool:
    return all(isinstance(item, str | int | float | None) for item in items)


def _is_small(members: dict) -> bool:
    return _is_flat(list(members.values())) and len(_line(members)) < LINE


def _line(value: object) -> str:
    try:
        return json.dumps(value, ensure_ascii=False, allow_nan=False)
    except ValueError as error:
        raise UserError("The model holds an infinite number, which a model file cannot.") from error
