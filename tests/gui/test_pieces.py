import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from engine.data.examples import ExampleSettings
from engine.export import export
from engine.session import data_edits, edits, opening
from engine.session.session import Session


def test_typed_numbers_make_the_function_and_training_goes_on_from_them(start):
    user = start(lesson=6)
    view = user.view("pieces")
    for name, text in {"w": "2", "b": "-1", "c": "3", "constant": "0"}.items():
        user.type(view.fields.numbers[name], text)
    x = user.snapshot.dataset.x
    assert user.snapshot.model.predict(x) == pytest.approx(3 / (1 + np.exp(1 - 2 * x)))
    assert view.fields.numbers["constant"].text() == "0"
    user.press("Right")
    assert user.snapshot.model.raw_theta() == pytest.approx([2, -1, 3, 0], abs=0.3)


@pytest.mark.parametrize(
    ("handle", "to", "theta"),
    [
        ("shift", (1, 0), [1, -1, 1.5, 0]),
        ("slope", (1, 0), [2, 0, 1.5, 0]),
        ("height", (0, 0.95), [1, 0, 2.5, 0]),
        ("constant", (0, 1), [1, 0, 1.5, 1]),
    ],
)
def test_a_drag_changes_its_own_number_and_is_one_step_of_undo(start, handle, to, theta):
    user = start(lesson=6)
    canvas = user.view("pieces").canvas
    path = [canvas.map_to_widget(*(canvas.handles[handle] + t * np.array(to))) for t in (0, 0.5, 1)]
    user.drag(canvas.plot.viewport(), *path)
    assert user.snapshot.model.raw_theta() == pytest.approx(theta, abs=0.1)
    user.press("Ctrl+Z")
    assert user.snapshot.model.raw_theta() == pytest.approx([1, 0, 1.5, 0])


def test_a_piece_and_its_neuron_light_each_other(start):
    user = start(lesson=5)
    view, hovered = user.view("pieces"), []
    user.controller.neuron_hovered.connect(hovered.append)
    on_second = view.canvas.map_to_widget(2, -0.6)
    QTest.mouseMove(view.canvas.plot.viewport(), on_second)
    user.until(lambda: hovered[-1:] == [(0, 1)])
    user.click(view.canvas.plot.viewport(), on_second)
    assert view.fields.numbers["c"].text() == "-0.6"
    diagram = user.workspace.network.diagram
    QTest.mouseMove(diagram, QPoint(*diagram.diagram_layout.nodes[1][2].astype(int).tolist()))
    user.until(lambda: view.canvas.hovered == 2)
    assert view.canvas.curves[2].width > view.canvas.curves[1].width


def test_a_wide_deep_network_of_many_inputs_shows_its_largest_terms(start, csv_file):
    a, b = np.random.default_rng(0).normal(size=(2, 60))
    user = start(csv_file(a=1e9 + a, b=b, kind=["red", "blue"] * 30, y=5000 + a * b))
    user.controller.do(edits.add_layer)
    user.controller.do(edits.resize_layer, 1, 200)
    view = user.view("pieces")
    user.choose(view.inputs, "Along b")
    pieces = view.canvas.pieces
    assert np.ptp(pieces.section.x, axis=0).nonzero()[0].tolist() == [1]
    assert len(view.canvas.curves) <= 13 and len(view.canvas.rest.points)
    assert "Pieces drawn from" in view.legend.accessibleName()
    assert not view.fields.numbers["w"].isVisible()
    user.type(view.fields.numbers["c"], "7")
    assert user.snapshot.model.weights()[-1][0][0, 0] == pytest.approx(7)


@pytest.mark.parametrize("key", ["pieces", "step"])
def test_both_views_follow_every_kind_of_data(user, csv_file, key):
    view = user.view(key)
    for name in ("Circles", "Daily views"):
        user.example(name)
        user.press("Right")
    for columns in (
        {"x": [1, 2], "y": [3, 5]},
        {"kind": ["red", "blue", "green"] * 9, "y": np.arange(27) % 3 + np.arange(27) / 50},
    ):
        user.open(csv_file(**columns))
        user.press("Right")
        user.controller.do(edits.remove_layer)
        user.settle()
        assert view.notice is None and view.snapshot.dataset is user.snapshot.dataset
        assert not view.grab().isNull()


def test_a_model_without_its_data_is_taken_apart_too(start, tmp_path):
    result = Session(*opening.new_project(opening.example(ExampleSettings()))).exporter()()
    export(result, tmp_path / "model.json")
    user = start(tmp_path / "model.json")
    user.until(lambda: not user.snapshot.has_data)
    pieces = user.view("pieces").canvas.pieces
    assert pieces.total == pytest.approx(result.model.predict(pieces.section.x).ravel())
    assert user.view("step").notice


def test_a_target_on_a_log_scale_has_no_pieces_to_add_up(start, csv_file):
    x = np.linspace(0, 9, 50)
    user = start(csv_file(x=x, y=np.exp(x)))
    user.controller.do(data_edits.use_log_scale, [0, 1], wanted=True)
    view = user.view("pieces")
    assert "log scale" in view.notice.text
    user.click(view.remedy)
    pieces = view.canvas.pieces
    assert user.snapshot.dataset.settings.log == (0,)
    assert pieces.total == pytest.approx(user.snapshot.model.predict(pieces.section.x)[:, 0])
