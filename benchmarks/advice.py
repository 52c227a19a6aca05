"""How often the advice is right, silent and wrong about faults that are staged on real tables.

The advice was developed on DEVELOPMENT alone, which `--quick` runs instead of UNSEEN.
"""

import os
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import structs

from engine.analysis.diagnosis import RunStatus, diagnose
from engine.analysis.findings import Finding
from engine.analysis.inspection import relatedness
from engine.arrays import Rows
from engine.data.dataset import Dataset, prepare
from engine.data.reading import read_table
from engine.data.roles import suggest_data
from engine.data.selection import select
from engine.data.table import Table
from engine.models.network import Layer, Network
from engine.training.defaults import suggest_network, suggest_training
from engine.training.run import Run, RunRecord
from engine.training.state import Settings, initial_state

from .common import print_table

# Each file's target, and the columns that give it away.
DEVELOPMENT = {
    "real/ames.csv": "Sale_Price",
    "real/biomass.csv": "HHV",
    "real/glass.csv": "type",
    "real/lending_club.csv": "Class",
    "real/wages.csv": "wage",
    "tables/co2_mm_mlo.csv": "average,@5-@8",
    "tables/concrete.csv": "strength",
    "tables/covid.train.csv": "@95",
    "tables/iris.csv": "species",
    "tables/mcycle.csv": "accel",
    "tables/uci_energy.txt": "@9",
    "tables/winequality-red.csv": "quality",
}
UNSEEN = {
    "real/alzheimer.csv": "Class",
    "real/check_times.csv": "check_time",
    "real/chile_vote.csv": "vote",
    "real/cpus.csv": "perf",
    "real/hpc_jobs.csv": "class",
    "real/leaves.csv": "species",
    "real/orange_juice.csv": "Purchase",
    "tables/auto-mpg.data": "@1",
    "tables/bike_day.csv": "cnt,casual,registered",
    "tables/cta_daily_ridership.csv": "total_rides,bus,rail_boardings",
    "tables/penguins.csv": "species",
    "tables/uci_power-plant.txt": "@5",
    "tables/uci_yacht.txt": "@7",
}
FRESH, MOST_ROWS = 0.3, 2000  # the share of rows that no run sees, and the most that one does
UPDATES = 5000  # at most, of a staged run; one that follows the advice may take twice as many
HARMS, HELPS = 1.2, 1.05  # ratios of errors on the fresh rows
DIFFERS = 2.0  # the same, between the last rows and random ones


@dataclass(frozen=True)
class Staging:
    """One of its variants is drawn for each table. Each changes the default run."""

    name: str
    findings: tuple[str, ...]  # those that name this fault
    variants: list[dict[str, Any]] = field(default_factory=list)


def _deep(count: int, activation: str, **training: Any) -> dict[str, Any]:
    return {"layers": [(16, activation)] * count, **training}


SGD = {"optimizer": "sgd", "learning_rate": 0.05}
UNGUARDED = {"patience": 0, "keep_best": False, "l2": 0.0, "schedule": "constant"}
# fmt: off
STAGINGS = [
    Staging("Rate too low", ("low",), [
        {"learning_rate": 1e-5}, {"learning_rate": 3e-5}, SGD | {"learning_rate": 1e-4}]),
    Staging("Rate too high", ("high", "dead"), [
        {"learning_rate": 0.3}, {"learning_rate": 1.0}, SGD | {"learning_rate": 2.0}]),
    Staging("Too few epochs", ("unfinished",), [{"updates": 20}, {"updates": 60}]),
    Staging("Too small a model", ("bias",), [
        {"layers": []}, {"layers": [(1, "tanh")]}, {"layers": [(1, "relu")]}]),
    Staging("Overfitting", ("overfitting",), [
        UNGUARDED | {"layers": [(64, "relu")] * 2}, UNGUARDED | {"layers": [(100, "tanh")]}]),
    Staging("Dead neurons", ("dead",), [_deep(2, "relu", dead=15), _deep(2, "relu", dead=16)]),
    Staging("Unscaled data", ("unscaled",), [{"scale": False}, SGD | {"scale": False}]),
    Staging("Too much L2", ("regularisation",), [{"l2": 0.3}, {"l2": 1.0}, {"l2": 3.0}]),
    Staging("Too much L1", ("regularisation",), [{"l1": 0.03}, {"l1": 0.1}, {"l1": 0.3}]),
    Staging("Too much dropout", ("regularisation",), [{"dropout": 0.7}, {"dropout": 0.9}]),
    Staging("A start from zeros", ("symmetry",), [
        _deep(count, activation, initialization="zeros")
        for count, activation in [(2, "relu"), (1, "tanh"), (1, "sigmoid")]]),
    Staging("Vanishing gradients", ("vanishing",), [
        _deep(8, "sigmoid", initialization="xavier", **SGD),
        _deep(5, "tanh", initialization="small", **SGD),
        _deep(8, "relu", initialization="small")]),
    Staging("Held-out rows that differ", ("mismatch",), [{"split": "last"}]),
    Staging("Healthy", (), [{}]),
    Staging("Healthy", (), [
        _deep(1, "tanh"), _deep(3, "gelu"), _deep(2, "relu", initialization="he")]),
    Staging("Healthy", (), [
        {"optimizer": "momentum", "learning_rate": 0.01}, {"learning_rate": 0.001},
        {"dropout": 0.1}, {"l1": 1e-4}, {"optimizer": "adamw", "l2": 0.01}]),
]
# fmt: on
OUTCOMES = "Right", "Helps, by another name", "Silent", "Wrong"


