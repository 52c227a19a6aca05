"""What the tests of formulas share."""

from pathlib import Path

import numpy as np

from engine.models.formula_setup import prepare_formula
from engine.settings import DataSettings
from engine.training.multistart import search

FOLDER = Path(__file__).parent


def settings_of(**changes):
    """The first column from the second, with every row training."""
    return DataSettings(**{"targets": (0,), "inputs": (1,), "validation": 0} | changes)


def fit(table, source, settings=None, **options):
    """The dataset, the formula, and the θ at which it starts."""
    dataset, formula = prepare_formula(table, settings or settings_of(), source, **options)
    formula = search(dataset, formula)
    return dataset, formula, np.array(formula.start) / formula.unit


def noise(size, spread, seed=0):
    return np.random.default_rng(seed).normal(0, spread, size)
