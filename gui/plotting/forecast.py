"""What a plot of a series needs: its time axis, a choice of series, and the forecast's marks."""

import numpy as np

from engine.arrays import Array, Rows
from engine.data.series import Past
from engine.models.forecast import Forecast
from engine.text import tr
from gui import theme
from gui.plotting.axis import AxisTransform, axis_title
from gui.plotting.items import AreaItem, LineItem
from gui.plotting.legend import LegendEntry
from gui.plotting.plot import Plot
from gui.widgets.controls import ComboBox

MAX_SERIES = 1000  # that are listed


def set_time_axis(plot: Plot, past: Past, first: float, last: float) -> AxisTransform:
    if not past.time:
        return plot.set_axis("x", tr("Row"), first, last)
    title = ", ".join([axis_title(past.time), *(one.title for _, one in past.timeline.parts)])
    return plot.set_axis("x", title, first, last, "date" if past.kind == "date" else "number")


def fit_heights(plot: Plot, heights: Array, further: Array) -> None:
    """Show these plot coordinates, and the further ones as far as they do not dwarf them."""
    if len(heights := heights[np.isfinite(heights)]):
        low, high = heights.min(), heights.max()
        span = high - low or 0.1
        further = further[np.isfinite(further)].clip(low - 2 * span, high + 2 * span)
        low, high = further.min(initial=low), further.max(initial=high)
        room = 0.07 * (high - low or 1)
        plot.set_default_range("y", low - room, high + room)


class SeriesComboBox(ComboBox):
    def __init__(self) -> None:
        super().__init__(tr("Series shown"), tr("Which of the table's series to show"))
        self.hide()

    def update_options(self, past: Past) -> Rows:
        """List the series of this past, and return the steps of the chosen one."""
        starts = past.starts[:-1][:MAX_SERIES]
        keys = past.series_columns(starts)
        self.set_options((i, ", ".join(one.cell(i) for one in keys)) for i in range(len(starts)))
        self.setHidden(self.count() < 2)
        return np.arange(*past.starts[self.value : self.value + 2])


class ForecastMarks:
    """The future is shaded, and in it a line goes on from the last value, inside its band."""

    def __init__(self, plot: Plot) -> None:
        colors = theme.colors
        self._shade = plot.add(AreaItem(theme.with_alpha(colors.faint, 0.09)), -1)
        self.band = plot.add(AreaItem(theme.with_alpha(colors.accent, 0.2)), 0)
        self.line = plot.add(LineItem(colors.accent, 2.6), 4)

    def display(
        self, forecast: Forecast | None, row: int, target: int, x: AxisTransform, y: AxisTransform
    ) -> None:
        """The part for the series that has this row."""
        for item in (self._shade, self.band, self.line):
            item.clear()
        if not forecast:
            return
        past = forecast.past
        own = past.start[forecast.steps] == past.start[past.step[row]]
        if not own.any():
            return
        origin = forecast.steps[own][0] - 1
        last = past.known(forecast.model.encoding.targets[target])[origin]
        times = x.to_plot(np.append(past.step_times[origin], forecast.times[own]))
        line, *ends = (
            y.to_plot(np.append(last, one[own, target]))
            for one in (forecast.values, *(forecast.bounds or ()))
        )
        self._shade.between(np.array([times[0], 1e4]), np.full(2, -1e4), np.full(2, 1e4))
        self.line.set(times, line)
        if ends:
            self.band.between(times, *ends)

    @property
    def heights(self) -> Array:
        return np.append(self.line.points[:, 1], self.band.points[:, 1])

    def legend_entries(self, *, by_shade: bool = False) -> list[LegendEntry]:
        """`by_shade` is for a plot whose past has a line of the same colour."""
        items = self.line, self.band
        entry = LegendEntry(tr("Forecast"), self.line.color, "line", "forecast", items)
        if by_shade:
            entry = entry._replace(color=theme.with_alpha(theme.colors.faint, 0.25), shape="area")
        return [entry] if len(self.line.points) else []
