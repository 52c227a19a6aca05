"""Whole tasks in the window, from the file dialog to a result that is checked outside the app."""

import ctypes
import runpy
import subprocess
import threading

import numpy as np
import pytest

from engine import api
from gui import files, preferences
from gui.dialogs.progress import ProgressDialog
from tests.engine.export.cases import library, program
from tests.gui.test_exporting import opened, save


@pytest.fixture(params=["made", "public"])
def table(request, csv_file):
    if request.param == "public":
        return request.getfixturevalue("public_data") / "tables" / "concrete.csv"
    a, b, c = np.random.default_rng(0).normal(size=(3, 200))
    return csv_file(a=a, b=b, c=c, y=np.sin(2 * a) + b * (c > 0))


def by_npz(path, x):
    arrays, a = np.load(path), x.T
    functions = {
        "identity": lambda z: z,
        "tanh": np.tanh,
        "sine": np.sin,
        "gelu": lambda z: z / 2 * (1 + np.tanh(np.sqrt(2 / np.pi) * (z + 0.044715 * z**3))),
        "asinh": np.arcsinh,
        "sinh": np.sinh,
        "relu": lambda z: np.maximum(z, 0),
        "hard-sigmoid": lambda z: np.clip(z / 6 + 0.5, 0, 1),
    }
    for i, name in enumerate(arrays["activations"], 1):
        a = functions[name](arrays[f"W{i}"] @ a + arrays[f"b{i}"][:, None])
    return a.T


def by_c(path, x):
    shared = path.with_suffix(".so")
    subprocess.run([program("gcc"), "-shared", "-fPIC", path, "-lm", "-o", shared], check=True)
    y = np.empty((len(x), 1))
    for inputs, outputs in zip(x, y, strict=True):
        ctypes.CDLL(str(shared)).predict(inputs.ctypes, outputs.ctypes)
    return y


def by_onnx(path, x):
    session = library("onnxruntime").InferenceSession(path)
    return session.run(None, {session.get_inputs()[0].name: x})[0]


def by_workbook(path, x):
    book = library("openpyxl").load_workbook(path)
    for row, value in enumerate(x[0], 8):
        book["Predict"].cell(row, 2).value = value
    book.save(path)
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    command = [program("soffice"), profile, "--headless", "--convert-to", "xlsx", "--outdir"]
    subprocess.run([*command, path.parent / "out", path], check=True, capture_output=True)
    form = library("openpyxl").load_workbook(path.parent / "out" / path.name, data_only=True)
    (answer,) = [
        cell.value for (cell,) in form["Predict"]["B1:B6"] if cell.data_type == "n" and cell.value
    ]
    return np.array([[answer]])


RUNNERS = {
    "json": lambda path, x: api.load(path).model.predict(x),
    "npz": by_npz,
    "py": lambda path, x: runpy.run_path(str(path))["predict"](x),
    "onnx": by_onnx,
    "c": by_c,
    "xlsx": by_workbook,
}


def test_an_automatic_fit_gives_the_same_predictions_through_each_export(user, table, tmp_path):
    preferences.put("seconds", 2)
    user.open(table)
    user.type(user.workspace.data.validation, "25")  # or a small table would learn from every row
    user.tool("auto_fit")
    dataset = user.snapshot.dataset
    x = np.ascontiguousarray(dataset.x[dataset.held])
    expected = user.snapshot.model.predict(x)
    assert np.mean((expected - dataset.y[dataset.held]) ** 2) < 0.3 * dataset.y.var()
    for key, run in RUNNERS.items():
        save(user, opened(user, key), path := tmp_path / f"model.{key}")
        got = np.reshape(run(path, x), (-1, 1))
        assert got == pytest.approx(expected[: len(got)], abs=1e-9 * dataset.y.std()), key


def test_a_slow_reading_shows_progress_and_can_be_cancelled(user, csv_file, monkeypatch):
    ended = threading.Event()

    def slow_read(origin, progress):
        try:
            while not ended.wait(0.01):
                progress(0.5)
        finally:
            ended.set()

    monkeypatch.setattr(files, "read", slow_read)
    user.window.files.open(csv_file(x=[1, 2, 4], y=[1, 3, 2]))
    dialog = user.window.findChild(ProgressDialog)
    user.until(dialog.isVisible)
    user.click(dialog.cancel)
    assert ended.is_set() and user.snapshot.source.example and not user.message
