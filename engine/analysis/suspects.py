"""The settings that may be holding a run back, each with its cure. A trial decides among them."""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from msgspec.structs import replace

from ..arrays import sample
from ..data.dataset import Dataset
from ..models.activations import ACTIVATIONS
from ..models.formula import Formula
from ..models.function import Function
from ..models.metrics import affordable_rows
from ..models.network import MAX_NEURONS, Layer, Network, hidden_layers
from ..settings import TrainingSettings
from ..text import Message, number
from ..training.defaults import following, formula_rate, suggest_network, suggest_training
from ..training.optimizers import OPTIMIZERS
from ..training.state import Settings, State
from .backpropagation import backpropagate, layer_sizes
from .evidence import Evidence

Fault = Literal[
    "bias",
    "optimisation",
    "overfitting",
    "mismatch",
    "high",
    "low",
    "unfinished",
    "unscaled",
    "regularisation",
    "dead",
    "symmetry",
    "vanishing",
]
PLAIN_RATES = {"sgd": 0.05, "momentum": 0.01}  # for the rules that do not size their own steps
USUAL = "optimizer", "learning_rate", "l1", "l2", "dropout", "initialization"
FAINT = 0.01  # the share of the output's δ below which the first layer learns too slowly


@dataclass(frozen=True, eq=False)
class Suspect:
    fault: Fault
    cause: Message
    remedy: Message
    settings: Settings  # to train afresh with


def usual_rate(dataset: Dataset, function: Function, training: TrainingSettings) -> float:
    """The learning rate that usually suits this optimiser."""
    if isinstance(function, Formula):
        return formula_rate(dataset, training)
    return PLAIN_RATES.get(training.optimizer, suggest_training(dataset).learning_rate)


def is_affine(function: Function) -> bool:
    """Whether it is a network that can draw only straight lines."""
    return isinstance(function, Network) and all(
        layer.activation == "identity" for layer in function.layers
    )


