import threading

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.analysis.surface.landscape import compute_grid
from engine.session import data_edits, edits
from gui.dialogs.pictures import view_page
from gui.views.surface import grid_loader, race


def change(user, edit, *args, **changes):
    user.controller.do(edit, *args, **changes)
    user.settle()


@pytest.fixture
def view(user):
    """The surface of a line, on the example that is one."""
    user.example("Line")
    view = user.view("surface")
    if view.controls.to_line.isVisible():
        user.click(view.controls.to_line)
    return view


def training_rows(user, rows=None):
    dataset = user.snapshot.dataset
    rows = dataset.train if rows is None else rows
    return dataset.x[rows, 0], dataset.y[rows, 0]


def errors_on_mesh(view, x, y):
    w, b = np.moveaxis(view.canvas.grid.points, -1, 0)
    return b[..., None] + w[..., None] * x - y


def pixel_of(view, w, b):
    plot = view.canvas.map
    return plot.map_to_widget(*plot.default_bounds.to_unit(np.array([w, b])))


def test_a_line_shows_its_true_loss_and_minimum_for_each_loss(user, view):
    x, y = training_rows(user)
    shown = view.canvas.grid
    assert len(shown.losses) == 129
    assert shown.losses == pytest.approx((errors_on_mesh(view, x, y) ** 2).mean(-1))
    assert shown.minimum == pytest.approx(np.polyfit(x, y, 1))
    assert view.canvas.map.bounds.contains(np.array([shown.minimum, view.trajectory.current])).all()
    change(user, edits.change_training, loss="mae")
    assert view.canvas.grid.losses == pytest.approx(abs(errors_on_mesh(view, x, y)).mean(-1))


def test_a_click_sets_w_and_b_and_moves_the_line_beside_it(user, view):
    line = view.fit.current.lines[0]
    before = line.points.copy()
    user.click(view.canvas.map.viewport(), pixel_of(view, 3, -1))
    assert user.snapshot.model.raw_theta() == pytest.approx([3, -1], abs=0.06)
    assert view.fit.isVisible() and not np.allclose(line.points, before)


def test_a_drag_is_one_step_of_undo_and_keeps_the_frame(user, view):
    start, bounds, plot = user.snapshot.model.raw_theta(), view.canvas.map.bounds, view.canvas.map
    user.drag(plot.viewport(), *(pixel_of(view, w, 2) for w in np.linspace(1, 3, 6)))
    assert view.trajectory.current == pytest.approx([3, 2], abs=0.06)
    assert plot.bounds == bounds
    user.click(plot.viewport(), pixel_of(view, 1, 0))
    user.press("Ctrl+Z")
    assert view.trajectory.current == pytest.approx([3, 2], abs=0.06)
    user.press("Ctrl+Z")
    assert view.trajectory.current == pytest.approx(start)


def test_keys_move_zoom_and_pan_and_a_button_goes_home(user, view):
    plot, start = view.canvas.map, view.trajectory.current
    default_bounds = plot.bounds
    plot.setFocus()
    user.press("Right")
    assert view.trajectory.current - start == pytest.approx(
        [0.02 * default_bounds.size[0], 0], abs=1e-5
    )
    user.press("+")
    user.press("Shift+Up")
    assert plot.bounds.size == pytest.approx(0.8 * default_bounds.size)
    assert plot.bounds.low[1] == pytest.approx(
        default_bounds.low[1] + 0.18 * default_bounds.size[1]
    )
    assert view.canvas.grid.mesh.bounds == plot.bounds
    user.click(view.controls.reset_view)
    assert plot.bounds.size == pytest.approx(default_bounds.size, rel=0.1)


def test_the_path_follows_steps_along_the_arrow_and_a_rewind(user, view):
    change(user, edits.change_training, optimizer="sgd", batch_size=0, learning_rate=0.1)
    visited = [view.trajectory.current]
    for _ in range(4):
        overlay = view.canvas.map.overlay
        user.press("Right")
        visited.append(user.snapshot.model.raw_theta())
        step, arrow = visited[-1] - visited[-2], overlay.arrow - overlay.current
        assert step / np.hypot(*step) == pytest.approx(arrow / np.hypot(*arrow), abs=1e-4)
    assert view.trajectory.path[:5] == pytest.approx(np.array(visited))
    user.press("Left", times=2)
    assert view.trajectory.current == pytest.approx(visited[2])
    assert view.trajectory.future[-1] == pytest.approx(visited[4])


