"""A list to tick the columns that are copied to the output."""

from collections.abc import Collection
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from engine.data.table import Table
from engine.text import tr
from gui.widgets.controls import button, describe
from gui.widgets.layout import column, label, row

TICKED, CLEAR = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class KeptColumns(QWidget):
    chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._items: list[QListWidgetItem] = []
        name = tr("Columns to keep")
        self.list = describe(QListWidget(), name, tr("They are written before the predictions"))
        self.list.itemChanged.connect(self.chosen)
        self.all = button(tr("All"), tr("Keep every column"), partial(self._tick_all, True))
        self.none = button(tr("None"), tr("Keep no column"), partial(self._tick_all, False))
        top = row(label(name, "muted"), None, self.all, self.none, gap=4)
        self.setLayout(column(top, self.list, gap=4))

    @property
    def positions(self) -> list[int]:
        return [i for i, item in enumerate(self._items) if item.checkState() == TICKED]

    def offer(self, table: Table) -> None:
        """The ticks stay for another file with the same columns."""
        titles = [table.title(i) for i in range(len(table.columns))]
        if titles != [item.text() for item in self._items]:
            self.list.clear()
            self._items = [QListWidgetItem(title, self.list) for title in titles]
            self.display(range(len(titles)))

    def display(self, positions: Collection[int]) -> None:
        with QSignalBlocker(self.list):
            for position, item in enumerate(self._items):
                item.setCheckState(TICKED if position in positions else CLEAR)

    def _tick_all(self, ticked: bool) -> None:
        self.display(range(len(self._items)) if ticked else ())
        self.chosen.emit()
