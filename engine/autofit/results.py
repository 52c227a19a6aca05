"""What auto fit hands over: an ordinary run that is true about itself, and the verdict in words."""

import dataclasses
from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
from msgspec.structs import replace

from ..analysis.baselines import NAMES, baselines
from ..arrays import Array, sample
from ..data.dataset import Dataset
from ..data.encoding import places
from ..data.expressions import symbols
from ..models.fitted import Estimate, Start
from ..models.intervals import interval_on
from ..models.metrics import Score, affordable_rows, score_on, scores
from ..models.model import Model
from ..models.network import Network
from ..settings import TrainingSettings
from ..text import Message, number, paragraph
from ..training.levenberg_marquardt import FACTORS, MAX_PARAMETERS
from ..training.losses import loss_function, loss_unit
from ..training.objective import row_weights
from ..training.run import Point, RunRecord
from ..training.state import State
from .constants import CURVE_ROWS, EXACT, NUDGE
from .problem import changed, constant_outputs, count_columns
from .selection import Trial


@dataclasses.dataclass(frozen=True, eq=False)
class SeriesTrial:
    """A linear model of a series, with its score in backtests."""

    name: Message
    method: Message
    parameters: int
    score: Score
    dataset: Dataset  # as the search was given it: the model's own may be large
    model: Callable[[], Model]
    record: RunRecord


Tried: TypeAlias = Trial | SeriesTrial


def constant_record(dataset: Dataset, training: TrainingSettings) -> RunRecord:
    """The best that there is before anything has been tried."""
    network = Network.of((), dataset.encoding)
    matrix = np.zeros(network.shapes[0])
    matrix[:, -1] = constant_outputs(dataset, sample(dataset.train, 5000))
    model = Model(network, matrix.ravel(), dataset.encoding)
    state = State(network, _for_training_on(dataset, model, training, 1.0), model.theta)
    return RunRecord.starting(dataset, state, Start("autofit", str(Message("The mean"))))


def record_of(trial: Tried) -> tuple[Dataset, RunRecord]:
    """The trial's model as a run, and the data that it belongs to."""
    if isinstance(trial, SeriesTrial):
        return trial.record.dataset(trial.dataset.table), trial.record
    problem, dataset, model = trial.problem, trial.dataset, trial.model()
    if problem.unscaled and dataset.settings.scale:
        dataset = changed(dataset, scale=False)
        model = model.converted_to(dataset.encoding)
    estimate, error = Estimate(), 0.3
    if problem.folds:
        y, predictions = dataset.y[problem.tested], problem.predictions(trial.outputs)
        interval, folds = interval_on(predictions, dataset, problem.tested), problem.folds
        reach = len(folds[0].test)
        estimate = Estimate(
            0, trial.score, _baselines_beside(trial), len(folds), interval, reach=reach
        )
        if not problem.classes:
            scaled = dataset.encoding.target_scaling.apply
            error = float(np.abs(scaled(predictions) - scaled(y)).mean(axis=0).min())
    state = State(
        model.function, _for_training_on(dataset, model, problem.training, error), model.theta
    )
    return dataset, RunRecord.starting(
        dataset, state, Start("autofit", str(trial.method)), estimate
    )


def _baselines_beside(trial: Trial) -> dict[str, Score]:
    """Cross-validated. The linear model is on the trial's own scales, as it will be shown."""
    problem, dataset = trial.problem, trial.dataset
    if dataset.settings.log == problem.dataset.settings.log:
        return dict(problem.baselines)
    predictions = [
        baselines(dataclasses.replace(dataset, train=fold.train))["linear"].predict(
            dataset.x[fold.test]
        )
        for fold in problem.folds
    ]
    linear = score_on(np.concatenate(predictions), dataset, problem.tested)
    return problem.baselines | {"linear": linear}


def loss_curve(leaders: Sequence[tuple[int, Trial]], dataset: Dataset) -> tuple[Point, ...]:
    """Each one's updates, training loss and cross-validated loss, as a run on the dataset would
    show them."""
    problem, encoding, points = leaders[0][1].problem, dataset.encoding, []
    function, unit = (
        loss_function(problem.training, encoding),
        loss_unit(problem.training, encoding),
    )
    rows = problem.tested[:CURVE_ROWS]
    label, weights = encoding.target_scaling.apply(dataset.y[rows]).T, row_weights(dataset)

    def loss(outputs: Array) -> float:
        own, shares = (
            encoding.target_scaling.apply(outputs).T,
            None if weights is None else weights[None, rows],
        )
        return function(own, label, np.empty(label.shape), shares) * (unit or 1)

    with np.errstate(all="ignore"):
        for updates, trial in leaders:
            tested = problem.encoding.target_scaling.undo(trial.outputs[:CURVE_ROWS])
            points.append((updates, loss(trial.fitted), loss(tested) if problem.folds else np.nan))
    return tuple(points)


