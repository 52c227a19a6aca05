"""Making a formula the model, changing it, and going back to a network.

A change is worked out on values alone, so its search can run on another thread and be given up.
Only `use_formula` alters the session.
"""

import dataclasses
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

import numpy as np
from msgspec.structs import replace

from ..arrays import Array, sample
from ..data.dataset import Dataset, prepare
from ..data.table import Column
from ..models.curves import Curve, curves
from ..models.fitted import Start
from ..models.formula import MAX_GROUPS, Formula, Parameter, no_such_parameter
from ..models.formula_setup import formula_for, formula_settings, prepare_formula
from ..models.function import Function
from ..settings import DataSettings, TrainingSettings
from ..text import Message, UserError
from ..training.defaults import (
    formula_rate,
    formula_training,
    network_dataset,
    suggest_network,
    suggest_training,
    users_settings,
)
from ..training.levenberg_marquardt import FACTORS
from ..training.multistart import JUDGING_ROWS, THOROUGH, search
from ..training.optimizers import OPTIMIZERS
from ..training.separable import LeastSquares
from ..training.state import State
from .runs import archived
from .session import Session

FormulaSetup: TypeAlias = tuple[Dataset, Formula]
Change: TypeAlias = Callable[[Dataset, Function], FormulaSetup]

USUAL_GROUPS = 6  # a network's one input of so few labels becomes a formula's groups
REFIT = dataclasses.replace(THOROUGH, rounds=3, last_rows=JUDGING_ROWS, last_steps=60)
SETTLING_UPDATES, SETTLING_WORK = 1000, 2e9  # after a search; the second is in multiplications

# Changes


def with_source(dataset: Dataset, function: Function, source: str | Curve) -> FormulaSetup:
    """Typed text keeps what the user said about any parameter that is still in it."""
    table, settings = dataset.table, users_settings(dataset, function)
    labelled, numbers = _inputs_by_kind(dataset, settings)
    if isinstance(function, Formula):
        by = next(iter(labelled), None)
    else:
        few = [one for one in dataset.encoding.inputs if 0 < len(one.categories) <= USUAL_GROUPS]
        by = labelled[0] if len(labelled) == len(few) == 1 else None
        settings = replace(settings, validation=0.0)
    dataset, formula = prepare_formula(table, replace(settings, inputs=numbers[:1]), source, by=by)
    if isinstance(function, Formula) and not isinstance(source, Curve):
        own = curves()[function.curve].positive if function.curve in curves() else ()
        said = {
            one.name: replace(one, lower=None) if one.name in own and one.lower == 0 else one
            for one in function.unknowns
        }
        unknowns = tuple(said.get(one.name, one) for one in formula.unknowns)
        if any(one.fixed is None for one in unknowns):
            formula = _with_unknowns(formula, unknowns)
    return dataset, formula


def with_parameter(dataset: Dataset, function: Function, name: str, **changes: Any) -> FormulaSetup:
    """The changes are to the fields of its `Parameter`."""
    formula = as_formula(function)
    names = tuple(one.name for one in formula.unknowns)
    if name not in names:
        raise no_such_parameter(name, names)
    unknowns = (replace(one, **changes) if one.name == name else one for one in formula.unknowns)
    return dataset, _with_unknowns(formula, tuple(unknowns))


def with_groups(dataset: Dataset, function: Function, by: int | None) -> FormulaSetup:
    formula = as_formula(function)
    return _on_columns(
        dataset, formula, users_settings(dataset, function), columns_of(dataset, formula), by
    )


def with_x(dataset: Dataset, function: Function, column: int) -> FormulaSetup:
    """Have the formula's x stand for another column."""
    formula = as_formula(function)
    settings, by = users_settings(dataset, function), group_column(dataset, formula)
    return _on_columns(dataset, formula, settings, {"x": column}, by)


def with_data(dataset: Dataset, formula: Formula, changes: dict[str, Any]) -> FormulaSetup:
    """The formula under other data settings. Those that it cannot work with are refused."""
    table, old = dataset.table, users_settings(dataset, formula)
    new = replace(old, **changes)
    if new.task != "regression":
        raise UserError("A formula predicts a number. For classes, switch to a network.")
    if new.lags:
        raise UserError("A formula reads only its own row. For previous rows, switch to a network.")
    if new.scale:
        raise UserError("A formula works in the data's own units, so its data is never scaled.")
    if logs := set(new.log) - set(old.log) - set(new.targets):
        raise UserError(
            "A formula takes its inputs as they are. For a log scale, write ln(…) around “{name}”.",
            name=table.title(min(logs)),
        )
    columns, by = columns_of(dataset, formula), group_column(dataset, formula)
    if new.targets != old.targets:
        if formula.expression.target:
            raise UserError("The formula names what it predicts. Change the name before its =.")
        if has_free_x(formula) and columns["x"] in new.targets:
            columns = {"x": old.targets[0]}
        return _on_columns(dataset, formula, new, columns, None if by in new.targets else by)
    labelled, numbers = _inputs_by_kind(dataset, new)
    added = [i for i in numbers if i not in columns.values() and i not in (new.sigma, new.weights)]
    if added and has_free_x(formula):
        columns = {"x": added[0]}
    elif other := added or [i for i in columns.values() if i not in numbers]:
        raise UserError(
            "The formula decides which numbers are inputs. Edit it to add or remove “{name}”.",
            name=table.title(other[0]),
        )
    by = next((i for i in labelled if i != by), by if by in labelled else None)
    return _on_columns(dataset, formula, new, columns, by)


