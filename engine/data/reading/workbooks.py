"""Workbooks as tab-separated text, and Parquet files as columns."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
import polars as pl

from ...text import Message, UserError, first_few
from ..table import YEAR_1, YEAR_10000
from .options import MAX_BYTES, OptionName, check_size
from .quantities import EXACT
from .sheets import Sheets, ods_sheets, xlsx_sheets

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FAR = {"row": 1000, "column": 20}  # so many empty rows or columns set a cell apart


@dataclass(frozen=True)
class SheetText:
    text: bytes  # tab-separated, with a line for each row
    name: str
    names: tuple[str, ...]  # of every sheet
    notes: list[Message]


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def is_parquet(data: bytes) -> bool:
    return data.startswith(b"PAR1") and b"\0" in data[:4096]


@contextmanager
def _refusing(refusal: UserError) -> Iterator[None]:
    """Damaged bytes raise all sorts of errors in these libraries, and a panic is no Exception."""
    try:
        yield
    except (UserError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:
        raise refusal from error


def sheet_as_text(data: bytes, wanted: str | None, fill_merged: bool) -> SheetText:
    """The wanted sheet, or else the first visible one that is more than a title page."""
    with _refusing(UserError("This workbook cannot be opened. It may be damaged or locked.")):
        sheets = list(_sheets(data))
        names = tuple(name for name, _, _ in sheets)
        if wanted is not None and wanted not in names:
            raise UserError(
                "There is no sheet named “{name}”. The sheets are {names}.",
                name=wanted,
                names=", ".join(names),
            )
        chosen, most = None, 0
        for name, visible, load in sheets:
            if name == wanted or (visible and wanted is None):
                sheet = load()
                numbers = sheet.cells["text"].head(100_000).str.contains(r"^-?\d[-\d.:e %]*$").sum()
                if len(sheet.cells) and (chosen is None or numbers > 10 * most):
                    chosen, most = (name, sheet), int(numbers)
                if most >= 10:
                    break
        if chosen is None:
            raise UserError("There are no rows of data to read.")
        name, sheet = chosen
        notes = list(_faults(sheet.cells))
        cells, strays = _without_strays(sheet.cells.drop_nulls("text"))
        text = _as_text(cells, sheet.merged if fill_merged else [])
    if len(strays):
        note = Message("Cells far from all others are skipped: {cells}.", cells=_addresses(strays))
        notes.append(note)
    if len(names) > 1 and wanted is None:
        note = Message(
            "The sheet “{sheet}” is read, of {count:,} in the workbook ({option}).",
            sheet=name,
            count=len(names),
            option=OptionName("sheet"),
        )
        notes.insert(0, note)
    return SheetText(text, name, names, notes)


def _sheets(data: bytes) -> Sheets:
    if not data.startswith(_ZIP):
        from .xls import xls_sheets

        return xls_sheets(data)
    archive = zipfile.ZipFile(io.BytesIO(data))
    # Real sheets pack to a tenth or a fiftieth of their size.
    limit = min(MAX_BYTES, 50_000_000 + 100 * len(data))
    if sum(part.file_size for part in archive.infolist()) > limit:
        raise _too_large(limit)
    return ods_sheets(archive) if "content.xml" in archive.namelist() else xlsx_sheets(archive)


def _too_large(limit: int) -> UserError:
    return UserError(
        "The workbook unpacks to more than the limit of {limit:,} MB.", limit=limit // 10**6
    )


def _faults(cells: pl.DataFrame) -> Iterator[Message]:
    if len(errors := cells.filter("error")):
        yield Message(
            "The sheet has an error in {count:cell|cells}, left empty: {cells}.",
            count=len(errors),
            cells=_addresses(errors),
        )
    if len(formulas := cells.filter(pl.col("text").is_null())):
        yield Message(
            "The sheet has {count:formula|formulas} without a value, left empty: {cells}. "
            "Recalculate the workbook in a spreadsheet program and save it.",
            count=len(formulas),
            cells=_addresses(formulas),
        )


def _addresses(cells: pl.DataFrame) -> str:
    def letters(column: int) -> str:
        return letters(column // 26 - 1) + chr(65 + column % 26) if column >= 0 else ""

    places = cells.select("row", "column").sort("row", "column").head(6).rows()
    return first_few([f"{letters(column)}{row + 1}" for row, column in places], 5)


def _without_strays(cells: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The cells, and apart from them the few that lie far below or to the right of the rest."""
    far = np.zeros(len(cells), bool)
    for axis, gap in _FAR.items():
        places = np.sort(cells[axis].to_numpy())[-min(max(len(cells) // 100, 4), 100) :]
        if (jumps := np.diff(places) > gap).any():
            far |= cells[axis].to_numpy() > places[jumps.argmax()]
    return cells.filter(~far), cells.filter(far)


def _as_text(cells: pl.DataFrame, merged: list[tuple[int, int, int, int]]) -> bytes:
    if cells.is_empty():
        raise UserError("There are no rows of data to read.")
    rows, columns = cells["row"].to_numpy(), cells["column"].to_numpy()
    height, width = int(rows.max()) + 1, int(columns.max()) + 1
    if height * width > 5_000_000 + 50 * len(cells):
        raise UserError(
            "The sheet's cells are scattered as far as {cell}. Delete those outside the table.",
            cell=_addresses(cells[int(((rows + 1) * (columns + 1)).argmax())]),
        )
    check_size(height, width)
    grid = np.full((height, width), len(cells), np.uint32)  # each place's index among the cells
    grid[rows, columns] = np.arange(len(cells))
    filled, room = np.bincount(rows), grid.size
    for top, left, bottom, right in merged:
        if top < height and left < width and room > 0:  # merged ranges never overlap
            is_title = filled[top] == 1
            area = grid[top : bottom + 1, left : (left if is_title else right) + 1]
            area[:] = grid[top, left]
            room -= area.size
    texts = cells["text"].extend_constant(None, 1)
    if texts.str.len_bytes().fill_null(0).to_numpy()[grid].sum() > MAX_BYTES // 2:
        raise _too_large(MAX_BYTES // 2)
    frame = pl.DataFrame({str(i): texts.gather(grid[:, i]) for i in range(width)})
    return frame.write_csv(include_header=False, separator="\t").encode()


def parquet_columns(data: bytes) -> list[pl.Series]:
    """Each column as Float64, or as text where that would lose something."""
    with _refusing(UserError("This Parquet file cannot be opened. It may be damaged.")):
        scan = pl.scan_parquet(io.BytesIO(data))
        rows = scan.select(pl.len()).collect().item()
        check_size(rows, len(scan.collect_schema()))
        if not rows:
            raise UserError("There are no rows of data to read.")
        return [_flat(column) for column in scan.collect()]


def _flat(column: pl.Series) -> pl.Series:
    if column.dtype.is_nested() or column.dtype == pl.Binary:
        raise UserError(
            "The column {name} holds lists or bytes, not single values.", name=column.name
        )
    if column.dtype == pl.Duration:
        return column.dt.total_microseconds() / 1e6
    if column.dtype in (
        pl.Date,
        pl.Datetime,
    ):  # databases have "infinity", which polars cannot spell
        far = ~column.dt.epoch("s").is_between(YEAR_1, YEAR_10000, "left").fill_null(True)
        return column.set(far, None).cast(pl.String).set(far, "∞")
    if column.dtype.is_numeric():
        numbers = column.cast(pl.Float64)
        if not column.dtype.is_integer() or (numbers.abs() < float(EXACT)).all():
            return numbers
    return column.cast(pl.String)
