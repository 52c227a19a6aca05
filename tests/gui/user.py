"""Drives the window as a person does: by clicks and keys."""

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMenu

from engine.text import UserError

PATIENCE_MS = 120_000  # only a failing test waits so long


class User:
    def __init__(self, qtbot, app):
        self.qtbot, self.app = qtbot, app
        self.window, self.controller = app.window, app.window.controller
        self.faults = []  # errors that are not the user's
        self.controller.failed.connect(lambda e: isinstance(e, UserError) or self.faults.append(e))

    @property
    def snapshot(self):
        return self.controller.snapshot

    @property
    def workspace(self):
        return self.window.workspace

    @property
    def message(self):
        toast = self.workspace.toast
        return toast.notice.text if toast.isVisible() else ""

    def until(self, condition):
        def holds():
            snapshot = self.snapshot
            assert condition(), f"{self.controller.settled=}, {snapshot.busy=}, {snapshot.settings}"

        self.qtbot.waitUntil(holds, timeout=PATIENCE_MS)

    def settle(self):
        """Wait until all that was asked for is done and shown. Training may go on."""
        self.until(lambda: self.controller.idle)

    def activate(self):
        self.window.activateWindow()
        self.until(self.window.isActiveWindow)

    def press(self, keys, times=1):
        self.activate()
        for _ in range(times):
            QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(keys))
        self.settle()

    def click(self, widget, at=None, modifier=Qt.KeyboardModifier.NoModifier):
        assert widget.isVisible() and widget.isEnabled()
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, modifier, at or QPoint())
        self.settle()

    def drag(self, widget, *points):
        QTest.mousePress(widget, Qt.MouseButton.LeftButton, pos=points[0])
        for point in points[1:]:
            self.qtbot.wait(15)  # pyqtgraph drops moves that come faster than this
            QTest.mouseMove(widget, point)
        QTest.mouseRelease(widget, Qt.MouseButton.LeftButton, pos=points[-1])
        self.settle()

    def type(self, entry, text):
        assert entry.isVisible() and entry.isEnabled()
        entry.setFocus()
        entry.selectAll()
        QTest.keyClicks(entry, text)
        QTest.keyClick(entry, Qt.Key.Key_Return)
        self.settle()

    def choose(self, choice, text):
        """An entry of a drop-down list."""
        index = choice.findText(text)
        assert index >= 0 and choice.isVisible() and choice.isEnabled()
        choice.showPopup()
        choice.view().setCurrentIndex(choice.model().index(index, 0))
        QTest.keyClick(choice.view(), Qt.Key.Key_Return)
        self.settle()

    def pick(self, menu, text):
        """An entry of a menu. With None, of the one that is open."""
        menu = menu or QApplication.activePopupWidget()
        assert isinstance(menu, QMenu)
        if not menu.isVisible():
            menu.popup(QPoint())
        (action,) = [one for one in menu.actions() if one.text().startswith(text)]
        QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())
        self.settle()

    def tool(self, name):
        self.click(self.window.toolbar.buttons[getattr(self.window.commands, name)])

    def view(self, key):
        """Click a view's tab, and return the view."""
        (view_tabs,) = [
            one for one in (self.workspace.top, self.workspace.bottom) if key in one.keys
        ]
        self.click(view_tabs.tab_bar, view_tabs.tab_bar.tabRect(view_tabs.keys.index(key)).center())
        return view_tabs.view

    def answer_file_dialog(self, path):
        """Type this path into the next file dialog."""

        def answer():
            dialog = QApplication.activeModalWidget()
            if not isinstance(dialog, QFileDialog):
                QTimer.singleShot(10, self.window, answer)
                return
            dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
            name = dialog.findChild(QLineEdit, "fileNameEdit")
            name.setText(str(path))
            QTest.keyClick(name, Qt.Key.Key_Return)

        QTimer.singleShot(0, self.window, answer)

    def open(self, path):
        self.answer_file_dialog(path)
        self.press("Ctrl+O")
        self.until(lambda: self.controller.background.idle and self.controller.settled)
        self.settle()

    def example(self, name):
        self.pick(self.window.menus.examples, name)

    def train(self, updates=None):
        """Flat out: until it stops by itself, or for at least so many updates."""
        goal = self.snapshot.state.update + (updates or 10**9)
        self.press("Ctrl+Up", times=12)
        self.press("Space")
        self.until(lambda: not self.controller.training or self.snapshot.state.update >= goal)
        if self.controller.training:
            self.press("Space")
        self.settle()
