"""The network and the settings that suit a dataset, for when the user has not chosen."""

import math

import numpy as np
from msgspec.structs import replace

from ..arrays import Rows, sample, standardized
from ..data.dataset import Dataset, prepare
from ..models.formula import Formula
from ..models.function import Function
from ..models.network import Layer, Network, hidden_layers
from ..settings import FULL_BATCH, DataSettings, TrainingSettings
from .levenberg_marquardt import FACTORS
from .losses import loss_function
from .optimizers import EPSILON, optimizer_named

FEWEST_TO_CHOOSE = 30  # held-out rows; picking an epoch by fewer would flatter their score
LOG_ROWS = 100  # independent rows that a drifting log is taken to be worth
PRIOR = {"regression": 3.0, "classification": 0.5}  # the L2 for one input, one row and only noise


def suggest_network(dataset: Dataset) -> Network:
    return Network.of(_suggest_layers(dataset), dataset.encoding)


def _suggest_layers(dataset: Dataset) -> tuple[Layer, ...]:
    replicated = dataset.splitter.kind == "replicates"
    inputs = dataset.x.shape[1]
    rows = _independent(dataset, dataset.train) if replicated else len(dataset.train)
    if rows < 20:
        return (Layer(3, "tanh"),)
    if inputs == 1:
        return (Layer(10, "tanh"),)
    if inputs == 2:
        return Layer(12, "tanh"), Layer(8, "tanh")
    if rows < 200:
        return (Layer(10, "tanh"),)
    return Layer(32, "relu"), Layer(16, "relu")


def suggest_training(
    dataset: Dataset, batch_size: int | None = None, function: Function | None = None
) -> TrainingSettings:
    """Early stopping, unless few rows are held out. Those then choose nothing, and a network with
    hidden layers (which is assumed without a `function`) is held in check by L2 instead."""
    rows, inputs = len(dataset.train), dataset.x.shape[1]
    if batch_size is None:
        batch_size = 32 if rows < 10_000 else 128 if rows < 100_000 else 256
    per_epoch = math.ceil(rows / (batch_size or rows))
    usual = TrainingSettings(
        loss="cross-entropy" if dataset.encoding.task == "classification" else "mse",
        learning_rate=0.005 if inputs < 30 else 0.002,
        batch_size=batch_size,
        epochs=_round(min(max(30_000 / per_epoch, 20), 2000)),
        patience=_round(min(max(3000 / per_epoch, 5), 200)),
    )
    if not 0 < _independent(dataset, dataset.held) < FEWEST_TO_CHOOSE:
        return usual
    hidden = function is None or bool(hidden_layers(function))
    l2 = _suggest_l2(dataset) if hidden and dataset.settings.scale else 0.0
    return replace(usual, schedule="cosine", patience=0, keep_best=False, l2=l2)


def following(
    training: TrainingSettings, before: tuple[Dataset, Function], after: tuple[Dataset, Function]
) -> TrainingSettings:
    """The settings for other data or another function. Where either has few held-out rows, those
    that the user left as suggested follow the suggestion."""
    old, new = (suggest_training(data, function=function) for data, function in (before, after))
    if old.keep_best and new.keep_best:
        return training
    names = "l2", "patience", "keep_best", "schedule", "epochs"
    untouched = [name for name in names if getattr(training, name) == getattr(old, name)]
    if not set(names[:3]) <= set(untouched):
        return training
    return replace(training, **{name: getattr(new, name) for name in untouched})


def _independent(dataset: Dataset, rows: Rows) -> int:
    """How many of the rows count: a set of replicates, or a stretch of a log, does so once."""
    if (dataset.splitter.is_log or dataset.splitter.kind == "replicates") and len(rows):
        return int(dataset.splitter.groups_of(rows).max()) + 1
    return len(rows)


