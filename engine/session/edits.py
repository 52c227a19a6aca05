"""Changes to the network and its training. Each is one step of undo."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from msgspec.structs import replace

from ..data.dataset import sample
from ..data.preparation import prepare
from ..network.editing import Editor
from ..network.network import Network
from ..settings import Layer, Settings
from ..text import Message
from ..training.defaults import suggest_training
from ..training.state import require_room
from .session import Session

# Network


def add_layer(session: Session) -> None:
    layers = session.run.state.network.layers
    layer = Layer(min(layers[-1].size, 64), layers[-1].activation) if layers else Layer(4, "tanh")
    _reshape(session, Message("Add a layer"), (*layers, layer), lambda e: e.add_layer(layer))


def remove_layer(session: Session, index: int = -1) -> None:
    layers = list(session.run.state.network.layers)
    if -len(layers) <= index < len(layers):
        index %= len(layers)
        del layers[index]
        _reshape(session, Message("Remove a layer"), layers, lambda e: e.remove_layer(index))


def remove_hidden_layers(session: Session) -> None:
    """The linear model, from a random start: it has nothing to inherit from a network."""
    with session.change(Message("Remove the hidden layers")):
        session.start_afresh(session.dataset, (), session.run.state.training)


def resize_layer(session: Session, index: int, size: int) -> None:
    layers = list(session.run.state.network.layers)
    if index < len(layers) and size != layers[index].size:
        name = Message("Add neurons") if size > layers[index].size else Message("Remove neurons")
        layers[index] = replace(layers[index], size=size)
        _reshape(session, name, layers, lambda editor: editor.resize(index, size))


def add_neurons(session: Session, index: int, count: int) -> None:
    layers = session.run.state.network.layers
    if index < len(layers):
        resize_layer(session, index, max(1, layers[index].size + count))


def set_activation(session: Session, index: int, activation: str) -> None:
    layers = list(session.run.state.network.layers)
    if index < len(layers) and activation != layers[index].activation:
        layers[index] = replace(layers[index], activation=activation)
        name = Message("Change an activation")
        _reshape(session, name, layers, lambda editor: editor.set_activation(index, activation))


def _reshape(
    session: Session, name: Message, layers: Iterable[Layer], edit: Callable[[Editor], None]
) -> None:
    with session.change(name):
        run, dataset = session.run, session.dataset
        state, layers = run.state, tuple(layers)
        if run.untrained:
            session.start_afresh(dataset, layers, state.training)
            return
        require_room(Network(state.network.inputs, layers, state.network.outputs))
        x, _ = dataset.scale(sample(dataset.train, 1024))
        random = np.random.default_rng([state.training.seed, state.update, *state.network.sizes])
        editor = Editor(state.network, state.theta, x, random)
        edit(editor)
        run.edit(state.with_weights(editor.theta, editor.network), name)


# Training


def change_training(session: Session, **changes: Any) -> None:
    name = Message("Change the training")
    with session.change(name):
        run = session.run
        training = replace(run.state.training, **changes)
        if run.untrained:
            session.start_afresh(run.dataset, run.state.network.layers, training)
        else:
            start = None if run.state.update else run.checkpoints[0].edit  # the weights stay
            run.edit(run.state.with_training(training), start or name)


def reset(session: Session, *, new_seed: bool = False) -> None:
    with session.change(Message("New random start") if new_seed else Message("Reset")):
        state = session.run.state
        training = state.training
        if any(
            past.automatic and past.attempt.settings.training == training for past in session.runs
        ):
            # Those settings only polish what auto fit found: from a random start they would crawl.
            training = replace(suggest_training(session.dataset), seed=training.seed)
        if new_seed:
            training = replace(training, seed=training.next_seed)
        session.start_afresh(session.dataset, state.network.layers, training)
    session.training = False


def start_with(session: Session, settings: Settings) -> None:
    with session.change(Message("Follow the advice")):
        dataset = session.run.dataset
        if settings.data != dataset.settings:
            dataset = prepare(dataset.table, settings.data)
        session.start_afresh(dataset, settings.layers, settings.training)


def restore_run(session: Session, number: int) -> None:
    if past := next((one for one in session.runs if one.number == number), None):
        with session.change(Message("Restore a run")):
            session.begin(past.attempt.dataset(session.source.table), past.attempt.record)
        session.training = False


def forget_runs(session: Session, numbers: Iterable[int]) -> None:
    with session.change(Message("Remove runs")):
        gone = set(numbers)
        session.runs = tuple(past for past in session.runs if past.number not in gone)
