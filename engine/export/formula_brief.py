"""The function in a few lines of rounded numbers, for reading on screen."""

from collections.abc import Callable, Iterator
from itertools import islice

from ..arrays import Array
from ..models.model import Model
from ..models.network import as_network
from ..text import number
from .equations import signed
from .facts import shifted_weights
from .spellings import identifier

MOST_TERMS, MOST_LINES = 12, 24
Symbol = Callable[[int], str]


def brief_formula(model: Model) -> list[str]:
    """In the data's units, the outputs first. What is left out is marked by an ellipsis."""
    lines = list(islice(_lines(model), MOST_LINES + 1))
    return [*lines[:MOST_LINES], "…"] if len(lines) > MOST_LINES else lines


def _lines(model: Model) -> Iterator[str]:
    encoding, layers = model.encoding, as_network(model.function).layers
    origins, weights = shifted_weights(model)
    names, nested = encoding.feature_names, len(layers) == 1 and model.function.inputs <= 2

    def symbol(depth: int, i: int) -> str:
        if not depth:
            return f"({names[i]} {_signed(-origins[i], 15)})" if origins[i] else names[i]
        return neuron(depth, i) if nested else f"h{depth}_{i + 1}"

    def total(depth: int, i: int) -> str:
        w, b = weights[depth]
        return _sum(w[i], b[i], lambda j: symbol(depth, j))

    def neuron(depth: int, i: int) -> str:
        return f"{identifier(layers[depth - 1].activation)}({total(depth - 1, i)})"

    outputs = [f"z[{name}]" for name in encoding.classes] or [t.title for t in encoding.targets]
    if encoding.classes:
        yield "p = softmax(z)"
    yield from (f"{name} = {total(len(layers), i)}" for i, name in enumerate(outputs))
    for depth in range(0 if nested else len(layers), 0, -1):
        for i in range(layers[depth - 1].size):
            yield f"{symbol(depth, i)} = {neuron(depth, i)}"


def _sum(w: Array, b: float, symbol: Symbol) -> str:
    parts = [_signed(b, first=True)] + [
        f"{_signed(factor)}·{symbol(j)}" for j, factor in enumerate(w[:MOST_TERMS].tolist())
    ]
    return " ".join(parts) + (" + …" if len(w) > MOST_TERMS else "")


def _signed(value: float, digits: int = 4, *, first: bool = False) -> str:
    return signed(value, number(abs(value), digits), first=first).replace("-", "−")
