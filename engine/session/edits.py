"""Changes to the function, its parameters and its training. Each is one step of undo."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

import numpy as np
from msgspec.structs import replace

from ..arrays import Array, sample
from ..data.dataset import Dataset, prepare
from ..models.editing import NetworkEditor
from ..models.fitted import Start
from ..models.formula import Formula
from ..models.function import Function
from ..models.model import Model
from ..models.network import Layer, Network, as_network
from ..settings import TrainingSettings
from ..text import Message, UserError
from ..training.defaults import following
from ..training.losses import loss_function
from ..training.objective import Objective
from ..training.state import Settings, State, require_room
from . import formula_edits
from .runs import training_afresh
from .session import Session

BLACKBOARD_ROWS = 4

# The layers of a network


def add_layer(session: Session) -> None:
    name = Message("Add a layer")
    with session.transaction(name):
        layers = _layers(session)
        last = layers[-1] if layers else Layer(4, "tanh")
        layer = Layer(min(last.size, 64), last.activation)
        _reshape(session, name, [*layers, layer], [lambda editor: editor.add_layer(layer)])


def remove_layer(session: Session, index: int = -1) -> None:
    name = Message("Remove a layer")
    with session.transaction(name):
        layers = _layers(session)
        if -len(layers) <= index < len(layers):
            index %= len(layers)
            del layers[index]
            _reshape(session, name, layers, [lambda editor: editor.remove_layer(index)])


def remove_hidden_layers(session: Session) -> None:
    """The linear model, from a random start: it has nothing to inherit from a network."""
    with session.transaction(Message("Remove the hidden layers")):
        _start_with_function(session, Network.of((), session.dataset.encoding))


def resize_layer(session: Session, index: int | None, size: int) -> None:
    """Without an index, every hidden layer."""
    _change_layers(session, Message("Resize a layer"), index, lambda one: replace(one, size=size))


def add_neurons(session: Session, index: int, count: int) -> None:
    name = Message("Add neurons") if count > 0 else Message("Remove neurons")
    _change_layers(session, name, index, lambda one: replace(one, size=max(1, one.size + count)))


def set_activation(session: Session, index: int | None, activation: str) -> None:
    """Without an index, of every hidden layer."""
    name = Message("Change an activation")
    _change_layers(session, name, index, lambda one: replace(one, activation=activation))


def _change_layers(
    session: Session, name: Message, index: int | None, change: Callable[[Layer], Layer]
) -> None:
    with session.transaction(name):
        old = _layers(session)
        new = [change(layer) if index in (None, i) else layer for i, layer in enumerate(old)]
        if steps := [partial(_become, i, layer) for i, layer in enumerate(new) if layer != old[i]]:
            _reshape(session, name, new, steps)


def _become(index: int, layer: Layer, editor: NetworkEditor) -> None:
    if layer.size == editor.network.layers[index].size:
        editor.set_activation(index, layer.activation)
    else:
        editor.resize(index, layer.size)


def _layers(session: Session) -> list[Layer]:
    return list(as_network(session.run.state.function).layers)


def _reshape(
    session: Session,
    name: Message,
    layers: list[Layer],
    steps: Iterable[Callable[[NetworkEditor], None]],
) -> None:
    run, dataset = session.run, session.dataset
    state, reshaped = run.state, Network.of(tuple(layers), dataset.encoding)
    if run.untrained:
        _start_with_function(session, reshaped)
        return
    require_room(reshaped)
    network, (x, _) = as_network(state.function), dataset.scale(sample(dataset.train, 1024))
    random = np.random.default_rng([state.training.seed, state.update, *network.sizes])
    theta = state.theta
    for step in steps:  # an editor knows the layers' outputs from before its one edit
        editor = NetworkEditor(network, theta, x, random)
        step(editor)
        network, theta = editor.network, editor.theta
    edited = state.with_weights(theta, network)
    run.edit(edited.with_training(_training_for(session, reshaped)), name)


def _start_with_function(session: Session, function: Function) -> None:
    session.start_afresh(session.dataset, function, _training_for(session, function))


def _training_for(session: Session, function: Function) -> TrainingSettings:
    dataset, state = session.dataset, session.run.state
    return following(state.training, (dataset, state.function), (dataset, function))


# Parameters. Calls in a row are one step of undo, until `Session.end_gesture`.


def set_parameters(session: Session, raw_theta: Array) -> None:
    """All of θ, in the data's units. It is ignored if the function has changed meanwhile."""
    with session.transaction(Message("Set parameters"), "parameters"):
        function, encoding = session.run.state.function, session.dataset.encoding
        if len(raw_theta) == function.parameters:
            with np.errstate(all="ignore"):
                _set_theta(session, function.from_raw(raw_theta, encoding))


