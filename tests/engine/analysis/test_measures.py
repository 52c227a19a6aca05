"""Column summaries, importance and mistakes, against independent calculations."""

import numpy as np
import pytest
from msgspec.structs import replace
from sklearn.metrics import precision_recall_fscore_support

from engine.analysis.baselines import baselines
from engine.analysis.columns import column_summaries, relation
from engine.analysis.inspection import permutation_importance, worst_rows
from engine.data.dataset import prepare
from engine.data.roles import suggest_data
from engine.models.metrics import confusion, precision_and_recall
from tests.engine.analysis.faults import table_of

A, B, NOISE = np.random.default_rng(0).normal(size=(3, 4000))


def dataset_of(table, **changes):
    return prepare(table, replace(suggest_data(table), **changes))


def test_a_relation_is_the_correlation_for_a_line_and_sees_curves_too():
    y = (A + NOISE)[:, None]
    assert relation(A + 1e9, y) == pytest.approx(np.corrcoef(A, y[:, 0])[0, 1], abs=0.005)
    assert relation(A, A[:, None] ** 2) > 0.9
    assert relation(B, y) < 0.08
    assert relation(np.arange(4000.0) // 4, y, labels=True) < 0.2


def test_held_out_rows_have_no_say_in_a_relation():
    held = dataset_of(table_of(a=A, b=B, y=A + NOISE)).held
    b = B.copy()
    b[held] = 50 * (A + NOISE)[held]
    assert column_summaries(dataset_of(table_of(a=A, b=b, y=A + NOISE)))[1].relation < 0.08


def test_a_summary_counts_gaps_and_codes_and_bins_the_rest():
    a = np.concatenate([[np.nan] * 3, [-200] * 4, A[7:]])
    table = table_of(a=a, empty=np.full(4000, np.nan), y=B)
    first, empty, target = column_summaries(dataset_of(table, missing_codes=((0, -200.0),)))
    assert (first.missing, first.low, empty.missing) == (7, A[7:].min(), 4000)
    assert first.bars.tolist() == np.histogram(A[7:], 16)[0].tolist()
    assert empty.relation is None and target.relation is None


def test_importance_matches_theory_and_takes_a_category_whole():
    group = np.arange(4000) % 3
    table = table_of(a=A, b=B, group=group, y=2 * A + 3 * (group == 1) + NOISE)
    dataset = dataset_of(table, categorical=(2,))
    # Shuffling a term adds twice its variance to a squared error of 1.
    expected = np.sqrt([1 + 2 * 4, 1, 1 + 2 * 2])
    assert permutation_importance(baselines(dataset)["linear"], dataset) == pytest.approx(
        expected, rel=0.08
    )


def test_the_worst_rows_are_the_planted_ones():
    y = A + 0.1 * NOISE
    y[[5, 900, 77]] += 9, -7, 5
    dataset = dataset_of(table_of(a=A, y=y))
    rows, predicted = worst_rows(baselines(dataset)["linear"], dataset, dataset.used, 3)
    assert rows.tolist() == [5, 900, 77]
    assert predicted[:, 0] == pytest.approx(A[rows], abs=0.05)


def test_precision_and_recall_agree_with_scikit_learn():
    label, predicted = np.random.default_rng(1).integers((4, 3), size=(200, 2)).T
    ours = precision_and_recall(confusion(np.eye(4)[predicted], np.eye(4)[label]))
    theirs = precision_recall_fscore_support(label, predicted, zero_division=np.nan)[:2]
    np.testing.assert_allclose(ours, theirs)
