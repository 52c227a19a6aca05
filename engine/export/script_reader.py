"""FitScope's reader, as exported PyTorch scripts call it for files that are more than plain cells.

Scripts that have been handed out import `read_columns` by this path.
"""

from pathlib import Path

import msgspec

from ..data.computed import with_columns
from ..data.encoding import Variable
from ..data.reading import ReadOptions, read_table
from ..data.table import spell
from ..models.fitted import FittedModel
from ..models.rereading import has_digest
from ..text import UserError


class ScriptReading(msgspec.Struct):
    sha256: str
    options: ReadOptions
    variables: tuple[Variable, ...]
    computed: tuple[tuple[str, str], ...]


def reading_of(result: FittedModel) -> bytes:
    encoding, origin = result.model.encoding, result.summary.origin
    time = (encoding.time,) if encoding.time and encoding.lags else ()
    variables = tuple({one.key: one for one in time + encoding.inputs + encoding.targets}.values())
    options = origin.read_options or ReadOptions()
    return msgspec.json.encode(ScriptReading(origin.sha256, options, variables, encoding.computed))


def read_columns(path: Path, reading: bytes) -> dict[tuple[str, int], list[str]]:
    """By name and occurrence. Those of the model are plain cells, with the meaning that they had
    in training, and the others are as they were written."""
    how = msgspec.json.decode(reading, type=ScriptReading)
    is_own = has_digest(path, how.sha256)
    options = how.options if is_own else ReadOptions(missing=how.options.missing)
    try:
        table = read_table(path, options, expected=how.variables, keep_text=not is_own)
        table = with_columns(table, how.computed)
        known = {one.position(table): one for one in how.variables}
        columns = {}
        for i, column in enumerate(table.columns):
            if one := known.get(i):
                values = one.values(table).tolist()
                columns[one.key] = [spell(value, one.kind, one.categories) for value in values]
            else:
                columns[column.name, table.occurrences[i]] = [*map(column.cell, range(table.rows))]
    except UserError as error:
        raise ValueError(str(error)) from None
    return columns
