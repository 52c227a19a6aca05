"""A report on one page of HTML that needs no other file and runs no script."""

from dataclasses import dataclass, field

import numpy as np

from ..analysis.baselines import NAMES
from ..arrays import sample
from ..data.dataset import Dataset
from ..models.activations import ACTIVATIONS
from ..models.fitted import SOURCES, FittedModel, Summary
from ..models.metrics import MEASURES, Score, Scores, affordable_rows, confusion, figure
from ..models.model import Model
from ..models.network import as_network
from ..settings import FULL_BATCH
from ..text import number, tr
from ..training.losses import LOSSES
from ..training.optimizers import optimizer_named
from . import charts
from .charts import Chart
from .metadata import training_range, with_unit
from .report_charts import COLOURS, MAX_POINTS, MAX_TARGETS, error_charts, loss_chart, slice_charts
from .templating import fill_in

MAX_CLASSES = 20  # in a confusion matrix


@dataclass
class Section:
    title: str
    text: list[str] = field(default_factory=list)
    facts: dict[str, str] = field(default_factory=dict)
    table: list[list[str]] = field(default_factory=list)  # its header first
    style: str = ""  # the table's CSS class
    charts: list[Chart] = field(default_factory=list)


def write(result: FittedModel) -> str:
    summary, encoding = result.summary, result.model.encoding
    with np.errstate(all="ignore"):
        sections = [
            _scores(result),
            _function(result),
            *([_errors(result.model, result.dataset)] if result.dataset else []),
            _training(result),
            _data(result),
            _ranges(result.model),
        ]
        return fill_in(
            "report.html",
            title=tr("Predicting {name}", name=", ".join(one.title for one in encoding.targets)),
            subtitle=tr("A model that FitScope trained on {name}", name=summary.origin.name),
            headlines=_headlines(summary),
            sections=sections,
            page=charts,
        )


def _measures(score: Score) -> dict[str, str]:
    measures = MEASURES["regression" if score.accuracy is None else "classification"]
    return {str(name): figure(score, key) for key, name in measures.items()}


def _by_side(scores: Scores) -> dict[str, str]:
    held = _measures(scores.validation) if scores.validation else {}
    return {tr("{score}, held out", score=name): value for name, value in held.items()} | {
        tr("{score}, training", score=name): value
        for name, value in _measures(scores.train).items()
    }


def _headlines(summary: Summary) -> dict[str, str]:
    count = len(_measures(summary.scores.train))
    headlines = dict(list(_by_side(summary.scores).items())[:count])
    if len(summary.margins) == 1:
        headlines[tr("90% interval")] = "±" + number(summary.margins[0])
    return headlines


def _scores(result: FittedModel) -> Section:
    summary, scores = result.summary, result.summary.scores
    rows = [(tr("This model"), scores)]
    for i, train in enumerate(scores.train.targets):
        held = scores.validation.targets[i] if scores.validation else None
        name = tr("… for {name}", name=result.model.encoding.targets[i].title)
        rows.append((name, Scores(train, held)))
    rows += [(str(NAMES.get(key, key)), one) for key, one in summary.baselines.items()]
    text = tr(
        "Held-out rows were not trained on, so their scores are the better guide to new data."
    )
    if not scores.validation:
        text = tr("No rows were held out, so these scores may flatter the model.")
    table = [["", *_by_side(scores)], *([name, *_by_side(one).values()] for name, one in rows)]
    return Section(tr("Scores"), [text], table=table, style="scores")


def _function(result: FittedModel) -> Section:
    encoding, slices, text = result.model.encoding, slice_charts(result), []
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
    return Section(tr("The function"), text, charts=slices)


