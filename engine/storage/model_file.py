"""The model file: versioned JSON that is meant to be read by people too.

One that is opened may have been cut off, edited or written by another version.
"""

import json
import math
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal, cast

import msgspec
import numpy as np
from msgspec.structs import replace

from ..arrays import Array
from ..data.encoding import Encoding
from ..limits import read_bytes, require_memory
from ..models import AnyFunction
from ..models.fitted import FittedModel, Summary
from ..models.model import Model
from ..settings import Value
from ..text import Message, UserError
from . import migrations
from .validation import check_encoding, check_function, check_summary, require

SIGNATURE = "fitscope-model"
VERSION = 2
MAX_BYTES = 2 * 10**9
BYTES_PER_PARAMETER = 34  # at most about: 23 as a decimal, and 11 in θ
LINE = 100
ROUNDING = 1e-12  # how far the folded weights may differ from one machine to the next


class StoredLayer(Value):
    """a ← activation(weights · a + biases), in the data's own units."""

    activation: str | list[str]  # one for each neuron, if they differ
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
    function: AnyFunction
    layers: list[StoredLayer]  # of a network, for a person or another program to read
    encoding: Encoding
    summary: Summary
    theta: StoredTheta
    parameters: dict[str, float] = msgspec.field(default_factory=dict)  # of a formula, likewise


def write(result: FittedModel) -> Iterator[str]:
    model, graph = result.model, result.model.graph()
    size = BYTES_PER_PARAMETER * model.function.parameters
    if size > MAX_BYTES:
        raise UserError(
            "A model file cannot hold {count:,} parameters. Export NumPy arrays instead.",
            count=model.function.parameters,
        )
    require_memory(3 * size, Message("Writing this model"))
    file = ModelFile(
        SIGNATURE,
        VERSION,
        model.encoding.input_names,
        model.encoding.output_names,
        cast(AnyFunction, model.function),
        [],  # the layers are put in below, since `to_builtins` would not pass their raw rows
        model.encoding,
        result.summary,
        _stored(model.theta),
        graph.parameters,
    )
    layers = [
        {"activation": activation, "weights": map(_row, w), "biases": b.tolist()}
        for w, b, activation in graph.raw_layers()
    ]
    yield from _lay_out(msgspec.to_builtins(file) | {"layers": layers}, "")
    yield "\n"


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
    elif isinstance(value, map) or (isinstance(value, list | tuple) and not _is_flat(value)):
        yield from _block("[]", (("", item) for item in value), indent)
    else:
        yield _line(value)


def _block(brackets: str, items: Iterable[tuple[str, object]], indent: str) -> Iterator[str]:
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


class _Header(msgspec.Struct):
    format: object = None
    version: object = None


def load_model(path: Path) -> FittedModel:
    return model_from_bytes(read_bytes(path, MAX_BYTES), path.name)


def model_from_bytes(content: bytes, name: Message | str | None = None) -> FittedModel:
    """The model in a file's content. `name` is what a refusal calls the file."""
    name = name or Message("The model")
    require_memory(2 * len(content), Message("Opening this model"))
    content = content.removeprefix(b"\xef\xbb\xbf")  # Notepad's byte order mark
    version = _version(content, name)
    try:
        with np.errstate(all="ignore"):
            return _fitted_model(msgspec.json.decode(_up_to_date(content, version), type=ModelFile))
    except (msgspec.DecodeError, UnicodeError, UserError) as error:
        raise UserError(
            "{name} has been edited or damaged. {cause}", name=name, cause=error
        ) from error


