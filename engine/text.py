"""Words meant for users: written once in English, translated when they are shown.

The first argument of `tr`, `Message` and `UserError` is always a literal, so that it can be
collected for translation. It is a format string with one addition: `{n:row|rows}` gives "1 row"
or "1,200 rows". Users' own text goes in as a value, never into the template.
"""

import math
import re
import string
from collections.abc import Callable
from typing import Any

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")

_translate: Callable[[str], str] = str
_language = "en"


def translate_with(translate: Callable[[str], str], language: str = "en") -> None:
    """Look every template up with this function from now on."""
    global _translate, _language
    _translate, _language = translate, language


def present_language() -> str:
    """The locale that texts are put into, such as zh_TW."""
    return _language


class _Formatter(string.Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" not in format_spec:
            return format(value, format_spec)
        one, many = format_spec.split("|")
        return f"{value:,} {one if value == 1 else many}"


def tr(template: str, /, **values: object) -> str:
    """The text in the user's language, now."""
    text = _translate(template)
    return _Formatter().vformat(text, (), values) if values else text


class Message:
    """Text that is kept, and put into the user's language each time `str` is called on it."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return tr(self.template, **self.values)

    def __repr__(self) -> str:
        return repr(str(self))


class UserError(Message, Exception):
    """Something that the user can put right. Both interfaces show it as it is."""

    def __str__(self) -> str:
        """It may quote a damaged file, whose names and values can be of any length."""
        text = super().__str__()
        return text if len(text) <= 2000 else f"{text[:1000]} … {text[-500:]}"


class Quote(str):
    """Content of a file, as a value in a note."""


class MessageList(tuple[Message | str, ...]):
    """Several messages as one value in a note."""

    def __str__(self) -> str:
        return ", ".join(map(str, self))


def paragraph(first: Message, *others: Message) -> Message:
    """The sentences, one after another."""
    return Message("{first} {second}", first=first, second=paragraph(*others)) if others else first


def joined(*sentences: Message | None) -> Message | None:
    """A paragraph of those that there are, if any."""
    said = [one for one in sentences if one]
    return paragraph(*said) if said else None


def without_quotes(note: Message | str) -> Message | str:
    """The note with nothing of the file's cells in it, for what is exported."""
    if isinstance(note, str):  # already put into words, as in a saved project
        return re.sub(r"(?s)(?<=[“「]).*(?=[”」])|\d{16,}", "…", note)
    return Message(note.template, **{key: _unquoted(value) for key, value in note.values.items()})


def _unquoted(value: object) -> object:
    if isinstance(value, MessageList):
        return MessageList(without_quotes(item) for item in value)
    if isinstance(value, Message):
        return without_quotes(value)
    return "…" if isinstance(value, Quote) else value


def first_few(things: Any, count: int) -> str:
    """The start of a list or an array, with commas between."""
    return ", ".join(map(str, things[:count])) + (", …" if len(things) > count else "")


def number(value: float, digits: int = 4) -> str:
    """A number for reading: so many significant digits, and never a bare NaN."""
    if not math.isfinite(value):
        return "–"
    if 10**digits <= abs(value) < 1e10:
        return f"{value:,.0f}"
    return f"{value + 0.0:.{digits}g}"


def one_line(text: str) -> str:
    """The text with a space for each line break or other character that cannot be printed."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
