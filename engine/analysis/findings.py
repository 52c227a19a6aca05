"""What a diagnosis can find: the words for each fault, and the settings that should mend it."""

import dataclasses
from dataclasses import dataclass
from typing import Any, Literal

from msgspec.structs import replace

from ..data.dataset import Dataset
from ..models.activations import ACTIVATIONS
from ..models.formula import Formula
from ..models.function import Function
from ..models.metrics import MEASURES
from ..models.network import MAX_NEURONS, Layer, Network
from ..settings import TrainingSettings
from ..text import Message, number
from ..training.defaults import suggest_network, suggest_training
from ..training.formula_defaults import formula_rate, network_dataset
from ..training.multistart import formula_training
from ..training.optimizers import OPTIMIZERS
from ..training.state import Settings
from .evidence import Errors, Evidence

Fault = Literal["bias", "optimisation", "overfitting", "mismatch", "high", "low", "dead"]
PLAIN_RATES = {"sgd": 0.05, "momentum": 0.01}  # for the rules that do not size their own steps


@dataclass(frozen=True, eq=False)
class Finding:
    fault: Fault
    message: Message
    remedy: Message
    settings: Settings | None  # to train afresh with; None if the step is to look at the errors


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


class Findings:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence, self._dataset = evidence, evidence.dataset
        function, self._training = evidence.state.function, evidence.state.training
        self._layers = function.layers if isinstance(function, Network) else ()
        self._quote = evidence.quote
        self._present = Settings(self._dataset.settings, function, self._training)
        self._measure = MEASURES["regression"].get(evidence.measure, Message("accuracy"))

    def diverged(self) -> Finding:
        rate = self._training.learning_rate
        usual = usual_rate(self._dataset, self._present.function, self._training)
        message = Message(
            "The learning rate is too high: at {rate}, the loss blew up instead of falling.",
            rate=number(rate),
        )
        return self._scale("high", message) or self._rate("high", message, min(rate / 10, usual))

    def rate_too_high(self, tried: TrainingSettings, errors: Errors) -> Finding:
        message = Message(
            "The learning rate is too high. A short trial at {rate} took the training {measure} "
            "from {now} to {then}.",
            **self._trial(tried, errors),
        )
        return self._scale("high", message) or self._rate("high", message, tried.learning_rate)

    def rate_too_low(self, tried: TrainingSettings, errors: Errors) -> Finding:
        message = Message(
            "The learning rate is too low. A short trial at {rate} took the training {measure} "
            "from {now} to {then}.",
            **self._trial(tried, errors),
        )
        return self._rate("low", message, tried.learning_rate)

    def dead_neurons(self, index: int) -> Finding:
        layer = self._layers[index]
        message = Message(
            "Dead neurons: {count} of the {size} in layer {layer} no longer learn, and the "
            "training {measure} is stuck at {now}.",
            count=int(self._evidence.stuck[index].sum()),
            size=layer.size,
            layer=index + 1,
            **self._own(),
        )
        usual = usual_rate(self._dataset, self._present.function, self._training)
        if finding := self._scale("dead", message):
            return finding
        if self._training.learning_rate > 2 * usual and not self._second_order:
            return self._rate("dead", message, usual)
        if self._training.l2:
            return self._train("dead", message, Message("Try without L2"), l2=0.0)
        other = "leaky-relu" if layer.activation != "leaky-relu" else "tanh"
        layers = tuple(replace(one, activation=other) for one in self._layers)
        remedy = Message("Try {activation}", activation=ACTIVATIONS[other].name)
        return Finding("dead", message, remedy, self._with_layers(layers))

    def unfinished(self, errors: Errors) -> Finding:
        message = Message(
            "Training ended too soon. A short trial of more took the training {measure} from "
            "{now} to {then}.",
            **self._own(),
            then=self._quote(errors),
        )
        epochs = max(5 * self._training.epochs, suggest_training(self._dataset).epochs)
        remedy = Message("Try {count:epoch|epochs}", count=epochs)
        return self._train("optimisation", message, remedy, epochs=min(epochs, 10**9))

    def failed_optimisation(self, run: int | None, errors: Errors) -> Finding:
        values = self._own() | {"theirs": self._quote(errors)}
        if run is None:
            message = Message(
                "Optimisation has failed: the training {measure} is {now}, where the linear "
                "model reaches {theirs}.",
                **values,
            )
        else:
            message = Message(
                "Optimisation has failed: the training {measure} is {now}, where the smaller "
                "network of run {run} reached {theirs}.",
                run=run,
                **values,
            )
        return self._scale("optimisation", message) or self._retrain(message)

    def stuck(self, tried: TrainingSettings, errors: Errors) -> Finding:
        message = Message(
            "Optimisation has failed: the training {measure} is {now}, where the same network "
            "reached {then} in a trial with other settings.",
            **self._own(),
            then=self._quote(errors),
        )
        settings = dataclasses.replace(self._present, training=tried)
        return Finding("optimisation", message, Message("Train as in the trial"), settings)

    def model_bias(self) -> Finding:
        message = Message(
            "Model bias: the model is too simple. Its training {measure} is {now}, and the noise "
            "allows {attainable} or better.",
            **self._own(),
            attainable=self._quote(self._evidence.attainable),
        )
        usual = suggest_network(self._dataset).layers
        if _neurons(self._layers) < _neurons(usual) or is_affine(self._present.function):
            layers = usual
        else:
            wider = (replace(one, size=min(2 * one.size, MAX_NEURONS)) for one in self._layers)
            layers = tuple(wider) * (2 if len(self._layers) == 1 else 1)
        sizes = " + ".join(str(layer.size) for layer in layers)
        remedy = Message("Try {sizes} neurons", sizes=sizes)
        return Finding("bias", message, remedy, self._with_layers(layers))

    def local_minimum(self, best: Errors) -> Finding:
        message = Message(
            "Optimisation has failed: the training {measure} is {now}, where other values of the "
            "same parameters reach {then}.",
            **self._own(),
            then=self._quote(best),
        )
        settings = dataclasses.replace(self._present, training=formula_training(self._dataset))
        return Finding("optimisation", message, Message("Go to the best fit"), settings)

    def formula_bias(self, formula: Formula) -> Finding:
        message = Message(
            "Model bias: this formula misses a pattern. Its training {measure} is {now}, and the "
            "noise allows {attainable} or better.",
            **self._own(),
            attainable=self._quote(self._evidence.attainable),
        )
        dataset = network_dataset(self._dataset, formula)
        settings = Settings(dataset.settings, suggest_network(dataset), suggest_training(dataset))
        return Finding("bias", message, Message("Try a network"), settings)

    def overfitting(self, *, risen: bool) -> Finding:
        message = Message(
            "Overfitting: the {measure} is {now} on training rows but {held} on held-out rows, "
            "so the model is learning the noise.",
            **self._gap(),
        )
        training = self._training
        if self._second_order and not training.bayesian:
            remedy = Message("Try Bayesian regularisation")
            return self._train("overfitting", message, remedy, bayesian=True)
        if risen and (patience := suggest_training(self._dataset).patience):
            remedy = Message("Try stopping early")
            return self._train("overfitting", message, remedy, keep_best=True, patience=patience)
        l2 = max(3 * training.l2, 1.0 if OPTIMIZERS[training.optimizer].decays else 0.1)
        remedy = Message("Try an L2 of {l2}", l2=number(l2))
        return self._train("overfitting", message, remedy, l2=l2, bayesian=False)

    def mismatch(self) -> Finding:
        message = Message(
            "The held-out rows differ from the training rows: the {measure} goes from {now} to "
            "{held}. Predicting from the most similar training rows fails there too.",
            **self._gap(),
        )
        data = self._dataset.settings
        if (
            data.lags or data.split == "auto"
        ):  # a series or a log is always judged on its latest rows
            return Finding("mismatch", message, Message("See the errors"), None)
        settings = dataclasses.replace(self._present, data=replace(data, split="random"))
        return Finding("mismatch", message, Message("Compare a random split"), settings)

    @property
    def _second_order(self) -> bool:
        return OPTIMIZERS[self._training.optimizer].second_order

    def _with_layers(self, layers: tuple[Layer, ...]) -> Settings:
        return dataclasses.replace(
            self._present, function=Network.of(layers, self._dataset.encoding)
        )

    def _own(self) -> dict[str, object]:
        return {"measure": self._measure, "now": self._quote(self._evidence.train)}

    def _trial(self, tried: TrainingSettings, errors: Errors) -> dict[str, object]:
        return self._own() | {"rate": number(tried.learning_rate), "then": self._quote(errors)}

    def _gap(self) -> dict[str, object]:
        return self._own() | {"held": self._quote(self._evidence.held)}

    def _train(self, fault: Fault, message: Message, remedy: Message, **changes: Any) -> Finding:
        training = replace(self._training, **changes)
        return Finding(
            fault, message, remedy, dataclasses.replace(self._present, training=training)
        )

    def _rate(self, fault: Fault, message: Message, rate: float) -> Finding:
        rate = max(float(f"{rate:.3g}"), 1e-30)
        remedy = Message("Try a rate of {rate}", rate=number(rate))
        return self._train(fault, message, remedy, learning_rate=rate)

    def _scale(self, fault: Fault, message: Message) -> Finding | None:
        """Unscaled data is the likeliest cause of any trouble with training."""
        if self._dataset.settings.scale or isinstance(self._present.function, Formula):
            return None
        settings = dataclasses.replace(
            self._present, data=replace(self._dataset.settings, scale=True)
        )
        return Finding(fault, message, Message("Try scaled data"), settings)

    def _retrain(self, message: Message) -> Finding:
        """The usual way of training; if that was used, the usual network; else another start."""
        old, layers = self._training, suggest_network(self._dataset).layers
        usual = replace(suggest_training(self._dataset), loss=old.loss, seed=old.seed)
        if any(
            getattr(old, key) != getattr(usual, key) for key in ("optimizer", "learning_rate", "l2")
        ):
            settings = dataclasses.replace(self._present, training=usual)
            return Finding("optimisation", message, Message("Try the usual training"), settings)
        if len(self._layers) > len(layers):
            settings = self._with_layers(layers)
            return Finding("optimisation", message, Message("Try fewer layers"), settings)
        return self._train("optimisation", message, Message("Try a new start"), seed=old.next_seed)


def _neurons(layers: tuple[Layer, ...]) -> int:
    return sum(layer.size for layer in layers)
