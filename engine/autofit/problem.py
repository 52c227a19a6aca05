"""The training rows as the search sees them: standardised, and read a block at a time."""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

import numpy as np
from msgspec.structs import replace

from ..arrays import Array, Rows, sample, softmax, standard_deviation
from ..data.dataset import Dataset
from ..data.encoding import Scaling
from ..models.model import Model
from ..models.network import Network

T = TypeVar("T")
Work: TypeAlias = Generator[None, None, T]  # a long job, which yields every few milliseconds

BLOCK = 1_000_000  # cells that can be gathered in a moment


class Problem:
    """Its own scaling makes the search the same whether or not the dataset is scaled."""

    def __init__(self, dataset: Dataset) -> None:
        self.dataset, self.rows = dataset, dataset.train
        self.inputs, self.outputs = dataset.x.shape[1], dataset.y.shape[1]
        self.classes = dataset.encoding.task == "classification"
        # A series may drift out of the range that it has shown, where ramps and jumps are flat.
        self.drifts = bool(dataset.settings.lags)
        self.negligible = 2e-3 if self.classes else 1e-20  # a loss that leaves nothing to gain
        rows = sample(self.rows, min(rows_in_a_block(self.inputs + self.outputs), 8192))
        x, y = dataset.x[rows], dataset.y[sample(self.rows, BLOCK // self.outputs)]
        flags = (x.min(axis=0) == 0) & (x.max(axis=0) == 1) & (x * (1 - x) == 0).any(axis=0)
        self.encoding = replace(
            dataset.encoding,
            input_scaling=_scaling(x, np.where(flags, 1, standard_deviation(x))),
            target_scaling=Scaling.none(self.outputs)
            if self.classes
            else _scaling(y, standard_deviation(y)),
        )
        self.some_x = self.encoding.input_scaling.apply(x)
        # The outputs of a model that ignores its inputs: the mean, or each class's share.
        self.blind = np.log(y.mean(axis=0).clip(1e-6)) if self.classes else np.zeros(self.outputs)

    def x(self, rows: Rows, columns: Rows) -> Array:
        scaling = self.encoding.input_scaling
        x = self.dataset.x.T[np.ix_(columns, rows)].T
        return (x - np.take(scaling.centre, columns)) / np.take(scaling.spread, columns)

    def y(self, rows: Rows) -> Array:
        return self.encoding.target_scaling.apply(self.dataset.y[rows])

    def losses(self, outputs: Array, y: Array) -> Array:
        """For each row, the squared error or the log loss."""
        if self.classes:
            return -np.log((softmax(outputs) * y).sum(axis=1).clip(1e-6))
        return np.square(np.nan_to_num(outputs - y, nan=1e30).clip(-1e30, 1e30)).mean(axis=1)

    def disagreement(self, outputs: Array, wanted: Array) -> float:
        """The loss that is added by answering with `outputs` where `wanted` is right."""
        if not self.classes:
            return float(self.losses(outputs, wanted).mean())
        p, q = softmax(wanted).clip(1e-6), softmax(outputs).clip(1e-6)
        return float((p * np.log(p / q)).sum(axis=1).mean())

    def model(self, network: Network, theta: Array) -> Model:
        """A network over standardised data, as a model with the dataset's own encoding."""
        raw = Model(network, theta, self.encoding).raw_theta()
        return Model.from_raw(network, raw, self.dataset.encoding)


def rows_in_a_block(width: int) -> int:
    return min(max(BLOCK // width, 64), 2**16)


def blocks(rows: Rows, size: int) -> list[Rows]:
    """The rows in nearly equal parts of at most this size."""
    return np.array_split(rows, -(-len(rows) // size))


def _scaling(values: Array, sizes: Array) -> Scaling:
    return Scaling(tuple(values.mean(axis=0).tolist()), tuple(sizes.tolist()))
