"""The weights as a CSV file with a line for each, in the data's own units."""

from collections.abc import Iterator

from ..models.fitted import FittedModel
from ..models.model import Model, activation_ids
from ..models.network import as_network
from .csv_text import csv_text
from .facts import require_size
from .spreadsheet_text import inert

MAX_PARAMETERS = 1_048_575  # a spreadsheet would drop the lines after these


def write(result: FittedModel) -> str:
    require_size(result.model.function.parameters, MAX_PARAMETERS)
    return csv_text(
        ["layer", "activation", "neuron", "kind", "input", "value"], _lines(result.model)
    )


def _lines(model: Model) -> Iterator[tuple[object, ...]]:
    names = [[inert(name) for name in model.encoding.feature_names]]
    for depth, layer in enumerate(as_network(model.function).layers, 1):
        names.append([f"h{depth}_{i + 1}" for i in range(layer.size)])
    names.append([inert(name) for name in model.encoding.output_names])
    layers = zip(model.weights(), activation_ids(model), strict=True)
    for depth, ((w, b), activation) in enumerate(layers, 1):
        for neuron, row, bias in zip(names[depth], w, b.tolist(), strict=True):
            yield depth, activation, neuron, "bias", None, bias
            for source, weight in zip(names[depth - 1], row.tolist(), strict=True):
                yield depth, activation, neuron, "weight", source, weight