class Bench:
    """One table, with some rows kept from every run and from the advice."""

    def __init__(self, path: Path, columns: str, seed: int = 0, most: int = MOST_ROWS) -> None:
        self.random, self.seed = np.random.default_rng([zlib.crc32(path.name.encode()), seed]), seed
        table = read_table(path)
        target, *leaks = select(table, columns)
        data = suggest_data(table, (target,))
        order = self.random.permutation(table.rows)
        kept, fresh = np.split(order, [min(round((1 - FRESH) * table.rows), most)])
        self.table = _rows_of(table, np.r_[kept, fresh[:MOST_ROWS]])
        self.fresh = np.arange(len(kept), self.table.rows)
        inputs = tuple(i for i in data.inputs if i not in leaks)
        excluded = tuple(self.fresh.tolist())
        self.data = structs.replace(data, inputs=inputs, split="random", excluded=excluded)
        self.usual = self.staged({})

    def staged(self, variant: dict[str, Any]) -> Run:
        changes = dict(variant)
        table, data = self.table, structs.replace(self.data, scale=changes.pop("scale", True))
        if changes.pop("split", None):
            table, data = self._sorted(), structs.replace(data, split="last", excluded=())
        dataset = prepare(table, data)
        network = suggest_network(dataset)
        if (layers := changes.pop("layers", None)) is not None:
            network = Network.of(tuple(Layer(*one) for one in layers), dataset.encoding)
        usual = suggest_training(dataset, function=network)
        epochs = -(-changes.pop("updates", UPDATES) // -(-len(dataset.train) // usual.batch_size))
        dead = changes.pop("dead", 0)
        training = structs.replace(usual, epochs=epochs, seed=self.seed, **changes)
        return _trained(dataset, Settings(data, network, training), dead)

    def _sorted(self) -> Table:
        """By the input that tells most about the target."""
        dataset = self.usual.dataset
        x, y = dataset.scale(dataset.used)
        values = x[:, relatedness(x[:, :-1], y).argmax()]
        return _rows_of(self.table, dataset.used[np.argsort(values, kind="stable")])

    def following(self, run: Run, settings: Settings) -> Run:
        return _trained(prepare(run.dataset.table, settings.data), settings)

    def is_fault(self, run: Run) -> bool:
        """Whether undoing what was staged clearly helps. The advice has no part in this."""
        if run.dataset.table is self.table:
            return self.error(run) > HARMS * self.error(self.usual)
        state = run.state
        data = structs.replace(run.dataset.settings, split="random")
        cured = self.following(run, Settings(data, state.function, state.training))
        return self.error(run) > DIFFERS * self.error(cured)

    def outcome(self, staging: Staging, run: Run, finding: Finding | None) -> str:
        if not finding:
            return "Silent"
        cured = self.following(run, finding.settings) if finding.settings else run
        if not self.error(run) > HELPS * self.error(cured):
            return "Wrong"
        return OUTCOMES[finding.fault not in staging.findings]

    def error(self, run: Run) -> float:
        """The mean squared error of the predictions, or of the classes' probabilities."""
        dataset = run.dataset
        rows = self.fresh if dataset.table is self.table else dataset.held
        rows = rows[~np.isnan(dataset.y[rows]).any(axis=1)]
        with np.errstate(all="ignore"):
            error = np.square(run.model.predict(dataset.x[rows]) - dataset.y[rows]).mean()
        return float(np.nan_to_num(error, nan=np.inf))

    def cases(self) -> Iterator[tuple[Staging, Run]]:
        for staging in STAGINGS:
            variant = staging.variants[self.random.integers(len(staging.variants))]
            yield staging, self.staged(variant) if variant else self.usual


def _rows_of(table: Table, rows: Rows) -> Table:
    columns = (replace(one, values=one.values[rows], spellings=None) for one in table.columns)
    return Table.of(table.name, *columns)


def _trained(dataset: Dataset, settings: Settings, dead: int = 0) -> Run:
    """So many neurons of the first layer start with a bias that no row overcomes."""
    state = initial_state(dataset, settings.function, settings.training)
    if dead:
        theta, width = state.theta.copy(), dataset.encoding.width + 1
        theta[width - 1 : dead * width : width] = -50
        state = state.with_weights(theta)
    run = Run(dataset, RunRecord.starting(dataset, state))
    run.train(2 * UPDATES)
    return run


def advice(run: Run) -> Finding | None:
    points = run.history.curves().points
    return diagnose(RunStatus(run.dataset, run.state, points, run.checkpoints, run.stop), {})


def main(quick: bool = False) -> None:
    if not (folder := os.environ.get("FITSCOPE_DATA")):
        print("The advice is measured on public data: set FITSCOPE_DATA.\n")
        return
    faults: dict[str, Counter[str]] = {one.name: Counter() for one in STAGINGS if one.findings}
    others: dict[str, Counter[str]] = {"Healthy": Counter(), "Staged, but harmless": Counter()}
    for name, columns in (DEVELOPMENT if quick else UNSEEN).items():
        bench = Bench(Path(folder, name), columns)
        for staging, run in bench.cases():
            outcome = bench.outcome(staging, run, advice(run))
            if staging.findings and bench.is_fault(run):
                faults[staging.name][outcome] += 1
            else:
                kind = "Staged, but harmless" if staging.findings else "Healthy"
                others[kind]["Helps" if outcome in OUTCOMES[:2] else outcome] += 1
    faults["All"] = sum(faults.values(), Counter())
    for title, counts, outcomes in (
        ("Advice on staged faults", faults, OUTCOMES),
        ("Advice on other runs", others, ("Silent", "Helps", "Wrong")),
    ):
        rows = (
            [name, one.total(), *(one[key] for key in outcomes)] for name, one in counts.items()
        )
        print_table(title, ["", "Cases", *outcomes], rows)
