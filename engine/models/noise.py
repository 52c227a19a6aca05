"""How the size of a model's errors varies: its logarithm is a short sum of ramps.

This is gamma regression of |error| with a log link. Ramps are added one at a time, each only on
clear evidence, so even noise gets none.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import LARGEST, Array, Rows, standard_deviation
from ..settings import Value

MAX_RAMPS = 10  # from one fit
SOURCES = 8  # the inputs that are looked at closely
KNOTS = np.array([0, 0.02, 0.05, *np.arange(1, 10) / 10, 0.95, 0.98, 1])  # quantiles
BINS = 10  # along each source, when they are screened
CLIP = 6.0  # an error counts as at most so many times the usual size
# The χ² that a ramp must reach: on a source that has one, across a whole source, and otherwise.
FURTHER, WHOLE, PART = 6.0, 7.0, 14.0
FEWEST_FILLED, MOST_FILLED = 5, 4  # rows that lack an input; and inputs whose stand-in has ramps
FILLED = 2.5  # the logarithm of how much more those rows err, times the root of their count


class Ramp(Value, array_like=True):
    """Rises from 0 to `rise` as its source goes from `start` to `end`, and is level outside."""

    source: int  # among the features followed by the predictions
    start: float
    end: float
    rise: float

    def __call__(self, sources: Array) -> Array:
        values = sources[:, self.source].clip(self.start, self.end)
        return (values - self.start) / (self.end - self.start) * self.rise


class Noise(NamedTuple):
    ramps: tuple[Ramp, ...]
    optimism: Array  # for each row, how much higher the ramps are there for having seen it


def stand_in_ramps(sources: Array, sizes: Array, fill: tuple[float, ...]) -> tuple[Ramp, ...]:
    """Rows that lack an input have its stand-in, and may err far more. Two steep ramps, up and
    down, single that value out."""
    filled = sources[:, : len(fill)] == fill
    counts = filled.sum(axis=0)
    places = np.flatnonzero((counts >= FEWEST_FILLED) & (counts < len(sizes) / 2))
    filled, counts, ramps = filled[:, places], counts[places], []
    for _ in range(MOST_FILLED if len(places) else 0):
        own = sizes @ filled
        others = (sizes.sum() - own).clip(1e-6 * sizes.sum()) / (len(sizes) - counts)
        rises = np.log((own / counts / others).clip(1e-6))
        best = int(np.argmax(evidence := rises * np.sqrt(counts) * (rises > np.log(1.5))))
        i, rise = int(places[best]), float(rises[best])
        width = float(max(1e-4 * np.ptp(sources[:, i]), 1e-12 * abs(fill[i]), 2 / LARGEST))
        if evidence[best] < FILLED:
            break
        ramps += [Ramp(i, fill[i] - width, fill[i], rise), Ramp(i, fill[i], fill[i] + width, -rise)]
        sizes = sizes * np.exp(-rise * filled[:, best])
    return tuple(ramps)


def fit_noise(sources: Array, sizes: Array, prediction: int) -> Noise:
    """`sizes` are |errors|, above 0. The prediction, the likeliest source, needs least evidence."""
    sizes = sizes / sizes.mean() + 1e-3
    design = np.ones((len(sizes), 1))
    w, excess = _regress(design, sizes, np.zeros(1))
    inputs = [i for i in _screened(sources, excess).tolist() if i != prediction]
    candidates = _Candidates(sources, [prediction, *inputs])
    charge = np.where(candidates.source == prediction, 0, 2 * np.log(sources.shape[1] - 1))
    needed = charge + np.where(candidates.share >= 0.9, WHOLE, PART)
    chosen: list[Ramp] = []
    while len(chosen) < min(MAX_RAMPS, len(sizes) // 15):
        margins = candidates.evidence(design, excess) - needed
        if not (margins > 0).any():
            break
        chosen.append(ramp := candidates.ramp(int(margins.argmax())))
        needed[candidates.source == ramp.source] = FURTHER
        design = np.column_stack([design, ramp(sources)])
        w, excess = _regress(design, sizes, np.append(w, 0))
    leverage = np.square(np.linalg.qr(design)[0][:, 1:]).sum(axis=1)
    ramps = (Ramp(r.source, r.start, r.end, float(v)) for r, v in zip(chosen, w[1:], strict=True))
    # A ramp's place was fitted as well as its rise, which doubles a row's influence.
    return Noise(tuple(ramps), 2 * leverage * excess)


def _regress(design: Array, sizes: Array, w: Array) -> tuple[Array, Array]:
    """Fisher scoring from w. Gives w, and by what share each size exceeds its fitted one."""
    solver = np.linalg.pinv(design.T @ design, hermitian=True) @ design.T
    for _ in range(25):
        excess = np.minimum(sizes * np.exp(-design @ w), CLIP) - 1
        step = solver @ excess
        if np.abs(step).max() < 0.01:
            break
        w = w + step / max(1, np.abs(step).max())
    return w, excess


def _screened(sources: Array, excess: Array) -> Rows:
    """The sources along which the errors' size differs most, from bin to bin or as a trend."""
    count = sources.shape[1]
    if count <= SOURCES:
        return np.arange(count)
    z = ((sources - sources.mean(axis=0)) / standard_deviation(sources)).clip(-2, 1.999)
    cells = ((z + 2) * (BINS / 4)).astype(int) + BINS * np.arange(count)
    rows = np.bincount(cells.ravel(), minlength=BINS * count).reshape(count, BINS)
    sums = np.bincount(cells.ravel(), np.repeat(excess, count), BINS * count).reshape(count, BINS)
    binned = (sums**2 / (rows + 5)).sum(axis=1) - excess.var() * (rows > 5).sum(axis=1)
    return np.argsort(-np.maximum(binned, (excess @ z) ** 2 / len(z)), kind="stable")[:SOURCES]


