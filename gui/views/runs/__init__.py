"""Earlier runs in a table of what differed and how each scored, with their curves overlaid."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QProgressBar, QSizePolicy

from engine.session import edits, scoring
from engine.session.project import PastRun
from engine.session.runs import best_runs, differences
from engine.session.snapshot import Snapshot
from engine.session.sweeps import SweepReport, family
from engine.text import tr
from gui import theme
from gui.controller import Notice, SessionController
from gui.views.base import View
from gui.views.runs.curves import RunCurvesPlot, colors_of, comparable
from gui.views.runs.listing import copy_table, tabulate
from gui.views.runs.sweep_form import SweepForm, plottable
from gui.views.runs.sweep_plot import SweepPlot
from gui.views.runs.tried import TriedPage
from gui.widgets.controls import DELETE, NoticeButton, button, describe, icon_button, on_keys
from gui.widgets.item_table import ItemTable
from gui.widgets.layout import PageSwitch, column, frame, label, row, stacked

TALL = 340  # pixels, from which the plot goes under the table, as in a narrow card
ROOMY = 400  # pixels of height, from which the plots have titles on their axes
WIDE = 2.4  # times its height, from which a large view has its table beside the plots
TWO_PLOTS = 400  # pixels of width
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
        self.form, self.scores = SweepForm(controller), SweepPlot()
        self.scores.picked.connect(self._pick)
        self.tried = TriedPage(controller)
        self.tried.list.chosen.connect(self._update_buttons)
        self._build_buttons()
        self._build_sweep_parts()
        self.pages = PageSwitch(
            (tr("Your runs"), tr("Your earlier tries, side by side")),
            (
                tr("Auto fit tried"),
                tr("Every model that auto fit tried, by its error and its size"),
            ),
            role="page",
        )
        self.pages.chosen.connect(self._show_page)
        self._plots = [frame(column(one.legend, one, gap=0)) for one in (self.curves, self.scores)]
        self._panes = row(self.list, frame(row(*self._plots, self._invitation, gap=4)), gap=4)
        for plot in self._plots:
            plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        own = column(self.form, self._outcome, self._panes, gap=2)
        own.setStretch(2, 1)
        self._stack = stacked(frame(own), self.tried)
        words = self.take, self.cross_validate, self.refit
        strip = row(self.pages, None, *words, self.restore, self.remove, self.copy, gap=4)
        tools = frame(strip)
        tools.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)  # see NARROW
        self.set_content(column(self._stack, tools, gap=2))
        self._latest: object = None  # the search or the run that last turned the page
        self._against: tuple[str, ...] = ()  # the settings that scores are plotted against
        self._drawn_runs: object = None
        self._sized = self._roomy = False  # until then, its size is only a default
        self._plotted = False  # whether there are runs to plot so
        self._report: SweepReport | None = None  # the last that was seen
        controller.changed.connect(self._follow_sweep)
        controller.sweep_requested.connect(self._show_form)
        controller.runs_resized.connect(self._arrange)
        self._follow_sweep(controller.snapshot, announce=False)
        self._arrange()

    def _build_sweep_parts(self) -> None:
        controller = self.controller
        self.sweep = icon_button(
            "sliders",
            tr("Sweep"),
            lambda: self._show_form(self.sweep.isChecked()),
            tr("Train many variations of the present run at once, and compare them (Ctrl+J)"),
        )
        self.sweep.setText(tr("Sweep"))
        self.sweep.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.enlarge = icon_button(
            "corners-out",
            tr("Large view"),
            lambda: controller.enlarge_runs(not controller.runs_large),
            tr("Give Runs the upper view's room too, or give it back (F3)"),
        )
        self.sweep.setCheckable(True)
        self.enlarge.setCheckable(True)
        self.corner = frame(row(None, self.sweep, self.enlarge, gap=4))
        self.progress = describe(QProgressBar(textVisible=False), tr("The sweep's progress"))
        self.verdict, self.take_best = label(role="muted", wrap=True), NoticeButton("link")
        self._outcome = frame(row(self.progress, self.verdict, self.take_best))
        self._outcome.setContentsMargins(theme.GAP, 0, 0, 0)
        self._outcome.setMinimumHeight(theme.px(34))  # so that the plots keep still as it ends
        self._invitation = label(
            tr("Every value trains at once. Their losses and scores will appear here."),
            "muted",
            wrap=True,
        )
        self._invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.verdict.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.verdict.setFont(theme.font(12))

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

    def configure(
        self,
        *,
        large: bool = False,
        tried: bool = False,
        form: bool = False,
        against: tuple[str, ...] = (),
        selected: tuple[int, ...] = (),
    ) -> None:
        report = self.controller.snapshot.sweep
        self._against = plottable(against or (report.sweep.vary if report else ()))
        self.controller.enlarge_runs(large)
        self.sweep.setChecked(form and large)
        self._redraw()
        self._show_page(TRIED if tried and self.controller.snapshot.tried else RUNS)
        self.list.select(set(selected))
        self._arrange()

    def options(self) -> dict[str, object]:
        return {
            "large": self.controller.runs_large,
            "tried": self._stack.currentIndex() == TRIED,
            "form": self.sweep.isChecked(),
            "against": list(self._against),
            "selected": self.list.keys,
        }

    def unavailable_notice(self, snapshot: Snapshot) -> Notice | None:
        if snapshot.runs or snapshot.tried or self.sweep.isChecked():
            return None
        if snapshot.search is not None:
            return Notice(tr("Each model that auto fit tries will appear here."))
        if self._against and self.controller.runs_large:  # as a lesson sets it up for a sweep
            return Notice(self._invitation.text())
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
        return snapshot.runs, snapshot.sweeping

    def prepare(self, snapshot: Snapshot) -> None:
        self._drawn_runs = None
        self.full_speed_interval = 0.004 * len(snapshot.runs)  # ten times what drawing takes
        if runs := snapshot.runs:
            self._traits = differences(runs, snapshot.dataset.table)
        self._overlay()

    def compute(self, snapshot: Snapshot) -> None:
        """The page turns to whichever has news."""
        runs, tried = snapshot.runs, snapshot.tried
        searched = tried and (snapshot.search is not None or not runs or runs[-1].automatic)
        latest = tried[0] if searched else runs and runs[-1].number
        if latest != self._latest or not (tried and (runs or self.sweep.isChecked())):
            self._latest = latest
            self._show_page(TRIED if searched else RUNS)
        self.form.display(snapshot)
        self.progress.setValue(round(100 * ((snapshot.sweep and snapshot.sweep.share) or 0)))
        self._update_buttons()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._sized, roomy = True, self._roomy
        self._roomy = self.height() > theme.px(ROOMY) * (0.7 if self._wide else 1)
        if roomy != self._roomy:
            self._redraw()
        self._arrange()

    @property
    def _wide(self) -> bool:
        return self.controller.runs_large and self.width() > WIDE * self.height()

    def _redraw(self) -> None:
        self._key = None
        self.refresh()
        self._arrange()

    def _arrange(self) -> None:
        """Short of room, a sweep's scores take the place of the curves."""
        large, snapshot = self.controller.runs_large, self.snapshot
        self.enlarge.setChecked(large)
        if not large and self.sweep.isChecked():
            self.sweep.setChecked(False)
            self.refresh()
        tall = large or (self._sized and self.height() > min(theme.px(TALL), 0.7 * self.width()))
        ways = QBoxLayout.Direction
        way = ways.BottomToTop if large else ways.TopToBottom if tall else ways.LeftToRight
        way = ways.RightToLeft if self._wide else way
        enlarged = (3, 4) if self._wide else (3, 5)
        sizes = (self._panes, (3, 2 if self._plotted else 1)), (self.tried.panes, (6, 5))
        for panes, shares in sizes:
            panes.setDirection(way)
            for index, share in enumerate(enlarged if large else (1, 1) if tall else shares):
                panes.setStretch(index, share)
        both = tall and self.width() > theme.px(TWO_PLOTS)
        self._plots[0].setVisible(bool(snapshot.runs) and (both or not self._plotted))
        self._plots[1].setVisible(self._plotted)
        self.list.setVisible(bool(snapshot.runs))
        self.form.setVisible(self.sweep.isChecked())
        self.progress.setVisible(snapshot.sweeping)
        self.verdict.setVisible(not snapshot.sweeping)
        self._outcome.setVisible(large and bool(snapshot.sweeping or self.verdict.text()))
        self._invitation.setVisible(not snapshot.runs)
        if self._roomy != bool(self.curves.x_axis.title):
            self.curves.name_axis(self._roomy)
        self._update_buttons()

    def _show_form(self, shown: bool = True) -> None:
        self.sweep.setChecked(shown)
        if shown:
            self.controller.enlarge_runs(True)
        self.refresh()
        self._show_page(RUNS)
        self._arrange()
        if shown:
            self.form.settings[0].setFocus()

    def _follow_sweep(self, snapshot: Snapshot, *, announce: bool = True) -> None:
        """Even while hidden, since a sweep's end must be told."""
        before, report = self._report, snapshot.sweep
        self._report = report
        if not report or report is before:
            return
        if not before or report.sweep is not before.sweep:
            self._against = plottable(report.sweep.vary)
            self.form.adopt(report.sweep)
            self.list.select(set())
            self._redraw()
        if report.best:
            QTimer.singleShot(0, self, partial(self._scroll_to, report.best))
        if announce and report.best and not self.controller.runs_large:
            self.controller.notified.emit(self._outcome_of(report))

    def _outcome_of(self, report: SweepReport | None) -> Notice:
        def take() -> None:
            self.controller.do(edits.restore_run, best)
            self.controller.enlarge_runs(False)

        if not report or report.share is not None:
            return Notice("")
        best, text = report.best, str(report.verdict or "")
        return Notice(text, tr("Take run {number}", number=best), take if best else None)

    def _pick(self, number: int) -> None:
        self.list.select(set() if self.list.keys == [number] else {number})
        self._scroll_to(number)

    def _scroll_to(self, number: int) -> None:
        for place, item in enumerate(self.list.items):
            if item.key == number:
                self.list.scrollTo(self.list.table_model.index(place, 0))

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
            one.setVisible(listing and bool(snapshot.runs))
        self.take.setVisible(wide and not listing)
        self.cross_validate.setVisible(wide and listing and bool(snapshot.runs))
        self.refit.setVisible(wide and bool(snapshot.runs or snapshot.tried))
        self.take.setEnabled(len(self.tried.list.keys) == 1)
        self.restore.setEnabled(run is not None)
        self.remove.setEnabled(bool(self.list.keys))
        if run and not snapshot.exploring:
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
        """Draw the selected runs, or else a sweep's, or else the best and the latest."""
        runs, report = self.snapshot.runs, self.snapshot.sweep
        chosen = [run for run in runs if run.number in self.list.keys]
        states = {run.state for run in runs}
        if not (report and report.runs and all(run.state in states for run in report.runs)):
            report = None  # some of its runs have gone
        outcome = self._outcome_of(report)
        self.verdict.setText(outcome.text)
        self.take_best.display(outcome, tr("Make it the present model, to see and train further"))
        if not runs:
            self._plotted = False
            self.list.display([], [])
        elif chosen != self._drawn_runs:
            self._drawn_runs = chosen
            related = self._plot_scores(chosen, report)
            if related:
                drawn, colors = comparable(chosen or related, set(), len(runs)), self.scores.colors
            else:
                drawn = comparable(chosen or runs, best_runs(runs))
                colors = colors_of(drawn)
            self.curves.display(drawn, colors)
            self.list.display(*tabulate(runs, self._traits, colors))
        self._arrange()

    def _plot_scores(self, chosen: list[PastRun], report: SweepReport | None) -> list[PastRun]:
        """Of the runs like the selected or the latest one. Returns them, if there are several."""
        runs = self.snapshot.runs
        own = [run.number for run in report.runs] if report else []
        latest = own[0] if report and report.last == runs[-1].number else runs[-1].number
        number = chosen[0].number if chosen else latest
        anchor = next(run for run in runs if run.number == (own[0] if number in own else number))
        alike = family(runs, anchor, self._against, own if anchor.number in own else ())
        related = sorted(alike.values(), key=lambda run: run.number)
        self._plotted = len(related) > 1 and set(chosen) <= set(related)
        if self._plotted:
            self.scores.display(alike, self._against, anchor, roomy=self._roomy)
            self.scores.mark([run.number for run in chosen] or [report.best if report else 0])
        return related if self._plotted else []

    def _copy(self) -> None:
        copy_table(self.list, self.snapshot.runs)
        count = len(self.snapshot.runs)
        self.controller.notified.emit(Notice(tr("Copied {count:run|runs}.", count=count)))
