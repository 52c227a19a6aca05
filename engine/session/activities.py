"""What a session can be doing. It does one of these at a time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from msgspec import structs

from ..data.dataset import Dataset
from ..settings import DataSettings, TrainingSettings
from ..training.history import History
from ..training.run import Run, RunRecord
from .sweeps import Sweeping

SETS = "inputs", "known", "log", "categorical", "excluded"  # of columns or rows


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

        self._steps = (
            replace(progress, best=asked_for(progress.best, dataset.settings))
            for progress in search(dataset, training, seconds, **options)
        )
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


def asked_for(record: RunRecord, data: DataSettings | None) -> RunRecord:
    """With the settings that its search was given."""
    return replace(record, start=structs.replace(record.start, asked=data))


def without_choices(data: DataSettings, runs: Sequence[RunRecord]) -> DataSettings:
    """Less what the last auto fit among these runs chose. What the user has changed since stays."""
    last = next((one for one in reversed(runs) if one.start.asked), None)
    if not last:
        return data
    changes = {}
    for name in "validation", "scale", "lags", "linear_width", *SETS:
        now, chosen, asked = (getattr(one, name) for one in (data, last.data, last.start.asked))
        if now == chosen and data.targets == last.data.targets:
            changes[name] = asked
        elif name in SETS:
            back = set(asked) - set(chosen) - set(data.targets)
            changes[name] = tuple(sorted(set(now) - (set(chosen) - set(asked)) | back))
    return structs.replace(data, **changes)


Activity: TypeAlias = Idle | Training | Replaying | Searching | Sweeping
