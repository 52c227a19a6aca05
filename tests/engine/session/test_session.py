import math

import numpy as np
import pytest

import resources
from engine import api
from engine.session import data_edits, edits, lesson_edits, lessons, opening
from engine.session.project import DataSource
from engine.session.runs import differences
from engine.session.session import Session
from engine.session.worker import Worker
from engine.text import UserError
from engine.training.defaults import suggest_training
from tests.made import table_of, wavy

EDITS = {
    "reset": edits.reset,
    "add a layer": edits.add_layer,
    "remove a layer": edits.remove_layer,
    "activation": lambda s: edits.set_activation(s, 0, "sine"),
    "training": lambda s: edits.change_training(s, optimizer="sgd"),
    "target": lambda s: data_edits.choose_targets(s, (0,)),
    "lags": lambda s: data_edits.choose_lags(s, 2),
    "exclude": lambda s: data_edits.exclude_rows(s, [1, 2]),
    "parameters": lambda s: edits.set_parameters(s, s.run.model.raw_theta() * 2),
    "auto fit": lambda s: (s.auto_fit(1), s.work(), s.pause()),
    "open": lambda s: opening.open_table(s, DataSource(wavy(50, seed=1))),
}


@pytest.fixture
def session():
    session = Session(*opening.new_project(DataSource(wavy())))
    session.train()
    session.work(50)
    session.pause()
    return session


def essence(session):
    snapshot = session.snapshot()
    state = snapshot.state
    return (
        snapshot.settings,
        state.update,
        state.theta.tolist(),
        [m.tolist() for m in state.moments],
    )


@pytest.mark.parametrize("edit", EDITS)
def test_every_edit_can_be_undone_and_redone(session, edit):
    before = essence(session)
    EDITS[edit](session)
    after = essence(session)
    session.undo()
    assert essence(session) == before != after
    session.redo()
    assert essence(session) == after


def test_a_reset_after_auto_fit_trains_at_the_usual_rate(session):
    EDITS["auto fit"](session)
    usual = suggest_training(session.dataset, function=session.run.state.function)
    assert session.snapshot().automatic
    edits.reset(session)
    assert session.run.state.training == usual and not session.snapshot().automatic


def test_a_refused_edit_changes_nothing(session):
    before, step = essence(session), session.snapshot().undo
    for edit in (
        lambda: data_edits.change_data(session, inputs=()),
        lambda: data_edits.choose_targets(session, (9,)),
        lambda: edits.change_training(session, loss="custom", formula="log(label - label - 1)"),
        lambda: edits.set_parameters(session, session.run.model.raw_theta() * 1e150),
        lambda: opening.open_table(session, DataSource(table_of(x=[1, 2, 3], y=[1, 1, 1]))),
    ):
        with pytest.raises(UserError):
            edit()
        assert (essence(session), session.snapshot().undo) == (before, step)


def test_leaving_out_rows_keeps_the_function_but_a_new_split_starts_afresh(session):
    x = session.dataset.x
    before = session.run.model.predict(x)
    data_edits.exclude_rows(session, session.dataset.train[:5])
    assert session.run.model.predict(x) == pytest.approx(before)
    data_edits.change_data(session, validation=0.5)
    assert not session.snapshot().trained


def test_a_model_without_data_takes_a_table_with_its_columns(session):
    result = api.train(wavy(), epochs=5)
    opening.open_model(session, result)
    assert not session.snapshot().has_data
    with pytest.raises(UserError, match="without its data"):
        session.train()
    a, b, y = wavy(70, seed=3).columns
    opening.open_table(session, DataSource(table_of(y=y, b=b, a=a)))
    x = np.column_stack([a.values, b.values])
    assert np.array_equal(session.run.model.predict(session.dataset.x), result.model.predict(x))


def test_the_worker_answers_in_order_and_ends_in_mid_training(session):
    worker = Worker(session)
    worker.submit(Session.train)
    worker.request(math.inf)
    refused = worker.submit(lambda s: edits.resize_layer(s, 0, 0))
    assert isinstance(refused.exception(30), UserError)
    assert worker.take().training
    worker.close()
    assert worker.failures.empty()


