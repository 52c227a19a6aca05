import numpy as np
import pytest
from sklearn import linear_model, metrics

from engine.analysis.baselines import baselines
from engine.analysis.inspection import slices, typical_point
from engine.models.metrics import confusion, score
from tests.made import dataset_of, dates, run_of, table_of, wavy


def test_scores_follow_the_standard_definitions():
    label, prediction = np.random.default_rng(0).normal(size=(2, 50, 3))
    ours = score(prediction, label, "regression")
    assert ours.rmse == pytest.approx(metrics.mean_squared_error(label, prediction) ** 0.5)
    assert ours.mae == pytest.approx(metrics.mean_absolute_error(label, prediction))
    assert ours.r2 == pytest.approx(metrics.r2_score(label, prediction))
    chances, classes = np.exp(prediction) / np.exp(prediction).sum(1)[:, None], label.argmax(1)
    ours = score(chances, np.eye(3)[classes], "classification")
    assert ours.accuracy == metrics.accuracy_score(classes, chances.argmax(1))
    assert ours.log_loss == pytest.approx(metrics.log_loss(classes, chances))
    theirs = metrics.confusion_matrix(classes, chances.argmax(1))
    assert np.array_equal(confusion(chances, np.eye(3)[classes]), theirs)


@pytest.mark.parametrize("scale", [True, False])
def test_the_linear_baseline_is_least_squares(scale):
    dataset = dataset_of(wavy(), scale=scale)
    x, y = dataset.x[dataset.train], dataset.y[dataset.train]
    models = baselines(dataset)
    assert models["linear"].predict(x) == pytest.approx(
        linear_model.LinearRegression().fit(x, y).predict(x)
    )
    assert models["mean"].predict(x) == pytest.approx(y.mean())


def test_the_linear_baseline_of_classes_is_logistic_regression():
    a, b, noise = np.random.default_rng(0).normal(size=(3, 600))
    dataset = dataset_of(table_of(a=a, b=b, y=np.where(a - b + noise > 1, "p", "q").tolist()))
    x, y = dataset.x[dataset.train], dataset.y[dataset.train]
    theirs = linear_model.LogisticRegression(C=1e4).fit(x, y.argmax(1)).predict_proba(x)
    assert baselines(dataset)["linear"].predict(x) == pytest.approx(theirs, abs=0.02)


def test_the_linear_baseline_of_a_very_wide_table_keeps_the_inputs_that_matter(monkeypatch):
    monkeypatch.setattr("engine.analysis.baselines.MOST_INPUTS", 3)
    x = np.random.default_rng(0).normal(size=(30, 200))
    dataset = dataset_of(table_of(**{f"x{i}": v for i, v in enumerate(x)}, y=x[7] - 2 * x[20]))
    ((w, _),) = baselines(dataset)["linear"].weights()
    assert np.count_nonzero(w) <= 3 and w[0, [7, 20]] == pytest.approx([1, -2])


def test_a_series_has_the_last_value_as_a_baseline():
    y = np.random.default_rng(0).normal(size=40)
    dataset = dataset_of(table_of(date=dates(range(40)), y=y), lags=3)
    assert baselines(dataset)["last"].predict(dataset.x[3:])[:, 0] == pytest.approx(y[2:-1])


def test_a_slice_varies_one_input_only():
    dataset = dataset_of(wavy())
    model, point = run_of(dataset).model, typical_point(dataset.encoding)
    at_point, along = slices(model, point, [1], count=2)
    ends = [[point[0], dataset.encoding.inputs[1].low], [point[0], dataset.encoding.inputs[1].high]]
    assert at_point == pytest.approx(model.predict(point[None]))
    assert along == pytest.approx(model.predict(np.array(ends)))
