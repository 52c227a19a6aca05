"""Paths projected on a plane: that of a run, and those of the optimisers in a race."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass
from typing import Literal

import numpy as np
from msgspec.structs import replace

from ...arrays import Array
from ...models.formula import Formula
from ...models.model import Model
from ...training.defaults import formula_rate
from ...training.optimizers import OPTIMIZERS
from ...training.run import Checkpoint
from ...training.state import State
from ...training.trainer import Trainer
from .landscape import LossLandscape, valley_of
from .planes import Bounds, Plane, is_line, is_whole, line_plane, pair_plane, path_plane

MAX_PATH_VALUES = 200_000  # a path with more than these is thinned
RADIUS_LIMITS = 0.5, 2.5  # the least and the most to see round a short path on a slice

PlaneKind = Literal["line", "path"] | tuple[int, int]  # or two indices into θ
MAX_UPDATES = 500
RACE_BUDGET = 3e9  # multiplications for each optimiser


@dataclass(frozen=True, eq=False)
class Trajectory:
    plane: Plane
    path: Array  # (n, 2), from the start to the present
    jumps: Array  # the indices into the path that were reached by an edit, not by training
    future: Array  # (n, 2), from the present on to where a rewind came from
    loss: float
    descent: Array  # how the position moves under −g, the gradient for θ as trained
    loss_drop: float  # how much the loss would drop over that move, were the surface flat

    @property
    def current(self) -> Array:
        return self.path[-1]


def project_trajectory(
    landscape: LossLandscape,
    state: State,
    checkpoints: Sequence[Checkpoint],
    plane_kind: PlaneKind,
    plane: Plane | None = None,
    *,
    keep: bool = False,
) -> Trajectory:
    """The plane given is used again if θ still lies in it, or if it is to be kept."""
    before, after = _split_checkpoints(state, checkpoints)
    thetas = [one.state.theta for one in before] + [state.theta]
    future = [state.theta] + [one.state.theta for one in after]
    loss, g = landscape.loss_and_gradient(state.theta)
    if plane is None or not (keep or plane.contains(state.theta)):
        if plane_kind == "line":
            plane = line_plane(Model(state.function, state.theta, landscape.dataset.encoding))
        elif plane_kind == "path":
            plane = path_plane(state.theta, thetas + future[1:], g, plane)
        else:
            plane = pair_plane(state.theta, plane_kind, state.function.unit)
    jumps = [i for i in range(1, len(before)) if _jumped(before[i - 1].state, before[i])]
    with np.errstate(all="ignore"):
        descent = -plane.projection @ g
        loss_drop = -float(g @ (descent @ plane.directions))
    path, ahead = (plane.project(np.array(part)) for part in (thetas, future))
    return Trajectory(plane, path, np.array(jumps, int), ahead, loss, descent, loss_drop)


def _jumped(before: State, checkpoint: Checkpoint) -> bool:
    """New weights clear the optimiser's memory. So do some new settings, which move nothing."""
    state = checkpoint.state
    return bool(checkpoint.edit) and not state.steps and state.training == before.training


def _split_checkpoints(
    state: State, checkpoints: Sequence[Checkpoint]
) -> tuple[list[Checkpoint], list[Checkpoint]]:
    """The checkpoints of this function up to the present, and those after it."""
    own = [one for one in checkpoints if one.state.function == state.function]
    stride = 1 + len(own) // max(MAX_PATH_VALUES // state.function.parameters, 48)
    own = [one for i, one in enumerate(own) if one.edit or not i % stride]
    past = sum(one.state.update <= state.update for one in own)
    return own[:past], own[past:]


def bounds_for(
    trajectory: Trajectory,
    whole: LossLandscape,
    minimum: Array | None,
    others: Array,
    old: Bounds | None,
) -> Bounds:
    """Holds the path and the minimum. The future and other points count unless they fly off."""
    plane = trajectory.plane
    centre: Array | None
    if is_line(whole.function):
        valley = valley_of(whole, plane)
        reach, centre = valley.reach, valley.floor if minimum is None else minimum
    elif isinstance(whole.function, Formula):
        reach = np.hypot.reduce(plane.projection * whole.reach, axis=1) / 2
        reach = np.maximum(reach, 1e-9 * np.abs(trajectory.current))  # or rounding would lose it
        centre = plane.project(whole.centre) if is_whole(whole.function) else None
    else:
        reach = np.full(2, np.clip(0.15 * np.linalg.norm(plane.theta), *RADIUS_LIMITS))
        centre = None
    points = trajectory.path if centre is None else np.vstack([trajectory.path, centre])
    others = np.vstack([trajectory.future, others])
    points = np.vstack([points, others[Bounds.around(points, reach, centre).contains(others, 0.6)]])
    return Bounds.around(points, reach, centre).keep_if_fits(old, points)


@dataclass(frozen=True, eq=False)
class OptimizerPath:
    optimizers: tuple[str, ...]  # several, if they come to the same thing
    points: Array  # (updates + 1, 2)
    losses: Array  # the true loss at each, also where θ has left the plane
    diverged: bool  # the path then ends early


def race(
    landscape: LossLandscape,
    state: State,
    plane: Plane,
    cancelled: Callable[[], bool] = lambda: False,
) -> list[OptimizerPath]:
    """Each optimiser starts from the same θ, without momentum, stopping rules or rate decay.

    For a formula each has its usual rate: in the data's units, no one rate suits them all.
    """
    rows = len(landscape.dataset.train)
    batch = min(state.training.batch_size or rows, rows)
    cost = 3 * (landscape.cost + state.function.parameters * batch)
    updates = int(np.clip(RACE_BUDGET / cost, 10, MAX_UPDATES))
    rules = state.training.unlimited()

    def run(optimizers: tuple[str, ...]) -> OptimizerPath:
        own = replace(rules, optimizer=optimizers[0])
        if isinstance(state.function, Formula):
            own = replace(own, learning_rate=formula_rate(landscape.dataset, own))
        start = State(state.function, own, state.theta)
        trainer = Trainer(landscape.dataset, start)
        points: list[Array] = []
        losses: list[float] = []
        while len(points) <= updates and not trainer.stop and np.isfinite(trainer.theta).all():
            if cancelled():
                raise CancelledError
            points.append(plane.project(trainer.theta))
            losses.append(landscape.loss_and_gradient(trainer.theta)[0])
            trainer.advance(1)
        return OptimizerPath(optimizers, np.array(points), np.array(losses), len(points) <= updates)

    return [run(group) for group in _distinct_optimizers(rules.l2)]


def _distinct_optimizers(l2: float) -> list[tuple[str, ...]]:
    """Without L2, two optimisers that differ only in how they apply it share a path."""
    groups: defaultdict[object, tuple[str, ...]] = defaultdict(tuple)
    for key, optimizer in OPTIMIZERS.items():
        if not optimizer.second_order:
            groups[optimizer.rule, optimizer.decays and l2 > 0] += (key,)
    return list(groups.values())
