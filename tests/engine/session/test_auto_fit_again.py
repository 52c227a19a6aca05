"""A second auto fit starts from the user's settings, not from what the first one chose."""

import math

import numpy as np
import pytest

from engine.session import data_edits, opening
from engine.session.project import DataSource
from engine.session.session import Session
from engine.storage.project_file import load_project, save_project
from tests.made import dates, table_of

X = np.random.default_rng(0).uniform(1, 2, (3, 80))
NOISE = np.random.default_rng(1).normal(0, 0.02, 80)
SPREAD = np.exp(9 * X[0])
TABLES = {
    "log scale": table_of(a=SPREAD, b=X[1], y=SPREAD * np.exp(np.sin(5 * X[1]) + NOISE)),
    "formula": table_of(a=X[0], y=np.exp(3 * X[0]) + NOISE),
    "weekday": table_of(date=dates(range(80)), y=(np.arange(80) % 7 == 2) + NOISE),
    "series": table_of(a=X[0], y=np.exp(np.arange(80) / 30 + (np.arange(80) % 4 == 0) + NOISE)),
}


@pytest.fixture(autouse=True)
def no_clock(monkeypatch):
    monkeypatch.setattr("engine.autofit.procedure.LAST_STOP", math.inf)


def session_of(table):
    return Session(*opening.new_project(DataSource(table)))


def fitted(session, **options):
    session.auto_fit(0.3, **options)
    while session.busy:
        session.work()
    return session.run.record()


@pytest.mark.parametrize("name", TABLES)
def test_the_same_seed_gives_the_same_model_again(name, tmp_path):
    session = session_of(TABLES[name])
    if name == "series":
        data_edits.choose_lags(session, 1)
    before, first = session.dataset.settings, fitted(session)
    assert first.data != before
    save_project(session.project(), tmp_path / "fit.fitscope")
    session = Session(load_project(tmp_path / "fit.fitscope"))
    second = fitted(session)
    assert (second.start.asked, second.data, second.encoding) == (
        before,
        first.data,
        first.encoding,
    )
    assert np.array_equal(second.state.theta, first.state.theta)


def test_the_users_changes_stay_and_dropped_inputs_come_back():
    session = session_of(table_of(a=SPREAD, b=X[1], c=X[2], y=np.log(SPREAD) + NOISE))
    first = fitted(session, kind="network", max_parameters=2)
    assert (first.data.inputs, first.data.log) == ((0,), (0,))
    data_edits.choose_inputs(session, [2], wanted=True)
    data_edits.use_log_scale(session, [2], wanted=True)
    session.auto_fit(0.3)
    assert (session.dataset.settings.inputs, session.dataset.settings.log) == ((0, 1, 2), (2,))