def _suggest_l2(dataset: Dataset) -> float:
    """A prior on the weights: its pull grows with the noise and the inputs, and fades with rows.
    The noise is the share of y's variance that kernel ridge regression leaves, at best, of each
    row or group of rows when that is left out."""
    rows = sample(dataset.train, 200)
    x, y = dataset.scale(rows)
    dependent = _independent(dataset, rows) < len(rows)
    groups = dataset.splitter.groups_of(rows) if dependent else np.arange(len(rows))
    sizes = np.bincount(groups)[groups]
    order = np.argsort(groups, kind="stable")
    blocks = [order[sizes[order] == size].reshape(-1, size) for size in set(sizes.tolist())]
    x, y = x[:, :-1], standardized(y)
    lengths = np.square(x).sum(axis=1)
    distances = (lengths[:, None] + lengths - 2 * x @ x.T).clip(0) / (lengths.mean() or 1)
    noise = 1.0
    for width in 0.2, 1, 5, 25:
        values, vectors = np.linalg.eigh(np.exp(-distances / width))
        for ridge in 1e-6, 1e-4, 1e-3, 0.01, 0.1, 1:
            inverse = vectors / (values + ridge) @ vectors.T
            weights = inverse @ y
            errors = [
                np.linalg.solve(inverse[b[..., None], b[:, None]], weights[b]) for b in blocks
            ]
            noise = min(noise, sum(float(np.square(one).sum()) for one in errors) / y.size)
    count = LOG_ROWS if dataset.splitter.is_log else _independent(dataset, dataset.train)
    prior = PRIOR[dataset.encoding.task] * math.sqrt(len(dataset.encoding.inputs))
    return float(f"{prior * noise / count:.1g}")


def _round(count: float) -> int:
    return int(float(f"{count:.1g}"))


# Formulas


def formula_training(dataset: Dataset, optimizer: str = "lm") -> TrainingSettings:
    """Settings that suit a formula after its search, whose gradient is about the variance of y."""
    y = dataset.encoding.target_scaling.apply(dataset.y[dataset.train])
    variance = max(float(y.var()), 1e-300)
    if optimizer_named(optimizer).adaptive or optimizer == "lm":
        rate = 0.01 * max(1.0, 5 * EPSILON / variance)  # below ε, its steps follow the gradient
    else:
        rate = (0.02 if optimizer == "momentum" else 0.05) / variance
    rate = float(f"{min(max(rate, 1e-30), 1e30):.1g}")
    size = FULL_BATCH if len(y) <= 1000 else 256
    return TrainingSettings(
        optimizer=optimizer, learning_rate=rate, batch_size=size, keep_best=False
    )


def formula_rate(dataset: Dataset, training: TrainingSettings) -> float:
    """The rate that suits this optimiser and loss. Unless the optimiser sizes its own steps, the
    rate makes up for the size of the loss, which for a formula is in the data's units."""
    rate = formula_training(dataset, training.optimizer).learning_rate
    if training.loss in FACTORS or optimizer_named(training.optimizer).adaptive:
        return rate
    y = dataset.scale(sample(dataset.train, 1000))[1].T
    with np.errstate(all="ignore"):
        mean, loss = np.full_like(y, y.mean()), loss_function(training, dataset.encoding)
        suited = rate * y.var() / np.abs(5 * loss(mean, y, np.empty_like(y)))
    return float(f"{suited:.1g}") if 1e-30 < suited < 1e30 else rate


def users_settings(dataset: Dataset, function: Function) -> DataSettings:
    """The data's settings, but for the rows that a formula leaves out for lacking an input."""
    settings = dataset.settings
    rows = np.array(settings.excluded, int)
    for i in settings.inputs if isinstance(function, Formula) else ():
        rows = rows[~np.isnan(dataset.known_values(i, rows))]
    return replace(settings, excluded=tuple(rows.tolist()))


def network_dataset(dataset: Dataset, formula: Formula) -> Dataset:
    """A formula's columns as a network needs them: scaled, and with rows held out."""
    settings = users_settings(dataset, formula)
    usual = DataSettings(settings.targets, settings.inputs)
    validation = settings.validation or usual.validation
    return prepare(dataset.table, replace(settings, scale=True, validation=validation))
