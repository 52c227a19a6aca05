"""The score that is shown beside the score on fresh rows, and the interval's coverage by region."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from engine import api
from engine.arrays import Array
from engine.data.encoding import features
from engine.data.table import Column, Table
from engine.models.fitted import FittedModel
from engine.models.metrics import Score, score

from .common import print_table

FRESH = 2000
Random = np.random.Generator
Rows = tuple[Array, Array]  # x is (inputs, rows)


@dataclass(frozen=True)
class Kind:
    """`draw` gives the rows to learn from, followed by the fresh ones."""

    name: str
    draw: Callable[[Random, int], Rows]
    rows: int
    measure: str = "rmse"


def replicated(random: Random, rows: int) -> Rows:
    which = np.r_[np.arange(rows) // 5, rows + np.arange(FRESH)]
    *x, batch = random.normal(size=(5, rows + FRESH))[:, which]
    return np.array(x), x[0] + batch + 0.05 * random.normal(size=len(which))


def drifting(random: Random, rows: int, effect: float, reach: int) -> Rows:
    """The fresh rows are many ways in which the log might go on, each for `reach` rows."""
    past = random.normal(size=(4, rows)).cumsum(axis=1)
    futures = random.normal(size=(4, FRESH // 40, reach)).cumsum(axis=2)[..., :: reach // 40]
    *x, own = np.hstack([past, past[:, -1:] + futures.reshape(4, -1)])
    return np.array(x), own + effect * x[0]


def logs(random: Random, rows: int) -> Rows:
    """Twenty labelled logs in a row, whose inputs drift. Each then goes on for a fifth."""
    each, steps = rows // 20, random.normal(size=(20, 20, rows // 20 * 6 // 5))
    x = np.concatenate([steps.cumsum(axis=2) / 5, np.eye(20)[..., None] + 0 * steps])
    x = np.hstack([x[..., :each].reshape(40, -1), x[..., each:].reshape(40, -1)])
    return x, x[0] + x[1] / 2 + 0.3 * random.normal(size=x.shape[1])


def small(random: Random, rows: int) -> Rows:
    x = random.uniform(-2, 2, (random.choice([1, 2, 4]), rows + FRESH))
    return x, np.sin(1.5 * x[0]) + x[-1] / 2 + 0.3 * random.normal(size=x.shape[1])


def curve(random: Random, rows: int, noise: Callable[[Array, Array], Array]) -> Rows:
    x = random.uniform(0, 6, rows + FRESH)
    return x[None], np.sin(x) + x / 2 + noise(x, random.normal(size=len(x)))


def outlying(random: Random, rows: int) -> Rows:
    x, y = curve(random, rows, lambda _, z: z / 5)
    y[:3] += 50
    x[0, 3] *= 1000
    return x, y


def decades(random: Random, rows: int) -> Rows:
    x = random.uniform(0, 1, (1, rows + FRESH))
    return x, np.exp(14 * x[0] + 0.03 * random.normal(size=x.shape[1]))


def coded(random: Random, rows: int) -> Rows:
    *x, noise = random.normal(size=(3, rows + FRESH))
    read = np.where(random.random(len(noise)) < 0.05, -9999, 40 + 5 * x[0])
    return np.array([read, x[1]]), x[0] + x[1] + noise / 4


def rare(random: Random, rows: int) -> Rows:
    *x, noise = random.normal(size=(3, rows + FRESH))
    return np.array(x), (x[0] + x[1] + noise > 3.2).astype(float)


KINDS = [
    Kind("Replicates", replicated, 300),
    Kind("Logs whose inputs drift", logs, 1200),
    Kind("Outliers", outlying, 200),
    Kind("Decades", decades, 200, "relative_error"),
    Kind("Missing codes", coded, 500),
    Kind("Rare class", rare, 1500, "auc"),
    Kind("Varying noise", partial(curve, noise=lambda x, z: z * (0.05 + x / 8)), 2000),
    Kind("Skewed noise", partial(curve, noise=lambda _, z: np.exp(0.8 * z) / 4), 2000),
]
# These vary most from table to table, so they take more of them.
ERRATIC = [Kind("Small table", small, rows) for rows in (20, 40, 100)] + [
    Kind(f"Drifting log, {name}, next {reach}", partial(drifting, effect=effect, reach=reach), 1000)
    for name, effect in (("unrelated", 0), ("related", 3))
    for reach in (100, 200)
]


def table_of(x: Array, y: Array) -> Table:
    inputs = [Column(f"x{i + 1}", "number", values) for i, values in enumerate(x)]
    return Table.of("made", *inputs, Column("y", "number", y))


def shown(fitted: FittedModel) -> Score | None:
    summary = fitted.summary
    return summary.scores.validation or (summary.estimate and summary.estimate.score)


def trial(kind: Kind, learn: Callable[[Table], FittedModel], seed: int) -> list[float]:
    """The score shown, the fresh one, and the coverage in each fifth of the first input."""
    x, y = kind.draw(np.random.default_rng([kind.rows, seed]), kind.rows)
    fitted = learn(table_of(x[:, : kind.rows], y[: kind.rows]))
    encoding, fresh = fitted.model.encoding, table_of(x[:, kind.rows :], y[kind.rows :])
    inputs, label = features(encoding.inputs, fresh), features(encoding.targets, fresh)
    both = shown(fitted), score(fitted.predict(inputs), label, encoding.task)
    coverage = [np.nan] * 5
    if bounds := fitted.bounds(inputs):
        inside = ((bounds[0] <= label) & (label <= bounds[1]))[np.argsort(inputs[:, 0])]
        coverage = [fifth.mean() for fifth in np.array_split(inside, 5)]
    return [*(getattr(one, kind.measure, None) or np.nan for one in both), *coverage]


def lines(
    learn: Callable[[Table], FittedModel], seeds: int, more_seeds: int
) -> Iterator[list[object]]:
    for kind in KINDS + ERRATIC:
        count = more_seeds if kind in ERRATIC else seeds
        trials = np.array([trial(kind, learn, i) for i in range(count)])
        stated, fresh, *coverage = trials.mean(axis=0)
        pooled = np.divide(*np.linalg.norm(trials[:, :2], axis=0))  # of the root mean squares
        fifths = " ".join(f"{one:.0%}" for one in coverage) if np.isfinite(coverage[0]) else "–"
        figures = f"{stated:.3g}", f"{fresh:.3g}", f"{stated / fresh:.2f}", f"{pooled:.2f}"
        yield [kind.name, kind.rows, count, kind.measure, *figures, fifths]


def main(quick: bool) -> None:
    figures = "Shown", "Fresh", "Ratio", "Pooled", "Covered, by fifth"
    header = "Data", "Rows", "Tables", "Measure", *figures
    print_table("Honesty of train", header, lines(api.train, *((2, 6) if quick else (8, 60))))
    fit = partial(api.fit, seconds=1 if quick else 2)
    print_table("Honesty of auto fit", header, lines(fit, *((1, 2) if quick else (4, 20))))
