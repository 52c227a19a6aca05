"""Plots as positions on a page, ready to be written as SVG."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ..analysis.ticks import Ticks, date_ticks, log_ticks, number_ticks
from ..arrays import Array
from ..data.table import DAY, spell

WIDTH, HEIGHT = 440, 280
LEFT, RIGHT, TOP, BOTTOM = 70, 424, 12, 234  # of the area inside the axes
MAX_LABEL = 9  # characters that fit between the y axis and its title


@dataclass(frozen=True)
class Axis:
    title: str
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]
    log: bool = False

    def share(self, values: Array) -> Array:
        """0 at the low end, and 1 at the high end."""
        values = np.log10(values) if self.log else np.asarray(values)
        return (values - self.low) / (self.high - self.low)


def number_axis(title: str, *values: Array) -> Axis:
    low, high = _padded(*_ends(values))
    ticks = number_ticks(low, high, 7, MAX_LABEL)
    if max(map(len, ticks.labels)) > MAX_LABEL:  # they are alike but for their last digits
        origin = ticks.values[0]
        offsets = number_ticks(0, 7 * ticks.step, 7, MAX_LABEL)
        ticks = ticks._replace(labels=offsets.labels[: len(ticks.values)])
        title = f"{title} {'−' if origin > 0 else '+'} {abs(origin):.15g}"
    return Axis(title, low, high, _pairs(ticks))


def loss_axis(title: str, *values: Array) -> Axis:
    """Logarithmic if the values are positive and range widely."""
    low, high = _ends(values)
    if low <= 0 or high < 20 * low:
        return number_axis(title, *values)
    low, high = _padded(math.log10(low), math.log10(high))
    ticks = log_ticks(10 ** max(low, -300), 10 ** min(high, 300), 6)
    return Axis(title, low, high, _pairs(ticks), log=True)


def date_axis(title: str, low: float, high: float) -> Axis:
    ends = _padded(low, high)
    ticks = date_ticks(*ends, 5)
    if ticks.step < DAY and all(value % DAY for value in ticks.values):  # no label names the day
        title = f"{title} ({spell(low - low % DAY, 'date')})"
    return Axis(title, *ends, _pairs(ticks))


def label_axis(title: str, labels: Sequence[str]) -> Axis:
    every = math.ceil(len(labels) / 8)
    room = 48 * every // len(labels)
    short = [one if len(one) <= room else one[: room - 1] + "…" for one in labels]
    return Axis(title, -0.5, len(labels) - 0.5, list(enumerate(short))[::every])


@dataclass
class SvgChart:
    x: Axis
    y: Axis
    marks: list[tuple[str, str]] = field(default_factory=list)  # CSS classes, SVG path
    legend: list[tuple[str, str]] = field(default_factory=list)  # CSS classes, name

    def line(self, x: Array, y: Array, style: str, name: str = "") -> None:
        self._add("M" + "L".join(self._points(x, y)), f"line {style}", name)

    def dots(self, x: Array, y: Array, style: str, name: str = "") -> None:
        self._add("".join(f"M{point}h0" for point in self._points(x, y)), f"dots {style}", name)

    @property
    def x_ticks(self) -> list[tuple[float, str]]:
        return [(float(self._across(np.array(at))), label) for at, label in self.x.ticks]

    @property
    def y_ticks(self) -> list[tuple[float, str]]:
        return [(float(self._down(np.array(at))), label) for at, label in self.y.ticks]

    def _add(self, path: str, style: str, name: str) -> None:
        if len(path) > 1:
            self.marks.append((style, path))
            self.legend += [(style, name)] if name else []

    def _points(self, x: Array, y: Array) -> list[str]:
        points = np.column_stack([self._across(x), self._down(y)])
        return [f"{a:g} {b:g}" for a, b in points[np.isfinite(points).all(axis=1)].tolist()]

    def _across(self, x: Array) -> Array:
        return np.round(LEFT + (RIGHT - LEFT) * self.x.share(x), 1)

    def _down(self, y: Array) -> Array:
        return np.round(BOTTOM - (BOTTOM - TOP) * self.y.share(y), 1)


def _ends(values: Sequence[Array]) -> tuple[float, float]:
    every = np.concatenate([np.ravel(one) for one in values])
    usable = every[np.abs(every) < 1e300]
    return (float(usable.min()), float(usable.max())) if len(usable) else (0.0, 1.0)


def _padded(low: float, high: float) -> tuple[float, float]:
    size = max(abs(low), abs(high))
    margin = 0.04 * (high - low) if high - low > max(1e-14 * size, 1e-300) else 0.1 * size + 1e-3
    return low - margin, high + margin


def _pairs(ticks: Ticks) -> list[tuple[float, str]]:
    return list(zip(ticks.values, ticks.labels, strict=True))
