"""Earlier runs in a table of what differed and how each scored, with their curves overlaid."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QBoxLayout

from engine.arrays import Array
from engine.models.metrics import MEASURES, Score, figure
from engine.session import edits
from engine.session.project import PastRun
from engine.session.runs import Trait, best_runs, differences, groups
from engine.session.snapshot import Snapshot
from engine.text import tr
from engine.training.losses import LOSSES
from engine.training.run import curve_rows
from gui import theme
from gui.controller import Notice, SessionController
from gui.plotting.axis import AxisTransform
from gui.plotting.items import LineItem, ScatterItem
from gui.plotting.legend import Legend, LegendEntry, sample_entry
from gui.plotting.plot import Plot
from gui.views.base import View
from gui.widgets.controls import DELETE, icon_button, on_keys, tooltip
from gui.widgets.item_table import ColumnSpec, ItemTable, TableCell, TableItem
from gui.widgets.layout import column, frame, row
from gui.widgets.tables import copy_cells

TALL = 340  # pixels, from which the curves go under the table, as in a narrow card
MAX_CURVES = 8  # as many as there are colours
Traits = Mapping[str, Sequence[Trait | None]]  # by title, for each run


class RunsView(View):
    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self.list = ItemTable(tr("Runs"))
        self.list.verticalHeader().setDefaultSectionSize(theme.px(22))
        self.list.horizontalHeader().setStretchLastSection(True)
        self.list.opened.connect(lambda number: controller.do(edits.restore_run, number))
        self.list.chosen.connect(self._overlay)
        self.curves = RunCurvesPlot()
        self.restore = icon_button(
            "arrow-counter-clockwise",
            tr("Restore"),
            lambda: controller.do(edits.restore_run, self.list.keys[0]),
            tr("Go back to the selected run's settings and weights (Enter, or a double click)"),
        )
        self.remove = icon_button(
            "trash",
            tr("Remove"),
            lambda: controller.do(edits.forget_runs, self.list.keys),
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

    def unavailable_notice(self, snapshot: Snapshot) -> Notice | None:
        if snapshot.runs:
            return None
        text = tr("A run joins this table when it finishes, or when you reset and try another.")
        if snapshot.busy:
            return Notice(text)
        return Notice(text, tr("Train"), lambda: self.controller.set_training(True))

    def cache_key(self, snapshot: Snapshot) -> object:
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
        """Draw the selected runs, or else the best and the latest, and colour them in the table."""
        runs, chosen = self.snapshot.runs, self.list.keys
        drawn = comparable([run for run in runs if run.number in chosen] or runs, best_runs(runs))
        if drawn != self._drawn_runs:
            self._drawn_runs = drawn
            self.curves.display(drawn)
            self.list.display(*tabulate(runs, self._traits, colors_of(drawn)))
        self.restore.setEnabled(len(self.list.keys) == 1)
        self.remove.setEnabled(bool(self.list.keys))

    def _copy(self) -> None:
        runs = {run.number: run for run in self.snapshot.runs}
        lines = [[*(heading.title for heading in self.list.table_model.headings), tr("Measure")]]
        for item in self.list.items:
            texts = [cell.text.removeprefix("★ ") for cell in item.cells]
            lines.append([*texts, measure_of(runs[item.key])[1]])
        copy_cells(lines)
        self.controller.notified.emit(Notice(tr("Copied {count:run|runs}.", count=len(runs))))


class RunCurvesPlot(Plot):
    """Each run's held-out loss as a strong line, and its training loss as a faint one."""

    def __init__(self) -> None:
        super().__init__(tr("The losses of the runs"))
        self.legend = Legend()
        self.lines = [
            (self.add(LineItem("", 1)), self.add(LineItem("", 1.9), 1)) for _ in range(MAX_CURVES)
        ]
        self._ends = self.add(ScatterItem(), 2)

    def display(self, runs: Sequence[PastRun]) -> None:
        curves = [np.array(run.history.points).reshape(-1, 3) for run in runs]
        held, colors = runs[0].scores.validation is not None, list(colors_of(runs).values())
        lead = 2 if held else 1  # the column of the strong line: held-out loss, or else training
        x, y = self._fit_axes(np.concatenate(curves))
        for line in (line for pair in self.lines for line in pair):
            line.clear()
        for (faint, strong), points, color in zip(self.lines, curves, colors, strict=False):
            faint.color, strong.color = theme.with_alpha(color, 0.45), color
            faint.set(x.to_plot(points[:, 0]), y.to_plot(points[:, 1]))
            strong.set(x.to_plot(points[:, 0]), y.to_plot(points[:, lead]))
        ends = np.array([points[-1] if len(points) else [np.nan] * 3 for points in curves])
        self._ends.restyle(colors, 6, np.arange(len(runs)))
        self._ends.set(x.to_plot(ends[:, 0]), y.to_plot(ends[:, lead]))
        self.legend.display(*_legend_entries(held=held), *_sample_legend(runs))
        loss = LOSSES[runs[0].state.training.loss].name
        words = tr(
            "Select runs to see only their curves. Runs are drawn together only if they share "
            "their loss and their split."
        )
        self.setToolTip(tooltip(tr("{loss} by update", loss=loss) + "\n" + words))

    def _fit_axes(self, points: Array) -> tuple[AxisTransform, AxisTransform]:
        x = self.set_axis("x", "", 0, points[:, 0].max(initial=1))
        self.set_default_range("x", -0.02, 1.04)
        losses = points[:, 1:][np.isfinite(points[:, 1:])]
        low, high = (losses.min(), losses.max()) if len(losses) else (0, 1)
        if low <= 0:
            return x, self.set_axis("y", "", low, high)
        return x, self.set_log_axis(np.log10(max(low, high * 1e-16)) - 0.1, np.log10(high) + 0.1)


