"""Networks of one shape, trained side by side along a leading axis.

A small network's update is nearly all overhead, which the members of a stack share. Each has its
own weights, rows, seed, rate, schedule, regularisation and batch size, and ends where a `Trainer`
would take it, to rounding. They share the loss and the optimiser.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..arrays import Array, Rows
from .batches import Batches
from .gradient_descent import GradientDescent, scheduled_rate
from .losses import LossFunction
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
        """x and y are as an `Objective` takes them. The states are at their start, and `rows`
        has each member's places in x."""
        function = states[0].function
        self.theta = np.array([state.theta for state in states], x.dtype)
        self.update = 0
        self.batches = [
            Batches(len(own), state.training.batch_size, state.training.seed)
            for state, own in zip(states, rows, strict=True)
        ]
        self._states, self._rows, self._x = states, rows, x
        self._y = (
            y if y.shape[1] > function.outputs else np.pad(y, ((0, 0), (0, 1)), constant_values=1)
        )
        self._size = max(batches.size for batches in self.batches)
        self._method = _Descent(_Objective(function, self.theta, loss), states)

    def advance(self, count: int) -> list[float]:
        """Each update's loss, as the sum over the members."""
        losses = []
        use_threads(many=False)
        with np.errstate(all="ignore"):
            for _ in range(count):
                if not (i := self.update % BLOCK):
                    self._block = self._look_up()
                rows, shares, epochs = (part[i] for part in self._block)
                y = self._y.take(rows, 0)
                y[..., -1] *= shares
                losses.append(self._method.update(self._x.take(rows, 0), y, epochs))
                self.update += 1
        return losses

    def state(self, member: int) -> State:
        """From which a `Trainer` can go on alone."""
        batches, theta = self.batches[member], self.theta[member].copy()
        epoch, done = divmod(self.update, batches.per_epoch)
        moments = tuple(moment[member].copy() for moment in self._method.moments)
        state = replace(self._states[member], theta=theta, moments=moments, steps=self.update)
        return replace(state, update=self.update, epoch=epoch, cursor=done * batches.size)

    def _look_up(self) -> tuple[Rows, Array, Array]:
        """For each update and member: the rows, their weights, and the epochs that are done.
        A short batch is filled up with rows that weigh nothing."""
        members, updates = len(self.batches), self.update + np.arange(BLOCK)
        places = np.full((BLOCK, members, self._size), -1)
        rows, epochs = np.zeros_like(places), np.empty((BLOCK, members))
        for i, batches in enumerate(self.batches):
            places[:, i, : batches.size] = batches.places(updates)
            rows[:, i] = self._rows[i][places[:, i]]
            epoch, done = np.divmod(updates, batches.per_epoch)
            epochs[:, i] = epoch + done * batches.size / batches.rows
        real = places >= 0
        shares = real * (members * self._size / real.sum(axis=2, keepdims=True))
        return rows, shares.astype(self._y.dtype), epochs


class _Objective(Objective):
    def gradient(self, x: Array, y: Array) -> float:
        rows, label = x.shape[1], y.mT
        through = self._passes.get(rows) or self._new_pass(rows)
        loss = self.loss(through.forward(x), label[:, :-1], through.delta, label[:, -1:])
        through.backward(x)
        return loss


class _Descent(GradientDescent):
    """The rate is a column, with a row for each member."""

    def __init__(self, objective: Objective, states: Sequence[State]) -> None:
        super().__init__(objective, states[0])
        self._trainings = [state.training for state in states]
        self._regularize(objective, states[0].function, self._trainings)
        steady = all(one.schedule == "constant" for one in self._trainings)
        self._steady_rate = self.rate(np.zeros(len(states))) if steady else None

    def rate(self, epochs: Array) -> Array:  # type: ignore[override]
        rates = map(scheduled_rate, self._trainings, epochs.tolist())
        return np.fromiter(rates, self.step.dtype)[:, None]
