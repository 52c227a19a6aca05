"""The guesses that the reader makes, how the user overrides each of them, and its limits."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

import msgspec

from ...text import Message, UserError, tr
from ..table import DateOrder, Decimal

_TEXT_SUFFIXES = (".csv", ".tsv", ".txt", ".dat", ".data", ".tab", ".prn", ".log", ".arff")
SUFFIXES = (*_TEXT_SUFFIXES, ".xlsx", ".xlsm", ".xls", ".ods", ".parquet")
SPACES = " "  # as a separator: any run of spaces and tabs
GAPS = "  "  # as a separator: two or more spaces, so that a cell may hold single ones
UNSEPARATED = "\x1f"  # as a separator: each line is one cell

TimeFormat = Literal["h:mm", "mm:ss", "numbers"]


class ReadOptions(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """None means "guess". Lines count from 1, and a header or units line of 0 means "none"."""

    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    table: int | None = None  # among those of the file or the sheet, from 1
    column_range: str | None = None  # the first and the last, from 1, as in 4-6
    header_line: int | None = None
    header_rows: int | None = None  # lines of names, of which `header_line` is the last
    units_line: int | None = None
    first_line: int | None = None
    last_line: int | None = None
    decimal: Decimal | None = None
    date_order: DateOrder | None = None
    time_format: TimeFormat | None = None
    missing: tuple[str, ...] | None = None  # besides the usual spellings


@dataclass(frozen=True)
class OptionValue:
    word: str  # on the command line
    value: str  # in ReadOptions
    label: Message


@dataclass(frozen=True)
class Option:
    """One field of ReadOptions, as the command line and the import dialog offer it."""

    field: str
    label: Message
    help: Message
    choices: tuple[OptionValue, ...] = ()
    parser: Callable[[str], Any] | None = None  # for all other text

    @property
    def flag(self) -> str:
        return "--" + self.field.replace("_", "-")

    def choice(self, value: str) -> OptionValue:
        return next(choice for choice in self.choices if choice.value == value)

    def parse(self, text: str) -> Any:
        """The field's value for what the user typed."""
        for choice in self.choices:
            if text.lower() in (choice.word, choice.value):
                return choice.value
        if self.parser:
            return self.parser(text)
        raise UserError(
            "{flag} cannot be “{text}”. Choose one of {words}.",
            flag=self.flag,
            text=text,
            words=", ".join(choice.word for choice in self.choices),
        )

    def spell(self, value: Any) -> str:
        """The text that `parse` turns into this value."""
        if isinstance(value, tuple):
            return ",".join(value)
        return next((choice.word for choice in self.choices if choice.value == value), str(value))


@dataclass(frozen=True)
class OptionName:
    """An option as a value in a message: its flag on the command line, its control in a window."""

    field: str
    values: tuple[str, ...] = ()  # those worth trying
    in_window: ClassVar[bool] = False

    def __str__(self) -> str:
        option = OPTIONS[self.field]
        if self.in_window:
            return tr("{control}, in Import options", control=option.label)
        flags = [f"{option.flag} {option.spell(value)}" for value in self.values]
        return " or ".join(flags) or option.flag


def name_controls(on: bool = True) -> None:
    """From now on, messages name the window's controls in place of the command line's flags."""
    OptionName.in_window = on


def _count(text: str) -> int:
    if not text.strip().isdecimal() or len(text) > 6 or not int(text):
        raise UserError("“{text}” is not a whole number from 1 up.", text=text)
    return int(text)


def _line(text: str) -> int:
    if text.strip().lower() == "none":
        return 0
    if not text.strip().isdecimal() or len(text) > 12:
        raise UserError("“{text}” is not a line number.", text=text)
    return int(text)


def column_range(text: str) -> slice:
    found = re.fullmatch(r"\s*([0-9]{1,6})\s*[-–:]\s*([0-9]{1,6})\s*", text)
    if not found or not 0 < int(found[1]) <= int(found[2]):
        raise UserError("“{text}” is not a range of columns. Write it as 4-6.", text=text)
    return slice(int(found[1]) - 1, int(found[2]))


def _columns(text: str) -> str:
    span = column_range(text)
    return f"{span.start + 1}-{span.stop}"


