"""Gives each lesson by its buttons, and checks what its text says."""

import math
import re

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

import resources
from engine.session.lessons import lesson_titles, read_lesson
from engine.session.project import Display
from engine.training.losses import mse
from engine.training.objective import Objective
from gui import launch
from gui.views import VIEWS

TITLES = lesson_titles(resources.LESSONS)


def act(user, step):
    """Turn to a step, press its button if it has one, and wait for the outcome."""
    card = user.workspace.lesson
    while card.step + 1 < step:
        user.click(card.next)
    if card.action.isVisible():
        user.click(card.action)
    user.controller.set_pace(math.inf)
    user.until(lambda: not user.controller.training)
    user.settle()
    assert card.isVisible()
    return user.snapshot


def errors(snapshot, side="train"):
    rows = getattr(snapshot.dataset, side)
    return snapshot.model.predict(snapshot.dataset.x[rows]) - snapshot.dataset.y[rows]


def rmse(snapshot, side="train"):
    return np.sqrt(np.mean(errors(snapshot, side) ** 2))


def explained(snapshot):
    return 1 - rmse(snapshot) ** 2 / snapshot.dataset.y[snapshot.dataset.train].var()


def losses(snapshot):
    return snapshot.curves.batches[:, 3]


def curve(snapshot, *xs):
    return snapshot.model.predict(np.array(xs, float)[:, None]).ravel()


def test_regression_and_classification(start):
    user = start(lesson=1)
    assert explained(act(user, 1)) > 0.93
    assert np.mean(np.abs(errors(act(user, 2))).max(axis=1) < 0.5) > 0.97


def test_a_line_and_its_loss(start):
    user = start(lesson=2)
    assert set(user.workspace.top.view.canvas.handles) == {"height", "constant"}
    snapshot = act(user, 2)
    assert user.workspace.top.view.numbers.shown.batch.loss == pytest.approx(rmse(snapshot) ** 2)
    squared, absolute = act(user, 3), act(user, 4)
    assert squared.model.raw_theta() == pytest.approx([2, 1], abs=0.2)
    assert absolute.state.training.loss == "mae"
    assert absolute.model.raw_theta() == pytest.approx(squared.model.raw_theta(), abs=0.15)


def test_the_error_surface_and_the_rate(start):
    user = start(lesson=3)
    first = act(user, 2)
    assert user.workspace.top.view.controls.show_3d.isChecked()
    best = np.polyfit(first.dataset.x[:, 0], first.dataset.y[:, 0], 1)

    def way_left(snapshot):
        return math.dist(snapshot.model.raw_theta(), best) / math.dist(first.state.theta, best)

    small, right, large = act(user, 3), act(user, 4), act(user, 5)
    assert [one.state.training.learning_rate for one in (small, right, large)] == [0.002, 0.1, 0.4]
    assert small.state.update == right.state.update == 40
    assert (np.diff(losses(small)) < 0).all() and way_left(small) > 0.7
    assert way_left(right) < 0.05
    assert large.state.update == 6 and (np.diff(losses(large)) > 0).all()


def test_model_bias(start):
    user = start(lesson=4)
    trained, solved, flexible = act(user, 1), act(user, 2), act(user, 3)
    assert explained(trained) < 0.2
    assert rmse(solved) == pytest.approx(rmse(trained), rel=0.002)
    assert rmse(flexible) < rmse(solved) / 5


def test_hard_sigmoids(start):
    user = start(lesson=5)
    assert curve(user.snapshot, -3, -1.2) == pytest.approx([0, 3], abs=0.01)
    answer = act(user, 2)
    assert np.diff(curve(answer, -3, -1.2, 0.6, 3)) == pytest.approx([3, -2.5, 2], abs=0.01)
    assert explained(answer) > 0.97
    assert explained(act(user, 3)) > 0.93


def test_sigmoids(start):
    user = start(lesson=6)
    gentle, steep = user.snapshot, act(user, 2)
    assert curve(steep, 0.1) == pytest.approx(curve(gentle, 0.4))
    assert curve(act(user, 3), 1) == pytest.approx(1.5 / 2)
    assert explained(act(user, 4)) > 0.97
    five = act(user, 5)
    assert five.model.function.parameters == 16 and explained(five) > 0.93


