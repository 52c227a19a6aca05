"""An axis that is labelled in the data's units, whatever their size."""

import html
import math
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pyqtgraph as pg

from engine.analysis.ticks import date_ticks, log_ticks, number_ticks
from engine.arrays import Array
from engine.data.encoding import Variable
from engine.data.table import spell
from engine.text import number
from gui import theme

AxisScale = Literal["number", "date", "log"]


@dataclass(frozen=True)
class AxisTransform:
    """Data ↔ plot coordinates. Qt draws badly far from 1, so plots measure from an origin."""

    origin: float = 0.0
    unit: float = 1.0
    scale: AxisScale = "number"

    @classmethod
    def over(cls, low: float, high: float, scale: AxisScale = "number") -> "AxisTransform":
        """The transform on which low is 0 and high is 1."""
        return cls(low, (high - low) or abs(low) or 1.0, scale)

    def to_plot(self, values: Any) -> Array:
        with np.errstate(all="ignore"):
            if self.scale == "log":
                return np.log10(np.maximum(values, 1e-300))
            return ((np.asarray(values) - self.origin) / self.unit).clip(-1e4, 1e4)

    def to_data(self, positions: Any) -> Any:
        return 10.0**positions if self.scale == "log" else self.origin + self.unit * positions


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
        self._labels: dict[float, str] = {}  # of the latest ticks, by position
        super().__init__(side, pen=theme.colors.line, textPen=theme.colors.muted, maxTickLength=0)
        self.enableAutoSIPrefix(False)
        self.setStyle(tickFont=theme.font(11), tickTextOffset=6, tickAlpha=255, maxTickLevel=0)
        self.setStyle(hideOverlappingLabels=side == "bottom")
        self.setTickPen(pg.mkPen(theme.colors.line))
        self.label.setFont(theme.font(12))
        self.setCacheMode(self.CacheMode.DeviceCoordinateCache)

    def set_transform(self, title: str, transform: AxisTransform) -> None:
        self.data_transform, self.picture = transform, None
        short = title if len(title) < 48 else title[:46] + "…"
        self.setLabel(html.escape(short), color=theme.colors.muted)
        self.showLabel(bool(title))
        if self.orientation == "bottom":
            self.setHeight(theme.px(36 if title else 22))
        self.update()

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        transform, horizontal = self.data_transform, self.orientation == "bottom"
        count = max(2.0, size / theme.px(52 if horizontal else 24))
        ends = np.clip([low, high], -300, 300) if transform.scale == "log" else (low, high)
        first, last = (float(transform.to_data(end)) for end in sorted(ends))
        if transform.scale == "date":
            ticks = date_ticks(first, last, count * 0.85)
        elif transform.scale == "log":
            ticks = log_ticks(first, last, count)
        else:
            ticks = number_ticks(first, last, count)
            longest = max((len(label.lstrip("−")) for label in ticks.labels), default=0)
            if horizontal and longest > 5:
                ticks = number_ticks(first, last, count * 5 / longest)
        positions = transform.to_plot(ticks.values).tolist()
        self._labels = dict(zip(positions, ticks.labels, strict=True))
        return [(ticks.step, positions)]

    def tickStrings(self, positions: list[float], *_: float) -> list[str]:
        return [self._labels[position] for position in positions]
