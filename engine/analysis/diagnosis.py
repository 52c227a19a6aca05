"""Why a run falls short, if that can be told: one finding, with its evidence and its remedy.

First, each unusual setting is suspected, and a trial of its cure must do better. Failing that, a
high training error is the fault of training if a model that is no larger lowers it, and otherwise
of the model. A low one beside a high held-out error is overfitting, unless a method that cannot
overfit finds the held-out rows just as hard.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from msgspec.structs import replace

from ..arrays import Array
from ..data.dataset import Dataset
from ..models.formula import Formula
from ..models.model import Model
from ..models.network import Network, as_network
from ..settings import TrainingSettings
from ..training.defaults import suggest_training
from ..training.optimizers import OPTIMIZERS
from ..training.run import Checkpoint
from ..training.state import Settings, State, initial_state
from ..training.trainer import Stop
from . import trials
from .evidence import Errors, Evidence
from .findings import Finding, Findings
from .suspects import Fault, Suspect, Suspects, is_affine, usual_rate

FEWEST_ROWS = 12
CLEAR_RATIO = 1.5  # a ratio of squared errors
GAP = 2.5  # the same, between held-out and training rows
GAIN, HELD_GAIN = 1.12, 1.07  # the same, that a cure must bring on training and on held-out rows
LEAST = 0.001  # of the error of knowing nothing, that it must take away
MOST = 0.7  # of the best cure's gain, with which a likelier cause is preferred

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
    return _Diagnosis(run).finding(earlier) if run.ready else None


class _Diagnosis:
    def __init__(self, run: RunStatus) -> None:
        self.run, self.evidence = run, Evidence(run.dataset, run.state)
        self.suspects = Suspects(self.evidence)
        self.findings = Findings(self.evidence, self.suspects)
        self.has_held_out = len(self.evidence.neighbours.held) >= FEWEST_ROWS

    def finding(self, earlier: Mapping[int, Model]) -> Finding | None:
        run = self.run
        if run.stop is Stop.DIVERGED:
            return None if run.second_order else self.findings.diverged()
        # A typed loss may aim at something other than being close, such as a quantile.
        if run.state.training.loss == "custom" or len(self.evidence.neighbours.train) < FEWEST_ROWS:
            return None
        if isinstance(run.state.function, Formula):
            return self._of_a_formula(run.state.function)
        return self._on_training_rows(self._better(earlier)) or self._on_held_out_rows()

    @cached_property
    def _has_pattern(self) -> bool:
        return self.evidence.attainable.beats(self.evidence.train, CLEAR_RATIO)

    def _of_a_formula(self, formula: Formula) -> Finding | None:
        """Its best fit is known from its search, so the faults of training and the model part."""
        run, evidence = self.run, self.evidence
        theta = initial_state(run.dataset, formula, run.state.training).theta
        best = evidence.errors(Model(formula, theta, run.dataset.encoding))
        if best.beats(evidence.train, CLEAR_RATIO):
            finding = self._confirmed(self.suspects.rate())
            return finding or (self.findings.local_minimum(best) if run.stop else None)
        return self.findings.formula_bias(formula) if run.stop and self._has_pattern else None

    def _on_training_rows(self, better: Reference | None) -> Finding | None:
        run, suspects = self.run, self.suspects
        underfit = bool(better or self._has_pattern)
        start = run.last_edit.state if run.last_edit else run.state
        visible = [*suspects.unscaled(), *suspects.start(start)]
        # Less regularisation, or more neurons, always fit the training rows better.
        checked = self.has_held_out or underfit
        listed = [*visible, *(suspects.regularisation() if checked else ())]
        dead = list(suspects.dead_neurons())
        listed, seen = [*listed, *dead, *suspects.rate()], visible + dead  # these need no trial
        if run.stop is Stop.EPOCHS and (underfit or run.age < trials.AFRESH or not run.level):
            listed.append(suspects.more_epochs())
        doubtful = underfit or suspects.is_small  # a sound run is spared the trial of going on
        over = doubtful and run.settled and (run.stop or not self._gains(run.state.training))
        larger = [suspects.larger()] if over and checked and suspects.is_small else []
        if over and better:
            retraining = list(suspects.retraining(self.findings.failed_optimisation(*better)))
            listed, seen = listed + larger + retraining, seen + retraining
        if not trials.can_try(run.dataset, run.state) and underfit and seen:
            return Finding.of(seen[0])
        if (finding := self._confirmed(listed)) or better or not over:
            return finding
        return (self._of_the_model() if self._has_pattern else None) or self._confirmed(larger)

    def _confirmed(self, suspects: Iterable[Suspect]) -> Finding | None:
        """The first whose cure does about as much good as any."""
        tried = [(one, errors) for one in suspects if (errors := self._cured(one))]
        if not tried:
            return None
        now = self.evidence.train.mean
        gains = [now - errors.mean for _, errors in tried]
        first = next(i for i, gain in enumerate(gains) if gain >= MOST * max(gains))
        return self.findings.confirmed(*tried[first])

    def _cured(self, suspect: Suspect) -> Errors | None:
        """The training error of a trial that does clearly better than the run. One from a new start
        is no longer than the run, which is then allowed to go on as before."""
        run, evidence, settings = self.run, self.evidence, suspect.settings
        is_formula = isinstance(settings.function, Formula)  # whose new start is its best fit
        long = run.stop or run.age + trials.ONWARD >= trials.AFRESH
        updates = trials.AFRESH if long else run.min_updates + trials.ONWARD
        tried = None if is_formula else evidence.afresh(settings, updates)
        if tried and self._helps(tried, GAIN):
            return tried
        if self._could_go_on(settings) and (is_formula or run.age > updates):
            tried = evidence.onward(settings.training)
            return tried if tried and self._helps(tried, GAIN**2) else None
        return None

    def _could_go_on(self, settings: Settings) -> bool:
        """Whether these settings could take over from the present weights."""
        state, data = self.run.state, self.run.dataset.settings
        starts = [(one.initialization, one.seed) for one in (settings.training, state.training)]
        return (settings.data, settings.function, starts[0]) == (data, state.function, starts[1])

    def _helps(self, tried: Errors, factor: float) -> bool:
        evidence, run = self.evidence, self.run
        unchanged = None if run.stop else evidence.onward(run.state.training)
        rivals = list(filter(None, [evidence.train, unchanged]))
        if not self.has_held_out:
            return all(tried.beats(one, CLEAR_RATIO) for one in rivals)
        if not all(tried.beats(one, factor, least=LEAST) for one in rivals):
            return False
        held = evidence.held_out(tried)
        return all(
            held.beats(evidence.held_out(one), HELD_GAIN, least=LEAST / 2, deviations=1)
            for one in rivals
        )

    def _gains(self, training: TrainingSettings) -> bool:
        tried = None if self.run.second_order else self.evidence.onward(training)
        return tried is not None and tried.beats(self.evidence.train, 1.1)

    def _better(self, earlier: Mapping[int, Model]) -> Reference | None:
        """The best model that is no larger, and fits better without merely learning the noise."""
        evidence, size = self.evidence, self.run.state.function.parameters
        networks = [run for run in earlier.items() if isinstance(run[1].function, Network)]
        smaller = [run for run in networks if run[1].function.parameters <= size]
        # With few rows to each input, the linear model's training error says little: it overfits.
        fair = len(self.run.dataset.train) > 5 * evidence.linear.function.inputs
        models = [*([(None, evidence.linear)] if fair else []), *smaller[-5:]]
        better = [
            (number, errors)
            for number, model in models
            if (errors := evidence.errors(model)).beats(evidence.train, CLEAR_RATIO)
            and (not self.has_held_out or evidence.held_out(errors).mean < evidence.held.mean)
        ]
        return min(better, key=lambda one: one[1].mean, default=None)

    def _of_the_model(self) -> Finding | None:
        """A pattern is left. Is it beyond the network, or only beyond this training of it?"""
        run, evidence = self.run, self.evidence
        network, training = as_network(run.state.function), run.state.training
        if is_affine(network):
            return self.findings.model_bias()
        usual = replace(suggest_training(run.dataset), loss=training.loss)
        faster = replace(usual, learning_rate=2 * usual.learning_rate, seed=training.next_seed)
        for other, factor in (faster, 2), (usual, CLEAR_RATIO):
            settings = Settings(run.dataset.settings, network, other)
            tried = evidence.afresh(settings) if other is faster else evidence.onward(other)
            if tried and tried.beats(evidence.train, factor) and self._helps(tried, factor):
                # Until it ends, a run may yet leave its plateau by itself.
                over = run.stop or run.age > 30 * run.min_updates
                return self.findings.stuck(settings, tried) if over else None
        sizes = [layer.size for layer in network.layers]
        large = sum(sizes) > 64 and min(sizes) > 4
        penalised = max(training.l1, training.l2) > 1e-3 or training.dropout
        constrained = penalised or run.rate_ratio > 10 or not run.dataset.settings.scale
        return None if large or constrained or self._gains(usual) else self.findings.model_bias()

    def _on_held_out_rows(self) -> Finding | None:
        run, evidence = self.run, self.evidence
        if len(evidence.neighbours.held) < FEWEST_ROWS // 2:
            return None
        train, held, training = evidence.train, evidence.held, run.state.training
        wide = train.beats(held, GAP, paired=False)
        if not (wide or train.beats(held, GAIN**2, paired=False, least=LEAST, deviations=1)):
            return None
        near_train, near_held = evidence.by_neighbours()
        chosen = run.dataset.splitter.kind not in ("random", "replicates")
        if wide and chosen and near_train.beats(near_held, GAP, paired=False):
            return self.findings.mismatch() if run.stop or run.level else None
        linear = evidence.errors(evidence.linear, held=True)
        simpler = min(linear, near_held, key=lambda errors: errors.mean)
        lowest = max(run.losses(0, 1, held=True).min(), 1e-300)
        rise = np.median(run.losses(0.7, 1, held=True)) / lowest
        if training.keep_best and training.patience:  # early stopping prevents it already
            if not (wide and run.stop and simpler.beats(held, CLEAR_RATIO)):
                return None
            rise = 1
        elif rise < GAIN and not (wide and simpler.mean < held.mean):
            return None
        memorized = train.beats(held, 10 * GAP, paired=False) and simpler.mean < held.mean
        plain = wide and (rise > CLEAR_RATIO or memorized or simpler.beats(held, 1.3))
        risen = rise > GAIN and not run.second_order
        return self._overfitting(risen=risen, plain=plain)

    def _overfitting(self, *, risen: bool, plain: bool) -> Finding | None:
        """With the first cure that does about as much good on the held-out rows as any. A `plain`
        case needs no trial to be believed."""
        evidence = self.evidence
        cures = list(self.suspects.overfitting(self.findings.overfitting(), risen=risen))
        tried = [
            (cure, evidence.held_out(errors))
            for cure in cures
            if (errors := evidence.afresh(cure.settings))
        ]
        factor, deviations = (HELD_GAIN, 0) if plain else (GAIN, 1.5)
        gains = [
            (cure, evidence.held.mean - held.mean)
            for cure, held in tried
            if held.beats(evidence.held, factor, least=LEAST, deviations=deviations)
        ]
        best = max((gain for _, gain in gains), default=0)
        cures = cures if plain and not tried else [c for c, gain in gains if gain >= MOST * best]
        return Finding.of(cures[0]) if cures else None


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
