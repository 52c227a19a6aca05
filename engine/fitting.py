"""Training or searching from start to finish, where no window watches."""

import dataclasses
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from msgspec.structs import fields

from .adoption import dataset_for
from .data.dataset import Dataset
from .data.table import Table
from .options import prepare_table, starting_state
from .result import Result, result_of
from .search import search
from .settings import Training
from .text import UserError, tr
from .training.history import History
from .training.run import Record, Run
from .training.state import State
from .training.trainer import Stop

Watcher = Callable[[float], None]


class Diverged(UserError):
    """The settings were valid, but training ran away."""


@dataclass(frozen=True)
class Outcome:
    """A finished run, with the effort that it took."""

    dataset: Dataset
    state: State
    history: History
    updates: int
    epochs: int
    seconds: float
    verdict: str
    start: str = ""  # where the weights came from, unless from the seed

    @property
    def result(self) -> Result:
        return result_of(self.dataset, self.state, self.history, self.start)


def train_table(
    table: Table,
    layers: str | None,
    start: Result | None,
    options: dict[str, Any],
    watch: Watcher = lambda _: None,
) -> Outcome:
    """`options` are fields of Training, and arguments of `prepare_table`."""
    training = {f.name: options.pop(f.name) for f in fields(Training) if f.name in options}
    if start and (layers or options):
        raise UserError("A model that is trained further keeps its own layers and data options.")
    dataset = dataset_for(start, table) if start else prepare_table(table, **options)
    outcome = train_on(dataset, starting_state(dataset, layers, start, **training), watch)
    return dataclasses.replace(outcome, start=tr("A saved model") if start else "")


def train_on(dataset: Dataset, state: State, watch: Watcher = lambda _: None) -> Outcome:
    """Train until a rule says stop. `watch` is told the share of the epochs that is done."""
    run, epochs = Run(dataset, Record.starting(state), watched=False), state.training.epochs
    began = time.perf_counter()
    while epochs and not run.stop:
        run.train(seconds=0.1)
        watch((run.trainer.epoch + run.trainer.cursor / len(dataset.train)) / epochs)
    seconds = time.perf_counter() - began
    if run.stop is Stop.DIVERGED:
        raise Diverged(
            "Training diverged: at a learning rate of {rate:g} each step overshot further than "
            "the last. Try a smaller rate, such as {smaller:g}.",
            rate=state.training.learning_rate,
            smaller=state.training.learning_rate / 10,
        )
    end = run.state
    return Outcome(
        dataset, end, run.history, end.update, end.epoch, seconds, str(run.verdict or "")
    )


def search_on(
    dataset: Dataset, seconds: float, seed: int, watch: Watcher = lambda _: None
) -> Outcome:
    if not 0 < seconds <= 86_400 or not 0 <= seed <= 2**32:
        raise UserError("The time must be above 0 and at most a day, and the seed at least 0.")
    began = time.perf_counter()
    for progress in search(dataset, seconds, seed):
        watch(progress.fraction)
    spent = time.perf_counter() - began
    return Outcome(
        dataset,
        progress.best,
        Run(dataset, Record.starting(progress.best)).history,
        progress.updates,
        progress.epochs,
        spent,
        str(progress.message),
        start=tr("Auto fit"),
    )