class _Candidates:
    """Every ramp between two knots of a source. Each is a mix of the ramps between neighbouring
    knots, so only those are evaluated on the rows."""

    def __init__(self, sources: Array, which: list[int]) -> None:
        rows, steps, parts, ends = len(sources), [], [], []
        ranks = (KNOTS * (rows - 1)).astype(int).clip(2, rows - 3)
        for source in which:
            ordered = np.sort(sources[:, source])
            # A spreadsheet keeps 15 digits, and must get the same bounds.
            knots = np.array([float(f"{one:.15g}") for one in ordered[ranks]])
            knots = knots[np.diff(knots, prepend=-np.inf) >= 1 / LARGEST]
            lengths = np.diff(knots)
            steps.append((sources[:, source] - knots[:-1, None]) / lengths[:, None])
            first, last = np.triu_indices(len(knots), 1)
            step = np.arange(len(lengths))[:, None]
            parts.append(((first <= step) & (step < last)) * lengths[:, None])
            start, end = knots[first], knots[last]
            within = ordered.searchsorted(end, "right") - ordered.searchsorted(start)
            ends.append([np.full(len(first), source), start, end, within / rows])
        self.source, self.start, self.end, self.share = np.hstack(ends)
        self.steps = np.vstack(steps).clip(0, 1)  # (steps, rows)
        self.mixes = np.zeros((len(self.steps), len(self.source)))  # (steps, candidates)
        top = left = 0
        for part in parts:
            self.mixes[top : top + len(part), left : left + part.shape[1]] = part / part.sum(axis=0)
            top, left = top + len(part), left + part.shape[1]
        self.squares = ((self.steps @ self.steps.T) @ self.mixes * self.mixes).sum(axis=0)
        self.minority = np.where(self.steps.mean(axis=1) @ self.mixes < 0.5, 1, -1)  # top or foot

    def evidence(self, design: Array, excess: Array) -> Array:
        """The χ² for adding each to the design; 0 if few rows would decide it.

        It is the score test's, except where the rows that a ramp sets apart have the larger
        errors. That test would overrate a few of those, so their deviance is taken.
        """
        basis = np.linalg.qr(design)[0]
        unexplained = excess - basis @ (basis.T @ excess)
        rows = self.squares - np.square((self.steps @ basis).T @ self.mixes).sum(axis=0)
        apart = self.steps @ unexplained @ self.mixes * self.minority / np.maximum(rows, 2)
        deviance = np.where(apart > 0, 2 * (apart - np.log1p(np.abs(apart))), apart**2)
        return np.where(rows > 3, rows * deviance / max(excess.var(), 0.5), 0)

    def ramp(self, index: int) -> Ramp:
        return Ramp(int(self.source[index]), float(self.start[index]), float(self.end[index]), 1.0)
