"""Why a run falls short, if that can be told: one finding, with its evidence and its remedy.

A high training error is the fault of training if other settings or a smaller model lower it, and
otherwise of the model. A low one beside a high held-out error is overfitting, unless a method
that cannot overfit finds the held-out rows just as hard.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from msgspec.structs import replace

from ..arrays import Array
from ..data.dataset import Dataset
from ..model import Model
from ..settings import Training
from ..training.optimizers import OPTIMIZERS
from ..training.run import Checkpoint
from ..training.state import State
from ..training.trainer import Stop
from .evidence import Errors, Evidence
from .findings import Finding, Findings, is_linear, usual_training

FEWEST_ROWS = 12
CLEARLY = 1.5  # a ratio of squared errors
GAP = 2.5  # the same, between held-out and training rows
Rival = tuple[int | None, Errors]  # an earlier run by number, or None for the linear model


@dataclass(frozen=True, eq=False)
class Case:
    """A run as it stands."""

    dataset: Dataset
    state: State
    points: Array  # update, training loss, held-out loss
    checkpoints: Sequence[Checkpoint] = ()
    stop: Stop | None = None

    @cached_property
    def origin(self) -> Checkpoint | None:
        """The last edit, or the start. Going back to the best weights at the end is no edit."""
        end = self.state.update if self.stop else math.inf
        edits = [one for one in self.checkpoints if one.edit and one.state.update < end]
        return edits[-1] if edits else next(iter(self.checkpoints), None)

    @property
    def age(self) -> int:
        """Updates since the origin."""
        return self.state.update - (self.origin.state.update if self.origin else 0)

    @property
    def second_order(self) -> bool:
        return OPTIMIZERS[self.state.training.optimizer].second_order

    @property
    def haste(self) -> float:
        """The learning rate, as a multiple of the one that usually suits the optimiser."""
        training = self.state.training
        usual = usual_training(self.dataset, training).learning_rate
        return 1.0 if self.second_order else training.learning_rate / usual

    @property
    def first_moments(self) -> int:
        """The updates that pass before a run that has not ended is judged."""
        return 30 if self.second_order else 300

    @property
    def ripe(self) -> bool:
        return len(self.dataset.train) > 0 and bool(self.stop or self.age >= self.first_moments)

    def losses(self, start: float, end: float, *, held: bool = False) -> Array:
        """Between two shares of the way from the last edit to the present."""
        updates = self.state.update - self.age * (1 - np.linspace(start, end, 24))
        return np.interp(updates, self.points[:, 0], self.points[:, 2 if held else 1])

    @property
    def level(self) -> bool:
        """Whether the training loss has all but stopped falling."""
        return bool(np.median(self.losses(0.8, 1)) > 0.95 * np.median(self.losses(0.4, 0.6)))

    @property
    def settled(self) -> bool:
        """Whether it has ended, or stayed level for longer than a network's usual plateaus."""
        patient = is_linear(self.state.network.layers) or self.age > 5 * self.first_moments
        return bool(self.stop or (patient and self.level))


def diagnose(case: Case, rivals: Mapping[int, Model]) -> Finding | None:
    """`rivals` are the models of earlier runs on the same data, by their numbers."""
    if not case.ripe:
        return None
    evidence = Evidence(case.dataset, case.state)
    say = Findings(evidence)
    if case.stop is Stop.DIVERGED:
        return None if case.second_order else say.diverged()
    # A typed loss may aim at something other than being close, such as a quantile.
    if case.state.training.loss == "custom" or len(evidence.neighbours.train) < FEWEST_ROWS:
        return None
    smaller = _better_and_smaller(case, evidence, rivals)
    return _on_training_rows(case, evidence, say, smaller) or _on_held_out_rows(case, evidence, say)


def _on_training_rows(
    case: Case, evidence: Evidence, say: Findings, smaller: Rival | None
) -> Finding | None:
    pattern = evidence.attainable.beats(evidence.train, CLEARLY)
    restless = np.percentile(case.losses(0.6, 1), 75) > CLEARLY * case.losses(0, 1).min()
    if not (smaller or pattern or restless):
        return None
    lacking = bool(smaller or pattern)
    if lacking and (stuck := _mostly_stuck(evidence)) is not None:
        return say.dead_neurons(stuck)
    if not case.second_order and (finding := _of_the_rate(case, evidence, say, lacking)):
        return finding
    if not lacking:
        return None
    if not case.second_order and _gains(evidence, case.state.training):
        return _cut_short(case, evidence, say, smaller) if case.stop is Stop.EPOCHS else None
    if not case.settled:
        return None
    return say.failed_optimisation(*smaller) if smaller else _of_the_model(case, evidence, say)


def _cut_short(
    case: Case, evidence: Evidence, say: Findings, smaller: Rival | None
) -> Finding | None:
    """The run was still improving. More epochs are the answer only if it improves fast enough."""
    further = evidence.trial(case.state.training)
    if smaller and further and smaller[1].beats(further, CLEARLY):
        return say.failed_optimisation(*smaller)
    return say.unfinished(further) if further and case.haste <= 10 else None


