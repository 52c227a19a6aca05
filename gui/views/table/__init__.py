"""The table view: the data by its columns or by its rows, and what each is used for."""

from engine.text import tr
from gui.controller import SessionController
from gui.views.base import View
from gui.views.table.columns import ColumnsPage
from gui.views.table.rows import RowsPage
from gui.widgets.layout import PageSwitch, column, row, stacked


class TableView(View):
    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self.columns, self.rows = ColumnsPage(controller), RowsPage(controller)
        self.pages = PageSwitch(
            (tr("Columns"), tr("Choose what to predict, and from what")),
            (tr("Rows"), tr("See the cells, and leave rows out")),
        )
        self._stack = stacked(self.columns, self.rows)
        strip = row(self.pages, gap=2)
        strip.addSpacing(8)
        strip.addWidget(self.columns.strip, 1)
        strip.addWidget(self.rows.strip, 1)
        self.set_content(column(strip, self._stack, gap=4))
        self.pages.chosen.connect(self._show_page)
        controller.row_requested.connect(self._show_row)
        self._show_page(0)

    def _show_page(self, index: int) -> None:
        self.pages.display(index)
        self._stack.setCurrentIndex(index)
        self.columns.strip.setVisible(index == 0)
        self.rows.strip.setVisible(index == 1)

    def _show_row(self, row: int) -> None:
        self._show_page(1)
        self.rows.go_to(row)
