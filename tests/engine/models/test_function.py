"""What every kind of function must do, under every kind of encoding."""

import numpy as np
import pytest

from engine.analysis.summary import fitted_model
from engine.data.dataset import prepare
from engine.data.encoding import Term
from engine.settings import DataSettings
from engine.training.losses import mse
from engine.training.objective import Objective
from tests.made import run_of, table_of


def rough_dataset(**choices):
    random = np.random.default_rng(0)
    a, b = 10 ** random.uniform(-3, 3, 200), random.normal(size=200)
    table = table_of(a=a, b=np.where(b > 1.5, np.nan, b), y=a**2 * np.exp(0.01 * b))
    return prepare(table, DataSettings((2,), (0, 1), **choices), terms=(Term("b²", "x2^2"),))


@pytest.fixture(params=[{}, {"log": (0, 2)}, {"scale": False}], ids=["plain", "log", "unscaled"])
def run(request):
    return run_of(rough_dataset(**request.param), "4:tanh,3:softplus")


def test_the_graph_gives_the_predictions_and_the_bounds(run):
    fitted = fitted_model(run.dataset, run.record())
    x = np.vstack([run.dataset.x, [np.nan, 0.5], [2.0, np.nan]])
    graph = fitted.graph()
    y = graph.apply(x)
    np.testing.assert_allclose(y, fitted.predict(x), rtol=1e-9)
    given = np.hstack([fitted.model.encoding.filled(x), y])
    np.testing.assert_allclose(graph.bounds.apply(given), np.hstack(fitted.bounds(x)), rtol=1e-9)


def test_the_jacobian_and_the_stack_agree_with_the_forward_pass(run):
    function, theta = run.state.function, run.model.theta64
    x, _ = run.dataset.scale(run.dataset.train[:7])
    through, jacobian = function.bind(theta, 7), np.empty((function.parameters, 7))
    prediction = through.forward(x).copy()
    through.delta[...] = 1
    through.jacobian(x, jacobian)
    steps = 1e-7 * np.eye(len(theta))
    above, below = (function.forward_many(theta + sign * steps, x)[:, 0] for sign in (1, -1))
    scale = np.abs(jacobian).max()
    np.testing.assert_allclose(jacobian / scale, (above - below) / 2e-7 / scale, atol=1e-5)
    np.testing.assert_allclose(function.forward_many(theta[None], x)[0], prediction)


def test_a_power_law_is_a_line_on_log_scales():
    dataset = rough_dataset(log=(0, 2))
    run = run_of(dataset, "none", optimizer="lm")
    run.train()
    np.testing.assert_allclose(run.model.predict(dataset.x), dataset.y, rtol=0.05)
    assert Objective(run.state.function, run.model.theta64, mse).value(*dataset.scaled()) < 1e-6
