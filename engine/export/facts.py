"""What the formats tell about a model, worked out in one place."""

import math
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from ..arrays import Array
from ..data.encoding import Encoding, Scaling, Variable, places
from ..data.table import spell
from ..models.model import Model
from ..models.network import as_network
from ..text import UserError, tr

FAR = 1000  # an input is far from zero if its centre is so many spreads away


@dataclass(frozen=True)
class Feature:
    """One of the numbers that go into the network."""

    name: str
    variable: Variable
    low: float
    high: float
    fill: float
    centre: float
    spread: float
    missing_codes: tuple[float, ...]


def features_of(encoding: Encoding) -> list[Feature]:
    scaling = encoding.input_scaling
    numbers = zip(encoding.fill, scaling.centre, scaling.spread, strict=True)
    features = []
    for one in encoding.inputs:
        low, high = (0.0, 1.0) if one.categories else (one.low, one.high)
        codes = () if one.categories else one.missing_codes
        features += [Feature(n, one, low, high, *next(numbers), codes) for n in one.feature_names]
    return features


def trained_weights(model: Model) -> list[tuple[Array, Array]]:
    """Each layer's W and b between scaled inputs and scaled targets."""
    return [
        (m[:, :-1], m[:, -1])
        for m in as_network(model.function).matrices(model.theta.astype(float))
    ]


def shifted_weights(model: Model) -> tuple[Array, list[tuple[Array, Array]]]:
    """An origin to subtract from each input, and the weights in the data's units after that.

    The origin is 0, except for an input so far from zero that its bias would swallow its digits.
    """
    scaling = model.encoding.input_scaling
    pairs = zip(scaling.centre, scaling.spread, strict=True)
    origins = np.array([_rounded(c, s) if abs(c) > FAR * s else 0.0 for c, s in pairs])
    shifted = Scaling(tuple(scaling.centre - origins), scaling.spread)
    encoding = replace(model.encoding, input_scaling=shifted)
    return origins, Model(model.function, model.theta, encoding).weights()


def check_points(encoding: Encoding, count: int = 3) -> Array:
    """Made-up inputs inside the training ranges, shaped (count, features)."""
    random = np.random.default_rng(0)
    x = np.empty((count, len(encoding.fill)))
    for one, place in zip(encoding.inputs, places(encoding.inputs), strict=True):
        if one.categories:
            values = random.integers(one.width, size=count).astype(float)
        else:
            extent = one.high - one.low
            drawn = (one.low + extent * random.uniform(0.25, 0.75, count)).tolist()
            values = np.array([_rounded(value, extent / 20) for value in drawn])
        x[:, place] = one.spread_out(values)
    return x


def output_extents(encoding: Encoding) -> Array:
    """The size against which an error in each output is to be judged."""
    if encoding.classes:
        return np.ones(encoding.outputs)
    return np.array([target.high - target.low for target in encoding.targets])


def training_range(variable: Variable) -> str:
    """What the training rows held, in words."""
    if variable.categories:
        return ", ".join(variable.categories)
    low, high, kind = variable.low, variable.high, variable.kind
    if kind == "number":
        step = (high - low) / 1e5
        low, high = _rounded(low, step), _rounded(high, step)
    return tr("{low} to {high}", low=spell(low, kind), high=spell(high, kind))


def with_unit(variable: Variable) -> str:
    return f"{variable.title} ({variable.unit})" if variable.unit else variable.title


def require_size(count: int, limit: int) -> None:
    if count > limit:
        raise UserError(
            "This model has {count:,} parameters, and this format is of use up to {limit:,}. "
            "Export it as ONNX or as NumPy arrays instead.",
            count=count,
            limit=limit,
        )


def _rounded(value: float, step: float) -> float:
    """To a power of ten that is no larger than the step."""
    return round(value, -math.floor(math.log10(step))) if step else value
