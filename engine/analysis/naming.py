"""What each parameter in θ is called."""

import re

from ..data.encoding import Encoding
from ..network.network import Network
from ..text import UserError, tr

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def locate(network: Network, index: int) -> tuple[int, int, int]:
    """A place in θ → its layer, neuron and input, each from 0. The last input is the bias."""
    for layer, (rows, columns) in enumerate(network.shapes):
        if index < rows * columns:
            return layer, *divmod(index, columns)
        index -= rows * columns
    raise IndexError(index)


def parameter_name(network: Network, encoding: Encoding, index: int) -> str:
    """w and b for a line, w[age] for a linear model, and w₁[3,2] or b₁[3] in a network."""
    layer, neuron, source = locate(network, index)
    bias = source == network.sizes[layer]
    if not network.layers and network.outputs == 1:
        return "b" if bias else "w" if network.inputs == 1 else f"w[{_input(encoding, source)}]"
    mark = str(layer + 1).translate(_SUBSCRIPTS) if network.layers else ""
    return f"b{mark}[{neuron + 1}]" if bias else f"w{mark}[{neuron + 1},{source + 1}]"


def parameter_index(network: Network, encoding: Encoding, name: str) -> int:
    """The place in θ of a typed name. Plain digits do for subscripts: w1[3,2]."""
    name = name.strip()
    if not network.layers and network.outputs == 1:
        names = ["w"] if network.inputs == 1 else [f"w[{one}]" for one in encoding.feature_names]
        if name in (*names, "b"):
            return (*names, "b").index(name)
    plain = name.lower().translate({small: digit for digit, small in _SUBSCRIPTS.items()})
    if found := re.fullmatch(
        r"([wb])(\d{0,2})\[(\d{1,9})(?:,(\d{1,9}))?\]", plain.replace(" ", "")
    ):
        layer, neuron, source = (int(digits or 1) - 1 for digits in found.groups()[1:])
        if 0 <= layer < len(network.shapes) and (found[1] == "w") == bool(found[4]):
            rows, columns = network.shapes[layer]
            if 0 <= neuron < rows and 0 <= source < columns - 1:
                before = sum(a * b for a, b in network.shapes[:layer])
                return before + neuron * columns + (source if found[4] else columns - 1)
    raise UserError(
        "There is no parameter named “{name}”. They run from {first} to {last}.",
        name=name,
        first=parameter_name(network, encoding, 0),
        last=parameter_name(network, encoding, network.parameters - 1),
    )


def parameter_description(network: Network, encoding: Encoding, index: int) -> str:
    """The same in words: "The weight from “age” to neuron 3 of layer 1"."""
    layer, neuron, source = locate(network, index)
    end = _node(network, encoding, layer + 1, neuron)
    if source == network.sizes[layer]:
        return tr("The bias of {end}", end=end)
    start = _node(network, encoding, layer, source)
    return tr("The weight from {start} to {end}", start=start, end=end)


def _node(network: Network, encoding: Encoding, layer: int, index: int) -> str:
    """Layer 0 is the inputs."""
    if layer == 0:
        return tr("“{name}”", name=_input(encoding, index))
    if layer <= len(network.layers):
        return tr("neuron {neuron} of layer {layer}", neuron=index + 1, layer=layer)
    return tr("“{name}”", name=encoding.output_names[index])


def _input(encoding: Encoding, index: int) -> str:
    """The name of one feature, without spelling out thousands of others."""
    for variable in encoding.inputs:
        if index < variable.width:
            return variable.feature_names[index]
        index -= variable.width
    raise IndexError(index)
