"""A network taken apart along one input: a constant, plus a piece for each term of its last layer.

With one hidden layer a piece is c·f(b + w·x). In a deeper network it is c times a neuron of the
last hidden layer, and without hidden layers it is w·x. Everything is in the data's units.
x is an input as the network is given it, which may be a logarithm or a computed term.
"""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import Array, Rows
from ..data.encoding import Encoding, features_at, places
from ..data.expressions import symbols
from ..models.activations import ACTIVATIONS
from ..models.model import Model
from ..models.network import as_network
from .inspection import typical_point

Handle = Literal["constant", "height", "shift", "slope"]
Window = tuple[float, float]  # the least and the greatest height in sight

APART = 0.04  # the least distance between two handles, as a share of the section


@dataclass(frozen=True, eq=False)
class Section:
    """A line through the typical point, along which one input varies."""

    values: Array  # of that input: (points,)
    x: Array  # (points, features)
    inputs: Array  # (points, inputs): what the network's raw weights multiply
    feature: int | None  # the input that varies; a category has several
    straight: bool  # whether that input is the values themselves, and no other follows them

    @classmethod
    def along(cls, encoding: Encoding, which: int, values: Array) -> "Section":
        inputs, points = encoding.inputs, np.tile(typical_point(encoding), (len(values), 1))
        points[:, which] = values
        x = features_at(inputs, points)
        given = encoding.input_scaling.unstandardized().apply(encoding.expand(x))
        place = places(inputs)[which].start
        if inputs[which].categories or place not in encoding.kept:
            return cls(values, x, given, None, straight=False)
        feature = encoding.kept.index(place)
        in_terms = any(
            f"x{place + 1}" in symbols(t.tree(encoding.features)) for t in encoding.terms
        )
        straight = not in_terms and np.array_equal(given[:, feature], values)
        return cls(values, x, given, feature, straight)


class Pieces:
    """Of one output: a target, or the score of a class before softmax."""

    def __init__(self, model: Model, section: Section, output: int = 0) -> None:
        self.section, self.network = section, as_network(model.function)
        self.theta = model.raw_theta()
        self._a = [section.inputs, *model.activations(section.x)][-1]  # (points, pieces)
        self._start = len(self.theta) - (self.network.outputs - output) * (self.count + 1)
        last = self.theta[self._start :]
        self.constant = float(last[self.count])
        with np.errstate(all="ignore"):
            self.heights = (self._a * last[: self.count]).T  # (pieces, points)
            self.total = self.constant + self.heights.sum(axis=0)

    @property
    def count(self) -> int:
        return self._a.shape[1]

    def largest(self, count: int) -> Rows:
        """The pieces that rise and fall the most, in their own order."""
        return np.sort(np.argsort(-np.ptp(self.heights, axis=1), kind="stable")[:count])

    def without(self, pieces: Rows) -> Array:
        """The sum of all the other pieces."""
        return np.delete(self.heights, pieces, axis=0).sum(axis=0)

    def unknowns(self, piece: int) -> dict[str, int]:
        """Where the constant is in θ, and those of w, b and c that the piece has."""
        depth, feature = len(self.network.layers), self.section.feature
        found = {"constant": self._start + self.count, "c" if depth else "w": self._start + piece}
        if depth == 1:
            row = piece * (self.network.inputs + 1)
            found["b"] = row + self.network.inputs
            if feature is not None:
                found["w"] = row + feature
        return found

    def handles(self, piece: int, window: Window) -> dict[Handle, tuple[float, float]]:
        """The points of a piece by which it can be taken."""
        values = self.section.values
        xs: dict[Handle, float] = {}
        if (peak := self._peak(piece, window)) is not None:
            xs["height"] = values[peak]
        if (bend := self._bend(piece)) is not None:
            xs["shift"] = bend
            if values[0] < bend < values[-1]:
                xs["slope"] = self._shoulder(piece, bend, xs.get("height", bend))
        inside = {handle: float(np.clip(x, values[0], values[-1])) for handle, x in xs.items()}
        return {
            handle: (x, float(np.interp(x, values, self.heights[piece])))
            for handle, x in inside.items()
        }

    def dragged(
        self, piece: int, handle: Handle, x: float, dx: float, dy: float
    ) -> dict[int, float]:
        """The parameters, by their place in θ, that move a handle taken at x by (dx, dy)."""
        theta, at = self.theta, self.unknowns(piece)
        if handle == "constant":
            return {at["constant"]: self.constant + dy}
        if handle == "height":
            a = np.interp(x, self.section.values, self._a[:, piece])
            return {self._start + piece: theta[self._start + piece] + dy / a}
        w, b, bend = theta[at["w"]], theta[at["b"]], self._bend(piece)
        if handle == "shift" or bend is None:
            return {at["b"]: b - w * dx}
        reach, least = x + dx - bend, np.ptp(self.section.values) / 1000
        turned = w * (x - bend) / math.copysign(max(abs(reach), least), reach)
        return {at["w"]: turned, at["b"]: b + (w - turned) * bend}

    def _peak(self, piece: int, window: Window) -> int | None:
        """A point, in sight if possible, at which the neuron is strong."""
        a, heights = self._a[:, piece], self.heights[piece]
        seen = np.where((window[0] < heights) & (heights < window[1]), a, 0)
        for strength in (seen, a):
            if np.abs(strength).max() > max(0.02 * np.abs(a).max(), 1e-9):
                upward = strength if strength.max() > -strength.min() / 2 else -strength
                plateau = np.flatnonzero(upward >= 0.97 * upward.max())
                return int(plateau[len(plateau) // 2])
        return None

    def _bend(self, piece: int) -> float | None:
        """The x at which a neuron that reads the inputs has z = 0."""
        section, at = self.section, self.unknowns(piece)
        if not (section.straight and {"w", "b"} <= at.keys() and self.theta[at["w"]]):
            return None
        row = self.network.matrices(self.theta)[0][piece]
        z = row[:-1] @ section.inputs[0] + row[-1]
        return float(section.values[0] - z / self.theta[at["w"]])

    def _shoulder(self, piece: int, bend: float, peak: float) -> float:
        """An x on the sloping part: the foot of a step, or halfway up a ramp."""
        activation = ACTIVATIONS[self.network.layers[0].activation]
        w = self.theta[self.unknowns(piece)["w"]]
        reach = -activation.gain / w if activation.bounded else (peak - bend) / 2
        return bend + math.copysign(max(abs(reach), APART * np.ptp(self.section.values)), reach)
