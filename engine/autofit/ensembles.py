"""Networks of one shape that read the same inputs, and the ordinary model that averages them.

They read some of a dataset's inputs, as they are or cut into ramps. A *ramp* rises between two
quantiles of an input, and lets a network follow steps, thresholds and skewed inputs about as easily
as a tree does. It is a hard sigmoid, so in the finished model the ramps are the first layer.
"""

import dataclasses
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from msgspec.structs import replace

from ..arrays import Array, Rows, flatten
from ..data.dataset import Dataset
from ..data.encoding import Scaling
from ..models.model import Model
from ..models.network import Layer, Network
from ..training.multistart import Steps
from .constants import TAIL

BLOCK = 200_000  # cells that stay in the cache while they are worked on


@dataclass(frozen=True, eq=False)
class InputLayer:
    dataset: Dataset
    column: Rows  # the input behind each value that the networks read
    ramps: Array | None = None  # (4, values): where each starts and ends, its centre and its spread

    @classmethod
    def of(cls, dataset: Dataset, rows: Rows, columns: tuple[int, ...], ramps: int = 0) -> Self:
        """Each input as it is, or as up to so many ramps."""
        if not ramps:
            return cls(dataset, np.array(columns))
        x = dataset.scale(rows)[0]
        parts = [_ramps(i, x[:, i], ramps) for i in columns]
        column, *knots = map(np.concatenate, zip(*parts, strict=True))
        return cls(dataset, column, np.array(knots))

    def __len__(self) -> int:
        return len(self.column)

    def apply(self, features: Array, rows: Rows, dtype: type = np.float32) -> Steps[Array]:
        """For these rows of the features: (rows, values + 1), with a last column of ones."""
        x: Array = np.ones((len(rows), len(self) + 1), dtype)
        size = 16 + BLOCK // max(len(self), features.shape[1])
        for start in range(0, len(rows), size):
            block = self.dataset.encoding.transform(features[rows[start : start + size]])
            block = block[:, self.column]
            if self.ramps is not None:
                low, high, centre, spread = self.ramps
                block = (block.clip(low, high) - centre) / spread
            x[start : start + size, :-1] = block.clip(-1e30, 1e30)
            yield
        return x

    def as_dataset(self, x: Array, y: Array, weights: Array | None = None) -> Dataset:
        """For a `Trainer`. x is from `apply`, and y is in the data's units."""
        own, every = self.dataset, np.arange(len(x))
        plain = {"indicators": (), "terms": (), "dropped": ()}
        encoding = replace(own.encoding, input_scaling=Scaling.none(len(self)), **plain)
        return Dataset(
            own.table, own.settings, encoding, x[:, :-1], y, every, every[:0], (), weights
        )

    def model(self, network: Network, theta: Array) -> Model:
        """One ordinary network for this layer and a network that reads it."""
        encoding = self.dataset.encoding
        first, *later = network.matrices(theta.astype(float))
        if self.ramps is None:
            wide = np.zeros((len(first), encoding.width + 1))
            wide[:, [*self.column, -1]] = first
            return Model(network.adapted_to(encoding), flatten([wide, *later]), encoding)
        # Each neuron of the new layer is a sum of inputs that passes a ramp from `low` to `high`.
        low, high, centre, spread = self.ramps
        w, sums = first[:, :-1] / spread, np.zeros((len(self), encoding.width))
        sums[np.arange(len(self)), self.column] = 1
        bias = first[:, -1] - w @ centre
        if (labels := self.labels).sum() > len(w):  # one sum for each neuron carries them all
            carried = w[:, labels]
            reach = 2 * len(encoding.inputs) * np.abs(carried).max(axis=1) + 1e-9
            sums = np.vstack([sums[~labels], carried @ sums[labels]])
            low, high = np.append(low[~labels], -reach), np.append(high[~labels], reach)
            w = np.hstack([w[:, ~labels], np.eye(len(w))])
        # The hard sigmoid rises from 0 to 1 as z goes from −3 to 3.
        ramps = np.column_stack([6 * sums, -3 * (high + low)]) / (high - low)[:, None]
        first = np.column_stack([w * (high - low), bias + w @ low])
        layers = Layer(len(ramps), "hard-sigmoid"), *network.layers
        return Model(Network.of(layers, encoding), flatten([ramps, first, *later]), encoding)

    def parameters(self, layers: tuple[Layer, ...]) -> int:
        """Of the `model` with these hidden layers."""
        if self.ramps is not None:
            size = len(self) - max(int(self.labels.sum()) - layers[0].size, 0)
            layers = Layer(size, "hard-sigmoid"), *layers
        return Network.of(layers, self.dataset.encoding).parameters

    @cached_property
    def labels(self) -> Array:
        """Which values are a category's 0 or 1."""
        encoding = self.dataset.encoding
        features = np.flatnonzero(
            [one.categories != () for one in encoding.inputs for _ in range(one.width)]
        )
        return np.isin(self.column, np.flatnonzero(np.isin(encoding.kept, features)))


