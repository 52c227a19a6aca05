"""The optimisers, each set off from the same θ with the same rate and the same batches."""

from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from ...arrays import Array
from ...training.optimizers import OPTIMIZERS
from ...training.state import State
from ...training.trainer import Trainer
from .landscape import Landscape
from .planes import Plane

MOST_UPDATES = 500
WORK = 3e9  # multiplications for each runner


@dataclass(frozen=True, eq=False)
class Lane:
    optimizers: tuple[str, ...]  # several, if they come to the same thing
    places: Array  # (updates + 1, 2)
    losses: Array  # the true loss at each, also where θ has left the plane
    diverged: bool  # the lane then ends early


def race(
    landscape: Landscape, state: State, plane: Plane, unwanted: Callable[[], bool] = lambda: False
) -> list[Lane]:
    """Nobody brings momentum along, and no rule stops a runner or slows it down."""
    rows = len(landscape.dataset.train)
    batch = min(state.training.batch_size or rows, rows)
    cost = 3 * (landscape.cost + state.network.parameters * batch)
    updates = int(np.clip(WORK / cost, 10, MOST_UPDATES))
    rules = state.training.endless()

    def run(optimizers: tuple[str, ...]) -> Lane:
        start = State(state.network, replace(rules, optimizer=optimizers[0]), state.theta)
        trainer = Trainer(landscape.dataset, start)
        places: list[Array] = []
        losses: list[float] = []
        while len(places) <= updates and not trainer.stop and np.isfinite(trainer.theta).all():
            if unwanted():
                raise CancelledError
            places.append(plane.place(trainer.theta))
            losses.append(landscape.slope(trainer.theta)[0])
            trainer.advance(1)
        return Lane(optimizers, np.array(places), np.array(losses), len(places) <= updates)

    return [run(team) for team in _teams(rules.l2)]


def _teams(l2: float) -> list[tuple[str, ...]]:
    """Without L2, two optimisers that differ only in how they apply it share a lane."""
    teams: defaultdict[object, tuple[str, ...]] = defaultdict(tuple)
    for key, optimizer in OPTIMIZERS.items():
        if not optimizer.second_order:
            teams[optimizer.rule, optimizer.decays and l2 > 0] += (key,)
    return list(teams.values())
