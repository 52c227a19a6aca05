"""Rules that turn a gradient g into a step, which is then subtracted from θ.

A rule is given g, its own moments (each laid out like θ), the rate α and the count t of its
steps so far, this one included. It writes the step into `step`.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..text import Message, UserError

MOMENTUM = 0.9
RMSPROP_DECAY = 0.99
BETA1, BETA2 = 0.9, 0.999
EPSILON = 1e-8


def descent(g: Array, moments: list[Array], rate: float, t: int, step: Array) -> None:
    np.multiply(g, rate, step)


def momentum(g: Array, moments: list[Array], rate: float, t: int, step: Array) -> None:
    (m,) = moments
    m *= MOMENTUM
    m += g
    np.multiply(m, rate, step)


def rmsprop(g: Array, moments: list[Array], rate: float, t: int, step: Array) -> None:
    (v,) = moments
    _divide_by_size(g, g, v, RMSPROP_DECAY, 1 - RMSPROP_DECAY, rate, step)


def adam(g: Array, moments: list[Array], rate: float, t: int, step: Array) -> None:
    m, v = moments
    m *= BETA1
    m += g
    rate *= (1 - BETA1) / (1 - BETA1**t)
    _divide_by_size(m, g, v, BETA2, (1 - BETA2) / (1 - BETA2**t), rate, step)


def _divide_by_size(
    m: Array, g: Array, v: Array, decay: float, weight: float, rate: float, step: Array
) -> None:
    """step = rate·m / (√(weight·v) + ε), once v has taken in g².

    Moments are kept as decaying sums, not means. The factor between the two is folded into the
    scalars, which saves a pass over the arrays.
    """
    root = math.sqrt(weight)
    v *= decay
    v += np.square(g, step)
    np.sqrt(v, step)
    step += EPSILON / root
    np.divide(m, step, step)
    step *= rate / root


@dataclass(frozen=True)
class Optimizer:
    name: Message
    formula: Message
    rule: Callable[[Array, list[Array], float, int, Array], None] | None
    moments: int = 0
    adaptive: bool = False  # its first steps are full-sized, however small the gradient
    decays: bool = False  # L2 shrinks the weights directly, instead of joining the gradient

    @property
    def second_order(self) -> bool:
        """It solves for each step from all the rows, so it has no rule, rate or batch size."""
        return self.rule is None


OPTIMIZERS = {
    "sgd": Optimizer(Message("Gradient descent"), Message("step = α·g"), descent),
    "momentum": Optimizer(Message("Momentum"), Message("m ← 0.9·m + g;  step = α·m"), momentum, 1),
    "rmsprop": Optimizer(
        Message("RMSProp"), Message("step = α·g / √⟨g²⟩"), rmsprop, 1, adaptive=True
    ),
    "adam": Optimizer(Message("Adam"), Message("step = α·⟨g⟩ / √⟨g²⟩"), adam, 2, adaptive=True),
    "adamw": Optimizer(
        Message("AdamW"),
        Message("step = α·(⟨g⟩ / √⟨g²⟩ + L2·w)"),
        adam,
        2,
        adaptive=True,
        decays=True,
    ),
    "lm": Optimizer(Message("Levenberg-Marquardt"), Message("step = (JᵀJ + μ·I)⁻¹·Jᵀe"), None),
}


def optimizer_named(name: str) -> Optimizer:
    if name not in OPTIMIZERS:
        raise UserError(
            "“{name}” is not an optimiser. Choose from {choices}.",
            name=name,
            choices=", ".join(OPTIMIZERS),
        )
    return OPTIMIZERS[name]
