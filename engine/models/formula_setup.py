"""From a table and a typed formula to what trains: which names are columns, and which unknown."""

import math
import re
from collections.abc import Collection, Mapping
from difflib import SequenceMatcher

import numpy as np
from msgspec.structs import replace

from ..data.dataset import Dataset, prepare
from ..data.encoding import known_values
from ..data.expressions import Expression, plain_name, quoted, symbols
from ..data.table import DAY, Table
from ..settings import DataSettings
from ..text import Message, UserError, first_few
from .curves import Curve
from .formula import Formula, Parameter, no_such_parameter

ParameterBounds = tuple[float | None, float | None]
FAR = 20  # times their range from zero, as years are


def prepare_formula(
    table: Table,
    settings: DataSettings,
    source: str | Curve,
    *,
    initial: Mapping[str, float] | None = None,
    bounds: Mapping[str, ParameterBounds] | None = None,
    fixed: Mapping[str, float] | None = None,
    by: int | None = None,
    shared: Collection[str] = (),
) -> tuple[Dataset, Formula]:
    """The columns that the formula names become the inputs, unscaled, with `by` as the groups.

    Rows that lack one of them are left out, since a value filled in would bend the fit.
    `training.multistart.search` then finds where to start.
    """
    table.require((*settings.targets, *settings.inputs, by or 0))
    initial, fixed = _by_plain_name(initial), _by_plain_name(fixed)
    bounds, shared = _by_plain_name(bounds), [plain_name(name) for name in shared]
    mentioned = [*initial, *bounds, *fixed, *shared]
    if shared and by is None:
        raise UserError("Parameters can be shared only between groups. Choose a group column.")
    if isinstance(source, Curve):
        columns = {"x": _only_input(table, settings, by)}
    else:
        titles = table.positions
        expression = Expression(source, *titles, unknowns=True)
        if expression.target in titles:
            settings = replace(settings, targets=(titles[expression.target],))
        columns = _columns(expression, table, settings, by, mentioned)
    dataset = prepare(table, formula_settings(table, settings, list(columns.values()), by))
    variables = {symbol: table.title(i) for symbol, i in columns.items()}
    formula = formula_for(dataset, source, variables)
    names = tuple(one.name for one in formula.unknowns)
    for name in mentioned:
        if name not in names:
            raise no_such_parameter(name, names)
    unknowns = tuple(
        Parameter(
            one.name,
            initial.get(one.name),
            fixed.get(one.name),
            *_stored(bounds.get(one.name, one.bounds)),
            shared=one.name in shared,
        )
        for one in formula.unknowns
    )
    formula = replace(formula, unknowns=unknowns)
    formula.require_fittable(dataset)
    return dataset, formula


def formula_for(
    dataset: Dataset, source: str | Curve, variables: Mapping[str, str] | None = None
) -> Formula:
    """For a dataset with `formula_settings`. Unless `variables` gives each symbol's input, inputs
    go by their own names, and a named curve's x is the first."""
    inputs = dataset.encoding.inputs
    by = next((one.title for one in inputs if one.categories), "")
    text, key, positive = str(source), "", set()
    if isinstance(source, Curve):
        variables = variables or {"x": inputs[0].title}
        text = _from_first_row(source, dataset, dataset.table.positions[variables["x"]])
        key, positive = source.key, set(source.positive)
    variables = variables or {one.title: one.title for one in inputs}
    names = dict.fromkeys(symbols(Expression(text, *variables, unknowns=True).tree))
    unknowns = [name for name in names if name not in variables]
    return Formula(
        text,
        tuple((name, variables[name]) for name in names if name in variables),
        tuple(Parameter(name, lower=0.0 if name in positive else None) for name in unknowns),
        tuple(dataset.encoding.input_names),
        by,
        key,
    ).adapted_to(dataset.encoding)


def _from_first_row(curve: Curve, dataset: Dataset, position: int) -> str:
    """Its formula, with x counted from its least value if it is a date, or if a*exp(k*x) would
    overflow so far from zero. Dates that span days count in days."""
    values, is_date = (
        dataset.known_values(position, dataset.used),
        dataset.table.columns[position].kind == "date",
    )
    low, span = float(values.min()), float(np.ptp(values))
    if not (is_date or (low > FAR * span and re.search(r"a\d?\*exp\(-?k\d?\*x\)", curve.formula))):
        return curve.formula
    counted = f"(x {'-' if low >= 0 else '+'} {str(abs(low)).removesuffix('.0')})"
    counted = f"({counted}/{DAY})" if is_date and span > 2 * DAY else counted
    return re.sub(r"\bx\b", counted, curve.formula)


