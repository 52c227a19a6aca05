"""A trained model with its credentials: what it learnt from, how, and how well."""

from dataclasses import dataclass

import numpy as np

from .analysis.baselines import baselines
from .analysis.intervals import margins
from .analysis.scores import Scores, scores
from .data.dataset import Dataset
from .data.reading.options import ReadOptions
from .model import Model
from .settings import Settings, Value
from .training.history import History, spread_evenly
from .training.state import State


class Origin(Value):
    """The data behind a model. It holds none of the rows, so a model can be passed on freely."""

    name: str
    sha256: str
    rows: int
    train_rows: int
    held_out_rows: int
    notes: tuple[str, ...] = ()
    read_options: ReadOptions | None = None


class Summary(Value):
    origin: Origin
    settings: Settings
    scores: Scores
    baselines: dict[str, Scores]
    margins: tuple[float, ...]  # the 90% interval is the prediction ± this, for each target
    updates: int
    epochs: int
    curve: tuple[tuple[int, float, float | None], ...]  # update, training loss, held-out loss


@dataclass(frozen=True, eq=False)
class Result:
    """What is exported. The data and the whole history are at hand only where it was trained."""

    model: Model
    summary: Summary
    dataset: Dataset | None = None
    history: History | None = None


def result_of(
    dataset: Dataset, state: State, history: History, read_options: ReadOptions | None = None
) -> Result:
    model, table = Model(state.network, state.theta, dataset.encoding), dataset.table
    notes = tuple(str(note) for note in dataset.notes)
    sizes = table.rows, len(dataset.train), len(dataset.held)
    points = history.points
    curve = [points[i] for i in spread_evenly(np.array([point[0] for point in points]), 200)]
    summary = Summary(
        Origin(table.name, table.digest, *sizes, notes, read_options),
        Settings(dataset.settings, state.network.layers, state.training),
        scores(model, dataset),
        {key: scores(baseline, dataset) for key, baseline in baselines(dataset).items()},
        margins(model, dataset) or state.margins,
        state.update,
        state.epoch,
        tuple((int(u), train, held if np.isfinite(held) else None) for u, train, held in curve),
    )
    return Result(model, summary, dataset, history)
