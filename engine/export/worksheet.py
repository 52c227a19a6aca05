"""A worksheet that is written with named styles, and on which text always stays text."""

import math
from collections.abc import Sequence
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.utility import quote_sheetname, xl_range_abs, xl_rowcol_to_cell

from ..arrays import Array
from ..data.encoding import Variable
from ..data.table import DAY
from ..text import one_line

UNIX_EPOCH = 25_569  # 1 January 1970, as a spreadsheet counts days
FIRST_DATE = (61 - UNIX_EPOCH) * DAY  # Excel's calendar is right from March 1900

_RULED = {"bottom": 1, "bottom_color": "#E2E6EC"}
STYLES: dict[str, dict[str, Any]] = {
    "title": {"bold": True, "font_size": 16},
    "note": {"font_color": "#667085"},
    "header": {"bold": True, "font_color": "#FFFFFF", "bg_color": "#2B4A7A"},
    "plain": _RULED,
    "quiet": _RULED | {"font_color": "#667085"},
    "warning": _RULED | {"font_color": "#B54708", "indent": 1},
    "input": {"bg_color": "#FFF8DC", "border": 1, "border_color": "#E3D9A8", "align": "right"},
    "result": _RULED | {"bold": True, "bg_color": "#E8F0FD", "align": "right"},
}


class StyledWorksheet:
    def __init__(self, book: Workbook, name: str) -> None:
        self.plain = book.add_worksheet(name)
        self.plain.hide_gridlines(2)
        self.plain.set_landscape()
        self._book = book
        self._prefix = quote_sheetname(name) + "!"
        self._formats: dict[tuple[str, str, str], Any] = {}

    def put(
        self,
        row: int,
        column: int,
        value: str | float | None,
        style: str = "plain",
        number_format: str = "General",
        *,
        formula: str = "",
        align: str = "",
    ) -> None:
        """With a formula, the value is what shows until the workbook is calculated."""
        look = self._format(style, number_format, align)
        if isinstance(value, float) and not math.isfinite(value):
            value = "#NUM!"
        if formula:
            self.plain.write_formula(row, column, f"={formula}", look, value)
        elif isinstance(value, str):
            self.plain.write_string(row, column, as_cell(value), look)
        else:
            self.plain.write(row, column, value, look)

    def put_row(self, row: int, column: int, values: Sequence[str | float], style: str) -> None:
        for i, value in enumerate(values):
            self.put(row, column + i, value, style, align="right" if column + i else "")

    def cell(self, row: int, column: int) -> str:
        """A fixed reference from another sheet."""
        return self._prefix + xl_rowcol_to_cell(row, column, True, True)

    def cells(self, row: int, column: int, count: int) -> str:
        return self._prefix + xl_range_abs(row, column, row, column + count - 1)

    def _format(self, style: str, number_format: str, align: str) -> Any:
        if (style, number_format, align) not in self._formats:
            look = STYLES[style] | {"num_format": number_format, "valign": "vcenter"}
            look |= {"align": align} if align else {}
            self._formats[style, number_format, align] = self._book.add_format(look)
        return self._formats[style, number_format, align]


def as_cell(text: str) -> str:
    """XlsxWriter would take text between <r> and </r> for its own markup."""
    return one_line(text) + (" " if text.endswith("</r>") else "")


def is_calendar(variable: Variable) -> bool:
    """Whether the sheet takes this input as a date, and not as seconds."""
    return variable.kind == "date" and variable.low >= FIRST_DATE


def in_cell(variable: Variable, value: float) -> float:
    return value / DAY + UNIX_EPOCH if is_calendar(variable) else value


def format_of(variable: Variable) -> str:
    """The number format of a cell that holds this input."""
    if variable.categories:
        return "@"
    if not is_calendar(variable):
        return "General"
    return "yyyy-mm-dd hh:mm:ss" if variable.low % DAY or variable.high % DAY else "yyyy-mm-dd"


def from_cell(variable: Variable, cell: str) -> str:
    """The formula for what the model wants, from the cell that this input is typed in."""
    return f"ROUND(({cell}-{UNIX_EPOCH})*{DAY},3)" if is_calendar(variable) else cell


def typed(variable: Variable, features: Array) -> str | float:
    """What the user would type to give these features."""
    if variable.categories:
        return as_cell(variable.categories[features.argmax()])
    return in_cell(variable, float(features[0]))