def comparable(runs: Sequence[PastRun], best: set[int]) -> list[PastRun]:
    """Of the runs whose curves measure the same as the latest one's, the best and the latest."""

    def measured(run: PastRun) -> object:
        training = run.state.training
        return run.split, training.loss, training.loss == "custom" and training.formula

    alike = [run for run in runs if measured(run) == measured(runs[-1])]
    kept = sorted(alike, key=lambda run: run.number in best)[-MAX_CURVES:]
    return sorted(kept, key=lambda run: run.number)


def colors_of(runs: Sequence[PastRun]) -> dict[int, str]:
    """Each run keeps its own colour. Of two that would share one, the later takes a spare."""
    indices: dict[int, int] = {}
    spare = set(range(MAX_CURVES)) - {(run.number - 1) % MAX_CURVES for run in runs}
    for run in runs:
        own = (run.number - 1) % MAX_CURVES
        indices[run.number] = spare.pop() if own in indices.values() else own
    return {number: theme.colors.nth(index) for number, index in indices.items()}


def _legend_entries(*, held: bool) -> list[LegendEntry]:
    foreground = theme.colors.muted
    if held:
        return [
            LegendEntry(tr("Held out"), foreground, "line"),
            LegendEntry(tr("Training"), theme.with_alpha(foreground, 0.4), "line"),
        ]
    return [LegendEntry(tr("Training"), foreground, "line")]


def _sample_legend(runs: Sequence[PastRun]) -> list[LegendEntry]:
    """The smallest sample on which any of the curves was measured."""
    sizes = []
    for run in runs:
        limit = curve_rows(run.state.function.parameters)
        sides = filter(None, (run.scores.train, run.scores.validation))
        if not run.automatic and any(score.rows > limit for score in sides):
            sizes.append(limit)
    return [sample_entry(min(sizes))] if sizes else []


def tabulate(
    runs: Sequence[PastRun], traits: Traits, colors: dict[int, str]
) -> tuple[list[ColumnSpec], list[TableItem]]:
    """The latest run comes first, and runs that were scored on the same rows stay together."""
    letters, best = groups(runs), best_runs(runs)
    measures = ", ".join(dict.fromkeys(measure_of(run)[1] for run in runs))
    numbers = [
        TableCell(str(r.number), r.number, dot=colors.get(r.number, theme.colors.line))
        for r in runs
    ]
    columns = {ColumnSpec(tr("Run")): numbers}
    if len(letters) > 1:
        apart = tr("Runs are ranked only against those that were scored on the same rows")
        columns[ColumnSpec(tr("Split"), apart)] = [_split(run, letters[run.split]) for run in runs]
    train = ColumnSpec(
        tr("{score}, training", score=measures),
        tr("{measure} on the training rows", measure=measures),
        right=True,
    )
    held = ColumnSpec(
        tr("Held out"), tr("{measure} on the held-out rows", measure=measures), right=True
    )
    columns[train] = [_score(run.scores.train, run) for run in runs]
    columns[held] = [_score(run.scores.validation, run, best=run.number in best) for run in runs]
    columns |= {ColumnSpec(title): list(map(_trait, values)) for title, values in traits.items()}
    latest_first = list(dict.fromkeys(run.split for run in reversed(runs)))
    items = [
        TableItem(run.number, cells, latest_first.index(run.split))
        for run, *cells in zip(runs, *columns.values(), strict=True)
    ]
    headings = [replace(heading, width=_width(cells)) for heading, cells in columns.items()]
    return headings, items[::-1]


def _width(cells: Sequence[TableCell]) -> int:
    advance = QFontMetrics(theme.font(12)).horizontalAdvance
    widest = max(map(advance, {cell.text for cell in cells})) / theme.scale
    return min(round(widest) + (32 if cells[0].dot else 22), 200)


def measure_of(run: PastRun) -> tuple[str, str]:
    key, name = next(iter(MEASURES[run.encoding.task].items()))
    return key, str(name)


def _score(score: Score | None, run: PastRun, *, best: bool = False) -> TableCell:
    if score is None:
        return TableCell("–", color=theme.colors.faint)
    measures = MEASURES[run.encoding.task]
    lines = [f"{name}: {figure(score, key)}" for key, name in measures.items()]
    lines.append(tr("Scored on {count:row|rows}", count=score.rows))
    text = figure(score, measure_of(run)[0])
    if not best:
        return TableCell(text, score.ranking_error, "\n".join(lines))
    lines.append(tr("The best of the runs that were scored on these rows"))
    return TableCell(
        f"★ {text}", score.ranking_error, "\n".join(lines), theme.colors.accent, bold=True
    )


def _split(run: PastRun, letter: str) -> TableCell:
    names = ", ".join(target.title for target in run.encoding.targets)
    held = run.scores.validation
    hint = (
        tr("Scored on {count:held-out row|held-out rows} of {names}", count=held.rows, names=names)
        if held
        else tr("No rows of {names} were held out", names=names)
    )
    return TableCell(letter, hint=hint, color=theme.colors.muted)


def _trait(trait: Trait | None) -> TableCell:
    if trait is None:
        return TableCell("–", color=theme.colors.faint)
    return TableCell(trait.text, trait.order, "\n".join(filter(None, (trait.text, trait.detail))))
