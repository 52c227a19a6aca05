"""Neurons that have stopped learning: their slope is all but zero on every row."""

import numpy as np

from ..arrays import Array
from ..model import Model
from ..network.activations import ACTIVATIONS
from ..network.network import with_ones
from ..network.passes import Pass

FLAT = 0.02  # a slope below this passes on too little of the gradient


def stuck_neurons(model: Model, x: Array) -> list[Array]:
    """For each hidden layer, which neurons are stuck on the rows x, given in the data's units.

    Such a neuron is called saturated where its activation is bounded, and dead where it is not.
    """
    through = Pass(model.network, np.asarray(model.theta, np.float64), len(x))
    stuck = []
    with np.errstate(all="ignore"):
        through.forward(with_ones(model.encoding.input_scaling.apply(x)))
        for layer, neurons in zip(model.network.layers, through.neurons, strict=True):
            activation = ACTIVATIONS[layer.activation]
            activation.slope(neurons)
            # A step so sharp that no row lies on it is flat everywhere, yet still at work.
            still = np.ptp(neurons.a, axis=1) < 0.1 if activation.bounded else True
            stuck.append((np.abs(neurons.slope).max(axis=1) < FLAT) & still)
    return stuck
