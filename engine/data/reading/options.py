"""The guesses that the reader makes, and how the user overrides each of them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import msgspec

from ...text import Message, UserError

_TEXT_SUFFIXES = (".csv", ".tsv", ".txt", ".dat", ".data", ".tab", ".prn", ".log")
SUFFIXES = (*_TEXT_SUFFIXES, ".xlsx", ".xlsm", ".xls", ".ods", ".parquet")
SPACES = " "  # as a separator: any run of spaces and tabs
GAPS = "  "  # as a separator: two or more spaces, so that a cell may hold single ones
UNSEPARATED = "\x1f"  # as a separator: each line is one cell

Decimal = Literal[".", ","]
DateOrder = Literal["dmy", "mdy", "ymd"]


class ReadOptions(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """None means "guess". Lines count from 1, and a header or units line of 0 means "none"."""

    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    header_line: int | None = None
    units_line: int | None = None
    first_line: int | None = None
    last_line: int | None = None
    decimal: Decimal | None = None
    date_order: DateOrder | None = None
    missing: tuple[str, ...] | None = None  # besides the usual spellings


@dataclass(frozen=True)
class Choice:
    word: str  # on the command line
    value: str  # in ReadOptions
    label: Message


@dataclass(frozen=True)
class Option:
    """One field of ReadOptions, as the command line and the import dialog offer it."""

    field: str
    label: Message
    help: Message
    choices: tuple[Choice, ...] = ()
    parser: Callable[[str], Any] | None = None  # for all other text

    @property
    def flag(self) -> str:
        return "--" + self.field.replace("_", "-")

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


def _line(text: str) -> int:
    if text.strip().lower() == "none":
        return 0
    if not text.strip().isdecimal() or len(text) > 12:
        raise UserError("“{text}” is not a line number.", text=text)
    return int(text)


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
                Choice("utf-8", "utf-8", Message("Unicode (UTF-8)")),
                Choice("utf-16", "utf-16", Message("Unicode (UTF-16)")),
                Choice("gbk", "gb18030", Message("Simplified Chinese (GBK)")),
                Choice("big5", "big5", Message("Traditional Chinese (Big5)")),
                Choice("cp1252", "cp1252", Message("Western (Windows-1252)")),
            ),
            str,
        ),
        Option(
            "separator",
            Message("Separator"),
            Message("What stands between the cells of a line."),
            (
                Choice("comma", ",", Message("Comma")),
                Choice("semicolon", ";", Message("Semicolon")),
                Choice("tab", "\t", Message("Tab")),
                Choice("bar", "|", Message("Vertical bar")),
                Choice("spaces", SPACES, Message("Spaces")),
                Choice("gaps", GAPS, Message("Two or more spaces")),
                Choice("none", UNSEPARATED, Message("None (one column)")),
            ),
            _character,
        ),
        Option("sheet", Message("Sheet"), Message("The sheet of a workbook, by name."), parser=str),
        Option(
            "header_line",
            Message("Header line"),
            Message("The line that names the columns, or 0 if there is none."),
            parser=_line,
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
                Choice("point", ".", Message("Point (1,234.5)")),
                Choice("comma", ",", Message("Comma (1.234,5)")),
            ),
        ),
        Option(
            "date_order",
            Message("Date order"),
            Message("How to read a date such as 03/04/05."),
            (
                Choice("dmy", "dmy", Message("Day, month, year")),
                Choice("mdy", "mdy", Message("Month, day, year")),
                Choice("ymd", "ymd", Message("Year, month, day")),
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
