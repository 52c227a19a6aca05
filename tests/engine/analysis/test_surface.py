from concurrent.futures import CancelledError

import numpy as np
import pytest
from sklearn.linear_model import QuantileRegressor

from engine.analysis.surface.landscape import LossLandscape, best_line, compute_grid, levels_for
from engine.analysis.surface.planes import Bounds, pair_plane, path_plane
from engine.analysis.surface.trajectory import bounds_for, project_trajectory, race
from engine.data.dataset import prepare
from engine.data.table import Column, Table
from engine.models.model import Model
from engine.models.network import Layer, Network
from engine.settings import DataSettings, TrainingSettings
from engine.text import UserError
from engine.training.state import initial_state
from tests.made import dataset_of, run_of, table_of


def problem(layers=(), offset=3.0, scale=True, inputs=1, **training):
    random = np.random.default_rng(1)
    x = random.normal(offset, 2, (inputs, 61))
    y = 40 + 5 * (x[0] - offset) + 3 * random.standard_t(2, 61)
    columns = [Column(f"x{i + 1}", "number", values) for i, values in enumerate(x)]
    table = Table.of("made", *columns, Column("y", "number", y))
    dataset = prepare(
        table, DataSettings((inputs,), tuple(range(inputs)), validation=0, scale=scale)
    )
    state = initial_state(
        dataset, Network.of(layers, dataset.encoding), TrainingSettings(**training)
    )
    return LossLandscape(dataset, state.function, state.training, dataset.train), state, x[0], y


def gridded(landscape, state, plane_kind, resolution=17):
    trajectory = project_trajectory(landscape, state, (), plane_kind)
    bounds = bounds_for(trajectory, landscape, None, np.empty((0, 2)), None)
    return trajectory, compute_grid(landscape, trajectory.plane, bounds, resolution)


LOSSES = {
    "mse": lambda e: e**2,
    "half-mse": lambda e: e**2 / 2,
    "mae": abs,
    "custom": lambda e: e**4 - 1000,
}


@pytest.mark.parametrize("scale", [True, False])
@pytest.mark.parametrize("loss", LOSSES)
def test_a_line_has_its_true_loss_in_the_units_of_the_data(loss, scale):
    landscape, state, x, y = problem(
        scale=scale, loss=loss, formula="(prediction - label)^4 - 1000"
    )
    _, grid = gridded(landscape, state, "line")
    w, b = grid.points[..., :1], grid.points[..., 1:]
    assert grid.losses == pytest.approx(LOSSES[loss](b + w * x - y).mean(-1))
    w, b = grid.minimum
    assert LOSSES[loss](b + w * x - y).mean() <= grid.losses.min() + 1e-6


@pytest.mark.parametrize("offset", [0, 2000, 1e9])
def test_the_minimum_is_that_of_other_solvers(offset):
    landscape, state, x, y = problem(offset=offset)
    w, b = np.polyfit(x - offset, y, 1)
    assert gridded(landscape, state, "line")[1].minimum == pytest.approx([w, b - w * offset])
    landscape, state, x, y = problem(offset=offset, loss="mae")
    median = QuantileRegressor(alpha=0).fit(x[:, None] - offset, y)
    assert gridded(landscape, state, "line")[1].minimum[0] == pytest.approx(median.coef_, rel=1e-3)


def test_a_loss_that_falls_for_ever_has_no_minimum():
    assert best_line(problem(loss="custom", formula="prediction - label")[0]) is None


def test_a_narrow_valley_does_not_slip_through_the_mesh():
    landscape, state, x, y = problem(offset=2000)
    _, grid = gridded(landscape, state, "line", 65)
    w = grid.points[:, 0, :1]
    assert (grid.losses.min(axis=1) < 1.1 * (y - w * x).var(axis=1)).all()
    assert grid.losses_at(grid.points[5:-5, 9]) == pytest.approx(grid.losses[5:-5, 9])


def test_without_scaling_the_arrow_is_the_gradient_by_hand():
    landscape, state, x, y = problem(scale=False)
    trajectory = project_trajectory(landscape, state, (), "line")
    errors = trajectory.current[1] + trajectory.current[0] * x - y
    assert trajectory.descent == pytest.approx([-2 * (errors * x).mean(), -2 * errors.mean()])


@pytest.mark.parametrize("plane_kind", ["path", (2, 17)])
def test_a_slice_has_the_loss_of_the_network_at_each_place(plane_kind):
    landscape, state, _, y = problem((Layer(4, "relu"), Layer(3, "tanh")), inputs=2)
    trajectory, grid = gridded(landscape, state, plane_kind, 5)
    dataset = landscape.dataset
    for position, loss in zip(grid.points.reshape(-1, 2), grid.losses.ravel(), strict=True):
        model = Model(state.function, trajectory.plane.theta_at(position), dataset.encoding)
        assert loss == pytest.approx(np.mean((model.predict(dataset.x)[:, 0] - y) ** 2))


