"""The arguments of the window, and a plain word if the system lacks what Qt needs."""

import argparse
import builtins
import ctypes
import gc
import importlib
import os
import re
import sys
from importlib.util import find_spec
from pathlib import Path

import resources
from engine.text import UserError

IRREGULAR_PACKAGES = {  # the others are named after their library and its version
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0",
}


def main(argv: list[str]) -> int:
    gc.disable()  # it would search what is being imported, over and over
    parser = argparse.ArgumentParser("fitscope", epilog="See fitscope --help for the commands.")
    parser.add_argument("file", metavar="FILE", nargs="?", type=Path)
    parser.add_argument("--lesson", metavar="N", type=int)
    parser.add_argument("--language", choices=resources.LANGUAGES)
    arguments = parser.parse_args(argv)
    if problem := _lesson_problem(arguments.lesson) or _linux_problem():
        print(f"fitscope: {problem}", file=sys.stderr)
        return 2
    import_qt()
    from gui.app import run

    return run(arguments.file, arguments.lesson, arguments.language)


def import_qt() -> None:
    """PySide would read the source of each later import, to see if it asks for a `__feature__`."""
    importlib.import_module("PySide6.QtCore")
    builtins.__import__ = importlib.__import__


def package_of(library: str) -> str:
    """Debian's name for it: libEGL.so.1 is in libegl1, and libdbus-1.so.3 in libdbus-1-3."""
    name, _, version = library.lower().partition(".so.")
    joint = "-" if name[-1].isdigit() else ""
    return IRREGULAR_PACKAGES.get(library, name + joint + version)


def _lesson_problem(number: int | None) -> str | None:
    try:
        if number is not None:
            from engine.session.lessons import read_lesson

            read_lesson(resources.LESSONS, number)
    except UserError as error:
        return str(error)
    return None


def _linux_problem() -> str | None:
    """Qt would abort without naming the library that it could not load."""
    if sys.platform != "linux":
        return None
    usual = "wayland" if "WAYLAND_DISPLAY" in os.environ else ""
    platform = os.environ.get("QT_QPA_PLATFORM") or usual
    if not platform and not os.environ.get("DISPLAY"):
        return "There is no display for the window. The commands need none: see fitscope --help."
    spec = find_spec("PySide6")
    qt = Path(spec.origin).parent / "Qt" if spec and spec.origin else Path()
    for library in ("lib/libQt6Widgets.so.6", f"plugins/platforms/libq{platform or 'xcb'}.so"):
        try:
            if (qt / library).exists():
                ctypes.CDLL(str(qt / library), os.RTLD_LAZY)
        except OSError as error:
            if missing := re.match(r"lib\S+\.so\.\d+(?=: cannot open)", str(error)):
                return (
                    f"The system library {missing[0]} is missing. On Debian or Ubuntu, install it "
                    f"with: sudo apt install {package_of(missing[0])}"
                )
    return None
