"""What FitScope is, and its keys."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QDialog, QGridLayout, QWidget

from engine.text import tr
from gui import theme
from gui.link import Link
from gui.widgets.controls import button
from gui.widgets.layout import card, column, heading, label, row

COLUMNS = 3


class AboutDialog(QDialog):
    def __init__(self, window: QWidget, link: Link) -> None:
        super().__init__(window)
        self.setWindowTitle(tr("Keys and about"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        logo = label()
        logo.setPixmap(QApplication.windowIcon().pixmap(theme.px(48)))
        words = label(tr("Find a function in your data, and see how it is found."), "muted")
        title = row(logo, column(label("FitScope", "title"), words, gap=0), None, gap=12)
        grid = QGridLayout()
        grid.setHorizontalSpacing(12)
        actions = [one for one in window.findChildren(QAction) if not one.shortcut().isEmpty()]
        per_column = -(-len(actions) // COLUMNS)
        for index, action in enumerate(actions):
            across, down = divmod(index, per_column)
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            grid.addWidget(label(keys, "muted"), down, 2 * across, Qt.AlignmentFlag.AlignRight)
            grid.addWidget(label(action.text()), down, 2 * across + 1)
        mouse = tr(
            "On a plot, drag to move, scroll to zoom, and double-click to go back. "
            "Click a point to leave its row out. Drag along the loss to go back in time."
        )
        credit = label(tr("MIT licence. Built with Qt, pyqtgraph and NumPy."), "small")
        close = row(credit, None, button(tr("Close"), "", self.accept, "primary"))
        body = card(heading(tr("Keys")), grid, label(mouse, "muted", wrap=True))
        self.setLayout(column(title, body, close, gap=12, margin=16))
