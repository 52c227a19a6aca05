"""Standard errors and intervals for a formula's parameters, and its prediction interval.

The noise is always measured from the errors. Weights and standard deviations say how the rows
compare, so a column of deviations that are all too small does no harm.
"""

import math
from functools import cached_property

import numpy as np

from ..arrays import LARGEST, Array, Rows, sample
from ..data.dataset import Dataset
from ..models.coefficients import Coefficient, Coefficients, Obstacle, student_t
from ..models.formula import Formula
from ..models.intervals import COVERAGE, Interval
from ..training.levenberg_marquardt import FACTORS
from ..training.separable import NUMBERS, LeastSquares

NO_EFFECT = 1e-11  # a direction this much weaker than the strongest does not change the curve
ALIKE = 0.995  # a correlation from which two loose parameters cannot be told apart
NEAR = 0.25  # the squared distance from the minimum, in standard errors, that still counts as there
STRAIGHT = 0.05  # the share by which a profile may depart from the linear approximation
PROFILE_WORK = 3e7  # about a second; beyond it, intervals stay linear


def coefficients(
    dataset: Dataset, formula: Formula, theta: Array, loss: str = "mse"
) -> Coefficients:
    """For θ as trained on the dataset's training rows with this loss."""
    with np.errstate(all="ignore"):
        fit = _Linearization(dataset, formula, theta, dataset.train)
        fixed = [Coefficient(name, value, status="fixed") for name, value in formula.fixed.items()]
        if not (obstacle := fit.obstacle() if loss in FACTORS else "loss"):
            return _with_errors(fit, formula, fixed)
    bare = [Coefficient(*pair) for pair in zip(formula.names, fit.values.tolist(), strict=True)]
    return Coefficients((*bare, *fixed), obstacle)


def is_confounded(dataset: Dataset, formula: Formula, rows: Rows) -> bool:
    """Whether, at the formula's start, these rows cannot tell some parameters apart."""
    with np.errstate(all="ignore"):
        fit = _Linearization(dataset, formula, np.array(formula.start) / formula.unit, rows)
        fit.refits = 0  # no profiles
        return fit.degrees > 0 and bool(_with_errors(fit, formula, []).confounded)


def leave_one_out_interval(dataset: Dataset, formula: Formula, theta: Array) -> Interval | None:
    """The 90% prediction interval of a fit that held no rows out.

    A row's error, had it been left out, is its error over 1 − its leverage. With too few rows to
    rank those, the noise is taken to be normal.
    """
    with np.errstate(all="ignore"):
        fit = _Linearization(dataset, formula, theta, dataset.train)
        if fit.degrees <= 0 or not math.isfinite(fit.squares):
            return None
        rows, undo = sample(fit.rows, fit.block), dataset.encoding.target_scaling.undo
        problem = LeastSquares.of(dataset, formula, rows)
        slopes = problem.jacobian(fit.values[None])[0] * problem.root
        leverage = np.sum((fit.whitening @ slopes) ** 2, axis=0)
        errors = problem.predict(fit.values[None])[0] - problem.y
        left_out = undo((problem.y + errors / (1 - leverage).clip(0.01))[:, None])
        y = dataset.y[rows]
        squares = np.sum((undo((problem.y + errors)[:, None]) - y) ** 2)
        variance = squares / fit.degrees * (2 - fit.degrees / len(fit.rows))
    margin = student_t(fit.degrees, COVERAGE) * math.sqrt(variance)
    normal = Interval((margin,)) if margin < LARGEST else None
    return Interval.fit(dataset.encoding, dataset.x[rows], y, left_out) or normal


class _Linearization:
    """The fit about θ, from the QR decomposition of [J | e], a block of rows at a time."""

    def __init__(self, dataset: Dataset, formula: Formula, theta: Array, train: Rows) -> None:
        self._dataset, self._formula = dataset, formula
        self.rows: Rows = train if dataset.weights is None else train[dataset.weights[train] > 0]
        self.values = formula.to_raw(np.asarray(theta, np.float64), dataset.encoding)
        self.on_bound = (self.values == formula.bounds).any(axis=0)
        self.block = NUMBERS // len(formula.tape)
        r, self.squares, self.rounding = np.empty((0, formula.parameters + 1)), 0.0, 0.0
        for start in range(0, len(self.rows), self.block):
            part = LeastSquares.of(dataset, formula, self.rows[start : start + self.block])
            slopes = part.jacobian(self.values[None])[0] * ~self.on_bound[:, None]
            both = np.vstack([slopes, part.predict(self.values[None]) - part.y]) * part.root
            self.squares += float(both[-1] @ both[-1])
            self.rounding += 100 * part.rounding
            r = np.asarray(np.linalg.qr(np.vstack([r, np.nan_to_num(both.T)]), "r"))
        r = np.nan_to_num(r)
        size = np.abs(r[:, :-1]).max(axis=0, initial=1e-300)
        u, s, v = np.linalg.svd(r[:, :-1] / size)
        rank = int(np.count_nonzero(s > NO_EFFECT * s[0]))
        self.whitening = v[:rank] / s[:rank, None] / size  # its square is (JᵀJ)⁻¹
        self.idle = v[rank:].T @ v[rank:]  # projects onto the directions that change nothing
        self.degrees = len(self.rows) - rank
        self.variance = self.squares / max(self.degrees, 1)
        count, steps = formula.parameters, len(formula.tape)
        work = len(self.rows) * (steps + count**2 / 10) + 1000 * steps
        self.refits = PROFILE_WORK / work  # how many more the profiles can afford
        self._promised = float(np.sum((u[:, :rank].T @ r[:, -1]) ** 2))

    @cached_property
    def problem(self) -> LeastSquares:
        return LeastSquares.of(self._dataset, self._formula, self.rows)

    def obstacle(self) -> Obstacle | None:
        if self.degrees <= 0:
            return "rows"
        gain, enough = self._promised, NEAR * self.variance + self.rounding
        is_small = len(self.rows) <= self.block
        if is_small and (gain > enough or self.on_bound.any()):  # a kink or a bound misleads
            gain = self.squares - self.problem.descend(self.values[None], 20)[1][0]
        if not gain <= enough < math.inf:
            return "minimum"
        best = np.array([self._formula.best])
        if is_small and best.size and self.problem.cost(best)[0] < self.squares - enough:
            return "local"
        return None