class Suspects:
    """Each method gives those of one kind, and none where the run has the usual setting."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence, self._dataset = evidence, evidence.dataset
        self._function, self._training = evidence.state.function, evidence.state.training
        self._layers = hidden_layers(self._function)
        self._first_order = not OPTIMIZERS[self._training.optimizer].second_order
        self._usual_rate = usual_rate(self._dataset, self._function, self._training)

    def unscaled(self) -> Iterator[Suspect]:
        data = self._dataset.settings
        if not data.scale and isinstance(self._function, Network):
            settings = dataclasses.replace(self.changed(), data=replace(data, scale=True))
            cause = Message("The data is not scaled.")
            yield Suspect("unscaled", cause, Message("Try scaled data"), settings)

    def start(self, state: State) -> Iterator[Suspect]:
        """Judged where the run began, since training may hide how it was."""
        if not self._layers:
            return
        rows = sample(self._dataset.train, min(64, affordable_rows(self._evidence.model, 1e8)))
        sizes = layer_sizes(self._dataset, state, rows, len(rows))[:-1]
        fresh = Message("Try the usual start"), self.changed(initialization="auto")
        if alike := [i for i, size in enumerate(sizes, 1) if size.symmetric]:
            cause = Message(
                "Symmetry: the neurons of layer {layer} started alike, so they learn alike.",
                layer=alike[0],
            )
            yield Suspect("symmetry", cause, *fresh)
            return
        first, *_, last = backpropagate(self._dataset, state, rows).layers
        share = np.linalg.norm(first.delta) / (np.linalg.norm(last.delta) or np.nan)
        if not 0 < share < FAINT:
            return
        cause = Message(
            "Vanishing gradients: the first layer began with {share} of the output's gradient.",
            share=number(float(share), 1),
        )
        if any(ACTIVATIONS[layer.activation].bounded for layer in self._layers):
            settings = self.changed(self._all("relu"), initialization="he")
            yield Suspect("vanishing", cause, Message("Try ReLU, started by He's rule"), settings)
        if self._training.initialization != "auto":
            yield Suspect("vanishing", cause, *fresh)
        if len(self._layers) > len(usual := suggest_network(self._dataset).layers):
            settings = self.changed(usual, initialization="auto")
            yield Suspect("vanishing", cause, Message("Try fewer layers"), settings)

    def regularisation(self) -> Iterator[Suspect]:
        training = self._training
        if not isinstance(self._function, Network):
            return
        usual = (
            suggest_training(self._dataset, function=self._function) if training.l2 else training
        )
        strengths = [("l2", Message("L2"), usual.l2)]
        if self._first_order:
            strengths += [("l1", Message("L1"), 0.0), ("dropout", Message("Dropout"), 0.0)]
        for key, name, value in strengths:
            if (own := getattr(training, key)) > value:
                cause = Message("{name} is too strong at {value}.", name=name, value=number(own))
                remedy = Message("Try it at {value}", value=number(value))
                yield Suspect("regularisation", cause, remedy, self.changed(None, **{key: value}))

    def dead_neurons(self) -> Iterator[Suspect]:
        lost = [(i, one) for i, one in enumerate(self._evidence.stuck) if one.mean() >= 0.7]
        for index, stuck in lost[:1]:
            cause = Message(
                "Dead neurons: {count} of the {size} in layer {layer} no longer learn.",
                count=int(stuck.sum()),
                size=len(stuck),
                layer=index + 1,
            )
            if self._first_order and self._training.learning_rate > 2 * self._usual_rate:
                yield self.at_rate("dead", cause, self._usual_rate)
                return
            other = "leaky-relu" if self._layers[index].activation != "leaky-relu" else "tanh"
            remedy = Message("Try {activation}", activation=ACTIVATIONS[other].name)
            yield Suspect("dead", cause, remedy, self.changed(self._all(other)))

    def rate(self) -> Iterator[Suspect]:
        rate, usual = self._training.learning_rate, self._usual_rate
        if self._first_order and (rate > 2 * usual or not self._dataset.settings.scale):
            cause = Message("The learning rate is too high.")
            yield self.at_rate("high", cause, min(rate / 10, usual))
        if self._first_order and rate < usual / 4:
            yield self.at_rate("low", Message("The learning rate is too low."), usual)

    def more_epochs(self) -> Suspect:
        epochs = min(max(5 * self._training.epochs, suggest_training(self._dataset).epochs), 10**9)
        remedy = Message("Try {count:epoch|epochs}", count=epochs)
        cause = Message("Training ended too soon.")
        return Suspect("unfinished", cause, remedy, self.changed(epochs=epochs))

    @property
    def is_small(self) -> bool:
        usual = suggest_network(self._dataset).layers
        fewer = len(self._layers) <= 2 and _neurons(self._layers) < _neurons(usual)
        return fewer or is_affine(self._function)

    def larger(self) -> Suspect:
        layers = suggest_network(self._dataset).layers
        if not self.is_small:
            wider = (replace(one, size=min(2 * one.size, MAX_NEURONS)) for one in self._layers)
            layers = tuple(wider) * (2 if len(self._layers) == 1 else 1)
        remedy = Message("Try {sizes} neurons", sizes=" + ".join(str(one.size) for one in layers))
        cause = Message("Model bias: the model is too simple.")
        return Suspect("bias", cause, remedy, self.changed(layers))

    def retraining(self, cause: Message) -> Iterator[Suspect]:
        """For when no single setting is to blame."""
        old, layers = self._training, suggest_network(self._dataset).layers
        usual = replace(suggest_training(self._dataset), loss=old.loss, seed=old.seed)
        data, cures = replace(self._dataset.settings, scale=True), []
        if data != self._dataset.settings or any(
            getattr(old, k) != getattr(usual, k) for k in USUAL
        ):
            cures.append((Message("Try the usual training"), Settings(data, self._function, usual)))
        if len(self._layers) > len(layers):
            network = Network.of(layers, self._dataset.encoding)
            cures.append((Message("Try fewer layers"), Settings(data, network, usual)))
        cures.append((Message("Try a new start"), self.changed(seed=old.next_seed)))
        return (Suspect("optimisation", cause, *cure) for cure in cures)

    def overfitting(self, cause: Message, *, risen: bool) -> Iterator[Suspect]:
        """The likeliest cure comes first."""
        training = self._training
        changes: list[tuple[Message, dict[str, Any]]] = []
        if not self._first_order and not training.bayesian:
            changes.append((Message("Try Bayesian regularisation"), {"bayesian": True}))
        if risen and (patience := suggest_training(self._dataset).patience):
            changes.append(
                (Message("Try stopping early"), {"keep_best": True, "patience": patience})
            )
        strong = max(3 * training.l2, 1.0 if OPTIMIZERS[training.optimizer].decays else 0.1)
        for l2 in (one for one in (strong / 10, strong, strong / 100) if one > 2 * training.l2):
            remedy = Message("Try an L2 of {l2}", l2=number(l2))
            changes.append((remedy, {"l2": float(f"{l2:.4g}"), "bayesian": False}))
        for remedy, change in changes:
            yield Suspect("overfitting", cause, remedy, self.changed(None, **change))

    def at_rate(self, fault: Fault, cause: Message, rate: float) -> Suspect:
        rate = max(float(f"{rate:.3g}"), 1e-30)
        remedy = Message("Try a rate of {rate}", rate=number(rate))
        return Suspect(fault, cause, remedy, self.changed(learning_rate=rate))

    def changed(self, layers: tuple[Layer, ...] | None = None, **training: Any) -> Settings:
        dataset, old = self._dataset, self._function
        new = old if layers is None else Network.of(layers, dataset.encoding)
        suited = self._training
        if new is not old:
            suited = following(suited, (dataset, old), (dataset, new))
        return Settings(dataset.settings, new, replace(suited, **training))

    def _all(self, activation: str) -> tuple[Layer, ...]:
        return tuple(replace(one, activation=activation) for one in self._layers)


def _neurons(layers: tuple[Layer, ...]) -> int:
    return sum(layer.size for layer in layers)
