"""The rows, each marked with its use, and the buttons that leave them out and bring them back."""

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
from gui.link import Link
from gui.widgets.cells import Cells, ColumnSheet, Role
from gui.widgets.controls import DELETE, Choice, button, on_keys, tip
from gui.widgets.layout import Readout, column, frame, row
from gui.widgets.live import Live

TRAINING, HELD, EXCLUDED, UNUSABLE = range(4)


class RowsPage(Live):
    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self._sheet = _MarkedRows()
        self._table: Table | None = None
        self._uses: Rows = np.empty(0, int)
        self.cells = Cells(tr("Rows"), self._sheet)
        self.cells.selectionModel().selectionChanged.connect(self._offer)
        self.which = Choice(tr("Rows shown"), tr("Show only the rows with one use"))
        self.which.chosen.connect(self.refresh)
        self.tally = Readout(theme.colors.muted, size=12, right=True)
        self.strip = frame(row(self.which, self.tally))
        self.selection = Readout(theme.colors.muted, size=12)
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
        self.which.offer([(None, tr("All rows")), *enumerate(self._names)])

    def subject(self, snapshot: Snapshot) -> object:
        return snapshot.dataset, self.which.value

    def applies(self, snapshot: Snapshot) -> bool:
        return snapshot.has_data

    def prepare(self, snapshot: Snapshot) -> None:
        table, sheet, wanted = snapshot.dataset.table, self._sheet, self.which.value
        self._uses = uses = _uses(snapshot.dataset)
        titled = [
            replace(one, name=table.title(i)) if table.occurrences[i] else one
            for i, one in enumerate(table.columns)
        ]
        sheet.columns = [Column(tr("Use"), "category", 1.0 * uses, self._names), *titled]
        sheet.lines = table.lines
        sheet.rows = np.arange(table.rows) if wanted is None else np.flatnonzero(uses == wanted)
        if table is self._table:
            sheet.renew(len(sheet.rows), len(sheet.columns))
        else:
            self._table = table
            sheet.reshape(len(sheet.rows), len(sheet.columns))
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
        self.tally.display(text)
        self._offer()

    def go_to(self, row: int) -> None:
        self.which.display(None)
        self.refresh()
        self.cells.setFocus()
        self.cells.selectRow(row)
        self.cells.scrollTo(self._sheet.index(row, 0), Cells.ScrollHint.PositionAtCenter)

    def _selected(self, *uses: int) -> Rows:
        rows = self._sheet.rows[self.cells.selected()[0]]
        return rows[np.isin(self._uses[rows], uses)]

    def _offer(self) -> None:
        count = len(self.cells.selected()[0])
        self.leave_out.setEnabled(len(self._selected(TRAINING, HELD)) > 0)
        self.bring_back.setEnabled(len(self._selected(EXCLUDED)) > 0)
        self.selection.display(
            tr("{count:,} selected", count=count) if count else tr("Select rows")
        )

    def _exclude(self, excluded: bool) -> None:
        rows = self._selected(TRAINING, HELD) if excluded else self._selected(EXCLUDED)
        self.link.do(data_edits.exclude_rows, rows, excluded=excluded)


class _MarkedRows(ColumnSheet):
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
            cell[Role.ToolTipRole] = tip(why)
        return cell

    def margin(self, row: int) -> dict[int, Any]:
        return super().margin(int(self.rows[row]))

    def copied(self, row: int, column: int) -> str:
        return super().copied(int(self.rows[row]), column)


def _uses(dataset: Dataset) -> Rows:
    uses = np.full(dataset.table.rows, UNUSABLE)
    uses[list(dataset.settings.excluded)] = EXCLUDED
    uses[dataset.train], uses[dataset.held] = TRAINING, HELD
    return uses
