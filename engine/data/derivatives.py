"""The exact derivatives of an expression, by the chain rule taken backwards."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

import numpy as np

from ..arrays import Array
from .expressions import FUNCTIONS, OPERATORS, Call, Node

# For each argument, ∂result/∂argument from the result r and the arguments.
SLOPES: dict[str, tuple[Callable[..., Any], ...]] = {
    "+": (lambda r, a, b: 1.0, lambda r, a, b: 1.0),
    "-": (lambda r, a, b: 1.0, lambda r, a, b: -1.0),
    "*": (lambda r, a, b: b, lambda r, a, b: a),
    "/": (lambda r, a, b: np.divide(1.0, b), lambda r, a, b: np.divide(r, -b)),
    "%": (lambda r, a, b: 1.0, lambda r, a, b: -np.floor_divide(a, b)),
    "^": (lambda r, a, b: b * np.power(a, b - 1), lambda r, a, b: r * np.log(a)),
    "neg": (lambda r, a: -1.0,),
    "abs": (lambda r, a: np.sign(a),),
    "sign": (lambda r, a: 0.0,),
    "sqrt": (lambda r, a: 0.5 / r,),
    "exp": (lambda r, a: r,),
    "log": (lambda r, a: np.divide(1.0, a),),
    "ln": (lambda r, a: np.divide(1.0, a),),
    "log10": (lambda r, a: np.divide(1 / math.log(10), a),),
    "sin": (lambda r, a: np.cos(a),),
    "cos": (lambda r, a: -np.sin(a),),
    "tan": (lambda r, a: 1 + r * r,),
    "atan": (lambda r, a: 1 / (1 + a * a),),
    "sinh": (lambda r, a: np.cosh(a),),
    "asinh": (lambda r, a: 1 / np.hypot(1, a),),
    "cosh": (lambda r, a: np.sinh(a),),
    "tanh": (lambda r, a: 1 - r * r,),
    "floor": (lambda r, a: 0.0,),
    "min": (lambda r, a, b: 1.0 * (a <= b), lambda r, a, b: 1.0 * (a > b)),
    "max": (lambda r, a, b: 1.0 * (a >= b), lambda r, a, b: 1.0 * (a < b)),
    "relu": (lambda r, a: 1.0 * (a > 0),),
    "sigmoid": (lambda r, a: r * (1 - r),),
}


class Tape:
    """An expression as a list of steps, in which a part that occurs twice is computed once.

    The values of its symbols are numbers, or arrays that broadcast against each other.
    """

    def __init__(self, tree: Node) -> None:
        self._places: dict[Any, int] = {}
        self._leaves: list[Any] = []  # for each place: a number, a symbol, or None for a step
        self._below: list[frozenset[str]] = []  # the symbols that each place depends on
        self._steps: list[tuple[int, str, tuple[int, ...]]] = []
        self._add(tree)

    def __len__(self) -> int:
        return len(self._leaves)

    def _add(self, node: Node) -> int:
        places = tuple(map(self._add, node.arguments)) if isinstance(node, Call) else ()
        key = (node.name, places) if isinstance(node, Call) else node
        if key not in self._places:
            self._places[key] = len(self._leaves)
            if isinstance(node, Call):
                self._steps.append((len(self._leaves), node.name, places))
            self._leaves.append(None if places else node)
            own = frozenset([node] if isinstance(node, str) else [])
            self._below.append(own.union(*(self._below[i] for i in places)))
        return self._places[key]

    def forward(self, values: Mapping[str, Any]) -> list[Any]:
        """The result of every step. The last is the expression's value."""
        results = [values[leaf] if isinstance(leaf, str) else leaf for leaf in self._leaves]
        for place, name, arguments in self._steps:
            operation = OPERATORS.get(name) or FUNCTIONS[name]
            results[place] = operation(*[results[i] for i in arguments])
        return results

    def backward(self, results: list[Any], names: Sequence[str], out: Array) -> Array:
        """Write the derivative by each of these symbols into `out`, along its first axis.

        0·∞ counts as 0, which is its limit in x^b at x = 0 and in the tails of a logistic curve.
        """
        wanted, slopes = set(names), {len(results) - 1: 1.0}
        for place, name, arguments in reversed(self._steps):
            if (above := slopes.pop(place, None)) is None:
                continue
            given = [results[place], *[results[i] for i in arguments]]
            for i, slope in zip(arguments, SLOPES[name], strict=True):
                if not wanted.isdisjoint(self._below[i]):
                    share = above if name == "+" else above * slope(*given)
                    slopes[i] = _finite(slopes[i]) + _finite(share) if i in slopes else share
        for row, name in zip(out, names, strict=True):
            row[...] = slopes[self._places[name]]
        np.copyto(out, 0.0, where=~np.isfinite(out))
        return out

    def is_linear_in(self, names: Collection[str]) -> bool:
        """Whether it is a constant plus a multiple of each of these symbols."""
        wanted = set(names)
        for _, name, arguments in self._steps:
            held = [not wanted.isdisjoint(self._below[i]) for i in arguments]
            allowed = name in ("+", "-", "neg") or (name == "*" and not all(held))
            if any(held) and not (allowed or (name == "/" and not held[1])):
                return False
        return True


def _finite(values: Any) -> Any:
    return np.where(np.isfinite(values), values, 0.0)
