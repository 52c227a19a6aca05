"""The linear model with the least squared error, to the last digits that the data allows."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Array
from ..data.dataset import Dataset, sample
from ..network.network import with_ones
from ..network.start import spread

RANK_CUT = 1e-13  # a direction this much weaker than the strongest is only rounding error
REFINEMENTS = 3


def least_squares(dataset: Dataset, ridge: float) -> Array:
    """θ that minimises Σ error² + ridge·Σ weight² on the scaled training rows.

    Forming XᵀX would lose twice the digits that X does, so X is reduced to a triangle R by QR,
    block by block. What R still loses is won back from errors taken in extended precision.
    """
    some = dataset.scale(sample(dataset.train, 4096))[0][:, :-1]
    centre, size = some.mean(axis=0), spread(some)
    penalty = np.append(ridge / size**2, 0)
    r = np.diag(np.sqrt(penalty))
    for x, _ in _blocks(dataset, centre, size, np.float64):
        r = np.asarray(np.linalg.qr(np.vstack([r, x]), "r"))
    _, s, v = np.linalg.svd(r)
    kept = s > RANK_CUT * s[0]
    root = v[kept].T / s[kept]  # root·rootᵀ = (XᵀX)⁻¹

    # Extended precision is slow, and adds nothing where the columns are well apart.
    delicate = s[kept][-1] < 1e-3 * s[0] or len(dataset.train) * len(r) < 10**5
    precision = np.longdouble if delicate else np.float64
    w = np.zeros((len(r), dataset.y.shape[1]), precision)
    for _ in range(1 + (REFINEMENTS if delicate else 0)):
        pull = sum(x.T @ (y - x @ w) for x, y in _blocks(dataset, centre, size, precision))
        w += root @ (root.T @ (pull - penalty[:, None] * w))
    w[:-1] /= size[:, None]
    w[-1] -= centre @ w[:-1]
    return w.T.astype(np.float64).ravel()


def _blocks(
    dataset: Dataset, centre: Array, size: Array, dtype: type
) -> Iterator[tuple[Array, Array]]:
    """The training rows, scaled at this precision, and with inputs standardised besides."""
    encoding = dataset.encoding
    for start in range(0, len(dataset.train), 4096):
        rows = dataset.train[start : start + 4096]
        x = encoding.input_scaling.apply(dataset.x[rows].astype(dtype))
        y = encoding.target_scaling.apply(dataset.y[rows].astype(dtype))
        yield with_ones((x - centre) / size, dtype), y
