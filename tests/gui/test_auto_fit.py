"""Auto fit in the window: its limits, what it tried, and what it says of itself."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRect

from engine.models.formula import Formula
from engine.models.network import Network
from engine.session import formula_edits
from engine.session.session import Session
from engine.storage.project_file import load_project
from engine.training.defaults import formula_training
from gui import preferences
from gui.plotting.plot import Plot
from tests.gui.drawn import check_window
from tests.gui.listings import click_row, texts
from tests.gui.test_fit import choose_theme


@pytest.fixture
def user(start, csv_file):
    """A decay, with a typing error on line 12."""
    random = np.random.default_rng(0)
    t = random.uniform(0, 10, 60)
    y = 5 * np.exp(-0.6 * t) + 1 + random.normal(0, 0.03, 60)
    y[10] *= 100
    user = start(csv_file(t=t, y=y))
    preferences.put("seconds", 1)
    return user


def limit(user, setting, choice):
    menu = user.window.toolbar.buttons[user.window.commands.auto_fit].menu()
    menu.aboutToShow.emit()
    (choices,) = [one.menu() for one in menu.actions() if one.text().startswith(setting)]
    user.pick(choices, choice)


def test_a_small_table_learns_from_every_row_and_the_window_says_what_changed(user):
    user.choose(user.workspace.training.controls["loss"], "Huber")
    user.press("Ctrl+F")
    snapshot, workspace = user.snapshot, user.workspace
    assert isinstance(snapshot.state.function, Formula) and len(snapshot.dataset.train) == 59
    assert user.message.endswith("Every row now trains. 1 outlier is left out.")
    assert workspace.scores.unseen.text == "Cross-validated"
    assert snapshot.start.method in workspace.training.method.text()
    assert workspace.training.controls["loss"].currentText().startswith("Huber")
    check_window(user)

    def box(widget):
        return QRect(widget.mapTo(user.window, QPoint()), widget.size())

    plots = [plot for plot in user.window.findChildren(Plot) if plot.isVisible()]
    assert not any(box(plot).intersects(box(workspace.toast)) for plot in plots)
    assert not user.window.status.notice.isVisible()
    note = workspace.data.undoable[0]
    assert "line 12" in note.text.text()
    user.click(note.undo)
    assert len(user.snapshot.dataset.train) == 60 and not note.isVisible()
    assert not workspace.training.method.isVisible()


def test_its_limits_are_obeyed_and_chosen_held_out_rows_stay(user):
    user.type(user.workspace.data.validation, "30")
    held = user.snapshot.dataset.held
    limit(user, "Kind", "Network only")
    limit(user, "Size", "At most 10 ")
    choose_theme(user, "Dark")  # which builds the window anew
    user.press("Ctrl+F")
    snapshot = user.snapshot
    assert isinstance(snapshot.state.function, Network) and snapshot.automatic
    assert max(one.parameters for one in (*snapshot.tried, snapshot.state.function)) <= 10
    assert set(snapshot.dataset.held) == set(held) - {10}


def test_any_model_that_was_tried_is_taken_with_a_click(user):
    view = user.view("runs")
    user.press("Ctrl+F")
    page, chosen = view.tried, user.snapshot.state
    assert page.isVisible() and len(page.list.items) == len(user.snapshot.tried) > 3
    assert page.choice.points[0, 0] == pytest.approx(np.log10(chosen.function.parameters))
    largest = max(page.points.points.tolist())
    user.click(page.plot.viewport(), page.plot.map_to_widget(*largest))
    assert user.snapshot.state.function.parameters == round(10 ** largest[0])
    assert page.isVisible() and len(user.snapshot.runs) == 2
    check_window(user)
    click_row(user, page.list, [one.cells[0].bold for one in page.list.items].index(True))
    user.press("Return")
    assert np.array_equal(user.snapshot.state.theta, chosen.theta)
    user.click(view.pages.buttons.button(0))
    assert texts(view.list, "Run") == ["2", "1"]


def test_another_optimiser_for_its_formula_takes_a_rate_that_suits_it(user):
    user.press("Ctrl+F")
    user.choose(user.workspace.training.controls["optimizer"], "Gradient descent")
    rate = formula_training(user.snapshot.dataset, "sgd").learning_rate
    assert user.snapshot.state.training.learning_rate == rate and f"→ {rate:g}" in user.message


def test_a_network_that_follows_a_formula_has_scaled_data(user):
    user.press("Ctrl+F")
    assert not user.snapshot.settings.data.scale
    limit(user, "Kind", "Network only")
    user.press("Ctrl+F")
    assert isinstance(user.snapshot.state.function, Network) and user.snapshot.settings.data.scale


def test_the_recovery_copy_holds_the_best_so_far(user):
    def late(session):
        session.auto_fit(0.5)
        while session.snapshot().state.function.is_linear:
            session.work()
        assert session.snapshot().search is not None
        user.window.autosave.job(session)()
        best = session.snapshot().state
        session.abandon()
        return best

    best = user.controller.wait_for(late)
    saved = load_project(user.window.autosave.recovery.copies()[0].path).run.state
    assert saved.function == best.function and np.array_equal(saved.theta, best.theta)


def test_a_formula_is_cross_validated_by_itself_without_a_step_of_undo(user):
    def fit(session: Session) -> None:
        dataset = session.dataset
        setup = formula_edits.with_source(dataset, session.run.state.function, "a + b*t")
        formula_edits.use_formula(session, dataset, formula_edits.solve(*setup, ()))

    user.controller.do(fit)
    user.settle()
    estimate = user.snapshot.estimate
    assert (estimate.folds, estimate.score.rows) == (5, 60)
    assert user.workspace.scores.unseen.text == "Cross-validated"
    assert str(user.snapshot.undo) == "Change the formula" and "Every row" in user.message
