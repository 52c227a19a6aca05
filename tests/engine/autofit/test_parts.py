from dataclasses import replace

import numpy as np
import pytest

from engine.autofit.ensembles import Ensemble, InputLayer
from engine.autofit.jobs import finish
from engine.autofit.problem import with_fewer_columns
from engine.autofit.pruning import with_fewer_ramps
from engine.autofit.regularized import RegularizedNetwork
from engine.autofit.selection import Blend, choose
from engine.models.network import Layer, Network
from tests.engine.autofit.arrays import dataset_of, fit, noisy


@pytest.mark.parametrize("widths", [(4,), (2, 3)])
@pytest.mark.parametrize(("columns", "ramps"), [((1, 3), 0), ((0, 1, 2, 3), 8), (range(13), 3)])
def test_a_merged_network_is_the_average_of_its_members(columns, ramps, widths):
    random = np.random.default_rng(0)
    x = random.lognormal(size=(300, 4))
    x[:, 2], x[:, 3] = x[:, 2] > 1, 7
    x = np.column_stack([x, random.integers(9, size=300)])
    dataset = dataset_of(x, x[:, :2] ** 2, categorical=(4,))
    inputs = InputLayer.of(dataset, dataset.train, columns, ramps)
    network = Network(len(inputs), tuple(Layer(width, "tanh") for width in widths), 2)
    ensemble = Ensemble(inputs, network, random.standard_normal((3, network.parameters)) / 2)
    wanted = dataset.encoding.target_scaling.undo(finish(ensemble.outputs(dataset.x)).mean(axis=0))
    model = ensemble.merged(3).model()
    np.testing.assert_allclose(model.predict(dataset.x), wanted, atol=1e-8)
    assert model.function.parameters == ensemble.merged(3).parameters


@pytest.mark.parametrize("dropout", [0, 0.3])
def test_the_regularized_gradient_agrees_with_finite_differences(dropout):
    random = np.random.default_rng(0)
    network = RegularizedNetwork(3, (Layer(4, "gelu"), Layer(3, "tanh")), 2, dropout)
    theta, x = random.normal(size=(2, network.parameters)), random.normal(size=(2, 7, 4))
    g, direction, delta = np.empty_like(theta), random.normal(size=theta.shape), x.mT[:, :2]

    def value(theta):  # a new pass drops the same neurons
        return (network.bind(theta, 7).forward(x) * delta).sum()

    through = network.bind(theta, 7, g)
    through.forward(x)
    through.delta[...] = delta
    through.backward(x)
    slope = (value(theta + 1e-6 * direction) - value(theta - 1e-6 * direction)) / 2e-6
    assert (g * direction).sum() == pytest.approx(slope, rel=1e-4)


def test_a_far_value_does_not_squeeze_the_last_ramp():
    x = np.append(np.linspace(0, 1, 499), 1000)
    dataset = dataset_of(x, x)
    inputs = InputLayer.of(dataset, dataset.train, (0,), 8)
    ramps = finish(inputs.apply(dataset.x, dataset.train))
    assert len(inputs) == 8
    assert np.abs(ramps[490] - ramps[420]).max() > 0.5 * np.ptp(ramps, axis=0).max()


def test_pruning_drops_the_ramps_that_are_not_needed_and_keeps_the_function():
    random = np.random.default_rng(0)
    x = np.column_stack([random.random((400, 3)), random.integers(4, size=400)])
    dataset = dataset_of(x, x[:, 0], categorical=(3,))
    inputs = InputLayer.of(dataset, dataset.train, tuple(range(7)), 6)
    network = Network(len(inputs), (Layer(5, "relu"),), 1)
    theta = random.standard_normal(network.parameters)
    network.matrices(theta)[0][:, :-1][:, inputs.column == 1] = 0
    rows = finish(inputs.apply(dataset.x, dataset.train))
    fewer = with_fewer_ramps(Ensemble(inputs, network, theta[None]), rows)
    assert np.bincount(fewer.inputs.column).tolist() == [6, 0, 6, 1, 1, 1, 1]
    wanted = inputs.model(network, theta).predict(dataset.x)
    np.testing.assert_allclose(fewer.model().predict(dataset.x), wanted, atol=1e-5)


def test_a_limit_on_parameters_keeps_no_copy_of_an_input_in_place_of_another():
    random = np.random.default_rng(0)
    a, b, c = random.standard_normal((3, 200))
    dataset = dataset_of(np.column_stack([a, a + 0.01 * c, c, b]), 3 * a + b)
    assert with_fewer_columns(dataset, 3).settings.inputs in ((0, 3), (1, 3))


def test_a_blend_with_ramps_does_not_follow_a_trend_far_beyond_the_data():
    x, y = noisy(lambda x: x.sum(axis=0), 200, 3)
    trials = [one for one in fit(dataset_of(x, y), 2, kind="network").tried if one.candidate]
    line, ramps = trials[0], next(one for one in trials if one.candidate.ramps)
    rows = np.array([[0.2, 0.2, 0.2], [100, 1, 1]])
    outputs, _ = finish(Blend({line: 0.5, ramps: 0.5}).outputs_for(rows))
    near, far = line.problem.predictions(outputs).ravel()
    assert near == pytest.approx(0.6, abs=0.1) and 2.5 < far < 3.7


def test_one_wild_prediction_does_not_earn_a_place_in_the_blend():
    last = fit(dataset_of(*noisy(lambda x: np.sin(4 * x[0] * x[1]), 200, 3)), 2, kind="network")
    trials = sorted((one for one in last.tried if one.candidate), key=lambda one: one.loss)
    outputs = trials[0].outputs.copy()
    outputs[0] += 30
    wild = replace(trials[1], outputs=outputs)
    assert wild not in choose([trials[0], wild], None).weights
