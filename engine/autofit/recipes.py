"""The kinds of model that the search tries, where each starts, and how each can be varied."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

from ..models.network import Layer, Network
from ..text import Message
from ..training.levenberg_marquardt import MAX_PARAMETERS, first_penalty
from .jumps import Jump
from .problem import Problem

Family = Literal["linear", "smooth", "waves", "bends", "ramps"]
Change = tuple[str, dict[str, Any]]  # its name, and the fields that it sets

ACTIVATION = {"smooth": "tanh", "waves": "sine", "bends": "relu", "ramps": "relu"}
SOLVABLE = 420  # parameters; with more, Levenberg-Marquardt is too slow to try many times
MOST_RAMPS = 400
FEWEST_FOR_BENDS = 60  # rows; with fewer, ReLU networks only join the dots
FEWEST_FOR_DEPTH = 500  # rows; with fewer, two layers of tanh are erratic
MOST_EPOCHS = 1500
SAFE_EPOCHS = 60  # so many are unlikely to overfit
COSTLY = "fuller", "longer", "wider"


@dataclass(frozen=True)
class Recipe:
    family: Family
    columns: tuple[int, ...]
    widths: tuple[int, ...] = ()
    solved: bool = False  # by Levenberg-Marquardt; otherwise by AdamW
    penalty: float = 0.0  # the weight decay, or where Bayesian regularisation starts
    updates: int = 100
    ramps: int = 0  # to an input
    jumps: tuple[Jump, ...] = ()

    @property
    def layers(self) -> tuple[Layer, ...]:
        return tuple(Layer(width, ACTIVATION[self.family]) for width in self.widths)

    @property
    def kind(self) -> tuple[str, ...]:
        """Networks of one kind can be merged."""
        return tuple(layer.activation for layer in self.layers)

    def parameters(self, outputs: int) -> int:
        features = len(self.columns) * (self.ramps or 1) + len(self.jumps)
        return Network(features, self.layers, outputs).parameters

    @property
    def name(self) -> Message:
        size = " + ".join(map(str, self.widths))
        return {
            "linear": Message("the linear model"),
            "smooth": Message("{size} tanh neurons", size=size),
            "waves": Message("sine neurons"),
            "bends": Message("{size} ReLU neurons", size=size),
            "ramps": Message("{size} ReLU neurons over a layer of ramps", size=size),
        }[self.family]


def linear(problem: Problem, columns: tuple[int, ...]) -> Recipe:
    large = len(columns) > 250 or (len(columns) + 1) * problem.outputs > MAX_PARAMETERS
    if problem.classes or large:
        return Recipe("linear", columns, penalty=_decay(problem) / 30, updates=800)
    return Recipe("linear", columns, solved=True)


def networks(problem: Problem, columns: tuple[int, ...]) -> list[Recipe]:
    """Where each family starts, the likeliest first."""
    rows, few = len(problem.rows), len(columns) <= 2
    ramps = min(
        8 if rows < 500 else 16 if rows < 2500 else 32 if rows < 6000 else 64, _most_ramps(columns)
    )
    updates = 1000 if rows < 150 else 2000
    bends = Recipe("bends", columns, (48, 48), penalty=_decay(problem) / 3, updates=updates)
    cut = replace(bends, family="ramps", penalty=_decay(problem), ramps=ramps)
    widths = [2, 5] if rows < 50 else [2, 6, 18] if few else [16 if len(columns) < 20 else 8]
    penalty = first_penalty(len(columns))
    smooth = [Recipe("smooth", columns, (width,), True, penalty) for width in widths]
    recipes = [*smooth, bends, cut] if few else [cut, bends, *smooth]
    return [recipe for recipe in recipes if _feasible(problem, recipe)]


def waves(columns: tuple[int, ...], count: int) -> Recipe:
    return Recipe("waves", columns, (count,), solved=True, penalty=1e-4)


def variations(problem: Problem, recipe: Recipe) -> dict[str, Recipe]:
    """The recipes that are one change away, keyed by the change, the likeliest first."""
    changed = {name: replace(recipe, **change) for name, change in _changes(problem, recipe)}
    return {name: other for name, other in changed.items() if _feasible(problem, other)}


def _changes(problem: Problem, recipe: Recipe) -> Iterator[Change]:
    widths, penalty = recipe.widths, recipe.penalty
    wider: Change = "wider", {"widths": tuple(2 * width for width in widths)}
    longer: Change = "longer", {"updates": 3 * recipe.updates}
    if recipe.family == "waves":
        return
    if not recipe.solved:
        if _epochs(problem, recipe) < SAFE_EPOCHS:
            yield "fuller", longer[1]
        yield "freer", {"penalty": _rounded(penalty / 3)}
        yield "stricter", {"penalty": _rounded(penalty * 3)}
        if recipe.ramps:
            yield "finer", {"ramps": 2 * recipe.ramps}
        yield from (wider, longer) if widths else (longer,)
        if recipe.ramps:
            yield "coarser", {"ramps": recipe.ramps // 2}
    elif widths:
        if 2 * recipe.parameters(problem.outputs) <= len(problem.rows) * problem.outputs:
            yield wider
        yield longer
        yield "narrower", {"widths": tuple(width // 2 for width in widths)}
        yield "stricter", {"penalty": _rounded(penalty * 10)}
        if len(widths) == 1 and len(recipe.columns) > 1 and len(problem.rows) >= FEWEST_FOR_DEPTH:
            yield "deeper", {"widths": (min(widths[0], 12), min(widths[0], 8))}
    elif len(recipe.columns) > 2:
        yield "stricter", {"penalty": 1.0}


def _feasible(problem: Problem, recipe: Recipe) -> bool:
    if not all(1 <= width <= 192 for width in recipe.widths):
        return False
    if recipe.solved:
        return not problem.classes and recipe.parameters(problem.outputs) <= SOLVABLE
    most_ramps = 0 if problem.drifts else _most_ramps(recipe.columns)
    if recipe.family == "ramps" and not 4 <= recipe.ramps <= most_ramps:
        return False
    if _epochs(problem, recipe) > MOST_EPOCHS:
        return False
    return problem.classes or not recipe.widths or len(problem.rows) >= FEWEST_FOR_BENDS


def _epochs(problem: Problem, recipe: Recipe) -> float:
    rows = len(problem.rows)
    return recipe.updates * min(batch_size(rows) / rows, 1)


def batch_size(rows: int) -> int:
    return 64 if rows < 4000 else 128 if rows < 30_000 else 256


def _most_ramps(columns: tuple[int, ...]) -> int:
    """A power of two, so that coarse ramps end where fine ones do."""
    return min(2 ** (MOST_RAMPS // len(columns)).bit_length() // 2, 64)


def _decay(problem: Problem) -> float:
    return _rounded(min(16 / len(problem.rows) ** 0.5, 1.5))


def _rounded(value: float) -> float:
    """So that going up and down again leads to a recipe that is known."""
    return float(f"{value:.9g}")
