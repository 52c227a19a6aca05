"""The list of all copies of unsaved work, to open or to remove."""

from collections.abc import Callable

from PySide6.QtCore import QDateTime, QLocale, QSize
from PySide6.QtWidgets import QWidget

from engine.storage.files import remove_file
from engine.storage.recovery import Recovery, RecoveryCopy
from engine.text import tr
from gui.controller import SessionController
from gui.dialogs.base import Dialog, ask
from gui.widgets.controls import button
from gui.widgets.item_table import ColumnSpec, ItemTable, TableCell, TableItem
from gui.widgets.layout import card, column, label


class RecoveryDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        controller: SessionController,
        recovery: Recovery,
        recover: Callable[[RecoveryCopy], object],
    ) -> None:
        super().__init__(parent, controller, tr("Unsaved work"), QSize(620, 420))
        self._recovery, self._recover = recovery, recover
        self.table = ItemTable(tr("Unsaved work"))
        self.remove = button(tr("Remove…"), tr("Delete the selected copies"), self._ask_to_remove)
        self.restore = button(
            tr("Open"),
            tr("Go on with this work"),
            lambda: self._open(self.table.keys[0]),
            "primary",
        )
        self.table.opened.connect(self._open)
        self.table.chosen.connect(self._enable)
        remark = label(tr("A copy stays until you save its work or remove it."), "muted", wrap=True)
        footer = self.footer(remark, self.remove, self.restore)
        self.setLayout(column(card(self.table), footer, gap=12, margin=16))
        self._fill()

    def _fill(self) -> None:
        headings = [
            ColumnSpec(tr("Data")),
            ColumnSpec(tr("Last changed"), width=150, largest_first=True),
            ColumnSpec(tr("Size"), right=True, width=90, largest_first=True),
        ]
        self.table.display(headings, [_item(copy) for copy in self._recovery.copies()])
        self._enable()

    def _enable(self) -> None:
        self.restore.setEnabled(len(self.table.keys) == 1)
        self.remove.setEnabled(bool(self.table.keys))

    def _open(self, copy: RecoveryCopy) -> None:
        self.accept()
        self._recover(copy)

    def _ask_to_remove(self) -> None:
        copies = self.table.keys

        def remove() -> None:
            for copy in copies:
                remove_file(copy.path)
            self._fill()

        text = tr("Remove {count:copy|copies} of unsaved work for good?", count=len(copies))
        ask(self, text, {tr("Remove"): remove})


def time_of(copy: RecoveryCopy) -> str:
    moment = QDateTime.fromSecsSinceEpoch(int(copy.saved))
    return QLocale().toString(moment, QLocale.FormatType.ShortFormat)


def _item(copy: RecoveryCopy) -> TableItem:
    size = QLocale().formattedDataSize(copy.size, 1, QLocale.DataSizeFormat.DataSizeSIFormat)
    cells = (copy.title, copy.title), (time_of(copy), copy.saved), (size, copy.size)
    return TableItem(copy, [TableCell(*cell) for cell in cells])
