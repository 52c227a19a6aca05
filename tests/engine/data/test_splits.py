import numpy as np
import pytest
from scipy.signal import lfilter

from engine import api
from tests.made import dataset_of, dates, table_of, wavy

NOISE = np.random.default_rng(0).normal(size=(3, 100))


def test_folds_test_each_training_row_once():
    dataset = dataset_of(wavy())
    folds = dataset.folds(5)
    assert sorted(np.concatenate([fold.test for fold in folds])) == list(dataset.train)
    assert all(sorted([*fold.train, *fold.test]) == list(dataset.train) for fold in folds)
    assert {len(fold.test) for fold in folds} == {16}
    assert not np.array_equal(dataset.folds(5, seed=1)[0].test, folds[0].test)
    assert len(dataset_of(wavy(6)).folds(10)) == 6


def test_folds_share_out_each_class():
    dataset = dataset_of(table_of(x=NOISE[0], kind=["rare"] * 10 + ["usual"] * 90), validation=0)
    assert [dataset.y[fold.test].sum(axis=0).tolist() for fold in dataset.folds(5)] == [[2, 18]] * 5


def test_folds_keep_groups_whole():
    table = table_of(site=list("abcde") * 20, x=NOISE[0], y=NOISE[1])
    folds = dataset_of(table, split="group", group=0).folds(10)
    assert [len(set(fold.test % 5)) for fold in folds] == [1] * 4


def test_folds_in_time_test_only_later_rows():
    table = table_of(date=dates(range(100)[::-1]), x=NOISE[0], y=NOISE[1])
    for choice in {"lags": 2}, {"split": "last"}, {"split": "after", "after": 1.7e9 + 7e6}:
        folds = dataset_of(table, **choice).folds(4)
        assert len(folds) == 4 and all(fold.test.max() < fold.train.min() for fold in folds)


def kind_of(x, y, **more):
    return dataset_of(table_of(**more, **{f"x{i}": c for i, c in enumerate(x)}, y=y)).splitter.kind


def drifting(random, columns, rows, memory):
    return lfilter([1], [1, -memory], random.normal(size=(columns, rows)))


@pytest.mark.parametrize("jitter", [0, 0.001, 0.02])
@pytest.mark.parametrize(("sets", "size", "inputs"), [(60, 5, 4), (25, 2, 2), (400, 3, 8)])
def test_replicates_stay_on_one_side_of_every_split(sets, size, inputs, jitter):
    random = np.random.default_rng(sets)
    for which in np.repeat(np.arange(sets), size), random.permutation(sets * size) % sets:
        x = random.normal(size=(inputs, sets))[:, which]
        y = x[0] + random.normal(size=sets)[which] + 0.1 * random.normal(size=len(which))
        x += jitter * random.normal(size=x.shape)
        dataset = dataset_of(table_of(**{f"x{i}": c for i, c in enumerate(x)}, y=y))
        assert "replicates" in str(dataset.notes[-1])
        sides = [(dataset.train, dataset.held)] + [(f.train, f.test) for f in dataset.folds(5)]
        assert not any(set(which[train]) & set(which[test]) for train, test in sides)


def test_replicates_of_one_input_or_with_their_own_number_and_date():
    x, y = np.repeat(NOISE[:2, :25], 4, axis=1), np.repeat(NOISE[2, :25], 4) + NOISE[0] / 9
    assert kind_of(x[:1], y) == "replicates"
    assert kind_of(x, y, rep=np.arange(100) % 4, date=dates(range(100))) == "replicates"


@pytest.mark.parametrize(("rows", "memory"), [(150, 1), (500, 0.95), (2000, 0.97), (20_000, 1)])
@pytest.mark.parametrize("seed", range(3))
def test_a_drifting_log_is_tested_on_its_last_stretch(rows, memory, seed):
    random = np.random.default_rng(seed)
    *x, y = drifting(random, 4, rows, memory)
    assert kind_of(x, y) == "drift"
    assert kind_of(np.round(x), x[0] + y + random.normal(size=rows)) == "drift"
    order = random.permutation(rows)
    dataset = dataset_of(table_of(date=dates(order), a=x[0][order], y=y[order]))
    assert order[dataset.held].min() > order[dataset.train].max()


