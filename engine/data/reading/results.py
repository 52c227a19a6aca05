"""What a reading gives besides the table."""

from dataclasses import dataclass

from ...text import Message, UserError
from ..table import Table
from .options import OPTIONS, OptionName, OptionValue, ReadOptions


@dataclass(frozen=True)
class Doubt:
    """A guess that changes values, and that nothing in the file settles."""

    field: str  # of ReadOptions
    question: Message
    values: tuple[str, ...]  # the one that was assumed comes first

    @property
    def choices(self) -> tuple[OptionValue, ...]:
        return tuple(map(OPTIONS[self.field].choice, self.values))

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
