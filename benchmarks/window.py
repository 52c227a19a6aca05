"""The real window: frames, training speed, pauses of the event loop, launch and memory.

It uses the display if there is one, and otherwise starts Xvfb.
"""

import math
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QDialog, QWidget

from benchmarks.common import made_csv, print_table, seconds, train_unwatched
from benchmarks.driver import Driver
from engine.analysis.sweep import Sweep
from engine.data.examples import EXAMPLES
from engine.models.network import Layer, Network
from engine.session import data_edits, edits, opening
from engine.session.project import Location
from engine.session.session import Session
from gui import preferences
from gui.controller import FRAME_RATE
from gui.views import VIEWS

ROOT = Path(__file__).parents[1]
PAGES = "backpropagation", "layers"
UNTIL_SHOWN = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
import os, sys
def exec_once(_, run=QApplication.exec):
    def leave():
        shown = [w for w in QApplication.topLevelWidgets() if w.isVisible()]
        if shown[0].windowHandle().isExposed():
            shown[0].repaint()
            os._exit(0)
    timer = QTimer(interval=1, timeout=leave)
    timer.start()
    run()
QApplication.exec = exec_once
"""
BARE = (
    "import pyqtgraph as pg; qt = QApplication([]); w = pg.PlotWidget(); w.plot([1, 2]); w.show()"
)
LAUNCHES = {"bare": f"{BARE}; qt.exec()", "ours": "import main; main.main()"}


def main(quick: bool = False) -> None:
    with tempfile.TemporaryDirectory() as name, _display():
        folder = Path(name)
        os.environ["XDG_DATA_HOME"] = name
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # users' Python keeps its bytecode
        preferences.folder = lambda: folder
        print_table("Launch", ["FitScope", "A bare window with one plot", "Ratio"], [_launch()])
        big = made_csv(folder / "big.csv", 10**6)
        code = f"from benchmarks.window import memory; memory({str(big)!r})"
        subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)
        bench = Bench(1.0 if quick else 2.0)
        header = ["Example", "View", "Frames a second, paced", "Flat out", "Speed kept"]
        print_table("Frames", header, bench.frames(quick))
        header = ["Action", "1M rows", "4 layers of 1,000"] + ["10M updates"] * (not quick)
        print_table("Longest pause of the event loop, in ms", header, bench.pauses(big, quick))
        bench.window.shut_down()


def memory(path: str) -> None:
    """In a process that has done nothing else."""
    bench = Bench(0)
    bench.open(Path(path))
    bench.controller.set_training(True)
    bench.wait(8)
    bench.window.shut_down()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    print(
        f"Peak memory of the window, opening 1M rows × 10 and training: {peak:,.0f} MB\n",
        flush=True,
    )


@contextmanager
def _display() -> Iterator[None]:
    if os.environ.get("DISPLAY") or sys.platform != "linux":
        yield
        return
    # The server ends by itself once its last client, this process, has gone.
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-terminate", "5"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    os.environ["DISPLAY"] = f":{int(server.stdout.readline())}"
    yield


def _launch() -> list[str]:
    commands = {name: [sys.executable, "-c", UNTIL_SHOWN + code] for name, code in LAUNCHES.items()}
    best = dict.fromkeys(commands, math.inf)
    for name in [*commands] * 7:
        run = partial(subprocess.run, commands[name], cwd=ROOT, check=True)
        best[name] = min(best[name], seconds(run, 1))
    return [f"{best['ours']:.2f} s", f"{best['bare']:.2f} s", f"{best['ours'] / best['bare']:.2f}×"]


class Bench(Driver):
    def __init__(self, span: float) -> None:
        super().__init__()
        self.span = span
        self.painted: set[int] = set()  # the updates that a view has really been painted at

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            self.painted.add(self.controller.snapshot.state.update)
        return False

    def example(self, key: str) -> None:
        self.window.files.open_example(key)
        self.settle()
        self.controller.do(edits.change_training, epochs=10**9, patience=0)
        self.settle()

    def frames(self, quick: bool) -> Iterator[list[str]]:
        cases = [("waves", view) for view in VIEWS if view != "loss"]
        cases += [(key, "fit") for key in ("surface", "spirals", "series")]
        cases += [] if quick else [(k, v) for k in ("line", "spirals") for v in ("surface", "step")]
        cases += [(k, f"step:{page}") for k in ("waves", "spirals") for page in PAGES]
        for key, case in cases:
            view, _, page = case.partition(":")
            self.example(key)
            for tab in ("fit", "loss", view):
                self.controller.view_requested.emit(tab)
            if view == "step":
                self.window.workspace.top.view.configure(page=page or "update")
            if (key, view) == ("line", "surface"):
                self.controller.do(edits.remove_layer)
            self.settle()
            paced, _ = self._measure(FRAME_RATE)
            flat_out, speed = self._measure(math.inf)
            names = EXAMPLES[key].name, f"{VIEWS[view].name}{page and ': '}{page}"
            yield [*names, f"{paced:.0f}", f"{flat_out:.0f}", f"{speed / self._speed_alone():.0%}"]

    def _measure(self, pace: float) -> tuple[float, float]:
        """Frames a second, each a real paint of a view at a new update, and updates a second."""
        workspace = self.window.workspace
        watched = [
            w
            for view_tabs in (workspace.top, workspace.bottom)
            for w in view_tabs.findChildren(QWidget)
        ]
        watched = [one for one in watched if one.isVisible() and not one.findChildren(QWidget)]
        self.controller.set_pace(pace)
        self.controller.set_training(True)
        self.wait(0.4)
        for widget in watched:
            widget.installEventFilter(self)
        self.painted.clear()
        began, first = time.perf_counter(), self.controller.snapshot.state.update
        self.wait(self.span)
        spent, made = time.perf_counter() - began, self.controller.snapshot.state.update - first
        for widget in watched:
            widget.removeEventFilter(self)
        self.controller.set_training(False)
        self.settle()
        return len(self.painted) / spent, made / spent

    def _speed_alone(self) -> float:
        """Of the same run as the command line makes it."""
        snapshot = self.controller.snapshot
        epochs = 60_000 // snapshot.batches_per_epoch
        layers = str(snapshot.state.function)
        updates, spent = train_unwatched(snapshot.dataset, layers, epochs=epochs, patience=0)
        return updates / spent

    def pauses(self, big: Path, quick: bool) -> Iterator[list[str]]:
        def wide(session: Session) -> None:
            layers = (Layer(1000, "relu"),) * 4
            opening.open_document(
                session, *opening.new_project(session.source, function=Network(1, layers, 1))
            )
            edits.change_training(session, learning_rate=1e-4)

        def widen() -> None:
            self.example("waves")
            self.controller.do(wide)

        def lengthen() -> None:
            self.example("waves")
            self.controller.do(
                lambda session: (session.train(), session.work(10**7), session.pause())
            )

        found: dict[str, list[str]] = {}
        for begin in [partial(self.open, big), widen] + [lengthen] * (not quick):
            for name, action in {"Opening": begin, **self._actions(big.parent)}.items():
                found.setdefault(name, []).append(f"{self._longest_pause(action) * 1000:.0f}")
            found.setdefault("(From Pause until it holds)", []).append(self._time_to_pause())
            self.controller.do(lambda s: s.saved(s.location, s.revision))  # or it would ask
            self.settle()
        return ([name, *times] for name, times in found.items())

    def _actions(self, folder: Path) -> dict[str, Callable[[], object]]:
        controller, commands = self.controller, self.window.commands

        def train_in(view: str) -> None:
            controller.view_requested.emit(view)
            controller.set_pace(math.inf)
            controller.set_training(True)
            self.wait(1)
            controller.set_training(False)

        def dialog(open_it: Callable[[], None]) -> None:
            open_it()
            self.settle()
            for one in self.window.findChildren(QDialog):
                one.reject()

        def save() -> None:
            path = folder / "work.fitscope"
            path.unlink(missing_ok=True)
            controller.ask(
                lambda s: s.saved(Location(s.location.key, path), -1),
                lambda _: commands.save.trigger(),
            )

        def sweep() -> None:
            controller.enlarge_runs(True)
            controller.do(Session.sweep, Sweep({"seed": (0, 1, 2, 3)}))
            self.wait(2)
            controller.set_training(False)
            controller.enlarge_runs(False)

        def auto_fit() -> None:
            commands.auto_fit.trigger()
            self.wait(4)
            controller.set_training(False)

        return {f"Training: {tab.name}": partial(train_in, key) for key, tab in VIEWS.items()} | {
            "Rewinding": lambda: (
                [controller.view_requested.emit(key) for key in ("fit", "loss")],
                controller.do(Session.rewind, controller.snapshot.last_update // 2),
            ),
            "Autosave": partial(self.window.autosave.keep, float, print),
            "Saving": save,
            "Export dialog": partial(dialog, commands.export.trigger),
            "Predict dialog": partial(dialog, commands.predict.trigger),
            "Adding a layer": partial(controller.do, edits.add_layer),
            "Leaving a row out": partial(controller.do, data_edits.exclude_rows, [0]),
            "Undo": commands.undo.trigger,
            "A sweep of four runs": sweep,
            "Auto fit": auto_fit,
            "Changing the theme": self.window.appearance_changed.emit,  # last: it replaces commands
        }

    def _time_to_pause(self) -> str:
        self.controller.do(Session.undo)  # the automatic fit
        self.controller.set_training(True)
        self.wait(1)
        began = time.perf_counter()
        self.controller.set_training(False)
        while self.controller.snapshot.busy:
            self.wait(0.001)
        return f"{(time.perf_counter() - began) * 1000:.0f}"

    def _longest_pause(self, action: Callable[[], object]) -> float:
        ticks = [time.perf_counter()]
        timer = QTimer(interval=2)
        timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
        timer.start()
        action()
        self.settle()
        timer.stop()
        return max(map(float.__sub__, ticks[1:], ticks))
