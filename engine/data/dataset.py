"""A table made ready for training: encoded, split, and scaled from the training rows alone."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..arrays import Array, Rows
from ..settings import DataSettings
from ..text import Message
from .encoding import Encoding
from .table import Table


@dataclass(frozen=True, eq=False)
class Dataset:
    """x and y have a row for every row of the table; `train` and `held` say which are used."""

    table: Table
    settings: DataSettings
    encoding: Encoding
    x: Array  # (rows, features) in the data's units, with missing values filled
    y: Array  # (rows, outputs) in the data's units; a class is one-hot
    train: Rows
    held: Rows
    notes: tuple[Message, ...] = ()
    _scaled: dict[tuple[bool, type], tuple[Array, Array]] = field(default_factory=dict, init=False)

    def scaled(self, dtype: type = np.float64, *, held: bool = False) -> tuple[Array, Array]:
        """All the training or held-out rows as the network sees them."""
        if (held, dtype) not in self._scaled:
            self._scaled[held, dtype] = self.scale(self.held if held else self.train, dtype)
        return self._scaled[held, dtype]

    def scale(self, rows: Rows, dtype: type = np.float64) -> tuple[Array, Array]:
        """x with a last column of ones, and y. Scaled in float64, and only then narrowed."""
        x: Array = np.ones((len(rows), self.x.shape[1] + 1), dtype)
        for start in range(0, len(rows), 2**14):
            block = slice(start, start + 2**14)
            x[block, :-1] = self.encoding.input_scaling.apply(self.x[rows[block]]).clip(-1e30, 1e30)
        y = self.encoding.target_scaling.apply(self.y[rows]).clip(-1e30, 1e30)
        return x, np.ascontiguousarray(y, dtype)

    @cached_property
    def used(self) -> Rows:
        return np.sort(np.concatenate([self.train, self.held]))

    @cached_property
    def key(self) -> str:
        """The same for two datasets exactly when their scores can be compared."""
        rows = self.held if len(self.held) else self.train
        return hashlib.sha256(rows.tobytes() + self.y[rows].tobytes()).hexdigest()[:12]


def sample(rows: Rows, limit: int) -> Rows:
    """At most `limit` of the rows, the same ones every time, in their order."""
    if len(rows) <= limit:
        return rows
    chosen = np.random.default_rng(0).choice(len(rows), limit, replace=False, shuffle=False)
    return rows[np.sort(chosen)]
