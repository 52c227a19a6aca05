import json
import tracemalloc
from fractions import Fraction

import numpy as np
import pytest

from engine.models.model import Model
from engine.models.network import Layer, Network
from engine.settings import TrainingSettings
from engine.text import UserError
from engine.training.run import Run, RunRecord
from engine.training.state import initial_state
from engine.training.trainer import Stop, Trainer
from tests.engine.autofit.arrays import dataset_of

SMALL = (Layer(6, "tanh"),)


def trainer_for(dataset, layers=SMALL, **training):
    return Trainer(
        dataset,
        initial_state(
            dataset,
            Network.of(layers, dataset.encoding),
            TrainingSettings(optimizer="lm", **training),
        ),
    )


def fitted(dataset, layers=SMALL, updates=200, **training):
    trainer = trainer_for(dataset, layers, **training)
    trainer.advance(updates)
    return Model(trainer.function, trainer.theta, dataset.encoding)


def coefficients(model):
    ((w, b),) = model.weights()
    return np.append(w, b)


def exact_least_squares(x, y):
    """Gauss-Jordan on the normal equations, in fractions."""
    rows = np.array([[Fraction(v) for v in row] for row in np.column_stack([x, y * 0 + 1, y])])
    system = rows[:, :-1].T @ rows
    for i in range(len(system)):
        pivot = system[i] / system[i, i]
        system -= np.outer(system[:, i], pivot)
        system[i] = pivot
    return system[:, -1].astype(float)


def waves(rows=120, noise=0.05):
    random = np.random.default_rng(0)
    x = random.uniform(-3, 3, rows)
    return x, np.sin(2 * x) + noise * random.standard_normal(rows)


def ill_conditioned(name):
    random = np.random.default_rng(1)
    if name == "load cell":
        x = np.linspace(1.5e5, 3e6, 40)[:, None] ** [1, 2]
        return x, 7e-4 + x @ [7e-7, -3e-15] + 2e-4 * random.standard_normal(40)
    if name == "economy":
        year = np.arange(1947.0, 1963)
        trends = np.outer(year - 1900, [2, 2e4, 150, 90, 1400]) * random.normal(1, 0.003, (16, 5))
        return np.column_stack([trends, year]), 700 * year + 300 * random.standard_normal(16)
    if name == "timestamps":
        x = 1.7e9 + np.arange(50.0)
        return x[:, None], 0.3 * (x - x[0]) + random.standard_normal(50)
    x = np.linspace(-9, -3, 82)[:, None] ** np.arange(1, int(name[-1]) + 1)
    return x, np.tanh(x[:, 0] + 6) + 0.01 * random.standard_normal(82)


@pytest.mark.parametrize("scale", [True, False])
@pytest.mark.parametrize("name", ["load cell", "economy", "timestamps", "degree 5", "degree 7"])
def test_the_linear_model_agrees_with_exact_arithmetic(name, scale):
    x, y = ill_conditioned(name)
    model = fitted(dataset_of(x, y, scale=scale), ())
    np.testing.assert_allclose(coefficients(model), exact_least_squares(x, y), rtol=1e-9)


@pytest.mark.parametrize("scale", [True, False])
@pytest.mark.parametrize(("name", "degree"), [("Norris", 1), ("Pontius", 2)])
def test_the_linear_model_gives_the_certified_values(public_data, name, degree, scale):
    y, x = np.loadtxt(public_data / "nist" / f"{name}.dat", skiprows=60).T
    certified = json.loads((public_data / "nist" / "CERTIFIED.json").read_text())[name]
    model = fitted(dataset_of(x[:, None] ** np.arange(1, degree + 1), y, scale=scale), ())
    wanted = list(certified["parameters"].values())
    np.testing.assert_allclose(np.roll(coefficients(model), 1), wanted, rtol=1e-9)


def test_a_repeated_input_shares_its_weight():
    x, y = waves()
    slope, intercept = np.polyfit(x, y, 1)
    model = fitted(dataset_of(np.column_stack([x, x]), y), ())
    np.testing.assert_allclose(coefficients(model), [slope / 2, slope / 2, intercept])


