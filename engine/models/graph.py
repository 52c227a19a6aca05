"""A model as a chain of operations on vectors. Exports render this, whatever the kind of model.

Each operation takes what the one before it gave, and `apply` defines it, on (rows, width) arrays.
"""

from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np

from ..arrays import Array, softmax
from ..data.encoding import Encoding, Scaling, without_codes
from ..data.expressions import Node, evaluate
from .activations import ACTIVATIONS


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

    def apply(self, a: Array) -> Array:
        values = {symbol: a[:, place] for symbol, place in self.inputs.items()} | self.parameters
        computed = (np.broadcast_to(evaluate(one, values), len(a)) for one in self.expressions)
        return np.column_stack([a[:, list(self.kept)], *computed])


@dataclass(frozen=True, eq=False)
class Scale:
    scaling: Scaling

    def apply(self, a: Array) -> Array:
        return self.scaling.apply(a)


@dataclass(frozen=True, eq=False)
class Unscale:
    scaling: Scaling

    def apply(self, a: Array) -> Array:
        return self.scaling.undo(a)


@dataclass(frozen=True, eq=False)
class Dense:
    weights: Array  # (outputs, inputs)
    biases: Array
    activation: str = "identity"

    def apply(self, a: Array) -> Array:
        return ACTIVATIONS[self.activation](a @ self.weights.T + self.biases)


@dataclass(frozen=True, eq=False)
class Softmax:
    def apply(self, a: Array) -> Array:
        return softmax(a)


Operation: TypeAlias = Impute | Compute | Scale | Unscale | Dense | Softmax


@dataclass(frozen=True, eq=False)
class Graph:
    """From the features in the data's units, with NaN where one is missing, to the prediction."""

    operations: tuple[Operation, ...]
    # From the filled features followed by the predictions, to every lower bound of the 90%
    # interval followed by every upper one.
    bounds: Compute | None = None

    def apply(self, a: Array) -> Array:
        for operation in self.operations:
            a = operation.apply(a)
        return a


def preprocessing(encoding: Encoding) -> list[Operation]:
    """What `Encoding.transform` does."""
    codes = [
        () if v.categories else v.missing_codes for v in encoding.inputs for _ in range(v.width)
    ]
    steps: list[Operation] = [Impute(encoding.fill, tuple(codes), encoding.indicators)]
    if encoding.terms:
        trees = tuple(term.tree(encoding.features) for term in encoding.terms)
        inputs = {f"x{i + 1}": i for i in range(encoding.features)}
        steps.append(Compute(encoding.kept, trees, inputs))
    return [*steps, Scale(encoding.input_scaling)]


def postprocessing(encoding: Encoding) -> Operation:
    return Softmax() if encoding.classes else Unscale(encoding.target_scaling)