def _by_plain_name(given: Mapping | None) -> dict:
    return {plain_name(name): value for name, value in (given or {}).items()}


def _stored(bounds: ParameterBounds) -> ParameterBounds:
    """A file cannot hold ∞."""
    lower, upper = bounds
    return None if lower == -math.inf else lower, None if upper == math.inf else upper


def formula_settings(
    table: Table, settings: DataSettings, inputs: list[int], by: int | None
) -> DataSettings:
    """For any formula of these inputs."""
    if len(settings.targets) != 1 or table.columns[settings.targets[0]].labels:
        raise UserError("A formula predicts one column of numbers.")
    groups = () if by is None else (by,)
    if by is not None and by in (*inputs, *settings.targets):
        raise UserError(
            "“{name}” cannot be both the groups and a part of the formula.",
            name=table.title(by),
        )
    used = tuple(dict.fromkeys((*inputs, *groups)))
    values = [known_values(table, settings, i) for i in used]
    incomplete = np.flatnonzero(np.isnan(values).any(axis=0)).tolist()
    return replace(
        settings,
        inputs=used,
        task="regression",
        lags=0,
        scale=False,
        log=tuple(i for i in settings.log if i in settings.targets),
        categorical=groups,
        excluded=tuple(sorted({*settings.excluded, *incomplete})),
    )


def _numeric_inputs(table: Table, settings: DataSettings, by: int | None) -> list[int]:
    others = by, settings.sigma, settings.weights, *settings.targets
    return [i for i in settings.inputs if i not in others and not table.columns[i].labels]


def _only_input(table: Table, settings: DataSettings, by: int | None) -> int:
    """A column that counts the rows is no input by default, but will do if there is no other."""
    every = replace(settings, inputs=tuple(range(len(table.columns))))
    inputs = _numeric_inputs(table, settings, by) or _numeric_inputs(table, every, by)
    if len(inputs) != 1:
        raise UserError(
            "x stands for the one input, and there are {count}: {names}. Choose one.",
            count=len(inputs),
            names=first_few([table.title(i) for i in inputs], 20) or "–",
        )
    return inputs[0]


def _columns(
    expression: Expression,
    table: Table,
    settings: DataSettings,
    by: int | None,
    parameters: Collection[str],
) -> dict[str, int]:
    """The symbols that stand for a column, and its position."""
    titles = table.positions
    names = list(dict.fromkeys(symbols(expression.tree)))
    columns = {name: titles[name] for name in names if name in titles}
    for name, i in columns.items():
        if i in settings.targets:
            problem = Message(
                "“{name}” is the column to predict, so the formula cannot use it.", name=name
            )
            raise expression.error(problem, name)
        if table.columns[i].labels:
            problem = Message(
                "“{name}” holds text. A formula can only have it as its groups.", name=name
            )
            raise expression.error(problem, name)
    numeric = [title for title, i in titles.items() if not table.columns[i].labels]
    usable = [title for title in numeric if titles[title] not in (*settings.targets, by)]
    unsure = [name for name in names if name not in columns and name not in parameters]
    if not columns and "x" in unsure and "X" not in usable:
        columns = {"x": _only_input(table, settings, by)}
    elif not columns:  # t will do for t_min, or for “t (s)”
        stems = {name: [one for one in usable if _stem(one) == name] for name in unsure}
        columns = {name: titles[found[0]] for name, found in stems.items() if len(found) == 1}
    for name in (name for name in unsure if name not in columns):
        for title in usable:
            if _is_like(name, title, titles[title] in columns.values()):
                problem = Message(
                    "There is no column “{name}”. Did you mean {column}? If it is a parameter, "
                    "rename it or give it a starting value.",
                    name=name,
                    column=quoted(title),
                )
                raise expression.error(problem, name)
    if not columns:
        raise UserError(
            "The formula names no column. Use one of {names}.",
            names=first_few([quoted(title) for title in usable], 20),
        )
    return columns


def _stem(title: str) -> str:
    """A column's name without what may be its unit."""
    return plain_name(re.split(r"\s*[_(\[/]", title)[0])


def _is_like(name: str, title: str, is_used: bool) -> bool:
    """Whether a name was probably meant as this column. Beside t, T and t0 are parameters."""
    typed, whole = name.casefold(), plain_name(title).casefold()
    for meant in (whole, _stem(title).casefold()):
        if typed == meant and (len(typed) > 2 or not is_used) and (meant == whole or not is_used):
            return True
        if min(len(typed), len(meant)) > 3 and not (is_used and meant in typed):
            swapped = sorted(typed) == sorted(meant)
            if swapped or SequenceMatcher(None, typed, meant).ratio() >= 0.8:
                return True
    return False
