"""The steps from bytes to a table, in order."""

import hashlib
import math
import os
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import polars as pl
from msgspec.structs import replace as with_options

from ...arrays import Rows
from ...limits import read_bytes
from ...text import Message, UserError, tr
from ..encoding import Variable
from ..table import Decimal, Table
from .body import Body, layout_notes, read_body, skipped_lines
from .columns import ColumnBuilder
from .conventions import ParsedColumn, parse, settle, wants_labels
from .layout import Layout, locate
from .lines import Lines, guess_encoding, is_arff, to_utf8, with_double_quotes, with_zero_dashes
from .options import MAX_BYTES, MAX_COLUMNS, OPTIONS, OptionName, ReadOptions
from .quantities import evident_mark, from_floats
from .results import Reading, Skipped
from .rows import NUMBER
from .units import converted, in_other_unit
from .vocabulary import ZERO_DASH
from .workbooks import is_parquet, is_workbook, parquet_columns, sheet_as_text


@dataclass(frozen=True)
class ReadRequest:
    expected: tuple[Variable, ...]
    keep_text: bool
    progress: Callable[[float], None]

    def count(self, names: list[str]) -> int:
        """How many of the expected columns these names have."""
        return sum(map(bool, self.match([name or f"column{i}" for i, name in enumerate(names, 1)])))

    def stand_ins(self, names: list[str]) -> dict[str, Variable]:
        """By name, the expected columns that are there in another unit, as they are there."""
        spare = set(names) - {one.name for one in self.expected}
        found = ((one.name, in_other_unit(one, names)) for one in self.expected)
        return {name: other for name, other in found if other and other.name in spare}

    def match(self, names: list[str]) -> list[Variable | None]:
        """What is expected of each column. A name in another case serves if no column has it."""
        others = self.stand_ins(names)
        expected = (others.get(one.name, one) for one in self.expected)
        exact = {(one.name, one.occurrence): one for one in expected}
        loose = {(n.casefold(), i): one for (n, i), one in exact.items() if n not in names}
        seen: Counter[str] = Counter()
        seen_loosely: Counter[str] = Counter()
        matches = []
        for name in names:
            folded = name.casefold()
            matches.append(
                exact.get((name, seen[name])) or loose.get((folded, seen_loosely[folded]))
            )
            seen[name] += 1
            seen_loosely[folded] += 1
        return matches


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
    tables: tuple[tuple[int, int], ...] = ()
    preview: tuple[str, ...] = ()
    written: list[pl.Series] = field(default_factory=list)  # the columns as text, if asked for


def read_source(source: Path | str, options: ReadOptions, request: ReadRequest) -> Reading:
    request.progress(0.0)
    if isinstance(source, str):
        data, path = source.encode(errors="replace"), None
    else:
        data, path = read_bytes(source, MAX_BYTES), source
    with ThreadPoolExecutor(1) as pool:
        digest = pool.submit(hashlib.sha256, data)
        cells = (_from_file if path else _from_text)(data, options, request)
    del data  # to make room for the columns
    reading = _understand(cells, request)
    name = os.fsencode(path.name).decode(errors="replace") if path else tr("Pasted cells")
    request.progress(1.0)
    table = replace(
        reading.table,
        name=name,
        digest=digest.result().hexdigest(),
        path=path,
        read_options=reading.options,
        pasted=source if isinstance(source, str) else "",
        overrides=options,
        for_model=bool(request.expected),
    )
    return replace(reading, table=table)


def read_typed(text: str, expected: Variable) -> float:
    parsed = parse(expected.name, "", pl.Series([text]), (), expected)
    assumed = parsed.wanted.date_order if parsed.wanted.open_orders else None
    lines, options = np.ones(1, int), ReadOptions(date_order=assumed)
    try:
        *_, doubts = settle([parsed], lines, options)
        value = ColumnBuilder(lines, options, is_typed=True).build(0, parsed).values[0]
    except UserError:
        doubts, value = (), math.nan
    if not doubts and (math.isfinite(value) or parsed.cells.is_null().all()):
        return float(value)
    if expected.kind == "date":
        raise UserError("“{text}” is not a date. Write it as 2024-03-31.", text=text)
    if parsed.wanted.time:
        raise UserError(
            "“{text}” is not a time for “{name}”. Write it as 13:05:00.",
            text=text,
            name=expected.name,
        )
    raise UserError(
        "“{text}” is not a number for “{name}”. Write it as 1234.5.", text=text, name=expected.name
    )


def _from_file(data: bytes, options: ReadOptions, request: ReadRequest) -> _Cells:
    if is_parquet(data):
        columns = parquet_columns(data)
        names, lines = [column.name for column in columns], np.arange(1, len(columns[0]) + 1)
        return _Cells(columns, names, [""] * len(names), lines, options)
    if is_workbook(data):
        return _from_workbook(data, options, request)
    encoding = options.encoding or guess_encoding(data)
    cells = _from_text(to_utf8(data, encoding), with_options(options, encoding=encoding), request)
    if not options.encoding and not encoding.startswith("utf"):
        note = Message(
            "The text is read as {encoding}. If it looks garbled, choose another ({option}).",
            option=OptionName("encoding"),
            encoding=encoding,
        )
        cells.notes.insert(0, note)
    return cells


def _from_workbook(data: bytes, options: ReadOptions, request: ReadRequest) -> _Cells:
    # A version-1 model was trained with only the first of merged cells filled.
    sheet = sheet_as_text(
        data, options.sheet, fill_merged=all(one.notation for one in request.expected)
    )
    cells = _from_text(sheet.text, with_options(options, separator="\t", sheet=sheet.name), request)
    cells.options, cells.sheets = with_options(cells.options, separator=None), sheet.names
    cells.notes[:0] = sheet.notes
    return cells


