import numpy as np
import pytest
from msgspec.structs import replace

from engine.analysis.hints import hints
from engine.data.dataset import prepare
from engine.data.reading import read_table
from engine.data.roles import suggest_data
from tests.engine.analysis.faults import table_of

A, B, C, NOISE = np.random.default_rng(0).normal(size=(4, 300))
SOME = np.arange(300) % 9 == 0


def remedied(table, target=None, task=None):
    """The inputs that following every hint leaves out, and the codes that it declares."""
    first = settings = suggest_data(table, (table.find(target),) if target else (), task)
    while found := hints(prepare(table, settings)):
        settings = replace(settings, **found[0].changes)
    dropped = {table.title(i) for i in set(first.inputs) - set(settings.inputs)}
    return dropped, {(table.title(i), code) for i, code in settings.missing_codes}


@pytest.mark.parametrize(
    ("y", "culprits"),
    [
        (A + 30 * B, {"a", "b"}),
        (A - 30 * B, {"a", "b"}),
        (((A + 30 * B) / 2).round(2), {"a", "b"}),
        (1.8 * A + 32, {"a"}),
        (A + 0.05 * NOISE, {"a"}),
        (3 * A + 0.01 * NOISE, set()),
        (2 * A + 3 * C, set()),
        (A + 30 * B + 5 * NOISE, set()),
        (A * B, set()),
    ],
)
def test_bookkeeping_gives_the_target_away_but_a_strong_law_does_not(y, culprits):
    assert remedied(table_of(a=A, b=30 * B, c=C, y=y)) == (culprits, set())


def test_a_sum_is_found_despite_gaps_offsets_and_a_close_proxy():
    a = np.where(SOME, np.nan, A + 1e9)
    table = table_of(a=a, b=B, proxy=3 * (A + B) + NOISE, y=A + B + 1e9)
    assert remedied(table)[0] == {"a", "b"}


def test_the_only_inputs_are_never_taken_away():
    assert remedied(table_of(a=A, b=B, y=A + B)) == (set(), set())


def test_a_class_under_another_name_gives_it_away():
    table = table_of(a=A, code=10 + 5 * (A > 0), y=A > 0)
    assert remedied(table, task="classification")[0] == {"code"}


@pytest.mark.parametrize(
    ("values", "code"),
    [(10 * A, -200), (20 + A, 99), (20 + A, 999), (A, -9999), (abs(A), -9.99), (abs(A), -1)],
)
def test_codes_for_missing_values_are_found(values, code):
    assert remedied(table_of(x=np.where(SOME, code, values), y=B))[1] == {("x", code)}


@pytest.mark.parametrize(
    "values",
    [
        np.arange(300) * 7 % 100,  # a percentage that ends at 99
        np.arange(300) % 9 - 1,
        np.arange(300) % 3 - 1,
        np.where(SOME, -5, -abs(A)),
        np.where(SOME, 0, 100 + A),
        (np.arange(300) % 5 - 2) * 100,
        np.array([19, 29, 49, 99])[np.arange(300) % 4],
    ],
)
def test_honest_extremes_are_not_codes(values):
    assert remedied(table_of(x=values, y=B))[1] == set()


@pytest.mark.parametrize(
    ("file", "target", "dropped", "codes"),
    [
        ("tables/bike_day.csv", None, {"casual", "registered"}, set()),
        ("tables/cta_daily_ridership.csv", None, {"bus", "rail_boardings"}, set()),
        ("tables/co2_mm_mlo.csv", "average", {"deseasonalized"}, {-9.99, -1, -0.99}),
        ("wild/uci_air_quality.csv", None, set(), {-200}),
        ("wild/noaa_ndbc_buoy.txt", None, set(), {99, 999}),
        ("tables/covid.train.csv", None, set(), set()),
        ("tables/uci_yacht.txt", None, set(), set()),
        ("tables/concrete.csv", None, set(), set()),
    ],
)
def test_public_files(public_data, file, target, dropped, codes):
    found = remedied(read_table(public_data / file), target)
    assert (found[0], {code for _, code in found[1]}) == (dropped, codes)


def test_a_log_scale_is_offered_for_decades_alone():
    table = table_of(even=np.linspace(0.001, 50, 300), wide=np.exp(3 * A), y=np.exp(B))
    assert [hint.changes for hint in hints(prepare(table, suggest_data(table)))] == [{"log": (1,)}]
