"""What a caller may expect of a reading, and what it gives besides the table."""

from dataclasses import dataclass
from typing import Protocol

from ...text import Message, UserError
from ..table import Kind, Notation, Table
from .options import OPTIONS, OptionName, OptionValue, ReadOptions


class ExpectedColumn(Protocol):
    """A column as a model knows it. The training range settles what the notation leaves open."""

    @property
    def name(self) -> str: ...
    @property
    def occurrence(self) -> int: ...
    @property
    def kind(self) -> Kind: ...
    @property
    def unit(self) -> str: ...
    @property
    def categories(self) -> tuple[str, ...]: ...
    @property
    def low(self) -> float: ...
    @property
    def high(self) -> float: ...
    @property
    def notation(self) -> Notation | None:
        """None in a version-1 model, whose columns are read by the rules that it was made with."""


@dataclass(frozen=True)
class Doubt:
    """A guess that changes values, and that nothing in the file settles."""

    field: str  # of ReadOptions
    question: Message
    values: tuple[str, ...]  # the one that was assumed comes first

    @property
    def choices(self) -> tuple[OptionValue, ...]:
        choices = {choice.value: choice for choice in OPTIONS[self.field].choices}
        return tuple(choices[value] for value in self.values)

    @property
    def message(self) -> Message:
        """The question, and where to answer it."""
        option = OptionName(self.field, self.values)
        return Message("{question} Choose with {option}.", question=self.question, option=option)


@dataclass(frozen=True)
class Skipped:
    """Lines, both ends included, that gave no rows."""

    first: int
    last: int
    reason: Message


@dataclass(frozen=True)
class Unusable:
    """The cells of one column that held something, but count as missing."""

    column: int  # position in the table
    count: int
    examples: tuple[tuple[int, str], ...]  # the first few: line, text


@dataclass(frozen=True)
class Reading:
    table: Table
    options: ReadOptions  # as resolved; None only where a field does not apply to the source
    doubts: tuple[Doubt, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    unusable: tuple[Unusable, ...] = ()
    sheets: tuple[str, ...] = ()
    tables: tuple[tuple[int, int], ...] = ()  # the first and last line of data of each
    preview: tuple[str, ...] = ()  # the first lines as they stand, from line 1

    def certain_table(self) -> Table:
        """The table, unless its reading is in doubt."""
        if self.doubts:
            raise UserError("{name}: {doubt}", name=self.table.name, doubt=self.doubts[0].message)
        return self.table
