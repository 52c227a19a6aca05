"""What FitScope is, and its keys."""

import math

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QGridLayout, QWidget

from engine.text import tr
from gui import theme
from gui.controller import SessionController
from gui.dialogs.base import Dialog
from gui.widgets.layout import card, column, heading, label, row

COLUMNS = 3


class AboutDialog(Dialog):
    def __init__(self, window: QWidget, controller: SessionController) -> None:
        super().__init__(window, controller, tr("Keys and about"), QSize(780, 440))
        logo = label()
        logo.setPixmap(QApplication.windowIcon().pixmap(theme.px(48)))
        words = label(tr("Find a function in your data, and see how it is found."), "muted")
        title = row(logo, column(None, label("FitScope", "title"), words, None, gap=0), gap=12)
        title.setStretch(1, 1)
        mouse = tr(
            "On a plot, drag to move, scroll to zoom, and double-click to go back. "
            "Click a point to leave its row out. Drag along the loss to go back in time."
        )
        body = card(heading(tr("Keys")), _keys(window), label(mouse, "muted", wrap=True))
        footer = self.footer(label(tr("MIT licence. Built with Qt, pyqtgraph and NumPy."), "small"))
        self.setLayout(column(title, body, footer, gap=12, margin=16, grow=body))


def _keys(window: QWidget) -> QGridLayout:
    """Each action that has a key, beside that key as this system writes it."""
    window.setFocus()  # a control that has the focus holds back Space and the arrows
    grid = QGridLayout()
    grid.setHorizontalSpacing(12)
    actions = [one for one in window.findChildren(QAction) if not one.shortcut().isEmpty()]
    per_column = math.ceil(len(actions) / COLUMNS)
    for index, action in enumerate(actions):
        across, down = divmod(index, per_column)
        keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        grid.addWidget(label(keys, "key"), down, 2 * across, Qt.AlignmentFlag.AlignRight)
        grid.addWidget(label(action.text().rstrip("…")), down, 2 * across + 1)
    return grid
