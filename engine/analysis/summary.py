"""Summing a run up as a fitted model: its data, its training, its scores and its interval."""

import numpy as np
from msgspec.structs import replace

from ..arrays import Rows, stretches
from ..data.dataset import Dataset
from ..data.reading.options import ReadOptions
from ..models.fitted import Estimate, FittedModel, Origin, Selection, Summary
from ..models.forecast import backtested
from ..models.formula import Formula
from ..models.intervals import FEWEST_ROWS, Interval, ending_with_rows, prediction_interval
from ..models.metrics import scores
from ..models.model import Model
from ..models.novelty import novelty_of
from ..text import without_quotes
from ..training.defaults import users_settings
from ..training.history import MAX_BINS, spread_evenly
from ..training.run import RunRecord
from .baselines import baselines, reach_notes
from .coefficients import coefficients, leave_one_out_interval

CURVE_POINTS = 200


def fitted_model(dataset: Dataset, record: RunRecord) -> FittedModel:
    state, model, estimate = record.state, record.model, record.present_estimate
    function, history = model.function, record.history.until(state.update)
    points = history.points
    thinned = spread_evenly(np.array([point[0] for point in points]), CURVE_POINTS)
    curve = [points[i] for i in thinned]
    summary = Summary(
        _origin(dataset, estimate),
        dataset.settings,
        state.training,
        record.start,
        record.stages_trained,
        state.update,
        state.epoch,
        scores(model, dataset),
        {key: scores(baseline, dataset) for key, baseline in baselines(dataset).items()},
        replace(estimate, interval=None) if estimate and estimate.score else None,
        interval_of(model, dataset, estimate),
        tuple((int(u), train, held if np.isfinite(held) else None) for u, train, held in curve),
        novelty_of(dataset),
        coefficients(dataset, function, model.theta64, state.training.loss)
        if isinstance(function, Formula)
        else None,
    )
    return FittedModel(model, summary, dataset, history.curves(MAX_BINS))


def interval_of(
    model: Model, dataset: Dataset, estimate: Estimate | None, limit: int = 20_000
) -> Interval | None:
    """From the held-out rows. Where they are too few, from what else is known of fresh rows."""
    known, function = estimate or Estimate(), model.function
    interval = known.interval
    if isinstance(function, Formula) and len(dataset.train) and len(dataset.held) < FEWEST_ROWS:
        # Leaving one row out shows neither a log's drift, nor the errors where an input is lacking.
        misled = dataset.splitter.is_log or users_settings(dataset, function) != dataset.settings
        if not (interval and misled):
            interval = leave_one_out_interval(dataset, function, model.theta64) or interval
    interval = prediction_interval(model, dataset, interval, limit, known.even)
    if not interval or known.even or not len(dataset.train):
        return interval
    if dataset.encoding.lags and not interval.reaches:
        return backtested(interval, model, dataset)
    return ending_with_rows(interval, model, dataset)


def _origin(dataset: Dataset, estimate: Estimate | None) -> Origin:
    table = dataset.table
    notes = *map(without_quotes, table.notes), *dataset.notes, *reach_notes(dataset, estimate)
    return Origin(
        table.name,
        table.digest,
        table.rows,
        len(dataset.train),
        len(dataset.held),
        _selection(dataset),
        tuple(map(str, notes)),
        table.read_options,
    )


def _selection(dataset: Dataset) -> Selection:
    table, encoding, used = dataset.table, dataset.encoding, dataset.used
    columns = {one.title: one.position(table) or 0 for one in encoding.inputs + encoding.targets}
    left_out = np.setdiff1d(np.arange(table.rows), used, assume_unique=True)
    sequence = _sequence(dataset) if encoding.lags else ""
    blocks = (dataset.scale(used[start : start + 2**14]) for start in range(0, len(used), 2**14))
    checksum = float(sum(np.abs(x[:, :-1]).sum() + np.abs(y).sum() for x, y in blocks))
    held_out = np.sort(dataset.held)
    plain = _is_plain(dataset, set(columns.values()))
    return Selection(columns, _ranges(held_out), _ranges(left_out), sequence, checksum, plain)


def _is_plain(dataset: Dataset, positions: set[int]) -> bool:
    table, data = dataset.table, dataset.settings
    columns = [table.columns[i] for i in (*positions, data.sigma, data.weights) if i is not None]
    irregular = table.notes or table.overrides not in (None, ReadOptions()) or data.missing_codes
    return not (irregular or (np.diff(table.lines) != 1).any()) and all(
        one.count == table.rows and (one.bare or (one.labels and "".join(one.labels).isascii()))
        for one in columns
    )


def _sequence(dataset: Dataset) -> str:
    past, settings = dataset.past, dataset.settings
    hidden = settings.excluded + settings.outliers if dataset.encoding.timeline else ()
    words = []
    for rows in np.split(np.where(np.isin(past.row, hidden), -1, past.row), past.starts[1:-1]):
        runs = np.split(rows, np.flatnonzero(np.diff(rows < 0)) + 1)
        words.append(" ".join(f"+{len(run)}" if run[0] < 0 else _ranges(run) for run in runs))
    return " / ".join(words)


def _ranges(rows: Rows) -> str:
    """The rows in their order, with each run of neighbours shortened to its ends."""
    if not len(rows):
        return ""
    firsts, lasts = stretches(rows, 1 if rows[0] < rows[-1] else -1)
    ends = zip(firsts.tolist(), lasts.tolist(), strict=True)
    return " ".join(f"{first}-{last}" if first != last else str(first) for first, last in ends)
