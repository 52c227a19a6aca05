from types import SimpleNamespace

import numpy as np
import pytest

from engine import api
from engine.data.encoding import features
from engine.data.expressions import Call
from engine.models.intervals import FEWEST_ROWS, Interval, prediction_interval
from tests.made import dataset_of, run_of, table_of

NOISES = {
    "normal": lambda random, x: random.standard_normal(len(x)),
    "heavy tails": lambda random, x: random.standard_t(2, len(x)),
    "skewed": lambda random, x: random.exponential(size=len(x)),
    "growing": lambda random, x: x * random.standard_normal(len(x)),
}
SPREADS = {
    "growing": lambda x: 0.02 + 0.5 * x,
    "exponential": lambda x: 0.02 * np.exp(4 * x),
    "bump": lambda x: 0.05 + 0.6 * np.exp(-(((x - 0.5) / 0.12) ** 2)),
    "step": lambda x: np.where(x > 0.43, 0.6, 0.06),
    "wave": lambda x: 0.35 + 0.3 * np.sin(12 * x),
}


def curve(x):
    return np.sin(6 * x[:, :1]) + x[:, -1:]


def banded(x, y, predict, name="y", **choices):
    """The interval about a known function, and its bounds as a function of x."""
    inputs = {f"x{i}": column for i, column in enumerate(x.T)}
    dataset = dataset_of(table_of(**inputs, **{name: y[:, 0]}), split="random", **choices)
    model = SimpleNamespace(encoding=dataset.encoding, predict=predict)
    interval = prediction_interval(model, dataset)
    return interval, lambda x: interval.around(dataset.encoding, x, predict(x))


def by_fifth(values, key):
    return np.array([part.mean() for part in np.array_split(values[np.argsort(key.ravel())], 5)])


@pytest.mark.parametrize("noise", NOISES)
def test_a_90_percent_interval_covers_87_to_93_percent_of_fresh_rows(noise):
    random, covered = np.random.default_rng(0), []
    for _ in range(20):
        x = random.uniform(-2, 2, (3000, 1))
        y = np.sin(2 * x) + 0.2 * NOISES[noise](random, x[:, 0])[:, None]
        dataset = dataset_of(table_of(x=x[:400, 0], y=y[:400, 0]))
        run = run_of(dataset, optimizer="lm", epochs=30)
        run.train()
        interval = prediction_interval(run.model, dataset)
        lower, upper = interval.around(dataset.encoding, x, run.model.predict(x))
        covered.append(np.mean(((lower <= y) & (y <= upper))[400:]))
    assert 0.87 <= np.mean(covered) <= 0.93


