"""What must hold between the parts of a stored model, beyond the type of each."""

import re

from ..arrays import LARGEST
from ..data.encoding import Encoding, Scaling, Timeline, Variable
from ..data.series import WEEK
from ..data.table import DAY, MAX_CATEGORIES, YEAR_1, YEAR_10000
from ..models.fitted import Estimate, Selection, Stage, Start, Summary
from ..models.function import Function
from ..models.intervals import Band, Interval
from ..models.metrics import Score, Scores
from ..models.model import Model
from ..models.noise import MAX_RAMPS
from ..models.novelty import AXES, CLUSTERS, Novelty
from ..settings import MAX_LAGS, MAX_STEPS, DataSettings, TrainingSettings
from ..text import UserError
from ..training.losses import loss_function
from ..training.optimizers import optimizer_named

MAX_COUNT = 2**53
MAX_RISE = 100  # in the logarithm of a band's width
_RUN = re.compile(r"[0-9]{1,16}(-[0-9]{1,16})?")
_BREAK = re.compile(r"/|\+[0-9]{1,5}")


def require(condition: bool, part: str) -> None:
    if not condition:
        raise UserError("Its “{part}” does not fit the rest of the model.", part=part)


def check_encoding(encoding: Encoding) -> None:
    require(bool(encoding.inputs) and all(map(_is_sound, encoding.inputs)), "encoding.inputs")
    targets, time = encoding.targets, encoding.time
    if encoding.task == "classification":
        suitable = len(targets) == 1 and len(targets[0].categories) > 1
    else:
        suitable = bool(targets) and all(not t.categories and t.low < t.high for t in targets)
    require(suitable and all(_is_sound(t) and not t.lag for t in targets), "encoding.targets")
    require(time is None or _is_sound(time), "encoding.time")
    require(not encoding.timeline or _is_timeline(encoding.timeline, time), "encoding.timeline")
    width = sum(variable.width for variable in encoding.inputs)
    require(len(encoding.fill) == width and _are_moderate(encoding.fill), "encoding.fill")
    require(all(0 <= i < width for i in encoding.indicators + encoding.dropped), "encoding")
    require(
        0 <= encoding.threshold <= 1 and bool(encoding.terms or not encoding.dropped), "encoding"
    )
    for term in encoding.terms:
        term.tree(width)
    _check_scaling(
        encoding.input_scaling, len(encoding.kept) + len(encoding.terms), "encoding.input_scaling"
    )
    outputs = sum(target.width for target in targets)
    _check_scaling(encoding.target_scaling, outputs, "encoding.target_scaling")
    if encoding.classes:
        require(encoding.target_scaling == Scaling.none(outputs), "encoding.target_scaling")


def _is_sound(variable: Variable) -> bool:
    labels, low, high = variable.categories, variable.low, variable.high
    return (
        variable.kind in (("category",) if labels else ("number", "date"))
        and len(set(labels)) == len(labels) <= MAX_CATEGORIES
        and 0 <= variable.occurrence < MAX_COUNT
        and 0 <= variable.lag <= MAX_LAGS
        and -LARGEST <= low <= high <= LARGEST
        and (variable.kind != "date" or YEAR_1 <= low <= high < YEAR_10000)
    )


def _is_timeline(timeline: Timeline, time: Variable | None) -> bool:
    step, phases, parts = timeline.step, timeline.phases, dict(timeline.parts)
    is_date = bool(time and (parts or time.kind == "date"))
    return (
        (not step or (bool(time) and 1 / LARGEST <= step <= LARGEST))
        and 0 <= timeline.season <= MAX_LAGS
        and (
            not parts or bool(time and (time.kind == "date" or parts.keys() & {"month", "quarter"}))
        )
        and (not timeline.months or (is_date and 1 <= step <= MAX_STEPS))
        and (
            not phases or (is_date and 1 <= step <= DAY and 0 <= min(phases) <= max(phases) < WEEK)
        )
        and all(0 <= one.occurrence < MAX_COUNT for one in (*timeline.series, *parts.values()))
    )


def _are_moderate(values: tuple[float, ...]) -> bool:
    return all(abs(value) <= 2 * LARGEST for value in values)


def _check_scaling(scaling: Scaling, width: int, part: str) -> None:
    require(len(scaling.centre) == len(scaling.spread) == width, part)
    widths = scaling.linear_width
    require(len(widths) in (0, width) and min(widths, default=0) >= 0, part)
    require(_are_moderate(scaling.centre + scaling.spread + widths), part)
    if min(scaling.spread) <= 0:
        raise UserError("Every spread in “{part}” must be above zero.", part=part)


def check_function(function: Function, encoding: Encoding) -> None:
    require(function == function.adapted_to(encoding), "function")


