"""One update by gradient descent: the gradient of a batch, then the optimiser's step."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..arrays import Array
from ..models.function import Function
from ..settings import TrainingSettings
from .dropout import Dropout
from .objective import Objective
from .optimizers import optimizer_named
from .schedules import SCHEDULES
from .state import State

WARM_UP = 40  # steps


def scheduled_rate(training: TrainingSettings, epochs: float) -> float:
    done = min(1.0, epochs / max(training.epochs, 1))
    return training.learning_rate * SCHEDULES[training.schedule](done)


class GradientDescent:
    converged = False  # a noisy gradient never shows that
    _l2: Array | None
    _decay: Array | None

    def __init__(self, objective: Objective, state: State) -> None:
        theta, training = objective.theta, state.training
        optimizer = optimizer_named(training.optimizer)
        assert optimizer.rule
        self.steps = state.steps
        self.moments = np.zeros((optimizer.moments, *theta.shape), theta.dtype)
        self.moments[:] = state.moments or 0
        self.step = objective.vectors[1]
        self._earlier = state.update - state.steps  # updates that were made with other moments
        self._rule = optimizer.rule(objective.vectors, self.moments)
        self._training = training
        self._regularize(objective, state.function, [training])
        # Restarted on trained weights, an adaptive rule would move every one by the full rate.
        self._warm_up = WARM_UP if optimizer.adaptive and state.update != state.steps else 0
        steady = training.schedule == "constant" and self.steps >= self._warm_up
        self._steady_rate: Any = training.learning_rate if steady else None

    def rate(self, epochs: float) -> float:
        """α for the next step, once so many epochs are done."""
        rate = scheduled_rate(self._training, epochs)
        if self.steps < self._warm_up:
            rate *= (self.steps + 1) / self._warm_up
        return rate

    def update(self, x: Array, y: Array, epochs: float) -> float:
        """Move θ by one step, and return the batch's loss from before it."""
        objective, step = self._objective, self.step
        theta, g = objective.theta, objective.g
        if self._dropout is not None:
            self._dropout.seek(self._earlier + self.steps)
        loss = objective.gradient(x, y)
        if self._l2 is not None:
            g += np.multiply(theta, self._l2, step)
        if self._l1 is not None:
            g += np.multiply(np.sign(theta, step), self._l1, step)
        rate = self.rate(epochs) if self._steady_rate is None else self._steady_rate
        self.steps += 1
        self._rule(rate, self.steps)
        if self._decay is not None:
            step += rate * self._decay * theta
        theta -= step
        if not self.steps % 200:
            self._flush()
        return loss

    def _regularize(
        self, objective: Objective, function: Function, trainings: Sequence[TrainingSettings]
    ) -> None:
        """There are settings for each member of a stack, or for the one θ."""

        def on_weights(strengths: list[float]) -> Array | None:
            if not any(strengths):
                return None
            each = np.outer(strengths, function.weight_mask()).astype(self.step.dtype)
            return each if len(strengths) > 1 else each[0]

        l2 = on_weights([training.l2 for training in trainings])
        decays = optimizer_named(self._training.optimizer).decays
        self._l2, self._decay = (None, l2) if decays else (l2, None)
        self._l1 = on_weights([training.l1 for training in trainings])
        self._dropout = Dropout.of(function, trainings)
        self._objective = objective.with_dropout(self._dropout) if self._dropout else objective

    def _flush(self) -> None:
        """Zero what is decaying towards the subnormal numbers, on which arithmetic is slow."""
        if self.step.dtype == np.float32:
            shrinking = self._l2 is not None or self._decay is not None
            weights = [(self._objective.theta, 1e-12)] if shrinking else []
            for values, floor in [(moment, 1e-28) for moment in self.moments] + weights:
                values *= np.abs(values) > floor
