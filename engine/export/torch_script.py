"""A PyTorch script that prepares the same data and trains the same model, and the file of
arrays that lies beside it."""

import io
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from msgspec.structs import replace

from ..arrays import Rows, with_ones
from ..data.encoding import Scaling, Timeline, Variable
from ..data.examples import EXAMPLES
from ..data.expressions import symbols
from ..data.reading.options import ReadOptions
from ..data.series import SHAPING_SEASONS
from ..data.table import spell, title
from ..models.activations import ACTIVATIONS
from ..models.fitted import FittedModel, Summary
from ..models.formula import Formula
from ..models.graph import Compute, Dense, Scale, preprocessing, simplified
from ..models.initializers import hidden_layer
from ..models.model import Model
from ..text import UserError
from ..training.losses import typed_loss
from ..training.optimizers import optimizer_named
from ..training.schedules import RATE_FLOOR
from .formats import FORMATS
from .languages import TORCH
from .metadata import kind_of
from .python import NumPyCode, function_body
from .script_reader import reading_of
from .tables import csv_text, inert
from .templating import fill_in, python

MOST_LISTED = 16  # columns that get a line each; among more, neighbours share one

MODULES = {
    "sigmoid": "nn.Sigmoid()",
    "hard-sigmoid": "nn.Hardsigmoid()",
    "relu": "nn.ReLU()",
    "leaky-relu": "nn.LeakyReLU(0.01)",
    "tanh": "nn.Tanh()",
    "gelu": 'nn.GELU(approximate="tanh")',
    "softplus": "nn.Softplus(threshold=40)",
    "sine": "Sine()",
    "identity": "nn.Identity()",
}
LOSSES = {
    "mse": "nn.functional.mse_loss(prediction, label{})",
    "half-mse": "nn.functional.mse_loss(prediction, label{}) / 2",
    "mae": "nn.functional.l1_loss(prediction, label{})",
    "huber": "nn.functional.huber_loss(prediction, label{})",
    "cross-entropy": "nn.functional.cross_entropy(prediction, label{})",
}
OPTIMIZERS = {
    "sgd": "SGD(%s, LEARNING_RATE)",
    "momentum": "SGD(%s, LEARNING_RATE, momentum=0.9)",
    "rmsprop": "RMSprop(%s, LEARNING_RATE)",
    "adam": "Adam(%s, LEARNING_RATE)",
    "adamw": "AdamW(%s, LEARNING_RATE, weight_decay=0)",
    "lm": 'LBFGS(%s, line_search_fn="strong_wolfe")',
}
INITIALIZERS = {
    "xavier": "xavier_normal_(linear.weight)",
    "he": "kaiming_normal_(linear.weight)",
    "small": "normal_(linear.weight, std=0.01)",
    "zeros": "zeros_(linear.weight)",
}


def write(result: FittedModel) -> Iterator[str]:
    model, summary = result.model, result.summary
    encoding, origin, training = model.encoding, summary.origin, summary.training
    second_order = optimizer_named(training.optimizer).second_order
    layers, code, weighting = _layers(model), NumPyCode(), _weighting(summary)
    code.statements(one for one in preprocessing(encoding) if isinstance(one, Compute))
    inputs, targets = (_by_position(summary, one) for one in (encoding.inputs, encoding.targets))
    columns, selection = inputs | targets, origin.selection
    lags: dict[int, list[int]] = {}
    for one in encoding.inputs if encoding.lags else ():
        lags.setdefault(selection.columns[one.title], []).append(one.lag)
    labels = {i: python(one.categories) for i, one in columns.items() if one.categories}
    codes = {
        i: python(one.missing_codes)
        for i, one in columns.items()
        if one.missing_codes and i not in labels
    }
    timeline = encoding.timeline or Timeline()
    time = encoding.time, *(one for _, one in timeline.parts)
    return fill_in(
        "train.py",
        kind=kind_of(model.graph()).replace("neural ", ""),
        companion=FORMATS["torch"].companion,
        encoding=encoding,
        origin=origin,
        training=training,
        repeats=_repeats(summary),
        example=_is_example(result),
        file_name=origin.name if origin.sha256 else f"{origin.name}.csv",
        options=(origin.read_options if origin.sha256 else None) or ReadOptions(),
        readers=_readers(result),
        positions={"INPUTS": _listed(inputs), "TARGETS": _listed(targets)},
        tables={
            "LABELS": ("a category gives a 0/1 value for each", labels),
            "MISSING": ("the values that mean missing", codes),
            "LAGS": (
                "how many steps earlier each input is taken",
                {i: f"range({min(own)}, {max(own) + 1})" for i, own in lags.items()},
            ),
        },
        has_dates=[i for i, one in columns.items() if one.kind == "date"],
        bridges=encoding.timeline and (not selection.plain or "+" in selection.sequence),
        series=_keys(timeline.series),
        time=_keys(filter(None, time)),
        timed=encoding.lags and encoding.time and timeline.step and not timeline.parts,
        headings=[inert(one.name) for one in encoding.targets],
        classes=[inert(one) for one in encoding.classes],
        weighting=weighting,
        is_sigma=summary.data.sigma is not None,
        input_scaled=bool(simplified([Scale(encoding.input_scaling)])),
        target_scaled=bool(simplified([Scale(encoding.target_scaling)])),
        input_logs=_logs(encoding.input_scaling),
        target_logs=_logs(encoding.target_scaling),
        code=code,
        layers=layers,
        stride=_stride(result),
        modules=[MODULES[layer.activation] for layer in layers[:-1]],
        gains=_gains(layers),
        initializer=INITIALIZERS.get(training.initialization),
        strengths=_strengths(result),
        formula=_formula(model),
        loss=_loss(training.loss, training.formula, weighted=weighting is not None),
        optimizer=OPTIMIZERS[training.optimizer],
        second_order=second_order,
        double=second_order or not summary.data.scale or not layers,
        shaping_seasons=SHAPING_SEASONS,
        rate_floor=RATE_FLOOR,
    )


