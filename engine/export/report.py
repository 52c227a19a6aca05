"""A report on one page of HTML that needs no other file and runs no script."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from ..analysis.baselines import NAMES
from ..arrays import sample
from ..data.dataset import Dataset
from ..models.fitted import SOURCES, FittedModel, Summary
from ..models.initializers import INITIALIZATIONS
from ..models.metrics import MEASURES, Score, Scores, affordable_rows, confusion, figure
from ..models.model import Model
from ..settings import FULL_BATCH, TrainingSettings
from ..text import number, present_language, tr
from ..training.losses import LOSSES
from ..training.optimizers import optimizer_named
from . import charts
from .charts import SvgChart
from .metadata import stepping, training_range, typical_margins, with_unit
from .report_charts import COLOURS, MAX_POINTS, MAX_TARGETS, error_charts, loss_chart, slice_charts
from .templating import fill_in

MAX_CLASSES = 20  # in a confusion matrix
MAX_STAGES = 20


@dataclass
class ReportSection:
    title: str
    text: list[str] = field(default_factory=list)
    details: dict[str, str] = field(default_factory=dict)
    table: list[list[str]] = field(default_factory=list)  # its header first
    style: str = ""  # the table's CSS class
    charts: list[SvgChart] = field(default_factory=list)


def write(result: FittedModel, points: bool) -> Iterator[str]:
    summary, encoding = result.summary, result.model.encoding
    if not points and not encoding.classes:  # a report of classes only counts its rows
        result = replace(result, dataset=None)
    with np.errstate(all="ignore"):
        sections = [
            _scores(result),
            *_estimate(summary),
            _function(result),
            *([_errors(result.model, result.dataset)] if result.dataset else []),
            _training(result),
            _data(result),
            _ranges(result.model),
        ]
        return fill_in(
            "report.html",
            language=present_language().replace("_", "-"),
            title=tr("Predicting {name}", name=", ".join(one.title for one in encoding.targets)),
            subtitle=tr("A model that FitScope trained on {name}", name=summary.origin.name),
            headlines=_headlines(result),
            sections=sections,
            page=charts,
        )


def _measures(score: Score) -> dict[str, str]:
    measures = MEASURES[score.task]
    return {str(name): figure(score, key) for key, name in measures.items()}


def _by_side(scores: Scores) -> dict[str, str]:
    held = _measures(scores.validation) if scores.validation else {}
    return {tr("{score}, held out", score=name): value for name, value in held.items()} | {
        tr("{score}, training", score=name): value
        for name, value in _measures(scores.train).items()
    }


def _headlines(result: FittedModel) -> dict[str, str]:
    summary, estimate = result.summary, result.summary.estimate
    count = len(_measures(summary.scores.train))
    headlines = dict(list(_by_side(summary.held_out_scores).items())[:count])
    if estimate and estimate.score and not summary.held_out_scores.validation:
        headlines = _estimated(estimate.score, estimate.folds)
    if len(margins := typical_margins(result)) == 1:
        headlines[tr("90% interval at typical inputs")] = margins[0].replace("-", "−")
    return headlines


def _estimated(score: Score, folds: int) -> dict[str, str]:
    if folds:
        return {tr("{score}, cross-validated", score=k): v for k, v in _measures(score).items()}
    return {tr("{score}, before the refit", score=k): v for k, v in _measures(score).items()}


def _estimate(summary: Summary) -> list[ReportSection]:
    estimate = summary.estimate
    if not estimate or not estimate.score:
        return []
    rows = [(tr("This model"), estimate.score)]
    rows += [(str(NAMES.get(key, key)), one) for key, one in estimate.baselines.items()]
    table = [["", *_estimated(estimate.score, estimate.folds)]]
    table += [[name, *_measures(score).values()] for name, score in rows]
    text = tr("These are the held-out scores from before the model was refitted on all rows.")
    if estimate.folds:
        text = tr(
            "In each of {folds} folds, a model like this one was scored on rows that it was not "
            "trained on.",
            folds=estimate.folds,
        )
    return [ReportSection(tr("Expected on new data"), [text], table=table, style="scores")]


def _scores(result: FittedModel) -> ReportSection:
    summary, scores = result.summary, result.summary.held_out_scores
    rows = [(tr("This model"), scores)]
    for i, train in enumerate(scores.train.targets):
        held = scores.validation.targets[i] if scores.validation else None
        name = tr("… for {name}", name=result.model.encoding.targets[i].title)
        rows.append((name, Scores(train, held)))
    for key, one in summary.baselines.items():
        rows.append(
            (str(NAMES.get(key, key)), one if scores.validation else Scores(one.train, None))
        )
    text = tr(
        "Held-out rows were not trained on, so their scores are the better guide to new data."
    )
    if not scores.validation:
        text = tr("No rows were held out, so these scores may flatter the model.")
    table = [["", *_by_side(scores)], *([name, *_by_side(one).values()] for name, one in rows)]
    return ReportSection(tr("Scores"), [text], table=table, style="scores")


def _function(result: FittedModel) -> ReportSection:
    encoding, slices, text = result.model.encoding, slice_charts(result), []
    if encoding.lags:
        text.append(stepping(encoding))
    if len(encoding.inputs) > 1:
        text.append(tr("In each plot one input moves, and the others stay at a typical value."))
    if len(slices) < (every := len(encoding.inputs) * len(encoding.targets)):
        text.append(
            tr("These are the first {shown} of {all:,} plots.", shown=len(slices), all=every)
        )
    if len(encoding.classes) > COLOURS:
        text.append(tr("Only the first {count} classes are drawn.", count=COLOURS))
    if result.dataset and not encoding.classes and len(result.dataset.train) > MAX_POINTS:
        text.append(tr("The points are a sample of the rows."))
    table = []
    if known := result.summary.coefficients:
        text += map(str, known.notes())
        table = [[tr("Parameter"), tr("Value"), tr("Standard error"), tr("95% from"), tr("95% to")]]
        for one in known.parameters:
            errors = (
                "–" if v is None else number(v) for v in (one.standard_error, one.lower, one.upper)
            )
            table.append([one.name, number(one.value, 6), *errors])
    return ReportSection(tr("The function"), text, table=table, charts=slices)


def _errors(model: Model, dataset: Dataset) -> ReportSection:
    classes = model.encoding.classes
    if not classes:
        text = [tr("Residuals should scatter evenly about zero. A pattern is something missed.")]
        if len(model.encoding.targets) > MAX_TARGETS:
            text.append(tr("Only the first {count} targets are drawn.", count=MAX_TARGETS))
        return ReportSection(tr("Errors"), text, charts=list(error_charts(model, dataset)))
    if len(classes) > MAX_CLASSES:
        return ReportSection(
            tr("Errors"), [tr("There are too many classes for a confusion matrix.")]
        )
    rows = sample(
        dataset.held if len(dataset.held) else dataset.train, affordable_rows(model, 1e10)
    )
    predicted = model.encoding.decide(model.predict(dataset.x[rows]))
    counts = confusion(np.eye(len(classes))[predicted], dataset.y[rows]).tolist()
    table = [[tr("Actual ↓  Predicted →"), *classes]]
    table += [[name, *(f"{n:,}" for n in row)] for name, row in zip(classes, counts, strict=True)]
    text = [tr("The classes of {n:held-out row|held-out rows}.", n=len(rows))]
    if not len(dataset.held):
        text = [tr("The classes of {n:training row|training rows}.", n=len(rows))]
    if len(classes) == 2 and (threshold := model.encoding.threshold) != 0.5:
        text.append(
            tr("“{name}” is predicted above a probability of {p:g}.", name=classes[1], p=threshold)
        )
    return ReportSection(tr("Errors"), text, table=table, style="confusion")


def _training(result: FittedModel) -> ReportSection:
    updates, text = [update for update, _, _ in result.summary.curve], []
    if len(set(updates)) < len(updates):
        text.append(tr("A jump in the loss is an edit, or a return to the best held-out weights."))
    summary = result.summary
    section = ReportSection(tr("Training"), text, _history(result))
    section.charts = [loss_chart(result)] if summary.updates else []
    stages = [
        {tr("From update"): f"{one.update:,}", tr("Function"): one.function}
        | _settings(one.training)
        for one in summary.stages[-MAX_STAGES:]
    ]
    if len(stages) == 1:
        section.details |= _settings(summary.stages[0].training)
    elif stages:
        names = list(dict.fromkeys(name for stage in stages for name in stage))
        section.table = [names, *([stage.get(name, "–") for name in names] for stage in stages)]
    if len(summary.stages) > MAX_STAGES:
        text.append(tr("Only the last {count} changes of settings are listed.", count=MAX_STAGES))
    return section


def _history(result: FittedModel) -> dict[str, str]:
    """What holds for the whole run. `Summary.training` may never have been used, and stays out."""
    summary, start, function = result.summary, result.summary.start, result.model.function
    details = {tr("Function"): function.title, tr("Parameters"): f"{function.parameters:,}"}
    if start.source != "seed":
        details[tr("Weights from")] = str(SOURCES[start.source])
    if start.method:
        details[tr("Method")] = start.method
    if start.updates:
        details[tr("Searched for")] = tr("{u:update|updates}", u=start.updates)
    details[tr("Scaling")] = tr("On") if summary.data.scale else tr("Off")
    if summary.updates or start.source == "seed":
        details[tr("Trained for")] = tr(
            "{e:epoch|epochs}, {u:update|updates}", e=summary.epochs, u=summary.updates
        )
    return details


def _settings(training: TrainingSettings) -> dict[str, str]:
    optimizer, typed = optimizer_named(training.optimizer), training.loss == "custom"
    details = {
        tr("Loss"): training.formula if typed else str(LOSSES[training.loss].name),
        tr("Optimiser"): str(optimizer.name),
    }
    if not optimizer.second_order:
        rate, full = number(training.learning_rate), training.batch_size == FULL_BATCH
        decaying = training.schedule == "cosine"
        details[tr("Learning rate")] = tr("{rate}, decaying", rate=rate) if decaying else rate
        details[tr("Batch size")] = tr("All rows") if full else f"{training.batch_size:,}"
    if training.patience:
        details[tr("Patience")] = tr("{n:epoch|epochs}", n=training.patience)
    if training.stop_at_rmse:
        details[tr("Target error")] = number(training.stop_at_rmse)
    inferred = training.bayesian and optimizer.second_order
    details[tr("L2")] = tr("Inferred from the data") if inferred else number(training.l2)
    if training.l1 and not optimizer.second_order:
        details[tr("L1")] = number(training.l1)
    if training.dropout and not optimizer.second_order:
        details[tr("Dropout")] = number(training.dropout)
    if training.initialization != "auto":
        details[tr("Initialisation")] = str(INITIALIZATIONS[training.initialization])
    return details | {tr("Seed"): str(training.seed)}


def _data(result: FittedModel) -> ReportSection:
    origin, data = result.summary.origin, result.summary.data
    splits = {
        "auto": f"{origin.held_out_rows:,}",  # a note says how, unless at random
        "random": tr("{n:,}, chosen at random", n=origin.held_out_rows),
        "last": tr("{n:,}, the last ones", n=origin.held_out_rows),
        "group": tr("{n:,}, in whole groups", n=origin.held_out_rows),
        "after": tr("{n:,}, after a date", n=origin.held_out_rows),
    }
    split = "last" if data.lags and data.split in ("auto", "random") else data.split
    details = {
        tr("Name"): origin.name,
        **({"SHA-256": origin.sha256} if origin.sha256 else {}),
        tr("Rows"): f"{origin.rows:,}",
        tr("Trained on"): f"{origin.train_rows:,}",
        tr("Held out"): splits[split] if origin.held_out_rows else "0",
        tr("Left out"): f"{origin.rows - origin.train_rows - origin.held_out_rows:,}",
    }
    return ReportSection(tr("Data"), list(origin.notes), details)


def _ranges(model: Model) -> ReportSection:
    encoding = model.encoding
    table = [[tr("Column"), tr("Role"), tr("In the training rows")]]
    for role, variables in (tr("Input"), encoding.inputs), (tr("Target"), encoding.targets):
        table += [[with_unit(one), role, training_range(one)] for one in variables]
    text = tr("Outside these ranges the model has seen no data, and a prediction is a guess.")
    return ReportSection(tr("Valid ranges"), [text], table=table)
