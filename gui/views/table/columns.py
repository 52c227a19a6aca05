"""The columns, one to a line, with the buttons that give the selected ones a role."""

from collections.abc import Callable
from functools import partial
from typing import Any

from engine.analysis.columns import Summary, summaries
from engine.data.dataset import Dataset
from engine.data.roles import why_unused
from engine.data.table import Column, spell
from engine.session import data_edits
from engine.session.snapshot import Snapshot
from engine.text import number, tr
from gui import theme
from gui.link import Link
from gui.widgets.cells import KINDS
from gui.widgets.controls import button, filter_box
from gui.widgets.layout import Readout, column, frame, row
from gui.widgets.listing import Cell, Heading, Item, Listing
from gui.widgets.live import Live


class ColumnsPage(Live):
    slow = True

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self._items: list[Item] = []
        self._measured: Dataset | None = None
        self._table = link.snapshot.dataset.table
        self.list = Listing(tr("Columns"), numbered=True)
        self.list.chosen.connect(self._offer)
        self.filter = filter_box()
        self.filter.setMaximumWidth(theme.px(180))
        self.filter.textChanged.connect(self._show)
        self.filter.returnPressed.connect(self._select_matches)
        self.tally = Readout(theme.colors.muted, size=12, right=True)
        self.strip = frame(row(self.filter, self.tally))
        self.selection = Readout(theme.colors.muted, size=12)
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

    def subject(self, snapshot: Snapshot) -> object:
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
        self.tally.display(text)

    def measure(self, snapshot: Snapshot) -> Callable[[], list[Item]] | None:
        dataset = snapshot.dataset
        if dataset is self._measured:
            self._offer()
            return None
        self._measured = dataset
        return lambda: [_item(dataset, *one) for one in enumerate(summaries(dataset))]

    def draw(self, items: list[Item]) -> None:
        self._items = items
        self._show()

    def _show(self) -> None:
        wanted = self.filter.text().casefold()
        matching = [item for item in self._items if wanted in str(item.cells[0].order)]
        self.list.display(_headings(), matching)
        self._offer()

    def _select_matches(self) -> None:
        self.list.setFocus()
        self.list.selectAll()

    def _offer(self) -> None:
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
        self.link.do(edit, tuple(sorted(self.list.keys)), **options)


def _headings() -> list[Heading]:
    relation = tr(
        "How much the column alone says about the target on the training rows, from 0 to 1. "
        "For a straight line it is the correlation. Click to put the strongest first."
    )
    return [
        Heading(tr("Name")),
        Heading(tr("Kind"), width=72),
        Heading(
            tr("Role"), tr("Whether the column is predicted, predicted from, or neither"), width=72
        ),
        Heading(tr("Missing"), tr("Cells without a value"), True, 64, largest_first=True),
        Heading(tr("Values"), tr("How the values are spread"), width=82),
        Heading(tr("Relation"), relation, width=98, largest_first=True),
    ]


def _item(dataset: Dataset, position: int, summary: Summary) -> Item:
    source, colors = dataset.table.columns[position], theme.colors
    name, role = dataset.table.title(position), _role(dataset, position)
    reason = None if role.dot else why_unused(source)
    # A row counter can seem strongly related in a sorted file, and must not be among the best.
    strength = None if reason else summary.relation
    kind = str(KINDS["category" if _is_category(dataset, position) else source.kind])
    title = tr("{name}: {reason}", name=name, reason=reason) if reason else name
    gaps = colors.negative if summary.missing else colors.faint
    cells = [
        Cell(title, name.casefold(), color="" if role.dot else colors.muted, bold=role.bold),
        Cell(kind, kind, color=colors.muted),
        role,
        Cell(f"{summary.missing:,}", summary.missing, color=gaps),
        Cell(_extent(source, summary), color=role.dot or colors.faint, bars=summary.bars),
        Cell() if strength is None else Cell(f"{strength:.2f}", strength, share=strength),
    ]
    return Item(position, cells)


def _role(dataset: Dataset, position: int) -> Cell:
    settings, colors = dataset.settings, theme.colors
    if position in settings.targets:
        return Cell(tr("Target"), 0, bold=True, dot=colors.accent)
    if position in settings.inputs:
        return Cell(tr("Input"), 1, dot=colors.train)
    return Cell(tr("Unused"), 2, color=colors.muted)


def _is_category(dataset: Dataset, position: int) -> bool:
    settings = dataset.settings
    classes = position in settings.targets and settings.task == "classification"
    return classes or position in settings.categorical


def _extent(source: Column, summary: Summary) -> str:
    if source.labels:
        return tr("{count:different value|different values}", count=len(source.labels))
    if not len(summary.bars):
        return ""
    ends = summary.low, summary.high
    low, high = (spell(end, "date") if source.kind == "date" else number(end, 6) for end in ends)
    return tr("From {low} to {high}", low=low, high=high)
