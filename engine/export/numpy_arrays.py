"""The weights as an npz file, which loads without pickle."""

import io
from typing import Any

import numpy as np

from ..models.fitted import FittedModel
from ..models.model import activation_ids
from ..text import tr

USAGE = """\
model = np.load("model.npz")
for i, name in enumerate(model["activations"], 1):
    a = f[name](model[f"W{i}"] @ a + model[f"b{i}"])"""


def pack(result: FittedModel) -> bytes:
    file = io.BytesIO()
    np.savez(file, **_arrays(result))
    return file.getvalue()


def describe(result: FittedModel) -> str:
    listing = (f"{name:<14}{array.shape}" for name, array in _arrays(result).items())
    explanation = tr(
        "The scaling is folded into the weights. Start with the raw inputs as a, and with a "
        "function for each activation in f:"
    )
    return "\n\n".join(["\n".join(listing), explanation, USAGE])


def _arrays(result: FittedModel) -> dict[str, Any]:
    model = result.model
    arrays: dict[str, Any] = {}
    for i, (w, b) in enumerate(model.weights(), 1):
        arrays |= {f"W{i}": w, f"b{i}": b}
    return arrays | {
        "activations": np.array(activation_ids(model)),
        "input_names": np.array(model.encoding.feature_names),
        "output_names": np.array(model.encoding.output_names),
        "fill": np.array(model.encoding.fill),
    }
