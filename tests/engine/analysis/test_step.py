import numpy as np
import pytest

from engine.analysis.step import next_update
from engine.training.optimizers import OPTIMIZERS
from engine.training.trainer import Stop
from tests.made import dataset_of, run_of, table_of, wavy


def test_a_step_matches_the_blackboard():
    dataset = dataset_of(table_of(x=[1, 2, 4], y=[3, 5, 6]), scale=False, validation=0)
    state = run_of(dataset, "none", optimizer="sgd", learning_rate=0.1).state
    update = next_update(dataset, state.with_weights(np.array([1.0, 0.5])))
    assert update.batch.predictions.ravel().tolist() == [1.5, 2.5, 4.5]
    assert update.batch.losses.tolist() == [2.25, 6.25, 2.25]
    assert update.batch.loss == pytest.approx(10.75 / 3)
    assert update.g == pytest.approx([-25 / 3, -11 / 3])
    assert update.step == pytest.approx([-2.5 / 3, -1.1 / 3])
    assert update.new_theta == pytest.approx([1 + 2.5 / 3, 0.5 + 1.1 / 3])


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_it_foretells_each_update_also_past_the_end_of_a_run(optimizer):
    run = run_of(dataset_of(wavy()), optimizer=optimizer, schedule="cosine", epochs=2, l2=1e-3)
    for _ in range(14):
        update, batch = next_update(run.dataset, run.state), run.trainer.next_batch()
        run.train(1)
        assert np.array_equal(update.batch.rows, batch)
        assert update.batch.losses.mean() == pytest.approx(update.batch.loss, rel=1e-5)
        assert update.theta - update.step == pytest.approx(update.new_theta)
        assert np.array_equal(update.new_theta, run.state.theta) != update.taken_back


def test_it_foretells_a_divergence():
    run = run_of(dataset_of(wavy()), optimizer="sgd", learning_rate=1e6)
    assert next_update(run.dataset, run.state).diverges
    run.train(1)
    run.observe()
    assert run.stop is Stop.DIVERGED
