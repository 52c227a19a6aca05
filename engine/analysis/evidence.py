"""The measurements that a diagnosis rests on, each made when it is first asked for."""

from dataclasses import dataclass
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from ..arrays import Array, Rows, sample, standardized
from ..data.dataset import Dataset
from ..models.activations import ACTIVATIONS
from ..models.metrics import affordable_rows, figure, score
from ..models.model import Model
from ..models.network import Network, as_network
from ..settings import TrainingSettings
from ..training.state import Settings, State
from . import trials
from .baselines import baselines

MIN_DIFFERENCE = 0.01  # of the error of knowing nothing: a smaller difference is not worth a word
MOST_ROWS = 1500  # among which neighbours are looked for
COUNTS = (2, 4, 8, 16)  # of neighbours to average
FLAT = 0.02  # a slope below this passes on too little of the gradient
_KNOWN: WeakKeyDictionary[Dataset, "Neighbours"] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Errors:
    """How wrong some predictions are, row by row, where 1 is the mean error of knowing nothing."""

    rows: Array
    predicted: Array
    model: Model | None = None  # that made the predictions, if one did
    held: bool = False

    @property
    def mean(self) -> float:
        return float(self.rows.mean())

    def beats(
        self,
        other: "Errors",
        factor: float,
        *,
        paired: bool = True,
        least: float = MIN_DIFFERENCE,
        deviations: float = 2.5,
    ) -> bool:
        """Whether the other's error is `factor` times this one's, by a margin of at `least` so much
        that chance would not give. `paired` says that both are of the same rows."""
        mine, theirs = np.sqrt(self.rows), np.sqrt(other.rows)  # so that no single row decides
        sides = [theirs - mine] if paired else [theirs, mine]
        chance = np.sqrt(sum(side.var() / len(side) for side in sides))
        sure = theirs.mean() - mine.mean() > deviations * chance
        return bool(sure and other.mean > max(factor * self.mean, self.mean + least))


class Evidence:
    def __init__(self, dataset: Dataset, state: State) -> None:
        self.dataset, self.state = dataset, state
        self.model = Model(state.function, state.theta, dataset.encoding)
        self.neighbours = Neighbours.of(dataset)
        robust = state.training.loss in ("mae", "huber")
        self.measure = "accuracy" if dataset.encoding.classes else "mae" if robust else "rmse"
        self._labels = dataset.y[self.neighbours.train]
        self._spread = np.maximum(self._labels.std(axis=0), 1e-150)
        blank = np.broadcast_to(self._labels.mean(axis=0), self._labels.shape)
        self._unit = max(self._row_errors(blank, self._labels).mean(), 1e-3)
        self._onward: dict[TrainingSettings, list[Errors]] = {}

    def errors(self, model: Model, *, held: bool = False) -> Errors:
        return self._errors_of(model.predict(self.dataset.x[self._rows(held)]), model, held=held)

    def quote(self, errors: Errors, measure: str) -> str:
        """As a score. A model's is taken on all the rows, so that it agrees with its other ones."""
        dataset, model = self.dataset, errors.model
        rows, predicted = self._rows(errors.held), errors.predicted
        if model:
            rows = sample(
                dataset.held if errors.held else dataset.train, affordable_rows(model, 1e9)
            )
            predicted = model.predict(dataset.x[rows])
        return figure(score(predicted, dataset.y[rows], dataset.encoding.task), measure)

    def accuracy(self, errors: Errors) -> float:
        labels = self.dataset.y[self._rows(errors.held)]
        return float(np.mean(errors.predicted.argmax(axis=1) == labels.argmax(axis=1)))

    @cached_property
    def train(self) -> Errors:
        return self.errors(self.model)

    @cached_property
    def held(self) -> Errors:
        return self.errors(self.model, held=True)

    @cached_property
    def linear(self) -> Model:
        return baselines(self.dataset)["linear"]

    @cached_property
    def attainable(self) -> Errors:
        """What is left once each row's error is corrected by its neighbours' errors. Noise cannot
        be corrected so, which makes this an upper bound on the noise."""
        return self._corrected(self.train.predicted, self._labels - self.train.predicted)[0]

    def by_neighbours(self) -> tuple[Errors, Errors]:
        """Of predicting a row as its neighbours' mean, which cannot overfit: training, held out."""
        train, count = self._corrected(np.zeros_like(self._labels), self._labels)
        predicted = self.neighbours.average(self._labels, count, held=True)
        return train, self._errors_of(predicted, held=True)

    @cached_property
    def stuck(self) -> list[Array]:
        if not isinstance(self.model.function, Network):
            return []
        rows = sample(self.neighbours.train, affordable_rows(self.model, 1e9))
        return stuck_neurons(self.model, self.dataset.x[rows])

    def onward(self, training: TrainingSettings) -> Errors | None:
        """The training error after going on a little with these settings, if that can be tried."""
        if training not in self._onward:
            seen = map(self.errors, trials.onward(self.dataset, self.state, training))
            self._onward[training] = sorted(seen, key=lambda errors: errors.mean)
        return next(iter(self._onward[training][2:]), None)  # the median

    def afresh(self, settings: Settings, updates: int = trials.AFRESH) -> Errors | None:
        """Likewise, from a new start."""
        model = trials.afresh(self.dataset, settings, updates)
        return self.errors(model) if model else None

    def held_out(self, errors: Errors) -> Errors:
        """Of the same model."""
        assert errors.model
        return self.errors(errors.model, held=True)

    def _corrected(self, predicted: Array, residuals: Array) -> tuple[Errors, int]:
        """With the count of neighbours that does best."""
        tries = [
            (self._errors_of(predicted + self.neighbours.average(residuals, k)), k) for k in COUNTS
        ]
        return min(tries, key=lambda one: one[0].mean)

    def _rows(self, held: bool) -> Rows:
        return self.neighbours.held if held else self.neighbours.train

    def _errors_of(
        self, predicted: Array, model: Model | None = None, *, held: bool = False
    ) -> Errors:
        residuals = self._row_errors(predicted, self.dataset.y[self._rows(held)])
        return Errors(residuals / self._unit, predicted, model, held)

    def _row_errors(self, predicted: Array, labels: Array) -> Array:
        if self.measure == "accuracy":  # which is too coarse to see a rare class being learnt
            return np.square(np.nan_to_num(predicted) - labels).sum(axis=1)
        with np.errstate(all="ignore"):
            residuals = np.fmin(np.abs(predicted - labels) / self._spread, 1e30)
        return (residuals if self.measure == "mae" else np.square(residuals)).mean(axis=1)


