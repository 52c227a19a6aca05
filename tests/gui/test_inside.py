"""Weights in the diagram, backpropagation, and the layers' gradients."""

import json
import re

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtTest import QTest

from engine.models.network import Layer
from engine.session import edits
from gui import theme
from gui.views.step.calculation import Calculation, FollowedRow, stages_of
from tests.engine.analysis.test_backpropagation import DATASETS, weighted
from tests.made import run_of


def on(diagram, index):
    """A point on a weight's edge, or on a bias's node."""
    return QPoint(*diagram.diagram_layout.ends(index).mean(axis=0).round().astype(int).tolist())


def number(text):
    return float(text.split("=")[-1].replace("−", "-"))


def test_an_edge_is_read_dragged_and_typed_in_the_units_of_the_step(user):
    update, diagram = user.view("step").numbers, user.workspace.network.diagram
    readout, before, point = diagram.readout, user.snapshot.state.theta, on(diagram, 2)
    QTest.mouseMove(diagram, point)
    user.until(lambda: readout.gradient.text)
    assert readout.isVisible() and readout.name.text == "w₁[2,1] ="
    assert number(readout.value.text()) == pytest.approx(update.shown.theta[2], rel=1e-4)
    assert number(readout.gradient.text) == pytest.approx(update.shown.g[2], rel=1e-4)
    raw = user.snapshot.model.weights()[0][0][1, 0]
    assert number(readout.remark.text.split(":")[1]) == pytest.approx(raw, rel=1e-4)
    user.drag(diagram, point, point - QPoint(0, 20), point - QPoint(9, 50))
    dragged = user.snapshot.state.theta
    assert np.flatnonzero(dragged != before).tolist() == [2] and dragged[2] > before[2]
    QTest.mouseDClick(diagram, Qt.MouseButton.LeftButton, pos=point)
    assert readout.value.hasFocus()
    user.type(readout.value, "0.75")
    assert update.shown.theta[2] == 0.75
    for theta in (dragged, before):
        user.press("Ctrl+Z")
        assert np.array_equal(user.snapshot.state.theta, theta)
    user.click(diagram, point)
    assert user.snapshot.undo is None


def test_the_keyboard_does_the_same_and_training_goes_on(user):
    diagram, hovered = user.workspace.network.diagram, []
    user.controller.neuron_hovered.connect(hovered.append)
    diagram.setFocus()
    for key in ("Down", "Right"):
        user.press(key)
    assert diagram.readout.name.text == "b₁[2] =" and hovered == [(0, 1)]
    user.press("Right")
    before = user.snapshot.state.theta[21]
    user.press("+", times=3)
    user.press("-")
    assert user.snapshot.state.theta[21] == pytest.approx(before + 0.2)
    user.press("Return")
    user.type(diagram.readout.value, "1e40")
    assert "do not fit" in user.message
    user.until(diagram.hasFocus)
    user.controller.do(edits.change_training, learning_rate=1e-9, epochs=10**6)
    user.press("Space")
    user.press("Return")
    user.type(diagram.readout.value, "3")
    edited = user.snapshot.state.update
    user.until(lambda: user.snapshot.state.update > edited)
    assert user.snapshot.state.theta[21] == pytest.approx(3) and diagram.hasFocus()


def test_twelve_layers_fit_and_their_gradient_vanishes_and_is_cured(user):
    network, view = user.workspace.network, user.view("step")
    for _ in range(11):
        user.controller.do(edits.add_layer)
    user.controller.do(edits.change_training, initialization="xavier")
    user.click(view.switch.buttons.button(2))
    boxes = [controls.geometry() for controls in network.layers]
    assert user.window.width() == 1280 and all(map(network.diagram.rect().contains, boxes))
    assert np.diff([box.left() for box in boxes]).min() >= boxes[0].width() - 1
    last = network.layers[11]
    user.type(last.count, "8")
    user.pick(last.activation.menu(), "Give all layers 8")
    user.pick(last.for_all, "Sigmoid")
    assert user.snapshot.state.function.layers == (Layer(8, "sigmoid"),) * 12
    assert view.layers.note.text().startswith("Vanishing") and len(view.layers.bars.sizes) == 13
    user.pick(last.for_all, "ReLU")
    user.controller.do(edits.change_training, initialization="he")
    user.settle()
    assert view.layers.note.text().startswith("Layer 1 gets")
    user.controller.do(edits.change_training, initialization="zeros")
    user.settle()
    assert view.layers.note.text().startswith("Symmetry")


def test_all_layers_of_a_trained_network_change_in_one_step_that_keeps_its_function(user):
    user.controller.do(edits.add_layer)
    user.press("Shift+Right", times=3)
    x, before = user.snapshot.dataset.x, user.snapshot.model
    user.controller.do(edits.set_activation, None, "sigmoid")
    user.settle()
    assert {layer.activation for layer in user.snapshot.state.function.layers} == {"sigmoid"}
    assert user.snapshot.model.predict(x) == pytest.approx(before.predict(x), abs=0.1)
    user.press("Ctrl+Z")
    assert user.snapshot.state.function == before.function


