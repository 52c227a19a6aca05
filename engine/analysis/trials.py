"""Short runs on a copy, which show what other settings would do."""

import math
from dataclasses import replace
from weakref import WeakKeyDictionary

from msgspec import structs

from ..arrays import sample
from ..data.dataset import Dataset
from ..data.standardization import with_scalings
from ..models.model import Model
from ..settings import TrainingSettings
from ..training.optimizers import OPTIMIZERS
from ..training.state import Settings, State, initial_state
from ..training.trainer import Stop, Trainer

ONWARD, AFRESH = 600, 3000  # updates
WORK = 1.7e6  # multiplications for each of those, or else a trial makes fewer
FEWEST = 60  # updates that say anything
SECOND_ORDER = 60  # updates by gradient descent that one of Levenberg-Marquardt stands for
KEPT = 24  # fresh trials of one dataset
_KNOWN: WeakKeyDictionary[Dataset, dict[tuple[Settings, int], Model | None]] = WeakKeyDictionary()


def can_try(dataset: Dataset, state: State) -> bool:
    return _affordable(_sampled(dataset), state, ONWARD) > 0


def onward(dataset: Dataset, state: State, training: TrainingSettings) -> list[Model]:
    """The model at several moments, since a bouncing loss has lucky ones. There are none if it
    diverges, or is too large to try anything on."""
    dataset = replace(_sampled(dataset), held=dataset.held[:0])
    state = replace(state.with_training(training.unlimited()), cursor=0)
    if not (updates := _affordable(dataset, state, ONWARD)):
        return []
    trainer, models = Trainer(dataset, state), []
    for share in 0.6, 0.1, 0.1, 0.1, 0.1:
        trainer.advance(math.ceil(share * updates))
        if trainer.stop is Stop.DIVERGED:
            return []
        models.append(Model(state.function, trainer.theta.copy(), dataset.encoding))
    return models


def afresh(dataset: Dataset, settings: Settings, updates: int = AFRESH) -> Model | None:
    """The run that these settings would give, with its epochs cut down to about so many updates.
    It does not depend on the present weights, so it is made once."""
    known = _KNOWN.setdefault(dataset, {})
    if (key := (settings, updates)) in known:
        return known[key]
    if len(known) >= KEPT:
        known.clear()
    known[key] = model = _afresh(dataset, settings, updates)
    return model


def _afresh(dataset: Dataset, settings: Settings, updates: int) -> Model | None:
    dataset, training = _sampled(dataset), settings.training
    if (data := settings.data).scale != dataset.settings.scale:
        given = dataset.table, data, dataset.x, dataset.y, dataset.train
        dataset = replace(dataset, settings=data, encoding=with_scalings(dataset.encoding, *given))
    state = initial_state(dataset, settings.function, training)
    if not (updates := _affordable(dataset, state, updates)):
        return None
    epochs = math.ceil(updates / math.ceil(len(dataset.train) / _batch(dataset, training)))
    training = structs.replace(training, epochs=min(training.epochs, epochs))
    trainer = Trainer(dataset, replace(state, training=training))
    trainer.advance(2 * updates)
    if trainer.stop is Stop.DIVERGED:
        return None
    theta = trainer.best.theta if training.keep_best and trainer.best else trainer.theta
    return Model(state.function, theta, dataset.encoding)


def _sampled(dataset: Dataset) -> Dataset:
    most = max(250_000 // dataset.x.shape[1], 1000)
    return replace(dataset, train=sample(dataset.train, most), held=sample(dataset.held, 1000))


def _batch(dataset: Dataset, training: TrainingSettings) -> int:
    rows = len(dataset.train)
    size = rows if OPTIMIZERS[training.optimizer].second_order else training.batch_size or rows
    return min(size, rows)


def _affordable(dataset: Dataset, state: State, wanted: int) -> int:
    """So many updates or fewer, and 0 if they would be too few."""
    size, second_order = (
        state.function.parameters,
        OPTIMIZERS[state.training.optimizer].second_order,
    )
    unit = SECOND_ORDER if second_order else 1
    cost = _batch(dataset, state.training) * size * (size if second_order else 3)
    updates = min(wanted / unit, wanted * WORK / cost)
    return int(updates) if updates * unit >= FEWEST * (5 if second_order else 1) else 0
