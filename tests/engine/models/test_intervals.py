import numpy as np
import pytest

from engine.models.intervals import FEWEST_ROWS, Interval, prediction_interval
from tests.made import dataset_of, run_of, table_of

NOISES = {
    "normal": lambda random, x: random.standard_normal(len(x)),
    "heavy tails": lambda random, x: random.standard_t(2, len(x)),
    "skewed": lambda random, x: random.exponential(size=len(x)),
    "growing": lambda random, x: x * random.standard_normal(len(x)),
}


@pytest.mark.parametrize("noise", NOISES)
def test_a_90_percent_interval_covers_87_to_93_percent_of_fresh_rows(noise):
    random, covered = np.random.default_rng(0), []
    for _ in range(20):
        x = random.uniform(-2, 2, 3000)
        y = np.sin(2 * x) + 0.2 * NOISES[noise](random, x)
        dataset = dataset_of(table_of(x=x[:400], y=y[:400]))
        run = run_of(dataset, optimizer="lm", epochs=30)
        run.train()
        (margin,) = prediction_interval(run.model, dataset).margins
        covered.append(np.mean(np.abs(run.model.predict(x[400:, None])[:, 0] - y[400:]) <= margin))
    assert 0.87 <= np.mean(covered) <= 0.93


@pytest.mark.parametrize("rows", [FEWEST_ROWS, 25, 60])
def test_few_rows_do_not_make_it_too_narrow(rows):
    # Among uniform errors, a margin is the chance that a fresh one is covered.
    chances = Interval.from_errors(np.random.default_rng(0).random((rows, 5000))).margins
    assert 0.897 <= np.mean(chances) <= 0.93


def test_there_is_none_from_too_few_rows_or_for_classes():
    assert Interval.from_errors(np.ones((FEWEST_ROWS - 1, 1))) is None
    dataset = dataset_of(table_of(x=np.linspace(0, 1, 200), y=["a", "b"] * 100))
    assert prediction_interval(run_of(dataset, loss="cross-entropy").model, dataset) is None
