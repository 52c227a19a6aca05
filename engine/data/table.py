"""A table as it was read: named columns of numbers, dates or labels."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from ..arrays import Array, Rows, read_only
from ..settings import Value
from ..text import Message, UserError, first_few

if TYPE_CHECKING:
    from .reading.options import ReadOptions

Kind = Literal["number", "category", "date", "text", "empty"]
Decimal = Literal[".", ","]
DateOrder = Literal["dmy", "mdy", "ymd"]
TimeForm = Literal["clock", "duration", "serial", "unix", "compact"]

MAX_CATEGORIES = 1000  # a column with more labels is text
DAY = 86_400  # seconds
YEAR_1, YEAR_10000 = -62_135_596_800, 253_402_300_800  # in seconds since 1970: the range of dates


class Notation(Value, omit_defaults=True):
    """How a column's cells were written. It holds none of them, so a model may keep it.

    A clock time or a duration is a number of seconds. The other forms of time are dates that were
    written as a spreadsheet's serial days, as Unix time, or as 20210314.
    """

    decimal: Decimal | None = None  # None if no cell had a mark
    date_order: DateOrder | None = None  # None if the dates spelt it out
    # If all dates were one day that could be read in several orders: each of these, and the seconds
    # from the day that it gives to the day that was assumed.
    open_orders: tuple[tuple[DateOrder, float], ...] = ()
    unit: str = ""  # if the cells carried one: the unit of the values, prefix included
    suffixes: bool = False  # a letter is a factor, as in 1.5K or 10m
    time: TimeForm | None = None
    minutes_first: bool | None = None  # whether 3:20 meant mm:ss; None if no cell had two parts
    past_midnight: bool = False  # the clock runs on beyond 24:00, or one of mm:ss.f beyond 60:00
    boolean: bool = False  # the two labels mean false and true

    @property
    def percent(self) -> bool:
        """Whether the cells were percentages: 12% is held as 12."""
        return self.unit == "%"


@dataclass(frozen=True, eq=False)
class Column:
    """One float64 per row, and NaN where the cell is missing.

    A date is held as seconds since 1970, and a category or text as an index into `labels`.
    """

    name: str
    kind: Kind
    values: Array
    labels: tuple[str, ...] = ()
    unit: str = ""
    spellings: Any = None  # each row's text or None, where the value would not give it back
    notation: Notation = field(default_factory=Notation)
    formula: str = ""  # if it is computed from other columns
    bare: bool = False  # its cells were numbers as any program reads them, unlike $1,200

    def __post_init__(self) -> None:
        read_only(self.values)

    @cached_property
    def count(self) -> int:
        return int(np.count_nonzero(~np.isnan(self.values)))

    def cell(self, row: int) -> str:
        if self.spellings is not None and (text := self.spellings[int(row)]):
            return text
        return spell(float(self.values[row]), self.kind, self.labels)


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    columns: tuple[Column, ...]
    lines: Rows  # each row's 1-based line in its file
    notes: tuple[Message | str, ...] = ()  # what was skipped or assumed
    digest: str = ""  # SHA-256 of the file; empty for generated data
    path: Path | None = None
    read_options: "ReadOptions | None" = None  # with every guess filled in
    # What it takes to read it again for a model:
    pasted: str = ""
    overrides: "ReadOptions | None" = None  # the options that were given
    for_model: bool = False  # it was read to a model's meaning already

    @classmethod
    def of(cls, name: str, *columns: Column) -> "Table":
        """A table that comes from no file."""
        return cls(name, columns, np.arange(1, len(columns[0].values) + 1))

    @property
    def rows(self) -> int:
        return len(self.lines)

    @cached_property
    def occurrences(self) -> tuple[int, ...]:
        """For each column, how many earlier columns have its name."""
        seen: Counter[str] = Counter()
        earlier = []
        for column in self.columns:
            earlier.append(seen[column.name])
            seen[column.name] += 1
        return tuple(earlier)

    @cached_property
    def namesakes(self) -> dict[str, list[Column]]:
        """The columns, in order, by their names without regard to case."""
        groups: dict[str, list[Column]] = {}
        for column in self.columns:
            groups.setdefault(column.name.casefold(), []).append(column)
        return groups

    def title(self, position: int) -> str:
        """The column's name, told apart from its namesakes."""
        return title(self.columns[position].name, self.occurrences[position])

    @cached_property
    def positions(self) -> dict[str, int]:
        """Of the columns, by their titles."""
        return {self.title(i): i for i in range(len(self.columns))}

    def require(self, columns: Iterable[int], rows: Iterable[int] = ()) -> None:
        """Raise unless the table has all these positions."""
        has_columns = all(0 <= i < len(self.columns) for i in columns)
        if not has_columns or not all(0 <= row < self.rows for row in rows):
            raise UserError(
                "The settings name a column or a row that {table} lacks.", table=self.name
            )

    def find(self, name: str) -> int:
        """The position of the only column with this name."""
        found = [i for i, column in enumerate(self.columns) if column.name == name] or [
            i for i in range(len(self.columns)) if self.title(i).casefold() == name.casefold()
        ]
        if not found:
            raise UserError(
                "{table} has no column named “{name}”. Its columns are {names}.",
                table=self.name,
                name=name,
                names=first_few(list(self.positions), 20),
            )
        if len(found) > 1:
            raise UserError(
                "Several columns are named “{name}”. Choose one by its position: {positions}.",
                name=name,
                positions=", ".join(f"@{i + 1}" for i in found),
            )
        return found[0]


def title(name: str, occurrence: int) -> str:
    return f"{name} ({occurrence + 1})" if occurrence else name


def moment(text: str) -> float:
    """A typed date, such as 2024-03-31 or 2024-03-31 14:30, as seconds since 1970."""
    try:
        when = datetime.fromisoformat(text.strip())
    except ValueError as error:
        raise UserError("“{text}” is not a date. Write it as 2024-03-31.", text=text) from error
    return when.replace(tzinfo=when.tzinfo or UTC).timestamp()


def spell(value: float, kind: Kind, labels: tuple[str, ...] = ()) -> str:
    """A stored value as the text of its cell, with nothing rounded away."""
    if value != value:
        return ""
    if labels:
        return labels[int(value)]
    if kind == "date":
        when = datetime(1970, 1, 1) + timedelta(seconds=value)
        return when.isoformat(" ").removesuffix(" 00:00:00")
    return repr(value + 0.0).removesuffix(".0")
