"""From the options that a command or a script gives, to a run at its start; and what it ends as."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import msgspec
from msgspec.structs import fields, replace

from ..analysis.summary import fitted_model
from ..analysis.sweep import parse_layers
from ..data.computed import related, with_column
from ..data.dataset import Dataset, prepare
from ..data.roles import suggest_data
from ..data.selection import select
from ..data.table import Table, moment
from ..models.curves import curve_named
from ..models.fitted import FittedModel
from ..models.formula import Formula
from ..models.formula_setup import ParameterBounds, prepare_formula
from ..models.metrics import Scores
from ..models.network import Network
from ..settings import FULL_BATCH, DataSettings, TrainingSettings
from ..text import UserError
from ..training import multistart
from ..training.defaults import formula_training, suggest_network, suggest_training
from ..training.levenberg_marquardt import FACTORS
from ..training.run import RunRecord
from ..training.state import initial_state
from ..training.warm_start import dataset_for, warm_start

Columns = str | Sequence[str]
T = TypeVar("T")

FORMULA_OPTIONS = {"function", "curve", "initial", "bounds", "fix", "by", "shared"}


class Diverged(UserError):
    """The settings were valid, but the loss grew without bound."""


class TrainOptions:
    """The options of `train`: the data, made ready once, and the model to start runs of."""

    def __init__(
        self,
        table: Table,
        progress: Callable[[float], None] = lambda _: None,
        *,
        layers: str | None = None,
        start: FittedModel | None = None,
        **options: Any,
    ) -> None:
        names = [one.name for one in fields(TrainingSettings) if one.name in options]
        self._choices = {name: options.pop(name) for name in names}
        self.layers, self._start, self._progress = layers, start, progress
        self._formula: Formula | None = None
        self._searched = False
        if start and options:
            raise _kept()
        if options.keys() & FORMULA_OPTIONS:
            self.dataset, self._formula = _formula_on(table, **options)
        else:
            self.dataset = dataset_for(start, table) if start else prepare_table(table, **options)

    def record(self, layers: str | None, **choices: Any) -> RunRecord:
        """A formula starts where the search for starting values ends."""
        dataset, choices = self.dataset, self._choices | choices
        if self._start and layers:
            raise _kept()
        if not self._formula:
            return starting_run(dataset, layers, self._start, **choices)
        if layers:
            raise UserError("Give either layers or a formula, not both.")
        training = _formula_training(dataset, training_choices(**choices))
        if not self._searched:
            self._formula = multistart.search(dataset, self._formula, self._progress)
            self._searched = True
        return RunRecord.starting(dataset, initial_state(dataset, self._formula, training))


def _kept() -> UserError:
    return UserError("A model that is trained further keeps its own layers and data options.")


def summed_up(dataset: Dataset, record: RunRecord, *, stand_in: bool) -> FittedModel:
    """With `stand_in`, the estimate gives the validation scores if no rows are held out."""
    fitted = fitted_model(dataset, record)
    summary, known = fitted.summary, fitted.summary.estimate
    if len(dataset.held) or not (stand_in and known):
        return fitted
    theirs = {k: Scores(s.train, known.baselines.get(k)) for k, s in summary.baselines.items()}
    summary = replace(summary, scores=Scores(summary.scores.train, known.score), baselines=theirs)
    return dataclasses.replace(fitted, summary=summary)


def data_settings(
    table: Table,
    target: Columns = (),
    inputs: Columns | None = None,
    *,
    columns: Mapping[str, str] | None = None,
    exclude: Columns = (),
    categorical: Columns = (),
    log: Columns = (),
    group: str | None = None,
    after: str | None = None,
    **choices: Any,
) -> tuple[Table, DataSettings]:
    """The table with its computed `columns`. `choices` are further fields of DataSettings."""
    plain = table
    for name, formula in (columns or {}).items():
        table = with_column(table, name, formula)
    for role in ("sigma", "weights", "time", "series"):
        if choices.get(role) is not None:
            choices[role] = _position(table, choices[role])
    targets = select(table, target) or suggest_data(plain).targets
    usual = suggest_data(table, targets, choices.get("task"), choices.get("lags", 0))
    labels = select(table, categorical)
    if set(labels) & set(usual.targets):
        choices.setdefault("task", "classification")
    if sum(way is not None for way in (choices.get("split"), group, after)) > 1:
        raise UserError("Choose one way to hold rows out: a split, a group or a date.")
    chosen = usual.inputs if inputs is None else select(table, inputs)
    if inputs is None and not usual.lags:  # even one that counts the rows was made to be used
        chosen = (*chosen, *range(len(plain.columns), len(table.columns)))
        chosen = tuple(i for i in dict.fromkeys(chosen) if not related(table, i, targets))
    if usual.lags:
        chosen = tuple(i for i in chosen if i not in usual.targets)
    if group is not None:
        choices |= {"split": "group", "group": _position(table, group)}
    if after is not None:
        choices |= {"split": "after", "after": moment(after)}
    unwanted = select(table, exclude)
    kept = tuple(i for i in chosen if i not in unwanted)
    settings = replace(usual, inputs=kept, categorical=labels, log=select(table, log), **choices)
    return table, checked(settings)


def prepare_table(table: Table, *arguments: Any, **options: Any) -> Dataset:
    return prepare(*data_settings(table, *arguments, **options))


def training_choices(**choices: Any) -> dict[str, Any]:
    """Fields of TrainingSettings, with those that follow from the ones given."""
    if choices.get("batch_size") == "full":
        choices["batch_size"] = FULL_BATCH
    if "formula" in choices and choices.setdefault("loss", "custom") != "custom":
        raise UserError("Give either a loss by its name or a formula, not both.")
    if "stop_at_rmse" in choices:
        choices.setdefault("patience", 0)
    return choices


def starting_run(
    dataset: Dataset, layers: str | None, start: FittedModel | None = None, **choices: Any
) -> RunRecord:
    """Of a network, or of a saved model. Training settings that are not given suit the data."""
    choices = training_choices(**choices)
    if choices.get("stop_at_rmse") and dataset.encoding.classes:
        raise UserError("Classes have no RMSE to stop at.")
    if start:
        if "initialization" in choices:
            raise UserError("A model that is trained further keeps its weights.")
        training = _honoured(checked(replace(start.summary.training, **choices)), choices)
        return warm_start(start, dataset, training)
    shape = suggest_network(dataset).layers if layers is None else parse_layers(layers)
    network = Network.of(shape, dataset.encoding)
    usual = suggest_training(dataset, choices.get("batch_size"), network)
    return RunRecord.starting(dataset, initial_state(dataset, network, _with(usual, choices)))


def _formula_on(
    table: Table,
    *,
    function: str | None = None,
    curve: str | None = None,
    initial: Mapping[str, float] | None = None,
    bounds: Mapping[str, ParameterBounds] | None = None,
    fix: Mapping[str, float] | None = None,
    by: str | None = None,
    shared: Columns = (),
    **options: Any,
) -> tuple[Dataset, Formula]:
    if (function is None) == (curve is None):
        raise UserError("These options need either a function or a named curve.")
    if not options.keys() & {"split", "group", "after"}:
        options.setdefault("validation", 0.0)
    table, settings = data_settings(table, **options)
    if isinstance(shared, str):
        shared = [name.strip() for name in shared.split(",")]
    return prepare_formula(
        table,
        settings,
        curve_named(curve) if curve is not None else function or "",
        initial=checked(initial or {}, dict[str, float]),
        bounds=checked(bounds or {}, dict[str, ParameterBounds]),
        fixed=checked(fix or {}, dict[str, float]),
        by=None if by is None else _position(table, by),
        shared=shared,
    )


def _formula_training(dataset: Dataset, choices: dict[str, Any]) -> TrainingSettings:
    if choices.get("l1") or choices.get("dropout") or "initialization" in choices:
        raise UserError("L1, dropout and the initialisation apply only to a network.")
    squared = choices.get("loss", "mse") in FACTORS
    usual = formula_training(dataset, choices.get("optimizer", "lm" if squared else "adam"))
    return _with(usual, choices)


def _with(usual: TrainingSettings, choices: dict[str, Any]) -> TrainingSettings:
    implied = {"keep_best": True} if choices.get("patience") else {}
    return _honoured(checked(replace(usual, **implied | choices)), choices)


def _honoured(training: TrainingSettings, choices: dict[str, Any]) -> TrainingSettings:
    if training.optimizer == "lm" and (choices.get("l1") or choices.get("dropout")):
        raise UserError("Levenberg-Marquardt has no L1 and no dropout. Use the optimiser Adam.")
    return training


def _position(table: Table, name: str) -> int:
    return next(iter(select(table, [name])))


def checked(value: T, kind: Any = None) -> T:
    """A value from a script, held to its type and with NumPy's numbers made plain."""
    try:
        plain = msgspec.to_builtins(value, enc_hook=lambda number: number.tolist())
        return msgspec.convert(plain, kind or type(value), strict=False)
    except msgspec.ValidationError as error:
        raise UserError(
            "An option has a value that it cannot take. {cause}", cause=error
        ) from error
