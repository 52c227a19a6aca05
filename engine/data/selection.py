"""Columns as people name them: `price`, `@3`, `a,b`, `@2-@40`."""

import re
from collections.abc import Sequence

from ..text import UserError
from .table import Table

_POSITIONS = re.compile(r"@(\d{1,9})(?:\s*-\s*@?(\d{1,9}))?")


def select(table: Table, names: str | Sequence[str]) -> tuple[int, ...]:
    """0-based positions, in the order given and each once."""
    parts = _split(table, names) if isinstance(names, str) else names
    return tuple(dict.fromkeys(i for part in parts for i in _positions(table, part)))


def _split(table: Table, text: str) -> list[str]:
    """At the commas, except those inside a column's name."""
    known = {column.name for column in table.columns}
    pieces, parts = text.split(","), []
    while pieces:
        runs = (n for n in range(len(pieces), 1, -1) if ",".join(pieces[:n]).strip() in known)
        length = next(runs, 1)
        parts.append(",".join(pieces[:length]).strip())
        del pieces[:length]
    return [part for part in parts if part]


def _positions(table: Table, name: str) -> Sequence[int]:
    if not (match := _POSITIONS.fullmatch(name)):
        return [table.find(name)]
    first, last = int(match[1]), int(match[2] or match[1])
    if not 1 <= first <= last <= len(table.columns):
        raise UserError(
            "{name} is not among the columns of {table}, which run from @1 to @{count}.",
            name=name,
            table=table.name,
            count=len(table.columns),
        )
    return range(first - 1, last)
