"""The next update in numbers, found by making it on a copy of the run."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Rows, softmax
from ..data.dataset import Dataset
from ..training.gradient_descent import GradientDescent
from ..training.objective import with_weights
from ..training.run import Run, RunRecord
from ..training.state import State
from ..training.trainer import Stop, Trainer
from .surface.planes import own_units

MOST_ROWS = 250  # of a batch that are listed; the loss and the gradient cover them all


@dataclass(frozen=True, eq=False)
class Batch:
    """As the function sees it: scaled, if scaling is on."""

    size: int
    loss: float
    rows: Rows
    x: Array  # (rows, inputs)
    labels: Array  # (rows, outputs)
    predictions: Array  # (rows, outputs); for classes, probabilities
    losses: Array  # (rows,), each times its weight
    weights: Array | None  # (rows,), with a mean of 1 on the training rows


@dataclass(frozen=True, eq=False)
class Update:
    """new_theta = theta − step. A formula's are in the data's units."""

    dataset: Dataset
    state: State  # before it
    batch: Batch
    rate: float | None  # α after any decay and warm-up; Levenberg-Marquardt has none
    theta: Array
    g: Array
    step: Array
    new_theta: Array
    diverges: bool
    taken_back: bool  # training stops here and returns to earlier weights


def next_update(dataset: Dataset, state: State) -> Update:
    run = Run(dataset, RunRecord.starting(dataset, state))
    run.resume()
    trainer, method = run.trainer, run.trainer.method
    theta, batch = trainer.theta.copy(), _next_batch(trainer)
    epochs = trainer.epoch + trainer.cursor / trainer.batches.rows
    rate = method.rate(epochs) if isinstance(method, GradientDescent) else None
    run.train(1)
    run.observe()
    units = own_units(state.function).astype(theta.dtype)
    return Update(
        dataset,
        state,
        batch,
        rate,
        theta * units,
        trainer.objective.g / units,
        method.step * units,
        new_theta=trainer.theta * units,
        diverges=run.stop is Stop.DIVERGED,
        taken_back=run.trainer is not trainer,
    )


def _next_batch(trainer: Trainer) -> Batch:
    dataset, objective, rows = trainer.dataset, trainer.objective, trainer.next_batch()
    x, y = dataset.scale(rows, trainer.dtype)
    with np.errstate(all="ignore"):
        _, weighted = with_weights(dataset, rows, x, y)
        loss = objective.value(x, weighted)
        weights = None if weighted is y else weighted[:MOST_ROWS, -1]
        x, y = x[:MOST_ROWS], y[:MOST_ROWS]
        outputs = trainer.function.bind(trainer.theta, len(x)).forward(x).T
        losses = [
            objective.loss(output, label, np.empty_like(label))
            for output, label in zip(outputs[..., None], y[..., None], strict=True)
        ]
    predictions = softmax(outputs) if dataset.encoding.classes else outputs
    each = np.array(losses) * (1 if weights is None else weights)
    return Batch(len(rows), loss, rows[:MOST_ROWS], x[:, :-1], y, predictions, each, weights)
