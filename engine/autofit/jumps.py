"""Finding where the target jumps, from the errors that a smooth fit leaves on either side."""

import numpy as np

from ..arrays import Array

Jump = tuple[int, float, float]  # an input, and its values just before and after the jump

MOST_JUMPS = 12
MOST_EACH = 4
SIGNIFICANT = 4.5  # standard errors


def find_jumps(column: int, x: Array, errors: Array) -> list[tuple[float, Jump]]:
    """The jumps along one input, each after its significance."""
    order = np.argsort(x)
    x, errors = x[order], errors[order]
    side = max(5, len(x) // 40)  # rows compared on each side of a place
    if len(x) < 8 * side:
        return []
    nearness = np.linspace(1, 0, side, endpoint=False)
    kernel = np.concatenate([-nearness[::-1], nearness])
    contrast = np.square([np.correlate(one, kernel) for one in errors.T]).sum(axis=0)
    z = np.sqrt(contrast / (np.square(errors).sum(axis=1).mean() * (kernel @ kernel) + 1e-300))
    before, after = x[side - 1 : -side], x[side : 1 - side]
    z[before == after] = 0
    found: list[tuple[float, Jump]] = []
    while len(found) < MOST_EACH and z[i := int(z.argmax())] > SIGNIFICANT:
        found.append((float(z[i]), (column, float(before[i]), float(after[i]))))
        z[max(i - 2 * side, 0) : i + 2 * side] = 0
    return found