def _ramps(column: int, x: Array, count: int) -> tuple[Array, ...]:
    """Of one input, with a variance of 1 in all. Each tail has a ramp of its own, or a few far
    values would squeeze the others at that end together, and take on their slope."""
    tails = [TAIL, 1 - TAIL] * (count > 4)
    shares = np.append(np.linspace(0, 1, count + 1 - len(tails)), tails)
    knots = np.unique(np.quantile(x, shares, method="nearest"))
    knots = knots if len(knots) > 1 else knots + np.arange(2)
    low, high = knots[:-1], knots[1:]
    risen = x[:: 1 + len(x) // 1024, None].clip(low, high)
    size = np.sqrt((risen / (high - low)).var(axis=0).sum())
    return np.full(len(low), column), low, high, risen.mean(axis=0), (high - low) * max(size, 0.5)


@dataclass(frozen=True, eq=False)
class Ensemble:
    inputs: InputLayer
    network: Network
    thetas: Array  # (members, parameters)

    def calibrated(self, factor: float, shift: float) -> "Ensemble":
        thetas = self.thetas.copy()
        last = self.network.matrices(thetas)[-1]
        last *= factor
        last[..., -1] += shift
        return dataclasses.replace(self, thetas=thetas)

    @property
    def parameters(self) -> int:
        """Of one member's model."""
        return self.inputs.parameters(self.network.layers)

    def model(self) -> Model:
        """The first member."""
        return self.inputs.model(self.network, self.thetas[0])

    def outputs(self, features: Array) -> Steps[Array]:
        """(members, rows, outputs), on their dataset's scale."""
        parts, passes = [], {}
        for rows in np.array_split(np.arange(len(features)), 1 + len(features) // 512):
            x = yield from self.inputs.apply(features, rows, self.thetas.dtype.type)
            if len(x) not in passes:
                passes[len(x)] = self.network.bind(self.thetas, len(x))
            parts.append(passes[len(x)].forward(x).mT.copy())
        return np.concatenate(parts, axis=1)

    def merged(self, members: int) -> "Ensemble":
        """One member: the first so many side by side, each neuron hearing only its own member's."""
        layers = tuple(Layer(members * one.size, one.activation) for one in self.network.layers)
        network = replace(self.network, layers=layers)
        theta = np.zeros(network.parameters)
        stacks = self.network.matrices(self.thetas[:members])
        for depth, (matrix, stack) in enumerate(zip(network.matrices(theta), stacks, strict=True)):
            _, rows, columns = stack[..., :-1].shape
            last = depth == len(network.layers)
            for i, own in enumerate(stack / members if last else stack):
                neurons = matrix if last else matrix[i * rows : (i + 1) * rows]
                start = i * columns if depth else 0
                neurons[:, start : start + columns] += own[:, :-1]
                neurons[:, -1] += own[:, -1]
        return Ensemble(self.inputs, network, theta[None])
