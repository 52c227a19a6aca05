import numpy as np
import pytest

from engine.autofit.features import Features
from engine.autofit.folds import make_folds
from engine.autofit.members import Member, forward
from engine.autofit.merging import merge
from engine.autofit.problem import Problem
from engine.autofit.shrinking import shrink
from engine.models.network import Layer, Network
from tests.engine.autofit.arrays import dataset_of


def finish(work):
    while True:
        try:
            next(work)
        except StopIteration as end:
            return end.value


def folds_of(dataset):
    return finish(make_folds(Problem(dataset), np.random.default_rng(0)))


def random_member(problem, random, columns, ramps=0, jumps=(), widths=(5, 3)):
    features = Features.chosen(problem, columns, ramps, jumps)
    layers = tuple(Layer(width, "tanh") for width in widths)
    network = Network(len(features), layers, problem.outputs)
    return Member(features, network, random.standard_normal(network.parameters) / 2)


@pytest.fixture
def problem():
    x = np.random.default_rng(0).lognormal(size=(300, 4))
    x[:, 2], x[:, 3] = x[:, 2] > 1, 7
    return Problem(dataset_of(x, x[:, :2] ** 2))


@pytest.mark.parametrize("widths", [(), (4,), (5, 3)])
@pytest.mark.parametrize(
    "readings",
    [
        [((0, 1, 2, 3), 0, ()), ((1,), 0, ())],
        [((0, 1, 2, 3), 8, ()), ((0, 2), 16, ()), ((0, 1), 0, ())],
        [((0, 1), 0, ((1, 0.1, 0.11),)), ((1,), 4, ((1, -0.3, -0.2),))],
    ],
)
def test_a_merged_network_is_the_average_of_its_members(problem, readings, widths):
    random = np.random.default_rng(0)
    members = [random_member(problem, random, *reading, widths) for reading in readings]
    average = np.mean([finish(member.outputs(problem, problem.rows)) for member in members], axis=0)
    model = problem.model(*merge(problem, members))
    wanted = problem.encoding.target_scaling.undo(average)
    np.testing.assert_allclose(model.predict(problem.dataset.x), wanted, atol=1e-8)


def test_shrinking_drops_neurons_and_keeps_the_function(problem):
    random = np.random.default_rng(0)
    members = [random_member(problem, random, (0, 1), widths=(12,)) for _ in range(5)]
    whole, *_, small = shrink(problem, members, 0.01, random)
    assert small[0].parameters < whole[0].parameters / 2
    assert np.std(forward(*small, problem.some_x) - forward(*whole, problem.some_x)) < 0.012


def test_each_row_is_checked_once_and_never_beside_its_copy():
    x = np.tile(np.random.default_rng(0).random(100), 3)
    folds = folds_of(dataset_of(x, x**2))
    assert sorted(np.concatenate([fold.check for fold in folds])) == list(range(300))
    for fold in folds:
        assert (len(fold.check), len(fold.learn)) == (60, 240)
        assert not set(x[fold.learn]) & set(x[fold.check])


def test_groups_are_checked_whole():
    group, x = np.arange(200) % 10, np.random.default_rng(0).random(200)
    folds = folds_of(dataset_of(np.column_stack([group, x]), x**2, split="group", group=0))
    assert len(folds) == 5
    assert not any(set(group[fold.learn]) & set(group[fold.check]) for fold in folds)


def test_a_series_is_checked_on_later_rows():
    x = np.random.default_rng(0).random(200)
    folds = folds_of(dataset_of(x, x**2, split="last", lags=3))
    assert len(folds) > 1
    assert all(fold.learn.max() < fold.check.min() for fold in folds)
