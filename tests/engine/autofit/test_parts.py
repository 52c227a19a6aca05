import numpy as np
import pytest

from engine.autofit.ensembles import Ensemble, InputLayer
from engine.autofit.jobs import finish
from engine.autofit.regularized import RegularizedNetwork
from engine.models.network import Layer, Network
from tests.engine.autofit.arrays import dataset_of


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
    model = inputs.model(*ensemble.merged(3))
    np.testing.assert_allclose(model.predict(dataset.x), wanted, atol=1e-8)
    assert model.function.parameters == inputs.parameters(ensemble.layers(3))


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
