"""The window's one connection to the worker: commands go out, and a frame timer pulls snapshots.

control → controller.do(edit) → queue → worker → snapshot → frame timer → `changed` → views
"""

import math
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from engine.session.session import Session
from engine.session.snapshot import Snapshot
from engine.session.worker import Worker
from gui.background import BackgroundJobs, call_if_alive

P = ParamSpec("P")
T = TypeVar("T")

FRAME_RATE = 60
PACES = (1, 2, 4, 8, 15, 30, FRAME_RATE, 120, 240, 600, 1500, 6000, math.inf)  # batches a second
FRAME_MS, FULL_SPEED_FRAME_MS = 16, 31
SEARCH_PACE = 8  # frames a second: while one is drawn, all of auto fit's threads wait for the GIL


@dataclass(frozen=True)
class Notice:
    """A sentence for the user, and perhaps the one step that it suggests."""

    text: str
    label: str = ""
    action: Callable[[], object] | None = None


class _Command(NamedTuple):
    future: Future[Any]
    then: Callable[[Any], object] | None
    otherwise: Callable[[BaseException], object] | None


class SessionController(QObject):
    changed = Signal(object)  # Snapshot
    failed = Signal(object)  # an exception; a UserError is for the user to read
    notified = Signal(object)  # a Notice, to show for a while
    warned = Signal(object)  # a Notice, to show until it is dealt with
    controls_changed = Signal()  # `training` or `pace`
    neuron_hovered = Signal(object)  # (layer, neuron) under the mouse, or None
    parameter_chosen = Signal(int)  # the place in θ of an edge or a neuron that was clicked
    highlighted = Signal(object)  # the Highlight of backpropagation as it is played, or None
    row_requested = Signal(object)  # a row of the table that the user wants to see
    cross_validation_requested = Signal(int)  # a past run's number, or 0 for the present run
    sweep_requested = Signal()  # the controls of a sweep are wanted
    runs_resized = Signal()  # `runs_large`
    view_requested = Signal(str)  # the id of a view to bring to the front

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.snapshot: Snapshot = session.snapshot()
        self.training = False  # as the user last asked: the worker follows within an update
        self.runs_large = False  # whether Runs has the upper view's room too
        self.refusals = 0  # counts failed commands: controls must then show the old value again
        self.pace: float = FRAME_RATE
        self.background = BackgroundJobs(self)
        self.background.failed.connect(self.failed)
        self._worker = Worker(session)
        self._pace_chosen = False
        self._commands: deque[_Command] = deque()
        self._snapshot_pending = False  # a snapshot has been asked for
        self._next_batch = 0.0  # when it is due, below one batch a frame
        self._timer = QTimer(self)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._on_frame)
        self._set_default_pace()

    @property
    def settled(self) -> bool:
        """Whether the snapshot shows the outcome of every command sent."""
        return not self._commands

    @property
    def idle(self) -> bool:
        """Whether there is nothing left to wait for, other than training that goes on."""
        return self.settled and (self.training or (self.background.idle and not self.snapshot.busy))

    @property
    def full_speed(self) -> bool:
        """Whether every millisecond of drawing is taken from training."""
        return self.snapshot.exploring or (self.training and self.pace == math.inf)

    def do(
        self, edit: Callable[Concatenate[Session, P], object], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Have the worker call `edit(session, …)` between two updates."""
        self.ask(lambda session: edit(session, *args, **kwargs))

    def ask(
        self,
        command: Callable[[Session], T],
        then: Callable[[T], object] | None = None,
        otherwise: Callable[[BaseException], object] | None = None,
    ) -> None:
        """The same, with the answer passed to `then` on this thread, once its snapshot is shown.

        If it fails, `failed` is emitted and `otherwise` is given the error.
        """
        self._commands.append(_Command(self._worker.submit(command), then, otherwise))
        if not self._timer.isActive():
            self._timer.start(FRAME_MS)

    def wait_for(self, command: Callable[[Session], T]) -> T:
        """The answer at once, for the few questions that cannot be left for the next frame."""
        return self._worker.submit(command).result()

    def set_training(self, training: bool) -> None:
        self.training = training
        self._worker.request(0)  # or it would go on at the last pace until the first frame
        self.do(Session.train if training else Session.pause)
        self.controls_changed.emit()

    def set_pace(self, pace: float, *, by_user: bool = True) -> None:
        self.pace, self._next_batch = pace, 0.0
        self._pace_chosen = by_user
        self.controls_changed.emit()

    def enlarge_runs(self, large: bool) -> None:
        if large:
            self.view_requested.emit("runs")
        if large != self.runs_large:
            self.runs_large = large
            self.runs_resized.emit()

    def show_sweep(self) -> None:
        self.enlarge_runs(True)
        self.sweep_requested.emit()

    def show_row(self, row: int) -> None:
        self.view_requested.emit("table")
        self.row_requested.emit(row)

    def close(self, last: Callable[[Session], object] | None = None) -> None:
        """End every thread. `last` is given the session once nothing else is at work on it."""
        self._timer.stop()
        self.background.close()
        final = self._worker.submit(last or Session.abandon)
        self._worker.close()
        self._commands.clear()
        final.result()

    def _on_frame(self) -> None:
        done = []
        while self._commands and self._commands[0].future.done():
            done.append(self._commands.popleft())
        refused = sum(command.future.exception() is not None for command in done)
        self.refusals += refused
        if snapshot := self._worker.take() or (self.snapshot if refused else None):
            self._show(snapshot)
        while not self._worker.failures.empty():
            self.failed.emit(self._worker.failures.get())
        for future, then, otherwise in done:
            if error := future.exception():
                self.failed.emit(error)
                if otherwise:
                    call_if_alive(otherwise, error)
            elif then:
                call_if_alive(then, future.result())
        if self.settled and self.training != self.snapshot.training:
            self.training = self.snapshot.training
            self.controls_changed.emit()
        if self.snapshot.busy:
            self._request_snapshot()
        elif self.settled:
            self._timer.stop()

    def _show(self, snapshot: Snapshot) -> None:
        new_table = snapshot.table_key is not self.snapshot.table_key
        self.snapshot, self._snapshot_pending = snapshot, False
        if new_table and not self._pace_chosen:
            self._set_default_pace()
        self.changed.emit(snapshot)

    def _request_snapshot(self) -> None:
        interval = FULL_SPEED_FRAME_MS if self.full_speed else FRAME_MS
        if self._timer.interval() != interval:
            self._timer.setInterval(interval)
        searching = self.snapshot.exploring
        pace = SEARCH_PACE if searching else self.pace
        now, slow = time.perf_counter(), (searching or self.training) and pace < FRAME_RATE
        if self._snapshot_pending or (slow and now < self._next_batch):
            return
        wait = 1 / pace if slow else 0
        self._next_batch = max(self._next_batch, now - FRAME_MS / 1000) + wait
        self._snapshot_pending = True
        self._worker.request(max(1, self.pace / FRAME_RATE) if self.training else 0)

    def _set_default_pace(self) -> None:
        """One batch a frame, or on a larger table whatever gives several epochs a second."""
        wanted = max(FRAME_RATE, 6 * self.snapshot.batches_per_epoch)
        self.set_pace(next(pace for pace in PACES if pace >= wanted), by_user=False)
