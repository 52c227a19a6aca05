"""Training the chosen recipes afresh, several times and on all the rows."""

from dataclasses import replace
from itertools import cycle, islice

import numpy as np

from ..arrays import sample
from ..models.network import Network
from ..text import Message
from .budget import TRAINING, Budget
from .members import Member, Workshop
from .problem import Problem, Work, blocks
from .recipes import SAFE_EPOCHS, Recipe, batch_size
from .trials import Trial

MOST_MEMBERS = 6
MOST_PARAMETERS = 200_000  # of a merged network, before it is shrunk
LONG_TABLE = 50_000  # rows; from here on, one long training beats several short ones
SOUND = 1.15  # times the loss of the members that were checked


def refit(workshop: Workshop, choice: Trial, budget: Budget) -> Work[list[Member]]:
    workshop.activity = Message("Training {model} on all the rows.", model=choice.recipe.name)
    if choice.recipe.solved and not choice.recipe.widths:
        return (yield from _solve_in_parts(workshop, choice.recipe, budget))
    problem = workshop.problem
    fewest = 2 if len(problem.rows) < LONG_TABLE else 1
    members: list[Member] = []
    for recipe in islice(cycle(choice.recipes), room_for(problem, choice)):
        left = budget.until(TRAINING)
        if left < (choice.seconds if members else 0):
            break
        share = left / max(1, fewest - len(members))
        members.append((yield from workshop.train(_longer(problem, recipe), problem.rows, share)))
    return (yield from _sound(problem, members, choice))


def room_for(problem: Problem, choice: Trial) -> int:
    """How many members can be merged into a network of modest size."""
    widest = max(choice.recipes, key=lambda recipe: recipe.widths)
    inputs = problem.inputs + len(widest.columns) * widest.ramps
    for count in range(MOST_MEMBERS, 1, -1):
        merged = replace(widest, widths=tuple(count * width for width in widest.widths))
        if Network(inputs, merged.layers, problem.outputs).parameters <= MOST_PARAMETERS:
            return count
    return 1


def _solve_in_parts(workshop: Workshop, recipe: Recipe, budget: Budget) -> Work[list[Member]]:
    """Least squares on large random parts of a table, averaged, is as good as on the whole."""
    rows = workshop.random.permutation(workshop.problem.rows)
    members: list[Member] = []
    for part in blocks(rows, workshop.capacity(recipe)):
        if not members or budget.spent < TRAINING:
            members.append((yield from workshop.train(recipe, part, budget.until(TRAINING))))
    return members


def _longer(problem: Problem, recipe: Recipe) -> Recipe:
    rows = len(problem.rows)
    updates = 0 if recipe.solved else SAFE_EPOCHS * rows // batch_size(rows)
    return replace(recipe, updates=max(recipe.updates, updates))


def _sound(problem: Problem, members: list[Member], choice: Trial) -> Work[list[Member]]:
    """Those that neither got stuck nor ran out of time. Failing all, those that were checked."""
    rows, losses = sample(problem.rows, 1000), []
    for member in [*members, *choice.members]:
        outputs = yield from member.outputs(problem, rows)
        losses.append(problem.losses(outputs, problem.y(rows)).mean())
    bar = SOUND * np.median(losses[len(members) :])
    sound = [member for member, loss in zip(members, losses, strict=False) if loss <= bar]
    return sound or list(choice.members[: room_for(problem, choice)])
