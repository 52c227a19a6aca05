from functools import partial

import numpy as np
import pytest
from scipy.optimize import curve_fit, minimize

from engine.analysis.diagnosis import RunStatus, diagnose
from engine.analysis.step import next_update
from engine.analysis.surface.landscape import LossLandscape, compute_grid
from engine.analysis.surface.trajectory import bounds_for, project_trajectory, race
from engine.data.examples import ExampleSettings
from engine.models.curves import curves
from engine.models.network import Network
from engine.session import data_edits, edits, formula_edits, opening
from engine.session.formula_edits import with_groups, with_parameter, with_source, with_x
from engine.session.project import DataSource
from engine.session.session import Session
from engine.text import UserError
from engine.training.optimizers import OPTIMIZERS
from tests.made import table_of

RANDOM = np.random.default_rng(0)
T, SD = np.linspace(0, 60, 40), np.linspace(0.5, 3, 40)
Y = 100 * np.exp(-0.08 * T) + 5 + SD * RANDOM.normal(size=40)
OTHER = 3 * np.exp(-0.2 * T) + 0.01 * RANDOM.normal(size=40)
DECAY = "a*exp(-k*t) + c"


def decay(t, a, k, c):
    return a * np.exp(-k * t) + c


def reference(t=T, y=Y, **options):
    return pytest.approx(curve_fit(decay, t, y, (y.max(), 0.1, 0), **options)[0], rel=1e-4)


def opened(**columns):
    site = ["p", "q"] * 20
    table = table_of(**{"t": T, "sd": SD, "other": OTHER, "site": site, "y": Y} | columns)
    session = Session(*opening.new_project(DataSource(table)))
    data_edits.use_as_inputs(session, [0], only=True)
    return session


def change(session, how, **arguments):
    dataset, function = session.dataset, session.run.state.function
    setup = formula_edits.solve(dataset, function, [partial(how, **arguments)])
    formula_edits.use_formula(session, dataset, setup)
    return session


def values(session):
    return session.run.model.raw_theta()


def train(session, updates=5000):
    session.train()
    session.work(updates)
    session.pause()


@pytest.fixture
def session():
    return change(opened(), with_source, source=DECAY)


def test_a_formula_is_fitted_on_all_rows_and_a_network_gets_its_settings_back(session):
    snapshot = session.snapshot()
    assert values(session) == reference()
    assert not len(snapshot.dataset.held) and not snapshot.busy and snapshot.trained
    assert "Adam → Levenberg-Marquardt" in str(snapshot.notice)
    formula_edits.use_network(session)
    assert session.run.settings == opened().run.settings
    session.undo()
    assert values(session) == reference()
    session.undo()
    assert isinstance(session.run.state.function, Network)


def test_a_search_on_data_that_has_changed_since_is_dropped(session):
    dataset = session.dataset
    line = partial(with_source, source=curves()["line"])
    setup = formula_edits.solve(dataset, session.run.state.function, [line])
    data_edits.exclude_rows(session, [0])
    formula_edits.use_formula(session, dataset, setup)
    assert session.run.state.function.text == DECAY


def test_edits_of_the_data_refit(session):
    data_edits.exclude_rows(session, [0, 7])
    assert values(session) == reference(np.delete(T, [0, 7]), np.delete(Y, [0, 7]))
    data_edits.change_data(session, excluded=(), sigma=1)
    assert values(session) == reference(sigma=SD)
    data_edits.change_data(session, sigma=None, validation=0.25)
    rows = session.dataset.train
    assert len(rows) == 30 and values(session) == reference(T[rows], Y[rows])
    data_edits.change_data(session, validation=0)
    data_edits.choose_targets(session, (2,))
    assert values(session) == reference(y=OTHER)


def test_an_input_of_labels_is_the_groups(session):
    data_edits.choose_inputs(session, [3], wanted=True)
    assert values(session)[::2] == reference(T[::2], Y[::2])
    change(session, with_parameter, name="k", shared=True)
    assert session.run.state.function.names == ("a[p]", "a[q]", "k", "c[p]", "c[q]")
    change(session, with_groups, by=None)
    assert values(session) == reference()


def test_the_x_of_a_named_curve_follows_the_inputs():
    session = change(opened(), with_source, source=curves()["line"])
    data_edits.choose_inputs(session, [2], wanted=True)
    assert values(session) == pytest.approx(np.polyfit(OTHER, Y, 1))
    data_edits.choose_targets(session, (2,))
    assert values(session) == pytest.approx(np.polyfit(Y, OTHER, 1))
    change(session, with_x, column=0)
    assert values(session) == pytest.approx(np.polyfit(T, OTHER, 1))


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (partial(data_edits.choose_lags, lags=2), "previous rows"),
        (partial(data_edits.change_data, scale=True), "never scaled"),
        (partial(data_edits.change_data, sigma=0), "another role"),
        (partial(data_edits.choose_targets, targets=(3,)), "For classes"),
        (partial(data_edits.choose_targets, targets=(0,)), "another role"),
        (partial(data_edits.choose_targets, targets=(2, 4)), "one column"),
        (partial(data_edits.choose_inputs, columns=[2], wanted=True), "“other”"),
        (partial(data_edits.leave_unused, columns=[0]), "“t”"),
        (partial(data_edits.use_log_scale, columns=[0], wanted=True), "ln"),
        (partial(data_edits.exclude_rows, rows=range(38)), "only 2 rows"),
        (edits.add_layer, "only to a network"),
    ],
)
def test_what_a_formula_cannot_do_is_refused(session, edit, words):
    state = session.run.state
    with pytest.raises(UserError, match=words):
        edit(session)
    assert session.run.state is state