def _better_and_smaller(
    case: Case, evidence: Evidence, rivals: Mapping[int, Model]
) -> Rival | None:
    size = case.state.network.parameters
    smaller = [rival for rival in rivals.items() if rival[1].network.parameters < size]
    # With few rows to each input, the linear model's training error says little: it overfits.
    fair = len(case.dataset.train) > 5 * evidence.linear.network.inputs
    linear = [(None, evidence.linear)] if fair else []
    for number, model in [*linear, *smaller[-5:]]:
        errors = evidence.errors(model)
        if errors.beats(evidence.train, CLEARLY) and _holds_up(evidence, model):
            return number, errors
    return None


def _holds_up(evidence: Evidence, rival: Model) -> bool:
    """A rival that is ahead only by learning the noise shows no fault in this run."""
    unchecked = len(evidence.neighbours.held) < FEWEST_ROWS
    return unchecked or evidence.errors(rival, held=True).mean < evidence.held.mean


def _mostly_stuck(evidence: Evidence) -> int | None:
    """The first layer that has lost most of its neurons."""
    return next((i for i, stuck in enumerate(evidence.stuck) if stuck.mean() >= 0.7), None)


def _of_the_rate(case: Case, evidence: Evidence, say: Findings, lacking: bool) -> Finding | None:
    """Judged by trying another rate from the present weights."""
    training = case.state.training
    usual = usual_training(case.dataset, training)
    if case.haste > 2 or not case.dataset.settings.scale:
        rate = min(training.learning_rate / 10, 2 * usual.learning_rate)
        lower = replace(training, learning_rate=rate)
        if tried := _outdoes(evidence, lower):
            return say.rate_too_high(lower, tried)
        # Large steps may have thrown the weights where no smaller ones lead back from.
        tried = evidence.trial(lower, afresh=True) if lacking and case.haste > 10 else None
        if tried and tried.beats(evidence.train, CLEARLY) and case.settled:
            return say.rate_too_high(lower, tried)
    if lacking and case.haste < 0.25 and (tried := _outdoes(evidence, usual)):
        return say.rate_too_low(usual, tried)
    return None


def _outdoes(evidence: Evidence, training: Training) -> Errors | None:
    """The errors of a trial, if it does better than both the present and going on as before, and
    clearly better than one of them."""
    tried, unchanged = evidence.trial(training), evidence.trial(evidence.state.training)
    others = [one for one in (evidence.train, unchanged) if one]
    if tried and all(1.1 * tried.mean < one.mean for one in others):
        return tried if any(tried.beats(one, 1.3) for one in others) else None
    return None


def _gains(evidence: Evidence, training: Training) -> bool:
    tried = evidence.trial(training)
    return tried is not None and tried.beats(evidence.train, 1.1)


def _of_the_model(case: Case, evidence: Evidence, say: Findings) -> Finding | None:
    """A pattern is left. Is it beyond the network, or only beyond this training of it?"""
    layers, training = case.state.network.layers, case.state.training
    if is_linear(layers):
        return say.model_bias()
    usual = replace(usual_training(case.dataset), loss=training.loss)
    brisk = replace(usual, learning_rate=2 * usual.learning_rate, seed=training.next_seed)
    for other, afresh in ((brisk, True), (usual, False)):
        tried = evidence.trial(other, afresh=afresh)
        if tried and tried.beats(evidence.train, 2 if afresh else CLEARLY):
            # Until it ends, a run may yet leave its plateau by itself.
            over = case.stop or case.age > 30 * case.first_moments
            return say.stuck(other, tried) if over else None
    sizes = [layer.size for layer in layers]
    roomy = sum(sizes) > 64 and min(sizes) > 4
    hampered = training.l2 > 1e-3 or case.haste > 10 or not case.dataset.settings.scale
    return None if roomy or hampered or _gains(evidence, usual) else say.model_bias()


def _on_held_out_rows(case: Case, evidence: Evidence, say: Findings) -> Finding | None:
    if len(evidence.neighbours.held) < FEWEST_ROWS // 2:
        return None
    train, held = evidence.train, evidence.held
    if not train.beats(held, GAP, paired=False):
        return None
    near_train, near_held = evidence.by_neighbours()
    linear = evidence.errors(evidence.linear, held=True)
    settings = case.dataset.settings
    chosen = settings.split != "random" or settings.lags
    if chosen and near_train.beats(near_held, GAP, paired=False):
        return say.mismatch() if case.stop or case.level else None
    simpler = min(linear, near_held, key=lambda errors: errors.mean)
    training = case.state.training
    if training.keep_best and training.patience:  # early stopping is on guard already
        finished = case.stop and simpler.beats(held, CLEARLY)
        return say.overfitting(risen=False) if finished else None
    lowest = max(case.losses(0, 1, held=True).min(), 1e-300)
    rise = np.median(case.losses(0.7, 1, held=True)) / lowest
    by_heart = train.beats(held, 10 * GAP, paired=False) and simpler.mean < held.mean
    if rise > CLEARLY or by_heart or simpler.beats(held, 1.3):
        return say.overfitting(risen=rise > 1.2 and not case.second_order)
    return None
