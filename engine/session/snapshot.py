"""One moment of a session, frozen, for another thread to draw."""

import math
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from ..analysis.summary import interval_of
from ..arrays import Rows, read_only
from ..data.dataset import Dataset
from ..data.table import Column
from ..models.fitted import Estimate, LossCurves, Start
from ..models.intervals import Interval
from ..models.model import Model
from ..models.novelty import Novelty
from ..text import Message
from ..training.run import Checkpoint
from ..training.state import Settings, State
from ..training.trainer import Stop
from .project import DataSource, Lesson, Location, PastRun
from .sweeps import SweepReport

if TYPE_CHECKING:
    from ..autofit import Tried


@dataclass(frozen=True, eq=False)
class Snapshot:
    source: DataSource
    dataset: Dataset  # without rows, if a model is open on its own
    state: State
    start: Start
    estimate: Estimate | None  # of the present weights
    model: Model  # the state's, except while auto fit shows a candidate
    curves: LossCurves
    checkpoints: tuple[Checkpoint, ...] = ()  # the path so far, with the edits along it
    batch: Rows = field(default_factory=lambda: np.empty(0, int))  # the rows of the next update
    batch_size: int = 1
    last_update: int = 0  # beyond the state's, after a rewind
    runs: tuple[PastRun, ...] = ()
    training: bool = False
    busy: bool = False  # training, searching, sweeping or replaying
    search: float | None = None  # how far auto fit has come, from 0 to 1
    stop: Stop | None = None
    verdict: Message | None = None  # why training stopped, or what auto fit is doing
    notice: Message | None = None  # what the last edit changed besides what was asked
    undo: Message | None = None
    redo: Message | None = None
    location: Location = field(default_factory=Location)
    lesson: Lesson | None = None
    modified: bool = False
    revision: int = 0  # changes whenever there is something new to save
    edits: int = 0  # changes with each edit, undo and redo, but not as training goes on
    tried: "tuple[Tried, ...]" = ()  # by the last auto fit on this table
    chosen: "Tried | None" = None  # its choice, with a score that allows for the choosing
    searched: bool = False  # the curves are auto fit's: its best so far, and that one's folds
    novelty: Novelty | None = None  # from the file of a model that is open without its data
    sweep: SweepReport | None = None  # the one that is under way, or else the last

    def __post_init__(self) -> None:
        read_only(self.model.theta, self.batch)

    def interval(self, limit: int) -> Interval | None:
        """The 90% interval, from so many held-out rows. There is none while the model moves."""
        if self.busy or not self.trained:
            return None
        return interval_of(self.model, self.dataset, self.estimate, limit)

    @property
    def sweeping(self) -> bool:
        return self.sweep is not None and self.sweep.share is not None

    @property
    def exploring(self) -> bool:
        """Whether auto fit or a sweep is at work. Either can be stopped, but not resumed."""
        return self.search is not None or self.sweeping

    @property
    def settings(self) -> Settings:
        return Settings(self.dataset.settings, self.state.function, self.state.training)

    @property
    def table_key(self) -> Column:
        """It changes when other data is opened, but not when a column is added."""
        return self.source.table.columns[0]

    @property
    def has_data(self) -> bool:
        return len(self.dataset.train) > 0

    @property
    def trained(self) -> bool:
        """Whether the weights are anything more than a random start."""
        return bool(self.state.update) or self.start.source != "seed"

    @property
    def automatic(self) -> bool:
        """Whether the weights are auto fit's own, with no update made since."""
        return self.start.source == "autofit" and not self.state.update and self.search is None

    @property
    def can_cross_validate(self) -> bool:
        done = self.estimate and self.estimate.folds and self.estimate.score
        return self.has_data and self.trained and not (self.exploring or done)

    @property
    def can_refit(self) -> bool:
        return len(self.dataset.held) > 0 and self.trained and not self.exploring

    @property
    def batches_per_epoch(self) -> int:
        return math.ceil(len(self.dataset.train) / self.batch_size)

    @property
    def epoch_and_batch(self) -> tuple[int, int]:
        """Of the last update made, counted from 1. Before the first, both are 0."""
        state = self.state
        if state.cursor:
            return state.epoch + 1, math.ceil(state.cursor / self.batch_size)
        return state.epoch, self.batches_per_epoch if state.epoch else 0
