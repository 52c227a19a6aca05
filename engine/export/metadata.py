"""What the formats state about a model beside its graph: its inputs, ranges and check values."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..data.encoding import Encoding, Variable, placed
from ..data.table import spell
from ..limits import require_memory
from ..models.fitted import FittedModel
from ..models.graph import Dense, Graph, round_to
from ..models.model import Model
from ..text import Message, UserError, number, tr


@dataclass(frozen=True)
class Feature:
    """One of the numbers that an exported model is given."""

    name: str
    variable: Variable
    low: float
    high: float
    fill: float
    missing_codes: tuple[float, ...]


def features_of(encoding: Encoding) -> list[Feature]:
    fill, features = iter(encoding.fill), []
    for one in encoding.inputs:
        low, high = (0.0, 1.0) if one.categories else (one.low, one.high)
        codes = () if one.categories else one.missing_codes
        features += [Feature(name, one, low, high, next(fill), codes) for name in one.feature_names]
    return features


def kind_of(graph: Graph) -> str:
    """For a comment in code: "3-8-1 neural network", or "formula"."""
    shapes = [one.weights.shape for one in graph.operations if isinstance(one, Dense)]
    if not shapes:
        return "formula"
    return "-".join(map(str, [shapes[0][1], *(size for size, _ in shapes)])) + " neural network"


def trial_points(encoding: Encoding, count: int) -> Array:
    """Made-up inputs all over the training ranges, and over each decade of a wide one."""
    random = np.random.default_rng(0)
    x = np.empty((count, encoding.features))
    for one, place in placed(encoding.inputs):
        share = random.random(count)
        if one.categories:
            values = np.floor(share * one.width)
        else:
            values = one.low + (one.high - one.low) * share
            if 0 < 100 * one.low < one.high:
                values[::2] = one.low ** (1 - share[::2]) * one.high ** share[::2]
        x[:, place] = one.spread_out(values)
    return x


def check_points(model: Model, count: int = 3) -> tuple[Array, Array]:
    """Round, made-up inputs inside the training ranges, and what the model predicts for them."""
    for tries in (count, 100 * count):  # a formula may be undefined in a part of the ranges
        x = _round_points(model.encoding, tries)
        y = model.predict(x)
        if len(defined := np.flatnonzero(np.isfinite(y).all(axis=1))[:count]) == count:
            return x[defined], y[defined]
    x = np.tile(model.encoding.fill, (count, 1))
    if not np.isfinite(y := model.predict(x)).all():
        raise UserError("The model is undefined for typical inputs, so it cannot be exported.")
    return x, y


def _round_points(encoding: Encoding, count: int) -> Array:
    random = np.random.default_rng(0)
    x = np.empty((count, encoding.features))
    for one, place in placed(encoding.inputs):
        if one.categories:
            values = random.integers(one.width, size=count).astype(float)
        else:
            extent = one.high - one.low
            drawn = (one.low + extent * random.uniform(0.25, 0.75, count)).tolist()
            values = np.array([round_to(value, extent / 20) for value in drawn])
            values[np.isin(values, one.missing_codes)] = one.low
        x[:, place] = one.spread_out(values)
    return x


def output_extents(encoding: Encoding) -> Array:
    """The size against which an error in each output is to be judged."""
    if encoding.classes:
        return np.ones(encoding.outputs)
    return np.array([target.high - target.low for target in encoding.targets])


def tolerance(encoding: Encoding, y: Array) -> float:
    """How far another program's double precision may be from the predictions y."""
    return float(np.max(1e-9 * output_extents(encoding) + 1e-15 * np.abs(y)))


def typical_margins(result: FittedModel) -> list[str]:
    """For each target, how far the 90% interval reaches at typical inputs: "±2", or "-1 +3"."""
    x = np.array([result.model.encoding.fill])
    if (bounds := result.bounds(x)) is None:
        return []
    below, above = (map(number, np.abs(end - result.predict(x))[0]) for end in bounds)
    return [
        f"±{up}" if up == down else f"-{down} +{up}" for down, up in zip(below, above, strict=True)
    ]


def training_range(variable: Variable) -> str:
    """What the training rows held, in words."""
    if variable.categories:
        return ", ".join(variable.categories)
    low, high, kind = variable.low, variable.high, variable.kind
    if kind == "number":
        step = (high - low) / 1e5
        low, high = round_to(low, step), round_to(high, step)
    return tr("{low} to {high}", low=spell(low, kind), high=spell(high, kind))


def stepping(encoding: Encoding) -> str:
    """How to forecast with a series' model. Empty for any other."""
    if not encoding.lags:
        return ""
    return tr(
        "An input that ends in [t-2] is the value two steps earlier. To forecast, move each input "
        "one step back, put the prediction into [t-1], and predict again. Any interval holds for "
        "the first step only."
    )


def with_unit(variable: Variable) -> str:
    return f"{variable.title} ({variable.unit})" if variable.unit else variable.title


def require_size(count: int, limit: int, bytes_each: int = 100) -> None:
    if count > limit:
        raise UserError(
            "This model has {count:,} parameters, and this format is of use up to {limit:,}. "
            "Export it as ONNX or as NumPy arrays instead.",
            count=count,
            limit=limit,
        )
    require_memory(bytes_each * count, Message("Writing this model"))
