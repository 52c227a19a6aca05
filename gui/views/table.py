"""The table view: the data by its columns or by its rows, and what each is used for."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QButtonGroup, QToolButton

from engine.analysis.columns import ColumnSummary, column_summaries
from engine.arrays import Rows
from engine.data.dataset import Dataset
from engine.data.roles import why_unused
from engine.data.table import Column, Table, spell
from engine.session import data_edits
from engine.session.snapshot import Snapshot
from engine.text import number, tr
from gui import theme
from gui.controller import SessionController
from gui.views.base import View
from gui.widgets.controls import DELETE, ComboBox, button, describe, filter_box, on_keys, tooltip
from gui.widgets.item_table import ColumnSpec, ItemTable, TableCell, TableItem
from gui.widgets.layout import ElidedLabel, column, frame, row, stacked
from gui.widgets.snapshot_widget import SnapshotWidget
from gui.widgets.tables import KINDS, ColumnsModel, ColumnsTable, Role

TRAINING, HELD, EXCLUDED, UNUSABLE = range(4)


class TableView(View):
    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self.columns, self.rows = ColumnsPage(controller), RowsPage(controller)
        self.switches = QButtonGroup(self)
        self._stack = stacked(self.columns, self.rows)
        strip = row(gap=2)
        for index, (name, hint) in enumerate(
            [
                (tr("Columns"), tr("Choose what to predict, and from what")),
                (tr("Rows"), tr("See the cells, and leave rows out")),
            ]
        ):
            switch = describe(QToolButton(), name, hint)
            switch.setText(name)
            switch.setCheckable(True)
            self.switches.addButton(switch, index)
            strip.addWidget(switch)
        strip.addSpacing(8)
        strip.addWidget(self.columns.strip, 1)
        strip.addWidget(self.rows.strip, 1)
        self.set_content(column(strip, self._stack, gap=4))
        self.switches.idClicked.connect(self._show_page)
        controller.row_requested.connect(self._show_row)
        self._show_page(0)

    def _show_page(self, index: int) -> None:
        self.switches.button(index).setChecked(True)
        self._stack.setCurrentIndex(index)
        self.columns.strip.setVisible(index == 0)
        self.rows.strip.setVisible(index == 1)

    def _show_row(self, row: int) -> None:
        self._show_page(1)
        self.rows.go_to(row)


class ColumnsPage(SnapshotWidget):
    threaded = True

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self._items: list[TableItem] = []
        self._measured: Dataset | None = None
        self._table = controller.snapshot.dataset.table
        self.list = ItemTable(tr("Columns"), numbered=True)
        self.list.chosen.connect(self._update_buttons)
        self.filter = filter_box()
        self.filter.setMaximumWidth(theme.px(180))
        self.filter.textChanged.connect(self._show)
        self.filter.returnPressed.connect(self._select_matches)
        self.count_label = ElidedLabel(theme.colors.muted, size=12, right=True)
        self.strip = frame(row(self.filter, self.count_label))
        self.selection = ElidedLabel(theme.colors.muted, size=12)
        self.target = button(
            tr("Target"),
            tr("Predict the selected columns. Several numbers can be predicted together."),
            partial(self._edit, data_edits.choose_targets),
        )
        self.input = button(
            tr("Input"),
            tr("Add the selected columns to the inputs"),
            partial(self._edit, data_edits.use_as_inputs),
        )
        self.only = button(
            tr("Only these inputs"),
            tr("Predict from the selected columns and no others"),
            partial(self._edit, data_edits.use_as_inputs, only=True),
        )
        self.unused = button(
            tr("Unused"),
            tr("Keep the selected columns from the model"),
            partial(self._edit, data_edits.leave_unused),
        )
        self.category = button(
            tr("Category"),
            tr("Read these numbers as labels without an order, such as the number of a machine"),
            lambda: self._edit(data_edits.treat_as_categories, wanted=self.category.isChecked()),
        )
        self.category.setCheckable(True)
        self._roles = self.target, self.input, self.only, self.unused
        self.setLayout(
            column(self.list, row(self.selection, *self._roles, self.category, gap=4), gap=6)
        )

    def cache_key(self, snapshot: Snapshot) -> object:
        return snapshot.dataset

    def applies(self, snapshot: Snapshot) -> bool:
        return snapshot.has_data

    def prepare(self, snapshot: Snapshot) -> None:
        settings, table = snapshot.dataset.settings, snapshot.dataset.table
        if table is not self._table:
            self._table, self._items = table, []
            self.filter.clear()
            self._show()
        text = tr(
            "{inputs:input|inputs}, {targets:target|targets}",
            inputs=len(settings.inputs),
            targets=len(settings.targets),
        )
        self.count_label.display(text)

    def compute(self, snapshot: Snapshot) -> Callable[[], list[TableItem]] | None:
        dataset = snapshot.dataset
        if dataset is self._measured:
            self._update_buttons()
            return None
        self._measured = dataset
        return lambda: [_item(dataset, *one) for one in enumerate(column_summaries(dataset))]

    def draw(self, items: list[TableItem]) -> None:
        self._items = items
        self._show()

    def _show(self) -> None:
        wanted = self.filter.text().casefold()
        matching = [item for item in self._items if wanted in str(item.cells[0].order)]
        self.list.display(_headings(), matching)
        self._update_buttons()

    def _select_matches(self) -> None:
        self.list.setFocus()
        self.list.selectAll()

    def _update_buttons(self) -> None:
        """Enable the buttons that apply to the selection."""
        dataset, chosen = self.snapshot.dataset, self.list.keys
        numbers = [i for i in chosen if dataset.table.columns[i].kind == "number"]
        for one in self._roles:
            one.setEnabled(bool(chosen))
        self.category.setEnabled(bool(numbers))
        self.category.setChecked(bool(numbers) and all(_is_category(dataset, i) for i in numbers))
        self.selection.display(
            tr("{count:,} selected", count=len(chosen)) if chosen else tr("Select columns"),
            tr("Shift selects a range, and Ctrl adds one. A heading, or its number key, sorts."),
        )

    def _edit(self, edit: Callable[..., None], **options: Any) -> None:
        self.controller.do(edit, tuple(sorted(self.list.keys)), **options)


def _headings() -> list[ColumnSpec]:
    relation = tr(
        "How much the column alone says about the target on the training rows, from 0 to 1. "
        "For a straight line it is the correlation. Click to put the strongest first."
    )
    sampled = "\n" + tr("On a large table it is estimated from a sample of the rows.")
    return [
        ColumnSpec(tr("Name")),
        ColumnSpec(tr("Kind"), width=72),
        ColumnSpec(
            tr("Role"), tr("Whether the column is predicted, predicted from, or neither"), width=72
        ),
        ColumnSpec(tr("Missing"), tr("Cells without a value"), True, 64, largest_first=True),
        ColumnSpec(tr("Values"), tr("How the values are spread") + sampled, width=82),
        ColumnSpec(tr("Relation"), relation + sampled, width=98, largest_first=True),
    ]


def _item(dataset: Dataset, position: int, summary: ColumnSummary) -> TableItem:
    source, colors = dataset.table.columns[position], theme.colors
    name, role = dataset.table.title(position), _role(dataset, position)
    reason = None if role.dot else why_unused(source)
    # A row counter can seem strongly related in a sorted file, and must not be among the best.
    strength = None if reason else summary.relation
    kind = str(KINDS["category" if _is_category(dataset, position) else source.kind])
    title = tr("{name}: {reason}", name=name, reason=reason) if reason else name
    gaps = colors.negative if summary.missing else colors.faint
    cells = [
        TableCell(title, name.casefold(), color="" if role.dot else colors.muted, bold=role.bold),
        TableCell(kind, kind, color=colors.muted),
        role,
        TableCell(f"{summary.missing:,}", summary.missing, color=gaps),
        TableCell(_extent(source, summary), color=role.dot or colors.faint, bars=summary.bars),
        TableCell() if strength is None else TableCell(f"{strength:.2f}", strength, share=strength),
    ]
    return TableItem(position, cells)


def _role(dataset: Dataset, position: int) -> TableCell:
    settings, colors = dataset.settings, theme.colors
    if position in settings.targets:
        return TableCell(tr("Target"), 0, bold=True, dot=colors.accent)
    if position in settings.inputs:
        return TableCell(tr("Input"), 1, dot=colors.train)
    return TableCell(tr("Unused"), 2, color=colors.muted)


def _is_category(dataset: Dataset, position: int) -> bool:
    settings = dataset.settings
    classes = position in settings.targets and settings.task == "classification"
    return classes or position in settings.categorical


def _extent(source: Column, summary: ColumnSummary) -> str:
    if source.labels:
        return tr("{count:different value|different values}", count=len(source.labels))
    if not len(summary.bars):
        return ""
    ends = summary.low, summary.high
    low, high = (spell(end, "date") if source.kind == "date" else number(end, 6) for end in ends)
    return tr("From {low} to {high}", low=low, high=high)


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
    uses[list(dataset.settings.excluded)] = EXCLUDED
    uses[dataset.train], uses[dataset.held] = TRAINING, HELD
    return uses
