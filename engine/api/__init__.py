"""FitScope from Python. The commands are built on these functions too."""

import dataclasses
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from msgspec.structs import fields, replace

from ..analysis.summary import fitted_model
from ..autofit import Kind, search
from ..data import reading
from ..data.table import Table
from ..export import export
from ..models.fitted import FittedModel
from ..models.prediction import predict as predict
from ..models.rereading import read_for
from ..settings import TrainingSettings
from ..storage.model_file import load_model
from ..text import UserError as UserError
from ..training.defaults import suggest_training
from ..training.run import Run
from ..training.trainer import Stop, restoring_threads
from ..training.warm_start import dataset_for
from .options import checked, prepare_table, starting_run

ProgressCallback: TypeAlias = Callable[[float], None]  # told the share that is done


class Diverged(UserError):
    """The settings were valid, but the loss grew without bound."""


def read(path: str | Path, like: FittedModel | None = None, **options: Any) -> Table:
    """The table in a file. Options, such as `decimal=","`, override the reader's guesses, and a
    model settles them as they were for its own data."""
    reader = partial(read_for, like) if like else reading.read
    return reader(Path(path), checked(reading.ReadOptions(**options))).certain_table()


def train(
    table: Table,
    *,
    layers: str | None = None,
    start: FittedModel | None = None,
    progress: ProgressCallback = lambda _: None,
    **options: Any,
) -> FittedModel:
    """Train a network such as "64:relu,32:tanh", or train the model `start` further."""
    training = {f.name: options.pop(f.name) for f in fields(TrainingSettings) if f.name in options}
    if start and (layers or options):
        raise UserError("A model that is trained further keeps its own layers and data options.")
    dataset = dataset_for(start, table) if start else prepare_table(table, **options)
    run = Run(dataset, starting_run(dataset, layers, start, **training), watched=False)
    settings, began = run.state.training, time.perf_counter()
    with restoring_threads():
        while settings.epochs and not run.stop:
            run.train(seconds=0.1)
            progress(
                (run.trainer.epoch + run.trainer.cursor / len(dataset.train)) / settings.epochs
            )
    seconds = time.perf_counter() - began
    if run.stop is Stop.DIVERGED:
        raise Diverged(
            "Training diverged: at a learning rate of {rate:g} each step overshot further than "
            "the last. Try a smaller rate, such as {smaller:g}.",
            rate=settings.learning_rate,
            smaller=settings.learning_rate / 10,
        )
    fitted = fitted_model(dataset, run.record())
    return dataclasses.replace(fitted, seconds=seconds, verdict=run.verdict)


def fit(
    table: Table,
    *,
    seconds: float = 10.0,
    seed: int = 0,
    kind: Kind = "any",
    progress: ProgressCallback = lambda _: None,
    **options: Any,
) -> FittedModel:
    """Find a good model within so many seconds."""
    dataset = prepare_table(table, **options)
    if not 0 < seconds <= 86_400 or not 0 <= seed <= 2**32:
        raise UserError("The time must be above 0 and at most a day, and the seed at least 0.")
    began = time.perf_counter()
    with restoring_threads():
        for report in search(
            dataset, replace(suggest_training(dataset), seed=seed), seconds, kind=kind
        ):
            progress(report.fraction)
    spent = time.perf_counter() - began
    fitted = fitted_model(report.dataset, Run(report.dataset, report.best).record())
    return dataclasses.replace(fitted, seconds=spent, verdict=report.message)


def load(path: str | Path) -> FittedModel:
    """A model that was saved as JSON."""
    return load_model(Path(path))


def save(result: FittedModel, path: str | Path, format: str | None = None) -> None:
    """Export in the format that is named, or that the suffix implies."""
    export(result, Path(path), format)
