"""Sweeps: training every combination of some settings' values, and choosing among the runs."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any, TypeAlias

import msgspec
import numpy as np
from msgspec.structs import fields, replace

from ..data.dataset import Dataset
from ..limits import require_memory
from ..models.function import Function
from ..models.intervals import FEWEST_ROWS
from ..models.metrics import MEASURES, Score, figure
from ..models.network import MAX_LAYERS, Layer, Network, hidden_layers
from ..settings import FULL_BATCH, TrainingSettings, Value, require_within
from ..text import Message, UserError, joined
from ..training.optimizers import optimizer_named
from ..training.run import RunRecord
from ..training.trainer import Stop

Choice: TypeAlias = bool | int | float | str

SHAPE = {"layers": str, "depth": int, "width": int, "activation": str}  # applied in this order
FORMULAS = {"function": str, "curve": str}
SETTINGS: dict[str, Any] = {one.name: one.type for one in fields(TrainingSettings)}
SETTINGS |= SHAPE | FORMULAS
MAX_RUNS, MAX_TRAININGS = 1000, 10_000  # the second counts each fold too
RESAMPLES = 1000


class Sweep(Value):
    """The values to try of each of the SETTINGS that varies, and the folds to cross-validate in."""

    vary: dict[str, tuple[Choice, ...]]
    folds: int = 0  # for none, unless no rows are held out

    def __post_init__(self) -> None:
        if not self.vary:
            raise UserError("Choose a setting to vary.")
        count = math.prod(len(self.values(name)) for name in self.vary)
        if count > MAX_RUNS or count * (1 + self.folds) > MAX_TRAININGS:
            raise UserError(
                "This sweep has {count:run|runs}, and {trainings:,} trainings with their folds. "
                "The limits are {runs:,} and {most:,}. Try fewer values.",
                count=count,
                trainings=count * (1 + self.folds),
                runs=MAX_RUNS,
                most=MAX_TRAININGS,
            )

    def values(self, name: str) -> list[Any]:
        """Each once, and of the setting's own type."""
        if name not in SETTINGS:
            raise UserError(
                "“{name}” is not a setting that a sweep can vary. Choose from {choices}.",
                name=name,
                choices=", ".join(SETTINGS).replace("_", "-"),
            )
        if not self.vary[name]:
            raise UserError("Give “{name}” some values.", name=name)
        return list(dict.fromkeys(typed(name, value) for value in self.vary[name]))

    def combinations(self) -> list[dict[str, Any]]:
        """The last setting changes fastest."""
        values = product(*map(self.values, self.vary))
        return [dict(zip(self.vary, one, strict=True)) for one in values]


def split_values(name: str, text: str) -> list[str]:
    """Typed values are parted by commas or, where there are any, by semicolons. So that layers
    need none, they may be joined by hyphens: 32-16, 64:tanh-8:tanh."""
    parts = text.split(";") if ";" in text else re.split("[,，、]", text)
    if name == "layers":
        parts = [re.sub(r"-(?=\d)", ",", part) for part in parts]
    return [part.strip() for part in parts if part.strip()]


def typed(name: str, value: Choice) -> Any:
    kind, text = SETTINGS[name], str(value).strip().replace("−", "-")
    try:
        if name == "layers":
            return str(Network(1, parse_layers(text), 1))
        if name == "batch_size" and text == "full":
            return FULL_BATCH
        return float(text) if kind is float else msgspec.convert(text, kind, strict=False)
    except ValueError as error:
        raise UserError("“{name}” cannot be “{value}”.", name=name, value=value) from error


def parse_layers(text: str) -> tuple[Layer, ...]:
    if text.strip().lower() == "none":
        return ()
    layers = []
    for part in text.split(","):
        size, _, activation = part.strip().lower().partition(":")
        if not size.isdecimal() or len(size) > 12:
            raise UserError(
                "“{text}” does not describe layers. Write them as 64:relu,32:tanh, or none.",
                text=text,
            )
        layers.append(Layer(int(size), activation.replace("_", "-") or "relu"))
    return tuple(layers)


def reshaped(network: Network, choices: Mapping[str, Any]) -> Network:
    """With any choices of SHAPE. Further layers repeat the last; the rest apply to every layer."""
    layers = parse_layers(choices["layers"]) if "layers" in choices else network.layers
    depth = choices.get("depth", len(layers))
    require_within(depth, 0, MAX_LAYERS, Message("The number of layers"))
    layers = (*layers, *(layers[-1:] or (Layer(8, "tanh"),)) * depth)[:depth]
    sized = (
        Layer(choices.get("width", one.size), choices.get("activation", one.activation))
        for one in layers
    )
    return replace(network, layers=tuple(sized))


def applies(name: str, function: Function, training: TrainingSettings) -> bool:
    """Whether this setting makes any difference to such a run."""
    stepping = not optimizer_named(training.optimizer).second_order
    network = isinstance(function, Network)
    hidden = bool(hidden_layers(function))
    return {
        **dict.fromkeys(("learning_rate", "batch_size", "schedule"), stepping),
        **dict.fromkeys(("l2", "initialization", "layers", "depth"), network),
        **dict.fromkeys(("width", "activation"), hidden),
        **dict.fromkeys(FORMULAS, not network),
        "l1": network and stepping,
        "dropout": hidden and stepping,
        "bayesian": network and not stepping,
        "seed": network or stepping,
    }.get(name, True)


