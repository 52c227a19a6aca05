"""What all candidates share: the rows, the folds, and the loss by which they are compared."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np
from msgspec.structs import replace

from ..arrays import Array, Rows, sample, softmax, standardized
from ..data.dataset import Dataset, prepare
from ..data.encoding import Encoding, Term, Variable, placed, places
from ..data.splits import Fold
from ..models.metrics import Score, score_on
from ..settings import TrainingSettings
from ..text import UserError
from ..training.losses import loss_function
from ..training.objective import row_weights
from .constants import (
    DECADES,
    ENOUGH_TESTS,
    FEW_ROWS,
    FEWEST_ROWS,
    FOLDS,
    FOLDS_OF_FEW,
    MOST_CELLS,
    MOST_ROWS,
    SKEWED,
    SOME_CELLS,
    SOME_ROWS,
)
from .patterns import by_worth

DAY = 86_400  # seconds


class Problem:
    """Candidates may scale the data otherwise. Their *outputs* are compared on this dataset's
    scale: as its scaled targets, or as the logits of its classes."""

    def __init__(self, dataset: Dataset, training: TrainingSettings, limit: float) -> None:
        self.unscaled = not dataset.settings.scale  # then the result has to be, too
        self.dataset = dataset = changed(dataset, scale=True)
        self.training, self.limit = training, limit  # the user's settings, and most parameters
        self.encoding = encoding = dataset.encoding
        self.classes = bool(encoding.classes)
        width = encoding.width + encoding.outputs
        self.rows = sample(dataset.train, min(MOST_ROWS, MOST_CELLS // width))
        self.some = sample(self.rows, min(SOME_ROWS, SOME_CELLS // width))
        self.folds = self._folds()
        self.tested = np.concatenate([fold.test for fold in self.folds] or [self.rows])
        self.baselines: dict[str, Score] = {}  # on the same folds
        self.labels = encoding.target_scaling.apply(dataset.y[self.tested])
        if self.classes:  # so few rows cannot show that a class never occurs
            self.labels += (1 / encoding.outputs - self.labels) / (len(self.tested) + 2)
        weights = row_weights(dataset)
        self._weights = None if weights is None else weights[self.tested]
        self._loss = loss_function(training, encoding)

    def _folds(self) -> list[Fold]:
        if len(self.rows) < FEWEST_ROWS:
            return []
        count = FOLDS_OF_FEW if len(self.rows) < FEW_ROWS else FOLDS
        folds = self.dataset.splitter.folds(self.rows, count, self.training.seed)
        folds = folds[: -(-ENOUGH_TESTS // len(folds[0].test))] if folds else []
        return [Fold(fold.train, sample(fold.test, 2 * len(self.some))) for fold in folds]

    def loss(self, outputs: Array, among: Rows | slice = slice(None)) -> float:
        """The user's loss, of outputs for these of the tested rows."""
        weights = None if self._weights is None else self._weights[None, among]
        with np.errstate(all="ignore"):
            loss = self._loss(outputs.T, self.labels[among].T, np.empty(outputs.T.shape), weights)
        return loss if np.isfinite(loss) else np.inf

    def rescaled(self, outputs: Array, encoding: Encoding) -> Array:
        """From a function with another encoding."""
        if encoding.target_scaling == self.encoding.target_scaling:
            return outputs.astype(float)
        return self.encoding.target_scaling.apply(encoding.target_scaling.undo(outputs))

    def predictions(self, outputs: Array) -> Array:
        return softmax(outputs) if self.classes else self.encoding.target_scaling.undo(outputs)

    def score(self, outputs: Array) -> Score:
        return score_on(self.predictions(outputs), self.dataset, self.tested)

    def calibration(self, outputs: Array, encoding: Encoding) -> tuple[float, float, float]:
        """The least loss, and the factor and the shift on a function's outputs that give it.

        Logits take a factor. A target that was learnt on a log scale of the candidate's own takes
        a shift, since the mean of a logarithm is not the logarithm of the mean.
        """

        def loss(factor: float, shift: float) -> float:
            return self.loss(self.rescaled(factor * outputs + shift, encoding))

        if self.classes:
            factor = float(np.exp(_least(lambda t: loss(np.exp(t), 0), 0.6)))
            return loss(factor, 0), factor, 0.0
        own_scale = encoding.target_scaling != self.encoding.target_scaling
        shift = _least(lambda t: loss(1, t), 0.2) if own_scale else 0.0
        return loss(1, shift), 1.0, shift


def _least(function: Callable[[float], float], step: float) -> float:
    """About where a function with one minimum has it, within two steps of zero."""
    value, place = function(0), 0.0
    for size in step / 2.0 ** np.arange(4):
        value, place = min(
            (value, place), *((function(t), t) for t in (place - size, place + size))
        )
    return float(place)


def constant_outputs(dataset: Dataset, rows: Rows) -> Array:
    mean = dataset.y[rows].mean(axis=0)
    encoding = dataset.encoding
    return np.log(mean.clip(1e-6)) if encoding.classes else encoding.target_scaling.apply(mean)


