"""FitScope from Python. The commands are built on these same functions."""

import dataclasses
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec.structs import fields, replace

from .adoption import dataset_for, state_of
from .data import reading
from .data.dataset import Dataset
from .data.preparation import prepare
from .data.roles import suggest_data
from .data.selection import select
from .data.table import Table, moment
from .export import export, load_model
from .prediction import predict as predict
from .result import Result, result_of
from .search import search
from .settings import FULL_BATCH, DataSettings, Layer, Training
from .text import UserError, tr
from .training.defaults import suggest_layers, suggest_training
from .training.history import History
from .training.run import Record, Run
from .training.state import State, first_state
from .training.trainer import Stop

Columns = str | Sequence[str]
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


def read(path: str | Path, **options: Any) -> Table:
    """The table in a file. Options, such as `decimal=","`, override the reader's guesses."""
    return reading.read_table(Path(path), reading.ReadOptions(**options))


def train(
    table: Table, *, layers: str | None = None, start: Result | None = None, **options: Any
) -> Result:
    """Train a network such as "64:relu,32:tanh", or train the model `start` further."""
    return train_table(table, layers, start, options).result


def fit(table: Table, *, seconds: float = 10.0, seed: int = 0, **options: Any) -> Result:
    """Find a good model within so many seconds."""
    return search_on(prepare_table(table, **options), seconds, seed).result


def load(path: str | Path) -> Result:
    """A model that was saved as JSON."""
    return load_model(Path(path))


def save(result: Result, path: str | Path, format: str | None = None) -> None:
    """Export in the format that is named, or that the suffix implies."""
    export(result, Path(path), format)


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


def prepare_table(
    table: Table,
    target: Columns = (),
    inputs: Columns | None = None,
    *,
    exclude: Columns = (),
    categorical: Columns = (),
    group: str | None = None,
    after: str | None = None,
    **choices: Any,
) -> Dataset:
    """`choices` are further fields of DataSettings."""
    targets = select(table, target)
    usual = suggest_data(table, targets, choices.get("task"), choices.get("lags", 0))
    chosen = usual.inputs if inputs is None else select(table, inputs)
    if usual.lags:
        chosen = tuple(i for i in chosen if i not in usual.targets)
    if group is not None:
        choices |= {"split": "group", "group": next(iter(select(table, [group])))}
    if after is not None:
        choices |= {"split": "after", "after": moment(after)}
    unwanted = select(table, exclude)
    settings: DataSettings = replace(
        usual,
        inputs=tuple(i for i in chosen if i not in unwanted),
        categorical=select(table, categorical),
        **choices,
    )
    return prepare(table, settings)


def starting_state(
    dataset: Dataset, layers: str | None, start: Result | None = None, **choices: Any
) -> State:
    """`choices` are fields of Training. Those that are not given suit the data."""
    if choices.get("batch_size") == "full":
        choices["batch_size"] = FULL_BATCH
    if "formula" in choices:
        choices.setdefault("loss", "custom")
    if "stop_at_rmse" in choices:
        choices.setdefault("patience", 0)
    if start:
        state = state_of(start)
        return state.with_training(replace(state.training, **choices))
    training = replace(suggest_training(dataset, choices.get("batch_size")), **choices)
    shape = suggest_layers(dataset) if layers is None else parse_layers(layers)
    return first_state(dataset, shape, training)


def parse_layers(text: str) -> tuple[Layer, ...]:
    if text.strip().lower() == "none":
        return ()
    layers = []
    for part in text.split(","):
        size, _, activation = part.strip().lower().partition(":")
        if not size.isdecimal() or len(size) > 12:
            raise UserError(
                "“{text}” does not describe layers. Write them as 64:relu,32:tanh, or none.",
                text=text,
            )
        layers.append(Layer(int(size), activation.replace("_", "-") or "relu"))
    return tuple(layers)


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
    history = Run(dataset, Record.starting(progress.best)).history
    effort = progress.updates, progress.epochs, spent
    return Outcome(dataset, progress.best, history, *effort, str(progress.message), tr("Auto fit"))
