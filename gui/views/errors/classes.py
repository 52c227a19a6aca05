"""The errors of a classifier: its confusion matrix, and for two classes its ROC curve."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from PySide6.QtGui import QKeyEvent

from engine.arrays import Array, Rows, sample
from engine.data.dataset import Dataset
from engine.models.metrics import confusion, precision_and_recall, roc_curve, score_on
from engine.session import scoring
from engine.session.session import Session
from engine.session.snapshot import Snapshot
from engine.settings import require_within
from engine.text import Message, tr
from gui import theme
from gui.controller import SessionController
from gui.plotting.confusion_matrix import ConfusionMatrix, countable_rows
from gui.plotting.roc import RocPlot
from gui.widgets.controls import ARROWS, ComboBox, NumberEdit
from gui.widgets.item_table import ColumnSpec, ItemTable, TableCell, TableItem
from gui.widgets.layout import ElidedLabel, column, frame, row
from gui.widgets.snapshot_widget import SnapshotWidget

VISIBLE_CLASSES = 4
RARE = 1 / 3  # a first class with less than this share of the rows is the one to be found


class _Counts(NamedTuple):
    rows: Rows  # all those asked for, or a sample
    chances: Array
    counts: Array
    auc: float | None
    roc: tuple[Array, Array, Array] | None  # as `roc_curve` gives it, for the positive class


class ThresholdEdit(NumberEdit):
    """A probability, typed as 0.2 or as 20%."""

    def __init__(self) -> None:
        hint = tr(
            "The class is predicted wherever its probability is above this. A lower threshold "
            "finds more of its rows, and raises more false alarms. Predictions and exports use it."
        )
        super().__init__(tr("Threshold"), hint)
        self.setFixedWidth(theme.px(64))

    def parse(self, text: str) -> float:
        value = super().parse(text) / (100 if text.endswith("%") else 1)
        require_within(value, 0, 1, Message("The threshold"))
        return value

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if direction := ARROWS.get(event.key(), (0, 0))[1]:
            self.revert()
            value = self.parse(self.text() or "0.5") + 0.05 * direction
            self.chosen.emit(min(max(round(value, 12), 0), 1))
        else:
            super().keyPressEvent(event)


class ClassErrors(SnapshotWidget):
    threaded = True
    redraw_interval, full_speed_interval = 0.15, 0.4

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self.matrix = ConfusionMatrix()
        self.roc, self.threshold = RocPlot(), ThresholdEdit()
        self.roc.moved.connect(lambda exact: self._preview(self._shortest(exact)))
        self.roc.chosen.connect(lambda exact: self._choose(self._shortest(exact)))
        self.threshold.chosen.connect(self._choose)
        self.list = ItemTable(tr("Precision and recall"))
        self.side = ComboBox(tr("Rows shown"), tr("Held-out rows show how new data would fare"))
        self.side.chosen.connect(self.refresh)
        self.note = ElidedLabel(theme.colors.muted, size=12)
        self._rule = ElidedLabel(theme.colors.muted, size=12, right=True)
        self._roc_pane = frame(column(self.roc, row(self._rule, self.threshold, gap=6), gap=2))
        self._roc_pane.hide()
        panes = row(self._roc_pane, self.matrix, gap=0)
        panes.setStretch(0, 6)
        panes.setStretch(1, 5)
        self.setLayout(column(row(self.note, self.side), panes, self.list, gap=4))
        self.positive = 1  # the class that the ROC curve and the threshold are about
        self._labels: Array | None = None
        self._result: _Counts | None = None
        self._trying: float | None = None  # a threshold that the session does not have yet

    def update_options(self, dataset: Dataset) -> None:
        held = [(True, tr("Held-out rows"))] if len(dataset.held) else []
        self.side.set_options([*held, (False, tr("Training rows"))])

    def applies(self, snapshot: Snapshot) -> bool:
        return snapshot.has_data and bool(snapshot.dataset.encoding.classes)

    def cache_key(self, snapshot: Snapshot) -> object:
        return snapshot.dataset, max(self.side.currentIndex(), 0)

    def prepare(self, snapshot: Snapshot) -> None:
        dataset, classes = snapshot.dataset, snapshot.dataset.encoding.classes
        self.update_options(dataset)
        self._rows = dataset.held if self.side.value else dataset.train
        if dataset.y is not self._labels:  # else only the threshold or the side has changed
            self._labels, self._result, self._trying = dataset.y, None, None
            self.positive = int(dataset.y[dataset.train, 0].mean() >= RARE)
            self.matrix.prepare(classes)
            self.list.show_rows(min(len(classes), VISIBLE_CLASSES))
            self.roc.prepare(classes[self.positive])
            self._roc_pane.setVisible(len(classes) == 2)
            self._rule.display(tr("Predict {name} above", name=classes[self.positive]))

    def compute(self, snapshot: Snapshot) -> Callable[[], _Counts]:
        model, dataset, positive = snapshot.model, snapshot.dataset, self.positive
        every, limit = self._rows, countable_rows(snapshot)

        def job() -> _Counts:
            rows = sample(every, limit)
            chances, labels = model.predict(dataset.x[rows]), dataset.y[rows]
            roc = None
            if labels.shape[1] == 2:
                roc = roc_curve(np.nan_to_num(chances[:, positive]), labels[:, positive])
            counts = confusion(chances, labels, dataset.encoding)
            return _Counts(rows, chances, counts, score_on(chances, dataset, rows).auc, roc)

        return job

    def draw(self, result: _Counts) -> None:
        self._result = result
        if result.roc:
            self.roc.display(*result.roc)
        if self._trying is None:
            self._show(
                result, result.counts, self._turned(self.snapshot.dataset.encoding.threshold)
            )
        else:
            self._preview(self._trying)

    def _turned(self, threshold: float) -> float:
        """The encoding's threshold ↔ the one that is shown. The former is on the second class."""
        return threshold if self.positive else round(1 - threshold, 15)

    def _shortest(self, threshold: float) -> float:
        """With as few digits as still part the rows in the same way."""
        chances = self._result.chances[:, self.positive] if self._result else np.empty(0)
        rounded = (float(f"{threshold:.{digits}g}") for digits in range(2, 18))
        above = np.count_nonzero(chances > threshold)
        return next(one for one in rounded if np.count_nonzero(chances > one) == above)

    def _preview(self, threshold: float) -> None:
        if result := self._result:
            self._trying, dataset = threshold, self.snapshot.dataset
            encoding = replace(dataset.encoding, threshold=self._turned(threshold))
            counts = confusion(result.chances, dataset.y[result.rows], encoding)
            self._show(result, counts, threshold)

    def _choose(self, threshold: float) -> None:
        self._preview(threshold)
        edit = partial(scoring.set_threshold, threshold=self._turned(threshold))
        self.controller.do(edit)
        self.controller.ask(Session.end_gesture, self._adopt)

    def _adopt(self, _: None) -> None:
        if self.controller.settled and not self.roc.dragging:
            self._trying = None
            self.refresh()

    def _show(self, result: _Counts, counts: Array, threshold: float) -> None:
        self.matrix.display(counts)
        total, classes = int(counts.sum()), self.snapshot.dataset.encoding.classes
        values = {"right": int(counts.trace()), "count": total}
        note = (
            tr("{right:,} right in a sample of {count:row|rows}", **values)
            if total < len(self._rows)
            else tr("{right:,} of {count:row|rows} right", **values)
        )
        hint = tr(
            "AUC is the chance that a row of a class is given a higher probability of it than a "
            "row of another class: 0.5 is guessing, and 1 is perfect."
        )
        self.note.display(note if result.auc is None else f"{note} · AUC {result.auc:.3f}", hint)
        precisions, recalls = precision_and_recall(counts)
        if result.roc:
            self.threshold.display(threshold)
            self.roc.mark(1 - recalls[1 - self.positive], recalls[self.positive], threshold)
        items = []
        for i, name in enumerate(classes):
            rows, said = int(counts[i].sum()), int(counts[:, i].sum())
            shares = _share(precisions[i], said), _share(recalls[i], rows)
            cells = TableCell(name, name), TableCell(f"{rows:,}", rows), *shares
            items.append(TableItem(name, cells))
        self.list.display(_headings(), items)


def _headings() -> list[ColumnSpec]:
    precision = tr("Of the rows predicted as this class, the share that truly belong to it")
    recall = tr("Of the rows that belong to this class, the share that are predicted as it")
    chance = tr("In brackets is the 95% interval: a few rows tell little about new ones.")
    return [
        ColumnSpec(tr("Class")),
        ColumnSpec(tr("Rows"), right=True, width=48, largest_first=True),
        ColumnSpec(tr("Precision"), f"{precision}\n{chance}", True, 112),
        ColumnSpec(tr("Recall"), f"{recall}\n{chance}", True, 112),
    ]


def _share(share: float, rows: int) -> TableCell:
    """With Wilson's interval, which holds for few rows, and at 0 and 100%."""
    if not rows:
        return TableCell("–")
    pull = 1.96**2 / rows
    middle, reach = share + pull / 2, math.sqrt(pull * (share * (1 - share) + pull / 4))
    low, high = (round(100 * (middle + side * reach) / (1 + pull), 9) for side in (-1, 1))
    return TableCell(f"{share:.1%} ({math.floor(low)}–{math.ceil(high)})", share)
