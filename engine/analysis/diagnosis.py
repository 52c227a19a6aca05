"""Why a run falls short, if that can be told: one finding, with its evidence and its remedy.

A high training error is the fault of training if other settings or a smaller model lower it, and
otherwise of the model. A low one beside a high held-out error is overfitting, unless a method
that cannot overfit finds the held-out rows just as hard.
"""

from collections.abc import Sequence
from dataclasses import dataclass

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
from .findings import Finding, Findings, usual_training

FIRST_MOMENTS = 300  # updates; a tenth as many for a second-order method
FEWEST_ROWS = 12
CLEARLY = 1.5  # a ratio of squared errors
GAP = 2.5  # the same, between held-out and training rows


@dataclass(frozen=True, eq=False)
class Case:
    """A run as it stands."""

    dataset: Dataset
    state: State
    points: Array  # update, training loss, held-out loss
    checkpoints: Sequence[Checkpoint] = ()
    stop: Stop | None = None
    rivals: Sequence[tuple[int, Model]] = ()  # earlier runs on the same data, by their numbers

    @property
    def age(self) -> int:
        """Updates since the last edit. Going back to the best weights at the end is not one."""
        now = self.state.update
        edits = [one.state.update for one in self.checkpoints if one.edit]
        return now - max((at for at in edits if at < now + (not self.stop)), default=0)

    @property
    def second_order(self) -> bool:
        return OPTIMIZERS[self.state.training.optimizer].second_order

    @property
    def ripe(self) -> bool:
        """Whether the run has gone on for long enough to be judged."""
        least = FIRST_MOMENTS / (10 if self.second_order else 1)
        return len(self.dataset.train) > 0 and (self.stop is not None or self.age >= least)

    def losses(self, start: float, end: float, *, held: bool = False) -> Array:
        """Between two shares of the way from the last edit to the present."""
        updates = self.state.update - self.age * (1 - np.linspace(start, end, 24))
        return np.interp(updates, self.points[:, 0], self.points[:, 1 + held])

    @property
    def level(self) -> bool:
        """Whether the training loss has all but stopped falling."""
        return bool(np.median(self.losses(0.8, 1)) > 0.95 * np.median(self.losses(0.4, 0.6)))


def diagnose(case: Case) -> Finding | None:
    if not case.ripe:
        return None
    evidence = Evidence(case.dataset, case.state)
    say = Findings(evidence)
    if case.stop is Stop.DIVERGED:
        return None if case.second_order else say.diverged()
    # A typed loss may aim at something other than being close, such as a quantile.
    if case.state.training.loss == "custom" or len(evidence.neighbours.train) < FEWEST_ROWS:
        return None
    return _on_training_rows(case, evidence, say) or _on_held_out_rows(case, evidence, say)


def _on_training_rows(case: Case, evidence: Evidence, say: Findings) -> Finding | None:
    smaller = _better_and_smaller(case, evidence)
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
    if not case.second_order and _gains(evidence, case.state.training, 1.1):
        return say.unfinished() if case.stop is Stop.EPOCHS else None
    linear = all(layer.activation == "identity" for layer in case.state.network.layers)
    if not (case.stop or (case.level and (linear or case.age > 5 * FIRST_MOMENTS))):
        return None
    if smaller:
        return say.failed_optimisation(*smaller)
    if _of_the_model(case, evidence):
        return say.model_bias()
    return None


def _better_and_smaller(case: Case, evidence: Evidence) -> tuple[int | None, Errors] | None:
    """The number of an earlier run, or None for the linear model, and its training errors."""
    size = case.state.network.parameters
    smaller = [rival for rival in case.rivals if rival[1].network.parameters < size]
    # With few rows to each input, the linear model's training error says little: it overfits.
    fair = len(case.dataset.train) > 5 * evidence.linear.network.inputs
    for number, model in [(None, evidence.linear)] * fair + smaller[-5:]:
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
    rate, usual = training.learning_rate, usual_training(case.dataset, training).learning_rate
    if rate > 2 * usual or not case.dataset.settings.scale:
        lower = replace(training, learning_rate=min(rate / 10, 2 * usual))
        if tried := _outdoes(evidence, lower):
            return say.rate_too_high(lower, tried)
    if lacking and rate < usual / 4:
        higher = replace(training, learning_rate=usual)
        if tried := _outdoes(evidence, higher):
            return say.rate_too_low(higher, tried)
    return None


def _outdoes(evidence: Evidence, training: Training) -> Errors | None:
    """The errors of a trial, if it beats both the present and going on as before."""
    tried, unchanged = evidence.trial(training), evidence.trial(evidence.state.training)
    others = [one for one in (evidence.train, unchanged) if one]
    return tried if tried and all(tried.beats(one, 1.3) for one in others) else None


def _gains(evidence: Evidence, training: Training, factor: float) -> bool:
    tried = evidence.trial(training)
    return tried is not None and tried.beats(evidence.train, factor)


def _of_the_model(case: Case, evidence: Evidence) -> bool:
    """Whether the pattern that is left is beyond the network, and not just beyond its training."""
    network, training = case.state.network, case.state.training
    if all(layer.activation == "identity" for layer in network.layers):
        return True
    usual = usual_training(case.dataset)
    roomy = sum(layer.size for layer in network.layers) > 64 and min(network.sizes[1:-1]) > 4
    if roomy or training.l2 > 1e-3 or not case.dataset.settings.scale:
        return False
    too_high = not case.second_order and training.learning_rate > 10 * (
        usual_training(case.dataset, training).learning_rate
    )
    return not too_high and not _gains(evidence, usual, 1.1)


def _on_held_out_rows(case: Case, evidence: Evidence, say: Findings) -> Finding | None:
    if len(evidence.neighbours.held) < FEWEST_ROWS // 2:
        return None
    train, held = evidence.train, evidence.held
    if not train.beats(held, GAP, paired=False):
        return None
    near_train, near_held = evidence.by_neighbours()
    linear = evidence.errors(evidence.linear, held=True)
    settings = case.dataset.settings
    if settings.split != "random" or settings.lags:
        alike = not near_train.beats(near_held, GAP, paired=False)
        if not alike and (case.stop or case.level):
            return say.mismatch()
    losses = case.losses(0, 1, held=True)
    risen = min(case.losses(0.7, 1, held=True)) > CLEARLY * losses.min()
    guarded = case.state.training.keep_best and case.state.training.patience
    simpler = min(linear, near_held, key=lambda errors: errors.mean)
    if (risen and not guarded) or simpler.beats(held, 2 if guarded else CLEARLY):
        return say.overfitting(risen=risen and not guarded)
    return None
