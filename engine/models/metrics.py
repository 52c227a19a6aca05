"""How well predictions match labels, by the standard definitions and in the data's units."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from msgspec import field
from msgspec.structs import replace

from ..arrays import Array, Rows, sample
from ..data.dataset import Dataset
from ..data.encoding import Encoding
from ..settings import Task, Value
from ..text import Message, number
from .model import Model

MEASURES: dict[Task, dict[str, Message]] = {
    "regression": {"rmse": Message("RMSE"), "mae": Message("MAE"), "r2": Message("R²")},
    "classification": {"accuracy": Message("Accuracy"), "log_loss": Message("Log loss")},
}
FURTHER_MEASURES: dict[Task, dict[str, Message]] = {
    "regression": {
        "relative_error": Message("Relative error"),
        "max_error": Message("Largest error"),
    },
    "classification": {"auc": Message("AUC")},
}
CLEAR = 2.0  # standard errors, beyond which a difference is not put down to chance
NOTABLE = 0.01  # of the error: a smaller gain may be steady, but is not worth a star
PARTS = 30
MOST_RANKED = 2_000_000  # probabilities, for an AUC


class Score(Value, omit_defaults=True):
    """The MEASURES and FURTHER_MEASURES of one task. One that is undefined is None.

    With several targets, the errors are pooled and R² is the mean of theirs.
    """

    rows: int
    rmse: float | None = None
    mae: float | None = None
    r2: float | None = None
    accuracy: float | None = None
    log_loss: float | None = None
    targets: "tuple[Score, ...]" = ()  # each on its own, if there are several
    relative_error: float | None = None  # the mean of |error / label|, if labels have one sign
    max_error: float | None = None
    auc: float | None = None  # of more than two classes, the mean of each against the rest
    recall: tuple[float | None, ...] = ()  # of each class
    never_predicted: tuple[int, ...] = ()  # classes that some rows have
    standard_errors: dict[str, float] = field(default_factory=dict)  # by measure
    parts: tuple[float, ...] = ()  # `ranking_error`, shared out among fixed parts of the rows

    @property
    def task(self) -> Task:
        return "regression" if self.accuracy is None else "classification"

    @property
    def error(self) -> float:
        """The one number to rank by: lower is better."""
        error = self.log_loss if self.rmse is None else self.rmse
        return np.inf if error is None else error

    @property
    def ranking_error(self) -> float:
        """By the measure that is shown first: lower is better."""
        return self.error if self.accuracy is None else 1 - self.accuracy

    def clearly_beats(self, other: "Score") -> bool:
        """On the same rows, by more than chance. Part by part, if both have their parts."""
        if self.rows == other.rows and len(self.parts) == len(other.parts) > 1:
            differences = np.subtract(self.parts, other.parts)
            doubt = np.sqrt(len(differences)) * differences.std(ddof=1)
            doubt *= 1 + 1.5 / (len(differences) - 1)  # about as Student's t widens for few parts
        else:
            measure = "rmse" if self.accuracy is None else "accuracy"
            doubt = math.hypot(*(one.standard_errors.get(measure, 0.0) for one in (self, other)))
        gain = other.ranking_error - self.ranking_error
        return bool(gain > max(CLEAR * doubt, NOTABLE * other.ranking_error))


class Scores(Value):
    train: Score
    validation: Score | None


class _Averager:
    """Weighted means over rows, and their standard errors where only groups are independent."""

    def __init__(self, rows: int, weights: Array | None, groups: Rows | None) -> None:
        weights = np.ones(rows) if weights is None or not weights.any() else weights
        self.shares = weights / weights.sum()
        self.groups = np.arange(rows) if groups is None else groups
        self.count = int(self.groups.max(initial=0)) + 1

    def mean(self, values: Array) -> Array:
        return self.shares @ values

    def standard_error(self, influence: Array) -> float:
        """Of a measure that changes as the mean of these values does."""
        sums = np.bincount(self.groups, self.shares * (influence - self.mean(influence)))
        return float(np.sqrt(np.square(sums).sum() * self.count / np.float64(self.count - 1)))

    def parts(self, values: Array) -> Array:
        """They sum to the mean."""
        return np.bincount(self.groups % PARTS, self.shares * values)


def score(
    prediction: Array,
    label: Array,
    task: Task,
    *,
    decided: Rows | None = None,
    weights: Array | None = None,
    groups: Rows | None = None,
    parts: bool = False,
) -> Score:
    """Both are (rows, outputs); for classes, probabilities and one-hot labels, and the likeliest
    class is predicted unless it is `decided`. `groups` number from 0 without gaps."""
    over = _Averager(len(label), weights, groups)
    with np.errstate(all="ignore"):
        if task == "classification":
            decided = prediction.argmax(axis=1) if decided is None else decided
            measures, others, wrong = _of_classes(prediction, label, decided, over)
        else:
            measures, others, wrong = _of_numbers(prediction, label, over)
            others["targets"] = tuple(
                score(prediction[:, [i]], label[:, [i]], task, weights=weights, groups=groups)
                for i in range(label.shape[1] if label.shape[1] > 1 else 0)
            )
        errors = {name: over.standard_error(rows) for name, (_, rows) in measures.items()}
    if "accuracy" in errors:  # a few rows that are all right do not prove a model perfect
        errors["accuracy"] = max(errors["accuracy"], 1 / (over.count + 2))
    if parts and np.isfinite(wrong).all():
        others["parts"] = tuple(over.parts(wrong).tolist())
    others |= {name: _finite(value) for name, (value, _) in measures.items()}
    others["standard_errors"] = {name: one for name, one in errors.items() if np.isfinite(one)}
    return Score(len(label), **others)


# Each measure with its influence by row, the other fields, and each row's `ranking_error`.
_Measured = tuple[dict[str, tuple[Any, Array]], dict[str, Any], Array]


def _of_numbers(prediction: Array, label: Array, over: _Averager) -> _Measured:
    error = np.abs(prediction - label)
    squares, spreads = np.square(error), np.square(label - over.mean(label))
    square, size = squares.mean(axis=1), error.mean(axis=1)
    rmse = np.sqrt(over.mean(square))
    variance = np.where(np.ptp(label, axis=0) > 0, over.mean(spreads), np.nan)
    left = over.mean(squares) / variance
    measures = {
        "rmse": (rmse, square / (2 * rmse or 1)),
        "mae": (over.mean(size), size),
        "r2": (1 - left.mean(), ((squares - left * spreads) / variance).mean(axis=1)),
    }
    if ((label > 0).all(axis=0) | (label < 0).all(axis=0)).all():
        relative = (error / np.abs(label)).mean(axis=1)
        measures["relative_error"] = over.mean(relative), relative
    own = measures["rmse"][1] + rmse / 2  # their mean is the RMSE, and they vary as it would
    return measures, {"max_error": _finite(error[over.shares > 0].max())}, own


def _of_classes(prediction: Array, label: Array, decided: Rows, over: _Averager) -> _Measured:
    actual, classes = label.argmax(axis=1), label.shape[1]
    right = (decided == actual).astype(float)
    surprise = 0.0 - np.log((prediction * label).sum(axis=1).clip(1e-15))
    present = np.bincount(actual, over.shares, classes)
    measures = {
        "accuracy": (np.average(right, weights=over.shares), right),
        "log_loss": (over.mean(surprise), surprise),
    }
    if len(ranked := np.flatnonzero(present)) > 1 and np.isfinite(prediction).all():
        ranked = ranked[1:] if classes == 2 else sample(ranked, MOST_RANKED // len(label) + 1)
        areas = [_area(prediction[:, i], actual == i, over.shares) for i in ranked]
        measures["auc"] = np.mean([a for a, _ in areas]), np.mean([r for _, r in areas], axis=0)
    never = (present > 0) & (np.bincount(decided, minlength=classes) == 0)
    others = {
        "recall": tuple(map(_finite, np.bincount(actual, over.shares * right, classes) / present)),
        "never_predicted": tuple(np.flatnonzero(never).tolist()),
    }
    return measures, others, 1 - right


def _area(chance: Array, positive: Array, shares: Array) -> tuple[float, Array]:
    """The area under the ROC curve, and each row's influence on it, as in DeLong's method."""
    _, level = np.unique(chance, return_inverse=True)
    ones, zeros = (np.bincount(level, shares * side) for side in (positive, ~positive))
    beats = (np.cumsum(zeros) - zeros / 2) / zeros.sum()
    beaten = 1 - (np.cumsum(ones) - ones / 2) / ones.sum()
    area = float(ones @ beats / ones.sum())
    influences = (beats[level] - area) / ones.sum(), (beaten[level] - area) / zeros.sum()
    return area, np.where(positive, *influences)


def score_on(prediction: Array, dataset: Dataset, rows: Rows, *, parts: bool = False) -> Score:
    """Of predictions for these rows, with the dataset's threshold, weights and groups."""
    encoding = dataset.encoding
    found = score(
        prediction,
        dataset.y[rows],
        encoding.task,
        decided=encoding.decide(prediction) if encoding.classes else None,
        weights=None if dataset.weights is None else dataset.weights[rows],
        groups=dataset.splitter.groups_of(rows),
        parts=parts,
    )
    errors = found.standard_errors
    if not (dataset.splitter.is_log and found.rmse and errors.get("rmse")):
        return found
    # Even whole stretches of a log may share their errors.
    independent = dataset.splitter.independent(rows, prediction - dataset.y[rows])
    factor = max(found.rmse / math.sqrt(2 * independent) / errors["rmse"], 1.0)
    return replace(found, standard_errors={name: factor * one for name, one in errors.items()})