def _version(content: bytes, name: Message | str) -> int:
    try:
        header = msgspec.json.decode(content, type=_Header)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        if SIGNATURE.encode() not in content[:200]:
            raise UserError("{name} is not a FitScope model file.", name=name) from error
        if not content.rstrip().endswith(b"}") or "truncated" in str(error):
            raise UserError("{name} is cut off: its end is missing.", name=name) from error
        raise UserError(
            "{name} has been edited or damaged. {cause}", name=name, cause=error
        ) from error
    if header.format != SIGNATURE or type(header.version) is not int or header.version < 1:
        raise UserError("{name} is not a FitScope model file.", name=name)
    if header.version > VERSION:
        raise UserError(
            "{name} was written by a newer FitScope, in version {version} of the format. "
            "Update FitScope to open it.",
            name=name,
            version=header.version,
        )
    return header.version


def _up_to_date(content: bytes, version: int) -> bytes:
    if version == VERSION:
        return content
    members = msgspec.json.decode(content, type=dict[str, msgspec.Raw])  # the weights stay text
    try:
        encoding, summary = (msgspec.json.decode(members[key]) for key in ("encoding", "summary"))
        return msgspec.json.encode(members | migrations.model_from_1(encoding, summary))
    except migrations.MALFORMED as error:
        raise UserError("It is not as version {version} wrote it.", version=version) from error


def _fitted_model(file: ModelFile) -> FittedModel:
    encoding, function = file.encoding, file.function
    check_encoding(encoding)
    check_function(function, encoding)
    model = Model(function, _theta(file.theta, function.parameters), encoding)
    require(file.inputs == encoding.input_names, "inputs")
    require(file.outputs == encoding.output_names, "outputs")
    _check_layers(file.layers, model)
    _check_parameters(file.parameters, model.graph().parameters)
    check_summary(file.summary, model)
    return FittedModel(model, file.summary)


def _matrix(layer: StoredLayer, neurons: int, width: int, number: int) -> Array:
    """[W | b]."""
    rows = [np.array(msgspec.json.decode(row, type=list[float])) for row in layer.weights]
    if {len(rows), len(layer.biases)} != {neurons} or any(len(row) != width for row in rows):
        raise UserError(
            "Layer {number} should have {neurons:row|rows} of {width:weight|weights}, and a bias "
            "for each row.",
            number=number,
            neurons=neurons,
            width=width,
        )
    return np.column_stack([np.array(rows), layer.biases])


def _theta(stored: StoredTheta, size: int) -> Array:
    require(len(stored.base64) == size * np.dtype(stored.type).itemsize, "theta")
    theta = np.frombuffer(stored.base64, stored.type).copy()
    require(bool(np.isfinite(theta).all()), "theta")
    return theta


def _check_layers(stored: list[StoredLayer], model: Model) -> None:
    """What a person reads in `layers` must be what FitScope computes with."""
    layers = model.graph().raw_layers()
    require(len(stored) == len(layers), "layers")
    require([one.activation for one in stored] == [one.activation for one in layers], "activation")
    for i, (w, b, _) in enumerate(_without_cancelling(model).graph().raw_layers()):
        given = _matrix(stored[i], len(w), w.shape[1], i + 1)
        wanted, size = np.column_stack(layers[i][:2]), np.column_stack([w, b])
        if not (np.isfinite(size) & (np.abs(given - wanted) <= ROUNDING * size)).all():
            raise UserError(
                "The weights of layer {number} disagree with the trained ones and their scaling.",
                number=i + 1,
            )


def _check_parameters(stored: dict[str, float], wanted: dict[str, float]) -> None:
    require(stored.keys() == wanted.keys(), "parameters")
    require(all(math.isclose(stored[name], wanted[name]) for name in wanted), "parameters")


def _without_cancelling(model: Model) -> Model:
    """A model in whose folded θ all terms add up, which gives the scale of the rounding."""
    inputs, targets = model.encoding.input_scaling, model.encoding.target_scaling
    encoding = replace(
        model.encoding,
        input_scaling=replace(inputs, centre=tuple(-np.abs(inputs.centre))),
        target_scaling=replace(targets, centre=tuple(np.abs(targets.centre))),
    )
    return Model(model.function, np.abs(model.theta), encoding)
