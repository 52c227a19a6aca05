"""The output of the hovered neuron, in the main plot."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.analysis.inspection import slice_features
from engine.session import edits
from tests.gui.drawn import check_window, pixels
from tests.gui.test_plots import RANDOM


def point_at(user, layer, neuron):
    diagram = user.workspace.network.diagram
    QTest.mouseMove(diagram, QPoint(*diagram.diagram_layout.nodes[layer + 1][neuron].astype(int)))
    user.settle()


def leave(user):
    QApplication.sendEvent(user.workspace.network.diagram, QEvent(QEvent.Type.Leave))
    user.settle()


def by_hand(user, x, layer, neuron):
    model = user.snapshot.model
    for (w, b), own in zip(model.weights()[: layer + 1], model.function.layers, strict=False):
        z = x @ w.T + b
        x = np.tanh(z) if own.activation == "tanh" else np.maximum(z, 0)
    return pytest.approx(x[:, neuron], abs=1e-5)


def axes(plot):
    return plot.view_box.viewRange(), plot.view_box.geometry(), plot.y_axis.data_transform


def test_over_one_input_it_is_a_live_curve_and_all_returns_afterwards(user):
    user.press("Right")
    view = user.view("fit").current
    before, still = pixels(view.plot), axes(view.plot)
    point_at(user, 0, 2)
    x = view.plot.x_axis.data_transform.to_data(view.overlay.across)[:, None]
    first = view.overlay.curves[0]
    assert first == by_hand(user, x, 0, 2) and axes(view.plot) == still
    assert view.overlay.neuron.title == "Output of neuron 3 in layer 1"
    assert not np.array_equal(before, pixels(view.plot))
    leave(user)
    assert np.array_equal(before, pixels(view.plot))

    point_at(user, 0, 9)
    first = view.overlay.curves[0]
    user.press("Space")
    user.until(lambda: not np.array_equal(first, view.overlay.curves[0]))
    user.press("Space")
    assert view.overlay.curves[0] == by_hand(user, x, 0, 9)
    user.controller.do(edits.remove_hidden_layers)
    user.settle()
    assert view.overlay.neuron is None
    check_window(user)


def test_over_two_inputs_it_is_a_map(user):
    user.example("Circles")
    view = user.view("fit").current
    before, still = pixels(view.plot), axes(view.plot)
    point_at(user, 1, 3)
    image, box = view.neuron_map.image, view.neuron_map.boundingRect()
    cells = np.array([(5, 7), (image.width() // 2, 40), (image.width() - 9, image.height() - 3)])
    at = box.topLeft().toTuple() + (cells + 0.5) / image.size().toTuple() * box.size().toTuple()
    across, up = view.plot.x_axis.data_transform, view.plot.y_axis.data_transform
    x = np.column_stack([across.to_data(at[:, 0]), up.to_data(at[:, 1])])
    outputs = view.overlay.curves[0].reshape(image.height(), -1)[cells[:, 1], cells[:, 0]]
    assert outputs == by_hand(user, x, 1, 3) and axes(view.plot) == still
    opacities = [image.pixelColor(*cell).alphaF() for cell in cells.tolist()]
    assert opacities == pytest.approx(0.04 + 0.8 * (outputs + 1) / 2, abs=0.01)
    leave(user)
    assert np.array_equal(before, pixels(view.plot))


def test_with_many_inputs_it_is_sliced_and_in_a_series_it_runs_along_time(start, csv_file):
    user = start(csv_file(a=RANDOM[0], b=RANDOM[1], c=RANDOM[2], y=1e5 * RANDOM[3]))
    view, dataset = user.view("fit").current, user.snapshot.dataset
    grid, before = view.slices, pixels(view)
    cell = grid.cell(0)
    point_at(user, 0, 1)
    x = slice_features(dataset.encoding.inputs, grid.point, {2: grid.values(2)})[0][1:]
    assert grid.slices[2].prediction[:, 0] == by_hand(user, x, 0, 1)
    rows = view.points.rows
    assert view.overlay.curves[0][: len(rows)] == by_hand(user, dataset.x[rows], 0, 1)
    assert not np.array_equal(before, pixels(view)) and grid.cell(0) == cell
    leave(user)
    assert np.array_equal(before, pixels(view))

    user.example("Daily")
    point_at(user, 1, 0)
    view = user.view("fit").current
    assert view.overlay.curves[0] == by_hand(user, user.snapshot.dataset.x[view.shown_rows], 1, 0)
