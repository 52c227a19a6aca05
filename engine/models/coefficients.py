"""What is known of a fitted formula's parameters: their errors, and the curve's confidence band."""

import math
from typing import Literal, TypeAlias

import numpy as np

from ..arrays import Array
from ..settings import Value
from ..text import Message
from .model import Model

CONFIDENCE = 0.95

Obstacle: TypeAlias = Literal["loss", "rows", "minimum", "local"]  # why there are no errors at all
_OBSTACLES = {
    "loss": Message("Standard errors hold only for a squared error, and this loss is another."),
    "rows": Message("Standard errors need more rows than there are parameters."),
    "minimum": Message(
        "Standard errors hold only at the least squared error, and these values are not there. "
        "Train with Levenberg-Marquardt to reach it."
    ),
    "local": Message(
        "These starting values led to a local minimum, and a better fit exists. Clear them to "
        "get it."
    ),
}


class Coefficient(Value):
    name: str
    value: float
    standard_error: float | None = None
    lower: float | None = None  # the ends of the 95% interval; None where the data sets none
    upper: float | None = None
    status: Literal["fitted", "fixed", "bound", "undetermined"] = "fitted"


class Coefficients(Value, omit_defaults=True):
    parameters: tuple[Coefficient, ...]  # those of θ in its order, and then the fixed ones
    obstacle: Obstacle | None = None
    confounded: tuple[tuple[str, ...], ...] = ()  # sets that the data cannot tell apart
    degrees_of_freedom: int = 0
    sum_of_squares: float = 0.0  # weighted; with standard deviations it is χ²
    root: tuple[tuple[float, ...], ...] = ()  # rootᵀ·root is the covariance of θ

    def notes(self) -> list[Message]:
        """Why each missing error or end is missing."""
        notes = [_OBSTACLES[self.obstacle]] if self.obstacle else []
        notes += [
            Message(
                "The data cannot tell {names} apart: a change in one can be made up by the rest. "
                "Fix one of them, or simplify the formula.",
                names=", ".join(names),
            )
            for names in self.confounded
        ]
        for one in self.parameters:
            if one.status == "bound":
                notes.append(Message("{name} has ended on its bound.", name=one.name))
            elif one.status == "undetermined" and not any(one.name in s for s in self.confounded):
                notes.append(Message("The data does not pin {name} down.", name=one.name))
        return notes

    def confidence_band(self, model: Model, x: Array) -> tuple[Array, Array] | None:
        """Where the true curve lies at the features x, with 95% confidence. Each is (rows, 1)."""
        if not self.root:
            return None
        function, inputs = model.function, model.scaled(x)
        through, slopes = function.bind(model.theta64, len(x)), np.empty((len(model.theta), len(x)))
        t, undo = student_t(self.degrees_of_freedom), model.encoding.target_scaling.undo
        with np.errstate(all="ignore"):  # far from the data, a formula may overflow
            centre, through.delta[...] = through.forward(inputs).T, 1
            through.jacobian(inputs, slopes)
            reach = t * np.linalg.norm(np.array(self.root) @ slopes, axis=0)[:, None]
            return undo(centre - reach), undo(centre + reach)


def student_t(degrees: int, coverage: float = CONFIDENCE) -> float:
    """The t that Student's distribution stays within this often, to six digits.

    With t = √ν·tan a, the density is cos(a)^(ν − 1), which is smooth and quick to integrate.
    """
    angles = np.linspace(0, min(math.pi / 2, 9 / math.sqrt(degrees)), 20_001)
    areas = np.r_[0, np.cumsum(np.cos((angles[1:] + angles[:-1]) / 2) ** (degrees - 1))]
    return math.sqrt(degrees) * math.tan(np.interp(coverage * areas[-1], areas, angles))
