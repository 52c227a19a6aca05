import numpy as np
import pytest

from engine.analysis.inspection import grid_values
from engine.analysis.pieces import Pieces, Section
from engine.data.dataset import prepare
from engine.data.encoding import Term
from engine.export.formulas import brief_formula
from engine.models.model import Model
from tests.made import dataset_of, run_of, table_of, wavy

EVERYWHERE = -np.inf, np.inf


def pieces_of(model, which=0, output=0):
    values = grid_values(model.encoding.inputs[which], 2001)
    return Pieces(model, Section.along(model.encoding, which, values), output)


@pytest.mark.parametrize("layers", ["none", "5:tanh", "6:relu,4:sigmoid"])
def test_the_pieces_add_up_to_the_prediction(layers):
    model = run_of(dataset_of(wavy(), targets=(1, 2)), layers).model
    for output in range(2):
        pieces = pieces_of(model, output=output)
        assert pieces.total == pytest.approx(model.predict(pieces.section.x)[:, output])
        largest = pieces.largest(2)
        parts = pieces.constant + pieces.heights[largest].sum(axis=0) + pieces.without(largest)
        assert parts == pytest.approx(pieces.total)


def test_a_piece_is_c_times_f_of_b_plus_wx_in_the_units_of_the_data():
    x = np.linspace(100, 300, 30)
    pieces = pieces_of(run_of(dataset_of(table_of(x=x, y=5000 + x**2)), "3:sigmoid").model)
    for piece in range(3):
        w, b, c = (pieces.theta[pieces.unknowns(piece)[name]] for name in "wbc")
        expected = c / (1 + np.exp(-(b + w * pieces.section.values)))
        assert pieces.heights[piece] == pytest.approx(expected)


@pytest.mark.parametrize("activation", ["sigmoid", "hard-sigmoid", "tanh", "relu"])
@pytest.mark.parametrize("handle", ["shift", "slope", "height"])
def test_a_dragged_handle_carries_its_curve_along(activation, handle):
    model = run_of(dataset_of(wavy()), f"1:{activation}").model
    before = pieces_of(model)
    x, y = before.handles(0, EVERYWHERE)[handle]
    dx, dy = (0, 3) if handle == "height" else (0.5 * np.sign(50 - x), 0)
    theta = before.theta.copy()
    for place, value in before.dragged(0, handle, x, dx, dy).items():
        theta[place] = value
    after = pieces_of(Model.from_raw(model.function, theta, model.encoding))
    assert not np.allclose(after.heights, before.heights)
    reached = np.interp(x + dx, after.section.values, after.heights[0])
    assert reached == pytest.approx(y + dy, abs=0.01)


@pytest.mark.parametrize("layers", ["none", "3:tanh", "3:tanh,2:tanh"])
def test_the_brief_formula_is_the_function(layers):
    model = run_of(dataset_of(wavy()), layers).model
    names = {"a": 55.0, "b": 0.01, "tanh": np.tanh}
    for line in reversed(brief_formula(model)):
        exec(line.replace("·", "*").replace("−", "-"), names)
    assert names["y"] == pytest.approx(model.predict(np.array([[55, 0.01]]))[0, 0], abs=1)


@pytest.mark.parametrize("layers", ["none", "5:tanh"])
@pytest.mark.parametrize("kind", ["log", "term", "indicator"])
def test_the_pieces_add_up_whatever_the_encoding(layers, kind):
    a, b = np.random.default_rng(0).uniform(1, 100, (2, 200))
    gaps = (np.arange(200) % 4 == 0) & (kind == "indicator")
    table = table_of(a=np.where(gaps, np.nan, a), b=b, y=a + b + 500 * gaps)
    settings = dataset_of(table, log=(0,) * (kind == "log")).settings
    dataset = prepare(table, settings, terms=(Term("a·b", "x1*x2"),) * (kind == "term"))
    assert not dataset.encoding.is_plain
    model = run_of(dataset, layers).model
    pieces = pieces_of(model)
    assert pieces.total == pytest.approx(model.predict(pieces.section.x)[:, 0])
    can_shift = "shift" in pieces.handles(0, EVERYWHERE)
    assert can_shift == (kind == "indicator" and layers != "none")
