"""The table of candidates: where each family starts, and how its best one is varied."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias

from ..data.dataset import Dataset
from ..models.network import Layer, Network
from ..text import Message
from ..training.levenberg_marquardt import first_penalty
from .constants import MOST_RAMPS, RAMP_LAYER, SOLVABLE
from .ensembles import Jump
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
    jumps: tuple[Jump, ...] = ()
    change: str = field(default="", compare=False)  # the one that made it

    @property
    def solved(self) -> bool:
        """By Levenberg-Marquardt. The others are trained by AdamW."""
        return self.family in ("line", "smooth", "waves")

    @property
    def layers(self) -> tuple[Layer, ...]:
        return tuple(Layer(width, ACTIVATION[self.family]) for width in self.widths)

    @property
    def inputs(self) -> tuple[int, ...]:
        return self.columns or tuple(range(self.dataset.encoding.width))

    @property
    def network(self) -> Network:
        """Near enough for reckoning: some ramps may turn out to be the same."""
        inputs = len(self.inputs) + len(self.jumps) + _numbers(self) * max(self.ramps - 1, 0)
        return Network(inputs, self.layers, self.dataset.encoding.outputs)

    @property
    def name(self) -> Message:
        if not self.widths and not self.ramps:
            return Message("Linear model") if self.solved else Message("Linear model with decay")
        if self.ramps or self.jumps:
            return Message("{network} over ramps", network=self.network.title)
        return Message("{network}", network=self.network.title)


def linear(problem: Problem) -> Candidate:
    line = Candidate("line", problem.dataset)
    return line if is_feasible(problem, line) else _ridge(problem)


def _ridge(problem: Problem) -> Candidate:
    return Candidate("ridge", problem.dataset, penalty=0.05, updates=600)


def first_networks(problem: Problem, relevant: tuple[int, ...] | None) -> list[Candidate]:
    """The likeliest first. Some read only the inputs that seem relevant."""
    every, few = (
        [one for one in _networks(problem, columns) if is_feasible(problem, one)]
        for columns in (None, relevant)
    )
    return every[:1] + ([one for one in few if one.solved][-2:] or few[:1]) + every[1:]


def _networks(problem: Problem, columns: tuple[int, ...] | None) -> list[Candidate]:
    rows, dataset = len(problem.rows), problem.dataset
    updates = 400 if rows < 150 else 900
    plain = Candidate("plain", dataset, columns, (64, 64), 0.05, updates, dropout=0.15)
    inputs = len(plain.inputs)
    ramps = replace(plain, family="ramps", ramps=max(min(12, MOST_RAMPS // _numbers(plain)), 1))
    widths = [2, 5] if rows < 50 else [2, 6, 18] if inputs <= 2 else [16 if inputs < 20 else 8]
    smooth = [
        Candidate("smooth", dataset, columns, (width,), first_penalty(inputs), 80)
        for width in widths
    ]
    ridge = [replace(_ridge(problem), columns=columns)] if inputs > 2 else []
    return [*smooth, ramps, plain] if inputs <= 2 else [ramps, *smooth, *ridge, plain]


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
        options.setdefault(key, replace(candidate, dataset=one, columns=columns, jumps=()))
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
        if 2 * candidate.network.parameters <= rows * problem.encoding.outputs:
            yield wider
        yield longer
        if len(widths) == 1 and len(candidate.inputs) > 1 and rows >= 250:
            yield "deeper", {"widths": (min(widths[0], 12), min(widths[0], 8))}
        yield "narrower", {"widths": tuple(width // 2 for width in widths)}
    elif not candidate.solved:
        if rows > 2000:
            yield longer
        yield "stricter", {"penalty": 4 * penalty}
        if widths:
            yield "freer", {"dropout": 0.0, "updates": 2 * candidate.updates}
            if candidate.ramps:
                yield "finer", {"ramps": 3 * candidate.ramps}
                yield "coarser", {"ramps": candidate.ramps // 3}
            yield "shallower", {"widths": (2 * widths[0],)}
        yield "looser", {"penalty": penalty / 4}
        yield longer


def is_feasible(problem: Problem, candidate: Candidate) -> bool:
    if not all(1 <= width <= 128 for width in candidate.widths):
        return False
    network = candidate.network
    if candidate.solved:
        return not problem.classes and network.parameters <= SOLVABLE
    if candidate.family == "ramps":
        # A series may drift out of the range that it has shown, where ramps are flat.
        size = network.inputs * candidate.dataset.encoding.width
        too_many = candidate.ramps > 1 and candidate.ramps * _numbers(candidate) > MOST_RAMPS * 1.5
        if problem.encoding.lags or not candidate.ramps or too_many or size > RAMP_LAYER:
            return False
    # With few rows of numbers, a wide network only joins the dots.
    return problem.classes or not candidate.widths or len(problem.rows) >= 60


def _numbers(candidate: Candidate) -> int:
    """About how many of its inputs are not 0 or 1."""
    flags = sum(len(one.categories) for one in candidate.dataset.encoding.inputs)
    return max(min(len(candidate.inputs), candidate.dataset.encoding.width - flags), 1)
