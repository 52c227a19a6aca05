"""Choosing among what was tried: a blend of the best, unless a line or a formula is as good."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Array, Rows
from ..data.dataset import Dataset
from ..models.metrics import Score
from ..models.model import Model
from ..text import Message
from ..training.multistart import Steps
from .candidates import Candidate
from .constants import (
    ALLOWANCE,
    BLENDED,
    CURVE_ROWS,
    DOUBTS,
    DRIFT_DOUBTS,
    EXACT,
    LOG_HANDICAP,
    MOST_DOUBT,
    PARAMETER_PRICE,
    PARTS,
    SHARES,
    SOFTNESS,
    STRAYING,
    TREE_SHARES,
)
from .ensembles import Ensemble
from .problem import Problem
from .trees import BoostedTrees


@dataclass(frozen=True, eq=False)
class Trial:
    """A model that was tried, with what it predicted for rows that it had not learnt from."""

    problem: Problem
    name: Message
    method: Message  # how it was trained
    parameters: int
    outputs: Array  # for the tested rows
    dataset: Dataset
    model: Callable[[], Model]
    candidate: Candidate | None = None  # a formula has none, nor has a compressed blend
    ensemble: Ensemble | None = None  # the candidate's members; the model is the first

    @cached_property
    def loss(self) -> float:
        return self.problem.loss(self.outputs)

    @cached_property
    def score(self) -> Score:
        """Cross-validated, in the data's units."""
        return self.problem.score(self.outputs)

    @cached_property
    def fitted(self) -> Array:
        """The model's own outputs for the first tested rows, in the data's units."""
        return self.model().outputs(self.dataset.x[self.problem.tested[:CURVE_ROWS]])

    @property
    def handicap(self) -> float:
        """A factor on its loss. On a log scale an odd row's error can be huge, and folds seldom
        hold one, so a scale of the candidate's own has to earn its place."""
        own, common = (one.target_scaling for one in (self.dataset.encoding, self.problem.encoding))
        return LOG_HANDICAP if own.linear_width != common.linear_width else 1.0

    @property
    def has_ramps(self) -> bool:
        return bool(self.candidate and self.candidate.ramps)

    @property
    def is_simple(self) -> bool:
        """Whether anyone can read it: a formula or a linear model."""
        return not self.candidate or not self.candidate.widths


@dataclass(frozen=True, eq=False)
class Blend:
    """A weighted sum of trials' outputs, and of boosted trees'."""

    weights: dict[Trial, float]  # the best first
    trees: BoostedTrees | None = None
    share: float = 0.0  # the trees'

    @property
    def leader(self) -> Trial:
        """The best network, if it has any."""
        return min(self.weights, key=lambda one: one.is_simple)

    @property
    def ramps(self) -> Trial | None:
        return next((one for one in self.weights if one.has_ramps), None)

    @property
    def row_work(self) -> float:
        """Of `outputs_for`."""
        size = sum(one.ensemble.thetas.size for one in self.weights if one.ensemble)
        reading = 1e-8 * self.leader.problem.encoding.features * len(self.weights)
        return 4e-11 * size + reading + (self.trees.row_work if self.trees else 0)

    @cached_property
    def outputs(self) -> Array:
        own = self._sum({trial: trial.outputs for trial in self.weights})
        return own + self.share * (self.trees.outputs - own) if self.trees else own

    def _sum(self, outputs: dict[Trial, Array]) -> Array:
        """Other networks carry a trend on to rows unlike any that were learnt from, and may be far
        out there. So where ramps are good enough to be in the blend, the rest stay near them."""
        if (ramps := self.ramps) and not ramps.problem.classes:
            reach = STRAYING * np.sqrt(np.square(ramps.outputs - ramps.problem.labels).mean(axis=0))
            low, high = outputs[ramps] - reach, outputs[ramps] + reach
            outputs = {one: own.clip(low, high) for one, own in outputs.items()}
        return np.sum([weight * outputs[one] for one, weight in self.weights.items()], axis=0)

    @cached_property
    def loss(self) -> float:
        return self.leader.problem.loss(self.outputs)

    def outputs_for(self, features: Array) -> Steps[tuple[Array, Array]]:
        """The blend's, and for each row the variance among the members of a trial."""
        means, variance = {}, np.zeros(len(features))
        for trial, weight in self.weights.items():
            assert trial.ensemble
            problem, encoding = trial.problem, trial.dataset.encoding
            outputs = yield from trial.ensemble.outputs(features)
            means[trial] = problem.rescaled(outputs.mean(axis=0), encoding)
            if not problem.classes:
                variance += weight * problem.rescaled(outputs, encoding).var(axis=0).mean(axis=1)
        own = self._sum(means)
        if self.trees:
            own += self.share * ((yield from self.trees.outputs_for(features)) - own)
        return own, variance


