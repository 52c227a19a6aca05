"""Networks of one shape, trained side by side along a leading axis.

A small network's update is nearly all overhead, which the members of a stack share. Each has its
own weights, rows, seed, rate, schedule, regularisation and batch size, and ends where a `Trainer`
would take it, to rounding. They share the loss and the optimiser.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..arrays import Array, Rows
from ..models.function import Function, Pass
from .batches import Batches
from .gradient_descent import GradientDescent, scheduled_rate
from .losses import LossFunction, cross_entropy, half_mse, mse
from .objective import Objective
from .state import State
from .trainer import Paced, use_threads

BLOCK = 64  # updates whose batches are looked up together


class Stack(Paced):
    """No rule stops it: the caller looks at the members' `state` whenever it likes. One that
    diverges harms no other."""

    def __init__(
        self,
        x: Array,
        y: Array,
        loss: LossFunction,
        states: Sequence[State],
        rows: Sequence[Rows],
    ) -> None:
        """x and y are as an `Objective` takes them. The states have all made the same count of
        updates since their start, and `rows` has each member's places in x."""
        first = states[0]
        self.theta = np.array([state.theta for state in states], x.dtype)
        self.update = first.update
        # Members that meet the same rows in the same order have them looked up once.
        kinds = [
            (id(own), state.training.batch_size, state.training.seed)
            for state, own in zip(states, rows, strict=True)
        ]
        distinct = dict(zip(kinds, rows, strict=True))
        self._orders = [(Batches(len(own), *kind[1:]), own) for kind, own in distinct.items()]
        self._order_of = np.array([list(distinct).index(kind) for kind in kinds])
        self.batches = [self._orders[i][0] for i in self._order_of]
        self._states, self._x, self._block = states, x, -1
        weighted = y.shape[1] > first.function.outputs
        self._y = y if weighted else np.pad(y, ((0, 0), (0, 1)), constant_values=1)
        self._size = max(batches.size for batches in self.batches)
        self._objective = _Objective(first.function, self.theta, loss)
        self._method = _Descent(self._objective, states)
        self.moments = self._method.moments
        self._passes: dict[tuple[int, int, int], Pass] = {}

    def advance(self, count: int, each: Array | None = None, above: float = 0.0) -> list[float]:
        """Each update's loss, as the sum over the members. Their own go into `each`, which is
        (count, members), wherever the sum is not known to be below `above`."""
        losses = []
        use_threads(many=False)
        with np.errstate(all="ignore"):
            for made in range(count):
                block, i = divmod(self.update, BLOCK)
                if block != self._block:
                    self._block, self._found = block, self._look_up(block)
                rows, shares, epochs = (part[i] for part in self._found)
                y = self._y.take(rows, 0)
                y[..., -1] *= shares
                losses.append(self._method.update(self._x.take(rows, 0), y, epochs))
                if each is not None and not abs(losses[-1]) < above:
                    self._objective.by_member(each[made])
                self.update += 1
        return losses

    def values(self, first: int, end: int, x: Array, y: Array) -> list[float]:
        """The loss of each of these members on the same rows, as `Objective.value` gives it."""
        function, key = self._states[0].function, (first, end, len(x))
        if key not in self._passes:
            self._passes[key] = function.bind(self.theta[first:end], len(x))
        through, label, loss = self._passes[key], np.ascontiguousarray(y.T), self._objective.loss
        weights = label[function.outputs :] if len(label) > function.outputs else None
        label, delta = label[: function.outputs], through.delta[0]
        return [loss(prediction, label, delta, weights) for prediction in through.forward(x)]

    def state(self, member: int) -> State:
        """From which a `Trainer` can go on alone."""
        batches, theta = self.batches[member], self.theta[member].copy()
        epoch, done = divmod(self.update, batches.per_epoch)
        moments = tuple(self.moments[:, member].copy())
        state = replace(self._states[member], theta=theta, moments=moments, steps=self.update)
        return replace(state, update=self.update, epoch=epoch, cursor=done * batches.size)

    def _look_up(self, block: int) -> tuple[Rows, ...]:
        """For each update and member: the rows, their weights, and the epochs that are done.
        A short batch is filled up with rows that weigh nothing."""
        orders, updates = len(self._orders), block * BLOCK + np.arange(BLOCK)
        places = np.full((BLOCK, orders, self._size), -1)
        rows, epochs = np.zeros_like(places), np.empty((BLOCK, orders))
        for i, (batches, own) in enumerate(self._orders):
            places[:, i, : batches.size] = batches.places(updates)
            rows[:, i] = own[places[:, i]]
            epoch, done = np.divmod(updates, batches.per_epoch)
            epochs[:, i] = epoch + done * batches.size / batches.rows
        real = places >= 0
        shares = real * (len(self.theta) * self._size / real.sum(axis=2, keepdims=True))
        parts = rows, shares.astype(self._y.dtype), epochs
        return tuple(part.take(self._order_of, 1) for part in parts)


class _Objective(Objective):
    def __init__(self, function: Function, theta: Array, loss: LossFunction) -> None:
        super().__init__(function, theta, loss)
        self._last: list[Array] = []  # what the loss was last given; shared with any copy

    def gradient(self, x: Array, y: Array) -> float:
        rows, label = x.shape[1], y.mT
        through = self._passes.get(rows) or self._new_pass(rows)
        self._last[:] = through.forward(x), label[:, :-1], through.delta, label[:, -1:]
        loss = self.loss(*self._last)
        through.backward(x)
        return loss

    def by_member(self, out: Array) -> None:
        """Each member's loss in the last batch. The usual two need no call for each."""
        prediction, label, delta, weights = self._last
        if self.loss in (mse, half_mse):
            np.einsum("mij,mij->m", prediction - label, delta, out=out)
            out /= 2
        elif self.loss is cross_entropy:
            z = prediction - prediction.max(axis=1, keepdims=True)
            surprise = np.log(np.exp(np.maximum(z, -40)).sum(axis=1)) - (z * label).sum(axis=1)
            out[:] = np.vecdot(surprise, weights[:, 0]) / surprise.size
        else:
            out[:] = [self.loss(*own) / len(out) for own in zip(*self._last, strict=True)]


class _Descent(GradientDescent):
    """The rate is a column, with a row for each member."""

    def __init__(self, objective: Objective, states: Sequence[State]) -> None:
        moments = tuple(map(np.array, zip(*(state.moments for state in states), strict=True)))
        super().__init__(objective, replace(states[0], moments=moments))
        self._trainings = [state.training for state in states]
        self._regularize(objective, states[0].function, self._trainings)
        steady = all(one.schedule == "constant" for one in self._trainings)
        self._steady_rate = self.rate(np.zeros(len(states))) if steady else None

    def rate(self, epochs: Array) -> Array:  # type: ignore[override]
        rates = map(scheduled_rate, self._trainings, epochs.tolist())
        return np.fromiter(rates, self.step.dtype)[:, None]
