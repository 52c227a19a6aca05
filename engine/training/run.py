"""A run of training that can be edited, rewound to any update, and taken up again from there."""

import math
import time
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from msgspec import structs

from ..arrays import Array, sample
from ..data.dataset import Dataset, prepare
from ..data.encoding import Encoding
from ..data.table import Table
from ..models.fitted import Estimate, Stage, Start
from ..models.model import Model
from ..settings import DataSettings
from ..text import Message, UserError, number
from .history import History, spread_evenly
from .losses import loss_unit
from .state import Settings, State
from .trainer import DIVERGENCE, Stop, Trainer

MAX_CHECKPOINTS = 512
CHECKPOINT_BYTES = 96e6
MEASURING = 0.015  # the share of its time that a long run spends on measuring itself
CHEAP = 2e7  # multiplications of measuring that a frame can afford on top of that
LEAD = 64  # updates before a rewind's end: a checkpoint there makes the next steps back quick

Point = tuple[int, float, float]  # update, training loss, held-out loss


@dataclass(frozen=True, eq=False)
class Checkpoint:
    """Updates between checkpoints are replayed. An edit cannot be, so its checkpoint stays."""

    state: State
    edit: Message | str | None = None


@dataclass(frozen=True, eq=False)
class RunRecord:
    """A run as a value, for undo, for comparing and for saving. The table is not part of it."""

    data: DataSettings
    encoding: Encoding
    state: State
    start: Start
    stages: tuple[Stage, ...]  # after a rewind, these too run on beyond the state
    checkpoints: tuple[Checkpoint, ...]
    history: History
    estimate: Estimate | None

    @classmethod
    def starting(
        cls,
        dataset: Dataset,
        state: State,
        start: Start | None = None,
        estimate: Estimate | None = None,
    ) -> "RunRecord":
        """Without a `start`, the weights are the seed's."""
        data, encoding, begun = dataset.settings, dataset.encoding, (Checkpoint(state),)
        return cls(
            data, encoding, state, start or Start(), (_stage(state),), begun, History(), estimate
        )

    def dataset(self, table: Table) -> Dataset:
        return prepare(table, self.data, self.encoding)

    @property
    def model(self) -> Model:
        return Model(self.state.function, self.state.theta, self.encoding)

    @property
    def settings(self) -> Settings:
        return Settings(self.data, self.state.function, self.state.training)

    @property
    def automatic(self) -> bool:
        """Whether the weights are auto fit's own, with no update made since."""
        return self.start.source == "autofit" and not self.state.update

    @property
    def present_estimate(self) -> Estimate | None:
        return _holding(self.estimate, self.state.update)

    @property
    def stages_trained(self) -> tuple[Stage, ...]:
        """Those that made the present weights."""
        return tuple(stage for stage in self.stages if stage.update < self.state.update)

    @property
    def size(self) -> int:
        """Roughly the bytes that keeping it costs."""
        return self.state.size * len(self.checkpoints) + self.history.bins.nbytes


