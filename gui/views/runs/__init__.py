"""Earlier runs in a table of what differed and how each scored, with their curves overlaid."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy

from engine.session import edits, scoring
from engine.session.project import PastRun
from engine.session.runs import best_runs, differences
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui import theme
from gui.controller import Notice, SessionController
from gui.views.base import View
from gui.views.runs.curves import RunCurvesPlot, colors_of, comparable
from gui.views.runs.listing import measure_of, tabulate
from gui.views.runs.tried import TriedPage
from gui.widgets.controls import DELETE, button, icon_button, on_keys
from gui.widgets.item_table import ItemTable
from gui.widgets.layout import column, frame, row, stacked
from gui.widgets.page_switch import PageSwitch
from gui.widgets.tables import copy_cells

TALL = 340  # pixels, from which the plot goes under the table, as in a narrow card
NARROW = 560  # pixels, below which only the Train menu has room for the words of its commands
RUNS, TRIED = range(2)


class RunsView(View):
    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self.list = ItemTable(tr("Runs"))
        self.list.verticalHeader().setDefaultSectionSize(theme.px(22))
        self.list.horizontalHeader().setStretchLastSection(True)
        self.list.opened.connect(lambda number: controller.do(edits.restore_run, number))
        self.list.chosen.connect(self._overlay)
        self.curves = RunCurvesPlot(controller)
        self.tried = TriedPage(controller)
        self.tried.list.chosen.connect(self._update_buttons)
        self._build_buttons()
        self.pages = PageSwitch(
            (tr("Your runs"), tr("Your earlier tries, side by side")),
            (
                tr("Auto fit tried"),
                tr("Every model that auto fit tried, by its error and its size"),
            ),
            role="page",
        )
        self.pages.chosen.connect(self._show_page)
        curves = frame(column(self.curves.legend, self.curves, gap=0))
        self._panes = row(self.list, curves, gap=4)
        self._stack = stacked(frame(self._panes), self.tried)
        words = self.take, self.cross_validate, self.refit
        strip = row(self.pages, None, *words, self.restore, self.remove, self.copy, gap=4)
        tools = frame(strip)
        tools.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)  # see NARROW
        self.set_content(column(self._stack, tools, gap=2))
        self._latest: object = None  # the search or the run that last turned the page

    def _build_buttons(self) -> None:
        do = self.controller.do
        self.restore = icon_button(
            "arrow-counter-clockwise",
            tr("Restore"),
            lambda: do(edits.restore_run, self.list.keys[0]),
            tr("Go back to the selected run's settings and weights (Enter, or a double click)"),
        )
        self.remove = icon_button(
            "trash",
            tr("Remove"),
            lambda: do(edits.forget_runs, self.list.keys),
            tr("Remove the selected runs (Delete)"),
        )
        self.copy = icon_button(
            "copy", tr("Copy the table"), self._copy, tr("Copy the table, for a spreadsheet")
        )
        on_keys(self.list, DELETE, self.remove.click)
        which = tr("It applies to the selected run, or else to the present model.")
        self.cross_validate = button(
            tr("Cross-validate"), f"{scoring.CROSS_VALIDATE}\n{which}", self._cross_validate, "link"
        )
        self.refit = button(
            tr("Refit on all rows"), f"{scoring.REFIT}\n{which}", self._refit, "link"
        )
        self.take = button(
            tr("Take this model"),
            tr("Make the selected model the present one (Enter, or a click on its point)"),
            lambda: self.tried.take(self.tried.list.keys[0]),
            "link",
        )
        for one in (self.cross_validate, self.refit, self.take):
            one.setFont(theme.font(12))

    def unavailable_notice(self, snapshot: Snapshot) -> Notice | None:
        if snapshot.runs or snapshot.tried:
            return None
        if snapshot.search is not None:
            return Notice(tr("Each model that auto fit tries will appear here."))
        text = tr("A run joins this table when it finishes, or when you reset and try another.")
        if snapshot.busy:
            return Notice(text)
        if snapshot.can_cross_validate:
            return Notice(
                text,
                tr("Cross-validate"),
                partial(self.controller.cross_validation_requested.emit, 0),
            )
        return Notice(text, tr("Train"), lambda: self.controller.set_training(True))

    def cache_key(self, snapshot: Snapshot) -> object:
        return snapshot.runs

    def prepare(self, snapshot: Snapshot) -> None:
        self._drawn_runs: list[PastRun] | None = None
        if runs := snapshot.runs:
            self._traits = differences(runs, snapshot.dataset.table)
            self._overlay()

    def compute(self, snapshot: Snapshot) -> None:
        """The page turns to whichever has news."""
        runs, tried = snapshot.runs, snapshot.tried
        searched = tried and (snapshot.search is not None or not runs or runs[-1].automatic)
        latest = tried[0] if searched else runs[-1].number
        if latest != self._latest or not (runs and tried):
            self._latest = latest
            self._show_page(TRIED if searched else RUNS)
        self._update_buttons()

    def resizeEvent(self, event: QResizeEvent) -> None:
        tall = self.height() > min(theme.px(TALL), 0.7 * self.width())
        down, across = QBoxLayout.Direction.TopToBottom, QBoxLayout.Direction.LeftToRight
        for panes, shares in (self._panes, (3, 1)), (self.tried.panes, (6, 5)):
            panes.setDirection(down if tall else across)
            for index, share in enumerate(shares):
                panes.setStretch(index, 1 if tall else share)
        self._update_buttons()

    def _show_page(self, index: int) -> None:
        self.pages.display(index)
        self._stack.setCurrentIndex(index)
        self._update_buttons()

    @property
    def _selected(self) -> PastRun | None:
        keys = self.list.keys if self._stack.currentIndex() == RUNS else []
        return next((run for run in self.snapshot.runs if [run.number] == keys), None)

    def _update_buttons(self) -> None:
        snapshot, run = self.snapshot, self._selected
        listing, wide = self._stack.currentIndex() == RUNS, self.width() > theme.px(NARROW)
        self.pages.setVisible(bool(snapshot.tried))
        self.pages.buttons.button(RUNS).setEnabled(bool(snapshot.runs))
        for one in (self.restore, self.remove, self.copy):
            one.setVisible(listing)
        self.take.setVisible(wide and not listing)
        self.cross_validate.setVisible(wide and listing)
        self.refit.setVisible(wide)
        self.take.setEnabled(len(self.tried.list.keys) == 1)
        self.restore.setEnabled(run is not None)
        self.remove.setEnabled(bool(self.list.keys))
        if run and snapshot.search is None:
            self.cross_validate.setEnabled(not (run.estimate and run.estimate.folds))
            self.refit.setEnabled(run.scores.validation is not None)
        else:
            self.cross_validate.setEnabled(snapshot.can_cross_validate)
            self.refit.setEnabled(snapshot.can_refit)

    def _cross_validate(self) -> None:
        self.controller.cross_validation_requested.emit(
            self._selected.number if self._selected else 0
        )

    def _refit(self) -> None:
        if (run := self._selected) and run.state.theta is not self.snapshot.state.theta:
            self.controller.do(edits.restore_run, run.number)
        self.controller.do(scoring.refit_on_all_rows)

    def _overlay(self) -> None:
        """Draw the selected runs, or else the best and the latest, and colour them in the table."""
        runs, chosen = self.snapshot.runs, self.list.keys
        if not runs:
            return
        drawn = comparable([run for run in runs if run.number in chosen] or runs, best_runs(runs))
        if drawn != self._drawn_runs:
            self._drawn_runs = drawn
            self.curves.display(drawn)
            self.list.display(*tabulate(runs, self._traits, colors_of(drawn)))
        self._update_buttons()

    def _copy(self) -> None:
        runs = {run.number: run for run in self.snapshot.runs}
        cells = [[cell.text.removeprefix("★ ") for cell in item.cells] for item in self.list.items]
        titles = [heading.title for heading in self.list.table_model.headings]
        columns = []
        for title, texts in zip(titles, zip(*cells, strict=True), strict=True):
            values, signs, errors = zip(*(text.partition(" ± ") for text in texts), strict=True)
            columns.append([title, *values])
            if any(signs):  # in a column of its own, so that both stay numbers
                columns.append([f"{title} ±", *errors])
        columns.append([tr("Measure"), *(measure_of(runs[one.key])[1] for one in self.list.items)])
        lines = [list(line) for line in zip(*columns, strict=True)]
        copy_cells(lines)
        self.controller.notified.emit(Notice(tr("Copied {count:run|runs}.", count=len(runs))))
