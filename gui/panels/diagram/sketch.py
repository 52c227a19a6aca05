"""What the diagram shows of a model, worked out away from the widgets."""

from dataclasses import dataclass

import numpy as np

from engine.analysis.neurons import stuck_neurons
from engine.analysis.slices import grid, stations
from engine.arrays import Array
from engine.data.encoding import Encoding
from engine.model import Model

MOST = 12  # nodes drawn of one layer
SIDE = 12  # points along each of two inputs, in a neuron's picture

Neuron = tuple[int, int]  # its hidden layer and its place there, both from 0


@dataclass(frozen=True)
class Sketch:
    weights: list[Array]  # per layer, of the first MOST neurons and inputs, scaled to ±1
    pictures: list[Array]  # per hidden layer and neuron, a curve or a square, in 0 to 1
    stuck: list[Array]

    def is_stuck(self, layer: int, neuron: int) -> bool:
        return bool(self.stuck and self.stuck[layer][neuron])


def probe_for(encoding: Encoding) -> Array | None:
    """The inputs at which a neuron's picture is taken. Only one or two numbers give a picture."""
    inputs = encoding.inputs
    if len(inputs) > 2 or len(encoding.feature_names) != len(inputs):
        return None
    if len(inputs) == 1:
        return stations(inputs[0], 2 * SIDE)[:, None]
    return grid(stations(inputs[0], SIDE), stations(inputs[1], SIDE)[::-1])


def sketch_of(model: Model, rows: Array, probe: Array | None) -> Sketch:
    """`rows` are inputs from the data, on which a neuron may turn out to be stuck."""
    weights = [matrix[:, :-1][:MOST, :MOST] for matrix in model.network.matrices(model.theta)]
    return Sketch(
        [w / max(np.abs(w).max(), 1e-30) for w in weights],
        [] if probe is None else [_pictures(a) for a in model.activations(probe)],
        stuck_neurons(model, rows) if len(rows) else [],
    )


def _pictures(activations: Array) -> Array:
    """Each fills its frame, unless it hardly varies."""
    a = np.nan_to_num(activations[:, :MOST].T).clip(-1e30, 1e30)
    a = (a - a.min(axis=1, keepdims=True)) / np.maximum(np.ptp(a, axis=1), 0.2)[:, None]
    return a.reshape(-1, SIDE, SIDE) if a.shape[1] == SIDE**2 else a
