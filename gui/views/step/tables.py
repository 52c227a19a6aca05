"""The two tables of the step view. In one of them a parameter can be typed."""

from contextlib import suppress
from typing import Any

from PySide6.QtCore import QEvent, QModelIndex, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QStyledItemDelegate, QWidget

from engine.analysis.step import Update
from engine.text import tr
from gui import theme
from gui.views.step.sheets import UpdateSheet
from gui.widgets.cells import MEASURED_COLUMNS, RIGHT, Grid, Index, Role
from gui.widgets.controls import Number


class Table(Grid):
    """Columns share the width. One grows rather than cut a number short, and never shrinks back
    while the numbers run."""

    sheet: UpdateSheet

    def __init__(self, name: str, sheet: UpdateSheet) -> None:
        super().__init__(name, sheet)
        self._needed: list[int] = []
        self._subject: object = None
        self.setMinimumHeight(theme.px(52))
        self.setStyleSheet("QHeaderView::section { padding: 2px 3px; } ::corner { border: none; }")
        self.verticalHeader().setDefaultSectionSize(theme.px(20))
        self.verticalHeader().show()
        self.verticalScrollBar().valueChanged.connect(self._widen)

    def display(self, update: Update) -> None:
        self.sheet.display(update)
        if (subject := (update.dataset, update.state.network)) != self._subject:
            self._subject, self._needed = subject, [0] * min(self.sheet.shape[1], MEASURED_COLUMNS)
            self.sheet.reshape(*self.sheet.shape)
        self.sheet.headerDataChanged.emit(Qt.Orientation.Vertical, 0, self.sheet.shape[0] - 1)
        self._widen()
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._widen()

    def _widen(self) -> None:
        sheet, width = self.sheet, self.fontMetrics().horizontalAdvance
        first = max(self.rowAt(0), 0)
        rows = range(first, min(first + self.height() // theme.px(20), sheet.shape[0]))
        for column, needed in enumerate(self._needed[: sheet.shape[1]]):
            cells = [sheet.heading(column), *(sheet.cell(row, column) for row in rows)]
            widest = max(width(cell[Role.DisplayRole][:20]) for cell in cells)
            self._needed[column] = max(needed, widest + 8)
        spare = max(0, self.viewport().width() - sum(self._needed))
        for column, needed in enumerate(self._needed):
            self.setColumnWidth(column, needed + spare // len(self._needed))


class ParameterTable(Table):
    typed = Signal(int, float)  # a place in θ, and its new value
    editing = Signal()

    def __init__(self, name: str, sheet: UpdateSheet) -> None:
        super().__init__(name, sheet)
        self.setItemDelegateForColumn(0, _Typist(self))
        self.clicked.connect(self._open)

    def _open(self, index: QModelIndex) -> None:
        if index.column() == 0 and self.state() != self.State.EditingState:
            self.edit(index)


class _Typist(QStyledItemDelegate):
    def __init__(self, table: ParameterTable) -> None:
        super().__init__(table)
        self._table = table

    def createEditor(self, parent: QWidget, option: Any, index: Index) -> QWidget:
        self._table.editing.emit()
        editor = Number("θ", tr("Type a value, and press Enter"))
        editor.setParent(parent)
        editor.setAlignment(RIGHT)
        editor.setStyleSheet("QLineEdit { padding: 0; border-radius: 2px; }")
        return editor

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        """On Enter the editor gives up the keyboard, which commits it. Qt would do so again."""
        enter = isinstance(event, QKeyEvent) and event.key() in (
            Qt.Key.Key_Return,
            Qt.Key.Key_Enter,
        )
        return not enter and super().eventFilter(editor, event)

    def setEditorData(self, editor: Any, index: Index) -> None:
        editor.display(index.data(Role.EditRole))
        editor.setProperty("before", editor.text())

    def setModelData(self, editor: Any, model: Any, index: Index) -> None:
        if editor.text() != editor.property("before"):
            with suppress(ValueError):  # the editor says what is wrong with it
                self._table.typed.emit(index.row(), editor.parse(editor.text()))
