"""Getting the cells out of workbooks and Parquet files."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import polars as pl

from ...text import UserError
from .limits import MAX_BYTES, check_size
from .numbers import AMBIGUOUS, EXACT, from_floats

if TYPE_CHECKING:
    import fastexcel

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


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


def sheet_as_text(data: bytes, name: str | None) -> tuple[bytes, str, tuple[str, ...]]:
    """A sheet as tab-separated text with a line for each row, its name, and every sheet's name."""
    with _refusing(UserError("This workbook cannot be opened. It may be damaged or locked.")):
        book = _open(data)
        names = tuple(book.sheet_names)
        if name is not None and name not in names:
            raise UserError(
                "There is no sheet named “{name}”. The sheets are {names}.",
                name=name,
                names=", ".join(names),
            )
        name, text = _choose(book, name)
        numbers = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="float").to_polars()
    merged = pl.DataFrame([_in_full(*pair) for pair in zip(text, numbers, strict=True)])
    return merged.write_csv(include_header=False, separator="\t").encode(), name, names


def _open(data: bytes) -> "fastexcel.ExcelReader":
    import fastexcel

    parts = zipfile.ZipFile(io.BytesIO(data)).infolist() if data.startswith(_ZIP) else []
    if sum(part.file_size for part in parts) > MAX_BYTES:
        raise UserError(
            "The workbook unpacks to more than the limit of {limit:,} MB.", limit=MAX_BYTES // 10**6
        )
    return fastexcel.read_excel(data)


def _choose(book: "fastexcel.ExcelReader", wanted: str | None) -> tuple[str, pl.DataFrame]:
    """The wanted sheet, or else the first visible one that is more than a title page."""
    chosen, text = "", pl.DataFrame()
    for name in book.sheet_names if wanted is None else [wanted]:
        sheet = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
        if sheet.visible != "visible" and name != wanted:
            continue
        check_size(sheet.height, sheet.width)
        cells = sheet.to_polars()
        if text.is_empty() or _count_numbers(cells) > 10 * _count_numbers(text):
            chosen, text = name, cells
        if _count_numbers(text) >= 10:
            break
    if text.is_empty():
        raise UserError("There are no rows of data to read.")
    return chosen, text


def _count_numbers(cells: pl.DataFrame) -> int:
    return sum(column.cast(pl.Float64, strict=False).count() for column in cells)


def _in_full(text: pl.Series, numbers: pl.Series) -> pl.Series:
    """The text of each cell. The library rounds numbers to nine decimals, so they are respelt."""
    shown = text.cast(pl.Float64, strict=False)
    full = from_floats(numbers)
    # A zero is added so that the point of 1.234 cannot be taken to mark thousands.
    full = full.str.replace(f"({AMBIGUOUS})", "${1}0")
    rounded = (shown != numbers) | (text == from_floats(numbers)) & (numbers % 1 != 0)
    return (
        full.zip_with(rounded.fill_null(False), text)
        .str.replace_all(r"\s*[\r\n]\s*", " ")
        .str.replace(r"^1899-12-31 (\d\d:)|^(\d{4}-\d\d-\d\d) 00:00:00$", "$1$2")
        .alias(text.name)
    )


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
    if column.dtype.is_numeric():
        numbers = column.cast(pl.Float64)
        if not column.dtype.is_integer() or (numbers.abs() < float(EXACT)).all():
            return numbers
    return column.cast(pl.String)
