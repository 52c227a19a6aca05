"""The open project and its course in time: opening, training, rewinding and undoing."""

import math
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from msgspec import structs

from ..analysis.sweep import Sweep
from ..data.dataset import Dataset, prepare
from ..models.fitted import FittedModel, LossCurves, Start
from ..models.formula import Formula
from ..models.function import Function
from ..settings import DataSettings, TrainingSettings
from ..text import Message, UserError
from ..training.defaults import users_settings
from ..training.run import Run, RunRecord
from ..training.state import State, initial_state
from ..training.trainer import Stop, use_threads
from ..training.warm_start import empty_dataset, warm_start
from .activities import Activity, Idle, Replaying, Searching, Training, asked_for, without_choices
from .notices import chosen_for_data, side_effects
from .project import DataSource, Document, Lesson, Location, PastRun, Project
from .runs import archived
from .snapshot import Snapshot
from .sweeps import Sweeping, SweepReport
from .undo import UndoStack, UndoStep

if TYPE_CHECKING:
    from ..autofit import Kind, Progress, Tried


class Session:
    """Used from one thread only."""

    source: DataSource
    lesson: Lesson | None
    _unsearched: DataSettings  # as they were when auto fit began

    def __init__(self, document: Document, dataset: Dataset | None = None) -> None:
        self.location = Location()
        self.modified = False
        self.revision = self._edits = 0
        self._run: Run | None = None
        self.runs: tuple[PastRun, ...] = ()
        self._stack = UndoStack()
        self._activity: Activity = Idle()
        self._search: Searching | None = None  # the one that gave the present weights
        self._explored: Progress | None = None  # the last search's end, which outlasts edits
        self._swept: SweepReport | None = None  # the last sweep's end
        self._notice: Message | None = None
        self.load(document, dataset)

    # What is open

    @property
    def run(self) -> Run:
        if self._run is None:
            raise UserError("This model came without its data. Open a file with its columns first.")
        return self._run

    @property
    def dataset(self) -> Dataset:
        return self._run.dataset if self._run else self._empty_dataset

    def document(self) -> Document:
        return self.project() if self._run else self._lone_model

    def project(self) -> Project:
        return Project(self.source, self.run.record(), self.runs, self.lesson)

    def exporter(self) -> Callable[[], FittedModel]:
        """A job, for any thread, that scores the present model and makes it ready to export."""
        document = self.document()
        if isinstance(document, FittedModel):
            return lambda: document
        return partial(document.fitted_model, self.dataset)

    # Edits

    @contextmanager
    def transaction(
        self, name: Message, gesture: str | None = None, *, asked: Collection[str] | None = None
    ) -> Iterator[None]:
        """Every edit reads and alters the project inside this, and is one step of undo.

        Inside there is one present state: a search has given its best model so far, a sweep its
        runs, and a replay has arrived. If the edit raises or changes nothing, the activity goes on
        as it was. `asked` names the settings that the user changed, so that others get a notice.
        """
        interrupted = self._activity, self.source, self._run, self.runs, self._search
        said = self._notice, self._swept
        self._settle()
        step = None if self._stack.continues(gesture) else self._undo_step(name)
        parts, settings = self._parts(), self._run and self._run.settings
        changed = False
        try:
            yield
            changed = any(a is not b for a, b in zip(parts, self._parts(), strict=True))
        finally:
            if not changed:
                self._activity, self.source, self._run, self.runs, self._search = interrupted
                self._notice, self._swept = said
        if changed:
            self._stack.push(step or self._stack.done[-1], gesture)
            self.modified = True
            self._edited()
            if settings and asked is not None:
                self._notice = side_effects(settings, self.run.settings, asked, self.source.table)

    def load(self, document: Document, dataset: Dataset | None = None) -> None:
        if self._swept and set(self._swept.runs).isdisjoint(getattr(document, "runs", ())):
            self._swept = None
        if isinstance(document, FittedModel):
            self._lone_model, self._empty_dataset = document, empty_dataset(document)
            self.source, self._run, self.runs = DataSource(self._empty_dataset.table), None, ()
            self._activity, self.lesson = Idle(), None
            return
        record, table = document.run, document.source.table
        if dataset is None and self._run:
            same = self.dataset.table is table and self.dataset.settings == record.data
            dataset = self.dataset if same and self.dataset.encoding is record.encoding else None
        self._run = Run(dataset or record.dataset(table), record)
        self.source, self.runs, self.lesson = document.source, document.runs, document.lesson

    def go_to(self, dataset: Dataset, record: RunRecord) -> None:
        """Another run on the same table. The present one joins the past runs."""
        run = Run(dataset, record)
        self.runs, self._run = archived(self.runs, self.run), run

    def begin(self, dataset: Dataset, state: State, start: Start | None = None) -> None:
        self.go_to(dataset, RunRecord.starting(dataset, state, start))

    def start_afresh(
        self, dataset: Dataset, function: Function, training: TrainingSettings
    ) -> None:
        self.begin(dataset, initial_state(dataset, function, training))

    def end_gesture(self) -> None:
        self._stack.end_gesture()

    def undo(self) -> None:
        self._move(self._stack.done, self._stack.undone)

    def redo(self) -> None:
        self._move(self._stack.undone, self._stack.done)

    def saved(self, location: Location, revision: int) -> None:
        """That revision is now in a file, so every other state of its document differs from it."""
        if location.key == self.location.key:
            self.location, self.modified = location, revision != self.revision
        for steps in (self._stack.done, self._stack.undone):
            for i, step in enumerate(steps):
                if step.location.key == location.key:
                    steps[i] = replace(step, location=location, modified=True)

    def _parts(self) -> tuple[object, ...]:
        """An edit that changes anything replaces one of these."""
        state = self._run and self._run.state
        return self.source, self._run, state, self.runs, self.lesson, self._activity

    def _edited(self) -> None:
        self.revision += 1
        self._edits += 1
        self._search = self._notice = None

    def _undo_step(self, name: Message) -> UndoStep:
        return UndoStep(name, self.document(), self.location, self.modified)

    def _move(self, origin: list[UndoStep], destination: list[UndoStep]) -> None:
        if not origin:
            return
        self.pause()
        step = origin[-1]
        present = self._undo_step(step.name)
        self.load(step.document)
        destination.append(present)
        origin.pop()
        self.location, self.modified = step.location, step.modified
        self._stack.end_gesture()
        self._edited()

    # Activities

    @property
    def busy(self) -> bool:
        return self._activity != Idle()

    @property
    def training(self) -> bool:
        """Whether it trains until a rule says stop, at the pace that the user set."""
        return self._activity == Training()

    def train(self) -> None:
        with self.transaction(Message("Train"), "train", asked=()):
            self.run.resume()
            self._activity = Training()

    def step(self, *, epoch: bool = False) -> None:
        """One batch, or the rest of the epoch, after any steps that are still to be made."""
        activity = self._activity
        pending = activity.updates if isinstance(activity, Training) and not self.training else 0
        with self.transaction(Message("Train"), "train", asked=()):
            self.run.resume()
            batches = self.run.trainer.batches
            left = math.ceil((batches.rows - self.run.trainer.cursor) / batches.size)
            to_end = left if pending < left else pending + batches.per_epoch
            self._activity = Training(to_end if epoch else pending + 1)

    def pause(self) -> None:
        self._settle()
        self._activity = Idle()

    def rewind(self, update: int) -> None:
        if self._activity != Replaying():  # one that is under way is only redirected
            self.pause()
        self.run.rewind(update)
        self._activity = Replaying()
        self._stack.end_gesture()
        self.revision += 1

    def step_back(self) -> None:
        self.rewind(self.run.destination - 1)

    def auto_fit(
        self, seconds: float, kind: "Kind" = "any", max_parameters: int | None = None
    ) -> None:
        """A small table learns from every row, unless the user has chosen what to hold out."""
        with self.transaction(Message("Auto fit")):
            dataset, function = self.run.dataset, self.run.state.function
            data = shown = dataset.settings
            if isinstance(function, Formula) and not self.run.start.asked:
                # It was the formula that did without scaling.
                data = structs.replace(users_settings(dataset, function), scale=True)
            data = without_choices(data, (*self.runs, self.run.record()))
            if data != shown or dataset.encoding.terms:
                dataset = prepare(dataset.table, data)
            usual = DataSettings(data.targets, data.inputs)
            own_split = (data.validation, data.split) != (usual.validation, usual.split)
            searching = Searching(
                dataset,
                self.run.state.training,
                seconds,
                kind=kind,
                max_parameters=max_parameters,
                keep_held_out=own_split,
            )
            self.runs = archived(self.runs, self.run)
            self._run, self._activity, self._unsearched = searching.run, searching, shown

    def sweep(self, sweep: Sweep) -> None:
        """Variations of the present run, each from its seed, into the past runs."""
        with self.transaction(Message("Sweep")):
            self._activity = Sweeping(sweep, self.run, archived(self.runs, self.run))
            self.runs = self._activity.runs

    def take(self, trial: "Tried") -> None:
        """Another of the models that auto fit tried, in place of the present one."""
        from ..autofit import record_of

        with self.transaction(Message("Take a model that was tried")):
            if self._explored and trial.dataset.table is self.source.table:
                dataset, record = record_of(trial)
                self.go_to(dataset, asked_for(record, self._explored.best.start.asked))
                self.runs = archived(self.runs, self.run)
                self.pause()

    def work(self, updates: float = math.inf, seconds: float = math.inf) -> int:
        """Take the activity a little further, and return the count of updates trained."""
        match self._activity:
            case Training(left):
                return self._train(left, updates if self.training else left, seconds)
            case Replaying() if self.run.replay(seconds):
                self._activity = Idle()
            case Searching() as searching:
                if not searching.advance():
                    self._settle()
                elif searching.run is not self._run:
                    self._run = searching.run
                    self.revision += 1
            case Sweeping() as sweeping:
                if not sweeping.advance():
                    self._settle()
                elif sweeping.runs is not self.runs:
                    self.runs, self.modified = sweeping.runs, True
                    self.revision += 1
        return 0

    def abandon(self) -> None:
        """Drop the activity, after it has failed."""
        self._activity = Idle()

    def _train(self, left: float, updates: float, seconds: float) -> int:
        made = self.run.train(updates, seconds)
        self.revision += 1
        self.modified = True
        self._activity = Training(left - made) if left > made and not self.run.stop else Idle()
        if self.run.stop not in (None, Stop.DIVERGED):
            self.runs = archived(self.runs, self.run)
        return made

    def _settle(self) -> None:
        """End any activity but open-ended training, which can go on from any state."""
        use_threads(False)  # or BLAS would wait for a busy core, in some calls with the GIL held
        match self._activity:
            case Replaying():
                self.run.replay()
            case Searching() as searching:
                self._search, self._run = searching, searching.best_run()
                self.runs = archived(self.runs, self._run)
                self._explored = searching.progress
                self._notice = chosen_for_data(self._unsearched, self._run.dataset)
                self.revision += 1
            case Sweeping() as sweeping:
                self.runs, self._swept = sweeping.settled()
                self.modified = True
                self.revision += 1
        if not self.training:
            self._activity = Idle()

    # For the window

    def snapshot(self) -> Snapshot:
        done, undone = self._stack.done, self._stack.undone
        return replace(
            self._snapshot_of_run() if self._run else self._snapshot_of_model(),
            notice=self._notice,
            undo=done[-1].name if done else None,
            redo=undone[-1].name if undone else None,
            location=self.location,
            lesson=self.lesson,
            modified=self.modified,
            revision=self.revision,
            edits=self._edits,
        )

    def _snapshot_of_model(self) -> Snapshot:
        fitted = self._lone_model
        record = warm_start(fitted, self.dataset)
        curves = LossCurves(np.empty((0, 4)), np.array(fitted.summary.curve, float).reshape(-1, 3))
        return Snapshot(
            self.source,
            self.dataset,
            record.state,
            record.start,
            record.estimate,
            record.model,
            curves,
            novelty=fitted.summary.novelty,
        )

    def _snapshot_of_run(self) -> Snapshot:
        run = self.run
        run.observe(if_cheap=self.busy)
        searching = self._activity if isinstance(self._activity, Searching) else None
        search = searching or self._search
        finished = search and search.progress.fraction >= 1
        tried, chosen = self._trials(searching.progress if searching else self._explored)
        return Snapshot(
            self.source,
            run.dataset,
            run.state,
            run.start,
            run.present_estimate,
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
            tried=tried,
            chosen=chosen,
            searched=search is not None,
            sweep=self._activity.report if isinstance(self._activity, Sweeping) else self._swept,
        )

    def _trials(self, progress: "Progress | None") -> "tuple[tuple[Tried, ...], Tried | None]":
        """They are scored on this thread, so that the window only reads them."""
        if not progress or progress.dataset.table is not self.source.table:
            return (), None
        tried = tuple(one for one in progress.tried if 0 <= one.score.error < math.inf)
        return tried, progress.chosen
