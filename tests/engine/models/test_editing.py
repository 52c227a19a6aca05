import numpy as np
import pytest

from engine.analysis.evidence import stuck_neurons
from engine.models.activations import ACTIVATIONS
from engine.models.editing import NetworkEditor
from engine.models.model import Model
from engine.models.network import Layer
from tests.made import dataset_of, run_of, wavy


def disturbance(layers, edit):
    """The change that an edit makes to a trained function, as a share of its spread."""
    dataset = dataset_of(wavy(300))
    run = run_of(dataset, layers)
    run.train(600)
    editor = NetworkEditor(
        run.state.function, run.state.theta, dataset.scaled()[0], np.random.default_rng(0)
    )
    edit(editor)
    x = dataset.x[dataset.train]
    before = run.model.predict(x)
    after = Model(editor.network, editor.theta, dataset.encoding).predict(x)
    return np.sqrt(np.mean((after - before) ** 2)) / before.std()


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_new_neurons_change_nothing_and_a_new_layer_hardly_anything(activation):
    layers = f"8:{activation},5:{activation}"
    assert disturbance(layers, lambda editor: editor.resize(0, 11)) < 1e-12
    assert disturbance(layers, lambda editor: editor.add_layer(Layer(5, activation))) < 0.03


@pytest.mark.parametrize(
    ("layers", "edit", "most"),
    [
        ("16:tanh", lambda editor: editor.resize(0, 15), 0.02),
        ("40:relu", lambda editor: editor.resize(0, 20), 0.1),
        ("12:tanh", lambda editor: editor.set_activation(0, "sigmoid"), 0.03),
        ("24:relu", lambda editor: editor.set_activation(0, "gelu"), 0.15),
        ("24:tanh,8:tanh", lambda editor: editor.remove_layer(1), 0.15),
        ("600:relu", lambda editor: editor.set_activation(0, "gelu"), 0.05),
        ("none", lambda editor: editor.add_layer(Layer(4, "relu")), 0.01),
    ],
)
def test_other_edits_disturb_little(layers, edit, most):
    assert disturbance(layers, edit) < most


@pytest.mark.parametrize("scale", [True, False])
@pytest.mark.parametrize("activation", ["relu", "sigmoid", "tanh"])
def test_no_neuron_starts_stuck_even_in_a_deep_network(activation, scale):
    dataset = dataset_of(wavy(), scale=scale)
    model = run_of(dataset, ",".join([f"16:{activation}"] * 12)).model
    assert not np.any(stuck_neurons(model, dataset.x[dataset.train]))
    assert model.predict(dataset.x).mean() == pytest.approx(1000, abs=30)


def test_a_dead_neuron_is_found():
    dataset = dataset_of(wavy())
    model = run_of(dataset, "4:relu").model
    model = Model(model.function, model.theta.copy(), model.encoding)
    model.function.matrices(model.theta)[0][2, -1] = -100
    assert stuck_neurons(model, dataset.x)[0].tolist() == [False, False, True, False]
