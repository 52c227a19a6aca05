import numpy as np
import pytest

from engine.session import data_edits, edits
from engine.session.session import Session
from tests.gui.listings import texts, titles


@pytest.fixture
def view(user):
    user.controller.do(edits.change_training, epochs=8)
    view = user.view("runs")
    user.click(view.sweep)
    return view


def test_two_settings_are_swept_plotted_taken_and_undone(user, view):
    form, plot = view.form, view.scores
    assert user.workspace.top.isHidden() and form.start.text() == "Start 5 runs"
    user.choose(form.settings[1], "Neurons")
    user.click(form.folds)
    user.type(form.values[0], "0.0001, 0.03")  # Enter starts it
    runs = user.snapshot.runs
    assert texts(view.list, "Model") == ["64 tanh", "16 tanh", "4 tanh"] * 2
    assert "Cross-validated" in titles(view.list)
    scores = [run.estimate.score.rmse for run in runs]
    shown = plot.y_axis.data_transform.to_data(plot.points.points[:, 1])
    assert shown == pytest.approx(scores)
    assert [len(line.points) for line in plot.lines] == [2, 2, 2] and len(plot.bars.points) == 12
    assert list(plot.x_axis.names.values()) == ["0.0001", "0.03"]
    user.click(plot.viewport(), plot.map_to_widget(*plot.places[5]))
    assert view.list.keys == [5]
    assert sum(len(strong.points) > 0 for _, strong in view.curves.lines) == 1
    user.click(view.take_best)
    assert user.snapshot.state is runs[np.argmin(scores)].state and user.workspace.top.isVisible()
    user.press("Ctrl+Z", times=2)
    assert not user.snapshot.runs and view.notice


def test_it_is_live_and_stopping_keeps_the_runs(user, view):
    user.controller.do(edits.change_training, epochs=10**7, patience=0)
    user.settle()
    view.form.start.click()
    user.until(lambda: user.snapshot.sweeping and user.snapshot.runs[-1].state.update)
    user.until(lambda: len(view.scores.points.points) == 5)
    assert view.form.start.text() == user.window.commands.train.text() == "Stop"
    user.click(view.form.start)
    assert len(view.list.items) == 5 and "was stopped" in view.verdict.text()


def test_bad_values_are_refused_and_a_divergence_is_shown(user, view):
    user.controller.do(edits.change_training, optimizer="sgd")
    user.type(view.form.values[0], "0.1, fast")
    assert "cannot be “fast”" in view.form.values[0].refusal and not user.snapshot.runs
    user.type(view.form.values[0], "0.1, 99")
    assert texts(view.list, "Training")[0] == "Diverged" and len(view.scores.crosses.points) == 1
    assert texts(view.list, "Rate") == ["99", "0.1"]


def test_the_large_view_comes_and_goes_and_options_bring_it_back(user, view):
    top = user.workspace.top
    user.click(view.form.start)
    options = view.options()
    for leave in lambda: user.press("F3"), lambda: user.press("Ctrl+1"), view.enlarge.click:
        assert top.isHidden()
        leave()
        assert top.isVisible() and not view.form.isVisible()
        view.configure(against=("seed", "colour"), selected=(99,), tried=True)
        assert not view.scores.isVisible() and not view.list.keys
        view.configure(**options)
        assert view.options() == options and view.scores.isVisible()


def test_the_folds_of_a_series_are_called_backtests(user, view):
    user.controller.do(data_edits.change_data, lags=2)
    user.controller.do(edits.change_training, epochs=3)
    user.click(view.form.folds)
    user.click(view.form.start)
    assert "Backtested" in titles(view.list) and "Cross-validated" not in titles(view.list)


def test_a_sweep_outlasts_a_change_of_appearance(user, view):
    user.click(view.form.start)
    old = user.workspace
    user.press("F5")
    user.until(lambda: user.workspace is not old and user.workspace.isVisible())
    user.press("Ctrl+J")
    view = user.workspace.bottom.view
    assert view.form.isVisible() and view.curves.isVisible() and len(view.scores.places) == 5


def test_the_suggested_rates_follow_the_present_one_until_others_are_typed(user, view):
    values = view.form.values[0]
    user.controller.do(edits.change_training, learning_rate=0.1)
    user.until(lambda: values.text() == "0.01, 0.03, 0.1, 0.3, 1")
    user.type(values, "0.02, 0.04")
    user.click(view.take_best)
    user.press("Ctrl+J")
    assert user.snapshot.state.training.learning_rate < 0.1 and values.text() == "0.02, 0.04"


def test_only_finished_runs_join_a_sweep_and_their_ticks_keep_apart(user, view):
    user.controller.do(edits.change_training, learning_rate=1e-7, epochs=60, patience=8)
    for _ in range(5):
        user.controller.do(Session.step, epoch=True)
        user.settle()
    user.controller.do(edits.reset)
    user.settle()
    assert len(user.snapshot.runs) == 1
    user.type(view.form.values[0], "0.1, 0.1001")
    assert sorted(view.scores.places) == [2, 3]
    user.type(view.form.values[0], "0.0001, 0.3")
    assert sorted(view.scores.places) == [2, 3, 4, 5]
    assert view.scores.x_axis.ticks(-0.1, 1.1, 600).labels == ["0.0001", "0.1", "0.3"]


def test_other_data_comes_into_sight(user, view):
    user.example("Circles")
    assert user.workspace.top.isVisible() and user.workspace.bottom.current == "loss"
