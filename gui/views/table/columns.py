"""The table by its columns: what each holds, and its role."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QPushButton

from engine.analysis.columns import ColumnSummary, column_summaries
from engine.data.dataset import Dataset
from engine.data.roles import why_unused
from engine.data.table import Column, spell
from engine.session import data_edits
from engine.session.snapshot import Snapshot
from engine.text import number, tr
from gui import theme
from gui.controller import SessionController
from gui.views.table.editor import ColumnEditor
from gui.widgets.controls import button, filter_box, tooltip
from gui.widgets.item_table import ColumnSpec, ItemTable, TableCell, TableItem
from gui.widgets.layout import ElidedLabel, column, frame, row
from gui.widgets.snapshot_widget import SnapshotWidget
from gui.widgets.tables import KINDS


class ColumnsPage(SnapshotWidget):
    threaded = True

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self._items: list[TableItem] = []
        self._measured: Dataset | None = None
        self._table_key = controller.snapshot.table_key
        self._added: int | None = None  # a new column, to select once it is listed
        self.list = ItemTable(tr("Columns"), numbered=True)
        self.list.chosen.connect(self._update_buttons)
        self.filter = filter_box()
        self.filter.setMaximumWidth(theme.px(180))
        self.filter.textChanged.connect(self._show)
        self.filter.returnPressed.connect(self._select_matches)
        self.count_label = ElidedLabel(theme.colors.muted, size=12, right=True)
        self.editor = ColumnEditor(controller)
        self.editor.added.connect(self._select_added)
        self.strip = frame(row(self.filter, self.count_label, self.editor.opener))
        self.selection = ElidedLabel(theme.colors.muted, size=12)
        self.target = button(
            tr("Target"),
            tr("Predict the selected columns. Several numbers can be predicted together."),
            partial(self._assign, data_edits.choose_targets),
        )
        self.input = button(
            tr("Input"),
            tr("Add the selected columns to the inputs"),
            partial(self._assign, data_edits.use_as_inputs),
        )
        self.unused = button(
            tr("Unused"),
            tr("Keep the selected columns from the model"),
            partial(self._assign, data_edits.leave_unused),
        )
        self.category = button(
            tr("Category"),
            tr("Read these numbers as labels without an order, such as the number of a machine"),
            lambda: self._edit(data_edits.treat_as_categories, wanted=self.category.isChecked()),
        )
        self.log = button(
            tr("Log scale"),
            tr(
                "Learn these columns on a log-like scale, which suits values that span decades. "
                "Results stay in the data's units."
            ),
            lambda: self._edit(data_edits.use_log_scale, wanted=self.log.isChecked()),
        )
        self.category.setCheckable(True)
        self.log.setCheckable(True)
        self.other = self._other_roles()
        self._roles = self.target, self.input, self.unused, self.other
        buttons = row(self.selection, *self._roles, self.category, self.log, gap=4)
        self.setLayout(column(self.editor, self.list, buttons, gap=6))

    def _other_roles(self) -> QPushButton:
        menu = QMenu(self, toolTipsVisible=True)

        def add(text: str, hint: str, action: Callable[[], object]) -> QAction:
            entry = menu.addAction(text, action)
            entry.setToolTip(tooltip(hint))
            return entry

        def weigh(role: str) -> None:
            self.controller.do(data_edits.weigh_rows, **{role: self.list.keys[0]})

        add(
            tr("Only these inputs"),
            tr("Predict from the selected columns and no others"),
            partial(self._assign, data_edits.use_as_inputs, only=True),
        )
        sigma = tr("Each row's error bar: the smaller it is, the more the row counts (1/σ²)")
        weight = tr("How much each row counts, in training and in the scores")
        self._weighing = (
            add(tr("Standard deviation"), sigma, partial(weigh, "sigma")),
            add(tr("Weight"), weight, partial(weigh, "weights")),
        )
        made = button(
            tr("Other role"), tr("Error bars, weights, or the only inputs"), tuple, "menu"
        )
        made.setMenu(menu)
        return made

    def cache_key(self, snapshot: Snapshot) -> object:
        return snapshot.dataset

    def applies(self, snapshot: Snapshot) -> bool:
        return snapshot.has_data

    def prepare(self, snapshot: Snapshot) -> None:
        settings, count = snapshot.dataset.settings, len(snapshot.dataset.table.columns)
        if snapshot.table_key is not self._table_key:
            self._table_key, self._items = snapshot.table_key, []
            self.editor.dismiss()
            self.filter.clear()
        self._items = self._items[:count]  # an undo may have taken a column away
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
        self.list.display(_headings(self.snapshot.dataset), matching)
        if self._added is not None and self._added < len(self._items):
            self.list.select({self._added})
            self.list.scrollToBottom()
            self._added = None
        self._update_buttons()

    def _select_added(self, position: int) -> None:
        self._added = position
        self.filter.clear()
        self._show()

    def _select_matches(self) -> None:
        self.list.setFocus()
        self.list.selectAll()

    def _update_buttons(self) -> None:
        """Enable the buttons that apply to the selection."""
        dataset = self.snapshot.dataset
        chosen = [i for i in self.list.keys if i < len(dataset.table.columns)]
        numbers = [i for i in chosen if dataset.table.columns[i].kind == "number"]
        for one in self._roles:
            one.setEnabled(bool(chosen))
        self.category.setEnabled(bool(numbers))
        self.category.setChecked(bool(numbers) and all(_is_category(dataset, i) for i in numbers))
        scalable = [i for i in numbers if not _is_category(dataset, i)]
        self.log.setEnabled(bool(scalable))
        self.log.setChecked(bool(scalable) and set(scalable) <= set(dataset.settings.log))
        for entry in self._weighing:
            entry.setEnabled(len(numbers) == len(chosen) == 1)
        self.editor.offer(dataset, chosen)
        self.selection.display(
            tr("{count:,} selected", count=len(chosen)) if chosen else tr("Select columns"),
            tr("Shift selects a range, and Ctrl adds one. A heading, or its number key, sorts."),
        )

    def _assign(self, edit: Callable[..., None], **options: Any) -> None:
        """A column that weighs the rows gives that up for its new role."""
        settings = self.snapshot.dataset.settings
        if {settings.sigma, settings.weights} & set(self.list.keys):
            self.controller.do(data_edits.weigh_rows)
        self._edit(edit, **options)

    def _edit(self, edit: Callable[..., None], **options: Any) -> None:
        self.controller.do(edit, tuple(sorted(self.list.keys)), **options)


def _headings(dataset: Dataset) -> list[ColumnSpec]:
    role_width = 72 if dataset.settings.sigma is None else 144
    relation = tr(
        "How much the column alone says about the target on the training rows, from 0 to 1. "
        "For a straight line it is the correlation. Click to put the strongest first."
    )
    sampled = "\n" + tr("On a large table it is estimated from a sample of the rows.")
    return [
        ColumnSpec(tr("Name")),
        ColumnSpec(tr("Kind"), width=76),
        ColumnSpec(
            tr("Role"),
            tr("Whether the column is predicted, predicted from, or neither"),
            width=role_width,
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
    if position in dataset.settings.log and not _is_category(dataset, position):
        kind = tr("Log scale")
    if source.formula:
        name = f"{name} = {source.formula}" if name != source.formula else f"= {name}"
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
    if position in (settings.sigma, settings.weights):
        name = tr("Weight") if settings.sigma is None else tr("Standard deviation")
        return TableCell(name, 1.5, dot=colors.muted)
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
