"""One moment of a run, placed on a plane: the path, the present, and the way downhill."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ...arrays import Array
from ...model import Model
from ...training.run import Checkpoint
from ...training.state import State
from .frames import Frame
from .landscape import Landscape
from .line import valley_of
from .planes import Plane, is_line, line_plane, pair_plane, path_plane

MOST_NUMBERS = 200_000  # a path with more than these is thinned
REACH = 0.5, 2.5  # the least and the most to see round a short path on a slice

Cut = Literal["line", "path"] | tuple[int, int]  # or two places in θ


@dataclass(frozen=True, eq=False)
class Scene:
    plane: Plane
    path: Array  # (n, 2), from the start to the present
    jumps: Array  # the indices into the path that were reached by an edit, not by training
    future: Array  # (n, 2), from the present on to where a rewind came from
    loss: float
    downhill: Array  # how the place moves under −g, the gradient for θ as trained
    fall: float  # how much the loss would drop over that move, were the surface flat

    @property
    def present(self) -> Array:
        return self.path[-1]


def scene_of(
    landscape: Landscape,
    state: State,
    checkpoints: Sequence[Checkpoint],
    cut: Cut,
    plane: Plane | None = None,
    *,
    keep: bool = False,
) -> Scene:
    """The plane given is used again if θ still lies in it, or if it is to be kept."""
    before, after = _course(state, checkpoints)
    thetas = [one.state.theta for one in before] + [state.theta]
    future = [state.theta] + [one.state.theta for one in after]
    loss, g = landscape.slope(state.theta)
    if plane is None or not (keep or plane.holds(state.theta)):
        if cut == "line":
            plane = line_plane(Model(state.network, state.theta, landscape.dataset.encoding))
        elif cut == "path":
            plane = path_plane(state.theta, thetas + future[1:], g, plane)
        else:
            plane = pair_plane(state.theta, cut)
    jumps = [i for i in range(1, len(before)) if _jumped(before[i - 1].state, before[i])]
    with np.errstate(all="ignore"):
        downhill = -plane.reader @ g
        fall = -float(g @ (downhill @ plane.directions))
    path, ahead = (plane.place(np.array(part)) for part in (thetas, future))
    return Scene(plane, path, np.array(jumps, int), ahead, loss, downhill, fall)


def _jumped(before: State, checkpoint: Checkpoint) -> bool:
    """New weights clear the optimiser's memory. So do some new settings, which move nothing."""
    state = checkpoint.state
    return bool(checkpoint.edit) and not state.steps and state.training == before.training


def _course(
    state: State, checkpoints: Sequence[Checkpoint]
) -> tuple[list[Checkpoint], list[Checkpoint]]:
    """The checkpoints of this network up to the present, and those after it."""
    own = [one for one in checkpoints if one.state.network == state.network]
    stride = 1 + len(own) // max(MOST_NUMBERS // state.network.parameters, 48)
    own = [one for i, one in enumerate(own) if one.edit or not i % stride]
    past = sum(one.state.update <= state.update for one in own)
    return own[:past], own[past:]


def frame_for(
    scene: Scene, whole: Landscape, minimum: Array | None, others: Array, old: Frame | None
) -> Frame:
    """Holds the path and the minimum. The future and other points count unless they fly off."""
    plane = scene.plane
    if is_line(whole.network):
        valley = valley_of(whole, plane)
        reach, centre = valley.reach, valley.floor if minimum is None else minimum
    else:
        reach, centre = np.full(2, np.clip(0.15 * np.linalg.norm(plane.theta), *REACH)), None
    points = scene.path if centre is None else np.vstack([scene.path, centre])
    others = np.vstack([scene.future, others])
    points = np.vstack([points, others[Frame.around(points, reach, centre).holds(others, 0.6)]])
    return Frame.around(points, reach, centre).unless(old, points)
