"""Files that a released FitScope saved open whole, and predict what they did then."""

from pathlib import Path

import numpy as np
import pytest

from engine import api
from engine.cli import main
from engine.session.session import Session
from engine.storage.project_file import load_project, save_project

RELEASED = Path(__file__).parent / "samples" / "released-1"
FILES = [*sorted(RELEASED.glob("*.json")), RELEASED / "work.fitscope"]


@pytest.mark.parametrize("saved", FILES, ids=lambda path: path.name)
def test_it_predicts_as_before(saved, tmp_path):
    out = tmp_path / "out.csv"
    assert not main(
        ["predict", str(saved), str(RELEASED / "sensor.csv"), "--keep=id", f"--out={out}"]
    )
    got, wanted = api.read(out), api.read(saved.with_suffix(".expected.csv"))
    assert [(c.name, c.labels) for c in got.columns] == [(c.name, c.labels) for c in wanted.columns]
    for ours, theirs in zip(got.columns, wanted.columns, strict=True):
        np.testing.assert_allclose(ours.values, theirs.values, rtol=1e-9)


@pytest.mark.parametrize("saved", FILES[:-1], ids=lambda path: path.name)
def test_a_model_is_saved_again_unchanged_and_trains_on(saved, tmp_path):
    old = api.load(saved)
    api.save(old, tmp_path / "new.json")
    assert api.load(tmp_path / "new.json").summary == old.summary
    further = api.train(api.read(RELEASED / "sensor.csv"), start=old, epochs=0)
    assert further.summary.scores.train.error == pytest.approx(old.summary.scores.train.error)


def test_the_source_of_the_weights_is_kept():
    assert api.load(RELEASED / "automatic.json").summary.start.source == "autofit"
    assert api.load(RELEASED / "network.json").summary.start.source == "seed"


def test_the_project_trains_on_and_keeps_its_record(tmp_path):
    session = Session(load_project(RELEASED / "work.fitscope"))
    assert [stage.update for stage in session.run.stages] == [0, 60]
    assert (session.run.start.source, len(session.runs)) == ("run", 1)
    before = session.run.state.update
    session.train()
    assert session.work(20) == 20
    save_project(session.project(), tmp_path / "new.fitscope")
    assert load_project(tmp_path / "new.fitscope").run.state.update == before + 20
