"""Refitting a model on all its rows, once the held-out ones have given their score."""

import math

from msgspec.structs import replace

from ..data.dataset import Dataset, prepare
from ..models.fitted import Estimate, Start
from ..text import UserError
from .batches import Batches
from .optimizers import OPTIMIZERS
from .run import RunRecord
from .state import State, initial_state

SETTLING_UPDATES, SETTLING_STEPS = 300, 4  # by gradient descent, and by Levenberg-Marquardt


def on_all_rows(
    dataset: Dataset, record: RunRecord, earlier: Estimate
) -> tuple[Dataset, RunRecord]:
    """A run that is ready to train, and that carries the earlier score once it has finished.

    No rows are left to stop it early. So a plain run from a seed is repeated for as many epochs as
    made its weights, and any other weights only settle on the new rows.
    """
    if not len(dataset.held):
        raise UserError("This model has already learnt from all the rows.")
    state, table = record.state, dataset.table
    settings = replace(dataset.settings, validation=0.0)
    whole = prepare(table, settings, terms=dataset.encoding.terms)
    if whole.encoding.input_names != dataset.encoding.input_names:
        whole = prepare(table, settings, dataset.encoding)

    training = replace(state.training, patience=0, keep_best=False)
    second_order = OPTIMIZERS[training.optimizer].second_order
    per_epoch = 1 if second_order else Batches(len(whole.train), training.batch_size, 0).per_epoch
    if record.start.source == "seed" and len(record.stages_trained) == 1 and not second_order:
        epochs = state.best.epoch if state.best and state.training.keep_best else state.epoch
        training = replace(training, epochs=max(epochs, 1), schedule="cosine")
        begun, start = initial_state(whole, state.function, training), Start()
    else:
        epochs = SETTLING_STEPS if second_order else math.ceil(SETTLING_UPDATES / per_epoch)
        if second_order and not state.function.weight_mask().any():  # a formula may converge
            epochs = training.epochs
        training = replace(training, epochs=epochs, schedule="cosine")
        model = record.model.converted_to(whole.encoding)
        begun, start = State(model.function, training, model.theta), Start("run")
    estimate = replace(earlier, update=training.epochs * per_epoch)
    return whole, RunRecord.starting(whole, begun, start, estimate)
