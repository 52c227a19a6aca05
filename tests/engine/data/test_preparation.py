import numpy as np
import pytest

import engine
from engine import api
from engine.data.roles import suggest_data
from engine.data.selection import select
from engine.data.table import Column, Table
from engine.text import UserError
from tests.made import column, dataset_of, dates, table_of, wavy

NOISE = np.random.default_rng(0).normal(size=(3, 60))


def notes(dataset):
    return " ".join(map(str, dataset.notes))


def test_useless_columns_are_left_out_and_named():
    remark = Column("remark", "text", np.arange(60.0), tuple(f"r{i}" for i in range(60)))
    order = np.random.default_rng(0).permutation(60)
    table = table_of(
        n=range(1, 61),
        user_id=900 + 7 * order,
        same=[3] * 60,
        remark=remark,
        x=NOISE[0],
        y=NOISE[1],
    )
    dataset = dataset_of(table)
    assert dataset.encoding.feature_names == ["x"]
    assert all(
        f"“{name}” is left out" in notes(dataset) for name in ("n", "user_id", "same", "remark")
    )


def test_a_counter_that_is_the_only_input_stays():
    assert suggest_data(table_of(n=range(60), y=NOISE[0])).inputs == (0,)


def test_scaling_and_filling_come_from_the_training_rows_alone():
    x = NOISE[0].copy()
    held = dataset_of(table_of(x=x, z=NOISE[2], y=NOISE[1])).held
    x[held], x[held[0]] = 1e6, np.nan
    dataset = dataset_of(table_of(x=x, z=NOISE[2], y=NOISE[1]))
    train = x[dataset.train]
    assert np.array_equal(dataset.held, held)
    assert dataset.encoding.input_scaling.centre[0] == pytest.approx(train.mean())
    assert dataset.encoding.input_scaling.spread[0] == pytest.approx(train.std())
    assert dataset.x[held[0], 0] == np.median(train)


def test_text_is_encoded_and_a_text_target_is_stratified():
    kind = ["rare"] * 10 + ["common"] * 48 + ["single", ""]
    dataset = dataset_of(table_of(site=["n", "s", "e"] * 20, x=NOISE[0], kind=kind))
    assert dataset.encoding.feature_names == ["site=e", "site=n", "site=s", "x"]
    assert dataset.encoding.classes == ("common", "rare", "single")
    assert dataset.y[dataset.held].sum(axis=0).tolist() == [10, 2, 0]
    assert "no target: 1 row" in notes(dataset)


def test_copies_stay_on_one_side_even_with_their_own_ids():
    dataset = dataset_of(table_of(id=range(180), x=np.tile(NOISE[0], 3), y=np.tile(NOISE[1], 3)))
    assert len(dataset.held) == 36
    assert not set(dataset.x[dataset.held, 0]) & set(dataset.x[dataset.train, 0])


def test_data_with_few_distinct_rows_by_nature_is_split_by_row():
    a, b = NOISE[:2] > 0
    dataset = dataset_of(table_of(a=a, b=b, y=a ^ b))
    assert len(np.unique(dataset.x[dataset.train], axis=0)) == 4


def test_a_tiny_table_trains_whole():
    dataset = dataset_of(wavy(9))
    assert (len(dataset.train), len(dataset.held)) == (9, 0)
    assert "too few" in notes(dataset)


def test_groups_dates_and_last_rows():
    table = table_of(date=dates(range(60)[::-1]), site=list("abcde") * 12, x=NOISE[0], y=NOISE[1])
    assert sorted(dataset_of(table, split="last").held) == list(range(12))
    assert dataset_of(table, split="after", after=1.7e9 + 86_400 * 55).held.tolist() == [0, 1, 2, 3]
    assert len({row % 5 for row in dataset_of(table, split="group", group=1).held}) == 1


def test_leaving_a_row_out_moves_no_other():
    whole = dataset_of(wavy())
    less = dataset_of(wavy(), excluded=(int(whole.train[3]),))
    assert np.array_equal(less.held, whole.held) and less.key == whole.key
    assert len(less.train) == len(whole.train) - 1