def test_large_type_does_not_widen_the_window(user):
    for _ in range(11):
        user.controller.do(edits.add_layer)
    old = user.workspace
    user.press("F5")
    user.until(lambda: user.workspace is not old and user.workspace.isVisible())
    view = user.view("step")
    for page in view.switch.buttons.buttons():
        user.click(page)
        assert user.window.minimumSizeHint().width() <= 1264
    diagram = view.backpropagation.diagram
    for stage in (0, 5, 14, -1):
        view.configure(page="backpropagation", stage=stage)
        user.settle()
        layout = diagram.diagram_layout
        assert layout.columns[-1] + layout.reaches[-1] <= diagram.width()


def test_long_names_have_room(start, csv_file):
    names = [f"worried_about_finances_{day}" for day in range(8)] + ["tested_positive_on_day_3"]
    user = start(
        csv_file(**dict(zip(names, np.random.default_rng(0).random((9, 50)), strict=True)))
    )
    layout = user.workspace.network.diagram.diagram_layout
    assert layout.columns[0] - 8 > QFontMetrics(theme.font(11)).horizontalAdvance(names[0])
    assert layout.upright == [False, True] and user.window.width() == 1280


def test_a_row_is_followed_by_keyboard(user):
    view, card = user.view("step"), user.workspace.network.diagram
    page, g = view.backpropagation, view.numbers.shown.g
    user.click(view.switch.buttons.button(1))
    user.type(page.row, "3")
    user.click(card, on(card, 4))
    assert "∂ℓ/∂w₁[3,1]" in page.equations.lines[1]
    assert number(page.equations.lines[2]) == pytest.approx(g[4], rel=1e-3)
    known = []
    for _ in range(7):
        user.press(".")
        known.append(sum(one is not None for cells in page.diagram.cells for one in cells.values()))
    assert known == [1, 3, 4, 5, 6, 7, 7]
    x = user.snapshot.dataset.x[user.snapshot.batch[[2]]]
    assert page.diagram.cells[1]["a"] == pytest.approx(user.snapshot.model.activations(x)[0][0])
    user.press(",")
    page.diagram.setFocus()
    user.press("Down")
    assert view.options() == {"page": "backpropagation", "row": 3, "weight": "w₁[4,1]", "stage": 5}
    user.press("P")
    assert page.count.text() == "7/7" and user.snapshot.state.update == 0


def test_options_come_back_and_may_be_out_of_range(user):
    view = user.view("step")
    page = view.backpropagation
    options = {"page": "backpropagation", "row": 10**9, "weight": "w9[9,9]", "stage": -99}
    view.configure(**options)
    user.settle()
    assert json.loads(json.dumps(view.options())) == options
    assert (page.row.text(), page.count.text()) == ("32", "1/7")
    view.configure(page="backpropagation", row=-4, weight="b2[1]", stage=99)
    user.settle()
    assert page.row.text() == "1" and page.equations.lines[1].startswith("∂ℓ/∂b₂[1]")
    view.configure(page="other")
    assert view.numbers.isVisible()


def test_a_formula_says_why_it_has_no_backpropagation(user):
    view, card = user.view("step"), user.workspace.model
    user.click(view.switch.buttons.button(1))
    user.click(card.to_formula)
    user.type(card.formula.entry, "a*x + b")
    user.until(lambda: view.backpropagation.notice)
    user.press(".")
    user.click(view.backpropagation.remedy)
    assert view.backpropagation.equations.isVisible()


def by_hand(text):
    """The value of a side of an equation, or None if it is in letters."""
    text = re.sub(r"\[\d+ more: (.*?)\]", r"(\1)", text)
    text = re.sub(r"\|(.*?)\|", r"abs\1", re.sub(r"ln (\S+)", r"log(\1)", text))
    spelt = {"×": "*", "·": "*", "−": "-", "²": "**2", "½": "0.5", "[": "(", "]": ")"}
    known = {name: getattr(np, name) for name in ("exp", "log", "tanh", "sign", "clip", "abs")}
    known["huber"] = lambda e: e * e / 2 if abs(e) < 1 else abs(e) - 0.5
    try:
        return float(eval(text.translate(str.maketrans(spelt)), known))
    except (NameError, SyntaxError):
        return None


@pytest.mark.parametrize("terms", [2, 10])
@pytest.mark.parametrize(
    ("kind", "training"),
    [
        *(("targets", {"loss": loss}) for loss in ("mse", "half-mse", "mae", "huber")),
        ("plain", {"l2": 0.1, "l1": 0.01, "dropout": 0.3}),
        ("classes", {"loss": "cross-entropy", "dropout": 0.2, "batch_size": 5}),
    ],
)
def test_every_equation_comes_out_as_it_is_written(kind, training, terms):
    run = run_of(weighted(DATASETS[kind]()), "4:tanh,3:tanh", **training)
    run.train(2)
    row = FollowedRow.of(run.dataset, run.state, run.trainer.next_batch(), 2)
    for index in range(0, row.network.parameters, 4):
        for stage in stages_of(row.network)[1:]:
            checked = 0
            for line in Calculation(row, index, terms).lines(stage)[1:]:
                values = [one for one in map(by_hand, line.split(" = ")) if one is not None]
                if len(values) == 2:
                    largest = max(map(float, re.findall(r"\d+\.\d+", line)), default=1)
                    rounding = 1e-3 * max(largest, 1)  # each number has four digits
                    assert values[0] == pytest.approx(values[1], abs=rounding), line
                    checked += 1
            assert checked, stage
