"""Computed columns: a formula of the table's other columns, appended to it.

As an input, one becomes a `Term` of the columns behind it, so that a model and its exports are
given those and compute the rest themselves.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, islice
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..settings import DataSettings
from ..text import Message, UserError
from .encoding import Term, Variable, placed, without_codes
from .expressions import Expression, Node, as_text, quoted, substitute, symbols
from .missing import unmistakable_codes
from .table import Column, Table

ROW = "row"  # the row's number from 1, unless a column has this name
MAX_OFFERED = 12  # inputs, of which there are 66 products


class ComputedInput(NamedTuple):
    """A usual computed input, which the table may have already."""

    text: str  # as it is typeset
    name: str
    formula: str
    position: int | None


def computed_inputs(table: Table, inputs: Iterable[Variable]) -> list[ComputedInput]:
    """The square and the sine of each input that is a number, and the product of each two."""
    trees = _trees(table)
    varied = (one for one in inputs if one.kind == "number" and _has_three_values(one, table))
    names = (table.title(one.position(table) or 0) for one in varied)
    numbers = list(islice((name for name in names if name not in trees), MAX_OFFERED))
    existing = {tree: table.positions[name] for name, tree in trees.items()}
    found = []
    for text, formula, count in (
        ("{}²", "{}^2", 1),
        ("{}·{}", "{}*{}", 2),
        ("sin {}", "sin({})", 1),
    ):
        for titles in combinations(numbers, count):
            name, typed = formula.format(*titles), formula.format(*map(quoted, titles))
            position = existing.get(Expression(typed, *titles).tree)
            if position is not None or name.casefold() not in table.namesakes:
                found.append(ComputedInput(text.format(*titles), name, typed, position))
    return found


def _has_three_values(variable: Variable, table: Table) -> bool:
    """Any function of two values is a line, and so adds nothing."""
    values = variable.column(table).values
    return bool(((values > variable.low) & (values < variable.high)).any())


def with_column(table: Table, name: str, formula: str) -> Table:
    """It must have a value wherever the columns that it reads do."""
    name = name.strip()
    if not name:
        raise UserError("Give the new column a name.")
    if name.casefold() in table.namesakes:
        raise UserError("{table} already has a column named “{name}”.", table=table.name, name=name)
    expression, values, complete = _compute(table, formula)
    if len(undefined := np.flatnonzero(complete & np.isnan(values))):
        problem = Message("This has no value on line {line}.", line=table.lines[undefined[0]])
        raise expression.error(problem, expression.tree)
    return _appended(table, name, formula, values)


def with_columns(table: Table, computed: Iterable[tuple[str, str]]) -> Table:
    """A model's computed columns, as far as another table lacks them and can give them."""
    for name, formula in computed:
        if name.casefold() not in table.namesakes:
            with suppress(UserError):
                table = _appended(table, name, formula, _compute(table, formula)[1])
    return table


def definitions(table: Table) -> tuple[tuple[str, str], ...]:
    return tuple((column.name, column.formula) for column in table.columns if column.formula)


def _appended(table: Table, name: str, formula: str, values: Array) -> Table:
    return replace(table, columns=(*table.columns, Column(name, "number", values, formula=formula)))


def _compute(table: Table, formula: str) -> tuple[Expression, Array, Array]:
    """The values, with NaN where there is none, and which rows have all that the formula reads."""
    positions = table.positions
    expression = Expression(formula, *positions, ROW)
    given = {ROW: np.arange(1.0, table.rows + 1)}
    for name in set(symbols(expression.tree)) & positions.keys():
        column = table.columns[positions[name]]
        if column.labels:
            problem = Message("“{name}” holds text, not numbers.", name=name)
            raise expression.error(problem, name)
        codes = tuple(code for _, code in unmistakable_codes(replace(table, columns=(column,))))
        given[name] = without_codes(column.values, codes)
    values = expression(**given)
    complete = ~np.isnan(np.sum([0 * one for one in given.values()], axis=0))
    return expression, np.where(complete & np.isfinite(values), values, np.nan), complete


def term_trees(table: Table, settings: DataSettings) -> dict[int, Node]:
    """The computed inputs that can be terms, each as a tree over the titles of the file's columns.

    The others stay inputs of their own: those that count rows, are lagged or are categories.
    """
    trees, found = {} if settings.lags else _trees(table), {}
    for i in (i for i in settings.inputs if table.title(i) in trees):
        if related(table, i, settings.targets):
            raise UserError(
                "“{name}” is computed from the target, so it cannot be an input.",
                name=table.title(i),
            )
        sources = {table.positions.get(name) for name in symbols(trees[table.title(i)])}
        if sources and not {i, *sources} & {None, *settings.categorical}:
            found[i] = trees[table.title(i)]
    return found


def _trees(table: Table) -> dict[str, Node]:
    """Each computed column, in terms of the file's own."""
    trees: dict[str, Node] = {}
    for name, formula in definitions(table):
        trees[name] = substitute(Expression(formula, *table.positions, ROW).tree, trees)
    return trees


def source_columns(table: Table, settings: DataSettings, trees: dict[int, Node]) -> tuple[int, ...]:
    """The inputs, with each of `trees` replaced by the columns that it reads. If that adds any,
    all take the table's order, so that a plot keeps its axes when only x² is left of x."""
    behind = {table.positions[name] for tree in trees.values() for name in symbols(tree)}
    own = dict.fromkeys(i for i in settings.inputs if i not in trees)
    return tuple(own if behind <= own.keys() else sorted({*own, *behind}))


def as_terms(
    table: Table, settings: DataSettings, trees: dict[int, Node], inputs: tuple[Variable, ...]
) -> tuple[tuple[Term, ...], tuple[int, ...]]:
    """`Encoding.terms` and `Encoding.dropped`, for these variables of the source columns."""
    if not trees:
        return (), ()
    features = {one.title: place.start for one, place in placed(inputs)}
    renamed = {title: f"x{feature + 1}" for title, feature in features.items()}
    terms = (Term(table.title(i), as_text(substitute(tree, renamed))) for i, tree in trees.items())
    chosen = {table.title(i) for i in settings.inputs}
    return tuple(terms), tuple(place for title, place in features.items() if title not in chosen)


def related(table: Table, position: int, targets: tuple[int, ...]) -> bool:
    """Whether a column is one of the targets, or one of the two is computed from the other."""
    trees, title = _trees(table), table.title(position)

    def reads(one: str, other: str) -> bool:
        return one == other or other in symbols(trees.get(one, 0.0))

    return any(reads(title, t) or reads(t, title) for t in map(table.title, targets))
