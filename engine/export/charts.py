"""Plots as positions on a page, ready to be written as SVG."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ..arrays import Array
from ..data.table import DAY, spell

WIDTH, HEIGHT = 440, 280
LEFT, RIGHT, TOP, BOTTOM = 70, 424, 12, 234  # of the area inside the axes
CLOCK_STEPS = (1, 10, 60, 600, 3600, 6 * 3600, DAY, 7 * DAY)  # seconds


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
    ticks, step = _round_ticks(low, high)
    size = max(abs(low), abs(high))
    if size > 1e5 * step:  # the labels would be long, and alike but for their last digits
        origin = ticks[0]
        labels = [(tick, _label(i * step)) for i, tick in enumerate(ticks)]
        sign = "−" if origin > 0 else "+"
        return Axis(f"{title} {sign} {abs(origin):.15g}", low, high, labels)
    return Axis(title, low, high, [(tick, _label(tick)) for tick in ticks])


def loss_axis(title: str, *values: Array) -> Axis:
    """Logarithmic if the values are positive and range widely."""
    low, high = _ends(values)
    if low <= 0 or high < 20 * low:
        return number_axis(title, *values)
    low, high = _padded(math.log10(low), math.log10(high))
    powers = range(math.ceil(low), math.floor(high) + 1, math.ceil((high - low) / 6))
    factors = (1, 3) if high - low < 3 else (1,)
    ticks = [factor * 10.0**power for power in (powers.start - 1, *powers) for factor in factors]
    inside = [(tick, _label(tick)) for tick in ticks if tick and low <= math.log10(tick) <= high]
    return Axis(title, low, high, inside, log=True)


def date_axis(title: str, low: float, high: float) -> Axis:
    step = next((one for one in CLOCK_STEPS[::-1] if 6 * one <= high - low), 1)
    ticks = {round((low + share * (high - low)) / step) * step for share in (0.15, 0.5, 0.85)}
    return Axis(title, *_padded(low, high), [(t, spell(t, "date")) for t in sorted(ticks)])


def label_axis(title: str, labels: Sequence[str]) -> Axis:
    every = math.ceil(len(labels) / 8)
    room = 48 * every // len(labels)
    short = [one if len(one) <= room else one[: room - 1] + "…" for one in labels]
    return Axis(title, -0.5, len(labels) - 0.5, list(enumerate(short))[::every])


@dataclass
class Chart:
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


def _round_ticks(low: float, high: float) -> tuple[list[float], float]:
    """Three to seven multiples of a round step, and that step."""
    power = 10.0 ** math.floor(math.log10((high - low) / 7))
    step = next(power * factor for factor in (1, 2, 5, 10, 20) if 7 * power * factor >= high - low)
    return [i * step for i in range(math.ceil(low / step), math.floor(high / step) + 1)], step


def _label(value: float) -> str:
    return format(value, ",.7g" if abs(value) >= 1e4 else ".7g").replace("-", "−")
