"""What the formula in text and the one in LaTeX have in common."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..arrays import Array
from ..models.model import Model
from ..text import UserError, number, tr
from .facts import Feature, training_range


def require_terms(model: Model, limit: int) -> None:
    count = int(np.count_nonzero(model.theta))
    if count > limit:
        raise UserError(
            "The formula would have {count:,} terms, and the limit is {limit:,}. "
            "Export the model as Python, C or ONNX instead.",
            count=count,
            limit=limit,
        )


def terms(weights: Array, bias: float, symbols: Sequence[str]) -> Iterator[tuple[float, str]]:
    """A neuron's sum as factors and their symbols, the bias first, without the weights of zero."""
    yield float(bias), ""
    yield from ((float(weights[j]), symbols[j]) for j in np.flatnonzero(weights).tolist())


def signed(factor: float, text: str, *, first: bool) -> str:
    """The text of a term's size, behind its sign."""
    if first:
        return "-" + text if factor < 0 else text
    return f"{'-' if factor < 0 else '+'} {text}"


def account_of(feature: Feature) -> str:
    """What to put in for an input."""
    variable = feature.variable
    if variable.categories:
        parts = [tr("1 if so, else 0")]
    else:
        parts = [tr("seconds since 1970") if variable.kind == "date" else variable.unit]
        parts.append(tr("trained on {range}", range=training_range(variable)))
    parts.append(tr("if missing, use {value}", value=feature.fill))
    parts += [tr("{code:.15g} means missing", code=code) for code in feature.missing_codes]
    return "; ".join(filter(None, parts))


def accounts_of_outputs(model: Model, margins: tuple[float, ...]) -> list[tuple[str, str]]:
    """Each output's name, and how to read it."""
    encoding = model.encoding
    if encoding.classes:
        return [(label, tr("the probability of this class")) for label in encoding.classes]
    within = [tr("nine labels in ten are within ±{margin}", margin=number(one)) for one in margins]
    return [
        (target.title, "; ".join(filter(None, [target.unit, *within[i : i + 1]])))
        for i, target in enumerate(encoding.targets)
    ]