def choose(
    trials: Sequence[Trial], trees: BoostedTrees | None, among: Rows | None = None
) -> Trial | Blend:
    """By these of the tested rows, or by all."""
    problem = trials[0].problem
    among = np.arange(len(problem.tested)) if among is None else among
    losses = {one: one.handicap * problem.loss(one.outputs[among], among) for one in trials}
    ranked = sorted(trials, key=losses.__getitem__)
    drifting = problem.dataset.splitter.kind == "drift"
    if drifting and not _gains_steadily(ranked[0], trials[0], among):
        return trials[0]
    simple = [one for one in ranked if one.is_simple and one.parameters <= problem.limit]
    kinds: dict[object, Trial] = {}  # near-copies would outvote the others
    for one in ranked:
        if own := one.candidate:
            kinds.setdefault((own.dataset, own.layers, own.ramps, own.columns, own.dropout), one)
    networks = list(kinds.values())[:BLENDED]
    if simple and all(one.is_simple for one in networks):
        return _simplest(simple, simple[0].outputs, among) or simple[0]
    blend = _blend({one: losses[one] for one in networks}, among)
    if trees:
        blends = [blend, *(Blend(blend.weights, trees, share) for share in TREE_SHARES)]
        blend = min(blends, key=lambda one: problem.loss(one.outputs[among], among))
    best = blend.outputs
    if simple and losses[simple[0]] < problem.loss(best[among], among):
        best = simple[0].outputs
    return _simplest(simple, best, among) or blend


def _gains_steadily(trial: Trial, line: Trial, among: Rows) -> bool:
    """On a drifting log each stretch counts once, and some model always leads by luck."""
    loss, parts = trial.problem.loss, np.array_split(among, max(len(trial.problem.folds), 3))
    plain, own = (
        np.array([loss(one.outputs[part], part) for part in parts]) for one in (line, trial)
    )
    gains = np.nan_to_num((plain - own) / (abs(plain) + abs(own) + EXACT))
    return bool(gains.mean() > DRIFT_DOUBTS * gains.std() / np.sqrt(len(gains)))


def _blend(losses: dict[Trial, float], among: Rows) -> Blend:
    """A weight falls with the excess over the first one's loss, in units of what chance would give,
    which is more where a few rows decide. Fitted weights do no better, and are more erratic."""
    (leader, least), weights = next(iter(losses.items())), {}
    parts = {one: one.handicap * _part_losses(one.problem, one.outputs, among) for one in losses}
    chance = max(SOFTNESS * abs(least) / np.sqrt(len(among)), EXACT)
    for one, loss in losses.items():
        doubt = min(MOST_DOUBT * abs(least), _doubt(parts[one] - parts[leader]))
        if (weight := np.exp((least - loss) / max(chance, doubt))) > 0.1:
            weights[one] = weight
    blend = Blend({one: weight / sum(weights.values()) for one, weight in weights.items()})
    factor = leader.problem.calibration(blend.outputs, leader.problem.encoding)[1]
    return Blend({one: factor * weight for one, weight in blend.weights.items()})


def _simplest(trials: list[Trial], best: Array, among: Rows) -> Trial | None:
    """Of those that cannot be told from the best, the one that does most with its parameters."""
    good = [one for one in trials if _is_as_good(one, best, among)]

    def price(trial: Trial) -> float:
        loss = max(trial.problem.loss(trial.outputs[among], among), EXACT)
        return (
            np.log(loss)
            + PARAMETER_PRICE * min(trial.parameters, 10) / len(among)
            + 1e-6 * trial.parameters
        )

    return min(good, key=price, default=None)


def _is_as_good(trial: Trial, best: Array, among: Rows) -> bool:
    problem = trial.problem
    own, least = (_part_losses(problem, one, among) for one in (trial.outputs, best))
    if not np.isfinite(own).all():
        return False
    gaps, size = trial.handicap * own - least, abs(least.mean())
    share = np.clip(ALLOWANCE / min(problem.encoding.features, 4) / len(among), *SHARES)
    allowed = np.clip(_doubt(gaps), SHARES[0] * size, share * size)
    return bool(gaps.mean() <= max(allowed, EXACT))


def _part_losses(problem: Problem, outputs: Array, among: Rows) -> Array:
    parts = np.array_split(among, min(PARTS, len(among)))
    return np.array([problem.loss(outputs[part], part) for part in parts])


def _doubt(gaps: Array) -> float:
    """How far their mean may be from the true one."""
    return float(DOUBTS * gaps.std() / np.sqrt(len(gaps)))


def nested_outputs(trials: Sequence[Trial], trees: BoostedTrees | None) -> Steps[Array]:
    """For each fold, the outputs of what the other folds would have chosen. The best of many
    scores flatters its model; these do not."""
    problem, start = trials[0].problem, 0
    every, outputs = np.arange(len(problem.tested)), np.empty_like(trials[0].outputs)
    for fold in problem.folds:
        own, start = every[start : start + len(fold.test)], start + len(fold.test)
        others = np.delete(every, own) if len(own) < len(every) else every
        outputs[own] = choose(trials, trees, others).outputs[own]
        yield
    return outputs
