"""Edits that change how a model is scored or used, and keep its run. Each is one step of undo."""

import dataclasses

from msgspec.structs import replace

from ..analysis.baselines import held_out_estimate
from ..models.fitted import Estimate
from ..models.metrics import Score
from ..text import Message
from ..training.refit import on_all_rows
from ..training.run import RunRecord
from .runs import archived, updated
from .session import Session


def attach_estimate(session: Session, record: RunRecord, estimate: Estimate) -> None:
    """The cross-validation of this record, to whichever runs still have its weights."""
    with session.transaction(Message("Cross-validate")):
        run, theta = session.run, record.state.theta
        present = run.state.theta is theta and run.dataset.settings == record.data
        if present:
            run.estimate = estimate
        runs = archived(session.runs, run) if present else session.runs
        cross_validated = [r.state.theta is theta and r.data == record.data for r in runs]
        if any(cross_validated):
            session.runs = tuple(
                dataclasses.replace(past, estimate=estimate) if same else past
                for past, same in zip(runs, cross_validated, strict=True)
            )
        elif present:  # a run that has made no update is not among the past ones
            session.load(session.project())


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
