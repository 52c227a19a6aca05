"""Opening a model file, which may have been cut off, edited or written by a later version."""

import msgspec
import numpy as np
from msgspec.structs import replace

from ..arrays import Array
from ..data.encoding import Scaling
from ..memory import require_memory
from ..model import Model
from ..network.network import Network
from ..result import Result
from ..settings import Layer
from ..text import Message, UserError
from .facts import activation_ids
from .model_checks import check_encoding, check_summary, require
from .model_file import SIGNATURE, VERSION, ModelFile, StoredLayer, StoredTheta

ROUNDING = 1e-12  # how far the folded weights may differ from one machine to the next


class _Heading(msgspec.Struct):
    format: object = None
    version: object = None


def model_from_bytes(content: bytes, name: Message | str | None = None) -> Result:
    """The model in a file's content. `name` is what a refusal calls the file."""
    name = name or Message("The model")
    require_memory(2 * len(content), Message("Opening this model"))
    content = content.removeprefix(b"\xef\xbb\xbf")  # Notepad's byte order mark
    _check_heading(content, name)
    try:
        with np.errstate(all="ignore"):
            return _result(msgspec.json.decode(content, type=ModelFile))
    except (msgspec.DecodeError, UnicodeError, UserError) as error:
        raise UserError(
            "{name} has been edited or damaged. {cause}", name=name, cause=error
        ) from error


def _check_heading(content: bytes, name: Message | str) -> None:
    try:
        heading = msgspec.json.decode(content, type=_Heading)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        if SIGNATURE.encode() not in content[:200]:
            raise UserError("{name} is not a FitScope model file.", name=name) from error
        if not content.rstrip().endswith(b"}") or "truncated" in str(error):
            raise UserError("{name} is cut off: its end is missing.", name=name) from error
        raise UserError(
            "{name} has been edited or damaged. {cause}", name=name, cause=error
        ) from error
    if heading.format != SIGNATURE or type(heading.version) is not int or heading.version < 1:
        raise UserError("{name} is not a FitScope model file.", name=name)
    if heading.version > VERSION:
        raise UserError(
            "{name} was written by a newer FitScope, in version {version} of the format. "
            "Update FitScope to open it.",
            name=name,
            version=heading.version,
        )


def _result(file: ModelFile) -> Result:
    encoding = file.encoding
    check_encoding(encoding)
    hidden = tuple(Layer(len(layer.weights), layer.activation) for layer in file.layers[:-1])
    network = Network(len(encoding.fill), hidden, encoding.outputs)
    require(len(file.layers) == len(network.shapes), "layers")
    shapes = enumerate(zip(file.layers, network.shapes, strict=True), 1)
    matrices = [_matrix(layer, shape, number) for number, (layer, shape) in shapes]
    model = Model(network, _theta(file.theta, network), encoding)
    require([layer.activation for layer in file.layers] == activation_ids(model), "activation")
    require(file.inputs == encoding.feature_names, "inputs")
    require(file.outputs == model.encoding.output_names, "outputs")
    _check_agreement(matrices, model)
    check_summary(file.summary, model)
    return Result(model, file.summary)


def _matrix(layer: StoredLayer, shape: tuple[int, int], number: int) -> Array:
    """[W | b]."""
    neurons, width = shape[0], shape[1] - 1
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


def _theta(stored: StoredTheta, network: Network) -> Array:
    require(len(stored.base64) == network.parameters * np.dtype(stored.type).itemsize, "theta")
    theta = np.frombuffer(stored.base64, stored.type).copy()
    require(bool(np.isfinite(theta).all()), "theta")
    return theta


def _check_agreement(matrices: list[Array], model: Model) -> None:
    """What a person reads in `layers` must be what FitScope computes with."""
    folded = model.network.matrices(model.raw_theta())
    sizes = model.network.matrices(_without_cancelling(model).raw_theta())
    for number, (given, wanted, size) in enumerate(zip(matrices, folded, sizes, strict=True), 1):
        if not (np.isfinite(size) & (np.abs(given - wanted) <= ROUNDING * size)).all():
            raise UserError(
                "The weights of layer {number} disagree with the trained ones and their scaling.",
                number=number,
            )


def _without_cancelling(model: Model) -> Model:
    """A model in whose folded θ all terms add up, which gives the scale of the rounding."""
    inputs, targets = model.encoding.input_scaling, model.encoding.target_scaling
    encoding = replace(
        model.encoding,
        input_scaling=Scaling(tuple(-np.abs(inputs.centre)), inputs.spread),
        target_scaling=Scaling(tuple(np.abs(targets.centre)), targets.spread),
    )
    return Model(model.network, np.abs(model.theta), encoding)
