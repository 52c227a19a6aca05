"""A trained model with its credentials: what it learnt from, how, and how well."""

from dataclasses import dataclass

import numpy as np

from .analysis.baselines import baselines
from .analysis.intervals import margins
from .analysis.scores import Scores, scores
from .arrays import Rows, stretches
from .data.dataset import Dataset
from .data.encoding import Past
from .data.reading.options import ReadOptions
from .model import Model
from .settings import Settings, Value
from .training.history import History, spread_evenly
from .training.state import State


class Selection(Value):
    """Which parts of its table a run used. Rows count from 0, and are written as in "3 7-9 12"."""

    columns: dict[str, int]  # each input's and target's position in the table, by its title
    held_out: str
    left_out: str
    sequence: str  # with lags, the rows in order of time
    checksum: float  # Σ|scaled value| over the rows in use, to tell that a reading is the same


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


class Summary(Value):
    origin: Origin
    settings: Settings
    scores: Scores
    baselines: dict[str, Scores]
    margins: tuple[float, ...]  # the 90% interval is the prediction ± this, for each target
    updates: int
    epochs: int
    curve: tuple[tuple[int, float, float | None], ...]  # update, training loss, held-out loss
    start: str = ""  # where the weights came from, unless from the seed's random start


@dataclass(frozen=True, eq=False)
class Result:
    """What is exported. The data and the whole history are at hand only where it was trained."""

    model: Model
    summary: Summary
    dataset: Dataset | None = None
    history: History | None = None


def result_of(dataset: Dataset, state: State, history: History, start: str = "") -> Result:
    model = Model(state.network, state.theta, dataset.encoding)
    points = history.points
    curve = [points[i] for i in spread_evenly(np.array([point[0] for point in points]), 200)]
    summary = Summary(
        _origin(dataset),
        Settings(dataset.settings, state.network.layers, state.training),
        scores(model, dataset),
        {key: scores(baseline, dataset) for key, baseline in baselines(dataset).items()},
        margins(model, dataset) or state.margins,
        state.update,
        state.epoch,
        tuple((int(u), train, held if np.isfinite(held) else None) for u, train, held in curve),
        start,
    )
    return Result(model, summary, dataset, history)


def _origin(dataset: Dataset) -> Origin:
    table = dataset.table
    return Origin(
        table.name,
        table.digest,
        table.rows,
        len(dataset.train),
        len(dataset.held),
        _selection(dataset),
        tuple(str(note) for note in (*table.notes, *dataset.notes)),
        table.read_options,
    )


def _selection(dataset: Dataset) -> Selection:
    table, encoding, used = dataset.table, dataset.encoding, dataset.used
    columns = {one.title: one.position(table) or 0 for one in encoding.inputs + encoding.targets}
    left_out = np.setdiff1d(np.arange(table.rows), used, assume_unique=True)
    sequence = Past(table, encoding.time).order if encoding.lags else used[:0]
    blocks = (dataset.scale(used[start : start + 2**14]) for start in range(0, len(used), 2**14))
    checksum = float(sum(np.abs(x[:, :-1]).sum() + np.abs(y).sum() for x, y in blocks))
    held_out = np.sort(dataset.held)
    return Selection(columns, _runs(held_out), _runs(left_out), _runs(sequence), checksum)


def _runs(rows: Rows) -> str:
    """The rows in their order, with each run of neighbours shortened to its ends."""
    if not len(rows):
        return ""
    firsts, lasts = stretches(rows, 1 if rows[0] < rows[-1] else -1)
    ends = zip(firsts.tolist(), lasts.tolist(), strict=True)
    return " ".join(f"{first}-{last}" if first != last else str(first) for first, last in ends)
