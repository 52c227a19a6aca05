"""What the window says under the mouse, and at its foot."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from gui import preferences


def rest_on(user, plot, point):
    """Once the mouse has rested, Qt asks the widget under it for a tooltip."""
    QTest.mouseMove(plot.viewport(), point)
    asking = QHelpEvent(QEvent.Type.ToolTip, point, plot.mapToGlobal(point))
    QApplication.sendEvent(plot.viewport(), asking)
    user.qtbot.wait(400)  # a tooltip that is taken away fades for 300 ms
    return QToolTip.text() if QToolTip.isVisible() else ""


def test_the_values_stay_while_the_mouse_rests(user):
    user.press("Shift+Right", times=2)
    form = user.view("fit").current
    assert "Line " in rest_on(
        user, form.plot, form.plot.map_to_widget(*form.points.train.points[0])
    )
    plot = user.view("loss").plot
    assert "Held out: " in rest_on(user, plot, plot.rect().center())


def test_an_automatic_fit_has_no_batch_and_no_count_until_it_is_trained_on(user):
    preferences.put("seconds", 2)
    user.press("Ctrl+F")
    counters, rings = user.window.status.counters, user.view("fit").current.points.batch
    assert counters.text == "Found by auto fit" and not len(rings.points)
    user.press("Right")
    assert counters.text.endswith("1 update") and len(rings.points)