def companion(result: FittedModel) -> bytes:
    """What the script calls SAVED. The weights have the names of PyTorch's `state_dict`."""
    encoding, origin = result.model.encoding, result.summary.origin
    selection = origin.selection
    held, left_out = _rows(selection.held_out), _rows(selection.left_out)
    arrays: dict[str, Any] = {
        "rows": origin.rows,
        "training": np.setdiff1d(np.arange(origin.rows), np.r_[held, left_out], assume_unique=True),
        "held_out": held,
        "checksum": selection.checksum,
        "fill": encoding.fill,
    }
    for side, scaling in ("x", encoding.input_scaling), ("y", encoding.target_scaling):
        arrays |= {f"{side}_centre": scaling.centre, f"{side}_spread": scaling.spread}
        if widths := [width for width in scaling.linear_width if width]:
            arrays[f"{side}_widths"] = widths
    if encoding.lags:
        series = [_rows(one) for one in selection.sequence.split("/")]
        starts = np.cumsum([len(one) for one in series])[:-1]
        arrays |= {"order": np.concatenate(series), "starts": starts}
    for i, layer in enumerate(_layers(result.model)):
        place = i * _stride(result)
        arrays |= {f"{place}.weight": layer.weights, f"{place}.bias": layer.biases}
    if _is_example(result):
        arrays["example"] = _example(result).encode()
    if _readers(result)["fitscope"]:
        arrays["reading"] = reading_of(result)
    file = io.BytesIO()
    np.savez(file, **arrays)
    return file.getvalue()


def _layers(model: Model) -> list[Dense]:
    return [one for one in model.graph().operations if isinstance(one, Dense)]


def _strengths(result: FittedModel) -> dict[str, float]:
    """Of the regularisation that acts on this model."""
    training, layers = result.summary.training, len(_layers(result.model))
    first_order = not optimizer_named(training.optimizer).second_order
    strengths = {
        "L1": layers and first_order and training.l1,
        "L2": layers and training.l2,
        "DROPOUT": layers > 1 and first_order and training.dropout,
    }
    return {name: value for name, value in strengths.items() if value}


def _stride(result: FittedModel) -> int:
    """The modules that make one hidden layer."""
    return 3 if "DROPOUT" in _strengths(result) else 2


def _repeats(summary: Summary) -> bool:
    """Whether the model came from a seed by the script's settings, and by no others."""
    training = summary.training
    used = {(one.function, replace(one.training, epochs=training.epochs)) for one in summary.stages}
    same = len(used) <= 1 and all(settings == training for _, settings in used)
    return summary.start.source == "seed" and same