def _character(text: str) -> str:
    if text == "\\t":
        return "\t"
    if len(text) != 1 or not text.isascii() or text in '"\r\n\0':
        raise UserError("“{text}” cannot separate columns. Give one plain character.", text=text)
    return text


def _spellings(text: str) -> tuple[str, ...]:
    return tuple(word.strip() for word in text.split(",") if word.strip())


OPTIONS = {
    option.field: option
    for option in (
        Option(
            "encoding",
            Message("Encoding"),
            Message("How the file stores its letters. Change it if names look garbled."),
            (
                OptionValue("utf-8", "utf-8", Message("Unicode (UTF-8)")),
                OptionValue("utf-16", "utf-16", Message("Unicode (UTF-16)")),
                OptionValue("gbk", "gb18030", Message("Simplified Chinese (GBK)")),
                OptionValue("big5", "big5", Message("Traditional Chinese (Big5)")),
                OptionValue("cp1252", "cp1252", Message("Western (Windows-1252)")),
                OptionValue("cp1250", "cp1250", Message("Central European (Windows-1250)")),
                OptionValue("cp1251", "cp1251", Message("Cyrillic (Windows-1251)")),
                OptionValue("shift-jis", "cp932", Message("Japanese (Shift JIS)")),
                OptionValue("cp949", "cp949", Message("Korean (Windows-949)")),
            ),
            str,
        ),
        Option(
            "separator",
            Message("Separator"),
            Message("What stands between the cells of a line."),
            (
                OptionValue("comma", ",", Message("Comma")),
                OptionValue("semicolon", ";", Message("Semicolon")),
                OptionValue("tab", "\t", Message("Tab")),
                OptionValue("bar", "|", Message("Vertical bar")),
                OptionValue("spaces", SPACES, Message("Spaces")),
                OptionValue("gaps", GAPS, Message("Two or more spaces")),
                OptionValue("none", UNSEPARATED, Message("None (one column)")),
            ),
            _character,
        ),
        Option("sheet", Message("Sheet"), Message("The sheet of a workbook, by name."), parser=str),
        Option(
            "table",
            Message("Table"),
            Message("Which table to read, if the file holds several: 1 is the first."),
            parser=_count,
        ),
        Option(
            "column_range",
            Message("Columns"),
            Message("The first and the last column to read, such as 4-6."),
            parser=_columns,
        ),
        Option(
            "header_line",
            Message("Header line"),
            Message("The line that names the columns, or 0 if there is none."),
            parser=_line,
        ),
        Option(
            "header_rows",
            Message("Lines of names"),
            Message("How many lines are joined into the names. The header line is the last."),
            parser=_count,
        ),
        Option(
            "units_line",
            Message("Units line"),
            Message("The line that gives the units of the columns, or 0 if there is none."),
            parser=_line,
        ),
        Option(
            "first_line",
            Message("First line of data"),
            Message("The line on which the data begins."),
            parser=_line,
        ),
        Option(
            "last_line",
            Message("Last line of data"),
            Message("The line on which the data ends."),
            parser=_line,
        ),
        Option(
            "decimal",
            Message("Decimal mark"),
            Message("The mark before the decimals. The other one may group thousands."),
            (
                OptionValue("point", ".", Message("Point (1,234.5)")),
                OptionValue("comma", ",", Message("Comma (1.234,5)")),
            ),
        ),
        Option(
            "date_order",
            Message("Date order"),
            Message("How to read a date such as 03/04/05."),
            (
                OptionValue("dmy", "dmy", Message("Day, month, year")),
                OptionValue("mdy", "mdy", Message("Month, day, year")),
                OptionValue("ymd", "ymd", Message("Year, month, day")),
            ),
        ),
        Option(
            "time_format",
            Message("Times"),
            Message("How to read a time such as 3:20, or whether to leave 43831 as a number."),
            (
                OptionValue("h:mm", "h:mm", Message("Hours and minutes")),
                OptionValue("mm:ss", "mm:ss", Message("Minutes and seconds")),
                OptionValue("numbers", "numbers", Message("Numbers are never dates")),
            ),
        ),
        Option(
            "missing",
            Message("Also missing"),
            Message("Further spellings of a missing value, with commas between them: -200,none."),
            parser=_spellings,
        ),
    )
}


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
