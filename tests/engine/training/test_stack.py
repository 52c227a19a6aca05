from dataclasses import replace

import numpy as np
import pytest

from engine.models.network import Layer, Network
from engine.settings import FULL_BATCH, TrainingSettings
from engine.training.losses import LOSSES, loss_function
from engine.training.objective import with_weights
from engine.training.stack import Stack
from engine.training.state import initial_state
from engine.training.trainer import Trainer
from tests.engine.autofit.arrays import dataset_of

MEMBERS = [
    {"learning_rate": 0.01, "batch_size": 16},
    {"learning_rate": 0.003, "l2": 0.05, "seed": 1, "schedule": "cosine", "epochs": 90},
    {"learning_rate": 0.02, "seed": 2, "batch_size": FULL_BATCH},
    {"learning_rate": 0.01, "seed": 3, "batch_size": 20, "dropout": 0.3, "l1": 0.001},
    {"learning_rate": 0.01, "initialization": "he", "dropout": 0.1},
]


def stacked(members, weighted=False, **shared):
    """A stack, and a trainer for each of its members alone, on its own fold."""
    random = np.random.default_rng(0)
    x = random.normal(size=(101, 2))
    task, y = LOSSES[shared.get("loss", "mse")].task, np.sin(x[:, 0]) + x[:, 1]
    dataset = dataset_of(x, y if task == "regression" else y > 0, task=task)
    network = Network.of((Layer(5, "tanh"), Layer(4, "gelu")), dataset.encoding)
    states = [initial_state(dataset, network, TrainingSettings(**one, **shared)) for one in members]
    rows = [fold.train for fold in dataset.folds(len(members))]
    if weighted:  # a trainer brings them to a mean of 1 on its own rows
        dataset, rows = replace(dataset, weights=random.random(101)), [dataset.train] * len(rows)
    x, y = with_weights(dataset, dataset.train, *dataset.scaled(np.float32))
    stack = Stack(x, y, loss_function(states[0].training, dataset.encoding), states, rows)
    alone = zip(states, rows, strict=True)
    return stack, [Trainer(replace(dataset, train=own), state) for state, own in alone]


@pytest.mark.parametrize(
    "shared",
    [
        *({"optimizer": name} for name in ("sgd", "momentum", "rmsprop", "adamw")),
        *({"loss": name} for name in LOSSES),
        {"weighted": True},
    ],
    ids=str,
)
def test_each_member_goes_the_way_it_would_alone(shared):
    stack, trainers = stacked(MEMBERS, **shared)
    stack.advance(3), stack.advance(68)
    for member, trainer in enumerate(trainers):
        trainer.advance(71)
        handed_over = Trainer(trainer.dataset, stack.state(member))
        trainer.advance(9), handed_over.advance(9)
        assert handed_over.theta == pytest.approx(trainer.theta, abs=2e-4)


def test_a_member_that_diverges_harms_no_other():
    stack, trainers = stacked([{"learning_rate": 1e9}, MEMBERS[0]], optimizer="sgd")
    stack.advance(50), trainers[1].advance(50)
    assert not np.isfinite(stack.theta[0]).all()
    assert stack.theta[1] == pytest.approx(trainers[1].theta, abs=1e-5)
