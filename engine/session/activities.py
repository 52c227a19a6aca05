"""What a session can be doing. It does one of these at a time."""

import math
import time
from dataclasses import dataclass
from typing import TypeAlias

from ..data.dataset import Dataset
from ..settings import TrainingSettings
from ..training.history import History
from ..training.run import Run

REFRESH = 0.25  # seconds between looks at the best model


@dataclass(frozen=True)
class Idle:
    pass


@dataclass(frozen=True)
class Training:
    updates: float = math.inf  # still to make of a step; infinite until a rule says stop


@dataclass(frozen=True)
class Replaying:
    """On the way to the update that a rewind asked for."""


class Searching:
    """Auto fit, with a run for its best model so far, and a curve of its progress."""

    def __init__(self, dataset: Dataset, training: TrainingSettings, seconds: float) -> None:
        from ..autofit import search  # not needed to start the window

        self._steps = search(dataset, training, seconds)
        self.progress = next(self._steps)
        self.history = History()
        self.run = self.best_run()

    def advance(self) -> bool:
        """False once the search has ended."""
        progress = next(self._steps, None)
        if progress is None:
            return False
        self.progress = progress
        if time.perf_counter() > self._next_look:
            self.run = self.best_run()
        return True

    def best_run(self) -> Run:
        began = time.perf_counter()
        run = Run(self.progress.dataset, self.progress.best)
        for _, train, held in run.history.points:
            self.history.add_point(self.progress.updates, train, held)
        self._next_look = began + max(REFRESH, 20 * (time.perf_counter() - began))
        return run


Activity: TypeAlias = Idle | Training | Replaying | Searching
