"""Auto fit's error on public and generated tables, beside CatBoost's with its defaults.

`python -m benchmarks.accuracy ordinary standard` runs only the parts that are named. Errors depend
on the seed alone, so only the seconds need a quiet machine.
"""

import json
import os
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.fitting import friedman, print_figures, table_of
from engine import api
from engine.api.options import prepare_table
from engine.arrays import Array, Rows
from engine.autofit import search
from engine.data.dataset import Dataset
from engine.data.encoding import features
from engine.data.table import Table
from engine.models.metrics import score
from engine.training.defaults import suggest_training
from engine.training.trainer import restoring_threads

STANDARD = {  # the file, the published RMSE (Gal & Ghahramani) and the goal
    "yacht": ("uci_yacht.txt", 0.67, 0.29),
    "energy": ("uci_energy.txt", 0.54, 0.35),
    "concrete": ("concrete.csv", 4.82, 4.0),
    "power plant": ("uci_power-plant.txt", 4.01, 3.40),
}
GENERATED: dict[str, tuple[int, int, float, Callable[[Array], Array]]] = {  # rows, inputs, noise
    "25 irrelevant inputs": (500, 30, 0.2, friedman),
    "heavy noise": (600, 10, 1.5, friedman),
    "steps": (2000, 8, 0.2, lambda x: np.floor(4 * x[0]) + 3 * (x[1] > 0.3) * (x[2] > 0.6)),
    "products": (2000, 10, 0.2, lambda x: np.prod(2 * x[:2] - 1, 0) + np.prod(2 * x[2:5] - 1, 0)),
    "skew": (1500, 6, 0.2, lambda x: np.log(x[0]) + np.sin(np.log(x[1])) + x[2] ** -0.2),
    "periodic": (400, 1, 0.2, lambda x: np.sin(80 * x[0]) + 2 * x[0]),
}
HEADER = ["Auto fit", "Parameters", "Seconds", "CatBoost", "Seconds"]


@dataclass(frozen=True, eq=False)
class Case:
    """A table with its target last, and the rows to test on. The others are learnt from."""

    table: Table
    test: Rows
    train: Rows | None = None

    def part(self, rows: Rows) -> Table:
        columns = (replace(one, values=one.values[rows]) for one in self.table.columns)
        return Table.of(self.table.name, *columns)

    def dataset(self) -> Dataset:
        rest = np.delete(np.arange(self.table.rows), self.test)
        *inputs, target = (self.table.title(i) for i in range(len(self.table.columns)))
        learnt = self.part(rest if self.train is None else self.train)
        return prepare_table(learnt, [target], inputs, validation=0, split="random")


def auto_fit(case: Case, seconds: float = 10, **options: Any) -> list[float]:
    """The RMSE or log loss, the parameters, and the seconds."""
    dataset, test, began = case.dataset(), case.part(case.test), time.perf_counter()
    with restoring_threads():
        for progress in search(
            dataset, suggest_training(dataset), seconds, last_stop=np.inf, **options
        ):
            model = progress.best.model
    spent, encoding = time.perf_counter() - began, model.encoding
    prediction, label = (
        model.predict(features(encoding.inputs, test)),
        features(encoding.targets, test),
    )
    return [score(prediction, label, encoding.task).error, model.function.parameters, spent]


def catboost(case: Case) -> list[float]:
    """The same error, and the seconds."""
    from catboost import CatBoostClassifier, CatBoostRegressor

    def cells(table: Table) -> Array:
        columns = [
            one.values.astype(str) if one.labels else one.values for one in table.columns[:-1]
        ]
        return np.array([one.astype(object) for one in columns]).T

    dataset, test = case.dataset(), case.part(case.test)
    encoding, text = dataset.encoding, [i for i, one in enumerate(test.columns[:-1]) if one.labels]
    kind = CatBoostClassifier if encoding.classes else CatBoostRegressor
    model, began = (
        kind(cat_features=text, verbose=0, allow_writing_files=False),
        time.perf_counter(),
    )
    model.fit(
        cells(dataset.table), dataset.y.argmax(axis=1) if encoding.classes else dataset.y[:, 0]
    )
    spent, x = time.perf_counter() - began, cells(test)
    prediction = model.predict_proba(x) if encoding.classes else model.predict(x)[:, None]
    return [score(prediction, features(encoding.targets, test), encoding.task).error, spent]


