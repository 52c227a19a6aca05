"""The settings that differ between a formula and a network, for going from one to the other."""

import numpy as np
from msgspec.structs import replace

from ..arrays import sample
from ..data.dataset import Dataset, prepare
from ..models.formula import Formula
from ..models.function import Function
from ..settings import DataSettings, TrainingSettings
from .levenberg_marquardt import FACTORS
from .losses import loss_function
from .multistart import formula_training
from .optimizers import optimizer_named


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
