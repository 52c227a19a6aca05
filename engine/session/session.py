"""The open work and its course in time: opening, training, rewinding and undoing."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from ..adoption import no_data, state_of
from ..data.dataset import Dataset
from ..result import Result
from ..settings import Layer, Training
from ..text import Message, UserError
from ..training.history import Curves
from ..training.run import Record, Run
from ..training.state import first_state
from ..training.trainer import Stop
from .archive import with_run
from .searching import Searching
from .snapshot import Snapshot
from .undo import Step, UndoStack
from .work import Attempt, Document, PastRun, Source, Work


class Session:
    """Used from one thread only. A change that raises leaves everything as it was."""

    def __init__(self, document: Document, dataset: Dataset | None = None) -> None:
        self.project: Path | None = None
        self.modified = False
        self.training = False
        self._run: Run | None = None
        self.runs: tuple[PastRun, ...] = ()
        self._stack = UndoStack()
        self.revision = self._edits = 0
        self._steps = 0  # updates still to make of a step by hand
        self._replaying = False
        self._searching: Searching | None = None
        self._found: Searching | None = None  # the search that gave the present weights
        self.load(document, dataset)

    # What is open

    @property
    def run(self) -> Run:
        if self._run is None:
            raise UserError("This model came without its data. Open a file with its columns first.")
        return self._run

    @property
    def dataset(self) -> Dataset:
        return self._run.dataset if self._run else self._no_data

    def document(self) -> Document:
        return self.present_work() if self._run else self._lone_model

    def present_work(self) -> Work:
        attempt = Attempt(self.dataset.settings, self.dataset.encoding, self.run.record())
        return Work(self.source, attempt, self.runs)

    def exporter(self) -> Callable[[], Result]:
        """A job, for any thread, that scores the present model and makes it ready to export."""
        document = self.document()
        if isinstance(document, Result):
            return lambda: document
        return partial(document.result, self.dataset)

    def load(self, document: Document, dataset: Dataset | None = None) -> None:
        if isinstance(document, Result):
            self._lone_model, self._no_data, self._run = document, no_data(document), None
            self.source, self.runs = Source(self._no_data.table), ()
            self.training = False
            return
        attempt, table = document.attempt, document.source.table
        if dataset is None and self._run:
            same = self.dataset.table is table and self.dataset.settings == attempt.data
            dataset = self.dataset if same and self.dataset.encoding is attempt.encoding else None
        self._run = Run(dataset or attempt.dataset(table), attempt.record)
        self.source, self.runs = document.source, document.runs

    def begin(self, dataset: Dataset, record: Record) -> None:
        """Go over to another run on the same table. The present one joins the past runs."""
        run = Run(dataset, record)
        self._archive()
        self._run = run

    def start_afresh(self, dataset: Dataset, layers: tuple[Layer, ...], training: Training) -> None:
        self.begin(dataset, Record.starting(first_state(dataset, layers, training)))

    @contextmanager
    def change(self, name: Message, gesture: str | None = None) -> Iterator[None]:
        """Everything that alters the work happens inside this, and can be undone."""
        self._settle()
        before = None if self._stack.continues(gesture) else self._step(name)
        yield
        self._stack.push(before or self._stack.done[-1], gesture)
        self.modified = True
        self._edited()

    def end_gesture(self) -> None:
        self._stack.end_gesture()

    def undo(self) -> None:
        self._move(self._stack.done, self._stack.undone)

    def redo(self) -> None:
        self._move(self._stack.undone, self._stack.done)

    def saved(self, work: Work, path: Path, revision: int) -> None:
        if work.source.table is not self.source.table:
            return  # something else has been opened meanwhile
        self.project = path
        self.modified = revision != self.revision
        for steps in (self._stack.done, self._stack.undone):
            steps[:] = [replace(step, modified=True) for step in steps]

    def _edited(self) -> None:
        self.revision += 1
        self._edits += 1
        self._found = None

    def _step(self, name: Message) -> Step:
        return Step(name, self.document(), self.project, self.modified)

    def _move(self, origin: list[Step], destination: list[Step]) -> None:
        self.pause()
        if not origin:
            return
        step = origin[-1]
        present, table = self._step(step.name), self.source.table
        self.load(step.document)
        destination.append(present)
        origin.pop()
        self.modified = step.modified
        if self.source.table is not table:
            self.project = step.project
        self._stack.end_gesture()
        self._edited()

    # Time

    @property
    def busy(self) -> bool:
        return bool(self.training or self._steps or self._replaying or self._searching)

    @property
    def paced(self) -> bool:
        """Whether the work in hand keeps to the pace that the user set."""
        return self.training and not self._searching

    def train(self) -> None:
        self._go_on()
        self.training = True

    def step(self, *, epoch: bool = False) -> None:
        """One batch, or the rest of the epoch."""
        pending = self._steps
        self._go_on()
        trainer = self.run.trainer
        left = math.ceil((trainer.batches.rows - trainer.cursor) / trainer.batches.size)
        self.training = False
        if epoch:
            self._steps = left if pending < left else pending + trainer.batches.per_epoch
        else:
            self._steps = pending + 1

    def pause(self) -> None:
        self._settle()
        self.training = False

    def rewind(self, update: int) -> None:
        self._replaying = False
        self.pause()
        self.run.rewind(update)
        self._replaying = True
        self._stack.end_gesture()
        self.revision += 1

    def step_back(self) -> None:
        self.rewind(self.run.destination - 1)

    def auto_fit(self, seconds: float) -> None:
        with self.change(Message("Auto fit")):
            searching = Searching(self.run.dataset, seconds, self.run.state.training.seed)
            self._archive()
        self._run, self._searching, self.training = searching.run, searching, False

    def work(self, updates: float = math.inf, seconds: float = math.inf) -> int:
        """Do some of what is in hand, and return the count of updates made."""
        if self._searching:
            if self._searching.advance():
                self._run = self._searching.run
            else:
                self._settle()
        elif self._replaying:
            self._replaying = not self.run.replay(seconds)
        elif self.busy:
            made = self.run.train(self._steps or updates, seconds)
            self._steps = max(0, self._steps - made)
            self.revision += 1
            self.modified = True
            if self.run.stop:
                self.training, self._steps = False, 0
                if self.run.stop is not Stop.DIVERGED:
                    self._archive()
            return made
        return 0

    def abandon(self) -> None:
        """Drop what is in hand, after it has failed."""
        self.training = self._replaying = False
        self._steps, self._searching = 0, None

    def _go_on(self) -> None:
        with self.change(Message("Train"), "train"):
            self.run.take_up()

    def _settle(self) -> None:
        """Bring a search, a replay or a step to its end, so that there is one present state."""
        self._steps = 0
        if self._replaying:
            self.run.replay()
            self._replaying = False
        if searching := self._searching:
            self._searching, self._found, self._run = None, searching, searching.best_run()
            self.revision += 1
            self._archive(automatic=True)

    def _archive(self, *, automatic: bool = False) -> None:
        self.runs = with_run(self.runs, self.run, automatic=automatic)

    # For the window

    def snapshot(self) -> Snapshot:
        done, undone = self._stack.done, self._stack.undone
        return replace(
            self._picture_of_run() if self._run else self._picture_of_model(),
            undo=done[-1].name if done else None,
            redo=undone[-1].name if undone else None,
            project=self.project,
            modified=self.modified,
            revision=self.revision,
            edits=self._edits,
        )

    def _picture_of_model(self) -> Snapshot:
        result = self._lone_model
        curves = Curves(np.empty((0, 4)), np.array(result.summary.curve, float).reshape(-1, 3))
        return Snapshot(self.source, self.dataset, state_of(result), result.model, curves)

    def _picture_of_run(self) -> Snapshot:
        run, searching = self.run, self._searching
        run.observe(if_cheap=self.busy)
        search = searching or self._found
        finished = search and search.progress.fraction >= 1
        return Snapshot(
            self.source,
            run.dataset,
            run.state,
            searching.progress.showing if searching else run.model,
            (search.history if search else run.history).curves(),
            tuple(run.checkpoints),
            run.trainer.next_batch(),
            run.trainer.batches.size,
            run.history.updates,
            self.runs,
            self.training,
            self.busy,
            searching.progress.fraction if searching else None,
            run.stop,
            search.progress.message if search and (searching or finished) else run.verdict,
        )
