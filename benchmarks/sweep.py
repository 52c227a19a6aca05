"""`fitscope sweep` of 16 settings by 5 folds, against scikit-learn's GridSearchCV on all cores.

Each is timed as a whole process, from its start to its printed result. Both get the same file,
network, batch and epochs, and neither stops early. FitScope also trains every setting on its own
split; GridSearchCV refits only the best.
"""

import json
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.common import made_csv, print_table, seconds

ROOT = Path(__file__).parents[1]
RATES, PENALTIES = [0.001, 0.003, 0.01, 0.03], [0, 1e-4, 1e-3, 1e-2]
ROWS, BATCH, FOLDS = 1000, 32, 5
NETWORKS = (16,), (32, 16)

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
            ("ReLU layers", "FitScope", "GridSearchCV", "Times as fast", "Best RMSE", "Theirs"),
            (_compare(file, layers, epochs) for layers in NETWORKS),
        )


def _compare(file: Path, layers: tuple[int, ...], epochs: int) -> tuple[object, ...]:
    def listed(values: object) -> str:
        return ",".join(map(str, values))

    own = [
        *(str(ROOT / "main.py"), "sweep", str(file), "--json", "--layers", listed(layers)),
        *("--vary", f"learning-rate={listed(RATES)}", "--vary", f"l2={listed(PENALTIES)}"),
        *f"--folds {FOLDS} --batch-size {BATCH} --epochs {epochs} --patience 0 --keep-last".split(),
    ]
    peer = ["-c", PEER, json.dumps([str(file), layers, epochs, BATCH, FOLDS, RATES, PENALTIES])]
    printed: list[str] = []
    ours = seconds(partial(_python, own, printed, file.parent))  # the first compiles the source
    result = json.loads(printed[-1])
    theirs = seconds(partial(_python, peer, printed), 1)
    errors = result["runs"][result["best"]]["cross_validation"]["rmse"], float(printed[-1])
    times = f"{ours:.2f} s", f"{theirs:.1f} s", f"{theirs / ours:.1f}"
    return "-".join(map(str, layers)), *times, *(f"{error:.3f}" for error in errors)


def _python(arguments: list[str], printed: list[str], cache: Path | None = None) -> None:
    """With a `cache` for compiled source, as an installed program has."""
    caching = {"PYTHONPYCACHEPREFIX": str(cache), "PYTHONDONTWRITEBYTECODE": ""} if cache else {}
    done = subprocess.run(
        [sys.executable, *arguments], capture_output=True, check=True, env=os.environ | caching
    )
    printed.append(done.stdout.decode())
