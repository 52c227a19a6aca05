"""What reading gives: the table, and an account of all that was guessed, skipped or unusable."""

from dataclasses import dataclass

from ...text import Message
from ..table import Table
from .options import Choice, ReadOptions


@dataclass(frozen=True)
class Doubt:
    """A guess that changes values, and that nothing in the file settles."""

    field: str  # of ReadOptions
    message: Message
    choices: tuple[Choice, ...]  # the one that was assumed comes first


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
    preview: tuple[str, ...] = ()  # the first lines as they stand, from line 1