def as_formula(function: Function) -> Formula:
    if not isinstance(function, Formula):
        raise UserError("This applies only to a formula.")
    return function


def has_free_x(formula: Formula) -> bool:
    """Whether its one input is called x, which any column can then be."""
    if [symbol for symbol, _ in formula.variables] != ["x"]:
        return False
    return bool(formula.curve) or formula.variables[0][1] != "x"


def columns_of(dataset: Dataset, formula: Formula) -> dict[str, int]:
    """The position of the column that each symbol stands for."""
    positions = _positions(dataset)
    return {symbol: positions[title] for symbol, title in formula.variables}


def group_column(dataset: Dataset, formula: Formula) -> int | None:
    return _positions(dataset).get(formula.by)


def possible_groups(dataset: Dataset, formula: Formula) -> list[int]:
    """The columns of labels, and those of a few whole numbers, that have no other role."""
    data = dataset.settings
    taken = {*data.targets, data.sigma, data.weights, *columns_of(dataset, formula).values()}

    def suits(column: Column) -> bool:
        if column.labels:
            return 1 < len(column.labels) <= MAX_GROUPS
        values = np.unique(sample(column.values, 2000))
        few = 1 < len(values) <= min(2 * USUAL_GROUPS, len(column.values) / 3)
        return column.kind == "number" and few and not (values % 1 > 0).any()

    columns = enumerate(dataset.table.columns)
    return [i for i, one in columns if i not in taken and (i in data.inputs or suits(one))]


def _positions(dataset: Dataset) -> dict[str, int]:
    """By their titles. A computed column is a term of the encoding, and not among its inputs."""
    table = dataset.table
    computed = {table.title(i): i for i, one in enumerate(table.columns) if one.formula}
    return computed | {one.title: one.position(table) or 0 for one in dataset.encoding.inputs}


def _inputs_by_kind(dataset: Dataset, settings: DataSettings) -> tuple[list[int], tuple[int, ...]]:
    """Those of labels, and those of numbers."""
    columns = dataset.table.columns
    labelled = [i for i in settings.inputs if columns[i].labels or i in settings.categorical]
    return labelled, tuple(i for i in settings.inputs if i not in labelled)


def _with_unknowns(formula: Formula, unknowns: tuple[Parameter, ...]) -> Formula:
    return replace(formula, unknowns=unknowns, start=(), units=(), best=())


def _on_columns(
    before: Dataset, formula: Formula, data: DataSettings, columns: dict[str, int], by: int | None
) -> FormulaSetup:
    table = before.table
    for i in set(columns.values()) & {*data.targets, data.sigma, data.weights}:
        raise UserError(
            "“{name}” is an input of the formula, so it cannot have another role.",
            name=table.title(i),
        )
    dataset = prepare(table, formula_settings(table, data, list(columns.values()), by))
    variables = {name: table.title(i) for name, i in columns.items()}
    moved = formula.curve in curves() and variables != dict(formula.variables)  # x has its origin
    fresh = formula_for(dataset, curves()[formula.curve] if moved else formula.text, variables)
    fresh = replace(_with_unknowns(fresh, formula.unknowns), curve=formula.curve)
    if (fresh.names, fresh.variables) == (formula.names, formula.variables):
        fresh = replace(fresh, start=formula.start)  # the search tries it too
    return dataset, fresh


# Fitting


def solve(
    dataset: Dataset,
    function: Function,
    changes: Iterable[Change],
    progress: Callable[[float], None] = lambda _: None,
) -> FormulaSetup:
    """The changes in turn, and the search for the best parameters. `progress` may raise."""
    for change in changes:
        dataset, function = change(dataset, function)
    formula = search(dataset, _checked(dataset, as_formula(function)), progress)
    return dataset, replace(formula, best=formula.start)


def use_formula(
    session: Session, before: Dataset, setup: FormulaSetup, asked: Iterable[str] = ()
) -> None:
    """Make what `solve` found the model, unless the data has changed meanwhile."""
    reordered = set(before.settings.inputs) == set(setup[0].settings.inputs)
    asked = ["function", "categorical", *["inputs"] * reordered, *asked]
    with session.transaction(Message("Change the formula"), asked=asked):
        if session.dataset is before:
            _begin(session, *setup)


def follow_data(session: Session, formula: Formula, changes: dict[str, Any]) -> None:
    """Within an edit of the data."""
    dataset, formula = with_data(session.dataset, formula, changes)
    if dataset.settings != session.dataset.settings:
        _begin(session, dataset, refitted(dataset, formula))


