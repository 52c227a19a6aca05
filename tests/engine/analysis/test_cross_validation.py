import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_predict

from engine import api
from engine.analysis.baselines import baselines, score_warnings
from engine.analysis.cross_validation import cross_validate
from engine.api.options import starting_run
from engine.models.metrics import scores
from engine.text import UserError
from engine.training.run import Run
from tests.made import dataset_of, table_of, wavy


def trained(dataset, layers=None, **training):
    run = Run(dataset, starting_run(dataset, layers, **training), watched=False)
    run.train()
    return run


@pytest.mark.parametrize("validation", [0, 0.3])
def test_a_linear_model_is_cross_validated_as_by_scikit_learn(validation):
    dataset = dataset_of(wavy(), validation=validation)
    estimate = cross_validate(dataset, trained(dataset, "none", optimizer="lm").record(), 4)
    folds = dataset.splitter.folds(np.r_[dataset.train, dataset.held], 4, 0)
    theirs = cross_val_predict(
        LinearRegression(), dataset.x, dataset.y, cv=[(fold.train, fold.test) for fold in folds]
    )
    rmse = np.sqrt(np.mean((theirs - dataset.y) ** 2))
    assert (estimate.score.rmse, estimate.baselines["linear"].rmse) == pytest.approx((rmse, rmse))
    assert (estimate.folds, estimate.score.rows) == (4, 100) and estimate.interval


@pytest.mark.parametrize("patience", [0, 20])
def test_memorised_noise_is_not_flattered(patience):
    *x, y = np.random.default_rng(0).normal(size=(9, 80))
    dataset = dataset_of(table_of(**{f"x{i}": one for i, one in enumerate(x)}, y=y))
    run = trained(dataset, "40:relu", l2=0, epochs=150, patience=patience)
    assert cross_validate(dataset, run.record()).score.r2 < 0


def test_it_reports_progress_and_can_be_cancelled():
    dataset, shares = dataset_of(wavy()), []
    record = trained(dataset, epochs=20).record()
    assert cross_validate(dataset, record, 3, shares.append).update == record.state.update
    assert shares == sorted(shares) and shares[-1] == 1
    assert cross_validate(dataset, record, cancelled=lambda: True) is None


def test_weights_that_training_did_not_give_get_no_score_from_it():
    dataset = dataset_of(wavy())
    with pytest.raises(UserError, match="train the model first"):
        cross_validate(dataset, starting_run(dataset, None))
    run = trained(dataset, epochs=100)
    run.edit(run.state.with_weights(-run.state.theta * 3), "spoilt")
    with pytest.raises(UserError, match="would flatter"):
        cross_validate(dataset, run.record())


def test_a_few_held_out_rows_have_no_say_in_the_model():
    first = api.train(table := wavy(60), epochs=200)
    a, b, y = (column.values.copy() for column in table.columns)
    y[first.dataset.held] += 50 * np.arange(12)
    other = table_of(a=a, b=b, y=y)
    assert np.array_equal(api.train(other, epochs=200).model.theta, first.model.theta)
    assert first.summary.training.l2 > 0
    assert api.train(table, layers="none", optimizer="lm").summary.training.l2 == 0


def test_a_beaten_model_and_an_ignored_class_are_pointed_out():
    def warnings(fitted):
        summary = fitted.summary
        return str(score_warnings(fitted.model.encoding, summary.scores, summary.baselines))

    assert "A baseline does better" in warnings(api.train(wavy(), epochs=1, learning_rate=1e-5))
    assert warnings(api.train(wavy(), layers="none", optimizer="lm")) == "[]"
    x = np.random.default_rng(0).normal(size=300)
    rare = table_of(x=x, state=["fault"] * 6 + ["ok"] * 294)
    assert "never predicts “fault”" in warnings(api.train(rare, layers="none", epochs=100))


def test_the_linear_baseline_is_sane_with_a_thousand_labels():
    random = np.random.default_rng(0)
    label, (x, noise) = random.integers(1000, size=5000), random.normal(size=(2, 5000))
    y = x + random.normal(size=1000)[label] + noise / 4
    dataset = dataset_of(table_of(label=[f"l{i}" for i in label], x=x, y=y), inputs=(0, 1))
    assert scores(baselines(dataset)["linear"], dataset).validation.rmse < 0.5
