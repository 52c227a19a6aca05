import pytest

from engine.analysis.diagnosis import DiagnosisMonitor, RunStatus
from engine.analysis.findings import Finding
from engine.data.examples import EXAMPLES
from engine.data.reading import read_table
from engine.text import Message
from tests.engine.analysis import faults
from tests.engine.analysis.faults import FAULTS, begin, example, finding_of, held_out_error


def case_of(run):
    return RunStatus(run.dataset, run.state, run.history.curves().points, run.checkpoints, run.stop)


def shown_while_training(run, limit):
    """The fault that a user would see after each look, up to so many updates."""
    watch, seen = DiagnosisMonitor(), []
    while not run.stop and run.state.update < limit:
        run.train(max(150, run.state.update // 3))
        if watch.is_due(case_of(run), training=not run.stop):
            watch.update(finding_of(run), training=not run.stop)
        seen.append(watch.finding and watch.finding.fault)
    return seen


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", FAULTS)
def test_each_fault_is_named_and_its_remedy_helps(name, seed):
    fault, make = FAULTS[name]
    run = make(seed)
    run.train()
    finding = finding_of(run)
    assert finding.fault == fault
    assert any(sign.isdigit() for sign in str(finding.message))
    mended = faults.run_of(run.dataset.table, finding.settings)
    mended.train(6000)
    assert held_out_error(mended) < 0.95 * held_out_error(run)


@pytest.mark.parametrize("name", EXAMPLES)
def test_nothing_is_said_of_a_default_run(name):
    run = begin(example(name, 1), data={"lags": EXAMPLES[name].lags}, seed=1)
    assert not any(shown_while_training(run, 12_000))


@pytest.mark.parametrize("name", ["concrete.csv", "iris.csv", "mcycle.csv", "winequality-red.csv"])
def test_nothing_is_said_of_a_default_run_on_real_data(public_data, name):
    assert not any(shown_while_training(begin(read_table(public_data / "tables" / name)), 8000))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("noise", [1.0, 10.0])
def test_noise_is_not_taken_for_bias(noise, seed):
    assert not any(shown_while_training(begin(example("line", seed, noise=noise), []), 3000))


def test_copied_rows_do_not_pass_noise_off_as_a_pattern():
    x, y = (column.values.repeat(4) for column in example("line", 0, noise=1.0).columns)
    assert not any(shown_while_training(begin(faults.table_of(x=x, y=y), []), 3000))


def test_nothing_is_said_in_the_first_moments_nor_just_after_an_edit():
    run = begin(example("waves", 0), [], learning_rate=0.05)
    run.train(100)
    assert finding_of(run) is None
    run.train(400)
    assert finding_of(run).fault == "bias"
    run.edit(run.state.with_weights(run.state.theta), Message("Set parameters"))
    assert finding_of(run) is None


def test_a_typed_loss_is_not_judged_by_closeness():
    run = begin(example("line", 0), [], loss="custom", formula="(prediction - label - 5)^2")
    run.train(3000)
    assert finding_of(run) is None


@pytest.mark.parametrize("layers", [None, [(20, "tanh")] * 2])
def test_an_earlier_run_that_is_no_larger_shows_that_optimisation_failed(layers):
    table = example("waves", 0)
    good, poor = begin(table), begin(table, layers, l1=1.0, learning_rate=1e-7, epochs=100)
    good.train(6000)
    poor.train()
    finding = finding_of(poor, [(7, good.model)])
    assert finding.fault == "optimisation" and "run 7" in str(finding.message)
    assert "run 7" not in str(getattr(finding_of(poor), "message", ""))


def test_neurons_that_were_set_alike_are_not_called_too_few():
    run = begin(example("piecewise", 0), optimizer="sgd", learning_rate=0.05, epochs=300)
    twins = 0 * run.state.theta + 0.3  # neurons that start alike stay alike, and work as one
    run.edit(run.state.with_weights(twins), Message("Set parameters"))
    run.train()
    assert finding_of(run).fault == "symmetry"


def test_a_loss_that_is_small_beside_the_spread_is_still_compared(public_data):
    table = read_table(public_data / "tables" / "covid.train.csv")
    inputs = (41, 42, 43, 44, 58, 59, 60, 61, 62, 76, 77)
    run = begin(table, data={"inputs": inputs}, learning_rate=1e-5)
    run.train(20_000)
    assert finding_of(run).fault == "low"


@pytest.mark.parametrize("setting", [{"dropout": 0.05}, {"l2": 1e-4}, {"initialization": "small"}])
def test_an_unusual_setting_that_does_no_harm_is_not_blamed(setting):
    assert not any(shown_while_training(begin(faults.plane(0, noise=1.0), **setting), 3000))


def test_symmetry_is_named_in_a_network_that_is_too_large_for_a_trial():
    run = begin(faults.plane(0), [(600, "tanh")] * 2, initialization="zeros", epochs=1)
    run.train()
    assert finding_of(run).settings.training.initialization == "auto"


def test_unscaled_data_that_diverges_is_offered_scaling():
    run = begin(faults.plane(0, size=1e4), [], data={"scale": False}, optimizer="sgd")
    run.train()
    assert finding_of(run).settings.data.scale


def test_a_diagnosis_leaves_the_run_as_it_was():
    watched, alone = (FAULTS["crawling"][1](0) for _ in range(2))
    assert "low" in shown_while_training(watched, 900)
    alone.train(watched.state.update)
    assert (watched.state.theta == alone.state.theta).all()


@pytest.mark.parametrize(
    "name", ["a line through waves", "bouncing", "crawling", "killed ReLUs", "zeros"]
)
def test_a_finding_stays_once_it_is_shown(name):
    fault, make = FAULTS[name]
    seen = shown_while_training(make(0), 10_000)
    assert set(seen[seen.index(fault) :]) == {fault}


def test_a_single_look_neither_shows_nor_withdraws_a_finding():
    watch, seen = DiagnosisMonitor(), ""
    for found in "x.x.xx.x...x":
        finding = Finding("bias", Message("x"), Message("x"), None) if found == "x" else None
        watch.update(finding, training=True)
        seen += "x" if watch.finding else "."
    assert seen == ".....xxxxx.."
