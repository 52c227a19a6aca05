"""Traps in the data that are worth pointing out, each with the change that removes it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Array
from ..data.dataset import Dataset, sample
from ..data.encoding import places, without_codes
from ..text import Message, number

GIVEAWAY = 1e-6  # of the target's variance, left unexplained by a sum of a few inputs
LOOKALIKE = 0.01  # the same, for a single input


@dataclass(frozen=True)
class Hint:
    message: Message
    remedy: Message
    changes: dict[str, Any]  # to the DataSettings


def hints(dataset: Dataset) -> list[Hint]:
    if not len(dataset.train):
        return []
    return [hint for hint in (_missing_codes(dataset), _giveaway(dataset)) if hint]


def _missing_codes(dataset: Dataset) -> Hint | None:
    settings, table = dataset.settings, dataset.table
    rows = sample(np.arange(table.rows), 50_000)
    found = []
    for i in dict.fromkeys(settings.targets + settings.inputs):
        if table.columns[i].kind == "number" and i not in settings.categorical:
            known = tuple(code for column, code in settings.missing_codes if column == i)
            values = without_codes(table.columns[i].values[rows], known)
            found += [(i, code) for code in _codes_in(values[~np.isnan(values)])]
    if not found:
        return None
    names = [table.title(i) for i in dict.fromkeys(i for i, _ in found)]
    return Hint(
        Message(
            "{codes} in {names} looks like a code for a missing value.",
            codes=", ".join(number(code, 7) for code in sorted({code for _, code in found})),
            names=_some(names),
        ),
        Message("Treat as missing"),
        {"missing_codes": (*settings.missing_codes, *found)},
    )


def _codes_in(values: Array) -> list[float]:
    """The lowest or highest value, if it is spelled like a code and stands apart from the rest."""
    codes = []
    for code in {float(values.min()), float(values.max())} if len(values) > 10 else ():
        digits = f"{abs(code):.10g}".replace(".", "").strip("0")
        nines = len(digits) > 1 and not digits.strip("9")
        round_negative = code <= -1 and len(digits) == 1
        rest = values[values != code]
        if not (nines or round_negative) or not len(rest):
            continue
        repeats, distinct = len(values) - len(rest), len(np.unique(rest))
        gap, extent = np.abs(rest - code).min(), np.ptp(rest)
        only_negative = code < 0 <= rest.min() and repeats > 1 and distinct > 5
        apart = gap > 0.5 * extent and distinct > 2 and (repeats > 1 or abs(code) >= 99)
        piled_up = repeats > 5 and repeats > 10 * len(rest) / distinct
        if apart or (only_negative and (piled_up or code < -1 or nines)):
            codes.append(code)
    return codes


def _giveaway(dataset: Dataset) -> Hint | None:
    """A few inputs whose weighted sum is the target, while there are others to use."""
    encoding, table = dataset.encoding, dataset.table
    variables = [
        (variable, place.start)
        for variable, place in zip(encoding.inputs, places(encoding.inputs), strict=True)
        if variable.kind == "number" and not variable.lag
    ]
    if encoding.task == "classification" or len(dataset.train) < 20 or not variables:
        return None
    x, y = dataset.scale(sample(dataset.train, 2000))
    x = x[:, [feature for _, feature in variables]]
    for target, label in zip(encoding.targets, y.T, strict=True):
        culprits = [variables[i][0] for i in _summands(x, label)]
        if 0 < len(culprits) < len(encoding.inputs):
            positions = [variable.position(table) for variable in culprits]
            return Hint(
                Message(
                    "{target} follows almost exactly from {names}. If that is not known "
                    "beforehand, it gives the answer away.",
                    target=target.title,
                    names=_some([variable.title for variable in culprits]),
                ),
                Message("Leave out"),
                {"inputs": tuple(i for i in dataset.settings.inputs if i not in positions)},
            )
    return None


def _summands(x: Array, y: Array) -> list[int]:
    """Columns of x that explain y, picked greedily, each time from what is still unexplained."""
    x, y = _unit(x), _unit(y[:, None])[:, 0]
    chosen: list[int] = []
    rest, error = x, y
    for _ in range(min(6, x.shape[1])):
        chosen.append(int(np.abs(error @ rest).argmax()))
        direction = rest[:, chosen[-1]]
        error = error - direction * (direction @ error)
        rest = _unit(rest - np.outer(direction, direction @ rest), floor=1e-7)
        if error @ error < GIVEAWAY:
            weights = np.linalg.lstsq(x[:, chosen], y)[0]
            return sorted(i for i, w in zip(chosen, weights, strict=True) if abs(w) > 1e-3)
    return chosen[:1] if 1 - (y @ x[:, chosen[0]]) ** 2 < LOOKALIKE else []


def _unit(x: Array, floor: float = 0.0) -> Array:
    centred = x - x.mean(axis=0)
    length = np.linalg.norm(centred, axis=0)
    return centred / np.where(length > floor, length, np.inf)


def _some(names: list[str]) -> str:
    return ", ".join(f"“{name}”" for name in names[:3]) + (", …" if names[3:] else "")
