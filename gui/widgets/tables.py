"""Read-only tables that format only the visible cells, however many there are."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QSize,
    Qt,
)
from PySide6.QtGui import QColor, QCursor, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView, QToolTip

from engine.arrays import Rows
from engine.data.table import Column
from engine.export.tables import inert
from engine.text import Message, tr
from gui import theme
from gui.widgets.controls import tooltip
from gui.widgets.layout import LEFT, RIGHT

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROOT = QModelIndex()
MAX_COPIED = 30_000  # cells: more would hold up the window
MEASURED_COLUMNS, MEASURED_ROWS = 60, 12
KINDS = {  # of columns
    "number": Message("Number"),
    "category": Message("Category"),
    "date": Message("Date"),
    "text": Message("Text"),
    "empty": Message("Empty"),
}


class TableModel(QAbstractTableModel):
    """What a `GridView` shows. Each cell and heading answers for all of Qt's roles at once."""

    shape = (0, 0)

    def cell(self, row: int, column: int) -> dict[int, Any]:
        raise NotImplementedError

    def column_header(self, column: int) -> dict[int, Any]:
        raise NotImplementedError

    def row_header(self, row: int) -> dict[int, Any]:
        return {}

    def clipboard_text(self, row: int, column: int) -> str:
        return str(self.cell(row, column).get(Role.DisplayRole, ""))

    def reshape(self, rows: int, columns: int) -> None:
        self.beginResetModel()
        self.shape = rows, columns
        self.endResetModel()

    def refresh(self, rows: int, columns: int) -> None:
        """Show new contents. If the shape is the same, the selection and the scroll are kept."""
        if (rows, columns) != self.shape:
            self.reshape(rows, columns)
        elif rows and columns:
            self.dataChanged.emit(self.index(0, 0), self.index(rows - 1, columns - 1))
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, columns - 1)

    def rowCount(self, parent: Index = ROOT) -> int:
        return self.shape[0]

    def columnCount(self, parent: Index = ROOT) -> int:
        return self.shape[1]

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        return self.cell(index.row(), index.column()).get(role)

    def headerData(self, section: int, side: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        across = side == Qt.Orientation.Horizontal
        if not 0 <= section < (self.columnCount() if across else self.rowCount()):
            return None
        return (self.column_header(section) if across else self.row_header(section)).get(role)


class _RowHeader(QHeaderView):
    def __init__(self, table: QTableView) -> None:
        super().__init__(Qt.Orientation.Vertical, table, sectionsClickable=True)

    def sizeHint(self) -> QSize:
        """Qt would measure two hundred rows, even for a width that is fixed."""
        fixed = self.minimumWidth() == self.maximumWidth()
        return QSize(self.minimumWidth(), 0) if fixed else super().sizeHint()


class GridView(QTableView):
    """The app's table: quiet to look at, left by Tab, and copied by Ctrl+C."""

    def __init__(self, name: str, table_model: TableModel) -> None:
        super().__init__()
        self.table_model = table_model
        table_model.setParent(self)
        self.setVerticalHeader(_RowHeader(self))
        self.setModel(table_model)
        self.setAccessibleName(name)
        self.setFont(theme.font(12))
        self.setProperty("role", "grid")
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setFont(theme.font(12))
            header.setTextElideMode(Qt.TextElideMode.ElideRight)
            # A header that knows the selection visits every selected cell each time it is drawn.
            header.setSelectionModel(QItemSelectionModel(table_model, header))
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(theme.px(24))
        self.verticalHeader().setDefaultAlignment(RIGHT)
        self.verticalHeader().hide()

    def selected(self) -> tuple[Rows, Rows]:
        """The rows and the columns that the selection touches."""
        rows, columns = (np.zeros(size, bool) for size in self.table_model.shape)
        selection = self.selectionModel().selection()
        for block in map(selection.at, range(selection.count())):
            rows[block.top() : block.bottom() + 1] = True
            columns[block.left() : block.right() + 1] = True
        return np.flatnonzero(rows), np.flatnonzero(columns)

    def copy(self) -> None:
        rows, columns = self.selected()
        if len(rows) * len(columns) > MAX_COPIED:
            words = tr("Up to {n:cell|cells} can be copied at a time.", n=MAX_COPIED)
            QToolTip.showText(QCursor.pos(), tooltip(words), self)
        elif len(rows):
            copy_cells(
                [self.table_model.clipboard_text(r, c) for c in columns.tolist()]
                for r in rows.tolist()
            )

    def fit_columns(self) -> None:
        """Widths from the headings and the first cells, since Qt would measure thousands."""
        model, metrics = self.table_model, self.fontMetrics()
        rows = range(min(model.shape[0], MEASURED_ROWS))
        for column in range(min(model.shape[1], MEASURED_COLUMNS)):
            cells = model.column_header(column), *(model.cell(row, column) for row in rows)
            texts = (cell.get(Role.DisplayRole, "") for cell in cells)
            widest = max(metrics.horizontalAdvance(text[:60]) for text in texts)
            self.setColumnWidth(column, min(max(widest + 22, theme.px(56)), theme.px(240)))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and self._wants(event):
            event.accept()
            return True
        return super().event(event)

    def _wants(self, event: QEvent) -> bool:
        """Keys that are the table's own while it has the focus. Space is left to train."""
        by_cell = self.selectionBehavior() == QTableView.SelectionBehavior.SelectItems
        key = event.key() if isinstance(event, QKeyEvent) else None
        return _asks_to_copy(event) or (by_cell and key in (Qt.Key.Key_Left, Qt.Key.Key_Right))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if _asks_to_copy(event):
            self.copy()
        else:
            super().keyPressEvent(event)


class ColumnsModel(TableModel):
    """Columns of data, with each row's line in its file as its header."""

    columns: Sequence[Column] = ()
    lines: Rows = np.zeros(0, int)

    def cell(self, row: int, column: int) -> dict[int, Any]:
        source = self.columns[column]
        value, text = source.values[row], source.cell(row)
        if np.isnan(value):
            return {
                Role.DisplayRole: text or "–",
                Role.ToolTipRole: tooltip(tr("This cell is missing.")),
                Role.ForegroundRole: QColor(theme.colors.negative),
                Role.BackgroundRole: theme.with_alpha(theme.colors.negative, 0.07),
                Role.TextAlignmentRole: _alignment(source),
            }
        long = source.kind == "number" and len(text) > 13 and abs(value) < 1e10
        digits = 12 if abs(value) >= 1e5 else 7  # beside a large offset, the last ones matter
        return {
            Role.DisplayRole: f"{value:.{digits}g}" if long else text[:200],
            Role.ToolTipRole: tooltip(text[:1000]) if len(text) > 13 else None,
            Role.TextAlignmentRole: _alignment(source),
        }

    def column_header(self, column: int) -> dict[int, Any]:
        source = self.columns[column]
        title = f"{source.name} ({source.unit})" if source.unit else source.name
        return {
            Role.DisplayRole: title,
            Role.ToolTipRole: tooltip(title),
            Role.TextAlignmentRole: _alignment(source),
        }

    def row_header(self, row: int) -> dict[int, Any]:
        return line_header(int(self.lines[row]))

    def clipboard_text(self, row: int, column: int) -> str:
        return self.columns[column].cell(row)


class ColumnsTable(GridView):
    """The cells of some columns."""

    table_model: ColumnsModel

    def __init__(self, name: str = "", table_model: ColumnsModel | None = None) -> None:
        super().__init__(name or tr("Cells"), table_model or ColumnsModel())
        self.verticalHeader().show()

    def display(self, columns: Sequence[Column], lines: Rows) -> None:
        self.table_model.columns, self.table_model.lines = columns, lines
        self.table_model.reshape(len(lines), len(columns))
        self.fit_columns()


def line_header(line: int) -> dict[int, Any]:
    """Beside a row, its line in the file."""
    return {Role.DisplayRole: str(line), Role.ToolTipRole: tooltip(tr("Line {line}", line=line))}


def copy_cells(rows: Iterable[Iterable[str]]) -> None:
    """To the clipboard, as a spreadsheet pastes them."""
    text = io.StringIO()
    csv.writer(text, "excel-tab", lineterminator="\n").writerows(map(inert, row) for row in rows)
    QApplication.clipboard().setText(text.getvalue())


def _alignment(column: Column) -> Qt.AlignmentFlag:
    return RIGHT if column.kind == "number" else LEFT


def _asks_to_copy(event: QEvent) -> bool:
    return isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Copy)
