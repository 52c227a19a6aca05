"""The next update in numbers, found by making it on a copy of the run."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Rows, softmax
from ..data.dataset import Dataset
from ..training.dropout import Dropout
from ..training.gradient_descent import GradientDescent
from ..training.optimizers import OPTIMIZERS
from ..training.run import Run, RunRecord
from ..training.state import State
from ..training.trainer import Stop, Trainer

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
    dropout: bool  # whether each row does without some neurons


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
    g = trainer.objective.g
    if rate is None:  # a second-order update may go on to try other weights, and leave their g
        with np.errstate(all="ignore"):
            trainer.objective.gradient(*trainer.scale(trainer.next_batch()))
        g = g.copy()
    run.train(1)
    run.observe()
    units = state.function.unit.astype(theta.dtype)
    return Update(
        dataset,
        state,
        batch,
        rate,
        theta * units,
        g / units,
        method.step * units,
        new_theta=trainer.theta * units,
        diverges=run.stop is Stop.DIVERGED,
        taken_back=run.trainer is not trainer,
    )


def penalties(state: State, index: int) -> dict[str, float]:
    """The terms that one parameter's g has besides the slope of the batch's loss, by name."""
    training, w = state.training, float(state.theta[index])
    optimizer, terms = OPTIMIZERS[training.optimizer], {}
    if (training.l1 or training.l2) and not optimizer.second_order:
        weight = state.function.weight_mask()[index]
        if weight and training.l2 and not optimizer.decays:
            terms["L2·w"] = training.l2 * w
        if weight and training.l1:
            terms["L1·sign(w)"] = training.l1 * float(np.sign(w))
    return terms


def _next_batch(trainer: Trainer) -> Batch:
    function, objective, rows = trainer.function, trainer.objective, trainer.next_batch()
    dropout = Dropout.of(function, [trainer.training])
    x, y = trainer.scale(rows)
    with np.errstate(all="ignore"):
        if dropout:
            dropout.seek(trainer.update)
        loss = (objective.with_dropout(dropout) if dropout else objective).value(x, y)
        weights = y[:MOST_ROWS, -1] if y.shape[1] > function.outputs else None
        x, y = x[:MOST_ROWS], y[:MOST_ROWS, : function.outputs]
        if dropout:
            dropout.seek(trainer.update)
        outputs = (dropout or function).bind(trainer.theta, len(x)).forward(x).T
        losses = [
            objective.loss(output, label, np.empty_like(label))
            for output, label in zip(outputs[..., None], y[..., None], strict=True)
        ]
    predictions = softmax(outputs) if trainer.dataset.encoding.classes else outputs
    each = np.array(losses) * (1 if weights is None else weights)
    listed = rows[:MOST_ROWS], x[:, :-1], y, predictions, each, weights
    return Batch(len(rows), loss, *listed, dropout=bool(dropout))
