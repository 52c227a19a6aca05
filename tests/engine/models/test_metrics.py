import numpy as np
import pytest
from scipy.stats import ttest_rel
from sklearn import linear_model, metrics

from engine.analysis.baselines import baselines
from engine.analysis.inspection import central_row, grid_values, slice_features, typical_point
from engine.arrays import softmax
from engine.models.metrics import confusion, roc_curve, score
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
    inputs = dataset.encoding.inputs
    x, starts = slice_features(inputs, point, {1: grid_values(inputs[1], 2)})
    at_point, along = np.split(model.predict(x), starts)
    ends = [[point[0], dataset.encoding.inputs[1].low], [point[0], dataset.encoding.inputs[1].high]]
    assert at_point == pytest.approx(model.predict(point[None]))
    assert along == pytest.approx(model.predict(np.array(ends)))


def test_slices_start_at_a_row_even_where_the_medians_fall_between_the_rows():
    angle = np.linspace(0, 2 * np.pi, 200)
    ring = dataset_of(table_of(a=np.cos(angle), b=np.sin(angle), y=angle))
    assert np.hypot(*typical_point(ring.encoding)) < 0.3
    assert np.hypot(*central_row(ring)) == pytest.approx(1)


def test_weighted_and_further_measures_match_scikit_learn():
    random = np.random.default_rng(1)
    label, weights = random.uniform(1, 9, (2, 200, 1))
    prediction, weights = label + random.normal(size=(200, 1)), weights[:, 0]
    ours = score(prediction, label, "regression", weights=weights)
    theirs = metrics.root_mean_squared_error, metrics.r2_score
    for value, measure in zip(
        (ours.rmse, ours.r2, ours.relative_error),
        (*theirs, metrics.mean_absolute_percentage_error),
        strict=True,
    ):
        assert value == pytest.approx(measure(label, prediction, sample_weight=weights))
    assert ours.max_error == pytest.approx(metrics.max_error(label, prediction))
    assert score(prediction, label - 5, "regression").relative_error is None


@pytest.mark.parametrize("count", [2, 4])
def test_recall_and_auc_match_scikit_learn(count):
    random = np.random.default_rng(2)
    classes = random.integers(count, size=300)
    label = np.eye(count)[classes]
    chances = softmax(label + random.integers(3, size=label.shape)).round(6)
    ours = score(chances, label, "classification")
    assert ours.auc == pytest.approx(metrics.roc_auc_score(label, chances))
    recall = metrics.recall_score(classes, chances.argmax(axis=1), average=None)
    assert ours.recall == pytest.approx(recall)
    false, true, thresholds = roc_curve(chance := chances[:, 1], classes == 1)
    assert np.allclose(
        (false, true), metrics.roc_curve(classes == 1, chance, drop_intermediate=False)[:2]
    )
    assert true == pytest.approx([np.mean(chance[classes == 1] > one) for one in thresholds])


def test_standard_errors_are_the_scatter_of_repeated_samples_of_groups():
    random, groups = np.random.default_rng(3), np.arange(400) // 4

    def draw(task):
        signal, noise = random.normal(size=(2, 100, 1))[:, groups]
        if task == "regression":
            return score(9 + signal, 9 + signal + noise / 2, task, groups=groups)
        label = np.eye(2)[(signal + noise > 0).astype(int)[:, 0]]
        return score(softmax(signal * [-1, 1]), label, task, groups=groups)

    for task in "regression", "classification":
        samples = [draw(task) for _ in range(300)]
        for name in samples[0].standard_errors:
            stated = np.mean([one.standard_errors[name] for one in samples])
            assert stated == pytest.approx(np.std([getattr(s, name) for s in samples]), rel=0.15)


def test_equally_good_models_are_seldom_told_apart_and_a_small_steady_gain_is():
    random, verdicts = np.random.default_rng(4), []
    for _ in range(200):
        label, one, other = random.normal(size=(3, 60, 1))
        a, b, c = (
            score(guess, label, "regression", parts=True)
            for guess in (one / 3, other / 3, one / 3 + 0.03 * (one / 3 - label))
        )
        verdicts.append((a.clearly_beats(b), a.clearly_beats(c)))
    by_chance, found = np.mean(verdicts, axis=0)
    assert by_chance < 0.05 and found > 0.95


def test_runs_are_told_apart_as_often_as_a_paired_t_test_tells_them():
    random, label, verdicts = np.random.default_rng(0), np.zeros((300, 1)), []
    for _ in range(400):
        shared, one, other = random.normal(size=(3, 300, 1))
        better, worse = shared + one / 2, 1.08 * (shared + other / 2)
        a, b = (score(guess, label, "regression", parts=True) for guess in (better, worse))
        assert sum(a.parts) == pytest.approx(a.rmse)
        verdicts.append((a.clearly_beats(b), ttest_rel(worse**2, better**2).statistic[0] > 2))
    ours, theirs = np.mean(verdicts, axis=0)
    assert 0.3 < theirs < 0.9 and ours == pytest.approx(theirs, abs=0.08)
