"""A run of training that can be edited, rewound to any update, and taken up again from there."""

import math
import time
from bisect import bisect_right
from dataclasses import dataclass, replace

import numpy as np
from msgspec import structs

from ..data.dataset import Dataset, sample
from ..model import Model
from ..text import Message, UserError, number
from .history import History, spread_evenly
from .losses import loss_unit
from .state import State
from .trainer import BLOW_UP, Stop, Trainer

MAX_CHECKPOINTS = 512
CHECKPOINT_BYTES = 96e6
WATCHING = 0.015  # the share of its time that a long run spends on measuring itself
CHEAP = 2e7  # multiplications of measuring that a frame can afford on top of that
SLICE = 0.004  # seconds of updates between looks at the clock
FOOTHOLD = 64  # updates before a rewind's end: a checkpoint there makes the next steps back quick

Point = tuple[int, float, float]  # update, training loss, held-out loss


@dataclass(frozen=True, eq=False)
class Checkpoint:
    """Updates between checkpoints are replayed. An edit cannot be, so its checkpoint stays."""

    state: State
    edit: Message | str | None = None


@dataclass(frozen=True, eq=False)
class Record:
    """A run as a value, for undo and for saving."""

    state: State
    checkpoints: tuple[Checkpoint, ...]
    history: History

    @property
    def start(self) -> Message | str | None:
        """Where the first weights came from, unless from the seed."""
        first = self.checkpoints[0]
        return None if first.state.update else first.edit

    @classmethod
    def starting(cls, state: State, edit: Message | None = None) -> "Record":
        """`edit` says where the weights came from, unless they are the seed's random start."""
        return cls(state, (Checkpoint(state, edit),), History())


