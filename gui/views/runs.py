"""Earlier runs in a table of what differed and how each scored, with their curves overlaid."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QShortcut
from PySide6.QtWidgets import QBoxLayout

from engine.analysis.scores import MEASURES, Score, figure
from engine.arrays import Array
from engine.session import edits
from engine.session.comparison import Trait, badness, best_runs, differences, groups
from engine.session.snapshot import Snapshot
from engine.session.work import PastRun
from engine.text import tr
from engine.training.losses import LOSSES
from gui import theme
from gui.link import Link, Offer
from gui.views.base import View
from gui.widgets.axis import Ruler
from gui.widgets.cells import copy_cells
from gui.widgets.controls import icon_button, tip
from gui.widgets.dots import Dots
from gui.widgets.layout import column, frame, row
from gui.widgets.legend import Key, Legend
from gui.widgets.listing import Cell, Heading, Item, Listing
from gui.widgets.plot import Line, Plot

OVERLAID = 8  # as many as there are colours
TALL = 340  # pixels, from which the curves go under the table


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
        delete = QShortcut(Qt.Key.Key_Delete, self.list, context=Qt.ShortcutContext.WidgetShortcut)
        delete.activated.connect(self.remove.click)
        table = row(self.list, column(self.restore, self.remove, self.copy, None, gap=4), gap=4)
        self._panes = row(table, frame(column(self.curves.legend, self.curves, gap=0)), gap=4)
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
        tall, directions = self.height() > theme.px(TALL), QBoxLayout.Direction
        self._panes.setDirection(directions.TopToBottom if tall else directions.LeftToRight)
        self._panes.setStretch(0, 1 if tall else 5)
        self._panes.setStretch(1, 1 if tall else 2)

    def _overlay(self) -> None:
        """Draw the selected runs, or else the latest, and give each its colour in the table."""
        runs, chosen = self.snapshot.runs, self.list.keys
        drawn = _comparable([run for run in runs if run.number in chosen] or runs)
        if drawn != self._drawn_runs:
            self._drawn_runs = drawn
            self.curves.display(drawn)
            self._tabulate(runs, drawn)
        self.restore.setEnabled(len(self.list.keys) == 1)
        self.remove.setEnabled(bool(self.list.keys))

    def _tabulate(self, runs: Sequence[PastRun], drawn: Sequence[PastRun]) -> None:
        letters, best, colors = groups(runs), best_runs(runs), _colors(drawn)
        latest_first = list(dict.fromkeys(run.split for run in reversed(runs)))
        several = len(letters) > 1
        items = []
        for index, run in reversed(list(enumerate(runs))):
            cells = [
                Cell(str(run.number), run.number, dot=colors.get(run.number, theme.colors.line)),
                *[_split(run, letters[run.split])] * several,
                _score(run.scores.train, run),
                _score(run.scores.validation, run, best=run.number in best),
                *(_trait(values[index]) for values in self._traits.values()),
            ]
            items.append(Item(run.number, cells, latest_first.index(run.split)))
        measures = ", ".join(dict.fromkeys(_measure(run)[1] for run in runs))
        apart = tr("Runs are ranked only against those that were scored on the same rows")
        titles = [
            (tr("Run"), ""),
            *[(tr("Split"), apart)] * several,
            (
                tr("{score}, training", score=measures),
                tr("{measure} on the training rows", measure=measures),
            ),
            (tr("Held out"), tr("{measure} on the held-out rows", measure=measures)),
            *((title, "") for title in self._traits),
        ]
        headings = [
            Heading(title, hint, i - several in (1, 2), self._width(items, i))
            for i, (title, hint) in enumerate(titles)
        ]
        self.list.display(headings, items)

    def _width(self, items: Sequence[Item], column: int) -> int:
        texts = {item.cells[column].text for item in items}
        widest = max(map(self.list.fontMetrics().horizontalAdvance, texts)) / theme.scale
        return min(round(widest) + (22 if column else 32), 200)

    def _copy(self) -> None:
        runs = {run.number: run for run in self.snapshot.runs}
        lines = [[*(heading.title for heading in self.list.sheet.headings), tr("Measure")]]
        for item in self.list.items:
            texts = [cell.text.removeprefix("★ ") for cell in item.cells]
            lines.append([*texts, _measure(runs[item.key])[1]])
        copy_cells(lines)
        self.link.told.emit(Offer(tr("Copied {count:run|runs}.", count=len(runs))))


class Curves(Plot):
    """Each run's held-out loss as a strong line, and its training loss as a faint one."""

    def __init__(self) -> None:
        super().__init__(tr("The losses of the runs"))
        self.legend = Legend()
        self.lines = [(self.add(Line("", 1)), self.add(Line("", 1.9), 1)) for _ in range(OVERLAID)]
        self._ends = self.add(Dots(), 2)

    def display(self, runs: Sequence[PastRun]) -> None:
        curves = [np.array(run.attempt.record.history.points).reshape(-1, 3) for run in runs]
        held, colors = runs[0].scores.validation is not None, list(_colors(runs).values())
        x, y = self._frame(np.concatenate(curves))
        for line in (line for pair in self.lines for line in pair):
            line.set()
        for (faint, strong), points, color in zip(self.lines, curves, colors, strict=False):
            faint.color, strong.color = theme.faded(color, 0.45), color
            faint.set(x.place(points[:, 0]), y.place(points[:, 1]))
            strong.set(x.place(points[:, 0]), y.place(points[:, 1 + held]))
        ends = np.array([points[-1] if len(points) else [np.nan] * 3 for points in curves])
        self._ends.restyle(colors, 6, np.arange(len(runs)))
        self._ends.set(x.place(ends[:, 0]), y.place(ends[:, 1 + held]))
        ink = theme.colors.muted
        keys = [Key(tr("Held out"), ink, "line")] * held
        keys += [Key(tr("Training"), theme.faded(ink, 1 - 0.6 * held), "line")]
        loss = LOSSES[runs[0].attempt.record.state.training.loss].name
        self.legend.display(*keys)
        words = tr(
            "Select runs to see only their curves. Runs are drawn together only if they share "
            "their loss and their split."
        )
        self.setToolTip(tip(tr("{loss} by update", loss=loss) + "\n" + words))

    def _frame(self, points: Array) -> tuple[Ruler, Ruler]:
        x = self.span("x", "", 0, points[:, 0].max(initial=1))
        self.set_home("x", -0.02, 1.04)
        losses = points[:, 1:][np.isfinite(points[:, 1:])]
        low, high = (losses.min(), losses.max()) if len(losses) else (0, 1)
        if low <= 0:
            return x, self.span("y", "", low, high)
        y = Ruler(style="log")
        self.y_axis.measure("", y)
        self.set_home("y", np.log10(max(low, high * 1e-16)) - 0.1, np.log10(high) + 0.1)
        return x, y


