"""Dropping the neurons of a merged network whose work the others can take over."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..arrays import Array, with_ones
from ..models.editing import NetworkEditor
from ..models.network import Network
from .members import Member, forward
from .merging import merge
from .problem import Problem, rows_in_a_block

TOLERANCE = 0.01  # the share by which the loss may grow


def shrink(
    problem: Problem, members: Sequence[Member], loss: float, random: np.random.Generator
) -> Iterator[tuple[Network, Array]]:
    """Networks that stay close to the members' average, each no larger than the one before."""
    network, theta = merge(problem, members)
    yield network, theta
    if not members[0].network.layers:
        return
    x = _probes(problem, network, random)
    wanted = forward(network, theta, x)

    def faithful(network: Network, theta: Array, share: float = 1) -> bool:
        harm = problem.disagreement(forward(network, theta, x), wanted)
        return harm <= share * max(TOLERANCE * loss, problem.negligible)

    if faithful(*(single := merge(problem, members[:1]))):
        network, theta = single
        yield single
    own = range(len(network.layers))[-len(members[0].network.layers) :]  # not the ramps
    for done, index in enumerate(reversed(own), 1):
        cut = 0.25
        while cut > 0.05 and (size := network.layers[index].size) > 1:
            editor = NetworkEditor(network, theta, with_ones(x[::2]), random)
            editor.resize(index, size - max(1, int(cut * size)))
            yield network, theta
            if faithful(editor.network, editor.theta, done / len(own)):
                network, theta = editor.network, editor.theta
            else:
                cut /= 2
            yield network, theta


def _probes(problem: Problem, network: Network, random: np.random.Generator) -> Array:
    """Rows, and points between and a little beyond them, so that nothing changes unseen."""
    count = min(max(4 * 10**8 // network.parameters, 2000), 4000, rows_in_a_block(network.inputs))
    near, far = problem.some_x[random.integers(len(problem.some_x), size=(2, count))]
    return near + (far - near) * random.normal(0, 0.25, near.shape)
