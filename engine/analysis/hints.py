"""Traps in the data that are worth pointing out, each with the change that removes it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Array, sample, standardized
from ..data.dataset import Dataset
from ..data.missing import likely_codes
from ..models.linear import least_squares
from ..text import Message, first_few, number
from .ticks import spans_decades

# Shares of the target's variance that are left unexplained:
EXACT = 1e-6  # by the same quantity in another unit
ROUNDED = 1e-3  # by a sum or mean whose terms were rounded
NEAR_COPY = 0.007  # by another reading of the same quantity, taken as it is
MOST_TERMS = 6
FEWEST_ROWS = 20
DECADES = 300  # the ratio between the ends of the middle nine tenths of a column


@dataclass(frozen=True)
class Hint:
    message: Message
    remedy: Message
    changes: dict[str, Any]  # to the DataSettings


def hints(dataset: Dataset) -> list[Hint]:
    if not len(dataset.train):
        return []
    found = _missing_codes(dataset), _leakage(dataset), _decades(dataset)
    return [hint for hint in found if hint]


def _given_inputs(dataset: Dataset) -> tuple[int, ...]:
    """Without the computed ones: a square spans decades, and may well be the law itself."""
    return tuple(i for i in dataset.settings.inputs if not dataset.table.columns[i].formula)


def _missing_codes(dataset: Dataset) -> Hint | None:
    settings, table = dataset.settings, dataset.table
    rows = sample(np.arange(table.rows), 50_000)
    found = []
    for i in dict.fromkeys(settings.targets + settings.inputs):
        if table.columns[i].kind == "number" and i not in settings.categorical:
            found += [(i, code) for code in likely_codes(dataset.known_values(i, rows))]
    if not found:
        return None
    names = [table.title(i) for i in dict.fromkeys(i for i, _ in found)]
    return Hint(
        Message(
            "In {names}, missing values seem to be written as {codes}.",
            codes=", ".join(number(code, 7) for code in sorted({code for _, code in found})[:4]),
            names=_some(names),
        ),
        Message("Treat as missing"),
        {"missing_codes": (*settings.missing_codes, *found)},
    )


def _decades(dataset: Dataset) -> Hint | None:
    """Positive columns whose small values a plain scale cannot tell apart."""
    if not dataset.settings.scale:  # as for a formula, which takes its columns as they are
        return None
    settings, table = dataset.settings, dataset.table
    rows = sample(dataset.train, 5000)
    numeric = settings.targets if settings.task == "regression" else ()
    found = [
        i
        for i in dict.fromkeys(numeric + _given_inputs(dataset))
        if table.columns[i].kind == "number"
        and i not in settings.categorical + settings.log
        and spans_decades(dataset.known_values(i, rows), DECADES)
    ]
    if not found:
        return None
    return Hint(
        Message(
            "The values of {names} span several powers of ten, so the model can hardly tell "
            "the small ones apart.",
            names=_some([table.title(i) for i in found]),
        ),
        Message("Use a log scale"),
        {"log": tuple(sorted((*settings.log, *found)))},
    )


def _leakage(dataset: Dataset) -> Hint | None:
    """Inputs that are the target in another form, while there are others to use."""
    settings, table = dataset.settings, dataset.table
    if settings.lags or len(dataset.train) < FEWEST_ROWS or len(settings.inputs) < 2:
        return None
    rows = sample(dataset.train, min(2000, 1_000_000 // len(settings.inputs)))
    classify = settings.task == "classification"
    given = _given_inputs(dataset)
    numbers = [i for i in given if table.columns[i].kind == "number"]
    inputs = given if classify else [i for i in numbers if i not in settings.categorical]
    x = np.array([dataset.known_values(i, rows) for i in inputs]).T.reshape(len(rows), -1)
    for target in settings.targets:
        y = dataset.known_values(target, rows)
        found = _renamings(x, y) if classify else _terms(x, y) or _near_copies(x, y)
        leaking = [inputs[i] for i in found]
        if 0 < len(leaking) < len(settings.inputs):
            return Hint(
                Message(
                    "“{target}” follows almost exactly from {names}. Unless that is known "
                    "beforehand, it gives the answer away.",
                    target=table.title(target),
                    names=_some([table.title(i) for i in leaking]),
                ),
                Message("Leave out"),
                {"inputs": tuple(i for i in settings.inputs if i not in leaking)},
            )
    return None


def _renamings(x: Array, classes: Array) -> list[int]:
    """Columns that have one value for each class, and that value for no other."""
    _, first, which = np.unique(classes, return_index=True, return_inverse=True)
    steady = np.flatnonzero((x == x[first][which]).all(axis=0))
    return [int(i) for i in steady if len(np.unique(x[first, i])) == len(first)]


def _near_copies(x: Array, y: Array) -> list[int]:
    """Columns whose values are nearly y's own. A strong predictor in other units is not one."""
    known = ~np.isnan(x)
    distance = np.square(np.where(known, x - y[:, None], 0)).sum(axis=0)
    close = distance < NEAR_COPY * y.var() * known.sum(axis=0)
    return np.flatnonzero(close & (known.mean(axis=0) > 0.5)).tolist()


def _terms(x: Array, y: Array) -> list[int]:
    """Columns whose sum, difference or mean is y, or the one that is y in another unit.

    Unequal weights are taken for a law that is worth finding, not for bookkeeping.
    """
    usable = np.flatnonzero(np.isnan(x).mean(axis=0) < 0.2)
    complete = ~np.isnan(x[:, usable]).any(axis=1)
    if complete.sum() < FEWEST_ROWS or not len(usable):
        return []
    x, y = x[complete][:, usable], y[complete]
    chosen = _forward_selection(standardized(x), standardized(y))
    weights, left = _regress(x[:, chosen], y)
    chosen = chosen[np.abs(weights) > max(np.sqrt(left), 1e-4)]
    if not len(chosen):
        return []
    weights, left = _regress(x[:, chosen], y)
    raw = np.abs(weights) / x[:, chosen].std(axis=0)
    alike = len(chosen) > 1 and left < ROUNDED and raw.max() < 1.1 * raw.min()
    return sorted(usable[chosen].tolist()) if alike or (len(chosen) == 1 and left < EXACT) else []


def _forward_selection(x: Array, y: Array) -> Array:
    """Columns picked one by one, each for explaining most of what the others have left."""
    chosen: list[int] = []
    while len(chosen) < min(MOST_TERMS, x.shape[1]) and y @ y > EXACT * len(y):
        lengths = np.linalg.norm(x, axis=0)
        x = x / np.where(lengths > 1e-7, lengths, np.inf)
        chosen.append(int(np.abs(y @ x).argmax()))
        direction = x[:, chosen[-1]]
        x, y = x - np.outer(direction, direction @ x), y - direction * (direction @ y)
    return np.unique(np.array(chosen, int))


def _regress(x: Array, y: Array) -> tuple[Array, float]:
    """The standardised weights, and the share of y's variance that they leave."""
    x, y = standardized(x), standardized(y)
    weights = least_squares(x, y[:, None])[0, :-1]
    return weights, float(np.mean(np.square(y - x @ weights)))


def _some(names: list[str]) -> str:
    return first_few([f"“{name}”" for name in names], 3)