@pytest.mark.parametrize(("logs", "each"), [(2, 300), (4, 250), (12, 100), (3, 10_000)])
def test_so_are_several_whose_rows_take_turns(logs, each):
    random = np.random.default_rng(logs)
    *x, y = drifting(random, 3 * logs, each, 0.98).reshape(3, logs, each).mT.reshape(3, -1)
    source = np.arange(logs * each) % logs
    assert kind_of(x, y, sensor=[f"s{i}" for i in source]) == "drift"
    assert kind_of(x, y, sensor=source) == "drift"
    a, b, noise = random.normal(size=(3, logs * each))
    assert kind_of([a, b], a * source + source**2 + noise, sensor=source) == "random"
    assert kind_of([np.sort(a)], np.sin(np.sort(a) * source), sensor=source) == "random"


@pytest.mark.parametrize(("logs", "each", "inputs"), [(1, 900, 4), (5, 300, 6), (30, 50, 20)])
@pytest.mark.parametrize("spelling", ["label", "number", "flags"])
def test_each_of_several_logs_whose_inputs_drift_gives_its_last_fifth(logs, each, inputs, spelling):
    random = np.random.default_rng(logs)
    x = drifting(random, inputs * logs, each, 0.99).reshape(inputs, -1)
    log, step = np.divmod(np.arange(logs * each), each)
    columns = {
        "label": {"site": [f"s{i}" for i in log]},
        "number": {"site": log},
        "flags": {f"s{i}": log == i for i in range(logs)},
    }[spelling]
    columns |= {f"x{i}": one for i, one in enumerate(x)}
    dataset = dataset_of(table_of(**columns, y=x[0] + random.normal(size=len(log))))
    assert dataset.splitter.kind == "drifting inputs"
    assert np.array_equal(dataset.held, np.flatnonzero(step >= 0.8 * each))
    apart = random.normal(size=x.shape) + 3 * random.normal(size=(inputs, logs))[:, log]
    assert kind_of(apart, apart[0] + random.normal(size=len(log)), site=log) == "random"


def test_the_months_of_one_log_are_not_several_logs():
    *x, y = drifting(np.random.default_rng(0), 4, 600, 1)
    month = [f"m{i // 100}" for i in range(600)]
    assert dataset_of(table_of(month=month, a=x[0], b=x[1], y=y)).held.min() == 480


@pytest.mark.parametrize("rows", [45, 300, 3000])
@pytest.mark.parametrize("seed", range(3))
def test_ordinary_tables_keep_their_random_split(rows, seed):
    random = np.random.default_rng(seed)
    a, b, c, noise = random.normal(size=(4, rows))
    t, side = np.sort(a), int(rows**0.5)
    grid = np.indices((side, side)).reshape(2, -1)
    doses, levels = 2.0 ** random.integers(8, size=rows), random.integers(4, size=(3, rows))
    by_target = np.argsort(np.exp(a) + b)
    tables = {
        "independent": ([a, b, c], a * b + noise),
        "curve": ([t], np.sin(3 * t) + noise / 9),
        "curve with its powers": ([t, t**2], np.sin(3 * t)),
        "sorted by a column": ([t, t + b / 4, t**2 + c], np.sin(3 * t) + noise / 9),
        "sorted by the target": ([a[by_target], b[by_target]], (np.exp(a) + b)[by_target]),
        "grid": (grid, np.sin(grid[0] / 3) * np.cos(grid[1] / 3)),
        "doses": ([np.sort(doses)], np.log(np.sort(doses)) + noise),
        "measured doses": ([np.log(doses) + b / 999], np.log(doses) + noise),
        "few levels": (levels, levels.sum(axis=0) + noise),
        "rounded": ([a.round(1)], a + noise),
        "drifting inputs alone": (x := drifting(random, 2, rows, 1), x[0] + noise),
    }
    assert [name for name, table in tables.items() if kind_of(*table) != "random"] == []
    assert kind_of([], np.sin(3 * t), date=dates(range(rows))) == "random"


def test_random_rows_can_be_forced():
    table = table_of(x=np.repeat(NOISE[0, :25], 4), y=NOISE[1])
    dataset = dataset_of(table, split="random")
    assert set(dataset.held // 4) & set(dataset.train // 4)


def test_public_tables_keep_their_random_split_but_for_the_one_of_logs(public_data):
    files = [path for name in ("real", "tables") for path in (public_data / name).iterdir()]
    tables = [api.read(path) for path in files if path.suffix != ".json"]
    logs = [one.name for one in tables if dataset_of(one).splitter.kind != "random"]
    assert logs == ["covid.train.csv"]
