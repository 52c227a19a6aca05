"""The training loop: batch after batch, epoch after epoch, until a rule says stop."""

import math
import time
from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from enum import Enum, auto
from functools import cache

import numpy as np
from threadpoolctl import ThreadpoolController

from ..arrays import Array, Rows
from ..data.dataset import Dataset
from ..settings import FULL_BATCH
from .batches import Batches
from .gradient_descent import GradientDescent
from .levenberg_marquardt import LevenbergMarquardt
from .losses import loss_function, mse
from .objective import Objective, with_weights
from .optimizers import optimizer_named
from .state import Best, State

DIVERGENCE = 1e6  # a loss this many times its natural size has diverged
SLICE = 0.004  # seconds of updates between looks at the clock


class Stop(Enum):
    EPOCHS = auto()
    TARGET = auto()
    PATIENCE = auto()
    CONVERGED = auto()
    DIVERGED = auto()


class Paced(ABC):
    _pace = 1.0  # updates in a SLICE

    @abstractmethod
    def advance(self, count: int) -> list[float]: ...

    def advance_briefly(self, most: float) -> list[float]:
        """As `advance`, for only about a SLICE, so that the caller stays responsive."""
        began = time.perf_counter()
        losses = self.advance(int(min(most, self._pace)))
        spent = max(time.perf_counter() - began, 1e-6)
        self._pace = max(1.0, min(len(losses) * SLICE / spent, 4 * self._pace))
        return losses


class Trainer(Paced):
    """Owns the live arrays. The same state and count of updates always give the same θ."""

    def __init__(self, dataset: Dataset, state: State) -> None:
        self.dataset, self.function, self.training = dataset, state.function, state.training
        self.update, self.epoch, self.cursor = state.update, state.epoch, state.cursor
        self.best, self.waited = state.best, state.waited
        self.stop: Stop | None = None
        second_order = optimizer_named(self.training.optimizer).second_order
        # Seven digits are plenty for scaled data, but not for a raw 1,700,000,000.5.
        self.dtype: type = np.float32 if dataset.settings.scale and not second_order else np.float64
        self.theta: Array = state.theta.astype(self.dtype)
        loss = loss_function(self.training, dataset.encoding)
        self.objective = Objective(self.function, self.theta, loss)
        self.method: GradientDescent | LevenbergMarquardt = (
            LevenbergMarquardt(dataset, self.objective, state)
            if second_order
            else GradientDescent(self.objective, state)
        )
        size = FULL_BATCH if second_order else self.training.batch_size
        self.batches = Batches(len(dataset.train), size, self.training.seed)
        self._x, self._y = with_weights(dataset, dataset.train, *dataset.scaled(self.dtype))
        with np.errstate(all="ignore"):
            self.natural_loss = self._natural_loss()

    def state(self) -> State:
        return State(
            self.function,
            self.training,
            self.theta.copy(),
            tuple(moment.copy() for moment in self.method.moments),
            self.method.steps,
            self.update,
            self.epoch,
            self.cursor,
            self.best,
            self.waited,
        )

    def scale(self, rows: Rows) -> tuple[Array, Array]:
        """Rows of the table as the objective takes them."""
        return with_weights(self.dataset, rows, *self.dataset.scale(rows, self.dtype))

    def next_batch(self) -> Rows:
        """The rows of the table that the next update will learn from."""
        return self.dataset.train[self.batches.rows_at(self.epoch, self.cursor)]

    def advance(self, count: int) -> list[float]:
        """Make up to `count` updates, and return each batch's loss. Fewer means `stop` is set."""
        losses: list[float] = []
        self.stop = None
        use_threads(self.function.wants_threads(self.batches.size))
        with np.errstate(all="ignore"):
            while len(losses) < count and not self.stop:
                self._advance_within_epoch(count - len(losses), losses)
                if self.cursor == self.batches.rows and not self.stop:
                    self._end_epoch()
        return losses

    def _advance_within_epoch(self, count: int, losses: list[float]) -> None:
        update, limit, rows = self.method.update, DIVERGENCE * self.natural_loss, self.batches.rows
        for x, y in self.batches.take(self._x, self._y, self.epoch, self.cursor, count):
            loss = update(x, y, self.epoch + self.cursor / rows)
            if not -limit < loss < limit:
                self.stop = Stop.DIVERGED
                return
            losses.append(loss)
            self.update += 1
            self.cursor += len(x)

    def _end_epoch(self) -> None:
        training = self.training
        self.epoch, self.cursor = self.epoch + 1, 0
        if len(self.dataset.held) and (training.keep_best or training.patience):
            self._validate()
        if training.stop_at_rmse and self._training_rmse() <= training.stop_at_rmse:
            self.stop = Stop.TARGET
        elif self.method.converged:
            self.stop = Stop.CONVERGED
        elif 0 < training.patience <= self.waited:
            self.stop = Stop.PATIENCE
        elif self.epoch >= training.epochs:
            self.stop = Stop.EPOCHS

    def _held_out_loss(self) -> float:
        dataset, held = self.dataset, self.dataset.scaled(self.dtype, held=True)
        return self.objective.value(*with_weights(dataset, dataset.held, *held))

    def _validate(self) -> None:
        loss = self._held_out_loss()
        self.waited += 1
        if loss < (self.best.loss if self.best else math.inf):
            self.best, self.waited = Best(loss, self.theta.copy(), self.epoch), 0

    def _training_rmse(self) -> float:
        """In the data's units."""
        undo = self.dataset.encoding.target_scaling.undo

        def raw_mse(prediction: Array, label: Array, *_: Array | None) -> float:
            return mse(undo(prediction.T).T, undo(label.T).T, np.empty(prediction.shape))

        return math.sqrt(self.objective.value(self._x, self._y, raw_mse))

    def _natural_loss(self) -> float:
        """The size of the loss for a model that knows nothing, or for this one if it is worse."""
        rows = slice(None, None, max(1, len(self._x) // 64))
        x, y = np.ascontiguousarray(self._x[rows]), self._y[rows, : self.function.outputs]
        blank: Array = np.zeros((y.shape[1], len(y)), self.dtype)
        sizes = self.objective.loss(blank, y.T, blank.copy()), self.objective.value(x, y), 1e-2
        return max(abs(size) for size in sizes if math.isfinite(size))


@cache
def _blas() -> tuple[ThreadpoolController, int]:
    """The linear algebra library, and how many threads it was started with."""
    blas = ThreadpoolController().select(user_api="blas")
    return blas, max((library.num_threads for library in blas.lib_controllers), default=1)


def restoring_threads() -> AbstractContextManager[object]:
    """Training sets the count of BLAS threads for the whole process. This puts it back."""
    return _blas()[0].limit(limits=None)


def use_threads(many: bool) -> None:
    """On small matrices, threads cost more than they give."""
    blas, available = _blas()
    for library in blas.lib_controllers:
        library.set_num_threads(available if many else 1)
