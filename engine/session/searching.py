"""The automatic fit as a session follows it: its best model so far, and a curve of its progress."""

import time

from ..data.dataset import Dataset
from ..text import Message
from ..training.history import History
from ..training.run import Record, Run

REFRESH = 0.25  # seconds between looks at the best model


class Searching:
    def __init__(self, dataset: Dataset, seconds: float, seed: int) -> None:
        from ..search import search  # not needed to start the window

        self._dataset = dataset
        self._steps = search(dataset, seconds, seed)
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
        run = Run(self._dataset, Record.starting(self.progress.best, Message("Auto fit")))
        for _, train, held in run.history.points:
            self.history.add_point(self.progress.updates, train, held)
        self._next_look = began + max(REFRESH, 20 * (time.perf_counter() - began))
        return run
