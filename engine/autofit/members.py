"""Training one network from a recipe, in the time that it is allowed."""

import math
from dataclasses import dataclass, replace
from itertools import cycle
from time import perf_counter

import numpy as np
from msgspec import structs

from ..arrays import Array, Rows, with_ones
from ..models.network import Layer, Network, as_network
from ..settings import TrainingSettings
from ..text import Message
from ..training.state import State, initial_state
from ..training.trainer import Stop, Trainer
from .features import Features
from .problem import Problem, Work, blocks, rows_in_a_block
from .recipes import Recipe, batch_size
from .sheets import make_sheet
from .waves import find_waves, theta_of_waves

STAGES = 20  # of falling learning rate
RATE = 0.01
WORK = 4e8  # multiplications for one step of Levenberg-Marquardt
SHEET = 22_000_000  # cells; a longer table passes through AdamW in parts
ENDLESS = 10**9  # epochs


@dataclass(frozen=True, eq=False)
class Member:
    """A network that reads features, and answers in standardised units."""

    features: Features
    network: Network
    theta: Array

    def outputs(self, problem: Problem, rows: Rows) -> Work[Array]:
        parts = []
        for block in blocks(rows, min(rows_in_a_block(len(self.features)), 2048)):
            parts.append(forward(self.network, self.theta, self.features.of(problem, block)))
            yield
        return np.vstack(parts)


def forward(network: Network, theta: Array, x: Array) -> Array:
    return network.bind(theta.astype(np.float64), len(x)).forward(with_ones(x)).T


class Workshop:
    """Trains members one after another, and keeps what there is to show of that."""

    def __init__(self, problem: Problem, random: np.random.Generator) -> None:
        self.problem, self.random = problem, random
        self.updates, self.epochs = 0, 0.0
        self.activity = Message("Looking at the data.")
        self.current: Member | None = None  # its θ is the trainer's own, and changes
        self._features: dict[tuple, Features] = {}

    def train(self, recipe: Recipe, rows: Rows, seconds: float) -> Work[Member]:
        deadline = perf_counter() + seconds
        rows = self.random.permutation(rows)  # there may be time for only the first of them
        yield
        features = self._features_for(recipe)
        method = self._solve if recipe.solved else self._descend
        state = yield from method(recipe, features, rows, deadline)
        return Member(features, as_network(state.function), state.theta.astype(np.float64))

    def capacity(self, recipe: Recipe) -> int:
        """How many rows Levenberg-Marquardt is given."""
        outputs = self.problem.outputs
        affordable_rows = WORK / outputs / (recipe.parameters(outputs) + 100) ** 2
        return int(min(max(affordable_rows, 2000, 20 * len(recipe.columns)), 30_000))

    def _features_for(self, recipe: Recipe) -> Features:
        key = recipe.columns, recipe.ramps, recipe.jumps
        if key not in self._features:
            self._features[key] = Features.chosen(self.problem, *key)
        return self._features[key]

    def _solve(self, recipe: Recipe, features: Features, rows: Rows, end: float) -> Work[State]:
        rows = rows[: self.capacity(recipe)]
        sheet = yield from make_sheet(self.problem, features, rows, np.float64)
        training = TrainingSettings(
            optimizer="lm",
            bayesian=recipe.penalty > 0,
            l2=2 * recipe.penalty / sheet.y.size,
            epochs=ENDLESS,
            seed=self._seed(),
        )
        if recipe.family == "waves":
            w = yield from find_waves(sheet.x, sheet.y)
            network = Network(len(features), (Layer(len(w), "sine"),), self.problem.outputs)
            state = State(network, training, theta_of_waves(w, sheet.x, sheet.y))
        else:
            state = initial_state(sheet, Network.of(recipe.layers, sheet.encoding), training)
        trainer = Trainer(sheet, state)
        yield from self._advance(trainer, features, recipe.updates, end)
        return trainer.state()

    def _descend(self, recipe: Recipe, features: Features, rows: Rows, end: float) -> Work[State]:
        """In stages, so that the rate can fall by the clock when time is short, and so that a
        long table can pass through a block at a time."""
        size = batch_size(len(self.problem.rows))
        width = len(features) + self.problem.outputs
        parts = (
            [rows] if len(rows) * width < SHEET else blocks(rows, rows_in_a_block(width // 4 + 1))
        )
        upcoming = cycle(parts)
        sheet = yield from make_sheet(self.problem, features, next(upcoming), np.float32)
        training = TrainingSettings(
            loss="cross-entropy" if self.problem.classes else "mse",
            optimizer="adamw",
            batch_size=size,
            l2=recipe.penalty,
            epochs=ENDLESS,
            seed=self._seed(),
        )
        state = initial_state(sheet, Network.of(recipe.layers, sheet.encoding), training)
        if not recipe.widths:  # what the data does not pin down would keep its random start
            state = replace(state, theta=np.zeros_like(state.theta))
        top = min(RATE if recipe.widths else 5 * RATE, 0.15 / len(features) ** 0.5)
        began, done = perf_counter(), 0.0
        while done < 1:
            rate = top * (1 + math.cos(math.pi * min(done + 0.5 / STAGES, 0.98))) / 2
            training = structs.replace(training, learning_rate=rate)
            trainer = Trainer(sheet, replace(state, training=training))
            count = recipe.updates // STAGES
            if len(parts) > 1:
                count = min(count, trainer.batches.per_epoch - trainer.cursor // size)
            stage_end = min(end, perf_counter() + (end - began) / STAGES)
            yield from self._advance(trainer, features, count, stage_end)
            if trainer.stop is Stop.DIVERGED:
                break
            state = trainer.state()
            if len(parts) > 1 and not state.cursor:
                sheet = yield from make_sheet(self.problem, features, next(upcoming), np.float32)
            elapsed = (perf_counter() - began) / max(end - began, 1e-9)
            done = max(state.update / recipe.updates, elapsed - 1 / STAGES, elapsed >= 1)
        return state

    def _advance(self, trainer: Trainer, features: Features, count: int, end: float) -> Work[None]:
        """At least one update, and then as many of `count` as are made before the end."""
        self.current = Member(features, as_network(trainer.function), trainer.theta)
        share = min(trainer.batches.size / len(self.problem.rows), 1)
        while count > 0:
            made = len(trainer.advance_briefly(count))
            count -= made
            self.updates += made
            self.epochs += made * share
            yield
            if trainer.stop or perf_counter() > end:
                break

    def _seed(self) -> int:
        return int(self.random.integers(2**32))
