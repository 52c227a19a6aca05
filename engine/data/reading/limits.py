"""How much the reader takes on."""

from ...text import UserError

MAX_BYTES = 1_000_000_000  # of a file, and of a workbook once it is unpacked
MAX_LINE_BYTES = 2_000_000
MAX_ROWS = 20_000_000
MAX_COLUMNS = 20_000
MAX_CELLS = 200_000_000


def check_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise UserError("The file has more than the limit of {limit:,} rows.", limit=MAX_ROWS)
    if columns > MAX_COLUMNS:
        raise UserError(
            "The table has {columns:,} columns, and the limit is {limit:,}.",
            columns=columns,
            limit=MAX_COLUMNS,
        )
    if rows * columns > MAX_CELLS:
        raise UserError(
            "The table has {cells:,} cells, and the limit is {limit:,}.",
            cells=rows * columns,
            limit=MAX_CELLS,
        )
