"""Losses. Each returns its mean over a batch, and leaves its slope at the prediction in `delta`.

All three arrays are shaped (outputs, rows).
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from ..arrays import Array, scalar
from ..data.encoding import Encoding
from ..data.expressions import Expression
from ..settings import Task, TrainingSettings
from ..text import Message, UserError

LossFunction: TypeAlias = Callable[[Array, Array, Array], float]


def mse(prediction: Array, label: Array, delta: Array, factor: float = 1.0) -> float:
    error = np.subtract(prediction, label, delta).ravel()
    weight = factor / error.size
    loss = float(error.dot(error)) * weight
    error *= scalar(2 * weight, error.dtype)
    return loss


def half_mse(prediction: Array, label: Array, delta: Array) -> float:
    return mse(prediction, label, delta, 0.5)


def mae(prediction: Array, label: Array, delta: Array) -> float:
    error = prediction - label
    np.sign(error, delta)
    delta *= 1 / delta.size
    return float(np.vdot(error, delta))


def huber(prediction: Array, label: Array, delta: Array) -> float:
    """e²/2 up to |e| = 1, and |e| − 1/2 beyond."""
    error = prediction - label
    error.clip(-1, 1, delta)
    loss = float(np.vdot(error, delta)) - float(np.vdot(delta, delta)) / 2
    delta *= 1 / delta.size
    return loss / delta.size


def cross_entropy(prediction: Array, label: Array, delta: Array) -> float:
    """−log of the right class's softmax probability. The label is one-hot."""
    rows = prediction.shape[1]
    z = prediction - np.maximum.reduce(prediction)
    np.exp(np.maximum(z, -40.0, out=delta), delta)  # smaller powers end as slow subnormal numbers
    total = np.add.reduce(delta)
    delta /= total
    delta -= label
    delta *= 1 / rows
    return (float(np.add.reduce(np.log(total))) - float(np.vdot(z, label))) / rows


def _typed(training: TrainingSettings, encoding: Encoding) -> LossFunction:
    """The user's formula, in the data's units, with its slope from a central difference."""
    formula = Expression(training.formula, "label", "prediction")
    scaling = encoding.target_scaling
    ends = np.array([(target.low, target.high) for target in encoding.targets]).T
    h = 1e-6 * np.ptp(scaling.apply(ends), axis=0)
    nudges = np.array([-1, 0, 1])[:, None, None] * h

    def loss(prediction: Array, label: Array, delta: Array) -> float:
        below, at, above = formula(
            label=scaling.undo(label.T), prediction=scaling.undo(prediction.T + nudges)
        )
        delta[...] = ((above - below) / (2 * h * delta.size)).T
        return float(at.mean())

    return loss


@dataclass(frozen=True)
class Loss:
    name: Message
    formula: Message
    function: LossFunction | None  # None: the user types it
    degree: int  # scaling the target by s scales the loss by s to this power
    task: Task = "regression"


LOSSES = {
    "mse": Loss(Message("Mean squared error"), Message("mean (prediction − label)²"), mse, 2),
    "half-mse": Loss(
        Message("Half squared error"), Message("mean ½·(prediction − label)²"), half_mse, 2
    ),
    "mae": Loss(Message("Mean absolute error"), Message("mean |prediction − label|"), mae, 1),
    "huber": Loss(
        Message("Huber"),
        Message("mean ½·e² up to |e| = 1, then |e| − ½, where e = prediction − label, scaled"),
        huber,
        2,
    ),
    "custom": Loss(Message("Your own formula"), Message("the mean of your formula"), None, 0),
    "cross-entropy": Loss(
        Message("Cross-entropy"),
        Message("mean −log(probability of the label)"),
        cross_entropy,
        0,
        "classification",
    ),
}


def loss_function(training: TrainingSettings, encoding: Encoding) -> LossFunction:
    suitable = [key for key, loss in LOSSES.items() if loss.task == encoding.task]
    if training.loss not in suitable:
        raise UserError(
            "The loss “{name}” does not suit this target. Choose from {choices}.",
            name=training.loss,
            choices=", ".join(suitable),
        )
    return LOSSES[training.loss].function or _typed(training, encoding)


def loss_unit(training: TrainingSettings, encoding: Encoding) -> float | None:
    """The factor from the scaled loss to the data's units. Several scaled targets have none,
    nor has one on a log-like scale."""
    if any(encoding.target_scaling.linear_width) and LOSSES[training.loss].degree:
        return None
    factors = {spread ** LOSSES[training.loss].degree for spread in encoding.target_scaling.spread}
    return factors.pop() if len(factors) == 1 else None
