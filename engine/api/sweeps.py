"""A sweep from Python: each run is what `train` would give with the same options."""

import dataclasses
import time
from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property
from typing import Any

from ..analysis.sweep import FORMULAS, SHAPE, Ranking, Sweep, Sweeper, parse_layers, reshaped
from ..data.dataset import Dataset
from ..data.table import Table
from ..models.fitted import FittedModel
from ..models.metrics import scores
from ..models.network import Network
from ..text import Message, UserError
from ..training.defaults import suggest_network
from ..training.run import Run, RunRecord
from ..training.trainer import Stop, restoring_threads
from .options import Diverged, Setup, checked, summed_up


class SweepRun:
    def __init__(self, settings: dict[str, Any], run: Run, seconds: float, stand_in: bool) -> None:
        self.settings = settings  # those that varied
        self.diverged = run.stop is Stop.DIVERGED  # it has its last good weights, and is never best
        self.epochs = run.state.epoch
        self.scores = scores(run.model, run.dataset, parts=True)
        self.cross_validation = run.estimate.score if run.estimate else None
        self._run, self._seconds, self._stand_in = run, seconds, stand_in

    @cached_property
    def fitted(self) -> FittedModel:
        """As `train` gives it. The seconds are the whole sweep's."""
        fitted = summed_up(self._run.dataset, self._run.record(), stand_in=self._stand_in)
        return dataclasses.replace(fitted, seconds=self._seconds, verdict=self._run.verdict)


@dataclasses.dataclass(frozen=True)
class SweepResult:
    runs: tuple[SweepRun, ...]
    ranking: Ranking  # it numbers the runs from 1
    seconds: float
    notes: tuple[Message, ...]

    @property
    def best(self) -> SweepRun:
        return self.runs[self.ranking.best - 1]


def sweep(
    table: Table,
    vary: Mapping[str, Iterable[Any]],
    *,
    folds: int | None = None,
    progress: Callable[[float], None] = lambda _: None,
    **options: Any,
) -> SweepResult:
    """Train every combination of these settings' values, with the other options of `train`.
    The runs are ranked by cross-validation if there are `folds` or no held-out rows."""
    values = {
        name.replace("-", "_"): [own] if isinstance(own, str | int | float) else list(own)
        for name, own in vary.items()
    }
    plain: Any = {"vary": values, "folds": 0 if folds is None else folds or 1}  # 1 is refused
    described: Sweep = checked(plain, Sweep)
    if both := described.vary.keys() & {k for k, value in options.items() if value is not None}:
        raise UserError("“{name}” cannot be both given and varied.", name=min(both))
    combinations = described.combinations()
    with restoring_threads():
        sweeper = Sweeper(described, _starts(table, combinations, options))
        began = time.perf_counter()
        for share in sweeper.steps():
            progress(share)
    seconds, stand_in = time.perf_counter() - began, "validation" not in options
    pairs = zip(combinations, sweeper.runs, strict=True)
    runs = [SweepRun(settings, run, seconds, stand_in) for settings, run in pairs]
    validated = any(run.cross_validation for run in runs)
    unseen = {
        number: run.cross_validation if validated else run.scores.validation
        for number, run in enumerate(runs, 1)
        if not run.diverged
    }
    if not (known := {number: score for number, score in unseen.items() if score}):
        raise next(iter(sweeper.failures.values()), None) or Diverged(
            "Every run diverged. Try smaller rates."
        )
    notes = tuple(
        Message("Run {run}: {cause}", run=place + 1, cause=cause)
        for place, cause in sweeper.failures.items()
    )
    return SweepResult(tuple(runs), Ranking(known), seconds, notes)


def _starts(
    table: Table, combinations: list[dict[str, Any]], options: dict[str, Any]
) -> list[tuple[Dataset, RunRecord]]:
    @cache
    def setup_for(**formula: Any) -> Setup:
        return Setup(table, **options | formula)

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
