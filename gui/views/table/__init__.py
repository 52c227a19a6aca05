"""The table view: the data by its columns or by its rows, and what each is used for."""

from PySide6.QtWidgets import QButtonGroup, QToolButton

from engine.text import tr
from gui.link import Link
from gui.views.base import View
from gui.views.table.columns import ColumnsPage
from gui.views.table.rows import RowsPage
from gui.widgets.controls import describe
from gui.widgets.layout import column, pages, row


class TableView(View):
    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self.columns, self.rows = ColumnsPage(link), RowsPage(link)
        self.switches = QButtonGroup(self)
        self._stack = pages(self.columns, self.rows)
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
        self.switches.idClicked.connect(self._turn)
        link.row_chosen.connect(self._show_row)
        self._turn(0)

    def _turn(self, index: int) -> None:
        self.switches.button(index).setChecked(True)
        self._stack.setCurrentIndex(index)
        self.columns.strip.setVisible(index == 0)
        self.rows.strip.setVisible(index == 1)

    def _show_row(self, row: int) -> None:
        self._turn(1)
        self.rows.go_to(row)