def test_two_relus_make_a_hard_sigmoid(start):
    user = start(lesson=7)
    assert curve(user.snapshot, -3, -1, 1, 3) == pytest.approx([0, 0, 2, 4], abs=1e-9)
    assert curve(act(user, 2), -3, -1, 0, 1, 3) == pytest.approx([0, 0, 1, 2, 2], abs=1e-9)
    assert explained(act(user, 3)) > 0.9


def test_batch_update_and_epoch(start):
    user = start(lesson=8)
    assert (len(user.snapshot.dataset.train), len(user.snapshot.batch)) == (20, 4)
    assert act(user, 1).state.update == 1
    act(user, 2)
    shown = user.workspace.top.view.numbers.shown
    error = shown.batch.predictions - shown.batch.labels
    assert shown.g == pytest.approx([2 * np.mean(error * shown.batch.x), 2 * np.mean(error)])
    state = act(user, 3).state
    assert (state.epoch, state.update) == (1, 5)
    many = act(user, 4)
    assert (many.state.epoch, many.state.update) == (1, 1000)
    early = min(many.checkpoints, key=lambda one: abs(one.state.update - 300)).state
    assert early.update < 500 and early.theta == pytest.approx([2, 1], abs=0.2)


def test_previous_days_as_inputs(start):
    user = start(lesson=9)
    day, week, month = act(user, 1), act(user, 2), act(user, 3)
    assert day.dataset.train.max() < day.dataset.held.min()
    assert day.model.raw_theta()[0] > 0.3
    heaviest = np.abs(week.model.raw_theta()[:-1]).argmax()
    assert week.dataset.encoding.inputs[heaviest].lag == 7
    one, seven, many = (rmse(snapshot, "held") for snapshot in (day, week, month))
    assert seven < one / 2.5
    assert 0 < seven - many < (one - seven) / 5
    assert len(month.runs) == 3


def test_depth_and_overfitting(start):
    user = start(lesson=10)
    small, deep, fed = act(user, 1), act(user, 2), act(user, 4)
    assert (len(small.dataset.train), len(fed.dataset.train)) == (60, 600)
    assert rmse(deep) < 0.7 * rmse(small)
    assert rmse(deep, "held") > 1.15 * rmse(small, "held")
    assert small.state.training == deep.state.training == fed.state.training
    assert fed.model.function == deep.model.function
    assert len(fed.dataset.held) == len(deep.dataset.held)
    assert rmse(fed, "held") == pytest.approx(rmse(fed), rel=0.15)


def test_your_own_formula(start):
    user = start(lesson=11)
    network, descended, solved = act(user, 1), act(user, 2), act(user, 3)
    assert (network.model.function.parameters, descended.model.function.parameters) == (49, 3)
    assert explained(network) > 0.95 and losses(descended)[0] > 20 * losses(descended)[-1]
    assert rmse(descended, "held") < 1.05 * rmse(network, "held")
    assert solved.state.update < 20 < descended.state.update
    x, y = (one[solved.dataset.train, 0] for one in (solved.dataset.x, solved.dataset.y))
    a, k, c = found = solved.model.raw_theta()
    slopes = np.c_[np.exp(-k * x), -a * x * np.exp(-k * x), x**0]
    variance = np.sum((a * np.exp(-k * x) + c - y) ** 2) / (len(x) - 3)
    uncertainty = np.sqrt(variance * np.diag(np.linalg.inv(slopes.T @ slopes)))
    assert (np.abs(found - [3, 0.8, 0.5]) < 2 * uncertainty).all()
    parabola = act(user, 4)
    assert parabola.model.raw_theta() == pytest.approx(np.polyfit(x, y, 2))
    assert rmse(parabola) > 1.2 * rmse(solved)
    assert np.diff(curve(parabola, 4, 5)) > 0.2


