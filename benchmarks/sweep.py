"""`fitscope sweep` of 16 settings by 5 folds, against scikit-learn's GridSearchCV on all cores.

Each is timed as a whole process, from its start to its printed result. Both get the same file,
network, batch and epochs, and neither stops early. FitScope also trains every setting on its own
split; GridSearchCV refits only the best. The command is also timed without forking, as it runs on
Windows and macOS, and the window from the start of its sweep to the verdict, drawing off screen.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.common import made_csv, print_table

ROOT = Path(__file__).parents[1]
RATES, PENALTIES = [0.001, 0.003, 0.01, 0.03], [0, 1e-4, 1e-3, 1e-2]
ROWS, BATCH, FOLDS = 1000, 32, 5
NETWORKS = (16,), (32, 16)

THREADS = "from engine.api import sweeps; sweeps.CAN_FORK = False; import main; exit(main.main())"
WINDOW = "import sys; from benchmarks.sweep import in_window; in_window(*sys.argv[1:])"
PEER = """
import json, sys
import numpy as np
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.neural_network import MLPRegressor

file, layers, epochs, batch, folds, rates, penalties = json.loads(sys.argv[1])
table = np.loadtxt(file, delimiter=",", skiprows=1)
scaled = (table - table.mean(axis=0)) / table.std(axis=0)
network = MLPRegressor(
    hidden_layer_sizes=layers, batch_size=batch, max_iter=epochs, n_iter_no_change=epochs,
    random_state=0,
)
# Its loss is half the squared error, and its penalty is divided by the batch.
grid = {"learning_rate_init": rates, "alpha": [one * batch / 2 for one in penalties]}
parts = KFold(folds, shuffle=True, random_state=0)
search = GridSearchCV(network, grid, cv=parts, scoring="neg_mean_squared_error", n_jobs=-1)
search.fit(scaled[:, :-1], scaled[:, -1])
print((-search.best_score_) ** 0.5 * table[:, -1].std())
"""


def main(quick: bool = False) -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = made_csv(Path(folder) / "table.csv", ROWS)
        epochs = 40 if quick else 200
        print_table(
            f"A sweep of 16 settings by {FOLDS} folds: {ROWS:,} rows, 9 inputs, {epochs} epochs",
            ("ReLU layers", "By", "FitScope", "GridSearchCV", "Lead", "Best RMSE", "Theirs"),
            (row for layers in NETWORKS for row in _compare(file, layers, epochs)),
        )


def _compare(file: Path, layers: tuple[int, ...], epochs: int) -> Iterator[tuple[str, ...]]:
    def listed(values: object) -> str:
        return ",".join(map(str, values))

    def command(*start: str) -> tuple[float, float]:
        spent, printed = _python(
            *(*start, "sweep", str(file), "--json", "--layers", listed(layers), "--keep-last"),
            *("--vary", f"learning-rate={listed(RATES)}", "--vary", f"l2={listed(PENALTIES)}"),
            *f"--folds {FOLDS} --batch-size {BATCH} --epochs {epochs} --patience 0".split(),
            cache=file.parent,
        )
        return spent, printed["runs"][printed["best"]]["cross_validation"]["rmse"]

    def window() -> tuple[float, float]:
        return _python("-c", WINDOW, str(file), listed(layers), str(epochs), cache=file.parent)[1]

    peer = json.dumps([str(file), layers, epochs, BATCH, FOLDS, RATES, PENALTIES])
    theirs, their_error = _python("-c", PEER, peer)
    ways = {
        "The command": partial(command, "main.py"),
        "Without forking": partial(command, "-c", THREADS),
    }
    for name, way in (ways | {"The window": window}).items():
        ours, error = min(way() for _ in range(3))  # the first compiles the source
        times = f"{ours:.2f} s", f"{theirs:.1f} s", f"{theirs / ours:.1f}×"
        yield "-".join(map(str, layers)), name, *times, f"{error:.3f}", f"{their_error:.3f}"


def _python(*arguments: str, cache: Path | None = None) -> tuple[float, Any]:
    """Its seconds and what it printed. With a `cache` for compiled source, as if installed."""
    caching = {"PYTHONPYCACHEPREFIX": str(cache), "PYTHONDONTWRITEBYTECODE": ""} if cache else {}
    command, began = [sys.executable, *arguments], time.perf_counter()
    printed = subprocess.check_output(
        command, cwd=ROOT, env=os.environ | caching, stderr=subprocess.DEVNULL
    )
    return time.perf_counter() - began, json.loads(printed)


def in_window(file: str, layers: str, epochs: str) -> None:
    """Prints the sweep's seconds and its best RMSE."""
    from benchmarks.driver import Driver
    from engine.analysis.sweep import Sweep, reshaped
    from engine.session import edits
    from engine.session.runs import folds_score
    from engine.session.session import Session
    from gui import preferences

    def set_up(session: Session) -> None:
        settings = session.run.settings
        network = reshaped(settings.function, {"layers": layers})
        edits.start_with(session, replace(settings, function=network))
        edits.change_training(
            session,
            optimizer="adam",
            batch_size=BATCH,
            epochs=int(epochs),
            patience=0,
            keep_best=False,
        )

    os.environ |= {"QT_QPA_PLATFORM": "offscreen", "XDG_DATA_HOME": str(Path(file).parent)}
    preferences.folder = lambda: Path(file).parent
    driver = Driver()
    driver.open(Path(file))
    driver.controller.do(set_up)
    driver.controller.enlarge_runs(True)
    driver.settle()
    began = time.perf_counter()
    driver.controller.do(Session.sweep, Sweep({"learning_rate": RATES, "l2": PENALTIES}, FOLDS))
    while not (report := driver.controller.snapshot.sweep) or report.share is not None:
        driver.wait(0.02)
    best = next(run for run in report.runs if run.number == report.best)
    print([time.perf_counter() - began, folds_score(best).rmse])
    driver.window.shut_down()
