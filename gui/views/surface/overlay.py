"""All that lies on the surface: the path, the present, the arrow and the minimum."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from PySide6.QtGui import QColor

from engine.analysis.surface.relief import Relief
from engine.analysis.surface.scene import Scene
from engine.arrays import Array
from gui import theme

ARROW = 0.16  # of the frame: the length of the arrow on a steep slope
MOST_JUMPS = 16


@dataclass(frozen=True, eq=False)
class Trail:
    places: Array
    color: str | QColor
    width: float
    head: float = 0.0  # the size of the dot at its end


@dataclass(frozen=True, eq=False)
class Overlay:
    trails: list[Trail]
    start: Array
    present: Array
    arrow: Array  # the place of its tip
    lowest: Array | None


def overlay_of(scene: Scene, relief: Relief | None, runners: list[Trail]) -> Overlay:
    """Only what training has done is drawn boldly: edits and a rewound future are faint."""
    legs = np.split(scene.path, scene.jumps[-MOST_JUMPS:])
    jumps = [np.array([before[-1], after[0]]) for before, after in pairwise(legs)]
    faint = theme.faded(theme.colors.accent, 0.45)
    trails = [Trail(places, faint, 1) for places in (scene.future, *jumps)]
    trails += [Trail(leg, theme.colors.accent, 2) for leg in legs]
    tip = _arrow_tip(scene, relief) if relief and not runners else scene.present
    return Overlay(
        trails + runners, scene.path[0], scene.present, tip, relief.lowest if relief else None
    )


def _arrow_tip(scene: Scene, relief: Relief) -> Array:
    """The arrow has the gradient's direction, and shrinks to nothing as the slope does.

    The slope is judged against the lowest contours, since the walls may be vastly steeper.
    """
    with np.errstate(all="ignore"):
        rate = ARROW / np.linalg.norm(scene.downhill / relief.mesh.frame.size)
        depth = np.ptp([basin.level for basin in relief.basins[1:][-6:]] or [0])
        return (
            scene.present
            + np.sqrt(np.tanh(0.5 * rate * scene.fall / depth)) * rate * scene.downhill
        )
