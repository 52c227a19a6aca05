"""Edits for working by hand: setting single parameters, and numbers that suit a blackboard."""

from collections.abc import Mapping

import numpy as np
from msgspec.structs import replace

from ..arrays import Array
from ..data.dataset import Dataset, sample
from ..data.encoding import Scaling
from ..data.preparation import prepare
from ..model import Model
from ..network.network import Network
from ..text import Message, UserError
from ..training.losses import loss_function
from ..training.objective import Objective
from ..training.run import Record
from ..training.state import State
from .session import Session

BLACKBOARD_ROWS = 4


def set_parameters(session: Session, raw_theta: Array) -> None:
    """Parameters in the data's units, laid out as Model.raw_theta gives them. Calls in a row are
    one step of undo, until `Session.end_gesture`."""
    with session.change(Message("Set parameters"), "parameters"):
        run = session.run
        if len(raw_theta) != run.state.network.parameters:
            return  # the network has changed since they were chosen
        with np.errstate(all="ignore"):
            model = Model.from_raw(run.state.network, raw_theta, run.dataset.encoding)
        if not np.abs(model.theta).max() < 1e30:
            raise UserError("These parameters are too large to compute with.")
        run.edit(run.state.with_weights(model.theta), Message("Set parameters"))


def change_parameters(
    session: Session, network: Network, values: Mapping[int, float], *, scaled: bool = False
) -> None:
    """Some parameters of this network, by their place in θ: in the data's units, or as trained.
    Calls in a row are one step of undo, until `Session.end_gesture`."""
    name = Message("Set parameters")
    with session.change(name, "parameters"):
        run = session.run
        if run.state.network != network or not all(abs(one) < 1e30 for one in values.values()):
            raise UserError("These parameters do not fit the network.")
        theta = run.state.theta.astype(np.float64) if scaled else run.model.raw_theta()
        theta[list(values)] = list(values.values())
        if not scaled:
            theta = Model.from_raw(network, theta, run.dataset.encoding).theta
        run.edit(run.state.with_weights(theta), name)


def use_blackboard(session: Session) -> None:
    """Keep the function, and go on unscaled, by plain gradient descent on a few rows at a time."""
    name = Message("Blackboard setting")
    with session.change(name):
        run, dataset = session.run, _unscaled(session.dataset)
        plain = replace(
            run.state.training,
            optimizer="sgd",
            schedule="constant",
            l2=0.0,
            batch_size=min(run.trainer.batches.size, BLACKBOARD_ROWS),
        )
        state = State(run.state.network, plain, run.model.raw_theta())
        state = state.with_training(replace(plain, learning_rate=_safe_rate(dataset, state)))
        session.begin(dataset, Record.starting(state, name))
    session.training = False


def _unscaled(dataset: Dataset) -> Dataset:
    encoding = replace(
        dataset.encoding,
        input_scaling=Scaling.none(dataset.x.shape[1]),
        target_scaling=Scaling.none(dataset.y.shape[1]),
    )
    return prepare(dataset.table, replace(dataset.settings, scale=False), encoding)


def _safe_rate(dataset: Dataset, state: State) -> float:
    """The largest power of ten at which a step three times as long would still go downhill.
    A rate that suited scaled data can be a million times too large for the raw numbers."""
    x, y = dataset.scale(sample(dataset.train, 32))
    theta = state.theta.copy()
    objective = Objective(state.network, theta, loss_function(state.training, dataset.encoding))
    with np.errstate(all="ignore"):
        loss = objective.gradient(x, y)
        for rate in (float(f"1e-{power}") for power in range(1, 31)):
            theta[...] = state.theta - 3 * rate * objective.g
            if objective.value(x, y) <= loss:
                break
    return rate
