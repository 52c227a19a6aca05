"""Cross-validation off the GUI thread: of any model on request, and of a formula by itself."""

import time
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from engine.data.dataset import Dataset
from engine.models.fitted import Estimate
from engine.models.network import Network
from engine.session import scoring
from engine.session.session import Session
from engine.session.snapshot import Snapshot
from engine.text import UserError, tr
from engine.training.run import RunRecord
from gui.controller import SessionController
from gui.dialogs.progress import ProgressCallback, run_with_progress

UNASKED_SECONDS = 5  # a cross-validation that takes longer is left for the user to ask for


def cross_validate(parent: QWidget, controller: SessionController, number: int) -> None:
    """The past run with this number, or else the present one, which is paused for it."""

    def fetch(session: Session) -> tuple[Dataset, RunRecord]:
        if past := next((one for one in session.runs if one.number == number), None):
            return past.dataset(session.source.table), past
        session.pause()
        return session.dataset, session.run.record()

    def begin(run: tuple[Dataset, RunRecord]) -> None:
        from engine.analysis import cross_validation

        def job(progress: ProgressCallback) -> Estimate | None:
            return cross_validation.cross_validate(*run, progress=progress)

        def attach(estimate: Estimate) -> None:
            controller.do(scoring.attach_estimate, run[1], estimate)

        run_with_progress(window, controller, tr("Cross-validating"), job, attach)

    window = parent.window()
    controller.ask(fetch, begin)


class FormulaScorer(QObject):
    """Cross-validates a formula that learns from every row, whenever it comes to rest."""

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self._controller = controller
        self._scoring: object = None  # the moment that was last sent off; its job reads this too
        controller.changed.connect(self._on_snapshot)

    def _on_snapshot(self, snapshot: Snapshot) -> None:
        moment = (snapshot.edits, snapshot.state.update) if _lacks_score(snapshot) else None
        if moment != self._scoring:
            self._scoring = moment
            if moment:
                self._controller.ask(_present_run, partial(self._begin, moment))

    def _begin(self, moment: object, run: tuple[Dataset, RunRecord] | None) -> None:
        from engine.analysis import cross_validation

        background = self._controller.background

        def outdated() -> bool:
            return moment != self._scoring or background.closing

        def job() -> Estimate | None:
            deadline = time.monotonic() + UNASKED_SECONDS
            with suppress(UserError):  # asking for it by hand tells why there is none
                return run and cross_validation.cross_validate(
                    *run, cancelled=lambda: outdated() or time.monotonic() > deadline
                )
            return None

        def attach(estimate: Estimate | None) -> None:
            if run and estimate and not outdated():
                self._controller.do(scoring.note_estimate, run[1], estimate)

        if not outdated():
            background.run(id(self), job, attach)


def _present_run(session: Session) -> tuple[Dataset, RunRecord] | None:
    return (session.dataset, session.run.record()) if len(session.dataset.train) else None


def _lacks_score(snapshot: Snapshot) -> bool:
    still = not snapshot.busy and snapshot.state.update == snapshot.last_update
    scored = len(snapshot.dataset.held) or (snapshot.estimate and snapshot.estimate.score)
    formula = not isinstance(snapshot.state.function, Network)
    return formula and snapshot.has_data and snapshot.trained and still and not scored
