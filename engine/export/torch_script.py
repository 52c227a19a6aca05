"""A PyTorch script that prepares the same data and trains the same model."""

from collections.abc import Iterator

import msgspec
import numpy as np
from msgspec.structs import replace

from ..arrays import with_ones
from ..data.dataset import Dataset
from ..data.encoding import Variable
from ..data.examples import EXAMPLES
from ..data.expressions import symbols
from ..data.reading.options import ReadOptions
from ..data.series import SHAPING_SEASONS
from ..data.table import spell
from ..models.activations import ACTIVATIONS
from ..models.fitted import FittedModel, Summary
from ..models.formula import Formula
from ..models.graph import Compute, Dense, Unscale, preprocessing, simplified
from ..models.initializers import hidden_layer
from ..models.model import Model
from ..text import UserError
from ..training.losses import typed_loss
from ..training.optimizers import optimizer_named
from ..training.schedules import RATE_FLOOR
from .languages import TORCH
from .metadata import check_points, kind_of
from .python import NumPyCode, assignments, function_body
from .tables import csv_text
from .templating import fill_in, python

MAX_WEIGHTS = 200_000  # more are read from the model file
MAX_CELLS = 200_000  # of a generated example, which goes into the script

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
    "mse": "F.mse_loss(prediction, label{})",
    "half-mse": "F.mse_loss(prediction, label{}) / 2",
    "mae": "F.l1_loss(prediction, label{})",
    "huber": "F.huber_loss(prediction, label{})",
    "cross-entropy": "F.cross_entropy(prediction, label{})",
}
OPTIMIZERS = {
    "sgd": "SGD(groups, LEARNING_RATE)",
    "momentum": "SGD(groups, LEARNING_RATE, momentum=0.9)",
    "rmsprop": "RMSprop(groups, LEARNING_RATE)",
    "adam": "Adam(groups, LEARNING_RATE)",
    "adamw": "AdamW(groups, LEARNING_RATE)",
    "lm": 'LBFGS(network.parameters(), line_search_fn="strong_wolfe")',
}


def write(result: FittedModel) -> Iterator[str]:
    model, summary = result.model, result.summary
    encoding, origin, training = model.encoding, summary.origin, summary.training
    second_order = optimizer_named(training.optimizer).second_order
    options = origin.read_options or ReadOptions()
    weighting = summary.data.weights if summary.data.sigma is None else summary.data.sigma
    positions = origin.selection.columns
    layers = [one for one in model.graph().operations if isinstance(one, Dense)]
    code = NumPyCode()
    scale = code.statements(simplified(preprocessing(encoding)))
    unscale = code.statements([Unscale(encoding.target_scaling)])
    trained = NumPyCode()
    trained.statements(layers)
    x, y = check_points(model)
    return fill_in(
        "train.py",
        kind=kind_of(model.graph()).replace("neural ", ""),
        encoding=encoding,
        origin=origin,
        training=training,
        repeats=_repeats(summary),
        inline=_inline_data(result.dataset, {*positions.values(), weighting}),
        file_name=origin.name if origin.sha256 else f"{origin.name}.csv",
        options=msgspec.to_builtins(options),
        is_text=_is_text(origin.name, options),
        inputs=[_column(one, positions) for one in encoding.inputs],
        targets=[_column(one, positions) for one in encoding.targets],
        weighting=weighting,
        is_sigma=summary.data.sigma is not None,
        scale=scale,
        unscale=unscale,
        code=code,
        layers=layers,
        modules=[MODULES[layer.activation] for layer in layers[:-1]],
        gains=_gains(layers),
        formula=_formula(model),
        loss=_loss(training.loss, training.formula, weighted=weighting is not None),
        optimizer=OPTIMIZERS[training.optimizer],
        second_order=second_order,
        double=second_order or not summary.data.scale or not layers,
        shaping_seasons=SHAPING_SEASONS,
        rate_floor=RATE_FLOOR,
        constants=assignments({"FILL": encoding.fill} | code.constants),
        in_file=model.function.parameters > MAX_WEIGHTS,
        weights=assignments(trained.weights),
        checks=assignments({"CHECK_INPUTS": x, "CHECK_OUTPUTS": y}),
    )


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


def _is_text(name: str, options: ReadOptions) -> bool:
    """Whether it is worth trying to read the file without FitScope."""
    return options.sheet is None and not name.lower().endswith(".parquet")


def _column(variable: Variable, positions: dict[str, int]) -> str:
    extras = {
        "labels": variable.categories,
        "is_date": variable.kind == "date",
        "lag": variable.lag,
        "missing": variable.missing_codes,
    }
    given = "".join(f", {key}={python(value)}" for key, value in extras.items() if value)
    return f"Column({python(variable.title)}, {positions[variable.title]}{given})"


def _inline_data(dataset: Dataset | None, used: set[int | None]) -> list[str]:
    """The lines of a generated example, with its unused columns empty. A user's rows stay out."""
    table = dataset.table if dataset else None
    if not table or table.digest or table.path or table.name not in EXAMPLES:
        return []
    if table.rows * len(table.columns) > MAX_CELLS:
        return []
    cells = (
        [spell(v, c.kind, c.labels) if i in used else "" for v in c.values.tolist()]
        for i, c in enumerate(table.columns)
    )
    names = [column.name if i in used else "" for i, column in enumerate(table.columns)]
    return "".join(csv_text(names, zip(*cells, strict=True))).removesuffix("\r\n").split("\r\n")


def _loss(name: str, formula: str, *, weighted: bool) -> str:
    """The mean; or with weights, a loss for each row or value."""
    if name in LOSSES:
        return LOSSES[name].format(', reduction="none"' if weighted else "")
    tree = typed_loss(formula).tree
    if "prediction" not in symbols(tree):
        raise UserError("The loss does not depend on the prediction, so there is nothing to train.")
    return TORCH.write(tree) if weighted else f"({TORCH.write(tree)}).mean()"
