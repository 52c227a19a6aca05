"""Changes to which rows and columns are used, and how. Each is one step of undo."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from ..data.dataset import Dataset
from ..data.preparation import prepare
from ..data.roles import suggest_data
from ..data.table import Table
from ..model import Model
from ..text import Message
from ..training.defaults import suggest_layers, suggest_training
from ..training.run import Record
from ..training.state import State
from .session import Session


def change_data(session: Session, **changes: Any) -> None:
    """Other rows or scaling keep the function. Anything else starts afresh, since weights that
    had seen the newly held-out rows would flatter their score."""
    with session.change(Message("Change the data")):
        run, old = session.run, session.dataset
        new = prepare(old.table, replace(old.settings, **changes))
        gentle = changes.keys() <= {"excluded", "scale"} and not run.untrained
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
        session.start_afresh(new, layers, training)


def choose_targets(session: Session, targets: tuple[int, ...]) -> None:
    """Inputs that the user has not touched follow the target; chosen ones stay."""
    old, table = session.run.dataset.settings, _table_with(session, targets)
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


def use_as_inputs(session: Session, columns: Iterable[int], *, only: bool = False) -> None:
    """`only` drops every other input. Columns without a value are passed over."""
    columns = list(columns)
    settings, table = session.run.dataset.settings, _table_with(session, columns)
    chosen = {i for i in columns if table.columns[i].count}
    _assign(session, chosen, chosen if only else chosen | set(settings.inputs))


def leave_unused(session: Session, columns: Iterable[int]) -> None:
    chosen = set(columns)
    _assign(session, chosen, set(session.run.dataset.settings.inputs) - chosen)


def treat_as_categories(session: Session, columns: Iterable[int], *, wanted: bool) -> None:
    """Have numbers read as labels, or as numbers again. For a target, that changes the task."""
    columns = list(columns)
    settings, table = session.run.dataset.settings, _table_with(session, columns)
    numbers = {i for i in columns if table.columns[i].kind == "number"}
    others, old = numbers - set(settings.targets), set(settings.categorical)
    task = "classification" if wanted else "regression"
    change_data(
        session,
        categorical=tuple(sorted(old | others if wanted else old - others)),
        task=settings.task if others == numbers else task,
    )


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


def _table_with(session: Session, columns: Iterable[int]) -> Table:
    """Another table may have been opened since the columns were chosen."""
    table = session.source.table
    table.require(columns)
    return table


def _features(dataset: Dataset) -> tuple[list[str], tuple[str, ...]]:
    return dataset.encoding.feature_names, dataset.encoding.classes


def _assign(session: Session, chosen: set[int], inputs: set[int]) -> None:
    """A chosen target gives up that role, unless there would be nothing left to predict."""
    old = session.run.dataset.settings
    targets = tuple(i for i in old.targets if i not in chosen) or old.targets
    inputs -= set(targets)
    if (targets, inputs) != (old.targets, set(old.inputs)):
        change_data(session, targets=targets, inputs=tuple(sorted(inputs)))
