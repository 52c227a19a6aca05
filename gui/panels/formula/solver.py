"""Searching for a formula's parameters on another thread, while the present model stays."""

from concurrent.futures import CancelledError
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from engine.data.dataset import Dataset
from engine.session import formula_edits
from engine.session.formula_edits import Change, FormulaSetup
from engine.session.session import Session
from engine.session.snapshot import Snapshot
from engine.text import UserError
from gui.controller import SessionController

POLL_MS = 120  # a search that is over sooner shows no progress


@dataclass(eq=False)
class _Request:
    changes: tuple[Change, ...]
    asked: tuple[str, ...]  # the settings that the user means to change
    dataset: Dataset | None = None  # that it set out from, once it has
    share: float = 0.0  # written by the searching thread


class Solver(QObject):
    """A change that comes during a search starts it again, with all the changes so far."""

    progressed = Signal(object)  # the share that is done, or None once it is over
    ended = Signal()  # its result is the model, or something else has come in between
    refused = Signal(object)  # a UserError

    def __init__(self, controller: SessionController, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self._search: _Request | None = None
        self._timer = QTimer(self, interval=POLL_MS)
        self._timer.timeout.connect(self._report)
        controller.changed.connect(self._on_snapshot)

    @property
    def busy(self) -> bool:
        return self._search is not None

    def apply(self, change: Change, *asked: str, afresh: bool = False) -> None:
        """`afresh` drops the changes that are still under way."""
        earlier = self._search if self._search and not afresh else _Request((), ())
        self._search = _Request((*earlier.changes, change), (*earlier.asked, *asked))
        self._timer.start()
        stop_auto_fit = self._controller.snapshot.search is not None
        # Its answer comes with a snapshot that holds every edit made before.
        self._controller.ask(Session.pause if stop_auto_fit else id, self._start)

    def cancel(self) -> None:
        self._search = None
        self._timer.stop()
        self.progressed.emit(None)

    def _start(self, _: object) -> None:
        search, snapshot = self._search, self._controller.snapshot
        if search and not search.dataset:
            search.dataset = snapshot.dataset
            job = partial(self._solve, search, snapshot)
            self._controller.background.run(id(self), job, self._finish, self._fail)

    def _solve(
        self, search: _Request, snapshot: Snapshot
    ) -> tuple[_Request, FormulaSetup | Exception]:
        def progress(share: float) -> None:
            if self._search is not search or self._controller.background.closing:
                raise CancelledError
            search.share = share

        dataset, function = snapshot.dataset, snapshot.state.function
        try:
            return search, formula_edits.solve(dataset, function, search.changes, progress)
        except (UserError, CancelledError) as error:
            return search, error

    def _finish(self, answer: tuple[_Request, FormulaSetup | Exception]) -> None:
        search, outcome = answer
        if search is not self._search or not search.dataset:
            return
        self.cancel()
        if isinstance(outcome, UserError):
            self.refused.emit(outcome)
        elif isinstance(outcome, tuple):
            before, asked = search.dataset, search.asked
            self._controller.ask(partial(_adopt, before, outcome, asked), self._conclude)

    def _conclude(self, error: UserError | None) -> None:
        if error:
            self.refused.emit(error)
        else:
            self.ended.emit()

    def _fail(self, error: BaseException) -> None:
        self.cancel()
        self.ended.emit()
        self._controller.failed.emit(error)

    def _report(self) -> None:
        self.progressed.emit(self._search and self._search.share)

    def _on_snapshot(self, snapshot: Snapshot) -> None:
        if (search := self._search) and search.dataset:
            other_data = search.dataset is not snapshot.dataset
            if other_data or snapshot.search is not None:
                self.cancel()
                self.ended.emit()


def _adopt(
    before: Dataset, setup: FormulaSetup, asked: tuple[str, ...], session: Session
) -> UserError | None:
    try:
        formula_edits.use_formula(session, before, setup, asked)
    except UserError as error:
        return error
    return None
