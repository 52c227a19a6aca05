"""Simple models to beat: a constant, the linear model, and a series' last value or season."""

from weakref import WeakKeyDictionary

import numpy as np
from msgspec.structs import replace

from ..arrays import Array, Rows, sample
from ..data.dataset import Dataset
from ..data.encoding import Encoding, Scaling, placed
from ..models.fitted import Estimate
from ..models.intervals import prediction_interval
from ..models.linear import least_squares, logistic_regression
from ..models.metrics import MEASURES, Score, Scores, figure, scores
from ..models.model import Model
from ..models.network import Network
from ..settings import TrainingSettings
from ..text import Message, UserError, first_few
from ..training.losses import loss_function, loss_unit
from ..training.objective import row_weights
from ..training.run import RunRecord
from .inspection import relatedness

MOST_INPUTS = 2000  # of the linear model, whose cost grows with their cube
LABEL_RIDGE = 1e-5  # a category's inputs sum to 1, which alone leaves their weights undecided
MARGIN = 1.02  # a baseline that is only this much better has merely found the same function
NAMES = {
    "mean": Message("Mean"),
    "commonest": Message("Commonest class"),
    "linear": Message("Linear model"),
    "last": Message("Last value"),
    "season": Message("Last season"),
}
_KNOWN: WeakKeyDictionary[Dataset, dict[str, Model]] = WeakKeyDictionary()


def baselines(dataset: Dataset) -> dict[str, Model]:
    """Those that apply, keyed as in NAMES. Each is a model without a hidden layer."""
    if dataset not in _KNOWN:
        encoding = dataset.encoding
        none = Scaling.none(encoding.features), Scaling.none(encoding.outputs)
        raw = Encoding(encoding.task, encoding.inputs, encoding.targets, encoding.fill, *none)
        raw = replace(raw, threshold=encoding.threshold)
        _KNOWN[dataset] = {
            key: Model(Network.of((), raw), matrix.ravel(), raw)
            for key, matrix in _raw_matrices(dataset).items()
        } | {"linear": Model(Network.of((), encoding), _linear(dataset).ravel(), encoding)}
    return _KNOWN[dataset]


def _raw_matrices(dataset: Dataset) -> dict[str, Array]:
    encoding = dataset.encoding
    constant = np.zeros((encoding.outputs, dataset.x.shape[1] + 1))
    mean = np.average(dataset.y[dataset.train], 0, _weights(dataset, dataset.train))
    if encoding.task == "classification":
        constant[:, -1] = np.log(mean.clip(1e-9))
        return {"commonest": constant}
    season = encoding.timeline.season if encoding.timeline else 0
    repeats = {"last": _repeating(encoding, 1), "season": _repeating(encoding, season or -1)}
    constant[:, -1] = mean
    return {"mean": constant} | {key: one for key, one in repeats.items() if one.any()}


def _repeating(encoding: Encoding, lag: int) -> Array:
    """[W | b] that gives each target's value so many steps back, if that is an input."""
    matrix = np.zeros((encoding.outputs, encoding.features + 1))
    for variable, place in placed(encoding.inputs):
        for i, target in enumerate(encoding.targets):
            matrix[i, place] = variable.key == target.key and variable.lag == lag
    return matrix


