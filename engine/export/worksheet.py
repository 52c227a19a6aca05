"""A worksheet with named styles on which text stays text, and how its cells hold each input."""

import math
from collections.abc import Sequence
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.utility import quote_sheetname, xl_range_abs, xl_rowcol_to_cell

from ..arrays import Array
from ..data.encoding import Variable
from ..data.labels import truth
from ..data.table import DAY, Notation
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

    def put_input(
        self, row: int, column: int, variable: Variable, features: Array, labels: str
    ) -> None:
        """A cell to type in. It offers the labels in these cells, or else takes only numbers."""
        number_format = "@" if takes_text(variable) else format_of(variable)
        self.put(row, column, typed(variable, features), "input", number_format)
        rule: dict[str, object] = {"validate": "decimal", "criteria": ">", "value": -1e300}
        if variable.categories:
            rule = {"validate": "list", "source": f"={labels}"}
            rule["show_error"] = not is_boolean(variable)
        if variable.categories or not takes_text(variable):
            self.plain.data_validation(row, column, row, column, rule)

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


def is_time(variable: Variable) -> bool:
    """A time of day or a duration: seconds to the model, and days to a spreadsheet."""
    return variable.kind == "number" and _notation(variable).time in ("clock", "duration")


def is_boolean(variable: Variable) -> bool:
    return _notation(variable).boolean and set(map(truth, variable.categories)) == {False, True}


def in_cell(variable: Variable, value: float) -> float:
    """The number that a spreadsheet keeps for this value of an input."""
    if is_calendar(variable):
        return value / DAY + UNIX_EPOCH
    return value / (DAY if is_time(variable) else 100 if _notation(variable).percent else 1)


def from_cell(variable: Variable, cell: str) -> str:
    """The formula for what the model wants, from the cell that this input is typed in."""
    if is_boolean(variable):
        return _as_label(variable, cell)
    if variable.categories:
        return cell
    if is_calendar(variable):
        return f"ROUND(({cell}-{UNIX_EPOCH})*{DAY},3)"
    if is_time(variable):
        return f"ROUND({_as_days(variable, cell)}*{DAY},6)"
    return f"({cell}*100)" if _notation(variable).percent else cell


def _as_label(variable: Variable, cell: str) -> str:
    """TRUE, 1 and the label in any case all mean that label."""
    word, formula = f'UPPER(IF(ISLOGICAL({cell}),IF({cell},1,0),{cell})&"")', '""'
    for label in variable.categories:
        words = dict.fromkeys([label.upper(), *(("TRUE", "1") if truth(label) else ("FALSE", "0"))])
        is_it = ",".join(f"{word}={quoted(one)}" for one in words)
        formula = f"IF(OR({is_it}),{quoted(as_cell(label))},{formula})"
    return formula


def _as_days(variable: Variable, cell: str) -> str:
    if _notation(variable).minutes_first:  # the cell holds text, or 3:20 would become three hours
        colon = f'FIND(":",{cell})'
        seconds = f"LEFT({cell},{colon}-1)*60+MID({cell},{colon}+1,20)"
        has_two_parts = f'LEN({cell})-LEN(SUBSTITUTE({cell},":",""))=1'
        return f"IF({has_two_parts},({seconds})/{DAY},VALUE({cell}))"
    if _notation(variable).past_midnight and variable.high - variable.low < DAY:
        middle = (variable.low + variable.high) / 2 / DAY  # a time of day falls on the nearer day
        return f"IF({cell}<1,{cell}+ROUND({middle:.6f}-{cell},0),{cell})"
    return cell


def takes_text(variable: Variable) -> bool:
    return bool(variable.categories or (is_time(variable) and _notation(variable).minutes_first))


def format_of(variable: Variable) -> str:
    """The number format of a cell that shows a value of this input."""
    if is_calendar(variable):
        return "yyyy-mm-dd hh:mm:ss" if variable.low % DAY or variable.high % DAY else "yyyy-mm-dd"
    if is_time(variable):
        return "[mm]:ss" if _notation(variable).minutes_first else "[h]:mm:ss"
    return "0.0##%" if _notation(variable).percent and not variable.categories else "General"


def typed(variable: Variable, features: Array) -> str | float:
    """What the user would type to give these features."""
    if variable.categories:
        return as_cell(variable.categories[features.argmax()])
    if takes_text(variable):
        return "{:.0f}:{:02.12g}".format(*divmod(float(features[0]), 60))
    return in_cell(variable, float(features[0]))


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _notation(variable: Variable) -> Notation:
    return variable.notation or Notation()