def change_parameters(
    session: Session, function: Function, values: Mapping[int, float], *, scaled: bool = False
) -> None:
    """Some parameters of this function, by their place in θ: in the data's units, or as trained."""
    with session.transaction(Message("Set parameters"), "parameters"):
        model = session.run.model
        if model.function != function or not all(abs(one) < 1e30 for one in values.values()):
            raise UserError("These parameters do not fit the model.")
        theta = model.theta64.copy() if scaled else model.raw_theta()
        theta[list(values)] = list(values.values())
        if isinstance(function, Formula):
            for place in values:  # a Parameter refuses a value beyond its bounds
                raw = theta[place] * function.unit[place] if scaled else theta[place]
                replace(function.free[place][0], initial=float(raw))
        _set_theta(session, theta if scaled else function.from_raw(theta, model.encoding))


def _set_theta(session: Session, theta: Array) -> None:
    if not np.abs(theta).max() < 1e30:
        raise UserError("These parameters are too large to compute with.")
    if isinstance(function := session.run.state.function, Formula):
        function.require_defined(session.dataset, theta)
    session.run.edit(session.run.state.with_weights(theta), Message("Set parameters"))


# Training


def change_training(session: Session, **changes: Any) -> None:
    name = Message("Change the training")
    with session.transaction(name, asked=changes):
        run = session.run
        training = replace(run.state.training, **changes)
        if isinstance(run.state.function, Formula):
            formula_edits.follow_training(session, changes, name)
        elif run.untrained or training.initialization != run.state.training.initialization:
            session.start_afresh(run.dataset, run.state.function, training)
        else:
            run.edit(run.state.with_training(training), name)


def reset(session: Session, *, new_seed: bool = False) -> None:
    """Back to the parameters that were preset, as in a lesson, or else to the seed's.
    For a formula, the seed's are a poor guess."""
    name = Message("New random start") if new_seed else Message("Reset")
    with session.transaction(name, asked=["seed"]):
        dataset, preset = session.dataset, session.run.start.preset
        function, training = session.run.state.function, session.run.state.training
        if isinstance(function, Formula):
            formula_edits.start_poorly(session, function, new_seed=new_seed)
            return
        training = training_afresh(dataset, session.run.state, session.runs)
        if new_seed:
            session.start_afresh(dataset, function, replace(training, seed=training.next_seed))
        elif len(preset) == function.parameters:
            theta = Model.from_raw(function, np.array(preset), dataset.encoding).theta
            session.begin(dataset, State(function, training, theta), Start("edit", preset=preset))
        else:
            session.start_afresh(dataset, function, training)
        session.pause()


def start_with(session: Session, settings: Settings) -> None:
    with session.transaction(Message("Follow the advice")):
        dataset = session.run.dataset
        if settings.data != dataset.settings:
            dataset = prepare(dataset.table, settings.data)
        session.start_afresh(dataset, settings.function, settings.training)


def use_blackboard(session: Session) -> None:
    """Keep the function, and go on unscaled, by plain gradient descent on a few rows at a time."""
    with session.transaction(Message("Blackboard setting")):
        run, dataset = session.run, _unscaled(session.dataset)
        plain = replace(
            run.state.training,
            optimizer="sgd",
            schedule="constant",
            l2=0.0,
            l1=0.0,
            dropout=0.0,
            batch_size=min(run.trainer.batches.size, BLACKBOARD_ROWS),
        )
        model = run.model.converted_to(dataset.encoding)
        if isinstance(model.function, Formula):
            model = Model(replace(model.function, units=()), model.raw_theta(), dataset.encoding)
        state = State(model.function, plain, model.theta)
        state = state.with_training(replace(plain, learning_rate=_safe_rate(dataset, state)))
        session.begin(dataset, state, Start("run", preset=run.start.preset))
        session.pause()


def _unscaled(dataset: Dataset) -> Dataset:
    encoding = replace(
        dataset.encoding,
        input_scaling=dataset.encoding.input_scaling.unstandardized(),
        target_scaling=dataset.encoding.target_scaling.unstandardized(),
    )
    return prepare(dataset.table, replace(dataset.settings, scale=False), encoding)


def _safe_rate(dataset: Dataset, state: State) -> float:
    """The largest power of ten at which a step three times as long would still go downhill.
    A rate that suited scaled data can be a million times too large for the raw numbers."""
    x, y = dataset.scale(sample(dataset.train, 32))
    theta = state.theta.copy()
    objective = Objective(state.function, theta, loss_function(state.training, dataset.encoding))
    with np.errstate(all="ignore"):
        loss = objective.gradient(x, y)
        for rate in (float(f"1e-{power}") for power in range(1, 31)):
            theta[...] = state.theta - 3 * rate * objective.g
            if objective.value(x, y) <= loss:
                break
    return rate


# Past runs


def restore_run(session: Session, number: int) -> None:
    with session.transaction(Message("Restore a run")):
        if past := next((one for one in session.runs if one.number == number), None):
            session.go_to(past.dataset(session.source.table), past)
            session.pause()


def forget_runs(session: Session, numbers: Iterable[int]) -> None:
    with session.transaction(Message("Remove runs")):
        gone = set(numbers)
        session.runs = tuple(past for past in session.runs if past.number not in gone)
