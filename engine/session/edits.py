"""The changes that a user can make to a session. Each is one step of undo."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import replace

from ..adoption import dataset_for, fits, state_of
from ..arrays import Array
from ..data.dataset import Dataset, sample
from ..data.examples import EXAMPLES, Recipe, generate
from ..data.preparation import prepare
from ..data.roles import suggest_data
from ..model import Model
from ..network.editing import Editor
from ..network.network import Network
from ..result import Result
from ..settings import DataSettings, Layer, Settings, Training
from ..text import Message, UserError
from ..training.defaults import suggest_layers, suggest_training
from ..training.run import Record
from ..training.state import State, first_state, require_room
from .session import Session
from .work import Attempt, Document, Source, Work

# Opening


def new_work(
    source: Source,
    data: DataSettings | None = None,
    layers: tuple[Layer, ...] | None = None,
    training: Training | None = None,
) -> tuple[Work, Dataset]:
    """Work at its start, with settings that suit the table wherever none are given."""
    lags = EXAMPLES[source.recipe.example].lags if source.recipe else 0
    dataset = prepare(source.table, data or suggest_data(source.table, lags=lags))
    layers = suggest_layers(dataset) if layers is None else layers
    state = first_state(dataset, layers, training or suggest_training(dataset))
    return work_of(source, dataset, Record.starting(state)), dataset


def example(recipe: Recipe) -> Source:
    return Source(generate(recipe), recipe=recipe)


def open_document(
    session: Session,
    document: Document,
    dataset: Dataset | None = None,
    project: Path | None = None,
) -> None:
    with session.change(Message("Open")):
        session.load(document, dataset)
    session.training, session.project, session.modified = False, project, False


def open_table(session: Session, source: Source) -> None:
    """A model that is open without data takes this table as its own, if it has the columns."""
    lone = None if len(session.dataset.train) else session.document()
    if isinstance(lone, Result) and fits(lone, source.table):
        _join(session, lone, source)
    else:
        open_document(session, *new_work(source))


def open_model(session: Session, result: Result) -> None:
    """On the open table, if that is the one which it was trained on."""
    table = session.source.table
    if table.digest and table.digest == result.summary.origin.sha256 and fits(result, table):
        _join(session, result, session.source)
    else:
        open_document(session, result)


def regenerate(session: Session, recipe: Recipe) -> None:
    """The same example with other noise or size, for the same network."""
    state, modified = session.run.state, session.modified
    data = replace(session.dataset.settings, excluded=())
    with session.change(Message("Change the example"), "recipe"):
        session.load(*new_work(example(recipe), data, state.network.layers, state.training))
    session.modified = modified


def _join(session: Session, result: Result, source: Source) -> None:
    dataset = dataset_for(result, source.table)
    record = Record.starting(state_of(result), Message("A saved model"))
    open_document(session, work_of(source, dataset, record), dataset)


def work_of(source: Source, dataset: Dataset, record: Record) -> Work:
    return Work(source, Attempt(dataset.settings, dataset.encoding, record))


# Data


def change_data(session: Session, **changes: Any) -> None:
    """Other rows or scaling keep the function. Anything else starts afresh, since weights that
    had seen the newly held-out rows would flatter their score."""
    with session.change(Message("Change the data")):
        run, old = session.run, session.dataset
        new = prepare(old.table, replace(old.settings, **changes))
        gentle = changes.keys() <= {"excluded", "scale"} and not _untrained(session)
        if gentle and _features(new) == _features(old):
            model = Model.from_raw(run.state.network, run.model.raw_theta(), new.encoding)
            state = State(model.network, run.state.training, model.theta)
            session.begin(new, Record.starting(state, Message("Training on other rows")))
            return
        layers, training = run.state.network.layers, run.state.training
        if layers == suggest_layers(old) and old.x.shape[1] != new.x.shape[1]:
            layers = suggest_layers(new)
        if training == suggest_training(old) or new.encoding.task != old.encoding.task:
            training = suggest_training(new)
        session.begin(new, Record.starting(first_state(new, layers, training)))


def choose_targets(session: Session, targets: tuple[int, ...]) -> None:
    """Inputs that the user has not touched follow the target; chosen ones stay."""
    old, table = session.run.dataset.settings, session.source.table
    usual = suggest_data(table, targets, lags=old.lags)
    kept = tuple(i for i in old.inputs if i not in targets)
    untouched = old.inputs == suggest_data(table, old.targets, lags=old.lags).inputs
    inputs = usual.inputs if untouched or not kept else kept
    categorical = tuple(i for i in old.categorical if i not in targets)
    task = usual.task if categorical == old.categorical else "classification"
    change_data(session, targets=targets, inputs=inputs, task=task, categorical=categorical)


def choose_inputs(session: Session, columns: Iterable[int], *, wanted: bool) -> None:
    inputs = set(session.dataset.settings.inputs)
    inputs = inputs | set(columns) if wanted else inputs - set(columns)
    change_data(session, inputs=tuple(sorted(inputs - set(session.dataset.settings.targets))))


def choose_lags(session: Session, lags: int) -> None:
    old = session.run.dataset.settings
    if bool(lags) == bool(old.lags):
        change_data(session, lags=lags)
    else:
        usual = suggest_data(session.source.table, old.targets, lags=lags)
        change_data(session, lags=lags, inputs=usual.inputs, split=usual.split)


def exclude_rows(session: Session, rows: Iterable[int], *, excluded: bool = True) -> None:
    old, rows = set(session.dataset.settings.excluded), {int(row) for row in rows}
    change_data(session, excluded=tuple(sorted(old | rows if excluded else old - rows)))


def _features(dataset: Dataset) -> tuple[list[str], tuple[str, ...]]:
    return dataset.encoding.feature_names, dataset.encoding.classes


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
        state = first_state(session.dataset, (), session.run.state.training)
        session.begin(session.dataset, Record.starting(state))


def resize_layer(session: Session, index: int, size: int) -> None:
    layers = list(session.run.state.network.layers)
    if index < len(layers) and size != layers[index].size:
        name = Message("Add neurons") if size > layers[index].size else Message("Remove neurons")
        layers[index] = replace(layers[index], size=size)
        _reshape(session, name, layers, lambda editor: editor.resize(index, size))


def add_neurons(session: Session, index: int, count: int) -> None:
    for layer in session.run.state.network.layers[index : index + 1]:
        resize_layer(session, index, max(1, layer.size + count))


def set_activation(session: Session, index: int, activation: str) -> None:
    layers = list(session.run.state.network.layers)
    if index < len(layers) and activation != layers[index].activation:
        layers[index] = replace(layers[index], activation=activation)
        name = Message("Change an activation")
        _reshape(session, name, layers, lambda editor: editor.set_activation(index, activation))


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


def _reshape(
    session: Session, name: Message, layers: Iterable[Layer], edit: Callable[[Editor], None]
) -> None:
    with session.change(name):
        run, dataset = session.run, session.dataset
        state, layers = run.state, tuple(layers)
        if _untrained(session):
            session.begin(dataset, Record.starting(first_state(dataset, layers, state.training)))
            return
        require_room(Network(state.network.inputs, layers, state.network.outputs))
        x, _ = dataset.scale(sample(dataset.train, 1024))
        random = np.random.default_rng([state.training.seed, state.update, *state.network.sizes])
        editor = Editor(state.network, state.theta, x, random)
        edit(editor)
        run.edit(state.with_weights(editor.theta, editor.network), name)


def _untrained(session: Session) -> bool:
    """Whether the weights are just the seed's. An edit then draws them anew, so that the same
    settings give the same run however they were arrived at."""
    run = session.run
    return not run.state.update and run.checkpoints[0].edit is None


# Training


def change_training(session: Session, **changes: Any) -> None:
    name = Message("Change the training")
    with session.change(name):
        run = session.run
        training = replace(run.state.training, **changes)
        if _untrained(session):
            state = first_state(run.dataset, run.state.network.layers, training)
            session.begin(run.dataset, Record.starting(state))
        else:
            start = None if run.state.update else run.checkpoints[0].edit  # the weights stay
            run.edit(run.state.with_training(training), start or name)


def reset(session: Session, *, new_seed: bool = False) -> None:
    with session.change(Message("New random start") if new_seed else Message("Reset")):
        state, dataset = session.run.state, session.dataset
        training = replace(state.training, seed=(state.training.seed + new_seed) % 2**32)
        state = first_state(dataset, state.network.layers, training)
        session.begin(dataset, Record.starting(state))
    session.training = False


def start_with(session: Session, settings: Settings) -> None:
    with session.change(Message("Follow the advice")):
        dataset = session.run.dataset
        if settings.data != dataset.settings:
            dataset = prepare(dataset.table, settings.data)
        state = first_state(dataset, settings.layers, settings.training)
        session.begin(dataset, Record.starting(state))


def restore_run(session: Session, number: int) -> None:
    for attempt in [past.attempt for past in session.runs if past.number == number]:
        with session.change(Message("Restore a run")):
            dataset = prepare(session.source.table, attempt.data, attempt.encoding)
            session.begin(dataset, attempt.record)
        session.training = False


def forget_runs(session: Session, numbers: Iterable[int]) -> None:
    with session.change(Message("Remove runs")):
        gone = set(numbers)
        session.runs = tuple(past for past in session.runs if past.number not in gone)