def test_backpropagation(start):
    user = start(lesson=12)
    view, before = user.workspace.top.view, user.snapshot
    (w1, b1, w2, b2, c1, c2, constant), rows = before.model.raw_theta(), before.batch
    x, y = before.dataset.x[rows, 0], before.dataset.y[rows, 0]
    a1, a2 = (1 / (1 + np.exp(-z)) for z in (w1 * x + b1, w2 * x + b2))
    output = 2 * (c1 * a1 + c2 * a2 + constant - y)
    hidden = output * c1 * a1 * (1 - a1)
    g = np.mean(x * hidden)
    for step, value in enumerate([a1[0], output[0], hidden[0], g], 1):
        act(user, step)
        words = " ".join(one.accessibleName() + text_of(one) for one in view.findChildren(QWidget))
        assert f"{value:.4g}".replace("-", "−") in words
    after = act(user, 5)
    assert after.model.raw_theta()[0] == pytest.approx(w1 - 0.1 * g)
    assert len(after.model.theta) == 7 and rmse(after) < rmse(before)


def text_of(widget):
    return widget.text() if isinstance(widget, QLabel) else ""


def gradient_ratio(snapshot):
    """Of the first layer's weights to the last one's, on the next batch."""
    function = snapshot.state.function
    objective = Objective(function, snapshot.model.theta64.copy(), mse)
    objective.gradient(*snapshot.dataset.scale(snapshot.batch))
    first, *_, last = (np.sqrt(np.mean(one[:, :-1] ** 2)) for one in function.matrices(objective.g))
    return first / last


def test_vanishing_gradients(start):
    user = start(lesson=13)
    stuck = act(user, 1)
    assert explained(stuck) < 0.01 and np.ptp(curve(stuck, -3, -1, 1, 3)) < 0.01
    assert gradient_ratio(act(user, 2)) < 1e-3
    assert user.workspace.top.view.layers.isVisible()
    cured = act(user, 3)
    assert gradient_ratio(cured) > 0.05 and rmse(cured) < rmse(stuck) / 3
    assert replace(cured.state.training, initialization="xavier") == stuck.state.training
    alike, varied = act(user, 4), act(user, 5)
    spreads = [
        np.ptp(one.model.function.matrices(one.model.theta)[0], 0) for one in (alike, varied)
    ]
    assert spreads[0].max() < 0.01 < 1 < spreads[1].min()
    assert explained(alike) < 0.4 and explained(varied) > 0.95
    assert replace(alike.state.training, initialization="xavier") == varied.state.training


def test_regularisation_and_cross_validation(start):
    user = start(lesson=14)
    plain, l2, l1, dropout = (act(user, step) for step in (1, 2, 3, 4))
    assert (plain.model.function.parameters, len(plain.dataset.train)) == (673, 40)
    assert rmse(plain, "held") > 2 * rmse(plain)
    for calmed in (l2, l1, dropout):
        assert rmse(calmed) > rmse(plain) and rmse(calmed, "held") < 0.9 * rmse(plain, "held")
    assert np.mean(np.abs(l1.model.theta[l1.model.function.weight_mask() > 0]) < 1e-3) > 0.8
    swept = act(user, 5).runs
    assert {(run.estimate.folds, run.estimate.score.rows) for run in swept} == {(5, 50)}
    assert [run.state.training.l2 for run in swept] == [1e-4, 1e-3, 0.01, 0.1, 1, 10]
    little, *between, much = (run.estimate.score.rmse for run in swept)
    assert min(between) < 0.85 * min(little, much)
    assert swept[0].scores.train.rmse < 0.7 * little and swept[-1].scores.train.r2 < 0.3


@pytest.mark.parametrize("number", TITLES)
def test_every_step_is_short_and_names_no_place_that_moves(number):
    lesson = read_lesson(resources.LESSONS, number)
    assert 2 <= len(lesson.steps) <= 5 and lesson.steps[0].setup
    for step in lesson.steps:
        assert len(str(step.text)) <= 260  # three lines
        assert not re.search(r"below|above|on the (left|right)|foot of", str(step.text))
        assert {*step.display.views, *step.display.options} <= VIEWS.keys()


def test_a_clicker_runs_each_step_goes_back_and_leads_on(start):
    user = start(lesson=4)
    card = user.workspace.lesson

    def click(key):
        user.press(key)
        user.controller.set_pace(math.inf)
        user.until(lambda: not user.controller.training)
        return card.step, user.snapshot.state.training.optimizer, user.snapshot.state.update > 0

    first = user.snapshot.state.theta
    assert click("PgDown") == (0, "adam", True)
    assert click("PgDown") == (1, "lm", False)
    assert click("PgDown") == (1, "lm", True)
    assert click("PgUp") == (1, "lm", False)
    assert click("PgUp") == (0, "adam", False)
    assert np.array_equal(user.snapshot.state.theta, first)
    assert [click("PgDown")[0] for _ in range(6)] == [0, 1, 1, 2, 2, 0]
    assert card.title.text == "5. Hard sigmoids"


