"""A sweep as a session's activity: its runs join the past ones, and grow there as they train."""

import dataclasses
from collections.abc import Collection, Sequence
from time import perf_counter
from typing import Any

from msgspec.structs import replace

from ..analysis.sweep import FORMULAS, SHAPE, Ranking, Sweep, Sweeper, reshaped
from ..models.formula import Formula
from ..models.network import Network, as_network, hidden_layers
from ..text import Message, UserError, first_few, joined
from ..training.defaults import formula_rate
from ..training.run import Run, RunRecord
from ..training.state import Settings, initial_state
from ..training.trainer import use_threads
from .project import PastRun
from .runs import (
    MAX_BYTES,
    MAX_RUNS,
    as_past,
    diverged,
    folds_score,
    held_out_score,
    listed,
    training_afresh,
)

MOST_RUNS = MAX_RUNS // 2  # so that earlier runs stay too
LIVE_SCORING = 5e7  # multiplications for the scores of a run that is still training
REFRESH = 0.12  # seconds between two lists of the runs, at least


@dataclasses.dataclass(frozen=True, eq=False)
class SweepReport:
    sweep: Sweep
    share: float | None  # that is done; None once it has ended
    verdict: Message | None
    runs: tuple[PastRun, ...]  # its own
    last: int  # the number of the latest of all the past runs, by which later ones can be told
    best: int = 0  # that run's number, if it was finished


class Sweeping:
    def __init__(self, sweep: Sweep, present: Run, earlier: tuple[PastRun, ...]) -> None:
        dataset, combinations = present.dataset, sweep.combinations()
        training = training_afresh(dataset, present.state, earlier)
        base = dataclasses.replace(present.settings, training=training)
        varied = [_varied(present, base, choices) for choices in combinations[: MOST_RUNS + 1]]
        if len(varied) > MOST_RUNS:
            raise UserError(
                "This sweep has {count:run|runs}, and Runs takes {most:,} at once. "
                "Try fewer values.",
                count=len(combinations),
                most=MOST_RUNS,
            )
        if 32 * sum(one.function.parameters for one in varied) > MAX_BYTES:
            raise UserError("These networks are too large to keep so many. Try fewer values.")
        use_threads(many=False)  # many small products follow
        states = [initial_state(dataset, one.function, one.training) for one in varied]
        starts = [(dataset, RunRecord.starting(dataset, state)) for state in states]
        self._sweep, self._earlier, self._share = sweep, earlier, 0.0
        self._sweeper = Sweeper(sweep, starts, watched=True)
        self._steps = self._sweeper.steps()
        self._finished = False
        self._own: dict[int, PastRun] = {}  # by their places in the sweep
        self._news: dict[int, object] = {}  # what each was made from
        self._refresh()
        self.runs = self._numbered()
        self._next = perf_counter() + REFRESH

    @property
    def report(self) -> SweepReport:
        count = len(self._own)
        doing = (
            Message("Sweep: cross-validating {count:run|runs}", count=count)
            if self._sweeper.validating
            else Message("Sweep: training {count:run|runs}", count=count)
        )
        return SweepReport(
            self._sweep, self._share, doing, self.runs[-count:], self.runs[-1].number
        )

    def advance(self) -> bool:
        """False once it has ended. Scoring the runs for the list takes a fifth of it at most."""
        share = next(self._steps, None)
        if share is None:
            self._finished = True
            return False
        self._share = share
        if (began := perf_counter()) > self._next:
            if self._refresh():
                self.runs = self._numbered()
            self._next = perf_counter() + max(REFRESH, 4 * (perf_counter() - began))
        return True

    def settled(self) -> tuple[tuple[PastRun, ...], SweepReport]:
        """The past runs with all that has been trained. The sweep could still go on."""
        self._refresh()
        runs = self._earlier
        for run in self._own.values():
            runs = listed(runs, run) if run.history.updates else runs
        states, last = {run.state for run in self._own.values()}, runs[-1].number if runs else 0
        own = tuple(run for run in runs if run.state in states)
        if not self._finished:
            stopped = Message("The sweep was stopped. Its runs are kept as they stand.")
            return runs, SweepReport(self._sweep, None, stopped, own, last)
        lost = [run.number for run in own if diverged(run)]
        validated = self._sweeper.validating and any(map(folds_score, own))
        score_of = folds_score if validated else held_out_score
        scores = {run.number: one for run in own if not diverged(run) and (one := score_of(run))}
        ranking = Ranking(scores) if scores else None
        verdict = joined(
            ranking.verdict if ranking else None,
            Message("{n:run|runs} diverged: {runs}.", n=len(lost), runs=first_few(lost, 6))
            if lost
            else None,
            next(iter(self._sweeper.failures.values()), None),
        )
        return runs, SweepReport(
            self._sweep, None, verdict, own, last, ranking.best if ranking else 0
        )

    def _refresh(self) -> bool:
        """Whether any run had news."""
        news = [(run.state, run.stop, run.estimate) for run in self._sweeper.runs]
        changed = [i for i, one in enumerate(news) if one != self._news.get(i)]
        for i in changed:
            run = self._sweeper.runs[i]
            self._own[i] = as_past(run) if run.stop else as_past(run, LIVE_SCORING)
            self._news[i] = news[i]
        return bool(changed)

    def _numbered(self) -> tuple[PastRun, ...]:
        first = self._earlier[-1].number + 1 if self._earlier else 1
        own = (dataclasses.replace(run, number=first + i) for i, run in self._own.items())
        return (*self._earlier, *own)