def follow_training(session: Session, changes: dict[str, Any], name: Message) -> None:
    """Within an edit of the training. Levenberg-Marquardt was never the user's own choice, so it
    gives way to a loss that it cannot lower."""
    run, old = session.run, session.run.state.training
    training = replace(old, **changes)
    if "loss" in changes and training.loss not in FACTORS and old.optimizer == "lm":
        training = replace(training, optimizer="adam")
    if "learning_rate" not in changes:
        training = _suited(training, (run.dataset, old), run.dataset)
    if run.untrained and training.seed != old.seed:
        _start_at_guess(session, as_formula(run.state.function), training)
    else:
        run.edit(run.state.with_training(training), name)


def start_poorly(session: Session, formula: Formula, *, new_seed: bool) -> None:
    """Within a reset."""
    run, training = session.run, session.run.state.training
    if any(past.automatic and past.state.training == training for past in session.runs):
        training = replace(formula_training(run.dataset), seed=training.seed)
    _start_at_guess(
        session, formula, replace(training, seed=training.next_seed) if new_seed else training
    )
    session.pause()


def refitted(dataset: Dataset, formula: Formula) -> Formula:
    """For an edit of the data, which has to wait for it: so the search is a short one."""
    found = search(dataset, _checked(dataset, formula), effort=REFIT)
    if formula.start:  # a longer search found these, and they may still lead to the better fit
        problem = LeastSquares.of(dataset, found, sample(dataset.train, JUDGING_ROWS))
        with np.errstate(all="ignore"):
            ends, costs = problem.descend(np.array([found.start, formula.start]), REFIT.last_steps)
        if costs[1] < 0.999 * costs[0] - problem.rounding:
            found = replace(found, start=tuple(ends[1].tolist()))
    return replace(found, best=found.start)


def _checked(dataset: Dataset, formula: Formula) -> Formula:
    formula.require_fittable(dataset)
    return replace(formula, unknowns=tuple(replace(one, initial=None) for one in formula.unknowns))


def _begin(session: Session, dataset: Dataset, formula: Formula) -> None:
    session.start_afresh(dataset, formula, training_for(session, dataset))
    settle(session)


def training_for(session: Session, dataset: Dataset) -> TrainingSettings:
    state = session.run.state
    if isinstance(state.function, Formula):
        return _suited(state.training, (session.dataset, state.training), dataset)
    return formula_training(dataset)


def settle(session: Session) -> None:
    """From the least squares that a search has found, on to the minimum of the run's own loss."""
    session.pause()
    run, training = session.run, session.run.state.training
    if OPTIMIZERS[training.optimizer].second_order or training.loss not in FACTORS:
        affordable = SETTLING_WORK // (run.state.function.cost * run.trainer.batches.size)
        run.train(min(max(affordable, 3), SETTLING_UPDATES))
        session.runs = archived(session.runs, run)
    else:  # gradient descent would only shake it off that minimum
        run.start = Start("run")


def _suited(
    training: TrainingSettings, before: tuple[Dataset, TrainingSettings], dataset: Dataset
) -> TrainingSettings:
    """A rate that the user left as suggested follows the data, the optimiser and the loss."""
    if training.learning_rate != formula_rate(*before):
        return training
    return replace(training, learning_rate=formula_rate(dataset, training))


def _start_at_guess(session: Session, formula: Formula, training: TrainingSettings) -> None:
    dataset = session.dataset
    session.begin(dataset, State(formula, training, _poor_guess(dataset, formula, training)))


def _poor_guess(dataset: Dataset, formula: Formula, training: TrainingSettings) -> Array:
    """The seed's θ to descend from: well off the best fit, but not lost beyond its valley."""
    from ..analysis.surface.landscape import LossLandscape

    landscape = LossLandscape(dataset, formula, formula_training(dataset), dataset.train)
    best, random = landscape.centre, np.random.default_rng(training.seed)
    move = random.choice([-1, 1], len(best)) * random.uniform(0.5, 1, len(best)) * landscape.reach
    tolerable = landscape.loss_and_gradient(best)[0] + 1.5 * landscape.spread**2
    lower, upper = formula.bounds / formula.unit
    for _ in range(60):
        theta = (best + move).clip((best + lower) / 2, (best + upper) / 2)
        loss, g = landscape.loss_and_gradient(theta)
        if loss < tolerable and np.isfinite(g).all():
            return theta
        move *= 0.7
    return best


def go_to_best(session: Session) -> None:
    """Back to the least squares, after a poor guess."""
    with session.transaction(Message("Go to the best fit"), asked=()):
        dataset, state = session.dataset, session.run.state
        training = replace(formula_training(dataset), seed=state.training.seed)
        session.start_afresh(dataset, refitted(dataset, as_formula(state.function)), training)
        settle(session)


def use_network(session: Session) -> None:
    with session.transaction(Message("Switch to a network"), asked=["function"]):
        if isinstance(function := session.run.state.function, Formula):
            dataset = network_dataset(session.dataset, function)
            network = suggest_network(dataset)
            session.start_afresh(dataset, network, suggest_training(dataset, function=network))
