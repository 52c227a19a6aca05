"""Runs' scores against a setting, with a line for each value of a second one."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from engine.analysis.sweep import parse_layers
from engine.arrays import Array
from engine.models.activations import ACTIVATIONS
from engine.models.metrics import Score, figure
from engine.session.project import PastRun
from engine.session.runs import diverged, folds_score, setting_text
from engine.text import tr
from gui import theme
from gui.plotting.axis import AxisTransform
from gui.plotting.items import ErrorBars, LineItem, ScatterItem
from gui.plotting.legend import Legend, LegendEntry
from gui.views.runs.listing import folds_title, measure_of
from gui.views.runs.points import PointsPlot
from gui.views.runs.sweep_form import NAMES, spelt

Family = Mapping[tuple[Any, ...], PastRun]  # by the values of the one or two settings


class SweepPlot(PointsPlot):
    def __init__(self) -> None:
        super().__init__(tr("The score against the setting"))
        self.legend = Legend()
        self.colors: dict[int, str] = {}  # of the runs, by their numbers
        self.lines: list[LineItem] = []
        self.bars = self.add(ErrorBars(), 1)
        self.points = self.add(ScatterItem(), 2)
        self.crosses = self.add(ScatterItem(theme.colors.negative, 8, cross=True), 2)

    def display(
        self, family: Family, names: Sequence[str], anchor: PastRun, *, roomy: bool
    ) -> None:
        """The scores are cross-validated if `anchor` or a later run is."""
        keys = sorted(family, key=lambda key: tuple(map(_order, names, key)))
        runs = [family[key] for key in keys]
        if any(folds_score(run) for run in runs if run.number >= anchor.number):
            rows, scores = folds_title(anchor.encoding), [folds_score(run) for run in runs]
        elif anchor.scores.validation:
            rows, scores = tr("Held out"), [run.scores.validation for run in runs]
        else:
            rows, scores = tr("Training"), [run.scores.train for run in runs]
        across, series = (_texts(names[i], {key[i]: family[key] for key in keys}) for i in (0, -1))
        shades, two = np.array([list(series).index(key[-1]) for key in keys]), len(names) > 1
        palette = [theme.colors.nth(i) for i in range(len(series))]
        self.colors = {run.number: palette[i] for run, i in zip(runs, shades, strict=True)}

        places = _places(names[0], list(across))
        x = places[[list(across).index(key[0]) for key in keys]]
        x += two * (shades - (len(series) - 1) / 2) * min(0.02, 0.4 / len(keys))  # bars apart
        self.set_transform("x", str(NAMES[names[0]]), AxisTransform())
        self.set_default_range("x", -0.11, 1.11)
        short = sum(map(len, across.values())) < 32  # or some would be left out for lack of room
        ticks = across.values() if short else (spelt(names[0], value) for value in across)
        self.x_axis.names = dict(zip(places.tolist(), ticks, strict=True))
        measure, name = measure_of(anchor)
        unit = " %" if anchor.encoding.classes else ""
        title = tr("{measure}, {rows}", measure=name + unit, rows=rows.lower())
        lost = np.array([diverged(run) for run in runs])
        y, low, high = self._heights(title if roomy else "", anchor, scores, lost)

        self.bars.palette = [theme.with_alpha(color, 0.6) for color in palette]
        self.bars.between(np.column_stack([x, low]), np.column_stack([x, high]), shades)
        self.points.restyle(palette, 7, shades)
        self.points.set(x, y)
        self.lines += [self.add(LineItem("", 1.5)) for _ in range(len(series) - len(self.lines))]
        ordered = not isinstance(keys[0][0], str) and names[0] != "seed"
        for i, line in enumerate(self.lines):
            own = shades == i if two else np.full(len(x), ordered and not i)
            line.color = theme.colors.nth(i) if two else theme.colors.faint
            line.set(x[own], y[own])
        y[lost] = 0.0 if anchor.encoding.classes else 1.0  # at the worse end
        self.crosses.set(x[lost], y[lost])
        self.places = {runs[i].number: (x[i], y[i]) for i in np.flatnonzero(np.isfinite(y))}

        def describe(number: int) -> list[str]:
            i = [run.number for run in runs].index(number)
            texts = {names[0]: across[keys[i][0]], names[-1]: series[keys[i][-1]]}
            score = figure(scores[i], measure, uncertainty=True)
            return [
                tr("Run {number}", number=number),
                *(tr("{setting}: {value}", setting=NAMES[k], value=v) for k, v in texts.items()),
                tr("Diverged") if lost[i] else tr("{setting}: {value}", setting=name, value=score),
            ]

        self.describe = describe
        entries = [LegendEntry(*one, "dot") for one in zip(series.values(), palette, strict=True)]
        bars = [LegendEntry(tr("Bars are one standard error"))] * roomy
        self.legend.display(
            *([LegendEntry(str(NAMES[names[1]])), *entries] if two and roomy else bars),
            *([] if roomy else [LegendEntry(title), *entries * two]),
            *([LegendEntry(tr("Diverged"), theme.colors.negative, "cross")] if any(lost) else []),
        )

    def _heights(
        self, title: str, run: PastRun, scores: Sequence[Score | None], lost: Array
    ) -> list[Array]:
        """Sets the axis, and gives each point and the ends of its bar."""
        measure, factor = measure_of(run)[0], 100 if run.encoding.classes else 1
        pairs = [
            (getattr(one, measure), one.standard_errors.get(measure, 0)) if one else (None, None)
            for one in scores
        ]
        value, error = factor * np.array(pairs, float).T
        value[lost] = np.nan
        low, high = np.maximum(value - error, value / 2), value + error
        high = high.clip(max=100) if run.encoding.classes else high
        known = np.isfinite(value)
        least, most = (low[known].min(), high[known].max()) if known.any() else (0, 1)
        axis = self.set_axis("y", title, least, most, "log" if 0 < 8 * least < most else "number")
        self.set_default_range("y", -0.1, 1.1)
        return [axis.to_plot(one) for one in (value, low, high)]


def _order(name: str, value: Any) -> Any:
    if name == "layers":
        return sum(layer.size for layer in parse_layers(value)), value
    return np.inf if name == "batch_size" and not value else value


def _texts(name: str, runs: Mapping[Any, PastRun]) -> dict[Any, str]:
    """Each value of a setting in words, in order, from a run that has it."""

    def text(value: Any, run: PastRun) -> str:
        if name == "layers" or (name in ("activation", "width") and not value):
            return run.state.function.title
        if name == "activation":
            return str(ACTIVATIONS[value].name)
        return setting_text(run, name) or spelt(name, value)

    return {value: text(value, runs[value]) for value in sorted(runs, key=partial(_order, name))}


def _places(name: str, values: Sequence[Any]) -> Array:
    """From 0 to 1: by their logarithms if they span a wide range, with any 0 a step outside."""
    if isinstance(values[0], str | bool) or name == "seed" or len(values) < 3:
        return np.linspace(0, 1, len(values)) if len(values) > 1 else np.array([0.5])
    places = np.array(values, float)
    sizes = places[places > 0]
    if sizes.max() > 6 * sizes.min() or name == "batch_size":
        logs = np.log(sizes)
        step = np.ptp(logs) / (len(logs) - 1)
        outside = logs.max() + step if name == "batch_size" else logs.min() - step
        places = np.where(places > 0, np.log(places.clip(1e-300)), outside)
    return (places - places.min()) / np.ptp(places)
