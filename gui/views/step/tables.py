"""The two tables of the step view, and their models. In one, a parameter can be typed."""

from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QModelIndex, QObject, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QStyledItemDelegate, QWidget

from engine.analysis.step import Update
from engine.arrays import Array
from engine.text import number, tr
from gui import theme
from gui.widgets.controls import ENTER, NumberEdit, tooltip
from gui.widgets.layout import RIGHT
from gui.widgets.tables import MEASURED_COLUMNS, GridView, Index, Role, TableModel, line_header

DIGITS = 5
STYLE = """
QTableView::item { padding: 0; }
QHeaderView::section { padding: 2px 3px; }
::corner { border: none; }
"""


class StepColumn(NamedTuple):
    title: str
    hint: str
    values: Array  # numbers, or the names of classes


class StepTableModel(TableModel):
    """Rounded numbers. Their tooltips, and copies of them, have every digit."""

    update: Update
    shared_format = False  # whether a column's numbers share their units, and so their decimals

    def __init__(self) -> None:
        super().__init__()
        self.columns: list[StepColumn] = []
        self._cells: dict[tuple[int, int], dict[int, Any]] = {}  # Qt asks for each one seven times

    def columns_of(self, update: Update) -> list[StepColumn]:
        raise NotImplementedError

    def display(self, update: Update) -> None:
        """Unlike `refresh`, it leaves a cell alone that is being typed into."""
        self.update, self.columns, self._cells = update, self.columns_of(update), {}
        shape = len(self.columns[0].values), len(self.columns)
        if shape != self.shape:
            self.reshape(*shape)

    def cell(self, row: int, column: int) -> dict[int, Any]:
        if (row, column) not in self._cells:
            values = self.columns[column].values
            text = _format_cell(values[row], values if self.shared_format else values[row])
            self._cells[row, column] = {
                Role.DisplayRole: text,
                Role.ToolTipRole: tooltip(self.clipboard_text(row, column)),
                Role.TextAlignmentRole: RIGHT,
            }
        return self._cells[row, column]

    def column_header(self, column: int) -> dict[int, Any]:
        title, hint, _ = self.columns[column]
        return {
            Role.DisplayRole: title,
            Role.ToolTipRole: tooltip(hint),
            Role.TextAlignmentRole: RIGHT,
        }

    def clipboard_text(self, row: int, column: int) -> str:
        value = self.columns[column].values[row]
        return str(value) if isinstance(value, str) or np.isfinite(value) else "–"


class BatchTableModel(StepTableModel):
    shared_format = True

    def columns_of(self, update: Update) -> list[StepColumn]:
        """One input comes first. More would push the errors out of sight, so they come last."""
        batch, encoding = update.batch, update.dataset.encoding
        names = encoding.input_names
        inputs = [StepColumn(name, name, x) for name, x in zip(names, batch.x.T, strict=True)]
        outcome = (
            _classification_columns(update) if encoding.classes else _regression_columns(update)
        )
        if batch.weights is not None:
            hint = tr("How much the row counts. Its loss is multiplied by this.")
            outcome.append(StepColumn(tr("Weight"), hint, batch.weights))
        outcome.append(
            StepColumn(tr("Loss"), tr("The batch's loss is the mean of these"), batch.losses)
        )
        return inputs + outcome if len(inputs) == 1 else outcome + inputs

    def row_header(self, row: int) -> dict[int, Any]:
        return line_header(int(self.update.dataset.table.lines[self.update.batch.rows[row]]))


class ParameterTableModel(StepTableModel):
    def columns_of(self, update: Update) -> list[StepColumn]:
        slope = tr("The gradient: how fast the batch's loss rises as this parameter grows")
        return [
            StepColumn(
                "θ", tr("The parameters now. Click one to type another value."), update.theta
            ),
            StepColumn("g", slope, update.g),
            StepColumn(tr("step"), tr("What the optimiser makes of the gradient"), update.step),
            StepColumn(
                tr("new θ"), tr("θ − step. Press Right to make this update."), update.new_theta
            ),
        ]

    def cell(self, row: int, column: int) -> dict[int, Any]:
        cell = super().cell(row, column)
        if column == 0 and Role.EditRole not in cell:
            cell[Role.EditRole] = float(self.update.theta[row])
            cell[Role.ForegroundRole] = QColor(theme.colors.accent)
            cell[Role.BackgroundRole] = theme.with_alpha(theme.colors.accent, 0.07)
        return cell

    def row_header(self, row: int) -> dict[int, Any]:
        function, encoding = self.update.state.function, self.update.dataset.encoding
        name = function.parameter_name(row, encoding)
        return {
            Role.DisplayRole: name if len(name) < 16 else f"{name[:6]}…{name[-7:]}",
            Role.ToolTipRole: tooltip(function.parameter_description(row, encoding)),
        }

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags if index.column() else flags | Qt.ItemFlag.ItemIsEditable


def _format_cell(value: float | str, among: Array) -> str:
    if isinstance(value, str):
        return str(value)
    size, decimals = np.abs(among).max(), 4 if theme.scale == 1 else 3  # large type needs room
    if 10.0 ** (1 - decimals) <= size < 100:
        text = f"{value:z.{decimals}f}"
    elif value and size < 1:
        text = np.format_float_scientific(value, 1, unique=False, exp_digits=1)
    else:
        text = number(value, DIGITS)
    return text.replace("-", "−")