def _formula(model: Model) -> dict[str, list[str]] | None:
    """The lines of the table of parameters, and those of the forward pass."""
    function = model.function
    if not isinstance(function, Formula):
        return None
    (compute,) = (one for one in function.operations(model.theta64) if isinstance(one, Compute))
    none = np.empty((0, 0))
    start = function.initial_theta(none, none, np.random.default_rng(0)) * function.unit
    rows = zip(model.raw_theta(), start, function.unit, *function.bounds, strict=True)
    values = {name: f"tensor({TORCH.write(value)})" for name, value in function.fixed.items()}
    values |= {name: f"theta[:, {i}]" for i, name in enumerate(function.names)}
    return {
        "parameters": [
            f"{python(name)}: ({', '.join(TORCH.write(float(one)) for one in row)}),"
            for name, row in zip(function.names, rows, strict=True)
        ],
        "forward": function_body(compute, TORCH, values, "values.new_empty"),
    }


def _gains(layers: list[Dense]) -> list[float]:
    """The spread of z that FitScope starts each hidden layer with."""
    gains = [ACTIVATIONS[layer.activation].gain for layer in layers[:-1]]
    if gains:  # the first layer's also depends on its size, so it is measured
        random, (size, inputs) = np.random.default_rng(0), layers[0].weights.shape
        x = with_ones(random.standard_normal((32, inputs)))
        z = x @ hidden_layer(size, ACTIVATIONS[layers[0].activation], x, random, first=True).T
        gains[0] = round(float(z.std(axis=0).mean()), 1)
    return gains


def _weighting(summary: Summary) -> int | None:
    return summary.data.weights if summary.data.sigma is None else summary.data.sigma


def _logs(scaling: Scaling) -> list[int]:
    return np.flatnonzero(scaling.linear_width).tolist()


def _readers(result: FittedModel) -> dict[str, bool]:
    """Whether the script reads plain cells itself, and whether it asks FitScope's reader."""
    origin, example = result.summary.origin, _is_example(result)
    is_workbook = origin.read_options and origin.read_options.sheet is not None
    is_text = not is_workbook and not origin.name.lower().endswith(".parquet")
    return {"plain": is_text, "fitscope": not (example or (is_text and origin.selection.plain))}


def _by_position(summary: Summary, variables: Iterable[Variable]) -> dict[int, Variable]:
    """One for all the lags of a column."""
    return {summary.origin.selection.columns[one.title]: one for one in variables}


def _keys(variables: Iterable[Variable]) -> str:
    """As the script's tables have their columns."""
    return f"[{', '.join(f'({python(one.name)}, {one.occurrence})' for one in variables)}]"


def _listed(columns: dict[int, Variable]) -> list[tuple[str, str]]:
    """The lines of a list of positions: the code, and the names that it stands for."""
    runs: list[list[int]] = []
    for i in columns:
        if runs and len(columns) > MOST_LISTED and i == runs[-1][-1] + 1:
            runs[-1].append(i)
        else:
            runs.append([i])
    names = {i: title(*one.key) for i, one in columns.items()}
    return [
        (f"*range({first}, {rest[-1] + 1})", f"{names[first]} to {names[rest[-1]]}")
        if rest
        else (str(first), names[first])
        for first, *rest in runs
    ]


def _rows(text: str) -> Rows:
    """As `Selection` writes them, with -1 for a step without a row."""
    rows: list[int] = []
    for run in text.split():
        first, last = int(run.split("-")[0]), int(run.split("-")[-1])
        step = 1 if first <= last else -1
        rows += [-1] * first if run.startswith("+") else range(first, last + step, step)
    return np.array(rows, int)


def _is_example(result: FittedModel) -> bool:
    """Only generated rows go with the script. A user's stay out."""
    table = result.dataset.table if result.dataset else None
    return bool(table and not table.digest and not table.path and table.name in EXAMPLES)


def _example(result: FittedModel) -> str:
    """As a CSV file, with its unused columns empty."""
    assert result.dataset
    columns, summary = result.dataset.table.columns, result.summary
    used = {*summary.origin.selection.columns.values(), _weighting(summary)}
    cells = (
        [spell(v, c.kind, c.labels) if i in used else "" for v in c.values.tolist()]
        for i, c in enumerate(columns)
    )
    return "".join(csv_text([column.name for column in columns], zip(*cells, strict=True)))


def _loss(name: str, formula: str, *, weighted: bool) -> str:
    """The mean; or with weights, a loss for each row or value."""
    if name in LOSSES:
        return LOSSES[name].format(', reduction="none"' if weighted else "")
    tree = typed_loss(formula).tree
    if "prediction" not in symbols(tree):
        raise UserError("The loss does not depend on the prediction, so there is nothing to train.")
    return TORCH.write(tree) if weighted else f"({TORCH.write(tree)}).mean()"
