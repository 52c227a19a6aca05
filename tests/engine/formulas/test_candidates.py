import numpy as np
import pytest

from engine.autofit.formulas import formula_candidates
from engine.data.dataset import prepare
from engine.models.curves import curve_named
from tests.engine.formulas.fitting import noise, settings_of
from tests.made import table_of

X = np.random.default_rng(2).uniform(1, 5, (4, 150))


def ranked(table, most=6, **changes):
    """Each fit after its cross-validated error, the best first."""
    dataset = prepare(table, settings_of(inputs=tuple(range(1, len(table.columns))), **changes))
    fits = filter(None, formula_candidates(dataset, dataset.folds(5), most))
    pairs = [(np.sqrt(np.mean((fit.predictions - dataset.y) ** 2)), fit) for fit in fits]
    return sorted(pairs, key=lambda pair: pair[0])


@pytest.mark.parametrize("key", ["decay", "saturation", "dose-response", "gaussian", "damped-wave"])
def test_the_true_curve_is_among_the_best(key):
    x, y = curve_named(key).sketch(45)
    spread = np.ptp(y) / 30
    fits = ranked(table_of(y=y + noise(45, spread), x=x))
    errors = {fit.formula.curve: error for error, fit in fits}
    assert errors[key] < 1.1 * fits[0][0] < 1.3 * spread
    assert max(fit.formula.parameters for _, fit in fits) <= 6


@pytest.mark.parametrize("seed", range(4))
def test_the_tail_of_a_larger_curve_does_not_pass_for_a_decay(seed):
    x = np.linspace(0, 60, 40)
    y = 100 * np.exp(-x / 12) + 5 + np.random.default_rng(seed).normal(0, 2, 40)
    for _, fit in ranked(table_of(y=y, x=x)):
        assert fit.formula.curve != "sigmoid" or np.abs(fit.formula.start).max() < 1e9


def test_a_fold_never_sees_the_rows_that_it_predicts():
    x, y = X[0, :20], noise(20, 1)
    line = next(fit for _, fit in ranked(table_of(y=y, x=x)) if fit.formula.curve == "line")
    for fold in line.dataset.folds(5):
        expected = np.polyval(np.polyfit(x[fold.train], y[fold.train], 1), x[fold.test])
        assert line.predictions[fold.test, 0] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("y", "text", "values"),
    [
        (3 * X[0] ** 1.5 / X[2], "b0*p^b1*r^b2", (3, 1.5, -1)),
        (1 + 3 * X[3] + 2 * X[0] * X[1] - X[2] ** 2, "b0 + b1*s + b2*p*q + b3*r^2", (1, 3, 2, -1)),
    ],
)
def test_several_inputs(y, text, values):
    _, best = ranked(table_of(y=y + noise(150, 0.02), **dict(zip("pqrs", X, strict=True))))[0]
    assert best.formula.text == text
    assert best.finished().start == pytest.approx(values, 0.02)


def test_a_few_labels_get_a_curve_each_and_many_get_none():
    group = np.arange(150) % 2
    table = table_of(y=np.exp(-X[0] * (0.3 + group)) + noise(150, 0.005), x=X[0], g=group)
    error, best = ranked(table, categorical=(2,))[0]
    assert best.formula.by == "g" and error < 0.006
    assert not ranked(table_of(y=X[1], x=X[0], g=np.arange(150) % 20), categorical=(2,))
    assert not ranked(table_of(y=group, x=X[0]), task="classification")
