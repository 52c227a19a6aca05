"""`fitscope --self-test`: shows that an installed or built FitScope is whole, by using all of it.

It works in a temporary folder, with preferences of its own.
"""

import io
import json
import os
import pkgutil
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import chdir, redirect_stderr, redirect_stdout
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
import xlsxwriter
from PySide6.QtCore import QBuffer, QEventLoop, QSize, QTimer
from PySide6.QtGui import QFileOpenEvent, QImageReader
from PySide6.QtWidgets import QDialog
from threadpoolctl import threadpool_info

import engine
import gui
import resources
from engine import cli
from engine.autofit.jobs import cores
from engine.export import FORMATS
from engine.session.lessons import lesson_titles
from engine.session.session import Session
from engine.storage.project_file import save_project
from gui import preferences
from gui.app import Application, launch
from gui.dialogs.gif import record_gif
from gui.dialogs.pictures import view_page
from gui.plotting.paper import encode_png
from gui.views import VIEWS

PATIENCE = 120  # seconds for any one thing that the window does
NAMES = "时间", "温度"
X = np.linspace(0, 5, 120)
Y = 3 * np.exp(-0.8 * X) + 20 + np.random.default_rng(0).normal(0, 0.01, len(X))


def require(condition: object, what: str) -> None:
    if not condition:
        raise AssertionError(what)


def command(line: str) -> str:
    """What it prints."""
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as errors:
        status = cli.main(line.split())
    require(status == 0, f"fitscope {line}: {errors.getvalue()}")
    return out.getvalue()


def require_fit(model: str) -> None:
    command(f"predict {model} data.csv --out predicted.csv --name y")
    error = np.std(pl.read_csv("predicted.csv")["y"].to_numpy() - Y)
    require(error < 0.2 * np.std(Y), f"{model} has an error of {error}")


def import_modules() -> str:
    found = [
        import_module(module.name)
        for top in (engine, gui)
        for module in pkgutil.walk_packages(top.__path__, f"{top.__name__}.")
    ]
    require(threadpool_info() or sys.platform == "darwin", "BLAS's threads cannot be set")
    return f"{len(found)} modules"


def read_files() -> str:
    frame = pl.DataFrame([X, Y], NAMES)
    Path("data.csv").write_text(frame.write_csv(), "gb18030")
    frame.write_parquet("data.parquet")
    with xlsxwriter.Workbook("data.xlsx") as book:
        frame.write_excel(book, column_formats=dict.fromkeys(NAMES, "General"))
    for name in ("data.csv", "data.xlsx", "data.parquet"):
        x, y = engine.read(name).columns
        require((x.name, y.name) == NAMES and np.allclose(y.values, Y), f"{name} is misread")
    return "a CSV in GB 18030, a workbook and Parquet"


def train() -> str:
    command("train data.csv --layers 8:tanh --epochs 300 --out network.json")
    require_fit("network.json")
    command("train data.csv --function a*exp(-k*时间)+c --out formula.json")
    solved = json.loads(command("solve formula.json --value 21.5 --json"))["inputs"]["时间"]
    require(abs(solved - np.log(2) / 0.8) < 0.02, f"the half-life is {solved}")
    command("sweep data.csv --vary learning-rate=0.00001,0.03 --epochs 100 --out swept.json")
    require_fit("swept.json")
    return "a network, a formula and a sweep"


def auto_fit() -> str:
    threads = {threading.get_ident()}

    def count_thread(*_: object) -> None:
        threads.add(threading.get_ident())
        sys.setprofile(None)

    threading.setprofile(count_thread)
    command("fit data.csv --seconds 1 --kind network --out best.json")
    threading.setprofile(None)
    require(len(threads) >= min(cores(), 2), "auto fit ran on one thread")
    require_fit("best.json")
    command("forecast data.csv --target 温度 --steps 3 --seconds 0.3 --out next.csv")
    require(len(pl.read_csv("next.csv")) == 3, "the forecast lacks rows")
    return f"a table and a series; cores: {cores()}"


