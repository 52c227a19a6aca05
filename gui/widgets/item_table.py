"""Tables whose rows are things to choose and to sort, with small charts in their cells."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from PySide6.QtCore import QItemSelection, QItemSelectionModel, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from engine.arrays import Array
from gui import theme
from gui.widgets.controls import ENTER, tooltip
from gui.widgets.layout import LEFT, RIGHT, draw_text
from gui.widgets.tables import GridView, Index, Role, TableModel


@dataclass(frozen=True)
class ColumnSpec:
    title: str
    hint: str = ""
    right: bool = False
    width: int = 0  # 0 takes a share of what the others leave
    largest_first: bool = False  # at the first click


@dataclass(frozen=True)
class TableCell:
    text: str = ""
    order: float | str | None = None  # what it sorts by; None comes last either way
    hint: str = ""
    color: str = ""
    bold: bool = False
    dot: str = ""  # the colour of a mark before the text
    share: float | None = None  # the length of a bar before the text, from 0 to 1
    bars: Array | None = field(default=None, compare=False)  # a histogram in place of the text


@dataclass(frozen=True)
class TableItem:
    key: Any
    cells: Sequence[TableCell]
    group: int = 0  # sorting never mixes groups


class ItemTable(GridView):
    """The selection follows its items through sorting and through new contents."""

    opened = Signal(object)  # an item's key, on a double click or Enter
    chosen = Signal()  # the selection has changed
    table_model: "_ItemTableModel"

    def __init__(self, name: str, *, sortable: bool = True, numbered: bool = False) -> None:
        super().__init__(name, _ItemTableModel())
        self._items: Sequence[TableItem] = ()
        self._sorting: tuple[str, bool] | None = None  # a heading's title, and whether reversed
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setItemDelegate(_CellDelegate(self))
        self.verticalHeader().setVisible(numbered)
        self.horizontalHeader().setSectionsClickable(sortable)
        self.horizontalHeader().sectionClicked.connect(self.sort_by)
        self.selectionModel().selectionChanged.connect(lambda: self.chosen.emit())
        self.doubleClicked.connect(lambda index: self.opened.emit(self.items[index.row()].key))

    @property
    def items(self) -> Sequence[TableItem]:
        """As they are shown, from the top."""
        return self.table_model.items

    @property
    def keys(self) -> list[Any]:
        """Of the selected items."""
        return [self.items[row].key for row in self.selected()[0]]

    def display(self, headings: Sequence[ColumnSpec], items: Sequence[TableItem]) -> None:
        table_model, selected, self._items = self.table_model, set(self.keys), items
        before, shown = (table_model.headings, table_model.shape), [item.key for item in self.items]
        table_model.headings, table_model.sorting = headings, self._sorting
        table_model.items = self._sorted(headings)
        table_model.refresh(len(items), len(headings))
        if before != (headings, table_model.shape):
            self._size_columns()
        if shown != [item.key for item in self.items] or before[1] != table_model.shape:
            self.select(selected)

    def show_rows(self, count: int) -> None:
        """Be just tall enough for so many."""
        heights = self.horizontalHeader().sizeHint().height(), self.fontMetrics().height() + 9
        self.horizontalHeader().setFixedHeight(max(heights))
        self.setFixedHeight(max(heights) + count * self.verticalHeader().defaultSectionSize() + 4)

    def select(self, keys: set[Any]) -> None:
        chosen = np.array([0, *(item.key in keys for item in self.items), 0])
        selection, last = QItemSelection(), self.table_model.shape[1] - 1
        for top, end in np.flatnonzero(np.diff(chosen)).reshape(-1, 2).tolist():
            selection.select(self.table_model.index(top, 0), self.table_model.index(end - 1, last))
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def sort_by(self, column: int) -> None:
        """One way, then the other, then back to the original order."""
        heading = self.table_model.headings[column]
        first = heading.title, heading.largest_first
        second = heading.title, not heading.largest_first
        if self._sorting == first:
            self._sorting = second
        else:
            self._sorting = None if self._sorting == second else first
        self.display(self.table_model.headings, self._items)
        self.scrollToTop()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        digit, sortable = event.key() - Qt.Key.Key_1, self.horizontalHeader().sectionsClickable()
        if event.key() in ENTER and self.keys:
            self.opened.emit(self.keys[0])
        elif sortable and 0 <= digit < min(9, self.table_model.shape[1]):
            self.sort_by(digit)
        else:
            super().keyPressEvent(event)

    def _sorted(self, headings: Sequence[ColumnSpec]) -> list[TableItem]:
        items, titles = list(self._items), [heading.title for heading in headings]
        if self._sorting and self._sorting[0] in titles:
            column = titles.index(self._sorting[0])
            orders: list[Any] = [item.cells[column].order for item in items]
            known = [i for i, order in enumerate(orders) if order is not None]
            known.sort(key=orders.__getitem__, reverse=self._sorting[1])
            items = [items[i] for i in known] + [i for i in items if i.cells[column].order is None]
        return sorted(items, key=lambda item: item.group)

    def _size_columns(self) -> None:
        header, modes = self.horizontalHeader(), QHeaderView.ResizeMode
        arrow = " ↓" if header.sectionsClickable() else ""
        for column, heading in enumerate(self.table_model.headings):
            header.setSectionResizeMode(column, modes.Fixed if heading.width else modes.Stretch)
            if heading.width:
                least = self.fontMetrics().horizontalAdvance(heading.title + arrow) + 18
                self.setColumnWidth(column, max(theme.px(heading.width), least))


class _ItemTableModel(TableModel):
    headings: Sequence[ColumnSpec] = ()
    items: Sequence[TableItem] = ()
    sorting: tuple[str, bool] | None = None

    def at(self, row: int, column: int) -> TableCell:
        return self.items[row].cells[column]

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        """For screen readers and tooltips. The cells are painted by `_CellDelegate`."""
        wanted = role in (Role.AccessibleTextRole, Role.ToolTipRole)
        return super().data(index, role) if wanted else None

    def cell(self, row: int, column: int) -> dict[int, Any]:
        cell = self.at(row, column)
        hint = cell.hint or cell.text
        return {
            Role.DisplayRole: cell.text,
            Role.AccessibleTextRole: cell.text,
            Role.ToolTipRole: tooltip(hint) if hint else None,
        }

    def column_header(self, column: int) -> dict[int, Any]:
        heading = self.headings[column]
        arrow = ""
        if self.sorting and self.sorting[0] == heading.title:
            arrow = " ↓" if self.sorting[1] else " ↑"
        return {
            Role.DisplayRole: heading.title + arrow,
            Role.ToolTipRole: tooltip(heading.hint or heading.title),
            Role.TextAlignmentRole: RIGHT if heading.right else LEFT,
        }

    def row_header(self, row: int) -> dict[int, Any]:
        return {Role.DisplayRole: str(row + 1)}


class _CellDelegate(QStyledItemDelegate):
    """Paints a cell in one call, where Qt would ask the model for each of its roles in turn."""

    def __init__(self, listing: ItemTable) -> None:
        super().__init__(listing)
        self._table_model = listing.table_model
        self._fonts = theme.font(12), theme.font(12, bold=True)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, column = index.row(), index.column()
        colors, items = theme.colors, self._table_model.items
        cell, box = self._table_model.at(row, column), QRectF(option.rect)
        if option.state & option.state.State_Selected:
            painter.fillRect(box, QColor(colors.tint))
        if row and items[row].group != items[row - 1].group:
            painter.fillRect(QRectF(box.left(), box.top(), box.width(), 1), QColor(colors.faint))
        box.adjust(8, 0, -8, 0)
        if cell.bars is not None:
            _paint_histogram(painter, box, cell.bars, cell.color)
            return
        if cell.share is not None:
            _paint_bar(painter, box, cell.share)
        if cell.dot:
            _paint_dot(painter, box, cell.dot)
            box.adjust(theme.px(13), 0, 0, 0)
        painter.setFont(self._fonts[cell.bold])
        right = self._table_model.headings[column].right or cell.share is not None
        side = Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft
        draw_text(painter, box.toRect(), cell.text, cell.color or colors.foreground, side)


def _paint_histogram(painter: QPainter, box: QRectF, counts: Array, color: str) -> None:
    step, room = min(box.width() // max(len(counts), 1), theme.px(14)), box.height() - 8
    for i, count in enumerate(counts.tolist()):
        height = np.ceil(room * count / counts.max())
        bar = QRectF(box.left() + i * step, box.bottom() - 4 - height, step - 1, height)
        painter.fillRect(bar, theme.with_alpha(color, 0.75))


def _paint_bar(painter: QPainter, box: QRectF, share: float) -> None:
    track = QRectF(box.left(), box.center().y() - 3, box.width() - theme.px(42), 6)
    painter.fillRect(track, QColor(theme.colors.line))
    track.setWidth(track.width() * min(max(share, 0), 1))
    painter.fillRect(track, QColor(theme.colors.accent))


def _paint_dot(painter: QPainter, box: QRectF, color: str) -> None:
    size = theme.px(8)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(color))
    painter.drawEllipse(QRectF(box.left(), box.center().y() - size / 2, size, size))
    painter.restore()
