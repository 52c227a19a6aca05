"""Changes to which rows and columns are used, and how. Each is one step of undo."""

import dataclasses
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from msgspec.structs import replace

from ..data.computed import ComputedInput, computed_inputs, related, with_column
from ..data.dataset import Dataset, prepare
from ..data.roles import suggest_data, time_column
from ..data.table import Table
from ..models.fitted import Start
from ..models.formula import Formula
from ..settings import DataSettings, Split
from ..text import Message
from ..training.defaults import following, suggest_network, suggest_training
from ..training.optimizers import OPTIMIZERS
from ..training.state import State
from . import formula_edits
from .session import Session


def change_data(session: Session, **changes: Any) -> None:
    with _editing(session, *changes):
        _apply(session, **changes)


def choose_targets(session: Session, targets: tuple[int, ...]) -> None:
    """Inputs that the user has not touched follow the target; chosen ones stay."""
    with _editing(session, "targets", "inputs", "task", "categorical") as (old, table):
        table.require(targets)
        usual = _usual_data(table, targets, old.lags)
        kept = tuple(i for i in old.inputs if not related(table, i, targets))
        inputs = usual.inputs if _has_usual_inputs(old, table) or not kept else kept
        categorical = tuple(i for i in old.categorical if i not in targets)
        task = usual.task if categorical == old.categorical else "classification"
        _apply(session, targets=targets, inputs=inputs, task=task, categorical=categorical)


def choose_inputs(session: Session, columns: Iterable[int], *, wanted: bool) -> None:
    with _editing(session, "inputs") as (old, _):
        inputs = set(old.inputs) | set(columns) if wanted else set(old.inputs) - set(columns)
        _apply(session, inputs=tuple(sorted(inputs - set(old.targets))))


def use_as_inputs(session: Session, columns: Iterable[int], *, only: bool = False) -> None:
    """`only` drops every other input. Columns without a value are passed over."""
    with _editing(session, "inputs", "targets") as (old, table):
        table.require(columns := list(columns))
        chosen = {i for i in columns if table.columns[i].count}
        _assign(session, chosen, chosen if only else chosen | set(old.inputs))


def leave_unused(session: Session, columns: Iterable[int]) -> None:
    with _editing(session, "inputs", "targets") as (old, _):
        chosen = set(columns)
        _assign(session, chosen, set(old.inputs) - chosen)


def treat_as_categories(session: Session, columns: Iterable[int], *, wanted: bool) -> None:
    """Have numbers read as labels, or as numbers again. For a target, that changes the task."""
    with _editing(session, "categorical", "task") as (old, table):
        table.require(columns := list(columns))
        numbers = {i for i in columns if table.columns[i].kind == "number"}
        others, before = numbers - set(old.targets), set(old.categorical)
        task = "classification" if wanted else "regression"
        _apply(
            session,
            categorical=tuple(sorted(before | others if wanted else before - others)),
            task=old.task if others == numbers else task,
        )


def use_log_scale(session: Session, columns: Iterable[int], *, wanted: bool) -> None:
    """Put columns of numbers on a log-like scale, or take them off it."""
    with _editing(session, "log") as (old, table):
        table.require(columns := list(columns))
        numbers = {i for i in columns if table.columns[i].kind == "number"}
        log = tuple(sorted(set(old.log) | numbers if wanted else set(old.log) - numbers))
        if log != old.log:
            _apply(session, log=log)


def count_codes_as_values(session: Session, columns: Iterable[int] | None = None) -> None:
    """Have the codes for missing values count as numbers again: in these columns, or in all."""
    with _editing(session, "missing_codes") as (old, table):
        chosen = set(range(len(table.columns)) if columns is None else columns)
        kept = tuple((i, code) for i, code in old.missing_codes if i not in chosen)
        if kept != old.missing_codes:
            _apply(session, missing_codes=kept)


def add_column(session: Session, name: str, formula: str, *, as_input: bool = False) -> None:
    with _editing(session, "inputs") as (old, _):
        position = _append(session, name, formula)
        if as_input:
            _apply(session, inputs=(*old.inputs, position))


def toggle_computed_input(session: Session, chosen: ComputedInput) -> None:
    """The column stays in the table once it is made, since past runs may have used it."""
    with _editing(session, "inputs") as (old, table):
        present = computed_inputs(table, session.dataset.encoding.inputs)
        position = next((one.position for one in present if one.name == chosen.name), None)
        if position is None:
            position = _append(session, chosen.name, chosen.formula)
        _apply(session, inputs=tuple(sorted(set(old.inputs) ^ {position})))


def _append(session: Session, name: str, formula: str) -> int:
    """Returns the new column's position."""
    project = session.project()
    table = with_column(project.source.table, name, formula)
    source = dataclasses.replace(project.source, table=table)
    session.load(dataclasses.replace(project, source=source))
    return len(table.columns) - 1


def weigh_rows(session: Session, *, sigma: int | None = None, weights: int | None = None) -> None:
    """By the column of each row's standard deviation or of its weight; without either, alike."""
    with _editing(session, "sigma", "weights", "inputs"):
        _apply(session, sigma=sigma, weights=weights)


