from dataclasses import replace

import numpy as np
import pytest

from engine.analysis.baselines import baselines, mean_loss
from engine.analysis.inspection import permutation_importance
from engine.analysis.surface.landscape import LossLandscape
from engine.models.model import Model
from engine.models.network import Layer, Network
from engine.settings import FULL_BATCH, TrainingSettings
from engine.training.losses import LOSSES
from engine.training.run import Run, RunRecord
from engine.training.state import initial_state
from engine.training.trainer import Trainer
from tests.engine.autofit.arrays import dataset_of

SMALL = (Layer(3, "tanh"),)


def weighted_and_repeated(task="regression"):
    """A row of weight 3 counts as three copies of itself."""
    random = np.random.default_rng(0)
    x = random.normal(size=(60, 2))
    y = x[:, 0] ** 2 + random.normal(size=60)
    plain = dataset_of(x, y if task == "regression" else 1.0 * (y > 1), 0.2, task=task)
    counts = random.integers(0, 4, 60)
    train, held = (np.repeat(rows, counts[rows]) for rows in (plain.train, plain.held))
    return replace(plain, weights=7.0 * counts), replace(plain, train=train, held=held)


@pytest.mark.parametrize(
    ("layers", "options"),
    [
        *((SMALL, {"loss": loss}) for loss in LOSSES),
        *((SMALL, {"optimizer": name}) for name in ("sgd", "lm")),
        ((), {"optimizer": "lm", "l2": 0.1}),
    ],
)
def test_a_weight_counts_as_copies_of_the_row(layers, options):
    training = TrainingSettings(batch_size=FULL_BATCH, **options)
    datasets = weighted_and_repeated(LOSSES[training.loss].task)
    state = initial_state(datasets[0], Network.of(layers, datasets[0].encoding), training)
    weighted, repeated = (Trainer(dataset, state) for dataset in datasets)
    assert weighted.advance(5) == pytest.approx(repeated.advance(5), rel=1e-4)
    assert weighted.theta == pytest.approx(repeated.theta, abs=1e-4)


def test_the_held_out_loss_is_weighted_as_the_training_rows_are():
    dataset, _ = weighted_and_repeated()
    state = initial_state(dataset, Network.of(SMALL, dataset.encoding), TrainingSettings(epochs=1))
    run = Run(dataset, RunRecord.starting(dataset, state))
    run.train()
    errors = run.model.predict(dataset.x[dataset.held]) - dataset.y[dataset.held]
    weights = dataset.weights[dataset.held] / dataset.weights[dataset.train].mean()
    expected = np.mean(weights * errors[:, 0] ** 2)
    assert run.history.points[-1][2] == pytest.approx(expected, rel=1e-4)
    spread = dataset.encoding.target_scaling.spread[0]
    assert run.state.best.loss * spread**2 == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize("loss", LOSSES)
def test_a_baselines_level_is_weighted_like_the_curve_beside_it(loss):
    dataset, _ = weighted_and_repeated(LOSSES[loss].task)
    training = TrainingSettings(loss=loss)
    state = initial_state(dataset, Network.of(SMALL, dataset.encoding), training)
    model = Model(state.function, state.theta, dataset.encoding)
    curve = LossLandscape(dataset, state.function, training, dataset.held)
    level = mean_loss(model, dataset, training, dataset.held)
    assert level == pytest.approx(curve.loss_and_gradient(state.theta)[0])


def test_rows_without_weight_do_not_hide_an_inputs_importance():
    random = np.random.default_rng(0)
    x, spoilt = random.normal(size=(400, 2)), np.arange(400) % 4 == 0
    y = x[:, 0] + random.normal(size=400) * np.where(spoilt, 100, 0.1)
    dataset = replace(dataset_of(x, y, 0.2), weights=1.0 * ~spoilt)
    factors = permutation_importance(baselines(dataset)["linear"], dataset)
    assert factors == pytest.approx([np.sqrt(2.01) / 0.1, 1], rel=0.25)


@pytest.mark.parametrize("task", ["regression", "classification"])
def test_the_linear_baseline_counts_a_weight_as_copies(task):
    weighted, repeated = (
        baselines(one)["linear"].predict(one.x) for one in weighted_and_repeated(task)
    )
    assert weighted == pytest.approx(repeated, abs=0.03)  # the ridge fades as rows are added