def _from_text(data: bytes, options: ReadOptions, request: ReadRequest) -> _Cells:
    lines = Lines(with_double_quotes(data) if is_arff(data) else with_zero_dashes(data))

    def located(options: ReadOptions, thoroughly: bool) -> Layout:
        """The layout that has most of the expected columns."""
        layout = locate(lines, options, lambda: request.progress(0.05), thoroughly)
        if request.count(layout.names) == len(request.expected):
            return layout
        others = _alternatives(layout, options, is_arff(data))
        return max(
            [layout, *(located(one, thoroughly) for one in others)],
            key=lambda one: request.count(one.names),
        )

    def body_of(layout: Layout, start: float, end: float) -> tuple[Body, Decimal | None]:
        mark, expected = _mark_of_sample(layout, options.decimal), request.match(layout.names)
        as_text = [p for p, one in enumerate(expected) if wants_labels(one)]
        advance = request.progress
        return read_body(
            lines, layout, mark, as_text, lambda x: advance(start + (end - start) * x)
        ), mark

    layout = located(options, thoroughly=False)
    body, mark = body_of(layout, 0.1, 0.75)
    if not layout.is_certain and body.may_hold_a_break:  # in the lines that were not examined
        before = layout
        layout = located(with_options(options, separator=layout.separator), thoroughly=True)
        if (layout.first, layout.last, layout.names) != (before.first, before.last, before.names):
            body, mark = body_of(layout, 0.75, 0.8)
    written = body
    if request.keep_text:  # a second pass is far quicker than parsing numbers from its text
        written = read_body(lines, layout, mark, range(len(layout.names)), all_data=not body.odd)
        body = body if np.array_equal(body.lines, written.lines) else written
    skipped, notes = skipped_lines(lines, layout, body)
    header, units = layout.heading.header, layout.heading.units
    options = with_options(
        options,
        separator=layout.separator,
        table=layout.number,
        column_range=layout.columns,
        header_line=header.line if header else 0,
        header_rows=1 + len(layout.heading.upper) if header else None,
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
        tables=tuple((one.first, one.last) for one in layout.tables),
        preview=lines.preview(),
        written=list(written.columns) if request.keep_text else [],
    )


def _alternatives(layout: Layout, options: ReadOptions, is_declared: bool) -> Iterator[ReadOptions]:
    """The options under which the file has other names, which may be those that a model knows."""
    if layout.heading.upper and not options.header_rows:
        yield with_options(options, header_rows=1)
    if is_declared and options.header_line is None:
        yield with_options(options, header_line=0)
    if not options.table and not options.column_range:
        names = [one.names for one in layout.tables]
        for number, own in enumerate(names, 1):
            if own not in (layout.names, *names[: number - 1]):
                yield with_options(options, table=number)
        if layout.columns:
            yield with_options(options, column_range=f"1-{MAX_COLUMNS}")


def _mark_of_sample(layout: Layout, given: Decimal | None) -> Decimal | None:
    """Knowing the decimal mark early lets the bulk of the file be parsed straight into floats."""
    rows = layout.fitting
    cells = {row.cells[p] for row in rows for p in layout.shape.values if row.kind(p) == NUMBER}
    return given or evident_mark(cells)


def _understand(cells: _Cells, request: ReadRequest) -> Reading:
    used, missing = _used_columns(cells), cells.options.missing or ()
    names = [cells.names[position] or f"column{i + 1}" for i, position in enumerate(used)]
    parsed: list[ParsedColumn] = []
    for position, name, expected in zip(used, names, request.match(names), strict=True):
        request.progress(0.8 + 0.1 * len(parsed) / len(used))
        parsed.append(
            parse(name, cells.units[position], cells.columns[position], missing, expected)
        )
    texts = [
        _as_written((cells.written or cells.columns)[p], bool(cells.sheets))
        for p in used
        if request.keep_text
    ]
    cells.columns.clear()
    decimal, order, doubts = settle(parsed, cells.lines, cells.options)
    options = with_options(cells.options, decimal=decimal, date_order=order, missing=missing)
    builder = ColumnBuilder(cells.lines, options, any(one.dates for one in parsed))
    columns = []
    for index in range(len(used)):
        request.progress(0.9 + 0.1 * index / len(used))
        column = builder.build(index, parsed.pop(0))
        columns.append(replace(column, spellings=texts[index]) if texts else column)
    for name, other in request.stand_ins(names).items():
        columns.append(converted(columns[names.index(other.name)], name, other.missing_codes))
        note = Message("“{name}” is converted from “{other}”.", name=name, other=other.name)
        cells.notes.append(note)
    if decimal == ",":
        note = Message("Numbers are read with a decimal comma, and points as marking thousands.")
        cells.notes.append(note)
    if order:
        label = OPTIONS["date_order"].choice(order).label
        cells.notes.append(Message("Dates are read in this order: {order}.", order=label))
    return Reading(
        Table("", tuple(columns), cells.lines, (*cells.notes, *builder.notes)),
        options,
        doubts,
        tuple(cells.skipped),
        tuple(builder.unusable),
        cells.sheets,
        cells.tables,
        cells.preview,
    )


def _as_written(cells: pl.Series, from_workbook: bool) -> pl.Series:
    if cells.dtype != pl.String:
        return from_floats(cells)
    cells = cells.replace(ZERO_DASH, "-")
    # Without the zero that a workbook's 1.234 was given, to show that its point is a decimal one.
    return cells.str.replace(r"^(-?[1-9]\d{0,2}\.\d{3})0(%?)$", "$1$2") if from_workbook else cells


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