@pytest.mark.parametrize("scale", [True, False])
@pytest.mark.parametrize("layers", [(), (Layer(3, "tanh"), Layer(2, "softplus"))])
@pytest.mark.parametrize("loss", ["mse", "half-mse"])
def test_it_converges_where_descent_with_the_same_l2_would_rest(loss, layers, scale):
    x, y = waves()
    dataset = dataset_of(x + 2, np.column_stack([y, x**2]), scale=scale)
    trainer = trainer_for(dataset, layers, loss=loss, l2=0.01)
    trainer.advance(1000)
    assert trainer.stop is Stop.CONVERGED
    trainer.objective.gradient(*dataset.scaled())
    g = trainer.objective.g + 0.01 * trainer.function.weight_mask() * trainer.theta
    assert np.abs(g).max() < 1e-3


@pytest.mark.parametrize("scale", [True, False])
@pytest.mark.parametrize("bayesian", [True, False])
def test_it_fits_a_curve_whatever_its_units(scale, bayesian):
    x, y = waves(noise=0)
    dataset = dataset_of(1e6 + 1e3 * x, 5e4 + 300 * y, scale=scale)
    model = fitted(dataset, (Layer(10, "tanh"),), bayesian=bayesian)
    assert np.abs(model.predict(dataset.x) - dataset.y).max() < 1


def test_each_update_is_an_epoch_and_lowers_the_loss():
    trainer = trainer_for(dataset_of(*waves()), batch_size=8)
    losses = trainer.advance(30)
    assert (trainer.epoch, trainer.batches.per_epoch, trainer.theta.dtype) == (30, 1, np.float64)
    assert (np.diff(losses) < 0).all()


def test_bayesian_regularisation_finds_the_noise_and_does_not_fit_it():
    dataset, wide = dataset_of(*waves(60, noise=0.2)), (Layer(25, "tanh"),)
    grid = np.linspace(-2.8, 2.8, 500)[:, None]
    plain, bayesian = (
        np.std(fitted(dataset, wide, bayesian=choice).predict(grid) - np.sin(2 * grid))
        for choice in (False, True)
    )
    assert bayesian < 0.15 < 0.3 < plain
    trainer = trainer_for(dataset, wide, bayesian=True)
    trainer.advance(200)
    noise = dataset.encoding.target_scaling.spread[0] / np.sqrt(trainer.method.moments[0][1])
    assert noise == pytest.approx(0.2, rel=0.25)


@pytest.mark.parametrize("bayesian", [True, False])
def test_pausing_and_rewinding_give_the_same_bits(bayesian):
    dataset = dataset_of(*waves())
    start = trainer_for(dataset, bayesian=bayesian).state()
    paused = start
    for _ in range(17):
        trainer = Trainer(dataset, paused)
        trainer.advance(1)
        paused = trainer.state()
    run = Run(dataset, RunRecord.starting(dataset, start))
    run.train(40)
    run.rewind(17)
    run.replay()
    assert run.state.theta.tobytes() == paused.theta.tobytes()


def test_memory_does_not_grow_with_the_rows():
    def peak(rows):
        trainer = trainer_for(dataset_of(*waves(rows)))
        tracemalloc.start()
        trainer.advance(2)
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    assert peak(800_000) < 2 * peak(20_000)  # both long enough to use the second thread


@pytest.mark.parametrize(
    ("layers", "loss"), [(SMALL, "mae"), ((Layer(64, "relu"), Layer(64, "relu")), "mse")]
)
def test_where_it_does_not_apply_it_offers_adam(layers, loss):
    with pytest.raises(UserError, match="Adam"):
        trainer_for(dataset_of(*waves()), layers, loss=loss)


def ripples(noise):
    random = np.random.default_rng(0)
    x = random.uniform(-5, 5, 500)
    return dataset_of(x, np.sin(4 * x) / (4 * x) + noise * random.standard_normal(500))


@pytest.mark.parametrize("seed", range(8))
def test_no_start_stalls_above_the_noise(seed):
    dataset = ripples(0.01)
    model = fitted(dataset, (Layer(12, "tanh"),), 300, seed=seed)
    assert np.std(model.predict(dataset.x) - dataset.y) < 0.0105


def test_moving_neurons_lowers_the_loss_and_can_be_replayed():
    dataset = ripples(0)
    whole = trainer_for(dataset, (Layer(12, "tanh"),))
    paused = whole.state()
    assert (np.diff(whole.advance(120)) <= 0).all()
    for _ in range(120):
        trainer = Trainer(dataset, paused)
        trainer.advance(1)
        assert paused.theta - trainer.method.step == pytest.approx(trainer.theta)
        paused = trainer.state()
    assert whole.theta.tobytes() == paused.theta.tobytes()