def test_the_plane_of_a_path_is_its_first_two_principal_directions():
    path = np.random.default_rng(0).normal(size=(30, 12)).cumsum(axis=0)
    plane = path_plane(path[-1], path, np.ones(12))
    _, s, v = np.linalg.svd(path - path[-1])
    assert abs(plane.directions @ v[:2].T) == pytest.approx(np.eye(2), abs=1e-6)
    assert plane.explained_variance == pytest.approx((s[:2] ** 2).sum() / (s**2).sum())
    assert plane.project(path[0]) == pytest.approx([0, 0], abs=1e-9)
    assert plane.contains(path[-1]) and not plane.contains(path[3])
    vast = path_plane(1e200 * path[-1], 1e200 * path, np.ones(12))
    assert vast.project(1e200 * path[7]) / 1e200 == pytest.approx(plane.project(path[7]))
    later = path_plane(path[-2], path[:-1], np.ones(12), plane)
    assert ((later.directions * plane.directions).sum(axis=1) > 0.5).all()


@pytest.mark.parametrize("shift", [0, -1e3, 1e3])
def test_levels_give_a_bowl_evenly_spaced_rings(shift):
    u = np.linspace(-1, 1, 101)
    levels = np.array(levels_for(u**2 + u[:, None] ** 2 + shift))
    gaps = np.diff(np.sqrt(levels[:-1] - shift))
    assert len(levels) == 12 and gaps.max() < 2.5 * gaps.min()
    assert levels_for(np.full(9, shift)) == [np.inf] and levels_for(np.full(9, np.nan)) == []


def test_a_frame_keeps_still_as_a_path_grows():
    frames = [None]
    for end in np.linspace(1, 30, 500):
        points = np.array([[0, 0], [end, end / 2]])
        frames.append(Bounds.around(points, np.ones(2)).keep_if_fits(frames[-1], points))
        assert frames[-1].contains(points).all()
    assert len(set(frames)) < 25


def test_the_race_matches_descent_and_momentum_by_hand():
    landscape, state, x, y = problem(offset=0, scale=False, batch_size=0, epochs=3, patience=1)
    paths = {
        " ".join(path.optimizers): path
        for path in race(landscape, state, pair_plane(state.theta, (0, 1)))
    }
    assert list(paths) == ["sgd", "momentum", "rmsprop", "adam adamw"]
    for name, memory in ("sgd", 0), ("momentum", 0.9):
        theta, m = state.theta, 0
        for position, loss in zip(paths[name].points, paths[name].losses, strict=True):
            errors = theta[1] + theta[0] * x - y
            assert [*position, loss] == pytest.approx([*theta, np.mean(errors**2)])
            m = memory * m + 2 * np.array([np.mean(errors * x), errors.mean()])
            theta = theta - 0.01 * m
        assert len(paths[name].points) == 501 and not paths[name].diverged


def test_with_l2_adamw_runs_apart_from_adam():
    landscape, state, _, _ = problem(l2=0.5)
    *_, adam, adamw = race(landscape, state, pair_plane(state.theta, (0, 1)))
    assert adamw.optimizers == ("adamw",) and not np.allclose(adam.points, adamw.points)


def test_a_runner_may_diverge_and_work_may_be_called_off():
    landscape, state, _, _ = problem(learning_rate=3)
    plane = pair_plane(state.theta, (0, 1))
    assert race(landscape, state, plane)[0].diverged
    with pytest.raises(CancelledError):
        landscape.losses(plane, np.zeros((4, 2)), lambda: True)


@pytest.mark.parametrize(
    ("inputs", "layers", "first", "last"),
    [(1, (), "w", "b"), (2, (), "w[x1]", "b"), (2, (Layer(3, "tanh"),) * 2, "w₁[1,1]", "b₃[1]")],
)
def test_every_parameter_is_found_again_by_its_name(inputs, layers, first, last):
    encoding, network = problem(inputs=inputs)[0].dataset.encoding, Network(inputs, layers, 1)
    every = range(network.parameters)
    names = [network.parameter_name(i, encoding) for i in every]
    assert (names[0], names[-1]) == (first, last)
    assert [network.parameter_index(name, encoding) for name in names] == list(every)
    assert network.parameter_description(every[-1], encoding) == "The bias of “y”"
    for wrong in "", "w1[4,1]", "w1[1,3]", "w1[1]", "b1[1,1]", "b0[1]", "b7[1]":
        with pytest.raises(UserError):
            network.parameter_index(wrong, encoding)


def test_the_minimum_of_a_line_counts_the_weights():
    x, sd = np.linspace(0, 5, 30), np.linspace(0.1, 3, 30)
    y = 2 * x + sd * np.random.default_rng(0).normal(size=30)
    dataset = dataset_of(table_of(x=x, sd=sd, y=y), sigma=1, validation=0, scale=False)
    state = run_of(dataset, "none").state
    landscape = LossLandscape(dataset, state.function, state.training, dataset.train)
    assert best_line(landscape) == pytest.approx(np.polyfit(x, y, 1, w=1 / sd))


@pytest.mark.parametrize("size", [2, 3, 50])
@pytest.mark.parametrize("slope", [0.0, 1.0, np.nan])
def test_the_plane_of_a_path_that_has_not_begun_has_square_axes(size, slope):
    theta = np.ones(size)
    axes = path_plane(theta, [theta], np.full(size, slope)).directions
    np.testing.assert_allclose(axes @ axes.T, np.eye(2), atol=1e-9)
