"""Keeping the runs that have been left behind, to compare and to return to."""

from itertools import accumulate

from ..analysis.scores import affordable, scores
from ..text import Message
from ..training.run import Checkpoint, Record, Run
from .work import Attempt, PastRun

FEWEST_RUNS, MAX_RUNS = 5, 200
MAX_BYTES = 500e6


def with_run(runs: tuple[PastRun, ...], run: Run, *, automatic: bool) -> tuple[PastRun, ...]:
    """The past runs and this one as it stands, unless it is among them or has done nothing."""
    state, dataset = run.state, run.dataset
    known = any(past.attempt.record.state.theta is state.theta for past in runs)
    if known or not (state.update or automatic):
        return runs
    origin = Message("Restored") if state.update else run.checkpoints[0].edit
    record = Record(state, (Checkpoint(state, origin),), run.history.until(state.update))
    past = PastRun(
        runs[-1].number + 1 if runs else 1,
        Attempt(dataset.settings, dataset.encoding, record),
        scores(run.model, dataset, affordable(run.model, 2e9)),
        dataset.key,
        automatic,
    )
    return _newest((*runs, past))


def _newest(runs: tuple[PastRun, ...]) -> tuple[PastRun, ...]:
    """As many as there is room for."""
    totals = accumulate(past.attempt.record.state.size for past in reversed(runs))
    fitting = sum(total <= MAX_BYTES for total in totals)
    return runs[-min(max(fitting, FEWEST_RUNS), MAX_RUNS) :]
