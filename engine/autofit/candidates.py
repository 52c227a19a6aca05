"""The table of candidates: where each family starts, and how its best one is varied."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias

from ..data.dataset import Dataset
from ..models.network import Layer, Network
from ..text import Message
from ..training.levenberg_marquardt import first_penalty
from .constants import LONG_TABLE, MOST_LABELS, MOST_RAMPS, RAMP_LAYER, SOLVABLE
from .problem import Problem

Family: TypeAlias = Literal["line", "ridge", "smooth", "waves", "plain", "ramps"]
Change: TypeAlias = tuple[str, dict[str, Any]]  # its name, and the fields that it sets

ACTIVATION = {"smooth": "tanh", "waves": "sine", "plain": "gelu", "ramps": "relu"}


@dataclass(frozen=True)
class Candidate:
    family: Family
    dataset: Dataset
    columns: tuple[int, ...] | None = None  # the inputs that it reads, if not all
    widths: tuple[int, ...] = ()
    penalty: float = 0.0  # the weight decay, or where Bayesian regularisation starts
    updates: int = 1
    dropout: float = 0.0
    ramps: int = 0  # to an input
    activation: str = ""  # if not the family's
    change: str = field(default="", compare=False)  # the one that made it

    @property
    def solved(self) -> bool:
        """By Levenberg-Marquardt. The others are trained by AdamW."""
        return self.family in ("line", "smooth", "waves")

    @property
    def layers(self) -> tuple[Layer, ...]:
        return tuple(
            Layer(width, self.activation or ACTIVATION[self.family]) for width in self.widths
        )

    @property
    def inputs(self) -> tuple[int, ...]:
        return self.columns or tuple(range(self.dataset.encoding.width))

    @property
    def network(self) -> Network:
        """Near enough for reckoning: some ramps may turn out to be the same."""
        inputs = len(self.inputs) + _numbers(self) * max(self.ramps - 1, 0)
        return Network(inputs, self.layers, self.dataset.encoding.outputs)

    @property
    def name(self) -> Message:
        if not self.widths:
            return Message("Linear model") if self.solved else Message("Linear model with decay")
        if self.ramps:
            return Message("{network} over ramps", network=self.network.title)
        return Message("{network}", network=self.network.title)


def linear(problem: Problem) -> Candidate:
    line = Candidate("line", problem.dataset)
    return (
        line
        if is_feasible(problem, line)
        else replace(line, family="ridge", penalty=0.05, updates=500)
    )


def first_networks(
    problem: Problem, relevant: tuple[int, ...] | None, datasets: list[Dataset]
) -> list[Candidate]:
    """The likeliest first. The datasets begin with the problem's own."""
    rows, own = len(problem.rows), problem.dataset
    scale = own.encoding.target_scaling
    other = [one for one in datasets if one.encoding.target_scaling == scale][-1]
    long = rows > LONG_TABLE
    plain = Candidate("plain", own, None, (64, 64), 0.05, 400 if rows < 150 else 900, 0.15)
    count = max(min(24 if long else 14, MOST_RAMPS // _numbers(plain)), 1)
    ramps, plain = replace(plain, family="ramps", ramps=count), replace(plain, dataset=other)
    free = replace(plain, widths=(48, 48), dropout=0.0, updates=1500)
    finer = replace(ramps, ramps=3 * count, updates=2 * ramps.updates if long else ramps.updates)
    smooth = _smooth(problem, own, None)
    if len(ramps.inputs) <= 2:
        return [*smooth, *_smooth(problem, datasets[-1], None)[:2], ramps, free]
    few = [one for one in _smooth(problem, own, relevant)[-2:] if is_feasible(problem, one)]
    few = (few or [replace(ramps, columns=relevant, ramps=14)]) if relevant else []
    ridge = Candidate("ridge", other, penalty=1.0, updates=500)
    shallow = replace(ramps, widths=(128,), penalty=0.3, updates=600)
    if long:
        return [ramps, *few, ridge, free, finer, *smooth, shallow]
    logged, strict = replace(free, dataset=datasets[-1]), replace(plain, penalty=0.2)
    return [ramps, *few, ridge, free, *smooth, logged, shallow, finer, strict]


def _smooth(problem: Problem, dataset: Dataset, columns: tuple[int, ...] | None) -> list[Candidate]:
    inputs = len(columns) if columns else problem.encoding.width
    widths = [2, 6, 18] if inputs <= 2 else [16 if inputs < 20 else 8]
    return [
        Candidate("smooth", dataset, columns, (width,), first_penalty(inputs), 80)
        for width in (widths if len(problem.rows) >= 50 else [2, 5])
    ]


def waves(problem: Problem, columns: tuple[int, ...] | None, count: int) -> Candidate:
    return Candidate("waves", problem.dataset, columns, (count,), 1e-4, 80)


def on_other_data(candidate: Candidate, datasets: list[Dataset]) -> list[Candidate]:
    """Ramps lie at quantiles, so they have little to gain from a log scale of the inputs."""
    options: dict[object, Candidate] = {}
    for one in [candidate.dataset, *datasets]:
        key = (one.encoding.target_scaling, one.encoding.terms) if candidate.ramps else one
        columns = (
            candidate.columns if one.encoding.terms == candidate.dataset.encoding.terms else None
        )
        options.setdefault(key, replace(candidate, dataset=one, columns=columns))
    return list(options.values())[1:]


def variations(problem: Problem, candidate: Candidate) -> list[Candidate]:
    """One change away, the likeliest first. A change that helped is made again."""
    changes = sorted(_changes(problem, candidate), key=lambda one: one[0] != candidate.change)
    return [replace(candidate, change=name, **fields) for name, fields in changes]


def _changes(problem: Problem, candidate: Candidate) -> Iterator[Change]:
    widths, penalty, rows = candidate.widths, candidate.penalty, len(problem.rows)
    wider: Change = "wider", {"widths": tuple(2 * width for width in widths)}
    longer: Change = "longer", {"updates": 3 * candidate.updates}
    if candidate.family == "smooth":
        if len(widths) == 1 and len(candidate.inputs) > 1 and rows >= 200:
            yield "deeper", {"widths": (min(widths[0], 12), min(widths[0], 8))}
        yield "narrower", {"widths": tuple(width // 2 for width in widths)}
        yield "unbounded", {"activation": "gelu"}
        if 2 * candidate.network.parameters <= rows * problem.encoding.outputs:
            yield wider
        yield longer
    elif not candidate.solved:
        if rows > LONG_TABLE or not candidate.dropout:
            yield longer
        if candidate.dropout:
            yield "freer", {"dropout": 0.0, "updates": 2 * candidate.updates}
        yield "looser", {"penalty": penalty / 4}
        yield "stricter", {"penalty": 4 * penalty}
        if candidate.ramps:
            yield "finer", {"ramps": 3 * candidate.ramps}
        yield longer


def is_feasible(problem: Problem, candidate: Candidate) -> bool:
    if not all(1 <= width <= 128 for width in candidate.widths):
        return False
    network = candidate.network
    if candidate.family == "line" and network.inputs - _numbers(candidate) > MOST_LABELS:
        return False
    if candidate.solved:
        return not problem.classes and network.parameters <= SOLVABLE
    if candidate.family == "ramps":
        # A series may drift out of the range that it has shown, where ramps are flat.
        size = (candidate.ramps * _numbers(candidate) + 64) * candidate.dataset.encoding.width
        too_many = candidate.ramps > 1 and candidate.ramps * _numbers(candidate) > MOST_RAMPS * 1.5
        if problem.encoding.lags or not candidate.ramps or too_many or size > RAMP_LAYER:
            return False
    # With few rows of numbers, a wide network only joins the dots.
    return problem.classes or not candidate.widths or len(problem.rows) >= 60


def _numbers(candidate: Candidate) -> int:
    """About how many of its inputs are not 0 or 1."""
    flags = sum(len(one.categories) for one in candidate.dataset.encoding.inputs)
    return max(min(len(candidate.inputs), candidate.dataset.encoding.width - flags), 1)
