"""A worksheet that is written with named styles, and on which text always stays text."""

from collections.abc import Sequence
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.utility import quote_sheetname, xl_range_abs, xl_rowcol_to_cell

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


class Sheet:
    def __init__(self, book: Workbook, name: str) -> None:
        self.page = book.add_worksheet(name)
        self.page.hide_gridlines(2)
        self.page.set_landscape()
        self._book = book
        self._prefix = quote_sheetname(name) + "!"
        self._formats: dict[tuple[str, str, str], Any] = {}

    def put(
        self,
        row: int,
        column: int,
        value: str | float | None,
        style: str = "plain",
        shape: str = "General",
        *,
        formula: str = "",
        align: str = "",
    ) -> None:
        """With a formula, the value is what shows until the workbook is calculated."""
        look = self._format(style, shape, align)
        if formula:
            self.page.write_formula(row, column, f"={formula}", look, value)
        elif isinstance(value, str):
            self.page.write_string(row, column, as_cell(value), look)
        else:
            self.page.write(row, column, value, look)

    def put_row(self, row: int, column: int, values: Sequence[str | float], style: str) -> None:
        for i, value in enumerate(values):
            self.put(row, column + i, value, style, align="right" if column + i else "")

    def cell(self, row: int, column: int) -> str:
        """A fixed reference from another sheet."""
        return self._prefix + xl_rowcol_to_cell(row, column, True, True)

    def cells(self, row: int, column: int, count: int) -> str:
        return self._prefix + xl_range_abs(row, column, row, column + count - 1)

    def _format(self, style: str, shape: str, align: str) -> Any:
        if (style, shape, align) not in self._formats:
            look = STYLES[style] | {"num_format": shape, "valign": "vcenter"}
            look |= {"align": align} if align else {}
            self._formats[style, shape, align] = self._book.add_format(look)
        return self._formats[style, shape, align]


def as_cell(text: str) -> str:
    """XlsxWriter would take text between <r> and </r> for its own markup."""
    return one_line(text) + (" " if text.endswith("</r>") else "")


def is_calendar(variable: Variable) -> bool:
    """Whether the sheet takes this input as a date, and not as seconds."""
    return variable.kind == "date" and variable.low >= FIRST_DATE


def shown(variable: Variable, value: float) -> float:
    return value / DAY + UNIX_EPOCH if is_calendar(variable) else value


def shape_of(variable: Variable) -> str:
    """The number format of a cell that holds this input."""
    if variable.categories:
        return "@"
    if not is_calendar(variable):
        return "General"
    return "yyyy-mm-dd hh:mm:ss" if variable.low % DAY or variable.high % DAY else "yyyy-mm-dd"
