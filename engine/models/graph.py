"""A model as a chain of operations on vectors. Exports render this, whatever the kind of model.

Each operation takes what the one before it gave, and `apply` defines it, on (rows, width) arrays.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

import numpy as np
from msgspec.structs import replace

from ..arrays import Array, softmax
from ..data.encoding import Encoding, Scaling, without_codes
from ..data.expressions import Call, Node, evaluate
from .activations import ACTIVATIONS

FAR = 1000  # an input is far from zero if its centre is so many spreads away


@dataclass(frozen=True, eq=False)
class Impute:
    """Fills each missing value in, and appends a 1 or a 0 for each of `indicators`."""

    fill: tuple[float, ...]
    missing_codes: tuple[tuple[float, ...], ...]  # for each value, those that count as NaN
    indicators: tuple[int, ...] = ()

    def apply(self, a: Array) -> Array:
        columns = zip(a.T, self.missing_codes, strict=True)
        missing = np.isnan(np.column_stack([without_codes(*one) for one in columns]))
        return np.hstack([np.where(missing, self.fill, a), missing[:, list(self.indicators)]])


@dataclass(frozen=True, eq=False)
class Compute:
    """Passes on the values that are `kept`, and appends one for each expression."""

    kept: tuple[int, ...]
    expressions: tuple[Node, ...]
    inputs: dict[str, int]  # the symbols that stand for a value, by its place
    parameters: dict[str, float] = field(default_factory=dict)  # all other symbols
    name: str = "formula"  # of the function that it becomes in code

    def apply(self, a: Array) -> Array:
        values = {symbol: a[:, place] for symbol, place in self.inputs.items()} | self.parameters
        computed = (np.broadcast_to(evaluate(one, values), len(a)) for one in self.expressions)
        with np.errstate(all="ignore"):
            return np.column_stack([a[:, list(self.kept)], *computed])


@dataclass(frozen=True, eq=False)
class Scale:
    scaling: Scaling

    def apply(self, a: Array) -> Array:
        return self.scaling.apply(a)

    def as_compute(self) -> Compute:
        def scaled(a: Node, centre: float, spread: float, width: float) -> Node:
            a = Call("asinh", (_unless(1, "/", a, width),)) if width else a
            return _unless(1, "/", _unless(0, "-", a, centre), spread)

        return _by_column(scaled, self.scaling)


@dataclass(frozen=True, eq=False)
class Unscale:
    scaling: Scaling

    def apply(self, a: Array) -> Array:
        return self.scaling.undo(a)

    def as_compute(self) -> Compute:
        def unscaled(a: Node, centre: float, spread: float, width: float) -> Node:
            a = _unless(0, "+", _unless(1, "*", a, spread), centre)
            return Call("*", (float(width), Call("sinh", (a,)))) if width else a

        return _by_column(unscaled, self.scaling)


@dataclass(frozen=True, eq=False)
class Dense:
    weights: Array  # (outputs, inputs)
    biases: Array
    activation: str = "identity"

    def apply(self, a: Array) -> Array:
        return ACTIVATIONS[self.activation](a @ self.weights.T + self.biases)

    def after(self, scaling: Scaling, origin: Array | float = 0.0) -> "Dense":
        """With its inputs' centres and spreads moved into it. They are measured from `origin`."""
        w = self.weights / scaling.spread
        shift = -(w @ np.subtract(scaling.centre, origin))
        return Dense(w, _shifted(self.biases, shift), self.activation)

    def before(self, scaling: Scaling) -> "Dense":
        """The same for the outputs of a layer without an activation."""
        spread = np.array(scaling.spread)
        return Dense(self.weights * spread[:, None], _shifted(self.biases * spread, scaling.centre))


@dataclass(frozen=True, eq=False)
class Softmax:
    def apply(self, a: Array) -> Array:
        return softmax(a)


Operation: TypeAlias = Impute | Compute | Scale | Unscale | Dense | Softmax


class RawLayer(NamedTuple):
    """a ← activation(weights · a + biases), in a chain that starts from the data's own units."""

    weights: Array
    biases: Array
    activation: str | list[str]  # one for each neuron, if they differ


