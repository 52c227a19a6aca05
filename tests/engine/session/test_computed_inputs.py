"""Squares, products and sines as inputs that are ticked."""

import numpy as np
import pytest

from engine.analysis.hints import hints
from engine.data.computed import computed_inputs
from engine.data.examples import ExampleSettings, default_example
from engine.data.table import Column, Table
from engine.models.metrics import scores
from engine.session import data_edits, edits, opening
from engine.session.project import DataSource
from engine.session.session import Session


def on_example(settings):
    return Session(*opening.new_project(opening.example(settings)))


def on_columns(**columns):
    table = Table.of("t", *(Column(name, "number", one) for name, one in columns.items()))
    return Session(*opening.new_project(DataSource(table)))


def offered(session):
    return {
        one.text: one
        for one in computed_inputs(session.source.table, session.dataset.encoding.inputs)
    }


def tick(session, *texts):
    for text in texts:
        data_edits.toggle_computed_input(session, offered(session)[text])


@pytest.mark.parametrize(("name", "texts"), [("circles", ["x1²", "x2²"]), ("xor", ["x1·x2"])])
def test_they_let_a_model_without_a_hidden_layer_solve_the_example(name, texts):
    session, accuracies = on_example(default_example(name)), []
    edits.remove_hidden_layers(session)
    for ticked in [], texts:
        tick(session, *ticked)
        session.run.train(1500, np.inf)
        accuracies.append(scores(session.run.model, session.dataset).validation.accuracy)
    assert accuracies[0] < 0.7 and accuracies[1] > 0.97


def test_the_features_keep_their_order_without_the_plain_input():
    session = on_example(default_example("circles"))
    tick(session, "x1²")
    data_edits.choose_inputs(session, [0], wanted=False)
    encoding = session.dataset.encoding
    assert (encoding.feature_names, encoding.input_names) == (["x1", "x2"], ["x2", "x1^2"])


def test_they_move_no_row_between_training_and_held_out():
    random = np.random.default_rng(0)
    x = np.sort(random.uniform(0, 60, 130).round(1))
    session = on_columns(x=x, y=np.sin(x / 6) + 0.2 * random.normal(size=130))
    held = session.dataset.held
    for text in "x²", "sin x":
        tick(session, text)
        assert np.array_equal(session.dataset.held, held)


def test_a_square_is_no_trap_and_gives_way_to_a_new_target():
    session = on_example(ExampleSettings("formula", noise=0, formula="x^2"))
    tick(session, "x²")
    assert not hints(session.dataset)
    data_edits.choose_targets(session, (0,))
    assert session.dataset.encoding.input_names == ["y"]


def test_what_is_offered():
    x = np.random.default_rng(0).normal(size=(4, 50))
    columns = {"a b": x[0], "flag": 1.0 * (x[1] > 0), "c": x[2], "c^2": x[1], "y": x[3]}
    session = on_columns(**columns)
    data_edits.add_column(session, "mine", "sin( c )")
    found = offered(session)
    assert not [text for text in found if "flag" in text] and "c²" not in found
    assert found["sin c"].position == 5
    tick(session, "a b·c", "sin c")
    assert session.dataset.encoding.expand(session.dataset.x)[:, -2:] == pytest.approx(
        np.column_stack([np.sin(x[2]), x[0] * x[2]])
    )


def test_a_column_may_be_named_like_an_argument_in_python():
    x = np.arange(20.0) ** 1.5
    session = on_columns(self=x, y=np.sin(x))
    data_edits.add_column(session, "twice", "2*self")
    assert session.source.table.columns[-1].values == pytest.approx(2 * x)
