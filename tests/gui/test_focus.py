"""The keyboard: where Tab goes, that it can be seen there, and that nothing steals it."""

import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from gui.views import VIEWS


def tour(user):
    """The controls that Tab reaches, in order."""
    user.activate()
    user.window.setFocus()
    reached = []
    while True:
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        QApplication.processEvents()  # as between a user's keys
        if QApplication.focusWidget() in reached:
            return reached
        reached.append(QApplication.focusWidget())


def shows_focus(user, control):
    user.window.setFocus()
    before = control.grab().toImage()
    control.setFocus(Qt.FocusReason.TabFocusReason)
    return control.grab().toImage() != before


@pytest.mark.parametrize("key", ["pieces", "surface", "step", "errors", "table"])
def test_tab_goes_card_by_card_and_can_be_seen(user, key):
    user.view(key)
    resting = user.workspace.network.diagram.mapTo(user.window, QPoint(20, 20))  # on no edge
    QTest.mouseMove(user.window.windowHandle(), resting)
    w, reached = user.workspace, tour(user)
    cards = [w.data, w.training, w.top, w.bottom, w.model, user.window.toolbar]
    order = [i for one in reached for i, card in enumerate(cards) if card.isAncestorOf(one)]
    assert order == sorted(order) and len(set(order)) == len(cards)
    assert not [one.accessibleName() for one in reached if not shows_focus(user, one)]


class Strays(QObject):
    """A widget that is shown before it has a parent flashes up as a window of its own."""

    def __init__(self):
        super().__init__()
        self.names = []

    def eventFilter(self, watched, event):
        shown = event.type() == QEvent.Type.Show and isinstance(watched, QWidget)
        if shown and watched.parent() is None:
            self.names.append(type(watched).__name__)
        return False


def test_no_part_flashes_up_as_a_window(user, qapp, csv_file):
    user.open(csv_file(x=range(40), y=range(40)))
    strays = Strays()
    qapp.installEventFilter(strays)
    for key in VIEWS:
        user.view(key)
    for keys in ("Ctrl+E", "Ctrl+P", "Ctrl+I", "F1"):
        user.press(keys)
        dialog = QApplication.activeModalWidget()
        assert isinstance(dialog, QDialog)
        dialog.reject()
    old = user.workspace
    user.press("F5")
    user.until(lambda: user.workspace is not old and user.workspace.isVisible())
    qapp.removeEventFilter(strays)
    assert not strays.names
