"""Every activation and loss against finite differences, and against its textbook value."""

import math

import numpy as np
import pytest

from engine.arrays import with_ones
from engine.models.activations import ACTIVATIONS
from engine.models.network import Layer, Network
from engine.settings import TrainingSettings
from engine.training.losses import LOSSES, loss_function
from engine.training.objective import Objective
from tests.made import dataset_of, table_of

TEXTBOOK = {
    "sigmoid": lambda z: 1 / (1 + math.exp(-z)),
    "hard-sigmoid": lambda z: min(1, max(0, z / 6 + 0.5)),
    "relu": lambda z: max(0, z),
    "leaky-relu": lambda z: z if z > 0 else z / 100,
    "tanh": math.tanh,
    "gelu": lambda z: z / 2 * (1 + math.tanh(math.sqrt(2 / math.pi) * (z + 0.044715 * z**3))),
    "softplus": lambda z: math.log(1 + math.exp(z)),
    "sine": math.sin,
    "identity": lambda z: z,
}


def problem(loss, rows, random):
    if LOSSES[loss].task == "classification":
        table = table_of(x=random.normal(size=30), y=list("abc") * 10)
        labels, targets = np.eye(3)[random.integers(3, size=rows)], (1,)
    else:
        table = table_of(x=range(30), y=5 + 3 * random.normal(size=30), z=random.normal(size=30))
        labels, targets = 2 * random.normal(size=(rows, 2)), (1, 2)
    training = TrainingSettings(loss=loss, formula="log(cosh(prediction - label)) - label")
    return loss_function(training, dataset_of(table, targets).encoding), labels


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_activation_values(activation):
    z = np.array([-300, -45, -3.5, -1, 0, 0.3, 2, 45, 300.0])
    expected = [TEXTBOOK[activation](value) for value in z]
    assert ACTIVATIONS[activation](z) == pytest.approx(expected, abs=1e-14)


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_gradient_matches_finite_differences(activation, loss):
    random = np.random.default_rng(1)
    function, y = problem(loss, 7, random)
    network = Network(3, (Layer(4, activation), Layer(3, activation)), y.shape[1])
    theta, x = random.normal(size=network.parameters), with_ones(random.normal(size=(7, 3)))
    objective = Objective(network, theta, function)
    objective.gradient(x, y)
    for i in range(len(theta)):
        theta[i] += 1e-6
        above = objective.value(x, y)
        theta[i] -= 2e-6
        below = objective.value(x, y)
        theta[i] += 1e-6
        assert objective.g[i] == pytest.approx((above - below) / 2e-6, rel=1e-5, abs=1e-7)


def test_loss_values():
    prediction, label = np.array([[1.0, 2.0, 7.0]]), np.array([[1.5, 2.0, 4.0]])
    expected = {"mse": 9.25 / 3, "half-mse": 9.25 / 6, "mae": 3.5 / 3, "huber": 2.625 / 3}
    for key, value in expected.items():
        assert LOSSES[key].function(prediction, label, np.empty((1, 3))) == pytest.approx(value)
    logits, one_hot = np.array([[0.0, 900.0], [math.log(3), 0.0]]), np.array([[1.0, 0], [0, 1]])
    entropy = LOSSES["cross-entropy"].function(logits, one_hot, np.empty((2, 2)))
    assert entropy == pytest.approx((math.log(4) + 900) / 2)


@pytest.mark.parametrize("count", [600, 1505])
def test_a_batch_larger_than_a_chunk_has_the_mean_gradient_of_its_parts(count):
    random = np.random.default_rng(2)
    network = Network(2, (Layer(300, "tanh"),), 1)
    objective = Objective(network, random.normal(size=network.parameters), LOSSES["mse"].function)
    x, y = with_ones(random.normal(size=(count, 2))), random.normal(size=(count, 1))
    parts = []
    for rows in np.split(np.arange(count), 5):
        objective.gradient(x[rows], y[rows])
        parts.append(objective.g.copy())
    objective.gradient(x, y)
    assert network.chunk < 600
    assert objective.g == pytest.approx(np.mean(parts, axis=0))
