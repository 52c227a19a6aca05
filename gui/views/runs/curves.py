"""The loss curves of several runs, overlaid."""

from collections.abc import Mapping, Sequence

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
        self.lines: list[tuple[LineItem, LineItem]] = []
        self._ends = self.add(ScatterItem(), 2)

    def name_axis(self, named: bool) -> None:
        """Where there is room."""
        self.x_axis.set_transform(tr("Updates") if named else "", self.x_axis.data_transform)

    def display(self, runs: Sequence[PastRun], colored: Mapping[int, str]) -> None:
        """Many runs have only their strong lines."""
        self.lines += [
            (self.add(LineItem("", 1)), self.add(LineItem("", 1), 1))
            for _ in range(len(runs) - len(self.lines))
        ]
        few = len(runs) <= MAX_CURVES
        curves = [np.array(run.history.points).reshape(-1, 3) for run in runs]
        held, colors = runs[0].scores.validation is not None, [colored[run.number] for run in runs]
        lead = 2 if held else 1  # the column of the strong line: held-out loss, or else training
        curves = curves if few else [points[:, [0, lead, lead]] for points in curves]
        x, y = self._fit_axes(np.concatenate(curves), np.concatenate([one[:1] for one in curves]))
        for line in (line for pair in self.lines for line in pair):
            line.clear()
        for (faint, strong), points, color in zip(self.lines, curves, colors, strict=False):
            faint.color, strong.color = theme.with_alpha(color, 0.45), color
            strong.width = 1.9 if few else 1.0
            if few:
                faint.set(x.to_plot(points[:, 0]), y.to_plot(points[:, 1]))
            strong.set(x.to_plot(points[:, 0]), y.to_plot(points[:, lead]))
        ends = np.array([points[-1] if len(points) else [np.nan] * 3 for points in curves])
        self._ends.restyle(colors, 6, np.arange(len(runs)))
        self._ends.set(x.to_plot(ends[:, 0]), y.to_plot(ends[:, lead]))
        self.legend.display(
            *self._legend_entries(held=held)[: 2 if few else 1], *_sample_legend(runs)
        )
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

    def _fit_axes(self, points: Array, firsts: Array) -> tuple[AxisTransform, AxisTransform]:
        """A run that rises far above its start leaves the plot, or it would flatten the rest."""
        x = self.set_axis("x", self.x_axis.title, 0, points[:, 0].max(initial=1))
        self.set_default_range("x", -0.02, 1.04)
        losses = points[:, 1:][np.isfinite(points[:, 1:])]
        low, high = (losses.min(), losses.max()) if len(losses) else (0, 1)
        if low <= 0:
            return x, self.set_axis("y", "", low, high)
        high = min(high, 5 * np.nanmax(firsts[:, 1:], initial=low))
        return x, self.set_log_axis(np.log10(max(low, high * 1e-16)) - 0.1, np.log10(high) + 0.1)


def comparable(runs: Sequence[PastRun], best: set[int], most: int = MAX_CURVES) -> list[PastRun]:
    """Of the runs whose curves measure the same as the latest one's, the best and the latest."""

    def measured(run: PastRun) -> object:
        training = run.state.training
        return run.split, training.loss, training.loss == "custom" and training.formula

    alike = [run for run in runs if measured(run) == measured(runs[-1])]
    kept = sorted(alike, key=lambda run: run.number in best)[-most:]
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
