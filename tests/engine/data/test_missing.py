import numpy as np
import pytest

from engine import api
from engine.data.roles import suggest_data
from tests.made import dataset_of, table_of

A, B, NOISE = np.random.default_rng(0).normal(size=(3, 300))
SOME = np.arange(300) % 9 == 0


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        (np.where(SOME, -9999, 40 + A), {-9999}),
        (np.r_[999.9, 40 + A[1:]], {999.9}),
        (np.where(SOME, -999, np.exp(7 + A)), {-999}),
        (np.r_[-9999, -999, -999, 65535, A[4:]], {-9999, -999, 65535}),
        (np.where(SOME, 99, 20 + A), set()),
        (np.where(SOME, -200, A), set()),
        (np.r_[999, np.arange(299) * 3], set()),
        (np.r_[-999, 250 * A[1:]], set()),
        (np.array([9, 19, 49, 999])[np.arange(300) % 4], set()),
    ],
)
def test_only_unmistakable_codes_are_missing_unasked(values, codes):
    assert {code for _, code in suggest_data(table_of(x=values, y=B)).missing_codes} == codes


def test_a_code_is_noted_and_can_count_again():
    table = table_of(x=np.where(SOME, -9999, 40 + A), y=B)
    dataset = dataset_of(table)
    assert dataset.x.min() > 30 and "-9999 counts as missing: 34 rows" in str(dataset.notes)
    assert dataset_of(table, missing_codes=()).x.min() == -9999


def test_a_blank_is_an_input_only_where_it_tells_of_the_target():
    x, other = np.where(SOME, np.nan, A), np.where(np.roll(SOME, 1), np.nan, B)
    fitted = api.train(
        table_of(x=x, other=other, y=np.where(SOME, 5, A)), layers="none", optimizer="lm"
    )
    assert fitted.model.encoding.input_names == ["x", "other", "x is missing"]
    assert fitted.predict(np.array([[np.nan, 0], [1, 0]]))[:, 0] == pytest.approx([5, 1])
