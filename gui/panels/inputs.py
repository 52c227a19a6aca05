"""The list of columns to predict from."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QListWidget, QListWidgetItem, QWidget

from engine.data.dataset import Dataset
from engine.data.roles import why_unused
from engine.session import data_edits
from engine.text import tr
from gui.link import Link
from gui.widgets.controls import describe, filter_box, icon_button, on_keys, tip
from gui.widgets.layout import column, frame, row

SHOWN = 6
POSITION = Qt.ItemDataRole.UserRole


class InputList(QWidget):
    """A click ticks a column, and a click with Shift all of them since the last."""

    def __init__(self, link: Link) -> None:
        super().__init__()
        self._link = link
        self._last = 0
        self._shown: object = None
        hint = tr("The columns that the function is given. Shift-click ticks a whole range.")
        describe(self, tr("From"), hint)
        self.list = describe(QListWidget(), tr("From"), hint)
        self.list.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setUniformItemSizes(True)
        self.list.setMinimumWidth(64)
        self.list.itemClicked.connect(self._toggle)
        on_keys(self.list, [Qt.Key.Key_Space], self._toggle_current)
        self.filter = filter_box()
        self.filter.textChanged.connect(self._apply_filter)
        wide = icon_button(
            "table", tr("Choose in the table"), lambda: link.view_wanted.emit("table")
        )
        self._tools = frame(row(self.filter, wide, gap=4))
        self.setLayout(column(self._tools, self.list, gap=4))

    def display(self, dataset: Dataset) -> None:
        table, settings = dataset.table, dataset.settings
        if (table, settings.targets) != self._shown:
            self._shown = table, settings.targets
            self._fill(dataset)
        chosen = set(settings.inputs)
        count = tr("{chosen:,} of {all:,}", chosen=len(chosen), all=self.list.count())
        self.filter.setPlaceholderText(f"{tr('Filter')} ({count})")
        for item in self._items():
            ticked = item.data(POSITION) in chosen
            item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)

    def _fill(self, dataset: Dataset) -> None:
        table = dataset.table
        self.list.clear()
        self.filter.clear()
        for i, one in enumerate(table.columns):
            if i not in dataset.settings.targets and one.kind != "empty":
                item = QListWidgetItem(table.title(i), self.list)
                item.setData(POSITION, i)
                item.setFlags(Qt.ItemFlag.ItemIsEnabled)
                item.setCheckState(Qt.CheckState.Unchecked)
                reason = why_unused(one) if table.rows else None
                item.setToolTip(tip(f"{table.title(i)}: {reason}" if reason else table.title(i)))
        count = self.list.count()
        rows = count if count <= SHOWN else SHOWN - 1.5
        self.list.setFixedHeight(int(max(rows, 1) * max(self.list.sizeHintForRow(0), 20)) + 4)
        self._tools.setVisible(count > SHOWN)

    def _items(self) -> list[QListWidgetItem]:
        return [self.list.item(i) for i in range(self.list.count())]

    def _apply_filter(self, text: str) -> None:
        for item in self._items():
            item.setHidden(text.casefold() not in item.text().casefold())

    def _toggle_current(self) -> None:
        self._toggle(self.list.currentItem() or self.list.item(0))

    def _toggle(self, item: QListWidgetItem) -> None:
        index = self.list.row(item)
        ranged = QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier
        first, last = sorted((self._last if ranged else index, index))
        self._last = index
        items = [one for one in self._items()[first : last + 1] if not one.isHidden()]
        wanted = item.checkState() != Qt.CheckState.Checked
        self._link.do(
            data_edits.choose_inputs, [one.data(POSITION) for one in items], wanted=wanted
        )
