"""An axis that is labelled in the data's units, whatever their size."""

import html
import math
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pyqtgraph as pg

from engine.arrays import Array
from engine.data.encoding import Variable
from engine.data.table import spell
from engine.text import number
from gui import theme

AxisScale = Literal["number", "date", "log"]

_DAY = 86_400
_DATE_STEPS = [  # seconds, and the unit and count that give them
    *((n, "s", n) for n in (1, 5, 15, 30)),
    *((60 * n, "m", n) for n in (1, 5, 15, 30)),
    *((3600 * n, "m", 60 * n) for n in (1, 3, 6, 12)),
    *((_DAY * n, "D", n) for n in (1, 2, 7, 14)),
    *((30 * _DAY * n, "M", n) for n in (1, 3, 6)),
    *((365 * _DAY * n, "Y", n) for n in (1, 2, 5, 10, 20, 50, 100, 1000)),
]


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
        self.transform = AxisTransform()
        super().__init__(side, pen=theme.colors.line, textPen=theme.colors.muted, maxTickLength=0)
        self.enableAutoSIPrefix(False)
        self.setStyle(tickFont=theme.font(11), tickTextOffset=6, tickAlpha=255, maxTickLevel=0)
        self.setStyle(hideOverlappingLabels=side == "bottom")
        self.setTickPen(pg.mkPen(theme.colors.line))
        self.label.setFont(theme.font(12))
        self.setCacheMode(self.CacheMode.DeviceCoordinateCache)

    def set_transform(self, title: str, transform: AxisTransform) -> None:
        self.transform, self.picture = transform, None
        short = title if len(title) < 48 else title[:46] + "…"
        self.setLabel(html.escape(short), color=theme.colors.muted)
        self.showLabel(bool(title))
        if self.orientation == "bottom":
            self.setHeight(theme.px(36 if title else 22))
        self.update()

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        transform = self.transform
        count = max(2.0, size / theme.px(52 if self.orientation == "bottom" else 24))
        low, high = sorted((low, high))
        if transform.scale == "log":
            low, high = max(low, -300), min(high, 300)
        first, last = transform.to_data(low), transform.to_data(high)
        if not first < last:
            return []
        if transform.scale == "date" and -6e10 < first < last < 2.5e11:
            step, values = _date_ticks(first, last, count * 0.85)
        elif transform.scale == "log" and high - low > 0.8:
            step, values = 0.0, _log_ticks(low, high, count)
        else:
            digits = len(
                _format_tick(max(abs(first), abs(last)), _round_step((last - first) / count))
            )
            crowding = max(1, digits / 5) if self.orientation == "bottom" else 1
            step = _round_step((last - first) / count * crowding)
            values = np.arange(math.ceil(first / step), math.floor(last / step) + 1.0) * step
        return [(step, transform.to_plot(values).tolist())]

    def tickStrings(self, positions: list[float], _: float, step: float) -> list[str]:
        values = [self.transform.to_data(position) for position in positions]
        if self.transform.scale == "date":
            return [_date_label(value, step) for value in values]
        return [
            _format_tick(round(v / step) * step, step) if step else _format_tick(v, v)
            for v in values
        ]


def _round_step(least: float) -> float:
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least * 0.999)


def _format_tick(value: float, step: float) -> str:
    decimals = -math.floor(math.log10(step) + 1e-9)
    if -7 < decimals < 6 or not value:
        grouping = "," if abs(value) >= 1e4 or step >= 1000 else ""  # a year takes no comma
        positions = max(decimals, 0) if decimals < 6 else 0
        return f"{value + 0.0:{grouping}.{positions}f}".replace("-", "−")
    digits = max(1, math.floor(math.log10(abs(value)) + 1e-9) + decimals + 1)
    return f"{value:.{digits}g}".replace("-", "−")


def _log_ticks(low: float, high: float, count: float) -> Array:
    stride = math.ceil((high - low) / count)
    powers = np.arange(math.floor(low / stride), math.ceil(high / stride) + 1.0) * stride
    each = count / (high - low)  # the ticks that a decade has room for
    factors = [1, 2, 5] if each >= 2.8 else [1, 3] if each >= 1.4 else [1]
    values = np.outer(10.0 ** powers.clip(-300, 300), factors).ravel()
    return values[(values >= 10.0**low) & (values <= 10.0**high)]


def _date_ticks(first: float, last: float, count: float) -> tuple[float, Array]:
    fitting = (step for step in _DATE_STEPS if step[0] * count >= last - first)
    seconds, unit, stride = next(fitting, _DATE_STEPS[-1])
    ends = np.array([first, last]).astype("M8[s]").astype(f"M8[{unit}]").astype(int)
    offset = 1970 * (unit == "Y")  # so that decades fall on round years
    ticks = np.arange(ends[0] - (ends[0] + offset) % stride, ends[1] + 1, stride)
    values = ticks.astype(f"M8[{unit}]").astype("M8[s]").astype(float)
    return seconds, values[values >= first]


def _date_label(value: float, step: float) -> str:
    day, _, clock = str(np.datetime64(round(min(max(value, -6e10), 2.5e11)), "s")).partition("T")
    if step < _DAY and clock != "00:00:00":
        return clock[: 8 if step < 60 else 5]
    return day[: 4 if step >= 365 * _DAY else 7 if step >= 30 * _DAY else 10]
