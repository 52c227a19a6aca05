"""One moment of training as a value: all that is needed to go on from it, bit for bit."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Array, read_only, sample
from ..data.dataset import Dataset
from ..limits import require_memory
from ..models.function import Function
from ..settings import DataSettings, TrainingSettings
from ..text import Message


@dataclass(frozen=True)
class Settings:
    """All that the user chooses about a run."""

    data: DataSettings
    function: Function
    training: TrainingSettings


@dataclass(frozen=True, eq=False)
class Best:
    """The weights with the lowest held-out loss at the end of an epoch."""

    loss: float
    theta: Array
    epoch: int


@dataclass(frozen=True, eq=False)
class State:
    function: Function
    training: TrainingSettings
    theta: Array
    moments: tuple[Array, ...] = ()  # the optimiser's memory; empty until it has made a step
    steps: int = 0  # made with these moments
    update: int = 0
    epoch: int = 0  # whole epochs done
    cursor: int = 0  # rows of this epoch done
    best: Best | None = None
    waited: int = 0  # epochs since the best

    def __post_init__(self) -> None:
        read_only(self.theta, *self.moments, *([self.best.theta] if self.best else []))

    def with_weights(self, theta: Array, function: Function | None = None) -> "State":
        """Other weights, about which the optimiser and the stopping rule know nothing yet."""
        function = function or self.function
        return State(function, self.training, theta, (), 0, self.update, self.epoch, self.cursor)

    def with_training(self, training: TrainingSettings) -> "State":
        old = self.training
        state = replace(self, training=training, waited=0)
        if (training.loss, training.formula) != (old.loss, old.formula):
            return state.with_weights(self.theta)
        if (training.optimizer, training.bayesian) != (old.optimizer, old.bayesian):
            return replace(state, moments=(), steps=0)
        return state

    @property
    def size(self) -> int:
        """Bytes held, at most."""
        return 2 * self.theta.nbytes + sum(moment.nbytes for moment in self.moments)


def initial_state(dataset: Dataset, function: Function, training: TrainingSettings) -> State:
    """The random start that belongs to the seed."""
    function = function.adapted_to(dataset.encoding)
    require_room(function)
    x, y = dataset.scale(sample(dataset.train, 512))
    random = np.random.default_rng(training.seed)
    theta = function.initial_theta(x, y, random, training.initialization)
    return State(function, training, theta)


def require_room(function: Function) -> None:
    """Training holds θ, g, the step and the moments, and the window holds copies of them."""
    require_memory(
        100 * function.parameters,
        Message("A network of {count:,} parameters", count=function.parameters),
    )
