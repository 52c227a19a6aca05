"""A row of buttons that turns the pages of a view."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QToolButton, QWidget

from gui.widgets.controls import describe
from gui.widgets.layout import row


class PageSwitch(QWidget):
    chosen = Signal(int)

    def __init__(self, *pages: tuple[str, str], role: str = "") -> None:
        """Each page has a name and a hint."""
        super().__init__()
        self.buttons = QButtonGroup(self)
        for index, (name, hint) in enumerate(pages):
            switch = describe(QToolButton(), name, hint, role)
            switch.setText(name)
            switch.setCheckable(True)
            self.buttons.addButton(switch, index)
        self.setLayout(row(*self.buttons.buttons(), gap=2))
        self.buttons.idClicked.connect(self.chosen)

    def display(self, index: int) -> None:
        self.buttons.button(index).setChecked(True)
