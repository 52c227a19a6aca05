"""A network and training settings that suit a dataset, for when the user has not chosen."""

import math

from ..data.dataset import Dataset
from ..models.network import Layer, Network
from ..settings import TrainingSettings


def suggest_network(dataset: Dataset) -> Network:
    return Network.of(_suggest_layers(dataset), dataset.encoding)


def _suggest_layers(dataset: Dataset) -> tuple[Layer, ...]:
    inputs, rows = dataset.x.shape[1], len(dataset.train)
    if rows < 20:
        return (Layer(3, "tanh"),)
    if inputs == 1:
        return (Layer(10, "tanh"),)
    if inputs == 2:
        return Layer(12, "tanh"), Layer(8, "tanh")
    if rows < 200:
        return (Layer(10, "tanh"),)
    return Layer(32, "relu"), Layer(16, "relu")


def suggest_training(dataset: Dataset, batch_size: int | None = None) -> TrainingSettings:
    rows, inputs = len(dataset.train), dataset.x.shape[1]
    if batch_size is None:
        batch_size = 32 if rows < 10_000 else 128 if rows < 100_000 else 256
    per_epoch = math.ceil(rows / (batch_size or rows))
    return TrainingSettings(
        loss="cross-entropy" if dataset.encoding.task == "classification" else "mse",
        learning_rate=0.005 if inputs < 30 else 0.002,
        batch_size=batch_size,
        epochs=_round(min(max(30_000 / per_epoch, 20), 2000)),
        patience=_round(min(max(3000 / per_epoch, 5), 200)),
    )


def _round(count: float) -> int:
    return int(float(f"{count:.1g}"))
