"""An axis that is labelled in the data's units, whatever their size."""

import html
import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
import pyqtgraph as pg
from PySide6.QtGui import QFontMetrics

from engine.analysis.ticks import (
    Ticks,
    date_ticks,
    log_ticks,
    minor_log_ticks,
    number_ticks,
    power_ticks,
)
from engine.arrays import Array
from engine.data.encoding import Variable
from engine.data.table import spell
from engine.text import number
from gui import theme

AxisScale = Literal["number", "date", "log"]


@dataclass(frozen=True)
class AxisTransform:
    """Data ↔ plot coordinates. Qt draws badly far from 1, so plots measure from an origin.

    A log axis that must hold zero or less is asinh(value / linear_width): a logarithm from a few
    widths on, and straight through zero.
    """

    origin: float = 0.0  # on a log axis, this and the unit are in decades
    unit: float = 1.0
    scale: AxisScale = "number"
    linear_width: float = 0.0

    @classmethod
    def over(cls, low: float, high: float, scale: AxisScale = "number") -> "AxisTransform":
        """The transform on which low is 0 and high is 1."""
        return cls(scale=scale).covering(low, high)

    @classmethod
    def logarithmic(cls, values: Array) -> "AxisTransform":
        """Over these finite values. Any zero stands a decade from the smallest of the others."""
        low, high, sizes = values.min(), values.max(), np.sort(np.abs(values[values != 0]))
        smallest = sizes[len(sizes) // 10 if low < 0 else 0] if len(sizes) else 1.0
        width = 0.0 if low > 0 else max(float(smallest) / 5, 1e-100)
        return cls(scale="log", linear_width=width).covering(low, high)

    def covering(self, low: float, high: float) -> "AxisTransform":
        """The same scale, with low at 0 and high at 1."""
        first, last = self._warp(np.array([low, high], float)).tolist()
        return replace(self, origin=first, unit=(last - first) or abs(first) or 1.0)

    def holds(self, values: Any) -> Array:
        """Which values have a place on the axis."""
        positive_only = self.scale == "log" and not self.linear_width
        return np.isfinite(values) & (np.greater(values, 0) | (not positive_only))

    def to_plot(self, values: Any) -> Array:
        with np.errstate(all="ignore"):
            return ((self._warp(np.asarray(values)) - self.origin) / self.unit).clip(-1e4, 1e4)

    def to_data(self, positions: Any) -> Any:
        values = self.origin + self.unit * positions
        if self.scale != "log":
            return values
        if self.linear_width:
            return self.linear_width * np.sinh(np.clip(values, -200, 200) * math.log(10))
        return 10.0 ** np.clip(values, -300, 300)

    def ticks(self, low: float, high: float, size: float, *, horizontal: bool) -> Ticks:
        """In plot coordinates, for an axis from low to high that is so many pixels long."""
        count = max(2.0, size / theme.px(52 if horizontal else 24))
        first, last = (float(self.to_data(end)) for end in sorted((low, high)))
        if self.scale == "date":
            ticks = date_ticks(first, last, count * 0.85)
            if horizontal and max(map(len, ticks.labels), default=0) > 8:
                ticks = date_ticks(first, last, count * 0.7)
        elif self.scale == "log" and abs(high - low) * self.unit > 0.8:
            ticks = self._log_ticks(first, last, count / abs(high - low))
        else:
            ticks = number_ticks(first, last, count)
            longest = max((len(label.lstrip("−")) for label in ticks.labels), default=0)
            if horizontal and longest > 5:
                ticks = number_ticks(first, last, count * 5 / longest)
        return ticks._replace(values=self.to_plot(ticks.values).tolist())

    def minor_ticks(self, low: float, high: float) -> list[float]:
        """In plot coordinates. Only a log axis has them."""
        sides = self._sides(self.to_data(low), self.to_data(high)) if self.scale == "log" else []
        values = [sign * one for sign, *ends in sides for one in minor_log_ticks(*ends)]
        return self.to_plot(values).tolist()

    def _warp(self, values: Array) -> Array:
        if self.scale != "log":
            return values
        if self.linear_width:
            return np.arcsinh(values / self.linear_width) / math.log(10)
        return np.log10(np.maximum(values, 1e-300))

    def _sides(self, first: float, last: float) -> list[tuple[int, float, float]]:
        """The logarithmic stretches below and above zero: a sign, and the sizes at the ends."""
        least = 2 * self.linear_width or 1e-300
        sides = (-1, max(-last, least), -first), (1, max(first, least), last)
        return [(sign, low, high) for sign, low, high in sides if low < high]

    def _log_ticks(self, first: float, last: float, density: float) -> Ticks:
        """`density` is the most ticks for each unit of the plot."""
        # An axis in plain decades is the loss's, which is short and wants ticks within them too.
        spaced = log_ticks if self == AxisTransform(scale="log") else power_ticks
        zero = float(self.to_plot(0.0)) if first <= 0 <= last else math.inf
        labels = {0.0: "0"} if first <= 0 <= last else {}
        for sign, low, high in self._sides(first, last):
            count = max(density * (math.log10(high) - math.log10(low)) / self.unit, 1)
            for value, label in zip(*spaced(low, high, count)[:2], strict=True):
                if abs(self.to_plot(sign * value) - zero) * density > 0.6:
                    labels[sign * value] = "−" * (sign < 0) + label
        return Ticks(sorted(labels), [labels[value] for value in sorted(labels)], 0.0)


def round_up(value: float) -> float:
    """A round end for an axis that must hold this positive value."""
    power = 10.0 ** math.floor(math.log10(value))
    return next(power * step for step in (1, 1.5, 2, 3, 5, 7, 10, 15) if power * step >= value)


def axis_title(variable: Variable) -> str:
    return f"{variable.title} ({variable.unit})" if variable.unit else variable.title


def format_value(variable: Variable, value: float) -> str:
    """A value of the variable, short enough for a label."""
    if variable.categories or variable.kind == "date":
        return spell(float(round(value)), variable.kind, variable.categories)
    extent = (variable.high - variable.low) or abs(value) or 1.0
    return number(value, min(4 + int(math.log10(1 + abs(value) / extent)), 15))


def format_number(value: float, digits: int = 4) -> str:
    """A number with a true minus sign, as on the axes."""
    return number(value, digits).replace("-", "−")


class PlotAxis(pg.AxisItem):
    def __init__(self, side: str) -> None:
        self.data_transform = AxisTransform()  # `transform` is a method of every graphics item
        self.title = ""
        self.names: dict[float, str] = {}  # places in plot coordinates, in place of round values
        self.switch: Callable[[], object] | None = None  # between a linear and a log scale
        self._labels: dict[float, str] = {}  # of the latest ticks, by position
        super().__init__(side, pen=theme.colors.line, textPen=theme.colors.muted, maxTickLength=0)
        self.enableAutoSIPrefix(False)
        self.setStyle(tickFont=theme.font(11), tickTextOffset=6, tickAlpha=255, maxTickLevel=0)
        self.setStyle(hideOverlappingLabels=side == "bottom")
        self.setTickPen(pg.mkPen(theme.colors.line))
        self.label.setFont(theme.font(12))
        self.setCacheMode(self.CacheMode.DeviceCoordinateCache)

    def set_transform(
        self, title: str, transform: AxisTransform, switch: Callable[[], object] | None = None
    ) -> None:
        self.title, self.data_transform, self.switch, self.picture = title, transform, switch, None
        self.names = {}
        short = title if len(title) < 48 else title[:46] + "…"
        self.setLabel(html.escape(short), color=theme.colors.muted)
        self.showLabel(bool(title))
        if self.orientation == "bottom":
            self.setHeight(theme.px(36 if title else 22))
        self.update()

    def ticks(self, low: float, high: float, size: float) -> Ticks:
        """In plot coordinates: the named places if there are any, or else round values."""
        if self.names:
            named = {place: name for place, name in self.names.items() if low <= place <= high}
            if self.orientation == "bottom":
                named = _apart(named, size / (high - low))
            return Ticks(list(named), list(named.values()), 0.0)
        return self.data_transform.ticks(low, high, size, horizontal=self.orientation == "bottom")

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        ticks = self.ticks(low, high, size)
        self._labels = dict(zip(ticks.values, ticks.labels, strict=True))
        return [(ticks.step, ticks.values)]

    def tickStrings(self, positions: list[float], *_: float) -> list[str]:
        return [self._labels[position] for position in positions]


def _apart(names: dict[float, str], pixels_per_unit: float) -> dict[float, str]:
    """Without those that would touch the one before."""
    metrics, kept, end = QFontMetrics(theme.font(11)), {}, -math.inf
    for place, name in sorted(names.items()):
        middle, half = place * pixels_per_unit, metrics.horizontalAdvance(name) / 2 + 3
        if middle - half >= end:
            kept[place], end = name, middle + half
    return kept
