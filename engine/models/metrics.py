"""How well predictions match labels, by the standard definitions and in the data's units."""

import numpy as np

from ..arrays import Array, Rows, sample
from ..data.dataset import Dataset
from ..settings import Task, Value
from ..text import Message, number
from .model import Model

MEASURES: dict[Task, dict[str, Message]] = {
    "regression": {"rmse": Message("RMSE"), "mae": Message("MAE"), "r2": Message("R²")},
    "classification": {"accuracy": Message("Accuracy"), "log_loss": Message("Log loss")},
}


class Score(Value, omit_defaults=True):
    """RMSE, MAE and R² for regression; accuracy and log loss for classes.

    With several targets, RMSE and MAE pool all their errors and R² is the mean of theirs.
    """

    rows: int
    rmse: float | None = None
    mae: float | None = None
    r2: float | None = None  # None too where the labels do not vary
    accuracy: float | None = None
    log_loss: float | None = None
    targets: "tuple[Score, ...]" = ()  # each on its own, if there are several

    @property
    def error(self) -> float:
        """The one number to rank by: lower is better."""
        error = self.log_loss if self.rmse is None else self.rmse
        return np.inf if error is None else error


class Scores(Value):
    train: Score
    validation: Score | None


def score(prediction: Array, label: Array, task: Task) -> Score:
    """Both are (rows, outputs); for classes, probabilities and one-hot labels."""
    with np.errstate(all="ignore"):
        if task == "classification":
            right = prediction.argmax(axis=1) == label.argmax(axis=1)
            chance = (prediction * label).sum(axis=1).clip(1e-15)
            log_loss = _finite(0.0 - np.log(chance).mean())
            return Score(len(label), accuracy=float(right.mean()), log_loss=log_loss)
        error = prediction - label
        squared = np.square(error).mean(axis=0)
        columns = range(label.shape[1] if label.shape[1] > 1 else 0)
        return Score(
            len(label),
            rmse=_finite(np.sqrt(squared.mean())),
            mae=_finite(np.abs(error).mean()),
            r2=_finite(np.mean(1 - squared / label.var(axis=0))),
            targets=tuple(score(prediction[:, [i]], label[:, [i]], task) for i in columns),
        )


def scores(model: Model, dataset: Dataset, limit: int | None = None) -> Scores:
    """On all the training and held-out rows, or on a fixed sample of `limit` of each."""

    def on(rows: Rows) -> Score:
        rows = sample(rows, limit or len(rows))
        return score(model.predict(dataset.x[rows]), dataset.y[rows], dataset.encoding.task)

    return Scores(on(dataset.train), on(dataset.held) if len(dataset.held) else None)


def figure(score: Score | None, measure: str) -> str:
    """One of MEASURES, spelled for reading."""
    value = getattr(score, measure, None)
    if value is None:
        return "–"
    if measure == "accuracy":
        return f"{value:.1%}"
    return f"{value:.4f}".replace("-", "−") if measure == "r2" and value > -100 else number(value)


def affordable_rows(model: Model, work: float, most: int = 10**9) -> int:
    """How many rows the model can predict for about `work` multiplications."""
    return int(min(max(work / model.function.cost, 100), most))


def confusion(prediction: Array, label: Array) -> Array:
    """Counts of rows, shaped (labelled class, predicted class)."""
    classes = label.shape[1]
    cells = label.argmax(axis=1) * classes + prediction.argmax(axis=1)
    return np.bincount(cells, minlength=classes**2).reshape(classes, classes)


def _finite(value: float) -> float | None:
    return float(value) if np.isfinite(value) else None


def precision_and_recall(counts: Array) -> tuple[Array, Array]:
    """For each class of a confusion matrix. NaN where it is never predicted, or never occurs."""
    with np.errstate(invalid="ignore"):
        return counts.diagonal() / counts.sum(axis=0), counts.diagonal() / counts.sum(axis=1)
