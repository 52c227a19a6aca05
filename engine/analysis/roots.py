"""Every root of a function of one number, from a fine scan that is then refined."""

from collections.abc import Callable

import numpy as np

from ..arrays import Array

Curve1D = Callable[[Array], Array]  # (n,) → (n,), with NaN where it is undefined

POINTS = 1025  # of each of the scan's grids
DECADES = 12  # that are scanned towards zero, in a range that holds it
TURNS = 256  # that are refined, at most
_PARTS = np.linspace(0, 1, 17)
_ROUNDS = 14  # of cutting a stretch into those parts, which exhausts a double


def scan(f: Curve1D, low: float, high: float, *extra: Array) -> tuple[Array, Array]:
    """x and f(x), evenly spaced and also by decades, with the turning points and the edges of
    where f is defined. Between neighbours, f is then taken to go one way."""
    grids = [np.linspace(low, high, POINTS), *extra]
    for sign, near, far in ((1, low, high), (-1, -high, -low)):
        near = near if near > 0 else far / 10**DECADES
        if 0 < 10 * near < far:
            grids.append(sign * np.geomspace(near, far, POINTS))
    x = np.unique(np.concatenate([*grids, [0.0]]).clip(low, high))
    y = f(x)
    defined = ~np.isnan(y)
    edges = np.flatnonzero(np.diff(defined))
    inside, outside = x[edges + ~defined[edges]], x[edges + defined[edges]]
    edge = last_true(lambda at: ~np.isnan(f(at)), inside, outside)
    rises = np.sign(np.diff(y))
    turns = np.flatnonzero((rises[:-1] * rises[1:] <= 0) & (rises[:-1] != 0)) + 1
    turns = turns[np.argsort(-np.abs(y[turns] - y[turns - 1]), kind="stable")[:TURNS]]
    tops = _turning_points(f, x[turns - 1], x[turns + 1], rises[turns - 1])
    x = np.unique(np.concatenate([x, edge, tops]))
    return x, f(x)


def roots(f: Curve1D, value: float, x: Array, y: Array) -> Array:
    """Where f takes the value, in order, given its scan. A flat stretch counts as its middle."""
    gap = y - value
    beside = np.abs(np.pad(gap, 1, constant_values=np.nan))
    touches = np.abs(gap) <= np.fmax(1e-13 * abs(value), 1e-9 * np.fmin(beside[:-2], beside[2:]))
    runs = np.flatnonzero(np.diff(np.pad(touches, 1))).reshape(-1, 2)
    side = np.where(touches, 0, np.sign(gap))
    at = np.flatnonzero(side[:-1] * side[1:] < 0)
    sides = side[at].repeat(len(_PARTS))
    found = last_true(lambda t: (f(t) - value) * sides >= 0, x[at], x[at + 1])
    # A pole or a step changes sides too, but comes no nearer.
    nearer = np.abs(f(found) - value) <= 1e-3 * np.fmin(np.abs(gap[at]), np.abs(gap[at + 1]))
    nearer |= np.abs(f(found) - value) <= 1e-9 * abs(value)
    return np.sort(np.concatenate([found[nearer], x[(runs.sum(axis=1) - 1) // 2]]))


def last_true(test: Callable[[Array], Array], start: Array, end: Array) -> Array:
    """Going from each start, where the test holds, to its end, where it does not."""
    each = np.arange(len(start))
    for _ in range(_ROUNDS if len(start) else 0):
        x = _cut(start, end)
        holds = test(x.ravel()).reshape(x.shape)
        holds[:, 0], holds[:, -1] = True, False
        first = holds.argmin(axis=1)
        start, end = x[each, first - 1], x[each, first]
    return start


def _turning_points(f: Curve1D, start: Array, end: Array, sign: Array) -> Array:
    """The highest point of each stretch, or for a negative sign the lowest."""
    each = np.arange(len(start))
    for _ in range(_ROUNDS if len(start) else 0):
        x = _cut(start, end)
        heights = np.nan_to_num(f(x.ravel()).reshape(x.shape) * sign[:, None], nan=-np.inf)
        best = heights.argmax(axis=1).clip(1, len(_PARTS) - 2)
        start, end = x[each, best - 1], x[each, best + 1]
    return (start + end) / 2


def _cut(start: Array, end: Array) -> Array:
    return start[:, None] + (end - start)[:, None] * _PARTS
