"""Edits that change how a model is scored or used, and keep its run. Each is one step of undo."""

import dataclasses

from msgspec.structs import replace

from ..analysis.baselines import held_out_estimate
from ..models.fitted import Estimate
from ..models.metrics import Score
from ..text import Message
from ..training.refit import on_all_rows
from ..training.run import Run, RunRecord
from .runs import archived, updated
from .session import Session

CROSS_VALIDATE = Message(
    "Train again five times, each without a fifth of the rows, and score on those. "
    "That is surer than one set of held-out rows"
)
REFIT = Message("Learn from the held-out rows too, and keep the score from before")


def attach_estimate(session: Session, record: RunRecord, estimate: Estimate) -> None:
    """The cross-validation of this record, to whichever runs still have its weights."""
    with session.transaction(Message("Cross-validate")):
        runs = session.runs
        if _has_weights(session.run, record):
            session.runs = archived(runs, session.run)
        note_estimate(session, record, estimate)
        if session.runs is runs and session.run.estimate is estimate:
            session.load(session.project())  # a run without an update is not among the past ones


def note_estimate(session: Session, record: RunRecord, estimate: Estimate) -> None:
    """The same for one that nobody asked for: it is no step of undo, and no change to save."""
    if session.dataset.train.size and _has_weights(session.run, record):
        session.run.estimate = estimate
    same = [
        one.state.theta is record.state.theta and one.data == record.data for one in session.runs
    ]
    if any(same):
        session.runs = tuple(
            dataclasses.replace(past, estimate=estimate) if its else past
            for past, its in zip(session.runs, same, strict=True)
        )


def _has_weights(run: Run, record: RunRecord) -> bool:
    return run.state.theta is record.state.theta and run.dataset.settings == record.data


def refit_on_all_rows(session: Session) -> None:
    """Starts the training too. The earlier run stays among the past ones."""
    session.end_gesture()
    with session.transaction(Message("Refit on all rows"), "train"):
        dataset, record = session.dataset, session.run.record()
        session.go_to(*on_all_rows(dataset, record, held_out_estimate(dataset, record)))
    session.train()


def set_threshold(session: Session, threshold: float) -> None:
    """Calls in a row are one step of undo, until `Session.end_gesture`."""
    with session.transaction(Message("Set the threshold"), "threshold"):
        run, project = session.run, session.project()
        if threshold == run.dataset.encoding.threshold or len(run.dataset.encoding.classes) != 2:
            return
        data = replace(run.dataset.settings, threshold=threshold)
        encoding = replace(run.dataset.encoding, threshold=threshold)
        estimate = run.estimate and replace(
            run.estimate,
            score=run.estimate.score and _at_any_threshold(run.estimate.score),
            baselines={key: _at_any_threshold(one) for key, one in run.estimate.baselines.items()},
        )
        record = dataclasses.replace(project.run, data=data, encoding=encoding, estimate=estimate)
        dataset = dataclasses.replace(run.dataset, settings=data, encoding=encoding)
        session.load(dataclasses.replace(project, run=record), dataset)
        session.run.stop, session.run.verdict = run.stop, run.verdict
        session.runs = updated(session.runs, session.run)


def _at_any_threshold(score: Score) -> Score:
    errors = {name: one for name, one in score.standard_errors.items() if name != "accuracy"}
    return replace(score, accuracy=None, recall=(), never_predicted=(), standard_errors=errors)
