"""How columns become a function's inputs and outputs, as learnt from the training rows."""

from functools import lru_cache
from typing import Literal

import numpy as np
from msgspec.structs import replace

from ..arrays import Array, Rows
from ..settings import DataSettings, Task, Value
from ..text import UserError
from .expressions import Expression, Node, evaluate, symbols
from .labels import Labels
from .table import Column, Kind, Notation, Table, title

CalendarPart = Literal["month", "quarter", "day", "hour", "clock"]


class Variable(Value, omit_defaults=True):
    """A column as a model knows it. A category takes one 0/1 feature per label; the rest, one."""

    name: str
    kind: Kind = "number"
    occurrence: int = 0  # among the columns of this name
    unit: str = ""
    categories: tuple[str, ...] = ()
    lag: int = 0  # the value comes from so many rows earlier
    missing_codes: tuple[float, ...] = ()
    low: float = 0.0  # the range of the training rows
    high: float = 0.0
    exact_case: bool = False  # the data also had this name in another case, as with id and ID
    notation: Notation | None = None  # None in a model of version 1

    @property
    def width(self) -> int:
        return len(self.categories) or 1

    @property
    def key(self) -> tuple[str, int]:
        """The same for all the lags of one column."""
        return self.name, self.occurrence

    @property
    def title(self) -> str:
        return title(self.name, self.occurrence) + (f"[t-{self.lag}]" if self.lag else "")

    @property
    def feature_names(self) -> list[str]:
        return [f"{self.title}={label}" for label in self.categories] or [self.title]

    def position(self, table: Table) -> int | None:
        """Where a table has this column, matched by name and occurrence."""
        alike = table.namesakes.get(self.name.casefold(), [])
        same = [one for one in alike if one.name == self.name]
        found = same if same or self.exact_case else alike
        return table.columns.index(found[self.occurrence]) if found[self.occurrence :] else None

    def column(self, table: Table) -> Column:
        position = self.position(table)
        if position is None:
            raise UserError(
                "{table} has no column named “{name}”, which the model needs.",
                table=table.name,
                name=title(self.name, self.occurrence),
            )
        return table.columns[position]

    def values(self, table: Table) -> Array:
        """One value a row: a number, or an index into `categories`. NaN if missing or unseen."""
        column = self.column(table)
        values = without_codes(column.values, () if column.labels else self.missing_codes)
        if self.categories:
            return Labels(self.categories).indices(column, values)
        if column.kind not in (self.kind, "empty"):
            raise UserError(
                "The column “{name}” of {table} holds another kind of value than the model was "
                "trained on, such as “{cell}”.",
                name=self.name,
                table=table.name,
                cell=column.cell(int(np.isnan(column.values).argmin())),
            )
        return values

    def spread_out(self, values: Array) -> Array:
        """Values as features: (rows,) → (rows, width)."""
        if not self.categories:
            return values[:, None]
        return np.where(np.isnan(values)[:, None], np.nan, values[:, None] == np.arange(self.width))


def variable_of(table: Table, settings: DataSettings, position: int) -> Variable:
    """A column, as yet without its range or its categories."""
    column = table.columns[position]
    twin = any(one.name != column.name for one in table.namesakes[column.name.casefold()])
    return Variable(
        column.name,
        column.kind,
        table.occurrences[position],
        column.unit,
        missing_codes=settings.codes_of(position),
        exact_case=twin,
        notation=column.notation,
    )


class Timeline(Value, omit_defaults=True):
    """How the rows of a series lie along its time."""

    parts: tuple[
        tuple[CalendarPart, Variable], ...
    ] = ()  # these complete a time that is a year or a day
    series: tuple[Variable, ...] = ()  # the columns that tell several series apart
    step: float = 0.0  # from one row's time to the next; 0 if each row is a step, whenever it comes
    months: bool = False  # the step counts calendar months
    phases: tuple[int, ...] = ()  # the steps of a week from Thursday, if not all of them have rows
    season: int = 0  # in steps


class Scaling(Value, omit_defaults=True):
    """scaled = (value − centre) / spread, column by column.

    A column with a linear width is on a log-like scale: asinh(value / width) stands in for its
    value. That is a logarithm far above the width, and is defined at zero and below too.
    """

    centre: tuple[float, ...]
    spread: tuple[float, ...]
    linear_width: tuple[float, ...] = ()  # 0 for a plain column; empty if all are

    @classmethod
    def none(cls, width: int) -> "Scaling":
        return cls((0.0,) * width, (1.0,) * width)

    @classmethod
    def logarithmic(cls, *linear_width: float) -> "Scaling":
        """The log-like scales alone, with one width for each column."""
        return cls((0.0,) * len(linear_width), (1.0,) * len(linear_width), linear_width)

    def unstandardized(self) -> "Scaling":
        """Without its centres and spreads."""
        return replace(Scaling.none(len(self.centre)), linear_width=self.linear_width)

    def apply(self, values: Array) -> Array:
        if any(widths := self.linear_width):
            values = np.where(widths, np.arcsinh(values / np.where(widths, widths, 1)), values)
        return (values - np.array(self.centre)) / np.array(self.spread)

    def undo(self, scaled: Array) -> Array:
        values = scaled * np.array(self.spread) + np.array(self.centre)
        if any(widths := self.linear_width):
            values = np.where(widths, np.sinh(np.where(widths, values, 0)) * widths, values)
        return values

    def inverse(self) -> "Scaling":
        """Of the centre and the spread alone."""
        centre, spread = np.array(self.centre), np.array(self.spread)
        return Scaling(tuple(-centre / spread), tuple(1 / spread))


