import numpy as np
import pytest

from engine.session import data_edits, edits


def test_hints_come_one_by_one_and_can_be_followed_or_dismissed(start, csv_file):
    a, b, c = np.random.default_rng(0).normal(size=(3, 80))
    c[::8] = -200
    user = start(csv_file(a=a, b=b, c=c, y=a + b))
    advice = user.workspace.scores.advice
    assert "-200" in advice.text.text()
    user.click(advice.action)
    assert user.snapshot.settings.data.missing_codes == ((2, -200),)
    assert "“a”, “b”" in advice.text.text()
    user.click(advice.dismiss)
    user.controller.do(data_edits.exclude_rows, [3])
    user.settle()
    assert not advice.text.isVisible() and user.snapshot.settings.data.inputs == (0, 1, 2)


def test_following_a_diagnosis_trains_a_better_model_and_can_be_undone(user):
    advice = user.workspace.scores.advice
    user.controller.do(edits.remove_layer)
    user.train()
    assert advice.text.isVisible() and advice.text.text().startswith("Model bias")
    assert user.workspace.scores.measures[0][1].text in advice.text.text()
    user.click(advice.action)
    user.until(lambda: len(user.snapshot.runs) == 2)
    user.settle()
    line, network = (run.scores.validation.rmse for run in user.snapshot.runs)
    assert network < line / 2 and not advice.text.isVisible()
    user.press("Ctrl+Z", times=2)
    assert not user.snapshot.state.function.layers


def test_a_diverged_run_is_offered_a_lower_rate(user):
    user.controller.do(edits.change_training, optimizer="sgd", learning_rate=100.0)
    user.train()
    assert user.workspace.scores.advice.notice.label == "Try a rate of 0.05"


@pytest.mark.parametrize(("rule", "words"), [("zeros", "Symmetry"), ("small", "Vanishing")])
def test_a_poor_start_is_named_and_cured_by_one_click(user, rule, words):
    advice = user.workspace.scores.advice
    for _ in range(2):
        user.controller.do(edits.add_layer)
    plain = {"optimizer": "sgd", "learning_rate": 0.05, "epochs": 300}
    user.controller.do(edits.change_training, initialization=rule, **plain)
    user.controller.do(edits.reset)
    user.train()
    user.until(lambda: advice.text.isVisible() and advice.text.text().startswith(words))
    user.click(advice.action)
    user.until(lambda: len(user.snapshot.runs) == 2)
    before, after = (run.scores.validation.rmse for run in user.snapshot.runs)
    assert after < 0.7 * before


def test_a_drifting_log_states_its_reach_and_is_refitted_by_one_click(start, csv_file):
    a, b, own = np.random.default_rng(1).normal(size=(3, 200)).cumsum(axis=1)
    user = start(csv_file(a=a, b=b, y=3 * a + own))
    advice = user.workspace.scores.advice
    user.controller.do(edits.change_training, epochs=60)
    user.train()
    user.until(lambda: "40 rows after the training rows" in advice.text.text())
    user.click(advice.action)
    user.until(lambda: "the next 40 rows" in advice.text.text())
    assert len(user.snapshot.dataset.train) == 200