class Neighbours:
    """A sample of the training and the held-out rows, and the training rows nearest to each.

    A row is never its own neighbour, nor is a copy of it: that would pass noise off as a pattern.
    """

    def __init__(self, dataset: Dataset) -> None:
        limit = min(MOST_ROWS, max(500_000 // dataset.x.shape[1], 200))
        train, self.held = sample(dataset.train, limit), sample(dataset.held, limit)
        whole = np.column_stack([dataset.encoding.filled(dataset.x[train]), dataset.y[train]])
        self.train = train[np.sort(np.unique(whole, axis=0, return_index=True)[1])]
        x = standardized(dataset.encoding.transform(dataset.x[np.r_[self.train, self.held]]))
        known = x[: len(self.train)]
        distances = np.square(known).sum(axis=1) - 2 * x @ known.T  # less a constant for each row
        np.fill_diagonal(distances, np.inf)
        count = max(1, min(COUNTS[-1], len(known) - 1))
        near = np.argpartition(distances, count - 1, axis=1)[:, :count]
        order = np.take_along_axis(distances, near, axis=1).argsort(axis=1)
        self._near = np.take_along_axis(near, order, axis=1)

    @classmethod
    def of(cls, dataset: Dataset) -> "Neighbours":
        if dataset not in _KNOWN:
            _KNOWN[dataset] = cls(dataset)
        return _KNOWN[dataset]

    def average(self, values: Array, count: int, *, held: bool = False) -> Array:
        """For each training or held-out row, the mean over its neighbours of `values`, which has
        a row for each of `train`."""
        near = self._near[len(self.train) :] if held else self._near[: len(self.train)]
        return values[near[:, :count]].mean(axis=1)


def stuck_neurons(model: Model, x: Array) -> list[Array]:
    """For each hidden layer, which neurons are stuck on the rows x, given in the data's units.

    Such a neuron is called saturated where its activation is bounded, and dead where it is not.
    """
    network = as_network(model.function)
    through = network.bind(model.theta64, len(x))
    stuck = []
    with np.errstate(all="ignore"):
        through.forward(model.scaled(x))
        for layer, neurons in zip(network.layers, through.neurons, strict=True):
            activation = ACTIVATIONS[layer.activation]
            activation.slope(neurons)
            # A step so sharp that no row lies on it is flat everywhere, yet still at work.
            still = np.ptp(neurons.a, axis=1) < 0.1 if activation.bounded else True
            stuck.append((np.abs(neurons.slope).max(axis=1) < FLAT) & still)
    return stuck