def _regression_columns(update: Update) -> list[StepColumn]:
    batch, targets = update.batch, update.dataset.encoding.targets
    columns = []
    for target, label, prediction in zip(targets, batch.labels.T, batch.predictions.T, strict=True):
        whose = f" ({target.title})" if len(targets) > 1 else ""
        columns += [
            StepColumn(tr("Label") + whose, tr("The right answer, from the data"), label),
            StepColumn(tr("Prediction") + whose, tr("What the function answers"), prediction),
            StepColumn(tr("Error") + whose, tr("Prediction − label"), prediction - label),
        ]
    return columns


def _classification_columns(update: Update) -> list[StepColumn]:
    batch, classes = update.batch, np.array(update.dataset.encoding.classes)
    decided = update.dataset.encoding.decide(batch.predictions)
    chance = (batch.predictions * batch.labels).sum(axis=1)
    return [
        StepColumn(
            tr("Label"), tr("The right answer, from the data"), classes[batch.labels.argmax(1)]
        ),
        StepColumn(tr("Prediction"), tr("The class that is predicted"), classes[decided]),
        StepColumn(tr("p(label)"), tr("The probability that the function gives the label"), chance),
    ]


class StepTable(GridView):
    """Columns share the width. One grows rather than cut a number short, and never shrinks back
    while the numbers run."""

    table_model: StepTableModel

    def __init__(self, name: str, table_model: StepTableModel) -> None:
        super().__init__(name, table_model)
        self._needed: list[int] = []  # by the row header, then by each column
        self._key: object = None
        self.setMinimumHeight(theme.px(52))
        self.setStyleSheet(STYLE)
        self.horizontalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(theme.px(20))
        self.verticalHeader().setFixedWidth(0)  # until it is widened
        self.verticalHeader().show()
        self.verticalScrollBar().valueChanged.connect(self._widen)

    @property
    def wanted_width(self) -> int:
        """For the columns that are read together, without a tail of many inputs."""
        return sum(self._needed[:5] if self._needed[6:] else self._needed) + 12

    def set_type_size(self, pixels: int) -> None:
        for part in (self, self.horizontalHeader(), self.verticalHeader()):
            for widget in (part, part.viewport()):  # under a style sheet, fonts are not inherited
                widget.setFont(theme.font(pixels / theme.scale))
        self._needed = [0] * len(self._needed)
        self._widen()

    def display(self, update: Update) -> None:
        self.table_model.display(update)
        if (key := (update.dataset, update.state.function)) != self._key:
            self._key = key
            self._needed = [0] * (1 + min(self.table_model.shape[1], MEASURED_COLUMNS))
        self._widen()
        for part in (self, self.horizontalHeader(), self.verticalHeader()):
            part.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._widen()

    def _widen(self) -> None:
        if not self._needed:
            return
        table_model, first = self.table_model, max(self.rowAt(0), 0)
        rows = range(first, min(first + self.height() // theme.px(20), table_model.shape[0]))
        columns = [[table_model.row_header(row) for row in rows]] + [
            [table_model.column_header(column), *(table_model.cell(row, column) for row in rows)]
            for column in range(min(table_model.shape[1], MEASURED_COLUMNS))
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


class ParameterTable(StepTable):
    typed = Signal(int, float)  # an index into θ, and its new value
    editing = Signal()

    def __init__(self, name: str, table_model: StepTableModel) -> None:
        super().__init__(name, table_model)
        self.setItemDelegate(_ParameterDelegate(self))
        self.clicked.connect(self._open)
        self._submitted = 0, ""

    def submit(self, row: int, editor: NumberEdit) -> None:
        with suppress(ValueError):  # the editor says what is wrong with it
            self._submitted = row, editor.text()
            self.typed.emit(row, editor.parse(editor.text()))

    def refuse(self, error: BaseException) -> None:
        """Open the cell again, with what was typed into it."""
        row, text = self._submitted
        index = self.table_model.index(row, 0)
        self._open(index)
        if isinstance(editor := self.indexWidget(index), NumberEdit):
            editor.refuse(error, text)

    def _open(self, index: QModelIndex) -> None:
        if index.column() == 0 and self.state() != self.State.EditingState:
            self.edit(index)


class _ParameterDelegate(QStyledItemDelegate):
    def __init__(self, table: ParameterTable) -> None:
        super().__init__(table)
        self._table = table

    def createEditor(self, parent: QWidget, option: Any, index: Index) -> QWidget:
        self._table.editing.emit()
        editor = NumberEdit("θ", tr("Type a value, and press Enter"))
        editor.setParent(parent)
        editor.setAlignment(RIGHT)
        editor.setStyleSheet("QLineEdit { padding: 0; border-radius: 2px; }")
        return editor

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        """On Enter the editor gives up the keyboard, which commits it. Qt would do so again."""
        enter = isinstance(event, QKeyEvent) and event.key() in ENTER
        return not enter and super().eventFilter(editor, event)

    def setEditorData(self, editor: Any, index: Index) -> None:
        editor.display(index.data(Role.EditRole))
        editor.setProperty("before", editor.text())

    def setModelData(self, editor: Any, model: Any, index: Index) -> None:
        if editor.text() != editor.property("before") and not editor.refusal:
            self._table.submit(index.row(), editor)