class Run:
    def __init__(self, dataset: Dataset, record: Record, *, watched: bool = True) -> None:
        """A run that nobody watches makes do with coarser curves and fewer checkpoints."""
        states = record.state, *(checkpoint.state for checkpoint in record.checkpoints)
        if any(state.cursor >= len(dataset.train) for state in states):
            raise UserError("This run does not fit its data.")
        self._coarseness = 1 if watched else 4
        self.dataset = dataset
        self.checkpoints = list(record.checkpoints)
        self.history = record.history.copy()
        self.stop: Stop | None = None
        self.verdict: Message | None = None  # why it stopped, in words
        self._wanted: int | None = None  # the update that a rewind is on its way to
        self._state: State | None = None  # the trainer's, once it has been asked for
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
        return Model(self.state.network, self.state.theta, self.dataset.encoding)

    @property
    def rewound(self) -> bool:
        return self.trainer.update < self.history.updates

    @property
    def untrained(self) -> bool:
        """Whether the weights are just the seed's. An edit then draws them anew, so that the same
        settings give the same run however they were arrived at."""
        return not self.trainer.update and self.checkpoints[0].edit is None

    @property
    def destination(self) -> int:
        """The present update, or the one that a rewind is on its way to."""
        return self.trainer.update if self._wanted is None else self._wanted

    def record(self) -> Record:
        return Record(self.state, tuple(self.checkpoints), self.history.copy())

    def train(self, updates: float = math.inf, seconds: float = math.inf) -> int:
        """Go on until so many updates are made, the time is up, or a rule says stop."""
        self.take_up()
        made, deadline = 0, time.perf_counter() + seconds
        while made < updates and not self.stop:
            losses = self._advance(min(updates - made, max(self._due - self.trainer.update, 1)))
            made += len(losses)
            self.history.add_batches(np.array(losses) * self._unit)
            if self.trainer.stop:
                self._finish(self.trainer.stop)
            elif self.trainer.update >= self._due:
                self.observe()
            if time.perf_counter() > deadline:
                break
        return made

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
        self.history.cut(state.update)
        self.checkpoints = [one for one in self.checkpoints if one.state.update < state.update]
        self._keep(Checkpoint(state, description))
        self.history.add_point(*point)
        self.stop = self.verdict = self._wanted = None

    def rewind(self, update: int) -> None:
        """Set out for an update that has been made. `replay` covers the distance."""
        self.observe()
        self._set_out(min(max(update, self.checkpoints[0].state.update), self.history.updates))
        self.stop = self.verdict = None

    def replay(self, seconds: float = math.inf) -> bool:
        """Work towards the update that `rewind` asked for. True once it is reached."""
        deadline = time.perf_counter() + seconds
        while self._wanted is not None and (left := self._wanted - self.trainer.update) > 0:
            if time.perf_counter() > deadline:
                return False
            if not self._advance(left - FOOTHOLD if left > FOOTHOLD else left):
                break
            if self._wanted - self.trainer.update == FOOTHOLD:
                self._keep(Checkpoint(self.state))
        self._wanted = None
        return True

    def _set_out(self, update: int) -> None:
        """From the last checkpoint before it, or from the present if that is nearer."""
        nearest = self.checkpoints[self._index_after(update) - 1].state
        if not nearest.update < self.trainer.update <= update:
            self._go_to(nearest)
        self._wanted = update

    def _go_to(self, state: State) -> None:
        self.trainer = trainer = Trainer(self.dataset, state)
        self._state = state
        self._pace = 1.0  # updates in a SLICE
        self._unit = loss_unit(state.training, self.dataset.encoding) or 1.0
        limit = min(max(10**8 // state.network.parameters, 128), 4096)
        sides = self.dataset.train, self.dataset.held
        self._samples = [self.dataset.scale(sample(rows, limit), trainer.dtype) for rows in sides]
        self._cost = state.network.parameters * sum(len(x) for x, _ in self._samples)
        self._schedule()

    def _schedule(self) -> None:
        """When to observe next: often at first, where the curves and the path change fastest."""
        trainer = self.trainer
        size, overhead = trainer.network.parameters, 5e5  # in multiplications, as is all here
        update = 3 * size * trainer.batches.size + overhead
        measuring, copying = self._cost, 200 * size
        least = 4 * (measuring + copying) / update
        most = (measuring + copying + 8 * overhead) / update / WATCHING
        wait = min(max(trainer.update / 10, least), most)
        self._due = trainer.update + math.ceil(wait * self._coarseness)

    def _advance(self, most: float) -> list[float]:
        began = time.perf_counter()
        losses = self.trainer.advance(int(min(most, self._pace)))
        spent = max(time.perf_counter() - began, 1e-6)
        self._pace = max(1.0, min(len(losses) * SLICE / spent, 4 * self._pace))
        self._state = None
        return losses

    def take_up(self) -> None:
        """Before training on: drop the future that was rewound from, and lift a spent limit."""
        self.replay()
        trainer, training = self.trainer, self.trainer.training
        if self.rewound:
            self.history.cut(trainer.update)
            del self.checkpoints[self._index_after(trainer.update) :]
        if trainer.epoch >= training.epochs:
            more = structs.replace(training, epochs=min(max(2 * trainer.epoch, 10), 10**9))
            self.edit(self.state.with_training(more), Message("More epochs"))
        elif 0 < training.patience <= trainer.waited:
            self.edit(self.state.with_training(training), Message("Training resumed"))
        self.stop = self.verdict = None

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
        sane = abs(train) < BLOW_UP * self.trainer.natural_loss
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
        self._set_out(int(good))
        self.replay()
        self.stop = Stop.DIVERGED
        self.verdict = Message(
            "Training diverged: at a learning rate of {rate} each step overshot further than the "
            "last. The last good weights, from update {update:,}, are kept. Try a smaller rate.",
            rate=number(rate),
            update=self.trainer.update,
        )


def _verdict(stop: Stop, state: State) -> Message:
    return {
        Stop.EPOCHS: Message("Finished {count:epoch|epochs}.", count=state.epoch),
        Stop.TARGET: Message("Reached the target error."),
        Stop.CONVERGED: Message("Converged: no step lowers the loss any further."),
        Stop.PATIENCE: Message(
            "The held-out loss has not improved for {count:epoch|epochs}.", count=state.waited
        ),
    }[stop]
