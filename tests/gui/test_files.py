import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QMessageBox

from engine import api
from gui import preferences
from gui.dialogs.crash import CrashDialog
from gui.launch import package_of

NAME = "温度 &amp;.csv" if os.name == "nt" else "温度 <b>.csv"  # markup, as far as names allow
X = np.linspace(0, 3, 60)


@pytest.fixture
def data(csv_file):
    return csv_file(NAME, x=X, y=np.sin(X))


def test_a_file_opens_by_argument_drop_recent_and_paste(start, data, csv_file):
    user = start(data)
    assert user.window.windowTitle().startswith(NAME)
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(csv_file("other.csv", a=X, b=X**2))])
    cached = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    user.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, mime, *cached))
    user.until(lambda: user.snapshot.source.title == "other.csv")
    user.settle()
    user.pick(user.window.menus.recent, "温度")
    user.until(lambda: user.snapshot.source.title == data.name)
    QApplication.clipboard().setText("p\tq\n1\t5\n2\t3\n4\t9\n")
    user.press("Ctrl+V")
    user.until(lambda: user.snapshot.dataset.encoding.feature_names == ["p"])


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.csv", "", "no rows"),
        ("a.csv", "x,y\n1,2\n", "at least two"),
        ("a.csv", "x,y\n1,2\n3,2\n7,2\n", "constant"),
        ("a.json", '{"format": 1', "a.json"),
        ("a.fitscope", "PK", "cut off"),
    ],
)
def test_a_bad_file_gets_a_message_and_the_model_stays(user, tmp_path, name, content, words):
    user.press("Right")
    theta = user.snapshot.state.theta
    (tmp_path / name).write_text(content)
    user.open(tmp_path / name)
    assert words in user.message
    assert user.snapshot.state.theta is theta


def test_a_project_is_saved_asked_about_and_reopened(start, data, tmp_path):
    user = start(data)
    user.press("Right", times=5)
    user.answer_file_dialog(tmp_path / "work")
    user.press("Ctrl+S")
    user.until(lambda: not user.window.isWindowModified())
    assert user.window.windowTitle().startswith("work.fitscope")
    user.press("Right")
    theta = user.snapshot.state.theta
    user.window.close()
    box = user.window.findChild(QMessageBox)
    box.button(QMessageBox.StandardButton.Save).click()
    user.until(lambda: not user.window.isVisible())
    data.unlink()
    assert np.array_equal(start(tmp_path / "work.fitscope").snapshot.state.theta, theta)


def test_a_model_opens_alone_and_then_trains_on_its_data(user, data, tmp_path):
    result = api.train(api.read(data), epochs=20)
    api.save(result, tmp_path / "model.json")
    user.open(tmp_path / "model.json")
    assert len(user.view("fit").current.lines[0].points) > 100
    assert not user.window.commands.train.isEnabled()
    user.open(data)
    assert np.array_equal(user.snapshot.state.theta, result.model.theta)
    user.press("Right")
    assert user.snapshot.state.update == 1


def test_unsaved_work_is_offered_next_time_but_an_untouched_example_is_not(start, data):
    start().window.close()
    user = start(data)
    assert not user.window.autosave.recovery.copies()
    user.press("Right", times=3)
    user.example("Line")
    user.window.close()
    user = start()
    assert "Last time" in user.message
    user.click(user.workspace.toast.action)
    user.until(lambda: user.snapshot.state.update == 3)


TRAINS_FOR_EVER = """
import pathlib, sys
from PySide6.QtWidgets import QApplication
from gui import app, preferences
preferences.folder = lambda: pathlib.Path(sys.argv[1])
qt = QApplication([])
fitscope = app.App(qt)
fitscope.start()
fitscope.window.controller.set_training(True)
qt.exec()
"""


def test_a_killed_run_comes_back_but_a_living_one_is_left_alone(start):
    command = [sys.executable, "-c", TRAINS_FOR_EVER, preferences.folder()]
    with subprocess.Popen(command, cwd=Path(__file__).parents[2]) as other:
        try:
            while not list(preferences.folder().glob("recovery/*.fitscope")):
                assert other.poll() is None
                time.sleep(0.1)
            assert start().snapshot.state.update == 0
        finally:
            os.kill(other.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
    user = start()
    user.until(lambda: "is back" in user.message)
    assert user.snapshot.state.update > 0 and user.window.isWindowModified()


def test_an_unexpected_error_shows_its_details_and_the_work_survives(user):
    user.press("Right")
    user.controller.do(lambda session: 1 / 0)
    user.settle()
    assert isinstance(user.faults.pop(), ZeroDivisionError)
    dialog = user.window.findChild(CrashDialog)
    user.click(dialog.copy)
    assert "ZeroDivisionError" in QApplication.clipboard().text()
    dialog.accept()
    user.press("Right")
    assert user.snapshot.state.update == 2


def test_a_missing_library_is_named_by_its_package():
    libraries = "libEGL.so.1", "libdbus-1.so.3", "libxcb-cursor.so.0", "libxkbcommon-x11.so.0"
    packages = ["libegl1", "libdbus-1-3", "libxcb-cursor0", "libxkbcommon-x11-0"]
    assert list(map(package_of, libraries)) == packages


FIRST_SCREEN = """
import builtins, pathlib, sys
from gui import launch
launch.import_qt()
from gui import app, preferences
preferences.folder = lambda: pathlib.Path(sys.argv[1])
qt = app.Application()
fitscope = app.launch(qt, None, None, "en")
later = {"engine.autofit", "engine.export", "gui.dialogs.predict", "gui.views.surface"}
print(later & set(sys.modules))
while not later <= set(sys.modules):
    qt.processEvents()
print("polars" in sys.modules, "feature" in builtins.__import__.__name__)
fitscope.window.shut_down()
"""


def test_what_the_first_screen_does_without_is_imported_once_the_window_is_idle(tmp_path):
    command, root = [sys.executable, "-c", FIRST_SCREEN, tmp_path], Path(__file__).parents[2]
    printed = subprocess.check_output(command, cwd=root, text=True, timeout=120)
    assert printed.split() == ["set()", "False", "False"]
