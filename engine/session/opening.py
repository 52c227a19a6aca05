"""Putting a table, an example, a model or a project into a session."""

from pathlib import Path
from typing import Any

from msgspec.structs import replace

from ..data.computed import definitions, with_columns
from ..data.dataset import Dataset, prepare
from ..data.examples import EXAMPLES, ExampleSettings, generate
from ..data.roles import suggest_data
from ..models.fitted import FittedModel
from ..models.formula import Formula
from ..models.function import Function
from ..settings import DataSettings, TrainingSettings
from ..text import Message
from ..training.defaults import following, suggest_network, suggest_training
from ..training.run import RunRecord
from ..training.state import initial_state
from ..training.warm_start import dataset_for, has_columns, warm_start
from . import formula_edits
from .project import DataSource, Document, Location, Project
from .session import Session


def new_project(
    source: DataSource,
    data: DataSettings | None = None,
    function: Function | None = None,
    training: TrainingSettings | None = None,
) -> tuple[Project, Dataset]:
    """At its start, with settings that suit the table wherever none are given."""
    lags = EXAMPLES[source.example.name].lags if source.example else 0
    dataset = prepare(source.table, data or suggest_data(source.table, lags=lags))
    function = function or suggest_network(dataset)
    training = training or suggest_training(dataset, function=function)
    state = initial_state(dataset, function, training)
    return Project(source, RunRecord.starting(dataset, state)), dataset


def example(settings: ExampleSettings) -> DataSource:
    return DataSource(generate(settings), settings)


def open_document(
    session: Session,
    document: Document,
    dataset: Dataset | None = None,
    path: Path | None = None,
    stamp: tuple[int, ...] | None = None,
) -> None:
    with session.transaction(Message("Open")):
        session.load(document, dataset)
        session.pause()
    session.location, session.modified = Location(session.revision, path, stamp), False


def open_table(session: Session, source: DataSource) -> None:
    """A model that is open without data takes this table as its own, if it has the columns."""
    lone = None if len(session.dataset.train) else session.document()
    if isinstance(lone, FittedModel) and has_columns(lone, source.table):
        _join(session, lone, source)
    else:
        open_document(session, *new_project(source))


def open_model(session: Session, fitted: FittedModel) -> None:
    """On the open table, if that is the one which it was trained on."""
    table = session.source.table
    if table.digest and table.digest == fitted.summary.origin.sha256 and has_columns(fitted, table):
        _join(session, fitted, session.source)
    else:
        open_document(session, fitted)


def change_example(session: Session, **changes: Any) -> None:
    """The same example with other noise or size, for the same function."""
    modified, lesson = session.modified, session.lesson
    with session.transaction(Message("Change the example"), "example"):
        if settings := session.source.example:
            state, data = session.run.state, replace(session.dataset.settings, excluded=())
            source = example(replace(settings, **changes))
            table = with_columns(source.table, definitions(session.source.table))
            source = DataSource(table, source.example)
            before, after = (session.dataset, state.function), prepare(source.table, data)
            if isinstance(state.function, Formula):
                formula = formula_edits.refitted(after, state.function)
                training = formula_edits.training_for(session, after)
                session.load(*new_project(source, data, formula, training))
                formula_edits.settle(session)
            else:
                training = following(state.training, before, (after, state.function))
                session.load(*new_project(source, data, state.function, training))
            session.lesson = lesson
    session.modified = modified


def _join(session: Session, fitted: FittedModel, source: DataSource) -> None:
    dataset = dataset_for(fitted, source.table)
    source = DataSource(dataset.table, source.example)
    open_document(session, Project(source, warm_start(fitted, dataset)), dataset)
