"""Looking for what training alone finds badly: the few inputs that matter, and frequencies.

x and y are scaled, and x has no column of ones.
"""

from collections.abc import Sequence

import numpy as np

from ..arrays import Array, flatten, with_ones
from ..models.linear import least_squares
from ..training.multistart import Steps
from .constants import (
    ALL_PAIRS,
    MOST_CYCLES,
    MOST_TERMS,
    MOST_WAVES,
    OVERSAMPLING,
    SLOW_CYCLES,
)

# Inputs that matter: forward selection among simple terms and their products


def relevant_inputs(x: Array, y: Array) -> Steps[tuple[int, ...]]:
    """The inputs of the terms that explain more than the best of so many would by chance."""
    terms = yield from _terms(x)
    ranks, (rows, inputs) = terms[1], x.shape
    singles = terms.reshape(-1, rows)
    left = y.astype(np.float32)
    left -= left.mean(axis=0)
    if left.shape[1] > 4:
        left = left @ np.linalg.eigh(left[:500].T @ left[:500])[1][:, -4:]
    unexplained = np.full(len(singles), float(rows))  # each term's square beside the basis
    basis = np.full((1, rows), rows**-0.5, np.float32)
    chosen: dict[int, None] = {}
    for _ in range(min(MOST_TERMS, rows // 5)):
        gains = np.square(singles @ left).sum(axis=1) / np.maximum(unexplained, 1e-3 * rows)
        options = [(singles[gains.argmax()], [gains.argmax() % inputs], len(singles))]
        if factors := list(range(inputs) if inputs <= ALL_PAIRS else chosen)[:ALL_PAIRS]:
            pairs = sum(np.square((ranks[factors] * one) @ ranks.T) for one in left.T)
            i, j = divmod(int(np.argmax(pairs)), inputs)
            options.append((ranks[factors[i]] * ranks[j], [factors[i], j], np.size(pairs)))
        surprise, direction, columns = max(
            ((*_surprise(term, basis, left, rivals), columns) for term, columns, rivals in options),
            key=lambda option: option[0],
        )
        if surprise < 0:
            break
        chosen |= dict.fromkeys(map(int, columns))
        basis = np.vstack([basis, direction])
        left -= np.outer(direction, direction @ left)
        unexplained -= np.square(singles @ direction)
        yield
    return tuple(sorted(chosen))


def by_worth(x: Array, y: Array, places: Sequence[slice], features: float) -> list[int]:
    """The variables, each adding most to a linear model of those before it. That is worked out
    until they have so many features, and the rest follow as they then stand."""
    products, unexplained = x.T @ y, np.square(x).sum(axis=0)
    factors, starts = np.empty((0, x.shape[1])), [place.start for place in places]
    order: list[int] = []
    while True:
        gains = np.square(products).sum(axis=1) / (unexplained.clip(0) + 0.02 * len(x))
        rest = [int(i) for i in np.argsort(-np.add.reduceat(gains, starts)) if i not in order]
        if not rest or len(factors) >= min(features, MOST_TERMS):
            return order + rest
        order.append(rest[0])
        for j in range(x.shape[1])[places[rest[0]]][:MOST_TERMS]:  # a step of Cholesky's method
            length = np.sqrt(max(unexplained[j], 1e-6 * len(x)))
            factor = (x[:, j] @ x - factors[:, j] @ factors) / length
            products -= np.outer(factor, products[j] / length)
            factors, unexplained = np.vstack([factors, factor]), unexplained - factor**2


def _surprise(term: Array, basis: Array, left: Array, rivals: int) -> tuple[float, Array]:
    """By how much a term beats chance, and the direction that it adds to the basis."""
    direction = term - (basis @ term) @ basis
    direction /= max(np.linalg.norm(direction), 1e-2)
    noise = (np.square(left).sum() + 1e-6) / (len(left) - len(basis))
    return float(np.square(direction @ left).sum() / noise - 2 * np.log(rivals) - 2), direction


def _terms(inputs: Array) -> Steps[Array]:
    """(4, inputs, rows): each input, then its rank, squared and cubed, all standardised."""
    terms = np.empty((4, *inputs.T.shape), np.float32)
    for columns in np.array_split(np.arange(inputs.shape[1]), 1 + inputs.size // 100_000):
        x = inputs.T[columns]
        u = np.array([_ranks(one) for one in x])
        for power, term in enumerate((x, u, u * u, u * (u * u - 0.6))):
            term = term - term.mean(axis=1, keepdims=True)
            terms[power, columns] = term / np.maximum(term.std(axis=1, keepdims=True), 1e-9)
        yield
    return terms


def _ranks(values: Array) -> Array:
    """From −1 to 1, and the same for equal values."""
    _, place, counts = np.unique(values, return_inverse=True, return_counts=True)
    return ((2 * counts.cumsum() - counts) / len(values) - 1)[place]


# Frequencies: training cannot reach one that it starts far from


def find_waves(x: Array, y: Array) -> Steps[Array]:
    """The first layer's weights (waves, inputs): the trend's, then those that stand out."""
    extent = np.maximum(np.ptp(x, axis=0), 1e-9)
    found = np.vstack([np.diag(2 * np.pi * cycles / extent) for cycles in SLOW_CYCLES])
    frequencies, tables = [], []
    for column, direction in zip(x.T, np.diag(2 * np.pi / extent), strict=True):
        # Four points to a cycle: a faster wave would swing unseen between them.
        most = min(len(np.unique(column)) / 4, MOST_CYCLES)
        frequencies.append(np.outer(np.arange(1.5, most, 1 / OVERSAMPLING), direction))
        angle = (frequencies[-1] @ x.T).astype(np.float32)
        tables.append(np.stack([np.sin(angle), np.cos(angle)]))
        yield
    w = np.vstack(frequencies)
    for _ in range(min(MOST_WAVES, len(x) // 15) if len(w) else 0):
        left = _fit(found, x, y)[1]
        power = np.concatenate([np.square(t @ left.astype("f")).sum(axis=(0, 2)) for t in tables])
        more = np.vstack([found, w[power.argmax()]])
        ratio = np.square(_fit(more, x, y)[1]).sum() / max(np.square(left).sum(), 1e-300)
        if ratio > np.exp(-2 * (np.log(len(w)) + 3) / len(x)):  # chance alone does as well
            break
        found = more
        yield
    return found


def is_periodic(w: Array) -> bool:
    """Whether any wave, over standardised inputs, is too quick to be a mere bend."""
    return bool(np.abs(w[len(SLOW_CYCLES) * w.shape[1] :]).max(initial=0) > 5)


def theta_of_waves(w: Array, x: Array, y: Array) -> Array:
    """θ for a layer of sines with these weights, with the phases and heights that fit best."""
    sine, cosine = np.split(_fit(w, x, y)[0][:-1], 2)
    strongest = np.arange(len(w)), np.hypot(sine, cosine).argmax(axis=1)
    phase = np.arctan2(cosine[strongest], sine[strongest])
    heights = _ridge(with_ones(np.sin(x @ w.T + phase)), y)
    return flatten([np.column_stack([w, phase]), heights.T])


def _fit(w: Array, x: Array, y: Array) -> tuple[Array, Array]:
    """The heights of the sines, the cosines and a constant, and what they leave unexplained."""
    basis = with_ones(np.hstack([np.sin(x @ w.T), np.cos(x @ w.T)]))
    heights = _ridge(basis, y)
    return heights, y - basis @ heights


def _ridge(basis: Array, y: Array) -> Array:
    return least_squares(basis[:, :-1], y, 1e-4 * len(y)).T
