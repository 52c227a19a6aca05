"""Asking for a file, starting in the folder that was last used."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from engine.data.reading import SUFFIXES
from engine.text import tr
from gui import preferences


def _pattern(name: object, *suffixes: str) -> str:
    return f"{name} ({' '.join('*' + suffix for suffix in suffixes)})"


def ask_to_open(parent: QWidget, title: str, *more_suffixes: str) -> Path | None:
    """A table, or a file with one of these suffixes."""
    name = tr("Data, models and projects") if more_suffixes else tr("Data")
    dialog = _dialog(
        parent, title, _pattern(name, *SUFFIXES, *more_suffixes), _pattern(tr("All files"), "")
    )
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _answer(dialog)


def ask_to_save(
    parent: QWidget, title: str, name: str, kind: object, other_suffixes: Iterable[str] = ()
) -> Path | None:
    """`name` is the suggestion. Its suffix is added to a typed name that ends in none of these."""
    suffix = Path(name).suffix
    while True:
        dialog = _dialog(parent, title, _pattern(kind, suffix))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffix)
        dialog.selectFile(name)
        path = _answer(dialog)
        if path is None or path.suffix.lower() in (suffix, *other_suffixes):
            return path
        path = path.with_name(name := path.name + suffix)  # Qt took the .01 of "lr 0.01" for one
        if not path.exists():
            return path
        # It exists: the dialog comes up again on the whole name, and asks before replacing it.


def _dialog(parent: QWidget, title: str, *patterns: str) -> QFileDialog:
    dialog = QFileDialog(parent.window(), title, preferences.get("folder", ""))
    dialog.setNameFilters(patterns)
    return dialog


def _answer(dialog: QFileDialog) -> Path | None:
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if path:
        preferences.put("folder", str(path.parent))
    return path
