"""A fitted model: a model, its prediction interval, and the record of how it was made."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from msgspec import field

from ..arrays import Array, read_only
from ..data.dataset import Dataset
from ..data.reading.options import ReadOptions
from ..settings import DataSettings, TrainingSettings, Value
from ..text import Message
from .coefficients import Coefficients
from .graph import Graph
from .intervals import Interval
from .metrics import Score, Scores
from .model import Model
from .novelty import Novelty

SOURCES = {
    "seed": Message("A random start"),
    "edit": Message("Set by hand"),
    "run": Message("An earlier run"),
    "model": Message("A saved model"),
    "autofit": Message("Auto fit"),
}


class Selection(Value):
    """Which parts of its table a run used. Rows count from 0, and are written as in "3 7-9 12"."""

    columns: dict[str, int]  # each input's and target's position in the table, by its title
    held_out: str
    left_out: str
    sequence: str  # with lags, the rows in order of time; +2 is two blank steps, / a new series
    checksum: float  # Σ|scaled value| over the rows in use, to tell that a reading is the same
    plain: bool = False  # every cell of those columns is there, as a bare number or label


class Origin(Value):
    """The data behind a model. It holds none of the rows, so a model can be passed on freely."""

    name: str
    sha256: str
    rows: int
    train_rows: int
    held_out_rows: int
    selection: Selection
    notes: tuple[str, ...] = ()
    read_options: ReadOptions | None = None


class Start(Value, omit_defaults=True):
    """Where a run's first weights came from."""

    source: Literal["seed", "edit", "run", "model", "autofit"] = "seed"  # as in SOURCES
    method: str = ""  # how auto fit trained them, in words
    updates: int = 0  # made by auto fit, over all that it tried
    epochs: int = 0
    asked: DataSettings | None = None  # that the window's auto fit was given, and chose from
    preset: tuple[float, ...] = ()  # θ in the data's units, that a reset goes back to


class Estimate(Value, omit_defaults=True):
    """What is known of a model's error on fresh rows, other than from its own held-out rows."""

    update: int = 0  # it holds for the weights at this update, and for no others
    score: Score | None = None
    baselines: dict[str, Score] = field(default_factory=dict)  # on the same rows
    folds: int = 0  # of the cross-validation; 0 for a held-out score from before a refit
    interval: Interval | None = None
    even: bool = False  # the weights are from a version-1 project, and keep the ± that they had
    reach: int = 0  # the rows that were tested at once: of a drifting log, it holds so far ahead


class Stage(Value):
    """From this update on, until the next stage, this function was trained in this way."""

    update: int
    function: str
    training: TrainingSettings


class Summary(Value):
    origin: Origin
    data: DataSettings
    training: TrainingSettings  # for training on; `stages` says what was used
    start: Start
    stages: tuple[Stage, ...]
    updates: int
    epochs: int
    scores: Scores  # where every row trains by default, `validation` is cross-validated
    baselines: dict[str, Scores]
    estimate: Estimate | None
    interval: Interval | None
    curve: tuple[tuple[int, float, float | None], ...]  # update, training loss, held-out loss
    novelty: Novelty | None = None
    coefficients: Coefficients | None = None  # of a formula

    @property
    def held_out_scores(self) -> Scores:
        """`scores`, less any cross-validated score that stands in for held-out rows."""
        return self.scores if self.origin.held_out_rows else Scores(self.scores.train, None)

    @property
    def margins(self) -> tuple[float, ...]:
        """The typical half-width of each target's interval."""
        return self.interval.margins if self.interval else ()


@dataclass(frozen=True, eq=False)
class LossCurves:
    batches: Array  # (n, 4): the updates done before a bin, and its lowest, highest and mean loss
    points: Array  # (n, 3): update, training loss, held-out loss or NaN

    def __post_init__(self) -> None:
        read_only(self.batches, self.points)


@dataclass(frozen=True, eq=False)
class FittedModel:
    """What `train` and `fit` give, and what is exported."""

    model: Model
    summary: Summary

    # These are at hand only where it was trained.
    dataset: Dataset | None = None
    curves: LossCurves | None = None
    seconds: float = 0.0
    verdict: Message | None = None  # why training stopped, or what auto fit chose

    def predict(self, x: Array) -> Array:
        return self.model.predict(x)

    def bounds(self, x: Array) -> tuple[Array, Array] | None:
        """The ends of the 90% prediction interval, if there is one."""
        interval = self.summary.interval
        return interval.around(self.model.encoding, x, self.predict(x)) if interval else None

    def unusual(self, x: Array) -> Array:
        """True for each row whose combination of inputs is unlike the training rows."""
        novelty = self.summary.novelty
        return novelty.unusual(x) if novelty else np.zeros(len(x), bool)

    def graph(self) -> Graph:
        interval = self.summary.interval
        bounds = interval.operation(self.model.encoding) if interval else None
        return Graph(self.model.graph().operations, bounds)
