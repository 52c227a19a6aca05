import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from engine.session import data_edits, edits
from tests.gui.listings import click_row, sort_by, texts, titles

HELD = "RMSE, held out"


def finish(user, **training):
    user.controller.do(edits.reset)
    user.controller.do(edits.change_training, epochs=30, keep_best=False, **training)
    user.train()


@pytest.fixture
def view(user):
    view = user.view("runs")
    assert view.notice
    for rate in (0.001, 0.03, 0.0001):
        finish(user, learning_rate=rate)
    return view


def drawn(view):
    return sum(len(strong.points) > 0 for _, strong in view.curves.lines)


def test_runs_show_only_what_differed_and_sort_by_it(user, view):
    assert titles(view.list) == ["Run", "Training", HELD, "Rate", "Model"]
    sort_by(user, view.list, HELD)
    assert texts(view.list, "Rate") == ["0.03", "0.001", "0.0001"]
    assert ["★" in text for text in texts(view.list, HELD)] == [True, False, False]
    sort_by(user, view.list, "Rate")
    assert texts(view.list, "Run") == ["3", "1", "2"]


def test_runs_of_other_splits_are_never_ranked_together(user, view):
    user.controller.do(data_edits.change_data, split_seed=5)
    finish(user, learning_rate=0.01)
    for _ in range(2):
        sort_by(user, view.list, HELD)
        assert texts(view.list, "Split") == ["B", "A", "A", "A"]
    assert "★" not in texts(view.list, HELD)[0] and drawn(view) == 1


def test_a_run_is_singled_out_restored_and_removed(user, view):
    first = user.snapshot.runs[0].state
    assert drawn(view) == 3
    click_row(user, view.list, 2)
    assert drawn(view) == 1
    user.click(view.restore)
    assert np.array_equal(user.snapshot.state.theta, first.theta)
    assert user.snapshot.state.training == first.training
    click_row(user, view.list, 2)
    user.press("Delete")
    assert 1 not in [item.key for item in view.list.items]
    user.press("Ctrl+Z")
    assert 1 in [item.key for item in view.list.items]


def test_the_table_is_copied_for_a_spreadsheet(user, view):
    user.click(view.copy)
    header, *lines = (line.split("\t") for line in QApplication.clipboard().text().splitlines())
    scores = [run.scores.validation.rmse for run in reversed(user.snapshot.runs)]
    assert [float(line[header.index(HELD)]) for line in lines] == pytest.approx(scores, 1e-3)


def test_two_choices_of_as_many_inputs_are_told_apart(start, csv_file):
    user = start(
        csv_file(**dict(zip("abcdy", np.random.default_rng(0).random((5, 40)), strict=True)))
    )
    for inputs in ((0, 1, 2), (1, 2, 3)):
        user.controller.do(data_edits.change_data, inputs=inputs)
        finish(user)
    assert texts(user.view("runs").list, "Inputs") == ["3 (b)", "3 (a)"]