class Run:
    def __init__(self, dataset: Dataset, record: RunRecord, *, watched: bool = True) -> None:
        """A run that nobody watches makes do with coarser curves and fewer checkpoints."""
        states = record.state, *(checkpoint.state for checkpoint in record.checkpoints)
        if any(state.cursor >= len(dataset.train) for state in states):
            raise UserError("This run does not fit its data.")
        self._coarseness = 1 if watched else 4
        self.dataset = dataset
        self.start, self.stages, self.estimate = record.start, record.stages, record.estimate
        self.checkpoints = list(record.checkpoints)
        self.history = record.history.copy()
        self.stop: Stop | None = None
        self.verdict: Message | None = None  # why it stopped, in words
        self._wanted: int | None = None  # the update that a rewind is on its way to
        self._state: State | None = None  # the trainer's, once it has been asked for
        self._unrecorded: list[Sequence[float] | Array] = []  # losses are quicker to add in bulk
        self._go_to(record.state)
        if not self.history.points:
            self.history.add_point(*self._first_point())

    @property
    def state(self) -> State:
        if self._state is None:
            self._state = self.trainer.state()
        return self._state

    @property
    def model(self) -> Model:
        return Model(self.state.function, self.state.theta, self.dataset.encoding)

    @property
    def settings(self) -> Settings:
        return Settings(self.dataset.settings, self.state.function, self.state.training)

    @property
    def present_estimate(self) -> Estimate | None:
        return _holding(self.estimate, self.trainer.update)

    @property
    def rewound(self) -> bool:
        return self.trainer.update < self.history.updates

    @property
    def untrained(self) -> bool:
        """Whether the weights are just the seed's. An edit then draws them anew, so that the same
        settings give the same run however they were arrived at."""
        return not self.trainer.update and self.start.source == "seed"

    @property
    def destination(self) -> int:
        """The present update, or the one that a rewind is on its way to."""
        return self.trainer.update if self._wanted is None else self._wanted

    def record(self) -> RunRecord:
        self._add_batches()
        data, encoding = self.dataset.settings, self.dataset.encoding
        course = self.start, self.stages, tuple(self.checkpoints), self.history.copy()
        return RunRecord(data, encoding, self.state, *course, self.estimate)

    def train(self, updates: float = math.inf, seconds: float = math.inf) -> int:
        """Go on until so many updates are made, the time is up, or a rule says stop."""
        self.resume()
        made, deadline = 0, time.perf_counter() + seconds
        while made < updates and not self.stop:
            losses = self._advance(min(updates - made, max(self.due - self.trainer.update, 1)))
            made += len(losses)
            self.note(losses)
            if time.perf_counter() > deadline:
                break
        self._add_batches()
        return made

    def note(self, losses: Sequence[float] | Array) -> bool:
        """Of the updates that its trainer has just made. True if it was observed, and goes on."""
        self._state = None
        self._unrecorded.append(losses)
        if not self.trainer.stop and self.trainer.update < self.due:
            return False
        self._add_batches()
        if self.trainer.stop:
            self._finish(self.trainer.stop)
        else:
            self.observe()
        return not self.stop

    def _add_batches(self) -> None:
        losses, self._unrecorded = np.concatenate([[], *self._unrecorded]), []
        self.history.add_batches(losses * self._unit)

    def observe(self, *, if_cheap: bool = False) -> None:
        """Put the present on the curves, and keep a checkpoint of it."""
        known = self.rewound or self.checkpoints[-1].state.update == self.trainer.update
        if known or (if_cheap and self._cost > CHEAP):
            return
        self._schedule()
        if point := self._measure():
            self.history.add_point(*point)
            self._keep(Checkpoint(self.state))
        else:
            self._diverge()

    def edit(self, state: State, description: Message | str) -> None:
        """Go on from another state at the same update."""
        before = self.state
        self._go_to(state)
        try:
            point = self._first_point()
        except UserError:
            self._go_to(before)
            raise
        if not state.update and state.theta is not before.theta:
            self.start = Start("edit", preset=self.start.preset)
        if state.theta is not before.theta or not self.present_estimate:
            self.estimate = None
        self._begin_stage(state)
        self.history.cut(state.update)
        self.checkpoints = [one for one in self.checkpoints if one.state.update < state.update]
        self._keep(Checkpoint(state, description if state.update else None))
        self.history.add_point(*point)
        self.stop = self.verdict = self._wanted = None

    def rewind(self, update: int) -> None:
        """Head for an update that has been made. `replay` covers the distance."""
        self.observe()
        self._seek(min(max(update, self.checkpoints[0].state.update), self.history.updates))
        self.stop = self.verdict = None

    def replay(self, seconds: float = math.inf) -> bool:
        """Work towards the update that `rewind` asked for. True once it is reached."""
        deadline = time.perf_counter() + seconds
        while self._wanted is not None and (left := self._wanted - self.trainer.update) > 0:
            if time.perf_counter() > deadline:
                return False
            if not self._advance(left - LEAD if left > LEAD else left):
                break
            if self._wanted - self.trainer.update == LEAD:
                self._keep(Checkpoint(self.state))
        self._wanted = None
        return True

    def _seek(self, update: int) -> None:
        """From the last checkpoint before it, or from the present if that is nearer."""
        nearest = self.checkpoints[self._index_after(update) - 1].state
        if not nearest.update < self.trainer.update <= update:
            self._go_to(nearest)
        self._wanted = update

    def _go_to(self, state: State) -> None:
        self.trainer = trainer = Trainer(self.dataset, state)
        self._state = state
        self._unit = loss_unit(state.training, self.dataset.encoding) or 1.0
        limit = curve_rows(state.function.parameters)
        sides = self.dataset.train, self.dataset.held
        self._samples = [trainer.scale(sample(rows, limit)) for rows in sides]
        self._cost = state.function.parameters * sum(len(x) for x, _ in self._samples)
        self._schedule()

    def _schedule(self) -> None:
        """When to observe next: often at first, where the curves and the path change fastest."""
        trainer = self.trainer
        size, overhead = trainer.function.parameters, 5e5  # in multiplications, as is all here
        update = 3 * size * trainer.batches.size + overhead
        measuring, copying = self._cost, 200 * size
        least = 4 * (measuring + copying) / update
        most = (measuring + copying + 8 * overhead) / update / MEASURING
        wait = min(max(trainer.update / 10, least), most)
        self.due = trainer.update + math.ceil(wait * self._coarseness)

    def _advance(self, most: float) -> list[float]:
        self._state = None
        return self.trainer.advance_briefly(most)

    def resume(self) -> None:
        """Before training on: drop the future that was rewound from, and lift a spent limit."""
        self.replay()
        trainer, training = self.trainer, self.trainer.training
        if self.rewound:
            self._begin_stage(self.state)
            self.estimate = self.present_estimate
            self.history.cut(trainer.update)
            del self.checkpoints[self._index_after(trainer.update) :]
        if trainer.epoch >= training.epochs:
            more = structs.replace(training, epochs=min(max(2 * trainer.epoch, 10), 10**9))
            self.edit(self.state.with_training(more), Message("More epochs"))
        elif 0 < training.patience <= trainer.waited:
            self.edit(self.state.with_training(training), Message("Training resumed"))
        self.stop = self.verdict = None

    def _begin_stage(self, state: State) -> None:
        """It replaces all later stages, and is none if the settings go on as they were."""
        earlier, stage = (
            tuple(one for one in self.stages if one.update < state.update),
            _stage(state),
        )
        same = earlier and structs.replace(earlier[-1], update=stage.update) == stage
        self.stages = earlier if same else (*earlier, stage)

    def _first_point(self) -> Point:
        """Of a state that training is to start from."""
        if point := self._measure():
            return point
        raise UserError("With these settings the loss is not a finite number for every row.")

    def _measure(self) -> Point | None:
        """None if the loss is no longer of a sane size."""
        with np.errstate(all="ignore"):
            value = self.trainer.objective.value
            train, held = (value(x, y) if len(x) else math.nan for x, y in self._samples)
        sane = abs(train) < DIVERGENCE * self.trainer.natural_loss
        return (self.trainer.update, train * self._unit, held * self._unit) if sane else None

    def _index_after(self, update: int) -> int:
        return bisect_right(self.checkpoints, update, key=lambda one: one.state.update)

    def _keep(self, checkpoint: Checkpoint) -> None:
        checkpoints = self.checkpoints
        checkpoints.insert(self._index_after(checkpoint.state.update), checkpoint)
        room = int(min(max(CHECKPOINT_BYTES / checkpoint.state.size, 4), MAX_CHECKPOINTS))
        if len(checkpoints) > room:
            updates = np.array([one.state.update for one in checkpoints])
            even = set(spread_evenly(updates, room * 3 // 4))
            kept = [c for i, c in enumerate(checkpoints) if i in even or c.edit or c is checkpoint]
            self.checkpoints = kept[-2 * room :]  # so many edits: the earliest can't be reached

    def _finish(self, stop: Stop) -> None:
        if stop is Stop.DIVERGED:
            self._diverge()
            return
        self.observe()
        if self.stop:
            return
        state, verdict = self.state, _verdict(stop, self.state)
        if self.estimate and self.estimate.update > state.update:  # a refit that ended early
            self.estimate = structs.replace(self.estimate, update=state.update)
        best = state.best if state.training.keep_best and stop is not Stop.TARGET else None
        if best and best.epoch < state.epoch:
            restored = replace(state.with_weights(best.theta), best=best)
            self.edit(restored, Message("Best weights restored"))
            verdict = Message(
                "{verdict} The best held-out weights, from epoch {epoch:,}, are kept.",
                verdict=verdict,
                epoch=best.epoch,
            )
        self.stop, self.verdict = stop, verdict

    def _diverge(self) -> None:
        """Go back to the last weights whose loss was no worse than knowing nothing."""
        rate = self.trainer.training.learning_rate
        edits = [one for one in self.checkpoints if one.edit] or self.checkpoints[:1]
        self._go_to(edits[-1].state)
        tolerable = 2 * self.trainer.natural_loss * self._unit
        start, low, high, _ = self.history.batches().T
        good = start[(high <= tolerable) & (low >= -tolerable)].max(initial=self.trainer.update)
        self._seek(int(good))
        self.replay()
        self.stop = Stop.DIVERGED
        self.verdict = Message(
            "Training diverged: at a learning rate of {rate} each step overshot further than the "
            "last. The last good weights, from update {update:,}, are kept. Try a smaller rate.",
            rate=number(rate),
            update=self.trainer.update,
        )


def curve_rows(parameters: int) -> int:
    """The most rows on which each of the training and held-out curves is measured."""
    return min(max(10**8 // parameters, 128), 4096)


def _verdict(stop: Stop, state: State) -> Message:
    return {
        Stop.EPOCHS: Message("Finished {count:epoch|epochs}.", count=state.epoch),
        Stop.TARGET: Message("Reached the target error."),
        Stop.CONVERGED: Message("Converged: no step lowers the loss any further."),
        Stop.PATIENCE: Message(
            "The held-out loss has not improved for {count:epoch|epochs}.", count=state.waited
        ),
    }[stop]


def _stage(state: State) -> Stage:
    return Stage(state.update, state.function.title, state.training)


def _holding(estimate: Estimate | None, update: int) -> Estimate | None:
    return estimate if estimate and estimate.update == update else None
