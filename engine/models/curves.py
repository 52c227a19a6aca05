"""The named curves: well-known formulas of one input, x, which are kept in curves.toml."""

import tomllib
from functools import cache
from pathlib import Path

import msgspec
import numpy as np

from ..arrays import Array
from ..data.expressions import Expression
from ..settings import Value
from ..text import Message, UserError


class Curve(Value):
    key: str
    title: str  # this and the description are in English; `name` and `about` are for showing
    description: str
    formula: str
    example: dict[str, float]  # a typical value of each parameter
    span: tuple[float, float]  # of x in the example
    positive: tuple[str, ...] = ()  # the parameters whose lower bound is 0
    log: bool = False  # it is usually drawn over a log axis
    automatic: bool = True  # auto fit tries it
    trend: int = 0  # but only on data that rises (1) or falls (−1)

    @property
    def name(self) -> Message:
        return Message(self.title)

    @property
    def about(self) -> Message:
        return Message(self.description)

    def sketch(self, points: int = 60) -> tuple[Array, Array]:
        """x and y of the example. x is evenly spaced on its usual axis."""
        x = np.geomspace(*self.span, points) if self.log else np.linspace(*self.span, points)
        values = {name: np.array(value) for name, value in self.example.items()}
        return x, Expression(self.formula, "x", *values)(x=x, **values)


@cache
def curves() -> dict[str, Curve]:
    """By key, in the order of a gallery."""
    entries = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return {key: msgspec.convert(entry | {"key": key}, Curve) for key, entry in entries.items()}


def curve_named(name: str) -> Curve:
    """By its key or its English title."""
    for curve in curves().values():
        if name.strip().casefold().replace("_", "-") in (curve.key, curve.title.casefold()):
            return curve
    raise UserError(
        "There is no curve named “{name}”. Choose from {choices}.",
        name=name,
        choices=", ".join(curves()),
    )