def _for_training_on(
    dataset: Dataset, model: Model, training: TrainingSettings, error: float
) -> TrainingSettings:
    """The user's settings, changed only where they would wreck the model.

    Adam moves each parameter by about the rate, so a prediction by the rate times Σ|slope|.
    """
    function = model.function
    x, _ = dataset.scale(sample(dataset.train, 4))
    through, slopes = function.bind(model.theta64.copy(), 1), []
    for row in x[:, None]:
        through.forward(row)
        through.delta[...] = 1
        through.backward(row)
        slopes.append(np.abs(through.g).sum())
    safe = float(np.nan_to_num(NUDGE * error / (np.mean(slopes) or 1)))
    rate = min(max(float(f"{safe:.1g}"), 1e-30), training.learning_rate)
    training = replace(training, learning_rate=rate)
    if not isinstance(function, Network) and training.loss in FACTORS:
        return replace(training, optimizer="lm", bayesian=False)
    solvable = function.is_linear and function.parameters <= MAX_PARAMETERS
    if training.optimizer == "lm" and not solvable:  # it would undo the regularisation at once
        training = replace(training, optimizer="adam", bayesian=False)
    if len(dataset.held) and training.keep_best:
        return training
    size = min(training.batch_size or len(dataset.train), len(dataset.train))
    return replace(training, epochs=min(training.epochs, max(2000 * size // len(dataset.train), 1)))


def verdict(
    trial: Trial, trials: Sequence[Trial], dataset: Dataset, model: Model, columns: int
) -> Message:
    """What was chosen and why, unless the scores give more reason for doubt than for that."""
    problem, chosen = trial.problem, _chosen(trial, model)
    if not problem.folds:
        return Message("{chosen} There are too few rows to check another.", chosen=chosen)
    if doubt := _contradiction(trial, dataset, model):
        return paragraph(doubt, chosen)
    errors = {key: one.error for key, one in problem.baselines.items()}
    if trial.score.error >= errors.get("mean", errors.get("commonest", np.inf)):
        doubt = Message(
            "On unseen rows it did no better than a constant, so these inputs may say little "
            "about the target."
        )
        return paragraph(doubt, chosen)
    gain = 1 - trial.score.error / (errors.get("linear") or np.inf)
    reasons = [chosen]
    if trial.loss < EXACT:
        reasons.append(Message("It leaves no error."))
    elif _is_readable(model) and not all(one.is_simple for one in trials):
        reasons.append(Message("It is as good as any network that was tried."))
    if 0.01 <= gain < 1 and not model.function.is_linear:
        reasons.append(
            Message(
                "In cross-validation its error was {gain:.0%} below the linear model's.",
                gain=min(gain, 0.99),
            )
        )
    if not isinstance(model.function, Network):
        others = sorted((one for one in trials if not one.candidate), key=lambda one: one.loss)
        names = [one.name for one in others if one.name is not trial.name][:3]
        if names:
            reasons.append(Message("Runners-up: {names}.", names=", ".join(map(str, names))))
    elif (used := _columns_used(model)) < columns:
        reasons.append(
            Message("It uses {used:,} of the {inputs:,} inputs.", used=used, inputs=columns)
        )
    return paragraph(*reasons)


def _is_readable(model: Model) -> bool:
    return model.function.is_linear or not isinstance(model.function, Network)


def _chosen(trial: Trial, model: Model) -> Message:
    function = model.function
    if not isinstance(function, Network):
        return Message(
            "Chose a formula ({name}): {formula}.", name=trial.name, formula=function.title
        )
    if function.layers:
        return Message(
            "Chose a network ({layers}) of {n:parameter|parameters}.",
            layers=function.title,
            n=function.parameters,
        )
    if function.parameters == 2 and model.encoding.is_plain:
        return Message("Chose a straight line.")
    return Message("Chose the linear model.")


def _contradiction(trial: Trial, dataset: Dataset, model: Model) -> Message | None:
    """A baseline that does better, or held-out rows that do much worse than the folds."""
    held = scores(model, dataset, affordable_rows(model, 2e9, 20_000)).validation
    if held:
        theirs = {
            key: scores(one, dataset, held.rows).validation
            for key, one in baselines(dataset).items()
        }
        own, rivals = held.error, {key: one.error for key, one in theirs.items() if one}
    else:
        own, rivals = trial.score.error, {"linear": trial.problem.baselines["linear"].error}
    key = min(rivals, key=rivals.__getitem__)
    if own > 1.02 * rivals[key] and trial.loss > EXACT and (held or not model.function.is_linear):
        return Message(
            "On rows that were not trained on, a baseline does better. {name}: an error of "
            "{theirs}, against this model's {own}.",
            name=NAMES[key],
            theirs=number(rivals[key], 3),
            own=number(own, 3),
        )
    if held and trial.loss > EXACT and own > trial.score.error * (1.3 + 3 / np.sqrt(held.rows)):
        return Message(
            "The held-out rows contradict cross-validation: the error on them is {own}, "
            "not {expected}.",
            own=number(own, 3),
            expected=number(trial.score.error, 3),
        )
    return None


def _columns_used(model: Model) -> int:
    encoding = model.encoding
    read = np.flatnonzero(model.weights()[0][0].any(axis=0))
    features = [encoding.kept[i] for i in read if i < len(encoding.kept)]
    features = [
        i if i < encoding.features else encoding.indicators[i - encoding.features] for i in features
    ]
    for i in read[read >= len(encoding.kept)] - len(encoding.kept):
        features += [
            int(name[1:]) - 1 for name in symbols(encoding.terms[i].tree(encoding.features))
        ]
    owners = np.searchsorted([place.stop for place in places(encoding.inputs)], features, "right")
    return count_columns(encoding.inputs[i] for i in owners)
