import dataclasses
import json
import random
import tracemalloc
import zipfile
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from engine.data.examples import ExampleSettings
from engine.data.table import Column, moment
from engine.session import data_edits, edits, lesson_edits, opening, runs
from engine.session.project import DataSource, Display
from engine.session.session import Session
from engine.storage.project_file import load_project, save_project
from engine.storage.recovery import Recovery
from engine.text import UserError
from tests.made import dates, table_of

SAMPLES = Path(__file__).parent / "samples"


def train(session, updates):
    session.train()
    session.work(updates)
    session.pause()


def busy_session(optimizer="adam"):
    """With a past run, an edit in mid-run, a row left out and columns of every kind."""
    x = np.random.default_rng(0).normal(size=40)
    table = table_of(date=dates(range(40)), site=["北", "s"] * 20, x=[*x[1:], np.nan], y=x**2)
    session = Session(*opening.new_project(DataSource(table)))
    train(session, 5)
    data_edits.exclude_rows(session, [3])
    edits.change_training(session, optimizer=optimizer, batch_size=7)
    train(session, 6)
    edits.add_neurons(session, 0, -6)
    train(session, 7)
    return session


def rewrite(path, change):
    with zipfile.ZipFile(path) as archive:
        description, numbers = json.loads(archive.read("project.json")), archive.read("numbers.bin")
    change(description)
    with zipfile.ZipFile(altered := path.with_name("altered.fitscope"), "w") as archive:
        archive.writestr("project.json", json.dumps(description))
        archive.writestr("numbers.bin", numbers)
    return altered


@pytest.fixture
def saved(tmp_path):
    save_project(busy_session().project(), path := tmp_path / "work.fitscope")
    return path


@pytest.mark.parametrize("optimizer", ["adam", "momentum", "lm"])
def test_training_goes_on_as_if_it_had_never_stopped(tmp_path, optimizer):
    original = busy_session(optimizer)
    save_project(original.project(), tmp_path / "p.fitscope")
    reopened = Session(load_project(tmp_path / "p.fitscope"))
    for act in (lambda s: train(s, 30), lambda s: s.rewind(4), lambda s: edits.restore_run(s, 1)):
        for session in (original, reopened):
            act(session)
            session.pause()
        ours, theirs = original.snapshot(), reopened.snapshot()
        assert np.array_equal(ours.state.theta, theirs.state.theta)
        assert np.array_equal(ours.curves.batches, theirs.curves.batches)
        assert ours.settings == theirs.settings


def test_the_sample_of_each_format_version_opens_whole():
    session = Session(load_project(SAMPLES / "version-1.fitscope"))
    snapshot, expected = session.snapshot(), json.loads((SAMPLES / "version-1.json").read_text())
    assert snapshot.model.predict(snapshot.dataset.x)[:, 0] == pytest.approx(
        expected["predictions"]
    )
    assert snapshot.dataset.held.tolist() == expected["held out"]
    assert (snapshot.state.update, len(snapshot.runs)) == (13, 1)
    train(session, 10)
    assert session.run.state.theta == pytest.approx(expected["ten updates later"], abs=1e-4)


