"""Brings the translations up to date: `python -m resources.translate`.

It gathers every text of the source, the lessons and the named curves into the .ts files, keeping
what is translated, and compiles them. Translate what is new in Qt Linguist, then run it again.
A language that is new in `LANGUAGES` gets its file.
"""

import ast
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from resources import FOLDER, LANGUAGES, TRANSLATIONS

MARKERS = ("tr", "Message", "UserError", "Diverged")
PROSE_KEYS = ("title", "text", "label", "description")
# Qt's own names for these keys can mislead: in Taiwan, its 右鍵 is the right mouse button.
ARROWS = {"Left": "←", "Right": "→", "Up": "↑", "Down": "↓"}
FILES = {language: TRANSLATIONS / f"{language}.ts" for language in list(LANGUAGES)[1:]}


def sources() -> list[Path]:
    packages = FOLDER.parent / "engine", FOLDER.parent / "gui"
    return [path for package in packages for path in sorted(package.rglob("*.py"))]


@cache
def texts() -> list[str]:
    """All that there is to translate, in the order of the source."""
    found = []
    for path in sources():
        found += _marked(ast.parse(path.read_text("utf-8")))
    curves = FOLDER.parent / "engine" / "models" / "curves.toml"
    for path in [*sorted((FOLDER / "lessons").glob("*.toml")), curves]:
        found += _prose(tomllib.loads(path.read_text("utf-8")))
    return list(dict.fromkeys(found))


def translations(path: Path) -> dict[str, str]:
    messages = ElementTree.parse(path).iterfind("context[name='FitScope']/message")
    return {one.findtext("source", ""): one.findtext("translation", "") for one in messages}


def update(path: Path) -> None:
    known = translations(path) if path.exists() else {}
    root = ElementTree.Element("TS", version="2.1", language=path.stem)
    own = {text: known.get(text) for text in texts()}
    for name, pairs in (("FitScope", own), ("QShortcut", ARROWS)):
        context = ElementTree.SubElement(root, "context")
        ElementTree.SubElement(context, "name").text = name
        for text, translation in pairs.items():
            message = ElementTree.SubElement(context, "message")
            ElementTree.SubElement(message, "source").text = text
            state = {} if translation else {"type": "unfinished"}
            ElementTree.SubElement(message, "translation", state).text = translation
    ElementTree.indent(root, "")
    head = '<?xml version="1.0" encoding="utf-8"?>\n<!DOCTYPE TS>\n'
    path.write_text(head + ElementTree.tostring(root, "unicode") + "\n", "utf-8")
    subprocess.run([Path(sys.executable).with_name("pyside6-lrelease"), path], check=True)


def _marked(tree: ast.AST) -> list[str]:
    found = []
    for node in ast.walk(tree):
        match node:
            case ast.Call(func=ast.Name(id=name), args=[ast.Constant(value=str(text)), *_]):
                found += [(node.lineno, text)] * (name in MARKERS)
    return [text for _, text in sorted(found)]


def _prose(node: Any) -> Iterator[str]:
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        if isinstance(value, dict | list):
            yield from _prose(value)
        elif key in PROSE_KEYS:
            yield value


if __name__ == "__main__":
    for file in FILES.values():
        update(file)
