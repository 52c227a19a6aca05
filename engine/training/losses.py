"""Losses. Each returns its mean over a batch, and leaves its slope at the prediction in `delta`.

The arrays are shaped (outputs, rows), and the rows' weights (1, rows). Networks that train side by
side add a leading axis to all four.
"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from ..arrays import Array, scalar
from ..data.encoding import Encoding
from ..data.expressions import Expression, substitute
from ..settings import Task, TrainingSettings
from ..text import Message, UserError


class LossFunction(Protocol):
    def __call__(
        self, prediction: Array, label: Array, delta: Array, weights: Array | None = None, /
    ) -> float: ...


def mse(
    prediction: Array, label: Array, delta: Array, weights: Array | None = None, factor: float = 1.0
) -> float:
    error = np.subtract(prediction, label, delta).ravel()
    share = factor / error.size
    if weights is None:
        loss = float(error.dot(error)) * share
    else:
        loss = float(np.vdot(delta * weights, error)) * share
        delta *= weights
    error *= scalar(2 * share, error.dtype)
    return loss


def half_mse(prediction: Array, label: Array, delta: Array, weights: Array | None = None) -> float:
    return mse(prediction, label, delta, weights, 0.5)


def mae(prediction: Array, label: Array, delta: Array, weights: Array | None = None) -> float:
    error = prediction - label
    np.sign(error, delta)
    delta *= _shares(weights, delta.size)
    return float(np.vdot(error, delta))


def huber(prediction: Array, label: Array, delta: Array, weights: Array | None = None) -> float:
    """e²/2 up to |e| = 1, and |e| − 1/2 beyond."""
    error = prediction - label
    error.clip(-1, 1, delta)
    error -= delta / 2
    delta *= _shares(weights, delta.size)
    return float(np.vdot(error, delta))


def cross_entropy(
    prediction: Array, label: Array, delta: Array, weights: Array | None = None
) -> float:
    """−log of the right class's softmax probability. The label is one-hot."""
    rows = prediction.size // prediction.shape[-2]
    z = prediction - np.maximum.reduce(prediction, -2, keepdims=True)
    np.exp(np.maximum(z, -40.0, out=delta), delta)  # smaller powers end as slow subnormal numbers
    total = np.add.reduce(delta, -2, keepdims=True)
    delta /= total
    delta -= label
    delta *= _shares(weights, rows)
    np.log(total, total)
    if weights is not None:
        total *= weights
        z *= weights
    return (float(np.add.reduce(total, None)) - float(np.vdot(z, label))) / rows


def _shares(weights: Array | None, count: int) -> Array | float:
    return 1 / count if weights is None else weights / count


def typed_loss(text: str) -> Expression:
    """Over `label` and `prediction`, which may be typed as `y_true` and `y_pred`."""
    synonyms = {"y_true": "label", "y_pred": "prediction"}
    formula = Expression(text, *synonyms.values(), *synonyms)
    formula.tree = substitute(formula.tree, synonyms)
    return formula


def _typed(training: TrainingSettings, encoding: Encoding) -> LossFunction:
    """The user's formula, in the data's units, with its slope from a central difference."""
    formula = typed_loss(training.formula)
    scaling = encoding.target_scaling
    ends = np.array([(target.low, target.high) for target in encoding.targets]).T
    h = 1e-6 * np.ptp(scaling.apply(ends), axis=0)

    def loss(prediction: Array, label: Array, delta: Array, weights: Array | None = None) -> float:
        by_row, shares = prediction.swapaxes(-1, -2), _shares(weights, delta.size)
        below, at, above = formula(
            label=scaling.undo(label.swapaxes(-1, -2)),
            prediction=scaling.undo(np.stack([by_row - h, by_row, by_row + h])),
        )
        slope = ((above - below) / (2 * h * delta.size)).swapaxes(-1, -2)
        delta[...] = slope if weights is None else slope * weights
        return float((at.swapaxes(-1, -2) * shares).sum())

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
