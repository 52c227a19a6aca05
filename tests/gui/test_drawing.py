import numpy as np
import pytest

from gui.dialogs.drawing import DrawingDialog


@pytest.fixture
def dialog(user):
    user.example("Draw points")
    dialog = user.window.findChild(DrawingDialog)
    dialog.grab()  # an axis finds its width when it is first painted
    user.qtbot.wait(50)
    return dialog


def test_strokes_can_be_erased_and_undone_and_become_data(user, dialog):
    paper, at = dialog.plot.viewport(), dialog.plot.map_to_widget
    user.click(paper, at(0.2, 0.9))
    assert dialog.points == pytest.approx(np.array([[2, 9]]), abs=0.05)
    user.drag(paper, at(0.1, 0.1), at(0.9, 0.5))
    count = len(dialog.points)
    assert count > 30
    user.click(dialog.clear)
    user.click(dialog.undo)
    user.click(dialog.erase)
    user.click(paper, at(0.2, 0.9))
    user.click(dialog.use)
    x, y = user.snapshot.dataset.x, user.snapshot.dataset.y
    assert len(x) == count - 1
    assert y == pytest.approx(0.5 + x / 2, abs=0.1)
    assert user.window.isWindowModified()


def test_points_that_cannot_be_fitted_stay_on_the_canvas(user, dialog):
    assert not dialog.use.isEnabled()
    user.click(dialog.add)
    user.click(dialog.add)
    user.click(dialog.use)
    assert dialog.isVisible() and dialog.error_label.text()
