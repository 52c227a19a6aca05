"""Cross-validation: a run's training, repeated on folds of all its rows."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from msgspec.structs import replace

from ..arrays import Array, Rows
from ..data.dataset import Dataset
from ..data.splits import Fold
from ..data.standardization import with_scalings
from ..models.fitted import Estimate
from ..models.formula import Formula
from ..models.function import Function
from ..models.intervals import interval_on
from ..models.metrics import score_on
from ..models.model import Model
from ..settings import FULL_BATCH, TrainingSettings, require_within
from ..text import Message, UserError
from ..training.batches import Batches
from ..training.defaults import formula_training, suggest_training
from ..training.optimizers import OPTIMIZERS
from ..training.run import RunRecord
from ..training.side_by_side import Member, memory_for, side_by_side
from ..training.state import State, initial_state
from ..training.trainer import Stop, restoring_threads
from .baselines import baselines

FOLDS, MAX_FOLDS = 5, 1000
STOPPING_FOLDS = 5  # early stopping looks at one of so many parts of a fold's training rows
SOLVING_STEPS = 50  # from a formula's least squares on all the rows to those on a fold
TOLERANCE = 1.15  # how much worse than the folds' models the run's own may do by chance
MOST_BYTES, MOST_MEMBERS = 500e6, 500  # of the folds that train at once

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
    parts, own = folds_of(dataset, folds), record.present_estimate
    if record.automatic and own and own.folds and own.score:
        return own
    repeat = Repeat(dataset, record)
    with restoring_threads():
        for share in cross_validating(dataset, [repeat], parts):
            if cancelled():
                return None
            progress(share)
    if repeat.failure:
        raise repeat.failure
    return repeat.estimate


def folds_of(dataset: Dataset, count: int) -> list[Fold]:
    require_within(count, 2, MAX_FOLDS, Message("The number of folds"))
    every = np.concatenate([dataset.train, dataset.held])
    if len(folds := dataset.splitter.folds(every, count, dataset.settings.split_seed)) < 2:
        raise UserError("There are too few rows to cross-validate.")
    return folds


class Repeat:
    """One run's training, to be repeated on each fold, and what came of that."""

    def __init__(self, dataset: Dataset, record: RunRecord) -> None:
        self.record, self.plan = record, _plan(dataset, record)
        self.stops_early = _stops_early(dataset, record, self.plan)
        self.predictions: list[Array] = []  # for each fold's test rows
        self.estimate: Estimate | None = None
        self.failure: UserError | None = None

    def member(self, dataset: Dataset, stage: int, state: State) -> Member:
        training, epochs = self.plan[stage]
        size = FULL_BATCH if OPTIMIZERS[training.optimizer].second_order else training.batch_size
        updates = max(1, np.rint(epochs * Batches(len(dataset.train), size, 0).per_epoch))
        return Member(dataset, state.with_training(training), updates)

    def test(self, member: Member, x: Array) -> None:
        if member.stop is Stop.DIVERGED:
            self.failure = UserError("Training diverged in one of the folds. Try a smaller rate.")
        theta = member.best.theta if member.best and _keeps_best(self.record) else member.theta
        self.predictions.append(Model(member.function, theta, member.dataset.encoding).predict(x))


