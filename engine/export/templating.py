"""Filling in the files of templates/, with the filters that keep users' text from becoming code."""

import re
import textwrap
from functools import cache
from pathlib import Path

import jinja2
import numpy as np

from ..arrays import Array
from ..text import one_line

PER_LINE = 4  # numbers
LONG = 5000  # Python needs about a kilobyte to compile each number of a list


def fill_in(template: str, /, **values: object) -> str:
    return _environment().get_template(f"{template}.jinja").render(values)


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


def numbers(values: Array, separator: str = ", ") -> str:
    """Every digit of the values, a few to a line. Each row of a matrix starts a new line."""
    rows = np.atleast_2d(values)
    rows = rows.T if rows.shape[1] == 1 else rows
    lines = (
        separator.join(map(repr, row[start : start + PER_LINE].tolist()))
        for row in rows
        for start in range(0, len(row), PER_LINE)
    )
    return f"{separator.rstrip()}\n    ".join(lines)


def numpy_array(values: Array) -> str:
    """An expression that makes this vector or matrix."""
    values = np.asarray(values)
    if values.size > LONG:
        return f'np.fromstring("""\n    {numbers(values, " ")}\n""", sep=" ").reshape{values.shape}'
    if values.size <= min(PER_LINE - 1, values.shape[-1]):
        return f"np.array({values.tolist()})"
    if values.ndim == 1:
        return f"np.array([\n    {numbers(values)},\n])"
    rows = "".join(f"    [{numbers(row)}],\n".replace(",\n ", ",\n  ") for row in values)
    return f"np.array([\n{rows}])"


def c_string(text: str) -> str:
    def escape(letter: str) -> str:
        if letter in '"\\?':  # two question marks would start a trigraph
            return "\\" + letter
        if letter.isprintable():
            return letter
        return "".join(f"\\{byte:03o}" for byte in letter.encode(errors="replace"))

    return f'"{"".join(map(escape, text))}"'


def c_comment(text: str) -> str:
    return re.sub(r"(?<=\*)(?=/)|(?<=/)(?=\*)|(?<=\?)(?=\?)", " ", one_line(text))


def wrapped(text: str) -> str:
    """Words on indented lines."""
    return textwrap.fill(
        text, 100, initial_indent="    ", subsequent_indent="    ", break_on_hyphens=False
    )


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
    filters = python, numbers, numpy_array, c_string, c_comment, one_line, wrapped
    environment.filters |= {one.__name__: one for one in filters}
    return environment