def check_record(
    start: Start, stages: tuple[Stage, ...], estimate: Estimate | None, encoding: Encoding
) -> None:
    _check_interval(estimate.interval if estimate else None, encoding, "estimate")
    counts = start.updates, start.epochs, *(stage.update for stage in stages)
    require(all(0 <= count < MAX_COUNT for count in counts), "stages")
    require(_are_moderate(start.preset), "start.preset")
    for training in {stage.training for stage in stages}:
        check_training(training, encoding)


def check_training(training: TrainingSettings, encoding: Encoding) -> None:
    loss_function(training, encoding)
    optimizer_named(training.optimizer)


def _check_interval(interval: Interval | None, encoding: Encoding, part: str) -> None:
    if interval:
        targets = 0 if encoding.classes else len(encoding.targets)
        require(len(interval.margins) == targets > 0 and min(interval.margins) >= 0, part)
        require(_are_moderate(interval.margins) and len(interval.bands) in (0, targets), part)
        require(all(_is_band(band, encoding.features + targets) for band in interval.bands), part)
        for reaches in interval.reaches:
            require(len(reaches) == targets and 0 <= min(reaches) <= max(reaches) <= LARGEST, part)
        require(all(0 <= i < encoding.features for i in interval.timing), part)


def _is_band(band: Band, sources: int) -> bool:
    narrowest, widest = band.extremes
    return (
        0 <= min(band.below, band.above) <= max(band.below, band.above) <= 4 * LARGEST
        and -MAX_RISE <= narrowest <= widest <= MAX_RISE
        and (band.floor, band.ceiling) in ((None, None), (0, None), (0, 1), (0, 100))
        and len(band.ramps) <= 3 * MAX_RAMPS
        and all(
            0 <= ramp.source < sources
            and _are_moderate((ramp.start, ramp.end))
            and ramp.end - ramp.start >= 1 / LARGEST
            and abs(ramp.rise) <= MAX_RISE
            for ramp in band.ramps
        )
    )


def _check_novelty(novelty: Novelty, encoding: Encoding, part: str) -> None:
    features, size, clusters = novelty.features, len(novelty.axes), novelty.clusters
    require(bool(features) and all(0 <= i < encoding.features for i in features), part)
    _check_scaling(novelty.scaling, len(features), part)
    require(0 < size <= AXES and 0 < len(clusters) <= CLUSTERS and novelty.limit >= 1, part)
    vectors = [(axis, len(features)) for axis in novelty.axes]
    for one in clusters:
        vectors += [((*one.centre, one.offset), size + 1), (one.whitening, size * (size + 1) // 2)]
    require(all(len(v) == length and max(map(abs, v)) < 1e9 for v, length in vectors), part)


def check_summary(summary: Summary, model: Model) -> None:
    encoding, origin = model.encoding, summary.origin
    require(_suits(summary.data, encoding, origin.rows), "summary.data")
    check_training(summary.training, encoding)
    check_record(summary.start, summary.stages, summary.estimate, encoding)
    counts = origin.rows, origin.train_rows, origin.held_out_rows, summary.updates, summary.epochs
    updates = [update for update, _, _ in summary.curve]
    require(all(0 <= count < MAX_COUNT for count in (*counts, *updates)), "summary")
    require(origin.train_rows + origin.held_out_rows <= origin.rows, "summary.origin")
    require(_is_within(origin.selection, encoding, origin.rows), "summary.origin.selection")
    require(updates == sorted(updates), "summary.curve")
    _check_interval(summary.interval, encoding, "summary.interval")
    if summary.novelty:
        _check_novelty(summary.novelty, encoding, "summary.novelty")
    for scores in (summary.scores, *summary.baselines.values()):
        require(_are_possible(scores, len(encoding.targets)), "summary.scores")


def _suits(data: DataSettings, encoding: Encoding, rows: int) -> bool:
    return (
        (data.task, len(data.targets)) == (encoding.task, len(encoding.targets))
        and data.lags == encoding.lags
        and YEAR_1 <= (data.after or 0) < YEAR_10000
        and min(data.columns) >= 0
        and all(0 <= row < rows for row in data.excluded)
    )


def _is_within(selection: Selection, encoding: Encoding, rows: int) -> bool:
    runs = f"{selection.held_out} {selection.left_out}".split()
    runs += [run for run in selection.sequence.split() if not _BREAK.fullmatch(run)]
    return (
        selection.columns.keys() == {one.title for one in encoding.inputs + encoding.targets}
        and min(selection.columns.values()) >= 0
        and all(map(_RUN.fullmatch, runs))
        and max(map(int, " ".join(runs).replace("-", " ").split()), default=-1) < rows
    )


def _are_possible(scores: Scores, targets: int) -> bool:
    def is_possible(score: Score) -> bool:
        errors = score.rmse, score.mae, score.log_loss, score.accuracy, score.rows
        shares = score.r2, score.accuracy
        return all((one or 0) >= 0 for one in errors) and all((one or 0) <= 1 for one in shares)

    return all(
        len(side.targets) == (targets if targets > 1 else 0)
        and all(map(is_possible, (side, *side.targets)))
        for side in (scores.train, scores.validation)
        if side
    )
