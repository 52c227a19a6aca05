"""Putting a table, an example, a model or a project into a session."""

from pathlib import Path

from msgspec.structs import replace

from ..adoption import dataset_for, fits, state_of
from ..data.dataset import Dataset
from ..data.examples import EXAMPLES, Recipe, generate
from ..data.preparation import prepare
from ..data.roles import suggest_data
from ..result import Result
from ..settings import DataSettings, Layer, Training
from ..text import Message
from ..training.defaults import suggest_layers, suggest_training
from ..training.run import Record
from ..training.state import first_state
from .session import Session
from .work import Attempt, Document, Source, Work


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
