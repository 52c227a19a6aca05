"""Jobs that run on every core, a moment at a time, and count their own work."""

from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from time import perf_counter

import numpy as np

from ..models.model import Model
from ..text import Message
from ..training.multistart import Steps, T
from ..training.side_by_side import cores
from ..training.trainer import use_threads
from .constants import FRAME


@dataclass
class Meter:
    """What one job has done so far. Only that job writes to it."""

    activity: Message
    work: float = 0.0
    updates: int = 0
    epochs: float = 0.0
    showing: Callable[[], Model] | None = None  # the model in training

    def count(self, updates: int, per_epoch: int, work: float) -> None:
        """Updates that each took so much work."""
        self.updates += updates
        self.epochs += updates / per_epoch
        self.work += updates * work


def finish(steps: Steps[T]) -> T:
    """All the steps at once."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return end.value


def in_parallel(jobs: Iterable[Steps[None]]) -> Steps[None]:
    """Yields after each FRAME, with all the jobs at rest. They must not depend on each other."""
    waiting = deque(jobs)

    def work(until: float) -> None:
        with np.errstate(all="ignore"):
            while True:
                try:
                    job = waiting.popleft()
                except IndexError:
                    return
                for _ in job:
                    if perf_counter() > until:
                        waiting.appendleft(job)
                        return

    with ThreadPoolExecutor(cores()) as pool:
        while waiting:
            use_threads(many=False)
            until = perf_counter() + FRAME
            others = [pool.submit(work, until) for _ in range(min(cores(), len(waiting)) - 1)]
            work(until)
            for other in others:
                other.result()
            yield
