import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from engine import api
from engine.models.network import Layer


def predictions(user):
    return user.snapshot.model.predict(user.snapshot.dataset.x)


def test_it_opens_on_an_example_that_one_key_fits(user):
    assert "FitScope" in user.window.windowTitle()
    assert not user.window.isWindowModified()
    user.train(1500)
    labels = user.snapshot.dataset.y
    assert np.mean((predictions(user) - labels) ** 2) < 0.06 * labels.var()
    assert float(user.workspace.scores.measures[2][2].text.split()[0]) > 0.9
    assert user.window.isWindowModified()


def test_steps_forward_and_back_return_to_the_same_weights(user):
    user.press("Right", times=3)
    theta = user.snapshot.state.theta
    user.press("Shift+Right")
    assert (user.snapshot.state.epoch, user.snapshot.state.update) == (1, 6)
    user.press("Left", times=3)
    assert np.array_equal(user.snapshot.state.theta, theta)
    assert "batch 3 of 6" in user.window.status.counters.text


def test_every_batch_is_drawn_at_one_batch_a_frame(user):
    seen = []
    user.controller.changed.connect(lambda snapshot: seen.append(snapshot.state.update))
    user.press("Space")
    user.until(lambda: seen[-1] > 20)
    user.press("Space")
    assert set(seen) == set(range(seen[-1] + 1))
    assert len(user.snapshot.curves.batches) == seen[-1]


def test_a_seed_gives_the_weights_of_the_command_line(user, csv_file):
    x = np.random.default_rng(0).normal(size=(3, 90))
    path = csv_file(a=x[0], b=x[1], y=x[0] * x[1] + 0.1 * x[2])
    user.open(path)
    user.click(user.workspace.network.layers[0].more)
    user.click(user.workspace.training.more.handle)
    user.type(user.workspace.training.controls["epochs"], "40")
    user.type(user.workspace.training.controls["seed"], "7")
    user.press("Right", times=2)
    user.train()
    result = api.train(api.read(path), layers="13:tanh,8:tanh", epochs=40, seed=7)
    assert np.array_equal(user.snapshot.state.theta, result.model.theta)


def test_edits_keep_the_function_and_training_goes_on(user):
    user.train(600)
    before, network = predictions(user), user.workspace.network
    user.click(network.layers[0].more)
    assert np.allclose(predictions(user), before, atol=1e-6)
    user.click(network.add)
    assert np.std(predictions(user) - before) < 0.02 * before.std()
    user.press("Ctrl+Down", times=7)
    user.press("Space")
    user.pick(network.layers[1].activation.menu(), "ReLU")
    user.choose(user.workspace.training.controls["optimizer"], "Momentum")
    assert user.snapshot.training
    assert user.snapshot.state.function.layers == (Layer(11, "tanh"), Layer(11, "relu"))


def test_a_slow_pace_holds_from_the_first_batch_after_training_flat_out(user):
    user.train(100)
    user.press("Ctrl+R")
    user.press("Ctrl+Down", times=12)
    updates = []
    user.controller.changed.connect(lambda snapshot: updates.append(snapshot.state.update))
    user.press("Space")
    user.until(lambda: any(updates))
    assert next(filter(None, updates)) == 1


def test_reset_and_undo(user):
    first = user.snapshot.state.theta
    user.train(300)
    trained = user.snapshot.state.theta
    user.press("Ctrl+R")
    assert np.array_equal(user.snapshot.state.theta, first)
    user.tool("restart")
    assert not np.array_equal(user.snapshot.state.theta, first)
    user.press("Ctrl+Z", times=2)
    assert np.array_equal(user.snapshot.state.theta, trained)
    user.press("Ctrl+Shift+Z")
    assert np.array_equal(user.snapshot.state.theta, first)


def test_divergence_is_explained_and_a_smaller_rate_offered(user):
    controls = user.workspace.training.controls
    user.choose(controls["optimizer"], "Gradient descent")
    user.type(controls["learning_rate"], "50")
    user.train()
    assert "diverged" in user.message
    assert np.abs(predictions(user)).max() < 100
    user.click(user.workspace.toast.action)
    assert user.snapshot.state.training.learning_rate == 5


def test_dragging_on_the_loss_rewinds(user):
    user.press("Right", times=12)
    theta = user.snapshot.state.theta
    user.press("Right", times=8)
    plot = user.view("loss").plot
    y = plot.height() // 3
    user.drag(plot.viewport(), *(QPoint(plot.map_to_widget(u / 20, 0).x(), y) for u in (18, 5, 12)))
    assert (user.snapshot.state.update, user.snapshot.last_update) == (12, 20)
    assert np.array_equal(user.snapshot.state.theta, theta)


def test_a_refused_edit_says_why_and_changes_nothing(user):
    user.type(user.workspace.network.layers[0].count, "999999")
    assert "between 1 and 4,096" in user.message
    assert user.snapshot.state.function.layers[0].size == 10
    controls = user.workspace.training.controls
    user.choose(controls["loss"], "Your own formula")
    user.type(controls["formula"], "open(label)")
    assert "“open” is not a function" in user.message


def test_a_negative_loss_is_drawn(user):
    controls = user.workspace.training.controls
    user.choose(controls["loss"], "Your own formula")
    user.type(controls["formula"], "(label - prediction)^2 - 5")
    user.train(300)
    loss = user.view("loss")
    bottom, top = loss.plot.view_box.viewRange()[1]
    assert user.snapshot.curves.points[-1, 1] < -4.5
    assert bottom < loss.train.points[:, 1].min() < top


def test_the_wheel_changes_no_setting(user):
    panel, before = user.workspace.training, user.snapshot.settings
    for control in (panel.controls["loss"], panel.rate_slider, user.window.toolbar.pace):
        cached = (
            Qt.MouseButton.NoButton,
            Qt.KeyboardModifier.NoModifier,
            Qt.ScrollPhase.NoScrollPhase,
        )
        wheel = QWheelEvent(QPointF(5, 5), QPointF(5, 5), QPoint(), QPoint(0, -120), *cached, False)
        QApplication.sendEvent(control, wheel)
    user.settle()
    assert (user.snapshot.settings, user.controller.pace) == (before, 60)


def test_auto_fit_can_be_stopped_and_undone(user):
    before = user.snapshot.settings
    user.window.toolbar.buttons[user.window.commands.auto_fit].click()
    user.until(lambda: user.snapshot.search)
    user.press("Space")
    assert user.snapshot.search is None
    assert user.snapshot.runs[-1].automatic
    user.press("Ctrl+Z")
    assert user.snapshot.settings == before


def test_closing_in_mid_training(user):
    user.press("Space")
    user.window.commands.quit.trigger()
    assert not user.window.isVisible()


def test_dropout_l1_and_the_initialisation_give_the_weights_of_the_command_line(user, csv_file):
    x = np.random.default_rng(0).normal(size=(2, 200))
    path = csv_file(a=x[0], b=x[1], y=x[0] * x[1])
    user.open(path)
    controls = user.workspace.training.controls
    user.click(user.workspace.training.more.handle)
    for name, text in ("epochs", "20"), ("dropout", "0.2"), ("l1", "0.001"):
        user.type(controls[name], text)
    user.press("Right", times=2)
    user.choose(controls["initialization"], "Xavier")
    assert user.snapshot.state.update == 0
    user.train()
    result = api.train(api.read(path), epochs=20, dropout=0.2, l1=0.001, initialization="xavier")
    assert np.array_equal(user.snapshot.state.theta, result.model.theta)
