"""Dropout, L1 and the rules of initialisation."""

import numpy as np
import pytest

import engine
from engine.models.network import Layer, Network
from engine.settings import FULL_BATCH, TrainingSettings
from engine.text import UserError
from engine.training.dropout import Dropout
from tests.made import dataset_of, run_of, table_of


def product(rows=60):
    a, b, noise = np.random.default_rng(0).normal(size=(3, rows))
    return table_of(a=a, b=b, noise=noise, y=a * b)


def masks_of(network, training, update, rows, first=0):
    dropout = Dropout(network, [training])
    dropout.seek(update, first)
    through = dropout.bind(np.zeros(network.parameters), rows)
    through.forward(np.ones((rows, network.inputs + 1)))
    return through.masks


@pytest.mark.parametrize(("rows", "batch_size"), [(60, 16), (20_000, FULL_BATCH)])
def test_the_gradient_with_dropout_is_that_of_the_masked_network(rows, batch_size):
    dataset = dataset_of(product(rows), scale=False, validation=0)
    run = run_of(dataset, "5:tanh,3:sigmoid", dropout=0.4, batch_size=batch_size)
    run.train(3)
    state, batch = run.state, run.trainer.next_batch()
    first, second = masks_of(state.function, state.training, 3, len(batch))

    def loss(theta):
        (w1, w2, w3), x = state.function.matrices(theta), dataset.x[batch].T
        a = np.tanh(w1[:, :-1] @ x + w1[:, -1:]) * first
        a = second / (1 + np.exp(-(w2[:, :-1] @ a + w2[:, -1:])))
        return np.mean((w3[:, :-1] @ a + w3[:, -1:] - dataset.y[batch].T) ** 2)

    steps = 1e-6 * np.eye(len(state.theta))
    slopes = [(loss(state.theta + step) - loss(state.theta - step)) / 2e-6 for step in steps]
    run.train(1)
    assert run.trainer.objective.g == pytest.approx(slopes, abs=1e-7)


def test_masks_drop_their_share_independently_and_keep_the_mean():
    network, training = Network(1, (Layer(7, "relu"),), 1), TrainingSettings(dropout=0.3)
    masks = np.array([masks_of(network, training, update, 50)[0] for update in range(400)])
    assert (masks == 0).mean() == pytest.approx(0.3, abs=0.005)
    assert masks.mean() == pytest.approx(1, abs=0.01)
    for axis in range(3):
        assert abs(np.corrcoef(masks.ravel(), np.roll(masks, 1, axis).ravel())[0, 1]) < 0.01
    assert np.array_equal(masks_of(network, training, 9, 1, first=20)[0], masks[9][:, 20:21])


def test_rewinding_is_exact():
    run = run_of(dataset_of(product()), "8:relu,4:tanh", dropout=0.2, l1=1e-3, batch_size=7)
    run.train(137)
    then = run.state.theta
    run.train(300)
    end = run.state.theta
    run.rewind(137), run.replay()
    assert np.array_equal(run.state.theta, then)
    run.train(300)
    assert np.array_equal(run.state.theta, end)


def test_the_curves_use_every_neuron():
    dataset = dataset_of(product(), scale=False, validation=0)
    run = run_of(dataset, "8:tanh", dropout=0.5)
    run.train(20), run.observe()
    errors = run.model.predict(dataset.x) - dataset.y
    assert run.history.points[-1][1] == pytest.approx(np.mean(errors**2))


def test_l1_removes_a_useless_input_and_l2_does_not():
    def useless(**penalty):
        run = run_of(dataset_of(product(200)), "8:tanh", schedule="cosine", epochs=400, **penalty)
        run.train()
        first = np.abs(run.state.function.matrices(run.state.theta)[0])
        return first[:, 2].max() / first[:, :2].max()

    assert useless(l1=0.003, keep_best=False) < 0.1 * useless(l2=0.003, keep_best=False)


@pytest.mark.parametrize(
    ("rule", "spread"),
    [("xavier", (2 / 500) ** 0.5), ("he", 0.1), ("small", 0.01), ("zeros", 0)],
)
def test_the_textbook_rules(rule, spread):
    state = run_of(dataset_of(product()), "200:relu,300:relu", initialization=rule).state
    middle = state.function.matrices(state.theta)[1]
    assert middle[:, :-1].std() == pytest.approx(spread, rel=0.01)
    assert not middle[:, -1].any()


def test_from_zeros_the_neurons_stay_alike():
    run = run_of(dataset_of(product()), "4:sigmoid", initialization="zeros")
    run.train(200)
    first = run.state.function.matrices(run.state.theta)[0]
    assert first.any()
    assert first == pytest.approx(np.tile(first[0], (4, 1)), abs=1e-4)


@pytest.mark.parametrize(
    "options",
    [
        {"optimizer": "lm", "l1": 0.1},
        {"optimizer": "lm", "dropout": 0.1},
        {"function": "k*a*b", "optimizer": "adam", "dropout": 0.1},
        {"dropout": 1},
        {"initialization": "large"},
    ],
    ids=str,
)
def test_what_would_have_no_effect_is_refused(options):
    with pytest.raises(UserError):
        engine.train(product(), **options)