def test_the_batch_has_its_own_surface_at_each_step(user, view):
    user.choose(view.controls.rows, "This batch")
    for _ in range(2):
        errors = errors_on_mesh(view, *training_rows(user, user.snapshot.batch))
        assert view.canvas.grid.losses == pytest.approx((errors**2).mean(-1))
        user.press("Right")


def test_the_surface_fills_in_from_coarse_to_fine_on_another_thread(user, monkeypatch):
    surveys = []

    def counted(*order):
        surveys.append((order[3], threading.current_thread() is threading.main_thread()))
        return compute_grid(*order)

    monkeypatch.setattr(grid_loader, "compute_grid", counted)
    user.view("surface")
    sides, on_gui_thread = zip(*surveys, strict=True)
    assert len(sides) > 1 and list(sides) == sorted(sides) and not any(on_gui_thread)


def test_the_solid_turns_by_drag_and_keys_and_takes_a_click(user, view):
    user.click(view.controls.show_3d, QPoint(6, 8))
    show_3d, theta = view.canvas.plot_3d, user.snapshot.state.theta
    before = show_3d.grab().toImage()
    user.drag(show_3d, QPoint(150, 100), QPoint(170, 110), QPoint(190, 120))
    assert show_3d.grab().toImage() != before and user.snapshot.state.theta is theta
    turn = show_3d.turn
    show_3d.setFocus()
    user.press("Left")
    assert show_3d.turn < turn
    minimum = view.canvas.grid.minimum
    user.click(show_3d, QPoint(*show_3d.on_surface(minimum[None])[0].round().astype(int)))
    assert view.trajectory.current == pytest.approx(minimum, abs=0.2)


def test_a_race_is_played_back_and_leaves_the_run_alone(user, view, monkeypatch):
    monkeypatch.setattr(race, "SECONDS", 0.2)
    before = user.snapshot
    user.click(view.controls.race)
    user.until(lambda: view.race_player.update == 500)
    keys = view.standings.entries
    assert view.standings.isVisible() and len({key.color for key in keys}) == len(keys) == 4
    assert all(path.losses[-1] < path.losses[0] / 2 for path in view.race_player.paths)
    assert user.snapshot is before
    user.click(view.canvas.map.viewport(), pixel_of(view, 3, -1))
    assert view.race_player.paths[0].points[0] == pytest.approx([3, -1], abs=0.06)
    user.train(20)
    assert not view.controls.race.isChecked() and not view.standings.isVisible()


def test_a_lesson_can_preset_the_view(user, view):
    view.configure(show_3d=True, batch=True, race=True)
    user.settle()
    assert view.canvas.plot_3d.isVisible() and view.race_player.paths
    assert len(view.canvas.grid.landscape.rows) == len(user.snapshot.batch)
    user.press("F5")
    view = user.view("surface")
    assert view.canvas.plot_3d.isVisible() and view.race_player.paths
    view.configure()
    assert view.canvas.map.isVisible() and not view.race_player.paths


def test_a_network_is_sliced_through_two_named_parameters(user):
    view = user.view("surface")
    assert "slice" in view.note.text
    user.choose(view.controls.plane, "Two parameters")
    across, up = view.controls.pickers
    user.type(across, "w2[1,3]")
    up.opener.trigger()
    user.pick(QApplication.activePopupWidget().actions()[0].menu(), "b₁[2]")
    assert view.controls.titles == ("w₂[1,3], scaled", "b₁[2], scaled")
    user.type(across, "w9[1,1]")
    assert across.text() == "w9[1,1]" and view.controls.titles[0] == "w₂[1,3], scaled"
    user.qtbot.keyClick(across, Qt.Key.Key_Escape)
    assert across.text() == "w₂[1,3]" and "slice" in view.note.text
    before, plot = user.snapshot.state.theta, view.canvas.map
    user.click(plot.viewport(), plot.map_to_widget(0.8, 0.2))
    moved = np.flatnonzero(abs(user.snapshot.state.theta - before) > 1e-6)
    assert moved.tolist() == [3, 22]


def test_the_plane_of_the_path_goes_through_the_present(user):
    view = user.view("surface")
    user.train(300)
    trajectory = view.trajectory
    assert (
        trajectory.plane.contains(user.snapshot.state.theta) and "% of the path" in view.note.text
    )
    assert view.canvas.map.bounds.contains(trajectory.path).all()
    assert view.canvas.grid.losses_at(trajectory.path[-1:]) == pytest.approx(
        trajectory.loss, rel=0.1
    )


