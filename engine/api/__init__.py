"""FitScope from Python. The commands are built on these functions too."""

import dataclasses
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from msgspec.structs import replace

from ..analysis.baselines import held_out_estimate
from ..analysis.cross_validation import cross_validate
from ..analysis.solving import solve as solve
from ..autofit import Kind, search
from ..data import reading
from ..data.dataset import Dataset, prepare
from ..data.table import Table
from ..data.timeline import known_beforehand
from ..export import export
from ..models.fitted import FittedModel
from ..models.forecast import Forecast
from ..models.forecast import forecast as forecast_with
from ..models.formula import Formula
from ..models.prediction import predict as predict
from ..models.rereading import read_for
from ..settings import MAX_STEPS, DataSettings, TrainingSettings, require_within
from ..storage.model_file import load_model
from ..text import Message
from ..text import UserError as UserError
from ..training.defaults import suggest_training
from ..training.refit import on_all_rows
from ..training.run import Run, RunRecord
from ..training.trainer import Stop, restoring_threads
from .options import (
    Columns,
    TrainOptions,
    checked,
    data_settings,
    prepare_table,
    summed_up,
    training_choices,
)
from .options import Diverged as Diverged
from .sweeps import sweep as sweep

FORECAST_SECONDS = 3.0
SPLIT_OPTIONS = {"validation", "split", "group", "after", "split_seed"}

ProgressCallback: TypeAlias = Callable[[float], None]  # told the share that is done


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
    folds: int | None = None,
    progress: ProgressCallback = lambda _: None,
    **options: Any,
) -> FittedModel:
    """Train a network such as "64:relu,32:tanh", fit a `function` or a named `curve`, or train the
    model `start` further. With `folds`, it is cross-validated too.

    A drifting log is then refitted on all its rows, unless the held-out ones were chosen.
    """
    began = time.perf_counter()
    with restoring_threads():
        setup = TrainOptions(table, progress, layers=layers, start=start, **options)
        dataset, record = setup.dataset, setup.record(layers)
        if not isinstance(record.state.function, Formula):  # whose search is part of the fit
            began = time.perf_counter()
        run = _trained(dataset, record, progress)
        stale = dataset.splitter.kind == "drift" and len(dataset.held) and run.state.update
        if stale and not (start or options.keys() & SPLIT_OPTIONS):
            earlier = held_out_estimate(dataset, record := run.record())
            run = _trained(*on_all_rows(dataset, record, earlier), progress)
    seconds, stand_in = time.perf_counter() - began, "validation" not in options
    fitted = _fitted(run.dataset, run.record(), folds, progress, stand_in=stand_in)
    return dataclasses.replace(fitted, seconds=seconds, verdict=run.verdict)


def _trained(dataset: Dataset, record: RunRecord, progress: ProgressCallback) -> Run:
    run, settings = Run(dataset, record, watched=False), record.state.training
    while settings.epochs and not run.stop:
        run.train(seconds=0.1)
        progress((run.trainer.epoch + run.trainer.cursor / len(dataset.train)) / settings.epochs)
    if run.stop is Stop.DIVERGED:
        raise Diverged(
            "Training diverged: at a learning rate of {rate:g} each step overshot further than "
            "the last. Try a smaller rate, such as {smaller:g}.",
            rate=settings.learning_rate,
            smaller=settings.learning_rate / 10,
        )
    return run


def _fitted(
    dataset: Dataset,
    record: RunRecord,
    folds: int | None,
    progress: ProgressCallback,
    *,
    stand_in: bool,
) -> FittedModel:
    """With `stand_in`, cross-validation gives the validation scores if no rows are held out."""
    estimate, stand_in = record.estimate, stand_in and not len(dataset.held)
    if folds is not None:
        estimate = cross_validate(dataset, record, checked(folds, int), progress)
    elif stand_in and isinstance(record.state.function, Formula):
        with suppress(UserError):  # such as too few rows
            estimate = cross_validate(dataset, record, progress=progress)
    return summed_up(dataset, dataclasses.replace(record, estimate=estimate), stand_in=stand_in)


def fit(
    table: Table,
    *,
    seconds: float = 10.0,
    seed: int = 0,
    kind: Kind = "any",
    max_parameters: int | None = None,
    folds: int | None = None,
    progress: ProgressCallback = lambda _: None,
    **options: Any,
) -> FittedModel:
    """Find a good model in about so many seconds."""
    loss = training_choices(
        **{key: options.pop(key) for key in ("loss", "formula") if key in options}
    )
    dataset = prepare_table(table, **options)
    if not 0 < seconds <= 86_400 or not 0 <= seed <= 2**32:
        raise UserError("The time must be above 0 and at most a day, and the seed at least 0.")
    training = checked(replace(suggest_training(dataset), seed=seed, **loss))
    chosen = bool(options.keys() & SPLIT_OPTIONS)
    limits = {"kind": kind, "max_parameters": max_parameters, "keep_held_out": chosen}
    stand_in = "validation" not in options
    return _searched(dataset, training, seconds, folds, progress, stand_in=stand_in, **limits)


def _searched(
    dataset: Dataset,
    training: TrainingSettings,
    seconds: float,
    folds: int | None,
    progress: ProgressCallback,
    *,
    stand_in: bool,
    **limits: Any,
) -> FittedModel:
    began = time.perf_counter()
    with restoring_threads():
        for report in search(dataset, training, seconds, **limits):
            progress(report.fraction)
    spent, record = time.perf_counter() - began, Run(report.dataset, report.best).record()
    fitted = _fitted(report.dataset, record, folds, progress, stand_in=stand_in)
    return dataclasses.replace(fitted, seconds=spent, verdict=report.message)


def forecast(
    table: Table,
    target: Columns = (),
    *,
    steps: int,
    model: FittedModel | None = None,
    seconds: float = FORECAST_SECONDS,
    progress: ProgressCallback = lambda _: None,
    **options: Any,
) -> Forecast:
    """The next so many steps of a series, by a `model` or by one that is found for it."""
    steps = checked(steps, int)
    if model and (target or options):
        raise UserError("A model that forecasts keeps its own data options.")
    if not model:
        options |= {"lags": 1, "task": "regression"}
        table, settings = data_settings(table, target, **options)
        known = settings.inputs if "inputs" in options else known_beforehand(table, settings)
        model = fit_forecaster(table, settings, steps, known, seconds, progress)
    return forecast_with(model, table, steps)


def fit_forecaster(
    table: Table,
    settings: DataSettings,
    steps: int,
    known: tuple[int, ...],
    seconds: float = FORECAST_SECONDS,
    progress: ProgressCallback = lambda _: None,
) -> FittedModel:
    """A model for so many steps, from every row and from the columns that are `known` ahead."""
    require_within(steps, 1, MAX_STEPS, Message("The number of steps"))
    if len(settings.targets) > 1:
        raise UserError("A forecast is found for one column at a time.")
    settings = replace(settings, inputs=known, known=known, sigma=None, weights=None, log=())
    dataset = prepare(table, replace(settings, lags=1, steps=steps, split="last", validation=0.0))
    return _searched(dataset, suggest_training(dataset), seconds, None, progress, stand_in=True)


def load(path: str | Path) -> FittedModel:
    """A model that was saved as JSON."""
    return load_model(Path(path))


def save(
    result: FittedModel, path: str | Path, format: str | None = None, **options: str | bool
) -> None:
    """Export in the format that is named, or that the suffix implies."""
    export(result, Path(path), format, **options)
