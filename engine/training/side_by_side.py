"""Many trainings at once: in stacks where their shapes allow, and on every core where that pays.

Each member is a `Trainer`, which keeps its own counts and applies its own rules for stopping.
A stack only makes its updates for it.
"""

import math
import os
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from time import perf_counter

import numpy as np

from ..arrays import Array, Rows
from ..data.dataset import Dataset
from ..models.network import Network
from .gradient_descent import GradientDescent
from .objective import with_weights
from .optimizers import optimizer_named
from .run import Run, RunRecord
from .stack import Stack
from .state import State
from .trainer import DIVERGENCE, Paced, Stop, Trainer

FRAME = 0.016  # seconds, after which every member is at rest for the caller to look at
# Work is in multiplications to an update.
STACK_WORK = 4e6  # of one stack: a larger one leaves the cache, and saves no more overhead
THREAD_WORK = 1.5e6  # below it, threads spend more on passing the GIL than they gain
LONGEST_WAIT = 256  # updates, by which members lag behind their stack at most
SPARE_BYTES = 4e6  # of each run's checkpoints, which serve only to go back from a divergence


class Member(Trainer):
    def __init__(self, dataset: Dataset, state: State, updates: float = math.inf) -> None:
        """It makes so many further updates, unless a rule says stop."""
        super().__init__(dataset, state)
        self._first, self._last = state.update, state.update + updates
        self._held_out: Callable[[], float] | None = None

    @property
    def done(self) -> bool:
        return self.stop is not None or self.update >= self._last

    @property
    def share(self) -> float:
        """About how much of its training is done."""
        most = min(self._last - self._first, max(self.training.epochs, 1) * self.batches.per_epoch)
        return 1.0 if self.done else min((self.update - self._first) / most, 1.0)

    @property
    def due(self) -> float:
        """The update at which it must next be told of its losses."""
        return self._last

    @property
    def work(self) -> int:
        solving = 1 if isinstance(self.method, GradientDescent) else self.function.parameters // 20
        return self.function.cost * self.batches.size * max(solving, 1)

    @property
    def shape(self) -> object:
        """The same for all that can share a stack."""
        function, training = self.function, self.training
        stepping = isinstance(function, Network) and isinstance(self.method, GradientDescent)
        if not stepping or self._first or self.batches.size > function.chunk:
            return self
        typed = training.loss == "custom" and (training.formula, self.dataset.encoding)
        return function, training.optimizer, training.batch_size, training.loss, typed, self.dtype

    def tell(self, losses: Sequence[float] | Array) -> None:
        """Of the updates that it has just made."""

    def _held_out_loss(self) -> float:
        return self._held_out() if self._held_out else super()._held_out_loss()

    def follow(
        self, stack: Stack, place: int, losses: Array, held_out: Callable[[], float] | None
    ) -> None:
        """Take over updates that a stack has made, no further than the end of the epoch. Fewer
        losses than updates mean that it diverged."""
        assert isinstance(self.method, GradientDescent)
        self.update = self.method.steps = self.update + len(losses)
        self.cursor += len(losses) * self.batches.size
        self.theta[:], self.method.moments[:] = stack.theta[place], stack.moments[:, place]
        if self.update < stack.update:
            self.stop = Stop.DIVERGED
        elif self.cursor >= self.batches.rows:
            self._held_out = held_out
            self._end_epoch()
            self._held_out = None
        self.tell(losses)


class RunMember(Member):
    """One with a `run`, which gets its curves and its verdict as it would alone."""

    def __init__(self, dataset: Dataset, record: RunRecord, *, watched: bool) -> None:
        super().__init__(dataset, record.state)
        self.run = Run(dataset, record, watched=watched)
        self.run.trainer = self

    @property
    def due(self) -> float:
        return self.run.due

    def tell(self, losses: Sequence[float] | Array) -> None:
        run = self.run
        if run.note(losses) and len(run.checkpoints) * run.state.size > SPARE_BYTES:
            del run.checkpoints[1:-3]
        self.stop = run.stop


def memory_for(dataset: Dataset, state: State) -> int:
    """About the bytes that one more member takes: its state, and the buffers that measure it."""
    function, rows = state.function, len(dataset.used)
    size = 200 * function.parameters + 60 * function.width * min(rows, 4 * function.chunk)
    if optimizer_named(state.training.optimizer).second_order:
        size += 8 * function.parameters * min(rows, function.chunk) + 8 * rows * function.inputs
    return size


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def side_by_side(members: Sequence[Member]) -> Iterator[None]:
    """Trains them all to their end, in turns, and yields after each FRAME."""
    waiting = deque(_groups(members))

    def work(until: float) -> None:
        while perf_counter() < until:
            try:
                group = waiting.popleft()
            except IndexError:
                return
            with np.errstate(all="ignore"):
                group.advance_briefly(math.inf)
            if not group.done:
                waiting.append(group)

    while waiting:
        threads = min(cores(), sum(group.wants_thread for group in waiting))
        until = perf_counter() + FRAME
        with ThreadPoolExecutor(max(threads - 1, 1)) as pool:
            others = [pool.submit(work, until) for _ in range(threads - 1)]
            work(until)
            for other in others:
                other.result()
        yield


