"""Rules that turn a gradient g into a step, which is then subtracted from θ.

Each is bound once to two arrays, whose rows are laid out like θ: g and the step, and its own
moments. It is then called with the rate α and the count t of its steps so far, this one included,
and writes the step. For a stack of θ, α is a column.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from ..arrays import Array, scalar
from ..text import Message, UserError

MOMENTUM = 0.9
RMSPROP_DECAY = 0.99
BETA1, BETA2 = 0.9, 0.999
EPSILON = 1e-8


Rule: TypeAlias = Callable[[float, int], None]


def descent(vectors: Array, moments: Array) -> Rule:
    g, step = vectors

    def rule(rate: float, t: int) -> None:
        np.multiply(g, rate, step)

    return rule


def momentum(vectors: Array, moments: Array) -> Rule:
    (g, step), (m,), decay = vectors, moments, scalar(MOMENTUM, moments.dtype)

    def rule(rate: float, t: int) -> None:
        np.add(np.multiply(m, decay, m), g, m)
        np.multiply(m, rate, step)

    return rule


def rmsprop(vectors: Array, moments: Array) -> Rule:
    divide_by_size = _normaliser(vectors, moments, vectors[0], [RMSPROP_DECAY])
    return lambda rate, t: divide_by_size(rate, 1 - RMSPROP_DECAY)


def adam(vectors: Array, moments: Array) -> Rule:
    divide_by_size = _normaliser(vectors, moments, moments[0], [BETA1, BETA2])
    return lambda rate, t: divide_by_size(
        rate * (1 - BETA1) / (1 - BETA1**t), (1 - BETA2) / (1 - BETA2**t)
    )


def _normaliser(
    vectors: Array, moments: Array, m: Array, betas: list[float]
) -> Callable[[float, float], None]:
    """step = rate·m / (√(weight·v) + ε), once the last moment v has taken in g², and any other g.

    Moments are kept as decaying sums, not means. The factor between the two is folded into the
    scalars, which saves a pass over the arrays.
    """
    (g, step), v, terms = vectors, moments[-1], vectors[-len(moments) :]
    decays = np.array(betas, g.dtype).reshape(-1, *[1] * g.ndim)
    if g.size < 8192:  # broadcasting has a fixed cost
        decays = decays * np.ones_like(moments)
    floor, size = np.zeros((), g.dtype), np.zeros((len(g), 1) if g.ndim > 1 else (), g.dtype)
    add, multiply, divide, square, sqrt = np.add, np.multiply, np.divide, np.square, np.sqrt

    def divide_by_size(rate: float, weight: float) -> None:
        root = math.sqrt(weight)
        floor[()], size[()] = EPSILON / root, rate / root
        square(g, step)
        add(multiply(moments, decays, moments), terms, moments)
        add(sqrt(v, step), floor, step)
        multiply(divide(m, step, step), size, step)

    return divide_by_size


@dataclass(frozen=True)
class Optimizer:
    name: Message
    formula: Message
    rule: Callable[[Array, Array], Rule] | None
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