def test_going_back_hides_the_answer_again(start):
    user = start(lesson=7)
    user.press("PgDown")
    assert user.snapshot.model.raw_theta()[5] == 0
    user.press("PgDown")
    assert user.snapshot.model.raw_theta()[5] == pytest.approx(-1)
    user.press("PgDown")
    user.press("PgUp")
    assert user.snapshot.source.example.name == "ramp" and user.snapshot.model.raw_theta()[5] == 0


def test_two_quick_clicks_do_not_run_the_next_step(start):
    user = start(lesson=4)
    user.press("PgDown", times=2)
    assert user.workspace.lesson.step == 1
    assert not user.controller.training and not user.snapshot.state.update


def test_the_clicker_works_whichever_control_has_the_focus(start):
    user = start(lesson=6)
    card, kinds = user.workspace.lesson, {}

    def show(key):
        user.workspace.display.show(Display((key,), {"step": {"page": "backpropagation"}}))
        user.settle()

    for key in ("pieces", "step", "table"):
        show(key)
        for widget in user.window.findChildren(QWidget):
            if widget.isVisible() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
                kinds.setdefault(type(widget), (key, widget))
    assert len(kinds) > 8
    for key, widget in kinds.values():
        show(key)
        widget.setFocus()
        user.press("PgDown")
        assert card.step == 1, widget
        user.press("PgUp")
        assert card.step == 0, widget


def test_early_lessons_show_only_the_scores_that_they_have_taught(start):
    user = start(lesson=1)
    scores = user.workspace.scores

    def shown():
        cells = [scores.measures[0][1], scores.measures[0][2], scores.measures[2][1]]
        return [cell.isVisible() for cell in (*cells, scores.baselines[0][1])]

    assert not any(shown())
    user.pick(user.window.menus.learn, "4. ")
    assert shown() == [True, False, False, False] and not len(user.snapshot.dataset.held)
    user.click(scores.more)
    assert all(shown())
    user.pick(user.window.menus.learn, "10. ")
    assert shown() == [True, True, False, False]
    user.click(user.workspace.lesson.dismiss)
    assert all(shown()) and user.snapshot.lesson is None


def test_the_card_outlives_a_new_look_but_not_its_data(start):
    user = start(lesson=4)
    user.click(user.workspace.lesson.next)
    old = user.workspace
    user.press("F5")
    user.until(lambda: user.workspace is not old and user.workspace.lesson.isVisible())
    assert user.workspace.lesson.step == 1
    user.workspace.data.example.noise.setValue(1)
    user.settle()
    assert user.workspace.lesson.isVisible()
    user.example("Piecewise")
    assert not user.workspace.lesson.isVisible()


def test_on_a_projector_the_surface_gets_the_height(start):
    user = start(lesson=3)
    old = user.workspace
    user.press("F5")
    user.until(lambda: user.workspace is not old and user.workspace.top.isVisible())
    workspace, contours = user.workspace, user.workspace.top.view.canvas.map
    user.until(lambda: contours.height() > 300)
    assert workspace.bottom.isVisible() and not workspace.data.isVisible()
    narrow = contours.width()
    user.press("F4")
    user.until(lambda: contours.width() > 1.8 * narrow)
    user.press("F4")
    user.click(workspace.lesson.dismiss)
    assert workspace.data.isVisible()
    user.until(lambda: workspace.bottom.width() == workspace.top.width())


def test_starting_a_lesson_costs_no_work(user):
    user.press("Right", times=3)
    theta = user.snapshot.state.theta
    user.pick(user.window.menus.lessons, "2. ")
    assert len(user.window.autosave.recovery.copies()) == 1
    user.press("Ctrl+Z")
    assert np.array_equal(user.snapshot.state.theta, theta)
    assert not user.workspace.lesson.isVisible()


@pytest.mark.parametrize("number", ["0", "99"])
def test_a_wrong_number_is_told_the_right_ones(capsys, number):
    assert launch.main(["--lesson", number]) == 2
    assert f"numbered 1 to {len(TITLES)}" in capsys.readouterr().err