def _groups(members: Sequence[Member]) -> Iterator["_Group"]:
    shapes: dict[object, list[Member]] = defaultdict(list)
    order = {member.dataset: i for i, member in enumerate(members)}
    for member in sorted(members, key=lambda member: order[member.dataset]):
        shapes[member.shape].append(member)
    rows = _AllRows([one for alike in shapes.values() if len(alike) > 1 for one in alike])
    for alike in shapes.values():
        work = sum(member.work for member in alike)
        shared = min(math.ceil(cores() / len(shapes)), int(work / THREAD_WORK))
        count = min(max(math.ceil(work / STACK_WORK), shared), len(alike))
        for part in np.array_split(np.arange(len(alike)), count):
            yield _Group([alike[i] for i in part], rows)


class _AllRows:
    """The training rows of several datasets, each as it scales and weighs them, end to end."""

    def __init__(self, members: Sequence[Member]) -> None:
        by_dataset = {member.dataset: member for member in members}
        own = {dataset: member.scale(dataset.train) for dataset, member in by_dataset.items()}
        ends = np.cumsum([0, *(len(x) for x, _ in own.values())])
        self.places: dict[Dataset, Rows] = {
            dataset: np.arange(ends[i], ends[i + 1]) for i, dataset in enumerate(own)
        }
        if own:
            self.x, self.y = map(np.concatenate, zip(*own.values(), strict=True))


class _Group(Paced):
    """Members of one shape. Those that have stopped leave the stack, several at a time."""

    def __init__(self, members: list[Member], rows: _AllRows) -> None:
        self._rows = rows
        self._restack(members)

    @property
    def done(self) -> bool:
        return all(member.done for member in self._members)

    @property
    def wants_thread(self) -> bool:
        first = self._members[0]
        threaded = first.function.wants_threads(first.batches.size)  # by BLAS
        return first.work * len(self._members) >= THREAD_WORK and not threaded

    def _restack(self, members: list[Member]) -> None:
        self._members, self._stack, self._followed = members, None, members[0].update
        self._held_out: dict[int, float] = {}  # by place, at the update that was last followed
        if len(members) > 1:
            rows, states = self._rows, [member.state() for member in members]
            places = [rows.places[member.dataset] for member in members]
            self._stack = Stack(rows.x, rows.y, members[0].objective.loss, states, places)
            self._limits = DIVERGENCE * np.array([member.natural_loss for member in members])
            recording = any(isinstance(member, RunMember) for member in members)
            self._unremarkable = 0.0 if recording else float(self._limits.min())

    def advance(self, count: int) -> list[float]:
        made: list[float] = []
        while len(made) < count and not self.done:
            if self._stack:
                made += self._advance_stack(self._stack, count - len(made))
            else:
                (member,) = self._members
                wait = max(member.due - member.update, 1)
                made += (losses := member.advance(int(min(count - len(made), wait))))
                member.tell(losses)
        return made

    def _advance_stack(self, stack: Stack, count: int) -> list[float]:
        """The members follow at each end of an epoch, so never at a moment that the clock chose."""
        going, begun = [one for one in self._members if not one.done], self._followed
        if stack.update == begun:
            lengths = {member.batches.per_epoch for member in going}
            waits = min(member.due for member in going) - begun, *(n - begun % n for n in lengths)
            wait = int(min(max(min(waits), 1), LONGEST_WAIT))
            self._each = np.zeros((wait, len(self._members)), stack.theta.dtype)
        rest = self._each[stack.update - begun :]
        made = stack.advance(min(count, len(rest)), rest, self._unremarkable)
        if len(made) == len(rest):
            each, self._followed, self._held_out = self._each, stack.update, {}
            sane = np.logical_and.accumulate(np.abs(each) < self._limits).sum(axis=0).tolist()
            for place, (member, good) in enumerate(zip(self._members, sane, strict=True)):
                if not member.done:
                    few = len(member.dataset.held) <= member.function.chunk // 2
                    held_out = partial(self._held_out_loss, stack, place) if few else None
                    member.follow(stack, place, each[:good, place], held_out)
            going = [member for member in going if not member.done]
            if 0 < len(going) <= 0.8 * len(self._members):
                self._restack(going)
        return made

    def _held_out_loss(self, stack: Stack, place: int) -> float:
        """Its neighbours on the same dataset will ask too, so theirs are found in one pass."""
        if place not in self._held_out:
            dataset, dtype = self._members[place].dataset, self._members[place].dtype
            same = [i for i, one in enumerate(self._members) if one.dataset is dataset]
            held = with_weights(dataset, dataset.held, *dataset.scaled(dtype, held=True))
            self._held_out |= enumerate(stack.values(same[0], same[-1] + 1, *held), same[0])
        return self._held_out[place]
