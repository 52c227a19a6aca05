"""Backpropagation with every number kept, and the size of those numbers layer by layer."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Rows, sample, softmax
from ..data.dataset import Dataset
from ..models.activations import ACTIVATIONS, Neurons
from ..models.network import as_network
from ..training.dropout import Dropout, DropoutPass
from ..training.losses import loss_function
from ..training.objective import with_weights
from ..training.state import State

ALIKE = 1e-4  # of a layer's largest parameter: neurons that differ by less are copies


@dataclass(frozen=True, eq=False)
class LayerTrace:
    """One layer, on its own row's loss ℓ for each row. The last six are (rows, neurons)."""

    matrix: Array  # [W | b]
    given: Array  # (rows, inputs of the layer + 1), ending in ones
    z: Array
    a: Array  # f(z)·mask; from the output layer, the prediction
    slope: Array  # f′(z)
    mask: Array  # dropout's factor, which is 1 without it
    back: Array  # ∂ℓ/∂a: the sum of w·δ over the layer above
    delta: Array  # ∂ℓ/∂z = slope·mask·back

    @property
    def gradient(self) -> Array:
        """Of the rows' mean loss, laid out like `matrix`."""
        return self.delta.T @ self.given / len(self.given)


@dataclass(frozen=True, eq=False)
class Trace:
    """As the network sees it: scaled, if scaling is on."""

    layers: list[LayerTrace]  # the hidden ones, then the output layer
    labels: Array  # (rows, outputs)
    weights: Array | None  # (rows,)
    loss: float  # the rows' mean


class LayerSize(NamedTuple):
    gradient: float  # the root mean square over its weights
    activation: float  # the root mean square over its neurons and the rows
    variation: float  # the same, of how far each neuron's a is from its mean over the rows
    symmetric: bool  # its neurons are copies of one another


def backpropagate(dataset: Dataset, state: State, rows: Rows, place: int = 0) -> Trace:
    """For rows of the table that stand in the state's next batch from this place on."""
    network, theta = as_network(state.function), state.theta.astype(np.float64)
    x, y = with_weights(dataset, rows, *dataset.scale(rows))
    labels, weights = y[:, : network.outputs], y[:, -1] if y.shape[1] > network.outputs else None
    if dropout := Dropout.of(network, [state.training]):
        dropout.seek(state.update, place)
    through, matrices = (dropout or network).bind(theta, len(x)), network.matrices(theta)
    given, layers = [x, *(a.T for a in through.outputs)], []
    with np.errstate(all="ignore"):
        output = through.forward(x)
        loss = loss_function(state.training, dataset.encoding)(
            output, labels.T, through.delta, None if weights is None else weights[None]
        )
        through.delta *= len(x)  # from the mean's slope to each row's own
        through.g.fill(0)  # or `dot` would touch the fresh memory, with the GIL held
        through.backward(x)
        deltas = [delta.T for delta in through.deltas]
        for i, (layer, neurons) in enumerate(zip(network.layers, through.neurons, strict=True)):
            z, slope = neurons.z.T, _slope(layer.activation, neurons.z.T)
            mask = through.masks[i].T if isinstance(through, DropoutPass) else np.ones_like(z)
            back = deltas[i + 1] @ matrices[i + 1][:, :-1]
            layers.append(
                LayerTrace(matrices[i], given[i], z, neurons.a.T, slope, mask, back, deltas[i])
            )
        z, ones = output.T, np.ones_like(output.T)
        a = softmax(z) if dataset.encoding.classes else z
    layers.append(LayerTrace(matrices[-1], given[-1], z, a, ones, ones, deltas[-1], deltas[-1]))
    return Trace(layers, labels, weights, loss)


def layer_sizes(dataset: Dataset, state: State, batch: Rows, limit: int) -> list[LayerSize]:
    """On the next batch, or on a sample of so many of its rows. L1 and L2 have no part in them."""
    with np.errstate(all="ignore"):
        return [
            LayerSize(
                _root_mean_square(layer.gradient[:, :-1]),
                _root_mean_square(layer.a),
                _root_mean_square(_deviations(layer.a)),
                _are_copies(layer.matrix),
            )
            for layer in backpropagate(dataset, state, sample(batch, limit)).layers
        ]


def _slope(activation: str, z: Array) -> Array:
    """Without dropout's mask, which a pass folds into it."""
    neurons = Neurons(np.empty(z.shape))
    neurons.z[...] = z
    ACTIVATIONS[activation].function(neurons)
    ACTIVATIONS[activation].slope(neurons)
    return neurons.slope


def _deviations(a: Array) -> Array:
    """Measured from a row first, so that equal numbers leave exactly 0."""
    apart = a - a[0]
    return apart - apart.mean(axis=0)


def _root_mean_square(values: Array) -> float:
    return float(np.linalg.norm(values) / np.sqrt(values.size))


def _are_copies(matrix: Array) -> bool:
    return len(matrix) > 1 and bool(
        np.abs(matrix - matrix[0]).max() <= ALIKE * np.abs(matrix).max()
    )
