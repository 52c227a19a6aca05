"""How columns become a network's inputs and outputs, as learnt from the training rows."""

import numpy as np

from ..arrays import Array, Rows
from ..settings import Task, Value
from ..text import UserError
from .labels import Labels
from .roles import row_identity
from .table import Column, Kind, Table, title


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

    @property
    def width(self) -> int:
        return len(self.categories) or 1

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


class Scaling(Value):
    """scaled = (value − centre) / spread, feature by feature."""

    centre: tuple[float, ...]
    spread: tuple[float, ...]

    @classmethod
    def none(cls, width: int) -> "Scaling":
        return cls((0.0,) * width, (1.0,) * width)

    def apply(self, values: Array) -> Array:
        return (values - np.array(self.centre)) / np.array(self.spread)

    def undo(self, scaled: Array) -> Array:
        return scaled * np.array(self.spread) + np.array(self.centre)


class Encoding(Value):
    task: Task
    inputs: tuple[Variable, ...]
    targets: tuple[Variable, ...]
    fill: tuple[float, ...]  # what stands in for each missing feature
    input_scaling: Scaling
    target_scaling: Scaling
    time: Variable | None = None  # the date that orders a series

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
    def outputs(self) -> int:
        return len(self.target_scaling.centre)

    @property
    def lags(self) -> int:
        return max(variable.lag for variable in self.inputs)

    def filled(self, x: Array) -> Array:
        missing = np.isnan(x)
        return np.where(missing, self.fill, x) if missing.any() else x


def features(variables: tuple[Variable, ...], table: Table, past: "Past | None" = None) -> Array:
    """The table in the data's own units, (rows, features), with NaN where a value is missing."""
    x = np.empty((table.rows, sum(variable.width for variable in variables)), order="F")
    for variable, place in zip(variables, places(variables), strict=True):
        values = variable.values(table)
        x[:, place] = variable.spread_out(past.shift(values, variable.lag) if past else values)
    return x


def places(variables: tuple[Variable, ...]) -> list[slice]:
    """Which features belong to each variable."""
    ends = np.cumsum([variable.width for variable in variables]).tolist()
    return [slice(end - one.width, end) for one, end in zip(variables, ends, strict=True)]


def without_codes(values: Array, codes: tuple[float, ...]) -> Array:
    return np.where(np.isin(values, codes), np.nan, values) if codes else values


class Past:
    """Which rows come before which in a series.

    Rows are ordered by time where there is one. A row that repeats another whole is the same
    moment again, not a further step, and a row without a time has no place.
    """

    def __init__(self, table: Table, time: Variable | None) -> None:
        original = np.arange(table.rows)
        self.order: Rows = original  # the distinct rows, earliest first
        if time:
            moments = time.values(table)
            identity = row_identity(table)
            _, first, copy_of = np.unique(identity, return_index=True, return_inverse=True)
            original = first[copy_of]
            self.order = np.sort(first[~np.isnan(moments[first])])
            if len(self.order) and moments[self.order[0]] > moments[self.order[-1]]:
                self.order = self.order[::-1]  # so that rows of one date stay in sequence
            self.order = self.order[np.argsort(moments[self.order], kind="stable")]
        steps = np.full(table.rows, -1)
        steps[self.order] = np.arange(len(self.order))
        self.step: Rows = steps[original]  # each row's place in `order`, or -1

    def shift(self, values: Array, lag: int) -> Array:
        if not lag:
            return values
        shifted = np.full(len(values), np.nan)
        known = self.step >= lag
        shifted[known] = values[self.order[self.step[known] - lag]]
        return shifted