def test_a_slice_keeps_up_with_training(user):
    view = user.view("surface")
    user.press("Space")
    user.until(lambda: user.snapshot.state.update >= 90)
    assert view.trajectory.plane.explained_variance and len(view.canvas.grid.losses) < 65


def test_auto_fit_hides_the_surface_until_it_is_stopped(user):
    view = user.view("surface")
    QTest.keyClick(user.window, Qt.Key.Key_F, Qt.KeyboardModifier.ControlModifier)
    user.until(view.remedy.isVisible)
    user.click(view.remedy)
    assert view.canvas.isVisible()
    assert view.canvas.grid.landscape.function == user.snapshot.state.function


CHANGES = {
    "negative loss": {"loss": "custom", "formula": "abs(prediction - label) - 50"},
    "no minimum": {"loss": "custom", "formula": "prediction - label"},
    "flat": {"loss": "custom", "formula": "0*prediction + label"},
    "holes": {"loss": "custom", "formula": "(prediction - label)^2 + sqrt(prediction + 6)"},
    "diverging": {"optimizer": "sgd", "learning_rate": 30.0},
    "one row": {"batch_size": 1},
    "second order": {"optimizer": "lm"},
}


def draw_every_way(user, view):
    for options in {"race": True}, {"show_3d": True, "batch": True}:
        user.press("Shift+Right")
        view.configure(**options)
        user.settle()
        assert view.canvas.grid.contours and not view.grab().isNull()
        assert view.canvas.map.bounds.contains(view.trajectory.current)
        assert view_page(view.canvas).svg().count(b"<image") == 0


@pytest.mark.parametrize("changes", CHANGES.values(), ids=CHANGES)
def test_it_copes_with_odd_training(user, view, changes):
    change(user, edits.change_training, **changes)
    draw_every_way(user, view)


X = np.linspace(0, 1, 40)
TABLES = {
    "offsets": {"x": 1e9 + X, "y": 1e9 - 3 * X},
    "two rows": {"x": [1.5, 2.5], "y": [3.5, 7.5]},
    "classes": {"x": X, "z": X**2, "k": ["a", "b"] * 20, "y": ["low"] * 20 + ["high"] * 20},
}


@pytest.mark.parametrize("scale", [True, False])
@pytest.mark.parametrize("columns", TABLES.values(), ids=TABLES)
def test_it_copes_with_odd_tables(start, csv_file, columns, scale):
    user = start(csv_file(**columns))
    view = user.view("surface")
    change(user, data_edits.change_data, scale=scale)
    assert view.canvas.grid.contours
    change(user, edits.remove_hidden_layers)
    draw_every_way(user, view)


def angle_to_contour(view):
    """In degrees and on the screen. The contour comes from the loss a pixel to each side."""
    plot, trajectory = view.canvas.map, view.trajectory
    size = np.array(plot.view_box.viewPixelSize()) * plot.default_bounds.size  # of a pixel
    around = trajectory.current + np.vstack([np.diag(size), -np.diag(size)])
    ahead, behind = view.canvas.grid.landscape.losses(trajectory.plane, around).reshape(2, 2)
    arrow, slope = (plot.overlay.arrow - plot.overlay.current) / size, behind - ahead
    return np.degrees(np.arcsin(min(arrow @ slope / np.hypot(*arrow) / np.hypot(*slope), 1)))


def test_with_equal_scales_the_gradient_stands_square_to_the_contours(user, view):
    user.click(view.canvas.map.viewport(), pixel_of(view, 1, 3))
    assert angle_to_contour(view) < 80
    user.click(view.controls.equal_scales)
    assert view.controls.plane.currentText() == "w and b, scaled"
    assert angle_to_contour(view) == pytest.approx(90, abs=1)
    view.canvas.map.zoom(0.8)
    user.window.resize(1500, 700)
    user.until(lambda: view.canvas.grid.mesh.bounds == view.canvas.map.bounds)
    assert angle_to_contour(view) == pytest.approx(90, abs=1)
    user.choose(view.controls.plane, "w and b")
    assert not view.controls.equal_scales.isChecked()

    user.click(user.workspace.model.to_formula)
    user.type(user.workspace.model.formula.entry, "a*x/1000 + b")
    user.click(view.controls.equal_scales)
    user.click(view.canvas.map.viewport(), view.canvas.map.map_to_widget(0.3, 0.8))
    assert angle_to_contour(view) == pytest.approx(90, abs=1)
