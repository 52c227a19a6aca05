"""Remakes the pictures in this folder with the app itself: `python docs/pictures/make.py`."""

import os
import sys
import tempfile
from pathlib import Path

FOLDER = Path(__file__).parent
sys.path.insert(0, str(FOLDER.parents[1]))
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import numpy as np
from PySide6.QtCore import QSize

from benchmarks.driver import Driver
from engine.analysis.sweep import Sweep
from engine.data.table import Column, Table
from engine.session import edits, opening
from engine.session.project import DataSource
from engine.session.session import Session
from gui import preferences
from gui.dialogs.gif import record_gif


def train(session: Session, updates: int) -> None:
    session.train()
    session.work(updates)
    session.pause()


def generated(name: str, **columns: np.ndarray) -> DataSource:
    return DataSource(Table.of(name, *(Column(k, "number", v) for k, v in columns.items())))


def main(driver: Driver) -> None:
    window, controller, random = driver.window, driver.controller, np.random.default_rng(3)

    def picture(name: str, *views: str) -> None:
        driver.settle()
        for view in views:
            controller.view_requested.emit(view)
        driver.wait(1.5)
        window.workspace.toast.hide()
        window.grab().save(str(FOLDER / name))

    controller.do(train, 780)
    picture("window.png")
    session = Session(*opening.new_project(controller.snapshot.source))
    train(session, 900)
    (FOLDER / "training.gif").write_bytes(record_gif(session, QSize(640, 480), 40))

    window.start_lesson(3)
    driver.wait(1)
    for _ in range(14):
        controller.do(train, 1)
    picture("lesson.png")

    window.start_lesson(12)
    for _ in range(3):
        driver.settle()
        window.workspace.lesson.next.click()
    picture("backpropagation.png")

    names = "area", "rooms", "age", "floor", "distance", "noise", "garden", "light"
    x = dict(zip(names, random.gamma(4, size=(8, 900)), strict=True))
    price = 40 * x["area"] + 90 * np.tanh(x["rooms"] - 3) - 6 * x["age"] * x["distance"] ** 0.5
    homes = generated("homes (generated)", **x, price=price + 12 * random.normal(size=900))
    controller.do(opening.open_table, homes)
    for change in (edits.remove_layer, edits.remove_layer, edits.reset):
        controller.do(train, 1500)
        controller.do(edits.reset)
        controller.do(change)
    controller.do(train, 900)
    picture("table.png", "table", "runs")

    controller.do(edits.add_layer)
    controller.do(edits.change_training, epochs=60)
    rates = 0.0003, 0.001, 0.003, 0.01, 0.03
    controller.do(Session.sweep, Sweep({"learning_rate": rates, "width": (4, 16)}))
    controller.enlarge_runs(True)
    picture("sweep.png", "runs")
    controller.enlarge_runs(False)

    preferences.put("theme", "dark")
    window.appearance_changed.emit()
    t = random.uniform(0, 12, 200)
    swing = 5 * np.exp(-t / 5) * np.cos(1.6 * t) + 0.25 * random.normal(size=200)
    controller.do(opening.open_table, generated("spring (generated)", time=t, swing=swing))
    controller.do(Session.auto_fit, 5)
    picture("fit.png", "fit", "loss")
    window.shut_down()


with tempfile.TemporaryDirectory() as scratch:
    preferences.folder = lambda: Path(scratch)
    main(Driver())
