"""The loss of a function on some rows, and its gradient."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from copy import copy
from typing import Self

import numpy as np

from ..arrays import Array, Rows
from ..data.dataset import Dataset
from ..models.function import Function, Pass
from .dropout import Dropout
from .losses import LossFunction


def row_weights(dataset: Dataset) -> Array | None:
    """For every row of the table, with a mean of 1 on the training rows."""
    weights = dataset.weights
    return None if weights is None else weights / (weights[dataset.train].mean() or 1)


def with_weights(dataset: Dataset, rows: Rows, x: Array, y: Array) -> tuple[Array, Array]:
    """These scaled rows as an `Objective` takes them."""
    weights = row_weights(dataset)
    return x, y if weights is None else np.column_stack([y, weights[rows].astype(y.dtype)])


class Objective:
    """Follows θ as it changes in place. x is (rows, inputs + 1) and y is (rows, outputs).

    Where rows have weights, they are a further column of y, and so follow it into every batch.
    """

    def __init__(self, function: Function, theta: Array, loss: LossFunction) -> None:
        self.theta = theta
        self.vectors = np.zeros((2, *theta.shape), theta.dtype)  # g, and an optimiser's step
        self.g = self.vectors[0]
        self.loss = loss
        self._function = function
        self._chunk, self._outputs = function.chunk, function.outputs
        self._bind: Callable[[Array, int, Array], Pass] = function.bind
        self._passes: dict[int, Pass] = {}
        self._twin: Objective | None = None
        self._in_order = False  # whether the rows must pass one after another

    def with_dropout(self, dropout: Dropout) -> Self:
        """It shares θ and g with this one."""
        other = copy(self)
        other._bind, other._passes, other._in_order = dropout.bind, {}, True
        return other

    def gradient(self, x: Array, y: Array) -> float:
        """The mean loss over the rows. Its gradient is left in g."""
        if not (through := self._passes.get(len(x))):
            if len(x) > self._chunk:
                return self._gradient_of_many(x, y)
            through = self._new_pass(len(x))
        loss = self._forward(through, x, y, self.loss)
        through.backward(x)
        return loss

    def value(self, x: Array, y: Array, loss: LossFunction | None = None) -> float:
        """The mean loss over the rows, or the mean of another loss."""
        total = 0.0
        for through, xs, ys in self.chunks(x, y):
            total += len(xs) * self._forward(through, xs, ys, loss or self.loss)
        return total / len(x)

    def chunks(self, x: Array, y: Array) -> Iterator[tuple[Pass, Array, Array]]:
        """The rows in pieces of bounded memory, each with a pass of its size."""
        for start in range(0, len(x), self._chunk):
            xs, ys = x[start : start + self._chunk], y[start : start + self._chunk]
            yield self._passes.get(len(xs)) or self._new_pass(len(xs)), xs, ys

    def _forward(self, through: Pass, x: Array, y: Array, loss: LossFunction) -> float:
        label = y.T
        if len(label) == self._outputs:
            return loss(through.forward(x), label, through.delta)
        return loss(through.forward(x), label[:-1], through.delta, label[-1:])

    def _gradient_of_many(self, x: Array, y: Array) -> float:
        """Where BLAS keeps to one thread, half of a long batch goes to a second."""
        if self._in_order or len(x) < 4 * self._chunk or self._function.wants_threads(self._chunk):
            return self._gradient_in_chunks(x, y)
        half = len(x) // 2
        twin = self._twin = self._twin or Objective(self._function, self.theta, self.loss)
        with ThreadPoolExecutor(1) as pool:
            theirs = pool.submit(copy_context().run, twin._gradient_in_chunks, x[:half], y[:half])
            loss = self._gradient_in_chunks(x[half:], y[half:])
        self.g += half / len(x) * (twin.g - self.g)
        return loss + half / len(x) * (theirs.result() - loss)

    def _gradient_in_chunks(self, x: Array, y: Array) -> float:
        loss, total = 0.0, np.zeros_like(self.g)
        for _, xs, ys in self.chunks(x, y):
            share = len(xs) / len(x)
            loss += share * self.gradient(xs, ys)
            self.g *= share
            total += self.g
        self.g[...] = total
        return loss

    def _new_pass(self, rows: int) -> Pass:
        self._passes[rows] = self._bind(self.theta, rows, self.g)
        return self._passes[rows]
