"""Activation functions, each beside its derivative.

Both write into arrays that already exist, because on a small network an allocation costs more
than the arithmetic.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..text import Message

LEAK = 0.01
GELU_SCALE = math.sqrt(2 / math.pi)
GELU_CUBIC = 0.044715


class Neurons:
    """The arrays of one layer for one batch, each shaped (neurons, rows)."""

    __slots__ = ("a", "mask", "one", "slope", "spare", "z", "zero")

    def __init__(self, a: Array) -> None:
        self.a = a  # f(z)
        self.z = np.empty_like(a)
        self.slope = np.empty_like(a)  # f′(z)
        self.spare = np.empty_like(a)  # what f leaves here, f′ may use
        self.mask = np.empty(a.shape, bool)
        self.zero = np.zeros(a.shape, a.dtype)  # maximum is three times slower against a scalar
        self.one = np.ones((), a.dtype)


def sigmoid(n: Neurons) -> None:
    """1 / (1 + e⁻ᶻ), by way of tanh, which cannot overflow."""
    np.multiply(n.z, 0.5, n.a)
    np.tanh(n.a, n.a)
    n.a += n.one
    n.a *= 0.5


def sigmoid_slope(n: Neurons) -> None:
    np.subtract(n.one, n.a, n.slope)
    n.slope *= n.a


def hard_sigmoid(n: Neurons) -> None:
    np.divide(n.z, 6, n.spare)
    n.spare += 0.5
    n.spare.clip(0, 1, n.a)


def hard_sigmoid_slope(n: Neurons) -> None:
    n.slope[...] = np.equal(n.a, n.spare, n.mask)
    n.slope *= 1 / 6


def relu(n: Neurons) -> None:
    np.maximum(n.z, n.zero, out=n.a)


def relu_slope(n: Neurons) -> None:
    if n.a.size < 1024:  # one slow call beats two quick ones
        np.sign(n.a, n.slope)
    else:
        n.slope[...] = np.greater(n.z, n.zero, n.mask)


def leaky_relu(n: Neurons) -> None:
    np.multiply(n.z, LEAK, n.a)
    np.maximum(n.z, n.a, out=n.a)


def leaky_relu_slope(n: Neurons) -> None:
    n.slope[...] = np.greater(n.z, n.zero, n.mask)
    n.slope *= 1 - LEAK
    n.slope += LEAK


def tanh(n: Neurons) -> None:
    np.tanh(n.z, n.a)


def tanh_slope(n: Neurons) -> None:
    np.square(n.a, n.slope)
    np.subtract(n.one, n.slope, n.slope)


def gelu(n: Neurons) -> None:
    """z·p, where p = (1 + tanh(√(2/π)·(z + 0.044715·z³))) / 2."""
    p = np.square(n.z, n.spare)
    p *= GELU_SCALE * GELU_CUBIC
    p += GELU_SCALE
    p *= n.z
    np.tanh(p, p)
    p += n.one
    p *= 0.5
    np.multiply(n.z, p, n.a)


def gelu_slope(n: Neurons) -> None:
    p = n.spare
    np.square(n.z, n.slope)
    n.slope *= 6 * GELU_SCALE * GELU_CUBIC
    n.slope += 2 * GELU_SCALE
    n.slope *= n.a
    n.slope *= n.one - p
    n.slope += p


def softplus(n: Neurons) -> None:
    """log(1 + eᶻ). Beyond ±40 it is z or 0 to the last digit, so e is spared those powers."""
    e = n.z.clip(-40, 40, n.spare)
    np.exp(e, e)
    np.log1p(e, n.a)
    np.maximum(n.a, n.z, out=n.a)


def softplus_slope(n: Neurons) -> None:
    np.add(n.spare, n.one, n.slope)
    np.divide(n.spare, n.slope, n.slope)


def sine(n: Neurons) -> None:
    np.sin(n.z, n.a)


def sine_slope(n: Neurons) -> None:
    np.cos(n.z, n.slope)


def identity(n: Neurons) -> None:
    n.a[...] = n.z


def identity_slope(n: Neurons) -> None:
    n.slope.fill(1)


@dataclass(frozen=True)
class Activation:
    name: Message
    formula: str
    function: Callable[[Neurons], None]
    slope: Callable[[Neurons], None]
    gain: float  # the spread of z that suits it at the start
    straight: tuple[float, float]  # a range of z over which it is nearly a line
    bounded: bool = False  # flat or repeating on both sides, so a neuron covers a limited stretch

    def __call__(self, z: Array) -> Array:
        neurons = Neurons(np.empty(np.shape(z)))
        neurons.z[...] = z
        self.function(neurons)
        return neurons.a


# fmt: off
ACTIVATIONS = {
    "sigmoid": Activation(Message("Sigmoid"), "1 / (1 + exp(−z))",
                          sigmoid, sigmoid_slope, 2.0, (-1.0, 1.0), bounded=True),
    "hard-sigmoid": Activation(Message("Hard sigmoid"), "min(1, max(0, z/6 + 1/2))",
                               hard_sigmoid, hard_sigmoid_slope, 2.5, (-2.5, 2.5), bounded=True),
    "relu": Activation(Message("ReLU"), "max(0, z)",
                       relu, relu_slope, 1.2, (0.5, 4.0)),
    "leaky-relu": Activation(Message("Leaky ReLU"), "max(0.01·z, z)",
                             leaky_relu, leaky_relu_slope, 1.2, (0.5, 4.0)),
    "tanh": Activation(Message("tanh"), "tanh(z)",
                       tanh, tanh_slope, 1.0, (-0.5, 0.5), bounded=True),
    "gelu": Activation(Message("GELU"), "z/2 · (1 + tanh(√(2/π)·(z + 0.044715·z³)))",
                       gelu, gelu_slope, 1.4, (2.0, 5.0)),
    "softplus": Activation(Message("Softplus"), "log(1 + exp(z))",
                           softplus, softplus_slope, 2.0, (3.0, 7.0)),
    "sine": Activation(Message("Sine"), "sin(z)",
                       sine, sine_slope, 1.0, (-0.6, 0.6), bounded=True),
    "identity": Activation(Message("Identity"), "z",
                           identity, identity_slope, 1.0, (-2.0, 2.0)),
}
# fmt: on
