"""Two short lists beside the errors: the inputs that matter most, and the worst rows."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Signal

from engine.analysis.importance import importance
from engine.analysis.mistakes import worst_rows
from engine.analysis.scores import affordable
from engine.arrays import Array, Rows
from engine.data.dataset import sample
from engine.session.snapshot import Snapshot
from engine.text import number, tr
from gui import theme
from gui.link import Link
from gui.views.targets import TargetChoice
from gui.widgets.axis import reading
from gui.widgets.layout import column
from gui.widgets.listing import Cell, Heading, Item, Listing
from gui.widgets.live import Live

INPUTS_IN_SIGHT = 5
WORST = 50


class _Ranking(Live):
    slow = True
    rest, hurried_rest = 0.5, 1.0

    def __init__(self, link: Link, name: str) -> None:
        super().__init__(link)
        self.list = Listing(name, sortable=False)
        self.list.setSelectionMode(Listing.SelectionMode.SingleSelection)
        self.list.setMinimumWidth(theme.px(200))
        self.setLayout(column(self.list))

    def applies(self, snapshot: Snapshot) -> bool:
        return snapshot.has_data

    def prepare(self, snapshot: Snapshot) -> None:
        self.list.display(self.list.sheet.headings, [])


class InputRanking(_Ranking):
    picked = Signal(object)  # an index into the encoding's inputs

    def __init__(self, link: Link) -> None:
        super().__init__(link, tr("Inputs that matter"))
        self.list.clicked.connect(lambda index: self.picked.emit(self.list.items[index.row()].key))
        self.list.opened.connect(self.picked)

    def subject(self, snapshot: Snapshot) -> object:
        return snapshot.dataset

    def prepare(self, snapshot: Snapshot) -> None:
        super().prepare(snapshot)
        self.list.show_rows(min(len(snapshot.dataset.encoding.inputs), INPUTS_IN_SIGHT))

    def measure(self, snapshot: Snapshot) -> Callable[[], Array] | None:
        model, dataset = snapshot.model, snapshot.dataset
        cost = len(dataset.encoding.inputs) * model.network.parameters  # for each row
        if snapshot.busy and cost > 2e6:
            return None
        return lambda: importance(model, dataset, 5e7 if snapshot.busy else 1e9)

    def draw(self, growth: Array) -> None:
        dataset = self.snapshot.dataset
        hint = (
            tr("How many times larger the error on held-out rows gets when the input is shuffled.")
            if len(dataset.held) > 1
            else tr("How many times larger the training error gets when the input is shuffled.")
        )
        caveat = tr(
            "Inputs that say the same can stand in for one another, and so seem to matter less."
        )
        headings = [
            Heading(tr("Inputs that matter"), caveat),
            Heading(tr("Error"), hint, right=True, width=80),
        ]
        shares = (growth - 1) / max(growth.max() - 1, 0.1)
        items = [
            Item(i, [Cell(dataset.encoding.inputs[i].title), _growth(growth[i], shares[i], hint)])
            for i in np.argsort(-growth, kind="stable").tolist()
        ]
        self.list.display(headings, items)


class WorstRows(_Ranking):
    def __init__(self, link: Link, targets: TargetChoice) -> None:
        super().__init__(link, tr("Worst rows"))
        self._targets = targets
        targets.chosen.connect(self.refresh)
        self.list.clicked.connect(lambda index: link.show_row(self.list.keys[0]))
        self.list.opened.connect(link.show_row)

    def subject(self, snapshot: Snapshot) -> object:
        self._target = self._targets.suit(snapshot.dataset.encoding)
        return snapshot.dataset, self._target

    def measure(self, snapshot: Snapshot) -> Callable[[], tuple[Rows, Array, bool]]:
        model, dataset, target = snapshot.model, snapshot.dataset, self._target
        limit = affordable(model, 1e8, 8192) if snapshot.busy else affordable(model, 4e9)

        def job() -> tuple[Rows, Array, bool]:
            rows = sample(dataset.used, limit)
            return *worst_rows(model, dataset, rows, WORST, target), len(rows) < len(dataset.used)

        return job

    def draw(self, answer: tuple[Rows, Array, bool]) -> None:
        rows, predicted, sampled = answer
        dataset, colors = self.snapshot.dataset, theme.colors
        target = dataset.encoding.targets[self._target]
        pairs = np.stack([dataset.y[rows], predicted], axis=1)
        pairs = pairs.argmax(axis=2) if target.categories else pairs[:, :, self._target]
        hint = tr("The row's line in the file. Click to see it in the table.")
        items = []
        for row, held, pair in zip(rows.tolist(), np.isin(rows, dataset.held), pairs, strict=True):
            dot = colors.held if held else colors.train
            line = Cell(str(dataset.table.lines[row]), hint=hint, dot=dot)
            items.append(Item(row, [line, *(Cell(reading(target, value)) for value in pair)]))
        title = tr("Worst in sample") if sampled else tr("Worst rows")
        headings = [
            Heading(title, hint, width=72),
            Heading(tr("Label"), right=True),
            Heading(tr("Model"), right=True),
        ]
        self.list.display(headings, items)


def _growth(factor: float, share: float, hint: str) -> Cell:
    text = f"×{factor:.2f}" if factor < 10 else f"×{number(factor, 2)}" if factor < 1e3 else ">999"
    return Cell(text, hint=hint, share=share)
