import numpy as np
import pytest
from msgspec.structs import replace

from engine.models.metrics import scores
from engine.text import Message
from engine.training import history as history_module
from engine.training import run as run_module
from engine.training.batches import Batches
from engine.training.history import History
from engine.training.optimizers import OPTIMIZERS
from engine.training.run import Run
from engine.training.trainer import Stop
from tests.made import dataset_of, run_of, table_of, wavy


@pytest.fixture(scope="module")
def dataset():
    return dataset_of(wavy())


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_the_same_weights_at_any_pace_and_through_any_pause(dataset, optimizer):
    straight = run_of(dataset, optimizer=optimizer, schedule="cosine", l2=1e-3)
    halting = run_of(dataset, optimizer=optimizer, schedule="cosine", l2=1e-3)
    for count in np.random.default_rng(0).integers(1, 9, size=8 if optimizer == "lm" else 70):
        halting.train(count)
        halting.observe()
        halting = Run(dataset, halting.record())
    straight.train(halting.state.update)
    assert np.array_equal(straight.state.theta, halting.state.theta)


def test_each_epoch_visits_every_row_once_in_a_new_order():
    batches = Batches(25, 10, seed=0)
    epochs = [[batches.rows_at(epoch, at) for at in (0, 10, 20)] for epoch in (0, 1, 5000)]
    assert all(sorted(np.concatenate(epoch)) == list(range(25)) for epoch in epochs)
    assert len({tuple(epoch[0]) for epoch in epochs}) == 3


def test_rewinding_is_exact_across_edits_with_few_checkpoints(dataset, monkeypatch):
    monkeypatch.setattr(run_module, "MAX_CHECKPOINTS", 8)
    run, seen = run_of(dataset), {}
    for update in range(1, 400):
        run.train(1)
        if update == 150:
            training = replace(run.state.training, optimizer="rmsprop", batch_size=7)
            run.edit(run.state.with_training(training), Message("Edit"))
        run.observe()
        seen[update] = run.state.theta
    assert len(run.checkpoints) <= 10
    for update in (398, 3, 151, 149, 150, 300, 299, 399):
        run.rewind(update)
        run.replay()
        assert np.array_equal(run.state.theta, seen[update])
    run.rewind(100)
    run.train(2)
    assert run.history.updates == 102
    assert np.array_equal(run.state.theta, seen[102])
    assert not any(checkpoint.edit for checkpoint in run.checkpoints)


def test_stopping_on_epochs_and_going_on(dataset):
    run = run_of(dataset, epochs=4)
    run.train()
    assert (run.stop, run.state.epoch, run.state.update) == (Stop.EPOCHS, 4, 12)
    run.train()
    assert run.state.epoch == 10


def test_stopping_at_a_target_error_in_the_data_s_units(dataset):
    run = run_of(dataset, stop_at_rmse=8)
    run.train()
    assert run.stop is Stop.TARGET
    assert 6 < scores(run.model, dataset).train.rmse <= 8.001


def test_patience_keeps_the_best_held_out_weights():
    x, noise = np.random.default_rng(0).normal(size=(2, 40))
    dataset = dataset_of(table_of(x=x, y=x + noise))
    watched, errors = run_of(dataset, "40:relu", keep_best=False), []
    run = run_of(dataset, "40:relu", patience=30)
    run.train()
    for _ in range(run.state.update):
        watched.train(1)
        errors.append(scores(watched.model, dataset).validation.rmse)
    assert run.stop is Stop.PATIENCE
    assert np.argmin(errors) == len(errors) - 31
    assert scores(run.model, dataset).validation.rmse == min(errors)


def test_the_curves_are_in_the_data_s_units(dataset):
    for loss, measure, power in (("mse", "rmse", 2), ("mae", "mae", 1)):
        run = run_of(dataset, loss=loss, epochs=5, keep_best=False)
        run.train()
        both = scores(run.model, dataset)
        expected = [getattr(side, measure) ** power for side in (both.train, both.validation)]
        assert run.history.points[-1][1:] == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize("rate", [1.5, 30, 1e12, 1e30])
@pytest.mark.parametrize("layers", ["none", "8:identity"])
def test_divergence_ends_at_good_weights(dataset, layers, rate):
    run = run_of(dataset, layers, optimizer="sgd", learning_rate=rate)
    run.train()
    assert run.stop is Stop.DIVERGED
    assert "smaller rate" in str(run.verdict)
    assert scores(run.model, dataset).train.r2 > -10


def test_a_decaying_rate_ends_in_small_steps(dataset):
    run = run_of(dataset, schedule="cosine", epochs=50, keep_best=False)
    assert run.trainer.method.rate(0) == 0.01
    assert run.trainer.method.rate(25) == pytest.approx(0.00505)
    assert run.trainer.method.rate(50) == pytest.approx(0.0001)


def test_history_is_bounded_and_keeps_every_loss_in_its_bins(monkeypatch):
    monkeypatch.setattr(history_module, "MAX_BINS", 64)
    random, history = np.random.default_rng(0), History()
    losses = random.normal(size=5000)
    for part in np.split(losses, np.sort(random.integers(5000, size=200))):
        history.add_batches(part)
        history.add_point(history.updates, 1.0, 1.0)
    bins = history.batches(20)
    assert history.bins.shape[1] <= 64 and len(bins) <= 20
    for (_, *figures), part in zip(bins, np.split(losses, bins[1:, 0].astype(int)), strict=True):
        assert figures == pytest.approx([part.min(), part.max(), part.mean()])
