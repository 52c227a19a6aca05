from dataclasses import replace

import numpy as np
import pytest

from engine.analysis.backpropagation import backpropagate, layer_sizes
from engine.analysis.step import next_update, penalties
from engine.settings import FULL_BATCH
from tests.made import dataset_of, run_of, table_of, wavy

A, B, NOISE = np.random.default_rng(0).normal(size=(3, 60))
DATASETS = {
    "plain": lambda: dataset_of(wavy()),
    "targets": lambda: dataset_of(table_of(a=A, b=B, y=A * B, z=A + NOISE), (2, 3)),
    "classes": lambda: dataset_of(table_of(a=A, b=B, kind=["p", "q", "r"] * 20)),
}


def weighted(dataset):
    return replace(dataset, weights=1 + np.arange(len(dataset.x)) % 4.0)


def test_it_matches_the_blackboard():
    dataset = dataset_of(table_of(x=[2, 1, 4], y=[3, 5, 6]), scale=False, validation=0)
    theta = np.array([1, -0.5, -1, 1, 3, 2, 0.5])  # two ReLUs, of which the second is off
    state = run_of(dataset, "2:relu").state.with_weights(theta)
    trace = backpropagate(dataset, state, np.array([0]))
    hidden, output = trace.layers
    assert (hidden.z.tolist(), hidden.a.tolist()) == ([[1.5, -1]], [[1.5, 0]])
    assert (output.z.item(), trace.loss, output.delta.item()) == (5, 4, 4)
    assert (hidden.back.tolist(), hidden.delta.tolist()) == ([[12, 8]], [[12, 0]])
    assert hidden.gradient.tolist() == [[24, 12], [0, 0]]
    assert output.gradient.tolist() == [[6, 0, 4]]


@pytest.mark.parametrize("kind", DATASETS)
@pytest.mark.parametrize("dropout", [0, 0.4])
def test_every_number_of_a_row_is_pytorchs(kind, dropout):
    torch = pytest.importorskip("torch")
    dataset, loss = weighted(DATASETS[kind]()), "cross-entropy" if kind == "classes" else "mse"
    run = run_of(dataset, "5:sigmoid,4:tanh", dropout=dropout, loss=loss, batch_size=8)
    run.train(3)
    rows = run.trainer.next_batch()[[5]]
    trace = backpropagate(dataset, run.state, rows, 5)
    x, y = map(torch.tensor, dataset.scale(rows))
    a, zs, outputs = x[:, :-1], [], []
    for layer, f in zip(trace.layers, (torch.sigmoid, torch.tanh, torch.clone), strict=True):
        matrix = torch.tensor(layer.matrix, requires_grad=True)
        zs.append(a @ matrix[:, :-1].T + matrix[:, -1])
        outputs.append(a := f(zs[-1]) * torch.tensor(layer.mask))
    measure = torch.nn.CrossEntropyLoss() if kind == "classes" else torch.nn.MSELoss()
    value = measure(a, y) * dataset.weights[rows[0]] / dataset.weights[dataset.train].mean()
    slopes = torch.autograd.grad(value, zs + outputs)
    assert trace.loss == pytest.approx(value.item())
    for layer, z, delta, back in zip(trace.layers, zs, slopes, slopes[3:], strict=False):
        assert layer.z == pytest.approx(z.detach().numpy())
        assert layer.delta == pytest.approx(delta.numpy())
        assert layer.back == pytest.approx(back.numpy())
        assert layer.slope * layer.mask * layer.back == pytest.approx(layer.delta)
    masks = np.hstack([layer.mask for layer in trace.layers[:-1]])
    assert set(masks.ravel()) == ({0, 1 / 0.6} if dropout else {1})


@pytest.mark.parametrize(
    ("kind", "training"),
    [
        *(("targets", {"loss": loss}) for loss in ("mse", "half-mse", "mae", "huber")),
        ("plain", {"loss": "custom", "formula": "abs(prediction - label)^1.5"}),
        ("plain", {"l2": 0.1, "l1": 0.01, "dropout": 0.3, "batch_size": 7}),
        ("plain", {"l2": 0.1, "l1": 0.01, "optimizer": "adamw"}),
        ("plain", {"l2": 0.1, "optimizer": "lm"}),
        ("classes", {"loss": "cross-entropy", "dropout": 0.5, "batch_size": FULL_BATCH}),
    ],
)
def test_the_rows_average_to_the_g_and_the_loss_of_the_update(kind, training):
    run = run_of(weighted(DATASETS[kind]()), "5:gelu,4:sigmoid", **training)
    run.train(4)
    state, update = run.state, next_update(run.dataset, run.state)
    batch = update.batch
    traces = [backpropagate(run.dataset, state, batch.rows[[i]], i) for i in range(batch.size)]
    each = [np.hstack([layer.gradient.ravel() for layer in one.layers]) for one in traces]
    extra = [sum(penalties(state, i).values()) for i in range(len(update.g))]
    size = float(np.abs(update.g).max())
    assert np.mean(each, axis=0) + extra == pytest.approx(update.g, abs=1e-5 * size)
    assert [one.loss for one in traces] == pytest.approx(batch.losses, rel=1e-3, abs=1e-6)
    assert run.trainer.advance(1) == pytest.approx([batch.loss])
    assert batch.losses.mean() == pytest.approx(batch.loss, rel=1e-5)


def test_g_is_of_the_present_weights_even_where_the_update_tries_others():
    x = np.linspace(-3, 3, 60)
    run = run_of(dataset_of(table_of(x=x, y=np.sin(6 * x))), "4:tanh", optimizer="lm")
    while not run.stop and run.state.update < 60:
        trace = backpropagate(run.dataset, run.state, run.dataset.train)
        g = np.hstack([layer.gradient.ravel() for layer in trace.layers])
        assert next_update(run.dataset, run.state).g == pytest.approx(g, abs=1e-9)
        run.train(1)


def sizes_of(layers, updates=0, **training):
    run = run_of(dataset_of(wavy()), layers, **training)
    run.train(updates)
    return layer_sizes(run.dataset, run.state, run.trainer.next_batch(), 100), run


def test_a_layers_size_is_that_of_the_updates_g_and_of_the_models_activations():
    sizes, run = sizes_of("5:relu,4:tanh", 3)
    update = next_update(run.dataset, run.state)
    gs = [np.sqrt(np.mean(g[:, :-1] ** 2)) for g in run.state.function.matrices(update.g)]
    assert [one.gradient for one in sizes] == pytest.approx(gs, rel=1e-4)
    for one, a in zip(sizes, run.model.activations(run.dataset.x[update.batch.rows]), strict=False):
        assert one[1:3] == pytest.approx(np.sqrt([np.mean(a**2), a.var(axis=0).mean()]))


@pytest.mark.parametrize(
    ("activation", "rule", "vanishes"),
    [("sigmoid", "xavier", True), ("sigmoid", "small", True), ("relu", "he", False)],
)
def test_a_gradient_vanishes_through_twelve_sigmoids(activation, rule, vanishes):
    sizes, _ = sizes_of(",".join([f"8:{activation}"] * 12), initialization=rule)
    share = sizes[0].gradient / sizes[-1].gradient
    assert 0 < share < 1e-6 if vanishes else share > 0.01


@pytest.mark.parametrize("rule", ["zeros", "small"])
def test_zeros_stay_symmetric_through_training(rule):
    sizes, _ = sizes_of("7:sigmoid,5:sigmoid", 100, initialization=rule)
    assert [one.symmetric for one in sizes[:-1]] == [rule == "zeros"] * 2
