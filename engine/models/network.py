"""Dense networks: where each parameter lies in θ, and the forward and the backward pass."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np

from ..arrays import Array, flatten, standard_deviation, with_ones
from ..data.encoding import Encoding
from ..settings import Value, require_within
from ..text import SUBSCRIPTS, Message, UserError, tr
from . import initializers
from .activations import ACTIVATIONS, Activation, Neurons
from .function import Function, Preconditioner
from .graph import Dense

MAX_LAYERS = 16
MAX_NEURONS = 4096
_NAME = re.compile(r"([wb])(\d{0,2})\[(\d{1,9})(?:,(\d{1,9}))?\]")  # of a parameter


class Layer(Value):
    size: int
    activation: str

    def __post_init__(self) -> None:
        require_within(self.size, 1, MAX_NEURONS, Message("The number of neurons in a layer"))


class Network(Value, tag_field="kind", tag="network", dict=True):
    """Hidden layers between the inputs and a linear output layer.

    θ holds one matrix per layer, row by row. A row is a neuron: its weights, then its bias.
    """

    inputs: int
    layers: tuple[Layer, ...]
    outputs: int

    def __post_init__(self) -> None:
        if len(self.layers) > MAX_LAYERS:
            raise UserError("A network can have at most {limit} hidden layers.", limit=MAX_LAYERS)
        for layer in self.layers:
            if layer.activation not in ACTIVATIONS:
                raise UserError(
                    "“{name}” is not an activation. Choose from {choices}.",
                    name=layer.activation,
                    choices=", ".join(ACTIVATIONS),
                )

    @classmethod
    def of(cls, layers: tuple[Layer, ...], encoding: Encoding) -> Self:
        return cls(encoding.width, layers, encoding.outputs)

    def adapted_to(self, encoding: Encoding) -> Self:
        return self.of(self.layers, encoding)

    def __str__(self) -> str:
        return ",".join(f"{one.size}:{one.activation}" for one in self.layers) or "none"

    @property
    def title(self) -> str:
        layers = [f"{one.size} {ACTIVATIONS[one.activation].name}" for one in self.layers]
        if len(layers) > 1 and len(set(layers)) == 1:
            return f"{len(layers)} × {layers[0]}"
        if len({one.activation for one in self.layers}) == 1:
            return "-".join([*map(str, self.sizes[1:-2]), layers[-1]])
        return ", ".join(layers) or tr("Linear")

    @property
    def is_linear(self) -> bool:
        return not self.layers

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        return (self.inputs, *(layer.size for layer in self.layers), self.outputs)

    @cached_property
    def shapes(self) -> tuple[tuple[int, int], ...]:
        return tuple((after, before + 1) for before, after in pairwise(self.sizes))

    @cached_property
    def parameters(self) -> int:
        return sum(rows * columns for rows, columns in self.shapes)

    def matrices(self, theta: Array) -> list[Array]:
        """Views of θ, or of anything laid out like it, one [W | b] per layer."""
        views, start, members = [], 0, theta.shape[:-1]
        for rows, columns in self.shapes:
            matrix = theta[..., start : start + rows * columns]
            views.append(matrix.reshape(*members, rows, columns))
            start += rows * columns
        return views

    # Computing

    @property
    def cost(self) -> int:
        return self.parameters + 20 * sum(self.sizes)

    @property
    def width(self) -> int:
        return max(self.sizes[1:])

    @property
    def chunk(self) -> int:
        """Enough rows for BLAS, few enough for the cache."""
        return min(max(2**16 // self.width, 256), 4096)

    def wants_threads(self, rows: int) -> bool:
        return min(rows, self.chunk) * max(a * b for a, b in self.shapes) > 2**23

    def bind(self, theta: Array, rows: int, g: Array | None = None) -> "NetworkPass":
        return NetworkPass(self, theta, rows, g)

    def forward_many(self, thetas: Array, x: Array) -> Array:
        a = np.ascontiguousarray(x.T[:-1])
        for depth, matrices in enumerate(self.matrices(thetas)):
            w, b = matrices[..., :-1], matrices[..., -1:]
            a = w * a if w.shape[-1] == 1 else w @ a  # BLAS is slow at products of single numbers
            a += b
            if depth < len(self.layers):
                a = ACTIVATIONS[self.layers[depth].activation](a)
        return a

    def operations(self, theta: Array) -> list[Dense]:
        activations = [*(layer.activation for layer in self.layers), "identity"]
        layers = zip(self.matrices(theta), activations, strict=True)
        return [Dense(matrix[:, :-1], matrix[:, -1], activation) for matrix, activation in layers]

    def layer_inputs(self, theta: Array, x: Array) -> list[Array]:
        """What each layer is given for the rows x, each shaped (rows, inputs of the layer + 1)."""
        through = self.bind(theta, len(x))
        through.forward(x)
        return [x, *(a.T for a in through.outputs)]

    # Training

    def initial_theta(
        self, x: Array, y: Array, random: np.random.Generator, rule: str = "auto"
    ) -> Array:
        if rule != "auto":
            sizes = pairwise(self.sizes)
            return flatten([initializers.textbook_layer(rule, *pair, random) for pair in sizes])
        matrices: list[Array] = []
        for layer in self.layers:
            activation = ACTIVATIONS[layer.activation]
            matrix = initializers.hidden_layer(
                layer.size, activation, x, random, first=not matrices
            )
            x = with_ones(activation(x @ matrix.T))
            matrices.append(matrix)
        return flatten([*matrices, initializers.output_layer(x, y, random, first=not matrices)])

    def weight_mask(self) -> Array:
        mask = np.ones(self.parameters, bool)
        for matrix in self.matrices(mask):
            matrix[:, -1] = False
        return mask

    def penalty_groups(self) -> Array:
        """Each input and each neuron has its own, so that one that does not matter fades away."""
        groups = np.zeros(self.parameters, int)
        first, *later = self.matrices(groups)
        first[...] = 1 + np.arange(self.inputs + 1)
        for matrix in later:
            matrix[...] = groups.max() + 1 + np.arange(matrix.shape[1])
        self.matrices(groups)[-1][:, -1] = 0
        return groups

    def preconditioner(self, x: Array, y: Array, *, scaled: bool) -> Preconditioner:
        return Preconditioner(np.ones(self.parameters)) if scaled else _Standardizing(self, x, y)

    # The parameters as the user sees them

    @property
    def unit(self) -> Array:
        return np.ones(self.parameters)

    def to_raw(self, theta: Array, encoding: Encoding) -> Array:
        layers = self.operations(np.asarray(theta, np.float64))
        layers[0] = layers[0].after(encoding.input_scaling)
        layers[-1] = layers[-1].before(encoding.target_scaling)
        return _theta_of(layers)

    def from_raw(self, raw_theta: Array, encoding: Encoding) -> Array:
        layers = self.operations(np.asarray(raw_theta, np.float64))
        layers[-1] = layers[-1].before(encoding.target_scaling.inverse())
        layers[0] = layers[0].after(encoding.input_scaling.inverse())
        return _theta_of(layers)

    def locate(self, index: int) -> tuple[int, int, int]:
        """A place in θ → its layer, neuron and input, each from 0. The last input is the bias."""
        for layer, (rows, columns) in enumerate(self.shapes):
            if index < rows * columns:
                return layer, *divmod(index, columns)
            index -= rows * columns
        raise IndexError(index)

    def index_of(self, layer: int, neuron: int, source: int = -1) -> int:
        """The reverse: the place in θ of a weight or, without a source, of the bias."""
        before = sum(rows * columns for rows, columns in self.shapes[:layer])
        columns = self.shapes[layer][1]
        return before + neuron * columns + source % columns

    def is_bias(self, index: int) -> bool:
        layer, _, source = self.locate(index)
        return source == self.sizes[layer]

    def subscript(self, layer: int) -> str:
        """The layer's number in names such as w₁. A linear model needs none."""
        return str(layer + 1).translate(SUBSCRIPTS) if self.layers else ""

    def parameter_name(self, index: int, encoding: Encoding) -> str:
        """w and b for a line, w[age] for a linear model, and w₁[3,2] or b₁[3] in a network."""
        layer, neuron, source = self.locate(index)
        bias, mark = self.is_bias(index), self.subscript(layer)
        if not self.layers and self.outputs == 1:
            return "b" if bias else "w" if self.inputs == 1 else f"w[{encoding.input_name(source)}]"
        return f"b{mark}[{neuron + 1}]" if bias else f"w{mark}[{neuron + 1},{source + 1}]"

    def parameter_description(self, index: int, encoding: Encoding) -> str:
        def node(layer: int, place: int) -> str:
            if layer == 0:
                return tr("“{name}”", name=encoding.input_name(place))
            if layer <= len(self.layers):
                return tr("neuron {neuron} of layer {layer}", neuron=place + 1, layer=layer)
            return tr("“{name}”", name=encoding.output_names[place])

        layer, neuron, source = self.locate(index)
        end = node(layer + 1, neuron)
        if self.is_bias(index):
            return tr("The bias of {end}", end=end)
        return tr("The weight from {start} to {end}", start=node(layer, source), end=end)

    def parameter_index(self, name: str, encoding: Encoding) -> int:
        """Plain digits do for subscripts: w1[3,2]."""
        name = name.strip()
        if not self.layers and self.outputs == 1:
            names = ["w"] if self.inputs == 1 else [f"w[{one}]" for one in encoding.input_names]
            if name in (*names, "b"):
                return (*names, "b").index(name)
        plain = name.lower().translate({small: digit for digit, small in SUBSCRIPTS.items()})
        if found := _NAME.fullmatch(plain.replace(" ", "")):
            layer, neuron, source = (int(digits or 1) - 1 for digits in found.groups()[1:])
            if 0 <= layer < len(self.shapes) and (found[1] == "w") == bool(found[4]):
                rows, columns = self.shapes[layer]
                if 0 <= neuron < rows and 0 <= source < columns - 1:
                    return self.index_of(layer, neuron, source if found[4] else -1)
        raise UserError(
            "There is no parameter named “{name}”. They run from {first} to {last}.",
            name=name,
            first=self.parameter_name(0, encoding),
            last=self.parameter_name(self.parameters - 1, encoding),
        )


