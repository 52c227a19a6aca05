"""The automatic fit's error on public and generated tables, beside scikit-learn's."""

import json
import os
import time
import warnings
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.fitting import dataset_of, friedman, print_figures
from engine.arrays import Array
from engine.autofit.procedure import search
from engine.training.defaults import suggest_training

STANDARD = {  # the file, the published RMSE (Gal & Ghahramani) and the goal
    "yacht": ("uci_yacht.txt", 0.67, 0.33),
    "energy": ("uci_energy.txt", 0.54, 0.42),
    "concrete": ("concrete.csv", 4.82, 4.40),
    "power plant": ("uci_power-plant.txt", 4.01, 3.55),
}
OTHERS = {  # the file, and how NumPy reads its inputs and then its target
    "red wine": ("winequality-red.csv", {"delimiter": ";"}),
    "bike hire": ("bike_day.csv", {"usecols": [*range(2, 13), 15]}),
    "motorcycle crash": ("mcycle.csv", {"usecols": [1, 2]}),
    "Mauna Loa CO₂": ("co2_mm_mlo.csv", {"usecols": [2, 3]}),
}
GENERATED: dict[str, tuple[int, int, float, Callable[[Array], Array]]] = {  # rows, inputs, noise
    "25 irrelevant inputs": (500, 30, 0.2, friedman),
    "heavy noise": (600, 10, 1.5, friedman),
    "steps": (2000, 8, 0.2, lambda x: np.floor(4 * x[0]) + 3 * (x[1] > 0.3) * (x[2] > 0.6)),
    "products": (2000, 10, 0.2, lambda x: np.prod(2 * x[:2] - 1, 0) + np.prod(2 * x[2:5] - 1, 0)),
    "skew": (1500, 6, 0.2, lambda x: np.log(x[0]) + np.sin(np.log(x[1])) + x[2] ** -0.2),
    "periodic": (400, 1, 0.2, lambda x: np.sin(80 * x[0]) + 2 * x[0]),
}
METHODS = ["Auto fit", "scikit-learn MLP", "Gradient boosting"]


@dataclass(frozen=True, eq=False)
class Case:
    """Rows to learn from and rows to test on, with the target last."""

    train: Array
    test: Array

    @classmethod
    def holding_out(cls, table: Array, rows: Array) -> "Case":
        return cls(np.delete(table, rows, axis=0), table[rows])


def measure(case: Case) -> list[float]:
    """Each method's RMSE, then the automatic fit's seconds."""
    from sklearn.compose import TransformedTargetRegressor
    from sklearn.ensemble import HistGradientBoostingRegressor
    from sklearn.neural_network import MLPRegressor
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    x, y = case.train[:, :-1], case.train[:, -1]
    mlp = make_pipeline(StandardScaler(), MLPRegressor(random_state=0))
    peers = (
        TransformedTargetRegressor(mlp, transformer=StandardScaler()),
        HistGradientBoostingRegressor(random_state=0),
    )
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        dataset, began = dataset_of(x, y), time.perf_counter()
        for progress in search(dataset, suggest_training(dataset)):
            best = progress.best
        seconds = time.perf_counter() - began
        models = [best.model, *(p.fit(x, y) for p in peers)]
        errors = [model.predict(case.test[:, :-1]).ravel() - case.test[:, -1] for model in models]
    return [*np.sqrt(np.square(errors).mean(axis=1)), seconds]


def load(path: Path, **options: object) -> Array:
    layout = {"delimiter": ",", "skiprows": 1} if path.suffix == ".csv" else {}
    return np.loadtxt(path, **layout | options)


def generated(rows: int, inputs: int, noise: float, function: Callable[[Array], Array]) -> Case:
    random = np.random.default_rng(0)
    x = random.random((inputs, rows + 3000))
    y = function(x)
    table = np.column_stack([x.T, y + noise * y.std() * random.standard_normal(len(y))])
    return Case(table[:rows], table[rows:])


class Benchmark:
    def __init__(self, pool: ProcessPoolExecutor, quick: bool) -> None:
        self._pool, self._quick = pool, quick

    def _measure(self, groups: list[list[Case]]) -> list[Array]:
        """For each group of cases, the mean of their figures."""
        futures = [[self._pool.submit(measure, case) for case in cases] for cases in groups]
        return [np.mean([future.result() for future in group], axis=0) for group in futures]

    def standard_splits(self, folder: Path) -> None:
        splits = json.loads((folder / "TEST_ROWS.json").read_text())
        count = 1 if self._quick else 20
        groups = [
            [Case.holding_out(table, rows) for rows in splits[file][:count]]
            for file, _, _ in STANDARD.values()
            for table in [load(folder / file)]
        ]
        print_figures(
            f"Mean test RMSE over {count} of the 20 standard splits",
            ["Table", *METHODS, "Seconds a fit", "Published", "Goal"],
            [
                [name, *figures, *STANDARD[name][1:]]
                for name, figures in zip(STANDARD, self._measure(groups), strict=True)
            ],
        )

    def homework(self, folder: Path) -> None:
        table = load(folder / "covid.train.csv")[:, 1:]
        (figures,) = self._measure([[Case.holding_out(table, np.arange(0, len(table), 10))]])
        print_figures(
            "MSE with every tenth row held out",
            ["Table", *METHODS, "Seconds a fit", "Goal"],
            [["covid", *figures[:-1] ** 2, figures[-1], 0.79]],
        )

    def nist(self, folder: Path) -> None:
        certified = json.loads((folder / "CERTIFIED.json").read_text())
        names = [name for name in certified if certified[name]["kind"] == "nonlinear"]
        tables = [np.loadtxt(folder / f"{name}.dat", skiprows=60)[:, ::-1] for name in names]
        results = self._measure([[Case(table, table)] for table in tables])
        print_figures(
            "RMSE on all the rows, as a multiple of NIST's certified fit's",
            ["Curve", *METHODS, "Seconds a fit"],
            [
                [name, *figures[:-1] / certified[name]["rmse_at_certified_fit"], figures[-1]]
                for name, figures in zip(names, results, strict=True)
            ],
        )

    def other_tables(self, folder: Path) -> None:
        groups = {}
        for name, (file, options) in OTHERS.items():
            table = load(folder / file, **options)
            fifths = np.array_split(np.random.default_rng(0).permutation(len(table)), 5)
            groups[name] = [
                Case.holding_out(table, rows) for rows in fifths[: 1 if self._quick else 3]
            ]
        self._compare("Mean test RMSE with a random fifth held out", groups)

    def generated_tables(self) -> None:
        groups = {name: [generated(*recipe)] for name, recipe in GENERATED.items()}
        self._compare("RMSE on fresh rows of generated tables", groups)

    def _compare(self, title: str, groups: dict[str, list[Case]]) -> None:
        results = zip(groups, self._measure(list(groups.values())), strict=True)
        rows = [[name, *figures] for name, figures in results]
        print_figures(title, ["Table", *METHODS, "Seconds a fit"], rows)


def main(quick: bool = False) -> None:
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        benchmark = Benchmark(pool, quick)
        if folder := os.environ.get("FITSCOPE_DATA"):
            benchmark.standard_splits(Path(folder, "tables"))
            benchmark.homework(Path(folder, "tables"))
            benchmark.nist(Path(folder, "nist"))
            benchmark.other_tables(Path(folder, "tables"))
        else:
            print("The public tables are skipped: FITSCOPE_DATA does not name their folder.\n")
        benchmark.generated_tables()


if __name__ == "__main__":
    main()
