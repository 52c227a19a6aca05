"""The loss curves of several runs, overlaid."""

from collections.abc import Sequence

import numpy as np

from engine.arrays import Array
from engine.session.project import PastRun
from engine.text import tr
from engine.training.losses import LOSSES
from engine.training.run import curve_rows
from gui import theme
from gui.controller import SessionController
from gui.plotting.axis import AxisTransform
from gui.plotting.items import LineItem, ScatterItem
from gui.plotting.legend import Legend, LegendEntry, sample_entry
from gui.plotting.plot import Plot
from gui.widgets.controls import tooltip

MAX_CURVES = 8  # as many as there are colours


class RunCurvesPlot(Plot):
    """Each run's held-out loss as a strong line, and its training loss as a faint one."""

    def __init__(self, controller: SessionController) -> None:
        super().__init__(tr("The losses of the runs"))
        self.legend = Legend(controller, "runs")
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
        self.legend.display(*self._legend_entries(held=held), *_sample_legend(runs))
        loss = LOSSES[runs[0].state.training.loss].name
        words = tr(
            "Select runs to see only their curves. Runs are drawn together only if they share "
            "their loss and their split."
        )
        self.setToolTip(tooltip(tr("{loss} by update", loss=loss) + "\n" + words))

    def _legend_entries(self, *, held: bool) -> list[LegendEntry]:
        color, (faint, strong) = theme.colors.muted, zip(*self.lines, strict=True)
        training = LegendEntry(
            tr("Training"), color, "line", "training", (*faint, *strong, self._ends)
        )
        if not held:
            return [training]
        return [
            LegendEntry(tr("Held out"), color, "line", "held-out", (*strong, self._ends)),
            training._replace(color=theme.with_alpha(color, 0.4), items=faint),
        ]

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


def _sample_legend(runs: Sequence[PastRun]) -> list[LegendEntry]:
    """The smallest sample on which any of the curves was measured."""
    sizes = []
    for run in runs:
        limit = curve_rows(run.state.function.parameters)
        sides = filter(None, (run.scores.train, run.scores.validation))
        if not run.automatic and any(score.rows > limit for score in sides):
            sizes.append(limit)
    return [sample_entry(min(sizes))] if sizes else []