class Term(Value):
    """An input of the function that is computed from the features, which it calls x1, x2, …"""

    name: str
    expression: str

    def tree(self, features: int) -> Node:
        return _tree(self.expression, features)


@lru_cache(256)
def _tree(expression: str, features: int) -> Node:
    return Expression(expression, *(f"x{i + 1}" for i in range(features))).tree


class Encoding(Value, omit_defaults=True):
    """Columns become *features*, in the data's units: what a model is given, and plotted against.

    `transform` makes the function's *inputs* of them: the features, then the indicators, then the
    terms, all scaled.
    """

    task: Task
    inputs: tuple[Variable, ...]
    targets: tuple[Variable, ...]
    fill: tuple[float, ...]  # what stands in for each missing feature
    input_scaling: Scaling
    target_scaling: Scaling
    time: Variable | None = None  # the date or the number that orders a series
    indicators: tuple[int, ...] = ()  # features for which being missing is an input too
    terms: tuple[Term, ...] = ()
    dropped: tuple[int, ...] = ()  # features that only the terms read
    computed: tuple[tuple[str, str], ...] = ()  # the table's computed columns: name, formula
    threshold: float = 0.5  # as in DataSettings
    timeline: Timeline | None = None  # without one, as in version 1, blanks are not bridged

    @property
    def classes(self) -> tuple[str, ...]:
        return self.targets[0].categories

    @property
    def feature_names(self) -> list[str]:
        return [name for variable in self.inputs for name in variable.feature_names]

    @property
    def output_names(self) -> list[str]:
        """The targets, or the classes."""
        return list(self.classes) or [target.title for target in self.targets]

    @property
    def features(self) -> int:
        return len(self.fill)

    @property
    def width(self) -> int:
        """The count of the function's inputs."""
        return len(self.input_scaling.centre)

    @property
    def kept(self) -> tuple[int, ...]:
        """The features and indicators that are inputs."""
        return tuple(
            i for i in range(self.features + len(self.indicators)) if i not in self.dropped
        )

    @property
    def input_names(self) -> list[str]:
        names = self.feature_names
        names += [f"{names[i]} is missing" for i in self.indicators]
        return [names[i] for i in self.kept] + [term.name for term in self.terms]

    @property
    def is_plain(self) -> bool:
        """Whether the function's inputs and outputs differ from the data only in their units."""
        logs = self.input_scaling.linear_width + self.target_scaling.linear_width
        return not (self.indicators or self.terms or any(logs))

    @property
    def outputs(self) -> int:
        return len(self.target_scaling.centre)

    @property
    def lags(self) -> int:
        return max(variable.lag for variable in self.inputs)

    def input_name(self, index: int) -> str:
        """If possible, without spelling out thousands of others."""
        if self.indicators or self.terms:
            return self.input_names[index]
        for variable in self.inputs:
            if index < variable.width:
                return variable.feature_names[index]
            index -= variable.width
        raise IndexError(index)

    def filled(self, x: Array) -> Array:
        missing = np.isnan(x)
        return np.where(missing, self.fill, x) if missing.any() else x

    def expand(self, x: Array) -> Array:
        """(rows, features) → (rows, width), not yet scaled."""
        known = self.filled(x)
        if self.indicators:
            known = np.hstack([known, np.isnan(x[:, list(self.indicators)])])
        if not self.terms:
            return known
        trees = [term.tree(self.features) for term in self.terms]
        values = {name: known[:, int(name[1:]) - 1] for tree in trees for name in symbols(tree)}
        with np.errstate(all="ignore"):
            terms = [np.broadcast_to(evaluate(tree, values), len(x)) for tree in trees]
        return np.column_stack([known[:, list(self.kept)], *terms])

    def transform(self, x: Array) -> Array:
        return self.input_scaling.apply(self.expand(x))

    def decide(self, probabilities: Array) -> Rows:
        """The index of the class that is predicted for each row."""
        if probabilities.shape[1] == 2:
            return (probabilities[:, 1] > self.threshold).astype(int)
        return probabilities.argmax(axis=1)


def features(variables: tuple[Variable, ...], table: Table) -> Array:
    """The table in the data's own units, (rows, features), with NaN where a value is missing."""
    x = np.empty((table.rows, sum(variable.width for variable in variables)), order="F")
    for variable, place in placed(variables):
        x[:, place] = variable.spread_out(variable.values(table))
    return x


def places(variables: tuple[Variable, ...]) -> list[slice]:
    """Which features belong to each variable."""
    ends = np.cumsum([variable.width for variable in variables]).tolist()
    return [slice(end - one.width, end) for one, end in zip(variables, ends, strict=True)]


def placed(variables: tuple[Variable, ...]) -> list[tuple[Variable, slice]]:
    """Each variable with its features."""
    return list(zip(variables, places(variables), strict=True))


def features_at(variables: tuple[Variable, ...], points: Array) -> Array:
    """(rows, variables), with each category as its index → (rows, features)."""
    if not any(one.categories for one in variables):
        return points
    return np.hstack([one.spread_out(points[:, i]) for i, one in enumerate(variables)])


def point_at(variables: tuple[Variable, ...], row: Array) -> Array:
    """The reverse, for one row. Of several categories it takes the one with the largest share."""
    values = [row[at].argmax() if v.categories else row[at.start] for v, at in placed(variables)]
    return np.array(values, float)


def known_values(
    table: Table, settings: DataSettings, position: int, rows: Rows | slice = slice(None)
) -> Array:
    """A column's values, with NaN for those that are codes for a missing value."""
    return without_codes(table.columns[position].values[rows], settings.codes_of(position))


def without_codes(values: Array, codes: tuple[float, ...]) -> Array:
    return np.where(np.isin(values, codes), np.nan, values) if codes else values
