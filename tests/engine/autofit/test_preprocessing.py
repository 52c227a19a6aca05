import numpy as np
import pytest

from engine import api
from engine.autofit.preprocessing import preprocess
from tests.made import dataset_of, table_of

# Each makes y from x in (0, 1) and normal noise.
ORDINARY = {
    "heavy tails": lambda x, e: 5 * x + 0.3 * e / np.hypot(np.roll(e, 1), np.roll(e, 2)),
    "prices": lambda x, e: np.exp(x + 0.7 * e),
    "peak": lambda x, e: 50 * np.exp(-(((x - 0.5) / 0.01) ** 2)) + x + 0.1 * e,
    "step": lambda x, e: 10 * (x > 0.96) + 0.05 * e,
    "exponential": lambda x, e: np.exp(12 * x) + 100 * e,
    "decay": lambda x, e: np.abs(100 * np.exp(-8 * x) + 0.5 * e),
}


def chosen(x, y, **choices):
    table = table_of(**{f"x{i}": column for i, column in enumerate(x.T)}, y=y)
    settings = preprocess(dataset_of(table, split="random", **choices)).settings
    return settings.log, settings.outliers


@pytest.mark.parametrize("kind", ORDINARY)
def test_ordinary_data_is_left_alone(kind):
    for random in map(np.random.default_rng, range(10)):
        x = random.random((300, 1))
        assert chosen(x, ORDINARY[kind](x[:, 0], random.normal(size=300))) == ((), ())


@pytest.mark.parametrize("inputs", [1, 8])
def test_typos_in_x_and_y_are_left_out_unless_the_user_keeps_them(inputs):
    for random in map(np.random.default_rng, range(10)):
        x = random.uniform(1, 5, (200, inputs))
        y = 9 + np.sin(2 * x[:, 0]) + x[:, -1] + random.normal(0, 0.1, 200)
        y[[3, 50, 120]] *= 10, 1000, -1
        x[77, 0] *= 100
        assert chosen(x, y, outliers=(5,)) == ((), (3, 50, 77, 120))
    assert chosen(x, y, keep_outliers=True) == ((), ())


def test_a_spoilt_one_of_three_replicates_is_left_out_on_a_steep_curve():
    x, found = np.repeat(np.arange(12.0), 3)[:, None], 0
    for random in map(np.random.default_rng, range(20)):
        y = 100 / (1 + np.exp(6 - x[:, 0])) + random.normal(0, 3, 36)
        assert not chosen(x, y)[1]
        y[25] -= 60
        found += chosen(x, y)[1] == (25,)
    assert found >= 16


@pytest.mark.parametrize("inputs", [1, 4])
def test_a_power_law_over_decades_goes_on_log_scales(inputs):
    for random in map(np.random.default_rng, range(10)):
        x = 10 ** random.uniform(-2, 2, (200, inputs))
        y = x[:, 0] ** 1.5 / np.sqrt(x[:, -1]) * random.lognormal(0, 0.05, 200)
        assert chosen(x, y) == (tuple(range(inputs + 1)), ())


@pytest.mark.parametrize("name", ["ames", "leaves", "cpus", "wages", "biomass"])
def test_real_tables_lose_next_to_nothing(public_data, name):
    dataset = dataset_of(api.read(public_data / f"real/{name}.csv"))
    assert len(preprocess(dataset).settings.outliers) <= len(dataset.used) / 1000
