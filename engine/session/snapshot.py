"""One moment of a session, frozen, for another thread to draw."""

import math
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ..arrays import Rows
from ..data.dataset import Dataset
from ..model import Model
from ..settings import Settings
from ..text import Message
from ..training.history import Curves
from ..training.run import Checkpoint
from ..training.state import State
from ..training.trainer import Stop
from .work import PastRun, Source


@dataclass(frozen=True, eq=False)
class Snapshot:
    source: Source
    dataset: Dataset  # without rows, if a model is open on its own
    state: State
    model: Model  # the state's, except while the automatic fit shows a candidate
    curves: Curves
    checkpoints: tuple[Checkpoint, ...] = ()  # the path so far, with the edits along it
    batch: Rows = field(default_factory=lambda: np.empty(0, int))  # the rows of the next update
    batch_size: int = 1
    last_update: int = 0  # beyond the state's, after a rewind
    runs: tuple[PastRun, ...] = ()
    training: bool = False
    busy: bool = False  # training, searching or replaying
    search: float | None = None  # how far the automatic fit has come, from 0 to 1
    stop: Stop | None = None
    notice: Message | None = None  # why training stopped, or what the automatic fit is doing
    undo: Message | None = None
    redo: Message | None = None
    project: Path | None = None
    modified: bool = False
    revision: int = 0  # changes whenever there is something new to save
    edits: int = 0  # changes with each edit, undo and redo, but not as training goes on

    @property
    def settings(self) -> Settings:
        return Settings(self.dataset.settings, self.state.network.layers, self.state.training)

    @property
    def has_data(self) -> bool:
        return len(self.dataset.train) > 0

    @property
    def trained(self) -> bool:
        """Whether the weights are anything more than a random start."""
        return bool(self.state.update or not self.checkpoints or self.checkpoints[0].edit)

    @property
    def automatic(self) -> bool:
        """Whether the weights are the automatic fit's own, with no update made since."""
        found = (run.attempt.record.state.theta for run in self.runs if run.automatic)
        return not self.state.update and any(np.array_equal(self.state.theta, one) for one in found)

    @property
    def batches_per_epoch(self) -> int:
        return math.ceil(len(self.dataset.train) / self.batch_size)