def test_a_series_is_ordered_by_date_without_its_repeated_rows():
    days = [*range(40)[::-1], 20]
    dataset = dataset_of(table_of(date=dates(days), y=[day**2 for day in days]), lags=2)
    assert dataset.encoding.feature_names == ["y[t-1]", "y[t-2]"]
    day = np.sqrt(dataset.y[dataset.used])
    assert np.array_equal(dataset.x[dataset.used], np.hstack([(day - 1) ** 2, (day - 2) ** 2]))
    assert len(dataset.used) == 38
    assert dataset.y[dataset.held].min() > dataset.y[dataset.train].max()


@pytest.mark.parametrize(("size", "offset"), [(1e-30, 0), (1e30, 0), (1, 1e9), (1e-170, 0)])
def test_extreme_numbers_fit_like_ordinary_ones(size, offset):
    x = np.linspace(-1, 1, 80) + 0.001
    table = table_of(x=offset + size * x, y=offset + max(size, 1e-100) * np.sin(3 * x))
    assert api.train(table, epochs=300).summary.scores.validation.r2 > 0.98


@pytest.mark.parametrize(
    ("columns", "words"),
    [
        ({"x": [1], "y": [2]}, "at least two"),
        ({"x": [1, 2, 4], "y": [5, 5, 5]}, "constant"),
        ({"x": [1, 2, 4], "y": ["a", "a", "a"]}, "only one class"),
        ({"x": [1, 2, 4], "y": [1e200, 1, 2]}, "larger unit"),
        ({"x": range(60), "y": [f"c{i}" for i in range(60)]}, "too few rows of each"),
        ({"y": [1, 2, 4]}, "no input"),
    ],
)
def test_hopeless_tables_are_refused_with_the_cause(columns, words):
    with pytest.raises(UserError, match=words):
        api.train(table_of(**columns))


def test_columns_by_name_position_and_range():
    table = Table.of("t", *(column(name, [1, 2]) for name in ("a", "b, c", "d", "a")))
    assert select(table, "d,b, c") == (2, 1)
    assert select(table, "@2-@4,@1") == (1, 2, 3, 0)
    for names, words in (("a", "@1, @4"), ("@5", "@1 to @4"), ("e", "no column named “e”")):
        with pytest.raises(UserError, match=words):
            select(table, names)


@pytest.mark.parametrize(
    ("name", "values", "task"),
    [
        ("failed", [0, 1], "classification"),
        ("class", [1, 2, 7], "classification"),
        ("Fault type", [3, 4, 5], "classification"),
        ("children", [0, 1, 2], "regression"),
        ("label", [0.5, 1, 2], "regression"),
        ("label", range(60), "regression"),
    ],
)
def test_numbers_that_stand_for_classes(name, values, task):
    table = table_of(x=NOISE[0], **{name: np.resize(values, 60)})
    assert suggest_data(table).task == task
    assert suggest_data(table, task="regression").task == "regression"


def test_weights_and_error_bars_are_not_inputs():
    table = table_of(x=NOISE[0], w=NOISE[1] ** 2, y_sd=NOISE[2] ** 2, y=NOISE[1])
    assert dataset_of(table).encoding.feature_names == ["x", "w"]
    assert "“y_sd” is left out" in notes(dataset_of(table))
    assert dataset_of(table, weights=1).encoding.feature_names == ["x"]


@pytest.mark.parametrize(("rows", "inputs"), [(3000, ["shop", "x"]), (900, ["x"])])
def test_a_category_of_hundreds_of_labels_is_an_input_if_they_repeat(tmp_path, rows, inputs):
    lines = [f"s{i % 300},{i * 7 % 11},{i % 300 + i % 7}.5" for i in range(rows)]
    (tmp_path / "shops.csv").write_text("\n".join(["shop,x,y", *lines]))
    table = engine.read(tmp_path / "shops.csv")
    assert [table.title(i) for i in suggest_data(table).inputs] == inputs
