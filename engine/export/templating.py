"""Filling in the files of templates/, with the filters that keep users' text from becoming code."""

import re
import textwrap
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

import jinja2
import numpy as np

from ..arrays import Array
from ..text import one_line

PER_LINE = 4  # numbers
LINE = 100


def fill_in(template: str, /, **values: object) -> Iterator[str]:
    """Piece by piece, so that a preview need not wait for a million weights."""
    return _environment().get_template(f"{template}.jinja").generate(values)


def python(value: object) -> str:
    """A literal for a string, a number, None, or a list or dictionary of them."""
    if isinstance(value, str):
        text = repr(value)
        return text if '"' in value or "'" in value else f'"{text[1:-1]}"'
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(python, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{python(k)}: {python(v)}" for k, v in value.items()) + "}"
    return repr(value)


def number_lines(
    values: Array, separator: str = ", ", literal: Callable[[float], str] = repr
) -> Iterator[str]:
    """The values, a few to a line. Each row of a matrix starts a new line."""
    rows = np.atleast_2d(values)
    for row in rows.T if rows.shape[1] == 1 else rows:
        for start in range(0, len(row), PER_LINE):
            yield separator.join(map(literal, row[start : start + PER_LINE].tolist()))


def broken(statement: str, indent: int) -> list[str]:
    """On lines that end between terms where they can."""
    glued = re.sub(r" (?![-+] )", "\0", statement)
    lines = textwrap.wrap(
        glued,
        LINE - indent,
        subsequent_indent="    ",
        break_long_words=False,
        break_on_hyphens=False,
    )
    return [line.replace("\0", " ") for line in lines]


def c_string(text: str) -> str:
    """In ASCII, since a compiler may take the source for any code page. It stands for UTF-8."""

    def escape(letter: str) -> str:
        if letter in '"\\?':  # two question marks would start a trigraph
            return "\\" + letter
        if letter.isascii() and letter.isprintable():
            return letter
        return "".join(f"\\{byte:03o}" for byte in letter.encode(errors="replace"))

    return f'"{"".join(map(escape, text))}"'


def c_comment(text: str) -> str:
    return re.sub(r"(?<=\*)(?=/)|(?<=/)(?=\*)|(?<=\?)(?=\?)", " ", one_line(text))


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=jinja2.select_autoescape(["html.jinja"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    filters = python, c_string, c_comment, one_line
    environment.filters |= {one.__name__: one for one in filters}
    return environment
