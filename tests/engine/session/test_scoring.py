import numpy as np
import pytest
from scipy.optimize import curve_fit

from engine.analysis.cross_validation import cross_validate
from engine.data.roles import suggest_data
from engine.models.formula_setup import prepare_formula
from engine.models.metrics import scores
from engine.session import data_edits, edits, scoring
from engine.session.opening import new_project
from engine.session.project import DataSource
from engine.session.runs import best_runs
from engine.session.session import Session
from engine.settings import TrainingSettings
from tests.made import table_of, wavy


def finish(session):
    while session.busy:
        session.work()
    return session


def trained(table, **training):
    session = Session(*new_project(DataSource(table)))
    edits.change_training(session, **training)
    session.train()
    return finish(session)


def test_an_estimate_goes_only_to_the_weights_that_it_is_of():
    session = trained(wavy(), epochs=30)
    record = session.run.record()
    estimate = cross_validate(session.dataset, record)
    scoring.attach_estimate(session, record, estimate)
    assert session.snapshot().estimate is session.runs[-1].estimate is estimate
    session.undo()
    assert session.snapshot().estimate is None
    session.step()
    scoring.attach_estimate(finish(session), record, estimate)
    assert session.snapshot().estimate is None and session.runs[-1].estimate is estimate


@pytest.mark.parametrize(
    ("rows", "training"), [(60, {}), (300, {}), (300, {"optimizer": "lm", "epochs": 40})]
)
def test_a_refit_learns_from_all_rows_and_keeps_the_earlier_score(rows, training):
    session, fresh = trained(wavy(rows), **training), wavy(2000, seed=1)
    *x, y = (column.values for column in fresh.columns)

    def error():
        return np.sqrt(np.mean((session.run.model.predict(np.transpose(x))[:, 0] - y) ** 2))

    before, held = error(), scores(session.run.model, session.dataset).validation
    scoring.refit_on_all_rows(session)
    summary = finish(session).exporter()().summary
    assert (summary.origin.train_rows, summary.scores.validation) == (rows, None)
    assert (summary.estimate.score, summary.estimate.folds) == (held, 0)
    assert error() < 1.15 * before
    session.undo()
    assert error() == before and len(session.dataset.held)


def test_a_formula_is_cross_validated_and_refitted_to_its_least_squares():
    t = np.linspace(0, 5, 60)
    y = 3 * np.exp(-0.7 * t) + np.random.default_rng(0).normal(size=60) / 20
    table = table_of(t=t, y=y)
    dataset, formula = prepare_formula(table, suggest_data(table), "a*exp(-k*t)")
    training = TrainingSettings(optimizer="lm", keep_best=False)
    session = Session(*new_project(DataSource(table), dataset.settings, formula, training))
    session.train()
    estimate = cross_validate(dataset, finish(session).run.record())
    assert estimate.score.rmse == pytest.approx(0.05, rel=0.2)
    scoring.refit_on_all_rows(session)
    theirs, _ = curve_fit(lambda t, a, k: a * np.exp(-k * t), t, y)
    assert finish(session).run.model.raw_theta() == pytest.approx(theirs, rel=1e-5)
    assert session.snapshot().estimate.score.rows == 12


def test_dragging_the_threshold_keeps_the_run_and_is_one_step():
    x, noise = np.random.default_rng(0).normal(size=(2, 400))
    session = trained(table_of(x=x, y=np.where(x + noise > 2, "yes", "no").tolist()), epochs=30)
    state, recall = session.run.state, session.runs[-1].scores.train.recall[1]
    for threshold in 0.4, 0.2, 0.05:
        scoring.set_threshold(session, threshold)
    assert session.run.state is state and len(session.runs) == 1
    assert session.runs[-1].scores.train.recall[1] > recall + 0.3
    assert session.exporter()().model.encoding.threshold == 0.05
    session.undo()
    assert session.dataset.encoding.threshold == session.dataset.settings.threshold == 0.5


def test_only_a_clear_difference_is_starred():
    session = trained(wavy(300), epochs=150, patience=0, keep_best=False, learning_rate=0.02)
    edits.change_training(session, epochs=151, learning_rate=1e-9)
    session.train()
    assert len(finish(session).runs) == 2 and best_runs(session.runs) == set()
    edits.remove_hidden_layers(session)
    session.train()
    assert best_runs(finish(session).runs) == {1, 2}


def test_the_suggested_l2_follows_the_function_but_a_chosen_one_stays():
    session = Session(*new_project(DataSource(wavy(50))))
    assert session.run.state.training.l2 > 0
    edits.remove_hidden_layers(session)
    assert session.run.state.training.l2 == 0
    edits.change_training(session, l2=0.123)
    edits.add_layer(session)
    assert session.run.state.training.l2 == 0.123


def test_a_column_goes_on_and_off_a_log_scale():
    x = np.linspace(0, 12, 60)
    session = Session(*new_project(DataSource(table_of(x=x, y=np.exp(x)))))
    data_edits.use_log_scale(session, [1], wanted=True)
    assert np.allclose(np.diff(session.dataset.scale(np.arange(60))[1][:, 0], 2), 0, atol=1e-6)
    data_edits.use_log_scale(session, [1], wanted=False)
    assert session.dataset.encoding.is_plain
