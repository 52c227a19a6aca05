"""The loss curves of earlier runs, overlaid."""

from collections.abc import Sequence

import numpy as np

from engine.arrays import Array
from engine.session.work import PastRun
from engine.text import tr
from engine.training.losses import LOSSES
from gui import theme
from gui.widgets.axis import Ruler
from gui.widgets.controls import tip
from gui.widgets.dots import Dots
from gui.widgets.legend import Key, Legend
from gui.widgets.marks import Line
from gui.widgets.plot import Plot

OVERLAID = 8  # as many as there are colours


class Curves(Plot):
    """Each run's held-out loss as a strong line, and its training loss as a faint one."""

    def __init__(self) -> None:
        super().__init__(tr("The losses of the runs"))
        self.legend = Legend()
        self.lines = [(self.add(Line("", 1)), self.add(Line("", 1.9), 1)) for _ in range(OVERLAID)]
        self._ends = self.add(Dots(), 2)

    def display(self, runs: Sequence[PastRun]) -> None:
        curves = [np.array(run.attempt.record.history.points).reshape(-1, 3) for run in runs]
        held, colors = runs[0].scores.validation is not None, list(colors_of(runs).values())
        lead = 2 if held else 1  # the column of the strong line: held-out loss, or else training
        x, y = self._frame(np.concatenate(curves))
        for line in (line for pair in self.lines for line in pair):
            line.clear()
        for (faint, strong), points, color in zip(self.lines, curves, colors, strict=False):
            faint.color, strong.color = theme.faded(color, 0.45), color
            faint.set(x.place(points[:, 0]), y.place(points[:, 1]))
            strong.set(x.place(points[:, 0]), y.place(points[:, lead]))
        ends = np.array([points[-1] if len(points) else [np.nan] * 3 for points in curves])
        self._ends.restyle(colors, 6, np.arange(len(runs)))
        self._ends.set(x.place(ends[:, 0]), y.place(ends[:, lead]))
        self.legend.display(*_keys(held=held))
        loss = LOSSES[runs[0].attempt.record.state.training.loss].name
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
        return x, self.span_decades(np.log10(max(low, high * 1e-16)) - 0.1, np.log10(high) + 0.1)


def comparable(runs: Sequence[PastRun]) -> list[PastRun]:
    """The latest runs whose curves measure the same thing as the very latest."""

    def measured(run: PastRun) -> object:
        training = run.attempt.record.state.training
        return run.split, training.loss, training.loss == "custom" and training.formula

    return [run for run in runs if measured(run) == measured(runs[-1])][-OVERLAID:]


def colors_of(runs: Sequence[PastRun]) -> dict[int, str]:
    """Each run keeps its own colour, unless two would then share one."""
    distinct = len({run.number % OVERLAID for run in runs}) == len(runs)
    return {r.number: theme.colors.nth(r.number - 1 if distinct else i) for i, r in enumerate(runs)}


def _keys(*, held: bool) -> list[Key]:
    ink = theme.colors.muted
    if held:
        return [
            Key(tr("Held out"), ink, "line"),
            Key(tr("Training"), theme.faded(ink, 0.4), "line"),
        ]
    return [Key(tr("Training"), ink, "line")]
