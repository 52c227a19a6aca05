"""Updates per second beside scikit-learn, PyTorch and JAX."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import geometric_mean

from benchmarks import peers
from benchmarks.common import made_table, print_table, seconds
from benchmarks.peers import Case
from engine.api.options import prepare_table, starting_run
from engine.models.activations import ACTIVATIONS
from engine.training.run import Run

HEADLINE = [
    Case((1, 16, 1), 32),
    Case((8, 64, 64, 1), 64),
    Case((117, 64, 32, 1), 256),
    Case((100, 512, 512, 1), 256),
]


def main(quick: bool = False) -> None:
    against_jax: list[float] = []
    header = ["Network, batch", "FitScope", "scikit-learn", "PyTorch", "Lead over the faster"]
    header += ["JAX per batch", "Lead over it", "JAX scan", "Products alone"]
    print_table("Microseconds per Adam update", header, _headline(against_jax))
    lead = geometric_mean(against_jax[:3])
    print(f"Lead over JAX on the first three, geometric mean: {lead:.1f}×\n")
    if not quick:
        header = ["Case", "FitScope", "Faster of scikit-learn and PyTorch", "Lead"]
        print_table("Microseconds per update in other cases", header, _variations())
        print_table("Late in a long run", ["Case", "Last tenth ÷ first tenth"], _long_runs())


def _micro(time: float | None) -> str:
    return "–" if time is None else f"{time * 1e6:,.{int(time < 1e-4)}f}"


def _headline(against_jax: list[float]) -> Iterator[list[str]]:
    for case in HEADLINE:
        ours, sklearn, torch = peers.fitscope(case), peers.scikit_learn(case), peers.pytorch(case)
        watched, scanned = peers.jax_times(case)
        against_jax.append(watched / ours)
        yield [
            case.name,
            *map(_micro, (ours, sklearn, torch)),
            f"{min(sklearn or torch, torch) / ours:.1f}×",
            _micro(watched),
            f"{watched / ours:.1f}×",
            *map(_micro, (scanned, peers.products(case))),
        ]


def _variations() -> Iterator[list[str]]:
    base = Case((8, 64, 64, 1), 64, budget=0.1)
    cases = {key: replace(base, activation=key) for key in ACTIVATIONS if key != "relu"}
    cases |= {key: replace(base, loss=key) for key in ("half-mse", "mae", "huber")}
    cases |= {key: replace(base, optimizer=key) for key in ("sgd", "momentum", "rmsprop", "adamw")}
    cases["5 classes"] = replace(base, sizes=(8, 64, 64, 5), loss="cross-entropy")
    for other in (
        replace(base, sizes=(13, 37, 11, 1), batch=50),
        replace(base, sizes=(20, 129, 127, 1), batch=128),
        replace(base, sizes=(4, *[16] * 10, 1), batch=32),
        replace(base, batch=1, batches=500),
        replace(base, sizes=(2, 16, 16, 1), batch=1000, batches=1),
        replace(base, batch=20_000, batches=1),
    ):
        cases[other.name] = other
    for name, case in cases.items():
        ours = peers.fitscope(case)
        theirs = min(filter(None, (peers.scikit_learn(case), peers.pytorch(case))))
        yield [name, _micro(ours), _micro(theirs), f"{theirs / ours:.1f}×"]


def _long_runs() -> Iterator[list[str]]:
    """A high rate kills ReLUs, and what decays behind them could become subnormal."""
    dataset = prepare_table(made_table(4096, 8), validation=0)
    for name, options in {
        "Adam, dead ReLUs": {"learning_rate": 0.1},
        "Adam with L2": {"learning_rate": 0.03, "l2": 0.01},
        "Momentum with L2": {"optimizer": "momentum", "l2": 0.1},
    }.items():
        record = starting_run(dataset, "64:relu,64:relu", epochs=10**6, **options)
        run = Run(dataset, record)
        tenths = [seconds(lambda run=run: run.train(20_000), 1) for _ in range(10)]
        yield [name, f"{tenths[-1] / tenths[0]:.2f}"]
