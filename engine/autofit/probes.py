"""Probes: made-up rows around the real ones, which a blend labels for one network to learn from."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Rows, sample
from ..data.dataset import Dataset
from ..data.encoding import placed
from ..training.multistart import Steps
from .constants import EXACT, MOST_PROBES, PARTNERS, PROBE_CELLS, PROBES_A_JOB, TEST_PROBES
from .ensembles import InputLayer
from .jobs import in_parallel
from .problem import Problem
from .selection import Blend


@dataclass(frozen=True, eq=False)
class Probes:
    """The first ones only test. The others are learnt from, and include real rows."""

    problem: Problem
    features: Array
    outputs: Array  # the blend's
    weights: Array
    beside: Rows  # for each probe that tests, its place among the problem's tested rows

    @property
    def learnt(self) -> Rows:
        return np.arange(len(self.beside), len(self.features))

    def dataset(self, inputs: InputLayer) -> Steps[Dataset]:
        problem, encoding, rows = self.problem, inputs.dataset.encoding, self.learnt
        x = yield from inputs.apply(self.features, rows)
        y, weights = problem.predictions(self.outputs[rows]), self.weights[rows]
        if encoding.target_scaling != problem.encoding.target_scaling:  # large values count more
            own = encoding.target_scaling.apply(y)
            slopes = np.square(problem.rescaled(own + 0.01, encoding) - self.outputs[rows]).mean(1)
            weights = weights * (slopes + 0.1 * slopes.mean())
        return inputs.as_dataset(x, y, weights)


def label_probes(problem: Problem, blend: Blend, work: float) -> Steps[Probes]:
    """As many as the work allows, on all the cores."""
    width, tested = problem.encoding.features, len(problem.tested)
    affordable = max(work / blend.row_work, 2000)
    count = int(min(MOST_PROBES, 2000 * width, PROBE_CELLS / width, affordable))
    beside, real = np.arange(max(TEST_PROBES, tested)) % tested, sample(problem.rows, count // 2)
    random = np.random.default_rng(problem.training.seed)
    sources = np.append(problem.tested[beside], _sources(problem, count - len(real), random))
    features = np.empty((len(sources) + len(real), width), order="F")
    features[len(sources) :] = problem.dataset.x[real]
    yield from in_parallel([_mix(problem, sources, random, features[: len(sources)])])
    outputs, variance = np.empty((len(features), blend.outputs.shape[1])), np.empty(len(features))

    def label(start: int) -> Steps[None]:
        part = slice(start, start + PROBES_A_JOB)
        outputs[part], variance[part] = yield from blend.outputs_for(features[part])

    yield from in_parallel(map(label, range(0, len(features), PROBES_A_JOB)))
    # Where the members disagree by more than they err, the probe is unlike any real row.
    error = max(np.square(blend.outputs - problem.labels).mean(), EXACT)
    return Probes(problem, features, outputs, (1 + variance / error / 2) ** -2, beside)


def _sources(problem: Problem, count: int, random: np.random.Generator) -> Rows:
    """Rows to probe around. Far targets and rare classes get more than their share, since much of
    the loss lies there."""
    y = _targets(problem, problem.rows)
    odds = np.square(y - y.mean(axis=0)).sum(axis=1) + 1e-9
    return random.choice(problem.rows, count, p=(1 + odds / odds.mean()) / (2 * len(odds)))


def _mix(problem: Problem, rows: Rows, random: np.random.Generator, out: Array) -> Steps[None]:
    """Each row goes part of the way towards a partner, in about half of its columns. Numbers move
    by rank, so that skewed ones are probed where they lie."""
    dataset, inputs, y = problem.dataset, problem.encoding.inputs, _targets(problem, rows)
    drawn = random.choice(problem.some, (PARTNERS, len(rows)))
    gaps = [np.square(_targets(problem, one) - y).sum(axis=1) for one in drawn]
    others, way = np.choose(np.argmin(gaps, axis=0), drawn), random.random(len(rows))
    for variable, place in placed(inputs):
        own, other = dataset.x[:, place][rows], dataset.x[:, place][others]
        share = way * (random.random(len(way)) < 0.5 + 0.5 / len(inputs))
        if variable.categories:
            out[:, place] = np.where((random.random(len(way)) < share)[:, None], other, own)
        else:
            values = np.unique(
                np.nan_to_num(dataset.x[problem.some, place.start], nan=variable.low)
            )
            values = np.unique([variable.low, *values[:: 1 + len(values) // 200], variable.high])
            ranks = np.arange(len(values))
            start, end = (np.interp(one[:, 0], values, ranks) for one in (own, other))
            moved = np.interp(start + share * np.nan_to_num(end - start), ranks, values)
            out[:, place.start] = moved
        yield


def _targets(problem: Problem, rows: Rows) -> Array:
    return problem.encoding.target_scaling.apply(problem.dataset.y[rows])
