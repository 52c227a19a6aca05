"""Cross-validation: a run's training, repeated on folds of all its rows."""

import dataclasses
from collections.abc import Callable, Iterator

import numpy as np
from msgspec.structs import replace

from ..arrays import Array, Rows
from ..data.dataset import Dataset
from ..models.fitted import Estimate
from ..models.intervals import Interval
from ..models.metrics import score_on
from ..models.model import Model
from ..settings import TrainingSettings, require_within
from ..text import Message, UserError
from ..training.batches import Batches
from ..training.defaults import suggest_training
from ..training.optimizers import OPTIMIZERS
from ..training.run import RunRecord
from ..training.state import State, initial_state
from ..training.trainer import Stop, Trainer, restoring_threads
from .baselines import baselines

FOLDS, MAX_FOLDS = 5, 1000
STOPPING_FOLDS = 5  # early stopping looks at one of so many parts of a fold's training rows
TOLERANCE = 1.15  # how much worse than the folds' models the run's own may do by chance

Plan = list[tuple[TrainingSettings, float]]  # settings, and for how many epochs


def cross_validate(
    dataset: Dataset,
    record: RunRecord,
    folds: int = FOLDS,
    progress: Callable[[float], object] = lambda _: None,
    cancelled: Callable[[], bool] = lambda: False,
) -> Estimate | None:
    """None if it was cancelled. Every fold starts afresh, as the present weights have seen its
    rows. Auto fit's weights keep the estimate that it made itself, if there is one."""
    require_within(folds, 2, MAX_FOLDS, Message("The number of folds"))
    own = record.present_estimate
    if record.automatic and own and own.folds and own.score:
        return own
    plan, every = _plan(dataset, record), np.concatenate([dataset.train, dataset.held])
    parts = dataset.splitter.folds(every, folds, dataset.settings.split_seed)
    if len(parts) < 2:
        raise UserError("There are too few rows to cross-validate.")
    predictions: dict[str, list[Array]] = {}
    with restoring_threads():
        for done, fold in enumerate(parts):
            whole = dataclasses.replace(dataset, train=fold.train, held=fold.train[:0])
            nested = _with_stopping_rows(whole) if _stops_early(dataset, record, plan) else whole
            for share, trainer in _repeat(nested, record, plan):  # noqa: B007
                if cancelled():
                    return None
                progress((done + share) / len(parts))
            best = trainer.best if _keeps_best(record) else None
            model = Model(trainer.function, best.theta if best else trainer.theta, dataset.encoding)
            for key, one in {"": model, **baselines(whole)}.items():
                predictions.setdefault(key, []).append(one.predict(dataset.x[fold.test]))
    rows = np.concatenate([fold.test for fold in parts])
    joined = {key: np.concatenate(each) for key, each in predictions.items()}
    prediction = joined.pop("")
    _require_alike(dataset, record, rows, prediction)
    return Estimate(
        record.state.update,
        score_on(prediction, dataset, rows),
        {key: score_on(theirs, dataset, rows) for key, theirs in joined.items()},
        len(parts),
        Interval.fit(dataset.encoding, dataset.x[rows], dataset.y[rows], prediction),
    )


def _plan(dataset: Dataset, record: RunRecord) -> Plan:
    """A run from a seed is repeated stage by stage. What came before any other start is unknown,
    so its function is trained to the end."""
    state, source = record.state, record.start.source
    if not state.update and source in ("seed", "edit"):
        raise UserError("Cross-validation repeats the training, so train the model first.")
    if source == "autofit":  # its settings only fine-tune
        usual = suggest_training(dataset, function=state.function)
        return [(replace(usual, loss=state.training.loss, formula=state.training.formula), np.inf)]
    if source != "seed" or not (stages := record.stages_trained):
        return [(state.training, np.inf)]
    plan = []
    for stage, end in zip(stages, [*(one.update for one in stages[1:]), state.update], strict=True):
        training = stage.training
        if OPTIMIZERS[training.optimizer].second_order:  # other rows take another count of steps
            plan.append((training, np.inf if stage is stages[-1] else end - stage.update))
        else:
            per_epoch = Batches(len(dataset.train), training.batch_size, 0).per_epoch
            plan.append((training, (end - stage.update) / per_epoch))
    return plan


def _stops_early(dataset: Dataset, record: RunRecord, plan: Plan) -> bool:
    if record.state.function.is_linear and OPTIMIZERS[plan[-1][0].optimizer].second_order:
        return False  # it is solved in one step
    return bool(len(dataset.held)) and any(one.keep_best or one.patience for one, _ in plan)


def _keeps_best(record: RunRecord) -> bool:
    """Not if the run was paused, or went on, past its best weights."""
    state = record.state
    at_best = not state.best or np.array_equal(state.best.theta, state.theta)
    return state.training.keep_best and at_best


def _with_stopping_rows(dataset: Dataset) -> Dataset:
    for fold in dataset.folds(STOPPING_FOLDS):
        return dataclasses.replace(dataset, train=fold.train, held=fold.test)
    return dataset


def _repeat(dataset: Dataset, record: RunRecord, plan: Plan) -> Iterator[tuple[float, Trainer]]:
    """Trains, and tells now and then about what share is done."""
    state: State = initial_state(dataset, record.state.function, plan[0][0])
    for done, (training, epochs) in enumerate(plan):
        trainer = Trainer(dataset, state.with_training(training))
        updates = max(1, np.rint(epochs * trainer.batches.per_epoch))
        expected = min(updates, max(training.epochs, 1) * trainer.batches.per_epoch)
        made = 0
        while made < updates and not trainer.stop:
            made += len(trainer.advance_briefly(updates - made))
            yield float(done + min(made / expected, 1)) / len(plan), trainer
        if trainer.stop is Stop.DIVERGED:
            raise UserError("Training diverged in one of the folds. Try a smaller rate.")
        state = trainer.state()


def _require_alike(dataset: Dataset, record: RunRecord, rows: Rows, prediction: Array) -> None:
    """Weights that were edited, or trained elsewhere, may be worse than this training gives."""
    sides = [dataset.train] + ([] if record.start.source == "seed" else [dataset.held])
    for side in sides:
        if (among := np.isin(rows, side)).sum() > 1:
            theirs, own = (
                score_on(one, dataset, rows[among], parts=True)
                for one in (prediction[among], record.model.predict(dataset.x[rows[among]]))
            )
            if own.error > TOLERANCE * theirs.error and theirs.clearly_beats(own):
                raise UserError(
                    "Training afresh does clearly better than the present weights, so a "
                    "cross-validated score would flatter them. Reset and train again first."
                )
