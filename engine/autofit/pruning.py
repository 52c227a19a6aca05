"""Fewer neurons and ramps for an ensemble of one member.

Those that stay take over the others' work, by least squares on the rows x of its input layer.
"""

import dataclasses

import numpy as np
from msgspec.structs import replace

from ..arrays import Array, flatten
from ..models.editing import NetworkEditor
from ..models.network import Layer, Network
from ..training.multistart import Steps
from .constants import FEWEST_RAMPS, RAMPS_KEPT
from .ensembles import Ensemble


def layers_within(network: Network, width: int) -> tuple[Layer, ...]:
    """No wider than that, and after the first a quarter narrower."""
    return tuple(
        Layer(min(layer.size, -(-width * 3 // 4) if depth else width), layer.activation)
        for depth, layer in enumerate(network.layers)
    )


def narrowed(one: Ensemble, width: int, x: Array) -> Steps[Ensemble]:
    network, theta = one.network, one.thetas[0]
    for depth, layer in reversed(list(enumerate(layers_within(network, width)))):
        editor = NetworkEditor(network, theta, x, np.random.default_rng(0))
        editor.resize(depth, layer.size)
        network, theta = editor.network, editor.theta
        yield
    return Ensemble(one.inputs, network, theta[None])


def with_fewer_ramps(one: Ensemble, x: Array) -> Ensemble:
    """Labels stay, since they add next to nothing to the size."""
    inputs, own = one.inputs, np.flatnonzero(~one.inputs.labels)
    if inputs.ramps is None or len(own) < FEWEST_RAMPS:
        return one
    first, *later = one.network.matrices(one.thetas[0].astype(float))
    layer = Network(len(own), (Layer(len(own), "identity"),), len(first))
    weights = flatten([np.eye(len(own), len(own) + 1), first[:, [*own, -1]]])
    editor = NetworkEditor(layer, weights, x[:, [*own, -1]], np.random.default_rng(0))
    editor.resize(0, int(RAMPS_KEPT * len(own)))
    passed, above = editor.network.matrices(editor.theta)
    first[:, [*(own := own[passed.argmax(axis=1)]), -1]] = above
    kept = np.union1d(own, np.flatnonzero(inputs.labels))
    return Ensemble(
        dataclasses.replace(inputs, column=inputs.column[kept], ramps=inputs.ramps[:, kept]),
        replace(one.network, inputs=len(kept)),
        flatten([first[:, [*kept, -1]], *later])[None],
    )
