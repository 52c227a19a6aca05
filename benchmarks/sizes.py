"""Reading, memory, and how the time of each feature grows with the rows."""

import subprocess
import sys
import tempfile
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.common import made_csv, made_table, print_table, seconds, train_unwatched
from engine import api
from engine.api.options import prepare_table
from engine.export import FORMATS
from engine.export.predictions import output_columns, write_csv
from engine.session import edits, opening
from engine.session.project import DataSource
from engine.session.session import Session
from engine.storage.project_file import load_project, save_project
from engine.text import UserError

ROOT = Path(__file__).parents[1]


def main(quick: bool = False) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print_table(
            "Opening 1M rows × 10", ["File", "FitScope", "polars", "Ratio"], _reading(folder)
        )
        header = ["Feature", "100,000 rows", "1M rows", "Time", "Memory"]
        print_table("Ten times the rows", header, _growth(folder))
        print_table(
            "Commands, from start to end", ["Command", "200 rows", "1M rows"], _commands(folder)
        )
        print_table("Exports", ["Format", "8-32-16-1", "8-1000-1000-1000-1000-1"], _exports())
        if not quick:
            print_table("A long run", ["Updates", "Memory", "Rewind to the middle"], _long_run())


def _time(value: float) -> str:
    return f"{value * 1000:,.0f} ms"


def _reading(folder: Path) -> Iterator[list[str]]:
    import polars as pl

    for name, european in (("Clean", False), ("Semicolons and decimal commas", True)):
        path = made_csv(folder / "big.csv", 10**6, european=european)
        options = {"separator": ";", "decimal_comma": True} if european else {}
        yield _beside(name, partial(api.read, path), partial(pl.read_csv, path, **options))
    frame, minutes = pl.read_csv(made_csv(path, 10**6)), np.arange(10**6).astype("m8[m]")
    times = pl.Series(np.datetime64("2020-01-01", "ms") + minutes)
    for name, form in ("ISO dates", "%Y-%m-%d %H:%M:%S"), ("US dates", "%m/%d/%Y %I:%M %p"):
        frame.with_columns(x1=times.dt.strftime(form)).write_csv(path, float_precision=6)
        dates = pl.col("x1").str.to_datetime(form)
        yield _beside(
            name, partial(api.read, path), lambda d=dates: pl.read_csv(path).with_columns(d)
        )
    ids = [f"ID-{i:07x}" for i in np.random.default_rng(0).permutation(10**6)]
    frame.with_columns(x1=pl.Series(ids)).write_csv(path, float_precision=6)
    yield _beside("Text ids", partial(api.read, path), partial(pl.read_csv, path))
    blank = np.random.default_rng(0).random(frame.shape[::-1]) < 0.05
    gappy = (cells.set(pl.Series(own), None) for cells, own in zip(frame, blank, strict=True))
    frame.with_columns(gappy).write_csv(path, float_precision=6)
    yield _beside("5% blanks", partial(api.read, path), partial(pl.read_csv, path))
    aligned, names = folder / "aligned.txt", "".join(f"{name:>13}" for name in frame.columns)
    np.savetxt(aligned, frame.to_numpy(), "%13.6f", "", header=names, comments="")
    made_csv(path, 10**6)  # polars cannot read aligned text, so it gets the same numbers as CSV
    yield _beside("Aligned by spaces", partial(api.read, aligned), partial(pl.read_csv, path))


def _beside(name: str, *jobs: Callable[[], object]) -> list[str]:
    ours, theirs = (seconds(job, 5) for job in jobs)
    return [name, _time(ours), _time(theirs), f"{ours / theirs:.1f}×"]


def _features(folder: Path, rows: int) -> dict[str, Callable[[], object]]:
    path = made_csv(folder / f"{rows}.csv", rows)
    table = api.read(path)
    work, dataset = opening.new_project(DataSource(table))
    result = work.fitted_model(dataset)
    project = folder / f"{rows}.fitscope"
    return {
        "Reading": partial(api.read, path),
        "Preparing": partial(prepare_table, table),
        "An epoch": partial(train_unwatched, dataset, None, epochs=1),
        "Predicting": partial(api.predict, result, table),
        "Predicting into a file": lambda: write_csv(
            output_columns(api.predict(result, table)), folder / "out.csv", result, table
        ),
        "Saving a project": partial(save_project, work, project),
        "Opening a project": partial(load_project, project),
    }


def _peak(job: Callable[[], object]) -> int:
    """Of Python's and NumPy's allocations. What polars allocates shows in the window's figure."""
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def _growth(folder: Path) -> Iterator[list[str]]:
    small, large = _features(folder, 10**5), _features(folder, 10**6)
    for name, pair in ((name, (small[name], large[name])) for name in small):
        (quick, slow), (light, heavy) = map(seconds, pair), map(_peak, pair)
        yield [name, _time(quick), _time(slow), f"{slow / quick:.1f}×", f"{heavy / light:.1f}×"]


def _commands(folder: Path) -> Iterator[list[str]]:
    files = made_csv(folder / "small.csv", 200), made_csv(folder / "big.csv", 10**6)
    for line in (
        "inspect FILE",
        "train FILE --out model.json",
        "predict model.json FILE --out out.csv",
        "export model.json out.npz",
    ):
        times = []
        for file in files:
            command = [sys.executable, ROOT / "main.py", *line.replace("FILE", file.name).split()]
            run = partial(subprocess.run, command, cwd=folder, capture_output=True, check=True)
            times.append(_time(seconds(run, 1)))
        yield [line.split()[0], *times]


def _exports() -> Iterator[list[str]]:
    table = made_table(1000, 8)
    results = [api.train(table, layers=one, epochs=1) for one in ("32,16", "1000,1000,1000,1000")]
    for key, kind in FORMATS.items():
        cells = []
        for result in results:
            cells.append("refused")
            with suppress(UserError):
                cells[-1] = _time(seconds(partial(kind.render, result), 2))
        yield [key, *cells]


def _long_run() -> Iterator[list[str]]:
    import psutil

    work, dataset = opening.new_project(DataSource(made_table(2000, 1)))
    session = Session(work, dataset)
    edits.change_training(session, epochs=10**9, patience=0)
    for goal in (10**6, 10**7):
        session.train()
        session.work(goal - session.run.state.update)
        memory = psutil.Process().memory_info().rss
        back = seconds(lambda goal=goal: (session.rewind(goal // 2 + 4321), session.pause()), 1)
        session.rewind(goal)
        yield [f"{goal:,}", f"{memory / 1e6:,.0f} MB", _time(back)]