def as_network(function: Function) -> Network:
    """For what only a network can do."""
    if not isinstance(function, Network):
        raise UserError("This applies only to a network.")
    return function


def hidden_layers(function: Function) -> tuple[Layer, ...]:
    """None, unless it is a network."""
    return function.layers if isinstance(function, Network) else ()


def _theta_of(layers: list[Dense]) -> Array:
    return flatten([np.column_stack([one.weights, one.biases]) for one in layers])


class NetworkPass:
    """Inside, a column is a row of data, and each layer's output ends in a row of ones for the
    next layer's biases.

    Given a stack of θ, shaped (members, parameters), every array gains that leading axis.
    """

    def __init__(
        self,
        network: Network,
        theta: Array,
        rows: int,
        g: Array | None = None,
        activations: Sequence[Activation] = (),
    ) -> None:
        """`activations` stand in for the layers' own."""
        self.g = np.empty_like(theta) if g is None else g
        members = theta.shape[:-1]
        self._dot: Callable[..., Array] = _stacked_dot if members else np.ndarray.dot
        weights, gradients = network.matrices(theta), network.matrices(self.g)
        self.neurons: list[Neurons] = []
        self.outputs: list[Array] = []  # of the hidden layers: (neurons + 1, rows)
        self.deltas: list[Array] = []  # ∂loss/∂z of every layer: (neurons, rows)
        self._forward, self._backward = [], []
        for i, layer in enumerate(network.layers):
            activation = activations[i] if activations else ACTIVATIONS[layer.activation]
            a, back = np.empty((2, *members, layer.size + 1, rows), theta.dtype)
            a[..., -1, :] = 1
            n, delta = Neurons(a[..., :-1, :]), back[..., :-1, :]
            self.neurons.append(n)
            self.outputs.append(a)
            self.deltas.append(delta)
            self._forward.append((weights[i], activation.function, n, a))
            self._backward.append(
                (gradients[i + 1], weights[i + 1].mT, activation.slope, n, a.mT, back, delta)
            )
        self._backward.reverse()
        self._last_weights, self._first_gradient = weights[-1], gradients[0]
        self.prediction, self.delta = np.empty((2, *members, network.outputs, rows), theta.dtype)
        self.deltas.append(self.delta)

    def forward(self, x: Array) -> Array:
        dot, below = self._dot, x.mT
        for w, function, n, a in self._forward:
            dot(w, below, n.z)
            function(n)
            below = a
        return dot(self._last_weights, below, self.prediction)

    def backward(self, x: Array) -> None:
        dot, above = self._dot, self.delta
        for gradient, w_transposed, slope, n, a_transposed, back, delta in self._backward:
            dot(above, a_transposed, gradient)
            dot(w_transposed, above, back)
            slope(n)
            above = np.multiply(delta, n.slope, delta)
        dot(above, x, self._first_gradient)

    def jacobian(self, x: Array, out: Array) -> None:
        self.backward(x)
        start = 0
        for delta, a in zip(self.deltas, [np.ascontiguousarray(x.T), *self.outputs], strict=True):
            block = out[start : start + len(delta) * len(a)]
            np.multiply(delta[:, None], a, block.reshape(len(delta), len(a), -1))
            start += len(block)


