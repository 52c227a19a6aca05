"""Round tick values and their labels for an axis: linear, logarithmic, or of dates."""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..data.table import DAY
from ..text import SUPERSCRIPTS

EARLIEST, LATEST = -6e10, 2.5e11  # seconds since 1970, within the years 1 to 9999
DATE_STEPS = [  # seconds, and the datetime64 unit and count that give them
    *((n, "s", n) for n in (1, 5, 15, 30)),
    *((60 * n, "m", n) for n in (1, 5, 15, 30)),
    *((3600 * n, "m", 60 * n) for n in (1, 3, 6, 12)),
    *((DAY * n, "D", n) for n in (1, 2, 7, 14)),
    *((30 * DAY * n, "M", n) for n in (1, 3, 6)),
    *((365 * DAY * n, "Y", n) for n in (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)),
]


class Ticks(NamedTuple):
    values: list[float]
    labels: list[str]
    step: float  # between neighbours; 0 where they are not evenly spaced


def number_ticks(low: float, high: float, count: float, max_length: int = 99) -> Ticks:
    """Multiples of 1, 2 or 5 times a power of ten, at most `count` steps from low to high.

    If a label would be longer than `max_length`, all are written with an exponent.
    """
    least = (high - low) / count
    if not 1e-307 < least < 1e307:
        return Ticks([], [], 0.0)
    power = 10.0 ** math.floor(math.log10(least))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least * 0.999)
    multiples = range(math.ceil(low / step), math.floor(high / step) + 1)
    values = list(dict.fromkeys(i * step for i in multiples))  # a step may be below the rounding
    labels = [_number_label(value, step) for value in values]
    if any(len(label) > max_length for label in labels):
        labels = [_exponent_label(value, step) for value in values]
    return Ticks(values, labels, step)


def log_ticks(low: float, high: float, count: float) -> Ticks:
    """Powers of ten, with 3 or with 2 and 5 between them where there is room. Both ends are > 0."""
    first, last = math.log10(low), math.log10(high)
    if last - first <= 0.8:
        return number_ticks(low, high, count)
    stride = math.ceil((last - first) / count)
    powers = np.arange(math.floor(first / stride), math.ceil(last / stride) + 1.0) * stride
    per_decade = count / (last - first)
    factors = [1, 2, 5] if per_decade >= 2.8 else [1, 3] if per_decade >= 1.4 else [1]
    candidates = np.outer(10.0 ** powers[np.abs(powers) <= 300], factors).ravel().tolist()
    values = [value for value in candidates if low <= value <= high]
    return Ticks(values, [_number_label(value, value) for value in values], 0.0)


def power_ticks(low: float, high: float, count: float) -> Ticks:
    """Like `log_ticks`, but over three decades or more only powers of ten, all spelt alike."""
    decades = math.log10(high) - math.log10(low)
    ticks = log_ticks(low, high, min(count, 1.3 * decades) if decades >= 3 else count)
    if decades < 3 or all(1e-4 < value < 1e6 for value in ticks.values):
        return ticks
    powers = (str(round(math.log10(value))).translate(SUPERSCRIPTS) for value in ticks.values)
    return ticks._replace(labels=[f"10{power}" for power in powers])


def minor_log_ticks(low: float, high: float) -> Array:
    """1 to 9 times each power of ten; over many decades, only the powers."""
    powers = np.arange(math.floor(math.log10(low)), math.log10(high))
    values = np.outer(10.0**powers, np.arange(1, 10 if len(powers) <= 8 else 2)).ravel()
    return values[(low <= values) & (values <= high) & (len(powers) <= 40)]


def spans_decades(values: Array, ratio: float = 50) -> bool:
    """Whether a plain scale would crowd most of the values at one end, and their middle nine tenths
    span this ratio.

    Neither a few far values, nor values that merely come near zero, make them do so.
    """
    positive = np.sort(values[values > 0])
    if len(positive) < max(5, 2 * int((values == 0).sum())) or (values < 0).any():
        return False
    edge = len(positive) // 20
    low, middle, high = positive[[edge, (len(positive) - 1) // 2, -1 - edge]]
    return bool(high >= ratio * low and high >= 5 * middle and middle >= 3 * low)


def date_ticks(low: float, high: float, count: float) -> Ticks:
    """Round moments of the clock or the calendar, in seconds since 1970."""
    if not EARLIEST < low < high < LATEST:
        return number_ticks(low, high, count)
    fitting = (step for step in DATE_STEPS if step[0] * count >= high - low)
    seconds, unit, stride = next(fitting, DATE_STEPS[-1])
    first, last = np.array([low, high]).astype("M8[s]").astype(f"M8[{unit}]").astype(int)
    offset = 1970 * (unit == "Y")  # so that decades fall on round years
    moments = np.arange(first - (first + offset) % stride, last + 1, stride).astype(f"M8[{unit}]")
    values = [one for one in moments.astype("M8[s]").astype(float).tolist() if low <= one <= high]
    return Ticks(values, [_date_label(value, seconds) for value in values], seconds)


def _decimals(step: float) -> int:
    return -math.floor(math.log10(step) + 1e-9)


def _number_label(value: float, step: float) -> str:
    decimals = _decimals(step)
    if not -7 < decimals < 6:
        return _exponent_label(value, step)
    grouping = "," if abs(value) >= 1e4 or step >= 1000 else ""  # a year takes no comma
    return f"{value:{grouping}.{max(decimals, 0)}f}".replace("-", "−")


def _exponent_label(value: float, step: float) -> str:
    if not value:
        return "0"
    digits = max(1, _decimals(step) - _decimals(abs(value)) + 1)
    return f"{value:.{digits}g}".replace("-", "−")


def _date_label(value: float, step: float) -> str:
    day, _, clock = str(np.datetime64(round(value), "s")).partition("T")
    if step < DAY and clock != "00:00:00":
        return clock[: 8 if step < 60 else 5]
    return day[: 4 if step >= 365 * DAY else 7 if step >= 30 * DAY else 10]
