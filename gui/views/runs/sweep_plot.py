"""Runs' scores against a setting, with a line for each value of a second one."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from engine.arrays import Array
from engine.models.activations import ACTIVATIONS
from engine.models.metrics import Score, figure
from engine.session.project import PastRun
from engine.session.runs import diverged, folds_score, held_out_score, setting_text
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

    def display(self, family: Family, names: Sequence[str], anchor: PastRun) -> None:
        """The scores are cross-validated if the runs like `anchor` are."""
        keys = sorted(family, key=lambda key: tuple(map(_order, names, key)))
        runs = [family[key] for key in keys]
        folded = any(folds_score(run) for run in runs if run.number >= anchor.number)
        score_of = folds_score if folded else held_out_score
        unseen = any(map(score_of, runs))
        scores = [score_of(run) if unseen else run.scores.train for run in runs]
        across = list(dict.fromkeys(key[0] for key in keys))
        series = sorted({key[-1] for key in keys}, key=lambda value: _order(names[-1], value))
        shades = np.array([series.index(key[-1]) for key in keys])
        palette = [theme.colors.nth(i) for i in range(len(series))]
        self.colors = {run.number: palette[i] for run, i in zip(runs, shades, strict=True)}

        places, two = _places(names[0], across), len(names) > 1
        x = places[[across.index(key[0]) for key in keys]]
        x += two * (shades - (len(series) - 1) / 2) * min(0.02, 0.4 / len(keys))  # bars apart
        self.set_transform("x", str(NAMES[names[0]]), AxisTransform())
        self.set_default_range("x", -0.11, 1.11)
        texts = {key[0]: _text(names[0], family[key], key[0]) for key in keys}
        self.x_axis.names = dict(zip(places.tolist(), texts.values(), strict=True))
        lost = np.array([diverged(run) for run in runs])
        y, low, high = self._heights(anchor, scores, lost)

        self.bars.palette = [theme.with_alpha(color, 0.6) for color in palette]
        self.bars.between(np.column_stack([x, low]), np.column_stack([x, high]), shades)
        self.points.restyle(palette, 7, shades)
        self.points.set(x, y)
        self.crosses.set(x[lost], np.full(lost.sum(), 1.0 if not anchor.encoding.classes else 0.0))
        self.lines += [self.add(LineItem("", 1.5)) for _ in range(len(series) - len(self.lines))]
        ordered = not isinstance(across[0], str) and names[0] != "seed"
        for i, line in enumerate(self.lines):
            own = shades == i if two else np.full(len(x), ordered and not i)
            line.color = theme.colors.nth(i) if two else theme.colors.faint
            line.set(x[own], y[own])
        y[lost] = self.crosses.points[:, 1]
        self.places = {r.number: (a, b) for r, a, b in zip(runs, x, y, strict=True) if b == b}

        measure, title = measure_of(anchor)
        rows = (
            folds_title(anchor.encoding) if folded else tr("Held out") if unseen else tr("Training")
        )
        self.hints = {
            run.number: [
                tr("Run {number}", number=run.number),
                *(
                    f"{NAMES[n]}: {_text(n, run, value)}"
                    for n, value in zip(names, key, strict=True)
                ),
                tr("Diverged") if gone else f"{title}: {figure(score, measure, uncertainty=True)}",
            ]
            for run, key, score, gone in zip(runs, keys, scores, lost, strict=True)
        }
        self.y_axis.set_transform(
            tr("{measure}, {rows}", measure=title, rows=rows.lower())
            + " (%)" * bool(anchor.encoding.classes),
            self.y_axis.data_transform,
        )
        seconds = {key[-1]: _text(names[-1], family[key], key[-1]) for key in keys}
        entries = [LegendEntry(seconds[one], palette[i], "dot") for i, one in enumerate(series)]
        self.legend.display(
            LegendEntry(str(NAMES[names[1]]) if two else tr("Bars are one standard error")),
            *(entries if two else []),
            *([LegendEntry(tr("Diverged"), theme.colors.negative, "cross")] if any(lost) else []),
        )

    def _heights(self, run: PastRun, scores: Sequence[Score | None], lost: Array) -> list[Array]:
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
        axis = self.set_axis("y", "", least, most, "log" if 0 < 8 * least < most else "number")
        return [axis.to_plot(one) for one in (value, low, high)]


def _order(name: str, value: Any) -> Any:
    if name == "layers":
        return [(len(part), part) for part in value.split(",") if part != "none"]
    return np.inf if name == "batch_size" and not value else value


def _text(name: str, run: PastRun, value: Any) -> str:
    if name == "activation" and value:
        return str(ACTIVATIONS[value].name)
    return setting_text(run, name) or spelt(name, value)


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
