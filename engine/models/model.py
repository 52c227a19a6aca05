"""A function with values for its parameters and an encoding: it predicts in the data's units."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Array, softmax, with_ones
from ..data.encoding import Encoding
from .function import Function
from .graph import Graph, postprocessing, preprocessing
from .network import as_network


@dataclass(frozen=True, eq=False)
class Model:
    function: Function
    theta: Array  # as trained: from scaled inputs to scaled targets
    encoding: Encoding

    @classmethod
    def from_raw(cls, function: Function, raw_theta: Array, encoding: Encoding) -> "Model":
        return cls(function, function.from_raw(raw_theta, encoding), encoding)

    @cached_property
    def theta64(self) -> Array:
        return np.asarray(self.theta, np.float64)

    def raw_theta(self) -> Array:
        """θ in the data's units, or for a column on a log-like scale, in those of its logarithm."""
        return self.function.to_raw(self.theta64, self.encoding)

    def converted_to(self, encoding: Encoding) -> "Model":
        """The same predictions, from the same features under another scaling."""
        return Model.from_raw(self.function.adapted_to(encoding), self.raw_theta(), encoding)

    def predict(self, x: Array) -> Array:
        """(rows, features) → (rows, outputs): the targets, or the probability of each class."""
        y = self.outputs(x)
        return softmax(y) if self.encoding.task == "classification" else y

    def outputs(self, x: Array) -> Array:
        """Like `predict`, but before any softmax."""
        function = self.function
        y = np.empty((len(x), function.outputs))
        through = None
        with np.errstate(all="ignore"):
            for start in range(0, len(x), function.chunk):
                block = self.scaled(x[start : start + function.chunk])
                if through is None or len(block) < function.chunk:
                    through = function.bind(self.theta64, len(block))
                y[start : start + len(block)] = through.forward(block).T
            return self.encoding.target_scaling.undo(y)

    def scaled(self, x: Array) -> Array:
        """The features as the function takes them."""
        return with_ones(self.encoding.transform(x))

    def graph(self) -> Graph:
        encoding, own = self.encoding, self.function.operations(self.theta64)
        return Graph((*preprocessing(encoding), *own, postprocessing(encoding)))

    # Of a network only

    def weights(self) -> list[tuple[Array, Array]]:
        """Each layer's W, shaped (outputs, inputs), and b, in the data's own units.

        A log-like scale adds a diagonal layer, as `Graph.raw_layers` says.
        """
        as_network(self.function)
        return [(w, b) for w, b, _ in self.graph().raw_layers()]

    def activations(self, x: Array) -> list[Array]:
        """What each hidden layer puts out, shaped (rows, neurons)."""
        with np.errstate(all="ignore"):
            given = as_network(self.function).layer_inputs(self.theta64, self.scaled(x))
        return [a[:, :-1] for a in given[1:]]
