"""Probes: made-up rows around the real ones, on which one network can learn from others."""

import numpy as np

from ..arrays import Array, Rows
from ..data.encoding import placed
from ..training.multistart import Steps
from .problem import Problem

PARTNERS = 8  # that are drawn for a row, which takes the one with the nearest target


def sources(problem: Problem, count: int, random: np.random.Generator) -> Rows:
    """Rows to probe around. Far targets and rare classes get more than their share, since much of
    the loss lies there."""
    y = _targets(problem, problem.rows)
    odds = np.square(y - y.mean(axis=0)).sum(axis=1) + 1e-9
    return random.choice(problem.rows, count, p=(1 + odds / odds.mean()) / (2 * len(odds)))


def probes(problem: Problem, rows: Rows, random: np.random.Generator) -> Steps[Array]:
    """Each row goes part of the way towards a partner, in about half of its columns. Numbers move
    by rank, so that skewed ones are probed where they lie."""
    dataset, inputs, y = problem.dataset, problem.encoding.inputs, _targets(problem, rows)
    drawn = random.choice(problem.some, (PARTNERS, len(rows)))
    gaps = [np.square(_targets(problem, one) - y).sum(axis=1) for one in drawn]
    others, way = np.choose(np.argmin(gaps, axis=0), drawn), random.random(len(rows))
    made = np.empty((len(rows), dataset.x.shape[1]), order="F")
    for variable, place in placed(inputs):
        own, other = dataset.x[:, place][rows], dataset.x[:, place][others]
        share = way * (random.random(len(way)) < 0.5 + 0.5 / len(inputs))
        if variable.categories:
            made[:, place] = np.where((random.random(len(way)) < share)[:, None], other, own)
        else:
            values = np.unique(
                np.nan_to_num(dataset.x[problem.some, place.start], nan=variable.low)
            )
            values = np.unique([variable.low, *values[:: 1 + len(values) // 200], variable.high])
            ranks = np.arange(len(values))
            start, end = (np.interp(one[:, 0], values, ranks) for one in (own, other))
            moved = np.interp(start + share * np.nan_to_num(end - start), ranks, values)
            made[:, place.start] = moved
        yield
    return made


def _targets(problem: Problem, rows: Rows) -> Array:
    return problem.encoding.target_scaling.apply(problem.dataset.y[rows])