def _with_errors(fit: _Linearization, formula: Formula, fixed: list[Coefficient]) -> Coefficients:
    root, t = fit.whitening * math.sqrt(fit.variance), student_t(fit.degrees)
    errors = np.hypot.reduce(root, axis=0, initial=0)
    correlation = (root / errors).T @ (root / errors)
    idle = (fit.idle.diagonal() > 1e-8) | ~np.isfinite(errors)
    profiled = fit.refits > 6 * formula.parameters and fit.squares > fit.rounding
    found = []
    for i, (name, value) in enumerate(zip(formula.names, fit.values.tolist(), strict=True)):
        if idle[i]:
            found.append(
                Coefficient(name, value, status="bound" if fit.on_bound[i] else "undetermined")
            )
            continue
        reach, error = t * errors * np.nan_to_num(correlation[i]), float(errors[i])
        lower, upper = formula.bounds[:, i]
        linear = value + np.array([-t, t]) * error
        if lower == 0 and t * error < 10 * value:  # what must be positive varies by factors
            linear = value * np.exp(linear / value - 1)
        ends: list[float | None] = linear.clip(lower, upper).tolist()
        if profiled and fit.refits > 0:
            ends = [_profile_end(fit, i, side * reach, t) for side in (-1, 1)]
        if ends.count(None) + (error > abs(value)) >= 2:
            found.append(Coefficient(name, value, None, ends[0], ends[1], "undetermined"))
        else:
            found.append(Coefficient(name, value, error, ends[0], ends[1]))
    endless = ~idle & [None in (one.lower, one.upper) for one in found]
    loose, alike = ~idle & (t * errors > np.abs(fit.values)), np.abs(correlation)
    links = (np.abs(fit.idle) > 1e-8) | ((alike > ALIKE) & np.outer(loose, loose))
    links |= (alike > 0.9) & np.outer(endless, endless)
    confounded = tuple(tuple(formula.names[i] for i in one) for one in _connected(links))
    rows = tuple(map(tuple, (root / formula.unit).tolist())) if np.isfinite(root).all() else ()
    return Coefficients((*found, *fixed), None, confounded, fit.degrees, fit.squares, rows)


def _profile_end(fit: _Linearization, index: int, reach: Array, t: float) -> float | None:
    """How far one parameter can go, with the others refitted, before the fit is worse by t².

    `reach` is the move of all of them to the end of the linear interval. None is no end.
    """
    problem, values = fit.problem, fit.values
    name, others = problem.names[index], np.delete(np.arange(len(values)), index)
    limit = problem.bounds[int(reach[index] > 0), index]
    most = (limit - values[index]) / reach[index]  # in multiples of the reach, as is `share`
    inside, outside = (0.0, 0.0), (math.inf, math.inf)  # a share, and √(worsening) / t there
    share, nearest = min(1.0, most), values[others]
    for attempt in range(60):
        trial = (values + share * reach).clip(*problem.bounds)
        end = float(limit if share == most else trial[index])
        fits, costs = problem.holding({name: end}).descend(np.array([trial[others], nearest]), 30)
        fit.refits -= 1
        ratio = math.sqrt(max(costs.min() - fit.squares, 0) / fit.variance) / t
        if abs(ratio - 1) < (0.002 if attempt else STRAIGHT) or (share == most and ratio < 1):
            break
        if ratio < 1:
            inside, nearest = (share, ratio), fits[costs.argmin()]
        else:
            outside = share, ratio
        if outside[0] - inside[0] < 1e-4 * share:  # the profile jumps here
            break
        if math.isfinite(outside[0]):
            between = (1 - inside[1]) / (outside[1] - inside[1]) if attempt % 3 < 2 else 0.5
            share = inside[0] + (outside[0] - inside[0]) * min(max(between, 0.1), 0.9)
        elif attempt == 10:
            return None if math.isinf(limit) else float(limit)
        else:
            share = min(share * min(1 / max(ratio, 0.1) * 1.5**attempt, 10), most)
    return end


def _connected(links: Array) -> list[Rows]:
    """The sets of two or more that are linked, directly or through others."""
    reached = links | np.eye(len(links), dtype=bool)
    for _ in range(len(links).bit_length()):
        reached = reached @ reached
    return [np.flatnonzero(row) for row in np.unique(reached, axis=0)[::-1] if row.sum() > 1]
