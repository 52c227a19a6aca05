"""A PyTorch script that prepares the same data and trains the same network."""

import msgspec
import numpy as np

from ..arrays import with_ones
from ..data.dataset import Dataset
from ..data.encoding import Variable
from ..data.expressions import OPERATORS, Call, Expression, Node, symbols
from ..data.reading.options import ReadOptions
from ..data.table import spell
from ..models.activations import ACTIVATIONS
from ..models.fitted import FittedModel
from ..models.initializers import hidden_layer
from ..models.network import Network, as_network
from ..text import UserError
from ..training.optimizers import optimizer_named
from ..training.schedules import RATE_FLOOR
from .csv_text import csv_text
from .metadata import check_points, trained_weights
from .spellings import SPELLINGS
from .templating import fill_in, python

MAX_WEIGHTS = 200_000  # more are read from the model file
MAX_CELLS = 200_000  # of data that has no file, and so goes into the script

LOSSES = {
    "mse": "F.mse_loss(prediction, label)",
    "half-mse": "F.mse_loss(prediction, label) / 2",
    "mae": "F.l1_loss(prediction, label)",
    "huber": "F.huber_loss(prediction, label)",
    "cross-entropy": "F.cross_entropy(prediction, label)",
}
OPTIMIZERS = {
    "sgd": "SGD(groups, LEARNING_RATE)",
    "momentum": "SGD(groups, LEARNING_RATE, momentum=0.9)",
    "rmsprop": "RMSprop(groups, LEARNING_RATE)",
    "adam": "Adam(groups, LEARNING_RATE)",
    "adamw": "AdamW(groups, LEARNING_RATE)",
    "lm": 'LBFGS(network.parameters(), line_search_fn="strong_wolfe")',
}
FUNCTIONS = {"ln": "log", "min": "minimum", "max": "maximum"}  # where PyTorch has another name


def write(result: FittedModel) -> str:
    model, summary = result.model, result.summary
    encoding, origin, training = model.encoding, summary.origin, summary.training
    second_order = optimizer_named(training.optimizer).second_order
    inline = _inline_data(result.dataset)
    options = origin.read_options or ReadOptions()
    x = check_points(encoding)
    return fill_in(
        "train.py",
        encoding=encoding,
        origin=origin,
        training=training,
        from_seed=summary.start.source == "seed",
        sizes=as_network(model.function).sizes,
        inline=inline,
        file_name=origin.name if origin.sha256 else f"{origin.name}.csv",
        options=msgspec.to_builtins(options),
        is_text=_is_text(origin.name, options),
        inputs=[_column(one, origin.selection.columns) for one in encoding.inputs],
        targets=[_column(one, origin.selection.columns) for one in encoding.targets],
        modules=[SPELLINGS[layer.activation].torch for layer in as_network(model.function).layers],
        gains=_gains(as_network(model.function)),
        loss=LOSSES.get(training.loss) or _typed_loss(training.formula),
        optimizer=OPTIMIZERS[training.optimizer],
        second_order=second_order,
        double=second_order or not summary.data.scale,
        rate_floor=RATE_FLOOR,
        weights=trained_weights(model) if model.function.parameters <= MAX_WEIGHTS else None,
        check_inputs=x,
        check_outputs=model.predict(x),
    )


def _gains(network: Network) -> list[float]:
    """The spread of z that FitScope starts each hidden layer with."""
    gains = [ACTIVATIONS[layer.activation].gain for layer in network.layers]
    if gains:  # the first layer's also depends on its size, so it is measured
        random = np.random.default_rng(0)
        x = with_ones(random.standard_normal((32, network.inputs)))
        first = network.layers[0]
        z = x @ hidden_layer(first.size, ACTIVATIONS[first.activation], x, random, first=True).T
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


def _inline_data(dataset: Dataset | None) -> list[str]:
    """The lines of a table that has no file: one that was generated or pasted."""
    if dataset is None or dataset.table.path:
        return []
    table = dataset.table
    if not 0 < table.rows * len(table.columns) <= MAX_CELLS:
        return []
    cells = ([spell(v, c.kind, c.labels) for v in c.values.tolist()] for c in table.columns)
    text = csv_text([column.name for column in table.columns], zip(*cells, strict=True))
    return text.removesuffix("\r\n").split("\r\n")


def _typed_loss(text: str) -> str:
    """The formula in PyTorch, rebuilt from its checked tree so that nothing else gets in."""
    tree = Expression(text, "label", "prediction").tree
    if "prediction" not in symbols(tree):
        raise UserError("The loss does not depend on the prediction, so there is nothing to train.")
    return f"({_in_torch(tree)}).mean()"


def _in_torch(node: Node) -> str:
    if not isinstance(node, Call):
        return node if isinstance(node, str) else f"label.new_tensor({node!r})"
    parts = [_in_torch(one) for one in node.arguments]
    if node.name in OPERATORS and len(parts) == 2:
        return f"({f' {node.name} '.replace('^', '**').join(parts)})"
    return f"torch.{FUNCTIONS.get(node.name, node.name)}({', '.join(parts)})"
