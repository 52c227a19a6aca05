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
from gui.widgets.cells import LEFT, RIGHT, Grid, Index, Role, Sheet
from gui.widgets.controls import tip
from gui.widgets.layout import draw_text


@dataclass(frozen=True)
class Heading:
    title: str
    hint: str = ""
    right: bool = False
    width: int = 0  # 0 takes a share of what the others leave
    largest_first: bool = False  # at the first click


@dataclass(frozen=True)
class Cell:
    text: str = ""
    order: float | str | None = None  # what it sorts by; None comes last either way
    hint: str = ""
    color: str = ""
    bold: bool = False
    dot: str = ""  # the colour of a mark before the text
    share: float | None = None  # the length of a bar before the text, from 0 to 1
    bars: Array | None = field(default=None, compare=False)  # a histogram in place of the text


@dataclass(frozen=True)
class Item:
    key: Any
    cells: Sequence[Cell]
    group: int = 0  # sorting never mixes groups


class Listing(Grid):
    """The selection follows its items through sorting and through new contents."""

    opened = Signal(object)  # an item's key, on a double click or Enter
    chosen = Signal()  # the selection has changed
    sheet: "_Items"

    def __init__(self, name: str, *, sortable: bool = True, numbered: bool = False) -> None:
        super().__init__(name, _Items())
        self._items: Sequence[Item] = ()
        self._sorting: tuple[str, bool] | None = None  # a heading's title, and whether reversed
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setItemDelegate(_Charts(self))
        self.verticalHeader().setVisible(numbered)
        self.horizontalHeader().setSectionsClickable(sortable)
        self.horizontalHeader().sectionClicked.connect(self.sort_by)
        self.selectionModel().selectionChanged.connect(lambda: self.chosen.emit())
        self.doubleClicked.connect(lambda index: self.opened.emit(self.items[index.row()].key))

    @property
    def items(self) -> Sequence[Item]:
        """As they are shown, from the top."""
        return self.sheet.items

    @property
    def keys(self) -> list[Any]:
        """Of the selected items."""
        return [self.items[row].key for row in self.selected()[0]]

    def display(self, headings: Sequence[Heading], items: Sequence[Item]) -> None:
        sheet, selected, self._items = self.sheet, set(self.keys), items
        before, shown = (sheet.headings, sheet.shape), [item.key for item in self.items]
        sheet.headings, sheet.sorting, sheet.items = headings, self._sorting, self._sorted(headings)
        sheet.renew(len(items), len(headings))
        if before != (headings, sheet.shape):
            self._size_columns()
        if shown != [item.key for item in self.items]:
            self.select(selected)

    def show_rows(self, count: int) -> None:
        """Be just tall enough for so many."""
        heights = self.horizontalHeader().sizeHint().height(), self.fontMetrics().height() + 9
        self.horizontalHeader().setFixedHeight(max(heights))
        self.setFixedHeight(max(heights) + count * self.verticalHeader().defaultSectionSize() + 4)

    def select(self, keys: set[Any]) -> None:
        chosen = np.array([0, *(item.key in keys for item in self.items), 0])
        selection, last = QItemSelection(), self.sheet.shape[1] - 1
        for top, end in np.flatnonzero(np.diff(chosen)).reshape(-1, 2).tolist():
            selection.select(self.sheet.index(top, 0), self.sheet.index(end - 1, last))
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def sort_by(self, column: int) -> None:
        """One way, then the other, then back to the original order."""
        heading = self.sheet.headings[column]
        first = heading.title, heading.largest_first
        second = heading.title, not heading.largest_first
        if self._sorting == first:
            self._sorting = second
        else:
            self._sorting = None if self._sorting == second else first
        self.display(self.sheet.headings, self._items)
        self.scrollToTop()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        digit = event.key() - Qt.Key.Key_1
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.keys:
            self.opened.emit(self.keys[0])
        elif (
            0 <= digit < min(9, self.sheet.shape[1]) and self.horizontalHeader().sectionsClickable()
        ):
            self.sort_by(digit)
        else:
            super().keyPressEvent(event)

    def _sorted(self, headings: Sequence[Heading]) -> list[Item]:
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
        for column, heading in enumerate(self.sheet.headings):
            header.setSectionResizeMode(column, modes.Fixed if heading.width else modes.Stretch)
            if heading.width:
                least = self.fontMetrics().horizontalAdvance(heading.title + arrow) + 18
                self.setColumnWidth(column, max(theme.px(heading.width), least))


class _Items(Sheet):
    headings: Sequence[Heading] = ()
    items: Sequence[Item] = ()
    sorting: tuple[str, bool] | None = None

    def at(self, row: int, column: int) -> Cell:
        return self.items[row].cells[column]

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        """For screen readers and tooltips. The cells are painted by `_Charts`."""
        wanted = role in (Role.AccessibleTextRole, Role.ToolTipRole)
        return super().data(index, role) if wanted else None

    def cell(self, row: int, column: int) -> dict[int, Any]:
        cell = self.at(row, column)
        hint = cell.hint or cell.text
        return {
            Role.DisplayRole: cell.text,
            Role.AccessibleTextRole: cell.text,
            Role.ToolTipRole: tip(hint) if hint else None,
        }

    def heading(self, column: int) -> dict[int, Any]:
        heading = self.headings[column]
        arrow = ""
        if self.sorting and self.sorting[0] == heading.title:
            arrow = " ↓" if self.sorting[1] else " ↑"
        return {
            Role.DisplayRole: heading.title + arrow,
            Role.ToolTipRole: tip(heading.hint or heading.title),
            Role.TextAlignmentRole: RIGHT if heading.right else LEFT,
        }

    def margin(self, row: int) -> dict[int, Any]:
        return {Role.DisplayRole: str(row + 1)}


class _Charts(QStyledItemDelegate):
    """Paints a cell in one call, where Qt would ask the model for each of its roles in turn."""

    def __init__(self, listing: Listing) -> None:
        super().__init__(listing)
        self._sheet = listing.sheet
        self._fonts = theme.font(12), theme.font(12, bold=True)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, column, colors, items = index.row(), index.column(), theme.colors, self._sheet.items
        cell, box = self._sheet.at(row, column), QRectF(option.rect)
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
        right = self._sheet.headings[column].right or cell.share is not None
        side = Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft
        draw_text(painter, box.toRect(), cell.text, cell.color or colors.ink, side)


def _paint_histogram(painter: QPainter, box: QRectF, counts: Array, color: str) -> None:
    step, room = min(box.width() // max(len(counts), 1), theme.px(14)), box.height() - 8
    for i, count in enumerate(counts.tolist()):
        height = np.ceil(room * count / counts.max())
        bar = QRectF(box.left() + i * step, box.bottom() - 4 - height, step - 1, height)
        painter.fillRect(bar, theme.faded(color, 0.75))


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
