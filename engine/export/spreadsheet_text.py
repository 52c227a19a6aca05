"""Keeping text from being run as a formula when a spreadsheet opens a CSV file."""

import re

_NUMBER = re.compile(r"[+-](\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")


def inert(text: str) -> str:
    """The text, behind an apostrophe if it starts as a formula does. A number stays a number."""
    active = text.startswith(("\t", "\r")) or text.lstrip().startswith(("=", "+", "-", "@"))
    return "'" + text if active and len(text) > 1 and not _NUMBER.fullmatch(text) else text