@pytest.mark.parametrize("inputs", [1, 30])
@pytest.mark.parametrize("spread", SPREADS)
def test_each_fifth_is_covered_at_near_the_ideal_width(spread, inputs):
    random = np.random.default_rng(0)
    x = random.random((12_000, inputs))
    source = x[:, [inputs // 2]]
    sigma = SPREADS[spread](source)
    y = curve(x) + sigma * random.standard_normal(sigma.shape)
    _, bounds = banded(x[:2000], y[:2000], curve)
    lower, upper = bounds(x)
    covered = by_fifth(((lower <= y) & (y <= upper))[2000:], source[2000:])
    assert 0.82 <= covered.min() <= covered.max() <= 0.98
    assert (by_fifth(upper - lower, source) < 1.3 * by_fifth(3.29 * sigma, source)).all()


def test_even_noise_gets_an_even_band():
    random, even = np.random.default_rng(0), 0
    for inputs in [1, 5] * 20:
        x = random.random((2000, inputs))
        interval, bounds = banded(x, curve(x) + 0.3 * random.standard_normal((2000, 1)), curve)
        lower, upper = bounds(x)
        even += np.allclose(upper - lower, 2 * interval.margins[0])
        assert 0.9 < interval.margins[0] / (1.645 * 0.3) < 1.2
    assert even >= 37


def test_skewed_errors_get_a_lopsided_band():
    random = np.random.default_rng(0)
    x = random.random((2000, 1))
    _, bounds = banded(x, curve(x) + random.exponential(size=(2000, 1)) - 1, curve)
    lower, upper = bounds(x)
    np.testing.assert_allclose(lower - curve(x), -np.log(0.95) - 1, rtol=0.1)
    np.testing.assert_allclose(upper - curve(x), -np.log(0.05) - 1, rtol=0.1)


def test_a_model_that_has_learnt_its_rows_by_heart_is_judged_by_the_others():
    random = np.random.default_rng(0)
    x = random.random((12_000, 1))
    y = curve(x) + (0.05 + x) * random.standard_normal(x.shape)
    encoding = dataset_of(table_of(x=x[:, 0], y=y[:, 0])).encoding
    seen = np.arange(2000) >= 400
    prediction = np.where(seen[:, None], y[:2000], curve(x[:2000]))
    interval = Interval.fit(encoding, x[:2000], y[:2000], prediction, seen)
    lower, upper = interval.around(encoding, x, curve(x))
    covered = by_fifth(((lower <= y) & (y <= upper))[2000:], x[2000:])
    assert 0.82 <= covered.min() <= covered.max() <= 0.98


def test_on_a_log_scale_the_band_is_relative_even_far_beyond_the_rows():
    random = np.random.default_rng(0)
    x = random.uniform(0, 12, (2000, 1))
    _, bounds = banded(x, np.exp(x + 0.1 * random.standard_normal(x.shape)), np.exp, log=(1,))
    probes = np.array([[0.5], [6], [30]])
    logs = np.log(np.hstack(bounds(probes))) - probes
    np.testing.assert_allclose(logs, [[-0.1645, 0.1645]] * 3, rtol=0.15)


@pytest.mark.parametrize(
    ("name", "make", "limits"),
    [
        ("y", lambda random, mean: random.poisson(mean), (0, None)),
        ("y", lambda random, mean: mean * random.lognormal(-0.5, 1, mean.shape), (0, None)),
        ("y", lambda random, mean: random.normal(mean, 2).clip(0), (0, None)),
        ("price", lambda random, mean: random.normal(mean + 20), (0, None)),
        ("y", lambda random, mean: random.binomial(20, mean / 10) / 20, (0, 1)),
        ("y", lambda random, mean: 100 * random.beta(mean + 0.1, 10.1 - mean), (0, 100)),
        ("yield %", lambda random, mean: random.normal(mean + 50), (0, 100)),
        ("temperature", lambda random, mean: random.normal(2 * mean + 5), (None, None)),
        ("y", lambda random, mean: random.normal(mean / 20 + 0.2, 0.02), (None, None)),
        ("sales change", lambda random, mean: random.normal(mean - 2), (None, None)),
    ],
)
def test_it_keeps_to_a_natural_range_and_not_to_an_observed_one(name, make, limits):
    random = np.random.default_rng(0)
    x = random.uniform(0, 10, (1000, 1))
    y = make(random, x)
    line = np.poly1d(np.polyfit(x[:, 0], y[:, 0], 1))
    _, bounds = banded(x, y, line, name)
    lower, upper = bounds(np.linspace(-1e4, 1e4, 101)[:, None])
    assert (lower < upper).all()
    assert lower.min() < -100 if limits[0] is None else lower.min() == limits[0]
    assert upper.max() > 100 if limits[1] is None else upper.max() == limits[1]


def test_each_target_has_its_own_band_from_plain_operations():
    random = np.random.default_rng(0)
    x, first, second = random.random(2000), *random.standard_normal((2, 2000))
    table = table_of(x=x, a=x + (0.05 + x) * first, b=np.exp(9 * x + 0.1 * second))
    dataset = dataset_of(table, (1, 2), log=(2,))
    run = run_of(dataset, "none", optimizer="lm", epochs=5)
    run.train()
    interval, probes = prediction_interval(run.model, dataset), np.array([[0.1], [0.9]])
    lower, upper = interval.around(dataset.encoding, probes, run.model.predict(probes))
    np.testing.assert_allclose((upper - lower)[:, 0], [3.29 * 0.15, 3.29 * 0.95], rtol=0.3)
    np.testing.assert_allclose(np.log(upper[:, 1] / lower[:, 1]), 0.329, rtol=0.25)

    def names(node):
        return {node.name}.union(*map(names, node.arguments)) if isinstance(node, Call) else set()

    used = set().union(*map(names, interval.operation(dataset.encoding).expressions))
    assert used == {"+", "-", "*", "/", "min", "max", "exp", "sinh", "asinh"}


def test_rows_without_weight_do_not_widen_it():
    random = np.random.default_rng(0)
    x, weights = random.random(1000), random.integers(0, 2, 1000)
    y = x + np.where(weights, 0.1, 5) * random.standard_normal(1000)
    dataset = dataset_of(table_of(x=x, w=weights, y=y), inputs=(0,), weights=1)
    model = SimpleNamespace(encoding=dataset.encoding, predict=lambda x: x)
    assert prediction_interval(model, dataset).margins[0] == pytest.approx(0.1645, rel=0.25)


def test_a_margin_alone_is_an_even_band():
    encoding = dataset_of(table_of(x=[1, 2, 3], y=[1, 2, 4])).encoding
    lower, upper = Interval((0.7,)).around(encoding, np.ones((1, 1)), np.array([[0.1]]))
    assert (lower.item(), upper.item()) == (0.1 - 0.7, 0.1 + 0.7)


@pytest.mark.parametrize("rows", [FEWEST_ROWS, 25, 60])
def test_few_rows_do_not_make_it_too_narrow(rows):
    random, chances = np.random.default_rng(0), []
    encoding = dataset_of(table_of(x=[1, 2, 3], y=[-1, 0, 1])).encoding
    for _ in range(300):
        x, y = random.uniform(-1, 1, (2, rows, 1))
        lower, upper = Interval.fit(encoding, x, y, 0 * y).around(encoding, x, 0 * y)
        chances.append(np.mean(upper.clip(-1, 1) - lower.clip(-1, 1)) / 2)
    assert 0.897 <= np.mean(chances) <= 0.91 + 0.25 / rows**0.5


def test_there_is_none_from_too_few_rows_or_for_classes():
    dataset = dataset_of(table_of(x=np.arange(99), y=np.sin(np.arange(99))))
    encoding, x, y = dataset.encoding, dataset.x, dataset.y
    assert Interval.fit(encoding, x, y, 0 * y, np.arange(99) >= FEWEST_ROWS - 1) is None
    assert Interval.fit(encoding, x, y, y + np.inf) is None
    dataset = dataset_of(table_of(x=np.linspace(0, 1, 200), y=["a", "b"] * 100))
    assert prediction_interval(run_of(dataset, loss="cross-entropy").model, dataset) is None


def test_it_is_narrow_before_the_crash_and_wide_during_it(public_data):
    fitted = api.train(api.read(public_data / "tables/mcycle.csv"))
    lower, upper = fitted.bounds(np.array([[5.0], [10], [20], [30]]))
    assert (upper - lower)[:2].max() < (upper - lower)[2:].min() / 3


def test_every_fifth_of_house_prices_is_covered_and_none_goes_below_zero(public_data):
    table = api.read(public_data / "real/ames.csv")
    fresh = np.arange(0, table.rows, 3)
    fitted = api.train(table, epochs=20, excluded=tuple(fresh.tolist()), split="random")
    x, y = features(fitted.model.encoding.inputs, table)[fresh], fitted.dataset.y[fresh]
    lower, upper = fitted.bounds(x)
    assert by_fifth((lower <= y) & (y <= upper), fitted.predict(x)).min() >= 0.78
    assert lower.min() >= 0


@pytest.mark.parametrize("share", [0.05, 0.25])
def test_the_band_holds_for_rows_that_lack_an_input(share):
    covered = []
    for seed in range(4):
        random = np.random.default_rng(seed)
        a, b, noise = random.normal(size=(3, 4000))
        lacking, y = random.random(4000) < share, a + b + noise / 4
        x = np.column_stack([np.where(lacking, np.nan, 40 + 5 * a), b])
        table = table_of(a=x[:600, 0], b=b[:600], y=y[:600])
        lower, upper = api.train(table, layers="none", optimizer="lm").bounds(x[600:])
        inside = (lower[:, 0] <= y[600:]) & (y[600:] <= upper[:, 0])
        covered.append([inside[lacking[600:]].mean(), inside[~lacking[600:]].mean()])
    assert np.mean(covered, axis=0) == pytest.approx(0.9, abs=0.06)
