"""Reading another file for a model, to the meaning that its columns had in training."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec.structs import asdict, replace

from ..data.encoding import Variable
from ..data.reading import Reading, ReadOptions, read
from ..data.table import Table
from ..text import UserError
from .fitted import FittedModel


def read_for(
    fitted: FittedModel, source: Path | str, options: ReadOptions | None = None, **how: Any
) -> Reading:
    """`options` override what the model remembers, and `how` is passed on to `read`."""
    encoding = fitted.model.encoding
    given = {key: one for key, one in asdict(options or ReadOptions()).items() if one is not None}
    needed = (*encoding.inputs, *filter(None, [encoding.time]))

    def read_with(remembered: ReadOptions) -> Reading:
        options = replace(remembered, **given)
        try:
            return read(source, options, expected=(*needed, *encoding.targets), **how)
        except UserError:  # perhaps only of the targets, which a file to predict need not have
            return read(source, options, expected=needed, **how)

    def is_complete(reading: Reading) -> bool:
        return all(one.position(reading.table) is not None for one in needed)

    reading = read_with(remembered := _remembered(fitted, source, overridden=bool(given)))
    if not is_complete(reading) and (first := fitted.summary.origin.read_options):
        with suppress(UserError):  # the names may appear only if it is cut up as the first file was
            other = read_with(
                replace(remembered, encoding=first.encoding, separator=first.separator)
            )
            return other if is_complete(other) else reading
    return reading


def conformed(fitted: FittedModel, table: Table) -> Table:
    """A table that was read on its own, read again if the model would take a column otherwise."""
    encoding, source = fitted.model.encoding, table.path or table.pasted
    if table.for_model or all(_agrees(one, table) for one in encoding.inputs + encoding.targets):
        return table
    if not source or (table.path and not has_digest(table.path, table.digest)):
        return table
    return read_for(fitted, source, table.overrides).certain_table()


def has_digest(path: Path, sha256: str) -> bool:
    """Whether there is a file with this SHA-256. A pipe is left unread."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest() == sha256
    return False


def _remembered(fitted: FittedModel, source: Path | str, *, overridden: bool) -> ReadOptions:
    """The model's own file is read just as before. Others share only its missing values, and the
    order of its dates where its columns do not remember that."""
    origin = fitted.summary.origin
    before = origin.read_options or ReadOptions()
    if not overridden and isinstance(source, Path) and has_digest(source, origin.sha256):
        return before
    remembers = all(variable.notation for variable in fitted.model.encoding.inputs)
    return ReadOptions(missing=before.missing, date_order=None if remembers else before.date_order)


def _agrees(variable: Variable, table: Table) -> bool:
    from ..data.reading.units import in_other_unit, unit_in  # it imports polars

    if unit_in(variable.name) and in_other_unit(variable, [one.name for one in table.columns]):
        return False
    if (position := variable.position(table)) is None:
        return variable.notation is not None  # a version-1 model may know it by another name
    column = table.columns[position]
    is_same = (column.notation, column.unit) == (variable.notation, variable.unit)
    return is_same and not column.notation.open_orders
