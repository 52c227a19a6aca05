"""The errors of a classifier: its confusion matrix, and each class's precision and recall."""

import math
from collections.abc import Callable

from engine.analysis.mistakes import precision_and_recall
from engine.analysis.scores import affordable, confusion
from engine.arrays import Array
from engine.data.dataset import sample
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui import theme
from gui.link import Link
from gui.views.confusion import ConfusionMatrix
from gui.widgets.controls import Choice
from gui.widgets.layout import Readout, column, row
from gui.widgets.listing import Cell, Heading, Item, Listing
from gui.widgets.live import Live

CLASSES_IN_SIGHT = 4


class ClassErrors(Live):
    slow = True
    rest, hurried_rest = 0.15, 0.4

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self.matrix = ConfusionMatrix()
        self.list = Listing(tr("Precision and recall"))
        self.side = Choice(tr("Rows shown"), tr("Held-out rows show how new data would fare"))
        self.side.chosen.connect(self.refresh)
        self.note = Readout(theme.colors.muted, size=12)
        self.setLayout(column(row(self.note, self.side), self.matrix, self.list, gap=0))

    def applies(self, snapshot: Snapshot) -> bool:
        return snapshot.has_data and bool(snapshot.dataset.encoding.classes)

    def subject(self, snapshot: Snapshot) -> object:
        return snapshot.dataset, max(self.side.currentIndex(), 0)

    def prepare(self, snapshot: Snapshot) -> None:
        dataset, classes = snapshot.dataset, snapshot.dataset.encoding.classes
        held = [(True, tr("Held-out rows"))] if len(dataset.held) else []
        self.side.offer([*held, (False, tr("Training rows"))])
        self._rows = dataset.held if self.side.value else dataset.train
        self.matrix.prepare(classes, "")
        self.list.show_rows(min(len(classes), CLASSES_IN_SIGHT))

    def measure(self, snapshot: Snapshot) -> Callable[[], Array]:
        model, dataset, rows = snapshot.model, snapshot.dataset, self._rows
        limit = affordable(model, 1e8, 4096) if snapshot.busy else affordable(model, 4e9)

        def job() -> Array:
            some = sample(rows, limit)
            return confusion(model.predict(dataset.x[some]), dataset.y[some])

        return job

    def draw(self, counts: Array) -> None:
        self.matrix.display(counts)
        total, classes = int(counts.sum()), self.snapshot.dataset.encoding.classes
        values = {"right": int(counts.trace()), "count": total}
        self.note.display(
            tr("{right:,} right in a sample of {count:row|rows}", **values)
            if total < len(self._rows)
            else tr("{right:,} of {count:row|rows} right", **values)
        )
        lines = zip(
            classes, counts.sum(axis=1).tolist(), *precision_and_recall(counts), strict=True
        )
        items = [
            Item(
                name, [Cell(name, name), Cell(f"{rows:,}", rows), _share(precision), _share(recall)]
            )
            for name, rows, precision, recall in lines
        ]
        self.list.display(_headings(), items)


def _headings() -> list[Heading]:
    precision = tr("Of the rows predicted as this class, the share that truly belong to it")
    recall = tr("Of the rows that belong to this class, the share that are predicted as it")
    return [
        Heading(tr("Class")),
        Heading(tr("Rows"), right=True, width=48, largest_first=True),
        Heading(tr("Precision"), precision, True, 60),
        Heading(tr("Recall"), recall, True, 60),
    ]


def _share(share: float) -> Cell:
    return Cell(f"{share:.1%}", share) if math.isfinite(share) else Cell("–")