def _stacked_dot(a: Array, b: Array, out: Array) -> Array:
    """Over a single term, as behind a single output, matmul would not use BLAS."""
    return np.multiply(a, b, out) if a.shape[-1] == 1 else np.matmul(a, b, out)


class _Standardizing(Preconditioner):
    """φ holds the parameters that the network would have on standardised data."""

    def __init__(self, network: Network, x: Array, y: Array) -> None:
        super().__init__(np.ones(network.parameters))
        self._network, self._centre = network, np.append(x[:, :-1].mean(axis=0), 0)
        matrices = network.matrices(self.unit)
        matrices[0][:, :-1] /= standard_deviation(x[:, :-1])
        matrices[-1] *= np.sqrt(np.mean(standard_deviation(y) ** 2))

    def position(self, theta: Array) -> Array:
        phi = theta.copy()
        first = self._network.matrices(phi)[0]
        first[:, -1] += first @ self._centre
        return super().position(phi)

    def step(self, move: Array) -> Array:
        step = super().step(move)
        first = self._network.matrices(step)[0]
        first[:, -1] -= first @ self._centre
        return step

    def gradient(self, g: Array) -> Array:
        g = g.copy()
        first = self._network.matrices(g)[0]
        first -= first[:, -1:] * self._centre
        return super().gradient(g)

    def inputs(self, x: Array) -> Array:
        return x - self._centre
