"""From the options that a command or a script gives, to a dataset and a run at its start."""

from collections.abc import Sequence
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from ..data.dataset import Dataset, prepare
from ..data.roles import suggest_data
from ..data.selection import select
from ..data.table import Table, moment
from ..models.fitted import FittedModel
from ..models.network import Layer, Network
from ..settings import FULL_BATCH, DataSettings
from ..text import UserError
from ..training.defaults import suggest_network, suggest_training
from ..training.run import RunRecord
from ..training.state import initial_state
from ..training.warm_start import warm_start

Columns = str | Sequence[str]
T = TypeVar("T")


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
    labels = select(table, categorical)
    if set(labels) & set(usual.targets):
        choices.setdefault("task", "classification")
    if sum(way is not None for way in (choices.get("split"), group, after)) > 1:
        raise UserError("Choose one way to hold rows out: a split, a group or a date.")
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
        categorical=labels,
        **choices,
    )
    return prepare(table, checked(settings))


def starting_run(
    dataset: Dataset, layers: str | None, start: FittedModel | None = None, **choices: Any
) -> RunRecord:
    """`choices` are fields of TrainingSettings. Those that are not given suit the data."""
    if choices.get("batch_size") == "full":
        choices["batch_size"] = FULL_BATCH
    if "formula" in choices and choices.setdefault("loss", "custom") != "custom":
        raise UserError("Give either a loss by its name or a formula, not both.")
    if choices.get("stop_at_rmse") and dataset.encoding.classes:
        raise UserError("Classes have no RMSE to stop at.")
    if "stop_at_rmse" in choices:
        choices.setdefault("patience", 0)
    if start:
        return warm_start(start, dataset, checked(replace(start.summary.training, **choices)))
    if choices.get("patience"):
        choices.setdefault("keep_best", True)
    shape = suggest_network(dataset).layers if layers is None else parse_layers(layers)
    function = Network.of(shape, dataset.encoding)
    training = replace(suggest_training(dataset, choices.get("batch_size"), function), **choices)
    state = initial_state(dataset, function, checked(training))
    return RunRecord.starting(dataset, state)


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


def checked(settings: T) -> T:
    """Settings from a script, held to their annotations and with NumPy's numbers made plain."""
    try:
        plain = msgspec.to_builtins(settings, enc_hook=lambda number: number.tolist())
        return msgspec.convert(plain, type(settings), strict=False)
    except msgspec.ValidationError as error:
        raise UserError(
            "An option has a value that it cannot take. {cause}", cause=error
        ) from error
