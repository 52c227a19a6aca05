import gc
import os
import threading

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QAction, QCursor, QFont
from PySide6.QtWidgets import QMenu

from engine.data.reading.options import name_controls
from engine.text import translate_with
from gui import preferences
from gui.app import App, configure
from tests.gui.user import User


@pytest.fixture
def start(qtbot, qapp, tmp_path, monkeypatch):
    """Starts the real app with fresh preferences, and checks that it leaves nothing behind."""
    monkeypatch.setattr(preferences, "folder", lambda: tmp_path / "preferences")
    # In PySide6 6.9, what `menu` returns is spoilt once the action's wrapper has gone.
    monkeypatch.setattr(QAction, "menu", lambda action: QMenu.menuInAction(action))
    if os.name == "nt":  # off the screen, Qt would take whichever font comes first
        qapp.setFont(QFont(["Segoe UI", "Noto Sans"]))
    monkeypatch.setattr("engine.autofit.procedure.LAST_STOP", 1e6)  # the same on a busy machine
    configure(qapp)
    gc.disable()  # as in the app: only the GUI thread may destroy Qt objects
    threads = set(threading.enumerate())
    users = []

    def start(file=None, lesson=None, language="en"):
        app = App(qapp, language)
        app.window.resize(1280, 720)
        users.append(User(qtbot, app))
        app.start(file, lesson)
        users[-1].settle()  # or a progress dialog may take the activation
        users[-1].activate()
        users[-1].settle()
        return users[-1]

    yield start
    QCursor.setPos(-100, -100)  # or it would rest on the next test's window
    for user in users:
        user.window.shut_down()
        user.window.deleteLater()
        user.app.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    translate_with(str)
    name_controls(False)
    gc.collect()
    gc.enable()
    assert not [fault for user in users for fault in user.faults]
    ours = ("training", "background")
    assert not [one for one in set(threading.enumerate()) - threads if one.name.startswith(ours)]


@pytest.fixture
def user(start):
    return start()


@pytest.fixture
def csv_file(tmp_path):
    """Writes columns, given by name, to a CSV file."""

    def write(name="data.csv", **columns):
        rows = [columns, *zip(*columns.values(), strict=True)]
        path = tmp_path / name
        path.write_text("".join(",".join(map(str, row)) + "\n" for row in rows), "utf-8")
        return path

    return write
