"""Picks one parameter of a network by its name, however many there are."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QMenu

from engine.analysis.naming import parameter_description, parameter_index, parameter_name
from engine.model import Model
from engine.text import tr
from gui import theme
from gui.widgets.controls import ARROWS, Entry, literal, tip

LISTED = 24  # parameters of each layer in the menu


class ParameterPicker(Entry):
    """Type a name, step through θ with Up and Down, or choose from the menu."""

    def __init__(self, name: str, model: Model) -> None:
        super().__init__(name, "")
        self.model, self.index = model, 0
        self.opener = self.addAction(
            theme.icon("caret-down"), QLineEdit.ActionPosition.TrailingPosition
        )
        self.opener.setText(tr("List the parameters"))
        self.opener.triggered.connect(self._list)

    def display(self, value: int) -> None:
        self.index = value
        super().display(value)
        how = tr("Type the name of another, such as w1[3,2] or b1[3], or press Up or Down.")
        self.setToolTip(tip(f"{self._description(value)}\n{how}"))

    def spell(self, value: int) -> str:
        return parameter_name(self.model.network, self.model.encoding, value)

    def parse(self, text: str) -> int:
        return parameter_index(self.model.network, self.model.encoding, text)

    def sizeHint(self) -> QSize:
        return QSize(theme.px(92), super().sizeHint().height())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        _, up = ARROWS.get(event.key(), (0, 0))
        if up:
            self.setModified(False)
            self.chosen.emit((self.index - up) % self.model.network.parameters)
        else:
            super().keyPressEvent(event)

    def _description(self, index: int) -> str:
        return parameter_description(self.model.network, self.model.encoding, index)

    def _list(self) -> None:
        menu, network, start = QMenu(self), self.model.network, 0
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for depth, (rows, columns) in enumerate(network.shapes):
            hidden = depth < len(network.layers)
            title = tr("Layer {number}", number=depth + 1) if hidden else tr("Output")
            part = menu.addMenu(title) if network.layers else menu
            for index in range(start, start + min(rows * columns, LISTED)):
                text = literal(f"{self.spell(index)}\t{self._description(index)}")
                part.addAction(text, partial(self.chosen.emit, index))
            if (more := rows * columns - LISTED) > 0:
                part.addAction(tr("Type a name for the other {count:,}", count=more), self._edit)
            start += rows * columns
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _edit(self) -> None:
        self.setFocus()
        self.selectAll()
