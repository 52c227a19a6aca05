"""One moment of training as a value: all that is needed to go on from it, bit for bit."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Array
from ..data.dataset import Dataset, sample
from ..memory import require_memory
from ..network.network import Network
from ..network.start import initial_theta
from ..settings import Layer, Training
from ..text import Message


@dataclass(frozen=True, eq=False)
class Best:
    """The weights with the lowest held-out loss at the end of an epoch."""

    loss: float
    theta: Array
    epoch: int


@dataclass(frozen=True, eq=False)
class State:
    network: Network
    training: Training
    theta: Array
    moments: tuple[Array, ...] = ()  # the optimiser's memory; empty until it has made a step
    steps: int = 0  # made with these moments
    update: int = 0
    epoch: int = 0  # whole epochs done
    cursor: int = 0  # rows of this epoch done
    best: Best | None = None
    waited: int = 0  # epochs since the best
    margins: tuple[float, ...] = ()  # of the prediction interval, if found along with θ

    def with_weights(self, theta: Array, network: Network | None = None) -> "State":
        """Other weights, about which the optimiser and the stopping rule know nothing yet."""
        network = network or self.network
        return State(network, self.training, theta, (), 0, self.update, self.epoch, self.cursor)

    def with_training(self, training: Training) -> "State":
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


def first_state(dataset: Dataset, layers: tuple[Layer, ...], training: Training) -> State:
    """The random start that belongs to the seed."""
    network = Network(dataset.x.shape[1], layers, dataset.y.shape[1])
    require_room(network)
    x, y = dataset.scale(sample(dataset.train, 512))
    theta = initial_theta(network, x, y, np.random.default_rng(training.seed))
    return State(network, training, theta)


def require_room(network: Network) -> None:
    """Training holds θ, g, the step and the moments, and the window holds copies of them."""
    require_memory(
        100 * network.parameters,
        Message("A network of {count:,} parameters", count=network.parameters),
    )
