import numpy as np
import pytest

from engine.analysis.sweep import Sweep
from engine.session import edits, sweeps
from engine.session.project import DataSource, Project
from engine.session.runs import diverged
from engine.session.session import Session
from engine.storage.project_file import load_project, save_project
from engine.text import UserError
from tests.made import dataset_of, run_of, wavy

RATES = Sweep({"learning_rate": (0.001, 0.05, 50)}, folds=3)


@pytest.fixture
def session():
    run = run_of(dataset_of(wavy(170)), optimizer="sgd", epochs=15)
    return Session(Project(DataSource(run.dataset.table), run.record()))


def finish(session):
    while session.busy:
        session.work()
    return session.snapshot()


def test_a_sweep_is_one_step_of_undo_and_is_saved(session, tmp_path):
    session.sweep(RATES)
    assert len(session.runs) == 3 and session.snapshot().sweeping
    report = finish(session).sweep
    assert report.best == 2 and "1 run diverged: 3" in str(report.verdict)
    save_project(session.project(), tmp_path / "a.fitscope")
    runs = load_project(tmp_path / "a.fitscope").runs
    assert [(diverged(run), bool(run.estimate)) for run in runs] == [(0, 1), (0, 1), (1, 0)]
    session.undo()
    assert not session.runs and not session.snapshot().undo and not session.snapshot().sweep
    session.redo()
    assert len(session.runs) == 3


def test_reruns_are_not_listed_twice(session):
    for _ in range(2):
        session.sweep(RATES)
        finish(session)
        edits.change_training(session, learning_rate=0.05)
        edits.reset(session)
        session.train()
        assert [run.number for run in finish(session).runs] == [1, 2, 3]
    assert session.runs[1].estimate
    edits.reset(session, new_seed=True)
    session.train()
    assert len(finish(session).runs) == 4


def test_an_edit_settles_it_and_its_runs_train_on_as_they_would_have(session, monkeypatch):
    monkeypatch.setattr(sweeps, "REFRESH", 0)
    edits.change_training(session, epochs=10**6)
    session.sweep(Sweep({"optimizer": ("adam",), "seed": (1, 2)}))
    while not session.runs[1].state.update:
        session.work()
    with pytest.raises(UserError):
        edits.change_training(session, l2=-1)
    assert session.snapshot().sweeping
    edits.restore_run(session, 2)
    assert not session.busy and len(session.runs) == 2
    alone = run_of(session.dataset, seed=2, epochs=10**6)
    alone.train(session.run.state.update + 5), session.run.train(5)
    assert np.allclose(session.run.state.theta, alone.state.theta, atol=1e-3)


def test_too_many_runs_are_refused(session):
    with pytest.raises(UserError, match="Try fewer values"):
        session.sweep(Sweep({"seed": tuple(range(101))}))
    assert not session.busy and not session.runs