class Sweeper:
    """Trains a sweep's runs side by side, and then the folds of those that did not diverge.
    The folds come second because they repeat as many epochs as their run took."""

    def __init__(
        self, sweep: Sweep, starts: Sequence[tuple[Dataset, RunRecord]], *, watched: bool = False
    ) -> None:
        """`starts` has a run for each combination."""
        from ..training.side_by_side import RunMember, memory_for  # not needed to start the window
        from .cross_validation import FOLDS, folds_of

        states = [record.state for _, record in starts]
        for name in sweep.vary:
            if not any(applies(name, one.function, one.training) for one in states):
                raise UserError("“{name}” has no effect on this model and optimiser.", name=name)
        require_within(min(one.training.epochs for one in states), 1, 10**9, Message("Epochs"))
        size = sum(memory_for(dataset, record.state) for dataset, record in starts)
        require_memory(2 * size, Message("This sweep"))  # with one fold beside each run
        self._folds = {
            dataset: folds_of(dataset, sweep.folds or FOLDS)
            for dataset in {dataset: None for dataset, _ in starts}
            if sweep.folds or not len(dataset.held)
        }
        self._members = [RunMember(*start, watched=watched) for start in starts]
        self.runs = [member.run for member in self._members]
        self._watched, self.validating = watched, False
        self.failures: dict[int, UserError] = {}  # of cross-validation, by the run's place

    def shares(self, count: int) -> list[list[int]]:
        """The runs' places, in at most so many sets of about equal work."""
        members = self._members
        if any(one.function.wants_threads(one.batches.size) for one in members):
            count = 1  # BLAS already takes every core
        work = [one.work * one.batches.per_epoch * one.training.epochs for one in members]
        order = sorted(range(len(members)), key=work.__getitem__)
        return [sorted(order[i::count]) for i in range(min(count, len(order)))]

    def steps(self, places: Sequence[int] = ()) -> Iterator[float]:
        """Trains these runs, or else all, and tells often what share is done."""
        from ..training.side_by_side import side_by_side
        from .cross_validation import Repeat, cross_validating

        folds = max(map(len, self._folds.values()), default=0)
        first = 1 / (1 + 0.7 * folds)  # a fold has fewer rows
        members = {i: self._members[i] for i in places or range(len(self.runs))}
        for _ in side_by_side([*members.values()]):
            yield first * sum(member.share for member in members.values()) / len(members)
        for done, (dataset, parts) in enumerate(self._folds.items()):
            self.validating = True
            repeats = {
                i: Repeat(dataset, run.record())
                for i, run in enumerate(self.runs)
                if i in members and run.dataset is dataset and run.stop is not Stop.DIVERGED
            }
            # Only a run that is kept can be refitted, and then needs its folds' interval.
            needed = self._watched or len(dataset.held) < 2 * FEWEST_ROWS
            steps = cross_validating(dataset, [*repeats.values()], parts, intervals=needed)
            for share in steps if repeats else ():
                yield first + (1 - first) * (done + share) / len(self._folds)
            for i, repeat in repeats.items():
                self.runs[i].estimate = repeat.estimate
                self.failures |= {i: repeat.failure} if repeat.failure else {}


class Ranking:
    """Of runs by their numbers, from their scores on the same fresh rows."""

    def __init__(self, scores: Mapping[int, Score]) -> None:
        self._scores = scores
        self.best = min(scores, key=lambda i: (scores[i].ranking_error, scores[i].error))
        self.score = scores[self.best]
        others = (i for i in scores if i != self.best)
        self.level = tuple(i for i in others if not self.score.clearly_beats(scores[i]))

    @property
    def expected(self) -> float:
        """The best's RMSE or accuracy, less the luck that comes with being the best."""
        error = self.score.ranking_error + _luck(self.score, list(self._scores.values()))
        return error if self.score.task == "regression" else 1 - error

    @property
    def verdict(self) -> Message | None:
        measure, name = next(iter(MEASURES[self.score.task].items()))
        own = figure(self.score, measure)
        expected = figure(replace(self.score, **{measure: self.expected}), measure)
        best = Message(
            "Run {run} is the best: {measure} {score}.",
            run=self.best,
            measure=name,
            score=figure(self.score, measure, uncertainty=True),
        )
        close = Message("{n:other is|others are} too close to tell apart.", n=len(self.level))
        lucky = Message(
            "The best of {count:,} is partly lucky, so expect about {score}.",
            count=len(self._scores),
            score=expected,
        )
        return joined(best, close if self.level else None, lucky if expected != own else None)


def _luck(best: Score, scores: Sequence[Score]) -> float:
    """Efron's optimism: on rows that are drawn anew from these, how much better the run that wins
    there looks than it is."""
    alike = [one for one in scores if one.rows == best.rows and len(one.parts) == len(best.parts)]
    if (count := len(best.parts)) < 2:
        return 0.0
    parts = np.array([one.parts for one in alike])
    draws = np.random.default_rng(0).multinomial(count, [1 / count] * count, RESAMPLES)
    whole, drawn = parts.sum(axis=1), draws @ parts.T
    if best.task == "regression":  # the parts are linear in the squares, and the RMSE is not
        drawn = np.sqrt(np.maximum(2 * drawn - whole, 0) * whole)
    gains = whole - drawn
    gains -= gains.mean(axis=0)  # a run that is fixed beforehand gains nothing
    return max(float(gains[np.arange(RESAMPLES), drawn.argmin(axis=1)].mean()), 0.0)