def choose_lags(session: Session, lags: int) -> None:
    """A series has its own usual inputs and split. Inputs that the user chose stay."""
    with _editing(session, "lags") as (old, table):
        if bool(lags) == bool(old.lags):
            _apply(session, lags=lags)
        else:
            usual = _usual_data(table, old.targets, lags)
            inputs = usual.inputs if _has_usual_inputs(old, table) else old.inputs
            split = usual.split if old.split in ("auto", "random", "last") else old.split
            changes = {"lags": lags, "inputs": inputs, "split": split, "known": (), "steps": 0}
            if old.steps:  # what a search chose for forecasting goes with it
                changes |= {"validation": old.validation or usual.validation}
                changes |= {"log": () if old.linear_width else old.log, "linear_width": 0.0}
            _apply(session, **changes)


def choose_split(session: Session, split: Split) -> None:
    """With a first guess at the group or the date, which the user can then change."""
    with _editing(session, "split") as (old, table):
        group, after = old.group, old.after
        if split == "group" and group is None:
            others = [i for i in range(len(table.columns)) if i not in old.targets]
            labelled = [i for i in others if len(table.columns[i].labels) > 1]
            group = (labelled or others or [0])[0]
        if split == "after" and after is None:
            dates = table.columns[time_column(table) or 0].values
            after = float(np.nanquantile(dates, 0.8, method="lower"))
        _apply(session, split=split, group=group, after=after)


def exclude_rows(session: Session, rows: Iterable[int], *, excluded: bool = True) -> None:
    with _editing(session, "excluded", "outliers") as (old, _):
        before, rows = set(old.excluded), {int(row) for row in rows}
        changes: dict[str, Any] = {
            "excluded": tuple(sorted(before | rows if excluded else before - rows))
        }
        if not excluded and rows & set(old.outliers):
            changes |= {"outliers": tuple(sorted(set(old.outliers) - rows)), "keep_outliers": True}
        _apply(session, **changes)


def bring_back_rows(session: Session) -> None:
    """All that the user or auto fit left out."""
    with _editing(session, "excluded", "outliers") as (old, _):
        _apply(
            session, excluded=(), outliers=(), keep_outliers=old.keep_outliers or bool(old.outliers)
        )


@contextmanager
def _editing(session: Session, *asked: str) -> Iterator[tuple[DataSettings, Table]]:
    if isinstance(session.run.state.function, Formula):
        asked = *asked, "categorical"  # it only follows the groups
    with session.transaction(Message("Change the data"), asked=asked):
        yield session.run.dataset.settings, session.source.table


def _apply(session: Session, **changes: Any) -> None:
    """Other rows or scaling keep the function. Anything else starts afresh, since weights that
    had seen the newly held-out rows would flatter their score. A formula is always fitted anew."""
    run, old = session.run, session.dataset
    function, training = run.state.function, run.state.training
    if isinstance(function, Formula):
        formula_edits.follow_data(session, function, changes)
        return
    keeps = (
        changes.keys() <= {"excluded", "outliers", "keep_outliers", "scale"} and not run.untrained
    )
    terms = old.encoding.terms if keeps else ()
    if changes.get("targets", old.settings.targets) != old.settings.targets:
        changes["threshold"] = 0.5
    new = prepare(old.table, replace(old.settings, **changes), terms=terms)
    if keeps and _features(new) == _features(old):
        model = run.model.converted_to(new.encoding)
        start = Start("run", preset=run.start.preset)
        session.begin(new, State(model.function, training, model.theta), start)
        return

    if function == suggest_network(old) and old.x.shape[1] != new.x.shape[1]:
        function = suggest_network(new)
    if new.encoding.task != old.encoding.task:
        usual = suggest_training(new)
        solved = OPTIMIZERS[training.optimizer].second_order
        optimizer = usual.optimizer if solved else training.optimizer
        training = replace(training, loss=usual.loss, optimizer=optimizer, stop_at_rmse=0.0)
    training = following(training, (old, run.state.function), (new, function))
    session.start_afresh(new, function, training)


def _usual_data(table: Table, targets: tuple[int, ...], lags: int) -> DataSettings:
    """A computed column is an input only by the user's choice."""
    usual = suggest_data(table, targets, lags=lags)
    return replace(usual, inputs=tuple(i for i in usual.inputs if not table.columns[i].formula))


def _has_usual_inputs(settings: DataSettings, table: Table) -> bool:
    return settings.inputs == _usual_data(table, settings.targets, settings.lags).inputs


def _features(dataset: Dataset) -> tuple[list[str], tuple[str, ...]]:
    return dataset.encoding.input_names, dataset.encoding.classes


def _assign(session: Session, chosen: set[int], inputs: set[int]) -> None:
    """A chosen target gives up that role, unless there would be nothing left to predict."""
    old = session.run.dataset.settings
    targets = tuple(i for i in old.targets if i not in chosen) or old.targets
    inputs -= set(targets)
    if (targets, inputs) != (old.targets, set(old.inputs)):
        _apply(session, targets=targets, inputs=tuple(sorted(inputs)))
