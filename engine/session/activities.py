"""What a session can be doing. It does one of these at a time."""

import math
from dataclasses import dataclass
from typing import Any, TypeAlias

from ..data.dataset import Dataset
from ..settings import TrainingSettings
from ..training.history import History
from ..training.run import Run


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
    """Auto fit, with a run for its best model so far. The options are those of `search`."""

    def __init__(
        self, dataset: Dataset, training: TrainingSettings, seconds: float, **options: Any
    ) -> None:
        from ..autofit import search  # not needed to start the window

        self._steps = search(dataset, training, seconds, **options)
        self.progress = next(self._steps)
        self.run = self.best_run()

    @property
    def history(self) -> History:
        """The training loss of the best model so far, and in the held-out loss's place, its
        cross-validated loss."""
        history = History()
        for point in self.progress.curve or self.run.history.points:
            history.add_point(*point)
        return history

    def advance(self) -> bool:
        """False once the search has ended."""
        progress = next(self._steps, None)
        if progress is None:
            return False
        before, self.progress = self.progress, progress
        if progress.chosen is not before.chosen:
            self.run = self.best_run()
        return True

    def best_run(self) -> Run:
        return Run(self.progress.dataset, self.progress.best)


Activity: TypeAlias = Idle | Training | Replaying | Searching