def _linear(dataset: Dataset) -> Array:
    """[W | b] on scaled data, fitted to as many rows and inputs as a few seconds allow."""
    classify, outputs = dataset.encoding.task == "classification", dataset.y.shape[1]
    width = dataset.encoding.width + 1
    limit = 2e6 / (width + outputs) / 4 if classify else 1e9 / width**2
    rows = sample(dataset.train, int(min(max(limit, 3000), 200_000)))
    x, y = dataset.scale(rows)
    most = min(MOST_INPUTS, 10**8 // (len(x) * outputs)) if classify else MOST_INPUTS
    used = _strongest(x[:, :-1], y, most)
    matrix, weights = np.zeros((outputs, width)), _weights(dataset, rows)
    if classify:
        matrix[:, [*used, -1]] = logistic_regression(x[:, used], y, weights)
        return matrix
    encoding, ridge = dataset.encoding, np.zeros(width)
    labelled = [bool(one.categories) for one in encoding.inputs for _ in range(one.width)]
    ridge[: len(encoding.kept)] = [i < len(labelled) and labelled[i] for i in encoding.kept]
    matrix[:, [*used, -1]] = least_squares(
        x[:, used], y, LABEL_RIDGE * ridge[used], weights=weights
    )
    return matrix


def _weights(dataset: Dataset, rows: Rows) -> Array | None:
    weights = None if dataset.weights is None else dataset.weights[rows]
    return weights / weights.mean() if weights is not None and weights.any() else None


def _strongest(x: Array, y: Array, count: int) -> Rows:
    """The columns of x that are most related to y, in their own order."""
    return np.sort(np.argsort(-relatedness(x, y), kind="stable")[:count])


def held_out_estimate(dataset: Dataset, record: RunRecord) -> Estimate:
    """What is known of a run's error now, to keep when its held-out rows are trained on."""
    if not record.state.update and record.start.source == "seed":
        raise UserError("Train the model first.")
    known = record.present_estimate or Estimate()
    if known.score and known.folds:
        return known
    theirs = {key: scores(one, dataset).validation for key, one in baselines(dataset).items()}
    return Estimate(
        score=scores(record.model, dataset).validation,
        baselines={key: score for key, score in theirs.items() if score},
        interval=prediction_interval(record.model, dataset, known.interval),
        reach=len(dataset.held),
    )


def reach_notes(dataset: Dataset, estimate: Estimate | None) -> list[Message]:
    """How far ahead a score holds, where errors grow with the time since the training rows."""
    if dataset.splitter.kind == "drift" and len(dataset.held):
        return [
            Message(
                "The log drifts, so the score holds for {n:row|rows} after the training rows. "
                "Refit on all rows to predict the next ones.",
                n=len(dataset.held),
            )
        ]
    if dataset.splitter.kind == "drift" and estimate and estimate.reach:
        return [
            Message(
                "The log drifts, so the score holds for the next {n:row|rows}. Later errors may "
                "be larger.",
                n=estimate.reach,
            )
        ]
    return []


def score_warnings(
    encoding: Encoding, own: Scores, theirs: dict[str, Scores], estimate: Estimate | None = None
) -> list[Message]:
    """What a model's scores should not be shown without. `theirs` are the baselines'."""
    warnings = []
    sides = [side for side in (own.train, own.validation) if side]
    never = [
        f"“{name}”"
        for i, name in enumerate(encoding.classes)
        if i in own.train.never_predicted and not any(side.recall[i] for side in sides)
    ]
    if never:
        warnings.append(Message("The model never predicts {names}.", names=first_few(never, 5)))
    held: Score | None = own.validation
    rivals = {key: one.validation for key, one in theirs.items() if one.validation}
    if not held and estimate:
        held, rivals = estimate.score, estimate.baselines
    if held and rivals:
        key = min(rivals, key=lambda key: rivals[key].ranking_error)
        # A moved threshold gives up accuracy on purpose.
        beaten = held.ranking_error > MARGIN * rivals[key].ranking_error
        if beaten and encoding.threshold == 0.5:
            measure = "accuracy" if encoding.classes else "rmse"
            warnings.append(
                Message(
                    "A baseline does better on rows that were not trained on. {name}: {measure} "
                    "{theirs}, against this model's {own}.",
                    name=NAMES[key],
                    measure=MEASURES[encoding.task][measure],
                    theirs=figure(rivals[key], measure),
                    own=figure(held, measure, uncertainty=True),
                )
            )
    return warnings


def mean_loss(model: Model, dataset: Dataset, training: TrainingSettings, rows: Rows) -> float:
    """The loss that training lowers, in the units of its curves."""
    encoding = dataset.encoding
    sides = model.outputs(dataset.x[rows]), dataset.y[rows]
    prediction, label = (encoding.target_scaling.apply(side).T for side in sides)
    loss_of, weights = loss_function(training, encoding), row_weights(dataset)
    own = None if weights is None else weights[None, rows]
    with np.errstate(all="ignore"):
        loss = loss_of(prediction, label, np.empty(label.shape), own)
    return loss * (loss_unit(training, encoding) or 1)
