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

STYLE = """
QTableView::item { padding: 0; }
QHeaderView::section { padding: 2px 3px; }
::corner { border: none; }
"""


class Table(Grid):
    """Columns share the width. One grows rather than cut a number short, and never shrinks back
    while the numbers run."""

    sheet: UpdateSheet

    def __init__(self, name: str, sheet: UpdateSheet) -> None:
        super().__init__(name, sheet)
        self._needed: list[int] = []  # by the margin, then by each column
        self._subject: object = None
        self.setMinimumHeight(theme.px(52))
        self.setStyleSheet(STYLE)
        for part in (self, self.horizontalHeader(), self.verticalHeader()):
            part.setFont(theme.font(12 if theme.scale == 1 else 11))  # nine columns must fit
        self.horizontalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(theme.px(20))
        self.verticalHeader().show()
        self.verticalScrollBar().valueChanged.connect(self._widen)

    @property
    def wanted_width(self) -> int:
        """For the columns that are read together, without a tail of many inputs."""
        return sum(self._needed[:5] if self._needed[6:] else self._needed) + 12

    def display(self, update: Update) -> None:
        self.sheet.display(update)
        if (subject := (update.dataset, update.state.network)) != self._subject:
            self._subject = subject
            self._needed = [0] * (1 + min(self.sheet.shape[1], MEASURED_COLUMNS))
        self._widen()
        for part in (self, self.horizontalHeader(), self.verticalHeader()):
            part.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._widen()

    def _widen(self) -> None:
        if not self._needed:
            return
        sheet, first = self.sheet, max(self.rowAt(0), 0)
        rows = range(first, min(first + self.height() // theme.px(20), sheet.shape[0]))
        columns = [[sheet.margin(row) for row in rows]] + [
            [sheet.heading(column), *(sheet.cell(row, column) for row in rows)]
            for column in range(min(sheet.shape[1], MEASURED_COLUMNS))
        ]
        self._needed = list(map(max, self._needed, map(self._width_of, columns)))
        margin, *widths = self._needed
        self.verticalHeader().setFixedWidth(margin)
        spare = max(0, self.viewport().width() - sum(widths))
        for column, width in enumerate(widths):
            self.setColumnWidth(column, width + spare // len(widths))

    def _width_of(self, cells: list[dict[int, Any]]) -> int:
        width = self.fontMetrics().horizontalAdvance
        return 8 + max((width(cell[Role.DisplayRole][:20]) for cell in cells), default=0)


class ParameterTable(Table):
    typed = Signal(int, float)  # a place in θ, and its new value
    editing = Signal()

    def __init__(self, name: str, sheet: UpdateSheet) -> None:
        super().__init__(name, sheet)
        self.setItemDelegate(_Typist(self))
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
