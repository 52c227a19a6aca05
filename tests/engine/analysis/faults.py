"""Runs that are built to have one fault each."""

import numpy as np
from msgspec.structs import replace

from engine.analysis.diagnosis import RunStatus, diagnose
from engine.data.dataset import prepare
from engine.data.examples import default_example, generate
from engine.data.roles import suggest_data
from engine.data.table import Column, Table
from engine.models.metrics import scores
from engine.models.network import Layer
from engine.training.defaults import suggest_network, suggest_training
from engine.training.run import Run, RunRecord
from engine.training.state import Settings, initial_state


def table_of(**columns):
    return Table.of(
        "made", *(Column(k, "number", np.asarray(v, float)) for k, v in columns.items())
    )


def example(name, seed, **changes):
    return generate(replace(default_example(name), seed=seed, **changes))


def begin(table, layers=None, data=None, **training):
    data = data or {}
    dataset = prepare(table, replace(suggest_data(table, lags=data.get("lags", 0)), **data))
    network = suggest_network(dataset)
    if layers is not None:
        network = replace(network, layers=tuple(Layer(*one) for one in layers))
    return run_of(
        table, Settings(dataset.settings, network, replace(suggest_training(dataset), **training))
    )


def run_of(table, settings):
    dataset = prepare(table, settings.data)
    return Run(
        dataset,
        RunRecord.starting(dataset, initial_state(dataset, settings.function, settings.training)),
    )


def finding_of(run, rivals=()):
    run.observe()
    points = run.history.curves().points
    return diagnose(
        RunStatus(run.dataset, run.state, points, run.checkpoints, run.stop), dict(rivals)
    )


def held_out_error(run):
    held = scores(run.model, run.dataset).validation
    return held.error if held.accuracy is None else 1 - held.accuracy


def plane(seed, rows=400, inputs=5, noise=0.3, size=1.0):
    random = np.random.default_rng(seed)
    x = random.normal(size=(inputs, rows))
    y = x[0] - x[1] + 0.5 * x[2] + noise * random.normal(size=rows)
    return table_of(**{f"x{i}": size * (one + 3) for i, one in enumerate(x)}, y=y)


def drifting(seed):
    """The last fifth of the rows follows another law."""
    random = np.random.default_rng(seed)
    x = random.uniform(-2, 2, 300)
    return table_of(x=x, y=np.sin(x) + 0.1 * random.normal(size=300) + (np.arange(300) >= 240))


def beyond(seed):
    """The last rows lie outside the range of the others."""
    random = np.random.default_rng(seed)
    x = np.sort(random.uniform(-3, 3, 300))
    return table_of(x=x, y=np.sin(2 * x) + 0.1 * random.normal(size=300))


UNGUARDED = {"patience": 0, "keep_best": False}
DESCENT = {"optimizer": "sgd", "learning_rate": 0.05, "epochs": 100}
WIDE = [(64, "relu"), (64, "relu")]

# fmt: off
FAULTS = {
    "a line through waves": ("bias", lambda s: begin(example("waves", s), [], seed=s)),
    "two neurons for waves": ("bias", lambda s: begin(example("waves", s), [(2, "tanh")], seed=s)),
    "a line between circles": ("bias", lambda s: begin(example("circles", s), [], seed=s)),
    "two neurons by Marquardt": ("bias", lambda s: begin(
        example("waves", s), [(2, "tanh")], optimizer="lm", epochs=60, seed=s)),
    "deep sigmoids": ("vanishing", lambda s: begin(
        plane(s), [(8, "sigmoid")] * 8, initialization="xavier", seed=s, **DESCENT)),
    "a small start": ("vanishing", lambda s: begin(
        plane(s), [(8, "relu")] * 4, initialization="small", seed=s, **DESCENT)),
    "zeros": ("symmetry", lambda s: begin(
        example("waves", s), initialization="zeros", epochs=200, seed=s)),
    "zeros that do learn": ("symmetry", lambda s: begin(
        example("waves", s), [(10, "sigmoid")], initialization="zeros", epochs=400, seed=s)),
    "two faults at once": ("optimisation", lambda s: begin(
        plane(s), l1=1.0, learning_rate=1e-7, epochs=100, seed=s)),
    "unscaled": ("unscaled", lambda s: begin(
        plane(s, size=1e3), [(8, "tanh")], {"scale": False}, epochs=100, seed=s)),
    "crushed by L1": ("regularisation", lambda s: begin(plane(s), l1=0.3, epochs=100, seed=s)),
    "dropout": ("regularisation", lambda s: begin(plane(s), dropout=0.85, epochs=100, seed=s)),
    "crawling, under much noise": ("low", lambda s: begin(
        plane(s, 1500, noise=2.0), learning_rate=1e-6, epochs=30, seed=s)),
    "crushed by L2": ("regularisation", lambda s: begin(
        plane(s), [(8, "tanh")] * 3, l2=1.0, seed=s)),
    "one epoch": ("unfinished", lambda s: begin(example("waves", s), epochs=1, seed=s)),
    "many inputs, few rows": ("overfitting", lambda s: begin(
        plane(s, 200, 12, 1.0), WIDE, epochs=300, seed=s, **UNGUARDED)),
    "Marquardt on noise": ("overfitting", lambda s: begin(
        plane(s, 150, 5, 1.0), [(20, "tanh")], optimizer="lm", epochs=60, seed=s, **UNGUARDED)),
    "another law": ("mismatch", lambda s: begin(drifting(s), data={"split": "last"}, seed=s)),
    "another range": ("mismatch", lambda s: begin(beyond(s), data={"split": "last"}, seed=s)),
    "diverging": ("high", lambda s: begin(
        plane(s), optimizer="sgd", learning_rate=30.0, seed=s)),
    "bouncing": ("high", lambda s: begin(
        plane(s, noise=0.1), [(10, "tanh")], learning_rate=0.4, epochs=200, seed=s, **UNGUARDED)),
    "crawling": ("low", lambda s: begin(
        example("waves", s), learning_rate=1e-5, epochs=200, seed=s)),
    "crawling descent": ("low", lambda s: begin(
        plane(s), optimizer="sgd", learning_rate=1e-5, epochs=100, seed=s)),
    "killed ReLUs": ("dead", lambda s: begin(
        example("surface", s), [(16, "relu")] * 2, learning_rate=1.0, epochs=100, seed=s)),
}
# fmt: on