def cross_validating(
    dataset: Dataset, repeats: Sequence[Repeat], folds: Sequence[Fold], *, intervals: bool = True
) -> Iterator[float]:
    """Gives each its `estimate` or its `failure`, and tells now and then what share is done.
    All train side by side, on as many folds at once as a modest memory holds."""
    each = 16 * len(dataset.used) * (dataset.encoding.width + 10)
    each += sum(memory_for(dataset, repeat.record.state) for repeat in repeats)
    together = int(min(max(MOST_BYTES // each, 1), max(MOST_MEMBERS // len(repeats), 1)))
    theirs: dict[str, list[Array]] = {}
    for first in range(0, len(folds), together):
        some = folds[first : first + together]
        for share in _train(dataset, repeats, some, theirs):
            yield (first + share * len(some)) / len(folds)
    rows = np.concatenate([fold.test for fold in folds])
    rivals = {key: score_on(np.concatenate(each), dataset, rows) for key, each in theirs.items()}
    for repeat in repeats:
        prediction, record = np.concatenate(repeat.predictions), repeat.record
        repeat.failure = repeat.failure or _unlike(dataset, record, rows, prediction)
        if not repeat.failure:
            score = score_on(prediction, dataset, rows, parts=True)
            interval = interval_on(prediction, dataset, rows) if intervals else None
            repeat.estimate = Estimate(
                record.state.update, score, rivals, len(folds), interval, reach=len(folds[0].test)
            )
        yield 1.0


def _train(
    dataset: Dataset,
    repeats: Sequence[Repeat],
    folds: Sequence[Fold],
    theirs: dict[str, list[Array]],
) -> Iterator[float]:
    """Adds these folds' predictions to each repeat's, and the baselines' to `theirs`."""
    members: dict[tuple[Repeat, Fold], Member] = {}
    starts: dict[object, State] = {}
    for fold in folds:
        whole = _of_fold(dataset, fold)
        nested = _with_stopping_rows(whole) if any(one.stops_early for one in repeats) else whole
        for name, model in baselines(whole).items():
            theirs.setdefault(name, []).append(model.predict(dataset.x[fold.test]))
        for repeat in repeats:
            own, training = nested if repeat.stops_early else whole, repeat.plan[0][0]
            key = own, repeat.record.state.function, training.seed, training.initialization
            if key not in starts:
                starts[key] = initial_state(own, key[1], training)
            start = starts[key]
            if _starts_solved(start.function, training):
                solver = Member(own, start.with_training(formula_training(own)), SOLVING_STEPS)
                yield from (0.0 for _ in side_by_side([solver]))
                start = State(start.function, training, solver.theta.copy())
            members[repeat, fold] = repeat.member(own, 0, start)
            yield 0.0
    stages = max(len(repeat.plan) for repeat in repeats)
    for stage in range(stages):
        for (repeat, fold), member in members.items():
            if 0 < stage < len(repeat.plan) and member.stop is not Stop.DIVERGED:
                members[repeat, fold] = repeat.member(member.dataset, stage, member.state())
        for _ in side_by_side([member for member in members.values() if not member.done]):
            yield (stage + sum(one.share for one in members.values()) / len(members)) / stages
    for (repeat, fold), member in members.items():
        repeat.test(member, dataset.x[fold.test])
        yield 1.0


def _starts_solved(function: Function, training: TrainingSettings) -> bool:
    """A formula starts at the least squares of all the rows. A short or slow training hardly leaves
    them, so each fold must first find its own."""
    searched = isinstance(function, Formula) and function.best in ((), function.start)
    solves = OPTIMIZERS[training.optimizer].second_order and training.epochs >= SOLVING_STEPS
    return searched and not solves


def _of_fold(dataset: Dataset, fold: Fold) -> Dataset:
    """Scaled by its own training rows, so that nothing is learnt from those it is tested on."""
    encoding, settings = dataset.encoding, dataset.settings
    if settings.scale:
        encoding = with_scalings(
            encoding, dataset.table, settings, dataset.x, dataset.y, fold.train
        )
    return dataclasses.replace(dataset, encoding=encoding, train=fold.train, held=fold.train[:0])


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


def _unlike(dataset: Dataset, record: RunRecord, rows: Rows, prediction: Array) -> UserError | None:
    """Weights that were edited, or trained elsewhere, may be worse than this training gives."""
    sides = [dataset.train] + ([] if record.start.source == "seed" else [dataset.held])
    for side in sides:
        if (among := np.isin(rows, side)).sum() > 1:
            theirs, own = (
                score_on(one, dataset, rows[among], parts=True)
                for one in (prediction[among], record.model.predict(dataset.x[rows[among]]))
            )
            if own.error > TOLERANCE * theirs.error and theirs.clearly_beats(own):
                return UserError(
                    "Training afresh does clearly better than the present weights, so a "
                    "cross-validated score would flatter them. Reset and train again first."
                )
    return None
