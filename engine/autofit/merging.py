"""One ordinary network that computes the average of several."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Array, flatten
from ..models.network import Layer, Network
from .features import Features
from .members import Member
from .problem import Problem

REACH = 20.0  # standard deviations beyond the data for which ramps pass a plain input on


def merge(problem: Problem, members: Sequence[Member]) -> tuple[Network, Array]:
    """The members side by side, over the standardised inputs. They must be of one kind."""
    stacks = [member.network.matrices(member.theta.astype(np.float64)) for member in members]
    layers, matrices = [], []
    if any(member.features.bent for member in members):
        ramps = _shared_ramps(problem, [member.features for member in members])
        layers.append(Layer(len(ramps), "hard-sigmoid"))
        matrices.append(_ramp_layer(ramps, problem.inputs))
        for member, stack in zip(members, stacks, strict=True):
            stack[0] = _reading_ramps(stack[0], member.features, ramps)
    else:
        for member, stack in zip(members, stacks, strict=True):
            wide = np.zeros((len(stack[0]), problem.inputs + 1))
            wide[:, [*member.features.column, -1]] = stack[0]
            stack[0] = wide
    for depth, parts in enumerate(zip(*stacks, strict=True)):
        matrix = _apart(parts) if depth else np.vstack(parts)
        if depth < len(members[0].network.layers):
            layers.append(Layer(len(matrix), members[0].network.layers[depth].activation))
        else:
            matrix = matrix.reshape(len(members), problem.outputs, -1).mean(axis=0)
        matrices.append(matrix)
    return Network(problem.inputs, tuple(layers), problem.outputs), flatten(matrices)


def _apart(parts: Sequence[Array]) -> Array:
    """A [W | b] in which each member's neurons hear only that member's layer below."""
    matrix = np.zeros((sum(map(len, parts)), sum(part.shape[1] - 1 for part in parts) + 1))
    row = column = 0
    for part in parts:
        matrix[row : row + len(part), column : column + part.shape[1] - 1] = part[:, :-1]
        matrix[row : row + len(part), -1] = part[:, -1]
        row, column = row + len(part), column + part.shape[1] - 1
    return matrix


def _shared_ramps(problem: Problem, all_features: list[Features]) -> Array:
    """Rows of column, low and high: the pieces from which every feature can be added up."""
    columns = np.concatenate([np.tile(one.column, 2) for one in all_features])
    ends = np.concatenate([end for one in all_features for end in (one.low, one.high)])
    far = np.isinf(ends)
    ends[far] = np.sign(ends[far]) * (np.abs(problem.some_x[:, columns[far]]).max(axis=0) + REACH)
    knots = np.unique(np.column_stack([columns, ends]), axis=0)
    return np.column_stack([knots[:-1], knots[1:, 1]])[knots[:-1, 0] == knots[1:, 0]]


def _ramp_layer(ramps: Array, inputs: int) -> Array:
    """The hard sigmoid rises as z goes from −3 to 3."""
    column, low, high = ramps.T
    matrix = np.zeros((len(ramps), inputs + 1))
    matrix[np.arange(len(ramps)), column.astype(int)] = 6 / (high - low)
    matrix[:, -1] = -3 * (high + low) / (high - low)
    return matrix


def _reading_ramps(matrix: Array, features: Features, ramps: Array) -> Array:
    """A member's first [W | b], changed from reading its features to reading the shared ramps."""
    column, low, high = ramps.T
    within = (features.column[:, None] == column) & (features.low[:, None] <= low)
    within &= high <= features.high[:, None]
    w = matrix[:, :-1] / features.spread
    floor = low[within.argmax(axis=1)] - features.centre  # the feature before any ramp has risen
    return np.column_stack([w @ (within * (high - low)), matrix[:, -1] + w @ floor])