def export() -> str:
    for key, one in FORMATS.items():
        for model in ("network", "formula"):
            path = Path(f"{model}-{key}{one.suffix}")
            command(f"export {model}.json {path} --format {key}")
            require(path.stat().st_size, f"{path} is empty")
    require_fit("network-json.json")
    return ", ".join(FORMATS)


class WindowTest:
    """The window as it is launched, in Chinese, so that the translations are needed too."""

    def __init__(self) -> None:
        self.faults: list[BaseException] = []
        self.qt = Application()
        self.window = launch(self.qt, None, None, "zh_CN").window
        self.controller = self.window.controller
        sys.excepthook = lambda _, error, __: self.faults.append(error)
        self.controller.failed.connect(self.faults.append)

    def wait(self, condition: Callable[[], object] = lambda: True) -> None:
        """Until it holds, and the window has shown all that was asked for."""
        end, loop = time.monotonic() + PATIENCE, QEventLoop()
        while True:
            QTimer.singleShot(20, loop.quit)
            loop.exec()
            if self.faults:
                raise self.faults[0]
            if self.controller.idle and condition():
                return
            require(time.monotonic() < end, "the window did not finish")

    def open(self, name: str) -> None:
        self.qt.postEvent(self.qt, QFileOpenEvent(str(Path(name).resolve())))
        self.wait(lambda: name in self.window.windowTitle())

    def train(self) -> str:
        require("文件" in self.window.menus.file.title(), "the translation is missing")
        require(not self.qt.windowIcon().pixmap(16).isNull(), "the icon cannot be drawn")
        require(self.qt.font(self.window.menus.file) == self.qt.font(), "menus have another font")
        self.open("data.xlsx")
        self.window.commands.train.trigger()
        self.wait(lambda: self.controller.snapshot.state.update >= 20)
        self.controller.set_training(False)
        self.wait()
        return f"on Qt's platform {self.qt.platformName()}"

    def show_views(self) -> str:
        for key in VIEWS:
            self.controller.view_requested.emit(key)
            self.wait()
            self.window.grab()
        for action in (self.window.commands.predict, self.window.commands.export):
            action.trigger()
            self.wait()
            dialog = self.qt.activeModalWidget()
            assert isinstance(dialog, QDialog)
            dialog.reject()
        return ", ".join(VIEWS)

    def make_pictures(self) -> str:
        page = view_page(self.window.workspace.top.view.content)
        session = self.controller.wait_for(lambda one: Session(one.document(), one.dataset))
        gif = record_gif(session, QSize(400, 300), frames=3)
        for kind, content in {
            "png": encode_png(page.image()),
            "svg": page.svg(),
            "gif": gif,
        }.items():
            file = QBuffer()
            file.setData(content)
            require(not QImageReader(file, kind.encode()).read().isNull(), f"no {kind} was made")
        require(page.pdf().startswith(b"%PDF"), "no pdf was made")
        return "png, svg, gif, pdf"

    def open_work(self) -> str:
        save_project(self.controller.wait_for(Session.project), Path("work.fitscope"))
        lessons = lesson_titles(resources.LESSONS)
        self.window.start_lesson(1)
        self.wait(lambda: self.window.workspace.lesson.lesson)
        self.open("work.fitscope")
        require(self.controller.snapshot.state.update >= 20, "the project lost its training")
        return f"a project, and the first of {len(lessons)} lessons"


def check(name: str, step: Callable[[], str]) -> None:
    start = time.monotonic()
    print(f"{name}: ", end="", flush=True)
    print(f"{step()} ({time.monotonic() - start:.1f} s)", flush=True)


def main() -> int:
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    try:
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder, chdir(folder):
            preferences.folder = lambda: Path(folder, "preferences")
            check("Import", import_modules)
            check("Read", read_files)
            check("Train", train)
            check("Auto fit", auto_fit)
            check("Export", export)
            test = WindowTest()
            try:
                check("Window", test.train)
                check("Pictures", test.make_pictures)
                check("Views", test.show_views)
                check("Open", test.open_work)
            finally:
                test.window.shut_down()
    except Exception:
        print(f"failed.\n{traceback.format_exc()}")
        return 1
    print("The self-test passed.")
    return 0
