"""A sweep from Python: each run is what `train` would give with the same options."""

import dataclasses
import os
import time
from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from typing import Any

import msgspec
import numpy as np

from ..analysis.sweep import FORMULAS, SHAPE, Ranking, Sweep, Sweeper, parse_layers, reshaped
from ..data.dataset import Dataset
from ..data.table import Table
from ..models.fitted import Estimate, FittedModel, Summary
from ..models.metrics import Score, Scores, scores
from ..models.model import Model
from ..models.network import Network
from ..settings import Value
from ..text import UserError
from ..training.defaults import suggest_network
from ..training.run import RunRecord
from ..training.side_by_side import cores
from ..training.trainer import Stop, restoring_threads, use_threads
from .options import Diverged, TrainOptions, checked, summed_up
from .processes import CAN_FORK, forked


@dataclasses.dataclass(frozen=True)
class SweepRun:
    settings: dict[str, Any]  # those that varied
    fitted: FittedModel  # its seconds are the whole sweep's
    scores: Scores  # on its own training and held-out rows
    diverged: bool  # it has its last good weights, and is never the best
    failure: str  # why it has no cross-validated score

    @property
    def cross_validation(self) -> Score | None:
        return (self.fitted.summary.estimate or Estimate()).score


class _SentRun(Value):
    """What another process tells of a run."""

    theta: bytes
    summary: Summary
    scores: Scores
    diverged: bool
    failure: str


@dataclasses.dataclass(frozen=True)
class SweepResult:
    runs: tuple[SweepRun, ...]
    ranking: Ranking  # it numbers the runs from 1
    seconds: float

    @property
    def best(self) -> SweepRun:
        return self.runs[self.ranking.best - 1]


def sweep(
    table: Table,
    vary: Mapping[str, Iterable[Any]],
    *,
    folds: int | None = None,
    processes: bool = False,
    progress: Callable[[float], None] = lambda _: None,
    **options: Any,
) -> SweepResult:
    """Train every combination of these settings' values, with the other options of `train`.
    The runs are ranked by cross-validation if there are `folds` or no held-out rows.

    With `processes`, on Linux, copies of this process share the runs out. No other thread may then
    be at work, and those runs come without their `curves` and `verdict`."""
    values = {
        name.replace("-", "_"): [own] if isinstance(own, str | int | float) else list(own)
        for name, own in vary.items()
    }
    plain: Any = {"vary": values, "folds": 0 if folds is None else folds or 1}  # 1 is refused
    described: Sweep = checked(plain, Sweep)
    if both := described.vary.keys() & {k for k, value in options.items() if value is not None}:
        raise UserError("“{name}” cannot be both given and varied.", name=min(both))
    combinations, stand_in = described.combinations(), "validation" not in options
    with restoring_threads():
        use_threads(many=False)
        starts = _starts(table, combinations, options)
        sweeper, began = Sweeper(described, starts), time.perf_counter()
        own, *others = sweeper.shares(cores() if processes and CAN_FORK else 1)

        def train(places: list[int], progress: Callable[[float], None]) -> dict[int, SweepRun]:
            for share in sweeper.steps(places):
                progress(share)
            return {i: _summed_up(sweeper, i, combinations[i], stand_in) for i in places}

        def train_apart(places: list[int]) -> bytes:
            parent = os.getppid()
            runs = train(places, lambda _: None if os.getppid() == parent else os._exit(1))
            return msgspec.msgpack.encode({i: _sent(run) for i, run in runs.items()})

        with forked([partial(train_apart, places) for places in others]) as results:
            done = train(own, progress)
            for result in results():
                for i, sent in msgspec.msgpack.decode(result, type=dict[int, _SentRun]).items():
                    done[i] = _received(sent, combinations[i], *starts[i])
    seconds = time.perf_counter() - began
    runs = [
        dataclasses.replace(run, fitted=dataclasses.replace(run.fitted, seconds=seconds))
        for _, run in sorted(done.items())
    ]
    validated = any(run.cross_validation for run in runs)
    unseen = {
        number: run.cross_validation if validated else run.scores.validation
        for number, run in enumerate(runs, 1)
        if not run.diverged
    }
    if not (known := {number: score for number, score in unseen.items() if score}):
        if cause := next((run.failure for run in runs if run.failure), ""):
            raise UserError("No run could be cross-validated. {cause}", cause=cause)
        raise Diverged("Every run diverged. Try smaller rates.")
    return SweepResult(tuple(runs), Ranking(known), seconds)


def _summed_up(sweeper: Sweeper, place: int, settings: dict[str, Any], stand_in: bool) -> SweepRun:
    run = sweeper.runs[place]
    fitted = summed_up(run.dataset, run.record(), stand_in=stand_in)
    return SweepRun(
        settings,
        dataclasses.replace(fitted, verdict=run.verdict),
        scores(run.model, run.dataset, parts=True),
        run.stop is Stop.DIVERGED,
        str(sweeper.failures.get(place, "")),
    )


def _sent(run: SweepRun) -> _SentRun:
    theta = run.fitted.model.theta
    return _SentRun(theta.tobytes(), run.fitted.summary, run.scores, run.diverged, run.failure)


def _received(
    sent: _SentRun, settings: dict[str, Any], dataset: Dataset, start: RunRecord
) -> SweepRun:
    function = start.state.function
    theta = np.frombuffer(sent.theta, f"f{len(sent.theta) // function.parameters}")
    fitted = FittedModel(Model(function, theta, dataset.encoding), sent.summary, dataset)
    return SweepRun(settings, fitted, sent.scores, sent.diverged, sent.failure)


def _starts(
    table: Table, combinations: list[dict[str, Any]], options: dict[str, Any]
) -> list[tuple[Dataset, RunRecord]]:
    @cache
    def setup_for(**formula: Any) -> TrainOptions:
        return TrainOptions(table, **options | formula)

    starts = []
    for choices in combinations:
        setup = setup_for(**{name: choices[name] for name in FORMULAS if name in choices})
        training = {k: value for k, value in choices.items() if k not in SHAPE | FORMULAS}
        layers = setup.layers
        if choices.keys() & SHAPE:
            usual = suggest_network(setup.dataset)
            given = Network(1, parse_layers(layers), 1) if layers else usual
            layers = str(reshaped(given, choices))
        starts.append((setup.dataset, setup.record(layers, **training)))
    return starts
