"""The lists in the data card that choose the inputs: the table's columns, and computed ones."""

import math

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QListWidget, QListWidgetItem, QToolButton, QWidget

from engine.data.computed import ComputedInput, computed_inputs
from engine.data.dataset import Dataset
from engine.data.roles import why_unused
from engine.data.table import Table
from engine.session import data_edits
from engine.text import tr
from gui import theme
from gui.controller import SessionController
from gui.widgets.controls import describe, filter_box, icon_button, on_keys, tooltip
from gui.widgets.layout import column, frame, row

VISIBLE_INPUTS, VISIBLE_OFFER_ROWS = 6, 3
POSITION = Qt.ItemDataRole.UserRole


class TickList(QListWidget):
    """A click or Space emits `itemClicked`. The ticks then follow the session."""

    def __init__(self, name: str, hint: str) -> None:
        super().__init__()
        describe(self, name, hint)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setUniformItemSizes(True)
        self.setMinimumWidth(64)
        on_keys(self, [Qt.Key.Key_Space], self._click_current)

    @property
    def entries(self) -> list[QListWidgetItem]:
        return [self.item(i) for i in range(self.count())]

    @property
    def row_height(self) -> int:
        return max(self.sizeHintForRow(0), 20)

    def append(self, text: str, hint: str) -> QListWidgetItem:
        item = QListWidgetItem(text, self)
        item.setFlags(Qt.ItemFlag.ItemIsEnabled)
        item.setCheckState(Qt.CheckState.Unchecked)
        item.setToolTip(tooltip(hint))
        return item

    def tick(self, positions: tuple[int, ...]) -> int:
        """Returns how many are ticked."""
        chosen = set(positions)
        ticks = [item.data(POSITION) in chosen for item in self.entries]
        for item, ticked in zip(self.entries, ticks, strict=True):
            item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
        return sum(ticks)

    def _click_current(self) -> None:
        if item := self.currentItem() or self.item(0):
            self.itemClicked.emit(item)


class InputList(QWidget):
    """A click ticks a column, and a click with Shift all of them since the last."""

    def __init__(self, controller: SessionController) -> None:
        super().__init__()
        self._controller = controller
        self._last = 0
        self._shown: object = None
        hint = tr("The columns that the function is given. Shift-click ticks a whole range.")
        describe(self, tr("From"), hint)
        self.list = TickList(tr("From"), hint)
        self.list.itemClicked.connect(self._toggle)
        self.filter = filter_box()
        self.filter.textChanged.connect(self._apply_filter)
        wide = icon_button(
            "table", tr("Choose in the table"), lambda: controller.view_requested.emit("table")
        )
        self._tools = frame(row(self.filter, wide, gap=4))
        self.setLayout(column(self._tools, self.list, gap=4))

    def display(self, dataset: Dataset, elsewhere: list[ComputedInput]) -> None:
        """The columns that have their tick elsewhere are left out."""
        omitted = {*dataset.settings.targets, *(one.position for one in elsewhere)} - {None}
        if (dataset.table, omitted) != self._shown:
            self._shown = dataset.table, omitted
            self._fill(dataset.table, omitted)
        chosen = self.list.tick(dataset.settings.inputs)
        count = tr("{chosen:,} of {all:,}", chosen=chosen, all=self.list.count())
        self.filter.setPlaceholderText(f"{tr('Filter')} ({count})")

    def _fill(self, table: Table, omitted: set[int | None]) -> None:
        self.list.clear()
        self.filter.clear()
        for i, one in enumerate(table.columns):
            if i not in omitted and one.kind != "empty":
                title, reason = table.title(i), why_unused(one) if table.rows else None
                item = self.list.append(title, f"{title}: {reason}" if reason else title)
                item.setData(POSITION, i)
        count = self.list.count()
        rows = count if count <= VISIBLE_INPUTS else VISIBLE_INPUTS - 1.5
        self.list.setFixedHeight(int(max(rows, 1) * self.list.row_height) + 4)
        self._tools.setVisible(count > VISIBLE_INPUTS)

    def _apply_filter(self, text: str) -> None:
        for item in self.list.entries:
            item.setHidden(text.casefold() not in item.text().casefold())

    def _toggle(self, item: QListWidgetItem) -> None:
        index = self.list.row(item)
        ranged = QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier
        first, last = sorted((self._last if ranged else index, index))
        self._last = index
        items = [one for one in self.list.entries[first : last + 1] if not one.isHidden()]
        wanted = item.checkState() != Qt.CheckState.Checked
        self._controller.do(
            data_edits.choose_inputs, [one.data(POSITION) for one in items], wanted=wanted
        )


class ComputedInputs(TickList):
    """Squares, products and sines of the inputs. `handle` opens it, and so does one in use."""

    def __init__(self, controller: SessionController) -> None:
        hint = tr(
            "Give the function squares, products and sines of its inputs. With the right ones, a "
            "model without a hidden layer can follow a curve or enclose a class."
        )
        super().__init__(tr("Computed inputs"), hint)
        self.handle = describe(QToolButton(), tr("More inputs, such as x²"), hint, "link")
        self.handle.setFont(theme.font(12))
        self.handle.setCheckable(True)
        self._controller, self._used = controller, 0
        self.offers: list[ComputedInput] = []
        self._key: object = None  # what the offers were worked out for
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setWrapping(True)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.itemClicked.connect(self._toggle)

    def display(self, dataset: Dataset, *, wanted: bool) -> None:
        before = [one.text for one in self.offers]
        table, inputs = dataset.table, dataset.encoding.inputs if wanted else ()
        if (key := (table, [(one.key, one.kind) for one in inputs])) != self._key:
            self._key, self.offers = key, computed_inputs(table, inputs)
        if before != [one.text for one in self.offers]:
            self.clear()
            for one in self.offers:
                self.append(one.text, one.text)
        for item, one in zip(self.entries, self.offers, strict=True):
            item.setData(POSITION, one.position)
        used = self.tick(dataset.settings.inputs)
        if used and not self._used:
            self.handle.setChecked(True)
        self._used = used
        self.handle.setText(f"+{used or 'x²'}")
        self.handle.setVisible(bool(self.offers))
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def _arrange(self) -> None:
        """In as many columns as fit, up to three."""
        advance = self.fontMetrics().horizontalAdvance
        room = self.width() - theme.px(18)  # for a scroll bar
        widest = max((advance(one.text) for one in self.offers), default=0) + theme.px(32)
        columns, height = min(max(room // widest, 1), 3), self.row_height
        for item in self.entries:
            item.setSizeHint(QSize(room // columns, height))
        rows = min(math.ceil(self.count() / columns), VISIBLE_OFFER_ROWS + 0.5)
        self.setFixedHeight(int(rows * height) + 4)

    def _toggle(self, item: QListWidgetItem) -> None:
        self._controller.do(data_edits.toggle_computed_input, self.offers[self.row(item)])
