"""The measurements that a diagnosis rests on, each made when it is first asked for."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..arrays import Array, Rows
from ..data.dataset import Dataset, sample
from ..model import Model
from ..settings import Training
from ..training.state import State, first_state
from ..training.trainer import Stop, Trainer
from .baselines import baselines
from .neighbours import COUNTS, Neighbours
from .neurons import stuck_neurons
from .scores import affordable, figure, score

TRIAL_UPDATES = 600
TRIAL_WORK = 1e9  # multiplications
MATERIAL = 0.01  # of the error of knowing nothing: a smaller difference is not worth a word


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

    def beats(self, other: "Errors", factor: float, *, paired: bool = True) -> bool:
        """Whether the other's error is `factor` times this one's, by a margin that matters and
        that chance would not give. `paired` says that both are of the same rows."""
        mine, theirs = np.sqrt(self.rows), np.sqrt(other.rows)  # so that no single row decides
        sides = [theirs - mine] if paired else [theirs, mine]
        chance = np.sqrt(sum(side.var() / len(side) for side in sides))
        sure = theirs.mean() - mine.mean() > 2.5 * chance
        return bool(sure and other.mean > max(factor * self.mean, self.mean + MATERIAL))


class Evidence:
    def __init__(self, dataset: Dataset, state: State) -> None:
        self.dataset, self.state = dataset, state
        self.model = Model(state.network, state.theta, dataset.encoding)
        self.neighbours = Neighbours.of(dataset)
        robust = state.training.loss in ("mae", "huber")
        self.measure = "accuracy" if dataset.encoding.classes else "mae" if robust else "rmse"
        self._labels = dataset.y[self.neighbours.train]
        self._spread = np.maximum(self._labels.std(axis=0), 1e-150)
        blank = np.broadcast_to(self._labels.mean(axis=0), self._labels.shape)
        self._unit = max(self._misses(blank, self._labels).mean(), 1e-3)
        self._trials: dict[tuple[Training, bool], Errors | None] = {}

    def errors(self, model: Model, *, held: bool = False) -> Errors:
        return self._judge(model.predict(self.dataset.x[self._rows(held)]), model, held=held)

    def quote(self, errors: Errors) -> str:
        """As a score. A model's is taken on all the rows, so that it agrees with its other ones."""
        dataset, model = self.dataset, errors.model
        rows, predicted = self._rows(errors.held), errors.predicted
        if model:
            rows = sample(dataset.held if errors.held else dataset.train, affordable(model, 1e9))
            predicted = model.predict(dataset.x[rows])
        return figure(score(predicted, dataset.y[rows], dataset.encoding.task), self.measure)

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
        return train, self._judge(predicted, held=True)

    @cached_property
    def stuck(self) -> list[Array]:
        rows = sample(self.neighbours.train, affordable(self.model, 1e9))
        return stuck_neurons(self.model, self.dataset.x[rows])

    def trial(self, training: Training, *, afresh: bool = False) -> Errors | None:
        """The training error after going on a little with these settings, on a copy, or after a
        longer while from a new start.

        None if that diverges, or if the network is too large to try anything on.
        """
        if (training, afresh) not in self._trials:
            self._trials[training, afresh] = self._try(training, afresh)
        return self._trials[training, afresh]

    def _try(self, training: Training, afresh: bool) -> Errors | None:
        dataset, state = self.dataset, self.state
        rows = sample(dataset.train, max(250_000 // dataset.x.shape[1], 1000))
        batch = min(training.batch_size or len(rows), len(rows))
        wanted = TRIAL_UPDATES * (6 if afresh else 1)
        updates = min(wanted, TRIAL_WORK / (3 * batch * state.network.parameters))
        if updates < TRIAL_UPDATES / 10:
            return None
        if afresh:
            start = first_state(dataset, state.network.layers, training.endless())
        else:
            start = replace(state.with_training(training.endless()), cursor=0)
        trainer = Trainer(replace(dataset, train=rows, held=rows[:0]), start)
        seen = []
        for share in (0.6, 0.1, 0.1, 0.1, 0.1):
            trainer.advance(int(share * updates))
            if trainer.stop is Stop.DIVERGED:
                return None
            seen.append(self.errors(Model(state.network, trainer.theta, dataset.encoding)))
        return sorted(seen, key=lambda errors: errors.mean)[2]  # a bouncing loss has lucky moments

    def _corrected(self, predicted: Array, misses: Array) -> tuple[Errors, int]:
        """With the count of neighbours that does best."""
        tries = [(self._judge(predicted + self.neighbours.average(misses, k)), k) for k in COUNTS]
        return min(tries, key=lambda one: one[0].mean)

    def _rows(self, held: bool) -> Rows:
        return self.neighbours.held if held else self.neighbours.train

    def _judge(self, predicted: Array, model: Model | None = None, *, held: bool = False) -> Errors:
        misses = self._misses(predicted, self.dataset.y[self._rows(held)])
        return Errors(misses / self._unit, predicted, model, held)

    def _misses(self, predicted: Array, labels: Array) -> Array:
        if self.measure == "accuracy":
            return (predicted.argmax(axis=1) != labels.argmax(axis=1)).astype(float)
        with np.errstate(all="ignore"):
            misses = np.fmin(np.abs(predicted - labels) / self._spread, 1e30)
        return (misses if self.measure == "mae" else np.square(misses)).mean(axis=1)