def mean(method: Callable[..., list[float]], cases: Iterable[Case], **options: Any) -> Array:
    return np.mean([method(case, **options) for case in cases], axis=0)


def both(cases: list[Case]) -> list[object]:
    """As in HEADER."""
    error, parameters, seconds = mean(auto_fit, cases)
    return [error, f"{parameters:,.0f}", seconds, *mean(catboost, cases)]


def ordinary(folder: Path, quick: bool) -> None:
    rows, ratios = [], []
    for path in sorted((folder / "real").glob("*.csv"))[:: 5 if quick else 1]:
        table = api.read(path)
        fifths = np.array_split(np.random.default_rng(1).permutation(table.rows), 5)
        count = 1 if quick or table.rows >= 3000 else 2 if table.rows >= 600 else 5
        cases = [Case(table, test) for test in fifths[:count]]
        error, parameters, seconds, theirs, their_seconds = both(cases)
        short, small = (
            mean(auto_fit, cases, **one)[0] for one in ({"seconds": 2}, {"max_parameters": 500})
        )
        ratios.append([error / theirs, short / theirs, small / error])
        rows.append([path.stem, *ratios[-1], parameters, seconds, their_seconds])
    print_figures(
        "RMSE or log loss on fresh rows, as a multiple of CatBoost's",
        ["Table", "10 s", "2 s", "500 parameters ÷ 10 s", "Parameters", "Seconds", "CatBoost's"],
        [*rows, ["Geometric mean", *np.exp(np.log(ratios).mean(axis=0)), "", "", ""]],
    )


def standard(folder: Path, quick: bool) -> None:
    splits, count = json.loads((folder / "tables/TEST_ROWS.json").read_text()), 1 if quick else 20
    rows = []
    for name, (file, published, goal) in STANDARD.items():
        table = load(folder / "tables" / file)
        cases = [Case(table, np.array(test)) for test in splits[file][:count]]
        rows.append([name, *both(cases), published, goal])
    title = f"Mean test RMSE over {count} of the 20 standard splits"
    print_figures(title, ["Table", *HEADER, "Published", "Goal"], rows)


def homework(folder: Path, quick: bool) -> None:
    table = load(folder / "tables/covid.train.csv", slice(1, None))
    figures = both([Case(table, np.arange(0, table.rows, 10))])
    print_figures(
        "RMSE with every tenth row held out",
        ["Table", *HEADER, "Goal"],
        [["covid", *figures, 0.79**0.5]],
    )


def nist(folder: Path, quick: bool) -> None:
    certified, rows = json.loads((folder / "nist/CERTIFIED.json").read_text()), []
    for name in [name for name in certified if certified[name]["kind"] == "nonlinear"]:
        y, *x = np.loadtxt(folder / "nist" / f"{name}.dat", skiprows=60).T
        every = np.arange(len(y))
        error, parameters, seconds = auto_fit(Case(table_of(np.transpose(x), y), every, every))
        rows.append([name, error / certified[name]["rmse_at_certified_fit"], parameters, seconds])
    print_figures(
        "RMSE on all the rows, as a multiple of NIST's certified fit's",
        ["Curve", *HEADER[:3]],
        rows,
    )


def generated(folder: Path, quick: bool) -> None:
    rows = []
    for name, (count, inputs, noise, function) in GENERATED.items():
        random = np.random.default_rng(0)
        x = random.random((inputs, count + 3000))
        y = function(x)
        table = table_of(x.T, y + noise * y.std() * random.standard_normal(len(y)))
        rows.append([name, *both([Case(table, np.arange(count, len(y)))])])
    print_figures("RMSE on fresh rows of generated tables", ["Table", *HEADER], rows)


def load(path: Path, columns: slice = slice(None)) -> Table:
    layout = {"delimiter": ",", "skiprows": 1} if path.suffix == ".csv" else {}
    values = np.loadtxt(path, **layout)[:, columns]
    return table_of(values[:, :-1], values[:, -1])


def main(quick: bool = False, names: Iterable[str] = ()) -> None:
    folder = os.environ.get("FITSCOPE_DATA")
    if not folder:
        print("The public tables are skipped: FITSCOPE_DATA does not name their folder.\n")
    for part in [ordinary, standard, homework, nist, generated] if folder else [generated]:
        if not names or part.__name__ in names:
            part(Path(folder or ""), quick)


if __name__ == "__main__":
    main(names=sys.argv[1:])
