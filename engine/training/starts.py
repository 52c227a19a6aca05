"""Starting values for a formula that suit the data, whatever its units."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from ..arrays import Array, with_ones
from ..data.derivatives import Tape
from ..data.expressions import Call, Node, evaluate, parts, symbols
from .separable import LeastSquares

WAVES = ("sin", "cos")
PEAKS = 12

_SUMS = ("+", "-", "min", "max", "%")  # their arguments are alike in size
_SIZE_KEEPING = ("neg", "abs", "relu", "floor", "sign")
_INVERSES = {"+": "-", "-": "+", "*": "/", "/": "*"}
_TARGET = "\0y"  # a symbol that nobody can type


class Starts:
    """Draws them by a numerical kind of dimensional analysis.

    Going down the tree, each part is asked to be of some size: the whole like y, the argument of
    exp about 1, the terms of a sum alike, and a factor whatever the other factor leaves to it.
    Sizes are taken at random rows, and are shaped (starts, 1).
    """

    def __init__(self, whole: LeastSquares) -> None:
        self._problem, self._whole, self._random = whole, whole, np.random.default_rng(0)
        self._inputs = [name for name, one in whole.known.items() if np.ndim(one)]
        self._values: dict[str, Any] = {}
        self._count = 0

    def draw(self, problem: LeastSquares, count: int) -> Array:
        """For a few rows of the whole problem. Frequencies come from all of it."""
        self._problem, self._values, self._count = problem, dict(problem.known), count
        self._ask(problem.tree, self._size(problem.y))
        return np.hstack([self._values[name] for name in problem.names])

    def _ask(self, node: Node, size: Array) -> None:
        """Give a value to each parameter of the node that has none."""
        if self._is_known(node):
            return
        if not isinstance(node, Call):
            self._set(str(node), size * self._factor(0.2, 5) * self._sign(0.65))
            return
        first, *others = node.arguments
        if node.name in _SUMS:
            self._ask_sum(node, size)
        elif node.name in ("*", "/"):
            self._ask_product(node, size)
        elif node.name == "^":
            self._ask_power(first, others[0], size)
        elif node.name in WAVES:
            self._ask_wave(first)
        elif node.name in _SIZE_KEEPING:
            self._ask(first, size)
        else:
            self._ask(first, size**2 if node.name == "sqrt" else self._factor(0.2, 10))

    def _ask_sum(self, node: Call, size: Array) -> None:
        first, second = sorted(node.arguments, key=self._freedom)
        self._ask(first, size)
        given = evaluate(first, self._values)
        if not isinstance(second, str) or self._is_known(second):
            self._ask(second, self._size(given))
            return
        scale = self._size(given) * self._factor(0.03, 30) * self._sign(0.7)
        share = np.minimum(2 * self._random.random((self._count, 1)), 1)
        place = share * self._at_row(given) + (1 - share) * self._at_row(given)  # as in x − x0
        is_place = self._chance(0.7 if self._varies(first) else 0)
        self._set(second, np.where(is_place, -place if node.name == "+" else place, scale))

    def _ask_product(self, node: Call, size: Array) -> None:
        first, second = sorted(node.arguments, key=self._freedom)
        self._ask(first, self._factor(0.3, 3))
        given = self._size(evaluate(first, self._values))
        if node.name == "*":
            self._ask(second, size / given)
        else:
            self._ask(second, size * given if second is node.arguments[0] else given / size)

    def _ask_power(self, base: Node, exponent: Node, size: Array) -> None:
        if self._is_known(exponent) and self._varies(exponent):  # b^x is exp(x·ln b)
            rate = self._factor(0.2, 10) / self._size(evaluate(exponent, self._values))
            if isinstance(base, str):
                self._set(base, np.exp(rate * self._sign(0.5)))
            self._ask(base, np.minimum(rate, 1))  # as in (1 + r)^x
        elif self._is_known(exponent):
            power = self._at_row(evaluate(exponent, self._values))
            self._ask(base, size ** (1 / power))
        elif self._varies(exponent):
            self._ask(base, self._factor(0.5, 2))
            rate = np.abs(np.log(self._size(evaluate(base, self._values))))
            self._ask(exponent, self._factor(0.2, 10) / rate)
        else:
            self._ask(exponent, self._factor(0.7, 1.5))
            self._ask(base, self._factor(0.5, 2))

    def _ask_wave(self, angle: Node) -> None:
        """Most starts get their frequency from a peak of the spectrum."""
        fresh = [name for name in dict.fromkeys(symbols(angle)) if name not in self._values]
        self._ask(angle, self._factor(1, 30))
        along = next((name for name in symbols(angle) if name in self._inputs), None)
        if along is None or along not in self._spectra:
            return
        x, (peaks, shares) = self._values[along], self._spectra[along]

        def turn(**changed: Array) -> Array:
            ends = self._values | changed | {along: np.array([x.min(), x.max()])}
            ends |= {name: ends[name][0] for name in self._inputs if name != along}
            return np.diff(evaluate(angle, ends) * np.ones((self._count, 2)))

        wanted = self._random.choice(peaks, (self._count, 1), p=shares) * np.ptp(x)
        for name in fresh:
            value = self._values[name]
            power = np.round(np.log2(np.abs(turn(**{name: 2 * value}) / turn())), 3)
            if (np.abs(power) > 0.1).mean() > 0.5:  # 1 for a frequency, and −1 for a period
                tuned = np.abs(value) * np.abs(wanted / turn()) ** (1 / power)
                self._set(name, np.where(self._chance(0.8), tuned, value))
                break
        for name in fresh:  # a phase, if it is one, was drawn on the scale of the old angle
            if self._is_phase(angle, name):
                self._set(name, self._random.uniform(-np.pi, np.pi, (self._count, 1)))

    def _is_phase(self, angle: Node, name: str) -> bool:
        shifted = self._values | {name: self._values[name] + 1}
        change = np.abs(evaluate(angle, shifted) - evaluate(angle, self._values))
        return bool((np.abs(change - 1) < 1e-3).mean() > 0.9)

    @cached_property
    def _spectra(self) -> dict[str, tuple[Array, Array]]:
        angles = [one for one in parts(self._problem.tree) if one.name in WAVES]
        inside = {name for angle in angles for name in symbols(angle) if name in self._inputs}
        given = {name: self._whole.known[name] for name in inside}
        return {name: spectrum(x, self._whole.y) for name, x in given.items() if np.ptp(x)}

    def _freedom(self, node: Node) -> int:
        """Of two arguments the less free is drawn first: 0 is known, 1 has a size of its own,
        2 takes any size, and 3 is the same in every row too."""
        if self._is_known(node):
            return 0
        if not isinstance(node, Call):
            return 3
        each = [self._freedom(one) for one in node.arguments]
        if node.name in _SUMS or node.name in (*_SIZE_KEEPING, "sqrt"):
            return max(min(each), 1)
        if node.name in ("*", "/"):
            return min(max(each), 3 - self._varies(node))
        return max(each[0], 1) if node.name == "^" else 1

    def _is_known(self, node: Node) -> bool:
        return all(name in self._values for name in symbols(node))

    def _varies(self, node: Node) -> bool:
        return any(name in self._inputs for name in symbols(node))

    def _set(self, name: str, value: Array) -> None:
        lower, upper = self._problem.bounds[:, list(self._problem.names).index(name)]
        value = np.where(np.isfinite(value), value, 1.0)
        if np.isfinite(upper - lower):
            inside = self._random.uniform(lower, upper, value.shape)
        else:
            inside = lower + np.abs(value) if np.isfinite(lower) else upper - np.abs(value)
        self._values[name] = np.where((lower < value) & (value < upper), value, inside)

    def _at_row(self, values: Any) -> Array:
        rows = self._random.integers(len(self._problem.y), size=self._count)
        spread = np.broadcast_to(values, (self._count, len(self._problem.y)))
        return spread[np.arange(self._count), rows, None]

    def _size(self, values: Any) -> Array:
        """That of one row's value, or for data far from zero, of the change between two rows."""
        one, other = self._at_row(values), self._at_row(values)
        size = np.abs(one - other * (self._chance(0.35) & (one != other)))
        for stand_in in (np.abs(other), 1.0):
            size = np.where(np.isfinite(size) & (size > 0), size, stand_in)
        return size

    def _factor(self, low: float, high: float) -> Array:
        return low * (high / low) ** self._random.random((self._count, 1))

    def _chance(self, share: float) -> Array:
        return self._random.random((self._count, 1)) < share

    def _sign(self, positive: float) -> Array:
        return np.where(self._chance(positive), 1.0, -1.0)


