import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from scipy.stats import binomtest
from sklearn import metrics

from engine.session import data_edits
from tests.gui.drawn import check_window
from tests.gui.listings import click_row, texts


@pytest.fixture
def user(start, csv_file):
    a, b, noise = np.random.default_rng(0).normal(size=(3, 150))
    y = 3 * a + 0.1 * noise
    y[40] += 12
    user = start(csv_file(b=b, a=a, kind=["p", "q", "r"] * 50, y=y))
    user.train(300)
    return user


def test_errors_are_plotted_against_the_prediction_the_order_and_each_input(user):
    residuals, dataset = user.view("errors").residuals, user.snapshot.dataset
    x, y = dataset.x[dataset.train], dataset.y[dataset.train, 0]
    predicted = user.snapshot.model.predict(x)[:, 0]
    for name, across in {
        "prediction": predicted,
        "row order": dataset.train + 2,
        "a": x[:, 1],
    }.items():
        user.choose(residuals.against, f"By {name}")
        places = residuals.points.train.points
        assert residuals.plot.x_axis.data_transform.to_data(places[:, 0]) == pytest.approx(across)
        assert residuals.plot.y_axis.data_transform.to_data(places[:, 1]) == pytest.approx(
            y - predicted
        )
    user.choose(residuals.against, "By kind")
    across = residuals.plot.x_axis.data_transform.to_data(residuals.points.train.points[:, 0])
    assert across.round().tolist() == (dataset.train % 3).tolist()


def test_the_input_that_matters_comes_first_and_a_click_plots_against_it(user):
    view = user.view("errors")
    assert texts(view.inputs.list, "Inputs that matter")[0] == "a"
    click_row(user, view.inputs.list, 0)
    assert view.residuals.against.currentText() == "By a"


def test_the_worst_row_leads_to_the_table(user):
    worst = user.view("errors").worst.list
    assert texts(worst, "Worst rows")[0] == "42"
    click_row(user, worst, 0)
    assert user.workspace.top.view.rows.cells.selected()[0].tolist() == [40]


def with_interval(hits):
    low, high = np.round(binomtest(int(hits.sum()), len(hits)).proportion_ci(method="wilson"), 9)
    return f"{hits.mean():.1%} ({np.floor(100 * low):.0f}–{np.ceil(100 * high):.0f})"


def test_classes_get_a_matrix_with_precision_and_recall(user):
    view = user.view("errors")
    user.example("Circles")
    user.train(20)
    dataset = user.snapshot.dataset
    said = user.snapshot.model.predict(dataset.x[dataset.held]).argmax(axis=1) == 0
    truly = dataset.y[dataset.held, 0] == 1
    assert view.classes.isVisible() and not view.residuals.isVisible()
    assert view.classes.matrix.counts[0, 0] == (said & truly).sum()
    assert texts(view.classes.list, "Precision")[0] == with_interval(truly[said])
    assert texts(view.classes.list, "Recall")[0] == with_interval(said[truly])


@pytest.fixture
def faults(start, csv_file):
    """The rare class is the first of the two."""
    a, b, c, noise = np.random.default_rng(0).normal(size=(4, 1000))
    user = start(csv_file(a=a, b=b, c=c, state=np.where(a + 0.7 * noise > 1.7, "fault", "ok")))
    user.train(300)
    return user


def held_out_faults(user):
    """The probability of a fault, and whether it is one."""
    dataset = user.snapshot.dataset
    return user.snapshot.model.predict(dataset.x[dataset.held])[:, 0], dataset.y[dataset.held, 0]


def test_the_roc_curve_is_that_of_the_rare_class(faults):
    view, (chance, fault) = faults.view("errors").classes, held_out_faults(faults)
    auc = metrics.roc_auc_score(fault, chance)
    assert view.note.text.endswith(f"AUC {auc:.3f}")
    assert metrics.auc(*view.roc.line.points.T) == pytest.approx(auc)


def test_a_typed_threshold_moves_the_matrix_the_ring_and_every_named_class(faults):
    user, view = faults, faults.view("errors").classes
    chance, fault = held_out_faults(user)
    user.type(view.threshold, "5%")
    said = chance > 0.05
    assert user.snapshot.dataset.encoding.threshold == pytest.approx(0.95)
    assert np.array_equal(view.matrix.counts, metrics.confusion_matrix(1 - fault, 1 - said))
    assert texts(view.list, "Recall")[0] == with_interval(said[fault == 1])
    assert texts(view.list, "Precision")[0] == with_interval(fault[said])
    rates = said[fault == 0].mean(), said[fault == 1].mean()
    assert view.roc.marker.points[0] == pytest.approx(rates)
    worst = user.workspace.top.view.worst.list
    assert all(a != b for a, b in zip(texts(worst, "Label"), texts(worst, "Model"), strict=True))
    user.type(view.threshold, "2")
    assert "between 0 and 1" in view.threshold.refusal
    user.type(view.threshold, "0")
    assert "fault" in user.view("fit").current.answer.text
    check_window(user)


def test_the_ring_is_dragged_as_one_step_of_undo_and_moved_by_keys(faults):
    user, view = faults, faults.view("errors").classes
    roc, before = view.roc, view.matrix.counts
    goal = roc.line.points[-3]
    QTest.mousePress(roc.viewport(), Qt.MouseButton.LeftButton, pos=roc.map_to_widget(0, 0.3))
    QTest.mouseMove(roc.viewport(), roc.map_to_widget(*goal))
    assert view.matrix.counts[0, 0] > before[0, 0]  # already, before the button is let go
    QTest.mouseRelease(roc.viewport(), Qt.MouseButton.LeftButton, pos=roc.map_to_widget(*goal))
    user.settle()
    assert roc.marker.points[0] == pytest.approx(goal, abs=0.015)
    assert float(view.threshold.text()) == pytest.approx(1 - user.snapshot.settings.data.threshold)
    check_window(user)
    user.press("Ctrl+Z")
    assert np.array_equal(view.matrix.counts, before) and view.threshold.text() == "0.5"
    roc.setFocus(Qt.FocusReason.TabFocusReason)
    places = [roc.marker.points.sum()]
    for key in ("Right", "Up", "Left"):
        user.press(key)
        places.append(roc.marker.points.sum())
    assert places[0] < places[1] < places[2] and places[3] == places[1]
    check_window(user)


def test_a_target_that_is_learnt_on_a_log_scale_has_its_errors_as_ratios(start, csv_file):
    x, noise = np.linspace(0, 12, 100), np.random.default_rng(0).normal(0, 0.01, 100)
    noise[3] = 3
    user = start(csv_file(x=x, y=np.exp(x + noise)))
    user.controller.do(data_edits.use_log_scale, [1], wanted=True)
    user.settle()
    user.train(400)
    view = user.view("errors")
    plot = view.residuals.plot
    assert (plot.x_axis.data_transform.scale, plot.y_axis.title) == ("log", "Label ÷ prediction")
    assert texts(view.worst.list, "Worst rows")[0] == "5"
    check_window(user)
    user.click(plot.viewport(), plot.mapFromScene(plot.y_axis.geometry().center()))
    assert plot.y_axis.title == "Label − prediction"
    check_window(user)