def scores(
    model: Model, dataset: Dataset, limit: int | None = None, *, parts: bool = False
) -> Scores:
    """On all the training and held-out rows, or on a fixed sample of `limit` of each."""

    def on(rows: Rows, parts: bool) -> Score:
        rows = sample(rows, limit or len(rows))
        return score_on(model.predict(dataset.x[rows]), dataset, rows, parts=parts)

    return Scores(on(dataset.train, False), on(dataset.held, parts) if len(dataset.held) else None)


def figure(score: Score | None, measure: str, *, uncertainty: bool = False) -> str:
    """One of the measures, spelled for reading, and if asked with ± its standard error."""
    value = getattr(score, measure, None)
    if score is None or value is None:
        return "–"
    spell: Callable[[float, int], str] = number
    if measure in ("accuracy", "relative_error"):
        spell = _percentage
    elif measure in ("r2", "auc") and value > -100:
        spell = _decimals
    error = score.standard_errors.get(measure) if uncertainty else None
    if error is None or (error and spell(error, 2) == spell(0, 2)):  # too small to show
        return spell(value, 4)
    return f"{spell(value, 4)} ± {spell(error, 2)}"


def _percentage(value: float, _: int) -> str:
    return f"{value:.1%}" if not value or 0.001 <= value < 100 else f"{number(100 * value, 2)}%"


