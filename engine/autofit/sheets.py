"""Features and labels laid out for the trainer."""

from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from ..arrays import Array, Rows
from ..data.dataset import Dataset
from ..data.encoding import Scaling
from .features import Features
from .problem import Problem, Work

PIECE = 100_000  # cells that stay in the cache while they are worked on


@dataclass(frozen=True, eq=False, kw_only=True)
class Sheet(Dataset):
    """A dataset that is scaled from the start, so that a trainer begins on it without delay."""

    padded: Array  # x, with its column of ones

    def scaled(self, dtype: type = np.float64, *, held: bool = False) -> tuple[Array, Array]:
        return self.padded, self.y


def make_sheet(problem: Problem, features: Features, rows: Rows, dtype: type) -> Work[Sheet]:
    x: Array = np.empty((len(rows), len(features) + 1), dtype)
    y: Array = np.empty((len(rows), problem.outputs), dtype)
    size = 16 + PIECE // (len(features) + problem.outputs)
    for start in range(0, len(rows), size):
        piece = slice(start, start + size)
        x[piece, :-1], x[piece, -1] = features.of(problem, rows[piece]), 1
        y[piece] = problem.y(rows[piece])
        yield
    encoding = replace(
        problem.encoding,
        fill=(0.0,) * len(features),
        input_scaling=Scaling.none(len(features)),
        target_scaling=Scaling.none(problem.outputs),
    )
    settings, every = replace(problem.dataset.settings, scale=True), np.arange(len(rows))
    return Sheet(
        problem.dataset.table, settings, encoding, x[:, :-1], y, every, every[:0], padded=x
    )