def _comparable(runs: Sequence[PastRun]) -> list[PastRun]:
    """The latest runs whose curves measure the same thing as the very latest."""

    def measured(run: PastRun) -> object:
        training = run.attempt.record.state.training
        return run.split, training.loss, training.loss == "custom" and training.formula

    return [run for run in runs if measured(run) == measured(runs[-1])][-OVERLAID:]


def _colors(runs: Sequence[PastRun]) -> dict[int, str]:
    """Each run keeps its own colour, unless two would then share one."""
    distinct = len({run.number % OVERLAID for run in runs}) == len(runs)
    return {r.number: theme.colors.nth(r.number - 1 if distinct else i) for i, r in enumerate(runs)}


def _measure(run: PastRun) -> tuple[str, str]:
    key, name = next(iter(MEASURES[run.attempt.encoding.task].items()))
    return key, str(name)


def _score(score: Score | None, run: PastRun, *, best: bool = False) -> Cell:
    if score is None:
        return Cell("–", color=theme.colors.faint)
    measures = MEASURES[run.attempt.encoding.task]
    lines = [f"{name}: {figure(score, key)}" for key, name in measures.items()]
    lines += [tr("The best of the runs that were scored on these rows")] * best
    text = "★ " * best + figure(score, _measure(run)[0])
    return Cell(text, badness(score), "\n".join(lines), theme.colors.accent * best, best)


def _split(run: PastRun, letter: str) -> Cell:
    names = ", ".join(target.title for target in run.attempt.encoding.targets)
    held = run.scores.validation
    hint = (
        tr("Scored on {count:held-out row|held-out rows} of {names}", count=held.rows, names=names)
        if held
        else tr("No rows of {names} were held out", names=names)
    )
    return Cell(letter, hint=hint, color=theme.colors.muted)


def _trait(trait: Trait | None) -> Cell:
    if trait is None:
        return Cell("–", color=theme.colors.faint)
    return Cell(trait.text, trait.order, "\n".join(filter(None, (trait.text, trait.detail))))