def test_rows_that_lack_an_input_come_back_for_a_network():
    session = opened(t=np.r_[np.nan, T[1:]])
    data_edits.exclude_rows(session, [5])
    change(session, with_source, source=DECAY)
    assert session.dataset.settings.excluded == (0, 5)
    formula_edits.use_network(session)
    assert session.dataset.settings.excluded == (5,)


def test_new_text_keeps_the_users_limits_but_not_those_of_a_named_curve():
    session = change(opened(), with_source, source=curves()["rise"])
    change(session, with_parameter, name="a", upper=50)
    change(session, with_source, source="a*exp(k*x)")
    assert values(session)[0] == 50 and values(session)[1] < 0
    with pytest.raises(UserError, match="within its bounds"):
        edits.change_parameters(session, session.run.state.function, {0: 60})


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_a_poor_guess_descends_under_any_optimiser(session, optimizer):
    least = np.mean((decay(T, *values(session)) - Y) ** 2)
    edits.reset(session)
    guess = values(session)
    edits.change_training(session, optimizer=optimizer)
    assert (values(session) == guess).all()
    assert np.mean((decay(T, *guess) - Y) ** 2) > 20 * least
    train(session)
    assert np.mean((decay(T, *values(session)) - Y) ** 2) < 1.1 * least  # RMSProp never rests
    edits.reset(session)
    assert (values(session) == guess).all()
    edits.reset(session, new_seed=True)
    assert (values(session) != guess).all()


@pytest.mark.parametrize("optimizer", ["adam", "sgd"])
def test_another_loss_is_lowered_too(session, optimizer):
    def mae(parameters):
        return np.abs(decay(T, *parameters) - Y).mean()

    least = minimize(mae, values(session), method="Nelder-Mead").fun
    edits.change_training(session, loss="mae")
    assert "Adam" in str(session.snapshot().notice)
    edits.change_training(session, optimizer=optimizer)
    edits.reset(session)
    train(session)
    assert mae(values(session)) < 1.1 * least


def test_an_example_with_other_noise_is_refitted():
    session = Session(*opening.new_project(opening.example(ExampleSettings())))
    change(session, with_source, source=curves()["cubic"])
    opening.change_example(session, noise=0.5, rows=50)
    x, y = session.dataset.x[:, 0], session.dataset.y[:, 0]
    assert len(x) == 50 and values(session) == pytest.approx(np.polyfit(x, y, 3))


def test_a_step_is_in_the_parameters_own_units_and_counts_the_weights(session):
    data_edits.change_data(session, sigma=1)
    edits.reset(session)
    weights, theta = SD**-2 / np.mean(SD**-2), values(session)

    def loss(parameters):
        return np.mean(weights * (decay(T, *parameters) - Y) ** 2)

    update = next_update(session.dataset, session.run.state)
    slopes = [(loss(theta + h) - loss(theta - h)) / 2e-6 for h in 1e-6 * np.eye(3)]
    assert update.theta == pytest.approx(theta) and update.g == pytest.approx(slopes, rel=1e-5)
    assert (update.batch.loss, update.batch.losses.mean()) == pytest.approx((loss(theta),) * 2)
    edits.use_blackboard(session)
    update = next_update(session.dataset, session.run.state)
    assert update.theta == pytest.approx(theta)
    assert update.step == pytest.approx(update.rate * update.g)


def test_two_parameters_show_their_whole_weighted_surface(session):
    data_edits.change_data(session, sigma=1)
    change(session, with_parameter, name="c", fixed=5)
    best = values(session)
    edits.reset(session)
    state, dataset = session.run.state, session.dataset
    landscape = LossLandscape(dataset, state.function, state.training, dataset.train)
    path = project_trajectory(landscape, state, session.run.checkpoints, (0, 1))
    bounds = bounds_for(path, landscape, None, np.empty((0, 2)), None)
    grid = compute_grid(landscape, path.plane, bounds, 13)
    assert path.current == pytest.approx(values(session)) and grid.minimum == pytest.approx(best)
    errors = decay(T, *grid.points[3, 9], 5) - Y
    assert grid.losses[3, 9] == pytest.approx(np.average(errors**2, weights=SD**-2))
    for racer in race(landscape, state, path.plane):
        assert racer.points[-1] == pytest.approx(best, rel=0.05)


def finding(session):
    snapshot = session.snapshot()
    run = snapshot.dataset, snapshot.state, snapshot.curves.points, snapshot.checkpoints
    return diagnose(RunStatus(*run, snapshot.stop), {})


def test_advice_tells_a_wrong_formula_from_poor_training(session):
    assert finding(session) is None
    edits.reset(session)
    edits.change_training(session, optimizer="sgd", learning_rate=1e-12)
    train(session)
    assert finding(session).fault == "low"
    edits.change_training(session, optimizer="lm")
    change(session, with_source, source=curves()["line"])
    assert finding(session).fault == "bias"
    edits.start_with(session, finding(session).settings)
    assert isinstance(session.run.state.function, Network) and len(session.dataset.held)


def test_advice_finds_a_local_minimum():
    session = change(opened(y=np.sin(T / 2) + OTHER / 30), with_source, source="sin(w*t)*a")
    edits.change_parameters(session, session.run.state.function, {0: 1.3})
    train(session)
    edits.start_with(session, finding(session).settings)
    assert values(session)[0] == pytest.approx(0.5, rel=0.01)