def _errors(model: Model, dataset: Dataset) -> Section:
    classes = model.encoding.classes
    if not classes:
        text = [tr("Residuals should scatter evenly about zero. A pattern is something missed.")]
        if len(model.encoding.targets) > MAX_TARGETS:
            text.append(tr("Only the first {count} targets are drawn.", count=MAX_TARGETS))
        return Section(tr("Errors"), text, charts=list(error_charts(model, dataset)))
    if len(classes) > MAX_CLASSES:
        return Section(tr("Errors"), [tr("There are too many classes for a confusion matrix.")])
    rows = sample(
        dataset.held if len(dataset.held) else dataset.train, affordable_rows(model, 1e10)
    )
    counts = confusion(model.predict(dataset.x[rows]), dataset.y[rows]).tolist()
    table = [[tr("Actual ↓  Predicted →"), *classes]]
    table += [[name, *(f"{n:,}" for n in row)] for name, row in zip(classes, counts, strict=True)]
    text = [tr("The classes of {n:held-out row|held-out rows}.", n=len(rows))]
    if not len(dataset.held):
        text = [tr("The classes of {n:training row|training rows}.", n=len(rows))]
    return Section(tr("Errors"), text, table=table, style="confusion")


def _training(result: FittedModel) -> Section:
    updates, text = [update for update, _, _ in result.summary.curve], []
    if len(set(updates)) < len(updates):
        text.append(tr("A jump in the loss is an edit, or a return to the best held-out weights."))
    charts = [loss_chart(result)] if result.summary.updates else []
    return Section(tr("Training"), text, _settings(result), charts=charts)


def _settings(result: FittedModel) -> dict[str, str]:
    summary, network = result.summary, as_network(result.model.function)
    training = summary.training
    optimizer = optimizer_named(training.optimizer)
    layers = [f"{one.size} {ACTIVATIONS[one.activation].name}" for one in network.layers]
    facts = {
        tr("Hidden layers"): " → ".join(layers) or tr("None: the model is linear"),
        tr("Parameters"): f"{network.parameters:,}",
    }
    if summary.start.source != "seed":
        facts[tr("Weights from")] = str(SOURCES[summary.start.source])
        if not summary.updates:  # the settings below would only be those for training on
            return facts
    typed = training.loss == "custom"
    facts[tr("Loss")] = training.formula if typed else str(LOSSES[training.loss].name)
    facts[tr("Optimiser")] = str(optimizer.name)
    if not optimizer.second_order:
        rate, full = number(training.learning_rate), training.batch_size == FULL_BATCH
        decaying = training.schedule == "cosine"
        facts[tr("Learning rate")] = tr("{rate}, decaying", rate=rate) if decaying else rate
        facts[tr("Batch size")] = tr("All rows") if full else f"{training.batch_size:,}"
    if training.patience:
        facts[tr("Patience")] = tr("{n:epoch|epochs}", n=training.patience)
    if training.stop_at_rmse:
        facts[tr("Target error")] = number(training.stop_at_rmse)
    inferred = training.bayesian and optimizer.second_order
    return facts | {
        tr("L2"): tr("Inferred from the data") if inferred else number(training.l2),
        tr("Scaling"): tr("On") if summary.data.scale else tr("Off"),
        tr("Trained for"): tr(
            "{e:epoch|epochs}, {u:update|updates}", e=summary.epochs, u=summary.updates
        ),
        tr("Seed"): str(training.seed),
    }


def _data(result: FittedModel) -> Section:
    origin, data = result.summary.origin, result.summary.data
    splits = {
        "random": tr("{n:,}, chosen at random", n=origin.held_out_rows),
        "last": tr("{n:,}, the last ones", n=origin.held_out_rows),
        "group": tr("{n:,}, in whole groups", n=origin.held_out_rows),
        "after": tr("{n:,}, after a date", n=origin.held_out_rows),
    }
    split = "last" if data.lags and data.split == "random" else data.split
    facts = {
        tr("Name"): origin.name,
        **({"SHA-256": origin.sha256} if origin.sha256 else {}),
        tr("Rows"): f"{origin.rows:,}",
        tr("Trained on"): f"{origin.train_rows:,}",
        tr("Held out"): splits[split] if origin.held_out_rows else "0",
        tr("Left out"): f"{origin.rows - origin.train_rows - origin.held_out_rows:,}",
    }
    return Section(tr("Data"), list(origin.notes), facts)


def _ranges(model: Model) -> Section:
    encoding = model.encoding
    table = [[tr("Column"), tr("Role"), tr("In the training rows")]]
    for role, variables in (tr("Input"), encoding.inputs), (tr("Target"), encoding.targets):
        table += [[with_unit(one), role, training_range(one)] for one in variables]
    text = tr("Outside these ranges the model has seen no data, and a prediction is a guess.")
    return Section(tr("Valid ranges"), [text], table=table)
