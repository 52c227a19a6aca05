"""The part of a plane that is in sight."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Array

MARGIN = 1.35
ROOMY = 3.5  # a frame this many times larger than is needed is given up


@dataclass(frozen=True)
class Frame:
    low: tuple[float, ...]
    high: tuple[float, ...]

    @classmethod
    def around(cls, points: Array, reach: Array, centre: Array | None = None) -> "Frame":
        """Holds the points with a margin, and at least `reach` on each side of its centre."""
        if centre is None:
            centre = (points.min(axis=0) + points.max(axis=0)) / 2
        half = np.maximum(MARGIN * np.abs(points - centre).max(axis=0), reach)
        return cls(tuple(centre - half), tuple(centre + half))

    @property
    def size(self) -> Array:
        return np.subtract(self.high, self.low)

    def shares(self, places: Array) -> Array:
        """Places → 0 at the low edges and 1 at the high ones."""
        return (places - self.low) / self.size

    def places(self, shares: Array) -> Array:
        return self.low + shares * self.size

    def holds(self, points: Array, slack: float = 0.0) -> Array:
        """For each point, whether it is inside, or no further out than `slack` frames."""
        return np.abs(self.shares(points) - 0.5).max(axis=-1) <= 0.5 + slack

    def unless(self, old: "Frame | None", points: Array) -> "Frame":
        """The old frame for as long as it will do, so that the axes keep still."""
        if old and old.holds(points, 1e-6).all() and (old.size < ROOMY * self.size).all():
            return old
        return self
