"""The table by its rows: their cells, and which of them train."""

from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtGui import QColor

from engine.arrays import Rows
from engine.data.dataset import Dataset
from engine.data.table import Column, Table
from engine.session import data_edits
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui import theme
from gui.controller import SessionController
from gui.widgets.controls import DELETE, ComboBox, button, on_keys, tooltip
from gui.widgets.layout import ElidedLabel, column, frame, row
from gui.widgets.snapshot_widget import SnapshotWidget
from gui.widgets.tables import ColumnsModel, ColumnsTable, Role

TRAINING, HELD, EXCLUDED, UNUSABLE = range(4)


class RowsPage(SnapshotWidget):
    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self._table_model = _RowsModel()
        self._table: Table | None = None
        self._uses: Rows = np.empty(0, int)
        self.cells = ColumnsTable(tr("Rows"), self._table_model)
        self.cells.selectionModel().selectionChanged.connect(self._update_buttons)
        self.which = ComboBox(tr("Rows shown"), tr("Show only the rows with one use"))
        self.which.chosen.connect(self.refresh)
        self.count_label = ElidedLabel(theme.colors.muted, size=12, right=True)
        self.strip = frame(row(self.which, self.count_label))
        self.selection = ElidedLabel(theme.colors.muted, size=12)
        self.leave_out = button(
            tr("Leave out"),
            tr("Neither train nor score on the selected rows (Delete). The file is not changed."),
            lambda: self._exclude(True),
        )
        self.bring_back = button(
            tr("Bring back"), tr("Use the selected rows again"), lambda: self._exclude(False)
        )
        on_keys(self.cells, DELETE, self.leave_out.click)
        buttons = row(self.selection, self.leave_out, self.bring_back, gap=4)
        self.setLayout(column(self.cells, buttons, gap=6))
        self._names = tr("Training"), tr("Held out"), tr("Left out"), tr("Not usable")
        self.which.set_options([(None, tr("All rows")), *enumerate(self._names)])

    def cache_key(self, snapshot: Snapshot) -> object:
        return snapshot.dataset, self.which.value

    def applies(self, snapshot: Snapshot) -> bool:
        return snapshot.has_data

    def prepare(self, snapshot: Snapshot) -> None:
        table, table_model, wanted = snapshot.dataset.table, self._table_model, self.which.value
        self._uses = uses = _uses(snapshot.dataset)
        titled = [
            replace(one, name=table.title(i)) if table.occurrences[i] else one
            for i, one in enumerate(table.columns)
        ]
        table_model.columns = [Column(tr("Use"), "category", 1.0 * uses, self._names), *titled]
        table_model.lines = table.lines
        table_model.rows = (
            np.arange(table.rows) if wanted is None else np.flatnonzero(uses == wanted)
        )
        if table is self._table:
            table_model.refresh(len(table_model.rows), len(table_model.columns))
        else:
            self._table = table
            table_model.reshape(len(table_model.rows), len(table_model.columns))
            self.cells.fit_columns()
        widest = max(map(self.cells.fontMetrics().horizontalAdvance, self._names))
        self.cells.setColumnWidth(0, widest + 22)
        train, held, *out = np.bincount(uses, minlength=4).tolist()
        text = tr(
            "{train:,} training, {held:,} held out, {out:,} left out",
            train=train,
            held=held,
            out=sum(out),
        )
        self.count_label.display(text)
        self._update_buttons()

    def go_to(self, row: int) -> None:
        self.which.display(None)
        self.refresh()
        self.cells.setFocus()
        self.cells.selectRow(row)
        self.cells.scrollTo(
            self._table_model.index(row, 0), ColumnsTable.ScrollHint.PositionAtCenter
        )

    def _selected(self, *uses: int) -> Rows:
        rows = self._table_model.rows[self.cells.selected()[0]]
        return rows[np.isin(self._uses[rows], uses)]

    def _update_buttons(self) -> None:
        count = len(self.cells.selected()[0])
        self.leave_out.setEnabled(len(self._selected(TRAINING, HELD)) > 0)
        self.bring_back.setEnabled(len(self._selected(EXCLUDED)) > 0)
        self.selection.display(
            tr("{count:,} selected", count=count) if count else tr("Select rows")
        )

    def _exclude(self, excluded: bool) -> None:
        rows = self._selected(TRAINING, HELD) if excluded else self._selected(EXCLUDED)
        self.controller.do(data_edits.exclude_rows, rows, excluded=excluded)


class _RowsModel(ColumnsModel):
    """Some of the rows. The first column holds each one's use."""

    rows: Rows = np.empty(0, int)

    def cell(self, row: int, column: int) -> dict[int, Any]:
        row, colors = int(self.rows[row]), theme.colors
        cell, use = super().cell(row, column), int(self.columns[0].values[row])
        if use >= EXCLUDED:
            cell[Role.ForegroundRole] = QColor(colors.faint if column else colors.muted)
        elif not column:
            cell[Role.ForegroundRole] = QColor(colors.held if use == HELD else colors.train)
        if use == UNUSABLE and not column:
            why = tr(
                "This row lacks a target, or the date or the previous rows that a series needs."
            )
            cell[Role.ToolTipRole] = tooltip(why)
        return cell

    def row_header(self, row: int) -> dict[int, Any]:
        return super().row_header(int(self.rows[row]))

    def clipboard_text(self, row: int, column: int) -> str:
        return super().clipboard_text(int(self.rows[row]), column)


def _uses(dataset: Dataset) -> Rows:
    uses = np.full(dataset.table.rows, UNUSABLE)
    uses[list(dataset.settings.excluded + dataset.settings.outliers)] = EXCLUDED
    uses[dataset.train], uses[dataset.held] = TRAINING, HELD
    return uses
