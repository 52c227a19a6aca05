"""What must hold between the parts of a model file, beyond the type of each."""

import re

from ..analysis.scores import Score, Scores
from ..data.encoding import Encoding, Scaling, Variable
from ..data.preparation import LARGEST
from ..data.table import MAX_CATEGORIES, YEAR_1, YEAR_10000
from ..model import Model
from ..result import Selection, Summary
from ..settings import MAX_LAGS, DataSettings
from ..text import UserError
from ..training.losses import loss_function
from ..training.optimizers import optimizer_named

MAX_COUNT = 2**53
_RUN = re.compile(r"[0-9]{1,16}(-[0-9]{1,16})?")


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
    width = sum(variable.width for variable in encoding.inputs)
    require(len(encoding.fill) == width and _are_moderate(encoding.fill), "encoding.fill")
    _check_scaling(encoding.input_scaling, width, "encoding.input_scaling")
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


def _are_moderate(values: tuple[float, ...]) -> bool:
    return all(abs(value) <= 2 * LARGEST for value in values)


def _check_scaling(scaling: Scaling, width: int, part: str) -> None:
    require(len(scaling.centre) == len(scaling.spread) == width, part)
    require(_are_moderate(scaling.centre + scaling.spread), part)
    if min(scaling.spread) <= 0:
        raise UserError("Every spread in “{part}” must be above zero.", part=part)


def check_summary(summary: Summary, model: Model) -> None:
    settings, encoding, origin = summary.settings, model.encoding, summary.origin
    require(settings.layers == model.network.layers, "summary.settings.layers")
    require(_suits(settings.data, encoding, origin.rows), "summary.settings.data")
    loss_function(settings.training, encoding)
    optimizer_named(settings.training.optimizer)
    counts = origin.rows, origin.train_rows, origin.held_out_rows, summary.updates, summary.epochs
    updates = [update for update, _, _ in summary.curve]
    require(all(0 <= count < MAX_COUNT for count in (*counts, *updates)), "summary")
    require(origin.train_rows + origin.held_out_rows <= origin.rows, "summary.origin")
    require(_is_within(origin.selection, encoding, origin.rows), "summary.origin.selection")
    require(updates == sorted(updates), "summary.curve")
    margins, targets = summary.margins, 0 if encoding.classes else len(encoding.targets)
    require(len(margins) in (0, targets) and min(margins, default=0) >= 0, "summary.margins")
    for scores in (summary.scores, *summary.baselines.values()):
        require(_are_possible(scores, len(encoding.targets)), "summary.scores")


def _suits(data: DataSettings, encoding: Encoding, rows: int) -> bool:
    columns = (*data.targets, *data.inputs, *data.categorical, data.group or 0)
    return (
        (data.task, len(data.targets)) == (encoding.task, len(encoding.targets))
        and data.lags == encoding.lags
        and min(columns + tuple(column for column, _ in data.missing_codes)) >= 0
        and all(0 <= row < rows for row in data.excluded)
    )


def _is_within(selection: Selection, encoding: Encoding, rows: int) -> bool:
    runs = f"{selection.held_out} {selection.left_out} {selection.sequence}".split()
    return (
        selection.columns.keys() == {one.title for one in encoding.inputs + encoding.targets}
        and min(selection.columns.values()) >= 0
        and all(_RUN.fullmatch(run) and max(map(int, run.split("-"))) < rows for run in runs)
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
