import numpy as np
import pytest

from engine.autofit.constants import PRIOR_ROWS
from engine.autofit.jobs import Meter, finish
from engine.autofit.problem import Problem
from engine.autofit.trees import _best_splits, boost
from engine.settings import TrainingSettings
from tests.engine.autofit.arrays import dataset_of, noisy


def boosted(dataset, loss="mse"):
    problem = Problem(dataset, TrainingSettings(loss), np.inf)
    trees = finish(boost(problem, 0.5, Meter(None)))
    return trees, lambda x: problem.predictions(finish(trees.outputs_for(x)))


def test_a_split_is_the_one_that_trying_them_all_would_give():
    random = np.random.default_rng(0)
    sides = np.vstack([random.random((9, 50)) < 0.5, np.ones(50)]).astype(np.float32)
    slopes, weights = random.normal(size=(3, 50)), random.random((3, 50))
    leaf = random.integers(2, size=(3, 50))

    def gain(member, side):
        parts = [2 * leaf[member] + side == i for i in range(4)]
        return sum(
            slopes[member, one].sum() ** 2 / (weights[member, one].sum() + PRIOR_ROWS)
            for one in parts
        )

    chosen = _best_splits(sides, np.dstack([slopes, weights]), leaf + np.c_[0:6:2], 2)
    assert list(chosen) == [np.argmax([gain(i, side) for side in sides[:-1]]) for i in range(3)]


def test_they_learn_steps_and_flags():
    def function(x):
        return 2.0 * (x[0] > 0.3) * (x[1] < 0) + x[2]

    x = np.random.default_rng(0).uniform(-1, 1, (1600, 4))
    x[:, 2] = x[:, 2] > 0.4
    trees, predict = boosted(dataset_of(x[:800], function(x[:800].T)))
    fresh = np.std(predict(x[800:])[:, 0] - function(x[800:].T))
    assert fresh < 0.2 and trees.problem.score(trees.outputs).error == pytest.approx(
        fresh, abs=0.06
    )


def test_no_member_learns_from_its_own_fold():
    x, y = noisy(lambda x: 0 * x[0], 400, 5, noise=1)
    trees, _ = boosted(dataset_of(x, y))
    assert trees.problem.score(trees.outputs).error > 0.99 * y.std()


@pytest.mark.parametrize(("loss", "offset"), [("mse", 1), ("mae", np.log(2))])
def test_the_loss_decides_between_the_mean_and_the_median(loss, offset):
    x, y = noisy(lambda x: 3 * np.sign(x[0]), 2000, 3, noise=0)
    _, predict = boosted(dataset_of(x, y + np.random.default_rng(1).exponential(size=2000)), loss)
    assert np.median(predict(x)[:, 0] - y) == pytest.approx(offset, abs=0.1)


def test_rows_count_by_their_weights():
    x, y = noisy(lambda x: np.sign(x[0]), 800, 3)
    spoilt = np.arange(800) % 2
    table = np.column_stack([x, 1.001 - spoilt])
    dataset = dataset_of(table, y + 3 * spoilt * np.sign(x[:, 1]), weights=3)
    _, predict = boosted(dataset)
    assert np.median(np.abs(predict(dataset.x)[:, 0] - y)) < 0.15


def test_classes():
    x, _ = noisy(np.sum, 1200, 3)
    label = (x[:, 0] > 0) + 2 * (x[:, 1] > 0.5)
    _, predict = boosted(dataset_of(x[:600], label[:600], task="classification"), "cross-entropy")
    assert np.mean(predict(x[600:]).argmax(axis=1) == label[600:]) > 0.97
