"""Which inputs matter: forward selection among simple terms and their products."""

import numpy as np

from ..arrays import Array, sample
from .problem import Problem, Work, blocks

MOST_TERMS = 60
ALL_PAIRS = 100  # inputs; with more, a product needs one factor that matters alone
CELLS = 4_000_000


def relevant_inputs(problem: Problem) -> Work[tuple[int, ...]]:
    """The inputs of the terms that explain more than the best of so many would by chance."""
    rows = sample(problem.rows, min(CELLS // (problem.inputs + problem.outputs), 5000))
    terms = yield from _terms(problem, rows)
    ranks, inputs = terms[1], problem.inputs
    singles = terms.reshape(-1, len(rows))
    left = problem.y(rows).astype(np.float32)
    left -= left.mean(axis=0)
    if left.shape[1] > 4:
        left = left @ np.linalg.eigh(left[:500].T @ left[:500])[1][:, -4:]
    unexplained = np.full(len(singles), float(len(rows)))  # each term's square beside the basis
    basis = np.full((1, len(rows)), len(rows) ** -0.5, np.float32)
    chosen: dict[int, None] = {}
    for _ in range(min(MOST_TERMS, len(rows) // 5)):
        gains = np.square(singles @ left).sum(axis=1) / np.maximum(unexplained, 1e-3 * len(rows))
        options = [(singles[gains.argmax()], [gains.argmax() % inputs], len(singles))]
        if factors := list(range(inputs) if inputs <= ALL_PAIRS else chosen)[:ALL_PAIRS]:
            pairs = sum(np.square((ranks[factors] * one) @ ranks.T) for one in left.T)
            i, j = divmod(int(np.argmax(pairs)), inputs)
            options.append((ranks[factors[i]] * ranks[j], [factors[i], j], np.size(pairs)))
        surprise, direction, columns = max(
            ((*_judge(term, basis, left, rivals), columns) for term, columns, rivals in options),
            key=lambda judged: judged[0],
        )
        if surprise < 0:
            break
        chosen |= dict.fromkeys(map(int, columns))
        basis = np.vstack([basis, direction])
        left -= np.outer(direction, direction @ left)
        unexplained -= np.square(singles @ direction)
        yield
    return tuple(sorted(chosen))


def _judge(term: Array, basis: Array, left: Array, rivals: int) -> tuple[float, Array]:
    """By how much a term beats chance, and the direction that it adds to the basis."""
    direction = term - (basis @ term) @ basis
    direction /= max(np.linalg.norm(direction), 1e-2)
    noise = (np.square(left).sum() + 1e-6) / (len(left) - len(basis))
    return float(np.square(direction @ left).sum() / noise - 2 * np.log(rivals) - 2), direction


def _terms(problem: Problem, rows: Array) -> Work[Array]:
    """(4, inputs, rows): each input, then its rank, squared and cubed, all standardised."""
    terms = np.empty((4, problem.inputs, len(rows)), np.float32)
    for columns in blocks(np.arange(problem.inputs), 1 + 100_000 // len(rows)):
        x = problem.x(rows, columns).T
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