def test_damage_is_named(saved):
    newer = rewrite(saved, lambda d: d.update(version=3))
    with pytest.raises(UserError, match="newer FitScope"):
        load_project(newer)
    edited = rewrite(saved, lambda d: d["run"]["state"]["function"]["layers"][0].update(size=5))
    with pytest.raises(UserError, match="altered"):
        load_project(edited)
    with zipfile.ZipFile(edited, "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("numbers.bin", bytes(2 * 10**8))
    with pytest.raises(UserError, match="larger"):
        load_project(edited)
    saved.write_bytes(saved.read_bytes()[:-99])
    with pytest.raises(UserError, match="cut off"):
        load_project(saved)


def mutate(node, dice):
    key = dice.choice(list(node) if isinstance(node, dict) else range(len(node)))
    if isinstance(node[key], dict | list) and node[key] and dice.random() < 0.9:
        mutate(node[key], dice)
    elif dice.random() < 0.2:
        del node[key]
    else:
        node[key] = dice.choice(
            [0, 1, 2, -1, 7, 10**12, 1e300, 0.5, "", "date", None, [], [0, 1], True]
        )


def test_an_altered_project_works_or_is_refused(saved, rounds):
    dice, refused = random.Random(0), 0
    for _ in range(rounds(300)):
        try:
            session = Session(load_project(rewrite(saved, lambda d: mutate(d, dice))))
            train(session, 3)
            session.rewind(1)
            session.pause()
            session.snapshot()
            if session.runs:
                runs.differences(session.runs, session.source.table)
            edits.restore_run(session, 1)
            train(session, 3)
        except UserError:
            refused += 1
    assert refused > 100


def test_recovery_drops_no_copy_and_keeps_the_latest_revision(tmp_path):
    recovery, session = Recovery(tmp_path / "copies"), busy_session()
    earlier = session.project()
    train(session, 5)
    for key in range(15):
        recovery.save(session.project(), key, 8)
    recovery.save(earlier, 0, 7)
    recovery.discard(1, 7)
    recovery.discard(2, 8)
    recovery.save(earlier, 2, 8)
    assert [load_project(copy.path).run.state.update for copy in recovery.copies()] == [18] * 14


@pytest.mark.parametrize("declared", [True, False], ids=["as declared", "undeclared"])
def test_a_small_file_that_unpacks_to_a_large_one_is_refused_in_little_memory(saved, declared):
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("project.json", b" " * 10**8)
        archive.filelist[0].file_size = 10**8 if declared else 1000
    tracemalloc.start()
    with pytest.raises(UserError, match="Cannot open"):
        load_project(saved)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 10**7


def test_a_project_of_very_repetitive_text_opens_again(tmp_path):
    labels = tuple(f"{i}{'x' * 400_000}" for i in range(40))
    remarks = Column("remarks", "text", np.arange(40.0), labels)
    table = table_of(remarks=remarks, x=np.arange(40) ** 2, y=np.arange(40) % 7)
    session = Session(*opening.new_project(DataSource(table)))
    assert reopened(session, tmp_path).source.table.columns[0].labels == labels


def test_each_better_model_of_a_search_is_something_new_to_save():
    session, seen = busy_session(), {}
    session.auto_fit(1)
    while session.busy:
        session.work()
        theta = session.project().run.state.theta
        assert seen.setdefault(session.revision, theta) is theta


def reopened(session, folder):
    save_project(session.project(), folder / "again.fitscope")
    return Session(load_project(folder / "again.fitscope"))


def test_a_run_that_was_left_after_a_rewind_is_saved(tmp_path):
    session = busy_session()
    session.rewind(9)
    edits.reset(session)
    history = reopened(session, tmp_path).runs[-1].history
    assert len(history.batches()) == 9


def test_the_last_date_there_is_survives(tmp_path):
    ends = Column("ends", "date", np.array([0, 1e9, moment("9999-12-31")]))
    session = Session(*opening.new_project(DataSource(table_of(ends=ends, y=[1, 2, 4]))))
    assert reopened(session, tmp_path).source.table.columns[0].cell(2) == "9999-12-31"


def test_reopening_does_not_list_a_finished_run_twice(tmp_path):
    session = busy_session()
    edits.change_training(session, epochs=5)
    train(session, 1000)
    again = reopened(session, tmp_path)
    edits.reset(again)
    assert len(again.runs) == len(session.runs) == 2


def test_one_large_run_does_not_push_out_small_ones(monkeypatch):
    monkeypatch.setattr(runs, "MAX_BYTES", 500_000)
    session = busy_session()
    for _ in range(8):
        edits.reset(session, new_seed=True)
        train(session, 1)
    edits.resize_layer(session, 0, 2000)
    edits.reset(session)
    assert [past.number for past in session.runs] == list(range(1, 11))


def test_a_copy_of_a_chinese_title_has_a_name_that_windows_takes(tmp_path):
    session, title = busy_session(), '温度:*?"<>|\\/' + "记录" * 10
    work = session.project()
    source = DataSource(dataclasses.replace(work.source.table, name=title))
    (recovery := Recovery(tmp_path)).save(dataclasses.replace(work, source=source), 0, 1)
    (copy,) = recovery.copies()
    assert copy.title == title[:20]
    assert len(copy.path.name) < 70 and not set(copy.path.name) & set(':*?"<>|\\/')


def test_an_automatic_fit_is_known_as_one_after_reopening(tmp_path):
    session = busy_session()
    session.auto_fit(0.1)
    session.pause()
    assert reopened(session, tmp_path).snapshot().automatic


@pytest.fixture
def lesson_file(tmp_path):
    """Its second step has a column that the first has not."""
    session = busy_session()
    lesson_edits.add_step(session, 0, Display(("errors",)))
    data_edits.add_column(session, "square", "x^2", as_input=True)
    lesson_edits.add_step(session, 1, Display())
    save_project(session.project(), path := tmp_path / "lesson.fitscope")
    return path


def test_steps_on_the_same_rows_keep_each_others_runs(lesson_file):
    session = Session(load_project(lesson_file))
    first, second = session.lesson.steps
    before = len(session.runs)
    for step in (first, second):
        lesson_edits.set_up(session, step.setup, from_start=True)
        assert session.run.settings == step.setup.run.settings and not session.run.state.update
        train(session, 3)
    assert len(session.runs) == before + 1 and session.source.table.columns[-1].name == "square"


def test_a_lesson_on_examples_has_one_copy_and_counts_as_own_work(tmp_path):
    recovery, session = Recovery(tmp_path), busy_session()
    lesson_edits.add_step(session, 0, Display())
    for name in ("waves", "xor"):
        project, _ = opening.new_project(opening.example(ExampleSettings(name)))
        lesson_edits.keeping_lesson(session, partial(opening.open_document, document=project))
        recovery.save(session.project(), session.location.key, session.revision)
    (copy,) = recovery.copies()
    assert not copy.generated and load_project(copy.path).source.example.name == "xor"


def test_the_runs_on_each_table_wait_for_its_steps_and_go_with_them(lesson_file):
    session = Session(load_project(lesson_file))
    numbers, other = [run.number for run in session.runs], table_of(p=range(20), q=range(20))
    lesson_edits.keeping_lesson(session, lambda s: opening.open_table(s, DataSource(other)))
    lesson_edits.add_step(session, 2, Display())
    save_project(session.project(), lesson_file)
    session = Session(load_project(lesson_file))
    train(session, 3)
    lesson_edits.set_up(session, session.lesson.steps[0].setup)
    assert [run.number for run in session.runs] == numbers and len(session.lesson.runs) == 1
    lesson_edits.delete_step(session, 2)
    save_project(session.project(), lesson_file)
    assert b'"q"' not in zipfile.ZipFile(lesson_file).read("project.json")


@pytest.mark.parametrize(
    "change",
    [
        lambda step: step.update(text="x" * 5001),
        lambda step: step.update(action="quit"),
        lambda step: step.update(source=7),
        lambda step: step.update(run=None),
        lambda step: step["run"]["data"].update(targets=[99]),
        lambda step: step["run"]["data"].update(categorical=[99]),
        lambda step: step["run"]["data"].update(missing_codes=[[99, 0]]),
        lambda step: step["run"]["checkpoints"][0][0]["training"].update(loss="x" * 10**5),
        lambda step: step["run"]["state"].update(theta=[0, 1]),
        lambda step: step["run"]["state"]["training"].update(optimizer="magic"),
    ],
)
def test_an_altered_step_is_refused(lesson_file, change):
    with pytest.raises(UserError, match="Cannot open") as refusal:
        load_project(rewrite(lesson_file, lambda project: change(project["lesson"]["steps"][0])))
    assert len(str(refusal.value)) <= 2000


@pytest.mark.parametrize(
    "change",
    [
        lambda run: run["data"].update(inputs=[99]),
        lambda run: run["data"].update(sigma=-9),
        lambda run: run["data"].update(after=1e30),
        lambda run: run["state"]["training"].update(loss="magic"),
        lambda run: run["history"].update(points=[run["state"]["theta"][0] + i for i in (0, 60)]),
    ],
)
def test_a_past_run_that_could_not_be_listed_is_refused(saved, change):
    with pytest.raises(UserError, match="Cannot open"):
        load_project(rewrite(saved, lambda project: change(project["runs"][0]["run"])))


def test_a_series_with_far_too_short_a_step_is_refused(tmp_path):
    project, _ = opening.new_project(opening.example(ExampleSettings("series")))
    save_project(project, path := tmp_path / "series.fitscope")
    with pytest.raises(UserError, match="further apart"):
        load_project(rewrite(path, lambda d: d["run"]["encoding"]["timeline"].update(step=1)))


def test_a_display_that_makes_no_sense_costs_no_work(saved):
    project = load_project(rewrite(saved, lambda project: project.update(display={"pace": "x"})))
    assert project.display is None and project.run.state.update
