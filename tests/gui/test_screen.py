"""What is on the screen is true, and all of it is on the screen."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QFontMetrics, QScreen
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QSplitter

from engine.session import edits
from gui import theme
from gui.plotting.plot import Plot
from gui.views import VIEWS
from gui.window import MainWindow
from tests.gui.drawn import check_window, pixels
from tests.gui.listings import texts

RANDOM = np.random.default_rng(0).normal(size=(4, 20_640))


def shown_in(legend):
    return [entry.text for entry, _ in legend.arrangement()[1]]


def test_the_baselines_move_with_the_axis(start):
    user = start(lesson=3)
    for _ in range(4):
        user.click(user.workspace.lesson.next)
    user.click(user.workspace.lesson.action)
    user.until(lambda: user.snapshot.stop)
    view = user.workspace.bottom.view
    check_window(user)
    before = view.plot.view_box.viewRange()[1]
    user.press("Ctrl+R")
    user.type(user.workspace.training.controls["learning_rate"], "0.1")
    user.press("Right", times=2)
    assert view.plot.view_box.viewRange()[1] != before
    check_window(user)


@pytest.mark.parametrize("key", ["fit", "pieces", "surface", "errors"])
def test_what_is_drawn_follows_a_pan(user, key):
    plot = max(user.view(key).findChildren(Plot), key=Plot.width)
    check_window(user)
    before, middle = pixels(plot), plot.viewport().rect().center() - QPoint(0, 70)
    QTest.mousePress(plot.viewport(), Qt.MouseButton.MiddleButton, pos=middle)
    for step in (10, 25, 40):
        user.qtbot.wait(20)
        QTest.mouseMove(plot.viewport(), middle + QPoint(step, step))
    QTest.mouseRelease(plot.viewport(), Qt.MouseButton.MiddleButton, pos=middle + QPoint(40, 40))
    check_window(user)
    assert not np.array_equal(before, pixels(plot))


def test_the_confusion_matrix_counts_every_row_or_says_that_it_does_not(user, csv_file):
    a, b, c, _ = RANDOM
    user.open(csv_file(a=a, b=b, c=c, kind=np.where(a > b, "p", "q")))
    matrix = user.view("fit").current.confusion.matrix
    user.press("Space")
    before = matrix.counts
    user.until(lambda: matrix.counts is not before)
    assert (matrix.title, matrix.counts.sum()) == ("Held-out rows", 4128)
    user.type(user.workspace.network.layers[0].count, "2000")
    user.until(lambda: matrix.counts.sum() < 4128)
    assert matrix.title == f"Sample of {matrix.counts.sum():,} held-out rows"
    user.press("Space")
    assert (matrix.title, matrix.counts.sum()) == ("Held-out rows", 4128)


def test_a_sample_is_named_wherever_it_is_drawn(user, csv_file):
    user.open(csv_file(**dict(zip("abcy", RANDOM, strict=True))))
    user.type(user.workspace.training.controls["batch_size"], "512")
    assert "128 of the batch's 512" in shown_in(user.view("fit").current.legend)
    assert "Sample of 4,096 rows" in shown_in(user.view("loss").legend)
    user.press("Right")
    user.press("Ctrl+R")
    narrow = user.view("runs").curves.legend
    assert shown_in(narrow)[-1].startswith("Sample") and "Sample of 4,096 rows" in narrow.toolTip()
    legend = user.view("errors").residuals.legend
    user.window.resize(1000, 720)
    user.settle()
    assert len(shown_in(legend)) < len(legend.entries)
    assert "Sample of 2,000 rows" in shown_in(legend)


def test_slices_stay_on_their_axes_when_the_mark_is_dragged_far(user, csv_file):
    a, b, c, noise = RANDOM[:, :300]
    b = a + 0.2 * b  # so that a high with b low lies far from every row
    user.open(csv_file(a=a, b=b, c=c, y=a - b + 0.01 * noise))
    user.click(user.workspace.network.remove)
    user.choose(user.workspace.training.controls["optimizer"], "Levenberg-Marquardt")
    user.train()
    view = user.view("fit").current
    grid, before = view.slices, view.slices.y_range
    user.drag(grid, grid.cell(0).center(), grid.cell(0).center() + QPoint(500, 0))
    heights = np.concatenate([one.prediction for one in grid.slices.values()])
    assert heights.max() > 3 * user.snapshot.dataset.y.max()
    assert grid.y_range[0] <= heights.min() and heights.max() <= grid.y_range[1]
    assert grid.y_range != before


def test_slices_that_come_into_view_are_drawn(user, csv_file):
    user.open(csv_file(**{f"c{i}": x for i, x in enumerate(RANDOM[0].reshape(60, -1))}))
    grid = user.view("fit").current.slices
    before = len(grid.slices)
    user.press("Right")
    drag_handle(user, splitters(user)[0], 1, QPoint(0, 600))
    assert len(grid.visible_inputs()) > before
    check_window(user)


def test_the_starred_run_stays_in_the_plot(user):
    view = user.view("runs")
    user.controller.do(edits.change_training, epochs=3, keep_best=False)
    for rate in (0.05, *(1e-4 * n for n in range(1, 10))):
        user.press("Ctrl+R")
        user.type(user.workspace.training.controls["learning_rate"], f"{rate:g}")
        user.train()
    assert "★" in texts(view.list, "RMSE, held out")[-1]
    dots = {item.key: item.cells[0].dot for item in view.list.items}
    colors = [strong.color for _, strong in view.curves.lines if len(strong.points)]
    assert colors == [dots[number] for number in (1, *range(4, 11))]
    assert len(set(colors)) == 8 and colors[0] == theme.colors.nth(0)


def test_the_counters_count_what_has_been_done(user):
    status = user.window.status
    user.type(user.workspace.training.controls["batch_size"], "64")
    user.click(user.workspace.training.more.handle)
    user.type(user.workspace.training.controls["epochs"], "2")
    assert status.counters.text == "Epoch 0  ·  batch 0 of 3  ·  0 updates"
    user.press("Right", times=4)
    assert status.counters.text == "Epoch 2  ·  batch 1 of 3  ·  4 updates"
    user.train()
    assert status.counters.text == "Epoch 2  ·  batch 3 of 3  ·  6 updates"
    assert status.notice.text.startswith("Finished 2 epochs")


def splitters(user):
    return sorted(user.workspace.findChildren(QSplitter), key=QSplitter.count)


def sizes(user):
    return [splitter.sizes() for splitter in splitters(user)]


def drag_handle(user, splitter, index, by):
    handle = splitter.handle(index)
    user.drag(handle, handle.rect().center(), handle.rect().center() + by)


@pytest.mark.parametrize(("which", "by"), [(0, (0, -600)), (0, (0, -250)), (1, (-400, 0))])
def test_a_lesson_undoes_a_squeezed_layout_of_the_last_start(start, which, by):
    first = start()
    drag_handle(first, splitters(first)[which], 1, QPoint(*by))
    assert min(sizes(first)[which]) < 200
    first.window.close()
    user = start(lesson=3)
    assert user.workspace.top.height() > 260 and min(map(min, sizes(user))) > 120


def test_the_layout_is_reset_by_a_key_and_by_asking_for_a_shut_view(user):
    usual, (down, across) = sizes(user), splitters(user)
    drag_handle(user, down, 1, QPoint(0, 600))
    assert down.sizes()[1] == 0
    user.press("Ctrl+8")
    assert sizes(user) == usual
    drag_handle(user, across, 2, QPoint(600, 0))
    user.press("F4")
    user.press("Ctrl+0")
    assert sizes(user) == usual and not user.window.menus.maximize.isChecked()


def test_a_layout_that_leaves_room_is_kept_by_a_lesson(user):
    drag_handle(user, splitters(user)[1], 1, QPoint(60, 0))
    chosen = sizes(user)[1]
    user.window.menus.lessons.aboutToShow.emit()
    user.pick(user.window.menus.lessons, "3.")
    assert user.workspace.lesson.isVisible() and sizes(user)[1] == chosen


@pytest.mark.parametrize("presentation", [False, True])
def test_the_window_and_its_dialogs_fit_a_small_laptop(start, csv_file, monkeypatch, presentation):
    desktop = QRect(0, 0, 1366, 768 - 48)  # above a task bar
    room = desktop.size() - QSize(2, 40)  # inside a title bar and borders
    monkeypatch.setattr(QScreen, "availableSize", lambda _: desktop.size())
    with monkeypatch.context() as patch:
        resize = MainWindow.resize
        patch.setattr(MainWindow, "resize", lambda w, *size: size[1:] or resize(w, *size))
        a, b, c, _ = RANDOM[:, :300]
        user = start(csv_file(a=a, b=b, c=c, y=np.sin(2 * a) + b * c))
    if presentation:
        old = user.workspace
        user.press("F5")
        user.until(lambda: user.workspace is not old and user.workspace.isVisible())
    user.type(user.workspace.training.controls["learning_rate"], "0.000001")
    user.press("Ctrl+Up", times=4)
    user.press("Space")
    user.until(lambda: user.workspace.scores.advice.text.isVisible())
    found = {}
    for keys in ("Ctrl+E", "Ctrl+P", "Ctrl+I", "F1"):
        user.press(keys)
        dialog = QApplication.activeModalWidget()
        found[keys] = dialog.size()
        dialog.reject()
    for key in VIEWS:
        user.view(key)
        found[key] = user.window.size()
    user.window.start_lesson(3)
    user.settle()
    found["lesson"] = user.window.size()
    assert user.window.width() > 1300
    assert {name: size for name, size in found.items() if size.boundedTo(room) != size} == {}


def test_a_presented_lesson_shows_its_tables_and_notes_whole(start):
    user = start(lesson=12)
    old = user.workspace
    user.press("F5")
    user.until(lambda: user.workspace is not old and user.workspace.isVisible())
    user.window.resize(1264, 674)  # inside the frame, on a screen of 1280×720
    workspace = user.workspace
    workspace.lesson.go_to(4)
    user.settle()
    step = workspace.top.view
    tables = step.numbers.batch, step.numbers.parameters
    user.until(lambda: step.numbers.shown and step.numbers.isVisible())
    user.until(
        lambda: all(one.horizontalHeader().length() <= one.viewport().width() for one in tables)
    )
    user.window.start_lesson(13)
    user.settle()
    user.click(workspace.lesson.next)
    note = step.layers.note
    user.until(lambda: "Vanishing" in note.text())
    user.until(lambda: note.height() >= note.heightForWidth(note.width()))
    user.window.start_lesson(14)
    user.settle()
    workspace.lesson.go_to(4)
    user.until(lambda: workspace.bottom.width() > 1200 and not workspace.scores.isVisible())
    user.press("F3")
    assert workspace.scores.isVisible() and workspace.training.isVisible()


def test_the_columns_have_their_widths_again_after_a_presentation(user):
    before = sizes(user)[1]
    for _ in range(2):
        old = user.workspace
        user.press("F5")
        user.until(lambda old=old: user.workspace is not old and user.workspace.top.isVisible())
    assert sizes(user)[1][0] == before[0]


def test_the_names_of_the_baselines_step_aside_for_the_playhead(user):
    view = user.workspace.bottom.view
    user.press("Right", times=19)
    pixels(view.plot)
    x = view.plot.map_to_widget(float(view.plot.updates.to_plot(19)), 0).x()
    assert len(view.references.boxes) == 2
    assert all(x - 100 < box.right() < x for box in view.references.boxes)


def test_a_narrow_legend_shortens_its_remark_before_it_drops_a_series(user, csv_file):
    user.open(csv_file(a=RANDOM[0], b=RANDOM[1], c=RANDOM[2], y=RANDOM[3]))
    legend = user.view("errors").residuals.legend
    legend.setFixedWidth(legend.fontMetrics().horizontalAdvance("Training Held out Sample") + 50)
    assert shown_in(legend) == ["Training", "Held out", "Sample"]


def test_the_surfaces_hint_is_whole_in_large_type(start):
    user = start(lesson=3)
    user.press("F5")
    user.until(lambda: theme.scale > 1)
    view = user.view("surface")
    user.until(lambda: view.note.text.startswith("Click"))
    needed = QFontMetrics(theme.font(12)).horizontalAdvance
    user.until(lambda: all(needed(one.text) <= one.width() for one in (view.note, view.reading)))


def test_a_lesson_keeps_the_regulariser_that_it_uses_in_sight(start):
    user = start(lesson=14)
    panel = user.workspace.training
    further = ["l2", "l1", "dropout", "epochs"]
    for wanted in ([], ["l2"], ["l1"], ["dropout"]):
        assert [name for name in further if panel.controls[name].isVisible()] == wanted
        user.click(user.workspace.lesson.next)
    user.click(panel.more.handle)
    assert all(panel.controls[name].isVisible() for name in further)