def changed(dataset: Dataset, terms: tuple[Term, ...] = (), **changes: object) -> Dataset:
    """With other settings, and further terms."""
    settings, known = replace(dataset.settings, **changes), dataset.encoding.terms
    terms = tuple(dict.fromkeys(known + terms))
    if (settings, terms) == (dataset.settings, known):
        return dataset
    return prepare(dataset.table, settings, terms=terms)


def with_fewer_columns(dataset: Dataset, limit: float) -> Dataset:
    """Without the columns that add least to the others, if a linear model needs that."""
    while (dataset.encoding.width + 1) * dataset.encoding.outputs > limit:
        encoding, rows = dataset.encoding, sample(dataset.train, 2000)
        x, y = standardized(encoding.filled(dataset.x[rows])), standardized(dataset.y[rows])
        room, kept = limit // encoding.outputs - 1 - (encoding.width - encoding.features), []
        for i in by_worth(x, y, places(encoding.inputs), limit // encoding.outputs):
            position = encoding.inputs[i].position(dataset.table)
            if position in dataset.settings.inputs and encoding.inputs[i].width <= room:
                kept.append(position)
                room -= encoding.inputs[i].width
        inputs = tuple(i for i in dataset.settings.inputs if i in kept)
        if not inputs or (inputs == dataset.settings.inputs and not encoding.terms):
            raise UserError(
                "No model of this data has as few as {n:parameter|parameters}.", n=limit
            )
        dataset = prepare(dataset.table, replace(dataset.settings, inputs=inputs))
    return dataset


def judged_plainly(dataset: Dataset, chosen: tuple[int, ...]) -> Dataset:
    """Without a log scale for a target that is only skewed, unless the user has `chosen` it.
    Cross-validation in the data's units then decides."""
    y = np.abs(dataset.y[sample(dataset.train, SOME_ROWS)])
    ends = zip(dataset.settings.targets, *np.quantile(y, [0.05, 0.95], axis=0), strict=False)
    narrow = {i for i, low, high in ends if high < DECADES * low and i not in chosen}
    return changed(dataset, log=tuple(i for i in dataset.settings.log if i not in narrow))


def count_columns(variables: Iterable[Variable]) -> int:
    """A category counts once, and so do a column's previous rows."""
    return len({(one.name, one.occurrence) for one in variables})


def other_datasets(problem: Problem) -> Iterator[Dataset]:
    """With the weekday and the season of dates, and with skewed columns on a log scale."""
    dataset, terms = problem.dataset, _calendar_terms(problem)
    inputs, targets = _skewed_columns(problem)
    if dataset.x.size > MOST_CELLS:  # each is a copy
        inputs = set()
    known = set(dataset.settings.log)
    for log in dict.fromkeys(
        tuple(sorted(known | one)) for one in (set(), inputs, inputs | targets)
    ):
        if terms or set(log) != known:
            yield changed(dataset, terms, log=log)


def _skewed_columns(problem: Problem) -> tuple[set[int], set[int]]:
    """The inputs and the targets that a log scale might suit."""
    dataset, encoding = problem.dataset, problem.encoding
    x, y = encoding.filled(dataset.x[problem.some]), dataset.y[problem.some]
    inputs, targets = (
        {
            one.position(dataset.table) or 0
            for one, place in placed(variables)
            if one.kind == "number" and one.low >= 0 and _is_skewed(values[:, place.start])
        }
        for variables, values in ((encoding.inputs, x), (encoding.targets, y))
    )
    # Weights say how large each row's error is in the data's units.
    return inputs - set(dataset.settings.targets), targets if dataset.weights is None else set()


def _is_skewed(values: Array) -> bool:
    unit = values / (values.max() or 1)
    unit -= unit.mean()
    return len(np.unique(values)) > 5 and np.mean(unit**3) > SKEWED * np.mean(unit**2) ** 1.5


def _calendar_terms(problem: Problem) -> tuple[Term, ...]:
    """For each date, the cycles that it goes through more than once, and finely enough to show."""
    terms, inputs = [], problem.encoding.inputs
    for variable, place in placed(inputs):
        if variable.kind != "date":
            continue
        days, name = f"x{place.start + 1}/{DAY}", variable.title
        values = np.nan_to_num(problem.dataset.x[problem.some, place.start]) / DAY
        span = (variable.high - variable.low) / DAY
        if span > 14 and len(np.unique(values // 1 % 7)) > 2:
            for i, day in enumerate(("Thu", "Fri", "Sat", "Sun", "Mon", "Tue", "Wed")):
                terms.append(Term(f"{name}={day}", f"relu(1 - abs(floor({days}) % 7 - {i}))"))
        cycles = [("year", 365.2425)] * (span > 400)
        cycles += [("day", 1)] * (span > 2 and len(np.unique(np.round(values % 1, 2))) > 2)
        for cycle, length in cycles:
            for wave in "sin", "cos":
                terms.append(Term(f"{wave}({name}, {cycle})", f"{wave}(2*pi*{days}/{length})"))
    return tuple(terms)
