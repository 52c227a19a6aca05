"""The steps from bytes to a table, in order."""

import hashlib
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import polars as pl
from msgspec.structs import replace as with_options

from ...arrays import Rows
from ...limits import read_bytes
from ...text import Message, tr
from ..table import Table
from .account import convention_notes, layout_notes, skipped_lines
from .body import read_body
from .columns import Finisher
from .containers import is_parquet, is_workbook, parquet_columns, sheet_as_text
from .conventions import settle
from .drafts import draft
from .layout import Layout, locate
from .limits import MAX_BYTES
from .lines import Lines, guess_encoding, to_utf8
from .numbers import evident_mark
from .options import Decimal, ReadOptions
from .outcome import Reading, Skipped
from .sample import NUMBER

Progress = Callable[[float], None]


@dataclass
class _Cells:
    """A table whose cells are cut out, but not yet understood."""

    columns: list[pl.Series]
    names: list[str]
    units: list[str]
    lines: Rows
    options: ReadOptions  # with the guesses made so far
    notes: list[Message] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    sheets: tuple[str, ...] = ()
    preview: tuple[str, ...] = ()


def read_source(source: Path | str, options: ReadOptions, progress: Progress) -> Reading:
    progress(0.0)
    if isinstance(source, str):
        data, path = source.encode(errors="replace"), None
    else:
        data, path = read_bytes(source, MAX_BYTES), source
    with ThreadPoolExecutor(1) as pool:
        digest = pool.submit(_digest, data)
        cells = (_from_file if path else _from_text)(data, options, progress)
    del data  # to make room for the columns
    reading = _understand(cells, progress)
    name = os.fsencode(path.name).decode(errors="replace") if path else tr("Pasted cells")
    progress(1.0)
    table = replace(
        reading.table, name=name, digest=digest.result(), path=path, read_options=reading.options
    )
    return replace(reading, table=table)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _from_file(data: bytes, options: ReadOptions, progress: Progress) -> _Cells:
    if is_parquet(data):
        columns = parquet_columns(data)
        names, lines = [column.name for column in columns], np.arange(1, len(columns[0]) + 1)
        return _Cells(columns, names, [""] * len(names), lines, options)
    if is_workbook(data):
        return _from_workbook(data, options, progress)
    encoding = options.encoding or guess_encoding(data)
    cells = _from_text(to_utf8(data, encoding), with_options(options, encoding=encoding), progress)
    if not options.encoding and not encoding.startswith("utf"):
        note = Message(
            "The text is read as {encoding}. If it looks garbled, choose another (--encoding).",
            encoding=encoding,
        )
        cells.notes.insert(0, note)
    return cells


def _from_workbook(data: bytes, options: ReadOptions, progress: Progress) -> _Cells:
    text, sheet, sheets = sheet_as_text(data, options.sheet)
    cells = _from_text(text, with_options(options, separator="\t", sheet=sheet), progress)
    cells.options, cells.sheets = with_options(cells.options, separator=None), sheets
    if len(sheets) > 1 and options.sheet is None:
        note = Message(
            "The sheet “{sheet}” is read, of {count:,} in the workbook (--sheet).",
            sheet=sheet,
            count=len(sheets),
        )
        cells.notes.insert(0, note)
    return cells


def _from_text(data: bytes, options: ReadOptions, progress: Progress) -> _Cells:
    lines = Lines(data)
    layout = locate(lines, options, lambda: progress(0.05))
    mark = _mark_of_sample(layout, options.decimal)
    body = read_body(lines, layout, mark, lambda done: progress(0.1 + 0.7 * done))
    skipped, notes = skipped_lines(lines, layout, body)
    header, units = layout.heading.header, layout.heading.units
    options = with_options(
        options,
        separator=layout.separator,
        header_line=header.line if header else 0,
        units_line=units.line if units else 0,
        first_line=layout.first,
        last_line=layout.last,
        decimal=mark,
    )
    notes += layout_notes(layout, body)
    return _Cells(
        body.columns,
        layout.names,
        layout.units,
        body.lines,
        options,
        notes,
        skipped,
        preview=lines.preview(),
    )


def _mark_of_sample(layout: Layout, given: Decimal | None) -> Decimal | None:
    """Knowing the decimal mark early lets the bulk of the file be parsed straight into floats."""
    rows = layout.fitting
    cells = {row.cells[p] for row in rows for p in layout.shape.values if row.kind(p) == NUMBER}
    return given or evident_mark(cells)


def _understand(cells: _Cells, progress: Progress) -> Reading:
    used, missing = _used_columns(cells), cells.options.missing or ()
    drafts = []
    for index, position in enumerate(used):
        progress(0.8 + 0.1 * index / len(used))
        name = cells.names[position] or f"column{index + 1}"
        drafts.append(draft(name, cells.columns[position], missing))
    cells.columns.clear()
    decimal, order, doubts = settle(drafts, cells.lines, cells.options)
    finisher = Finisher(cells.lines, decimal, order, missing)
    columns = []
    for index, position in enumerate(used):
        progress(0.9 + 0.1 * index / len(used))
        columns.append(finisher.finish(index, drafts.pop(0), cells.units[position]))
    notes = (*cells.notes, *convention_notes(decimal, order), *finisher.notes)
    return Reading(
        Table("", tuple(columns), cells.lines, notes),
        with_options(cells.options, decimal=decimal, date_order=order, missing=missing),
        doubts,
        tuple(cells.skipped),
        tuple(finisher.unusable),
        cells.sheets,
        cells.preview,
    )


def _used_columns(cells: _Cells) -> range:
    """All but the nameless, empty columns that separators at the ends of lines leave."""

    def is_used(position: int) -> bool:
        column = cells.columns[position]
        if cells.names[position] or column.dtype != pl.String:
            return True
        return column.str.contains(r"\S").any()

    positions = range(len(cells.names))
    first = next(filter(is_used, positions), 0)
    return range(first, next(filter(is_used, reversed(positions)), 0) + 1)