def _decimals(value: float, _: int) -> str:
    return f"{value:.4f}".replace("-", "−")


def affordable_rows(model: Model, work: float, most: int = 10**9) -> int:
    """How many rows the model can predict for about `work` multiplications."""
    return int(min(max(work / model.function.cost, 100), most))


def confusion(prediction: Array, label: Array, encoding: Encoding | None = None) -> Array:
    """Counts of rows, shaped (labelled class, predicted class), at the encoding's threshold."""
    classes = label.shape[1]
    decided = encoding.decide(prediction) if encoding else prediction.argmax(axis=1)
    cells = label.argmax(axis=1) * classes + decided
    return np.bincount(cells, minlength=classes**2).reshape(classes, classes)


def precision_and_recall(counts: Array) -> tuple[Array, Array]:
    """For each class of a confusion matrix. NaN where it is never predicted, or never occurs."""
    with np.errstate(invalid="ignore"):
        return counts.diagonal() / counts.sum(axis=0), counts.diagonal() / counts.sum(axis=1)


def roc_curve(chance: Array, positive: Array) -> tuple[Array, Array, Array]:
    """The false and true positive rates from (0, 0) to (1, 1), and for each point a threshold
    that gives it, halfway between two of the probabilities. A rate without any rows is NaN."""
    levels, level = np.unique(-chance, return_inverse=True)
    positive = positive.astype(bool)
    false, true = (np.r_[0, np.bincount(level, side).cumsum()] for side in (~positive, positive))
    with np.errstate(invalid="ignore"):
        return false / false[-1], true / true[-1], np.r_[1, -(levels[1:] + levels[:-1]) / 2, 0]


def _finite(value: float) -> float | None:
    return float(value) if np.isfinite(value) else None
