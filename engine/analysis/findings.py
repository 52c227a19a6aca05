"""What a diagnosis can find: the words for each fault, and the settings that should mend it."""

import dataclasses
from dataclasses import dataclass

from msgspec.structs import replace

from ..models.formula import Formula
from ..models.metrics import MEASURES
from ..text import Message, number, paragraph
from ..training.defaults import formula_training, network_dataset, suggest_network, suggest_training
from ..training.state import Settings
from .evidence import Errors, Evidence
from .suspects import Fault, Suspect, Suspects, usual_rate


@dataclass(frozen=True, eq=False)
class Finding:
    fault: Fault
    cause: Message
    remedy: Message
    settings: Settings | None  # to train afresh with; None if the step is to look at the errors
    evidence: Message | None = None  # if the cause has no figures of its own

    @classmethod
    def of(cls, suspect: Suspect, evidence: Message | None = None) -> "Finding":
        return cls(suspect.fault, suspect.cause, suspect.remedy, suspect.settings, evidence)

    @property
    def message(self) -> Message:
        return paragraph(self.cause, self.evidence) if self.evidence else self.cause


class Findings:
    def __init__(self, evidence: Evidence, suspects: Suspects) -> None:
        self._evidence, self._suspects, self._dataset = evidence, suspects, evidence.dataset
        self._function, self._training = evidence.state.function, evidence.state.training

    def diverged(self) -> Finding:
        rate = self._training.learning_rate
        cause = Message(
            "The learning rate is too high: at {rate}, the loss blew up instead of falling.",
            rate=number(rate),
        )
        for unscaled in self._suspects.unscaled():
            return Finding.of(unscaled, cause)
        usual = usual_rate(self._dataset, self._function, self._training)
        return Finding.of(self._suspects.at_rate("high", cause, min(rate / 10, usual)))

    def confirmed(self, suspect: Suspect, tried: Errors) -> Finding:
        if suspect.fault == "optimisation":  # whose cause has its own figures
            return Finding.of(suspect)
        evidence = Message(
            "The training {measure} is {now}, and a trial of this change reached {then}.",
            **self._against(tried),
        )
        return Finding.of(suspect, evidence)

    def failed_optimisation(self, run: int | None, errors: Errors) -> Message:
        if run is None:
            return Message(
                "Optimisation has failed: the training {measure} is {now}, where the linear "
                "model reaches {then}.",
                **self._against(errors),
            )
        return Message(
            "Optimisation has failed: the training {measure} is {now}, where run {run} reached "
            "{then} with a network that is no larger.",
            run=run,
            **self._against(errors),
        )

    def stuck(self, settings: Settings, errors: Errors) -> Finding:
        message = Message(
            "Optimisation has failed: the training {measure} is {now}, where the same network "
            "reached {then} in a trial with other settings.",
            **self._against(errors),
        )
        return Finding("optimisation", message, Message("Train as in the trial"), settings)

    def model_bias(self) -> Finding:
        return Finding.of(self._suspects.larger(), self._pattern())

    def local_minimum(self, best: Errors) -> Finding:
        message = Message(
            "Optimisation has failed: the training {measure} is {now}, where other values of the "
            "same parameters reach {then}.",
            **self._against(best),
        )
        settings = Settings(self._dataset.settings, self._function, formula_training(self._dataset))
        return Finding("optimisation", message, Message("Go to the best fit"), settings)

    def formula_bias(self, formula: Formula) -> Finding:
        message = Message("Model bias: this formula misses a pattern.")
        dataset = network_dataset(self._dataset, formula)
        settings = Settings(dataset.settings, suggest_network(dataset), suggest_training(dataset))
        return Finding("bias", message, Message("Try a network"), settings, self._pattern())

    def overfitting(self) -> Message:
        return Message(
            "Overfitting: the {measure} is {now} on training rows but {then} on held-out rows, "
            "so the model is learning the noise.",
            **self._against(self._evidence.held),
        )

    def mismatch(self) -> Finding:
        message = Message(
            "The held-out rows differ from the training rows: the {measure} goes from {now} to "
            "{then}. Predicting from the most similar training rows fails there too.",
            **self._against(self._evidence.held),
        )
        data = self._dataset.settings
        if data.lags or data.split == "auto":  # a series or a log is judged on its latest rows
            return Finding("mismatch", message, Message("See the errors"), None)
        settings = dataclasses.replace(self._suspects.changed(), data=replace(data, split="random"))
        return Finding("mismatch", message, Message("Compare a random split"), settings)

    def _pattern(self) -> Message:
        return Message(
            "Its training {measure} is {now}, and the noise allows {then} or better.",
            **self._against(self._evidence.attainable),
        )

    def _against(self, other: Errors) -> dict[str, object]:
        """The training score beside another. Where accuracy hides the difference, log loss."""
        evidence, measure = self._evidence, self._evidence.measure
        sides = evidence.train, other
        if measure == "accuracy" and other.model:
            now, then = map(evidence.accuracy, sides)
            if (then - now) * (1 if other.mean < evidence.train.mean else -1) < 0.02:
                measure = "log_loss"
        names = {"accuracy": Message("accuracy"), "log_loss": Message("log loss")}
        name = (MEASURES["regression"] | names)[measure]
        quoted = (evidence.quote(one, measure) for one in sides)
        return dict(zip(("measure", "now", "then"), (name, *quoted), strict=True))
