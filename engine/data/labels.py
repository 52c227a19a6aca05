"""Which spellings are one label: within a column, and between a column and a model's categories.

What one file holds as the labels 01, 2.0 and 3+, another that lacks 3+ holds as numbers. So a cell
also matches the only label that has its numeric value.
"""

import math
import re
import unicodedata
from collections.abc import Callable, Hashable, Iterable, Mapping

import numpy as np

from ..arrays import Array
from .table import Column, spell

_Key = Callable[[str], Hashable]
_PAIRS = (
    "true/false t/f yes/no y/n on/off 1/0 1.0/0.0 .true/.false wahr/falsch ja/nein vrai/faux "
    "oui/non verdadero/falso sí/no vero/falso prawda/fałsz истина/ложь да/нет 是/否 真/假"
)
_TRUTHS = {word: not i for pair in _PAIRS.split() for i, word in enumerate(pair.split("/"))}
_SPACING = re.compile(r"(?<!\d) | (?!\d)")  # but 1 23 is not 12 3
# Labels in which case often carries meaning: single letters, genotypes, and mW against MW.
_CODE = re.compile(r".|(?:(.)\1)+|m(?:[wvaj]|wh|hz|pa|ω)")


def truth(label: str) -> bool | None:
    """What the label means, if it is a spelling of true or false."""
    return _TRUTHS.get(_folded(label))


def is_boolean(labels: Iterable[str]) -> bool:
    """Whether the labels spell true and false and nothing else, and not only as 1 and 0."""
    words = set(map(_folded, labels))
    if {_TRUTHS.get(word) for word in words} != {True, False}:
        return False
    letters = words & set("tfyn")  # T beside N is more likely tumour and normal
    paired = len(letters) < 2 or letters in (set("tf"), set("yn"), set("tfyn"))
    return paired and not all(word[0].isdigit() for word in words)


def usual_spellings(counts: Mapping[str, int]) -> dict[str, str]:
    """For each spelling in a column, the commonest spelling of the same label."""
    key = truth if is_boolean(counts) else _tidied if _case_matters(counts) else _folded
    usual: dict[Hashable, str] = {}
    for label in sorted(counts, key=lambda label: (-counts[label], label)):
        usual.setdefault(key(label), label)
    return {label: usual[key(label)] for label in counts}


def _case_matters(counts: Mapping[str, int]) -> bool:
    """Whether codes differ by case too regularly for slips of the keyboard."""
    groups: dict[str, list[int]] = {}
    for label, count in counts.items():
        groups.setdefault(_folded(label), []).append(count)
    split = {word: group for word, group in groups.items() if len(group) > 1}
    if set(groups) == {"m", "f"} or not all(map(_CODE.fullmatch, split)):
        return False
    cells, usual = (sum(map(pick, split.values())) for pick in (sum, max))
    return usual < 0.8 * cells


def _tidied(label: str) -> str:
    text = _SPACING.sub("", " ".join(unicodedata.normalize("NFKC", label).split()))
    text = re.sub("^'(.+)'$", r"\1", text)
    return text.removesuffix(".").removesuffix("。") or text


def _folded(label: str) -> str:
    return _tidied(label).casefold()


def _number_in(label: str) -> float | None:
    try:
        return float(label)
    except ValueError:
        return None


class Labels:
    """Finds cells among a model's categories, by ever looser likeness."""

    def __init__(self, categories: tuple[str, ...]) -> None:
        keys: list[_Key] = [str, _tidied, _number_in]
        # Where case alone tells two codes apart, b is not B.
        if not _case_matters(dict.fromkeys(categories, 1)):
            keys.append(_folded)
        if {truth(label) for label in categories} == {True, False}:
            keys.append(truth)
        self._lookups = [(key, _places(categories, key)) for key in keys]

    def index_of(self, label: str) -> float:
        return self._find(label, self._lookups)

    def _find(self, label: str, lookups: list[tuple[_Key, dict[Hashable, float]]]) -> float:
        found = (places.get(key(label)) for key, places in lookups)
        return next((index for index in found if index is not None), math.nan)

    def indices(self, column: Column, values: Array) -> Array:
        """For each of the column's values, its place among the categories, or NaN."""
        present, where = np.unique(values, return_inverse=True)
        # A number has lost its spelling: 1.1 may have been the label 1.10.
        first = 2 if column.kind == "number" else 0
        texts = (spell(value, column.kind, column.labels) for value in present.tolist())
        found = [self._find(text, self._lookups[first:]) for text in texts]
        indices = np.array(found, float)[where]
        if column.spellings is not None:
            for row in np.flatnonzero(np.isnan(indices) & ~np.isnan(values)).tolist():
                indices[row] = self.index_of(column.cell(row))
        return indices


def _places(categories: tuple[str, ...], key: _Key) -> dict[Hashable, float]:
    """The index for each key. 01 and 1 are two codes, so the number 1.0 matches neither."""
    places: dict[Hashable, float] = {}
    for index, label in enumerate(categories):
        if (found := key(label)) in places and key is _number_in:
            places[found] = math.nan
        elif found is not None:
            places.setdefault(found, index)
    return places
