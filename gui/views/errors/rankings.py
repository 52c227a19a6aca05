"""Two rankings: the inputs that matter most, and the rows with the largest errors."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Signal

from engine.analysis.inspection import permutation_importance, worst_rows
from engine.arrays import Array, Rows, sample
from engine.models.metrics import affordable_rows
from engine.session.snapshot import Snapshot
from engine.text import number, tr
from gui import theme
from gui.controller import SessionController
from gui.plotting.axis import format_value
from gui.views.base import TargetComboBox
from gui.widgets.item_table import ColumnSpec, ItemTable, TableCell, TableItem
from gui.widgets.layout import column
from gui.widgets.snapshot_widget import SnapshotWidget

VISIBLE_INPUTS = 5
WORST_ROWS = 50


class _Ranking(SnapshotWidget):
    threaded = True
    redraw_interval, full_speed_interval = 0.5, 1.0

    def __init__(self, controller: SessionController, name: str) -> None:
        super().__init__(controller)
        self.list = ItemTable(name, sortable=False)
        self.list.setSelectionMode(ItemTable.SelectionMode.SingleSelection)
        self.list.setMinimumWidth(theme.px(200))
        self.setLayout(column(self.list))

    def applies(self, snapshot: Snapshot) -> bool:
        return snapshot.has_data

    def prepare(self, snapshot: Snapshot) -> None:
        self.list.display(self.list.table_model.headings, [])


class InputImportance(_Ranking):
    picked = Signal(object)  # an index into the encoding's inputs

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller, tr("Inputs that matter"))
        self.list.clicked.connect(lambda index: self.picked.emit(self.list.items[index.row()].key))
        self.list.opened.connect(self.picked)

    def cache_key(self, snapshot: Snapshot) -> object:
        return snapshot.dataset

    def prepare(self, snapshot: Snapshot) -> None:
        super().prepare(snapshot)
        self.list.show_rows(min(len(snapshot.dataset.encoding.inputs), VISIBLE_INPUTS))

    def compute(self, snapshot: Snapshot) -> Callable[[], Array] | None:
        model, dataset = snapshot.model, snapshot.dataset
        cost = len(dataset.encoding.inputs) * model.function.parameters  # for each row
        if snapshot.busy and cost > 2e6:
            return None
        return lambda: permutation_importance(model, dataset, 5e7 if snapshot.busy else 1e9)

    def draw(self, growth: Array) -> None:
        dataset = self.snapshot.dataset
        hint = (
            tr("How many times larger the error on held-out rows gets when the input is shuffled.")
            if len(dataset.held) > 1
            else tr("How many times larger the training error gets when the input is shuffled.")
        )
        hint += " " + tr("On a large table it is estimated from a sample of the rows.")
        caveat = tr(
            "Inputs that say the same can stand in for one another, and so seem to matter less."
        )
        headings = [
            ColumnSpec(tr("Inputs that matter"), caveat),
            ColumnSpec(tr("Error"), hint, right=True, width=80),
        ]
        shares = (growth - 1) / max(growth.max() - 1, 0.1)
        items = [
            TableItem(
                i,
                [
                    TableCell(dataset.encoding.inputs[i].title),
                    _importance_cell(growth[i], shares[i], hint),
                ],
            )
            for i in np.argsort(-growth, kind="stable").tolist()
        ]
        self.list.display(headings, items)


class WorstRows(_Ranking):
    def __init__(self, controller: SessionController, targets: TargetComboBox) -> None:
        super().__init__(controller, tr("Worst rows"))
        self._targets = targets
        targets.chosen.connect(self.refresh)
        self.list.clicked.connect(lambda index: controller.show_row(self.list.keys[0]))
        self.list.opened.connect(controller.show_row)

    def cache_key(self, snapshot: Snapshot) -> object:
        self._target = self._targets.update_options(snapshot.dataset.encoding)
        return snapshot.dataset, self._target

    def compute(self, snapshot: Snapshot) -> Callable[[], tuple[Rows, Array, bool]]:
        model, dataset, target = snapshot.model, snapshot.dataset, self._target
        limit = affordable_rows(model, 1e8, 8192) if snapshot.busy else affordable_rows(model, 4e9)

        def job() -> tuple[Rows, Array, bool]:
            rows = sample(dataset.used, limit)
            return *worst_rows(model, dataset, rows, WORST_ROWS, target), len(rows) < len(
                dataset.used
            )

        return job

    def draw(self, answer: tuple[Rows, Array, bool]) -> None:
        rows, predicted, sampled = answer
        dataset, colors = self.snapshot.dataset, theme.colors
        target = dataset.encoding.targets[self._target]
        if target.categories:
            both = dataset.y[rows].argmax(axis=1), dataset.encoding.decide(predicted)
        else:
            both = dataset.y[rows, self._target], predicted[:, self._target]
        pairs = np.column_stack(both)
        hint = tr("The row's line in the file. Click to see it in the table.")
        items = []
        for at, held, pair in zip(rows.tolist(), np.isin(rows, dataset.held), pairs, strict=True):
            dot = colors.held if held else colors.train
            line = TableCell(str(dataset.table.lines[at]), hint=hint, dot=dot)
            items.append(
                TableItem(at, [line, *(TableCell(format_value(target, value)) for value in pair)])
            )
        title = tr("Worst in sample") if sampled else tr("Worst rows")
        headings = [
            ColumnSpec(title, hint, width=72),
            ColumnSpec(tr("Label"), right=True),
            ColumnSpec(tr("Model"), right=True),
        ]
        self.list.display(headings, items)


def _importance_cell(factor: float, share: float, hint: str) -> TableCell:
    text = f"×{factor:.2f}" if factor < 10 else f"×{number(factor, 2)}" if factor < 1e3 else ">999"
    return TableCell(text, hint=hint, share=share)
