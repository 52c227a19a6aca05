"""Earlier runs in a table of what differed and how each scored, with their curves overlaid."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout

from engine.session import edits
from engine.session.comparison import differences
from engine.session.snapshot import Snapshot
from engine.session.work import PastRun
from engine.text import tr
from gui import theme
from gui.link import Link, Offer
from gui.views.base import View
from gui.views.runs.curves import Curves, colors_of, comparable
from gui.views.runs.table import measure_of, tabulate
from gui.widgets.cells import copy_cells
from gui.widgets.controls import DELETE, icon_button, on_keys
from gui.widgets.layout import column, frame, row
from gui.widgets.listing import Listing

TALL = 340  # pixels, from which the curves go under the table, as in a narrow card


class RunsView(View):
    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self.list = Listing(tr("Runs"))
        self.list.verticalHeader().setDefaultSectionSize(theme.px(22))
        self.list.horizontalHeader().setStretchLastSection(True)
        self.list.opened.connect(lambda number: link.do(edits.restore_run, number))
        self.list.chosen.connect(self._overlay)
        self.curves = Curves()
        self.restore = icon_button(
            "arrow-counter-clockwise",
            tr("Restore"),
            lambda: link.do(edits.restore_run, self.list.keys[0]),
            tr("Go back to the selected run's settings and weights (Enter, or a double click)"),
        )
        self.remove = icon_button(
            "trash",
            tr("Remove"),
            lambda: link.do(edits.forget_runs, self.list.keys),
            tr("Remove the selected runs (Delete)"),
        )
        self.copy = icon_button(
            "copy", tr("Copy the table"), self._copy, tr("Copy the table, for a spreadsheet")
        )
        on_keys(self.list, DELETE, self.remove.click)
        self._tools = column(self.restore, self.remove, self.copy, None, gap=4)
        curves = frame(column(self.curves.legend, self.curves, gap=0))
        self._panes = row(self.list, self._tools, curves, gap=4)
        self.set_content(self._panes)

    def obstacle(self, snapshot: Snapshot) -> Offer | None:
        if snapshot.runs:
            return None
        text = tr("A run joins this table when it finishes, or when you reset and try another.")
        if snapshot.busy:
            return Offer(text)
        return Offer(text, tr("Train"), lambda: self.link.set_training(True))

    def subject(self, snapshot: Snapshot) -> object:
        return snapshot.runs

    def prepare(self, snapshot: Snapshot) -> None:
        runs = snapshot.runs
        self._traits = differences(runs, snapshot.dataset.table)
        self._drawn_runs: list[PastRun] | None = None
        self._overlay()

    def resizeEvent(self, event: QResizeEvent) -> None:
        tall = self.height() > min(theme.px(TALL), 0.7 * self.width())
        down, across = QBoxLayout.Direction.TopToBottom, QBoxLayout.Direction.LeftToRight
        self._panes.setDirection(down if tall else across)
        self._tools.setDirection(across if tall else down)
        self._panes.setStretch(0, 1 if tall else 5)
        self._panes.setStretch(2, 1 if tall else 2)

    def _overlay(self) -> None:
        """Draw the selected runs, or else the latest, and give each its colour in the table."""
        runs, chosen = self.snapshot.runs, self.list.keys
        drawn = comparable([run for run in runs if run.number in chosen] or runs)
        if drawn != self._drawn_runs:
            self._drawn_runs = drawn
            self.curves.display(drawn)
            self.list.display(*tabulate(runs, self._traits, colors_of(drawn)))
        self.restore.setEnabled(len(self.list.keys) == 1)
        self.remove.setEnabled(bool(self.list.keys))

    def _copy(self) -> None:
        runs = {run.number: run for run in self.snapshot.runs}
        lines = [[*(heading.title for heading in self.list.sheet.headings), tr("Measure")]]
        for item in self.list.items:
            texts = [cell.text.removeprefix("★ ") for cell in item.cells]
            lines.append([*texts, measure_of(runs[item.key])[1]])
        copy_cells(lines)
        self.link.told.emit(Offer(tr("Copied {count:run|runs}.", count=len(runs))))
