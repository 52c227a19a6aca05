"""The forward and the backward pass: the only ones, for training and for prediction."""

import numpy as np

from ..arrays import Array
from .activations import ACTIVATIONS, Neurons
from .network import Network


class Pass:
    """Arrays for taking a fixed number of rows through a network and back.

    It holds views of θ and of the gradient g, so it follows θ as an optimiser changes it in place.
    Inside, a column is a row of data, and each layer's output ends in a row of ones for the
    next layer's biases.
    """

    def __init__(self, network: Network, theta: Array, rows: int, g: Array | None = None) -> None:
        self.g = np.empty_like(theta) if g is None else g
        weights, gradients = network.matrices(theta), network.matrices(self.g)
        self.neurons: list[Neurons] = []
        self.outputs: list[Array] = []  # of the hidden layers: (neurons + 1, rows)
        self.deltas: list[Array] = []  # ∂loss/∂z of every layer: (neurons, rows)
        self._forward, self._backward = [], []
        for i, layer in enumerate(network.layers):
            activation = ACTIVATIONS[layer.activation]
            a, back = np.empty((2, layer.size + 1, rows), theta.dtype)
            a[-1] = 1
            n, delta = Neurons(a[:-1]), back[:-1]
            self.neurons.append(n)
            self.outputs.append(a)
            self.deltas.append(delta)
            self._forward.append((weights[i], activation.function, n, a))
            self._backward.append(
                (gradients[i + 1], weights[i + 1].T, activation.slope, n, a.T, back, delta)
            )
        self._backward.reverse()
        self._last_weights, self._first_gradient = weights[-1], gradients[0]
        self.prediction, self.delta = np.empty((2, network.outputs, rows), theta.dtype)
        self.deltas.append(self.delta)

    def forward(self, x: Array) -> Array:
        """(rows, inputs + 1) → (outputs, rows)."""
        below = x.T
        for w, function, n, a in self._forward:
            w.dot(below, n.z)
            function(n)
            below = a
        return self._last_weights.dot(below, self.prediction)

    def backward(self, x: Array) -> None:
        """Carry `delta`, the loss's slope at the prediction, back into g."""
        above = self.delta
        for gradient, w_transposed, slope, n, a_transposed, back, delta in self._backward:
            above.dot(a_transposed, gradient)
            w_transposed.dot(above, back)
            slope(n)
            above = np.multiply(delta, n.slope, delta)
        above.dot(x, self._first_gradient)


def layer_inputs(network: Network, theta: Array, x: Array) -> list[Array]:
    """What each layer is given for the rows x, each shaped (rows, inputs of the layer + 1)."""
    through = Pass(network, theta, len(x))
    through.forward(x)
    return [x, *(a.T for a in through.outputs)]