def spectrum(x: Array, y: Array) -> tuple[Array, Array]:
    """The angular frequencies at which y, less its trend, has peaks, and their shares."""
    unit = (x - x.min()) / np.ptp(x)
    trend = with_ones(unit[:, None])
    rest = y - trend @ np.linalg.lstsq(trend, y, rcond=None)[0]
    gaps = np.diff(np.unique(unit))
    # Up to half a turn in a usual gap. Binning x finely lets an FFT serve for uneven rows too.
    turns = int(np.clip(0.5 / np.quantile(gaps, 0.4), 2, 2**15))
    bins = 16 * turns
    binned = np.bincount(np.rint(unit * bins).astype(int), rest)
    height = np.abs(np.fft.rfft(binned, 8 * bins))[: 8 * turns + 2]
    peaks = 1 + np.flatnonzero((height[1:-1] >= height[:-2]) & (height[1:-1] >= height[2:]))
    peaks = peaks[np.argsort(-height[peaks], kind="stable")[:PEAKS]] if len(peaks) else np.r_[8]
    shares = height[peaks] + 1e-300
    return 2 * np.pi * peaks / 8 / np.ptp(x), shares / shares.sum()


def rearranged(problem: LeastSquares) -> Array:
    """The exact start, shaped (1 or 0, parameters), of an equation that can be made linear.

    1/(a + b·x) − 273 = y becomes 1 = (y + 273)·(a + b·x), and exp(a + b·x) = y takes a logarithm.
    """
    left: Node = problem.tree
    right: Node = _TARGET
    while isinstance(left, Call):
        name, first, last = left.name, left.arguments[0], left.arguments[-1]
        is_known = [problem.known.keys() >= set(symbols(one)) for one in (first, last)]
        if name == "/" or (name in ("+", "-", "*") and is_known[1]):
            left, right = first, Call(_INVERSES[name], (right, last))
        elif name in ("+", "*") and is_known[0]:
            left, right = last, Call(_INVERSES[name], (right, first))
        elif name == "^" and is_known[1]:
            left, right = first, Call("^", (right, Call("/", (1.0, last))))
        elif name == "exp":
            left, right = first, Call("log", (right,))
        else:
            break
    tree, count = Call("-", (left, right)), len(problem.names)
    known, unbounded = {**problem.known, _TARGET: problem.y}, np.outer([-1, 1], [np.inf] * count)
    equation = replace(
        problem, tree=tree, tape=Tape(tree), bounds=unbounded, known=known, y=0 * problem.y
    )
    if equation.nonlinear:
        return np.empty((0, count))
    return equation.project(np.zeros((1, count)), problem.root)[0].clip(*problem.bounds)
