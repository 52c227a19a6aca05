"""What every format tells about a model, worked out once."""

from ..model import Model


def output_names(model: Model) -> list[str]:
    """The targets, or the classes."""
    return list(model.encoding.classes) or [target.title for target in model.encoding.targets]


def activation_ids(model: Model) -> list[str]:
    """One for each layer, the output layer included."""
    last = "softmax" if model.encoding.task == "classification" else "identity"
    return [*(layer.activation for layer in model.network.layers), last]
