"""The scores on rows that were not trained on: shown, cross-validated, kept and warned of."""

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication
from sklearn.metrics import recall_score, roc_auc_score

from engine.models.metrics import figure
from engine.session import edits
from gui.dialogs.progress import ProgressDialog
from tests.gui.drawn import check_window
from tests.gui.listings import click_row, texts, titles


def shown(user):
    panel = user.workspace.scores
    lines = *panel.measures, *panel.recalls, panel.folds, *panel.baselines
    return {name.text: held.text for name, _, held in lines if name.isVisible()}


def finish(user, epochs=40):
    user.controller.do(edits.change_training, epochs=epochs, keep_best=False)
    user.train()


def test_held_out_scores_have_their_uncertainty_and_more_unfold(start, csv_file):
    random = np.random.default_rng(0)
    x = random.uniform(1, 5, 400)
    user = start(csv_file(x=x, y=10 + 2 * x + x * random.normal(0, 0.3, 400)))
    finish(user)
    assert "Largest error" not in shown(user)
    user.click(user.workspace.scores.more)
    dataset, scores = user.snapshot.dataset, shown(user)
    y = dataset.y[dataset.held]
    errors = np.abs(user.snapshot.model.predict(dataset.x[dataset.held]) - y)
    mae, uncertainty = map(float, scores["MAE"].split(" ± "))
    assert mae == pytest.approx(errors.mean(), 1e-3)
    assert uncertainty == pytest.approx(errors.std(ddof=1) / len(y) ** 0.5, 0.05)
    assert float(scores["Largest error"]) == pytest.approx(errors.max(), 1e-3)
    assert scores["Relative error"].startswith(f"{(errors / y).mean():.1%} ± ")
    assert "typically ±" in user.workspace.scores.footnote.text


def test_a_rare_class_shows_in_recall_and_is_warned_of(start, csv_file):
    a, b = np.random.default_rng(0).normal(size=(2, 600))
    user = start(csv_file(a=a, b=b, state=np.where(np.arange(600) % 30, "ok", "fault")))
    finish(user, 10)
    dataset, scores = user.snapshot.dataset, shown(user)
    chance = user.snapshot.model.predict(dataset.x[dataset.held])
    actual = dataset.y[dataset.held].argmax(axis=1)
    recalls = recall_score(actual, chance.argmax(axis=1), average=None)
    assert [scores["Recall: fault"], scores["Recall: ok"]] == [f"{one:.1%}" for one in recalls]
    assert scores["AUC"].startswith(f"{roc_auc_score(actual, chance[:, 1]):.4f} ± ")
    advice = user.workspace.scores.advice
    assert advice.text.text() == "The model never predicts “fault”."
    user.click(advice.dismiss)
    assert not advice.text.isVisible() or "never" not in advice.text.text()


def test_a_baseline_that_beats_the_model_is_the_message(user):
    advice = user.workspace.scores.advice
    user.controller.do(edits.change_training, learning_rate=1e-5)
    user.press("Right")
    assert not advice.text.isVisible()
    finish(user, 3)
    assert advice.text.isVisible() and advice.text.text().startswith("A baseline does better")


def test_one_click_cross_validates_and_one_refits(user):
    finish(user)
    view, held = user.view("runs"), shown(user)["RMSE"]
    user.click(view.refit)
    user.until(lambda: user.snapshot.stop and len(user.snapshot.runs) == 2)
    check_window(user)
    assert len(user.snapshot.dataset.train) == 240
    assert (user.workspace.scores.unseen.text, shown(user)["RMSE"]) == ("Before the refit", held)
    assert texts(view.list, "Before the refit") == [held, "–"] and not view.refit.isEnabled()
    click_row(user, view.list, 1)
    user.click(view.cross_validate)
    estimate = user.snapshot.runs[0].estimate
    assert (estimate.folds, estimate.score.rows) == (5, 240)
    assert texts(view.list, "Cross-validated") == [
        "–",
        figure(estimate.score, "rmse", uncertainty=True),
    ]
    assert not view.cross_validate.isEnabled()


def test_a_paused_run_is_cross_validated_by_key_and_that_is_undone(user):
    assert not user.window.commands.cross_validate.isEnabled()
    user.press("Shift+Right", times=3)
    user.press("Ctrl+K")
    assert shown(user)["Cross-validated"] == figure(
        user.snapshot.estimate.score, "rmse", uncertainty=True
    )
    assert "Cross-validated" in titles(user.view("runs").list)
    user.press("Ctrl+Z")
    assert "Cross-validated" not in shown(user)


def test_a_long_cross_validation_is_cancelled(user):
    user.controller.do(edits.change_training, epochs=10**8, patience=0)
    user.controller.do(edits.change_parameters, user.snapshot.state.function, {0: 0.1})
    user.press("Right")  # from weights that were set by hand, each fold trains to the end
    user.window.commands.cross_validate.trigger()
    user.until(lambda: isinstance(QApplication.activeModalWidget(), ProgressDialog))
    user.click(QApplication.activeModalWidget().cancel)
    assert user.snapshot.estimate is None and not user.message


def test_runs_within_the_uncertainty_get_no_star(user):
    for rate in (0.005, 0.00501):
        user.press("Ctrl+R")
        user.controller.do(edits.change_training, learning_rate=rate, seed=0)
        finish(user, 1000)
    assert not any("★" in text for text in texts(user.view("runs").list, "RMSE, held out"))


def test_a_rate_that_changed_in_mid_run_is_listed_as_it_happened(user):
    finish(user, 3)
    user.press("Ctrl+R")
    user.press("Shift+Right")
    user.type(user.workspace.training.controls["learning_rate"], "0.0005")
    user.train()
    assert texts(user.view("runs").list, "Rate") == ["0.005 → 0.0005", "0.005"]
