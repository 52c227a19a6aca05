import math

import numpy as np
import pytest

from engine import api
from engine.session import by_hand, data_edits, edits, opening
from engine.session.session import Session
from engine.session.work import Source
from engine.session.worker import Worker
from engine.text import UserError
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
    "parameters": lambda s: by_hand.set_parameters(s, s.run.model.raw_theta() * 2),
    "auto fit": lambda s: (s.auto_fit(1), s.work(), s.pause()),
    "open": lambda s: opening.open_table(s, Source(wavy(50, seed=1))),
}


@pytest.fixture
def session():
    session = Session(*opening.new_work(Source(wavy())))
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
    usual = session.run.state.training
    EDITS["auto fit"](session)
    assert session.snapshot().automatic
    edits.reset(session)
    assert session.run.state.training == usual and not session.snapshot().automatic


def test_a_refused_edit_changes_nothing(session):
    before, step = essence(session), session.snapshot().undo
    for edit in (
        lambda: data_edits.change_data(session, inputs=()),
        lambda: data_edits.choose_targets(session, (9,)),
        lambda: edits.change_training(session, loss="custom", formula="log(label - label - 1)"),
        lambda: by_hand.set_parameters(session, session.run.model.raw_theta() * 1e150),
        lambda: opening.open_table(session, Source(table_of(x=[1, 2, 3], y=[1, 1, 1]))),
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
    opening.open_table(session, Source(table_of(y=y, b=b, a=a)))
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
