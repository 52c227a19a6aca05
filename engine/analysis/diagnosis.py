"""Why a run falls short, if that can be told: one finding, with its evidence and its remedy.

A high training error is the fault of training if other settings or a smaller model lower it, and
otherwise of the model. A low one beside a high held-out error is overfitting, unless a method
that cannot overfit finds the held-out rows just as hard.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from msgspec.structs import replace

from ..arrays import Array
from ..data.dataset import Dataset
from ..models.formula import Formula
from ..models.model import Model
from ..models.network import Network
from ..settings import TrainingSettings
from ..training.defaults import suggest_training
from ..training.optimizers import OPTIMIZERS
from ..training.run import Checkpoint
from ..training.state import State, initial_state
from ..training.trainer import Stop
from .evidence import Errors, Evidence
from .findings import Fault, Finding, Findings, is_affine, usual_rate

FEWEST_ROWS = 12
CLEAR_RATIO = 1.5  # a ratio of squared errors
GAP = 2.5  # the same, between held-out and training rows

GROWTH = 1.15  # of the count of updates, between two diagnoses
LONGEST_WAIT = 20_000  # updates
TO_SHOW, TO_WITHDRAW = 2, 3  # diagnoses in a row

Reference = tuple[int | None, Errors]  # an earlier run by number, or None for the linear model


@dataclass(frozen=True, eq=False)
class RunStatus:
    """A run as it stands."""

    dataset: Dataset
    state: State
    points: Array  # update, training loss, held-out loss
    checkpoints: Sequence[Checkpoint] = ()
    stop: Stop | None = None

    @cached_property
    def last_edit(self) -> Checkpoint | None:
        """The last edit, or the start. Going back to the best weights at the end is no edit."""
        end = self.state.update if self.stop else math.inf
        edits = [one for one in self.checkpoints if one.edit and one.state.update < end]
        return edits[-1] if edits else next(iter(self.checkpoints), None)

    @property
    def age(self) -> int:
        """Updates since the origin."""
        return self.state.update - (self.last_edit.state.update if self.last_edit else 0)

    @property
    def second_order(self) -> bool:
        return OPTIMIZERS[self.state.training.optimizer].second_order

    @property
    def rate_ratio(self) -> float:
        """The learning rate, as a multiple of the one that usually suits the optimiser."""
        training = self.state.training
        usual = usual_rate(self.dataset, self.state.function, training)
        return 1.0 if self.second_order else training.learning_rate / usual

    @property
    def min_updates(self) -> int:
        """The updates that pass before a run that has not ended is judged."""
        return 30 if self.second_order else 300

    @property
    def ready(self) -> bool:
        return len(self.dataset.train) > 0 and bool(self.stop or self.age >= self.min_updates)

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
        patient = is_affine(self.state.function) or self.age > 5 * self.min_updates
        return bool(self.stop or (patient and self.level))


def diagnose(run: RunStatus, earlier: Mapping[int, Model]) -> Finding | None:
    """`earlier` holds the models of earlier runs on the same data, by their numbers."""
    if not run.ready:
        return None
    evidence = Evidence(run.dataset, run.state)
    findings = Findings(evidence)
    if run.stop is Stop.DIVERGED:
        return None if run.second_order else findings.diverged()
    # A typed loss may aim at something other than being close, such as a quantile.
    if run.state.training.loss == "custom" or len(evidence.neighbours.train) < FEWEST_ROWS:
        return None
    if isinstance(run.state.function, Formula):
        return _of_a_formula(run, evidence, findings, run.state.function)
    smaller = _better_and_smaller(run, evidence, earlier)
    return _on_training_rows(run, evidence, findings, smaller) or _on_held_out_rows(
        run, evidence, findings
    )


def _of_a_formula(
    run: RunStatus, evidence: Evidence, findings: Findings, formula: Formula
) -> Finding | None:
    """Its best fit is known from its search, so the faults of training and of the model part."""
    theta = initial_state(run.dataset, formula, run.state.training).theta
    best = evidence.errors(Model(formula, theta, run.dataset.encoding))
    if best.beats(evidence.train, CLEAR_RATIO):
        finding = None if run.second_order else _of_the_rate(run, evidence, findings, underfit=True)
        return finding or (findings.local_minimum(best) if run.stop else None)
    biased = run.stop and evidence.attainable.beats(evidence.train, CLEAR_RATIO)
    return findings.formula_bias(formula) if biased else None


def _on_training_rows(
    run: RunStatus, evidence: Evidence, findings: Findings, smaller: Reference | None
) -> Finding | None:
    pattern = evidence.attainable.beats(evidence.train, CLEAR_RATIO)
    oscillating = np.percentile(run.losses(0.6, 1), 75) > CLEAR_RATIO * run.losses(0, 1).min()
    if not (smaller or pattern or oscillating):
        return None
    underfit = bool(smaller or pattern)
    if underfit and (stuck := _mostly_stuck(evidence)) is not None:
        return findings.dead_neurons(stuck)
    if not run.second_order and (finding := _of_the_rate(run, evidence, findings, underfit)):
        return finding
    if not underfit:
        return None
    if not run.second_order and _gains(evidence, run.state.training):
        return _stopped_early(run, evidence, findings, smaller) if run.stop is Stop.EPOCHS else None
    if not run.settled:
        return None
    return (
        findings.failed_optimisation(*smaller)
        if smaller
        else _of_the_model(run, evidence, findings)
    )


def _stopped_early(
    run: RunStatus, evidence: Evidence, findings: Findings, smaller: Reference | None
) -> Finding | None:
    """The run was still improving. More epochs are the answer only if it improves fast enough."""
    further = evidence.trial(run.state.training)
    if smaller and further and smaller[1].beats(further, CLEAR_RATIO):
        return findings.failed_optimisation(*smaller)
    return findings.unfinished(further) if further and run.rate_ratio <= 10 else None


def _better_and_smaller(
    run: RunStatus, evidence: Evidence, earlier: Mapping[int, Model]
) -> Reference | None:
    size = run.state.function.parameters
    networks = [run for run in earlier.items() if isinstance(run[1].function, Network)]
    smaller = [run for run in networks if run[1].function.parameters < size]
    # With few rows to each input, the linear model's training error says little: it overfits.
    fair = len(run.dataset.train) > 5 * evidence.linear.function.inputs
    linear = [(None, evidence.linear)] if fair else []
    for number, model in [*linear, *smaller[-5:]]:
        errors = evidence.errors(model)
        if errors.beats(evidence.train, CLEAR_RATIO) and _generalizes(evidence, model):
            return number, errors
    return None


def _generalizes(evidence: Evidence, model: Model) -> bool:
    """A model that is ahead only by learning the noise shows no fault in this run."""
    unchecked = len(evidence.neighbours.held) < FEWEST_ROWS
    return unchecked or evidence.errors(model, held=True).mean < evidence.held.mean


def _mostly_stuck(evidence: Evidence) -> int | None:
    """The first layer that has lost most of its neurons."""
    return next((i for i, stuck in enumerate(evidence.stuck) if stuck.mean() >= 0.7), None)


def _of_the_rate(
    run: RunStatus, evidence: Evidence, findings: Findings, underfit: bool
) -> Finding | None:
    """Judged by trying another rate from the present weights."""
    training = run.state.training
    usual = replace(training, learning_rate=usual_rate(run.dataset, run.state.function, training))
    if run.rate_ratio > 2 or not run.dataset.settings.scale:
        rate = min(training.learning_rate / 10, 2 * usual.learning_rate)
        lower = replace(training, learning_rate=rate)
        if tried := _improves(evidence, lower):
            return findings.rate_too_high(lower, tried)
        # Large steps may have thrown the weights where no smaller ones lead back from.
        tried = evidence.trial(lower, afresh=True) if underfit and run.rate_ratio > 10 else None
        if tried and tried.beats(evidence.train, CLEAR_RATIO) and run.settled:
            return findings.rate_too_high(lower, tried)
    if underfit and run.rate_ratio < 0.25 and (tried := _improves(evidence, usual)):
        return findings.rate_too_low(usual, tried)
    return None


def _improves(evidence: Evidence, training: TrainingSettings) -> Errors | None:
    """The errors of a trial, if it does better than both the present and going on as before, and
    clearly better than one of them."""
    tried, unchanged = evidence.trial(training), evidence.trial(evidence.state.training)
    others = [one for one in (evidence.train, unchanged) if one]
    if tried and all(1.1 * tried.mean < one.mean for one in others):
        return tried if any(tried.beats(one, 1.3) for one in others) else None
    return None


def _gains(evidence: Evidence, training: TrainingSettings) -> bool:
    tried = evidence.trial(training)
    return tried is not None and tried.beats(evidence.train, 1.1)


def _of_the_model(run: RunStatus, evidence: Evidence, findings: Findings) -> Finding | None:
    """A pattern is left. Is it beyond the network, or only beyond this training of it?"""
    function, training = run.state.function, run.state.training
    if is_affine(function):
        return findings.model_bias()
    usual = replace(suggest_training(run.dataset), loss=training.loss)
    faster = replace(usual, learning_rate=2 * usual.learning_rate, seed=training.next_seed)
    for other, afresh in ((faster, True), (usual, False)):
        tried = evidence.trial(other, afresh=afresh)
        if tried and tried.beats(evidence.train, 2 if afresh else CLEAR_RATIO):
            # Until it ends, a run may yet leave its plateau by itself.
            over = run.stop or run.age > 30 * run.min_updates
            return findings.stuck(other, tried) if over else None
    if not isinstance(function, Network):
        return None
    sizes = [layer.size for layer in function.layers]
    large = sum(sizes) > 64 and min(sizes) > 4
    constrained = training.l2 > 1e-3 or run.rate_ratio > 10 or not run.dataset.settings.scale
    return None if large or constrained or _gains(evidence, usual) else findings.model_bias()


def _on_held_out_rows(run: RunStatus, evidence: Evidence, findings: Findings) -> Finding | None:
    if len(evidence.neighbours.held) < FEWEST_ROWS // 2:
        return None
    train, held = evidence.train, evidence.held
    if not train.beats(held, GAP, paired=False):
        return None
    near_train, near_held = evidence.by_neighbours()
    linear = evidence.errors(evidence.linear, held=True)
    chosen = run.dataset.splitter.kind not in ("random", "replicates")
    if chosen and near_train.beats(near_held, GAP, paired=False):
        return findings.mismatch() if run.stop or run.level else None
    simpler = min(linear, near_held, key=lambda errors: errors.mean)
    training = run.state.training
    if training.keep_best and training.patience:  # early stopping prevents it already
        finished = run.stop and simpler.beats(held, CLEAR_RATIO)
        return findings.overfitting(risen=False) if finished else None
    lowest = max(run.losses(0, 1, held=True).min(), 1e-300)
    rise = np.median(run.losses(0.7, 1, held=True)) / lowest
    memorized = train.beats(held, 10 * GAP, paired=False) and simpler.mean < held.mean
    if rise > CLEAR_RATIO or memorized or simpler.beats(held, 1.3):
        return findings.overfitting(risen=rise > 1.2 and not run.second_order)
    return None


@dataclass
class DiagnosisMonitor:
    """Keeps the diagnosis of one run steady while training goes on."""

    finding: Finding | None = None
    _faults: list[Fault | None] = field(default_factory=list)
    _last: tuple[int, bool] | None = None  # at which age, and whether it was training then

    def is_due(self, run: RunStatus, *, training: bool) -> bool:
        """Whether a new diagnosis is due. If so, it is taken to be under way."""
        age, was_training = self._last or (0, True)
        moved = not age <= run.age < min(age * GROWTH, age + LONGEST_WAIT)
        due = run.ready and (moved or (was_training and not training))
        if due or training:
            self._last = run.age if due else age, training
        return due

    def update(self, finding: Finding | None, *, training: bool) -> None:
        """While training, a finding comes and goes only once several diagnoses agree."""
        fault, shown = (one.fault if one else None for one in (finding, self.finding))
        self._faults = [*self._faults[1 - TO_WITHDRAW :], fault]
        confirmed = self._faults[-TO_SHOW:].count(fault) == TO_SHOW
        if not training or fault == shown or (confirmed and not shown):
            self.finding = finding
        elif shown not in self._faults:
            self.finding = finding if confirmed else None