def searching(session):
    session.auto_fit(5, "network")
    for _ in range(20):
        session.work()
    return session


def test_a_neuron_is_added_to_the_network_that_the_search_leaves(session):
    searching(session)
    while not session._activity.progress.best.state.function.layers:
        session.work()
    found = session._activity.progress.best.state.function.layers[0].size
    edits.add_neurons(session, 0, 1)
    assert session.run.state.function.layers[0].size == found + 1 and not session.busy


@pytest.mark.parametrize("activity", [Session.train, searching, lambda s: s.step(epoch=True)])
def test_a_refused_or_empty_edit_ends_no_activity(session, activity):
    activity(session)
    before = session.snapshot()
    with pytest.raises(UserError):
        data_edits.change_data(session, inputs=())
    edits.add_neurons(session, 9, 1)
    after = session.snapshot()
    assert after.busy and after.runs == before.runs and after.edits == before.edits
    assert (after.training, after.search is None) == (before.training, before.search is None)


def test_a_snapshot_cannot_be_written_to(session):
    edits.change_training(session, keep_best=True)
    session.step(epoch=True)
    session.work()
    snapshot = session.snapshot()
    state, dataset, curves = snapshot.state, snapshot.dataset, snapshot.curves
    arrays = [state.theta, *state.moments, state.best.theta, snapshot.model.theta, snapshot.batch]
    arrays += [dataset.x, dataset.y, dataset.train, dataset.held, curves.points, curves.batches]
    arrays += [checkpoint.state.theta for checkpoint in snapshot.checkpoints]
    assert not any(array.flags.writeable for array in arrays)


def train(session, updates):
    session.train()
    session.work(updates)
    session.pause()


def rates_in_runs(session):
    edits.reset(session)
    train(session, 1)
    edits.change_training(session, learning_rate=0.3)  # typed, but never trained with
    edits.reset(session)
    column = differences(session.runs, session.source.table).get("Rate", [])
    return [trait.text for trait in column]


def test_runs_show_every_rate_that_was_trained_with(session):
    edits.change_training(session, learning_rate=0.0005)
    train(session, 10)
    assert rates_in_runs(session) == ["0.005 → 0.0005", "0.0005"]


def test_a_rate_that_was_rewound_is_forgotten(session):
    edits.change_training(session, learning_rate=0.0005)
    train(session, 10)
    session.rewind(20)
    train(session, 60)
    assert [stage.training.learning_rate for stage in session.run.record().stages] == [0.005]


def test_choosing_inputs_leaves_the_training_alone():
    columns = np.random.default_rng(0).normal(size=(41, 300))
    table = table_of(**{f"x{i}": column for i, column in enumerate(columns)})
    session = Session(*opening.new_project(DataSource(table)))
    before = session.run.state.training
    data_edits.use_as_inputs(session, [0], only=True)
    assert session.run.state.training == before
    assert "Model 32-16 ReLU → 10 tanh" in str(session.snapshot().notice)
    data_edits.choose_lags(session, 3)
    assert session.dataset.settings.inputs == (0,)


def test_a_setting_that_changes_by_itself_gets_a_notice(session):
    data_edits.exclude_rows(session, [1])
    assert session.snapshot().notice is None
    data_edits.choose_lags(session, 2)
    assert "Inputs a, b → 0" in str(session.snapshot().notice)
    edits.change_training(session, epochs=2)
    train(session, 100)
    session.train()
    assert "Epochs 2 → 10" in str(session.snapshot().notice)


def test_a_reset_goes_back_to_the_start_of_the_lesson(session):
    lesson = lessons.read_lesson(resources.LESSONS, 3)
    lesson_edits.begin(session, lesson)
    edits.set_parameters(session, np.array([4.0, 4.0]))
    train(session, 5)
    edits.reset(session)
    assert session.run.model.raw_theta().tolist() == [-1, 2.5]
    edits.reset(session, new_seed=True)
    assert not session.snapshot().trained
