"""Past runs side by side: what differed between them, and which of them can be ranked."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from ..analysis.scores import Score
from ..data.table import Table, spell
from ..network.activations import ACTIVATIONS
from ..text import first_few, number, tr
from ..training.losses import LOSSES
from ..training.optimizers import OPTIMIZERS
from .work import PastRun


@dataclass(frozen=True)
class Trait:
    """One thing about one run."""

    text: str
    order: float | str
    identity: Hashable = None  # where the text alone does not tell two values apart
    detail: str = ""


def differences(runs: Sequence[PastRun], table: Table) -> dict[str, list[Trait | None]]:
    """By title, each run's value of whatever differed; None where it does not apply to a run.

    The network is always among them.
    """
    traits = [_traits(run, table) for run in runs]
    columns = {title: [one[title] for one in traits] for title in traits[0]}
    differing = {title for title, column in columns.items() if len(set(column) - {None}) > 1}
    if tr("Epochs") in differing:
        differing.discard(tr("Updates"))  # it would say the same again
    shown = differing | {tr("Network")}
    return {title: _told_apart(column) for title, column in columns.items() if title in shown}


def groups(runs: Sequence[PastRun]) -> dict[str, str]:
    """A letter for each split, in the order of first use."""
    return {split: _letter(i) for i, split in enumerate(dict.fromkeys(r.split for r in runs))}


def badness(score: Score) -> float:
    """By the measure that is shown first: lower is better."""
    return score.error if score.accuracy is None else 1 - score.accuracy


def best_runs(runs: Sequence[PastRun]) -> set[int]:
    """The number of the best run of each split that has held-out rows and more than one run."""
    rivals: dict[str, list[tuple[float, float, int]]] = {}
    for run in runs:
        if held := run.scores.validation:
            rivals.setdefault(run.split, []).append((badness(held), held.error, run.number))
    return {min(ranks)[2] for ranks in rivals.values() if len(ranks) > 1}


def _traits(run: PastRun, table: Table) -> dict[str, Trait | None]:
    state, data = run.attempt.record.state, run.attempt.data
    layers = [f"{one.size} {ACTIVATIONS[one.activation].name}" for one in state.network.layers]
    if len(layers) > 1 and len(set(layers)) == 1:
        layers = [f"{len(layers)} × {layers[0]}"]
    elif len({one.activation for one in state.network.layers}) == 1:
        layers = ["-".join([*map(str, state.network.sizes[1:-2]), layers[-1]])]
    size = state.network.parameters
    detail = tr("{count:parameter|parameters}", count=size)
    splits = {
        "random": tr("At random"),
        "last": tr("Last rows"),
        "group": tr("Whole groups"),
        "after": tr("After {date}", date=spell(data.after or 0, "date")),
    }
    return {
        tr("Network"): Trait(", ".join(layers) or tr("Linear"), size, detail=detail),
        tr("Target"): _columns(table, data.targets),
        tr("Inputs"): _columns(table, data.inputs),
        tr("Previous rows"): _number(data.lags),
        **_training(run),
        tr("Hold out"): _words(splits[data.split] if run.scores.validation else tr("Nothing")),
        tr("Scaled"): _flag(data.scale),
        tr("As categories"): _columns(table, data.categorical),
        tr("Missing codes"): _count(data.missing_codes),
        tr("Rows left out"): _count(data.excluded),
    }


def _training(run: PastRun) -> dict[str, Trait | None]:
    state = run.attempt.record.state
    training = state.training
    optimizer = OPTIMIZERS[training.optimizer]
    batch = _number(training.batch_size) if training.batch_size else Trait(tr("All"), 1e18)
    loss = training.formula if training.loss == "custom" else LOSSES[training.loss].name
    stepping = {
        tr("Rate"): _number(training.learning_rate),
        tr("Batch"): batch,
        tr("Decay"): _flag(training.schedule != "constant"),
    }
    traits: dict[str, Trait | None] = {
        **{title: None if optimizer.second_order else one for title, one in stepping.items()},
        tr("Loss"): _words(loss),
        tr("L2"): _number(training.l2),
        tr("Bayesian"): _flag(training.bayesian) if optimizer.second_order else None,
        tr("Seed"): _number(training.seed),
        tr("Epochs"): _number(state.epoch),
        tr("Updates"): _number(state.update),
        tr("Patience"): _number(training.patience),
        tr("Keep best"): _flag(training.keep_best),
    }
    if run.automatic:
        return {tr("Optimiser"): _words(tr("Auto fit"))} | dict.fromkeys(traits)
    return {tr("Optimiser"): _words(optimizer.name)} | traits


def _told_apart(column: list[Trait | None]) -> list[Trait | None]:
    """Different values with one text, such as two choices of 40 inputs, get a letter each."""
    namesakes: dict[str, list[Hashable]] = {}
    for trait in dict.fromkeys(filter(None, column)):
        if trait.identity is not None:
            namesakes.setdefault(trait.text, []).append(trait.identity)

    def marked(trait: Trait) -> Trait:
        others = namesakes.get(trait.text, [])
        if len(others) < 2:
            return trait
        letter = _letter(others.index(trait.identity)).lower()
        return Trait(f"{trait.text} ({letter})", trait.order, trait.identity, trait.detail)

    return [trait and marked(trait) for trait in column]


def _columns(table: Table, positions: tuple[int, ...]) -> Trait:
    names = first_few([table.title(i) for i in positions], 40)
    text = names if 0 < len(positions) < 3 else f"{len(positions):,}"
    return Trait(text, len(positions), positions, names)


def _count(things: tuple[Hashable, ...]) -> Trait:
    return Trait(f"{len(things):,}", len(things), things)


def _number(value: float) -> Trait:
    return Trait(number(value), value)


def _flag(value: bool) -> Trait:
    return Trait(tr("Yes") if value else tr("No"), value)


def _words(text: object) -> Trait:
    return Trait(str(text), str(text))


def _letter(index: int) -> str:
    return chr(ord("A") + index % 26) + (str(index // 26 + 1) if index >= 26 else "")
