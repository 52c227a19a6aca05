"""Time to a given error: Levenberg-Marquardt against scikit-learn's solvers on the same network.

Everything is on one thread, in float64, on the same standardised rows and without a penalty.
Each solver is timed in one run that stops at the first iteration to reach the error. Where
L-BFGS gives up short of it, it starts again from other weights with the clock running.
"""

import math
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from sklearn.neural_network import MLPRegressor
from threadpoolctl import threadpool_limits

from benchmarks.fitting import dataset_of, friedman, print_figures
from engine.arrays import Array
from engine.data.dataset import Dataset
from engine.models.network import Layer, Network
from engine.settings import TrainingSettings
from engine.training.state import initial_state
from engine.training.trainer import Stop, Trainer

PATIENCE = 3.0  # seconds; a solver that has not arrived by then is counted as if it had


@dataclass(frozen=True)
class Target:
    function: Callable[[Array], Array]  # of inputs between 0 and 1, shaped (inputs, rows)
    inputs: int
    rows: int
    widths: tuple[int, ...]  # of tanh layers
    mse: float  # of the standardised target

    def dataset(self) -> Dataset:
        x = np.random.default_rng(0).random((self.inputs, self.rows))
        return dataset_of(x.T, self.function(x))


TARGETS = {
    "Chirp": Target(lambda x: np.sin(20 * x[0] ** 2), 1, 400, (20,), 1e-4),
    "Runge's bell": Target(lambda x: 1 / (1 + 25 * (2 * x[0] - 1) ** 2), 1, 200, (10,), 1e-4),
    "Damped wave": Target(lambda x: np.exp(-3 * x[0]) * np.cos(20 * x[0]), 1, 300, (12,), 1e-4),
    "Sinc": Target(lambda x: np.sinc(8 * x[0] - 4), 1, 500, (12,), 1e-4),
    "sin · cos": Target(lambda x: np.sin(6 * x[0]) * np.cos(6 * x[1]), 2, 1000, (24,), 1e-3),
    "Ring": Target(lambda x: np.cos(10 * np.hypot(*x - 0.5)), 2, 1000, (10, 10), 1e-3),
    "Friedman 1": Target(friedman, 5, 1000, (16,), 1e-3),
    "Robot arm": Target(lambda x: np.cos(np.cumsum(2 * x, 0)).sum(0), 4, 2000, (12,), 1e-4),
}


class Arrived(Exception):
    pass


class Watched(MLPRegressor):
    """Leaves `fit` as soon as its loss, half the MSE, is low enough, or time is up."""

    goal = deadline = 0.0

    def _loss_grad_lbfgs(self, *arguments: object) -> tuple[float, Array]:
        loss, gradient = super()._loss_grad_lbfgs(*arguments)
        self._check(loss)
        return loss, gradient

    def _update_no_improvement_count(self, *arguments: object) -> None:
        self._check(self.loss_)

    def _check(self, loss: float) -> None:
        if 2 * loss <= self.goal or time.process_time() > self.deadline:
            raise Arrived


def time_marquardt(target: Target, dataset: Dataset, seed: int) -> float:
    rmse = math.sqrt(target.mse) * dataset.encoding.target_scaling.spread[0]
    training = TrainingSettings(optimizer="lm", stop_at_rmse=rmse, epochs=2000, seed=seed)
    layers = tuple(Layer(width, "tanh") for width in target.widths)
    began = time.process_time()
    trainer = Trainer(
        dataset, initial_state(dataset, Network.of(layers, dataset.encoding), training)
    )
    trainer.advance(training.epochs)
    return time.process_time() - began if trainer.stop is Stop.TARGET else math.inf


def time_peer(target: Target, dataset: Dataset, seed: int, **solver: object) -> float:
    x, y = dataset.scaled()
    endless = {"max_iter": 10**7, "max_fun": 10**7, "tol": 0, "alpha": 0}
    peer = Watched(hidden_layer_sizes=target.widths, activation="tanh")
    peer.set_params(**endless, **solver, random_state=np.random.RandomState(seed))
    began = time.process_time()
    peer.goal, peer.deadline = target.mse, began + PATIENCE
    with suppress(Arrived):
        while True:
            peer.fit(x[:, :-1], y.ravel())
    return min(time.process_time() - began, PATIENCE)


def compare(target: Target, seeds: range) -> list[float]:
    """The median seconds of each solver, and how many times sooner the first arrives."""
    dataset = target.dataset()
    runs = [
        [
            time_marquardt(target, dataset, seed),
            time_peer(target, dataset, seed, solver="lbfgs"),
            time_peer(target, dataset, seed, solver="adam", learning_rate_init=0.01),
        ]
        for seed in seeds
    ]
    ours, *peers = np.median(runs, axis=0)
    return [ours, *peers, min(peers) / ours]


def main(quick: bool = False) -> None:
    seeds = range(1 if quick else 5)
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        compare(Target(friedman, 5, 100, (4,), 0.5), range(1))  # imports are not to be timed
        results = {name: compare(target, seeds) for name, target in TARGETS.items()}
    rows = [
        [
            name,
            f"{p.rows:,}",
            "-".join(map(str, (p.inputs, *p.widths, 1))),
            f"{p.mse:g}",
            *results[name],
        ]
        for name, p in TARGETS.items()
    ]
    mean = np.prod([result[-1] for result in results.values()]) ** (1 / len(results))
    print_figures(
        f"Seconds to a given error (median of {len(seeds)}; {PATIENCE:g} means not reached)",
        [
            "Problem",
            "Rows",
            "Network",
            "MSE",
            "Levenberg-Marquardt",
            "L-BFGS",
            "Adam",
            "Times sooner",
        ],
        [*rows, ["Geometric mean", *[""] * 6, mean]],
    )


if __name__ == "__main__":
    main()
