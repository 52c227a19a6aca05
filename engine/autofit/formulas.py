"""The formulas that auto fit tries: the named curves, and for several inputs a power law and a
polynomial of a few terms."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np
from msgspec.structs import replace

from ..analysis.coefficients import is_confounded
from ..arrays import Array, Rows, sample, standardized
from ..data.dataset import Dataset, prepare
from ..data.expressions import quoted
from ..data.splits import Fold
from ..models.curves import Curve, curves
from ..models.formula import Formula
from ..models.formula_setup import formula_for, formula_settings
from ..models.linear import least_squares
from ..models.model import Model
from ..text import Message, UserError
from ..training.multistart import QUICK, Steps, searching
from ..training.separable import NUMBERS, LeastSquares

MOST_INPUTS, MOST_GROUPS, MOST_TERMS = 12, 6, 8
LEAST_COMPLETE = 0.9  # the share of the rows that must have every input
ROWS = QUICK.last_rows


@dataclass(frozen=True, eq=False)
class FormulaFit:
    title: Message
    dataset: Dataset  # the same table, split and inputs, but unscaled
    formula: Formula  # its `start` is the fit
    predictions: Array  # (rows of the table, 1), out of fold; NaN in rows that no fold tests

    @property
    def theta(self) -> Array:
        return np.array(self.formula.start) / self.formula.unit

    @property
    def model(self) -> Model:
        return Model(self.formula, self.theta, self.dataset.encoding)

    def finished(self) -> Formula:
        """With its `start` carried on to full precision, on all the training rows."""
        rows = sample(self.dataset.train, NUMBERS // len(self.formula.tape))
        problem = LeastSquares.of(self.dataset, self.formula, rows)
        with np.errstate(all="ignore"):
            ends, _ = problem.descend(np.array([self.formula.start]), 50, 1e-13)
        return replace(self.formula, start=tuple(ends[0].tolist()))


def formula_candidates(
    dataset: Dataset, folds: Sequence[Fold], max_parameters: float = math.inf
) -> Iterator[FormulaFit | None]:
    """Fit each formula that can apply, yielding None every few milliseconds in between.

    `folds` are rows of the table, such as `dataset.folds(5)` or `[Fold(train, held)]`. Each formula
    is refitted on every fold's training rows. Score `fit.predictions[fold.test]` against
    `dataset.y[fold.test]`, both in the data's units, as for any other candidate.

    Fits see at most 2,000 rows, so the work is bounded. For the one that is chosen, the model is
    `initial_state(fit.dataset, fit.finished(), training)`, with the optimiser "lm".

    One number and one category of a few labels give a curve for each label. Nothing is yielded
    for classes, several targets, a series, or other categories.
    """
    encoding, table = dataset.encoding, dataset.table
    numbers = [one for one in encoding.inputs if not one.categories]
    groups = [one for one in encoding.inputs if one.categories]
    if encoding.classes or encoding.outputs > 1 or encoding.lags:
        return
    is_grouped = len(groups) == len(numbers) == 1 and groups[0].width <= MOST_GROUPS
    if not (is_grouped or (not groups and len(numbers) <= MOST_INPUTS)):
        return
    positions = [table.columns.index(one.column(table)) for one in numbers + groups]
    by = positions.pop() if groups else None
    settings = formula_settings(table, dataset.settings, positions, by)
    if np.isin(dataset.train, settings.excluded, invert=True).mean() < LEAST_COMPLETE:
        return
    own = prepare(table, settings)
    usable = np.isin(np.arange(table.rows), own.used)
    folds = [Fold(sample(one.train[usable[one.train]], ROWS), one.test) for one in folds]
    most = min([max_parameters, len(own.train) / 2, *(len(one.train) - 1 for one in folds)])
    yield None
    if len(numbers) > 1:
        trials = [_power_law(own, folds, most), _polynomial(own, folds, most)]
    else:
        trials = [_curve(own, one, folds, most) for one in curves().values() if one.automatic]
    for trial in trials:
        try:
            fit = yield from trial
        except UserError:  # it is undefined in some row
            continue
        if fit and all(np.isfinite(fit.predictions[one.test]).all() for one in folds):
            yield fit


def _curve(
    dataset: Dataset, curve: Curve, folds: list[Fold], most: float
) -> Steps[FormulaFit | None]:
    rows = sample(dataset.train, ROWS)
    ranks = [one[rows, 0].argsort().argsort() for one in (dataset.x, dataset.y)]
    if curve.trend * np.cov(*ranks)[0, 1] < 0:
        return None
    formula = formula_for(dataset, curve)
    if formula.parameters > most:
        return None
    formula = yield from searching(dataset, formula, QUICK)
    # It may have turned into a simpler curve, as the far tail of a sigmoid is an exponential.
    # Its parameters then mean nothing, and folds cannot move them, which flatters its score.
    if is_confounded(dataset, formula, rows):
        return None
    return FormulaFit(curve.name, dataset, formula, _out_of_fold(dataset, formula, folds))


def _out_of_fold(dataset: Dataset, formula: Formula, folds: list[Fold]) -> Array:
    """The folds descend side by side, each with no weight on the rows that it leaves out."""
    predictions = np.full((dataset.table.rows, 1), np.nan)
    if not folds:
        return predictions
    counts = np.bincount(np.concatenate([one.train for one in folds]))  # np.unique holds the GIL
    rows = sample(np.flatnonzero(counts), ROWS)
    problem = LeastSquares.of(dataset, formula, rows)
    root = np.array([np.isin(rows, one.train) for one in folds]) * problem.root
    with np.errstate(all="ignore"):
        ends, _ = problem.descend(np.tile(formula.start, (len(folds), 1)), 12, 1e-5, root)
    for fold, values in zip(folds, ends, strict=True):
        model = Model.from_raw(formula, values, dataset.encoding)
        predictions[fold.test] = model.predict(dataset.x[fold.test])
    return predictions


def _power_law(dataset: Dataset, folds: list[Fold], most: float) -> Steps[FormulaFit | None]:
    """A line through the logarithms chooses the inputs, and gives the start."""
    x, y = dataset.x[dataset.used], dataset.y[dataset.used]
    positive, rows = np.flatnonzero(x.min(axis=0) > 0), sample(dataset.train, ROWS)
    rows = rows[dataset.y[rows, 0] * np.sign(y.sum()) > 0]
    if not len(positive) or len(rows) < 0.9 * min(len(dataset.train), ROWS):
        return None
    logs, target = np.log(dataset.x[rows][:, positive]), np.log(np.abs(dataset.y[rows]))
    if not (chosen := _stepwise(logs, target[:, 0], most - 1)):
        return None
    names, letter = dataset.encoding.feature_names, _free_letter(dataset)
    powers = [f"{quoted(names[positive[i]])}^{letter}{n}" for n, i in enumerate(chosen, 1)]
    formula = formula_for(dataset, "*".join([f"{letter}0", *powers]))
    exponents = least_squares(logs[:, chosen], target)[0, :-1].tolist()
    formula = yield from searching(dataset, replace(formula, start=(1.0, *exponents)), QUICK)
    predictions = _out_of_fold(dataset, formula, folds)
    return FormulaFit(Message("Power law"), dataset, formula, predictions)


def _polynomial(dataset: Dataset, folds: list[Fold], most: float) -> Steps[FormulaFit | None]:
    """Each fold chooses its own terms, or its errors would flatter the choice."""
    count, names = dataset.encoding.features, dataset.encoding.feature_names
    degrees, letter = range(1, 4 if count <= 5 else 3), _free_letter(dataset)
    terms = [one for n in degrees for one in combinations_with_replacement(range(count), n)]

    def fit(rows: Rows) -> Formula:
        x = dataset.x[rows] / np.abs(dataset.x[rows]).max(axis=0, initial=1e-100)
        columns = np.column_stack([x[:, list(term)].prod(axis=1) for term in terms])
        text = f"{letter}0"
        for n, i in enumerate(_stepwise(columns, dataset.y[rows, 0], most - 1), 1):
            powers = {quoted(names[j]): terms[i].count(j) for j in terms[i]}
            factors = [name + f"^{power}" * (power > 1) for name, power in powers.items()]
            text += f" + {letter}{n}*" + "*".join(factors)
        return formula_for(dataset, text)

    formula = yield from searching(dataset, fit(sample(dataset.train, ROWS)), QUICK)
    if not formula.variables:
        return None
    predictions = np.full((dataset.table.rows, 1), np.nan)
    for fold in folds:
        own = yield from searching(dataset, fit(fold.train), QUICK)
        predictions[fold.test] = _out_of_fold(dataset, own, [fold])[fold.test]
        yield
    return FormulaFit(Message("Polynomial"), dataset, formula, predictions)


def _free_letter(dataset: Dataset) -> str:
    """What to call the parameters, so that no column has their names."""
    taken = {name.rstrip("0123456789") for name in dataset.encoding.input_names}
    return next(letter for letter in "bcakpqrsuvwzm" if letter not in taken)


def _stepwise(columns: Array, y: Array, most: float) -> list[int]:
    """The few columns with the best extended BIC: add, drop or swap one at a time."""
    rows, count = columns.shape
    both = standardized(np.column_stack([columns, y]))
    gram = both.T @ both / rows + 1e-13 * np.eye(count + 1)
    price, most = (math.log(rows) + 2 * math.log(count)) / rows, min(most, MOST_TERMS)

    def best_addition(chosen: list[int]) -> tuple[float, list[int]]:
        left = gram - gram[:, chosen] @ np.linalg.solve(gram[np.ix_(chosen, chosen)], gram[chosen])
        gains = left[-1, :-1] ** 2 / left.diagonal()[:-1].clip(1e-11)
        gains[chosen] = -1
        return scored([*chosen, int(gains.argmax())] if len(chosen) < count else chosen)

    def scored(chosen: list[int]) -> tuple[float, list[int]]:
        inner = gram[np.ix_(chosen, chosen)]
        left = gram[-1, -1] - gram[-1, chosen] @ np.linalg.solve(inner, gram[chosen, -1])
        return math.log(max(left, 1e-11)) + price * len(chosen), sorted(chosen)

    def improved(chosen: list[int]) -> tuple[float, list[int]]:
        best = scored(chosen)
        while True:
            fewer = [[i for i in best[1] if i != dropped] for dropped in best[1]]
            growing = [*fewer, *[best[1]] * (len(best[1]) + 1 <= most)]
            step = min([best, *map(scored, fewer), *map(best_addition, growing)])
            if step[0] > best[0] - 1e-9:
                return best
            best = step

    # Terms that help only together are found by going backwards from many.
    many: list[int] = []
    while len(many) < min(count, rows // 2, 30):
        many = best_addition(many)[1]
    while len(many) > max(most, 0):
        inverse = np.linalg.inv(gram[np.ix_(many, many)])
        del many[int(np.argmin((inverse @ gram[many, -1]) ** 2 / inverse.diagonal()))]
    return min(improved([]), improved(many))[1]
