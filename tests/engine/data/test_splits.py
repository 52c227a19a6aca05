import numpy as np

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
