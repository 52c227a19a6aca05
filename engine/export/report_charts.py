"""The plots of the report: the loss, the function along each input, and the errors."""

from collections.abc import Iterator

import numpy as np

from ..analysis.inspection import grid_values, slice_features, typical_point
from ..arrays import Array, Rows, sample
from ..data.dataset import Dataset
from ..data.encoding import Variable, placed
from ..models.fitted import FittedModel
from ..models.model import Model
from ..text import tr
from ..training.losses import loss_unit
from .charts import Axis, SvgChart, date_axis, label_axis, loss_axis, number_axis
from .metadata import with_unit

MAX_POINTS = 600  # of the training rows, and of the held-out rows
MAX_SLICES = 24
MAX_TARGETS = 4
COLOURS = 8  # that the page has for classes
STEPS = 160


def loss_chart(result: FittedModel) -> SvgChart:
    summary = result.summary
    points = result.curves.points if result.curves else summary.curve
    update, train, held = np.array(points, float).reshape(-1, 3).T
    in_units = loss_unit(
        (summary.stages[-1] if summary.stages else summary).training, result.model.encoding
    )
    title = tr("Loss") if in_units else tr("Loss (scaled)")
    chart = SvgChart(number_axis(tr("Update"), update), loss_axis(title, train, held))
    draw = chart.line if len(update) > 1 else chart.dots
    draw(update, train, "train", tr("Training"))
    draw(update, held, "held", tr("Held out"))
    return chart


def slice_charts(result: FittedModel) -> list[SvgChart]:
    """The prediction as one input moves and the others stay at their typical values."""
    model, encoding = result.model, result.model.encoding
    targets, point = range(min(len(encoding.targets), MAX_TARGETS)), typical_point(encoding)
    charts = []
    shown = placed(encoding.inputs)[: MAX_SLICES // len(targets)]
    for index, (variable, place) in enumerate(shown):
        values = grid_values(variable, STEPS)
        x = slice_features(encoding.inputs, point, {index: values})[0][1:]
        y = model.predict(x)
        if encoding.classes:
            charts.append(_class_slice(model, variable, values, y))
        else:
            curves = np.array([y, *(result.bounds(x) or ())])
            charts += [_slice(result, variable, place, curves[:, :, i], i) for i in targets]
    return charts


def error_charts(model: Model, dataset: Dataset) -> Iterator[SvgChart]:
    """For each target, predicted against actual, and the residuals."""
    sides = _sides(dataset)
    rows = np.concatenate([rows for rows, _, _ in sides])
    prediction = model.predict(dataset.x[rows])
    for i, target in enumerate(model.encoding.targets[:MAX_TARGETS]):
        predicted, actual = prediction[:, i], dataset.y[rows, i]
        match, residuals = _error_axes(with_unit(target), predicted, actual)
        for side, style, name in sides:
            own = np.isin(rows, side)
            match.dots(actual[own], predicted[own], style, name)
            residuals.dots(predicted[own], (actual - predicted)[own], style, name)
        yield from (match, residuals)


def _error_axes(name: str, predicted: Array, actual: Array) -> tuple[SvgChart, SvgChart]:
    """Two empty charts, each with the line on which a perfect fit would lie."""
    title = tr("Predicted {name}", name=name)
    across = number_axis(tr("Actual {name}", name=name), predicted, actual)
    match = SvgChart(across, number_axis(title, predicted, actual))
    down = number_axis(tr("Actual − predicted"), actual - predicted, np.zeros(1))
    residuals = SvgChart(number_axis(title, predicted), down)
    ends = np.array([across.low, across.high])
    match.line(ends, ends, "guide")
    residuals.line(ends, np.zeros(2), "guide")
    return match, residuals


def _slice(
    result: FittedModel, variable: Variable, place: slice, curves: Array, i: int
) -> SvgChart:
    """`curves` has the prediction of target i, and then any lower and upper bound."""
    y, *band = curves
    dataset, target = result.dataset, result.model.encoding.targets[i]
    heights = number_axis(with_unit(target), y, np.array([target.low, target.high]))
    chart = SvgChart(_input_axis(variable), heights)
    if dataset:
        for rows, style, name in _sides(dataset):
            features = dataset.x[rows, place]
            at = _jittered(features) if variable.categories else features[:, 0]
            chart.dots(at, dataset.y[rows, i], f"{style} faint", name)
    values = grid_values(variable, STEPS)
    (chart.dots if variable.categories else chart.line)(values, y, "fit", tr("Prediction"))
    if band and not variable.categories:
        chart.line(values, band[0], "band", tr("90% interval"))
        chart.line(values, band[1], "band")
    return chart


def _class_slice(model: Model, variable: Variable, values: Array, y: Array) -> SvgChart:
    chart = SvgChart(_input_axis(variable), number_axis(tr("Probability"), np.array([0, 1])))
    draw = chart.dots if variable.categories else chart.line
    for i, label in enumerate(model.encoding.classes[:COLOURS]):
        draw(values, y[:, i], f"fit class{i}", label)
    return chart


def _sides(dataset: Dataset) -> list[tuple[Rows, str, str]]:
    sides = (dataset.train, "train", tr("Training")), (dataset.held, "held", tr("Held out"))
    return [(sample(rows, MAX_POINTS), style, name) for rows, style, name in sides]


def _jittered(one_hot: Array) -> Array:
    """Each row's label as a position, spread a little. A missing label has none."""
    at = one_hot.argmax(axis=1) + np.random.default_rng(0).uniform(-0.25, 0.25, len(one_hot))
    return np.where(one_hot.max(axis=1) == 1, at, np.nan)


def _input_axis(variable: Variable) -> Axis:
    if variable.categories:
        return label_axis(variable.title, variable.categories)
    if variable.kind == "date":
        return date_axis(variable.title, variable.low, variable.high)
    return number_axis(with_unit(variable), np.array([variable.low, variable.high]))