@dataclass(frozen=True, eq=False)
class Graph:
    """From the features in the data's units, with NaN where one is missing, to the prediction."""

    operations: tuple[Operation, ...]
    # From the filled features followed by the predictions, to every lower bound of the 90%
    # interval followed by every upper one.
    bounds: Compute | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "operations", simplified(self.operations))

    def apply(self, a: Array) -> Array:
        for operation in self.operations:
            a = operation.apply(a)
        return a

    @property
    def parameters(self) -> dict[str, float]:
        """Those that have a name."""
        computed = (one for one in self.operations if isinstance(one, Compute))
        return {name: float(value) for one in computed for name, value in one.parameters.items()}

    def folded(self, *, origins: bool = False) -> "Graph":
        """The same function, with each centre and spread moved into the weights beside it.

        With `origins`, an input so far from zero that a bias would swallow its digits first has a
        round number subtracted.
        """
        done: list[Operation] = []
        for operation in self.operations:
            match done[-1:], operation:
                case [Scale(scaling)], Dense() as dense:
                    origin = _origins(scaling) if origins else np.zeros(len(scaling.centre))
                    rest = replace(scaling.unstandardized(), centre=tuple(origin.tolist()))
                    done[-1:] = Scale(rest), dense.after(scaling, origin)
                case [Dense(activation="identity") as dense], Unscale(scaling):
                    done[-1:] = dense.before(scaling), Unscale(scaling.unstandardized())
                case _:
                    done.append(operation)
        return Graph(tuple(done), self.bounds)

    def raw_layers(self) -> list[RawLayer]:
        """A network as nothing but layers, from the values of `Encoding.input_names`.

        A log-like scale becomes a diagonal layer. A graph without weights has no layers.
        """
        if not any(isinstance(one, Dense) for one in self.operations):
            return []
        layers: list[RawLayer] = []
        for operation in self.folded().operations:
            match operation:
                case Dense(w, b, activation):
                    layers.append(RawLayer(w, b, activation))
                case Scale(scaling):
                    widths, activations = _log_columns(scaling, "asinh")
                    layers.append(RawLayer(np.diag(1 / widths), 0 * widths, activations))
                case Unscale(scaling):
                    widths, activations = _log_columns(scaling, "sinh")
                    layers[-1] = layers[-1]._replace(activation=activations)
                    layers.append(RawLayer(np.diag(widths), 0 * widths, "identity"))
                case Softmax():
                    layers[-1] = layers[-1]._replace(activation="softmax")
        return layers


def simplified(operations: Iterable[Operation]) -> tuple[Operation, ...]:
    """Without the scalings that do nothing, or that the next one takes back."""
    done: list[Operation] = []
    for operation in operations:
        match done[-1:], operation:
            case _, Scale(scaling) | Unscale(scaling) if _does_nothing(scaling):
                pass
            case ([Scale(one)], Unscale(other)) | ([Unscale(one)], Scale(other)) if one == other:
                done.pop()
            case _:
                done.append(operation)
    return tuple(done)


def preprocessing(encoding: Encoding) -> list[Operation]:
    """What `Encoding.transform` does."""
    codes = [
        () if v.categories else v.missing_codes for v in encoding.inputs for _ in range(v.width)
    ]
    steps: list[Operation] = [Impute(encoding.fill, tuple(codes), encoding.indicators)]
    if encoding.terms:
        trees = tuple(term.tree(encoding.features) for term in encoding.terms)
        inputs = {f"x{i + 1}": i for i in range(encoding.features)}
        steps.append(Compute(encoding.kept, trees, inputs, name="terms"))
    return [*steps, Scale(encoding.input_scaling)]


def postprocessing(encoding: Encoding) -> Operation:
    return Softmax() if encoding.classes else Unscale(encoding.target_scaling)


def round_to(value: float, step: float) -> float:
    """To a power of ten that is no larger than the step."""
    return round(value, -math.floor(math.log10(step))) if step else value


def _does_nothing(scaling: Scaling) -> bool:
    return set(scaling.spread) == {1} and not any(scaling.centre + scaling.linear_width)


def _unless(neutral: float, sign: str, a: Node, number: float) -> Node:
    return a if number == neutral else Call(sign, (a, float(number)))


def _by_column(rule: Callable[[Node, float, float, float], Node], scaling: Scaling) -> Compute:
    inputs = {f"x{i + 1}": i for i in range(len(scaling.centre))}
    widths = scaling.linear_width or [0.0] * len(inputs)
    return Compute((), tuple(map(rule, inputs, scaling.centre, scaling.spread, widths)), inputs)


def _origins(scaling: Scaling) -> Array:
    pairs = zip(scaling.centre, scaling.spread, strict=True)
    return np.array([round_to(c, s) if abs(c) > FAR * s else 0.0 for c, s in pairs])


def _shifted(b: Array, amount: Array | tuple[float, ...]) -> Array:
    """What rounding leaves of a cancellation is dropped, so that a typed 0 comes back as 0."""
    return np.where(np.abs(b + amount) < 1e-14 * np.abs(amount), 0.0, b + amount)


def _log_columns(scaling: Scaling, function: str) -> tuple[Array, str | list[str]]:
    """Each column's linear width and activation. A plain column has 1, and the identity."""
    widths = scaling.linear_width
    each = [function if width else "identity" for width in widths]
    return np.where(widths, widths, 1.0), function if all(widths) else each