def _unfinished(run: PastRun) -> bool:
    """Whether it was left before any of its stopping rules could have ended it."""
    state, training = run.state, run.state.training
    spent = state.epoch >= training.epochs or 0 < training.patience <= state.epoch
    return not (spent or diverged(run) or training.stop_at_rmse or training.optimizer == "lm")


def family(
    runs: Sequence[PastRun], anchor: PastRun, names: Sequence[str], own: Collection[int] = ()
) -> dict[tuple[Any, ...], PastRun]:
    """By their values of these settings, the latest runs that differ from `anchor` in no other
    and were not left halfway. Those with the numbers `own` are known to belong."""

    def values(run: PastRun) -> dict[str, Any]:
        function = run.state.function
        layers = hidden_layers(function)
        shape = {"layers": str(function), "depth": len(layers), "width": 0, "activation": ""}
        shape |= {"width": layers[0].size, "activation": layers[0].activation} if layers else {}
        return {name: shape.get(name, getattr(run.state.training, name, "")) for name in names}

    def gives(one: PastRun, other: PastRun) -> bool:
        choices, function = values(other), one.state.function
        if isinstance(function, Network) and isinstance(other.state.function, Network):
            shape = {name: value for name, value in choices.items() if value or name == "depth"}
            function = reshaped(function, shape)
        training = {name: value for name, value in choices.items() if name not in SHAPE}
        return (function, replace(one.state.training, **training)) == (
            other.state.function,
            other.state.training,
        )

    def belongs(run: PastRun) -> bool:
        plain = run.start.source == "seed" and len(run.stages) == 1 and run.data == anchor.data
        plain &= run is anchor or not _unfinished(run)
        return plain and run.split == anchor.split and (gives(anchor, run) or gives(run, anchor))

    members = [run for run in runs if run.number not in own and belongs(run)]
    members += [run for run in runs if run.number in own]
    return {tuple(values(run).values()): run for run in members}


def _varied(present: Run, base: Settings, choices: dict[str, Any]) -> Settings:
    function = base.function
    if names := choices.keys() & FORMULAS:
        raise UserError("Only the command line can vary “{name}”.", name=min(names))
    if choices.keys() & SHAPE:
        function = reshaped(as_network(function), choices)
    training = replace(base.training, **{k: one for k, one in choices.items() if k not in SHAPE})
    if isinstance(function, Formula) and "learning_rate" not in choices:
        suited = training.optimizer, training.loss
        if suited != (base.training.optimizer, base.training.loss):
            training = replace(training, learning_rate=formula_rate(present.dataset, training))
    return Settings(base.data, function, training)
